// Chapter 14. When a sample can have several labels, each label is a yes-or-no problem of its own.
import {
  type ClassOutcomes,
  type ConfusionMatrix,
  matrixOfNumbers,
  type Outcomes,
} from "./01_matrix.ts";
import { objectDoor } from "./checks/door.ts";
import { readTags } from "./checks/shapes.ts";
import type { Label } from "./label.ts";

/** Samples that may each have several labels, or none. */
export interface MultilabelInput {
  /** A row for each sample, with 1 (or true) in the column of each label that it has. */
  actual: ArrayLike<ArrayLike<number | boolean>>;
  /** The same for the labels that the model gave it. */
  predicted: ArrayLike<ArrayLike<number | boolean>>;
  /** A name for each column. Without it: 0, 1, 2, … */
  labels?: ArrayLike<Label>;
  /** How much each sample matters. */
  weights?: ArrayLike<number>;
}

/** The same samples as the tags that each has. */
export interface TagsInput extends Pick<MultilabelInput, "weights"> {
  /** For each sample, a list of its tags. Tags that are numbers go in a `Set`. */
  actual: ArrayLike<readonly string[] | ReadonlySet<Label>>;
  /** The same for the tags that the model gave it. */
  predicted: ArrayLike<readonly string[] | ReadonlySet<Label>>;
  /** All the tags, in order. Without it: those that occur, sorted. */
  labels?: ArrayLike<Label>;
}

/** Multilabel counts. Every rate takes them in place of a matrix, and so does `accuracy`. */
export interface MultilabelCounts {
  /** The labels, in the order of the columns. */
  readonly labels: readonly Label[];
  /** One yes-or-no problem for each label. */
  readonly classes: readonly Readonly<ClassOutcomes>[];
  /** The number of samples, or the sum of their weights. */
  readonly total: number;
}

/**
 * Counts samples that can have several labels at once.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { multilabel, recall } from "@confusion/lab";
 *
 * const tags = multilabel({ actual: [[1, 1], [0, 1]], predicted: [[1, 0], [0, 1]] });
 * assertEquals(recall(tags, { average: "samples" }), 0.75);
 *
 * const same = multilabel({ actual: [["cat", "dog"], ["dog"]], predicted: [["cat"], ["dog"]] });
 * assertEquals(recall(same, { average: "samples" }), 0.75);
 * ```
 */
export function multilabel(input: MultilabelInput | TagsInput): MultilabelCounts {
  return objectDoor("multilabel", arguments, () => new TagCounts(readTags(input)));
}

/** All samples' tags in one list. Those of sample i run from `starts[i]` to `starts[i + 1]`. */
interface TagLists {
  starts: ArrayLike<number>;
  /** Positions among the labels, none twice in a sample. */
  tags: ArrayLike<number>;
}

/** Tags that are already checked. Once they are counted, the lists must not change. */
export interface NumberedTags {
  labels: readonly Label[];
  actual: TagLists;
  predicted: TagLists;
  weights?: ArrayLike<number>;
  /** What each sample belongs to. Only the interval of accuracy depends on it. */
  clusters?: ArrayLike<Label>;
}

/** Whether a value came from {@linkcode multilabel}. */
export function isMultilabel(value: unknown): value is MultilabelCounts {
  return value instanceof TagCounts;
}

/** Multilabel counts, with the single samples that accuracy and the "samples" average need. */
export class TagCounts implements MultilabelCounts {
  readonly labels: readonly Label[];
  readonly classes: readonly Readonly<ClassOutcomes>[];
  readonly total: number;
  readonly #input: NumberedTags;
  readonly #verdicts: Verdicts;

  constructor(input: NumberedTags) {
    this.#input = { ...input, weights: input.weights && Float64Array.from(input.weights) };
    this.#verdicts = countTags(input, input.labels.map(() => true));
    this.labels = Object.freeze([...input.labels]);
    this.classes = Object.freeze(this.#verdicts.classes.map((one) => Object.freeze(one)));
    this.total = this.#verdicts.total;
    Object.freeze(this);
  }

  /** How many samples have every label right. */
  get flawless(): number {
    return this.#verdicts.flawless;
  }

  /** A matrix with the same accuracy, for its interval. It takes any weights for frequencies. */
  exactMatches(): ConfusionMatrix {
    const { fp, fn } = this.#verdicts, { weights: amounts, clusters } = this.#input;
    const predicted = fp.map((wrong, i) => Math.sign(wrong + fn[i]));
    const actual = new Uint8Array(fp.length);
    const tally = { labels: ["right", "wrong"], declared: true, basis: "samples" } as const;
    return matrixOfNumbers({ ...tally, actual, predicted, amounts, clusters });
  }

  /** Each sample's outcomes across the given classes. */
  samples(classes: readonly ClassOutcomes[]): {
    count: number;
    outcomesAt: (sample: number) => Outcomes;
    weights?: ArrayLike<number>;
  } {
    const chosen = new Set(classes), { size } = chosen;
    const { tp, fp, fn } = size === this.classes.length
      ? this.#verdicts
      : countTags(this.#input, this.classes.map((one) => chosen.has(one)));
    const outcomesAt = (i: number): Outcomes => (
      { tp: tp[i], fp: fp[i], tn: size - tp[i] - fp[i] - fn[i], fn: fn[i] }
    );
    return { count: tp.length, outcomesAt, weights: this.#input.weights };
  }
}

/** The outcomes of each class across the samples, and those of each sample across the classes. */
interface Verdicts extends Record<"tp" | "fp" | "fn", Uint16Array> {
  classes: ClassOutcomes[];
  total: number;
  flawless: number;
}

function countTags(
  { labels, actual, predicted, weights }: NumberedTags,
  isCounted: boolean[],
): Verdicts {
  const classes = labels.map((label) => ({ label, tp: 0, fp: 0, tn: 0, fn: 0, support: 0 }));
  const [tp, fp, fn] = [0, 1, 2].map(() => new Uint16Array(actual.starts.length - 1));
  // For each tag, the latest sample that has it, and the latest that was given it.
  const [lastHad, lastGiven] = [0, 1].map(() => new Int32Array(labels.length).fill(-1));
  let total = 0, flawless = 0;
  for (let i = 0; i < tp.length; i++) {
    const weight = weights === undefined ? 1 : weights[i];
    for (let at = actual.starts[i]; at < actual.starts[i + 1]; at++) lastHad[actual.tags[at]] = i;
    for (let at = predicted.starts[i]; at < predicted.starts[i + 1]; at++) {
      const tag = predicted.tags[at];
      lastGiven[tag] = i;
      if (!isCounted[tag] || lastHad[tag] === i) continue;
      classes[tag].fp += weight;
      fp[i]++;
    }
    for (let at = actual.starts[i]; at < actual.starts[i + 1]; at++) {
      const tag = actual.tags[at];
      if (!isCounted[tag]) continue;
      classes[tag].support += weight;
      const found = lastGiven[tag] === i ? 1 : 0;
      classes[tag].tp += found * weight;
      classes[tag].fn += (1 - found) * weight;
      tp[i] += found;
      fn[i] += 1 - found;
    }
    total += weight;
    if (fp[i] + fn[i] === 0) flawless += weight;
  }
  // What is left are the true negatives. Sums of weights may leave a trace of rounding.
  for (const one of classes) {
    const rest = total - one.support - one.fp;
    one.tn = rest > 1e-13 * total || Number.isInteger(rest) ? Math.max(0, rest) : 0;
  }
  return { classes, tp, fp, fn, total, flawless };
}
