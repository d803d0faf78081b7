// A threshold that a rule chose, among other cut-offs.
import { PRECISION, RECALL, SPECIFICITY } from "../../metrics/02_rates.ts";
import { aimOf, type Cutoff, meets, rateAt } from "../../metrics/threshold_rules.ts";
import { amount, describe } from "../../text/format.ts";
import { paragraph, type Section, section, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { figure, percent, sizeOf } from "../wording.ts";

/** How a threshold was chosen. */
export interface ThresholdChoice {
  /** The rule, as it was written. */
  rule: string;
  /** Whether it was chosen on the rows that are judged, which flatters the model. */
  isOptimistic: boolean;
  /** Whether it is best to call no sample positive. The threshold is then infinite, in JSON null. */
  flagsNobody: boolean;
  /** The chosen threshold and a few others, the strictest first, on the rows that are judged. */
  cutoffs: Cutoff[];
}

/** Which scores count as positive, and why, in a sentence or two. */
export function aboutThreshold(
  { threshold, choice, lowerIsPositive, positive }: Evaluation,
): string {
  const cut = choice?.flagsNobody
    ? `It is best to flag nobody: no sample counts as ${describe(positive)}.`
    : `A score at or ${lowerIsPositive ? "below" : "above"} ${threshold} counts as ` +
      `${describe(positive)}.`;
  if (!choice) return cut;
  const rows = choice.isOptimistic
    ? "on the same samples that are evaluated, so the figures are optimistic"
    : "on a separate set of samples";
  return `${cut} This gives ${aimOf(choice.rule).words}. It was chosen ${rows}.`;
}

/** The chosen threshold, and what a stricter or a looser one would give. */
export function choice(report: Evaluation): Section {
  if (!report.choice) return section();
  const { rule, cutoffs } = report.choice, { costs, floor, value } = aimOf(rule);
  const chosen = cutoffs.find(({ threshold }) => threshold === report.threshold)!;
  const rates = [RECALL, SPECIFICITY, PRECISION];
  const rows = cutoffs.map((at) => [
    (Number.isFinite(at.threshold) ? at.threshold : "flag nobody") +
    (at === chosen ? " (chosen)" : ""),
    ...rates.map((rate) => figure(rateAt(rate, at), false, sizeOf(report, rate.denominator(at)))),
    ...[at.fn, at.fp, ...costs ? [value(at)] : []].map(amount),
  ]);
  const headings = ["threshold", ...rates.map(({ name }) => name), "missed", "false alarms"];
  const shortfall = floor && floor.rate.denominator(chosen) > 0 && !meets(floor, chosen) &&
    `On the samples that are evaluated here, the ${floor.rate.name} is ` +
      `${percent(rateAt(floor.rate, chosen), floor.least)}, which is below the minimum.`;
  return section(
    "Choice of threshold",
    paragraph(aboutThreshold(report)),
    shortfall ? paragraph(shortfall, "caution") : false,
    table([[...headings, ...costs ? ["total cost"] : []], ...rows]),
  );
}
