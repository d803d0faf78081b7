// Every option of a report. The reader's checks, the command's flags and the controls of "Evaluate
// your file" all follow from the table. To add one, give it a field and a row here.
import type { Label } from "../metrics/label.ts";
import type { Source } from "./types.ts";

/** Settings that every reader takes. */
export interface ReadOptions {
  /** Further texts that mean "no value", such as `["."]` or `["-999"]`. */
  missing?: readonly string[];
  /** Texts that usually mean "no value" but here are values, such as `["NA"]` for North America. */
  notMissing?: readonly string[];
  /** The sheet of a workbook, by name. Needed only if several could be meant. */
  sheet?: string;
  /** The encoding, such as `"windows-1252"`, of text that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
  /** Kinds of doubtful rows that are no data, such as `["totals"]`. A refusal names the kind. */
  skip?: readonly OddRowKind[];
  /** Kinds of doubtful rows that are data. */
  keep?: readonly OddRowKind[];
  /** Called as the reading goes on. A stream has no `totalBytes`. */
  onProgress?: (progress: { bytes: number; totalBytes?: number }) => void;
}

/**
 * The columns of a file of predictions. Give each by its name, in any letter case, or by its
 * number from "1".
 */
export interface PredictionColumns {
  /** The true classes. Found by its usual names when left out. */
  actual?: string;
  /** The model's classes. Found by its usual names when left out, unless there are scores. */
  predicted?: string;
  /** A second model's classes, to compare with the first. */
  against?: string;
  /** The model's score for the positive class. */
  score?: string;
  /** One column of scores for each class. */
  scores?: readonly string[];
  /** How sure the model is of the class that it predicts. */
  confidence?: string;
  /** What joins the rows of several files. Without it, rows meet in their order. */
  id?: string;
  /** Rows with the same value here belong together. "none" says that all are independent. */
  cluster?: string;
  /** How much each sample matters. */
  weight?: string;
  /** How many samples each row stands for. "none" says that each is one. */
  count?: string;
  /** The fold or group of each row. */
  by?: string;
}

/** Options of {@linkcode readPredictions}: the flags of `report` and `compare`, in camel case. */
export interface PredictionOptions extends Omit<PredictionColumns, "by">, ReadOptions {
  /** The fold or group of each row. Several columns are crossed. */
  by?: string | readonly string[];
  /** The class that `score` is for. Not needed for 0 and 1, or if the column is named for it. */
  positive?: Label;
  /** A score at or above this is positive. The default is 0.5. */
  threshold?: number;
  /** Chooses the threshold by a rule: "youden", "f1", "fp=5,fn=100" or a floor, "recall>=0.95". */
  choose?: string;
  /** Another file with the same columns, on whose rows `choose` is applied. */
  chooseOn?: Source;
  /** In a comparison of scores: a threshold for each model, in their order. */
  thresholds?: readonly number[];
  /** All the classes, in the order you want. */
  labels?: readonly Label[];
  /** Leaves out the rows with a missing value, which are otherwise refused. */
  dropMissing?: boolean;
  /** Whether labels that differ only by letter case are one class or several. */
  letterCase?: "merge" | "keep";
  /** Other names for labels, as in `{ refund: "billing" }`. */
  alias?: Readonly<Record<string, string>>;
  /** Predictions that mean "no answer". Each is a miss, and nobody's false positive. */
  abstain?: readonly string[];
  /** Takes every prediction that is no actual or declared class for "no answer". */
  abstainUnknown?: boolean;
  /** How many of the misclassified rows to keep, the surest first; in a comparison, of the changed rows. */
  mistakes?: number;
  /** The columns to keep with each mistake. */
  show?: readonly string[];
  /** Says that the classes are grades, in the order of their numbers or of `labels`. */
  ordered?: boolean;
  /** Says that each cell is a list of tags. */
  multilabel?: boolean;
  /** The characters that stand between tags, or "space". */
  tagSeparator?: string;
  /** Texts that mean "no tags", such as `["none"]`. */
  untagged?: readonly string[];
  /** Whether labels that differ only by punctuation, spacing or leading zeros are one class. */
  nearMisses?: "merge" | "keep";
  /** Says that low scores mean positive: a score at or below the threshold is. */
  lowerIsPositive?: boolean;
  /** Says that high scores mean positive, though the file suggests otherwise. */
  higherIsPositive?: boolean;
  /** Whether a confidence of 90 beside one of 0.6 means 90%, or is used as it is. */
  confidenceAboveOne?: "percent" | "keep";
  /** Says that the file is a table of counts, and what its rows are. */
  matrix?: "actual-rows" | "predicted-rows";
  /** Another file, which has the true classes. */
  truth?: Source;
  /** The id column of the second file or of `truth`, if it has another name than `id`. */
  secondId?: string;
  /** Says that the files have their rows in the same order, though nothing shows it. */
  byRow?: boolean;
  /** Uses only the ids that all files have. */
  sharedRows?: boolean;
}

