// All that is settled before a table is split: its usable rows, its classes and its categories.
import type { OptionKinds } from "../metrics/checks/kinds.ts";
import { compareLabels, type Label } from "../metrics/label.ts";
import { describe, describeAll } from "../text/format.ts";
import {
  type Census,
  doubtCategories,
  doubtClasses,
  doubtNumbers,
  type Doubts,
  withSizes,
} from "./doubts.ts";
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
  const doubtsOf = (column: string): Doubts => {
    const start = `${caller}: the ${column === target ? "target" : "column"} ${describe(column)}`;
    return {
      note: (code, message) => void notes.push({ code, message: `${start} ${message}` }),
      refusal: (message, kind = RangeError) => new kind(`${start} ${message}`),
    };
  };
  const classes = censusOf(records, target);
  const areBits = classes.size === 2 &&
    [...classes.keys()].every((one, i) => one === i || one === Boolean(i));
  const labels = labelsOf(classes, positive, doubtsOf(target));
  if (positive === undefined && !areBits) {
    doubtClasses(classes, records.length, categorical.includes(target), doubtsOf(target));
  }

  const categories = features.map((column) => {
    const census = censusOf(records, column), isDeclared = categorical.includes(column);
    if (!isDeclared && [...census.keys()].every((value) => typeof value === "number")) {
      if (!numeric.includes(column)) doubtNumbers(column, census, records.length, doubtsOf(column));
      return undefined;
    }
    doubtCategories(census, records.length, isDeclared, doubtsOf(column));
    return [...census.keys()];
  });

  const group = choice.group === false
    ? undefined
    : choice.group ?? groupColumn(records, columns.filter((name) => name !== target));
  const clusters = group === undefined ? undefined : groupNumbers(records, group);
  if (group !== choice.group && group !== undefined) {
    doubtsOf(group).note(
      "grouped",
      `repeats its ${
        new Set(clusters).size
      } values, so the rows of each value were kept together. ` +
        "If the rows are independent, give `group: false`.",
    );
  }
  const times = time === undefined
    ? undefined
    : records.map((record, row) =>
      timeOf(valueIn(record, time)!, () => `${place(kept[row])}: the column ${describe(time)}`)
    );
  for (const { message } of notes) console.warn(message);

  const indexes = new Map(labels.map((label, i) => [label, i]));
  return {
    records,
    labels,
    targets: records.map((record) => indexes.get(valueIn(record, target)!)!),
    group,
    clusters,
    units: unitsOf(records.length, clusters, times),
    hasPositive: positive !== undefined || areBits,
    dropped: all.length - records.length,
    notes,
    placeOf: (row) => place(kept[row]),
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

function censusOf(records: TableRecord[], column: string): Census {
  const census: Census = new Map();
  for (const record of records) {
    const value = valueIn(record, column)!;
    census.set(value, (census.get(value) ?? 0) + 1);
  }
  return new Map([...census].sort(([a], [b]) => compareLabels(a, b)));
}

function labelsOf(classes: Census, positive: Label | undefined, doubts: Doubts): Label[] {
  const labels = [...classes.keys()];
  if (labels.length === 1) {
    throw doubts.refusal(`must have two classes or more, but has only ${withSizes(classes)}.`);
  }
  if (positive === undefined) return labels;
  if (labels.length > 2) {
    throw doubts.refusal(
      `must have two classes when \`positive\` is given, but has ${labels.length}: ` +
        `${withSizes(classes)}. If one means "no value", give it to readTable in \`missing\`; ` +
        "to learn them all, leave `positive` out.",
    );
  }
  if (labels.includes(positive)) return positive === labels[1] ? labels : labels.reverse();
  throw doubts.refusal(
    `has no class ${describe(positive)}. Say which becomes 1, with ` +
      `${labels.map((one) => `\`positive: ${describe(one)}\``).join(" or ")}.`,
  );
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
  if (features.includes(target)) {
    throw new RangeError(
      `${caller}: ${describe(target)} is the target, so take it out of \`features\`: the network ` +
        "would be given the answer.",
    );
  }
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
  throw new RangeError(
    `${place(row)}: the column ${describe(gaps[row])} has no value. ` +
      (complete.length === 0
        ? "No row has all its values: choose other `features`."
        : "Fill it in, or give `dropMissing: true` to leave out the " +
          `${lost} ${lost === 1 ? "row" : "rows"} with a missing value.`),
  );
}
