// A confusion matrix as a shaded grid, and with its cells marked to explain a metric.
import {
  checkMatrix,
  type ConfusionMatrix,
  outcomeOfCell,
  type Outcomes,
} from "../metrics/01_matrix.ts";
import type { CellRole, Explanation, MarkedMatrix } from "../metrics/05_explanations.ts";
import { checkOptions, door } from "../metrics/checks/door.ts";
import { indexOfLabel } from "../metrics/checks/labels.ts";
import { type Label, NO_ANSWER_LABEL } from "../metrics/label.ts";
import { termTable } from "../metrics/printing.ts";
import { sumOf } from "../metrics/sum.ts";
import { report } from "../report/report.ts";
import {
  alignColumns,
  describe,
  displayWidth,
  fixed,
  formatAmount,
  labelText,
  printable,
} from "../text/format.ts";
import { gridLayout, MOST_CLASSES_IN_A_GRID } from "../text/grid.ts";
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
  SMALL,
  TABLE,
  TITLE,
} from "./html.ts";
import { recordTable, tableView } from "./table.ts";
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
  checkMatrixOptions(cm, options);
  const isLarge = cm.labels.length > MOST_CLASSES_IN_A_GRID;
  return titled(options.title, isLarge ? largeMatrix(cm) : smallMatrix(cm, options));
}

function checkMatrixOptions(cm: ConfusionMatrix, options: MatrixOptions): void {
  door("matrixView", () => checkMatrix(cm));
  checkOptions("matrixView", options, ["positive", "normalize", "title", "cellNames"]);
  const { positive, normalize, cellNames = {} } = options;
  checkOptions("matrixView's cellNames", cellNames, ["tp", "fp", "tn", "fn"]);
  if (positive !== undefined) {
    door("matrixView", () => indexOfLabel("positive", positive, cm.labels));
  }
  if (![undefined, "row", "column", "total"].includes(normalize)) {
    throw new RangeError(
      `matrixView: normalize is ${describe(normalize)}, but must be "row", "column" or "total".`,
    );
  }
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
  const { normalize, cellNames, positive = isPair ? labels[1] : undefined } = options;
  const rowTotals = counts.map((row) => sumOf(row, Number));
  const columnTotals = labels.map((_, j) => sumOf(counts, (row) => row[j]));
  const total = sumOf(rowTotals, Number);
  const values = counts.map((row, i) =>
    row.map((count, j) =>
      normalize ? count / { row: rowTotals[i], column: columnTotals[j], total }[normalize] : count
    )
  );
  const texts = values.map((row) =>
    row.map((value) => Number.isNaN(value) ? "0/0" : normalize ? fixed(value) : formatAmount(value))
  );
  const largest = Math.max(...values.flat().filter(Number.isFinite));

  const cells = values.map((row, i) =>
    row.map((value, j): GridCell => {
      const kind = positive === undefined
        ? undefined
        : outcomeOfCell(labels[i], labels[j], positive);
      const name = kind && [kind.toUpperCase(), cellNames?.[kind]].filter(Boolean).join(": ");
      // The square root keeps a few mistakes visible beside a large diagonal.
      const strength = value > 0 ? 0.06 + 0.5 * Math.sqrt(value / largest) : 0;
      const link = linkTo?.(labels[i], labels[j]);
      const text = link
        ? markup`<a href="#${link}" title="Examples">${texts[i][j]}</a>`
        : texts[i][j];
      return {
        content: markup`${text}${name && markup`<div style="${SMALL}">${name}</div>`}`,
        // Seen from one class of many, the others' cells are all true negatives, right or not.
        background: (kind === "tn" && labels.length > 2 ? grey : i === j ? blue : orange)(strength),
      };
    })
  );
  const totals = {
    rows: rowTotals.map(formatAmount),
    columns: columnTotals.map(formatAmount),
    all: formatAmount(total),
  };
  const shares = normalize &&
    `Each cell is a share of ${normalize === "total" ? "the total" : `its ${normalize}`}.`;
  const named = positive !== undefined &&
    (options.positive === undefined
      ? `Taking ${labelText(positive)}, the second class, as positive.`
      : `The positive class is ${labelText(positive)}.`);
  const caption = [shares, named].filter(Boolean).join(" ");
  const words = Object.entries(cellNames ?? {})
    .map(([kind, name]) => `${kind.toUpperCase()}: ${printable(String(name))}`);
  return new MadeView(
    [gridText(labels, texts), shares, options.positive !== undefined && named, ...words]
      .filter(Boolean).join("\n"),
    markup`${grid(labels, cells, totals)}${
      caption && markup`<div style="${SMALL}">${caption}</div>`
    }`,
  );
}

function gridText(labels: readonly Label[], texts: string[][]): string {
  const { rows, columns, areNumbered } = axisNames(labels);
  if (!areNumbered) return gridLayout(labels, texts);
  const lines = [["actual \\ predicted", ...columns], ...texts.map((row, i) => [rows[i], ...row])];
  return alignColumns(lines, () => false);
}

/** What stands in for a grid too large to read: where the mistakes are. */
function largeMatrix(cm: ConfusionMatrix): MadeView {
  const result = report(cm);
  const pairs = result.mostConfused.map(({ actual, predicted, count }) => (
    { actual: String(actual), predicted: String(predicted), count }
  ));
  const worst = result.classes.filter(({ support }) => support > 0)
    .sort((a, b) => a.recall - b.recall).slice(0, 5)
    .map(({ label, recall, support }) => ({
      class: String(label),
      recall: fixed(recall),
      support,
    }));
  return stack(
    paragraph(
      `${cm.labels.length} classes are too many for a grid. Of a total of ` +
        `${formatAmount(cm.total)}, a share of ${fixed(result.accuracy)} is on the diagonal.`,
    ),
    sideBySide(
      pairs.length > 0 && recordTable(pairs, { title: "Most confused" }),
      recordTable(worst, { title: "Lowest recall" }),
    ),
  );
}

