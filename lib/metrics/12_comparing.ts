// Chapter 12. Is one model really better than another, or was it lucky with these samples?
import { type ConfusionMatrix, matrixOfNumbers } from "./01_matrix.ts";
import { F1, f1 } from "./02_rates.ts";
import { divide, measure } from "./03_averages.ts";
import { accuracy, balancedAccuracy, kappa, mcc } from "./04_agreement.ts";
import { areaUnderPrecisionRecall, areaUnderRoc, type BinaryScores, rocAuc } from "./06_curves.ts";
import {
  type BootstrapOptions,
  type Interval,
  noInterval,
  wilson,
  withDefaults,
} from "./11_intervals.ts";
import { BadType, checkSameLength, objectDoor } from "./checks/door.ts";
import { checkFinite, readBinary } from "./checks/scores.ts";
import { checkMetric, readPairs } from "./checks/uncertainty.ts";
import { numberClusters } from "./clusters.ts";
import { deLong } from "./delong.ts";
import { chanceOfAtLeast, lastWhere, twoSidedCoinTest } from "./distributions.ts";
import { studyOfAreas, studyOfMetric } from "./fast/studies.ts";
import { jackknife, type Study } from "./jackknife.ts";
import type { Label } from "./label.ts";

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
  /** What each row belongs to, such as a patient. The tests and the interval then respect that. */
  clusters?: ArrayLike<Label>;
  /** What to measure in place of accuracy. The test and the interval are then the jackknife's. */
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
  /** The test of accuracy, whatever the metric: McNemar's, or with clusters the jackknife's. */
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
  /** The test of the metric: it is below 1 − `level` exactly if `difference` leaves 0 out. */
  metricPValue?: number;
  /** The name of that test. */
  test?: string;
  /** How many clusters the rows form, if they were given. */
  clusterCount?: number;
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
  /** How many samples really belong to it. */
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
export function compare(
  input: CompareInput,
): Required<Omit<Comparison, "clusterCount">> & Comparison {
  return objectDoor("compare", arguments, () => compareTwo(input));
}

function compareTwo(input: CompareInput): ReturnType<typeof compare> {
  const answers = readPairs(input), { tally, clusters } = answers, resampling = withDefaults(input);
  const { lists: [actual, a, b], amounts } = answers;
  const rights = [[0, 0], [0, 0]]; // [whether a is right][whether b is right]
  for (let i = 0; i < actual.length; i++) {
    rights[+(a[i] === actual[i])][+(b[i] === actual[i])] += amounts?.[i] ?? 1;
  }
  const [[bothWrong, onlyB], [onlyA, bothRight]] = rights;
  const [matrixA, matrixB] = [a, b]
    .map((predicted) => matrixOfNumbers({ ...tally, actual, predicted, amounts }));
  const { total } = matrixA;
  const both = (of: (cm: ConfusionMatrix) => number): { a: number; b: number } => (
    { a: measure(of, matrixA).value, b: measure(of, matrixB).value }
  );
  const { metric = accuracy } = input, checked = checkMetric(metric), scores = both(checked);
  const ofAccuracy = clusters
    ? jackknifeTest(studyOfMetric(accuracy, answers), resampling)
    : mcNemarTest(onlyA, onlyB, total, resampling.level);
  return {
    total,
    bothRight,
    onlyA,
    onlyB,
    bothWrong,
    pValue: ofAccuracy.metricPValue,
    metric: metric === accuracy ? "accuracy" : "custom",
    ...scores,
    ...metric === accuracy
      ? ofAccuracy
      : jackknifeTest(studyOfMetric(checked, answers), resampling),
    ...namesOf(input),
    ...clusters && { clusterCount: clusters.names.length },
    macroF1: both((cm) => f1(cm, { average: "macro" })),
    movedMost: movedMost(matrixA, matrixB),
  };
}

/** A test, with the interval and the verdict that go with it. */
type Verdict = Pick<Required<Comparison>, "difference" | "metricPValue" | "test" | "better">;

function verdict(test: string, metricPValue: number, difference: Interval): Verdict {
  return { difference, metricPValue, test, better: betterModel(metricPValue, difference) };
}

/**
 * McNemar's exact test. The gain in accuracy is the share of samples that only one model gets
 * right, times the lead among those. The share gets Wilson's interval. The lead gets Clopper and
 * Pearson's, which goes with the test, so the ends have the sign that the test gives them.
 */
