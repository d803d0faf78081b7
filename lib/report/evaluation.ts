// What `evaluate` takes and gives. The result is a stored format: add fields, never change one.
import type { ConfusionMatrix } from "../metrics/01_matrix.ts";
import type { BinaryScores, ClassScores } from "../metrics/06_curves.ts";
import type {
  Calibration,
  CalibrationBin,
  ConfidentAnswers,
  CoverageCurve,
} from "../metrics/09_calibration.ts";
import type { BootstrapInterval, ClassIntervals, Interval } from "../metrics/11_intervals.ts";
import type { ByGroup, GroupRates, RatesOfGroup } from "../metrics/13_groups.ts";
import type { MultilabelCounts } from "../metrics/14_multilabel.ts";
import type { Diagnostics } from "../metrics/17_diagnostics.ts";
import type { Label } from "../metrics/label.ts";
import type { Cutoff } from "../metrics/threshold_rules.ts";
import type { Note, Report, ReportRates } from "./report.ts";

/** How scores were cut into classes. */
export interface Cut {
  /** The positive class, if one was given or the scores needed one. */
  positive?: Label;
  /** The threshold, if one decided the matrix. */
  threshold?: number;
  /** How the threshold was chosen, if a rule chose it. Not for a group. */
  choice?: ThresholdChoice;
  /** Whether low scores are positive. All scores are then held negated, but `threshold` is not. */
  lowerIsPositive?: boolean;
}

/** How a threshold was chosen. */
export interface ThresholdChoice {
  /** The rule, as it was written. */
  rule: string;
  /** Whether it was chosen on the rows that are judged, which flatters the model. */
  isOptimistic: boolean;
  /** Whether it is best to call no sample positive. The threshold is then infinite, in JSON null. */
  flagsNobody: boolean;
  /** The chosen threshold and a few others, the strictest first, on the rows that are judged. */
  cutoffs: Cutoff[];
}

/** What a reader says about the rows that it read. A group's result has none of this. */
export interface Origin {
  /** The name of the column, or of the columns, that played each role. */
  columns?: object;
  /** What the reader chose, skipped or converted. */
  notes?: readonly Note[];
  /** How many rows the reader left out. */
  dropped?: number;
  /** Misclassified rows, to be listed. */
  mistakes?: readonly ReportMistake[];
}

/** A misclassified row. */
export interface ReportMistake {
  /** Its line, row or record in the source. */
  line: number;
  /** Its true class, or its true tags with commas between. */
  actual: Label;
  /** The model's, likewise. */
  predicted: Label;
  /** Its confidence, its score, or the highest of its scores. */
  score?: number;
  /** The text of each column that was asked for. */
  shown: Record<string, string>;
}

/** What {@linkcode evaluate} judges. The result of `readPredictions` is one. */
export interface EvaluationInput extends Cut, Origin {
  /** Actual against predicted. */
  matrix: ConfusionMatrix;
  /** The scores for the positive class. */
  score?: BinaryScores;
  /** The scores for every class. */
  scores?: ClassScores;
  /** How sure the model is of each class that it predicts. */
  confidence?: ConfidentAnswers;
  /** The same, for each fold or group on its own. */
  groups?: readonly ({ group: Label } & Pick<EvaluationInput, "matrix" | "score" | "scores">)[];
  /** The answers that were taken for none. The matrix's `ignore` is then their label. */
  abstentions?: Abstention["commonest"];
  /** Whether the classes are grades, in the order of their labels. */
  ordered?: boolean;
  /** The share of the positive class where the model will be used, for the predictive values. */
  prevalence?: number;
}

/** A {@linkcode Report}, with what scores, intervals and the source add to it. */
export interface Evaluation extends Report, Cut, Omit<Origin, "notes"> {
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
  /** Resampled intervals, each named by its figure's path, as in "macro.f1". Not for a group. */
  intervals?: ({ metric: string } & BootstrapInterval)[];
  /** Why some or all of the intervals are missing. */
  intervalsWithheld?: string;
}

/** One class's two curves, with only as many points as a plot can show. */
export interface ReportCurves {
  /** The class, which is judged against all the others. */
  label: Label;
  /** The area under its whole ROC curve. */
  rocAuc: number;
  /** The area under its whole precision-recall curve. */
  averagePrecision: number;
  /** Its share of the samples, which is the precision of guessing. */
  prevalence: number;
  /** The false positive rate as x and the true positive rate as y, to four decimals. */
  roc: { x: number[]; y: number[] };
  /** Recall as x and precision as y, to four decimals. */
  precisionRecall: { x: number[]; y: number[] };
}

/** How often a model gave no answer, and how good its answers are. */
export interface Abstention {
  /** The samples that got no answer. */
  count: number;
  /** The share that got one. */
  coverage: number;
  /** The figures of those alone; null if there are none. */
  answered:
    | Omit<Report, "formatVersion" | "labels" | "counts" | "baselines" | "mostConfused" | "notes">
      & { accuracyInterval?: Interval }
    | null;
  /** The commonest of what the model said instead, with their rows. Not for a group. */
  commonest?: readonly { answer: string; count: number }[];
}

/** What {@linkcode evaluate} gives for an input with groups. A positive class adds their gaps. */
export interface GroupedEvaluation extends Partial<Pick<ByGroup, "gaps" | "ratios">> {
  /** The version of this layout. */
  formatVersion: 1;
  /** Each group on its own. */
  groups: (
    & { group: Label; rateCounts?: GroupRates; rateIntervals?: RatesOfGroup["intervals"] }
    & Evaluation
    & Partial<Omit<RatesOfGroup, "count" | "counts" | "intervals">>
  )[];
  /** All of them together. */
  pooled: Evaluation;
}

export type GroupEvaluation = GroupedEvaluation["groups"][number];

/** What {@linkcode evaluate} judges if samples have several labels. */
export interface TagsToEvaluate extends Origin {
  /** What `multilabel` counted. */
  tags: MultilabelCounts;
}

/** What {@linkcode evaluate} gives for samples that have several labels. */
export interface TagEvaluation
  extends
    Omit<Report, "counts" | "balancedAccuracy" | "mcc" | "kappa" | "baselines" | "mostConfused">,
    Pick<Evaluation, "accuracyInterval" | "clusterCount" | "mistakes" | "columns" | "dropped"> {
  /** Tells this kind of report from the others. */
  multilabel: true;
  /** The share of the samples whose tags are all right. */
  accuracy: number;
  /** The share of all the yes-or-no decisions that are wrong. */
  hammingLoss: number;
  /** The mean over the samples. */
  samples: ReportRates;
}

/** What a result keeps of its origin. The reader's notes have further fields, which are not stored. */
export function originOf(
  { notes = [], columns, dropped = 0 }: Origin,
): { notes: Note[]; columns?: object; dropped: number } {
  const stored = notes.map(({ code, message }) => ({ code, message }));
  return { notes: stored, ...columns && { columns }, dropped };
}
