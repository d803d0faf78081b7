// The calculator's report, which adds how large a study must be for narrow intervals. Runs in the Worker.
import { pageOf } from "../../../lib/display/page.ts";
import type { ConfusionMatrix } from "../../../lib/metrics/01_matrix.ts";
import * as rates from "../../../lib/metrics/02_rates.ts";
import { criticalZ } from "../../../lib/metrics/distributions.ts";
import type { Label } from "../../../lib/metrics/label.ts";
import { aside, type Blocks, paragraph, section } from "../../../lib/display/blocks.ts";
import { textTable } from "../../../lib/display/cells.ts";
import type { Whole } from "../../../lib/report/evaluate.ts";
import { sectionsOf } from "../../../lib/display/sections.ts";
import { percent } from "../../../lib/report/wording.ts";
import { amount, labelText } from "../../../lib/text/format.ts";

/** Typed counts have no columns to name. */
export async function reportOnCounts(result: Whole, margin?: number): Promise<string> {
  const { matrix, positive, diagnostics } = result;
  const notes = result.notes.filter(({ code }) => code !== "matrix");
  const sections = sectionsOf({ ...result, notes, columns: {} });
  const prevalence = diagnostics?.atPrevalence?.prevalence;
  // The working and the methods stay last.
  if (margin) sections.splice(-2, 0, samplesNeeded(matrix!, margin, positive, prevalence));
  return [...await pageOf("Report on a table of counts", sections)].join("");
}

/** The fewest trials at which Wilson's 95% interval of a share is at most twice the margin wide. */
export function trialsNeeded(share: number, margin: number): number {
  // With m = n / z², half the width is √(m × share × (1 − share) + 1/4) / (m + 1). Solve for m.
  const spread = share * (1 - share), square = margin ** 2;
  const m = (spread - 2 * square + Math.sqrt(spread ** 2 + square * (1 - 4 * spread))) / 2 / square;
  return Math.ceil(m * criticalZ(0.95) ** 2);
}

const RATES = [
  ["sensitivity", "positives", rates.RECALL],
  ["specificity", "negatives", rates.SPECIFICITY],
  ["PPV", "positive answers", rates.PRECISION],
  ["NPV", "negative answers", rates.NEGATIVE_PREDICTIVE_VALUE],
] as const;

/** For the positive class its four rates, at any prevalence. Without one, each class's recall. */
export function samplesNeeded(
  { classes, total }: ConfusionMatrix,
  margin: number,
  positive?: Label,
  prevalence?: number,
): Blocks {
  /** `part` of `whole` samples count for the figure, out of the matrix's total. */
  function line(name: string, noun: string, part: number, whole: number): string[] {
    if (!(whole > 0)) return [name, "undefined", "", ""];
    const trials = trialsNeeded(part / whole, margin);
    const all = Math.ceil(Number((trials * total / whole).toPrecision(12)));
    return [name, percent(part / whole), `${amount(trials)} ${noun}`, amount(all)];
  }
  const one = classes.find(({ label }) => label === positive);
  const isScaled = one && prevalence !== undefined && one.support > 0 && one.support < total;
  const [up, down] = isScaled
    ? [prevalence * total / one.support, (1 - prevalence) * total / (total - one.support)]
    : [1, 1];
  const at = one && { tp: one.tp * up, fn: one.fn * up, fp: one.fp * down, tn: one.tn * down };
  const rows = at
    ? RATES.map(([name, noun, rate]) => line(name, noun, rate.numerator(at), rate.denominator(at)))
    : [
      line("accuracy", "samples", classes.reduce((sum, { tp }) => sum + tp, 0), total),
      ...classes.map(({ label, tp, support }) =>
        line(`recall of ${labelText(label)}`, "of the class", tp, support)
      ),
    ];
  const mix = isScaled
    ? `the prevalence is ${percent(prevalence)}`
    : "the classes are as common as here";
  const lead = `For a 95% interval of ±${Number((100 * margin).toPrecision(12))} percentage ` +
    `points, if each figure comes out as expected and ${mix}:`;
  const advice = "These are the sizes at which Wilson's interval is twice that margin wide, for " +
    `independent samples. Plan for the largest that matters to you. You have ${amount(total)}.`;
  const sizes = textTable([["figure", "expected", "needs", "samples in all"], ...rows]);
  return section("Samples needed", paragraph(lead), sizes, aside(advice));
}
