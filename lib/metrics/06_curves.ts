// Chapter 6. A model gives scores, and a threshold turns them into answers. Every curve and area
// follows from one walk down the sorted scores, lowering the threshold step by step.
import { describe } from "../text/format.ts";
import type { Amounts } from "./01_matrix.ts";
import { mean } from "./03_averages.ts";
import { BadValue, door, objectDoor } from "./checks/door.ts";
import {
  checkBothClasses,
  checkFinite,
  hasRows,
  readBinary,
  readClasses,
  toFloats,
} from "./checks/scores.ts";
import { scoreColumn } from "./fast/columns.ts";
import { marksOf } from "./fast/count.ts";
import { rankMany, type Scratch, thin } from "./fast/rank.ts";
import type { Label } from "./label.ts";

/** One score for each sample: the higher, the more the model believes in the positive class. */
export interface BinaryScores extends Amounts {
  /** The true class of each sample. */
  actual: ArrayLike<Label>;
  /** The model's score for each sample. */
  scores: ArrayLike<number>;
  /** The class that the scores are for. All others count as negative. */
  positive: Label;
}

/** A row of scores for each sample, with a column for each class. */
export interface ClassScores extends Amounts {
  /** The true class of each sample. */
  actual: ArrayLike<Label>;
  /** The model's scores, a row for each sample. */
  scores: ArrayLike<ArrayLike<number>>;
  /** The class of each column. Without it: 0, 1, 2, … */
  labels?: ArrayLike<Label>;
}

/** One class's scores, checked, and which samples are of that class. */
export interface Scored {
  scores: ArrayLike<number>;
  /** 1 for each sample of the class, else 0. */
  isPositive: Uint8Array;
  amounts?: ArrayLike<number>;
}

/** The threshold, lowered step by step. Tied scores make one step. */
export interface Steps {
  thresholds: ArrayLike<number>;
  /** The positives with a score at or above each threshold. */
  tp: ArrayLike<number>;
  /** The negatives with a score at or above each threshold. */
  fp: ArrayLike<number>;
}

/** All the steps from Infinity, where nothing is positive, down through every distinct score. */
export interface Ranking {
  positives: number;
  negatives: number;
  /**
   * Millions of steps are not held at once, but come a stretch at a time. Each stretch begins with
   * the step that the one before ended with, and is overwritten by the next.
   */
  stretches: Iterable<Steps>;
}

/** Lowers the threshold from score to score, and counts what has come to lie at or above it. */
export function rankScores({ isPositive, scores, amounts }: Scored): Ranking {
  const gains = new Map<number, { tp: number; fp: number }>();
  for (let i = 0; i < scores.length; i++) {
    const amount = amounts?.[i] ?? 1;
    if (amount === 0) continue;
    const gain = gains.get(scores[i]) ?? { tp: 0, fp: 0 };
    gain[isPositive[i] ? "tp" : "fp"] += amount;
    gains.set(scores[i], gain);
  }
  const thresholds = [Infinity], tp = [0], fp = [0];
  for (const [score, gain] of [...gains].sort(([a], [b]) => b - a)) {
    thresholds.push(score);
    tp.push(tp.at(-1)! + gain.tp);
    fp.push(fp.at(-1)! + gain.fp);
  }
  return { positives: tp.at(-1)!, negatives: fp.at(-1)!, stretches: [{ thresholds, tp, fp }] };
}

/** Adds up trapezoids: as wide as the false positives gained, as high as the mean recall. */
export function areaUnderRoc({ stretches, positives, negatives }: Ranking): number {
  let sum = 0;
  for (const { tp, fp } of stretches) {
    for (let i = 1; i < tp.length; i++) {
      const width = fp[i] - fp[i - 1], height = (tp[i] + tp[i - 1]) / 2 / positives;
      sum += width * height;
    }
  }
  return sum / negatives;
}

/** Adds up rectangles, because a straight line between two points would flatter the model. */
export function areaUnderPrecisionRecall({ stretches, positives }: Ranking): number {
  let sum = 0;
  for (const { tp, fp } of stretches) {
    for (let i = 1; i < tp.length; i++) {
      const width = tp[i] - tp[i - 1], precision = tp[i] / (tp[i] + fp[i]);
      sum += width * precision;
    }
  }
  return sum / positives;
}

