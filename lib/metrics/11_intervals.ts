// Chapter 11. Another test set would give another figure. An interval says how far from this one
// the true value may lie.
import { TorchRandom } from "../random/torch_random.ts";
import { ConfusionMatrix, finestCells, outcomeOfCell } from "./01_matrix.ts";
import { type Fraction, ONE } from "./02_rates.ts";
import { mean, measure, type Measured } from "./03_averages.ts";
import { accuracy } from "./04_agreement.ts";
import { checkNamed, door } from "./checks/door.ts";
import { LEVEL, RESAMPLES, SEED } from "./checks/rules.ts";
import { checkIndependent, checkMetric, checkProportion, toShare } from "./checks/uncertainty.ts";
import { type CountedShare, countShares, effectiveSize, hasClusters } from "./clusters.ts";
import { criticalZ } from "./distributions.ts";
import { resampler } from "./fast/resample.ts";
import { studyOfMatrix } from "./fast/studies.ts";
import { isUndefined, jackknife, strongestSurprises, valueWith, withinRange } from "./jackknife.ts";
import type { Label } from "./label.ts";

/** A value, and the range that other test sets of the same size leave plausible for it. */
export interface Interval {
  /** The value on the samples given. */
  estimate: number;
  /** The lower end. */
  low: number;
  /** The upper end. */
  high: number;
  /** The share of such intervals that should hold the true value. */
  level: number;
  /** Why no interval could be trusted here, if so. Both ends are then NaN. */
  withheld?: string;
  /** For a share of rows in clusters: how many independent samples those rows are worth. */
  effectiveSize?: number;
}

/** An interval without ends, and the reason. */
export function noInterval(estimate: number, level: number, withheld: string): Interval {
  return { estimate, low: NaN, high: NaN, level, withheld };
}

/** Why a matrix can have no intervals at all, if so. */
export function whyNoIntervals({ basis }: Pick<ConfusionMatrix, "basis">): string | undefined {
  if (basis === "samples") return undefined;
  return `${basis === "weights" ? "weighted rows" : basis} are not independent samples`;
}

/** So many out of so many. */
export interface Proportion {
  /** How many went well. */
  successes: number;
  /** How many there were. */
  trials: number;
  /** The confidence level. The default is 0.95. */
  level?: number;
}

/** The Wilson interval of so many successes in so many trials. Of 0/0 it is all of 0 to 1. */
export function wilson({ successes, trials, level = 0.95 }: Proportion): Interval {
  const z = criticalZ(level), failures = trials - successes;
  const centre = (successes + z * z / 2) / (trials + z * z);
  const reach = z * Math.sqrt(successes * failures / trials + z * z / 4) / (trials + z * z);
  return {
    estimate: successes / trials,
    low: successes === 0 ? 0 : centre - reach,
    high: failures === 0 ? 1 : centre + reach,
    level,
  };
}

/**
 * The Wilson interval of a proportion. It stays between 0 and 1 and holds up with few samples.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals } from "@std/assert";
 * import { wilsonInterval } from "@confusion/lab";
 *
 * const { low, high } = wilsonInterval({ successes: 34, trials: 40 });
 * assertAlmostEquals(low, 0.7093, 1e-4);
 * assertAlmostEquals(high, 0.9294, 1e-4);
 * ```
 */
export function wilsonInterval(proportion: Proportion): Interval;
/**
 * The Wilson interval of accuracy, or of one class's precision, recall, specificity, negative
 * predictive value or Jaccard. For a 0/0 the estimate is NaN and the interval is all of 0 to 1.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, recall, wilsonInterval } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(
 *   wilsonInterval(recall, cm, { positive: 1 }),
 *   wilsonInterval({ successes: 13, trials: 14 }),
 * );
 * ```
 */
export function wilsonInterval(
  metric: (cm: ConfusionMatrix, options: { positive: Label }) => number,
  cm: ConfusionMatrix,
  options?: { positive?: Label; level?: number },
): Interval;
export function wilsonInterval(
  subject: Proportion | ((cm: ConfusionMatrix, options: { positive: Label }) => number),
  cm?: ConfusionMatrix,
  options: { positive?: Label; level?: number } = {},
): Interval {
  return door("wilsonInterval", () => {
    if (typeof subject !== "function") return wilson(checkProportion(subject, cm));
    checkIndependent(cm);
    if (subject !== accuracy) {
      const rate = toShare(subject, cm, options);
      return wilsonOf(countRate(rate, cm, options.positive!), options.level);
    }
    checkNamed(options, [LEVEL]);
    return wilsonOf(countRight(cm, 1, () => 0)[0], options.level);
  });
}

