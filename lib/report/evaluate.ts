// `evaluate`: a report with all that scores, groups and the source add to it. Each part is worked
// out in its section's file. The result is a stored format: add fields, never change one.
import { ConfusionMatrix } from "../metrics/01_matrix.ts";
import { accuracy } from "../metrics/04_agreement.ts";
import type { BinaryScores, ClassScores } from "../metrics/06_curves.ts";
import type {
  Calibration,
  CalibrationBin,
  ConfidentAnswers,
  CoverageCurve,
} from "../metrics/09_calibration.ts";
import {
  type BootstrapInterval,
  type ClassIntervals,
  classIntervals,
  type Interval,
  wilsonInterval,
} from "../metrics/11_intervals.ts";
import type { ByGroup } from "../metrics/13_groups.ts";
import { isMultilabel } from "../metrics/14_multilabel.ts";
import { type Diagnostics, diagnostics, diagnosticsOf } from "../metrics/17_diagnostics.ts";
import type { Label } from "../metrics/label.ts";
import { describe } from "../text/format.ts";
import { type Asked, type ComparisonReport, evaluateModels, type ModelsInput } from "./compare.ts";
import { type Figures, figuresOf, type Note, type Report } from "./report.ts";
import {
  type Abstention,
  abstentionOf,
  answeredPart,
  weightedKappa,
} from "./sections/abstention.ts";
import { calibrationOf } from "./sections/calibration.ts";
import type { ThresholdChoice } from "./sections/choice.ts";
import {
  areasOf,
  intervalsOfAreas,
  type KnownAreas,
  type ReportCurves,
} from "./sections/curves.ts";
import { type Gates, testRequirements } from "./sections/gates.ts";
import { evaluateGroups, type GroupedEvaluation, type GroupEvaluation } from "./sections/groups.ts";
import type { ReportMistake } from "./sections/matrix.ts";
import { aboutSource } from "./sections/opening.ts";
import { intervalsOf } from "./sections/overall.ts";
import { evaluateTags, type TagEvaluation, type TagsToEvaluate } from "./sections/tags.ts";

/** How scores were cut into classes. */
export interface Cut {
  /** The positive class. */
  positive?: Label;
  /** The threshold, if one decided the matrix. */
  threshold?: number;
  /** How the threshold was chosen, if a rule chose it. Not for a group. */
  choice?: ThresholdChoice;
  /** Whether a score at or below the threshold is positive. `score` then holds the negated scores. */
  lowerIsPositive?: boolean;
}

/** What {@linkcode evaluate} judges. The result of `readPredictions` is one. */
export interface EvaluationInput extends Cut {
  /** Actual against predicted. */
  matrix: ConfusionMatrix;
  /** The scores for the positive class. */
  score?: BinaryScores;
  /** The scores for every class. */
  scores?: ClassScores;
  /** How sure the model is of each class that it predicts. */
  confidence?: ConfidentAnswers;
  /** The same, for each fold or group on its own. */
  groups?: readonly {
    group: Label;
    matrix: ConfusionMatrix;
    score?: BinaryScores;
    scores?: ClassScores;
  }[];
  /** The answers that were taken for none. The matrix's `ignore` is then their label. */
  abstentions?: readonly { answer: string; count: number }[];
  /** Whether the classes are grades, in the order of the matrix. */
  ordered?: boolean;
  /** The share of the positive class where the model will be used, for the predictive values. */
  prevalence?: number;
  /** Misclassified rows, to be listed. */
  mistakes?: readonly ReportMistake[];
  /** The name of the column, or of the columns, that played each role. */
  columns?: object;
  /** What the reader chose, skipped or converted. */
  notes?: readonly Note[];
  /** How many rows the reader left out. */
  dropped?: number;
}