/** Rows of scores, judged one class against the rest and then averaged. */
export interface AveragedScores extends ClassScores {
  /** Whether each class has one vote, or a vote by its support. */
  average: "macro" | "weighted";
}

/**
 * The area under the ROC curve, from 0 to 1: the chance that a positive sample outscores a negative
 * one, a tie counting half. Guessing gives 0.5. It needs positives and negatives.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { rocAuc } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(rocAuc(input), 3 / 4);
 * ```
 */
export function rocAuc(input: BinaryScores | AveragedScores): number {
  return objectDoor("rocAuc", arguments, () => area(input, areaUnderRoc));
}

/**
 * The area under the precision-recall curve, step by step, from 0 to 1: the mean precision at which
 * the positives are found. Guessing gives the share of positives. It needs positives and negatives.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { averagePrecision } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertAlmostEquals(averagePrecision(input), (1 + 2 / 3) / 2);
 * ```
 */
export function averagePrecision(input: BinaryScores | AveragedScores): number {
  return objectDoor("averagePrecision", arguments, () => area(input, areaUnderPrecisionRecall));
}

function area(input: BinaryScores | AveragedScores, of: (ranking: Ranking) => number): number {
  return overClasses(input, (input as AveragedScores)?.average, (ranking) => [of(ranking)])[0];
}

/** A point for each threshold, from Infinity down through every distinct score. */
export interface RocCurve {
  /** The class that the scores are for. */
  positive: Label;
  /** A score at or above the threshold is positive. */
  thresholds: number[];
  /** fp / (fp + tn), which is 1 − specificity. */
  falsePositiveRate: number[];
  /** tp / (tp + fn), which is recall. */
  truePositiveRate: number[];
  /** The area under the curve. */
  rocAuc: number;
}

/** A point for each threshold, from Infinity down through every distinct score. */
export interface PrecisionRecallCurve {
  /** The class that the scores are for. */
  positive: Label;
  /** A score at or above the threshold is positive. */
  thresholds: number[];
  /** The first is 0/0, as nothing is predicted positive yet; by convention it is given as 1. */
  precision: number[];
  /** tp / (tp + fn). */
  recall: number[];
  /** The area under the curve's steps. */
  averagePrecision: number;
  /** The share of positives, which is the precision of guessing. */
  prevalence: number;
}

/**
 * The share of positives found against the share of negatives wrongly flagged, at every threshold.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { rocCurve } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(rocCurve(input).truePositiveRate, [0, 0.5, 0.5, 1, 1]);
 * ```
 */
export function rocCurve(input: BinaryScores): RocCurve {
  return objectDoor("rocCurve", arguments, () => {
    const samples = readBinary(input), ranking = rank(samples);
    return rocOf(samples.positive, allSteps(ranking), areaUnderRoc(ranking));
  });
}

/** At the last step everything is called positive, so its counts are the totals. */
function rocOf(positive: Label, { thresholds, tp, fp }: AllSteps, rocAuc: number): RocCurve {
  return {
    positive,
    thresholds,
    falsePositiveRate: fp.map((flagged) => flagged / fp.at(-1)!),
    truePositiveRate: tp.map((found) => found / tp.at(-1)!),
    rocAuc,
  };
}

/**
 * Precision against recall, at every threshold.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { precisionRecallCurve } from "@confusion/lab";
 *
 * const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 };
 * assertEquals(precisionRecallCurve(input).precision, [1, 1, 1 / 2, 2 / 3, 2 / 4]);
 * ```
 */
export function precisionRecallCurve(input: BinaryScores): PrecisionRecallCurve {
  return objectDoor("precisionRecallCurve", arguments, () => {
    const samples = readBinary(input), ranking = rank(samples);
    return precisionRecallOf(
      samples.positive,
      allSteps(ranking),
      areaUnderPrecisionRecall(ranking),
    );
  });
}

function precisionRecallOf(
  positive: Label,
  { thresholds, tp, fp }: AllSteps,
  averagePrecision: number,
): PrecisionRecallCurve {
  const positives = tp.at(-1)!, negatives = fp.at(-1)!;
  return {
    positive,
    thresholds,
    precision: tp.map((found, i) => i === 0 ? 1 : found / (found + fp[i])),
    recall: tp.map((found) => found / positives),
    averagePrecision,
    prevalence: positives / (positives + negatives),
  };
}

