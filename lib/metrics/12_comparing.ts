// Chapter 12. Is one model really better than another, or was it lucky with these samples?
import { TorchRandom } from "../random/torch_random.ts";
import type { ConfusionMatrix } from "./01_matrix.ts";
import { F1, f1 } from "./02_rates.ts";
import { divide, measure } from "./03_averages.ts";
import { accuracy, balancedAccuracy, kappa, mcc } from "./04_agreement.ts";
import type { BinaryScores } from "./06_curves.ts";
import {
  type BootstrapOptions,
  checkMetric,
  corrected,
  type Doubts,
  FEW,
  type Interval,
  type Measured,
  percentiles,
  sizeOf,
  withDefaults,
  withhold,
} from "./11_intervals.ts";
import { BadType, checkNamed, objectDoor } from "./checks/door.ts";
import { LEVEL, RESAMPLES, SEED } from "./checks/rules.ts";
import { criticalZ, twoSidedCoinTest } from "./distributions.ts";
import { type Group, groupSamples, matrixMaker } from "./fast/pairs.ts";
import { binomial } from "./fast/resample.ts";
import type { Label } from "./label.ts";
import { sumOf } from "./sum.ts";

/** Two models' answers for the same samples. */
export interface CompareInput extends BootstrapOptions {
  /** The true class of each sample. */
  actual: ArrayLike<Label>;
  /** The first model's predictions. */
  a: ArrayLike<Label>;
  /** The second model's predictions. */
  b: ArrayLike<Label>;
  /** All the classes. Without it: those that occur in any of the three lists. */
  labels?: ArrayLike<Label>;
  /** The label with which a model gives no answer. It counts as a miss, and is no class. */
  abstention?: Label;
  /** How many samples each row stands for. */
  frequencies?: ArrayLike<number>;
  /** What to measure in place of accuracy. The interval is then a paired bootstrap. */
  metric?: (cm: ConfusionMatrix) => number;
  /** What to call that metric in the verdict, such as "macro F1". */
  metricName?: string;
  /** What to call the models in the verdict. The default is A and B. */
  names?: { a: string; b: string };
}

/** How two models differ on the same samples. The optional fields are absent from 0.1.0's files. */
export interface Comparison {
  /** The number of samples. */
  total: number;
  /** How many both models got right. */
  bothRight: number;
  /** How many only the first model got right. */
  onlyA: number;
  /** How many only the second model got right. */
  onlyB: number;
  /** How many both models got wrong. */
  bothWrong: number;
  /** The exact two-sided McNemar test. It is about accuracy, whatever the metric. */
  pValue: number;
  /** Whether `a`, `b` and `difference` are accuracies or values of your own metric. */
  metric: "accuracy" | "custom";
  /** The first model's score. */
  a: number;
  /** The second model's score. */
  b: number;
  /** b − a. */
  difference: Interval;
  /** What the models are called. */
  names?: { a: string; b: string };
  /** What the metric is called. */
  metricName?: string;
  /** The test of the metric: McNemar's for accuracy, and otherwise a paired permutation test. */
  metricPValue?: number;
  /** The model that scores higher by that test, or null if the samples cannot tell. */
  better?: "a" | "b" | null;
  /** Both models' macro F1, whatever the metric. */
  macroF1?: { a: number; b: number };
  /** Up to five classes whose F1 differs most, the largest change first. */
  movedMost?: MovedClass[];
}

/** One class's F1 under two models. A 0/0 counts as 0. */
export interface MovedClass {
  /** The class. */
  label: Label;
  /** How many samples really are of it. */
  support: number;
  /** Its F1 under the first model. */
  a: number;
  /** Its F1 under the second model. */
  b: number;
}

/**
 * Is one model really better than another? Only the samples that exactly one of them gets right
 * are evidence: if the models were equally good, those would split like tosses of a fair coin.
 * With `metric`, the interval and the verdict are about that metric.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { compare } from "@confusion/lab";
 *
 * const result = compare({ actual: [1, 1, 1], a: [1, 1, 0], b: [1, 0, 1], frequencies: [25, 3, 12] });
 * assertEquals([result.onlyA, result.onlyB, result.pValue], [3, 12, 0.03515625]);
 * ```
 */
export function compare(input: CompareInput): Required<Comparison> {
  return objectDoor("compare", arguments, () => {
    if ((input as { weights?: unknown })?.weights !== undefined) {
      throw new BadType(
        "a test needs independent samples, so it takes no weights. " +
          "If each row stands for several samples, pass frequencies.",
      );
    }
    const lists = ["actual", "a", "b", "labels", "abstention", "frequencies"];
    checkNamed(input, [...lists, "metric", "metricName", "names", SEED, RESAMPLES, LEVEL]);
    return compareChecked(input);
  });
}