/** A {@linkcode Report}, with what scores, intervals and the source add to it. */
export interface Evaluation extends Report, Cut {
  /** Wilson's interval. Absent with weights, as those are no independent samples. */
  accuracyInterval?: Interval;
  /** How many clusters the rows form, if the intervals allow for those. */
  clusterCount?: number;
  /** With scores: the area under the ROC curve, or its mean over the classes. */
  rocAuc?: number;
  /** With scores: the area under the precision-recall curve, or its mean over the classes. */
  averagePrecision?: number;
  /** With scores: the curves of the positive class, or of the six largest. Not for a group. */
  curves?: ReportCurves[];
  /** With scores or confidences that are probabilities. Not for a group. */
  calibration?: Calibration;
  /** Beside `calibration`: all samples as one bin. */
  overallBin?: CalibrationBin;
  /** Beside `calibration`, if the scores crowd together: ten bins of equal count. */
  equalCountBins?: CalibrationBin[];
  /** With a positive class. Not for a group. */
  diagnostics?: Diagnostics;
  /** Of each class's precision and recall. Not with weights, or for a group. */
  classIntervals?: ClassIntervals[];
  /** With confidences: the accuracy of the surest answers. Not for a group. */
  coverageCurve?: CoverageCurve;
  /** If abstentions were asked for. */
  abstention?: Abstention;
  /** With ordered classes: kappa, with a mistake weighted by its distance. */
  linearKappa?: number;
  /** Likewise, by the square of its distance. */
  quadraticKappa?: number;
  /** The rows that were asked for. Not for a group. */
  mistakes?: readonly ReportMistake[];
  /** Resampled intervals, each named by its figure's path, as in "macro.f1". Not for a group. */
  intervals?: ({ metric: string } & BootstrapInterval)[];
  /** Why some or all of the intervals are missing. */
  intervalsWithheld?: string;
  /** The columns that were used. Not for a group. */
  columns?: object;
  /** How many rows the reader left out. Not for a group. */
  dropped?: number;
}

/** An evaluation with what is not stored, or not in this shape: see {@linkcode stored}. */
export interface Whole extends Evaluation {
  /** The matrix that was evaluated, to be explained. */
  matrix?: ConfusionMatrix;
  /** Evaluated only as they are read, so that one at a time is in memory. */
  groups?: Iterable<GroupEvaluation>;
  gaps?: ByGroup["gaps"];
  ratios?: ByGroup["ratios"];
}

/** Whether a result is about several models. What 0.1.0 stored has no `models`. */
export function isComparison(result: Result): result is ComparisonReport & Gates {
  return "models" in result || "onlyA" in result;
}

/** Anything that can be written as a document. */
export type Result = (Whole | TagEvaluation | ComparisonReport) & Gates;

/**
 * All that `confusion report` says, as plain data: the {@linkcode report} of the matrix, intervals,
 * the areas and curves of any scores, and the same for each group. `show()` displays the result,
 * also after a trip through JSON. With groups it is `{ groups, pooled }`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { confusionMatrix, evaluate } from "@confusion/lab";
 *
 * const actual = [1, 0, 1, 0];
 * const result = evaluate({
 *   matrix: confusionMatrix({ actual, predicted: [1, 1, 0, 0] }),
 *   score: { actual, scores: [0.9, 0.6, 0.4, 0.1], positive: 1 },
 * });
 * assertEquals([result.accuracy, result.rocAuc], [2 / 4, 3 / 4]);
 * ```
 */
export function evaluate(predictions: EvaluationInput & { groups?: undefined }): Evaluation;
/** With groups: each group's evaluation, and the pooled one. */
export function evaluate(
  predictions: EvaluationInput & Required<Pick<EvaluationInput, "groups">>,
): GroupedEvaluation;
/** For an input that may have groups, such as a file's: `"pooled" in result` tells which. */
export function evaluate(predictions: EvaluationInput): Evaluation | GroupedEvaluation;
/** With `tags` in place of a matrix: the figures of samples that have several labels. */
export function evaluate(predictions: TagsToEvaluate): TagEvaluation;
export function evaluate(
  predictions: EvaluationInput | TagsToEvaluate,
): Evaluation | GroupedEvaluation | TagEvaluation {
  const isTags = isMultilabel((predictions as TagsToEvaluate)?.tags);
  if (isTags) return evaluateTags(predictions as TagsToEvaluate);
  const whole = evaluateWhole(predictions as EvaluationInput);
  const groups = whole.groups && Array.from(whole.groups, (one) => ({ ...one }));
  return stored({ ...whole, groups }) as Evaluation | GroupedEvaluation;
}

/** What the command and the page may ask beside the reading. */
export interface Judging extends Asked {
  /** Gates such as "macro.f1>=0.8". */
  require?: readonly string[];
  /** Whether intervals beside accuracy's are worth their time. */
  resample?: boolean;
  /** Calls that differ only in the threshold can share this, and then sort the scores once. */
  known?: KnownAreas;
}

