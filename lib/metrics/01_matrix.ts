// Chapter 1. The confusion matrix: count how often each true class got each answer. Seen from one
// class, every cell is then one of four outcomes.
import { describe } from "../text/format.ts";
import { AMOUNTS, checkAmounts, checkCounts } from "./checks/amounts.ts";
import { BadType, BadValue, checkNamed, checkSameLength, door, objectDoor } from "./checks/door.ts";
import { columnLabels, LabelIndex, labelsOfSum } from "./checks/labels.ts";
import { type ClusteredRows, clusteredRows } from "./clusters.ts";
import { countKinds, filledCells, readSmallIntegers } from "./fast/count.ts";
import type { Label } from "./label.ts";
import { matrixText } from "./printing.ts";
import { sumOf } from "./sum.ts";

/** A confusion matrix at its plainest: `counts[actual][predicted]`. */
export type Grid = ArrayLike<ArrayLike<number>>;

/** Samples whose classes are numbered 0, 1, 2, … */
export interface Samples {
  actual: ArrayLike<number>;
  predicted: ArrayLike<number>;
  /** How much each sample counts. Without it: 1. */
  amounts?: ArrayLike<number>;
}

/** Each sample goes to the row of its true class, and to the column of the model's answer. */
function countMatrix({ actual, predicted, amounts }: Samples, classCount: number): Grid {
  const counts = Array.from({ length: classCount }, () => new Float64Array(classCount));
  for (let i = 0; i < actual.length; i++) {
    const row = actual[i], column = predicted[i];
    counts[row][column] += amounts?.[i] ?? 1;
  }
  return counts;
}

/** The cells of a matrix that are not 0. With many classes, these are far fewer than all cells. */
export interface Cells {
  rows: Uint16Array;
  columns: Uint16Array;
  amounts: ArrayLike<number>;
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
  /** How many samples really belong to the class: tp + fn. */
  support: number;
}

/** What a sample, or a whole cell of them, is when seen from the positive class. */
export function outcomeOfCell(actual: Label, predicted: Label, positive: Label): keyof Outcomes {
  if (actual === positive) return predicted === positive ? "tp" : "fn";
  return predicted === positive ? "fp" : "tn";
}

/**
 * Lets each class be the positive one in turn. A right answer is a true positive of its class. A
 * mistake is a false negative of the true class, and a false positive of the predicted class.
 */
function outcomesOfEachClass({ labels, cells: { rows, columns, amounts } }: Tally): Summary {
  const classes = labels.map((label) => ({ label, tp: 0, fp: 0, tn: 0, fn: 0, support: 0 }));
  const cellsOfClass = labels.map(() => 0);
  let cellCount = 0, total = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i], column = columns[i], amount = amounts[i];
    if (amount === 0) continue;
    total += amount;
    cellCount++;
    cellsOfClass[row]++;
    if (row === column) {
      classes[row].tp += amount;
    } else {
      classes[row].fn += amount;
      classes[column].fp += amount;
      cellsOfClass[column]++;
    }
  }
  classes.forEach((one, i) => {
    one.support = one.tp + one.fn;
    // All other cells are true negatives. If there are none, subtracting sums of weights could
    // leave 1e-16 in place of 0, and hide a 0/0.
    one.tn = cellsOfClass[i] === cellCount ? 0 : Math.max(0, total - one.support - one.fp);
  });
  return { total, classes };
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
    checkNamed(input, ["actual", "predicted", "labels", ...AMOUNTS, "ignore"]);
    return countLabels(input);
  });
}

/** Checks the labels, numbers them, and counts them. */
export function countLabels(input: ConfusionMatrixInput): ConfusionMatrix {
  const { actual, predicted, weights, clusters } = input;
  checkSameLength({ actual, predicted });
  const amounts = checkAmounts(input, actual), index = new LabelIndex(input.labels, input.ignore);
  const counted = amounts || clusters ? undefined : readSmallIntegers(actual, predicted, index);
  const samples = counted ?? index.read({ actual, predicted }, amounts);
  const cm = matrixOfNumbers({ ...samples, clusters, basis: weights ? "weights" : "samples" });
  if (cm.total > 0) return cm;
  throw new BadValue(
    "nothing to count, as every sample that has any weight is ignored. " +
      "Check ignore, or give at least one sample with another actual label.",
  );
}

