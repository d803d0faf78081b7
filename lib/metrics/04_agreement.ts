// Chapter 4. Figures about the whole matrix: how often truth and prediction agree, and by how much
// more than chance would make them.
import { checkMatrix, type ConfusionMatrix } from "./01_matrix.ts";
import { F1, PRECISION, RECALL } from "./02_rates.ts";
import {
  computeRates,
  type Counts,
  divide,
  macroAverage,
  noteUndefined,
  type ZeroDivision,
} from "./03_averages.ts";
import { TagCounts } from "./14_multilabel.ts";
import { checkNamed, door, type Known } from "./checks/door.ts";
import { WEIGHTING, ZERO_DIVISION } from "./checks/rules.ts";
import { allClasses, checkBinary, checkNoOptions } from "./checks/selection.ts";
import type { Label } from "./label.ts";
import { sumOf } from "./sum.ts";

/**
 * The share of samples that were classified correctly, from 0 to 1: the diagonal over the total.
 * A multilabel sample is correct only if all its labels are.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, accuracy } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(accuracy(cm), 34 / 40);
 * ```
 */
export function accuracy(counts: Counts): number {
  return door("accuracy", () => {
    checkNoOptions(arguments[1]);
    return countCorrect(counts) / counts.total;
  });
}

/** The numerator of accuracy. */
export function countCorrect(counts: Counts): number {
  return counts instanceof TagCounts ? counts.flawless : sumOf(allClasses(counts), ({ tp }) => tp);
}

/**
 * The mean recall of the classes that have samples, from 0 to 1. Always giving the same answer
 * scores 1 / the number of classes, however unequal the classes are.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { ConfusionMatrix, balancedAccuracy } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertAlmostEquals(balancedAccuracy(cm), (21 / 26 + 13 / 14) / 2);
 * ```
 */
export function balancedAccuracy(cm: ConfusionMatrix): number {
  return door("balancedAccuracy", () => {
    checkNoOptions(arguments[1]);
    checkMatrix(cm);
    return macroAverage((outcomes) => divide(RECALL, outcomes), cm.classes);
  });
}

/** The four usual figures of a two-class problem. */
export interface BinaryMetrics {
  /** (tp + tn) / all. */
  accuracy: number;
  /** tp / (tp + fp). */
  precision: number;
  /** tp / (tp + fn). */
  recall: number;
  /** The harmonic mean of precision and recall. */
  f1: number;
}

/**
 * Accuracy, precision, recall and F1 of a 2×2 matrix. Any other size is refused.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { binaryMetrics, ConfusionMatrix } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(binaryMetrics(cm, { positive: 1 }).f1, 0.8125);
 * ```
 */
export function binaryMetrics(
  cm: ConfusionMatrix,
  options: { positive: Label; zeroDivision?: ZeroDivision },
): BinaryMetrics {
  return door("binaryMetrics", () => {
    checkBinary(cm, options);
    const [precision, recall, f1] = computeRates([PRECISION, RECALL, F1], cm, options);
    return { accuracy: accuracy(cm), precision, recall, f1 };
  });
}

/**
 * The harmonic mean of macro precision and macro recall, from 0 to 1. Some papers call this "macro
 * F1", but it is another number than `f1(cm, { average: "macro" })`.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { ConfusionMatrix, f1OfMacroAverages } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertAlmostEquals(f1OfMacroAverages(cm), 0.8530, 1e-4);
 * ```
 */
export function f1OfMacroAverages(
  counts: Counts,
  options: { over?: ArrayLike<Label>; zeroDivision?: ZeroDivision } = {},
): number {
  return door("f1OfMacroAverages", () => {
    checkNamed(options, ["over", ZERO_DIVISION]);
    const [p, r] = computeRates([PRECISION, RECALL], counts, { ...options, average: "macro" });
    return p + r === 0 ? 0 : 2 * p * r / (p + r);
  });
}

export const WHY_NO_MCC = "all samples are of one class, or all are predicted as one class";

export const WHY_NO_KAPPA = "all samples are of one class and are all predicted as that class";

/**
 * The Matthews correlation coefficient, from −1 to 1: the correlation of prediction and truth.
 * Guessing gives 0, and no class has to be called positive. Undefined, and then 0, if the truth or
 * the prediction is always the same class.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { ConfusionMatrix, mcc } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertAlmostEquals(mcc(cm), (13 * 21 - 5 * 1) / Math.sqrt(18 * 14 * 26 * 22));
 * ```
 */
