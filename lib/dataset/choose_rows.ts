// All that is settled before a table is split: its usable rows, its classes and its categories.
import type { OptionKinds } from "../metrics/checks/kinds.ts";
import type { Label } from "../metrics/label.ts";
import { counted, describe, describeAll } from "../text/format.ts";
import * as doubts from "./doubts.ts";
import type { Encoder, FeatureEncoding } from "./encoder.ts";
import { groupColumn, groupNumbers, timeOf, type Unit, unitsOf } from "./parts.ts";
import { placeIn, recordsIn, type Rows, type TableRecord, valueIn } from "./records.ts";
import type { SplitTable } from "./training_set.ts";

/** What to predict, and from what. */
export interface ColumnChoice {
  /** The column to predict. It holds two classes or more. */
  target: string;
  /** The columns to predict it from. */
  features: readonly string[];
  /** The class that becomes 1. With it, the target must have exactly two classes. */
  positive?: Label;
  /** Columns in which each value is a category, whatever it looks like. A feature becomes one-hot. */
  categorical?: readonly string[];
  /** Features in which each number is a real amount, also one that looks like -999 or an ID. */
  numeric?: readonly string[];
  /**
   * A column, such as a patient's ID, whose rows of one value stay together. By default it is one
   * with such a name, if that repeats its values. `false` treats all rows as independent.
   */
  group?: string | false;
  /** A column of numbers or dates. The test rows are then later than the training rows. */
  time?: string;
  /** Leaves out the rows with a gap in a column that is used, which are otherwise refused. */
  dropMissing?: boolean;
}

/** The kinds of the options in a `ColumnChoice`. */
export const COLUMN_OPTIONS: OptionKinds = {
  target: "a string",
  features: "an array of strings",
  positive: "a string, a number or a boolean",
  categorical: "an array of strings",
  numeric: "an array of strings",
  group: "a string or false",
  time: "a string",
  dropMissing: "true or false",
};

/** A table's complete rows, checked. */
export interface ChosenRows extends Pick<SplitTable, "labels" | "dropped" | "notes" | "group"> {
  records: TableRecord[];
  /** The index in `labels` of each record's class. */
  targets: number[];
  /** A number for each record's group, if there is a `group`. */
  clusters?: number[];
  /** The rows that must stay together. With `time`, the earliest come first. */
  units: Unit[];
  /** Whether `labels` is negative then positive. */
  hasPositive: boolean;
  /** Where a record stands in the table, to begin an error with. */
  placeOf(row: number): string;
  /** An encoder that is scaled by these rows alone. */
  fit(training: number[]): Encoder;
}

