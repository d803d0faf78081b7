// Chapter 1. The confusion matrix: count how often each true class got each answer. Seen from one
// class, every cell is then one of four outcomes.
import { describe } from "../text/format.ts";
import { checkAmounts, readCounts } from "./checks/amounts.ts";
import { BadType, BadValue, checkNamed, checkSameLength, door, objectDoor } from "./checks/door.ts";
import { columnLabels, LabelIndex } from "./checks/labels.ts";
import { type ClusteredRows, clusteredRows } from "./clusters.ts";
import { addTallies, type Cells, Counter, filledCells, summarize, toGrid } from "./fast/cells.ts";
import { countMany } from "./fast/count.ts";
import type { Label } from "./label.ts";
import { matrixText } from "./printing.ts";
import { sumOf } from "./sum.ts";

/** A confusion matrix at its plainest: `counts[actual][predicted]`. */
export type Grid = readonly (readonly number[])[];

/** One sample: its true class, the model's answer, and how much it counts (usually 1). */
interface Sample {
  actual: Label;
  predicted: Label;
  amount: number;
}

/** Each sample goes to the row of its true class, and to the column of the model's answer. */
export function countMatrix(samples: readonly Sample[], labels: readonly Label[]): Grid {
  const counts = labels.map(() => labels.map(() => 0));
  for (const { actual, predicted, amount } of samples) {
    const row = labels.indexOf(actual);
    const column = labels.indexOf(predicted);
    counts[row][column] += amount;
  }
  return counts;
}

/** The four things that can happen, seen from one class. */
export interface Outcomes {
  /** True positives: of the class, and predicted so. */
  tp: number;
  /** False positives: predicted as the class, but of another. */
  fp: number;
  /** True negatives: neither of the class nor predicted so. */
  tn: number;
  /** False negatives: of the class, but predicted as another. */
  fn: number;
}

/** The outcomes of one class against all the others. */
export interface ClassOutcomes extends Outcomes {
  /** The class. */
  label: Label;
  /** How many samples really are of the class: tp + fn. */
  support: number;
}

/** What a sample, or a whole cell of them, is when seen from the positive class. */
export function outcomeOfCell(actual: Label, predicted: Label, positive: Label): keyof Outcomes {
  if (actual === positive) return predicted === positive ? "tp" : "fn";
  return predicted === positive ? "fp" : "tn";
}

/** Sorts every cell of a matrix into one of the four outcomes of the positive class. */
function countOutcomes(counts: Grid, labels: readonly Label[], positive: Label): Outcomes {
  const outcomes = { tp: 0, fp: 0, tn: 0, fn: 0 };
  for (const [row, actual] of labels.entries()) {
    for (const [column, predicted] of labels.entries()) {
      outcomes[outcomeOfCell(actual, predicted, positive)] += counts[row][column];
    }
  }
  return outcomes;
}

/** Lets each class be the positive one in turn. */
export function outcomesOfEachClass(counts: Grid, labels: readonly Label[]): ClassOutcomes[] {
  return labels.map((label) => {
    const { tp, fp, tn, fn } = countOutcomes(counts, labels, label);
    return { label, tp, fp, tn, fn, support: tp + fn };
  });
}

/** The truth and a model's answers, sample by sample. */
export interface LabelPairs {
  /** The true class of each sample. */
  actual: ArrayLike<Label>;
  /** The class that the model chose for each sample. */
  predicted: ArrayLike<Label>;
  /** All the classes, in the order you want. Without it: those that occur, sorted. */
  labels?: ArrayLike<Label>;
}

/** How much each row counts. Given both, weights and frequencies multiply. */
export interface Amounts {
  /** How much each sample matters. Intervals and tests refuse weighted counts. */
  weights?: ArrayLike<number>;
  /** How many samples each row stands for. */
  frequencies?: ArrayLike<number>;
  /** What each row belongs to, such as a patient. It changes intervals and tests, and no figure. */
  clusters?: ArrayLike<Label>;
}

/** What {@linkcode confusionMatrix} counts. */
export interface ConfusionMatrixInput extends LabelPairs, Amounts {
  /** Leaves out the samples whose actual label is this. Predicting it is still a mistake. */
  ignore?: Label;
}

/**
 * Counts labels into a matrix, from which every other metric follows.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { confusionMatrix } from "@confusion/lab";
 *
 * const cm = confusionMatrix({ actual: ["cat", "cat", "dog"], predicted: ["cat", "dog", "dog"] });
 * assertEquals(cm.labels, ["cat", "dog"]);
 * assertEquals(cm.counts, [[1, 1], [0, 1]]);
 * ```
 */
export function confusionMatrix(input: ConfusionMatrixInput): ConfusionMatrix {
  return objectDoor("confusionMatrix", arguments, () => {
    const amounts = ["weights", "frequencies", "clusters"];
    checkNamed(input, ["actual", "predicted", "labels", ...amounts, "ignore"]);
    return countLabels(input);
  });
}

