// Turns a record into numbers, in training and ever after.
import type { Label } from "../metrics/label.ts";
import { describe, describeAll } from "../text/format.ts";
import { type TableRecord, valueIn } from "./records.ts";

/** How one column becomes numbers: `(value - mean) / deviation`, or one-hot by `categories`. */
export type FeatureEncoding =
  | { column: string; mean: number; deviation: number }
  | { column: string; categories: Label[] };

/** All that is needed to use a model on raw records. It is plain data, and survives JSON. */
export interface Encoder {
  /** The column that is predicted. */
  target: string;
  /** `labels[i]` is the class of target i. */
  labels: Label[];
  /** The columns that it is predicted from, in order. */
  features: FeatureEncoding[];
}

/** In standard deviations. */
const FAR = 6;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** What each number of an encoded row stands for. */
export function featureNamesOf({ features }: Encoder): string[] {
  return features.flatMap((feature) =>
    "categories" in feature
      ? feature.categories.map((category) => `${feature.column} = ${category}`)
      : [feature.column]
  );
}

/** One record as numbers. An error begins with `place()`. */
export function encodeRecord(encoder: Encoder, record: TableRecord, place: () => string): number[] {
  const numbers: number[] = [];
  for (const feature of encoder.features) {
    const value = valueIn(record, feature.column);
    const fault = (what: string): string =>
      `${place()}: the column ${describe(feature.column)} ${what}.`;
    if (value === null) {
      throw new TypeError(fault("has no value. Fill it in, or leave that row out"));
    }
    if (value === undefined) {
      const has = `The row has ${describeAll(Object.keys(record), 20) || "no columns"}`;
      throw new TypeError(fault(`is missing. Add it, or rename the column that holds it. ${has}`));
    }
    if ("categories" in feature) {
      const hot = categoryOf(value, feature.categories, fault);
      feature.categories.forEach((_, i) => numbers.push(i === hot ? 1 : 0));
      continue;
    }
    const number = meaningOf(value);
    const scaled = typeof number === "number" ? (number - feature.mean) / feature.deviation : NaN;
    if (!Number.isFinite(Math.fround(scaled))) {
      const rule = "it must be a finite number, such as 12.5. Correct it, or leave that row out";
      throw new TypeError(fault(`holds ${describe(value)}; ${rule}`));
    }
    numbers.push(scaled);
  }
  return numbers;
}

/** In a new row, a -999 far from all the training rows is a gap, and would get a confident answer. */
export function refuseMarks(encoder: Encoder, record: TableRecord, place: () => string): void {
  for (const feature of encoder.features) {
    const value = valueIn(record, feature.column);
    if ("categories" in feature || !/^(-99+|999+)(\.0+)?$/.test(String(value))) continue;
    if (Math.abs(Number(value) - feature.mean) <= FAR * feature.deviation) continue;
    const why = 'which looks like a mark for "no value". Fill it in, or leave that row out.';
    throw new RangeError(
      `${place()}: the column ${describe(feature.column)} holds ${value}, ${why}`,
    );
  }
}

/** A reader types a column by what one file holds, so "7" of the training file may come back as 7. */
function categoryOf(value: Label, categories: Label[], fault: (what: string) => string): number {
  if (categories.includes(value)) return categories.indexOf(value);
  const alike = categories.filter((category) =>
    typeof category !== typeof value && meaningOf(category) === meaningOf(value)
  );
  if (alike.length === 1) return categories.indexOf(alike[0]);
  const why = alike.length > 1
    ? `could be any of ${describeAll(alike)}. Give it as text`
    : `the model has never seen. It must be one of ${describeAll(categories)}. Correct it, leave ` +
      "that row out, or train again with such rows";
  throw new RangeError(fault(`holds ${describe(value)}, which ${why}`));
}

/** The number or boolean that a text spells, or else the value as it is. */
function meaningOf(value: Label): Label {
  if (typeof value !== "string") return value;
  const text = value.trim().toLowerCase();
  return DECIMAL.test(text) ? Number(text) : text === "true" || (text === "false" ? false : value);
}

/** Whether a value, which may come from a file, has the shape of an encoder. */
export function isEncoder(value: unknown): value is Encoder {
  const { target, labels, features } = Object(value) as Encoder;
  const areLabels = (list: unknown, least: number): boolean =>
    Array.isArray(list) && list.length >= least && new Set(list).size === list.length &&
    list.every((one) => ["string", "boolean"].includes(typeof one) || Number.isFinite(one));
  const isFeature = (one: FeatureEncoding): boolean =>
    typeof one?.column === "string" &&
    ("categories" in one
      ? areLabels(one.categories, 1)
      : Number.isFinite(one.mean) && Number.isFinite(one.deviation) && one.deviation > 0);
  return typeof target === "string" && areLabels(labels, 2) && Array.isArray(features) &&
    features.every(isFeature);
}
