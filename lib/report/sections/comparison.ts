// The test of exactly two models, as `compare` gives it and as 0.1.0 stored it.
import { betterModel, type Comparison } from "../../metrics/12_comparing.ts";
import { fixed, labelText } from "../../text/format.ts";
import {
  type Paragraph,
  paragraph,
  row,
  type Section,
  section,
  type Table,
  table,
} from "../blocks.ts";
import type { ComparisonReport } from "../compare.ts";
import { undefinedIn } from "../metrics.ts";
import { figure, fine, namedRange, pText } from "../wording.ts";
import { aboutRows } from "./opening.ts";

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
    !result.models && movedClasses(result),
  );
}

/** Models without names of their own are called after their columns, if those differ. */
function named(result: Comparison & Partial<ComparisonReport>): Named {
  const { names = { a: "A", b: "B" }, columns: { predicted, against } = {} } = result;
  const useColumns = names.a === "A" && names.b === "B" && predicted !== undefined &&
    against !== undefined && predicted !== against;
  const [a, b] = result.models?.map(({ name }) => name) ??
    (useColumns ? [predicted, against] : [names.a, names.b]);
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
      `(${test ?? "paired permutation test"}: ${pText(metricPValue)}).`,
      better
        ? `By ${metricName}, ${winner} scores higher than ${loser}: chance alone would rarely ` +
          "give such a large difference."
        : unsure(`scores higher by ${metricName}`),
    ]
    : [
      `${split} (${test ?? "exact McNemar test"}: ${pText(pValue)}).`,
      better
        ? `${winner} is more accurate than ${loser}: chance alone would rarely give this result.`
        : unsure("is more accurate"),
    ];
  // Only in a comparison that 0.1.0 stored can the interval contradict the test.
  const hasInterval = Number.isFinite(difference.low) && (isOfMetric || result.metric !== "custom");
  if (hasInterval && (difference.low > 0 || difference.high < 0) !== (better !== null)) {
    lines.push("It is a close case: the interval, which is approximate, points the other way.");
  }
  return paragraph(lines.join("\n"), better ? "inform" : "caution");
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
      `${change(macroF1.a, macroF1.b)}. Accuracy counts every sample equally and macro F1 every ` +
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
