import { checkKinds } from "../metrics/checks/kinds.ts";
import type { Label } from "../metrics/label.ts";
import { chooseRows, COLUMN_OPTIONS, type ColumnChoice } from "./choose_rows.ts";
import { type Encoder, encodeRecord, featureNamesOf, refuseMarks } from "./encoder.ts";
import { rowsOf, takeAtRandom, takeLatest, type Unit } from "./parts.ts";
import { type Rows, type TableRecord, valueIn } from "./records.ts";

/** Rows of numbers to learn from, and the answer for each. */
export interface Dataset {
  /** One array of equal length for each sample. */
  features: number[][];
  /** The class of each sample, as 0, 1, 2 and so on. */
  targets: number[];
}

/** Options of {@linkcode trainingSet}. */
export interface TrainingSetOptions extends ColumnChoice {
  /** The share of the rows kept for testing. The default is 0.2. */
  testFraction?: number;
  /** The share of the rows kept for choosing settings and thresholds. The default is 0. */
  validationFraction?: number;
  /** Columns whose mix, like the target's, is to be the same in every part. */
  stratify?: readonly string[];
  /** The same seed gives the same split. The default is 1. */
  seed?: number;
}

/** One part of a split table. */
export interface TablePart extends Dataset {
  /** The record that each row came from, with all its columns. */
  records: TableRecord[];
  /** With a `group`, a number for each row's. Give it to `confusionMatrix`, for honest intervals. */
  clusters?: number[];
}

/** A table made ready to learn from. */
export interface SplitTable {
  /** The rows to learn from. */
  train: TablePart;
  /** The rows to choose settings on. It is empty without `validationFraction`. */
  validation: TablePart;
  /** The rows kept back for the final score. */
  test: TablePart;
  /** `labels[i]` is the class of target i: negative then positive, or else sorted. */
  labels: Label[];
  /** The scaling, the categories and the labels, to be saved with the model. */
  encoder: Encoder;
  /** What each number of a row stands for, such as `"Species = Adelie"`. */
  featureNames: string[];
  /** The class that became 1. Absent unless it was given, or implied by 0 and 1 or booleans. */
  positive?: Label;
  /** The class that became 0. Absent when `positive` is. */
  negative?: Label;
  /** The column whose groups were kept together, if there is one. */
  group?: string;
  /** How many rows `dropMissing` left out. */
  dropped: number;
  /** What was done that you may not expect. Each message is also given to `console.warn`. */
  notes: { code: string; message: string }[];
  /** Turns a new record into numbers, just as the rows were. */
  encode(record: TableRecord): number[];
}

/** The encoder that made a part's `features`, so that a model is not saved without it unawares. */
export const encoderOfRows: WeakMap<object, Encoder> = new WeakMap();

/**
 * Makes a table ready for a network: splits it into parts with the same mix of classes, one-hots
 * the categories, and scales the numbers to mean 0 and deviation 1. The scale comes from the
 * training rows alone, so that nothing of the other rows leaks into training.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readTable, trainingSet } from "@confusion/lab/data";
 *
 * const penguins = await readTable("data/penguins.csv");
 * const { train, test, labels, dropped } = trainingSet(penguins, {
 *   target: "Species",
 *   features: ["Body Mass (g)", "Island"],
 *   dropMissing: true,
 * });
 * assertEquals([train.targets.length, test.targets.length, dropped], [273, 69, 2]);
 * assertEquals(labels, ["Adelie", "Chinstrap", "Gentoo"]);
 * ```
 *
 * @param table What `readTable` gave, a polars DataFrame, or an array of records.
 * @param options The target, the features and the split.
 * @returns The parts, each in the table's order, and the encoder.
 */
export function trainingSet(table: Rows, options: TrainingSetOptions): SplitTable {
  checkKinds("trainingSet", options, {
    ...COLUMN_OPTIONS,
    testFraction: "a number",
    validationFraction: "a number",
    stratify: "an array of strings",
    seed: "a number",
  });
  const { target, stratify = [], testFraction = 0.2, validationFraction = 0, seed = 1 } = options;
  const chosen = chooseRows("trainingSet", table, options, stratify);
  const { records, labels, units, clusters, group } = chosen;

  const strata = records.map((record) =>
    JSON.stringify([target, ...stratify].map((column) => valueIn(record, column)))
  );
  const setAside = (from: Unit[], name: string, share: number): Unit[][] => {
    const isByTime = options.time !== undefined;
    const [rest, taken] = isByTime
      ? takeLatest(from, Math.ceil(records.length * share - 1e-9))
      : takeAtRandom(from, strata, Math.ceil(units.length * share - 1e-9), seed);
    if (share >= 0 && share < 1 && rest.length > 0 && (share === 0 || taken.length > 0)) {
      return [rest, taken];
    }
    const what = isByTime ? "different times" : clusters ? "groups" : "rows";
    throw new RangeError(
      `trainingSet: \`${name}\` is ${share}. It must be a share, such as 0.2, that leaves some ` +
        `of the ${from.length} ${what} to train on.`,
    );
  };
  // The test rows go first, so that they are the same with and without a validation part.
  const [rest, test] = setAside(units, "testFraction", testFraction);
  const [training, validation] = setAside(rest, "validationFraction", validationFraction);

  const encoder = chosen.fit(rowsOf(training));
  const partOf = (part: Unit[]): TablePart => {
    const rows = rowsOf(part);
    const features = rows.map((row) =>
      encodeRecord(encoder, records[row], () => chosen.placeOf(row))
    );
    encoderOfRows.set(features, encoder);
    const own = <T>(all: T[]): T[] => rows.map((row) => all[row]);
    const data = { features, targets: own(chosen.targets), records: own(records) };
    return clusters ? { ...data, clusters: own(clusters) } : data;
  };
  return {
    train: partOf(training),
    validation: partOf(validation),
    test: partOf(test),
    labels,
    encoder,
    featureNames: featureNamesOf(encoder),
    ...chosen.hasPositive && { positive: labels[1], negative: labels[0] },
    ...group !== undefined && { group },
    dropped: chosen.dropped,
    notes: chosen.notes,
    encode(record): number[] {
      refuseMarks(encoder, record, () => "encode");
      return encodeRecord(encoder, record, () => "encode");
    },
  };
}
