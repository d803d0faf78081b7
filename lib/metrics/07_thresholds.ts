// Chapter 7. From scores to answers: cut at a threshold, or take the highest of a row. And which
// threshold to choose.
import { describe, describeAll } from "../text/format.ts";
import { ConfusionMatrix, matrixOfNumbers } from "./01_matrix.ts";
import { mean, measure, type ZeroDivision } from "./03_averages.ts";
import { type BinaryMetrics, binaryMetrics } from "./04_agreement.ts";
import { type BinaryScores, type ClassScores, rank, type Ranking } from "./06_curves.ts";
import {
  BadType,
  BadValue,
  checkList,
  checkNamed,
  checkRule,
  door,
  isList,
  type Known,
  objectDoor,
} from "./checks/door.ts";
import { checkLabels, columnLabels } from "./checks/labels.ts";
import {
  CLASS_COUNT,
  isWhole,
  LOWER_IS_POSITIVE,
  THRESHOLD,
  TOP_K,
  ZERO_DIVISION,
} from "./checks/rules.ts";
import { checkFinite, checkRows, checkScores, readBinary, readClasses } from "./checks/scores.ts";
import type { Label } from "./label.ts";
import { aimFor, bestCutoff, type Cutoff, eachCutoff } from "./threshold_rules.ts";

/** Where to cut, and what to call the two sides. */
export interface ClassifyOptions<L extends Label = Label> {
  /** A score at or above this is positive. The default is 0.5. */
  threshold?: number;
  /** The label at or above the threshold. The default is 1. */
  positive?: L;
  /** The label below the threshold. The default is 0. */
  negative?: L;
}

/**
 * Turns scores into labels. A score equal to the threshold is positive. Rows of a single score,
 * as a network with one output gives, are taken too.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { classify } from "@confusion/lab";
 *
 * assertEquals(classify([0.9, 0.5, 0.1]), [1, 1, 0]);
 * assertEquals(classify([0.9, 0.5], { threshold: 0.8, positive: "y", negative: "n" }), ["y", "n"]);
 * ```
 */
export function classify<L extends Label = number>(
  scores: ArrayLike<number> | ArrayLike<ArrayLike<number>>,
  options: ClassifyOptions<L> = {},
): L[] {
  return door("classify", () => {
    checkNamed(options, [THRESHOLD, "positive", "negative"]);
    const { threshold = 0.5, positive = 1, negative = 0 } = options, flat = flatten(scores);
    if (positive === negative || typeof positive !== typeof negative) {
      throw new BadType(
        `positive is ${describe(positive)} and negative is ${describe(negative)}. ` +
          "Name both, as two different labels of one type.",
      );
    }
    checkLabels([positive, negative], "[positive, negative]");
    checkScores("scores", flat);
    // As a float32, 0.7 is a little under 0.7. Rounding the threshold alike keeps the two equal.
    const isFloat32 = scores instanceof Float32Array || scores[0] instanceof Float32Array;
    const cut = isFloat32 ? Math.fround(threshold) : threshold;
    return Array.from(flat, (score) => (score >= cut ? positive : negative) as L);
  });
}

/** Rows of one score as a plain list. Anything else is left for the check to judge. */
function flatten(scores: ArrayLike<unknown>): ArrayLike<number> {
  const isColumn = Array.isArray(scores) && isList(scores[0]);
  const unwrap = (row: unknown): unknown => isList(row) && row.length === 1 ? row[0] : row;
  return (isColumn ? scores.map(unwrap) : scores) as ArrayLike<number>;
}

/**
 * `binaryMetrics` straight from scores. A score at or above the threshold (0.5) is positive.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { binaryMetricsFromScores } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(binaryMetricsFromScores({ ...input, threshold: 0.4 }).recall, 1);
 * ```
 */
export function binaryMetricsFromScores(
  input: BinaryScores & { threshold?: number; zeroDivision?: ZeroDivision },
): BinaryMetrics {
  return objectDoor("binaryMetricsFromScores", arguments, () => {
    const samples = readBinary(input, [THRESHOLD, ZERO_DIVISION]);
    const { labels, scores, isPositive, amounts, positive } = samples;
    if (labels.length > 2) {
      throw new BadValue(
        `needs two classes, but actual has ${describeAll(labels)}. ` +
          "For more, make labels with argmax(rows) and use report(cm).",
      );
    }
    checkScores("scores", scores);
    const cm = matrixOfNumbers({
      labels: [`not ${positive}`, positive],
      declared: true,
      basis: "weights",
      actual: isPositive,
      predicted: classify(scores, { threshold: input.threshold }),
      amounts,
    });
    return binaryMetrics(cm, { positive, zeroDivision: input.zeroDivision });
  });
}

