// The matrix, the rows behind its cells, and the figures worked out on them.
import {
  accuracy,
  amount,
  explain,
  f1,
  fixed,
  formatAmount,
  type Label,
  labelText,
  MOST_CLASSES_IN_A_GRID,
  NO_ANSWER_LABEL,
  precision,
  printable,
  recall,
  shortened,
} from "../../metrics/mod.ts";
import { type Fold, paragraph, present, row, type Section, type Table } from "../blocks.ts";
import type { Evaluation, Whole } from "../evaluate.ts";
import type { Report } from "../report.ts";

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
    return {
      title,
      blocks: [row({ kind: "matrix", labels, counts: report.counts, positive, links }, pairs)],
    };
  }
  const tooMany = `${amount(labels.length)} classes are too many for a grid. The JSON report has ` +
    "every count.";
  return { title, blocks: present(paragraph(tooMany, "aside"), pairs) };
}

/** The most frequent mistakes. Of two classes, the matrix shows them at a glance. */
export function confusedPairs({ labels, mostConfused }: Report): Table | false {
  return labels.length > 2 && mostConfused.length > 0 && {
    kind: "table",
    title: "Most confused",
    words: [0, 1],
    rows: [
      ["actual", "predicted", "count"],
      ...mostConfused.map((
        { actual, predicted, count },
      ) => [labelText(actual), labelText(predicted), formatAmount(count)]),
    ],
  };
}

type Listed = Pick<Evaluation, "mistakes" | "labels"> & Partial<Pick<Evaluation, "counts">>;

/** The misclassified rows, if they were asked for. A page also has them cell by cell. */
export function mistakes(report: Listed): Section {
  const { mistakes, counts } = report, title = "Mistakes";
  if (!mistakes) return { blocks: [] };
  if (mistakes.length === 0) return { title, blocks: [paragraph("No answer is wrong.")] };
  const order = mistakes[0].score === undefined ? "in the order of the file" : "the surest first";
  const footer = `${amount(mistakes.length)} listed, ${order}.`;
  const cells = counts ? [...examplesByCell(report)] : [];
  const folds = cells.map(([id, { rows, row, column }]): Fold => ({
    kind: "fold",
    title: `${labelText(rows[0].actual)} taken for ${labelText(rows[0].predicted)}: ` +
      `${amount(rows.length)} listed of ${amount(counts![row][column])}`,
    only: ["html"],
    blocks: [{ ...tableOf(rows, 2000), id }],
  }));
  return { title, blocks: [{ ...tableOf(mistakes, 100), footer }, ...folds] };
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

function tableOf(mistakes: readonly ReportMistake[], longest: number): Table {
  const hasScore = mistakes[0].score !== undefined, shown = Object.keys(mistakes[0].shown);
  const headings = ["line", "actual", "predicted", ...hasScore ? ["score"] : [], ...shown];
  const text = (cell: Label): string => printable(shortened(String(cell), longest));
  return {
    kind: "table",
    words: [...headings.keys()].filter((i) => i > 0 && !(hasScore && i === 3)),
    rows: [
      headings.map(text),
      ...mistakes.map((one) => [
        ...[one.line, one.actual, one.predicted].map((cell) => cell === "" ? "(none)" : text(cell)),
        ...hasScore ? [one.score === undefined ? "" : fixed(one.score)] : [],
        ...shown.map((name) => text(one.shown[name])),
      ]),
    ],
  };
}

/** The main figures worked out on the report's own counts, where those fit a grid. */
export function working(report: Whole): Section {
  const { labels, matrix } = report;
  if (!matrix || labels.length > MOST_CLASSES_IN_A_GRID || labels.at(-1) === NO_ANSWER_LABEL) {
    return { blocks: [] };
  }
  const positive = labels.find((label) => label === report.positive) ??
    (labels.length === 2 ? labels[1] : undefined);
  const macro = { average: "macro" } as const;
  const explanations = [
    explain(accuracy, matrix),
    ...[precision, recall, f1].map((rate) =>
      explain(rate, matrix, positive === undefined ? macro : { positive })
    ),
    ...positive === undefined ? [] : [explain(f1, matrix, macro)],
    explain(f1, matrix, { average: "weighted" }),
  ];
  return {
    title: "How the figures are worked out",
    blocks: explanations.map((explanation): Fold => ({
      kind: "fold",
      title: explanation.title,
      blocks: [{ kind: "working", explanation }],
    })),
  };
}
