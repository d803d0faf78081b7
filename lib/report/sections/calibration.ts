// Whether scores and confidences can be read as probabilities, and what the surest answers are worth.
import type { BinaryScores } from "../../metrics/06_curves.ts";
import {
  type Calibration,
  type CalibrationBin,
  calibrationInDetail,
  type CoverageCurve,
  coverageCurve,
  isFarFromCalibrated,
} from "../../metrics/09_calibration.ts";
import { areProbabilities } from "../../metrics/checks/scores.ts";
import { sumOf } from "../../metrics/sum.ts";
import { describe, fixed, formatAmount, labelText } from "../../text/format.ts";
import { type Block, chart, paragraph, row, type Section, section, table } from "../blocks.ts";
import type { Evaluation, EvaluationInput } from "../evaluate.ts";
import { decimals, figure, percent, percents, rangeAt, sizeOf, type Sizer } from "../wording.ts";

/** Whether the scores or the confidences can be trusted, if they are probabilities. */
export function calibrationOf(
  { score, scores, confidence }: EvaluationInput,
): Pick<Evaluation, "calibration" | "overallBin" | "equalCountBins" | "coverageCurve" | "notes"> {
  const given = confidence ?? score ?? scores;
  const curve = confidence && { coverageCurve: coverageCurve(confidence) };
  if (!given || (score && lacksPositive(score))) return { notes: [] };
  if (!areProbabilities(given)) {
    const message = "The confidences are not all from 0 to 1, so calibration cannot be evaluated.";
    return { ...curve, notes: confidence ? [{ code: "confidence-not-probability", message }] : [] };
  }
  const found = calibrationInDetail(given), { calibration, overallBin } = found;
  const message = miscalibration(calibration), side = sideOf(overallBin);
  const notes = message ? [{ code: "miscalibrated", message }] : [];
  if (side) {
    const subject = calibration.positive === undefined ? "The confidence is" : "The scores are";
    const message = `${subject} too ${side} overall. ${onAverage(overallBin, calibration)}`;
    notes.push({ code: side === "high" ? "scores-too-high" : "scores-too-low", message });
  }
  return { ...found, ...curve, notes };
}

/** A mean score whose odds are within this factor of the interval is not worth a note. */
const NEAR_ENOUGH = 1.1;

/** Whether the mean score lies clearly above or below what happened. With weights nobody can tell. */
function sideOf({ meanScore, interval }: CalibrationBin): "high" | "low" | undefined {
  if (!interval) return undefined;
  const odds = (share: number): number => share / (1 - share);
  if (odds(meanScore) > NEAR_ENOUGH * odds(interval.high)) return "high";
  return NEAR_ENOUGH * odds(meanScore) < odds(interval.low) ? "low" : undefined;
}

function onAverage(
  { meanScore, observed, count, interval }: CalibrationBin,
  { positive }: Calibration,
): string {
  const size = interval && count;
  const [promised, happened] = [
    percent(meanScore, observed, size),
    percent(observed, meanScore, size),
  ];
  const sure = interval ? ` (95% interval ${percents(interval, size).join(" to ")})` : "";
  return positive === undefined
    ? `The mean confidence is ${promised}, and ${happened} of the answers are right${sure}.`
    : `The mean score is ${promised}, and ${happened} of the samples are of the class ` +
      `${describe(positive)}${sure}.`;
}

/** Among several classes, `calibration` takes one that no sample has for a typing error. */
function lacksPositive({ actual, positive }: BinaryScores): boolean {
  return !Array.prototype.includes.call(actual, positive) && new Set(Array.from(actual)).size > 1;
}

/** Whether the scores can be read as probabilities. */
export function reliability(report: Evaluation): Section {
  const { calibration, overallBin, equalCountBins: bins } = report;
  if (!calibration) return section();
  const shown = bins ? { ...calibration, bins, strategy: "quantile" as const } : calibration;
  const crowded = "Most values are close together, so these bins are of equal count. The ECE is " +
    "that of ten bins of equal width.";
  return section(
    "Calibration",
    overallBin && paragraph(onAverage(overallBin, calibration)),
    ...calibrationBlocks(shown, (count) => sizeOf(report, count)),
    bins && paragraph(crowded, "aside"),
  );
}