/** One cell of a matrix, ready to draw. */
interface GridCell {
  content: Content;
  background?: string;
}

/** The totals along a matrix's right and lower edge. */
interface Totals {
  rows: string[];
  columns: string[];
  all: string;
}

/** Names that together are wider than this would push the columns out of sight. */
const WIDEST_HEADINGS = 72;

/** What heads a matrix's rows and columns. Long names stand only by the rows, with a number. */
export function axisNames(
  labels: readonly Label[],
): { rows: string[]; columns: string[]; areNumbered: boolean } {
  const names = labels.map(labelText), widths = names.map(displayWidth);
  const areNumbered = Math.max(...widths) > 4 && widths.reduce((a, b) => a + b) > WIDEST_HEADINGS;
  if (!areNumbered) return { rows: names, columns: names, areNumbered };
  const columns = names.map((_, i) => `#${i + 1}`);
  return { rows: names.map((name, i) => `${name} ${columns[i]}`), columns, areNumbered };
}

/** A square of cells with both axes named, since tools disagree on which is which. */
function grid(labels: readonly Label[], cells: GridCell[][], totals?: Totals): Html {
  const padding = labels.length > 8 ? "padding:4px 6px" : "padding:6px 14px";
  const centred = `${CELL};${padding};text-align:center`;
  const plain = `${centred};border:none`;
  const total = (text: string): Html => markup`<td style="${plain};${SMALL}">${text}</td>`;
  const names = axisNames(labels);
  const rows = cells.map((row, i) =>
    markup`<tr style="${ROW}">${
      i === 0 &&
      markup`<th rowspan="${cells.length}" style="${CELL};border:none;${SMALL}">actual</th>`
    }<th scope="row" style="${CELL};border:none;text-align:right">${names.rows[i]}</th>${
      row.map(({ content, background = grey(0) }) =>
        markup`<td style="${centred};border:1px solid ${
          grey(0.4)
        };background:${background}">${content}</td>`
      )
    }${totals && total(totals.rows[i])}</tr>`
  );
  const corner = markup`<td colspan="2" style="${plain}"></td>`;
  return markup`<table style="${TABLE}"><tbody><tr style="${ROW}">${corner}<th colspan="${labels.length}"
    style="${plain};padding:0;${SMALL}">predicted</th></tr><tr style="${ROW}">${corner}${
    names.columns.map((name) => markup`<th scope="col" style="${plain}">${name}</th>`)
  }${totals && total("total")}</tr>${rows}${
    totals &&
    markup`<tr style="${ROW}"><td colspan="2" style="${CELL};border:none;text-align:right;${SMALL}">total</td>${
      totals.columns.map(total)
    }${total(totals.all)}</tr>`
  }</tbody></table>`;
}

/** Brackets say the same as the colours, for those who cannot tell them apart. */
function markedCell(role: CellRole, text: string): GridCell {
  if (role === "numerator") return { content: markup`<b>[${text}]</b>`, background: blue(0.45) };
  if (role === "denominator") return { content: `(${text})`, background: orange(0.35) };
  return { content: markup`<span style="opacity:0.7">${text}</span>` };
}

function markedGrid({ title, matrix, roles }: MarkedMatrix, isOneOfMany: boolean): Html {
  const cells = matrix.counts.map((row, i) =>
    row.map((count, j) => markedCell(roles[i][j], formatAmount(count)))
  );
  return markup`<div style="margin:0 16px 8px 0">${
    isOneOfMany && markup`<div style="text-align:center">${title}</div>`
  }${grid(matrix.labels, cells)}</div>`;
}

function legendEntry(role: CellRole, meaning: string): Html {
  const { content, background } = markedCell(role, "n");
  return markup`<span style="background:${background};padding:1px 5px">${content}</span> ${meaning} `;
}

/** A worked metric: formula, marked cells, terms and result. */
export function explanationView(explanation: Explanation): MadeView {
  const { title, question, formula, marked, terms, notes, steps } = explanation;
  return new MadeView(
    String(explanation),
    markup`${[
      markup`<div style="${TITLE}">${title}</div>`,
      markup`<div style="${PARAGRAPH}">${question}</div>`,
      markup`<div style="${PARAGRAPH};${CODE}">${formula}</div>`,
      marked.length > 0 && [
        markup`<div style="${ACROSS}">${
          marked.map((one) => markedGrid(one, marked.length > 1))
        }</div>`,
        markup`<div style="${SMALL};margin-bottom:8px">${
          legendEntry("numerator", "is in the numerator and the denominator;")
        }${legendEntry("denominator", "is in the denominator only.")}</div>`,
      ],
      terms.length > 0 && tableView({ rows: termTable(explanation), words: [0, 1] }).body,
      notes.map((note) => markup`<div style="${PARAGRAPH}">${note}</div>`),
      steps.map((step, i) =>
        markup`<div style="margin:6px 0;${CODE}">${
          i === steps.length - 1 ? markup`<b>${step}</b>` : step
        }</div>`
      ),
    ]}`,
  );
}
