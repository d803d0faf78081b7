// Where the percentile interval is known to miss the truth, it is moved, widened or withheld.
// tools/dev/coverage.ts measures the result.
import type { BootstrapInterval } from "./bootstrap.ts";
import type { Spread } from "./percentile.ts";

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