/** Wilson's interval of a share. With clusters, it is for as many samples as they are worth. */
export function wilsonOf(share: CountedShare, level = 0.95): Interval {
  if (!hasClusters(share)) return wilson({ ...share, level });
  const estimate = share.successes / share.trials, trials = effectiveSize(share, level);
  const interval = wilson({ successes: estimate * trials || 0, trials, level });
  return { ...interval, estimate, effectiveSize: trials };
}

/**
 * Counts a rate that is a share. The matrix may lack the positive class. A sample with the answer
 * `noAnswer` counts only where both a positive and a negative answer would.
 */
export function countRate(
  { numerator, denominator }: Fraction,
  { labels, tally }: ConfusionMatrix,
  positive: Label,
  noAnswer?: Label,
): CountedShare {
  const cells = finestCells(tally), { rows, columns } = cells;
  // Answers are positions among the labels here. `no` is one past them: any negative answer.
  const yes = labels.indexOf(positive), no = labels.length, none = labels.indexOf(noAnswer!);
  const isIn = (sum: Fraction["numerator"], i: number): boolean => {
    const countsWith = (answer: number): boolean =>
      sum(ONE[outcomeOfCell(rows[i], answer, yes)]) > 0;
    return columns[i] === none ? countsWith(yes) && countsWith(no) : countsWith(columns[i]);
  };
  return countShares(1, cells, (i) => isIn(denominator, i) ? 0 : -1, (i) => isIn(numerator, i))[0];
}

/** Shares of right answers. `shareOf` gives the share that a cell belongs to. */
function countRight(
  { tally }: ConfusionMatrix,
  shareCount: number,
  shareOf: (row: number, column: number) => number,
): CountedShare[] {
  const cells = finestCells(tally), { rows, columns } = cells;
  const isRight = (i: number): boolean => rows[i] === columns[i];
  return countShares(shareCount, cells, (i) => shareOf(rows[i], columns[i]), isRight);
}

/** The Wilson intervals of one class's precision and recall. */
export interface ClassIntervals {
  /** The class. */
  label: Label;
  /** Of its precision. */
  precision: Interval;
  /** Of its recall. */
  recall: Interval;
}

/** Precision is the share of right answers in a column, and recall is that in a row. */
export function classIntervals(cm: ConfusionMatrix): ClassIntervals[] {
  const ofColumns = countRight(cm, cm.labels.length, (_, column) => column);
  const ofRows = countRight(cm, cm.labels.length, (row) => row);
  return cm.labels
    .map((label, i) => ({ label, precision: wilsonOf(ofColumns[i]), recall: wilsonOf(ofRows[i]) }))
    .filter(({ label }) => label !== cm.ignore);
}

/** How to resample. */
export interface BootstrapOptions {
  /** The same seed gives the same interval. The default is 0. */
  seed?: number;
  /** How many test sets to draw. The default is 2,000. */
  resamples?: number;
  /** The confidence level. The default is 0.95. */
  level?: number;
}

/** A bootstrap interval, and what it rests on. */
export interface BootstrapInterval extends Interval {
  /** How many test sets were drawn. */
  resamples: number;
  /** How many of them met a 0/0. Those whose value was NaN are left out of the interval. */
  undefinedCount: number;
}

/**
 * An interval for any function of the matrix. It draws new test sets of the same size from the one
 * you have, and keeps the middle 95% of the results. That is widened where classes are small or
 * mistakes are few. A matrix with clusters gets the jackknife's interval instead. With too few
 * samples the ends are NaN, and `withheld` says why. For a proportion, such as one class's recall,
 * `wilsonInterval` is better.
 *
 * @example
 * ```ts
 * import { assert } from "@std/assert";
 * import { bootstrap, ConfusionMatrix, f1 } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * const { low, estimate, high } = bootstrap(cm, (m) => f1(m, { average: "macro" }), { seed: 1 });
 * assert(low < estimate && estimate < high);
 * ```
 */
export function bootstrap(
  cm: ConfusionMatrix,
  metric: (resampled: ConfusionMatrix) => number,
  options: BootstrapOptions = {},
): BootstrapInterval {
  return door("bootstrap", () => {
    checkIndependent(cm);
    checkNamed(options, [SEED, RESAMPLES, LEVEL]);
    return bootstrapEach(cm, [checkMetric(metric)], options)[0];
  });
}

/** {@linkcode bootstrap} of several metrics, for the cost of drawing the test sets once. */
export function bootstrapEach(
  cm: ConfusionMatrix,
  metrics: ((resampled: ConfusionMatrix) => number)[],
  options: BootstrapOptions = {},
): BootstrapInterval[] {
  const resampling = withDefaults(options), { tally } = cm;
  if (tally.clusters) {
    return metrics.map((metric) => jackknife(studyOfMatrix(metric, cm), resampling).interval);
  }
  const draw = resampler(Array.from(tally.cells.amounts), new TorchRandom(resampling.seed));
  const results = metrics.map((): Measured[] => []);
  for (let i = 0; i < resampling.resamples; i++) {
    const cells = { ...tally.cells, amounts: draw() };
    const matrix = ConfusionMatrix.fromTally({ ...tally, cells });
    metrics.forEach((metric, j) => results[j].push(measure(metric, matrix)));
  }
  return metrics.map((metric, i) => percentileInterval(cm, metric, results[i], resampling.level));
}

