// Whether scores and confidences can be read as probabilities, and what the surest answers are worth.
import type { BinaryScores } from "../../metrics/06_curves.ts";
import {
  type Calibration,
  calibration,
  type CoverageCurve,
  coverageCurve,
  isFarFromCalibrated,
} from "../../metrics/09_calibration.ts";
import { areProbabilities } from "../../metrics/checks/scores.ts";
import { sumOf } from "../../metrics/sum.ts";
import { describe, fixed, formatAmount, labelText } from "../../text/format.ts";
import { type Block, chart, paragraph, row, type Section, section, table } from "../blocks.ts";
import type { Evaluation, EvaluationInput } from "../evaluate.ts";
import { figure, percent, range } from "../wording.ts";

/** Whether the scores or the confidences can be trusted, if they are probabilities. */
export function calibrationOf(
  { score, scores, confidence }: EvaluationInput,
): Pick<Evaluation, "calibration" | "coverageCurve" | "notes"> {
  const given = confidence ?? score ?? scores;
  const curve = confidence && { coverageCurve: coverageCurve(confidence) };
  if (!given || (score && lacksPositive(score))) return { notes: [] };
  if (!areProbabilities(given)) {
    const message = "The confidences are not all from 0 to 1, so calibration cannot be judged.";
    return { ...curve, notes: confidence ? [{ code: "confidence-not-probability", message }] : [] };
  }
  const result = calibration(given), message = miscalibration(result);
  return {
    calibration: result,
    ...curve,
    notes: message ? [{ code: "miscalibrated", message }] : [],
  };
}

/** Among several classes, `calibration` takes one that no sample has for a typing error. */
function lacksPositive({ actual, positive }: BinaryScores): boolean {
  return !Array.prototype.includes.call(actual, positive) && new Set(Array.from(actual)).size > 1;
}

/** Whether the scores can be read as probabilities. */
export function reliability({ calibration }: Evaluation): Section {
  return section("Calibration", ...calibration ? calibrationBlocks(calibration) : []);
}

/** What it would gain to keep only the surest answers. */
export function coverage({ coverageCurve }: Evaluation): Section {
  const blocks = coverageCurve ? coverageBlocks(coverageCurve) : [];
  return section("Accuracy against coverage", ...blocks);
}

/** The reliability diagram, its bins and its three figures. */
export function calibrationBlocks(calibration: Calibration): Block[] {
  const { bins, ece, brierScore, logLoss, positive } = calibration;
  const promised = positive === undefined ? "confidence" : "score";
  const happened = positive === undefined ? "share right" : `share ${labelText(positive)}`;
  const rows = bins.map(({ from, to, count, meanScore, observed, interval }) => [
    `${Number(fixed(from, 3))} to ${Number(fixed(to, 3))}`,
    formatAmount(count),
    fixed(meanScore),
    fixed(observed),
    ...interval ? [range(interval)] : [],
  ]);
  const headings = [promised, "count", `mean ${promised}`, happened, "95% interval"];
  const footer = `ECE ${figure(ece)}, Brier score ${figure(brierScore)}, ` +
    `log loss ${figure(logLoss)}. Lower is better.`;
  const figures = table([headings.slice(0, rows[0].length), ...rows], { footer });
  return [row(chart("reliability", { ...calibration, promised, happened }), figures)];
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
export function coverageBlocks(curve: CoverageCurve): Block[] {
  const { thresholds, coverage, accuracy } = curve;
  // A curve may end short of 1, if it counts the samples that the model did not answer.
  const most = coverage.at(-1)!, whole = most < 1 - 1e-9 ? "all the samples" : "the answers";
  const shown = new Set(
    COVERAGES.map((least) => coverage.findIndex((one) => one >= Math.min(least, most) - 1e-9)),
  );
  const figures = table([
    ["confidence at least", "coverage", "accuracy"],
    ...[...shown].map((i) => [thresholds[i], coverage[i], accuracy[i]].map((one) => fixed(one))),
  ], { words: [] });
  return [
    row(chart("coverage", curve), figures),
    paragraph(`Coverage is the share of ${whole} that are kept, surest first.`, "aside"),
  ];
}
