// A confusion matrix that is already counted, as a table with a row for each of its cells.
import { MAX_CLASSES } from "../../metrics/label.ts";
import { InputError, note, omitting, refusal, remedy } from "../findings.ts";
import type { PredictionOptions } from "../options.ts";
import { isNumber, tidy } from "../reader/cells.ts";
import { cellsOf, cellText, type Grid } from "../reader/grid.ts";
import { chooseColumns, type Layout, type Side, suggestedAs } from "./columns.ts";
import { loosely } from "./spelling.ts";

/** The sums that pandas, R and spreadsheets put in a table's margins. */
const MARGIN = /^(all|sum|(grand )?totals?)$/i;
/** "Actual sick" is the class "sick", and says what its side holds. */
const HEADING = /^(?:(actual|true|observed)|predicted|pred)[ :_.-]+(?=\S)/i;

interface Matrix {
  /** What stands above the names of the rows. */
  corner: string;
  /** Whether the file names the classes on both sides. */
  isLabelled: boolean;
  columns: string[];
  rows: { name: string; place: number; counts: string[] }[];
}

/** The roles of a table's columns. If they cannot be told, the table may be a matrix. */
export async function layoutOf(grid: Grid, options: PredictionOptions): Promise<Layout> {
  let unclear: InputError | undefined;
  try {
    if (!options.matrix) return { grid, roles: chooseColumns(grid, options) };
  } catch (error) {
    const isNamed = options.actual ?? options.predicted ?? options.score ?? options.scores;
    if (!(error instanceof InputError) || isNamed || options.multilabel) throw error;
    unclear = error;
  }
  const matrix = await readMatrix(grid).catch((error) => {
    throw error.finding?.code === "stray-row" ? error : unclear ?? error; // a margin, perhaps
  });
  if (unclear && !(matrix?.isLabelled && looksCounted(matrix))) throw unclear;
  if (!matrix) {
    const reason = "this is not a table of counts, with a row and a column for each class.";
    throw refusal(grid, "not-a-matrix", reason, omitting("read each row as a sample", "matrix"));
  }
  const side = options.matrix?.replace("-rows", "") ?? sideOfRows(matrix);
  if (!side) {
    const reason = "this looks like a confusion matrix, but it does not say whether its rows are " +
      "the actual or the predicted classes.";
    const sayWhich = remedy("say which", "matrix", "actual-rows", "predicted-rows");
    throw refusal(grid, "unclear-matrix", reason, sayWhich);
  }
  note(grid, "matrix", `read a table of counts, whose rows are the ${side} classes.`);
  return asRows(grid, matrix, side === "actual");
}

async function readMatrix(grid: Grid): Promise<Matrix | undefined> {
  const hasHeader = grid.columns.some(Boolean);
  // A separator at the end of each line leaves a last column with no name.
  const width = hasHeader ? grid.columns.findLastIndex(Boolean) + 1 : grid.columns.length;
  const lines: { place: number; cells: string[] }[] = [];
  if (width < 2 || width > MAX_CLASSES + 2) return;
  for await (const { places, columns } of grid.batches([...Array(width).keys()])) {
    const cells = columns.map((one) => cellsOf(one).map((cell) => tidy(cellText(cell))));
    // A class that is never predicted may lack its column, but most have one.
    if (lines.length + places.length > 2 * width + 2) return;
    cells[0].forEach((_, row) =>
      lines.push({ place: places[row], cells: cells.map((one) => one[row]) })
    );
  }
  // The header's names occur again in the rows, so it may have been taken for one of them.
  const [top, ...below] = lines.map(({ cells }) => cells);
  const isFirstHeader = !hasHeader && below.length > 1 && !isNumber(top[0]) &&
    below.every(([name]) => top.includes(name, 1));
  let header = hasHeader ? grid.columns.slice(0, width) : undefined;
  if (isFirstHeader) header = lines.shift()!.cells;
  const hasNames = lines.length !== width || header?.[0] === "" ||
    lines.some(({ cells }) => !isNumber(cells[0]));
  const [corner, ...columns] = hasNames
    ? header ?? ["", ...lines.map(({ cells }) => cells[0])]
    : ["", ...header ?? lines.map((_, i) => `${i}`)];
  if (lines.length === 0 || columns.length !== width - Number(hasNames)) return;
  const rows = lines.map(({ place, cells }, i) => ({
    place,
    name: hasNames ? cells[0] : columns[i],
    counts: cells.slice(Number(hasNames)),
  }));

  // A margin comes last and holds the sums. Else it is a class that is named "all".
  const isSum = (cells: string[]): boolean =>
    cells.slice(0, -1).reduce((sum, one) => sum + +one, 0) === +cells.at(-1)!;
  if (MARGIN.test(rows.at(-1)!.name) && isSum(rows.map(({ counts }) => counts[0]))) rows.pop();
  if (MARGIN.test(columns.at(-1)!) && rows.every(({ counts }) => isSum(counts))) columns.pop();
  return { corner, isLabelled: hasNames && header !== undefined, columns, rows };
}

const classIn = (heading: string): string => heading.replace(HEADING, "");

/** Whether the rows and the columns name the same classes, each once, and the cells are counts. */
function looksCounted({ columns, rows }: Matrix): boolean {
  const [across, down] = [columns, rows.map(({ name }) => name)].map((names) =>
    new Set(names.map((name) => loosely(classIn(name))))
  );
  return down.size === rows.length &&
    across.intersection(down).size >= Math.max(2, Math.min(across.size, down.size)) &&
    rows.every(({ counts }) => counts.every((count) => /^[\d,]*(\.0+)?$/.test(count)));
}

/** What the headings say that the rows are: "Actual sick", or a corner "actual \ predicted". */
function sideOfRows({ corner, columns, rows }: Matrix): Side | undefined {
  const [ofRow, ofColumn] = [rows[0].name, columns[0]].map((name) => HEADING.exec(name));
  if (ofRow) return ofRow[1] ? "actual" : "predicted";
  if (ofColumn) return ofColumn[1] ? "predicted" : "actual";
  const [name] = corner.split(/\s*[\\/]/);
  if (suggestedAs("predicted", [name]).length > 0) return "predicted";
  // "label" and "class" above the names of the rows could stand for either side.
  if (suggestedAs("actual", [name]).length > 0 && !/^(label|class)/i.test(name)) return "actual";
}

function asRows(grid: Grid, { columns, rows }: Matrix, isByActual: boolean): Layout {
  const across = columns.map(classIn);
  const batches: Grid["batches"] = (wanted) =>
    rows.values().map(({ name, place, counts }) => {
      const all = [across.map(() => classIn(name)), across, across.map((_, i) => counts[i] || "0")];
      const places = new Int32Array(across.length).fill(place);
      return { places, columns: wanted.map((column) => ({ values: all[column] })) };
    });
  const [actual, predicted] = isByActual ? [0, 1] : [1, 0];
  return {
    grid: { ...grid, columns: ["rows", "columns", "counts"], batches },
    roles: { actual, predicted: [predicted], count: 2, scores: [], by: [], shown: [], width: 0 },
  };
}
