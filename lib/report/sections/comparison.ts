// Two models on the same samples.
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { REPORTED_RATES } from "../../metrics/02_rates.ts";
import { averagePrecision, rocAuc } from "../../metrics/06_curves.ts";
import {
  betterModel,
  compare,
  type CompareInput,
  compareScores,
  type Comparison,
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
import type { EvaluationInput, Judging } from "../evaluate.ts";
import { AVERAGES, METRICS } from "../metrics.ts";
import type { Note } from "../report.ts";
import { figure, fine, namedRange } from "../wording.ts";
import { weightedKappa } from "./abstention.ts";
import { FigureError, type Gates } from "./gates.ts";
import { aboutSource } from "./opening.ts";

/** What `confusion compare` stores. */
export interface ComparisonReport extends Comparison {
  formatVersion: 1;
  better: "a" | "b" | null;
  notes: Note[];
  columns?: { predicted?: string; against?: string; id?: string };
  dropped: number;
}

/** Two models' answers for the same samples, and their scores if there are any. */
export interface Rivals
  extends Pick<EvaluationInput, "score" | "ordered" | "notes" | "columns" | "dropped"> {
  pairs: CompareInput;
  rivalScores?: ArrayLike<number>;
}

/** The scores are sorted two thousand times, which for this many takes some ten seconds. */
const MOST_SCORES = 100_000;

/** Two models compared by one figure of the report, such as "macro.f1". */
export function evaluatePairs(rivals: Rivals, judging: Judging): ComparisonReport & Gates {
  const result: ComparisonReport = {
    formatVersion: 1,
    ...compareBy(rivals, judging),
    ...aboutSource(rivals),
  };
  if (!judging.failIfWorse) return result;
  const { names: { a, b }, metricName } = named(result), met = result.better !== "a";
  const message = met
    ? `Not worse: by ${metricName}, ${b} does not fall below ${a} beyond chance.`
    : `Worse: by ${metricName}, ${b} falls below ${a} beyond chance.`;
  return { ...result, notWorse: { met, message } };
}

function compareBy(
  { pairs, score, rivalScores, ordered }: Rivals,
  { metric: id = "accuracy", names }: Judging,
): Required<Comparison> {
  const named = METRICS.find((one) => one.id === id);
  const area = new Map([["rocAuc", rocAuc], ["averagePrecision", averagePrecision]]).get(id);
  if (!area) {
    if (id.endsWith("Kappa") && !ordered) {
      throw new FigureError(`${id} needs classes that are said to be ordered.`, "metric");
    }
    const metric = named?.of ?? metricAt(id, pairs);
    return compare({ ...pairs, names, metric, metricName: named?.name ?? id });
  }
  if (!score || !rivalScores) {
    throw new FigureError(`${id} needs two files with a column of scores.`, "metric");
  }
  if (rivalScores.length > MOST_SCORES) {
    throw new RangeError(
      `Areas are compared on ${amount(MOST_SCORES)} rows at most. Take a sample.`,
    );
  }
  return {
    ...compare({ ...pairs, names, metricName: named!.name }),
    ...compareScores(score, rivalScores, area),
    metric: "custom",
  };
}

function metricAt(id: string, { actual, labels }: CompareInput): (cm: ConfusionMatrix) => number {
  const weighting = (["linear", "quadratic"] as const).find((one) => id === `${one}Kappa`);
  if (weighting) return (cm) => weightedKappa(cm, weighting);
  const [, owner = "", last] = /^(.*)\.(\w+)$/s.exec(id) ?? [];
  const rate = REPORTED_RATES.find((one) => one.id === last)?.of;
  const average = AVERAGES.find((one) => one === owner);
  const classes = [...new Set<Label>(Array.from(labels ?? actual))];
  const positive = classes.find((label) => owner === `classes.${label}`);
  if (rate && average) return (cm) => rate(cm, { average });
  if (rate && positive !== undefined) return (cm) => rate(cm, { positive });
  const whole = METRICS.map((one) => one.id).filter((one) => !one.includes("."));
  throw new FigureError(
    `There is no metric ${describe(id)} to compare by. Name one of ${
      whole.join(", ")
    }; or a rate ` +
      `(${
        REPORTED_RATES.map((one) => one.id).join(", ")
      }) of an average or of a class, as in macro.f1 or ` +
      `classes.NAME.recall. The classes are ${describeAll(classes)}.`,
    "metric",
  );
}

type Named = Comparison & Required<Pick<Comparison, "names" | "metricName">>;

/** Two models side by side, and the verdict in words. */
export function comparison(given: Comparison & Partial<ComparisonReport>): Section {
  const result = named(given), { bothRight, onlyA, onlyB, bothWrong, difference, names } = result;
  const tables = row(
    table([
      ["samples", `${names.b} right`, `${names.b} wrong`],
      [`${names.a} right`, String(bothRight), String(onlyA)],
      [`${names.a} wrong`, String(onlyB), String(bothWrong)],
    ]),
    table([
      ["model", result.metricName],
      [names.a, figure(result.a)],
      [names.b, figure(result.b)],
      [`${names.b} - ${names.a}`, fine(difference.estimate)],
    ], { footer: namedRange(difference, fine) }),
  );
  return section(
    `Is ${names.b} really better?`,
    tables,
    verdict(result),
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
  const { onlyA, onlyB, difference, pValue, metricPValue, names, metricName } = result;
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
      `${split}. The test is about ${metricName} (paired permutation test: ${p(metricPValue)}).`,
      better
        ? `By ${metricName}, ${winner} scores higher than ${loser}: chance alone would rarely ` +
          "give so wide a gap."
        : unsure(`scores higher by ${metricName}`),
    ]
    : [
      `${split} (exact McNemar test: ${p(pValue)}).`,
      better
        ? `${winner} is more accurate than ${loser}: chance alone would rarely give so uneven a split.`
        : unsure("is more accurate"),
    ];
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