export function mcc(cm: ConfusionMatrix, options: { zeroDivision?: ZeroDivision } = {}): number {
  door("mcc", () => checkAgreement(cm, options, [ZERO_DIVISION]));
  const { covariance, actualVariance, predictedVariance } = moments(cm);
  const scale = Math.sqrt(actualVariance * predictedVariance);
  if (scale > 0) return covariance / scale;
  const warning =
    `MCC is undefined (0/0): ${WHY_NO_MCC}. It counts as 0. Set zeroDivision to choose.`;
  noteUndefined(cm, options.zeroDivision, () => warning);
  return options.zeroDivision ?? 0;
}

/**
 * Cohen's kappa, from −1 to 1: (accuracy − chance) / (1 − chance), where chance is the accuracy
 * of the same predictions shuffled. Undefined, and then NaN, if chance is 1. For ordered classes,
 * `weighting` makes a mistake cost its distance along `cm.labels`, or the square of that.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { ConfusionMatrix, kappa } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertAlmostEquals(kappa(cm), (0.85 - 0.515) / (1 - 0.515));
 * ```
 */
export function kappa(
  cm: ConfusionMatrix,
  options: { weighting?: "linear" | "quadratic"; zeroDivision?: ZeroDivision } = {},
): number {
  door("kappa", () => checkAgreement(cm, options, [WEIGHTING, ZERO_DIVISION]));
  const { covariance, chanceOfMistake } = moments(cm), { weighting, zeroDivision } = options;
  if (chanceOfMistake > 0) {
    return weighting ? orderedKappa(cm, PENALTIES[weighting]) : covariance / chanceOfMistake;
  }
  const warning =
    `Kappa is undefined (0/0): ${WHY_NO_KAPPA}. It is NaN. Set zeroDivision to choose.`;
  noteUndefined(cm, zeroDivision, () => warning);
  return zeroDivision ?? NaN;
}

function checkAgreement(cm: ConfusionMatrix, options: unknown, known: Known): void {
  checkMatrix(cm);
  // `matrices.map(mcc)` passes an index here.
  if (typeof options !== "number") checkNamed(options, known);
}

interface Moments {
  /** In proportion to accuracy − chance. */
  covariance: number;
  actualVariance: number;
  predictedVariance: number;
  /** In the same proportion to 1 − chance. */
  chanceOfMistake: number;
}

// Summed class by class from products of outcomes. The textbook form, 1 − Σ share², would lose
// digits when one class holds nearly everything.
function moments(cm: ConfusionMatrix): Moments {
  // Dividing by a power of two keeps whole counts exact, and huge or tiny weights in range.
  const unit = 2 ** Math.floor(Math.log2(cm.total));
  const classes = cm.classes.map(({ tp, fp, tn, fn }) => (
    { tp: tp / unit, fp: fp / unit, tn: tn / unit, fn: fn / unit }
  ));
  return {
    covariance: sumOf(classes, ({ tp, fp, tn, fn }) => tp * tn - fp * fn),
    actualVariance: sumOf(classes, ({ tp, fp, tn, fn }) => (tp + fn) * (tn + fp)),
    predictedVariance: sumOf(classes, ({ tp, fp, tn, fn }) => (tp + fp) * (tn + fn)),
    chanceOfMistake: sumOf(classes, ({ tp, tn, fn }) => (tp + fn) * (tn + fn)),
  };
}

/** What a mistake costs, by how many classes away it lands. */
const PENALTIES = {
  linear: (distance: number): number => distance,
  quadratic: (distance: number): number => distance * distance,
};

/** One minus the mean penalty of the predictions, over that of the same predictions shuffled. */
function orderedKappa(cm: ConfusionMatrix, penalty: (distance: number) => number): number {
  const { rows, columns, amounts } = cm.tally.cells;
  let observed = 0, byChance = 0;
  for (let i = 0; i < rows.length; i++) {
    observed += amounts[i] / cm.total * penalty(Math.abs(rows[i] - columns[i]));
  }
  const actualShares = cm.classes.map(({ tp, fn }) => (tp + fn) / cm.total);
  const predictedShares = cm.classes.map(({ tp, fp }) => (tp + fp) / cm.total);
  for (let row = 0; row < actualShares.length; row++) {
    for (let column = 0; column < predictedShares.length; column++) {
      byChance += actualShares[row] * predictedShares[column] * penalty(Math.abs(row - column));
    }
  }
  return 1 - observed / byChance;
}
