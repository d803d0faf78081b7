import {
  chooseRows,
  COLUMN_OPTIONS,
  type ColumnChoice,
  encodeRecord,
  type Rows,
  type SplitTable,
  type TableRecord,
  valueIn,
} from "../dataset/mod.ts";
import {
  accuracy,
  checkKinds,
  type ConfusionMatrix,
  confusionMatrix,
  f1,
  type Fold,
  folds,
  type Label,
} from "../metrics/mod.ts";
import type { Classified } from "./load_model.ts";
import { likeliest, predictProbabilities } from "./predict.ts";
import { train, type TrainOptions } from "./train.ts";

/** Options of {@linkcode crossValidate}. The seed decides both the folds and each training. */
export interface CrossValidationOptions
  extends ColumnChoice, Omit<TrainOptions, "model" | "classCount"> {
  /** How many folds to make. The default is 5. */
  count?: number;
  /** A column, such as a patient's ID, whose rows of one value must stay in one fold. */
  group?: string;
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
  extends Classified, Pick<SplitTable, "labels" | "dropped" | "notes"> {
  /** Each fold's figures. Its row numbers point into `records`. */
  folds: FoldResult[];
  /** The pooled matrix, which counts each row once. */
  matrix: ConfusionMatrix;
  /** The rows that were used, in the table's order. */
  records: TableRecord[];
  /** The class of each. */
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
    group: "a string",
    seed: "a number",
    hidden: "an array of numbers",
    learningRate: "a number",
    batchSize: "a number",
    epochs: "a number",
    onEpoch: "a function",
    engine: "a string",
  });
  const { count, group, seed, hidden, learningRate, batchSize, epochs, onEpoch, engine } = options;
  const chosen = chooseRows("crossValidate", table, options, group === undefined ? [] : [group]);
  const { records, labels, targets, dropped, notes } = chosen;
  const groups = group === undefined
    ? undefined
    : records.map((one) => String(valueIn(one, group)));
  const settings = { seed, hidden, learningRate, batchSize, epochs, onEpoch, engine };

  const parts = folds({ actual: targets, count, seed, groups });
  const probabilities: number[][] = records.map(() => []);
  for (const fold of parts) {
    const encoder = chosen.fit(fold.train);
    const encode = (row: number): number[] =>
      encodeRecord(encoder, records[row], () => chosen.placeOf(row));
    const data = { features: fold.train.map(encode), targets: fold.train.map((i) => targets[i]) };
    const tested = fold.test.map(encode);
    const { model } = await train(data, { ...settings, classCount: labels.length });
    predictProbabilities(model, tested).forEach((row, i) => probabilities[fold.test[i]] = row);
    model.dispose();
  }

  const actual = targets.map((i) => labels[i]), predicted = likeliest(probabilities, labels);
  const results = parts.map((fold) => {
    const tested = (all: Label[]): Label[] => fold.test.map((row) => all[row]);
    const rows = { actual: tested(actual), predicted: tested(predicted) };
    const matrix = confusionMatrix({ ...rows, labels });
    const macroF1 = f1(confusionMatrix(rows), { average: "macro" });
    return { ...fold, matrix, accuracy: accuracy(matrix), macroF1 };
  });
  const matrix = confusionMatrix({ actual, predicted, labels });
  return {
    folds: results,
    matrix,
    labels,
    records,
    actual,
    predicted,
    probabilities,
    dropped,
    notes,
  };
}
