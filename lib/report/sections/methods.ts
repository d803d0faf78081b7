// A paragraph for a paper, which names the methods that this report used and no others.
import { amount, counted, describe } from "../../text/format.ts";
import { paragraph, type Section, section } from "../blocks.ts";
import type { ComparisonReport } from "../compare.ts";
import type { Evaluation } from "../evaluate.ts";
import { listed, percent } from "../wording.ts";
import { aboutThreshold } from "./choice.ts";
import { aboutRows } from "./opening.ts";
import { methodsOf } from "./overall.ts";
import type { TagEvaluation } from "./tags.ts";

type Sentence = string | false | 0 | undefined;

/** `what` was judged on the report's samples. The sentences that apply follow. */
function methodsSection(
  what: string,
  { total, basis, dropped }: Pick<Evaluation, "total" | "dropped"> & { basis?: string },
  ...sentences: Sentence[]
): Section {
  const samples = basis === "weights"
    ? `weighted samples (total weight ${amount(total)})`
    : counted(total, (basis ?? "samples").slice(0, -1));
  const left = dropped ? `, after leaving out ${counted(dropped, "row")} with a missing value` : "";
  const all = [`${what} with Confusion Lab on ${samples}${left}.`, ...sentences];
  return section("Methods", paragraph(all.filter(Boolean).join(" ")));
}

/** For one model. */
export function methods(report: Evaluation): Section {
  const { positive, threshold, diagnostics, curves = [], calibration } = report;
  const intervals = methodsOf(report), there = diagnostics?.atPrevalence;
  return methodsSection(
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
    intervals.length > 0 &&
      ["Intervals are two-sided 95% confidence intervals.", ...intervals, aboutRows(report)].join(
        " ",
      ),
  );
}

/** For two or more models. */
export function comparisonMethods(result: ComparisonReport): Section {
  const { models, pairs, metricName, groups = [] } = result;
  const tested = [pairs, ...groups.map((group) => group.pairs)].flat()
    .filter(({ difference }) => !difference.withheld);
  const tests = [...new Set(tested.map(({ test }) => test!.replace(/^(?!DeLong)/, "the ")))];
  const own = [...new Set(models.flatMap(({ interval }) => interval?.method ?? []))];
  return methodsSection(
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
export function tagMethods(report: TagEvaluation): Section {
  return methodsSection(
    "The predicted tags were evaluated",
    report,
    "Each tag is evaluated as its own yes-or-no decision. Accuracy is the share of exact matches.",
    report.accuracyInterval && `It has Wilson's 95% confidence interval. ${aboutRows(report)}`,
  );
}
