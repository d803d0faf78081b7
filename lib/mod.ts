/**
 * Classification metrics that equal scikit-learn's, show their working and say how sure they are.
 * This entry has no dependencies, needs no permissions, and runs in Deno, Node and browsers.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { confusionMatrix, precision } from "@confusion/lab";
 *
 * const cm = confusionMatrix({ actual: [1, 1, 0, 0], predicted: [1, 0, 1, 1] });
 * assertEquals(precision(cm, { positive: 1 }), 1 / 3);
 * ```
 *
 * @module
 */
export {
  type Amounts,
  type Basis,
  type ClassOutcomes,
  type Confusion,
  ConfusionMatrix,
  confusionMatrix,
  type ConfusionMatrixInput,
  type LabelPairs,
  type Outcomes,
} from "./metrics/01_matrix.ts";
export {
  f1,
  fBeta,
  jaccard,
  negativePredictiveValue,
  outcomes,
  outcomesByClass,
  outcomesBySample,
  precision,
  recall,
  type ReportedRate,
  specificity,
} from "./metrics/02_rates.ts";
export type {
  Average,
  Counts,
  RateOptions,
  Selection,
  ZeroDivision,
} from "./metrics/03_averages.ts";
export {
  accuracy,
  balancedAccuracy,
  type BinaryMetrics,
  binaryMetrics,
  f1OfMacroAverages,
  kappa,
  mcc,
} from "./metrics/04_agreement.ts";
export {
  type CellRole,
  explain,
  type ExplainedTerm,
  type Explanation,
  type MarkedMatrix,
} from "./metrics/05_explanations.ts";
export {
  type AveragedScores,
  averagePrecision,
  type BinaryScores,
  type ClassScores,
  type PrecisionRecallCurve,
  precisionRecallCurve,
  rocAuc,
  type RocCurve,
  rocCurve,
} from "./metrics/06_curves.ts";
export {
  argmax,
  type BestThreshold,
  bestThreshold,
  binaryMetricsFromScores,
  classify,
  type ClassifyOptions,
  oneHot,
  type ThresholdGoal,
  type ThresholdStep,
  thresholdSweep,
  topKAccuracy,
} from "./metrics/07_thresholds.ts";
export { brierScore, logLoss } from "./metrics/08_losses.ts";
export {
  type Calibration,
  calibration,
  type CalibrationBin,
  type ConfidentAnswers,
  type CoverageCurve,
  coverageCurve,
} from "./metrics/09_calibration.ts";
export { calibrate, type Calibrator, fitCalibrator } from "./metrics/10_recalibration.ts";
export {
  bootstrap,
  type BootstrapInterval,
  type BootstrapOptions,
  type ClassIntervals,
  type Interval,
  type Proportion,
  wilsonInterval,
} from "./metrics/11_intervals.ts";
export {
  compare,
  type CompareInput,
  type Comparison,
  type MovedClass,
} from "./metrics/12_comparing.ts";
export {
  type ByGroup,
  byGroup,
  type ByGroupInput,
  type GroupRates,
  type RatesOfGroup,
} from "./metrics/13_groups.ts";
export {
  multilabel,
  type MultilabelCounts,
  type MultilabelInput,
  type TagsInput,
} from "./metrics/14_multilabel.ts";
export {
  type Mask,
  type MaskBatch,
  type MaskScores,
  type Segmentation,
  segmentation,
} from "./metrics/15_segmentation.ts";
export { type Fold, folds, type FoldsInput } from "./metrics/16_folds.ts";
export { type Diagnostics, diagnostics, type Share } from "./metrics/17_diagnostics.ts";
export type { Label } from "./metrics/label.ts";
export type { Cutoff } from "./metrics/threshold_rules.ts";
export { evaluate } from "./report/evaluate.ts";
export type {
  Abstention,
  Cut,
  Evaluation,
  EvaluationInput,
  GroupedEvaluation,
  Origin,
  ReportCurves,
  ReportMistake,
  TagEvaluation,
  TagsToEvaluate,
  ThresholdChoice,
} from "./report/evaluation.ts";
export {
  type Baseline,
  type ClassReport,
  type Note,
  type Report,
  report,
  type ReportRates,
  type UndefinedValue,
} from "./report/report.ts";
export {
  type ChangedRow,
  compareModels,
  type ComparisonReport,
  type ModelFigures,
  type ModelPair,
  type ModelsInput,
  type Rival,
  type Standings,
} from "./report/compare.ts";
export { TorchRandom } from "./random/torch_random.ts";
