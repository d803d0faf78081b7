// Two models on the same samples.
import { type ConfusionMatrix, confusionMatrix, type Outcomes } from "../../metrics/01_matrix.ts";
import { RECALL, REPORTED_RATES } from "../../metrics/02_rates.ts";
import { divide, measure, type Selection } from "../../metrics/03_averages.ts";
import { balancedAccuracy } from "../../metrics/04_agreement.ts";
import { averagePrecision, rocAuc } from "../../metrics/06_curves.ts";
import {
  betterModel,
  compare,
  type CompareInput,
  compareScores,
  type Comparison,
  type MovedClass,
} from "../../metrics/12_comparing.ts";
import type { Label } from "../../metrics/label.ts";
import { amount, describe, describeAll, fixed, labelText } from "../../text/format.ts";
import {
  type Paragraph,
  paragraph,
  row,
  type Section,
  section,
  type Table,
  table,
} from "../blocks.ts";
import type { Cut, EvaluationInput, Judging } from "../evaluate.ts";
import { AVERAGES, type Metric, METRICS, OVERALL, undefinedIn } from "../metrics.ts";
import type { Note, UndefinedValue } from "../report.ts";
import { figure, fine, namedRange } from "../wording.ts";
import { weightedKappa } from "./abstention.ts";
import { FigureError, type Gates } from "./gates.ts";
import { aboutRows, aboutSource } from "./opening.ts";

/** What `confusion compare` stores. */
export interface ComparisonReport extends Comparison, Cut {
  formatVersion: 1;
  better: "a" | "b" | null;
  /** Which of `a`, `b` and `difference` are 0/0, if any are. */
  undefined?: UndefinedValue[];
  notes: Note[];
  columns?: { predicted?: string; against?: string; id?: string };
  dropped: number;
}

/** Two models' answers for the same samples, and their scores if there are any. */
export interface Rivals extends Omit<EvaluationInput, "matrix"> {
  pairs: CompareInput;
  rivalScores?: ArrayLike<number>;
}

/** The jackknife walks down the scores a thousand times, which for this many takes seconds. */
const MOST_SCORES = 100_000;

/** Two models compared by one figure of the report, such as "macro.f1". */
export function evaluatePairs(rivals: Rivals, judging: Judging): ComparisonReport & Gates {
  const { pairs, positive, threshold, lowerIsPositive } = rivals, { names, failIfWorse } = judging;
  const metric = metricCalled(judging.metric ?? "accuracy", pairs);
  const result: ComparisonReport = {
    formatVersion: 1,
    ...compareBy(metric, rivals, names),
    ...undefinedScores(metric, pairs),
    ...threshold !== undefined && { positive, threshold, lowerIsPositive },
    ...aboutSource(rivals),
  };
  if (!failIfWorse) return result;
  // Accuracy hides the loss of a rare class. By chance a 95% interval lies below 0 in 2.5% of cases,
  // and a 97.5% interval in 1.25%, so the two tests together stay well under 5% of false alarms.
  const second = judging.metric === undefined
    ? [compare({ ...pairs, metric: balancedAccuracy, level: 0.975 })]
    : [];
  return { ...result, notWorse: notWorse(named(result), second, pairs) };
}

/** Whether the models can be compared, and no comparison shows the new one to be worse. */
function notWorse(first: Named, others: Comparison[], pairs: CompareInput): Gates["notWorse"] {
  const { a: old, b: newer } = first.names, all = [first, ...others];
  const tests = all.map(({ metricName, a, b, difference, metricPValue, better }) => {
    const met = better !== "a" && !difference.withheld;
    return { metric: metricName!, a, b, difference, pValue: metricPValue!, met };
  });
  const gap = first.undefined?.find(({ metric }) => metric === "b");
  const untested = tests.find(({ difference }) => difference.withheld);
  const obstacle = gap
    ? `the ${first.metricName} of ${newer} is undefined (0/0): ${gap.reason}`
    : untested &&
      `the change in ${untested.metric} cannot be tested: ${untested.difference.withheld}`;
  if (obstacle) return { met: false, message: `Not met: ${obstacle}.`, tests };
  const failed = tests.filter(({ met }) => !met), met = failed.length === 0;
  const about = met ? tests : failed, fellMost = recallThatFellMost(pairs);
  const sentences = [
    `${met ? "Not worse" : "Worse"}: by ${about.map(({ metric }) => metric).join(" and ")}, ` +
    `${newer} ${met ? "does not fall" : "falls"} below ${old} beyond chance.`,
    ...about.map(({ metric, a, b, difference }) =>
      `Its ${metric} goes from ${figure(a)} to ${figure(b)} ` +
      `(${namedRange(difference, fine).replace("interval", "interval of the change:")}).`
    ),
    fellMost && `The class whose recall falls most is ${describe(fellMost.label)}, from ` +
      `${fixed(fellMost.a)} to ${fixed(fellMost.b)}.`,
  ];
  return { met, message: sentences.filter(Boolean).join(" "), tests, fellMost };
}

