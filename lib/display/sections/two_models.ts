// The test of exactly two models, as `compare` gives it and as 0.1.0 stored it.
import { betterModel, type Comparison } from "../../metrics/12_comparing.ts";
import type { ComparisonReport } from "../../report/compare.ts";
import { undefinedIn } from "../../report/metrics.ts";
import { figure, fine, namedRange, pText } from "../../report/wording.ts";
import { fixed, labelText } from "../../text/format.ts";
import { aside, type Blocks, points, row } from "../blocks.ts";
import { cell, table, textTable, words } from "../cells.ts";
import { aboutRows } from "./notes.ts";

type Two = Comparison & Partial<ComparisonReport>;

/** What the models are called. Those of 0.1.0 go by their columns, if those differ. */
export function namesOf({ models, names, columns: { predicted, against } = {} }: Two): string[] {
  const columns = predicted && against && predicted !== against && { a: predicted, b: against };
  const { a, b } = names ?? (columns || { a: "A", b: "B" });
  return (models?.map(({ name }) => name) ?? [a, b]).map(labelText);
}

function metricOf({ metricName, metric }: Two): string {
  return metricName ?? (metric === "accuracy" ? metric : "your metric");
}

/** Two models side by side, and the verdict in words. */
export function twoModels(result: Two): Blocks {
  const { bothRight, onlyA, onlyB, bothWrong, difference, movedMost = [] } = result;
  const [old, newer] = namesOf(result), isUndefined = undefinedIn(result);
  const rights = textTable([
    ["samples", `${newer} right`, `${newer} wrong`],
    [`${old} right`, String(bothRight), String(onlyA)],
    [`${old} wrong`, String(onlyB), String(bothWrong)],
  ]);
  const values = textTable([
    ["model", metricOf(result)],
    [old, figure(result.a, undefined, isUndefined("a", null))],
    [newer, figure(result.b, undefined, isUndefined("b", null))],
    [`${newer} - ${old}`, fine(difference.estimate)],
  ], namedRange(difference, fine));
  const moved = movedMost.map(({ label, support, a, b }) => [
    words("class", labelText(label)),
    cell("support", String(support)),
    cell(old, fixed(a)),
    cell(newer, fixed(b)),
    cell("change", (b > a ? "+" : "") + fine(b - a)),
  ]);
  return [
    row(rights, values),
    verdict(result),
    aside(aboutRows(result)),
    disagreement(result),
    !result.models && table(moved, { title: "The classes whose F1 moved most" }),
  ];
}

function verdict(result: Two): Blocks {
  const { onlyA, onlyB, difference, pValue, metricPValue, test } = result;
  const [old, newer] = namesOf(result), metric = metricOf(result);
  // A comparison that 0.1.0 stored has a test of accuracy alone, whatever its metric.
  const isOfMetric = result.metric !== "accuracy" && metricPValue !== undefined;
  const better = isOfMetric
    ? betterModel(metricPValue ?? NaN, difference)
    : betterModel(pValue, { ...difference, estimate: onlyB - onlyA });
  const [winner, loser] = better === "b" ? [newer, old] : [old, newer];
  const split = `Only ${old} is right on ${onlyA}, only ${newer} on ${onlyB}`;
  const method = test ?? (isOfMetric ? "paired permutation test" : "exact McNemar test");
  const outcome = `(${method}: ${pText(isOfMetric ? metricPValue : pValue)}).`;
  const shown = isOfMetric
    ? `By ${metric}, ${winner} scores higher than ${loser}: chance alone would rarely give such a ` +
      "large difference."
    : `${winner} is more accurate than ${loser}: chance alone would rarely give this result.`;
  const claim = isOfMetric ? `scores higher by ${metric}` : "is more accurate";
  const unsure = `These samples do not show that either ${claim}. That does not make them equal.`;
  // Only in a comparison that 0.1.0 stored can the interval contradict the test.
  const hasInterval = Number.isFinite(difference.low) && (isOfMetric || result.metric !== "custom");
  return points(
    better ? "inform" : "caution",
    isOfMetric ? `${split}. The test is about ${metric} ${outcome}` : `${split} ${outcome}`,
    better ? shown : unsure,
    hasInterval && (difference.low > 0 || difference.high < 0) !== (better !== null) &&
      "It is a close case: the interval, which is approximate, points the other way.",
  );
}

/** A model can gain accuracy by giving up on a rare class, and macro F1 then falls. */
function disagreement(result: Two): Blocks {
  const { total, bothRight, onlyA, onlyB, macroF1 } = result, [old, newer] = namesOf(result);
  const gain = macroF1 ? macroF1.b - macroF1.a : 0;
  if (!macroF1 || Math.abs(gain) < 1e-12 || gain * (onlyB - onlyA) >= 0) return false;
  const change = (from: number, to: number): string =>
    fixed(from) === fixed(to)
      ? `${to > from ? "rises" : "falls"} by ${fine(Math.abs(to - from))}`
      : `${to > from ? "rises" : "falls"} from ${fixed(from)} to ${fixed(to)}`;
  return points(
    "caution",
    `Accuracy and macro F1 disagree. From ${old} to ${newer}, accuracy ` +
      `${change((bothRight + onlyA) / total, (bothRight + onlyB) / total)}, but macro F1 ` +
      `${change(macroF1.a, macroF1.b)}. Accuracy counts every sample equally and macro F1 every ` +
      "class, so look at the rare classes before you choose.",
  );
}
