// What scores and confidences add to an evaluation: curves, their areas, and calibration.
import type { ConfusionMatrix } from "../metrics/01_matrix.ts";
import { areasAndCurves, type BinaryScores, type ClassScores } from "../metrics/06_curves.ts";
import {
  type Calibration,
  type CalibrationBin,
  calibrationInDetail,
  coverageCurve,
  isFarFromCalibrated,
} from "../metrics/09_calibration.ts";
import type { BootstrapInterval } from "../metrics/11_intervals.ts";
import { areaIntervals } from "../metrics/area_intervals.ts";
import { areProbabilities } from "../metrics/checks/scores.ts";
import type { Label } from "../metrics/label.ts";
import { sumOf } from "../metrics/sum.ts";
import { describe, describeAll, formatAmount } from "../text/format.ts";
import type { Evaluation, EvaluationInput } from "./evaluation.ts";
import type { Figures, Note } from "./report.ts";
import { percents, within } from "./wording.ts";

/** The predictions of all rows, or with `group` of some. */
export type Samples = Pick<EvaluationInput, "matrix" | "score" | "scores"> & { group?: Label };

/** What was found by sorting the scores of each group, and of all under `undefined`. */
export type KnownAreas = Map<
  Label | undefined,
  ReturnType<typeof areasAndCurves> & { intervals?: ReturnType<typeof areaIntervals> }
>;

const AREAS = ["rocAuc", "averagePrecision"] as const;
/** As many lines as a plot has colours. */
const MOST_CURVES = 6;

/** The fields that scores add to the figures of their matrix, or replace. A group gets no curves. */
export function areasOf(
  { group, ...samples }: Samples,
  answered: ConfusionMatrix | undefined,
  figures: Figures,
  known: KnownAreas,
): Partial<Evaluation> {
  const scores = samples.score ?? samples.scores, withCurves = group === undefined;
  const reason = answered ? scores && whyNoAreas(scores, answered) : "nothing was answered";
  if (reason) {
    const message = `ROC AUC and average precision are undefined: ${reason}.`;
    // NaN and not absent, so that a gate on the areas fails.
    return {
      rocAuc: NaN,
      averagePrecision: NaN,
      undefined: [
        ...figures.undefined,
        ...AREAS.map((metric) => ({ metric, label: null, reason })),
      ],
      notes: [...figures.notes, { code: "undefined-areas", message }],
    };
  }
  if (!scores) return {};
  if (!known.has(group)) known.set(group, areasAndCurves(scores, withCurves ? MOST_CURVES : 0));
  const { rocAuc, averagePrecision, curves: whole } = known.get(group)!;
  const rounded = (shares: number[]): number[] => shares.map((one) => Math.round(one * 1e4) / 1e4);
  const curves = whole.map(({ roc, precisionRecall: pr }) => ({
    label: roc.positive,
    rocAuc: roc.rocAuc,
    averagePrecision: pr.averagePrecision,
    prevalence: pr.prevalence,
    roc: { x: rounded(roc.falsePositiveRate), y: rounded(roc.truePositiveRate) },
    precisionRecall: { x: rounded(pr.recall), y: rounded(pr.precision) },
  }));
  return { rocAuc, averagePrecision, ...withCurves && { curves } };
}

function whyNoAreas(scores: BinaryScores | ClassScores, matrix: ConfusionMatrix): string | false {
  const present = new Set(matrix.classes.filter((one) => one.support > 0).map((one) => one.label));
  const needed = "positive" in scores ? [scores.positive] : Array.from(scores.labels ?? []);
  const absent = needed.filter((label) => !present.has(label));
  if (absent.length > 0) return `no sample belongs to class ${describeAll(absent)}`;
  return present.size < 2 && "every sample is of one class";
}

/** The intervals of the areas of all rows, if {@linkcode areasOf} found any. */
export function intervalsOfAreas(
  { matrix, score, scores }: Samples,
  known: KnownAreas,
): NonNullable<Evaluation["intervals"]> {
  const found = known.get(undefined), given = score ?? scores;
  if (!found || !given) return [];
  if (given.weights || (matrix.clusterCount !== undefined && !given.clusters)) {
    const withheld = "the scores differ from the matrix in their weights or clusters";
    return AREAS.map((metric) => ({ metric, ...{ withheld } as BootstrapInterval }));
  }
  const intervals = found.intervals ??= areaIntervals(given, found);
  return AREAS.map((metric) => ({ metric, ...intervals[metric] }));
}

/** Whether the scores or the confidences can be trusted, if they are probabilities. */
export function calibrationOf(
  { score, scores, confidence }: EvaluationInput,
): Partial<Evaluation> & { notes: Note[] } {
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

/** Among several classes, `calibration` takes one that no sample has for a typing error. */
function lacksPositive({ actual, positive }: BinaryScores): boolean {
  return !Array.prototype.includes.call(actual, positive) && new Set(Array.from(actual)).size > 1;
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

/** The mean score beside what happened, in a sentence. */
export function onAverage(all: CalibrationBin, { positive }: Calibration): string {
  const size = all.interval && all.count, sure = within(all.interval, size);
  const [promised, happened] = percents(all.meanScore, all.observed, size);
  return positive === undefined
    ? `The mean confidence is ${promised}, and ${happened} of the answers are right${sure}.`
    : `The mean score is ${promised}, and ${happened} of the samples are of the class ` +
      `${describe(positive)}${sure}.`;
}

/** A warning with the bin that adds most to the ECE, if the scores are far from calibrated. */
export function miscalibration(calibration: Calibration): string | undefined {
  if (!isFarFromCalibrated(calibration)) return undefined;
  const { bins, positive } = calibration;
  const excess = bins.map((bin) => bin.count * Math.abs(bin.observed - bin.meanScore));
  const { count, meanScore, observed } = bins[excess.indexOf(Math.max(...excess))];
  const [promised, happened] = percents(meanScore, observed);
  const some = `${formatAmount(count)} of the ${formatAmount(sumOf(bins, (bin) => bin.count))}`;
  return positive === undefined
    ? `The confidence is far from calibrated: ${some} answers claim about ${promised}, and ` +
      `${happened} of those are right. Do not read it as a probability.`
    : `The scores are far from calibrated: ${some} samples score about ${promised}, and ` +
      `${happened} of those are of the class ${describe(positive)}. ` +
      "Do not read the scores as probabilities.";
}