/** Checks a table against a choice of columns. */
export function chooseRows(
  caller: string,
  table: Rows,
  choice: ColumnChoice,
  stratify: readonly string[] = [],
): ChosenRows {
  const all = recordsIn(caller, table);
  if (all.length === 0) throw new TypeError(`${caller}: needs a table with rows, but got none.`);
  const { target, features, positive, categorical = [], numeric = [], time } = choice;
  const others = [...stratify, choice.group, time].filter((name) => typeof name === "string");
  const columns = Object.keys(all[0]);
  checkColumns(caller, choice, [...others, ...numeric], columns);
  const place = (row: number): string => `${caller}: ${placeIn(table, row)}`;
  const kept = completeRows(all, [target, ...features, ...others], choice.dropMissing, place);
  const records = kept.map((row) => all[row]);

  const notes: SplitTable["notes"] = [];
  const about = (column: string): string =>
    `${caller}: the ${column === target ? "target" : "column"} ${describe(column)}`;
  function refuse(column: string, fault?: string, kind: ErrorConstructor = RangeError): void {
    if (fault) throw new kind(`${about(column)} ${fault}`);
  }
  function note(column: string, code: string, done?: string): void {
    if (done) notes.push({ code, message: `${about(column)} ${done}` });
  }

  const classes = doubts.censusOf(records, target), { values } = classes;
  refuse(target, doubts.wrongClasses(classes, positive));
  const labels = positive === values[0] ? values.toReversed() : values;
  const areBits = values.length === 2 && values.every((one, i) => one === i || one === Boolean(i));
  const hasPositive = positive !== undefined || areBits;
  if (!hasPositive) refuse(target, doubts.noClasses(classes));
  if (!hasPositive && !categorical.includes(target)) {
    refuse(target, doubts.doubtfulClasses(classes));
    note(target, "rare-class", doubts.rareClasses(classes));
  }

  const categories = features.map((column) => {
    const census = doubts.censusOf(records, column), isDeclared = categorical.includes(column);
    if (!isDeclared && census.values.every((value) => typeof value === "number")) {
      if (!numeric.includes(column)) refuse(column, doubts.noAmounts(census));
      return undefined;
    }
    if (!isDeclared) {
      refuse(column, doubts.noCategories(census), TypeError);
      note(column, "many-categories", doubts.manyCategories(census));
      note(column, "stray-value", doubts.strayValues(census));
    }
    refuse(column, doubts.tooManyCategories(census));
    return census.values;
  });

  const group = choice.group === false
    ? undefined
    : choice.group ?? groupColumn(records, columns.filter((name) => name !== target));
  const clusters = group === undefined ? undefined : groupNumbers(records, group);
  if (group !== choice.group && group !== undefined) {
    const done = `repeats its ${new Set(clusters).size} values, so the rows of each value were ` +
      "kept together. If the rows are independent, give `group: false`.";
    note(group, "grouped", done);
  }
  const placeOf = (row: number): string => place(kept[row]);
  const timeIn = (record: TableRecord, row: number): number =>
    timeOf(valueIn(record, time!)!, () => `${placeOf(row)}: the column ${describe(time)}`);
  const times = time === undefined ? undefined : records.map(timeIn);
  for (const { message } of notes) console.warn(message);

  const indexes = new Map(labels.map((label, i) => [label, i]));
  return {
    records,
    labels,
    targets: records.map((record) => indexes.get(valueIn(record, target)!)!),
    group,
    clusters,
    units: unitsOf(records.length, clusters, times),
    hasPositive,
    dropped: all.length - records.length,
    notes,
    placeOf,
    fit: (training) => ({
      target,
      labels: [...labels],
      features: features.map((column, i) =>
        categories[i]
          ? { column, categories: categories[i] }
          : scaling(column, training.map((row) => valueIn(records[row], column) as number))
      ),
    }),
  };
}

/** As in scikit-learn's StandardScaler: divide by n, and leave a constant column unscaled. */
function scaling(column: string, all: number[]): FeatureEncoding {
  // An infinite value must not spoil the mean, or the wrong row would be blamed for it.
  const values = all.filter(Number.isFinite);
  const meanOf = (list: number[]): number => list.reduce((sum, x) => sum + x, 0) / list.length;
  const mean = meanOf(values);
  const isConstant = values.every((value) => value === values[0]);
  const deviation = isConstant ? 1 : Math.sqrt(meanOf(values.map((x) => (x - mean) ** 2)));
  return { column, mean, deviation };
}

function checkColumns(
  caller: string,
  { target, features = [], categorical = [] }: ColumnChoice,
  others: readonly string[],
  columns: string[],
): void {
  const choice = `The columns are ${describeAll(columns, 20)}.`;
  if (target === undefined || features.length === 0) {
    throw new TypeError(`${caller}: needs both \`target\` and \`features\`. ${choice}`);
  }
  const unknown = [target, ...features, ...categorical, ...others]
    .find((name) => !columns.includes(name));
  if (unknown !== undefined) {
    throw new RangeError(`${caller}: there is no column ${describe(unknown)}. ${choice}`);
  }
  if (!features.includes(target)) return;
  const remedy = "so take it out of `features`: the network would be given the answer.";
  throw new RangeError(`${caller}: ${describe(target)} is the target, ${remedy}`);
}

function completeRows(
  records: readonly TableRecord[],
  used: string[],
  dropMissing: boolean | undefined,
  place: (row: number) => string,
): number[] {
  const gaps = records.map((record) => used.find((name) => (valueIn(record, name) ?? "") === ""));
  const complete = [...gaps.keys()].filter((row) => gaps[row] === undefined);
  const lost = records.length - complete.length;
  if (lost === 0 || (dropMissing && complete.length > 0)) return complete;
  const row = gaps.findIndex((gap) => gap !== undefined);
  const remedy = complete.length === 0
    ? "No row has all its values: choose other `features`."
    : `Fill it in, or give \`dropMissing: true\` to leave out the ${counted(lost, "row")} with ` +
      "a missing value.";
  throw new RangeError(`${place(row)}: the column ${describe(gaps[row])} has no value. ${remedy}`);
}
