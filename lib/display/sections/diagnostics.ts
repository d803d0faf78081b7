// The model as a test for the positive class: its threshold, its diagnostic table, and the
// arithmetic behind the figures.
import * as rates from "../../metrics/02_rates.ts";
import { divide } from "../../metrics/03_averages.ts";
import { accuracy } from "../../metrics/04_agreement.ts";
import { explain } from "../../metrics/05_explanations.ts";
import type { Interval } from "../../metrics/11_intervals.ts";
import type { Diagnostics, Share } from "../../metrics/17_diagnostics.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { aimOf, meets } from "../../metrics/threshold_rules.ts";
import type { Whole } from "../../report/evaluate.ts";
import type { Evaluation } from "../../report/evaluation.ts";
import { hasTwoClasses } from "../../report/metrics.ts";
import { figure, percent, range, rangeAt, sizeOf, sizeOfInterval } from "../../report/wording.ts";
import { amount, describe, fixed } from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { aside, type Blocks, boxed, fold, paragraph, points } from "../blocks.ts";
import { cell, table, textTable, words } from "../cells.ts";
import { explanationView } from "../matrix.ts";

/** In a stored report, the infinite threshold has become null. */
export function thresholdText(threshold: number): string {
  return Number.isFinite(threshold) ? String(threshold) : "flag nobody";
}

/** Which scores count as positive, and why, in a sentence or two. */
export function aboutThreshold(report: Evaluation): string {
  const { threshold, choice, lowerIsPositive } = report, positive = describe(report.positive);
  const cut = choice?.flagsNobody
    ? `It is best to flag nobody: no sample counts as ${positive}.`
    : `A score at or ${lowerIsPositive ? "below" : "above"} ${threshold} counts as ${positive}.`;
  if (!choice) return cut;
  const rows = choice.isOptimistic
    ? "on the same samples that are evaluated, so the figures are optimistic"
    : "on a separate set of samples";
  return `${cut} This gives ${aimOf(choice.rule).words}. It was chosen ${rows}.`;
}

/** The threshold that a rule chose, and what a stricter or a looser one would give. */
export function choice(report: Evaluation): Blocks {
  if (!report.choice) return false;
  const { rule, cutoffs } = report.choice, { costs, floor, value } = aimOf(rule);
  const chosen = cutoffs.find(({ threshold }) => threshold === report.threshold)!;
  const rows = cutoffs.map((at) => [
    words("threshold", thresholdText(at.threshold) + (at === chosen ? " (chosen)" : "")),
    [rates.RECALL, rates.SPECIFICITY, rates.PRECISION].map((rate) =>
      cell(rate.name, figure(divide(rate, at), sizeOf(report, rate.denominator(at))))
    ),
    cell("missed", amount(at.fn)),
    cell("false alarms", amount(at.fp)),
    costs && cell("total cost", amount(value(at))),
  ]);
  const shortfall = floor && floor.rate.denominator(chosen) > 0 && !meets(floor, chosen) &&
    `On the samples that are evaluated here, the ${floor.rate.name} is ` +
      `${percent(divide(floor.rate, chosen), undefined, floor.least)}, which is below the minimum.`;
  return [paragraph(aboutThreshold(report)), points("caution", shortfall), table(rows)];
}

/** With fewer samples than this in a cell, the log method's interval is too narrow. */
const FEW = 5;

/** Sensitivity, specificity, the predictive values and the likelihood ratios. */
export function diagnosticTable(report: Evaluation): Blocks {
  const { diagnostics, basis, abstention } = report;
  if (!diagnostics) {
    const how = "Name the positive class to get sensitivity, specificity, predictive values and " +
      "likelihood ratios.";
    return hasTwoClasses(report) && report.positive === undefined && aside(how);
  }
  const { positive, sensitivity, specificity, ppv, npv, atPrevalence: there } = diagnostics;
  const { positiveLikelihoodRatio: raises, negativeLikelihoodRatio: lowers } = diagnostics;
  const [positives, negatives] = [sensitivity.trials, specificity.trials];
  const [tp, tn] = [ppv.successes, npv.successes], [fp, fn] = [ppv.trials - tp, npv.trials - tn];
  const share = (one: Share): string[] => {
    const { successes, trials, estimate } = one, size = sizeOf(report, trials);
    return [
      `${amount(successes)} of ${amount(trials)}`,
      figure(estimate, size),
      rangeAt(one, size),
    ];
  };
  const elsewhere = (name: string, one: Interval, size = sizeOfInterval(one)): string[] => {
    const measure = `${name} at a prevalence of ${percent(there!.prevalence)}`;
    return [measure, "", figure(one.estimate, size), rangeAt(one, size)];
  };
  const ratio = (ofPositives: number, ofNegatives: number, one: Interval): string[] => {
    const counts = `(${amount(ofPositives)}/${amount(positives)}) / ` +
      `(${amount(ofNegatives)}/${amount(negatives)})`;
    if ([ofPositives + ofNegatives, positives, negatives].includes(0)) {
      return [counts, "undefined", ""];
    }
    // In a stored report, Infinity has become null, as NaN has.
    const digits = (one.high ?? Infinity) < 1.2 * one.low ? 3 : 2;
    const write = (value: number): string =>
      Number.isFinite(value) ? significant(value, digits) : "infinity";
    return [counts, write(one.estimate), range(one, write)];
  };
  const rows = [
    ["measure", "counts", "value", "95% interval"],
    ["sensitivity (recall)", ...share(sensitivity)],
    ["specificity (true negative rate)", ...share(specificity)],
    ["positive predictive value (PPV, precision)", ...share(ppv)],
    ["negative predictive value (NPV)", ...share(npv)],
    ["positive likelihood ratio (LR+)", ...ratio(tp, fp, raises)],
    ["negative likelihood ratio (LR-)", ...ratio(fn, tn, lowers)],
    ...there ? [elsewhere("PPV", there.ppvInterval), elsewhere("NPV", there.npvInterval)] : [],
  ];
  const here = percent(positives / (positives + negatives), sizeOf(report));
  const caveats = aside(
    `The positive class is ${describe(positive)}. Its prevalence here is ${here}, and the`,
    "predictive values change with it. A likelihood ratio says by how much an answer multiplies",
    "the odds of that class.",
    abstention?.count && "A sample without an answer counts against sensitivity or specificity.",
    basis === "samples" && Math.min(tp, fp, tn, fn) < FEW &&
      `One of the four counts is under ${FEW}, so the intervals of the likelihood ratios` +
        `${there ? ", and those at another prevalence," : ""} may be too narrow.`,
  );
  return [textTable(rows.map((row) => basis === "samples" ? row : row.slice(0, 3))), caveats];
}

