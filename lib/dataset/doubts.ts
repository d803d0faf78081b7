// What may be a mistake in a column. A doubt that would change a figure is a fault, which names the
// option that settles it. A note only says what was done. Each continues from "the column X".
import { compareLabels, type Label } from "../metrics/label.ts";
import { counted, describe, describeAll } from "../text/format.ts";
import { twinsAmong, unknownMarks } from "./lookalikes.ts";
import { type TableRecord, valueIn } from "./records.ts";

/** What a column holds. */
export interface Census {
  name: string;
  rows: number;
  /** Its different values, in order. */
  values: Label[];
  /** The number of rows that have each. */
  sizes: Map<Label, number>;
}

type Doubt = string | undefined;

const MOST_CATEGORIES = 1000;
const MANY_CATEGORIES = 50;
const NUMBER = /^[+\-−]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?%?$/i;
const AMOUNT = /^[$€£]? ?-?\d[\d., ]*\D{0,6}$/;
const DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})/;
const AS_MISSING = 'If that means "no value", add it to `missing` (an option of readTable)';
const AS_CATEGORIES = "or, if each value is a category, name the column in `categorical`.";

/** The census of a column that has no gaps. */
export function censusOf(records: TableRecord[], name: string): Census {
  const sizes = new Map<Label, number>();
  for (const record of records) {
    const value = valueIn(record, name)!;
    sizes.set(value, (sizes.get(value) ?? 0) + 1);
  }
  return { name, rows: records.length, values: [...sizes.keys()].sort(compareLabels), sizes };
}

/** Some values with their sizes: `"a" (3 rows), "b" (1 row)`. */
function withSizes({ sizes }: Census, values: Label[]): string {
  const shown = values.slice(0, 6).map((one) =>
    `${describe(one)} (${counted(sizes.get(one)!, "row")})`
  );
  return shown.join(", ") + (values.length > 6 ? " and more" : "");
}

/** The fault of a target that has too few classes, or not the two that `positive` needs. */
export function wrongClasses(target: Census, positive?: Label): Doubt {
  const { values } = target, all = withSizes(target, values);
  if (values.length === 1) return `must have two classes or more, but has only ${all}.`;
  if (positive === undefined) return;
  if (values.length > 2) {
    return `must have two classes when \`positive\` is given, but has ${values.length}: ${all}. ` +
      'If one means "no value", give it to readTable in `missing`; to learn them all, leave ' +
      "`positive` out.";
  }
  if (values.includes(positive)) return;
  const choices = values.map((one) => `\`positive: ${describe(one)}\``).join(" or ");
  return `has no class ${describe(positive)}. Say which becomes 1, with ${choices}.`;
}

/** The fault of a target whose values cannot be classes. */
export function noClasses({ values, rows }: Census): Doubt {
  const other = values.find((value) => typeof value !== typeof values[0]);
  if (other !== undefined) {
    const both = describeAll([values[0], other]);
    return `mixes ${both}. Convert its values to one type, such as text.`;
  }
  const hasFractions = values.some((one) => typeof one === "number" && !Number.isSafeInteger(one));
  if (!hasFractions && values.length <= Math.min(MOST_CATEGORIES, Math.max(20, rows / 2))) return;
  return `has ${values.length} different values, such as ${describeAll(values.slice(0, 3))}, ` +
    "which look like measurements or IDs. Choose a target that holds classes, or sort them into " +
    "a few.";
}

/** The fault of a target with a mark for "unknown", or with two spellings of a class. */
export function doubtfulClasses(target: Census): Doubt {
  const marks = unknownMarks(target.values), [twins] = twinsAmong(target.values);
  if (marks.length > 0) {
    return `holds ${withSizes(target, marks)}, which would become a class. ${AS_MISSING}; if it ` +
      "is a class, name the target in `categorical`.";
  }
  return twins && `has the classes ${withSizes(target, twins)}. If they are one, spell them the ` +
      "same way; if they are not, name the target in `categorical`.";
}

/** The note on a target's very small classes. */
export function rareClasses(target: Census): Doubt {
  const rare = target.values.filter((one) =>
    target.sizes.get(one)! < Math.min(5, target.rows / 20)
  );
  if (rare.length === 0) return;
  return `keeps ${withSizes(target, rare)} as a class, with too few rows to learn and test.`;
}

/** One-hot would take each of "39.1" and "39.1 mm", or "Adelie" and "adelie", for a category. */
export function noCategories({ values }: Census): Doubt {
  const holds = (what: string): string => `holds ${what}; ${AS_CATEGORIES}`;
  const texts = values.map(String), words = texts.filter((text) => !NUMBER.test(text));
  if (words.length === 0) return holds("numbers as text. Convert them with Number");
  if (words.length < texts.length / 2) {
    return holds(`numbers, but also ${describeAll(words, 3)}. ${AS_MISSING}`);
  }
  const amounts = words.filter((word) => AMOUNT.test(word));
  if (amounts.length > Math.max(8, texts.length / 2)) {
    return holds(`numbers with units, such as ${describe(amounts[0])}. Remove the units`);
  }
  const [twins] = twinsAmong(texts), remedy = "Spell them the same way";
  return twins &&
    holds(`${describeAll(twins)}, which differ only by letter case or spaces. ${remedy}`);
}

/** The fault of a feature that is too large to be one-hot. */
export function tooManyCategories({ values }: Census): Doubt {
  if (values.length <= MOST_CATEGORIES) return;
  return `has ${values.length} different values; the most is ${MOST_CATEGORIES}. If it holds IDs, ` +
    "dates or free text, leave it out of `features`.";
}

/** The note on a feature whose categories are IDs or dates. */
export function manyCategories({ values, rows }: Census): Doubt {
  const texts = values.map(String), areDates = texts.every((text) => DATE.test(text));
  if (!areDates && texts.length <= Math.min(MANY_CATEGORIES, Math.max(10, rows / 2))) return;
  const remedy = areDates ? "Turn dates into a month or an age" : "Leave IDs out of `features`";
  return `became ${texts.length} features, one for each value, such as ${describe(texts[0])}. ` +
    `The network can only memorise those, and will refuse a new one. ${remedy}; ${AS_CATEGORIES}`;
}

/** The note on a feature with a mark for "unknown" among its categories. */
export function strayValues(feature: Census): Doubt {
  const marks = unknownMarks(feature.values);
  if (marks.length === 0) return;
  return `holds ${withSizes(feature, marks)}, which became a category. ${AS_MISSING}.`;
}

/** The fault of a feature whose numbers are not all amounts. */
export function noAmounts(feature: Census): Doubt {
  const values = feature.values as number[];
  const orElse = "if it is a real amount, name the column in `numeric`.";
  // The smallest value comes first. Below ages or prices, a -1 or a -9 is no amount either.
  const isLoneNegative = [-1, -9].includes(values[0]) && values.length > 5 && values[1] >= 1;
  const marks = isLoneNegative ? [values[0]] : unknownMarks(values.filter(Number.isFinite));
  if (marks.length > 0) {
    const some = withSizes(feature, marks);
    return `holds ${some}, far from its other numbers. ${AS_MISSING}; ${orElse}`;
  }
  if (values.length < feature.rows || !/(^|[ _.])(id|Id|ID)$|[a-z]I[dD]$/.test(feature.name)) {
    return;
  }
  return "looks like an ID. It says nothing about a new row, and reveals the answer if the file " +
    `is sorted. Leave it out of \`features\`; ${orElse}`;
}
