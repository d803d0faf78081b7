// An interval and a test for any figure. The jackknife leaves out each sample, or each cluster, in
// turn, and sees how far the figure moves. That shows only what the test set holds: after 10 right
// answers in 10, nothing moves. So the figure is also tried with samples that it may lack by chance.
import { TorchRandom } from "../random/torch_random.ts";
import type { Measured } from "./03_averages.ts";
import type { BootstrapInterval, BootstrapOptions } from "./11_intervals.ts";
import { designEffect, typicalSize } from "./clusters.ts";
import { chanceBeyond, criticalT, criticalZ, lastWhere } from "./distributions.ts";
import { countedSamples } from "./fast/count.ts";
import { binomial } from "./fast/resample.ts";
import { sortedBy } from "./fast/sort.ts";
import { sum, sumOf } from "./sum.ts";

/** A figure, as a function of how many samples there are of each kind. */
export interface Study {
  counts: readonly number[];
  valueOf(counts: number[]): Measured;
  /** The true class of each kind. */
  truths: ArrayLike<number>;
  /** Lists of kinds that might have occurred. Those of one list move the figure the same way. */
  surprises: number[][];
  clusters?: Parts;
}

/** Samples divided into parts: entry i puts `amounts[i]` samples of a kind into a part. */
export interface Parts {
  count: number;
  parts: ArrayLike<number>;
  kinds: ArrayLike<number>;
  /** Without it: 1. */
  amounts?: ArrayLike<number>;
}

/** Where there are too many samples to leave out one by one, they are left out in so many parts. */
const MOST_PARTS = 400;

/**
 * The jackknife's t interval. Each end also allows for z² surprises, which is what Wilson's
 * interval does after a perfect score; the two distances add up as squares. `pValue` tests whether
 * the figure is 0, and is below 1 − `level` exactly if the interval leaves 0 out.
 */
export function jackknife(
  study: Study,
  resampling: Required<BootstrapOptions>,
): { interval: BootstrapInterval; pValue: () => number } {
  const { counts, clusters } = study, { level } = resampling;
  const estimate = study.valueOf([...counts]).value;
  const independent = leaveOut(study, estimate, resampling);
  const { variance, bias, parts, ...tried } = clusters
    ? leaveOut(study, estimate, resampling, clusters)
    : independent;
  const interval = { estimate, low: NaN, high: NaN, level, ...tried };
  if (Number.isNaN(estimate) || !Number.isFinite(variance + bias)) {
    const tooFew = `there are too few ${clusters ? "clusters" : "samples"}`;
    const withheld = Number.isNaN(estimate) ? "the figure is undefined" : tooFew;
    return { interval: { ...interval, withheld }, pValue: () => NaN };
  }

  const surprises = strongestSurprises(study, estimate).map(({ kind, move }) => {
    const size = clusters ? clusterSizeOf(study.truths[kind], study) : 1;
    return { kind, rows: designEffect(variance, independent.variance, move, size) };
  });
  const endsAt = (z: number): [low: number, high: number] => {
    const reach = criticalT(z, parts - 1) * Math.sqrt(variance);
    const moves = surprises.map(({ kind, rows }) =>
      valueWith(study, [kind], z * z * rows) - estimate || 0
    );
    // Small classes bias some figures. The interval holds the estimate with and without its bias.
    return [
      estimate - Math.max(0, bias) - Math.hypot(reach, Math.min(0, ...moves)),
      estimate - Math.min(0, bias) + Math.hypot(reach, Math.max(0, ...moves)),
    ];
  };
  const z = criticalZ(level), [low, high] = endsAt(z);
  const leavesOutZero = (z: number): boolean => {
    const [low, high] = endsAt(z);
    return low > 0 || high < 0;
  };
  const [from, to] = leavesOutZero(z) ? [z, 9] : [0, z];
  const pValue = (): number => chanceBeyond(lastWhere(leavesOutZero, from, to));
  return { interval: { ...interval, ...withinRange(study, low, high) }, pValue };
}

