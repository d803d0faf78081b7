// `compareModels`: two or more models on the same samples. Each model is measured, each pair is
// tested, and the tests are corrected for their number. The result is a stored format.
import { type ConfusionMatrix, confusionMatrix } from "../metrics/01_matrix.ts";
import { PRECISION, RECALL, REPORTED_RATES } from "../metrics/02_rates.ts";
import { divide, measure, type Selection } from "../metrics/03_averages.ts";
import { accuracy } from "../metrics/04_agreement.ts";
import {
  areasAndCurves,
  averagePrecision,
  type BinaryScores,
  rocAuc,
} from "../metrics/06_curves.ts";
import { bootstrap, type Interval, wilsonInterval, withDefaults } from "../metrics/11_intervals.ts";
import {
  betterModel,
  compare,
  type CompareInput,
  compareScores,
  type Comparison,
  holm,
} from "../metrics/12_comparing.ts";
import { areaIntervals } from "../metrics/area_intervals.ts";
import { checkOptions, door, isList } from "../metrics/checks/door.ts";
import { studyOfMatrix } from "../metrics/fast/studies.ts";
import { jackknife } from "../metrics/jackknife.ts";
import { compareLabels, type Label } from "../metrics/label.ts";
import { describe, describeAll } from "../text/format.ts";
import { weightedKappa } from "./abstention.ts";
import { type Cut, type EvaluationInput, originOf } from "./evaluation.ts";
import { FigureError, type Gates } from "./gates.ts";
import { AVERAGES, type Metric, METRICS, OVERALL } from "./metrics.ts";
import { notWorse } from "./not_worse.ts";
import type { Note, UndefinedValue } from "./report.ts";

/** One model's answers. */
export interface Rival {
  /** Its class for each sample. */
  predicted: ArrayLike<Label>;
  /** Its score for the positive class, to compare by "rocAuc" or "averagePrecision". */
  scores?: ArrayLike<number>;
  /** The threshold that turned those scores into `predicted`. It is only reported. */
  threshold?: number;
}

/** What {@linkcode compareModels} judges. The result of `readPredictions` on several files is one. */
export interface ModelsInput
  extends
    Cut,
    Pick<EvaluationInput, "ordered" | "notes" | "dropped">,
    Partial<Pick<CompareInput, "actual" | "labels" | "abstention" | "frequencies" | "clusters">> {
  /** Two or more models, the old one first. */
  models?: readonly Rival[];
  /** How `readPredictions` gives the truth, the labels, the frequencies and the clusters. */
  pairs?: CompareInput;
  /** The same, for each group on its own. */
  groups?: readonly (ModelsInput & { group: Label })[];
  /** Rows to be listed. */
  changed?: readonly ChangedRow[];
  /** The name of the column that played each role. */
  columns?: { predicted?: string; score?: string; against?: string; id?: string };
}

/** A row in which a later model answers otherwise than the first. */
export interface ChangedRow {
  /** Where it stands in the first file. */
  line: number;
  /** Its true class. */
  actual: Label;
  /** The first model's answer. */
  a: Label;
  /** The later model's answer. */
  b: Label;
  /** The position of that model in `models`. */
  model: number;
  /** The text of each column that was asked for. */
  shown: Record<string, string>;
}

/** How one model does. A 0/0 is NaN. */
export interface ModelFigures {
  /** What it is called. */
  name: string;
  /** Its value of the metric. */
  value: number;
  /** The interval of that value, among three or more models. Not for a group. */
  interval?: Interval & { method: string };
  /** Where its scores were cut. */
  threshold?: number;
  /** Its rates for each class. Not for a group. */
  classes?: { label: Label; support: number; precision: number; recall: number }[];
}

/** The test of two models' values. */
export interface ModelPair extends Pick<Comparison, "onlyA" | "onlyB" | "difference" | "test"> {
  /** The earlier model's name. */
  a: string;
  /** The later model's name. */
  b: string;
  /** The test of the metric, as if it were the only test. So is `difference`. */
  pValue: number;
  /** With Holm's correction for all the pairs, and in a group for all the groups too. */
  adjustedPValue: number;
  /** The name of the model that scores higher by the corrected test, or null. */
  better: string | null;
  /** Present if `difference` rests on a 0/0. */
  undefined?: UndefinedValue[];
}