function compareChecked(input: CompareInput): Required<Comparison> {
  const resampling = withDefaults(input), { groups, labels } = groupSamples(input);
  const count = (aIsRight: boolean, bIsRight: boolean): number =>
    sumOf(
      groups,
      ({ actual, a, b, count }) =>
        (a === actual) === aIsRight && (b === actual) === bIsRight ? count : 0,
    );
  const total = sumOf(groups, (group) => group.count);
  const onlyA = count(true, false), onlyB = count(false, true);

  const { metric = accuracy } = input,
    isAccuracy = metric === accuracy,
    checked = checkMetric(metric);
  const matricesOf = (some: readonly Group[]): ReturnType<typeof matrixMaker>[] =>
    (["a", "b"] as const).map((model) => matrixMaker(some, model, labels, input));
  const gainOf: GainOf = (some) => {
    const makers = matricesOf(some);
    return (sizes) => {
      const [a, b] = makers.map((matrixOf) => measure(checked, matrixOf(sizes)));
      return { value: b.value - a.value, metUndefined: a.metUndefined || b.metUndefined };
    };
  };
  const counts = groups.map((group) => group.count);
  const [matrixA, matrixB] = matricesOf(groups).map((matrixOf) => matrixOf(counts));
  const both = (of: (cm: ConfusionMatrix) => number): { a: number; b: number } => (
    { a: measure(of, matrixA).value, b: measure(of, matrixB).value }
  );

  const pValue = twoSidedCoinTest(onlyA, onlyB);
  const metricPValue = isAccuracy ? pValue : swapTest(groups, gainOf, resampling);
  const difference = isAccuracy
    ? accuracyDifference(onlyA, onlyB, total, resampling.level)
    : metricDifference(groups, gainOf, sizeOf(matrixA), resampling);
  return {
    total,
    bothRight: count(true, true),
    onlyA,
    onlyB,
    bothWrong: count(false, false),
    pValue,
    metric: isAccuracy ? "accuracy" : "custom",
    ...both(checked),
    difference,
    ...namesOf(input),
    metricPValue,
    better: betterModel(metricPValue, difference),
    macroF1: both((cm) => f1(cm, { average: "macro" })),
    movedMost: movedMost(matrixA, matrixB),
  };
}

/** The model that a test shows to score higher, or null if the samples cannot tell. */
export function betterModel(pValue: number, { estimate, level }: Interval): "a" | "b" | null {
  if (!(pValue < 1 - level)) return null;
  return estimate > 0 ? "b" : "a";
}

const NAMES_OF_METRICS = /* @__PURE__ */ new Map<unknown, string>([
  [accuracy, "accuracy"],
  [balancedAccuracy, "balanced accuracy"],
  [mcc, "MCC"],
  [kappa, "kappa"],
]);

function namesOf(input: CompareInput): Required<Pick<Comparison, "names" | "metricName">> {
  const { names = { a: "A", b: "B" }, metric = accuracy } = input;
  const { metricName = NAMES_OF_METRICS.get(metric) ?? "your metric" } = input;
  if (![names?.a, names?.b, metricName].every((name) => typeof name === "string")) {
    throw new BadType(
      'compare: names must be text, as in names: { a: "old", b: "new" }, metricName: "macro F1".',
    );
  }
  return { names: { a: names.a, b: names.b }, metricName };
}

const MOST_MOVED = 5;

/** The classes whose F1 differs most between two matrices that have the same labels. */
function movedMost(a: ConfusionMatrix, b: ConfusionMatrix): MovedClass[] {
  const after = b.classes;
  const distance = (one: MovedClass): number => Math.abs(one.b - one.a);
  return a.classes
    .map((before, i) => ({
      label: before.label,
      support: before.support,
      a: divide(F1, before, () => 0),
      b: divide(F1, after[i], () => 0),
    }))
    .filter((one) => distance(one) > 0)
    .sort((x, y) => distance(y) - distance(x) || y.support - x.support)
    .slice(0, MOST_MOVED);
}

/**
 * Bonett and Price's paired interval. It adds one sample to each kind of disagreement, so it keeps
 * its width where there are few of them and a bootstrap would shrink to nothing.
 */
function accuracyDifference(
  onlyA: number,
  onlyB: number,
  total: number,
  level: number,
): Interval {
  const shareA = (onlyA + 1) / (total + 2), shareB = (onlyB + 1) / (total + 2);
  const centre = shareB - shareA;
  const reach = criticalZ(level) * Math.sqrt((shareA + shareB - centre ** 2) / (total + 2));
  const estimate = (onlyB - onlyA) / total;
  return {
    estimate,
    low: Math.max(-1, Math.min(estimate, centre - reach)),
    high: Math.min(1, Math.max(estimate, centre + reach)),
    level,
  };
}