/** What leaving out each part in turn shows. Without clusters, a part is a single sample. */
function leaveOut(
  study: Study,
  estimate: number,
  { seed, resamples }: Required<BootstrapOptions>,
  clusters?: Parts,
): Record<"variance" | "bias" | "parts" | "resamples" | "undefinedCount", number> {
  const { counts } = study;
  const kinds = [...counts.keys()].filter((kind) => counts[kind] > 0);
  // All samples of a kind give the same move, so one of them can stand for all.
  const oneOfEach = { count: kinds.length, parts: [...kinds.keys()], kinds };
  let divided: Parts = clusters ?? oneOfEach;
  if (divided.count > resamples) {
    divided = dealt(clusters ?? counts, Math.min(resamples, MOST_PARTS), new TorchRandom(seed));
  }
  const results = withoutEachPart(study, divided);
  const moves = results.map(({ value }, i) => (
    { move: value - estimate, times: divided === oneOfEach ? counts[kinds[i]] : 1 }
  ));
  const parts = sumOf(moves, ({ times }) => times);
  const mean = sumOf(moves, ({ move, times }) => move * times) / parts;
  return {
    variance: sumOf(moves, ({ move, times }) => (move - mean) ** 2 * times) * (parts - 1) / parts,
    bias: Math.abs(mean) < 1e-14 ? 0 : (parts - 1) * mean, // less than that is rounding
    parts,
    resamples: results.length,
    undefinedCount: results.filter(isUndefined).length,
  };
}

/** Deals whole clusters, or else single samples, at random into so many parts. */
function dealt(given: Parts | readonly number[], count: number, random: TorchRandom): Parts {
  if ("parts" in given) {
    const places = random.randperm(given.count);
    const parts = new Int32Array(given.parts).map((part) => places[part] % count);
    return { ...given, count, parts };
  }
  const parts: number[] = [], kinds: number[] = [], amounts: number[] = [];
  given.forEach((left, kind) => {
    const isFew = left < count;
    for (let part = 0; left > 0; part++) {
      const amount = isFew ? 1 : binomial(left, 1 / (count - part), random);
      parts.push(isFew ? random.nextUint32() % count : part);
      kinds.push(kind);
      amounts.push(amount);
      left -= amount;
    }
  });
  return { count, parts, kinds, amounts };
}

/** The figure without each part in turn. */
function withoutEachPart(study: Study, { count, parts, kinds, amounts }: Parts): Measured[] {
  const entries = sortedBy(countedSamples(parts.length), parts, count), total = sum(study.counts);
  let next = 0;
  return Array.from({ length: count }, (_, part) => {
    const rest = study.counts.slice();
    for (; parts[entries[next]] === part; next++) {
      rest[kinds[entries[next]]] -= amounts?.[entries[next]] ?? 1;
    }
    return scaled(study, rest, total);
  });
}

/** Whether a figure met a 0/0, or is NaN for another reason. */
export function isUndefined({ value, metUndefined }: Measured): boolean {
  return metUndefined || Number.isNaN(value);
}

/** The figure of other counts, brought to the true total, so that a sum of costs works too. */
function scaled(study: Study, counts: number[], total: number): Measured {
  const factor = total / sum(counts);
  if (!Number.isFinite(factor)) return { value: NaN };
  for (let kind = 0; kind < counts.length; kind++) counts[kind] *= factor;
  return study.valueOf(counts);
}

/** The figure with so many more samples of each of some kinds. */
export function valueWith(study: Study, kinds: readonly number[], more: number): number {
  const counts = [...study.counts];
  for (const kind of kinds) counts[kind] += more;
  return scaled(study, counts, sum(study.counts)).value;
}

/** From each list of surprises, one that moves the figure far. It is found by halving the list. */
export function strongestSurprises(
  study: Study,
  estimate: number,
): { kind: number; move: number }[] {
  const moveOf = (kinds: number[]): number => Math.abs(valueWith(study, kinds, 1) - estimate) || 0;
  return study.surprises.map((kinds) => {
    while (kinds.length > 1) {
      const first = kinds.slice(0, kinds.length >> 1), second = kinds.slice(first.length);
      kinds = moveOf(first) >= moveOf(second) ? first : second;
    }
    return { kind: kinds[0], move: moveOf(kinds) };
  });
}

/** Most figures end at 1, and at 0 or −1. Very many surprises show whether this one does. */
export function withinRange(
  study: Study,
  low: number,
  high: number,
): { low: number; high: number } {
  const many = 1000 * sum(study.counts);
  const seen = [[], ...study.surprises].map((kinds) => valueWith(study, kinds, many) || 0);
  const floor = [0, -1].find((limit) => Math.min(...seen) >= limit - 1e-12) ?? -Infinity;
  return {
    low: Math.max(floor, low),
    high: Math.max(...seen) <= 1 + 1e-12 ? Math.min(1, high) : high,
  };
}

/** How many rows of one true class a cluster typically has. */
function clusterSizeOf(truth: number, { clusters, truths }: Study): number {
  const { count, parts, kinds, amounts } = clusters!, sizes = new Array<number>(count).fill(0);
  for (let i = 0; i < parts.length; i++) {
    if (truths[kinds[i]] === truth) sizes[parts[i]] += amounts?.[i] ?? 1;
  }
  return typicalSize(sizes);
}