/** The options, with their defaults filled in. */
export function withDefaults(
  { seed = 0, resamples = 2000, level = 0.95 }: BootstrapOptions,
): Required<BootstrapOptions> {
  return { seed, resamples, level };
}

/** A correction below this many standard deviations of the resamples is not made. */
const NEGLIGIBLE = 0.15;
export const FEWEST_SAMPLES = 30;
/** Fewer samples of a class than this say little about it. */
const FEW = 5;

/** The middle 95% of the resampled values, widened or withheld where that is known to miss. */
function percentileInterval(
  cm: ConfusionMatrix,
  metric: (cm: ConfusionMatrix) => number,
  results: Measured[],
  level: number,
): BootstrapInterval {
  const estimate = measure(metric, cm).value, resamples = results.length;
  const undefinedCount = results.filter(isUndefined).length;
  const interval = { estimate, low: NaN, high: NaN, level, resamples, undefinedCount };
  const withhold = (withheld: string): BootstrapInterval => ({ ...interval, withheld });
  const values = Float64Array.from(results, ({ value }) => value)
    .filter((value) => !Number.isNaN(value)).sort();
  if (Number.isNaN(estimate) || values.length === 0) return withhold("the figure is undefined");
  if (cm.total < FEWEST_SAMPLES) {
    return withhold(`the bootstrap needs at least ${FEWEST_SAMPLES} samples`);
  }

  // `drift` is how far the resamples score below the test set. `unseen` is what none can show.
  const centre = mean(values.length, (i) => values[i]);
  const deviation = Math.sqrt(mean(values.length, (i) => (values[i] - centre) ** 2));
  const [drift, unseen] = [estimate - centre, gainFromUnfoundClasses(cm, metric)]
    .map((shift) => Math.abs(shift) > NEGLIGIBLE * deviation + 1e-12 ? shift : 0);
  const classes = cm.classes.filter(({ support }) => support > 0).length;
  if ((drift || unseen) && cm.total < FEW * classes) {
    return withhold(`the classes have fewer than ${FEW} samples each, on average`);
  }
  const middle = [quantile(values, (1 - level) / 2), quantile(values, (1 + level) / 2)];
  const study = studyOfMatrix(metric, cm), z = criticalZ(level);
  const ends = [
    estimate,
    // Small classes make resamples score lower than the test set, and so the test set lower than
    // the truth. One drift centres the interval on the estimate; the second reaches the truth.
    ...[drift, 2 * drift, 2 * drift + unseen].flatMap((shift) => middle.map((end) => end + shift)),
    // After 10 right answers in 10, every resample is perfect too. Wilson allows for z² mistakes.
    ...strongestSurprises(study, estimate).map(({ kind }) => valueWith(study, [kind], z * z)),
  ].filter((end) => !Number.isNaN(end));
  const { low, high } = withinRange(study, Math.min(...ends), Math.max(...ends));
  // No number of samples proves that a rate is exactly 0 or 1.
  const isStuck = low === high && [0, 1].includes(low);
  return isStuck ? withhold("every resample gave the same value") : { ...interval, low, high };
}

/** Interpolates between the two nearest values, as NumPy does by default. */
function quantile(sorted: Float64Array, share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)], above = sorted[Math.ceil(position)];
  if (below === above || below === -Infinity) return below;
  return below + (above - below) * (position % 1);
}

/**
 * A small class that was never found scores 0 in every resample, though the model may find it as
 * often as any other. This is how far one right answer in each would move the metric, times the
 * chance of a right answer.
 */
function gainFromUnfoundClasses(
  cm: ConfusionMatrix,
  metric: (cm: ConfusionMatrix) => number,
): number {
  // Where no class is rare, one without samples is taken not to occur at all.
  if (!cm.classes.some(({ support }) => support > 0 && support < FEW)) return 0;
  const unfound = cm.classes.map(({ tp, support, label }) =>
    tp === 0 && support < FEW && label !== cm.ignore ? 1 : 0
  );
  const diagonal = Uint16Array.from(unfound.keys());
  const cells = { rows: diagonal, columns: diagonal, amounts: unfound };
  const withFinds = cm.add(ConfusionMatrix.fromTally({ ...cm.tally, cells }));
  return (measure(metric, withFinds).value - measure(metric, cm).value) * accuracy(cm);
}
