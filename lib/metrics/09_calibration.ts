// Chapter 9. Can a score be believed? Sort the samples into bins by what the model promised, and
// see what happened in each. And what a model gains by answering only when it is sure.
import type { Amounts, LabelPairs } from "./01_matrix.ts";
import { type BinaryScores, type ClassScores, rankAny, type Scored } from "./06_curves.ts";
import { highestOf } from "./07_thresholds.ts";
import { binaryLosses, classLosses, type Losses } from "./08_losses.ts";
import { type Interval, wilsonOf } from "./11_intervals.ts";
import { door, objectDoor } from "./checks/door.ts";
import { BINS, STRATEGY } from "./checks/rules.ts";
import { checkFinite, hasRows, readAnswers, readBinary, readClasses } from "./checks/scores.ts";
import { countShares, numberClusters } from "./clusters.ts";
import { rowReader } from "./fast/columns.ts";
import { firstWhere } from "./fast/sort.ts";
import type { Label } from "./label.ts";
import { sum, sumOf } from "./sum.ts";

/** The samples whose scores lie in one range. */
export interface CalibrationBin {
  /** The range starts above this. The first one includes it. */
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

/** The edges of some bins, and which bin a score is in. One on an edge belongs to the bin below. */
interface Binning {
  edges: number[];
  binOf: (score: number) => number;
}

/** Sorts the samples into bins, and compares promise and outcome in each. */
function fillBins(
  { scores, isPositive, amounts }: Scored,
  { edges, binOf }: Binning,
): CalibrationBin[] {
  const [counts, promised, happened] = [0, 1, 2].map(() => new Float64Array(edges.length - 1));
  for (let i = 0; i < scores.length; i++) {
    const bin = binOf(scores[i]), amount = amounts === undefined ? 1 : amounts[i];
    counts[bin] += amount;
    promised[bin] += amount * scores[i];
    happened[bin] += amount * isPositive[i];
  }
  return Array.from(counts, (count, bin) => ({
    from: edges[bin],
    to: edges[bin + 1],
    count,
    meanScore: Math.min(1, Math.max(0, promised[bin] / count)),
    observed: happened[bin] / count,
  })).filter(({ count }) => count > 0);
}

/** Bins of equal width. The edges that decide are NumPy's, to the last bit. */
function equalWidths(size: number): Binning {
  const width = 1 / size;
  return {
    edges: Array.from({ length: size + 1 }, (_, i) => i / size),
    binOf(score): number {
      let bin = (score * size) | 0;
      // Rounding can put a score that is on an edge, or next to one, in the wrong bin.
      if (score <= bin * width) bin--;
      else if (score > (bin + 1) * width) bin++;
      return Math.max(0, Math.min(size - 1, bin));
    },
  };
}

/** Bins of equal count, as far as ties allow. The edges are NumPy's percentiles, to the last bit. */
function equalCounts(samples: Scored, size: number, areWeights: boolean): Binning {
  const { thresholds, tp, fp, positives, negatives } = rankAny(samples);
  const total = positives + negatives;
  const amountBelow = (step: number): number => positives - tp[step] + (negatives - fp[step]);
  /** The score that has so many samples before it in rising order. */
  const scoreAt = (place: number): number =>
    thresholds[firstWhere(tp.length, (step) => step > 0 && amountBelow(step) <= place)];
  const edges = Array.from({ length: size + 1 }, (_, i) => {
    // This is i / size, rounded as NumPy rounds it on the way to a percentage and back.
    const share = (i < size ? i * (1 / size) : 1) * 100 / 100;
    // An edge may lie between two samples. Weights have no single samples to lie between.
    if (areWeights) return scoreAt(share * total);
    const place = share * (total - 1), part = place % 1;
    const below = scoreAt(Math.floor(place)), above = scoreAt(Math.ceil(place));
    return part < 0.5 ? below + (above - below) * part : above - (above - below) * (1 - part);
  });
  return { edges, binOf: (score) => firstWhere(size, (bin) => score <= edges[bin + 1]) };
}

/** The expected calibration error: how far promise and outcome lie apart for the average sample. */
function expectedCalibrationError(bins: readonly CalibrationBin[]): number {
  const gaps = sumOf(bins, (bin) => bin.count * Math.abs(bin.observed - bin.meanScore));
  return gaps / sumOf(bins, (bin) => bin.count);
}

/** A model's answers, and how sure it was of each. */
export interface ConfidentAnswers extends Omit<LabelPairs, "labels">, Amounts {
  /** The model's confidence in the class that it chose. */
  confidence: ArrayLike<number>;
}

/** How well scores work as probabilities. */
export interface Calibration {
  /** What a score is the chance of: the positive class, or that the model's answer is right. */
  of: "positive" | "answer";
  /** The positive class, if the scores are for one. */
  positive?: Label;
  /** Present if the bins are of equal count. */
  strategy?: "quantile";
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
 * With `strategy: "quantile"` they are of equal count, which suits scores that crowd together.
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
  input: (BinaryScores | ClassScores | ConfidentAnswers) & {
    bins?: number;
    strategy?: "uniform" | "quantile";
  },
): Calibration {
  return calibrationOf(input, objectDoor("calibration", arguments, () => read(input)));
}

/** The three forms of input. */
type Forecast = BinaryScores | ClassScores | ConfidentAnswers;

function calibrationOf(
  input: Parameters<typeof calibration>[0],
  { samples, losses, ...subject }: ReturnType<typeof read>,
): Calibration {
  const { bins: size = 10, strategy } = input, isByCount = strategy === "quantile";
  const binning = isByCount ? equalCounts(samples, size, !!input.weights) : equalWidths(size);
  const bins = binsOf(samples, binning, input);
  return {
    ...subject,
    ...isByCount && { strategy },
    bins,
    ece: expectedCalibrationError(bins),
    brierScore: losses.brierScore(),
    logLoss: losses.logLoss(),
  };
}

/** The filled bins, with their intervals. */
function binsOf(samples: Scored, binning: Binning, input: Amounts): CalibrationBin[] {
  const bins = fillBins(samples, binning), { scores, isPositive, amounts } = samples;
  if (input.weights || !input.clusters) return bins.map((bin) => withInterval(bin, input));
  const clusters = door("calibration", () => numberClusters(input.clusters!));
  const shares = countShares(
    binning.edges.length - 1,
    { ...clusters, amounts: amounts ?? new Uint8Array(scores.length).fill(1) },
    (i) => binning.binOf(scores[i]),
    (i) => isPositive[i] === 1,
  ).filter(({ trials }) => trials > 0);
  return bins.map((bin, i) => ({ ...bin, interval: wilsonOf(shares[i]) }));
}

function withInterval(bin: CalibrationBin, { weights }: Amounts): CalibrationBin {
  const successes = Math.round(bin.observed * bin.count);
  return weights ? bin : { ...bin, interval: wilsonOf({ successes, trials: bin.count }) };
}

/** Scores crowd together if one bin of equal width has more than this share of them. */
const CROWDED = 2 / 3;

/** The calibration, all samples as one bin, and bins of equal count if those show more. */
export function calibrationInDetail(
  input: Forecast,
): { calibration: Calibration; overallBin: CalibrationBin; equalCountBins?: CalibrationBin[] } {
  const given = door("calibration", () => read(input)), { samples } = given;
  const calibration = calibrationOf(input, given), { bins } = calibration;
  const count = sumOf(bins, (bin) => bin.count);
  const [meanScore, observed] = (["meanScore", "observed"] as const)
    .map((field) => sumOf(bins, (bin) => bin.count * bin[field]) / count);
  // Without clusters the bins have all that is needed, which saves a pass over the samples.
  const overallBin = input.clusters
    ? binsOf(samples, equalWidths(1), input)[0]
    : withInterval({ from: 0, to: 1, count, meanScore, observed }, input);
  const fullest = (bins: CalibrationBin[]): number => Math.max(...bins.map((bin) => bin.count));
  if (fullest(bins) <= CROWDED * count) return { calibration, overallBin };
  const equalCountBins = binsOf(samples, equalCounts(samples, 10, !!input.weights), input);
  const showMore = fullest(equalCountBins) < fullest(bins);
  return { calibration, overallBin, ...showMore && { equalCountBins } };
}

/** What the bins judge, and what the losses judge, for each of the three forms of input. */
function read(
  input: Forecast,
): Pick<Calibration, "of" | "positive"> & { samples: Scored; losses: Losses } {
  const options = [BINS, STRATEGY];
  if (isAboutAnswers(input)) {
    const samples = readAnswers(input, options);
    return { of: "answer", samples, losses: binaryLosses(samples, "confidence") };
  }
  if (!hasRows(input)) {
    const samples = readBinary(input, options), { positive } = samples;
    return { of: "positive", positive, samples, losses: binaryLosses(samples) };
  }
  // The model's answer is the class with the highest score.
  const classes = readClasses(input, options), { truths, amounts } = classes;
  const losses = classLosses(input, classes), rowAt = rowReader(input);
  const scores = new Float64Array(truths.length), isPositive = new Uint8Array(truths.length);
  for (let i = 0; i < truths.length; i++) {
    const row = rowAt(i), answer = highestOf(row);
    scores[i] = row[answer];
    isPositive[i] = Number(answer === truths[i]);
  }
  return { of: "answer", samples: { scores, isPositive, amounts }, losses };
}

function isAboutAnswers(input: unknown): input is ConfidentAnswers {
  const { confidence, predicted } = (input ?? {}) as Partial<ConfidentAnswers>;
  return confidence !== undefined || predicted !== undefined;
}

/** An ECE that exceeds chance by less than this is not worth a warning, however certain it is. */
const WORTH_A_WARNING = 0.05;

/**
 * Even honest scores have some ECE, as each bin is a small sample. This asks whether there is much
 * more than that. With weights that cannot be known, and the answer is no.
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
  const byChance = Math.sqrt(2 / Math.PI) * sum(noise);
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
  const { thresholds, tp: right, fp: wrong, positives, negatives } = ranking;
  const coverageAt = (i: number): number => (right[i] + wrong[i]) / (positives + negatives);
  const bandAt = (i: number): number => Math.ceil(coverageAt(i) * MOST_POINTS);
  const last = thresholds.length - 1, kept: number[] = [];
  for (let i = 1; i <= last; i++) {
    if (last <= MOST_POINTS || i === last || bandAt(i) < bandAt(i + 1)) kept.push(i);
  }
  return {
    thresholds: kept.map((i) => thresholds[i]),
    coverage: kept.map(coverageAt),
    accuracy: kept.map((i) => right[i] / (right[i] + wrong[i])),
  };
}
