// How a matrix and an explanation read as text.
import { alignColumns, fixed, formatAmount, labelText } from "../text/format.ts";
import { gridLayout, MOST_CLASSES_IN_A_GRID } from "../text/grid.ts";
import type { Confusion, ConfusionMatrix } from "./01_matrix.ts";
import type { CellRole, Explanation } from "./05_explanations.ts";

/** The matrix as a grid, or a summary if a grid would be unreadable. */
export function matrixText(cm: ConfusionMatrix, commonest: () => Confusion[]): string {
  if (cm.labels.length <= MOST_CLASSES_IN_A_GRID) {
    return gridLayout(cm.labels, cm.counts.map((row) => row.map(formatAmount)));
  }
  const right = cm.classes.reduce((sum, { tp }) => sum + tp, 0);
  const heading = `${cm.labels.length} classes; ${formatAmount(right)} of ` +
    `${formatAmount(cm.total)} on the diagonal.`;
  const pairs = commonest()
    .map((one) => [labelText(one.actual), labelText(one.predicted), formatAmount(one.count)]);
  if (pairs.length === 0) return heading;
  const table = alignColumns([["actual", "predicted", "count"], ...pairs], (column) => column < 2);
  return `${heading} Most confused:\n${table}`;
}

/** How many terms are printed before the rest is summed up in a line. */
const MOST_TERMS_SHOWN = MOST_CLASSES_IN_A_GRID;

/** The terms as a table of text, its headings first. */
export function termTable({ terms, termKind }: Explanation): string[][] {
  const rows = terms.slice(0, MOST_TERMS_SHOWN).map((term) => [
    labelText(term.label),
    term.working,
    Number.isNaN(term.value) ? "left out" : fixed(term.value) + (term.isUndefined ? "*" : ""),
    fixed(term.weight),
  ]);
  if (terms.length > rows.length) rows.push([`${terms.length - rows.length} more`, "…", "…", "…"]);
  return [[termKind, "counts", "value", "weight"], ...rows];
}

/** Makes the explanation print as text, in `String()` and in `console.log`. */
export function withText(explanation: Explanation): Explanation {
  const asText = { value: (): string => layOut(explanation) };
  return Object.defineProperties(explanation, {
    toString: asText,
    [Symbol.for("nodejs.util.inspect.custom")]: asText,
  });
}

const BRACKETS: Record<CellRole, string> = { numerator: "[]", denominator: "()", unused: "  " };

function layOut(explanation: Explanation): string {
  const { title, question, formula, terms, steps, notes, marked } = explanation;
  const grids = marked.map(({ title, matrix, roles }) => {
    const cells = matrix.counts.map((row, i) =>
      row.map((count, j) => [...BRACKETS[roles[i][j]]].join(formatAmount(count)))
    );
    const lines = gridLayout(matrix.labels, cells).split("\n");
    return [title, ...lines.map((line) => line.trimEnd())].join("\n");
  });
  return [
    `${title}\n${question}\n${formula}`,
    ...grids,
    grids.length > 0 && "[n] is in the numerator and the denominator, (n) in the denominator only.",
    terms.length > 0 && alignColumns(termTable(explanation), (column) => column < 2),
    notes.join("\n"),
    steps.join("\n"),
  ].filter(Boolean).join("\n\n");
}