/** So many significant digits, and no exponent for a large number. */
function significant(value: number, digits: number): string {
  const text = value.toPrecision(digits);
  return value === 0 || text.includes("e") ? String(Number(text)) : text;
}

/** The main figures worked out on the report's own counts, where those fit a grid. */
export function working(report: Whole): Blocks {
  const { labels, matrix, diagnostics } = report;
  if (!matrix || labels.length > MOST_CLASSES_IN_A_GRID || labels.at(-1) === NO_ANSWER_LABEL) {
    return;
  }
  const positive = labels.find((label) => label === report.positive) ??
    (labels.length === 2 ? labels[1] : undefined);
  const { precision, recall, specificity, negativePredictiveValue, f1 } = rates;
  const macro = { average: "macro" } as const;
  const explanations = [
    explain(accuracy, matrix),
    ...[precision, recall, ...diagnostics ? [specificity, negativePredictiveValue] : [], f1]
      .map((rate) => explain(rate, matrix, positive === undefined ? macro : { positive })),
  ];
  if (!hasTwoClasses(report)) {
    if (positive !== undefined) explanations.push(explain(f1, matrix, macro));
    explanations.push(explain(f1, matrix, { average: "weighted" }));
  }
  return [
    explanations.map((one) => fold(one.title, boxed("working", () => explanationView(one)))),
    diagnostics && workedDiagnostics(diagnostics),
  ];
}

/** The arithmetic of the likelihood ratios, and of the predictive values at another prevalence. */
function workedDiagnostics(found: Diagnostics): Blocks {
  const [se, sp] = [found.sensitivity.estimate, found.specificity.estimate];
  if (Number.isNaN(se + sp)) return false;
  const result = ({ estimate }: Interval): string =>
    estimate === Infinity ? "infinity" : figure(estimate);
  const formulas = [
    `LR+ = sensitivity / (1 − specificity) = ${fixed(se)} / ${fixed(1 - sp)} = ` +
    result(found.positiveLikelihoodRatio),
    `LR- = (1 − sensitivity) / specificity = ${fixed(1 - se)} / ${fixed(sp)} = ` +
    result(found.negativeLikelihoodRatio),
  ];
  const ratios = fold("Likelihood ratios", points("plain", formulas));
  if (!found.atPrevalence) return ratios;
  // Counts are easier to follow than Bayes' rule, so imagine enough samples for 100 positives.
  const { prevalence, ppvInterval, npvInterval } = found.atPrevalence;
  const all = 10 ** Math.ceil(Math.log10(100 / prevalence)), yes = all * prevalence, no = all - yes;
  const rounded = (count: number): string => amount(Number(count.toFixed(2)));
  const [positives, tp, fn] = [yes, yes * se, yes * (1 - se)].map(rounded);
  const [negatives, tn, fp] = [no, no * sp, no * (1 - sp)].map(rounded);
  const steps = [
    `Of ${amount(all)} samples, ${positives} are positive and ${negatives} are negative.`,
    `The positives: ${positives} × ${fixed(se)} = ${tp} are found, and ${fn} are missed.`,
    `The negatives: ${negatives} × ${fixed(sp)} = ${tn} are cleared, and ${fp} are false alarms.`,
    `PPV = ${tp} / (${tp} + ${fp}) = ${result(ppvInterval)}`,
    `NPV = ${tn} / (${tn} + ${fn}) = ${result(npvInterval)}`,
  ];
  const title = `Predictive values at a prevalence of ${percent(prevalence)}`;
  return [ratios, fold(title, points("plain", steps))];
}
