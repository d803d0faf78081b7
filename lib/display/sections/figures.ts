// The tables of one model's figures: about all classes together, and about each.
import { REPORTED_RATES } from "../../metrics/02_rates.ts";
import type { Label } from "../../metrics/label.ts";
import { sumOf } from "../../metrics/sum.ts";
import type { Evaluation, TagEvaluation } from "../../report/evaluation.ts";
import {
  AVERAGES,
  chanceOf,
  hasTwoClasses,
  readingOf,
  shownMetrics,
  undefinedIn,
  valueOf,
} from "../../report/metrics.ts";
import type { Baseline, ClassReport, Report, ReportRates } from "../../report/report.ts";
import { figure, isEvaluation, sizeOf } from "../../report/wording.ts";
import { amount, formatAmount, labelText, shortened } from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { aside, type Blocks, fold, only, paragraph, row } from "../blocks.ts";
import { cell, type Cells, measured, table, textTable, words } from "../cells.ts";

/** The figures about all classes, each with its interval, beside those of two baselines. */
export function overall(report: Evaluation): Blocks {
  // The sentence is stored whole, so it also names figures that are not shown.
  const withheld = hasTwoClasses(report)
    ? report.intervalsWithheld?.replace(/(macro|weighted) F1, /g, "")
    : report.intervalsWithheld;
  return [row(metricTable(report), baselineTable(report)), aside(withheld)];
}

export function metricTable(report: Evaluation): Blocks {
  const rows = shownMetrics(report).map(({ id, name }) => [
    words("metric", name),
    measured("value", readingOf(report, id)),
  ]);
  return table(rows, { title: "This model" });
}

export function baselineTable(report: Evaluation): Blocks {
  const { baselines: { majority, prevalence }, accuracy, macro, weighted } = report;
  const size = (id: string): number | undefined => readingOf(report, id).size;
  const line = (name: string, scores: Baseline, balanced = chanceOf(report)): Cells => [
    words("model", name),
    cell("accuracy", figure(scores.accuracy, size("accuracy"))),
    isEvaluation(report) && cell("balanced accuracy", figure(balanced, size("balancedAccuracy"))),
    !hasTwoClasses(report) && [
      cell("macro F1", figure(scores.macroF1, size("macro.f1"))),
      cell("weighted F1", figure(scores.weightedF1, size("weighted.f1"))),
    ],
  ];
  const own = { accuracy, macroF1: macro.f1, weightedF1: weighted.f1 };
  return table([
    line("this one", own, report.balancedAccuracy),
    line(`always ${labelText(majority.label)}`, majority),
    line("guess by prevalence", prevalence),
  ], { title: "Baselines" });
}

/** The figures that judge a sample's tags together. */
export function tagOverall(report: TagEvaluation): Blocks {
  const { accuracy, hammingLoss, samples } = report, size = sizeOf(report);
  return textTable([
    ["metric", "value"],
    ["accuracy (exact match)", figure(accuracy, size)],
    ["Hamming loss", figure(hammingLoss, size)],
    ["F1, averaged over the samples", figure(samples.f1, size)],
    ["Jaccard, averaged over the samples", figure(samples.jaccard, size)],
  ], "A sample with no true and no predicted tag counts as 0 in the last two.");
}

/** The figures with abstentions as misses beside those on the answered rows. */
export function abstention(report: Evaluation): Blocks {
  if (!report.abstention) return false;
  const { count, coverage, answered, commonest = [] } = report.abstention;
  if (count === 0) return paragraph("The model answered every sample.");
  const figures = shownMetrics(report).filter(({ of }) => of).map(({ id, name }) => {
    const { value, size } = readingOf(report, id);
    return [name, figure(value, size), figure(valueOf(answered ?? {}, id) ?? NaN, size)];
  });
  const totals = ["total", formatAmount(report.total), formatAmount(answered?.total ?? 0)];
  const share = figure(coverage, sizeOf(report));
  const footer = `The coverage, or share of the rows that got an answer, is ${share}.`;
  const answers = commonest.map(({ answer, count }) => [
    words("answer", answer === "" ? "(empty)" : shortened(labelText(answer), 60)),
    cell("count", formatAmount(count)),
  ]);
  const tables = row(
    textTable([["metric", "all rows", "answered rows"], totals, ...figures], footer),
    table(answers, { title: "Commonest answers that are not classes" }),
  );
  const how = "an abstention is a miss of its actual class and not a false positive of any class.";
  return [tables, aside(`Over all rows, ${how}`)];
}

const WORST_SHOWN = 15;

/** The rates of each class, or of the worst among many, and their averages. */
export function classes(report: (Evaluation | TagEvaluation) & Partial<Evaluation>): Blocks {
  const all = report.classes, isUndefined = undefinedIn(report), isPair = hasTwoClasses(report);
  const intervals = new Map(report.classIntervals?.map((one) => [one.label, one]));
  const rates = REPORTED_RATES.filter(({ id }) => !isPair || id !== "jaccard");
  const line = (name: string, of: ReportRates, support: number, label?: Label | null): Cells => [
    words("class", name),
    rates.map(({ id, name }) => {
      // Precision is a share of the answers, and those number tp / precision.
      const answers = id === "precision" && support * of.recall / of.precision;
      return measured(name, {
        value: of[id],
        size: sizeOf(report, Math.round(answers || support)),
        interval: intervals.get(label!)?.[id as "precision" | "recall"],
        isUndefined: label !== undefined && isUndefined(id, label),
      });
    }),
    cell("support", formatAmount(support)),
  ];
  const lineOf = (one: ClassReport): Cells =>
    line(labelText(one.label), one, one.support, one.label);
  const support = sumOf(all, (one) => one.support);
  const summary = (isPair ? [] : AVERAGES).map((name) =>
    line(`${name} average`, report[name], support, name === "micro" ? null : undefined)
  );
  const whole = table(all.map(lineOf), { summary, bars: "F1" });
  if (all.length <= MOST_CLASSES_IN_A_GRID) return whole;

  // A class that never occurs has an F1 of 0 too, but says less than one that is missed.
  const worst = all.toSorted((a, b) => a.f1 - b.f1 || b.support - a.support).slice(0, WORST_SHOWN);
  // A group's grid is built only on demand, and is not worth building for this.
  const hasGrid = !("group" in report || "multilabel" in report), count = amount(all.length);
  const rows = worst.map((one) => [
    lineOf(one),
    hasGrid && words("most often mistaken for", mistakenFor(report, one.label)),
  ]);
  const footer = `The ${WORST_SHOWN} classes with the lowest F1. The averages cover all ${count}.`;
  return [
    table(rows, { summary, footer, bars: "F1" }),
    only(["markdown", "page"], fold(`All ${count} classes`, whole)),
  ];
}

function mistakenFor({ labels, counts }: Report, label: Label): string {
  const own = labels.indexOf(label);
  const mistakes = counts[own].map((count, column) => column === own ? 0 : count);
  const most = mistakes.reduce((a, b) => Math.max(a, b));
  return most > 0 ? `${labelText(labels[mistakes.indexOf(most)])} (${formatAmount(most)})` : "–";
}