/** Counts labels that are already checked, and given as their positions in `labels`. */
export function matrixOfNumbers(
  input: Omit<Tally, "cells" | "clusters"> & Samples & Pick<Amounts, "clusters">,
): ConfusionMatrix {
  const { labels, declared, ignore, basis, onUndefined } = input;
  const cells = countCells(input, labels.length);
  const clusters = input.clusters && clusteredRows(input.clusters, input);
  return ConfusionMatrix.fromTally({
    labels,
    declared,
    ignore,
    basis,
    cells,
    clusters,
    onUndefined,
  });
}

/** A grid may have this many cells for each sample. A larger one would be mostly empty. */
const CELLS_PER_SAMPLE = 4;

function countCells(samples: Samples, classCount: number): Cells {
  const { actual, predicted, amounts } = samples;
  const fitsGrid = classCount > 0 && classCount ** 2 <= CELLS_PER_SAMPLE * actual.length;
  if (fitsGrid) return filledCells(countMatrix(samples, classCount));
  const { lists: [rows, columns], counts } = countKinds([actual, predicted], classCount, amounts);
  return { rows, columns, amounts: counts };
}

/** The samples of some matrices, counted together. One with any other label is left out. */
export function sumOver(tallies: readonly Tally[], labels: readonly Label[]): ConfusionMatrix {
  const placeOf = new Map(labels.map((label, place) => [label, place]));
  const size = sumOf(tallies, (tally) => finestCells(tally).rows.length);
  const actual = new Uint16Array(size), predicted = new Uint16Array(size);
  const amounts = new Float64Array(size), clusters = tallies[0].clusters && new Array<Label>(size);
  let next = 0;
  for (const tally of tallies) {
    const places = tally.labels.map((label) => placeOf.get(label) ?? -1);
    const cells = finestCells(tally);
    for (let i = 0; i < cells.rows.length; i++) {
      const row = places[cells.rows[i]], column = places[cells.columns[i]];
      if (row < 0 || column < 0) continue;
      if (clusters) clusters[next] = cells.names![cells.numbers![i]];
      actual[next] = row;
      predicted[next] = column;
      amounts[next++] = cells.amounts[i];
    }
  }
  return matrixOfNumbers({ ...tallies[0], labels, actual, predicted, amounts, clusters });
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

/** The filled cells of a matrix; or if it has clusters, its single rows. */
export function finestCells({ cells, clusters }: Tally): Cells & Partial<ClusteredRows> {
  return clusters ?? cells;
}

/** Every count, the zeros too. Unlike `cm.counts`, it is not kept. */
export function toGrid({ labels, cells: { rows, columns, amounts } }: Tally): number[][] {
  const zeros = labels.map(() => 0);
  const grid = labels.map(() => zeros.slice());
  for (let i = 0; i < rows.length; i++) grid[rows[i]][columns[i]] += amounts[i];
  return grid;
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
    const { total, classes } = summary ?? outcomesOfEachClass(tally);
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
      checkCounts(counts);
      const cells = filledCells(counts), labels = columnLabels(counts.length, options.labels);
      const areWhole = Array.prototype.every.call(cells.amounts, Number.isInteger);
      const declared = options.labels !== undefined, basis = areWhole ? "samples" : "weights";
      return ConfusionMatrix.fromTally({ labels, declared, basis, cells });
    });
  }

  /** @internal A matrix of cells that need no check. */
  static fromTally(tally: Tally, summary?: Summary): ConfusionMatrix {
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
      const mine = this.#tally, theirs = other.#tally, declared = mine.declared || theirs.declared;
      const basis = mine.basis === "samples" ? theirs.basis : mine.basis;
      return sumOver([{ ...mine, declared, basis }, theirs], labelsOfSum(mine, theirs));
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
