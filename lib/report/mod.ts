/**
 * Everything about a set of predictions, as plain data, and what there is to say about it, as
 * blocks. To read the code, start with evaluate.ts, metrics.ts and sections.ts.
 *
 * @module
 */
export { type Cut, evaluate, type Evaluation, type EvaluationInput } from "./evaluate.ts";
export {
  type Baseline,
  type ClassReport,
  type Note,
  type Report,
  report,
  type ReportRates,
  type UndefinedValue,
} from "./report.ts";
export type { Abstention } from "./sections/abstention.ts";
export type { ReportCurves } from "./sections/curves.ts";
export type { GroupedEvaluation } from "./sections/groups.ts";
export type { ReportMistake } from "./sections/matrix.ts";
export type { TagEvaluation, TagsToEvaluate } from "./sections/tags.ts";
export type { ThresholdChoice } from "./sections/choice.ts";
