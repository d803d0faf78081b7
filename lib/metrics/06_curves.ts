// Chapter 6. A model gives scores, and a threshold turns them into answers. Every curve and area
// follows from one walk down the sorted scores, lowering the threshold step by step.
import { describe } from "../text/format.ts";
import type { Amounts } from "./01_matrix.ts";
import { mean } from "./03_averages.ts";
import { BadValue, door, objectDoor } from "./checks/door.ts";
import { checkFinite, hasRows, marksOf, readBinary, readClasses } from "./checks/scores.ts";
import { scoreColumn } from "./fast/columns.ts";
import { type Floats, highestFirst, rankMany } from "./fast/sort.ts";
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

/** The threshold, lowered step by step from Infinity. Tied scores make one step. */
export interface Steps {
  thresholds: Floats;
  /** The positives with a score at or above each threshold. */
  tp: Float64Array | Uint32Array;
  /** The negatives with a score at or above each threshold. */
  fp: Float64Array | Uint32Array;
}

/** The steps, and the totals that the last one reaches. */
export interface Ranking extends Steps {
  positives: number;
  negatives: number;
}

/**
 * Lowers the threshold from score to score, and counts the samples at or above it. To rank the same
 * scores many times, pass the `room` to write in, and their `order`.
 */
export function rankScores(
  samples: Scored,
  room: Steps = roomFor(samples),
  order: Int32Array = highestFirst(samples.scores),
): Ranking {
  const { scores, isPositive, amounts } = samples, { thresholds, tp, fp } = room;
  let positives = 0, negatives = 0, step = 0;
  for (let i = 0; i < order.length; i++) {
    const sample = order[i], amount = amounts === undefined ? 1 : amounts[sample];
    if (amount === 0) continue;
    if (scores[sample] < thresholds[step]) step++; // A tied score adds to the same step.
    positives += amount * isPositive[sample];
    negatives += amount * (1 - isPositive[sample]);
    thresholds[step] = scores[sample];
    tp[step] = positives;
    fp[step] = negatives;
  }
  return upToStep(room, step);
}

/** Lists for the steps of some samples, in as little memory as possible. They start at Infinity. */
export function roomFor({ scores, amounts }: Omit<Scored, "isPositive">): Steps {
  const Score = scores instanceof Float32Array ? Float32Array : Float64Array;
  const Count = amounts ? Float64Array : Uint32Array, size = scores.length + 1;
  const thresholds = new Score(size).fill(Infinity, 0, 1);
  return { thresholds, tp: new Count(size), fp: new Count(size) };
}

function upToStep({ thresholds, tp, fp }: Steps, last: number): Ranking {
  return {
    thresholds: thresholds.subarray(0, last + 1),
    tp: tp.subarray(0, last + 1),
    fp: fp.subarray(0, last + 1),
    positives: tp[last],
    negatives: fp[last],
  };
}

/** Adds up trapezoids: as wide as the false positives gained, as high as the mean recall. */
export function areaUnderRoc({ tp, fp, positives, negatives }: Ranking): number {
  let sum = 0;
  for (let i = 1; i < tp.length; i++) {
    const width = fp[i] - fp[i - 1], height = (tp[i] + tp[i - 1]) / 2 / positives;
    sum += width * height;
  }
  return sum / negatives;
}