/** What the command and the page ask of a report beside its reading. */
export interface JudgingOptions {
  /** The figure by which two models are compared. */
  metric?: string;
  /** Gates such as "macro.f1>=0.8". */
  require?: readonly string[];
  /** A gate that fails if the new model is worse beyond chance. */
  failIfWorse?: boolean;
  /** The share of the positive class where the model will be used. */
  prevalence?: number;
}

/** Whatever has a flag and a control. */
export type Options = Omit<PredictionOptions, "onProgress"> & JudgingOptions;

/** What a row of a text file or a sheet may be, instead of data. */
export type OddRowKind =
  | "comments"
  | "rules"
  | "header"
  | "units"
  | "totals"
  | "footer"
  | "empty-rows"
  | "quotes"
  | "hidden-rows";

/** What an option holds. A remedy adds to a `list` or `pairs`, and replaces the others. */
type Kind =
  | "column"
  | "columns"
  | "class"
  | "classes"
  | "choice"
  | "list"
  | "pairs"
  | "text"
  | "number"
  | "numbers"
  | "count"
  | "tick"
  | "file";

/** A row of the table. Its key is the option's name, and in kebab case the flag's. */
export interface Option {
  kind: Kind;
  /** What the page calls its control. */
  label: string;
  /** Whole sentences, for the command's help and for the hint under the control. */
  help: string;
  /** The values of a `choice`, each with the words on its button. A column or a text may offer some. */
  choices?: Record<string, string>;
  /** The command that has the flag, if only one has. */
  only?: "report" | "compare";
  /** Set if `readTable` takes it too, or if only the command and the page do. */
  stage?: "reading" | "judging";
  /** Whether its flag takes one item at a time, commas and all, and the library a single one too. */
  isRepeated?: boolean;
  /** Whether its column may play another part too. */
  isShared?: boolean;
  /** The option for a file which, if it is given, has this column. */
  of?: string;
  /** Whether it can change without the file being read again. */
  isLate?: boolean;
  /** What the page takes back when this is set: it would clash, or suited only the last value. */
  clears?: (keyof Options)[];
}

const ODD_ROWS: Record<OddRowKind, string> = {
  "comments": 'Lines that start with "#"',
  "rules": "Ruled lines",
  "header": "The first row",
  "units": "A row of units",
  "totals": "Rows of totals",
  "footer": "A footer",
  "empty-rows": "Empty rows",
  "quotes": "Rows inside quotes",
  "hidden-rows": "Hidden rows",
};

