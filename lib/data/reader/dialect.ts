// How a text file is written, as guessed from its first lines. The result is plain data, which the
// splitters follow.
import { note, refusal } from "../findings.ts";
import { DECIMAL, isComment, isDecoration, isNumber, tidy, usesDecimalComma } from "./cells.ts";
import type { Expectation, Request } from "./grid.ts";
import {
  commonest,
  findLayout,
  findStart,
  hasLoneTitle,
  HEAD_ROWS,
  type Layout,
  type Row,
  wantedCount,
} from "./layout.ts";
import { recordAt, SPACES, splitLine } from "./split.ts";

/** In order of preference: a file with semicolons may hold decimal commas, but seldom the reverse. */
const SEPARATORS = ["\t", ";", ",", "|", SPACES];

/** How a text file is written, and where its data starts. */
export interface Dialect extends Layout {
  separator: string;
  /** The offset and the line number just after the header. */
  start: number;
  line: number;
}

/** A row, with its offsets in the text and its count of lines. */
type TextRow = Row & { line: string; start: number; end: number; lines: number };

/** The first rows, as one separator splits them. */
interface Reading {
  separator: string;
  rows: TextRow[];
  /** The last line starting with # above the rows, where NumPy's savetxt puts the header. */
  comment?: TextRow;
}

/** The dialect of a text that ends in "\n". */
export function sniff(text: string, request: Request): Dialect {
  const declared = /^"?sep=([^\n"\w])"?[,;\t]*\n/i.exec(text);
  const separators = declared && declared[1] < "\x80" ? [declared[1]] : SEPARATORS;
  const readings = separators.map((separator) => read(text, separator, declared?.[0].length ?? 0));
  const merits = readings.map((reading) => merit(reading, request));
  const best = readings[merits.indexOf(Math.max(...merits))];
  if (best.rows.length === 0) {
    throw refusal(request, "empty", "the file is empty. Check the program that wrote it.");
  }
  // Those who look for names or for numbers need several columns.
  const isWhole = !declared && !request.isWanted && !request.numbers && isOneColumn(text, best);
  const { separator, rows, comment } = isWhole ? readings[0] : best;

  let top = findStart(rows, request);
  const above = comment?.cells.length === rows[0].cells.length ? comment : undefined;
  if (above && isBetterHeader(above.cells, top.hasHeader ? rows[top.start] : undefined, request)) {
    // Without a space after its "#", the line is among the rows already.
    rows.splice(0, Number(rows[0].place === above.place), above);
    top = { start: 0, hasHeader: true };
  }
  const layout = findLayout(rows, request, "line", top);
  const reason = "the header has one name, so each line was read as one value. To split the " +
    `lines, put "sep=${best.separator}" on a line above them.`;
  if (isWhole) note(layout, "one-column", reason);

  const decimalComma = usesDecimalComma(rows.flatMap(({ cells }) => cells), separator === ";");
  const dialect = { ...layout, separator, decimalComma };
  const last = rows.at(-1 - layout.sample.length)!;
  if (top.hasHeader) return { ...dialect, start: last.end, line: last.place + last.lines };
  // With no header and no title, a line above that starts with "#" may be the first row.
  const first = above && top.start === 0 ? above : rows[top.start];
  return { ...dialect, start: first.start, line: first.place };
}

/** Whether a comment's cells name the columns better than the header does, if there is one. */
function isBetterHeader(cells: string[], header: Row | undefined, request: Request): boolean {
  return wantedCount(cells, request) > wantedCount(header?.cells ?? [], request) ||
    (!header && !cells.some((cell) => isNumber(cell) || /\s/.test(cell)));
}

function read(text: string, separator: string, start: number): Reading {
  const reading: Reading = { separator, rows: [] }, { rows } = reading;
  // A few rows of a very wide table say as much as a hundred.
  const enough = (): number => rows.at(-1)?.cells.length! > 1000 ? 6 : HEAD_ROWS;
  for (let place = start > 0 ? 2 : 1; start < text.length && rows.length < enough();) {
    const end = text.indexOf("\n", start) + 1, line = text.slice(start, end - 1);
    const rowOf = (fields: string[], extent = { end, lines: 1 }): TextRow => (
      { ...extent, cells: fields.map(tidy), place, line, start }
    );
    const isAbove = rows.length === 0 && /^\s*#(?![,;\t|])/.test(line);
    if (isAbove) reading.comment = rowOf(splitLine(line.replace(/^\s*#+ */, ""), separator));
    // Without a space after the #, this may as well be the header "#id,..." or a label "#1".
    const isRow = !isDecoration(line) && !isComment(line);
    const record = isRow && !isAbove ? recordAt(text, start, separator) : undefined;
    const row = rowOf(isRow ? record?.fields ?? splitLine(line, separator) : [], record);
    if (row.cells.some((cell) => cell !== "")) rows.push(row);
    start = row.end;
    place += row.lines;
  }
  return reading;
}

/** How well a separator explains the rows. */
function merit({ separator, rows, comment }: Reading, expectation: Expectation): number {
  const widths = rows.map((row) => row.cells.length), width = commonest(widths);
  if (expectation.numbers) {
    const numbers = rows.flatMap((row) => row.cells).filter(isNumber).length;
    return numbers + (width === expectation.numbers ? 0.5 : 0);
  }
  const names = (comment ? [...rows, comment] : rows)
    .filter(({ cells }) => cells.length > 1 && Math.abs(cells.length - width) <= 1)
    .reduce((most, { cells }) => Math.max(most, wantedCount(cells, expectation)), 0);
  // Counting short rows too lets a header outweigh the bad row under it, which is then refused.
  const split = widths.filter((one) => one > 1), even = split.filter((one) => one === width);
  const evenness = (even.length + split.length) / (2 * Math.max(1, rows.length));
  // Spaces turn up in titles, labels and padding, so they are the last resort.
  return separator === SPACES ? (names + evenness) * 0.45 : names + evenness;
}

/** Whether a lone name heads a column of "Ada Lovelace" or "0,5", and is no title of a table. */
function isOneColumn(text: string, { separator, rows }: Reading): boolean {
  const [name, ...body] = rows, isSplit = name.cells.length > 1;
  if (isSplit && hasLoneTitle(rows)) return true;
  const isTitle = body[0]?.place > name.place + 1 && /^"[^"]+"$/.test(body[0].line);
  if (isTitle) return isOneColumn(text, { separator, rows: body });
  const [first, ...rest] = body.map(({ cells }) => cells);
  if (isSplit) {
    const areNumbers = body.length > 1 && body.every(({ line }) => DECIMAL.test(line.trim()));
    // A value that comes again is no name, so the line above it is no title.
    const areWords = body.every(({ cells }) => cells.length === 1) &&
      rest.some(([word]) => word === first[0]);
    return separator === SPACES && !name.cells.every(isNumber) && (areNumbers || areWords);
  }
  if (isNumber(name.cells[0]) || body[0]?.place !== name.place + 1) return false;
  const lines = body.map(({ start, end }) => text.slice(start, end).trim());
  if (separator === ",") return lines.every((line) => /^-?\d+(,\d+)?$/.test(line));
  if (separator !== SPACES || lines.some((line) => /["\t]| {2}/.test(line))) return false;
  const hasOwnHeader = rest.length > 0 && !first.some(isNumber) &&
    first.some((_, i) => rest.every((cells) => isNumber(cells[i] ?? "")));
  return !hasOwnHeader && !first.every(isNumber);
}
