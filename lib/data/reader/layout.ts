// Where the table is among the first rows of a text file or a sheet: which rows are titles, which
// is the header, and where the data starts.
import { counted } from "../../text/format.ts";
import { note, refusal } from "../findings.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { foldName, isNumber, missingTest } from "./cells.ts";
import type { Expectation, Grid, Request } from "./grid.ts";

/** How many rows are looked at. */
export const HEAD_ROWS = 100;

/** A row that is not blank. */
export interface Row {
  /** In the first rows, and in a sheet, they are tidied. */
  cells: string[];
  place: number;
  /** In a text file, the line as it stands. */
  line?: string;
  /** What is wrong with its count of fields, if anything. */
  fault?: string;
  /** In a sheet, whether a formula sums the cells above it. */
  isTotals?: boolean;
  /** In a sheet, whether it is hidden or filtered out. */
  isHidden?: boolean;
}

/** A table, as far as its first rows tell. */
export interface Layout extends Omit<Grid, "batches"> {
  /** The header's cells, if there is one. */
  header?: string[];
  /** The first rows of data, to compare odd rows with. */
  sample: Row[];
  /** The first row, if it may hold units. */
  units?: Row;
  /** Whether "?" is a missing value, as it is under Orange's header. */
  hasQuestionMarks?: boolean;
}

/** The index of a table's first row, and whether that row is a header. */
interface Start {
  start: number;
  hasHeader: boolean;
}

/** Where the table starts. */
export function findStart(rows: Row[], request: Request): Start {
  const { numbers, skip = [], keep = [] } = request;
  const { start, hasHeader } = numbers
    ? startOfNumbers(rows, numbers)
    : startOfNames(rows, request);
  return { start, hasHeader: !keep.includes("header") && (hasHeader || skip.includes("header")) };
}

/** The table among these rows. Its `sample` is all those from its first row of data on. */
export function findLayout(
  rows: Row[],
  request: Request,
  unit: Grid["unit"],
  { start, hasHeader } = findStart(rows, request),
): Layout {
  const [top, ...under] = rows.slice(start), { cells, place } = top;
  if (cells.length > MAX_COLUMNS) {
    const reason = `there are ${counted(cells.length, "column")}; the most is ${MAX_COLUMNS}. ` +
      "A table needs one row for each sample: it may have to be transposed.";
    throw refusal(request, "too-large", reason);
  }
  const table = { name: request.name, unit, typed: false, decimalComma: false, notes: [] };
  if (start > 0) {
    const reason = `skipped ${counted(start, unit)} above the table, which starts on`;
    note(table, "title-rows", `${reason} ${unit} ${place}.`);
  }
  if (!hasHeader) {
    const sample = [top, ...under], widths = sample.map((row) => row.cells.length);
    const width = commonest(request.numbers ? [...widths, request.numbers] : widths);
    const reason = `${unit} ${place} is data, and the columns are named by their numbers.`;
    note(table, "no-header", `found no header: ${reason}`);
    return { ...table, columns: Array(width).fill(""), sample };
  }
  const typeRows = orangeRows(under);
  const mayBeUnits = typeRows === 0 && !request.numbers && holdsUnits(under, request);
  const skipped = mayBeUnits && request.skip?.includes("units") ? 1 : typeRows;
  if (skipped > 0) {
    const what = mayBeUnits ? "units" : "Orange's types";
    note(table, "units-row", `skipped ${counted(skipped, unit)} of ${what} under the header.`);
  }
  const sample = under.slice(skipped), areNamed = hasRowNames(top, sample);
  const reason =
    "the rows have one field more than the header, so the first was read as row names.";
  if (areNamed) note(table, "row-names", reason);
  return {
    ...table,
    columns: areNamed ? ["", ...cells] : cells,
    header: cells,
    headerPlace: place,
    sample,
    units: mayBeUnits && skipped === 0 ? under[0] : undefined,
    hasQuestionMarks: typeRows > 0,
  };
}

/** How many of a row's cells are names that the caller looks for. */
export function wantedCount(cells: string[], { isWanted }: Expectation): number {
  return isWanted ? new Set(cells.filter(isWanted).map(foldName)).size : 0;
}

/** The most common of some numbers; of equally common ones, the one that comes last. */
export function commonest(values: number[]): number {
  const copies = Map.groupBy(values, (value) => value);
  const count = (value: number): number => copies.get(value)!.length;
  return values.toSorted((a, b) => count(a) - count(b)).at(-1) ?? 0;
}