/** Models on one set of samples. With exactly two, it also has all that `compare` gives. */
export interface Standings extends Partial<Comparison> {
  /** The number of samples. */
  total: number;
  /** Each model, in the order given. */
  models: ModelFigures[];
  /** The first with the second, the first with the third, and so on. */
  pairs: ModelPair[];
  /** Which of `a`, `b` and `difference` are 0/0, if any are. */
  undefined?: UndefinedValue[];
}

/** What `confusion compare` stores, and {@linkcode compareModels} gives. */
export interface ComparisonReport extends Standings, Cut, Pick<ModelsInput, "changed" | "columns"> {
  /** The version of this format. */
  formatVersion: 1;
  /** Each group's standings. The command's JSON then has all else under `pooled`. */
  groups?: (Standings & { group: Label })[];
  /** What the reader chose, skipped or converted. */
  notes: Note[];
  /** How many rows the reader left out. */
  dropped: number;
}

/**
 * All that `confusion compare` says, as plain data: each model's figure and its precision and recall
 * for each class, and a paired test of each two models, with Holm's correction. `metric` is a name
 * as for `--metric`, and by default "accuracy". `show()` and `formatReport` take the result.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { compareModels } from "@confusion/lab";
 *
 * const models = [[0, 0], [1, 0], [1, 1]].map((predicted) => ({ predicted }));
 * const input = { actual: [1, 1], frequencies: [3, 5], models };
 * const { pairs } = compareModels(input, { names: ["v1", "v2", "v3"] });
 * assertEquals(pairs.map(({ better }) => better), [null, "v3", null]);
 * assertEquals([pairs[1].pValue, pairs[1].adjustedPValue], [2 / 2 ** 8, 6 / 2 ** 8]);
 * ```
 */
export function compareModels(
  input: ModelsInput,
  options: { metric?: string; names?: readonly string[] } = {},
): ComparisonReport {
  checkOptions("compareModels", options, ["metric", "names"]);
  const { models, actual, pairs } = input ?? {}, { names, metric = "" } = options;
  const areModels = Array.isArray(models) && models.every((one) => isList(one?.predicted));
  if (!areModels || models.length < 2 || !isList(actual ?? pairs?.actual)) {
    throw new TypeError(
      "compareModels: needs what readPredictions gives for several models, or " +
        "{ actual, models: [{ predicted }, { predicted }] }.",
    );
  }
  const areNames = names === undefined || (Array.isArray(names) && names.length === models.length);
  if (!areNames || ![metric, ...names ?? []].every((text) => typeof text === "string")) {
    throw new TypeError(
      'compareModels: give a name for each model and the metric as text, as in { names: ["old", ' +
        '"new"], metric: "macro.f1" }.',
    );
  }
  return door("compareModels", () => evaluateModels(input, options));
}

/** What the command and the page ask of a comparison. */
export interface Asked {
  /** The figure by which the models are compared. */
  metric?: string;
  /** What the models are called. */
  names?: readonly string[];
  failIfWorse?: boolean;
}

