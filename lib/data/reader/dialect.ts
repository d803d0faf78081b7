// All that is guessed about a table: from its first lines, how it is written and where it starts.
// The result is plain data, which the splitters follow.
import { MAX_COLUMNS } from "../limits.ts";
import type { ReadingNote } from "../findings.ts";
import { counted } from "../../text/format.ts";
import {
  DECIMAL,
  foldName,
  isComment,
  isDecoration,
  isNumber,
  missingTest,
  tidy,
  usesDecimalComma,
} from "./cells.ts";
import { type Expectation, type Grid, note, refusal, type Request } from "./grid.ts";
import { recordAt, SPACES, splitLine } from "./split.ts";

/** In order of preference: a file with semicolons may hold decimal commas, but seldom the reverse. */
const SEPARATORS = ["\t", ";", ",", "|", SPACES];

/** How a text file is written, and where its data starts. */
export interface Dialect extends Layout {
  separator: string;
  decimalComma: boolean;
  /** The offset and the line number just after the header. */
  start: number;
  line: number;
}

interface Row extends HeadRow {
  start: number;
  end: number;
  lines: number;
}

interface Reading {
  separator: string;
  rows: Row[];
  /** The last line starting with # above the rows, where NumPy's savetxt puts the header. */
  comment?: Row;
}

/** The dialect of a text that ends in "\n", or undefined if it holds no row. */
export function sniff(
  text: string,
  expectation: Request,
): Dialect | undefined {
  const declared = /^"?sep=([^\n"\w])"?[,;\t]*\n/i.exec(text);
  const separators = declared && declared[1] < "\x80" ? [declared[1]] : SEPARATORS;
  const readings = separators
    .map((separator) => read(text, separator, declared?.[0].length ?? 0));
  const best = readings
    .map((reading) => ({ ...reading, merit: merit(reading, expectation) }))
    .reduce((best, other) => other.merit > best.merit ? other : best);
  if (best.rows.length === 0) return undefined;
  // Those who look for names or for numbers need several columns.
  const isWhole = !declared && !expectation.isWanted && !expectation.numbers &&
    isOneColumn(text, best);
  const { separator, rows, comment } = isWhole ? readings[0] : best;
  let layout = findLayout(rows, expectation, "line");
  if (isWhole) {
    const reason = "the header has one name, so each line was read as one value. To split the " +
      `lines, put "sep=${best.separator}" on a line above them.`;
    note(layout, { code: "one-column", reason });
  }
  const { length } = rows[0].cells;
  if (comment?.cells.length === length) {
    const isBetter = wantedCount(comment.cells, expectation) >
      wantedCount(layout.header ?? [], expectation);
    if (isBetter || (!layout.header && !comment.cells.some((c) => isNumber(c) || /\s/.test(c)))) {
      rows.unshift(comment);
      const { cells, place } = comment, sample = rows.slice(1);
      layout = {
        columns: cells,
        header: cells,
        headerPlace: place,
        firstRow: 1,
        sample,
        notes: [],
      };
    }
  }
  const row = rows[layout.header ? layout.firstRow - 1 : layout.firstRow];
  const decimalComma = usesDecimalComma(rows.flatMap(({ cells }) => cells), separator === ";");
  // With no header and no title, a line above that starts with "#" may be the first row.
  const first = layout.firstRow === 0 && comment?.cells.length === length ? comment : row;
  const [start, line] = layout.header
    ? [row.end, row.place + row.lines]
    : [Math.min(first.start, row.start), Math.min(first.place, row.place)];
  return { ...layout, separator, decimalComma, start, line };
}