/** Checks and counts the labels: a few with `countMatrix`, and many with its tuned twin. */
export function countLabels(input: ConfusionMatrixInput): ConfusionMatrix {
  const { actual, predicted } = input;
  checkSameLength({ actual, predicted });
  const amounts = checkAmounts(input, actual), index = new LabelIndex(input.labels, input.ignore);
  const { labels, cells } = countFew(input, amounts, index) ??
    countMany(actual, predicted, amounts, index);
  if (cells.rows.length === 0) {
    throw new BadValue(
      "nothing to count, as every sample that has any weight is ignored. " +
        "Check ignore, or give at least one sample with another actual label.",
    );
  }
  const { declared, ignore } = index, basis = input.weights === undefined ? "samples" : "weights";
  const places = new Map(labels.map((label, place) => [String(label), place]));
  const placesOf = (list: ArrayLike<Label>): number[] =>
    Array.from(list, (label, i) => index.ignores(actual[i]) ? -1 : places.get(String(label))!);
  const clusters = input.clusters &&
    clusteredRows(input.clusters, placesOf(actual), placesOf(predicted), amounts);
  return ConfusionMatrix.fromTally({ labels, cells, declared, ignore, basis, clusters });
}

/** Up to these sizes, the plain functions of this chapter do the counting. */
const FEW_SAMPLES = 250, FEW_CLASSES = 12;

function countFew(
  { actual, predicted }: LabelPairs,
  amounts: ArrayLike<number> | undefined,
  index: LabelIndex,
): { labels: Label[]; cells: Cells } | undefined {
  if (actual.length > FEW_SAMPLES) return undefined;
  const kept = Array.from(actual, (_, i) => i).filter((i) => !index.ignores(actual[i]));
  const checked = (name: string, list: ArrayLike<Label>): Label[] =>
    kept.map((i) => index.labels[index.numberOf(list[i], `${name}[${i}]`)]);
  const truths = checked("actual", actual), answers = checked("predicted", predicted);
  if (index.labels.length > FEW_CLASSES) return undefined;

  const { labels } = index.inOrder();
  const samples = kept
    .map((row, i) => ({ actual: truths[i], predicted: answers[i], amount: amounts?.[row] ?? 1 }));
  const grid = countMatrix(samples, labels);
  return { labels, cells: filledCells(labels.length, (row, column) => grid[row][column]) };
}

/** Counts labels that are already checked, and given as their positions in `labels`. */
export function matrixOfNumbers(
  { actual, predicted, amounts, clusters, ...tally }:
    & Omit<Tally, "cells" | "clusters">
    & Record<"actual" | "predicted", ArrayLike<number>>
    & { amounts?: ArrayLike<number>; clusters?: ArrayLike<Label> },
): ConfusionMatrix {
  const counter = new Counter(actual.length);
  counter.fit(tally.labels.length);
  for (let i = 0; i < actual.length; i++) counter.add(actual[i], predicted[i], amounts?.[i] ?? 1);
  return ConfusionMatrix.fromTally({
    ...tally,
    cells: counter.cells([...tally.labels.keys()]),
    clusters: clusters && clusteredRows(clusters, actual, predicted, amounts),
  });
}

/** What the cells hold. Only samples are independent enough for intervals and tests. */
export type Basis = "samples" | "weights" | "pixels";

/** All that a confusion matrix remembers. */
export interface Tally {
  labels: readonly Label[];
  /** Whether the labels' order was chosen by the user rather than by sorting. */
  declared: boolean;
  ignore?: Label;
  basis: Basis;
  cells: Cells;
  clusters?: ClusteredRows;
  /** If set, a metric that meets a 0/0 in this matrix calls it, and gives no warning. */
  onUndefined?: () => void;
}

/** What follows from the cells. */
export interface Summary {
  total: number;
  classes: readonly ClassOutcomes[];
}

/**
 * How often each actual class (a row) was predicted as each class (a column). It never changes.
 * Make one from labels with {@linkcode confusionMatrix}, or from a printed table with `fromCounts`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(cm.total, 40);
 * assertEquals(cm.add(cm).counts, [[42, 10], [2, 26]]);
 * ```
 */
export class ConfusionMatrix {
  /** The classes, in the order of the rows and of the columns. */
  readonly labels: readonly Label[];
  /** `counts[actual][predicted]`. */
  declare readonly counts: readonly (readonly number[])[];
  /** The sum of all cells. */
  readonly total: number;
  readonly #tally: Tally;
  readonly #classes: readonly ClassOutcomes[];
  #grid?: Grid;