function recallThatFellMost(pairs: CompareInput): MovedClass | undefined {
  const [before, after] = matricesOf(pairs).map(({ classes }) =>
    classes.filter(({ support }) => support > 0)
  );
  const recallOf = (one: Outcomes): number => divide(RECALL, one, () => NaN);
  return before
    .map((one, i) => ({
      label: one.label,
      support: one.support,
      a: recallOf(one),
      b: recallOf(after[i]),
    }))
    .filter(({ a, b }) => b < a)
    .sort((x, y) => (x.b - x.a) - (y.b - y.a) || y.support - x.support)[0];
}

function matricesOf(
  { actual, a, b, labels, frequencies, abstention }: CompareInput,
): ConfusionMatrix[] {
  return [a, b].map((predicted) =>
    confusionMatrix({ actual, predicted, labels, frequencies, ignore: abstention })
  );
}

/** A metric that is itself 0/0 has a stand-in value, which a reader and a gate must not trust. */
function undefinedScores(
  { of, undefinedWhen: reason }: Metric,
  pairs: CompareInput,
): Pick<ComparisonReport, "undefined"> {
  if (!of || !reason) return {};
  const [a, b] = matricesOf(pairs).map((cm) => measure(of, cm).metUndefined);
  const names = Object.entries({ a, b, difference: a || b }).filter(([, is]) => is);
  return a || b ? { undefined: names.map(([metric]) => ({ metric, label: null, reason })) } : {};
}

function compareBy(
  { id, name: metricName, of }: Metric,
  { pairs, score, rivalScores, ordered }: Rivals,
  names: Judging["names"],
): ReturnType<typeof compare> {
  const by = (metric = of): ReturnType<typeof compare> =>
    compare({ ...pairs, names, metric, metricName });
  if (of) return by();
  const weighting = (["linear", "quadratic"] as const).find((one) => id === `${one}Kappa`);
  if (weighting && ordered) return by((cm) => weightedKappa(cm, weighting));
  if (weighting) {
    throw new FigureError(`${id} needs classes that are said to be ordered.`, "metric");
  }
  if (!score || !rivalScores) throw new FigureError(`${id} needs both models' scores.`, "metric");
  if (rivalScores.length > MOST_SCORES) {
    throw new RangeError(
      `Areas are compared on ${amount(MOST_SCORES)} rows at most. Take a sample.`,
    );
  }
  const area = id === "rocAuc" ? rocAuc : averagePrecision;
  return { ...by(), ...compareScores(score, rivalScores, area), metric: "custom" };
}

/** The metric with a path such as "macro.f1", or with a name such as "Macro F1". */
function metricCalled(text: string, { actual, labels }: CompareInput): Metric {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, "");
  const isMeant = ({ id, name }: Metric): boolean => [id, name].map(plain).includes(plain(text));
  const ratesOf = (owner: string, selection: Selection): Metric[] =>
    REPORTED_RATES.map(({ id, of, undefinedWhen }) => ({
      id: `${owner}.${id}`,
      name: `${owner}.${id}`,
      of: (cm) => of(cm, selection),
      // A mean over classes has a value even if one of them is 0/0.
      ...(selection.average ?? "micro") === "micro" && { undefinedWhen },
    }));
  const averages = AVERAGES.flatMap((average) => ratesOf(average, { average }));
  const whole = [...METRICS, ...averages].find(isMeant);
  if (whole) return whole;
  // Two classes may differ only in letter case, so the name of one must be exact.
  const classes = [...new Set<Label>(Array.from(labels ?? actual))];
  const ofClass = classes.flatMap((positive) => ratesOf(`classes.${positive}`, { positive }))
    .find(({ id }) => id === text);
  if (ofClass) return ofClass;
  const [overall, rates] = [OVERALL, REPORTED_RATES].map((some) =>
    some.map(({ id }) => id).join(", ")
  );
  throw new FigureError(
    `There is no metric ${describe(text)} to compare by. Name one of ${overall}; or a rate ` +
      `(${rates}) of an average or of a class, as in macro.f1 or classes.NAME.recall. ` +
      `The classes are ${describeAll(classes)}.`,
    "metric",
  );
}

type Named =
  & Comparison
  & Partial<ComparisonReport>
  & Required<Pick<Comparison, "names" | "metricName">>;

