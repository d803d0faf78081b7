// Whether scores and confidences can be read as probabilities, and what the surest answers are worth.
import {
  areProbabilities,
  type BinaryScores,
  type Calibration,
  calibration,
  type CoverageCurve,
  coverageCurve,
  describe,
  fixed,
  formatAmount,
  isFarFromCalibrated,
  labelText,
  sumOf,
} from "../../metrics/mod.ts";
import {
  type Block,
  chart,
  figure,
  paragraph,
  percent,
  range,
  row,
  type Section,
  type Table,
} from "../blocks.ts";
import type { Evaluation, EvaluationInput } from "../evaluate.ts";

/** Whether the scores or the confidences can be trusted, if they are probabilities. */
export function calibrationOf(
  { score, scores, confidence }: EvaluationInput,
): Pick<Evaluation, "calibration" | "coverageCurve" | "notes"> {
  const given = score ?? scores ?? confidence;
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
  return { title: "Calibration", blocks: calibration ? calibrationBlocks(calibration) : [] };
}

/** What it would gain to keep only the surest answers. */
export function coverage({ coverageCurve }: Evaluation): Section {
  const blocks = coverageCurve ? coverageBlocks(coverageCurve) : [];
  return { title: "Accuracy against coverage", blocks };
}

/** The reliability diagram, its bins and its three figures. */
export function calibrationBlocks(calibration: Calibration): Block[] {
  const { bins, ece, brierScore, logLoss, positive } = calibration;
  const promised = positive === undefined ? "confidence" : "score";
  const happened = positive === undefined ? "share right" : `share ${labelText(positive)}`;
  const table: Table = {
    kind: "table",
    rows: [
      [promised, "count", `mean ${promised}`, happened, "95% interval"],
      ...bins.map(({ from, to, count, meanScore, observed, interval }) => [
        `${Number(fixed(from, 3))} to ${Number(fixed(to, 3))}`,
        formatAmount(count),
        fixed(meanScore),
        fixed(observed),
        interval ? range(interval) : "",
      ]),
    ].map((cells) => bins[0].interval ? cells : cells.slice(0, -1)),
    footer: `ECE ${figure(ece)}, Brier score ${figure(brierScore)}, log loss ${figure(logLoss)}. ` +
      "Lower is better.",
  };
  return [row(chart("reliability", { ...calibration, promised, happened }), table)];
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
  const table: Table = {
    kind: "table",
    words: [],
    rows: [
      ["confidence at least", "coverage", "accuracy"],
      ...[...shown].map((i) => [thresholds[i], coverage[i], accuracy[i]].map((one) => fixed(one))),
    ],
  };
  return [
    row(chart("coverage", curve), table),
    paragraph(`Coverage is the share of ${whole} that are kept, surest first.`, "aside"),
  ];
}