function mcNemarTest(onlyA: number, onlyB: number, total: number, level: number): Verdict {
  const disputed = onlyA + onlyB, pValue = twoSidedCoinTest(onlyA, onlyB);
  const share = wilson({ successes: disputed, trials: total, level });
  /** The lower end of the gain of the model that has the `wins`. */
  const leastGain = (wins: number, losses: number): number => {
    const isTooLow = (chance: number): boolean =>
      chanceOfAtLeast(wins, disputed, chance) < (1 - level) / 2;
    const isShown = pValue < 1 - level && wins > losses;
    const lead = (wins - losses) / disputed || 0;
    const leastLead = 2 * (isShown ? lastWhere(isTooLow, 0.5, 1) : lastWhere(isTooLow, 0, 0.5)) - 1;
    // The two errors add up as squares. That of the share shrinks as the lead nears 0.
    const ofShare = isShown
      ? Math.sqrt(leastLead * (2 * lead - leastLead)) * (share.estimate - share.low)
      : leastLead * (share.high - share.estimate);
    return lead * share.estimate - Math.hypot((lead - leastLead) * share.estimate, ofShare);
  };
  const low = Math.max(-1, leastGain(onlyB, onlyA)), high = Math.min(1, -leastGain(onlyA, onlyB));
  const estimate = (onlyB - onlyA) / total;
  return verdict("exact McNemar test", pValue, { estimate, low, high, level });
}

/** Tests whether the figure is the same for both models, however unlike their answers are. */
function jackknifeTest(study: Study, resampling: Required<BootstrapOptions>): Verdict {
  const { interval, pValue } = jackknife(study, resampling);
  const test = study.clusters ? "paired jackknife test of clusters" : "paired jackknife test";
  return verdict(test, pValue(), interval);
}

/** The jackknife walks down the scores a thousand times, which for this many takes seconds. */
const MOST_SCORES = 100_000;

/** Two models' areas on the same samples: by DeLong's test where that holds, else the jackknife. */
export function compareScores(
  input: BinaryScores,
  others: ArrayLike<number>,
  area: (input: BinaryScores) => number,
): Verdict & { a: number; b: number } {
  const scored = readBinary(input), resampling = withDefaults({}), { level } = resampling;
  checkSameLength({ actual: input.actual, scores: others });
  for (const scores of [input.scores, others]) checkFinite("scores", scores);
  const clusters = input.clusters && numberClusters(input.clusters);
  const found = area === rocAuc && deLong(scored, others, level, clusters);
  if (found) {
    const test = clusters ? "DeLong's test for clusters" : "DeLong's test";
    return { a: found.a, b: found.b, ...verdict(test, found.pValue, found.difference) };
  }
  const hasBoth = [0, 1].every((side) =>
    scored.isPositive.some((is, row) => is === side && scored.amounts?.[row] !== 0)
  );
  const [a, b] = [input.scores, others].map((scores) => hasBoth ? area({ ...input, scores }) : NaN);
  if (!hasBoth || others.length > MOST_SCORES) {
    const withheld = hasBoth
      ? "the jackknife takes 100,000 rows at most, so compare a sample of them"
      : "only one class occurs";
    return { a, b, ...verdict("no test", NaN, noInterval(b - a, level, withheld)) };
  }
  const of = area === rocAuc ? areaUnderRoc : areaUnderPrecisionRecall;
  return { a, b, ...jackknifeTest(studyOfAreas(of, scored, others, clusters), resampling) };
}

/**
 * Among many tests, some p-values are small by luck. Holm's method multiplies the smallest by the
 * number of tests, the next by one less, and so on. A test that gave NaN does not count.
 */
export function holm(pValues: readonly number[]): number[] {
  const order = [...pValues.keys()].filter((i) => !Number.isNaN(pValues[i]))
    .sort((i, j) => pValues[i] - pValues[j]);
  const adjusted = [...pValues];
  let largest = 0; // A larger p-value is never adjusted to less than a smaller one was.
  order.forEach((i, rank) => {
    largest = Math.max(largest, (order.length - rank) * pValues[i]);
    adjusted[i] = Math.min(1, largest);
  });
  return adjusted;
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
      'names must be text, as in names: { a: "old", b: "new" }, metricName: "macro F1".',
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
