// What the other folders use. To read the code, take the numbered chapters in order.
export {
  alignColumns,
  amount,
  counted,
  describe,
  describeAll,
  displayWidth,
  fixed,
  formatAmount,
  labelText,
  printable,
  shortened,
} from "../text/format.ts";
export { gridLayout, MOST_CLASSES_IN_A_GRID } from "../text/grid.ts";
export {
  type Amounts,
  type Basis,
  checkMatrix,
  type ClassOutcomes,
  type Confusion,
  ConfusionMatrix,
  confusionMatrix,
  type ConfusionMatrixInput,
  type LabelPairs,
  matrixOfNumbers,
  mostConfused,
  outcomeOfCell,
  type Outcomes,
  type Tally,
} from "./01_matrix.ts";
export {
  type Definition,
  F1,
  f1,
  FALSE_POSITIVE_RATE,
  fBeta,
  type Fraction,
  JACCARD,
  jaccard,
  negativePredictiveValue,
  outcomes,
  outcomesByClass,
  outcomesBySample,
  PRECISION,
  precision,
  RECALL,
  recall,
  REPORTED_RATES,
  type ReportedRate,
  SELECTION_RATE,
  SPECIFICITY,
  specificity,
} from "./02_rates.ts";
export {
  type Average,
  type Counts,
  divide,
  macroAverage,
  measure,
  type RateOptions,
  type Selection,
  sumOutcomes,
  weightedAverage,
  type ZeroDivision,
} from "./03_averages.ts";
export {
  accuracy,
  balancedAccuracy,
  type BinaryMetrics,
  binaryMetrics,
  f1OfMacroAverages,
  kappa,
  mcc,
  WHY_NO_KAPPA,
  WHY_NO_MCC,
} from "./04_agreement.ts";
export {
  type CellRole,
  classShares,
  explain,
  type ExplainedTerm,
  type Explanation,
  formula,
  type MarkedMatrix,
} from "./05_explanations.ts";
export {
  type AreasAndCurves,
  areasAndCurves,
  type AveragedScores,
  averagePrecision,
  type BinaryScores,
  type ClassScores,
  type PrecisionRecallCurve,
  precisionRecallCurve,
  rocAuc,
  type RocCurve,
  rocCurve,
} from "./06_curves.ts";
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
} from "./07_thresholds.ts";
export { brierScore, logLoss } from "./08_losses.ts";
export {
  type Calibration,
  calibration,
  type CalibrationBin,
  type ConfidentAnswers,
  type CoverageCurve,
  coverageCurve,
  isFarFromCalibrated,
} from "./09_calibration.ts";
export { calibrate, type Calibrator, fitCalibrator } from "./10_recalibration.ts";
export {
  bootstrap,
  bootstrapEach,
  type BootstrapInterval,
  type BootstrapOptions,
  type ClassIntervals,
  type Interval,
  type Proportion,
  wilsonInterval,
} from "./11_intervals.ts";
export {
  betterModel,
  compare,
  type CompareInput,
  compareScores,
  type Comparison,
  type MovedClass,
} from "./12_comparing.ts";
export {
  type ByGroup,
  byGroup,
  type ByGroupInput,
  byGroupOfMatrices,
  type GroupRates,
  type RatesOfGroup,
  SMALL_GROUP,
} from "./13_groups.ts";
export {
  isMultilabel,
  multilabel,
  type MultilabelCounts,
  type MultilabelInput,
  multilabelOfNumbers,
  type TagLists,
  type TagsInput,
} from "./14_multilabel.ts";
export {
  type Mask,
  type MaskBatch,
  type MaskScores,
  type Segmentation,
  segmentation,
} from "./15_segmentation.ts";
export { type Fold, folds, type FoldsInput } from "./16_folds.ts";
export { type Diagnostics, diagnostics, type Share } from "./17_diagnostics.ts";
export { checkNamed, checkOptions, door, isList } from "./checks/door.ts";
export { checkKinds, type OptionKinds } from "./checks/kinds.ts";
export { indexOfLabel } from "./checks/labels.ts";
export { ZERO_DIVISION } from "./checks/rules.ts";
export { areProbabilities } from "./checks/scores.ts";
export { averagedClasses } from "./checks/selection.ts";
export { toGrid } from "./fast/cells.ts";
export { scoreColumn, scoresByColumn } from "./fast/columns.ts";
export { compareLabels, type Label, MAX_CLASSES, NO_ANSWER_LABEL } from "./label.ts";
export { termTable } from "./printing.ts";
export { sumOf } from "./sum.ts";
export type { Cutoff } from "./threshold_rules.ts";
