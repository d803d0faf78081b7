import { assertEquals } from "@std/assert";
import * as lab from "@confusion/lab";
import source from "../../lib/mod.ts" with { type: "text" };

// Users' programs import these, so add or remove one only on purpose.
const VALUES = `ConfusionMatrix TorchRandom accuracy argmax averagePrecision balancedAccuracy
  bestThreshold binaryMetrics binaryMetricsFromScores bootstrap brierScore byGroup calibrate
  calibration classify compare compareModels confusionMatrix coverageCurve diagnostics evaluate explain f1
  f1OfMacroAverages
  fBeta fitCalibrator folds jaccard kappa logLoss mcc multilabel negativePredictiveValue oneHot
  outcomes outcomesByClass outcomesBySample precision precisionRecallCurve recall report rocAuc
  rocCurve segmentation specificity thresholdSweep topKAccuracy wilsonInterval`;
const TYPES = `Abstention Amounts Average AveragedScores Baseline Basis BestThreshold
  BinaryMetrics BinaryScores BootstrapInterval BootstrapOptions ByGroup ByGroupInput Calibration
  CalibrationBin Calibrator CellRole ChangedRow ClassIntervals
  ClassOutcomes ClassReport ClassScores ClassifyOptions
  CompareInput Comparison ComparisonReport
  ConfidentAnswers Confusion ConfusionMatrixInput Counts CoverageCurve Cut
  Cutoff
  Diagnostics Evaluation EvaluationInput ExplainedTerm Explanation Fold FoldsInput GroupRates
  GroupedEvaluation Interval Label LabelPairs MarkedMatrix Mask MaskBatch MaskScores
  ModelFigures ModelPair ModelsInput MovedClass
  MultilabelCounts MultilabelInput Note Origin Outcomes PrecisionRecallCurve Proportion RateOptions
  RatesOfGroup Report ReportCurves ReportMistake ReportRates ReportedRate
  Rival RocCurve Segmentation Selection Share Standings
  TagEvaluation TagsInput TagsToEvaluate ThresholdChoice ThresholdGoal ThresholdStep UndefinedValue ZeroDivision`;

Deno.test("the main entry exports exactly the promised values and types", () => {
  assertEquals(Object.keys(lab).sort(), VALUES.split(/\s+/));
  const types = [...source.matchAll(/^export (type )?\{([^}]*)\}/gm)].flatMap((
    [, areTypes, list],
  ) => list.match(areTypes ? /\w+/g : /(?<=type )\w+/g) ?? []);
  assertEquals(types.sort(), TYPES.split(/\s+/));
});
