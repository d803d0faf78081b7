// Where a model goes wrong: the matrix, and the rows behind its cells.
import { type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { sum } from "../../metrics/sum.ts";
import type { ChangedRow, ComparisonReport } from "../../report/compare.ts";
import type { Evaluation, ReportMistake, TagEvaluation } from "../../report/evaluation.ts";
import { percent } from "../../report/wording.ts";
import {
  amount,
  counted,
  displayWidth,
  fixed,
  formatAmount,
  labelText,
  printable,
  shortened,
} from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { aside, type Blocks, boxed, fold, only, paragraph, row } from "../blocks.ts";
import { cell, type Cells, table, textTable, words } from "../cells.ts";
import { markup } from "../html.ts";
import { axisNames, rowsOf, smallMatrix, totalsOf } from "../matrix.ts";

/** The matrix, if it is small enough to read, and its largest mistakes. */
export function matrix(report: Evaluation): Blocks {
  const { labels, mistakes = [] } = report, pairs = confusedPairs(report);
  if (labels.length > MOST_CLASSES_IN_A_GRID) {
    const tooMany = `${amount(labels.length)} classes are too many for a grid.`;
    return [aside(tooMany, "The JSON report has every count."), pairs];
  }
  // A group may lack the positive class.
  const positive = labels.find((label) => label === report.positive);
  const counts = rowsOf(report), { rows, columns, areNumbered } = axisNames(labels);
  const listed = new Set(mistakes.map((one) => placeOf(labels, one)));
  const linkTo = (actual: Label, predicted: Label): string | false => {
    const id = placeOf(labels, { actual, predicted });
    return listed.has(id) && id;
  };
  const linked = boxed(
    areNumbered ? "matrix numbered" : "matrix",
    () => smallMatrix(report, { positive }, linkTo),
    markup` style="--fit:${fitToPaper(columns, counts)}"`,
  );
  const cells = counts.map((row, i) => [rows[i], ...row.map(formatAmount)]);
  const footer = positive === undefined ? "" : `The positive class is ${labelText(positive)}.`;
  return row(
    only(["page"], linked),
    only(["text", "notebook"], boxed("matrix", () => smallMatrix(report, { positive }))),
    only(["markdown"], textTable([["actual ↓ predicted →", ...columns], ...cells], footer)),
    pairs,
  );
}

/** What a page calls the list of the mistakes in one cell of the matrix. */
function placeOf(labels: readonly Label[], one: { actual: Label; predicted: Label }): string {
  return `mistakes-${labels.indexOf(one.actual)}-${labels.indexOf(one.predicted)}`;
}

/** How much a matrix must shrink in print. Paper cannot scroll, and CSS cannot measure. */
function fitToPaper(columns: string[], counts: Evaluation["counts"]): string {
  // The sizes are those of a wide font, such as DejaVu Sans, since the reader's is not known.
  const digit = 8, padding = 9, edges = 240, paper = 680;
  const numbers = [...counts, totalsOf(counts).columns].map((row) => row.map(formatAmount));
  const widths = columns.map((_, i) =>
    padding + digit * Math.max(...[columns, ...numbers].map((row) => displayWidth(row[i])))
  );
  return Math.min(1, paper / (edges + sum(widths))).toFixed(2);
}

/** The most frequent mistakes. Of two classes, the matrix shows them at a glance. */
export function confusedPairs({ labels, mostConfused }: Evaluation): Blocks {
  const rows = mostConfused.map(({ actual, predicted, count }) => [
    words("actual", labelText(actual)),
    words("predicted", labelText(predicted)),
    cell("count", formatAmount(count)),
  ]);
  return labels.length > 2 && table(rows, { title: "Most confused" });
}

/** The misclassified rows, if they were asked for. A page also has them cell by cell. */
export function mistakes(report: Evaluation | TagEvaluation): Blocks {
  const { mistakes, labels, accuracy, total } = report;
  if (!mistakes?.length) return mistakes && paragraph("No answer is wrong.");
  // A row without an answer has no score, even where the others have one.
  const hasScores = mistakes.some(({ score }) => score !== undefined);
  const order = (hasScores ? "the most confident first" : "in the order of the file") +
    (mistakes.at(-1)!.predicted === NO_ANSWER_LABEL ? ", and those with no answer last" : "");
  const wrong = report.basis === "samples"
    ? `${amount(Math.round((1 - accuracy) * total))} of ${counted(total, "sample")}`
    : `${percent(1 - accuracy)} of the total weight`;
  const folds = "counts" in report &&
    [...Map.groupBy(mistakes, (one) => placeOf(labels, one))].map(([id, rows]) => {
      const [{ actual, predicted }] = rows;
      const count = report.counts[labels.indexOf(actual)][labels.indexOf(predicted)];
      const title = `${labelText(actual)} predicted as ${labelText(predicted)}: ` +
        `${amount(rows.length)} listed of ${amount(count)}`;
      return fold(title, table(rows.map((one) => mistakeCells(one, 2000)), { id }));
    });
  const length = counted(mistakes.length, "row");
  return [
    paragraph(`The model is wrong on ${wrong}. This list has ${length}, ${order}.`),
    table(mistakes.map((one) => mistakeCells(one, 100))),
    only(["page"], folds),
  ];
}

function mistakeCells(one: ReportMistake, longest: number): Cells {
  const [actual, predicted] = [one.actual, one.predicted].map((is) => is === "" ? "(none)" : is);
  return [
    cell("line", String(one.line)),
    quoted(Object.entries({ actual, predicted }), longest),
    cell("score", one.score !== undefined && fixed(one.score)),
    quoted(Object.entries(one.shown), longest),
  ];
}

/** Cells of the user's file, cut to a length. */
function quoted(cells: [heading: string, text: Label][], longest: number): Cells {
  const cut = (text: Label): string => printable(shortened(String(text), longest));
  return cells.map(([heading, text]) => words(cut(heading), cut(text)));
}

/** For each later model, the rows in which it answers otherwise than the first. */
export function changedRows({ changed, models, pairs }: ComparisonReport): Blocks {
  const [old, ...later] = models.map(({ name }) => labelText(name));
  return changed && later.map((newer, i) => {
    const rows = changed.filter(({ model }) => model === i + 1), { onlyA, onlyB } = pairs[i];
    if (rows.length === 0) return paragraph(`${newer} gives the same answers as ${old}.`);
    const cells = rows.map((one) => [
      cell("line", String(one.line)),
      words("change", changeIn(one)),
      quoted([["actual", one.actual], [old, one.a], [newer, one.b]], 100),
      quoted(Object.entries(one.shown), 100),
    ]);
    const counts = `Against ${old}, ${newer} is newly wrong on ${counted(onlyA, "sample")} and ` +
      `newly right on ${amount(onlyB)}. This list has ${counted(rows.length, "row")}, the newly ` +
      "wrong first.";
    return [paragraph(counts), table(cells)];
  });
}

function changeIn({ actual, a, b }: ChangedRow): string {
  if (a === actual) return "newly wrong";
  return b === actual ? "newly right" : "still wrong";
}