/** {@linkcode compareModels}, with its gate. */
export function evaluateModels(input: ModelsInput, asked: Asked): ComparisonReport & Gates {
  const { positive, threshold, lowerIsPositive, changed, groups, columns } = input;
  const whole = samplesOf(input), { models } = whole;
  const metric = yardstick(asked.metric ?? "accuracy", whole.labels, input);
  // Without names of their own, two models are called after their columns.
  const ofColumns = [...new Set([columns?.predicted ?? columns?.score, columns?.against])]
    .filter((name) => name !== undefined);
  const letters = models.map((_, i) => i < 26 ? String.fromCharCode(65 + i) : `${i + 1}`);
  const names = distinct(asked.names ?? (ofColumns.length === models.length ? ofColumns : letters));

  function standings({ models: rivals, ...samples }: Samples, isWhole: boolean): Standings {
    const { abstention: ignore, labels, ...rows } = samples, { of, undefinedWhen: reason } = metric;
    const scoresOf = (i: number): BinaryScores => (
      { ...rows, scores: rivals[i].scores!, positive: positive! }
    );
    const test = (i: number, j: number): Comparison => {
      const lists = { a: rivals[i].predicted, b: rivals[j].predicted };
      const called = asked.names && { a: names[i], b: names[j] }, metricName = metric.name;
      const found = compare({ ...samples, ...lists, names: called, metric: of, metricName });
      if (of) return found;
      const area = metric.id === "rocAuc" ? rocAuc : averagePrecision;
      return { ...found, ...compareScores(scoresOf(i), rivals[j].scores!, area), metric: "custom" };
    };
    const marks = (figures: Record<string, number>): Pick<Standings, "undefined"> => {
      const gaps = Object.keys(figures).filter((name) => Number.isNaN(figures[name]));
      if (gaps.length === 0 || !reason) return {};
      return { undefined: gaps.map((metric) => ({ metric, label: null, reason })) };
    };

    const places = names.flatMap((_, i) => [...names.keys()].slice(i + 1).map((j) => [i, j]));
    const tests = places.map(([i, j]) => test(i, j));
    const models = rivals.map(({ predicted, threshold }, i): ModelFigures => {
      const cm = confusionMatrix({ ...rows, labels, ignore, predicted });
      const tested = i === 0 ? tests[0].a : tests[i - 1].b;
      // A metric that is itself 0/0 has a stand-in value, which a reader and a gate must not trust.
      const value = of && reason && measure(of, cm).metUndefined ? NaN : tested;
      const hasInterval = isWhole && rivals.length > 2 && !Number.isNaN(value);
      return {
        name: names[i],
        value,
        ...hasInterval && { interval: intervalOf(metric, cm, scoresOf(i)) },
        ...threshold !== undefined && { threshold },
        ...isWhole && { classes: ratesOfClasses(cm) },
      };
    });
    const pairs = places.map(([i, j], place): ModelPair => {
      const { onlyA, onlyB, difference, test } = tests[place], pValue = tests[place].metricPValue!;
      const uncorrected = { difference, test, pValue, adjustedPValue: pValue, better: null };
      const gaps = marks({ difference: models[j].value - models[i].value });
      return { a: names[i], b: names[j], onlyA, onlyB, ...uncorrected, ...gaps };
    });
    const { total, metricName, clusterCount } = tests[0], [a, b] = models.map(({ value }) => value);
    return models.length === 2
      ? { ...tests[0], ...marks({ a, b, difference: b - a }), models, pairs }
      : { total, metricName, ...clusterCount !== undefined && { clusterCount }, models, pairs };
  }

  const result: ComparisonReport & Gates = {
    formatVersion: 1,
    ...standings(whole, true),
    ...models[0].threshold !== undefined && { positive, threshold, lowerIsPositive },
    ...changed && { changed },
    ...originOf(input),
  };
  correct(result.pairs);
  if (groups) {
    // A group may lack the class that the metric is about, which is then 0/0.
    result.groups = groups.map((one) => (
      { group: one.group, ...standings(samplesOf(one, metric.label), false) }
    ));
    correct(result.groups.flatMap(({ pairs }) => pairs));
  }
  if (asked.failIfWorse) {
    result.notWorse = notWorse(result, asked.metric === undefined ? whole : undefined);
  }
  return result;
}

/** Names that tell the models apart, as two files may have the same. */
export function distinct(names: readonly string[]): string[] {
  if (new Set(names).size === names.length) return [...names];
  return names.map((name, i) => `${names.length === 2 ? ["old", "new"][i] : `${i + 1}.`} ${name}`);
}

/** The models, and all that they share. */
export type Samples = Omit<CompareInput, "a" | "b"> & { labels: Label[]; models: readonly Rival[] };

/** All the models get the same classes, so that each has one value in all its pairs. */
function samplesOf(input: ModelsInput, neededClass?: Label): Samples {
  const { actual, labels, abstention, frequencies, clusters } = input.pairs ?? input;
  const models = input.models!, lists = [actual!, ...models.map(({ predicted }) => predicted)];
  const seen = (): Label[] => [...new Set(lists.flatMap((list) => [...new Set(Array.from(list))]))];
  const all = labels ? Array.from(labels) : seen().sort(compareLabels);
  if (neededClass !== undefined && !all.includes(neededClass)) all.push(neededClass);
  return { models, actual: actual!, labels: all, abstention, frequencies, clusters };
}

