import { chooseRows, COLUMN_OPTIONS, type ColumnChoice } from "../dataset/choose_rows.ts";
import { encodeRecord } from "../dataset/encoder.ts";
import { rowsOf, takeLatest, type Unit } from "../dataset/parts.ts";
import type { Rows, TableRecord } from "../dataset/records.ts";
import type { SplitTable } from "../dataset/training_set.ts";
import { type ConfusionMatrix, confusionMatrix } from "../metrics/01_matrix.ts";
import { f1 } from "../metrics/02_rates.ts";
import { accuracy } from "../metrics/04_agreement.ts";
import { type Fold, folds } from "../metrics/16_folds.ts";
import { checkKinds } from "../metrics/checks/kinds.ts";
import type { Label } from "../metrics/label.ts";
import type { Classified } from "./load_model.ts";
import { likeliest, predictProbabilities } from "./predict.ts";
import { train, type TrainOptions } from "./train.ts";

/** Options of {@linkcode crossValidate}. The seed decides both the folds and each training. */
export interface CrossValidationOptions
  extends ColumnChoice, Omit<TrainOptions, "model" | "classCount"> {
  /** How many folds to make. The default is 5. */
  count?: number;
}

/** How the model of one fold did on that fold's test rows. */
export interface FoldResult extends Fold {
  /** Its counts, with every class of the table. */
  matrix: ConfusionMatrix;
  /** The accuracy of that matrix. */
  accuracy: number;
  /** Its macro F1, over the classes that the fold has or predicts, as in scikit-learn. */
  macroF1: number;
}

/** What {@linkcode crossValidate} found. Each row is predicted by the model that did not see it. */
export interface CrossValidation
  extends Classified, Pick<SplitTable, "labels" | "dropped" | "notes" | "group"> {
  /** Each fold's figures. Its row numbers point into `records`. */
  folds: FoldResult[];
  /** The pooled matrix, which counts each tested row once. Its intervals respect the groups. */
  matrix: ConfusionMatrix;
  /** The rows that were used, in the table's order. With `time`, those never tested come last. */
  records: TableRecord[];
  /** The class of each row that was tested. */
  actual: Label[];
}

/**
 * Trains a new network for each fold of a table, and tests it on the rows that it did not see.
 * The scaling is fitted inside the fold, so those rows have no say in it.
 *
 * @example
 * ```ts
 * import { readTable } from "@confusion/lab/data";
 * import { crossValidate } from "@confusion/lab/network";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const { folds, matrix } = await crossValidate(await readTable("data/penguins.csv"), {
 *   target: "Species",
 *   features: ["Beak Length (mm)", "Beak Depth (mm)"],
 *   dropMissing: true,
 *   epochs: 50,
 * });
 * assertEquals([folds.length, matrix.total], [5, 342]);
 * assert(folds.every((fold) => fold.accuracy > 0.85));
 * ```
 *
 * @param table What `readTable` gave, a polars DataFrame, or an array of records.
 * @param options The columns as for `trainingSet`, the folds, and the settings as for `train`.
 * @returns Each fold's figures, the pooled matrix, and each row's prediction.
 */
export async function crossValidate(
  table: Rows,
  options: CrossValidationOptions,
): Promise<CrossValidation> {
  checkKinds("crossValidate", options, {
    ...COLUMN_OPTIONS,
    count: "a number",
    seed: "a number",
    hidden: "an array of numbers",
    learningRate: "a number",
    batchSize: "a number",
    epochs: "a number",
    onEpoch: "a function",
    engine: "a string",
  });
  const { count, seed, hidden, learningRate, batchSize, epochs, onEpoch, engine } = options;
  const settings = { seed, hidden, learningRate, batchSize, epochs, onEpoch, engine };
  const chosen = chooseRows("crossValidate", table, options);
  const { records, labels, targets, clusters, group, dropped, notes } = chosen;
  const parts = options.time === undefined
    ? folds({ actual: targets, count, seed, groups: clusters })
    : foldsInTime(chosen.units, count);

  const answers: number[][] = [];
  for (const fold of parts) {
    const encoder = chosen.fit(fold.train);
    const encode = (row: number): number[] =>
      encodeRecord(encoder, records[row], () => chosen.placeOf(row));
    const data = { features: fold.train.map(encode), targets: fold.train.map((i) => targets[i]) };
    const tested = fold.test.map(encode);
    const { model } = await train(data, { ...settings, classCount: labels.length });
    predictProbabilities(model, tested).forEach((row, i) => answers[fold.test[i]] = row);
    model.dispose();
  }

  const answered = (rows: number[]): Omit<Classified, "probabilities"> & { actual: Label[] } => ({
    actual: rows.map((row) => labels[targets[row]]),
    predicted: likeliest(rows.map((row) => answers[row]), labels),
  });
  const matrixOf = (rows: number[]): ConfusionMatrix =>
    confusionMatrix({
      ...answered(rows),
      labels,
      clusters: clusters && rows.map((i) => clusters[i]),
    });
  const tested = rowsOf(parts.map(({ test }) => test));
  const order = [...tested, ...[...records.keys()].filter((row) => !answers[row])];
  const places = new Map(order.map((row, place) => [row, place]));
  const renumbered = (rows: number[]): number[] => rows.map((row) => places.get(row)!);
  return {
    folds: parts.map(({ train, test }) => {
      const matrix = matrixOf(test);
      const macroF1 = f1(confusionMatrix(answered(test)), { average: "macro" });
      const rows = { train: renumbered(train), test: renumbered(test) };
      return { ...rows, matrix, accuracy: accuracy(matrix), macroF1 };
    }),
    matrix: matrixOf(tested),
    labels,
    records: order.map((row) => records[row]),
    ...answered(tested),
    probabilities: tested.map((row) => answers[row]),
    ...group !== undefined && { group },
    dropped,
    notes,
  };
}

/** As scikit-learn's TimeSeriesSplit: each fold tests one period, and trains on all before it. */
function foldsInTime(units: Unit[], count = 5): Fold[] {
  if (!Number.isInteger(count) || count < 2 || count >= units.length) {
    throw new RangeError(
      `crossValidate: count is ${count}. With \`time\`, it must be a whole number, 2 or more, and ` +
        `less than the number of different times, which is ${units.length}.`,
    );
  }
  const rowCount = Math.floor(units.flat().length / (count + 1)), parts: Fold[] = [];
  for (let earlier = units; parts.length < count;) {
    const [rest, taken] = takeLatest(earlier, rowCount, count - parts.length);
    parts.unshift({ train: rowsOf(earlier = rest), test: rowsOf(taken) });
  }
  return parts;
}