/**
 * The class with the highest score in each row. The first of tied maxima wins.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { argmax } from "@confusion/lab";
 *
 * assertEquals(argmax([[0.1, 0.9], [0.5, 0.5]]), [1, 0]);
 * assertEquals(argmax([[0.1, 0.9]], { labels: ["cat", "dog"] }), ["dog"]);
 * ```
 */
export function argmax<L extends Label = number>(
  rows: ArrayLike<ArrayLike<number>>,
  options: { labels?: ArrayLike<L> } = {},
): L[] {
  return door("argmax", () => {
    checkNamed(options, ["labels"]);
    const width = checkRows("rows", rows);
    if (rows.length === 0) return [];
    if (width === 1 && options.labels?.length !== 1) {
      throw new BadValue(
        "each row has a single score, so the first class would always win. If it is the score of " +
          "the positive class, as a sigmoid gives, use classify(rows).",
      );
    }
    const labels = options.labels && columnLabels(width, options.labels);
    return Array.from(rows, highestOf).map((column) => (labels?.[column] ?? column) as L);
  });
}

/** The position of the first of the highest scores. */
export function highestOf(row: ArrayLike<number>): number {
  let best = 0;
  for (let column = 1; column < row.length; column++) if (row[column] > row[best]) best = column;
  return best;
}

/**
 * A row of zeros for each index, with a single 1 in that index's column.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { oneHot } from "@confusion/lab";
 *
 * assertEquals(oneHot([2, 0], 3), [[0, 0, 1], [1, 0, 0]]);
 * ```
 */
export function oneHot(indices: ArrayLike<number>, classCount: number): number[][] {
  return door("oneHot", () => {
    checkList("indices", indices);
    checkRule(CLASS_COUNT, classCount);
    return Array.from(indices, (index, position) => {
      if (!isWhole(index, 0, classCount - 1)) {
        throw new BadValue(
          `indices[${position}] is ${describe(index)}, but with ${classCount} classes it must be ` +
            `a whole number from 0 to ${classCount - 1}.`,
        );
      }
      return Array.from({ length: classCount }, (_, column) => column === index ? 1 : 0);
    });
  });
}

/**
 * The share of samples whose true class is among the `k` highest scores, from 0 to 1. As in
 * scikit-learn, and unlike in `argmax`, the later of two tied columns ranks higher.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { topKAccuracy } from "@confusion/lab";
 *
 * const scores = [[0.5, 0.3, 0.2], [0.6, 0.3, 0.1]];
 * assertEquals(topKAccuracy({ actual: [1, 2], scores, k: 2 }), 0.5);
 * ```
 */
export function topKAccuracy(input: ClassScores & { k: number }): number {
  const { truths, amounts } = objectDoor(
    "topKAccuracy",
    arguments,
    () => readClasses(input, [TOP_K]),
  );
  return mean(truths.length, (i) => {
    const row = input.scores[i], truth = truths[i];
    let ahead = 0;
    for (let column = 0; column < row.length; column++) {
      if (row[column] > row[truth] || (row[column] === row[truth] && column > truth)) ahead++;
    }
    return ahead < input.k ? 1 : 0;
  }, amounts);
}

/** What happens at one threshold. */
export interface ThresholdStep {
  /** A score at or above this is positive. At Infinity, nothing is. */
  threshold: number;
  /** The 2×2 matrix. With more than two classes its labels are false (the rest) and true. */
  matrix: ConfusionMatrix;
  /** The positive class among the matrix's labels. */
  positive: Label;
}

/** What to aim for: the highest value of a metric, the lowest cost of the mistakes, or a rule. */
export type ThresholdGoal =
  | {
    metric: (cm: ConfusionMatrix, options: { positive: Label }) => number;
    costs?: undefined;
    rule?: undefined;
  }
  | { metric: (cm: ConfusionMatrix) => number; costs?: undefined; rule?: undefined }
  | { costs: { fp: number; fn: number }; metric?: undefined; rule?: undefined }
  | { rule: string; metric?: undefined; costs?: undefined };

