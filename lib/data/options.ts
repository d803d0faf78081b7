// Every option of a report, declared once. Its type, its check, the command's flag and the control
// of "Evaluate your file" all follow from its row of the table.
import type { Label } from "../metrics/label.ts";
import type { Source } from "./types.ts";

/** The value of each kind of option. A remedy adds to a `list` or `pairs`, and replaces the others. */
interface Values<Choice = string> {
  column: string;
  columns: readonly string[];
  class: Label;
  classes: readonly Label[];
  choice: Choice;
  list: readonly Choice[];
  pairs: Readonly<Record<string, string>>;
  text: string;
  number: number;
  numbers: readonly number[];
  count: number;
  tick: boolean;
  file: Source;
}

/** A row of the table. Its key is the option's name, and in kebab case the flag's. */
export interface Option {
  kind: keyof Values;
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
  clears?: readonly string[];
}

/** What a row of a text file or a sheet may be, instead of data. */
const ODD_ROWS = {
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
type OddRows = typeof ODD_ROWS;

// `deno pack` keeps the type of a literal, but not of a name, a call or a spread. So rows are literals,
// and a name in one states its type.
const TABLE = {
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
      choices: ODD_ROWS as OddRows,
      stage: "reading",
    },
    keep: {
      kind: "list",
      label: "Rows to keep",
      help: "Kinds of doubtful rows that are data, such as comments, header or empty-rows.",
      choices: ODD_ROWS as OddRows,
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
} as const satisfies Record<string, Record<string, Option>>;

/** The table, under the headings that the help and the page show. */
export const OPTION_GROUPS: Record<string, Record<string, Option>> = TABLE;

/** Every row of the table, by its option's name. */
export const OPTIONS: Record<string, Option> = Object.assign({}, ...Object.values(TABLE));

type Groups = typeof TABLE;
type Name = { [Heading in keyof Groups]: keyof Groups[Heading] }[keyof Groups];
type RowOf<N extends Name> = Extract<Groups[keyof Groups], Record<N, Option>>[N];
type ChoiceOf<Row> = Row extends { choices: infer Choices } ? keyof Choices : string;

/**
 * The options whose rows have these fields.
 *
 * @ignore
 */
export type OptionsWith<Fields> = {
  [N in Name as RowOf<N> extends Fields ? N : never]?: Values<ChoiceOf<RowOf<N>>>[RowOf<N>["kind"]];
};

/** Settings that every reader takes: `missing`, `notMissing`, `sheet`, `encoding`, `skip`, `keep`. */
export interface ReadOptions extends OptionsWith<{ stage: "reading" }> {
  /** Called as the reading goes on. A stream has no `totalBytes`. */
  onProgress?: (progress: { bytes: number; totalBytes?: number }) => void;
}

/** A kind of doubtful row, for `skip` and `keep`. */
export type OddRowKind = NonNullable<ReadOptions["skip"]>[number];

/** What the command and the page ask of a report beside its reading. */
export type JudgingOptions = OptionsWith<{ stage: "judging" }>;

/**
 * Options of {@linkcode readPredictions}: the flags of `confusion report` and `confusion compare`,
 * in camel case. Give a column by its name, in any letter case, or by its number from "1".
 */
export interface PredictionOptions
  extends Omit<OptionsWith<{ kind: string; stage?: "reading" }>, "by">, ReadOptions {
  /** The fold or group of each row. Several columns are crossed. */
  by?: string | readonly string[];
}

/** The name of the column that played each role. Columns that `by` crosses have one name. */
export type PredictionColumns = OptionsWith<{ kind: "column" }> & {
  scores?: readonly string[];
  by?: string;
};

/** Whatever has a flag and a control. */
export type Options = Omit<PredictionOptions, "onProgress"> & JudgingOptions;

/** Only what the reader takes. */
export function forReader(options: Options): PredictionOptions {
  const all = Object.entries(options);
  return Object.fromEntries(all.filter(([name]) => OPTIONS[name]?.stage !== "judging"));
}
