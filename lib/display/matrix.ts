// A confusion matrix as a shaded grid, and with its cells marked to explain a metric.
import {
  checkMatrix,
  type ConfusionMatrix,
  outcomeOfCell,
  type Outcomes,
} from "../metrics/01_matrix.ts";
import type { CellRole, Explanation } from "../metrics/05_explanations.ts";
import { checkNamed, checkOptions, door, type Rule } from "../metrics/checks/door.ts";
import { indexOfLabel } from "../metrics/checks/labels.ts";
import { type Label, NO_ANSWER_LABEL } from "../metrics/label.ts";
import { termTable } from "../metrics/printing.ts";
import { sum, sumOf } from "../metrics/sum.ts";
import { report } from "../report/report.ts";
import {
  alignColumns,
  displayWidth,
  fixed,
  formatAmount,
  labelText,
  printable,
} from "../text/format.ts";
import { gridLayout, MOST_CLASSES_IN_A_GRID } from "../text/grid.ts";
import { cellsOf, tableView } from "./cells.ts";
import {
  ACROSS,
  blue,
  CELL,
  CODE,
  type Content,
  grey,
  type Html,
  markup,
  orange,
  PARAGRAPH,
  ROW,
  RULE,
  SMALL,
  TABLE,
  TITLE,
} from "./html.ts";
import { recordTable } from "./table.ts";
import { MadeView, paragraph, sideBySide, stack, titled, type View } from "./view.ts";

/** How to draw a matrix. */
export interface MatrixOptions {
  /** A heading above it. */
  title?: string;
  /** The class from which cells are named TP, FP, TN and FN. Of two classes, the second. */
  positive?: Label;
  /** Shows each cell as a share of its row, its column or the total. */
  normalize?: "row" | "column" | "total";
  /** The four cells in your problem's own words, such as `{ fn: "fraud missed" }`. */
  cellNames?: Partial<Record<keyof Outcomes, string>>;
}

const NORMALIZE: Rule = {
  name: "normalize",
  test: (by: unknown) => by === "row" || by === "column" || by === "total",
  must: 'be "row", "column" or "total".',
};

/**
 * A shaded confusion matrix with named axes and totals: right answers blue, mistakes orange.
 * Beyond 30 classes it is a summary, with the worst classes and the most confused pairs.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { ConfusionMatrix } from "@confusion/lab";
 * import { matrixView } from "@confusion/lab/display";
 *
 * const cm = ConfusionMatrix.fromCounts([[3, 1], [0, 4]]);
 * assertStringIncludes(matrixView(cm, { normalize: "row" }).text, "0.7500 0.2500");
 * ```
 */
export function matrixView(cm: ConfusionMatrix, options: MatrixOptions = {}): View {
  door("matrixView", () => {
    checkMatrix(cm);
    checkNamed(options, ["positive", NORMALIZE, "title", "cellNames"]);
    if (options.positive !== undefined) indexOfLabel("positive", options.positive, cm.labels);
  });
  const { title, cellNames = {} } = options, isLarge = cm.labels.length > MOST_CLASSES_IN_A_GRID;
  checkOptions("matrixView's cellNames", cellNames, ["tp", "fp", "tn", "fn"]);
  return titled(title, isLarge ? largeMatrix(cm) : smallMatrix(cm, options));
}

type Counts = Pick<ConfusionMatrix, "labels" | "counts">;

/** The rows of counts. No sample really is an abstention, so that label has none. */
export function rowsOf({ labels, counts }: Counts): Counts["counts"] {
  const abstains = labels.at(-1) === NO_ANSWER_LABEL && !counts.at(-1)!.some(Boolean);
  return abstains ? counts.slice(0, -1) : counts;
}