function read(text: string, separator: string, start: number): Reading {
  const reading: Reading = { separator, rows: [] };
  let place = start > 0 ? 2 : 1;
  // A few rows of a very wide table say as much as a hundred.
  const enough = (): number => reading.rows.at(-1)?.cells.length! > 1000 ? 6 : HEAD_ROWS;
  while (start < text.length && reading.rows.length < enough()) {
    const end = text.indexOf("\n", start) + 1;
    const line = text.slice(start, end - 1);
    const alone = (content: string): Row => (
      { cells: splitLine(content, separator).map(tidy), place, line, start, end, lines: 1 }
    );
    let row: Row | undefined;
    if (reading.rows.length === 0 && /^\s*#(?![,;\t|])/.test(line)) {
      reading.comment = alone(line.replace(/^\s*#+ */, ""));
      // Without a space after the #, this may as well be the header "#id,..." or a label "#1".
      if (!isComment(line)) row = alone(line);
    } else if (!isDecoration(line) && !isComment(line)) {
      const record = recordAt(text, start, separator);
      row = record
        ? { ...record, cells: record.fields.map(tidy), place, line, start }
        : alone(line);
    }
    if (row?.cells.some((cell) => cell !== "")) reading.rows.push(row);
    start = row?.end ?? end;
    place += row?.lines ?? 1;
  }
  return reading;
}

/** Whether a lone name heads a column of "Ada Lovelace" or "0,5", and is no title of a table. */
function isOneColumn(text: string, { separator, rows }: Reading): boolean {
  const [name, ...body] = rows;
  const areNumbers = body.length > 1 && body.every(({ line }) => DECIMAL.test(line!.trim()));
  const isName = separator === SPACES && name.cells.length > 1 && !name.cells.every(isNumber);
  if (name.cells.length > 1 && hasLoneTitle(rows)) return true;
  const isTitle = body[0]?.place > name.place + 1 && /^"[^"]+"$/.test(body[0].line!);
  if (isTitle) return isOneColumn(text, { separator, rows: body });
  // A value that comes again is no name, so the line above it is no title.
  const areWords = body.every(({ cells }) => cells.length === 1) &&
    body.some(({ cells }, i) => i > 0 && cells[0] === body[0].cells[0]);
  if (isName && (areNumbers || areWords)) return true;
  if (name.cells.length > 1 || isNumber(name.cells[0])) return false;
  if (body[0]?.place !== name.place + 1) return false;
  const lines = body.map(({ start, end }) => text.slice(start, end).trim());
  if (separator === ",") return lines.every((line) => /^-?\d+(,\d+)?$/.test(line));
  if (separator !== SPACES || lines.some((line) => /["\t]| {2}/.test(line))) return false;
  const [first, ...rest] = body.map(({ cells }) => cells);
  const hasOwnHeader = rest.length > 0 && !first.some(isNumber) &&
    first.some((_, i) => rest.every((cells) => isNumber(cells[i] ?? "")));
  return !hasOwnHeader && !first.every(isNumber);
}

/** How well a separator explains the rows. */
function merit({ separator, rows, comment }: Reading, expectation: Expectation): number {
  const width = commonest(rows.map((row) => row.cells.length));
  if (expectation.numbers) {
    const numbers = rows.flatMap((row) => row.cells).filter(isNumber).length;
    return numbers + (width === expectation.numbers ? 0.5 : 0);
  }
  const names = Math.max(
    0,
    ...[...rows, ...comment ? [comment] : []]
      .filter(({ cells }) => cells.length > 1 && Math.abs(cells.length - width) <= 1)
      .map(({ cells }) => wantedCount(cells, expectation)),
  );
  // Counting short rows too lets a header outweigh the bad row under it, which is then refused.
  const share = (test: (length: number) => boolean): number =>
    rows.filter(({ cells }) => test(cells.length)).length / Math.max(1, rows.length);
  const evenness = (share((n) => n > 1 && n === width) + share((n) => n > 1)) / 2;
  // Spaces turn up in titles, labels and padding, so they are the last resort.
  return separator === SPACES ? (names + evenness) * 0.45 : names + evenness;
}

/** How many rows are looked at. */
export const HEAD_ROWS = 100;

/** One of the first rows that are not blank. */
export interface HeadRow {
  /** Tidied. */
  cells: string[];
  place: number;
  /** In a text file, the line as it stands. */
  line?: string;
  /** What is wrong with its count of fields, if anything. */
  fault?: string;
  /** In a sheet, whether a formula sums the cells above it. */
  isTotals?: boolean;
}

/** Where the table is. */
export interface Layout {
  columns: string[];
  /** The index of the first row of data among the rows given. */
  firstRow: number;
  /** The header's cells, if there is one. */
  header?: string[];
  headerPlace?: number;
  /** The first rows of data, to compare odd rows with. */
  sample: HeadRow[];
  /** The first row, if it may hold units. */
  units?: HeadRow;
  /** Whether "?" is a missing value, as it is under Orange's header. */
  hasQuestionMarks?: boolean;
  notes: ReadingNote[];
}

/** How many of a row's cells are names that the caller looks for. */
export function wantedCount(cells: string[], { isWanted }: Expectation): number {
  return isWanted ? new Set(cells.filter(isWanted).map(foldName)).size : 0;
}

/** The most common of some numbers; of equally common ones, the one that comes last. */
function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  let best = 0;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

/** Decides which of the first rows are titles, which is the header, and where the data starts. */
export function findLayout(
  rows: HeadRow[],
  expectation: Request,
  unit: Grid["unit"],
): Layout {
  const { start, hasHeader: seemsHeaded } = expectation.numbers
    ? startOfNumbers(rows, expectation.numbers)
    : startOfTable(rows, expectation);
  const { skip = [], keep = [] } = expectation, { cells, place } = rows[start];
  const hasHeader = !keep.includes("header") && (seemsHeaded || skip.includes("header"));
  if (cells.length > MAX_COLUMNS) {
    const reason = `there are ${counted(cells.length, "column")}; the most is ${MAX_COLUMNS}. ` +
      "A table needs one row for each sample: it may have to be transposed.";
    throw refusal(expectation, { code: "too-large", reason });
  }
  const notes: ReadingNote[] = [];
  const say = (code: string, reason: string): void => note({ notes }, { code, reason });
  if (start > 0) {
    say(
      "title-rows",
      `skipped ${counted(start, unit)} above the table, which starts on ${unit} ${place}.`,
    );
  }
  if (!hasHeader) {
    const sample = rows.slice(start), widths = sample.map((row) => row.cells.length);
    const width = commonest([...widths, expectation.numbers ?? 0].filter(Boolean));
    say(
      "no-header",
      `found no header: ${unit} ${place} is data, and the columns are named by their numbers.`,
    );
    return { columns: Array(width).fill(""), firstRow: start, sample, notes };
  }
  const under = rows.slice(start + 1), typeRows = orangeRows(under);
  const mayBeUnits = typeRows === 0 && !expectation.numbers && holdsUnits(under, expectation);
  const skipped = typeRows + Number(mayBeUnits && skip.includes("units"));
  if (skipped > 0) {
    say(
      "units-row",
      `skipped ${counted(skipped, unit)} of ${
        typeRows ? "Orange's types" : "units"
      } under the header.`,
    );
  }
  const sample = under.slice(skipped), areNamed = hasRowNames(rows[start], sample);
  if (areNamed) {
    say(
      "row-names",
      "the rows have one field more than the header, so the first was read as row names.",
    );
  }
  return {
    columns: areNamed ? ["", ...cells] : cells,
    header: cells,
    headerPlace: place,
    firstRow: start + 1 + skipped,
    sample,
    units: mayBeUnits && skipped === 0 ? under[0] : undefined,
    hasQuestionMarks: typeRows > 0,
    notes,
  };
}

/** How many rows Orange has put under the names: one of types, and one of roles unless it is blank. */
function orangeRows([types, roles, ...rest]: HeadRow[]): number {
  const isType = /^([cdst]|continuous|discrete|string|time|text|basket|\S+( \S+)+|)$/;
  const isRole = /^(((class|meta|ignore|weight|[cmiw]|\S+=\S*)( |$))*)$/;
  if (!roles) return 0;
  // Someone may have added a column, and filled these rows too.
  const fitting = types.cells.filter((cell, i) =>
    isType.test(cell) && isRole.test(roles.cells[i] ?? "")
  );
  const hasRoles = fitting.length > types.cells.length / 2 &&
    roles.cells.some((cell, i) =>
      /^(class|meta|ignore)\b/.test(cell) && !rest.some(({ cells }) => cells[i] === cell)
    );
  if (hasRoles) return 2;
  const isTyped = (cell: string, i: number): boolean =>
    cell === "discrete" || (/^(c|continuous)$/.test(cell) && isNumber(roles.cells[i] ?? ""));
  const areTypes = types.cells.every((cell) => isType.test(cell)) && types.cells.some(isTyped);
  return Number(roles.place === types.place + 2 && areTypes);
}

/** A unit such as "(kg)", or a type as R prints it under a name. */
const UNIT = /^([([][\p{L}\d%°/ -]{1,12}[)\]]|<(cha?r|fctr?|ord|dbl|num|int|lgc?l)>)$/u;

/** Whether the first row has nothing that the others have, and units or words above numbers. */
function holdsUnits(
  [first, ...others]: HeadRow[],
  { labels = [], missing = [], multilabel }: Request,
): boolean {
  if (others.length < 2) return false;
  const below = (i: number): string[] => others.map(({ cells }) => cells[i]).filter(Boolean);
  const isValue = (cell: string, i: number): boolean =>
    isNumber(cell) || below(i).includes(cell) || [...labels, ...missing].includes(cell);
  const isAboveNumbers = (i: number): boolean =>
    below(i).filter(isNumber).length > 1 && below(i).every((one) => isNumber(one) || isGap(one));
  const isSign = (cell: string): boolean =>
    /^[%$€£]$/.test(cell) || (cell === "-" && first.cells.includes(""));
  const isUnit = (cell: string, i: number): boolean =>
    UNIT.test(cell) && !multilabel
      ? !below(i).some((other) => UNIT.test(other))
      : (isWord(cell) || isSign(cell)) && isAboveNumbers(i);
  return !first.cells.some(isValue) && first.cells.some(isUnit);
}

interface Start {
  start: number;
  hasHeader: boolean;
}

const filled = (row: HeadRow): string[] => row.cells.filter((cell) => cell !== "");

function startOfNumbers(rows: HeadRow[], width: number): Start {
  // A row with a typing error is still mostly numbers: it must be refused, not taken for a title.
  const first = rows.findIndex((row) => {
    const numbers = row.cells.filter(isNumber).length;
    return numbers >= 3 || (numbers > 0 && numbers === filled(row).length);
  });
  if (first < 0) {
    return { start: 0, hasHeader: rows.length === 1 && filled(rows[0]).length >= width };
  }
  const isNumbered = filled(rows[first]).join() === [...Array(width).keys()].join();
  if (isNumbered) return { start: first, hasHeader: true }; // how pandas names an array's columns
  const hasHeader = first > 0 && filled(rows[first - 1]).length >= width - 1;
  return { start: hasHeader ? first - 1 : first, hasHeader };
}

function startOfTable(rows: HeadRow[], expectation: Expectation): Start {
  if (!expectation.isWanted && hasLoneTitle(rows)) return { start: 1, hasHeader: true };
  const width = commonest(rows.map((row) => filled(row).length));
  // A title, or a detail such as "Target: churn", is narrower than the table.
  const isWide = (row: HeadRow): boolean =>
    filled(row).length > width / 2 || (filled(row).length > 1 && row.cells[0] === "");
  const wanted = rows.map((row, i) => {
    const count = wantedCount(row.cells, expectation);
    if (count > 0 && i > 0 && isAmongData(row, rows[i - 1], rows)) return 0;
    if (count > 0 && i > 1 && orangeRows(rows.slice(i - 1)) === 2) return 0; // its role "class"
    if (count !== 1) return count;
    // "true", "y" and "target" are usual names, but usual labels too.
    const name = row.cells.find((cell) => expectation.isWanted!(cell))!;
    const isLabel = unlike(row.cells, rows).some((other) => other.includes(name));
    return isWide(row) && !isLabel ? 1 : 0;
  });
  const most = Math.max(...wanted);
  let start = most > 0 ? wanted.indexOf(most) : rows.findIndex(isWide);
  if (most > 1) return { start, hasHeader: true };
  // Details such as "Exported by,me" are nearly as wide as a small table, but a gap ends them.
  const full = rows.findIndex((row) => filled(row).length >= width);
  const followsGap = full > 0 && rows[full].place > rows[full - 1].place + 1;
  if (most === 0 && followsGap && !rows[full].cells.some(isNumber)) {
    if (!looksLikeData(rows[full].cells, rows.slice(full + 1), expectation)) start = full;
  }
  // Names of groups of columns leave gaps that the row of real names under them fills.
  const hasGaps = (row: HeadRow): boolean => row.cells.slice(1, width).includes("");
  const next = rows[start + 1];
  if (most === 0 && next && hasGaps(rows[start]) && !hasGaps(next) && !next.cells.some(isNumber)) {
    start++;
  }
  return {
    start,
    hasHeader: !looksLikeData(rows[start].cells, rows.slice(start + 1), expectation),
  };
}

/** A word such as "class" makes no header of a row that follows a full one, and shares a value. */
function isAmongData(row: HeadRow, above: HeadRow, rows: HeadRow[]): boolean {
  if (above.place < row.place - 1 || filled(above).length < filled(row).length) return false;
  const others = unlike(row.cells, rows.filter(({ place }) => place > rows[0].place));
  return row.cells.some((cell, i) => cell !== "" && others.some((other) => other[i] === cell));
}

/** The cells of the rows that are no copy of this one, as a repeated header is. */
function unlike(cells: string[], rows: HeadRow[]): string[][] {
  return rows.map((row) => row.cells).filter((row) => row.some((cell, i) => cell !== cells[i]));
}

const isGap = missingTest({ missing: ["None"] }, false);
const isWord = (cell: string): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !isGap(cell);

/** A name is not found again among the values, as a label is, and is seldom a number. */
function looksLikeData(cells: string[], below: HeadRow[], { isWanted }: Expectation): boolean {
  const others = unlike(cells, below);
  const isAbove = (i: number, test: (cell: string) => boolean): boolean =>
    others.length > 0 && others.every((row) => test(row[i] ?? ""));
  // pandas numbers the columns of an array from 0.
  const countsUp = (some: string[]): boolean => some.every((cell, i) => cell === String(i));
  if (cells[0] === "" && countsUp(cells.slice(1))) return false;
  if (countsUp(cells) && cells.some((_, i) => isAbove(i, isWord))) return false;
  if (cells.every(isWord) && cells.some((_, i) => isAbove(i, isNumber))) return false;
  const recurs = (cell: string, i: number): boolean => others.some((row) => row[i] === cell);
  if (cells.some((cell, i) => isWanted?.(cell) && !recurs(cell, i))) return false;
  if (cells.some((cell, i) => cell !== "" && recurs(cell, i))) return true;
  const values = new Set(others.flat());
  const copies = Map.groupBy(cells, (cell) => cell);
  const isTwice = (cell: string): boolean => copies.get(cell)!.length > 1;
  return cells.every((cell) => cell === "" || isNumber(cell) || values.has(cell) || isTwice(cell));
}

/** R's write.table, and a printed pandas frame, give the column of row names no header. */
function hasRowNames({ cells: names, line: header = "" }: HeadRow, body: HeadRow[]): boolean {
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

/** The name of a column that has another value in each row. */
const UNIQUE = /(^|[ _.-])(id|index|idx|row|number|(file)?name|file|path|image|sample|text)$/i;

/** Whether a blank line parts a title from the name of a single column. */
function hasLoneTitle([title, name, ...body]: HeadRow[]): boolean {
  return body.length > 0 && [name, ...body].every((row) => filled(row).length === 1) &&
    name.place > title.place + 1 && body[0].place === name.place + 1 && isWord(name.cells[0]) &&
    (/ /.test(title.line ?? title.cells[0]) || body.every(({ cells }) => isNumber(cells[0])));
}
