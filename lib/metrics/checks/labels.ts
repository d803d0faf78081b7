// What may be a label, and which labels may stand together.
import { describe, describeAll } from "../../text/format.ts";
import type { Samples, Tally } from "../01_matrix.ts";
import { numberEach } from "../fast/count.ts";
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

/** Refuses two labels that can never be equal, such as 1 and "1". */
function checkSameType(place: string, label: Label, other: Label): void {
  if (typeof label === typeof other) return;
  throw new BadType(
    `${place} is the ${typeof label} ${describe(label)}, but other labels are of ` +
      `type ${typeof other}, such as ${describe(other)}. Convert them all to one type, for ` +
      "example with .map(String) or .map(Number).",
  );
}

/** Refuses more classes than a matrix may have. */
export function checkClassCount(count: number): void {
  if (count <= MAX_CLASSES) return;
  throw new BadValue(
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
  checkClassCount(labels.length);
  const checked = Array.from(labels, (value, i) => toLabel(`${name}[${i}]`, value));
  const seen = new Set<Label>();
  for (const [i, label] of checked.entries()) {
    checkSameType(`${name}[${i}]`, label, checked[0]);
    if (seen.has(label)) {
      throw new BadValue(`${name} has ${describe(label)} twice. Name each class once.`);
    }
    seen.add(label);
  }
  return checked;
}

/** Names for `count` columns: the given labels, or 0, 1, 2, … */
export function columnLabels(count: number, labels?: ArrayLike<Label>): Label[] {
  if (count === 0) throw new BadValue("the rows are empty. Each needs a column for every class.");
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
export function indexOfLabel(option: string, label: Label, labels: readonly Label[]): number {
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

/** The option `positive` as a label. It has no default. `role` ends "say which class …". */
export function toPositive(given: unknown, labels: readonly Label[], role: string): Label {
  if (given !== undefined) return toLabel("positive", given);
  throw new BadType(`say which class ${role}, as in positive: ${describe(labels.at(-1))}.`);
}

/** The labels of the sum of two matrices, if they can be added. A declared order is kept. */
export function labelsOfSum(a: Tally, b: Tally): readonly Label[] {
  if (a.ignore !== b.ignore) {
    const [mine, theirs] = [a, b].map(({ ignore }) =>
      ignore === undefined ? "nothing" : describe(ignore)
    );
    throw new BadValue(
      `one matrix ignores ${mine} and the other ${theirs}. Count both with the same ignore.`,
    );
  }
  if (!a.clusters !== !b.clusters) {
    throw new BadValue("one matrix has clusters and the other has none. Count both with clusters.");
  }
  checkSameType("the other matrix's first label", b.labels[0], a.labels[0]);
  const [leading, following] = b.declared && !a.declared ? [b, a] : [a, b];
  const labels = [...new Set([...leading.labels, ...following.labels])];
  checkClassCount(labels.length);
  return leading.declared ? labels : labels.sort(compareLabels);
}

/** Lists in which each label is replaced by its position in `labels`. */
export type Numbered<Name extends string> =
  & Record<Name, Uint16Array>
  & Pick<Tally, "labels" | "declared" | "ignore">
  & Pick<Samples, "amounts">;

/** Checks and numbers lists of labels. It remembers the labels of the lists that it read before. */
export class LabelIndex {
  /** In the order in which they were met. */
  readonly #labels: Label[];
  readonly #declared: boolean;
  readonly #ignore: Label | undefined;
  readonly #numbers: Map<unknown, number>;

  constructor(declared?: ArrayLike<Label>, ignore?: Label) {
    this.#declared = declared !== undefined;
    this.#ignore = ignore === undefined ? undefined : toLabel("ignore", ignore);
    this.#labels = declared === undefined ? [] : checkLabels(declared);
    this.#numbers = new Map(this.#labels.map((label, number) => [label, number]));
    if (this.#declared) checkSameType("ignore", this.#ignore ?? this.#labels[0], this.#labels[0]);
  }

  /**
   * The labels come as declared, or else sorted. A sample whose label in the first list is ignored
   * gets the amount 0, and its labels make no class. `placeOf` writes a position for an error.
   */
  read<Name extends string>(
    lists: Record<Name, ArrayLike<unknown>>,
    amounts?: ArrayLike<number>,
    placeOf: (sample: number) => string = (sample) => `[${sample}]`,
  ): Numbered<Name> {
    const named = Object.entries<ArrayLike<unknown>>(lists), kept = this.#keptOf(named[0][1]);
    const numbered = named.map(([name, list]) => {
      const numberAt = (i: number): number =>
        this.#numbers.get(list[i]) ?? this.#add(list[i], name + placeOf(i));
      return [name, numberEach(list, numberAt, kept)] as const;
    });
    const labels = this.#declared ? [...this.#labels] : [...this.#labels].sort(compareLabels);
    const ranks = new Uint16Array(labels.length);
    labels.forEach((label, rank) => ranks[this.#numbers.get(label)!] = rank);
    for (const [, numbers] of numbered) renumber(numbers, ranks);
    return {
      ...Object.fromEntries(numbered) as Record<Name, Uint16Array>,
      labels,
      declared: this.#declared,
      ignore: this.#ignore,
      amounts: kept && amounts
        ? new Float64Array(amounts).map((amount, i) => kept[i] * amount)
        : kept ?? amounts,
    };
  }

  /** 0 for each ignored sample, and 1 for the others. */
  #keptOf(actual: ArrayLike<unknown>): Uint8Array | undefined {
    if (this.#ignore === undefined) return undefined;
    const kept = new Uint8Array(actual.length);
    for (let i = 0; i < kept.length; i++) {
      kept[i] = +((typeof actual[i] === "bigint" ? Number(actual[i]) : actual[i]) !== this.#ignore);
    }
    return kept;
  }

  /** Checks a value that is met for the first time, and gives its number. */
  #add(value: unknown, place: string): number {
    const labels = this.#labels, label = toLabel(place, value);
    if (labels.length === 0) checkSameType("ignore", this.#ignore ?? label, label);
    else checkSameType(place, label, labels[0]);
    if (this.#declared && label !== this.#ignore && !this.#numbers.has(label)) {
      throw new BadValue(
        `${place} is ${describe(label)}, which is not among the declared labels ` +
          `${describeAll(labels)}. Add it to labels, or correct the value.`,
      );
    }
    const number = this.#numbers.get(label) ?? labels.push(label) - 1;
    checkClassCount(labels.length);
    this.#numbers.set(label, number).set(value, number); // the two differ for a BigInt
    return number;
  }
}

function renumber(numbers: Uint16Array, ranks: Uint16Array): void {
  for (let i = 0; i < numbers.length; i++) numbers[i] = ranks[numbers[i]];
}