/** Two models side by side, and the verdict in words. */
export function comparison(given: Comparison & Partial<ComparisonReport>): Section {
  const result = named(given), { bothRight, onlyA, onlyB, bothWrong, difference, names } = result;
  const isUndefined = undefinedIn({ undefined: result.undefined ?? [] });
  const tables = row(
    table([
      ["samples", `${names.b} right`, `${names.b} wrong`],
      [`${names.a} right`, String(bothRight), String(onlyA)],
      [`${names.a} wrong`, String(onlyB), String(bothWrong)],
    ]),
    table([
      ["model", result.metricName],
      ...(["a", "b"] as const).map((
        one,
      ) => [names[one], figure(result[one], isUndefined(one, null))]),
      [`${names.b} - ${names.a}`, fine(difference.estimate)],
    ], { footer: namedRange(difference, fine) }),
  );
  return section(
    `Is ${names.b} really better?`,
    tables,
    verdict(result),
    paragraph(aboutRows(result), "aside"),
    disagreement(result),
    movedClasses(result),
  );
}

/** Models without names of their own are called after their columns, if those differ. */
function named(result: Comparison & Partial<ComparisonReport>): Named {
  const { names = { a: "A", b: "B" }, columns: { predicted, against } = {} } = result;
  const useColumns = names.a === "A" && names.b === "B" && predicted !== undefined &&
    against !== undefined && predicted !== against;
  const [a, b] = useColumns ? [predicted, against] : [names.a, names.b];
  const { metricName = result.metric === "accuracy" ? "accuracy" : "your metric" } = result;
  return { ...result, names: { a: labelText(a), b: labelText(b) }, metricName };
}

function verdict(result: Named): Paragraph {
  const { onlyA, onlyB, difference, pValue, metricPValue, names, metricName, test } = result;
  // A comparison that 0.1.0 stored has a test of accuracy alone, whatever its metric.
  const isOfMetric = result.metric !== "accuracy" && metricPValue !== undefined;
  const better = isOfMetric
    ? betterModel(metricPValue ?? NaN, difference)
    : betterModel(pValue, { ...difference, estimate: onlyB - onlyA });
  const [winner, loser] = better === "b" ? [names.b, names.a] : [names.a, names.b];
  const split = `Only ${names.a} is right on ${onlyA}, only ${names.b} on ${onlyB}`;
  const unsure = (claim: string): string =>
    `These samples do not show that either ${claim}. That does not make them equal.`;
  const lines = isOfMetric
    ? [
      `${split}. The test is about ${metricName} ` +
      `(${test ?? "paired permutation test"}: ${p(metricPValue)}).`,
      better
        ? `By ${metricName}, ${winner} scores higher than ${loser}: chance alone would rarely ` +
          "give so wide a gap."
        : unsure(`scores higher by ${metricName}`),
    ]
    : [
      `${split} (${test ?? "exact McNemar test"}: ${p(pValue)}).`,
      better
        ? `${winner} is more accurate than ${loser}: chance alone would rarely give so uneven a split.`
        : unsure("is more accurate"),
    ];
  // Only in a comparison that 0.1.0 stored can the interval contradict the test.
  const hasInterval = Number.isFinite(difference.low) && (isOfMetric || result.metric !== "custom");
  if (hasInterval && (difference.low > 0 || difference.high < 0) !== (better !== null)) {
    lines.push("It is a close case: the interval, which is approximate, points the other way.");
  }
  return paragraph(lines.join("\n"), better ? "inform" : "caution");
}

function p(value: number): string {
  return value !== null && value < 0.0001 ? "p < 0.0001" : `p = ${figure(value)}`;
}

/** A model can gain accuracy by giving up on a rare class, and macro F1 then falls. */
function disagreement(result: Named): Paragraph | false {
  const { total, bothRight, onlyA, onlyB, macroF1, names } = result;
  if (macroF1 === undefined) return false;
  const gain = macroF1.b - macroF1.a;
  if (Math.abs(gain) < 1e-12 || gain * (onlyB - onlyA) >= 0) return false;
  const change = (from: number, to: number): string =>
    fixed(from) === fixed(to)
      ? `${to > from ? "rises" : "falls"} by ${fine(Math.abs(to - from))}`
      : `${to > from ? "rises" : "falls"} from ${fixed(from)} to ${fixed(to)}`;
  return paragraph(
    `Accuracy and macro F1 disagree. From ${names.a} to ${names.b}, accuracy ` +
      `${change((bothRight + onlyA) / total, (bothRight + onlyB) / total)}, but macro F1 ` +
      `${change(macroF1.a, macroF1.b)}. Accuracy counts every sample alike and macro F1 every ` +
      "class, so look at the rare classes before you choose.",
    "caution",
  );
}

function movedClasses({ movedMost = [], names }: Named): Table | false {
  return movedMost.length > 0 && table([
    ["class", "support", names.a, names.b, "change"],
    ...movedMost.map(({ label, support, a, b }) => [
      labelText(label),
      String(support),
      fixed(a),
      fixed(b),
      (b > a ? "+" : "") + fine(b - a),
    ]),
  ], { title: "The classes whose F1 moved most" });
}
