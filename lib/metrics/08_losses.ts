// Chapter 8. Losses judge the scores as probabilities: not only their order, but how sure they are.
import { mean } from "./03_averages.ts";
import type { BinaryScores, ClassScores, Scored } from "./06_curves.ts";
import { objectDoor } from "./checks/door.ts";
import {
  checkDistributions,
  checkProbabilities,
  type ClassSamples,
  hasRows,
  readBinary,
  readClasses,
} from "./checks/scores.ts";
import { rowReader } from "./fast/columns.ts";

/** Checked probabilities, as the losses see them. */
export interface Forecasts {
  count: number;
  amounts?: ArrayLike<number>;
  /** The probability that a sample gave to what then happened. */
  chanceOfTruth: (sample: number) => number;
  /** The squared gap between a sample's probabilities and what happened. */
  squaredGap: (sample: number) => number;
  /** One rounding step of the scores' own type. */
  margin: number;
}

/** The log loss: how surprised the model was, on average, by what happened. */
export function meanSurprise({ count, amounts, chanceOfTruth, margin }: Forecasts): number {
  const surprise = (chance: number): number =>
    -Math.log(Math.min(Math.max(chance, margin), 1 - margin));
  return mean(count, (sample) => surprise(chanceOfTruth(sample)), amounts);
}

/** The Brier score. */
export function meanSquaredGap({ count, amounts, squaredGap }: Forecasts): number {
  return mean(count, squaredGap, amounts);
}

/** One probability for each sample, which is that of the positive class. */
export function binaryForecasts(
  { scores, isPositive, amounts }: Scored,
  name = "scores",
): Forecasts {
  checkProbabilities(name, scores);
  return {
    count: scores.length,
    amounts,
    // Arithmetic in place of a branch, which the processor would often guess wrong.
    chanceOfTruth: (i) => isPositive[i] * scores[i] + (1 - isPositive[i]) * (1 - scores[i]),
    squaredGap: (i) => (scores[i] - isPositive[i]) * (scores[i] - isPositive[i]),
    margin: marginOf(scores),
  };
}

/** A row of probabilities for each sample. */
export function classForecasts(input: ClassScores, { truths, amounts }: ClassSamples): Forecasts {
  checkDistributions(input);
  const rowAt = rowReader(input);
  const squaredGap = (sample: number): number => {
    const row = rowAt(sample);
    let sum = 0;
    for (let i = 0; i < row.length; i++) sum += (row[i] - (i === truths[sample] ? 1 : 0)) ** 2;
    return row.length === 2 ? sum / 2 : sum;
  };
  const chanceOfTruth = (sample: number): number => rowAt(sample)[truths[sample]];
  return { count: truths.length, amounts, chanceOfTruth, squaredGap, margin: marginOf(rowAt(0)) };
}

function marginOf(scores: ArrayLike<number>): number {
  return scores instanceof Float32Array ? 2 ** -23 : Number.EPSILON;
}

function forecastsOf(input: BinaryScores | ClassScores): Forecasts {
  if (hasRows(input)) return classForecasts(input, readClasses(input));
  return binaryForecasts(readBinary(input));
}

/**
 * The mean of −ln(the probability given to the true class), from 0 upwards; lower is better. As in
 * scikit-learn, probabilities are kept one rounding step away from 0 and 1, so it stays finite.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { logLoss } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertAlmostEquals(logLoss(input), -Math.log(0.9 * 0.4 * 0.4 * 0.9) / 4);
 * ```
 */
export function logLoss(input: BinaryScores | ClassScores): number {
  return objectDoor("logLoss", arguments, () => meanSurprise(forecastsOf(input)));
}

/**
 * The mean squared gap between the probabilities and what happened; lower is better. It runs from
 * 0 to 1 for two classes and, summed over the classes as in scikit-learn, to 2 for more.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { brierScore } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertAlmostEquals(brierScore(input), (0.1 ** 2 + 0.6 ** 2 + 0.6 ** 2 + 0.1 ** 2) / 4);
 * ```
 */
export function brierScore(input: BinaryScores | ClassScores): number {
  return objectDoor("brierScore", arguments, () => meanSquaredGap(forecastsOf(input)));
}
