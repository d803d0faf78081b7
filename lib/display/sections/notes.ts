// What stands around the figures: their source, the notes, the gates, and a paragraph of methods for
// a paper, which names those that this report used and no others.
import type { ComparisonReport } from "../../report/compare.ts";
import type { Evaluation, TagEvaluation } from "../../report/evaluation.ts";
import { failuresOf, type Gates } from "../../report/gates.ts";
import { shownMetrics } from "../../report/metrics.ts";
import { isEvaluation, listed, percent, samplesText } from "../../report/wording.ts";
import { amount, counted, describe, labelText } from "../../text/format.ts";
import { aside, type Blocks, paragraph, points, type Some } from "../blocks.ts";
import { aboutThreshold, thresholdText } from "./diagnostics.ts";

type Source =
  & Pick<Evaluation, "total" | "columns" | "dropped" | "threshold" | "lowerIsPositive">
  & Partial<Pick<Evaluation, "basis" | "clusterCount">>;

const MOST_COLUMNS_NAMED = 6;

/** What was read, in a line. */
export function source(report: Source): Blocks {
  const { total, basis, columns = {}, dropped, threshold } = report;
  const used = Object.entries(columns).filter(([, given]) => given !== undefined);
  const roles = used.map(([role, given]) => {
    const names = [given].flat().map(labelText);
    return names.length > MOST_COLUMNS_NAMED
      ? `${role}: ${names.length} columns, ${names[0]} to ${names.at(-1)}`
      : `${role}: ${names.join(", ")}`;
  });
  const facts = [
    basis === "weights" ? `total weight ${amount(total)}` : samplesText(total, basis),
    dropped && `${amount(dropped)} dropped`,
    ...roles,
    threshold !== undefined && `threshold: ${thresholdText(threshold)}`,
    report.lowerIsPositive && "low scores are positive",
  ];
  return aside(facts.filter(Boolean).join("; "));
}

/** What every interval and test of a result takes its rows for. */
export function aboutRows({ clusterCount, columns }: Source): string {
  if (clusterCount === undefined) return "This assumes that the rows are independent.";
  const { cluster } = (columns ?? {}) as { cluster?: string };
  const which = cluster === undefined ? "of one cluster" : `with the same ${describe(cluster)}`;
  return `This allows for rows ${which} being similar (${counted(clusterCount, "cluster")}).`;
}

/** What to know before trusting the figures. */
export function notes(report: Pick<Evaluation, "notes">): Blocks {
  // The line on the source names the columns. A whole report does not judge by accuracy alone.
  const hidden = ["columns", isEvaluation(report) && "no-better-than-baseline"];
  const shown = report.notes.filter(({ code }) => !hidden.includes(code));
  return points("caution", shown.map(({ message }) => `Note: ${message}`));
}

/** Whether each requirement is met, those that are not first. */
export function requirements(result: Gates): Blocks {
  return [points("caution", failuresOf(result)), points("inform", failuresOf(result, true))];
}

/** `what` was judged on the report's samples. The sentences that apply follow. */
function methodsOf(what: string, report: Source, ...sentences: Some<string>[]): Blocks {
  const { total, basis, dropped } = report;
  const samples = basis === "weights"
    ? `weighted samples (total weight ${amount(total)})`
    : samplesText(total, basis);
  const left = dropped ? `, after leaving out ${counted(dropped, "row")} with a missing value` : "";
  return paragraph(`${what} with Confusion Lab on ${samples}${left}.`, sentences);
}

/** For one model. */
export function methods(report: Evaluation): Blocks {
  const { positive, threshold, diagnostics, curves = [], calibration } = report;
  const there = diagnostics?.atPrevalence;
  return methodsOf(
    "The predictions were evaluated",
    report,
    threshold !== undefined
      ? aboutThreshold(report)
      : positive !== undefined && `The positive class is ${describe(positive)}.`,
    report.abstention?.count && "A sample without an answer counts as a miss.",
    there && `The predictive values at a prevalence of ${percent(there.prevalence)} follow from ` +
        "sensitivity and specificity by Bayes' rule.",
    curves.length > 0 && "ROC AUC is the trapezoidal area, and average precision is not " +
        `interpolated${curves.length > 1 ? "; both are one-vs-rest macro averages" : ""}.`,
    calibration && "The expected calibration error (ECE) uses ten bins of equal width.",
    report.accuracyInterval && intervalMethods(report),
  );
}

/** A sentence for each method that the intervals of a report used. */
function intervalMethods(report: Evaluation): Some<string> {
  const { clusterCount, diagnostics, intervals = [] } = report;
  const isClustered = clusterCount !== undefined;
  const byMethod = Map.groupBy(
    shownMetrics(report).filter(({ id }) => intervals.some(({ metric }) => metric === id)),
    ({ of }) => of && !isClustered ? "bootstrap" : "jackknife",
  );
  const shares = report.classIntervals
    ? "Accuracy, precision, recall and other shares have"
    : "Accuracy has";
  const ratios = diagnostics?.atPrevalence
    ? "The likelihood ratios, and the predictive values at another prevalence,"
    : "The likelihood ratios";
  const hasEmptyCell = [diagnostics?.sensitivity, diagnostics?.specificity]
    .some((share) => share?.estimate === 0 || share?.estimate === 1);
  const remedy = hasEmptyCell ? ", with 0.5 added to each count" : "";
  return [
    "Intervals are two-sided 95% confidence intervals.",
    `${shares} Wilson's interval${isClustered ? ", on the effective sample size" : ""}.`,
    diagnostics && `${ratios} have the log method's interval${remedy}.`,
    [...byMethod].map(([method, metrics]) =>
      `The ${method}, widened for small samples, gives the interval of ` +
      `${listed(metrics.map(({ name }) => name))}.`
    ),
    aboutRows(report),
  ];
}

/** For two or more models. */
export function comparisonMethods(result: ComparisonReport): Blocks {
  const { models, metricName, groups = [] } = result;
  const tested = [result, ...groups].flatMap(({ pairs }) => pairs)
    .filter(({ difference }) => !difference.withheld);
  const tests = [...new Set(tested.map(({ test }) => test!.replace(/^(?!DeLong)/, "the ")))];
  const own = [...new Set(models.flatMap(({ interval }) => interval?.method ?? []))];
  return methodsOf(
    `The ${metricName} of ${models.length} models was compared`,
    result,
    own.length > 0 && `Each model's value has a 95% ${own.join(" or ")} interval.`,
    tests.length > 0 && `Differences were tested by ${listed(tests)}, two-sided at the 5% level, ` +
        "and have the 95% confidence interval that goes with the test.",
    tested.length > 1 && "The p-values have Holm's correction, and the intervals have none.",
    tests.length > 0 && aboutRows(result),
  );
}

/** For samples that have several tags. */
export function tagMethods(report: TagEvaluation): Blocks {
  return methodsOf(
    "The predicted tags were evaluated",
    report,
    "Each tag is evaluated as its own yes-or-no decision. Accuracy is the share of exact matches.",
    report.accuracyInterval && `It has Wilson's 95% confidence interval. ${aboutRows(report)}`,
  );
}
