// Works out from its first lines how a text file is written.
import { DECIMAL, isComment, isNumber, tidy, usesDecimalComma } from "./cells.ts";
import { type Expectation, note } from "./grid.ts";
import {
  commonest,
  findLayout,
  hasLoneTitle,
  HEAD_ROWS,
  type HeadRow,
  type Layout,
  wantedCount,
} from "./_layout.ts";
import { isDecoration, recordAt, SPACES, splitLine } from "./records.ts";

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
  expectation: Expectation & { name: string },
): Dialect | undefined {
  const declared = /^"?sep=([^\n"\w])"?[,;\t]*\n/i.exec(text);
  const separators = declared && declared[1] < "\x80" ? [declared[1]] : SEPARATORS;
  const readings = separators
    .map((separator) => read(text, separator, declared?.[0].length ?? 0, expectation));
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
  if (comment?.cells.length === length && !expectation.numbers) {
    const isBetter = wantedCount(comment.cells, expectation) >
      wantedCount(layout.header ?? [], expectation);
    if (isBetter || (!layout.header && !comment.cells.some((c) => isNumber(c) || /\s/.test(c)))) {
      rows.unshift(comment);
      layout = { columns: comment.cells, header: comment.cells, firstRow: 1, notes: [] };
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

function read(text: string, separator: string, start: number, expectation: Expectation): Reading {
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
    if (expectation.numbers) {
      if (!isDecoration(withoutComment(line))) row = alone(withoutComment(line));
    } else if (reading.rows.length === 0 && /^\s*#(?![,;\t|])/.test(line)) {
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

/** A line of a file of numbers, up to its comment. A spreadsheet's "#N/A" starts none. */
export function withoutComment(line: string): string {
  const hash = line.search(/^\s*"?#(?!N\/A|[A-Z/0]+[!?])|(?<![,;])#(?!N\/A|[A-Z/0]+[!?])/);
  return hash < 0 ? line : line.slice(0, hash);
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
