// Chapter 17. A model as a diagnostic test: how much of each class it finds, what each answer is
// worth, and what it would be worth where the positive class is rarer or more common.
import { describe } from "../text/format.ts";
import { checkMatrix, type ConfusionMatrix } from "./01_matrix.ts";
import {
  FALSE_NEGATIVE_RATE,
  FALSE_POSITIVE_RATE,
  type Fraction,
  NEGATIVE_PREDICTIVE_VALUE,
  PRECISION,
  RECALL,
  SPECIFICITY,
} from "./02_rates.ts";
import { countRate, type Interval, noInterval, whyNoIntervals, wilsonOf } from "./11_intervals.ts";
import { BadType, checkNamed, door } from "./checks/door.ts";
import { indexOfLabel } from "./checks/labels.ts";
import { LEVEL, PREVALENCE } from "./checks/rules.ts";
import { correlation, type CountedShare } from "./clusters.ts";
import { criticalZ } from "./distributions.ts";
import type { Label } from "./label.ts";

/** So many out of so many, with Wilson's interval. A 0/0 is NaN. */
export interface Share extends Interval {
  /** The numerator. */
  successes: number;
  /** The denominator. */
  trials: number;
}

/** The table that describes a diagnostic test. */
export interface Diagnostics {
  /** The class that the test looks for. All others count as negative. */
  positive: Label;
  /** How many of the positives are found. This is recall. */
  sensitivity: Share;
  /** How many of the negatives get a negative answer. */
  specificity: Share;
  /** The positive predictive value: how many positive answers are right. This is precision. */
  ppv: Share;
  /** The negative predictive value: how many negative answers are right. */
  npv: Share;
  /** What a positive answer multiplies the odds of the class by. Infinity if none is wrong. */
  positiveLikelihoodRatio: Interval;
  /** What a negative answer multiplies those odds by. */
  negativeLikelihoodRatio: Interval;
  /** The predictive values in a population with the prevalence given. */
  atPrevalence?: {
    prevalence: number;
    ppv: number;
    npv: number;
    ppvInterval: Interval;
    npvInterval: Interval;
  };
}

/**
 * Sensitivity, specificity, both predictive values and both likelihood ratios, with their intervals.
 * The predictive values hold only where the class is as common as in the matrix. `prevalence`, a
 * share between 0 and 1, also gives them for another population. With weights there are no intervals.
 *
 * @example
 * ```ts
 * import { assertAlmostEquals, assertEquals } from "@std/assert";
 * import { ConfusionMatrix, diagnostics } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[90, 10], [10, 90]]);
 * const { ppv, atPrevalence } = diagnostics(cm, { positive: 1, prevalence: 0.01 });
 * assertEquals(ppv.estimate, 90 / 100);
 * assertAlmostEquals(atPrevalence!.ppv, 9 / (9 + 99));
 * ```
 */
export function diagnostics(
  cm: ConfusionMatrix,
  options: { positive: Label; prevalence?: number; level?: number },
): Diagnostics {
  return door("diagnostics", () => {
    checkMatrix(cm);
    checkNamed(options ?? {}, ["positive", PREVALENCE, LEVEL]);
    if (options?.positive === undefined) {
      const last = describe(cm.labels.at(-1));
      throw new BadType(`say which class the test looks for, as in { positive: ${last} }.`);
    }
    const positive = cm.labels[indexOfLabel("positive", options.positive, cm.labels)];
    return diagnosticsOf(cm, positive, options.prevalence, options.level);
  });
}

/** {@linkcode diagnostics} without its checks. The matrix may lack the positive class. */
export function diagnosticsOf(
  cm: ConfusionMatrix,
  positive: Label,
  prevalence?: number,
  level = 0.95,
): Diagnostics {
  // No answer is not a negative answer.
  const count = (rate: Fraction): CountedShare => countRate(rate, cm, positive, cm.ignore);
  const withheld = whyNoIntervals(cm);
  const shareOf = (counts: CountedShare): Share => {
    const { successes, trials } = counts, estimate = successes / trials;
    const interval = withheld ? noInterval(estimate, level, withheld) : wilsonOf(counts, level);
    return { ...interval, successes, trials };
  };
  const ratioOf = (above: CountedShare, below: CountedShare): Interval =>
    likelihoodRatio(shareOf(above), shareOf(below), correlation(above, below));
  const found = count(RECALL), cleared = count(SPECIFICITY);
  const ifPositive = ratioOf(found, count(FALSE_POSITIVE_RATE));
  const ifNegative = ratioOf(count(FALSE_NEGATIVE_RATE), cleared);
  const result = {
    positive,
    sensitivity: shareOf(found),
    specificity: shareOf(cleared),
    ppv: shareOf(count(PRECISION)),
    npv: shareOf(count(NEGATIVE_PREDICTIVE_VALUE)),
    positiveLikelihoodRatio: ifPositive,
    negativeLikelihoodRatio: ifNegative,
  };
  if (prevalence === undefined) return result;
  // Bayes' rule: the odds after an answer are the odds before it, times its likelihood ratio.
  const odds = prevalence / (1 - prevalence);
  const ppvInterval = converted(ifPositive, (ratio) => 1 / (1 + 1 / (odds * ratio)));
  const npvInterval = converted(ifNegative, (ratio) => 1 / (1 + odds * ratio));
  const [ppv, npv] = [ppvInterval.estimate, npvInterval.estimate];
  return { ...result, atPrevalence: { prevalence, ppv, npv, ppvInterval, npvInterval } };
}

function converted(interval: Interval, convert: (value: number) => number): Interval {
  const ends = [convert(interval.low), convert(interval.high)];
  const estimate = convert(interval.estimate);
  return { ...interval, estimate, low: Math.min(...ends), high: Math.max(...ends) };
}

/** How much more often the positives get an answer than the negatives do, by the log method. */
function likelihoodRatio(ofPositives: Share, ofNegatives: Share, correlation: number): Interval {
  const shares = [ofPositives, ofNegatives], { level } = ofPositives;
  const estimate = ofPositives.estimate / ofNegatives.estimate;
  const withheld = Number.isNaN(estimate) ? "the figure is undefined" : ofPositives.withheld;
  if (withheld) return noInterval(estimate, level, withheld);
  // The method fails on an empty cell. Haldane's remedy is half a sample more in every cell.
  const half = shares.some(({ estimate }) => estimate === 0 || estimate === 1) ? 0.5 : 0;
  const [a, b] = shares.map(({ estimate, trials, effectiveSize = trials }) => {
    const some = estimate * effectiveSize + half, all = effectiveSize + 2 * half;
    return { log: Math.log(some / all), variance: 1 / some - 1 / all };
  });
  // Clusters that are wrong about both classes move the two shares apart, which widens the interval.
  const together = Math.min(0, correlation);
  const variance = a.variance + b.variance - 2 * together * Math.sqrt(a.variance * b.variance);
  const reach = criticalZ(level) * Math.sqrt(variance);
  const low = Math.min(estimate, Math.exp(a.log - b.log - reach));
  return { estimate, low, high: Math.max(estimate, Math.exp(a.log - b.log + reach)), level };
}
