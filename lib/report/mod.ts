/**
 * Everything about a set of predictions, as plain data, and what there is to say about it, as
 * blocks. To read the code, start with evaluate.ts, metrics.ts and sections.ts.
 *
 * @module
 */
export { evaluate } from "./evaluate.ts";
export type {
  Abstention,
  Evaluation,
  EvaluationInput,
  GroupedEvaluation,
  ReportCurves,
  ReportMistake,
  TagEvaluation,
  TagsToEvaluate,
} from "./evaluation.ts";
export { report } from "./report.ts";
export type { Baseline, ClassReport, Note, Report, ReportRates, UndefinedValue } from "./types.ts";

// For the other folders of lib/ only. lib/mod.ts does not pass these on.
export { namedRange } from "./_wording.ts";
export type {
  Block,
  Chart,
  CoverageChart,
  IntervalChart,
  Matrix,
  Plot,
  ReliabilityChart,
  Section,
  Table,
} from "./blocks.ts";
export { csvOf, figuresCsvOf } from "./csv.ts";
export { evaluateInTurn } from "./evaluate.ts";
export { type Judging, resultOf } from "./result_of.ts";
export type { Result } from "./evaluation.ts";
export { FigureError } from "./figures.ts";
export { RequirementError, withRequirements } from "./requirements.ts";
export { failuresOf } from "./sections/requirements.ts";
export { jsonOf } from "./json.ts";
export { calibrationBlocks, coverageBlocks, miscalibration } from "./parts/calibration.ts";
export { groupRateBlocks } from "./parts/group_rates.ts";
export { sectionsOf } from "./sections.ts";
export { confusedPairs } from "./sections/matrix.ts";
