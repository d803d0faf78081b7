// Chapter 9. Can a score be believed? Sort the samples into bins by what the model promised, and
// see what happened in each. And what a model gains by answering only when it is sure.
import type { Amounts } from "./01_matrix.ts";
import { type BinaryScores, type ClassScores, rankAny, type Scored } from "./06_curves.ts";
import { highestOf } from "./07_thresholds.ts";
import {
  binaryForecasts,
  classForecasts,
  type Forecasts,
  meanSquaredGap,
  meanSurprise,
} from "./08_losses.ts";
import { type Interval, wilson, wilsonOfClusters } from "./11_intervals.ts";
import { door, objectDoor } from "./checks/door.ts";
import { BINS } from "./checks/rules.ts";
import { checkFinite, hasRows, readAnswers, readBinary, readClasses } from "./checks/scores.ts";
import { ClusteredShare, numberClusters } from "./clusters.ts";
import { rowReader } from "./fast/columns.ts";
import type { Label } from "./label.ts";
import { sumOf } from "./sum.ts";

/** The samples whose scores lie in one range. */
export interface CalibrationBin {
  /** The range starts above this. The first one includes 0. */
  from: number;
  /** The range ends at this, and includes it. */
  to: number;
  /** How many samples it holds, or their weight. */
  count: number;
  /** What the model promised: their mean score. */
  meanScore: number;
  /** What happened: the share of them for which the forecast came true. */
  observed: number;
  /** Wilson's interval of `observed`. Absent with weights. */
  interval?: Interval;
}

/** Sorts the samples into bins of equal width, and compares promise and outcome in each. */
export function fillBins({ scores, isPositive, amounts }: Scored, size: number): CalibrationBin[] {
  const [counts, promised, happened] = [0, 1, 2].map(() => new Float64Array(size));
  for (let i = 0; i < scores.length; i++) {
    const bin = binOf(scores[i], size), amount = amounts === undefined ? 1 : amounts[i];
    counts[bin] += amount;
    promised[bin] += amount * scores[i];
    happened[bin] += amount * isPositive[i];
  }
  return Array.from(counts, (count, bin) => ({
    from: bin / size,
    to: (bin + 1) / size,
    count,
    meanScore: Math.min(1, Math.max(0, promised[bin] / count)),
    observed: happened[bin] / count,
  })).filter(({ count }) => count > 0);
}

/** A score on an edge belongs to the bin below. The edges are NumPy's, to the last bit. */
function binOf(score: number, size: number): number {
  const width = 1 / size;
  let bin = (score * size) | 0;
  if (score <= bin * width) bin--;
  else if (score > (bin + 1) * width) bin++;
  return Math.max(0, Math.min(size - 1, bin));
}

/** The expected calibration error: how far promise and outcome lie apart for the average sample. */
export function expectedCalibrationError(bins: readonly CalibrationBin[]): number {
  const gaps = sumOf(bins, (bin) => bin.count * Math.abs(bin.observed - bin.meanScore));
  return gaps / sumOf(bins, (bin) => bin.count);
}

/** A model's answers, and how sure it was of each. */
export interface ConfidentAnswers extends Amounts {
  /** The true class of each sample. */
  actual: ArrayLike<Label>;
  /** The class that the model chose for each sample. */
  predicted: ArrayLike<Label>;
  /** The model's confidence in the class that it chose. */
  confidence: ArrayLike<number>;
}

/** How well scores work as probabilities. */
export interface Calibration {
  /** What a score is the chance of: the positive class, or that the model's answer is right. */
  of: "positive" | "answer";
  /** The positive class, if the scores are for one. */
  positive?: Label;
  /** The bins that hold any samples, from low scores to high. */
  bins: CalibrationBin[];
  /** The expected calibration error: the mean gap between `meanScore` and `observed`, by count. */
  ece: number;
  /** As `brierScore` gives it. For a confidence, that of the forecast "my answer is right". */
  brierScore: number;
  /** As `logLoss` gives it. For a confidence, that of the forecast "my answer is right". */
  logLoss: number;
}

/**
 * Of the samples that scored about 0.8, were about 80% positive? Give one score for each sample
 * and `positive`; or rows of scores, whose highest is judged; or `predicted` and a `confidence` in
 * it. There are 10 `bins` by default, of equal width and closed on the right, as scikit-learn's.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { calibration } from "@confusion/lab";
 *
 * const scores = [0.75, 0.75, 0.75, 0.75];
 * const { bins, ece } = calibration({ actual: [1, 0, 1, 0], scores, positive: 1 });
 * assertEquals([bins[0].meanScore, bins[0].observed, ece], [0.75, 0.5, 0.25]);
 * ```
 */
export function calibration(
  input: (BinaryScores | ClassScores | ConfidentAnswers) & { bins?: number },
): Calibration {
  const { samples, forecasts, ...subject } = objectDoor(
    "calibration",
    arguments,
    () => read(input),
  );
  const size = input.bins ?? 10, filled = fillBins(samples, size);
  const bins = input.weights ? filled : withIntervals(filled, samples, size, input.clusters);
  return {
    ...subject,
    bins,
    ece: expectedCalibrationError(bins),
    brierScore: meanSquaredGap(forecasts),
    logLoss: meanSurprise(forecasts),
  };
}