/** A report, a report on tags or a comparison, as the input calls for, with its gates tested. */
export function resultOf(
  input: (EvaluationInput & Pick<ModelsInput, "models">) | TagsToEvaluate,
  judging: Judging = {},
): Result {
  const result: Result = "tags" in input
    ? evaluateTags(input)
    : input.models
    ? evaluateModels(input, judging)
    : evaluateWhole(input, judging);
  if (!judging.require?.length) return result;
  return { ...result, requirements: testRequirements(stored(result), judging.require) };
}

/** A result as JSON has it: where there are groups, the figures of all rows stand under `pooled`. */
export function stored(result: Result): object {
  const { matrix: _, groups, gaps, ratios, ...whole } = result as Whole & Gates;
  if (!groups) return whole;
  const { requirements, notWorse, ...pooled } = whole;
  return {
    formatVersion: 1,
    groups,
    ...gaps && { gaps, ratios },
    pooled,
    ...requirements && { requirements },
    ...notWorse && { notWorse },
  };
}

/** The reverse of {@linkcode stored}. */
export function opened(json: { formatVersion?: number }): Result {
  if ((json.formatVersion ?? 1) !== 1) {
    throw new RangeError(
      `This report has format version ${Number(json.formatVersion)}, which is newer than this ` +
        "Confusion Lab. Update the library to open it.",
    );
  }
  const { pooled, ...rest } = json as Partial<GroupedEvaluation>;
  return { ...pooled, ...rest } as Result;
}

function evaluateWhole(
  input: EvaluationInput,
  { resample = true, known = new Map() }: Judging = {},
): Whole {
  if (!(input?.matrix instanceof ConfusionMatrix)) {
    throw new TypeError(
      "evaluate: needs what readPredictions gives, or { matrix } with a confusion matrix, " +
        `but got ${input instanceof ConfusionMatrix ? "the matrix alone" : describe(input)}.`,
    );
  }
  const { matrix, groups, abstentions, threshold, ordered, mistakes, prevalence } = input;
  const positive = input.positive ?? input.score?.positive ?? impliedPositive(matrix);

  /** What each group has too. */
  function measure(samples: Samples): Figures & Partial<Evaluation> {
    const { matrix } = samples, figures = figuresOf(matrix);
    const answered = abstentions ? answeredPart(matrix) : matrix;
    return {
      ...figures,
      ...matrix.basis === "samples" && { accuracyInterval: wilsonInterval(accuracy, matrix) },
      ...matrix.clusterCount !== undefined && { clusterCount: matrix.clusterCount },
      ...positive !== undefined && { positive },
      ...threshold !== undefined && { threshold },
      ...input.lowerIsPositive && { lowerIsPositive: true },
      ...(input.score ?? input.scores) && areasOf(samples, answered, figures, known),
      ...abstentions && { abstention: abstentionOf(matrix, answered) },
      ...ordered && {
        linearKappa: weightedKappa(matrix, "linear"),
        quadraticKappa: weightedKappa(matrix, "quadratic"),
      },
    };
  }

  const figures = measure(input), source = aboutSource(input);
  const { notes: onCalibration, ...calibration } = calibrationOf(input);
  return {
    formatVersion: 1,
    labels: matrix.labels,
    counts: matrix.counts,
    ...figures,
    ...abstentions && { abstention: { ...figures.abstention!, commonest: abstentions } },
    ...input.choice && { choice: input.choice },
    ...calibration,
    // The public function refuses a prevalence that is no share, or is of no class.
    ...prevalence !== undefined
      ? { diagnostics: diagnostics(matrix, { positive: positive!, prevalence }) }
      : positive !== undefined && { diagnostics: diagnosticsOf(matrix, positive) },
    ...matrix.basis === "samples" && { classIntervals: classIntervals(matrix) },
    ...resample && intervalsOf(matrix, () => intervalsOfAreas(input, known)),
    ...mistakes && { mistakes },
    ...source,
    notes: [...source.notes, ...figures.notes, ...onCalibration],
    matrix,
    ...groups && evaluateGroups(groups, positive, measure),
  };
}

/** The predictions of all rows, or with `group` of some. */
export type Samples = Pick<EvaluationInput, "matrix" | "score" | "scores"> & { group?: Label };

/** As for a column of scores: 1 beside 0 or -1, and true beside false. */
export function impliedPositive({ labels, ignore }: ConfusionMatrix): Label | undefined {
  const [no, yes, ...more] = labels.filter((label) => label !== ignore).sort();
  const isPair = (no === false && yes === true) || ((no === 0 || no === -1) && yes === 1);
  return isPair && more.length === 0 ? yes : undefined;
}