/** The table, under the headings that the help and the page show. */
export const OPTION_GROUPS: Record<string, { [Name in keyof Options]?: Option }> = {
  "Columns": {
    actual: {
      kind: "column",
      label: "True classes",
      help: "What each sample really is.",
      of: "truth",
    },
    predicted: {
      kind: "column",
      label: "Predicted classes",
      help: "The model's answers; in a comparison, the old model's.",
      clears: ["threshold", "choose", "chooseOn"],
    },
  },
  "Scores and confidence": {
    score: {
      kind: "column",
      label: "Score for one class",
      help: "The score for the positive class. It adds curves, and with no column of predicted " +
        "classes a threshold.",
      clears: ["scores", "confidence", "threshold"],
    },
    positive: { kind: "class", label: "Positive class", help: "The class that you look for." },
    prevalence: {
      kind: "number",
      label: "Prevalence",
      help: "The share of positives where the model will be used, such as 0.01 for 1%. Adds the " +
        "predictive values there.",
      only: "report",
      isLate: true,
      stage: "judging",
    },
    threshold: {
      kind: "number",
      label: "Threshold",
      help: "Scores at or above this number count as positive. The default is 0.5.",
      isLate: true,
      clears: ["choose", "chooseOn", "thresholds"],
    },
    lowerIsPositive: {
      kind: "tick",
      label: "Low scores mean positive",
      help: "Scores at or below the threshold count as positive.",
      clears: ["higherIsPositive"],
    },
    higherIsPositive: {
      kind: "tick",
      label: "High scores mean positive",
      help: "Confirms the usual direction, for scores that look reversed.",
      clears: ["lowerIsPositive"],
    },
    confidence: {
      kind: "column",
      label: "Confidence",
      help: "How sure the model is of its own answer.",
      only: "report",
      clears: ["score", "scores", "threshold", "choose", "chooseOn"],
    },
    confidenceAboveOne: {
      kind: "choice",
      label: "Confidences above 1",
      help: "Whether a confidence of 90 beside one of 0.6 means 90%.",
      choices: { percent: "Read them as percentages", keep: "Use them as they are" },
      only: "report",
    },
    scores: {
      kind: "columns",
      label: "A score for each class",
      help: "A column of scores for each class. The highest wins.",
      only: "report",
      clears: ["score", "confidence", "threshold", "choose", "chooseOn"],
    },
  },
  "Choosing a threshold": {
    choose: {
      kind: "text",
      label: "Rule to choose by",
      help:
        'One of youden, f1, the costs of a false positive and a false negative as "fp=5,fn=100", ' +
        'or a minimum for recall, precision or specificity as "recall>=0.95".',
      choices: {
        "youden": "Youden's index",
        "f1": "The highest F1",
        "recall>=0.95": "Find 95% of the positives",
        "specificity>=0.95": "Recognise 95% of the negatives",
        "precision>=0.9": "9 in 10 positive answers are right",
        "fp=1,fn=10": "A miss costs as much as 10 false alarms",
      },
      only: "report",
      clears: ["threshold", "predicted"],
    },
    chooseOn: {
      kind: "file",
      label: "File to choose on",
      help:
        "A validation file with the same columns. A threshold that is chosen on the rows that " +
        "are evaluated gives optimistic figures.",
      only: "report",
    },
  },
  "Groups and weights": {
    by: {
      kind: "columns",
      label: "Groups",
      help: "Figures for each fold or group, side by side. Several columns are crossed.",
      isRepeated: true,
      isShared: true,
    },
    weight: {
      kind: "column",
      label: "Weights",
      help: "How much each row matters.",
      only: "report",
    },
    count: {
      kind: "column",
      label: "Counts",
      help: "How many samples each row represents, or none.",
      choices: { none: "Each row is one sample" },
    },
    cluster: {
      kind: "column",
      label: "Rows that belong together",
      help:
        "Rows with the same value here, such as one patient's, are not independent. Intervals " +
        "and tests allow for that. The default is a repeated id; none turns it off.",
      choices: { none: "All rows are independent" },
      isShared: true,
    },
  },
  "Mistakes": {
    mistakes: {
      kind: "count",
      label: "Mistakes to list",
      help:
        "How many wrong rows to list, the most confident first. A comparison lists the rows that " +
        "changed, the newly wrong first. They become part of the report.",
    },
    show: {
      kind: "columns",
      label: "Columns to show with them",
      help: "The columns to list with each mistake.",
      isShared: true,
    },
  },
  "Messy answers": {
    letterCase: {
      kind: "choice",
      label: "Letter case",
      help: "Whether cat and Cat are one class.",
      choices: { merge: "Ignore letter case", keep: "Letter case matters" },
    },
    nearMisses: {
      kind: "choice",
      label: "Near misses",
      help: "Whether billing. and **billing** are the class billing, and 01 is 1.",
      choices: { merge: "Read them as the class", keep: "Keep them apart" },
    },
    abstain: {
      kind: "list",
      label: "Abstentions",
      help: 'Answers that mean "no answer", such as unsure. Each counts as a miss.',
    },
    abstainUnknown: {
      kind: "tick",
      label: "Other answers count as no answer",
      help: 'An answer that is empty, or is not one of the classes, means "no answer".',
    },
    alias: { kind: "pairs", label: "Other names for a class", help: "Reads one label as another." },
  },
  "Classes, grades, tags and ready-made counts": {
    labels: {
      kind: "classes",
      label: "All the classes",
      help: "Every class, in the order that you want.",
    },
    ordered: {
      kind: "tick",
      label: "The classes are grades",
      help: "The classes have an order. Adds weighted kappa.",
    },
    matrix: {
      kind: "choice",
      label: "The file is a confusion matrix",
      help: "The file is a table of counts. Say which classes its rows are.",
      choices: {
        "actual-rows": "Rows are the actual classes",
        "predicted-rows": "Rows are the predicted classes",
      },
      only: "report",
      clears: ["actual", "predicted"],
    },
    multilabel: {
      kind: "tick",
      label: "Each cell is a list of tags",
      help: "A sample can have several tags, such as a|b.",
      only: "report",
    },
    tagSeparator: {
      kind: "text",
      label: "Between tags",
      help: 'The character or characters between tags, or the word "space".',
      only: "report",
    },
    untagged: {
      kind: "list",
      label: "Texts that mean no tags",
      help: "Texts such as none that mean an empty list.",
      only: "report",
    },
  },
  "Missing values, sheet and encoding": {
    dropMissing: {
      kind: "tick",
      label: "Leave out rows with a missing value",
      help: "Leaves out the rows with a missing value, and says how many.",
    },
    missing: {
      kind: "list",
      label: "Texts that mean no value",
      help: "Further marks for a missing value, such as ? or -999.",
      stage: "reading",
    },
    notMissing: {
      kind: "list",
      label: "Texts that are classes",
      help: "Texts that are not missing values here, such as NA for North America.",
      stage: "reading",
    },
    sheet: {
      kind: "text",
      label: "Sheet",
      help: "The name of a sheet in the workbook.",
      stage: "reading",
    },
    encoding: {
      kind: "text",
      label: "Encoding",
      help: "The text's encoding if it is not UTF-8, such as windows-1252 or shift_jis.",
      stage: "reading",
    },
    skip: {
      kind: "list",
      label: "Rows to skip",
      help: "Kinds of doubtful rows that are not data, such as totals, units, footer or comments.",
      choices: ODD_ROWS,
      stage: "reading",
    },
    keep: {
      kind: "list",
      label: "Rows to keep",
      help: "Kinds of doubtful rows that are data, such as comments, header or empty-rows.",
      choices: ODD_ROWS,
      stage: "reading",
    },
  },
  "Compare with a second model": {
    against: {
      kind: "column",
      label: "Second model",
      help: "The new model's column: in the same file, or under another name in the further files.",
      only: "compare",
      of: "second",
    },
    thresholds: {
      kind: "numbers",
      label: "A threshold for each model",
      help: "One threshold for each model's scores, in the models' order.",
      only: "compare",
      isLate: true,
      clears: ["threshold"],
    },
    metric: {
      kind: "text",
      label: "Compare by",
      help: "Accuracy, or a figure such as macro.f1, mcc or classes.cat.recall.",
      only: "compare",
      isLate: true,
      stage: "judging",
    },
  },
  "The truth in another file, and joining files": {
    truth: {
      kind: "file",
      label: "File with the true classes",
      help: "A second file that has the true classes.",
      clears: ["actual"],
    },
    id: {
      kind: "column",
      label: "Id of each row",
      help: "The column that joins the rows of the files.",
    },
    secondId: {
      kind: "text",
      label: "Id in the other file",
      help: "The id column's name in the other file, if it differs.",
    },
    sharedRows: {
      kind: "tick",
      label: "Only the ids that all files have",
      help: "Leaves out the rows whose id one of the files lacks, and says how many.",
    },
    byRow: {
      kind: "tick",
      label: "The rows are in the same order",
      help: "Matches the rows of the files by their order, even if nothing shows that to be right.",
    },
  },
  "Requirements": {
    require: {
      kind: "list",
      label: "Figures to require",
      help: 'A gate such as "macro.f1>=0.8", or for a comparison "macroF1.b>=0.8". Any number of ' +
        "the JSON report can be used.",
      isRepeated: true,
      isLate: true,
      stage: "judging",
    },
    failIfWorse: {
      kind: "tick",
      label: "The new model must not be worse",
      help: "A gate that fails if a later model is worse than the first beyond chance.",
      only: "compare",
      isLate: true,
      stage: "judging",
    },
  },
};

/** Every row of the table, by its option's name. */
export const OPTIONS: Record<string, Option> = Object.assign({}, ...Object.values(OPTION_GROUPS));

/** Only what the reader takes. */
export function forReader(options: Options): PredictionOptions {
  const all = Object.entries(options);
  return Object.fromEntries(all.filter(([name]) => OPTIONS[name]?.stage !== "judging"));
}