function withIntervals(
  bins: CalibrationBin[],
  { scores, isPositive, amounts }: Scored,
  size: number,
  clusters?: ArrayLike<Label>,
): CalibrationBin[] {
  const shares = clusters && Array.from({ length: size }, () => new ClusteredShare());
  if (shares) {
    door("calibration", () => numberClusters(clusters)).numbers.forEach((cluster, i) => {
      const amount = amounts?.[i] ?? 1;
      shares[binOf(scores[i], size)].add(cluster, amount * isPositive[i], amount);
    });
  }
  return bins.map((bin) => ({
    ...bin,
    interval: shares
      ? wilsonOfClusters(shares[Math.round(bin.from * size)])
      : wilson({ successes: Math.round(bin.observed * bin.count), trials: bin.count }),
  }));
}

/** What the bins judge, and what the losses judge, for each of the three forms of input. */
function read(
  input: BinaryScores | ClassScores | ConfidentAnswers,
): Pick<Calibration, "of" | "positive"> & { samples: Scored; forecasts: Forecasts } {
  if (isAboutAnswers(input)) {
    const samples = readAnswers(input, [BINS]);
    return { of: "answer", samples, forecasts: binaryForecasts(samples, "confidence") };
  }
  if (!hasRows(input)) {
    const samples = readBinary(input, [BINS]), { positive } = samples;
    return { of: "positive", positive, samples, forecasts: binaryForecasts(samples) };
  }
  // The model's answer is the class with the highest score.
  const classes = readClasses(input, [BINS]), { truths, amounts } = classes;
  const forecasts = classForecasts(input, classes), rowAt = rowReader(input);
  const scores = new Float64Array(truths.length), isPositive = new Uint8Array(truths.length);
  for (let i = 0; i < truths.length; i++) {
    const row = rowAt(i), answer = highestOf(row);
    scores[i] = row[answer];
    isPositive[i] = Number(answer === truths[i]);
  }
  return { of: "answer", samples: { scores, isPositive, amounts }, forecasts };
}

function isAboutAnswers(input: unknown): input is ConfidentAnswers {
  const { confidence, predicted } = (input ?? {}) as Partial<ConfidentAnswers>;
  return confidence !== undefined || predicted !== undefined;
}

/** An ECE that exceeds chance by less than this is not worth a warning, however certain it is. */
const WORTH_A_WARNING = 0.05;

/**
 * Even honest scores have some ECE, as each bin is a small sample. This asks whether there is much
 * more than that. With weights there is no telling, and the answer is no.
 */
export function isFarFromCalibrated({ bins, ece }: Calibration): boolean {
  if (bins.some(({ interval }) => interval === undefined)) return false;
  const total = sumOf(bins, ({ count }) => count);
  const noise = bins.map(({ count, meanScore, interval }) => {
    const worth = interval!.effectiveSize ?? count;
    // One more sample of each kind, so that a single surprise among sure scores proves nothing.
    const chance = (worth * meanScore + 1) / (worth + 2);
    return Math.sqrt(chance * (1 - chance) / worth) * count / total;
  });
  // The mean and the spread of a sum of absolute normal errors.
  const byChance = Math.sqrt(2 / Math.PI) * sumOf(noise, (one) => one);
  const spread = Math.sqrt((1 - 2 / Math.PI) * sumOf(noise, (one) => one ** 2));
  return ece - byChance > Math.max(WORTH_A_WARNING, 3 * spread);
}

/** What happens if the model answers only when it is sure enough, from its surest answers down. */
export interface CoverageCurve {
  /** An answer is kept if its confidence is at or above the threshold. */
  thresholds: number[];
  /** The share of the samples that are answered. The last is 1. */
  coverage: number[];
  /** The share of those answers that are right. */
  accuracy: number[];
}

const MOST_POINTS = 200;

/**
 * Accuracy against coverage: what a model gains by abstaining where it is least sure. Only the
 * order of the confidences matters. Of more than 200 thresholds, one is kept for each 0.5% of
 * coverage.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { coverageCurve } from "@confusion/lab";
 *
 * const answers = { actual: ["a", "b"], predicted: ["a", "a"], confidence: [0.9, 0.6] };
 * assertEquals(coverageCurve(answers), {
 *   thresholds: [0.9, 0.6],
 *   coverage: [0.5, 1],
 *   accuracy: [1, 0.5],
 * });
 * ```
 */
export function coverageCurve(input: ConfidentAnswers): CoverageCurve {
  const ranking = objectDoor("coverageCurve", arguments, () => {
    const samples = readAnswers(input);
    checkFinite("confidence", samples.scores);
    return rankAny(samples);
  });
  const total = ranking.positives + ranking.negatives;
  const first: number[][] = [], lastOfBand: number[][] = [];
  for (const { thresholds, tp: right, fp: wrong } of ranking.stretches) {
    for (let i = 1; i < thresholds.length; i++) {
      const answered = right[i] + wrong[i], coverage = Math.min(1, answered / total);
      const point = [thresholds[i], coverage, right[i] / answered];
      if (first.length <= MOST_POINTS) first.push(point);
      lastOfBand[Math.ceil(coverage * MOST_POINTS)] = point;
    }
  }
  const points = first.length <= MOST_POINTS ? first : Object.values(lastOfBand);
  const [thresholds, coverage, accuracy] = [0, 1, 2].map((i) => points.map((point) => point[i]));
  return { thresholds, coverage, accuracy };
}