/** The winning step. */
export interface BestThreshold extends ThresholdStep {
  /** The metric's value there, the total cost, or what the rule made highest. */
  value: number;
  /** At how many thresholds the metric met a 0/0. */
  undefinedCount: number;
}

/**
 * The confusion matrix at every threshold, from Infinity down through each distinct score.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { thresholdSweep } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(thresholdSweep(input)[2].matrix.counts, [[1, 1], [1, 1]]);
 * ```
 */
export function thresholdSweep(input: BinaryScores): ThresholdStep[] {
  return objectDoor("thresholdSweep", arguments, () => {
    const { ranking, stepAt } = sweepOf(input), steps: ThresholdStep[] = [];
    eachCutoff(ranking, (at) => steps.push(stepAt(at)));
    return steps;
  });
}

/**
 * The threshold with the best value of a metric, with the lowest cost, or by a `rule`: "youden",
 * "f1", costs as "fp=5,fn=100", or a floor. "recall>=0.95" takes the highest specificity that meets
 * it, and a floor on precision or specificity the highest recall. Of equally good thresholds, a floor
 * takes the best on its own rate, and otherwise the strictest wins. Choose it on validation data: on
 * the test data the result looks too good. With `lowerIsPositive`, a score at or below it is positive.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { bestThreshold } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(bestThreshold({ ...input, costs: { fp: 1, fn: 5 } }).threshold, 0.4);
 * assertEquals(bestThreshold({ ...input, rule: "precision>=0.9" }).threshold, 0.9);
 * ```
 */
export function bestThreshold(
  input: BinaryScores & ThresholdGoal & { lowerIsPositive?: boolean },
): BestThreshold {
  return objectDoor("bestThreshold", arguments, () => {
    const aim = aimFor(input);
    const sweep = sweepOf(input, ["metric", "costs", "rule", LOWER_IS_POSITIVE]);
    if (!aim) return bestByMetric(input.metric!, sweep);
    const best = bestCutoff(sweep.ranking, aim);
    return { ...sweep.stepAt(best), value: aim.value(best), undefinedCount: 0 };
  });
}

function bestByMetric(metric: NonNullable<ThresholdGoal["metric"]>, sweep: Sweep): BestThreshold {
  let best: (ThresholdStep & { value: number }) | undefined, undefinedCount = 0;
  eachCutoff(sweep.ranking, (at) => {
    const step = sweep.stepAt(at);
    // Only rates take a positive class; accuracy, MCC and kappa would refuse it.
    const options = metric.length > 1 ? { positive: step.positive } : undefined;
    const { value, metUndefined } = measure((cm) => metric(cm, options!), step.matrix);
    if (typeof value !== "number") {
      throw new BadType(`metric must return a number, not ${describe(value)}.`);
    }
    if (metUndefined || Number.isNaN(value)) undefinedCount++;
    if (!Number.isNaN(value) && (!best || value > best.value)) best = { ...step, value };
  });
  if (best) return { ...best, undefinedCount };
  throw new BadValue("the metric is NaN at every threshold. Check its formula.");
}

/** The ranked scores, and how to make the matrix of one of their thresholds. */
interface Sweep {
  ranking: Ranking;
  stepAt(cutoff: Cutoff): ThresholdStep;
}

function sweepOf(input: BinaryScores & { lowerIsPositive?: boolean }, extra?: Known): Sweep {
  const samples = readBinary(input, extra), { lowerIsPositive } = input;
  if (lowerIsPositive) {
    checkFinite("scores", samples.scores);
    // Negated, the lowest score ranks first. Unlike `-score`, `0 - score` never gives −0.
    samples.scores = Float64Array.from(samples.scores, (score) => 0 - score);
  }
  const isBinary = samples.labels.length === 2;
  const labels = isBinary ? samples.labels : [false, true];
  const positive = isBinary ? samples.positive : true;
  const yes = labels.indexOf(positive), no = 1 - yes;
  const rows = Uint16Array.of(no, no, yes, yes), columns = Uint16Array.of(no, yes, no, yes);
  const basis = input.weights === undefined ? "samples" : "weights";
  return {
    ranking: rank(samples),
    stepAt({ threshold, tn, fp, fn, tp }): ThresholdStep {
      const cells = { rows, columns, amounts: [tn, fp, fn, tp] };
      const matrix = ConfusionMatrix.fromTally({ labels, declared: false, basis, cells });
      return { threshold: lowerIsPositive ? 0 - threshold : threshold, matrix, positive };
    },
  };
}