/** Adds up rectangles, because a straight line between two points would give too high a value. */
export function areaUnderPrecisionRecall({ tp, fp, positives }: Ranking): number {
  let sum = 0;
  for (let i = 1; i < tp.length; i++) {
    const width = tp[i] - tp[i - 1], precision = tp[i] / (tp[i] + fp[i]);
    sum += width * precision;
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
export interface PrecisionRecallCurve extends Pick<RocCurve, "positive" | "thresholds"> {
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
  return objectDoor("rocCurve", arguments, () => rocOf(rank(readBinary(input))));
}

/** The curve at the `shown` steps. Its area is that of all steps. */
function rocOf(ranking: ClassRanking, shown: Steps = ranking): RocCurve {
  const { positive, positives, negatives } = ranking, { thresholds, tp, fp } = shown;
  return {
    positive,
    thresholds: [...thresholds],
    falsePositiveRate: [...fp].map((flagged) => flagged / negatives),
    truePositiveRate: [...tp].map((found) => found / positives),
    rocAuc: areaUnderRoc(ranking),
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
  return objectDoor(
    "precisionRecallCurve",
    arguments,
    () => precisionRecallOf(rank(readBinary(input))),
  );
}

function precisionRecallOf(ranking: ClassRanking, shown: Steps = ranking): PrecisionRecallCurve {
  const { positive, positives, negatives } = ranking, { thresholds, tp, fp } = shown;
  return {
    positive,
    thresholds: [...thresholds],
    precision: [...tp].map((found, i) => i === 0 ? 1 : found / (found + fp[i])),
    recall: [...tp].map((found) => found / positives),
    averagePrecision: areaUnderPrecisionRecall(ranking),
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
  curves: { roc: RocCurve; precisionRecall: PrecisionRecallCurve; steps: Steps }[];
}

/** Both areas, and both curves of up to `mostCurves` classes, for one sort of each column. */
export function areasAndCurves(
  input: BinaryScores | ClassScores,
  mostCurves: number,
): AreasAndCurves {
  const curves: AreasAndCurves["curves"] = [];
  const measure: Measure = (ranking, place) => {
    if (place >= mostCurves) return [areaUnderRoc(ranking), areaUnderPrecisionRecall(ranking)];
    const steps = thin(ranking);
    const roc = rocOf(ranking, steps), precisionRecall = precisionRecallOf(ranking, steps);
    curves[place] = { roc, precisionRecall, steps };
    return [roc.rocAuc, precisionRecall.averagePrecision];
  };
  const [rocAuc, averagePrecision] = door("rocAuc", () => overClasses(input, "macro", measure));
  return { rocAuc, averagePrecision, curves };
}

/** Into how many bands each axis of a ROC curve is cut. */
const BANDS = 75;

/**
 * At most 604 steps that draw the same two curves as all of them. Wherever the steps stay in one
 * band of both axes, it keeps the first, the last, and those of lowest and highest precision.
 */
function thin(ranking: Ranking): Steps {
  const { tp, fp, positives, negatives } = ranking, kept = new Set([0]);
  const precisionAt = (i: number): number => tp[i] / (tp[i] + fp[i]);
  const bandAt = (i: number): number =>
    Math.floor(tp[i] / positives * BANDS) + Math.floor(fp[i] / negatives * BANDS);
  for (let i = 1; i < tp.length;) {
    const first = i, band = bandAt(i);
    let lowest = i, highest = i;
    for (; i < tp.length && bandAt(i) === band; i++) {
      if (precisionAt(i) < precisionAt(lowest)) lowest = i;
      if (precisionAt(i) > precisionAt(highest)) highest = i;
    }
    kept.add(first).add(Math.min(lowest, highest)).add(Math.max(lowest, highest)).add(i - 1);
  }
  const pick = (list: ArrayLike<number>): Float64Array => Float64Array.from(kept, (i) => list[i]);
  return { thresholds: pick(ranking.thresholds), tp: pick(tp), fp: pick(fp) };
}

/** Figures of one class against the rest. Its place is 0 if it is the largest class. */
type Measure = (ranking: ClassRanking, place: number) => number[];

/** Measures the positive class; or with rows of scores each class in turn, and averages. */
function overClasses(
  input: BinaryScores | ClassScores,
  average: "macro" | "weighted",
  measure: Measure,
): number[] {
  if (!hasRows(input)) return measure(rank(readBinary(input)), 0);
  const { truths, amounts, labels } = readClasses(input, ["average"]);
  if (average !== "macro" && average !== "weighted") {
    const given = describe(average);
    throw new BadValue(`rows of scores need average: "macro" or "weighted", but it is ${given}.`);
  }
  const support = labels.map(() => 0);
  for (let i = 0; i < truths.length; i++) support[truths[i]] += amounts?.[i] ?? 1;
  const largestFirst = [...labels.keys()].sort((a, b) => support[b] - support[a]);
  let room: Steps | undefined; // Each class overwrites the steps of the one before.
  const figures = labels.map((positive, column) => {
    if (support[column] === 0) {
      if (average === "weighted") return [];
      throw new BadValue(
        `no sample belongs to class ${describe(positive)}, so it has no curve. Give samples of ` +
          'every class, or use average: "weighted", which ignores that class.',
      );
    }
    const scores = scoreColumn(input, column), isPositive = marksOf(truths, column);
    checkFinite("scores", scores, `[${column}]`);
    room ??= roomFor({ scores, amounts });
    const ranking = rank({ isPositive, scores, amounts, positive, room });
    return measure(ranking, largestFirst.indexOf(column));
  });
  // Each figure is averaged over the classes. The largest class is sure to have them all.
  const votes = average === "weighted" ? support : undefined;
  return figures[largestFirst[0]]
    .map((_, i) => mean(labels.length, (column) => figures[column][i] ?? NaN, votes));
}

/** Up to this many scores, the plain function does the ranking. */
const FEW_SCORES = 200;

/** Ranks finite scores in the quickest way. The samples may all be on one side. */
export function rankAny(samples: Scored, room: Steps = roomFor(samples)): Ranking {
  if (samples.scores.length <= FEW_SCORES) return rankScores(samples, room);
  if (!samples.amounts) return upToStep(room, rankMany(samples, room));
  // Until the walk, the room for the sums is free to sort in.
  const [keys, spare] = [room.tp, room.fp].map((list) => list.subarray(1) as Float64Array);
  return rankScores(samples, room, highestFirst(samples.scores, keys, spare));
}

/** The ranking of the scores for one class. */
interface ClassRanking extends Ranking {
  positive: Label;
}

/** Checks and ranks the samples. If they are all on one side, it says what follows from that. */
export function rank(
  samples: Scored & { positive: Label; room?: Steps },
  consequence =
    "and a curve cannot be drawn from only one class. Give samples of that class and of another.",
): ClassRanking {
  checkFinite("scores", samples.scores);
  const ranking = rankAny(samples, samples.room), { positive } = samples;
  if (ranking.positives > 0 && ranking.negatives > 0) return { ...ranking, positive };
  const which = ranking.positives === 0 ? "no" : "every";
  throw new BadValue(`${which} sample belongs to class ${describe(positive)}, ${consequence}`);
}
