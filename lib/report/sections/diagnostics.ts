// The model as a diagnostic test for the positive class.
import type { Interval } from "../../metrics/11_intervals.ts";
import type { Diagnostics, Share } from "../../metrics/17_diagnostics.ts";
import { amount, describe, fixed } from "../../text/format.ts";
import { type Fold, fold, paragraph, type Section, section, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { hasTwoClasses } from "../metrics.ts";
import { figure, percent, range, rangeAt, sizeOf, sizeOfInterval } from "../wording.ts";

/** With fewer samples than this in a cell, the log method's interval is too narrow. */
const FEW = 5;

/** Sensitivity, specificity, the predictive values and the likelihood ratios. */
export function diagnosticTable(report: Evaluation): Section {
  const { diagnostics, basis, abstention } = report, title = "Diagnostic table";
  if (!diagnostics) {
    const how = "Name the positive class to get sensitivity, specificity, predictive values and " +
      "likelihood ratios.";
    const isWanted = hasTwoClasses(report) && report.positive === undefined;
    return section(title, isWanted && paragraph(how, "aside"));
  }
  const { positive, sensitivity, specificity, ppv, npv, atPrevalence } = diagnostics;
  const line = (
    name: string,
    counts: string,
    interval: Interval,
    size: number | undefined = sizeOfInterval(interval),
  ): string[] => [
    name,
    counts,
    figure(interval.estimate, false, size),
    rangeAt(interval, size),
  ];
  const share = (name: string, one: Share): string[] =>
    line(
      name,
      `${amount(one.successes)} of ${amount(one.trials)}`,
      one,
      sizeOf(report, one.trials),
    );
  const ratio = (
    name: string,
    answer: Share,
    ofPositives: number,
    interval: Interval,
  ): string[] => {
    // In a stored report, Infinity has become null, as NaN has.
    const write = (value: number | null): string =>
      Number.isFinite(value)
        ? significant(value!, (interval.high ?? Infinity) < 1.2 * interval.low ? 3 : 2)
        : "infinity";
    const counts = `(${amount(ofPositives)}/${amount(sensitivity.trials)}) / ` +
      `(${amount(answer.trials - ofPositives)}/${amount(specificity.trials)})`;
    const isDefined = answer.trials > 0 && sensitivity.trials > 0 && specificity.trials > 0;
    return isDefined
      ? [name, counts, write(interval.estimate), range(interval, write)]
      : [name, counts, "undefined", ""];
  };
  const missed = npv.trials - npv.successes;
  const there = atPrevalence && `at a prevalence of ${percent(atPrevalence.prevalence)}`;
  const rows = [
    ["measure", "counts", "value", "95% interval"],
    share("sensitivity (recall)", sensitivity),
    share("specificity (true negative rate)", specificity),
    share("positive predictive value (PPV, precision)", ppv),
    share("negative predictive value (NPV)", npv),
    ratio(
      "positive likelihood ratio (LR+)",
      ppv,
      ppv.successes,
      diagnostics.positiveLikelihoodRatio,
    ),
    ratio("negative likelihood ratio (LR-)", npv, missed, diagnostics.negativeLikelihoodRatio),
    ...atPrevalence
      ? [
        line(`PPV ${there}`, "", atPrevalence.ppvInterval),
        line(`NPV ${there}`, "", atPrevalence.npvInterval),
      ]
      : [],
  ];
  const here = sensitivity.trials / (sensitivity.trials + specificity.trials);
  const cells = [ppv, npv].flatMap(({ successes, trials }) => [successes, trials - successes]);
  const caveats = [
    `The positive class is ${describe(positive)}. Its prevalence here is ${
      percent(here, here, sizeOf(report))
    }, and ` +
    "the predictive values change with it. A likelihood ratio says by how much an answer " +
    "multiplies the odds of that class.",
    abstention?.count && "A sample without an answer counts against sensitivity or specificity.",
    basis === "samples" && Math.min(...cells) < FEW &&
    `One of the four counts is under ${FEW}, so the intervals of the likelihood ratios` +
      `${atPrevalence ? ", and those at another prevalence," : ""} may be too narrow.`,
  ];
  return section(
    title,
    table(rows.map((row) => basis === "samples" ? row : row.slice(0, 3))),
    paragraph(caveats.filter(Boolean).join(" "), "aside"),
  );
}

/** The arithmetic of the likelihood ratios, and of the predictive values at another prevalence. */
export function workedDiagnostics(found: Diagnostics): Fold[] {
  const { sensitivity, specificity, atPrevalence } = found;
  const [se, sp] = [sensitivity.estimate, specificity.estimate];
  if (Number.isNaN(se + sp)) return [];
  const result = ({ estimate }: Interval): string =>
    estimate === Infinity ? "infinity" : figure(estimate);
  const ratios = fold("Likelihood ratios", [paragraph(
    `LR+ = sensitivity / (1 − specificity) = ${fixed(se)} / ${fixed(1 - sp)} = ` +
      `${result(found.positiveLikelihoodRatio)}\n` +
      `LR- = (1 − sensitivity) / specificity = ${fixed(1 - se)} / ${fixed(sp)} = ` +
      result(found.negativeLikelihoodRatio),
  )]);
  if (!atPrevalence) return [ratios];
  // Counts are easier to follow than Bayes' rule, so imagine enough samples for 100 positives.
  const { prevalence, ppvInterval: ppv, npvInterval: npv } = atPrevalence,
    all = 10 ** Math.ceil(Math.log10(100 / prevalence));
  const yes = all * prevalence, no = all - yes;
  const [positives, negatives, tp, fn, tn, fp] = [
    yes,
    no,
    yes * se,
    yes * (1 - se),
    no * sp,
    no * (1 - sp),
  ]
    .map((count) => amount(Number(count.toFixed(2))));
  const steps = [
    `Of ${amount(all)} samples, ${positives} are positive and ${negatives} are negative.`,
    `The positives: ${positives} × ${fixed(se)} = ${tp} are found, and ${fn} are missed.`,
    `The negatives: ${negatives} × ${fixed(sp)} = ${tn} are cleared, and ${fp} are false alarms.`,
    `PPV = ${tp} / (${tp} + ${fp}) = ${result(ppv)}`,
    `NPV = ${tn} / (${tn} + ${fn}) = ${result(npv)}`,
  ];
  const title = `Predictive values at a prevalence of ${percent(prevalence)}`;
  return [ratios, fold(title, [paragraph(steps.join("\n"))])];
}

/** So many significant digits, and no exponent for a large number. */
function significant(value: number, digits: number): string {
  const text = value.toPrecision(digits);
  return value === 0 || text.includes("e") ? String(Number(text)) : text;
}
