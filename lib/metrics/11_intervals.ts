// Chapter 11. Another test set would give another figure. An interval says how far from this one
// the true value may lie.
import { TorchRandom } from "../random/torch_random.ts";
import { describe } from "../text/format.ts";
import { checkMatrix, ConfusionMatrix } from "./01_matrix.ts";
import { type Fraction, RATES } from "./02_rates.ts";
import { measure } from "./03_averages.ts";
import { accuracy, countCorrect } from "./04_agreement.ts";
import { formula } from "./05_explanations.ts";
import { BadType, BadValue, checkNamed, door, objectDoor } from "./checks/door.ts";
import { isWhole, LEVEL, RESAMPLES, SEED } from "./checks/rules.ts";
import { selectedClasses } from "./checks/selection.ts";
import { criticalZ } from "./distributions.ts";
import { sumCells, summarize } from "./fast/cells.ts";
import { resampler } from "./fast/resample.ts";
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
}

/** Refuses a matrix whose cells are not counts of independent samples. */
export function checkIndependent(cm: unknown): asserts cm is ConfusionMatrix {
  checkMatrix(cm);
  if (cm.basis === "weights") {
    throw new BadValue(
      `this matrix is weighted, so its cells are not counts of independent samples. ` +
        "If each row stands for several samples, pass frequencies in place of weights.",
    );
  }
  if (cm.basis === "pixels") {
    throw new BadValue(
      `this matrix counts pixels, and the pixels of an image are not independent ` +
        "samples. Look at how the scores vary from image to image instead.",
    );
  }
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
  if (typeof subject === "function") {
    return door("wilsonInterval", () => wilson(proportionOf(subject, cm, options)));
  }
  if (subject instanceof ConfusionMatrix || cm instanceof ConfusionMatrix) {
    throw new TypeError(
      "wilsonInterval: pass the metric's function first and then the matrix, as in " +
        "wilsonInterval(accuracy, cm).",
    );
  }
  return objectDoor("wilsonInterval", arguments, () => {
    checkNamed(subject, ["successes", "trials", LEVEL]);
    const { successes, trials } = subject;
    if (isWhole(trials, 1) && isWhole(successes, 0, trials)) return wilson(subject);
    throw new BadValue(
      `got ${describe(successes)} successes in ${describe(trials)} trials. Both must be whole ` +
        "numbers, with at least one trial and from 0 to that many successes.",
    );
  });
}

function proportionOf(
  metric: unknown,
  cm: unknown,
  options: { positive?: Label; level?: number },
): Proportion {
  checkIndependent(cm);
  const { positive, level } = options ?? {};
  if (metric === accuracy) {
    checkNamed(options, [LEVEL]);
    return { successes: countCorrect(cm), trials: cm.total, level };
  }
  const shares = RATES.filter(isShare), rate = shares.find(({ of }) => of === metric);
  if (rate === undefined || positive === undefined) {
    const names = shares.map(({ id }) => id);
    throw new BadType(
      "is for shares of samples: accuracy, or with { positive } one class's " +
        `${names.slice(0, -1).join(", ")} or ${
          names.at(-1)
        }. For F1, averages and anything else, ` +
        "use bootstrap(cm, metric).",
    );
  }
  checkNamed(options, ["positive", LEVEL]);
  const [outcomes] = selectedClasses(cm, { positive });
  return { successes: rate.numerator(outcomes), trials: rate.denominator(outcomes), level };
}

/** Whether a rate is a share of samples: it counts none of them twice. */
function isShare(rate: Fraction): boolean {
  return !formula(rate).includes("×");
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
 * you have, and keeps the middle 95% of the results. That is corrected where classes are small or
 * mistakes are few. With too few samples the ends are NaN, and `withheld` says why. For a
 * proportion, such as one class's recall, `wilsonInterval` is better.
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
  const resampling = withDefaults(options);
  const spreads = spreadsOf(cm, metrics, resampling);
  const isBlind = spreads.map(({ low, high }) => low === high || isLopsided(cm));
  const nearby = isBlind.includes(true) && cm.total >= FEW
    ? spreadsOf(withTwoSurprises(cm), metrics, resampling)
    : [];
  return spreads.map((spread, i) => {
    const interval = corrected(spread, {
      ...sizeOf(cm),
      unseen: gainFromUnfoundClasses(cm, metrics[i]),
      nearby: isBlind[i] ? nearby[i] : undefined,
    });
    // No number of samples proves that a rate is exactly 0 or 1.
    const isStuck = interval.low === interval.high && [0, 1].includes(interval.low);
    return isStuck ? withhold(interval, "every resample gave the same value") : interval;
  });
}

