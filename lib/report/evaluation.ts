// What `evaluate` takes and gives. The results are a stored format: add fields, never change one.
import type {
  BinaryScores,
  BootstrapInterval,
  ByGroup,
  Calibration,
  ClassScores,
  Comparison,
  ConfidentAnswers,
  ConfusionMatrix,
  CoverageCurve,
  GroupRates,
  Interval,
  Label,
  MultilabelCounts,
  RatesOfGroup,
} from "../metrics/mod.ts";
import type { Note, Report, ReportRates } from "./types.ts";

/** What {@linkcode evaluate} judges. The result of `readPredictions` is one. */
export interface EvaluationInput {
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
  /** The positive class. */
  positive?: Label;
  /** The threshold, if one decided the matrix. */
  threshold?: number;
  /** The answers that were taken for none. The matrix's `ignore` is then their label. */
  abstentions?: readonly { answer: string; count: number }[];
  /** Whether the classes are grades, in the order of the matrix. */
  ordered?: boolean;
  /** Misclassified rows, to be listed. */
  mistakes?: readonly ReportMistake[];
  /** The name of the column, or of the columns, that played each role. */
  columns?: object;
  /** What the reader chose, skipped or converted. */
  notes?: readonly Note[];
  /** How many rows the reader left out. */
  dropped?: number;
}

/** What {@linkcode evaluate} judges if samples have several labels. */
export interface TagsToEvaluate
  extends Pick<EvaluationInput, "mistakes" | "columns" | "notes" | "dropped"> {
  /** What `multilabel` counted. */
  tags: MultilabelCounts;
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

/** Whether a figure meets a bound that was asked of it. */
export interface Requirement {
  requirement: string;
  value: number;
  met: boolean;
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

/** A {@linkcode Report}, with what scores, intervals and the source add to it. */
export interface Evaluation extends Report {
  /** Wilson's interval. Absent with weights, as those are no independent samples. */
  accuracyInterval?: Interval;
  /** The positive class, if the input has one. */
  positive?: Label;
  /** The threshold, if the input has one. */
  threshold?: number;
  /** With scores: the area under the ROC curve, or its mean over the classes. */
  rocAuc?: number;
  /** With scores: the area under the precision-recall curve, or its mean over the classes. */
  averagePrecision?: number;
  /** With scores: the curves of the positive class, or of the six largest. Not for a group. */
  curves?: ReportCurves[];
  /** With scores or confidences that are probabilities. Not for a group. */
  calibration?: Calibration;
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
  /** Bootstrap intervals, each named by its figure's path, as in "macro.f1". Not for a group. */
  intervals?: ({ metric: string } & BootstrapInterval)[];
  /** Why some or all of the intervals are missing. */
  intervalsWithheld?: string;
  /** The columns that were used. Not for a group. */
  columns?: object;
  /** How many rows the reader left out. Not for a group. */
  dropped?: number;
}

/** What {@linkcode evaluate} gives for an input with groups. */
export interface GroupedEvaluation {
  /** The version of this layout. */
  formatVersion: 1;
  /** Each group on its own. */
  groups: (
    & { group: Label }
    & Evaluation
    & Partial<Omit<RatesOfGroup, "count" | "counts" | "intervals">>
    & { rateCounts?: GroupRates; rateIntervals?: RatesOfGroup["intervals"] }
  )[];
  /** With a positive class: how far each of its rates differs between the groups. */
  gaps?: ByGroup["gaps"];
  /** All of them together. */
  pooled: Evaluation;
}

/** What {@linkcode evaluate} gives for samples that have several labels. */
export interface TagEvaluation
  extends
    Pick<Report, "formatVersion" | "labels" | "total" | "basis" | "undefined" | "notes">,
    Pick<Report, "classes" | "micro" | "macro" | "weighted">,
    Pick<Evaluation, "accuracyInterval" | "mistakes" | "columns" | "dropped"> {
  /** Tells this kind of report from the others. */
  multilabel: true;
  /** The share of the samples whose tags are all right. */
  accuracy: number;
  /** The share of all the yes-or-no decisions that are wrong. */
  hammingLoss: number;
  /** The mean over the samples. */
  samples: ReportRates;
}

export type GroupEvaluation = GroupedEvaluation["groups"][number];

/** Groups that may be evaluated only as they are read, so that one at a time is in memory. */
export interface GroupsInTurn extends Omit<GroupedEvaluation, "groups"> {
  groups: Iterable<GroupEvaluation>;
}

/** What `confusion compare` stores. */
export interface ComparisonReport extends Comparison {
  formatVersion: 1;
  better: "a" | "b" | null;
  notes: Note[];
  columns?: { predicted?: string; against?: string; id?: string };
  dropped: number;
}

/** Anything that can be written as a document. */
export type Result = (Evaluation | GroupsInTurn | TagEvaluation | ComparisonReport) & {
  requirements?: Requirement[];
  /** With `failIfWorse`. */
  notWorse?: { met: boolean; message: string };
};
