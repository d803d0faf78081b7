import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import type { BinaryScores, ClassScores } from "../../metrics/06_curves.ts";
import type { ConfidentAnswers } from "../../metrics/09_calibration.ts";
import type { CompareInput } from "../../metrics/12_comparing.ts";
import type { MultilabelCounts } from "../../metrics/14_multilabel.ts";
import type { Label } from "../../metrics/label.ts";
import type { ChangedRow, Rival } from "../../report/compare.ts";
import type { Cut, ReportMistake } from "../../report/evaluation.ts";
import type { ReadingNote } from "../findings.ts";
import type { PredictionColumns } from "../options.ts";

/** The predictions of a whole file, or of one of its groups. */
export interface PredictionSet {
  /** Actual against predicted. Scores decide it unless `predicted` was given. */
  matrix: ConfusionMatrix;
  /** With `score`, or a `confidence` between two classes: ready for `rocCurve` and the like. */
  score?: BinaryScores;
  /** With `scores`: ready for `rocAuc({ ...scores, average: "macro" })`. */
  scores?: ClassScores;
  /** With `confidence`: the answers that have one, ready for `calibration`. */
  confidence?: ConfidentAnswers;
  /** With `against`, or several files: ready for `compare`. */
  pairs?: CompareInput;
  /** Beside `pairs`, which has the first two: every model, for `compareModels`. */
  models?: Rival[];
}

/** What every reading of predictions has. */
export interface Reading {
  /** The columns that were used, as the file spells them. */
  columns: PredictionColumns & { actual: string };
  /** With `mistakes`: those rows, the surest first. */
  mistakes?: ReportMistake[];
  /** How many rows `dropMissing` left out. */
  dropped: number;
  /** How many of those lacked only something of the model's. Leaving them out may flatter it. */
  droppedAnswers?: number;
  /** What the reader chose, skipped or converted. */
  notes: ReadingNote[];
}

/** What {@linkcode readPredictions} found with `multilabel`. */
export interface TagPredictions extends Reading {
  /** Ready for `accuracy` and every rate. */
  tags: MultilabelCounts;
}

/** What {@linkcode readPredictions} found. */
export interface Predictions extends PredictionSet, Reading, Cut {
  /** With `mistakes` in a comparison: the rows that changed, the newly wrong first. */
  changed?: ChangedRow[];
  /** With `by`: each group as if it were a file of its own, in order of their names. */
  groups?: ({ group: Label } & PredictionSet)[];
  /**
   * With `abstain` or `abstainUnknown`: the commonest answers that were taken for none. In a matrix
   * they are one last label, its `ignore`. Scores and confidences leave those rows out.
   */
  abstentions?: { answer: string; count: number }[];
  /** Whether the classes were said to be in order. */
  ordered?: boolean;
}