/** How many samples a matrix has, and in how many classes. */
export function sizeOf(cm: ConfusionMatrix): { samples: number; classes: number } {
  const classes = cm.classes.filter(({ support }) => support > 0).length;
  return { samples: cm.total, classes };
}

/** The options, with their defaults filled in. */
export function withDefaults(
  { seed = 0, resamples = 2000, level = 0.95 }: BootstrapOptions,
): Required<BootstrapOptions> {
  return { seed, resamples, level };
}

function spreadsOf(
  cm: ConfusionMatrix,
  metrics: ((resampled: ConfusionMatrix) => number)[],
  resampling: Required<BootstrapOptions>,
): Spread[] {
  const { tally } = cm;
  const build = (amounts: number[]): ConfusionMatrix => {
    const drawn = { ...tally, cells: { ...tally.cells, amounts } };
    return ConfusionMatrix.fromTally(drawn, summarize(drawn));
  };
  const statistics = metrics.map((metric) => (drawn: ConfusionMatrix) => measure(metric, drawn));
  return percentiles(Array.from(tally.cells.amounts), build, statistics, resampling);
}

/** The user's function, made to refuse anything but a number as its result. */
export function checkMetric(
  metric: (cm: ConfusionMatrix) => number,
): (cm: ConfusionMatrix) => number {
  return (cm) => {
    const value = typeof metric === "function" ? metric(cm) : metric;
    if (typeof metric === "function" && typeof value === "number") return value;
    throw new BadType(
      `needs a function from a matrix to a number, such as accuracy or ` +
        `(m) => f1(m, { average: "macro" }), but got ${describe(value)}.`,
    );
  };
}

/** The middle 95% of a statistic's resampled values, and all of those values, sorted. */
export interface Spread extends BootstrapInterval {
  values: Float64Array;
}

/** A figure, and whether it met a 0/0. */
export interface Measured {
  value: number;
  metUndefined?: boolean;
}

/** The percentile bootstrap of any statistics of what `build` makes from a list of counts. */
export function percentiles<T>(
  counts: number[],
  build: (counts: number[]) => T,
  statistics: ((built: T) => Measured)[],
  { seed, resamples, level }: Required<BootstrapOptions>,
): Spread[] {
  const given = build(counts);
  const results = statistics.map((statistic) => ({
    statistic,
    estimate: statistic(given).value,
    all: new Float64Array(resamples),
    undefinedCount: 0,
  }));
  const resample = resampler(counts, new TorchRandom(seed));
  for (let i = 0; i < resamples; i++) {
    const drawn = build(resample());
    for (const result of results) {
      const { value, metUndefined } = result.statistic(drawn);
      if (metUndefined || Number.isNaN(value)) result.undefinedCount++;
      result.all[i] = value;
    }
  }
  return results.map(({ estimate, all, undefinedCount }) => {
    const values = all.filter((value) => !Number.isNaN(value)).sort();
    const low = quantile(values, (1 - level) / 2), high = quantile(values, (1 + level) / 2);
    return { estimate, low, high, level, resamples, undefinedCount, values };
  });
}

/** Interpolates between the two nearest values, as NumPy does by default. */
function quantile(sorted: Float64Array, share: number): number {
  if (sorted.length === 0) return NaN;
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)], above = sorted[Math.ceil(position)];
  if (below === above || below === -Infinity) return below;
  return below + (above - below) * (position % 1);
}

/** A correction below this many standard deviations of the resamples is not made. */
const NEGLIGIBLE = 0.15;

const FEWEST_SAMPLES = 30;

const FEWEST_FOR_EACH_CLASS = 5;

/** What is known of a test set beside its resamples. */
export interface Doubts {
  samples: number;
  /** How many classes have samples. */
  classes: number;
  /** How far the metric could move through what no resample can show. */
  unseen?: number;
  /** The interval of a test set that is only a little different. */
  nearby?: { low: number; high: number };
}

