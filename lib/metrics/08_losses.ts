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

/** Both losses of some checked probabilities. Each is computed when it is called. */
export type Losses = Record<"logLoss" | "brierScore", () => number>;

/** How surprised a model is, if it gave this chance to what then happened. */
function surprise(chance: number, margin: number): number {
  return -Math.log(Math.min(Math.max(chance, margin), 1 - margin));
}

/** One rounding step of the scores' own type. */
function marginOf(scores: ArrayLike<number>): number {
  return scores instanceof Float32Array ? 2 ** -23 : Number.EPSILON;
}

/** One probability for each sample, which is that of the positive class. */
export function binaryLosses({ scores, isPositive, amounts }: Scored, name = "scores"): Losses {
  checkProbabilities(name, scores);
  const margin = marginOf(scores);
  // Arithmetic in place of a branch, which the processor would often guess wrong.
  const chanceOfTruth = (i: number): number =>
    isPositive[i] * scores[i] + (1 - isPositive[i]) * (1 - scores[i]);
  return {
    logLoss: () => mean(scores.length, (i) => surprise(chanceOfTruth(i), margin), amounts),
    brierScore: () => mean(scores.length, (i) => (scores[i] - isPositive[i]) ** 2, amounts),
  };
}

/** A row of probabilities for each sample. */
export function classLosses(input: ClassScores, { truths, amounts }: ClassSamples): Losses {
  checkDistributions(input);
  const rowAt = rowReader(input), margin = marginOf(rowAt(0));
  const squaredGap = (sample: number): number => {
    const row = rowAt(sample);
    let sum = 0;
    for (let i = 0; i < row.length; i++) sum += (row[i] - (i === truths[sample] ? 1 : 0)) ** 2;
    return row.length === 2 ? sum / 2 : sum;
  };
  return {
    logLoss: () => mean(truths.length, (i) => surprise(rowAt(i)[truths[i]], margin), amounts),
    brierScore: () => mean(truths.length, squaredGap, amounts),
  };
}

function lossesOf(input: BinaryScores | ClassScores): Losses {
  return hasRows(input) ? classLosses(input, readClasses(input)) : binaryLosses(readBinary(input));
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
  return objectDoor("logLoss", arguments, () => lossesOf(input).logLoss());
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
  return objectDoor("brierScore", arguments, () => lossesOf(input).brierScore());
}