/** The grid itself, for a matrix of few classes. `linkTo` names the place of a cell's examples. */
export function smallMatrix(
  cm: Counts,
  options: MatrixOptions,
  linkTo?: (actual: Label, predicted: Label) => string | false,
): MadeView {
  const { labels } = cm, counts = rowsOf(cm), isPair = labels.length === 2 && counts.length === 2;
  const { normalize, cellNames = {}, positive = isPair ? labels[1] : undefined } = options;
  const totals = totalsOf(counts), total = sum(totals.rows);
  const wholeOf = (i: number, j: number): number =>
    normalize ? { row: totals.rows[i], column: totals.columns[j], total }[normalize] : 1;
  const values = counts.map((row, i) => row.map((count, j) => count / wholeOf(i, j)));
  const write = normalize ? fixed : formatAmount;
  const texts = values.map((row) => row.map((one) => Number.isNaN(one) ? "0/0" : write(one)));
  const largest = Math.max(...values.flat().filter(Number.isFinite));

  function cellAt(i: number, j: number): GridCell {
    const kind = positive !== undefined && outcomeOfCell(labels[i], labels[j], positive);
    const name = kind && [kind.toUpperCase(), cellNames[kind]].filter(Boolean).join(": ");
    const link = linkTo?.(labels[i], labels[j]), text = texts[i][j];
    const count = link ? markup`<a href="#${link}" title="Examples">${text}</a>` : text;
    // The square root keeps a few mistakes visible beside a large diagonal.
    const strength = values[i][j] > 0 ? 0.06 + 0.5 * Math.sqrt(values[i][j] / largest) : 0;
    const colour = i === j ? blue : orange;
    // Seen from one class of many, the others' cells are all true negatives, right or not.
    const background = (kind === "tn" && labels.length > 2 ? grey : colour)(strength);
    return { content: [count, name && smallPrint(name)], background };
  }

  const shares = normalize &&
    `Each cell is a share of ${normalize === "total" ? "the total" : `its ${normalize}`}.`;
  const chosen = options.positive !== undefined && `The positive class is ${labelText(positive!)}.`;
  const assumed = isPair && `Taking ${labelText(labels[1])}, the second class, as positive.`;
  const caption = [shares, chosen || assumed].filter(Boolean).join(" ");
  const names = Object.entries(cellNames).map(([kind, name]) => `${kind.toUpperCase()}: ${name}`);
  const { rows, columns, areNumbered } = axisNames(labels);
  const lines = [["actual \\ predicted", ...columns], ...texts.map((row, i) => [rows[i], ...row])];
  const text = areNumbered ? alignColumns(lines, () => false) : gridLayout(labels, texts);
  return new MadeView(
    [text, shares, chosen, ...names.map(printable)].filter(Boolean).join("\n"),
    markup`${grid(labels, cellAt, totals)}${caption && smallPrint(caption)}`,
  );
}

function smallPrint(text: string): Html {
  return markup`<div style="${SMALL}">${text}</div>`;
}

/** The sums along a matrix's right and lower edge. */
export function totalsOf(counts: Counts["counts"]): { rows: number[]; columns: number[] } {
  const columns = counts[0].map((_, j) => sumOf(counts, (row) => row[j]));
  return { rows: counts.map(sum), columns };
}

/** What stands in for a grid too large to read: where the mistakes are. */
function largeMatrix(cm: ConfusionMatrix): MadeView {
  const { accuracy, classes, mostConfused } = report(cm);
  const pairs = mostConfused.map(({ actual, predicted, count }) => (
    { actual: String(actual), predicted: String(predicted), count }
  ));
  const worst = classes.filter(({ support }) => support > 0).sort((a, b) => a.recall - b.recall)
    .map(({ label, recall, support }) => ({ class: `${label}`, recall: fixed(recall), support }));
  const summary = `${cm.labels.length} classes are too many for a grid. Of a total of ` +
    `${formatAmount(cm.total)}, a share of ${fixed(accuracy)} is on the diagonal.`;
  const confused = pairs.length > 0 && recordTable(pairs, { title: "Most confused" });
  const lowest = recordTable(worst.slice(0, 5), { title: "Lowest recall" });
  return stack(paragraph(summary), sideBySide(confused, lowest));
}

/** Names that together are wider than this would push the columns out of sight. */
const WIDEST_HEADINGS = 72;

/** What heads a matrix's rows and columns. Long names stand only by the rows, with a number. */
export function axisNames(
  labels: readonly Label[],
): { rows: string[]; columns: string[]; areNumbered: boolean } {
  const names = labels.map(labelText), widths = names.map(displayWidth);
  const areNumbered = Math.max(...widths) > 4 && sum(widths) > WIDEST_HEADINGS;
  if (!areNumbered) return { rows: names, columns: names, areNumbered };
  const columns = names.map((_, i) => `#${i + 1}`);
  return { rows: names.map((name, i) => `${name} ${columns[i]}`), columns, areNumbered };
}

