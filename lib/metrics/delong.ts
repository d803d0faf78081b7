// DeLong's test of two ROC AUCs on the same samples. An AUC is the mean share of the other class
// that a sample is ranked correctly against, so a gain in AUC is a mean too, with a standard error.
import type { Scored } from "./06_curves.ts";
import type { Interval } from "./11_intervals.ts";
import { type Clusters, typicalSize } from "./clusters.ts";
import { chanceBeyond, criticalZ } from "./distributions.ts";
import { highestFirst } from "./fast/sort.ts";
import { sumOf } from "./sum.ts";

/** With fewer independent samples, or clusters, of either class, the interval is too narrow. */
const FEWEST_SAMPLES = 30, FEWEST_CLUSTERS = 200;

/** The test of the other scores' gain, if the samples are enough. With clusters it is Obuchowski's. */
export function deLong(
  scored: Scored,
  others: ArrayLike<number>,
  level: number,
  clusters?: Clusters,
): { a: number; b: number; pValue: number; difference: Interval } | undefined {
  const { isPositive, amounts } = scored, rows = isPositive.length, totals = [0, 0];
  const sizes = totals.map(() => new Array<number>(clusters?.names.length ?? 0).fill(0));
  for (let row = 0; row < rows; row++) {
    totals[isPositive[row]] += amounts?.[row] ?? 1;
    if (clusters) sizes[isPositive[row]][clusters.numbers[row]] += amounts?.[row] ?? 1;
  }
  const fewest = Math.min(...totals.map((total, side) => total / typicalSize(sizes[side])));
  if (fewest < (clusters ? FEWEST_CLUSTERS : FEWEST_SAMPLES)) return undefined;

  const [a, b] = [scored.scores, others].map((scores) => placements({ ...scored, scores }, totals));
  const estimate = b.area - a.area, squares = [0, 0], moves = sizes[0].map(() => 0);
  for (let row = 0; row < rows; row++) {
    const side = isPositive[row], amount = amounts?.[row] ?? 1;
    const excess = b.shares[row] - a.shares[row] - estimate;
    squares[side] += amount * excess * excess;
    if (clusters) moves[clusters.numbers[row]] += amount * excess / totals[side];
  }
  const variance = clusters
    ? sumOf(moves, (move) => move ** 2) * moves.length / (moves.length - 1)
    : sumOf([0, 1], (side) => squares[side] / (totals[side] - 1) / totals[side]);
  const error = Math.sqrt(variance), reach = criticalZ(level) * error;
  return {
    a: a.area,
    b: b.area,
    pValue: estimate === 0 ? 1 : chanceBeyond(Math.abs(estimate) / error),
    difference: { estimate, low: estimate - reach, high: estimate + reach, level },
  };
}

/** Each sample's share of the other class that it is ranked correctly against. A tie counts half. */
function placements(
  { scores, isPositive, amounts }: Scored,
  [negatives, positives]: number[],
): { shares: Float64Array; area: number } {
  const order = highestFirst(scores), shares = new Float64Array(order.length);
  let negativesBelow = negatives, positivesAbove = 0, pairsInOrder = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    let tied = 0, tiedPositives = 0;
    for (; end < order.length && scores[order[end]] === scores[order[start]]; end++) {
      const amount = amounts?.[order[end]] ?? 1;
      tied += amount;
      tiedPositives += amount * isPositive[order[end]];
    }
    const beaten = negativesBelow - (tied - tiedPositives) / 2;
    const ofNegative = (positivesAbove + tiedPositives / 2) / positives;
    for (let i = start; i < end; i++) {
      shares[order[i]] = isPositive[order[i]] ? beaten / negatives : ofNegative;
    }
    pairsInOrder += tiedPositives * beaten;
    negativesBelow -= tied - tiedPositives;
    positivesAbove += tiedPositives;
  }
  return { shares, area: pairsInOrder / positives / negatives };
}