const filled = (row: Row): string[] => row.cells.filter((cell) => cell !== "");
const isGap = missingTest({ missing: ["None"] }, false);
const isWord = (cell: string): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !isGap(cell);
/** pandas names the columns of an array 0, 1, 2 and so on. */
const countsUp = (cells: string[]): boolean => cells.every((cell, i) => cell === String(i));

function startOfNumbers(rows: Row[], width: number): Start {
  // A row with a typing error is still mostly numbers: it must be refused, not taken for a title.
  const first = rows.findIndex((row) => {
    const numbers = row.cells.filter(isNumber).length;
    return numbers >= 3 || (numbers > 0 && numbers === filled(row).length);
  });
  const isFull = (row: Row, least: number): boolean => filled(row).length >= least;
  if (first < 0) return { start: 0, hasHeader: rows.length === 1 && isFull(rows[0], width) };
  const cells = filled(rows[first]);
  if (cells.length === width && countsUp(cells)) return { start: first, hasHeader: true };
  const hasHeader = first > 0 && isFull(rows[first - 1], width - 1);
  return { start: hasHeader ? first - 1 : first, hasHeader };
}

function startOfNames(rows: Row[], expectation: Expectation): Start {
  if (!expectation.isWanted && hasLoneTitle(rows)) return { start: 1, hasHeader: true };
  const width = commonest(rows.map((row) => filled(row).length));
  // A title, or a detail such as "Target: churn", is narrower than the table.
  const isWide = (row: Row): boolean =>
    filled(row).length > width / 2 || (filled(row).length > 1 && row.cells[0] === "");
  const isHeader = (i: number): boolean =>
    !looksLikeData(rows[i].cells, rows.slice(i + 1), expectation);
  const wanted = rows.map((row, i) => {
    const count = wantedCount(row.cells, expectation);
    if (count === 0 || (i > 0 && isAmongData(row, rows[i - 1], rows))) return 0;
    if (i > 1 && orangeRows(rows.slice(i - 1)) === 2) return 0; // its role "class"
    if (count > 1) return count;
    // "true", "y" and "target" are usual names, but usual labels too.
    const name = row.cells.find(expectation.isWanted!)!;
    return Number(isWide(row) && !unlike(row.cells, rows).flat().includes(name));
  });
  const most = Math.max(...wanted), best = wanted.indexOf(most);
  if (most > 0) return { start: best, hasHeader: most > 1 || isHeader(best) };

  // Details such as "Exported by,me" are nearly as wide as a small table, but a gap ends them.
  const full = rows.findIndex((row) => filled(row).length >= width);
  const followsDetails = full > 0 && rows[full].place > rows[full - 1].place + 1 &&
    !rows[full].cells.some(isNumber) && isHeader(full);
  let start = followsDetails ? full : rows.findIndex(isWide);
  // Names of groups of columns leave gaps that the row of real names under them fills.
  const hasGaps = (row: Row): boolean => row.cells.slice(1, width).includes("");
  const next = rows[start + 1];
  if (next && hasGaps(rows[start]) && !hasGaps(next) && !next.cells.some(isNumber)) start++;
  return { start, hasHeader: isHeader(start) };
}

/** Whether a blank line parts a title from the name of a single column. */
export function hasLoneTitle([title, name, ...body]: Row[]): boolean {
  return body.length > 0 && [name, ...body].every((row) => filled(row).length === 1) &&
    name.place > title.place + 1 && body[0].place === name.place + 1 && isWord(name.cells[0]) &&
    (/ /.test(title.line ?? title.cells[0]) || body.every(({ cells }) => isNumber(cells[0])));
}

/** A word such as "class" makes no header of a row that follows a full one, and shares a value. */
function isAmongData(row: Row, above: Row, rows: Row[]): boolean {
  if (above.place < row.place - 1 || filled(above).length < filled(row).length) return false;
  const others = unlike(row.cells, rows.slice(1));
  return row.cells.some((cell, i) => cell !== "" && others.some((other) => other[i] === cell));
}

/** The cells of the rows that are no copy of this one, as a repeated header is. */
function unlike(cells: string[], rows: Row[]): string[][] {
  return rows.map((row) => row.cells).filter((row) => row.some((cell, i) => cell !== cells[i]));
}