/** All that a report says about scores, as plain data. */
export interface AreasAndCurves {
  /** For several classes, their macro average. */
  rocAuc: number;
  /** For several classes, their macro average. */
  averagePrecision: number;
  /** Of the largest classes, largest first. The points are thinned; the areas are exact. */
  curves: { roc: RocCurve; precisionRecall: PrecisionRecallCurve; steps: AllSteps }[];
}

/** Both areas, and both curves of up to `mostCurves` classes, for one sort of each column. */
export function areasAndCurves(
  input: BinaryScores | ClassScores,
  mostCurves: number,
): AreasAndCurves {
  const curves: AreasAndCurves["curves"] = [];
  const measure: Measure = (ranking, positive, place) => {
    const areas = [areaUnderRoc(ranking), areaUnderPrecisionRecall(ranking)];
    if (place >= mostCurves) return areas;
    const steps = thin(ranking), roc = rocOf(positive, steps, areas[0]);
    curves[place] = { roc, precisionRecall: precisionRecallOf(positive, steps, areas[1]), steps };
    return areas;
  };
  const [rocAuc, averagePrecision] = door("rocAuc", () => overClasses(input, "macro", measure));
  return { rocAuc, averagePrecision, curves };
}

/** Figures of one class against the rest. Its place is 0 if it is the largest class. */
type Measure = (ranking: Ranking, positive: Label, place: number) => number[];

/** Measures the positive class; or with rows of scores each class in turn, and averages. */
function overClasses(
  input: BinaryScores | ClassScores,
  average: "macro" | "weighted",
  measure: Measure,
): number[] {
  if (!hasRows(input)) {
    const samples = readBinary(input);
    return measure(rank(samples), samples.positive, 0);
  }
  const { truths, amounts, labels } = readClasses(input, ["average"]);
  if (average !== "macro" && average !== "weighted") {
    const given = describe(average);
    throw new BadValue(`rows of scores need average: "macro" or "weighted", but it is ${given}.`);
  }
  const support = labels.map(() => 0), scratch = {};
  for (let i = 0; i < truths.length; i++) support[truths[i]] += amounts?.[i] ?? 1;
  const largestFirst = [...labels.keys()].sort((a, b) => support[b] - support[a]);
  const figures = labels.map((positive, column) => {
    if (support[column] > 0) {
      const scores = scoreColumn(input, column), isPositive = marksOf(truths, column);
      const ranking = rank({ isPositive, scores, amounts, positive, column }, scratch);
      return measure(ranking, positive, largestFirst.indexOf(column));
    }
    if (average === "weighted") return [];
    throw new BadValue(
      `no sample is of the class ${describe(positive)}, so it has no curve. Give samples of ` +
        'every class, or use average: "weighted", which ignores that class.',
    );
  });
  const votes = average === "weighted" ? support : undefined;
  return figures[largestFirst[0]]
    .map((_, i) => mean(labels.length, (column) => figures[column][i] ?? NaN, votes));
}

/** Up to this many scores, the plain function does the ranking. */
const FEW_SCORES = 200;

/** Checks and ranks the samples. Both the positive class and another must be present. */
export function rank(
  samples: Scored & { positive: Label; column?: number },
  scratch?: Scratch,
): Ranking {
  const ranking = rankAny(samples, scratch);
  checkBothClasses(samples.positive, ranking);
  return ranking;
}

/** Checks and ranks samples that may all be on one side. */
export function rankAny(given: Scored & { column?: number }, scratch?: Scratch): Ranking {
  const samples = { ...given, scores: toFloats(given.scores) };
  const ranking = samples.scores.length > FEW_SCORES ? rankMany(samples, scratch) : undefined;
  if (ranking !== undefined) return ranking;
  checkFinite("scores", samples.scores, given.column);
  return rankScores(samples);
}

/** Steps as three whole lists. */
export type AllSteps = Record<keyof Steps, number[]>;

/** The steps of a ranking as three whole lists. */
export function allSteps({ stretches }: Ranking): AllSteps {
  const all = { thresholds: [Infinity], tp: [0], fp: [0] };
  for (const { thresholds, tp, fp } of stretches) {
    for (let i = 1; i < thresholds.length; i++) {
      all.thresholds.push(thresholds[i]);
      all.tp.push(tp[i]);
      all.fp.push(fp[i]);
    }
  }
  return all;
}
