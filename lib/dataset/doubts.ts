// What may be a mistake in a column. A doubt that would change a figure is refused, with the option
// that settles it. A note only says what was done.
import type { Label } from "../metrics/label.ts";
import { describe, describeAll } from "../text/format.ts";
import { twinsAmong, unknownMarks } from "./lookalikes.ts";

/** A column's different values, in order, each with its number of rows. */
export type Census = Map<Label, number>;

/** Where doubts go. A message continues from "the column X". */
export interface Doubts {
  note(code: string, message: string): void;
  refusal(message: string, kind?: ErrorConstructor): Error;
}

const MOST_CATEGORIES = 1000;
const MANY_CATEGORIES = 50;
const NUMBER = /^[+\-−]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?%?$/i;
const AMOUNT = /^[$€£]? ?-?\d[\d., ]*\D{0,6}$/;
const DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})/;
const AS_MISSING = 'If that means "no value", add it to `missing` (an option of readTable)';

/** Some values with their sizes: `"a" (3 rows), "b" (1 row)`. */
export function withSizes(census: Census, values: Label[] = [...census.keys()]): string {
  const sizes = values.slice(0, 6).map((value) => {
    const size = census.get(value);
    return `${describe(value)} (${size} ${size === 1 ? "row" : "rows"})`;
  });
  return sizes.join(", ") + (values.length > 6 ? " and more" : "");
}

/** For a target whose classes nobody has named. `isDeclared` if the user has called it categorical. */
export function doubtClasses(
  census: Census,
  rows: number,
  isDeclared: boolean,
  doubts: Doubts,
): void {
  const values = [...census.keys()];
  const other = values.find((value) => typeof value !== typeof values[0]);
  if (other !== undefined) {
    throw doubts.refusal(
      `mixes ${describeAll([values[0], other])}. Convert its values to one type, such as text.`,
    );
  }
  const hasFractions = values.some((one) => typeof one === "number" && !Number.isSafeInteger(one));
  if (hasFractions || values.length > Math.min(MOST_CATEGORIES, Math.max(20, rows / 2))) {
    throw doubts.refusal(
      `has ${values.length} different values, such as ${describeAll(values.slice(0, 3))}, which ` +
        "look like measurements or IDs. Choose a target that holds classes, or sort them into a few.",
    );
  }
  if (isDeclared) return;
  const marks = unknownMarks(values), [twins] = twinsAmong(values);
  if (marks.length > 0) {
    throw doubts.refusal(
      `holds ${withSizes(census, marks)}, which would become a class. ${AS_MISSING}; if it is a ` +
        "class, name the target in `categorical`.",
    );
  }
  if (twins) {
    throw doubts.refusal(
      `has the classes ${
        withSizes(census, twins)
      }. If they are one, spell them the same way; if they ` +
        "are not, name the target in `categorical`.",
    );
  }
  const rare = values.filter((value) => census.get(value)! < Math.min(5, rows / 20));
  if (rare.length > 0) {
    const kept = withSizes(census, rare);
    doubts.note("rare-class", `keeps ${kept} as a class, with too few rows to learn and test.`);
  }
}

/** For a feature that is to be one-hot. `isDeclared` if the user has called it categorical. */
export function doubtCategories(
  census: Census,
  rows: number,
  isDeclared: boolean,
  doubts: Doubts,
): void {
  const texts = [...census.keys()].map(String);
  const orElse = "or, if each value is a category, name the column in `categorical`.";
  const fault = !isDeclared && whyNoCategories(texts);
  if (fault) throw doubts.refusal(`holds ${fault}; ${orElse}`, TypeError);
  if (texts.length > MOST_CATEGORIES) {
    throw doubts.refusal(
      `has ${texts.length} different values; the most is ${MOST_CATEGORIES}. If it holds IDs, ` +
        "dates or free text, leave it out of `features`.",
    );
  }
  if (isDeclared) return;
  const areDates = texts.every((text) => DATE.test(text));
  if (areDates || texts.length > Math.min(MANY_CATEGORIES, Math.max(10, rows / 2))) {
    doubts.note(
      "many-categories",
      `became ${texts.length} features, one for each value, such as ${describe(texts[0])}. The ` +
        "network can only memorise those, and will refuse a new one. " +
        (areDates ? "Turn dates into a month or an age; " : "Leave IDs out of `features`; ") +
        orElse,
    );
  }
  const marks = unknownMarks([...census.keys()]);
  if (marks.length === 0) return;
  const message = `holds ${withSizes(census, marks)}, which became a category. ${AS_MISSING}.`;
  doubts.note("stray-value", message);
}

/** For a feature that is to be scaled. */
export function doubtNumbers(column: string, census: Census, rows: number, doubts: Doubts): void {
  const values = [...census.keys()] as number[];
  const orElse = "name the column in `numeric`.";
  // The smallest value comes first. Below ages or prices, a -1 or a -9 is no amount either.
  const isLoneNegative = [-1, -9].includes(values[0]) && values.length > 5 && values[1] >= 1;
  const marks = isLoneNegative ? [values[0]] : unknownMarks(values.filter(Number.isFinite));
  if (marks.length > 0) {
    throw doubts.refusal(
      `holds ${withSizes(census, marks)}, far from its other numbers. ${AS_MISSING}; if it is ` +
        `a real amount, ${orElse}`,
    );
  }
  if (census.size < rows || !/(^|[ _.])(id|Id|ID)$|[a-z]I[dD]$/.test(column)) return;
  throw doubts.refusal(
    "looks like an ID. It says nothing about a new row, and reveals the answer if the file " +
      `is sorted. Leave it out of \`features\`; if it is a real amount, ${orElse}`,
  );
}

/** One-hot would take each of "39.1" and "39.1 mm", or "Adelie" and "adelie", for a category. */
function whyNoCategories(texts: string[]): string | undefined {
  const words = texts.filter((text) => !NUMBER.test(text));
  if (words.length === 0) return "numbers as text. Convert them with Number";
  if (words.length < texts.length / 2) {
    return `numbers, but also ${describeAll(words, 3)}. ${AS_MISSING}`;
  }
  const amounts = words.filter((word) => AMOUNT.test(word));
  if (amounts.length > Math.max(8, texts.length / 2)) {
    return `numbers with units, such as ${describe(amounts[0])}. Remove the units`;
  }
  const [twins] = twinsAmong(texts);
  return twins &&
    `${describeAll(twins)}, which differ only by letter case or spaces. Spell them the same way`;
}
