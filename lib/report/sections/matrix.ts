// The matrix, the rows behind its cells, and the figures worked out on them.
import {
  f1,
  negativePredictiveValue,
  precision,
  recall,
  specificity,
} from "../../metrics/02_rates.ts";
import { accuracy } from "../../metrics/04_agreement.ts";
import { explain } from "../../metrics/05_explanations.ts";
import { type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import {
  amount,
  counted,
  fixed,
  formatAmount,
  labelText,
  printable,
  shortened,
} from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { fold, paragraph, row, type Section, section, type Table, table } from "../blocks.ts";
import type { Evaluation, Whole } from "../evaluate.ts";
import { hasTwoClasses } from "../metrics.ts";
import { workedDiagnostics } from "./diagnostics.ts";
import type { Report } from "../report.ts";
import { percent } from "../wording.ts";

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

/** The matrix, if it is small enough to read, and its largest mistakes. */
export function matrix(report: Evaluation): Section {
  const { labels } = report;
  // A group may lack the positive class.
  const positive = labels.find((label) => label === report.positive);
  const title = "Confusion matrix", pairs = confusedPairs(report);
  if (labels.length <= MOST_CLASSES_IN_A_GRID) {
    const links = [...examplesByCell(report)].map(([id, { row, column }]) => ({ id, row, column }));
    return section(
      title,
      row({ kind: "matrix", labels, counts: report.counts, positive, links }, pairs),
    );
  }
  const tooMany = `${amount(labels.length)} classes are too many for a grid. The JSON report has ` +
    "every count.";
  return section(title, paragraph(tooMany, "aside"), pairs);
}

/** The most frequent mistakes. Of two classes, the matrix shows them at a glance. */
export function confusedPairs({ labels, mostConfused }: Report): Table | false {
  return labels.length > 2 && mostConfused.length > 0 && table([
    ["actual", "predicted", "count"],
    ...mostConfused.map((
      { actual, predicted, count },
    ) => [labelText(actual), labelText(predicted), formatAmount(count)]),
  ], { title: "Most confused", words: [0, 1] });
}

type Listed =
  & Pick<Evaluation, "mistakes" | "labels" | "accuracy" | "total" | "basis">
  & Partial<Pick<Evaluation, "counts">>;

/** The misclassified rows, if they were asked for. A page also has them cell by cell. */
export function mistakes(report: Listed): Section {
  const { mistakes, counts } = report, title = "Mistakes";
  if (!mistakes) return section();
  if (mistakes.length === 0) return section(title, paragraph("No answer is wrong."));
  const order = (hasScores(mistakes) ? "the most confident first" : "in the order of the file") +
    (mistakes.at(-1)!.predicted === NO_ANSWER_LABEL ? ", and those with no answer last" : "");
  const wrong = report.basis === "samples"
    ? `${amount(Math.round((1 - report.accuracy) * report.total))} of ${
      counted(report.total, "sample")
    }`
    : `${percent(1 - report.accuracy)} of the total weight`;
  const count = `The model is wrong on ${wrong}. This list has ${
    counted(mistakes.length, "row")
  }, ${order}.`;
  const cells = counts ? [...examplesByCell(report)] : [];
  const folds = cells.map(([id, { rows, row, column }]) =>
    fold(
      `${labelText(rows[0].actual)} predicted as ${labelText(rows[0].predicted)}: ` +
        `${amount(rows.length)} listed of ${amount(counts![row][column])}`,
      [{ ...tableOf(rows, 2000), id }],
      ["html"],
    )
  );
  return section(title, paragraph(count), tableOf(mistakes, 100), ...folds);
}

/** The listed mistakes of each cell of the matrix, by the name of their place in a page. */
function examplesByCell(
  { mistakes = [], labels }: Listed,
): Map<string, { rows: ReportMistake[]; row: number; column: number }> {
  const position = new Map<Label, number>(labels.map((label, i) => [label, i]));
  const cells: ReturnType<typeof examplesByCell> = new Map();
  for (const one of mistakes) {
    const row = position.get(one.actual)!, column = position.get(one.predicted)!;
    const id = `mistakes-${row}-${column}`;
    if (!cells.has(id)) cells.set(id, { rows: [], row, column });
    cells.get(id)!.rows.push(one);
  }
  return cells;
}

/** A row without an answer has no score, even where the others have one. */
function hasScores(mistakes: readonly ReportMistake[]): boolean {
  return mistakes.some(({ score }) => score !== undefined);
}

function tableOf(mistakes: readonly ReportMistake[], longest: number): Table {
  const hasScore = hasScores(mistakes), shown = Object.keys(mistakes[0].shown);
  const headings = ["line", "actual", "predicted", ...hasScore ? ["score"] : [], ...shown];
  const text = (cell: Label): string => printable(shortened(String(cell), longest));
  return table([
    headings.map(text),
    ...mistakes.map((one) => [
      ...[one.line, one.actual, one.predicted].map((cell) => cell === "" ? "(none)" : text(cell)),
      ...hasScore ? [one.score === undefined ? "" : fixed(one.score)] : [],
      ...shown.map((name) => text(one.shown[name])),
    ]),
  ], { words: [...headings.keys()].filter((i) => i > 0 && !(hasScore && i === 3)) });
}

/** The main figures worked out on the report's own counts, where those fit a grid. */
export function working(report: Whole): Section {
  const { labels, matrix } = report;
  if (!matrix || labels.length > MOST_CLASSES_IN_A_GRID || labels.at(-1) === NO_ANSWER_LABEL) {
    return section();
  }
  const positive = labels.find((label) => label === report.positive) ??
    (labels.length === 2 ? labels[1] : undefined);
  const macro = { average: "macro" } as const;
  const explanations = [
    explain(accuracy, matrix),
    ...[precision, recall, ...report.diagnostics ? [specificity, negativePredictiveValue] : [], f1]
      .map((rate) => explain(rate, matrix, positive === undefined ? macro : { positive })),
  ];
  if (!hasTwoClasses(report)) {
    if (positive !== undefined) explanations.push(explain(f1, matrix, macro));
    explanations.push(explain(f1, matrix, { average: "weighted" }));
  }
  return section(
    "How the figures are calculated",
    ...explanations.map((explanation) =>
      fold(explanation.title, [{ kind: "working", explanation }])
    ),
    ...report.diagnostics ? workedDiagnostics(report.diagnostics) : [],
  );
}
