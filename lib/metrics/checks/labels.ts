// What may be a label, and which labels may stand together.
import { describe, describeAll } from "../../text/format.ts";
import { compareLabels, type Label, MAX_CLASSES } from "../label.ts";
import { BadType, BadValue, checkList, isList } from "./door.ts";

/** The value as a label, or an error that says what it looks like instead. */
export function toLabel(place: string, value: unknown): Label {
  if (typeof value === "string" || typeof value === "boolean") return value;
  // polars and BigInt64Array hand over integers as BigInt. Adding 0 turns -0 into 0.
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (Number.isSafeInteger(value)) return (value as number) + 0;
  throw new BadType(`${place} is ${describe(value)}. ${whyNoLabel(place, value)}`);
}

/** Options that name one class, and what to do instead of naming several. */
const FOR_SEVERAL: Record<string, string> = {
  ignore: "It takes one label. To leave out several, first map them all to one in actual. To " +
    "keep their samples but leave them out of an average, use the metric's option over.",
  positive: "It takes one label. To count several classes as positive, first map them all to one.",
};

function whyNoLabel(place: string, value: unknown): string {
  if (isList(value) && Object.hasOwn(FOR_SEVERAL, place)) return FOR_SEVERAL[place];
  if (value === null || value === undefined || Number.isNaN(value)) {
    return "The label is missing: drop that sample from all lists, or give it a label.";
  }
  if (isList(value) && value.length === 1) {
    return "If each row holds one label, take it out with .flat(). If it holds one score, turn " +
      "the rows into labels with classify(rows).";
  }
  if (isList(value)) {
    return "If these are one-hot rows or class scores, turn them into labels with argmax(rows).";
  }
  if (Number.isFinite(value) && !Number.isInteger(value)) {
    return "A fraction is not a label. If these are scores, turn them into labels with " +
      "classify(scores).";
  }
  if (Number.isInteger(value) || typeof value === "bigint") {
    return "That is too large to be exact as a number. Convert the labels with .map(String).";
  }
  return "A label is a string, an integer or a boolean.";
}

/** The error for two labels that can never be equal, such as 1 and "1". */
export function mixedTypes(place: string, label: Label, other: Label): TypeError {
  return new BadType(
    `${place} is the ${typeof label} ${describe(label)}, but other labels are of ` +
      `type ${typeof other}, such as ${describe(other)}. Convert them all to one type, for ` +
      "example with .map(String) or .map(Number).",
  );
}

/** The error for more classes than a matrix may have. */
export function tooManyClasses(): RangeError {
  return new BadValue(
    `more than ${MAX_CLASSES.toLocaleString("en")} different labels. The column may ` +
      "hold IDs or scores rather than classes: check which one you passed.",
  );
}

/** A list of classes, checked: at least one, all of one type, none twice. */
export function checkLabels(labels: ArrayLike<Label>, name = "labels"): Label[] {
  checkList(name, labels);
  if (labels.length === 0) {
    throw new BadValue(`${name} is empty. Name at least one class, or leave it out.`);
  }
  if (labels.length > MAX_CLASSES) throw tooManyClasses();
  const checked = Array.from(labels, (value, i) => toLabel(`${name}[${i}]`, value));
  const seen = new Set<Label>();
  for (const [i, label] of checked.entries()) {
    if (typeof label !== typeof checked[0]) {
      throw mixedTypes(`${name}[${i}]`, label, checked[0]);
    }
    if (seen.has(label)) {
      throw new BadValue(
        `${name} has ${describe(label)} twice. Name each class once.`,
      );
    }
    seen.add(label);
  }
  return checked;
}

/** Names for `count` columns: the given labels, or 0, 1, 2, … */
export function columnLabels(count: number, labels?: ArrayLike<Label>): Label[] {
  if (count === 0) {
    throw new BadValue(`the rows are empty. Each needs a column for every class.`);
  }
  const checked = checkLabels(labels ?? Array.from({ length: count }, (_, i) => i));
  if (checked.length !== count) {
    throw new BadValue(
      `there are ${count} columns but ${checked.length} labels. ` +
        "Give one label for each column, in the columns' order.",
    );
  }
  return checked;
}

/** Where the class that an option names stands among the labels. */
export function indexOfLabel(
  option: string,
  label: Label,
  labels: readonly Label[],
): number {
  const index = labels.indexOf(label);
  if (index >= 0) return index;
  const hint = typeof label !== typeof labels[0]
    ? `Pass one of them, as a ${typeof labels[0]}.`
    : "Choose one of them. A class that no sample has must be declared in labels.";
  throw new BadValue(
    `${option} names the class ${describe(label)}, but the classes are ` +
      `${describeAll(labels)}. ${hint}`,
  );
}

/** Numbers the labels as they are met, and checks them. */
export class LabelIndex {
  /** The labels so far, by number. */
  readonly labels: Label[];
  readonly declared: boolean;
  readonly ignore: Label | undefined;
  readonly #numbers: Map<Label, number>;

  constructor(declared?: ArrayLike<Label>, ignore?: Label) {
    this.declared = declared !== undefined;
    this.ignore = ignore === undefined ? undefined : toLabel("ignore", ignore);
    this.labels = declared === undefined ? [] : checkLabels(declared);
    this.#numbers = new Map(this.labels.map((label, number) => [label, number]));
    if (this.declared) this.#checkIgnoreFits(this.labels[0]);
  }

  /** Whether samples with this actual value are left out. */
  ignores(value: unknown): boolean {
    if (this.ignore === undefined) return false;
    return (typeof value === "bigint" ? Number(value) : value) === this.ignore;
  }

  /** The labels as declared, or else sorted; and for each number, its label's position there. */
  inOrder(): { labels: Label[]; ranks: number[] } {
    const labels = this.declared ? [...this.labels] : [...this.labels].sort(compareLabels);
    const ranks = labels.map(() => 0);
    labels.forEach((label, rank) => ranks[this.#numbers.get(label)!] = rank);
    return { labels, ranks };
  }

  /** The number of `value`. The place, such as "actual[3]", is for errors. */
  numberOf(value: unknown, place: string): number {
    const { labels } = this, label = toLabel(place, value);
    if (labels.length === 0) this.#checkIgnoreFits(label);
    else if (typeof label !== typeof labels[0]) throw mixedTypes(place, label, labels[0]);
    if (!this.#numbers.has(label)) {
      if (this.declared && label !== this.ignore) {
        throw new BadValue(
          `${place} is ${describe(label)}, which is not among the declared labels ` +
            `${describeAll(labels)}. Add it to labels, or correct the value.`,
        );
      }
      if (labels.length === MAX_CLASSES) throw tooManyClasses();
      this.#numbers.set(label, labels.push(label) - 1);
    }
    return this.#numbers.get(label)!;
  }

  #checkIgnoreFits(label: Label): void {
    if (this.ignore !== undefined && typeof this.ignore !== typeof label) {
      throw mixedTypes("ignore", this.ignore, label);
    }
  }
}