/** Corrects the tests of one family for their number, and gives each its verdict. */
function correct(pairs: ModelPair[]): void {
  holm(pairs.map(({ pValue }) => pValue)).forEach((adjustedPValue, i) => {
    const better = betterModel(adjustedPValue, pairs[i].difference);
    Object.assign(pairs[i], { adjustedPValue, better: better && pairs[i][better] });
  });
}

function ratesOfClasses({ classes, ignore }: ConfusionMatrix): ModelFigures["classes"] {
  return classes.filter(({ label }) => label !== ignore).map((one) => ({
    label: one.label,
    support: one.support,
    precision: divide(PRECISION, one),
    recall: divide(RECALL, one),
  }));
}

/** Beyond this many filled cells, the jackknife is much quicker than the bootstrap. */
const MOST_CELLS = 1000;

/** The interval of one model's value, by the method that suits the metric. */
function intervalOf(
  { id, of, label }: Yardstick,
  cm: ConfusionMatrix,
  scores: BinaryScores,
): ModelFigures["interval"] {
  if (!of) {
    const areas = areaIntervals(scores, areasAndCurves(scores, 1));
    return { ...areas[id as keyof typeof areas], method: "jackknife" };
  }
  if (of === accuracy) return { ...wilsonInterval(accuracy, cm), method: "Wilson" };
  const rate = label !== undefined && REPORTED_RATES.find((one) => id.endsWith(`.${one.id}`));
  if (rate && rate.id !== "f1") {
    return { ...wilsonInterval(rate.of, cm, { positive: label }), method: "Wilson" };
  }
  if (cm.tally.cells.rows.length > MOST_CELLS) {
    return { ...jackknife(studyOfMatrix(of, cm), withDefaults({})).interval, method: "jackknife" };
  }
  return {
    ...bootstrap(cm, of),
    method: cm.clusterCount === undefined ? "bootstrap" : "jackknife",
  };
}

/** What models are compared by. It may be about one class. */
type Yardstick = Metric & { label?: Label };

/** The metric of this name, if the input has what it needs. Only an area is left without `of`. */
function yardstick(text: string, classes: Label[], { ordered, models }: ModelsInput): Yardstick {
  const metric = metricCalled(text, classes), { id } = metric;
  const weighting = (["linear", "quadratic"] as const).find((one) => id === `${one}Kappa`);
  if (weighting && ordered) return { ...metric, of: (cm) => weightedKappa(cm, weighting) };
  if (metric.of || (!weighting && models!.every(({ scores }) => scores))) return metric;
  const needed = weighting
    ? "classes that are said to be ordered"
    : `${models!.length > 2 ? "all" : "both"} models' scores`;
  throw new FigureError(`${id} needs ${needed}.`, "metric");
}

/** The metric with a path such as "macro.f1", or with a name such as "Macro F1". */
function metricCalled(text: string, classes: Label[]): Yardstick {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, "");
  const isMeant = ({ id, name }: Metric): boolean => [id, name].map(plain).includes(plain(text));
  const ratesOf = (owner: string, selection: Selection): Yardstick[] =>
    REPORTED_RATES.map(({ id, of, undefinedWhen }) => ({
      id: `${owner}.${id}`,
      name: `${owner}.${id}`,
      of: (cm) => of(cm, selection),
      label: selection.positive,
      // A mean over classes has a value even if one of them is 0/0.
      ...(selection.average ?? "micro") === "micro" && { undefinedWhen },
    }));
  const averages = AVERAGES.flatMap((average) => ratesOf(average, { average }));
  // Two classes may differ only in letter case, so the name of one must be exact.
  const found = [...METRICS, ...averages].find(isMeant) ??
    classes.flatMap((positive) => ratesOf(`classes.${positive}`, { positive }))
      .find(({ id }) => id === text);
  if (found) return found;
  const ids = (some: readonly { id: string }[]): string => some.map(({ id }) => id).join(", ");
  throw new FigureError(
    `There is no metric ${describe(text)} to compare by. Name one of ${ids(OVERALL)}; or a rate ` +
      `(${ids(REPORTED_RATES)}) of an average or of a class, as in macro.f1 or ` +
      `classes.NAME.recall. The classes are ${describeAll(classes)}.`,
    "metric",
  );
}