  // Built on first use: a bootstrap makes thousands of matrices and never looks at their grids.
  static readonly #lazyCounts: PropertyDescriptor = {
    enumerable: true,
    get(this: ConfusionMatrix): Grid {
      return this.#grid ??= Object.freeze(toGrid(this.#tally).map((row) => Object.freeze(row)));
    },
  };

  private constructor(tally: Tally, summary?: Summary) {
    if (tally?.cells === undefined) {
      throw new TypeError(
        "Make a matrix with confusionMatrix({ actual, predicted }) or " +
          "ConfusionMatrix.fromCounts(rows), without new.",
      );
    }
    const { total, classes } = summary ?? summarize(tally);
    this.labels = Object.freeze(tally.labels);
    this.total = total;
    this.#tally = tally;
    this.#classes = classes;
    Object.freeze(Object.defineProperty(this, "counts", ConfusionMatrix.#lazyCounts));
  }

  /** A matrix from its rows. Fractional counts are taken as sums of weights. */
  static fromCounts(
    counts: ArrayLike<ArrayLike<number>>,
    options: { labels?: ArrayLike<Label> } = {},
  ): ConfusionMatrix {
    return door("ConfusionMatrix.fromCounts", () => {
      checkNamed(options, ["labels"]);
      const cells = readCounts(counts), labels = columnLabels(counts.length, options.labels);
      const areWhole = Array.prototype.every.call(cells.amounts, Number.isInteger);
      const declared = options.labels !== undefined, basis = areWhole ? "samples" : "weights";
      return ConfusionMatrix.fromTally({ labels, declared, basis, cells });
    });
  }

  /** @internal A matrix of cells that need no check. */
  static fromTally(
    tally: Tally,
    summary: Summary | undefined = plainSummary(tally),
  ): ConfusionMatrix {
    return new ConfusionMatrix(tally, summary);
  }

  /** @internal The filled cells, and what is known of them. Do not change it. */
  get tally(): Tally {
    return this.#tally;
  }

  /** @internal Each class's outcomes. Do not change them: `outcomesByClass` gives a copy. */
  get classes(): readonly ClassOutcomes[] {
    return this.#classes;
  }

  /** The label whose samples were left out, if any. */
  get ignore(): Label | undefined {
    return this.#tally.ignore;
  }

  /** Whether the cells hold samples, sums of weights, or pixels. */
  get basis(): Basis {
    return this.#tally.basis;
  }

  /** How many clusters the rows form, or undefined if they were counted as independent. */
  get clusterCount(): number | undefined {
    return this.#tally.clusters?.names.length;
  }

  /** The sum of two matrices, aligned by label: the same as counting all their samples at once. */
  add(other: ConfusionMatrix): ConfusionMatrix {
    return door("add", () => {
      checkMatrix(other);
      return new ConfusionMatrix(addTallies(this.#tally, other.#tally));
    });
  }

  /** The matrix as text, or a summary if it has more than 30 classes. */
  toString(): string {
    return matrixText(this, () => mostConfused(this.#tally, 10));
  }

  /** What `console.log` shows, in Deno and in Node. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}

/** Takes the plain way for a small grid of whole counts, where the order of adding cannot matter. */
function plainSummary(tally: Tally): Summary | undefined {
  if (tally.labels.length > FEW_CLASSES || tally.basis !== "samples") return undefined;
  const classes = outcomesOfEachClass(toGrid(tally), tally.labels);
  const total = sumOf(classes, ({ support }) => support);
  return Number.isSafeInteger(total) ? { total, classes } : undefined;
}

/** Refuses what is not a matrix. */
export function checkMatrix(value: unknown): asserts value is ConfusionMatrix {
  if (!(value instanceof ConfusionMatrix)) {
    throw new BadType(
      `needs a confusion matrix, but got ${describe(value)}. Make one with ` +
        "confusionMatrix({ actual, predicted }) or ConfusionMatrix.fromCounts(rows).",
    );
  }
}

/** One kind of mistake, and how often it was made. */
export interface Confusion {
  /** The true class. */
  actual: Label;
  /** The class that it was taken for. */
  predicted: Label;
  /** How often. */
  count: number;
}

/** The largest cells off the diagonal, largest first. */
export function mostConfused({ labels, cells }: Tally, most: number): Confusion[] {
  const { rows, columns, amounts } = cells;
  const largest: Confusion[] = [];
  let toBeat = 0;
  for (let i = 0; i < rows.length; i++) {
    const count = amounts[i];
    if (count <= toBeat || rows[i] === columns[i]) continue;
    const place = largest.findLastIndex((one) => one.count >= count) + 1;
    largest.splice(place, 0, { actual: labels[rows[i]], predicted: labels[columns[i]], count });
    if (largest.length > most) largest.pop();
    if (largest.length === most) toBeat = largest[most - 1].count;
  }
  return largest;
}

/** The outcomes of one class. If the matrix lacks it, every sample is a true negative. */
export function outcomesOf(cm: ConfusionMatrix, positive: Label): Outcomes {
  return cm.classes.find(({ label }) => label === positive) ??
    { tp: 0, fp: 0, tn: cm.total, fn: 0 };
}