type GridCell = { content: Content; background?: string };

/** A square of cells with both axes named, since tools disagree on which is which. */
function grid(
  labels: readonly Label[],
  cellAt: (row: number, column: number) => GridCell,
  totals?: ReturnType<typeof totalsOf>,
): Html {
  const centred = `${CELL};padding:${labels.length > 8 ? "4px 6px" : "6px 14px"};text-align:center`;
  const plain = `${centred};border:none`, right = `${CELL};border:none;text-align:right`;
  const total = (text: string): Html => markup`<td style="${plain};${SMALL}">${text}</td>`;
  const { rows, columns } = axisNames(labels), height = totals?.rows.length ?? labels.length;
  const corner = markup`<td colspan="2" style="${plain}"></td>`;
  const lines: Content[] = [
    [
      corner,
      markup`<th colspan="${labels.length}" style="${plain};padding:0;${SMALL}">predicted</th>`,
    ],
    [
      corner,
      columns.map((name) => markup`<th scope="col" style="${plain}">${name}</th>`),
      totals && total("total"),
    ],
    ...rows.slice(0, height).map((name, i) => [
      i === 0 && markup`<th rowspan="${height}" style="${CELL};border:none;${SMALL}">actual</th>`,
      markup`<th scope="row" style="${right}">${name}</th>`,
      labels.map((_, j) => cellAt(i, j)).map(({ content, background = grey(0) }) =>
        markup`<td style="${centred};border:${RULE};background:${background}">${content}</td>`
      ),
      totals && total(formatAmount(totals.rows[i])),
    ]),
    totals && [
      markup`<td colspan="2" style="${right};${SMALL}">total</td>`,
      [...totals.columns, sum(totals.rows)].map(formatAmount).map(total),
    ],
  ];
  const body = lines.map((cells) => cells && markup`<tr style="${ROW}">${cells}</tr>`);
  return markup`<table style="${TABLE}"><tbody>${body}</tbody></table>`;
}

/** Brackets say the same as the colours, for those who cannot tell them apart. */
function markedCell(role: CellRole, text: string): GridCell {
  if (role === "numerator") return { content: markup`<b>[${text}]</b>`, background: blue(0.45) };
  if (role === "denominator") return { content: `(${text})`, background: orange(0.35) };
  return { content: markup`<span style="opacity:0.7">${text}</span>` };
}

function legendEntry(role: CellRole, meaning: string): Html {
  const { content, background } = markedCell(role, "n");
  return markup`<span style="background:${background};padding:1px 5px">${content}</span> ${meaning} `;
}

/** A worked metric: formula, marked cells, terms and result. */
export function explanationView(explanation: Explanation): MadeView {
  const { title, question, formula, marked, terms, notes, steps } = explanation;
  const div = (style: string, ...content: Content[]): Html =>
    markup`<div style="${style}">${content}</div>`;
  const grids = marked.map(({ title, matrix: { labels, counts }, roles }) => {
    const cells = grid(labels, (i, j) => markedCell(roles[i][j], formatAmount(counts[i][j])));
    return div("margin:0 16px 8px 0", marked.length > 1 && div("text-align:center", title), cells);
  });
  const legend = [
    legendEntry("numerator", "is in the numerator and the denominator;"),
    legendEntry("denominator", "is in the denominator only."),
  ];
  const parts = [
    div(TITLE, title),
    div(PARAGRAPH, question),
    div(`${PARAGRAPH};${CODE}`, formula),
    grids.length > 0 && [div(ACROSS, grids), div(`${SMALL};margin-bottom:8px`, legend)],
    terms.length > 0 && tableView(cellsOf(termTable(explanation), 2)).body,
    notes.map((note) => div(PARAGRAPH, note)),
    steps.map((step, i) =>
      div(`margin:6px 0;${CODE}`, steps[i + 1] ? step : markup`<b>${step}</b>`)
    ),
  ];
  return new MadeView(String(explanation), markup`${parts}`);
}