/** A name is not found again among the values, as a label is, and is seldom a number. */
function looksLikeData(cells: string[], below: Row[], { isWanted }: Expectation): boolean {
  const others = unlike(cells, below);
  const isAbove = (test: (cell: string) => boolean): boolean =>
    others.length > 0 && cells.some((_, i) => others.every((row) => test(row[i] ?? "")));
  if (cells[0] === "" && countsUp(cells.slice(1))) return false;
  if (countsUp(cells) ? isAbove(isWord) : cells.every(isWord) && isAbove(isNumber)) return false;
  const recurs = (cell: string, i: number): boolean => others.some((row) => row[i] === cell);
  if (cells.some((cell, i) => isWanted?.(cell) && !recurs(cell, i))) return false;
  if (cells.some((cell, i) => cell !== "" && recurs(cell, i))) return true;
  const values = new Set(others.flat()), copies = Map.groupBy(cells, (cell) => cell);
  const isTwice = (cell: string): boolean => copies.get(cell)!.length > 1;
  return cells.every((cell) => cell === "" || isNumber(cell) || values.has(cell) || isTwice(cell));
}

const ORANGE_TYPE = /^([cdst]|continuous|discrete|string|time|text|basket|\S+( \S+)+|)$/;
const ORANGE_ROLE = /^((class|meta|ignore|weight|[cmiw]|\S+=\S*)( |$))*$/;

/** How many rows Orange has put under the names: one of types, and one of roles unless it is blank. */
function orangeRows([first, second, ...rest]: Row[]): number {
  if (!second) return 0;
  const types = first.cells, roles = second.cells;
  // Someone may have added a column, and filled these rows too.
  const fit = types.filter((type, i) => ORANGE_TYPE.test(type) && ORANGE_ROLE.test(roles[i] ?? ""));
  const isRole = (cell: string, i: number): boolean =>
    /^(class|meta|ignore)\b/.test(cell) && !rest.some(({ cells }) => cells[i] === cell);
  if (fit.length > types.length / 2 && roles.some(isRole)) return 2;
  const isTyped = (cell: string, i: number): boolean =>
    cell === "discrete" || (/^(c|continuous)$/.test(cell) && isNumber(roles[i] ?? ""));
  const areTypes = types.every((cell) => ORANGE_TYPE.test(cell)) && types.some(isTyped);
  return Number(second.place === first.place + 2 && areTypes);
}

/** A unit such as "(kg)", or a type as R prints it under a name. */
const UNIT = /^([([][\p{L}\d%°/ -]{1,12}[)\]]|<(cha?r|fctr?|ord|dbl|num|int|lgc?l)>)$/u;

/** Whether the first row has nothing that the others have, and units or words above numbers. */
function holdsUnits([first, ...others]: Row[], request: Request): boolean {
  if (others.length < 2) return false;
  const declared = [...request.labels ?? [], ...request.missing ?? []];
  const below = (i: number): string[] => others.map(({ cells }) => cells[i]).filter(Boolean);
  const isValue = (cell: string, i: number): boolean =>
    isNumber(cell) || below(i).includes(cell) || declared.includes(cell);
  const isAboveNumbers = (i: number): boolean =>
    below(i).filter(isNumber).length > 1 && below(i).every((one) => isNumber(one) || isGap(one));
  const isSign = (cell: string): boolean =>
    /^[%$€£]$/.test(cell) || (cell === "-" && first.cells.includes(""));
  const isUnit = (cell: string, i: number): boolean =>
    UNIT.test(cell) && !request.multilabel
      ? !below(i).some((other) => UNIT.test(other))
      : (isWord(cell) || isSign(cell)) && isAboveNumbers(i);
  return !first.cells.some(isValue) && first.cells.some(isUnit);
}

/** The name of a column that has another value in each row. */
const UNIQUE = /(^|[ _.-])(id|index|idx|row|number|(file)?name|file|path|image|sample|text)$/i;

/** R's write.table, and a printed pandas frame, give the column of row names no header. */
function hasRowNames({ cells: names, line: header = "" }: Row, body: Row[]): boolean {
  const wider = body.filter(({ cells }) => cells.length === names.length + 1);
  const differ = (i: number): boolean =>
    new Set(wider.map(({ cells }) => cells[i])).size === wider.length;
  const isQuoted = header.startsWith('"') && wider.every(({ line }) => line!.startsWith('"'));
  // A comma in each row's text, or in its "0,5", makes the rows wider too.
  const hasStrayCommas = !isQuoted &&
    wider.every(({ cells, line }) => line?.split(",").length === cells.length) &&
    (wider.every(({ line }) => /, /.test(line!) && /,\S/.test(line!)) ||
      (UNIQUE.test(names[0].replace(/(?<=[a-z])(?=[A-Z])/g, "_")) && !differ(1)));
  const areEnough = wider.length > 1 || (isQuoted && isNumber(wider[0]?.cells[0] ?? ""));
  return areEnough && wider.length > body.length / 2 && !hasStrayCommas &&
    body.every(({ cells }) => cells.length !== names.length) &&
    wider.some(({ cells }) => cells.at(-1) !== "") && differ(0);
}