/** The interval to report. It holds its own estimate, or is withheld. */
export function corrected({ values, ...interval }: Spread, doubts: Doubts): BootstrapInterval {
  const { estimate } = interval, { samples, classes, nearby } = doubts;
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  const ifItMatters = (shift: number): number =>
    Math.abs(shift) > NEGLIGIBLE * Math.sqrt(variance) + 1e-12 ? shift : 0;
  const drift = ifItMatters(estimate - mean), unseen = ifItMatters(doubts.unseen ?? 0);

  if (Number.isNaN(estimate) || values.length === 0) {
    return withhold(interval, "the figure is undefined");
  }
  if (samples < FEWEST_SAMPLES) {
    return withhold(interval, `the bootstrap needs at least ${FEWEST_SAMPLES} samples`);
  }
  if ((drift !== 0 || unseen !== 0) && samples < FEWEST_FOR_EACH_CLASS * classes) {
    const reason = `the classes have fewer than ${FEWEST_FOR_EACH_CLASS} samples each, on average`;
    return withhold(interval, reason);
  }
  // Small classes make resamples score lower than the test set, and so the test set lower than the
  // truth. One drift centres the interval on the estimate; the second reaches on to the truth.
  const shifts = [drift, 2 * drift, 2 * drift + unseen];
  const ends = [
    estimate,
    ...shifts.flatMap((shift) => [interval.low + shift, interval.high + shift]),
    ...nearby ? [nearby.low, nearby.high].filter((end) => !Number.isNaN(end)) : [],
  ];
  // Most metrics end at 1, and at 0 or −1. No correction crosses a limit that no value has crossed.
  const seen = [estimate, values[0], values.at(-1)!, nearby?.low || 0, nearby?.high || 0];
  const floor = [0, -1].find((limit) => Math.min(...seen) >= limit) ?? -Infinity;
  const ceiling = Math.max(...seen) <= 1 ? 1 : Infinity;
  return {
    ...interval,
    low: Math.max(floor, Math.min(...ends)),
    high: Math.min(ceiling, Math.max(...ends)),
  };
}

/** No ends, and the reason. */
export function withhold(interval: BootstrapInterval, reason: string): BootstrapInterval {
  return { ...interval, low: NaN, high: NaN, withheld: reason };
}

/** Fewer cases of something than this say little about how often it happens. */
export const FEW = 5;

type Cell = [row: number, column: number];

/** Whether there are too few mistakes, or too few right answers, to resample. */
function isLopsided(cm: ConfusionMatrix): boolean {
  return Math.min(countCorrect(cm), cm.total - countCorrect(cm)) < FEW;
}

/**
 * After 40 right answers in 40, every resample is perfect too. So swap two samples of the fullest
 * cell for two of the rarer outcome, in the two smallest classes, where they matter most.
 */
function withTwoSurprises(cm: ConfusionMatrix): ConfusionMatrix {
  const classes = cm.classes;
  const size = (i: number): number => classes[i].support || Number.MAX_VALUE;
  const [one, other = one] = [...classes.keys()].sort((a, b) => size(a) - size(b));
  const surprises: Cell[] = accuracy(cm) >= 0.5
    ? [[one, other], [other, one]]
    : [[one, one], [other, other]];
  const amounts = Array.from(cm.tally.cells.amounts);
  for (const _ of surprises) amounts[amounts.indexOf(amounts.reduce((a, b) => Math.max(a, b)))]--;
  return withMore(cm, surprises, amounts);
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
  const classes = cm.classes;
  // Where no class is rare, one without samples is taken not to occur at all.
  if (!classes.some(({ support }) => support > 0 && support < FEW)) return 0;
  const finds = classes.flatMap(({ tp, support, label }, i): Cell[] =>
    tp === 0 && support < FEW && label !== cm.ignore ? [[i, i]] : []
  );
  if (finds.length === 0) return 0;
  return (measure(metric, withMore(cm, finds)).value - measure(metric, cm).value) * accuracy(cm);
}

function withMore(cm: ConfusionMatrix, more: Cell[], amounts?: number[]): ConfusionMatrix {
  const tally = cm.tally, ranks = [...cm.labels.keys()];
  const [rows, columns] = [0, 1].map((side) => Uint16Array.from(more, (cell) => cell[side]));
  const cells = sumCells([
    { ranks, cells: { ...tally.cells, amounts: amounts ?? tally.cells.amounts } },
    { ranks, cells: { rows, columns, amounts: more.map(() => 1) } },
  ], ranks.length);
  return ConfusionMatrix.fromTally({ ...tally, cells });
}