/** The paired bootstrap: both models are judged on each resample. */
function metricDifference(
  groups: readonly Group[],
  gainOf: GainOf,
  doubts: Doubts,
  resampling: Required<BootstrapOptions>,
): Interval {
  const counts = groups.map(({ count }) => count);
  const [spread] = percentiles(counts, (drawn) => drawn, [gainOf(groups)], resampling);
  const interval = corrected(spread, doubts);
  const disputed = sumOf(groups, ({ a, b, count }) => a === b ? 0 : count);
  return disputed > 0 && disputed < FEW
    ? withhold(interval, `the models differ on fewer than ${FEW} samples`)
    : interval;
}

/** For some groups of samples, the function from their sizes to b's score minus a's. */
type GainOf = (groups: readonly Group[]) => (sizes: number[]) => Measured;

/**
 * The two-sided paired permutation test. If the models were alike, it would not matter which of a
 * sample's two answers came from which. So toss a coin for each sample, swap its answers on heads,
 * and see how often the gap is as wide as the real one.
 */
function permutationTest(
  real: number,
  afterSwapping: (random: TorchRandom) => number,
  { seed, resamples }: { seed: number; resamples: number },
): number {
  if (Number.isNaN(real)) return NaN;
  const random = new TorchRandom(seed);
  let asWide = 1; // the real answers are one of the ways that the coins can fall
  for (let i = 0; i < resamples; i++) {
    if (!(Math.abs(afterSwapping(random)) < Math.abs(real) * (1 - 1e-9))) asWide++;
  }
  return asWide / (resamples + 1);
}

function swapTest(
  groups: readonly Group[],
  gainOf: GainOf,
  resampling: Required<BootstrapOptions>,
): number {
  const disputed = groups.filter(({ a, b }) => a !== b);
  const agreed = groups.filter(({ a, b }) => a === b);
  const mirrored = disputed.map((group) => ({ ...group, a: group.b, b: group.a }));
  const gain = gainOf([...mirrored, ...disputed, ...agreed]);
  const counts = [...disputed, ...agreed].map(({ count }) => count);
  const after = (swaps: number[]): number =>
    gain(swaps.concat(counts.map((count, i) => count - (swaps[i] ?? 0)))).value;
  const swapped = (random: TorchRandom): number =>
    after(disputed.map(({ count }) => binomial(count, 0.5, random)));
  return permutationTest(after(disputed.map(() => 0)), swapped, resampling);
}

/** Two models' areas on the same samples, with a paired bootstrap and a paired permutation test. */
export function compareScores(
  { actual, scores, positive }: BinaryScores,
  others: ArrayLike<number>,
  area: (input: BinaryScores) => number,
): Pick<Required<Comparison>, "a" | "b" | "difference" | "metricPValue" | "better"> {
  // An area depends only on the order. As ranks, two models' scores can change places.
  const a = ranks(scores), b = ranks(others), resampling = withDefaults({ resamples: 500 });
  const isPositive = Array.from(actual, (label) => label === positive);
  function gain(first: number[], second: number[], frequencies?: number[]): number {
    const drawn = (kind: boolean): boolean =>
      isPositive.some((one, i) => one === kind && frequencies?.[i] !== 0);
    if (!drawn(true) || !drawn(false)) return NaN;
    const of = (scores: number[]): number => area({ actual, scores, positive, frequencies });
    return of(second) - of(first);
  }
  const [before, after] = [a, b].map((scores) => area({ actual, scores, positive }));
  const [spread] = percentiles(a.map(() => 1), (counts) => counts, [
    (counts) => ({ value: gain(a, b, counts) }),
  ], resampling);
  const difference = corrected(spread, { samples: a.length, classes: 2 });
  const metricPValue = permutationTest(after - before, (random) => {
    const swaps = a.map(() => random.nextUint32() % 2 === 1);
    return gain(a.map((one, i) => swaps[i] ? b[i] : one), b.map((one, i) => swaps[i] ? a[i] : one));
  }, resampling);
  const better = betterModel(metricPValue, difference);
  return { a: before, b: after, difference, metricPValue, better };
}

/** Each score's place among them all. Equal scores share the middle of their places. */
function ranks(scores: ArrayLike<number>): number[] {
  const places = new Map<number, [first: number, last: number]>();
  Float64Array.from(scores).sort()
    .forEach((score, i) => places.set(score, [places.get(score)?.[0] ?? i, i]));
  return Array.from(scores, (score) => (places.get(score)![0] + places.get(score)![1]) / 2);
}