/** What it would gain to keep only the surest answers. */
export function coverage(report: Evaluation): Section {
  const blocks = report.coverageCurve ? coverageBlocks(report.coverageCurve, sizeOf(report)) : [];
  return section("Accuracy against coverage", ...blocks);
}

/** The reliability diagram, its bins and its three figures. */
export function calibrationBlocks(
  calibration: Calibration,
  size: Sizer = () => undefined,
): Block[] {
  const { bins, ece, brierScore, logLoss, positive, strategy } = calibration;
  const promised = positive === undefined ? "confidence" : "score";
  const happened = positive === undefined ? "share right" : `share ${labelText(positive)}`;
  // Bins of equal count can be very narrow.
  const narrowest = Math.min(...bins.map(({ from, to }) => to - from || 1));
  const digits = Math.min(15, Math.max(3, Math.ceil(-Math.log10(narrowest))));
  const edge = (score: number): number => Number(fixed(score, digits));
  const ofAll = (value: number): string =>
    figure(value, false, size(sumOf(bins, (bin) => bin.count)));
  const rows = bins.map(({ from, to, count, meanScore, observed, interval }) => [
    `${edge(from)} to ${edge(to)}`,
    formatAmount(count),
    fixed(meanScore, Math.max(decimals(size(count)), strategy ? digits : 0)),
    figure(observed, false, size(count)),
    ...interval ? [rangeAt(interval, size(count))] : [],
  ]);
  const headings = [promised, "count", `mean ${promised}`, happened, "95% interval"];
  const footer = `ECE ${ofAll(ece)}, Brier score ${ofAll(brierScore)}, ` +
    `log loss ${ofAll(logLoss)}. Lower is better.`;
  const figures = table([headings.slice(0, rows[0].length), ...rows], { footer });
  return [
    row(chart("reliability", { ...calibration, promised, happened, error: ofAll(ece) }), figures),
  ];
}

/** A warning with the bin that adds most to the ECE, if the scores are far from calibrated. */
export function miscalibration(calibration: Calibration): string | undefined {
  if (!isFarFromCalibrated(calibration)) return undefined;
  const { bins, positive } = calibration;
  const excess = bins.map((bin) => bin.count * Math.abs(bin.observed - bin.meanScore));
  const { count, meanScore, observed } = bins[excess.indexOf(Math.max(...excess))];
  const [promised, happened] = [percent(meanScore, observed), percent(observed, meanScore)];
  const some = `${formatAmount(count)} of the ${formatAmount(sumOf(bins, (bin) => bin.count))}`;
  return positive === undefined
    ? `The confidence is far from calibrated: ${some} answers claim about ${promised}, and ` +
      `${happened} of those are right. Do not read it as a probability.`
    : `The scores are far from calibrated: ${some} samples score about ${promised}, and ` +
      `${happened} of those are of the class ${describe(positive)}. ` +
      "Do not read the scores as probabilities.";
}

const COVERAGES = [0.1, 0.25, 0.5, 0.75, 0.9, 1];

/** Accuracy against coverage, and a few of its points. */
export function coverageBlocks(curve: CoverageCurve, size?: number): Block[] {
  const { thresholds, coverage, accuracy } = curve;
  // A curve may end short of 1, if it counts the samples that the model did not answer.
  const most = coverage.at(-1)!, whole = most < 1 - 1e-9 ? "all the samples" : "the answers";
  const shown = new Set(
    COVERAGES.map((least) => coverage.findIndex((one) => one >= Math.min(least, most) - 1e-9)),
  );
  const figures = table([
    ["confidence at least", "coverage", "accuracy"],
    ...[...shown].map((
      i,
    ) => [
      fixed(thresholds[i]),
      ...[coverage[i], accuracy[i]].map((one) => figure(one, false, size)),
    ]),
  ], { words: [] });
  return [
    row(chart("coverage", curve), figures),
    paragraph(
      `Coverage is the share of ${whole} that are kept, the most confident first.`,
      "aside",
    ),
  ];
}
