// CSV and its relatives: each line under the header is a row, something to skip, or a fault.
import { counted } from "../../text/format.ts";
import { refusal } from "../findings.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { quote } from "../wording.ts";
import { prepend } from "./bytes.ts";
import { isComment, isDecoration, tidy } from "./cells.ts";
import { type Dialect, sniff } from "./dialect.ts";
import type { Batch, Grid, Request } from "./grid.ts";
import type { Row } from "./layout.ts";
import { MOST_LAST_ROWS, RowJudge } from "./odd_rows.ts";
import { Batcher, type OddStarts, recordAt, SPACES, splitLine, unquoted } from "./split.ts";
import { nextTotalsLine } from "./totals.ts";

/** In a file of numbers, "#" starts a comment anywhere, unless it is a spreadsheet's "#N/A". */
const COMMENT = /(^[^\S\n]*"?|(?<![,;]))#(?!N\/A|[A-Z/0]+[!?]).*/gm;

/** Opens a text that is given as runs of whole lines. Tests turn `isTuned` off. */
export async function openDelimited(
  texts: AsyncIterableIterator<string>,
  request: Request,
  isTuned = true,
): Promise<Grid> {
  if (request.numbers) texts = without(COMMENT, texts);
  // Enough text to hold the header and some rows, however long they are.
  let head = "";
  for (let next; head.length < 2 * MAX_LINE_LENGTH && head.split("\n", 20).length < 20;) {
    if ((next = await texts.next()).done) break;
    head += next.value;
  }
  const dialect = sniff(head, request);
  let body: AsyncIterable<string> = prepend(head.slice(dialect.start), texts);
  if (dialect.hasQuestionMarks) body = without(/(?<=^|[\t,])\?(?=[\t,]|$)/gm, body);

  const batches: Grid["batches"] = async function* (wanted, isRow) {
    const judge = new RowJudge(dialect, request, wanted, isRow), file = { dialect, request, judge };
    const rows = new Batcher(dialect.columns.length, wanted, dialect.separator, oddStarts(dialect));
    let { line } = dialect;

    /** Reads as far as it can, and gives what is left: a record whose quote is still open. */
    function* read(text: string, isLast: boolean): Generator<Batch, string> {
      rows.load(text);
      const lastLines = isTuned ? startOfLastLines(text) : 0;
      let start = 0, totals = -1;
      while (start < text.length) {
        if (rows.isFull) yield* rows.take();
        if (totals < start) {
          totals = judge.seeksTotals(line) ? nextTotalsLine(text, start) : Infinity;
        }
        const before = rows.length;
        if (!judge.isHolding) start = rows.addPlainLines(start, Math.min(totals, lastLines), line);
        line += rows.length - before;
        if (rows.length > before) continue;
        const record = readRecord(file, text, start, line, isLast);
        if (!record) break;
        if (record.row) yield* rows.add(judge.add(record.row, start >= lastLines));
        start = record.end;
        line += record.lines;
      }
      yield* rows.take();
      return text.slice(start);
    }

    let rest = "";
    for await (const text of body) rest = yield* read(rest + text, rest.length > MAX_LINE_LENGTH);
    yield* read(rest, true);
    yield* rows.add(judge.finish());
    yield* rows.take();
  };
  return { ...dialect, batches };
}

async function* without(pattern: RegExp, texts: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const text of texts) yield text.replace(pattern, "");
}

/** Any piece may be the last, so its last lines are looked at one by one for totals and footers. */
function startOfLastLines(text: string): number {
  let start = text.length;
  while (start > 0 && /[\s",;|]/.test(text[start - 1])) start--;
  for (let i = 0; i <= MOST_LAST_ROWS && start > 0; i++) start = text.lastIndexOf("\n", start - 1);
  return start;
}

// How pandas, polars, Spark and R show that they have printed only part of a table.
const CUT_SHORT = /^[\s,;|]*(?:(?:\.{2,3}|[…⋮])(?:[\s,;|]+|$))+$/;
const MORE_ROWS =
  /^\s*(?:only showing top \d+ row|# (?:ℹ|i|… with|\.\.\. with) [\d,]+ more row|\[ reached .*omitted)/;

/** The record at `start`, without a row if it is blank or a border; undefined if it needs more text. */
function readRecord(
  { dialect, request, judge }: { dialect: Dialect; request: Request; judge: RowJudge },
  text: string,
  start: number,
  place: number,
  isLast: boolean,
): { row?: Row; end: number; lines: number } | undefined {
  const { separator } = dialect, width = dialect.columns.length;
  const end = text.indexOf("\n", start) + 1, line = text.slice(start, end - 1);
  const isDeclared = request.labels?.some((one) => line.includes(`${one}`));
  if (MORE_ROWS.test(line) || (width > 1 && CUT_SHORT.test(line) && !isDeclared)) {
    const reason = `${quote(line.trim(), 30)} shows that this printed table is incomplete. ` +
      "Export the whole table as CSV, or put the dots in quotes if they are data.";
    throw refusal({ ...dialect, at: place }, "cut-short", reason);
  }
  const isRule = isDecoration(line);
  // A comment or a rule ends with its line, whatever quotes it has.
  const fields = isRule || /^\s*#/.test(line) ? splitLine(line, separator) : undefined;
  // Directly under the header a rule is expected. Elsewhere one with the fields of a row may be one.
  const mayBeRow = line.trim() === ""
    ? separator === "\t" && line.includes("\t")
    : line.includes("---") && fields?.length === width && (place > dialect.line || !dialect.header);
  if (isRule && !mayBeRow) return { end, lines: 1 };

  let record = fields && (isRule || isComment(line) || fields.length !== width)
    ? { fields, end, lines: 1 }
    : recordAt(text, start, separator, width, !isLast);
  if (!record && !isLast) return undefined;
  if (record?.lines !== 1) {
    const lines = text.slice(start, (record?.end ?? end) - 1).split("\n");
    const rows = lines.map((one, i) => ({ cells: unquoted(one, separator), place: place + i }))
      .filter(({ cells }) => cells.length === width);
    // No text but indented code has just as many tabs on each of its lines as a row has.
    const isStray = separator === "\t" && rows.length === lines.length &&
      (record ? width > 2 && rows.every(({ cells }) => cells[0] !== "") : width > 1);
    if (isStray) {
      record = { fields: rows[0].cells, end, lines: 1 };
      judge.remark("stray-quotes", place);
    } else if (rows.length > 1 && width > 1) judge.swallowed.push(rows);
  }
  if (!record) {
    const reason = "a double quote is never closed. Close it or remove it.";
    throw refusal({ ...dialect, at: place }, "open-quote", reason);
  }
  const cells = fitted(record.fields, dialect, request);
  const fault = widthFault(cells.length, place, dialect, request);
  return { row: { cells, place, line, fault }, end: record.end, lines: record.lines };
}

/** A separator at the end of a line adds no field, and one left out loses none. */
function fitted(fields: string[], { columns, header }: Dialect, { numbers }: Request): string[] {
  while (fields.length > columns.length && tidy(fields.at(-1)!) === "") fields.pop();
  const lacksNoValue = header
    ? !columns.slice(fields.length).some(tidy)
    : fields.length === numbers;
  const isPadded = lacksNoValue || !fields.some(tidy);
  while (isPadded && fields.length < columns.length) fields.push("");
  return fields;
}

const SEPARATOR_NAMES: Record<string, string> = {
  ",": "a comma, a decimal comma too",
  ";": "a semicolon",
  "\t": "a tab",
  [SPACES]: "a space, or export the table as CSV",
};

/** What is wrong with a row of `count` fields; "" if nothing is. */
function widthFault(count: number, place: number, dialect: Dialect, request: Request): string {
  const { separator, columns, header } = dialect;
  if (count === columns.length) return "";
  const ifLong = "Put double quotes around any value that holds " +
    `${SEPARATOR_NAMES[separator] ?? "the separator"}.`;
  const ifShort = separator === SPACES && header
    ? "Spaces cannot mark a blank cell: export the table as CSV."
    : 'Complete the row, or make it a comment by starting it with "# ".';
  const others = header ? "the header has" : "the other rows have";
  const fault = `found ${counted(count, "field")} where ${others} ${columns.length}. ` +
    (count > columns.length ? ifLong : ifShort);
  const mayBeOneColumn = separator === SPACES || (count === 1 && place === dialect.line);
  if (!mayBeOneColumn || request.isWanted || request.numbers) return fault;
  return `${fault} If there is only one column, put its name in double quotes, and a blank line ` +
    "under any title.";
}

function oddStarts({ header, separator }: Dialect): OddStarts {
  const padding = separator === SPACES ? '"?' : '[ "]*';
  const between = separator === SPACES ? "[ \\t]+" : escaped(separator);
  const names = header?.slice(0, 20).map((name) => padding + escaped(name.slice(0, 40)) + padding);
  const starts = [
    `[\\s",;${escaped(separator)}|\\0]*?\\n`, // an empty row
    /[ \t",;|]*(?:[#…⋮\ufeff]|\.\.)/.source, // a comment, dots, or the start of another file
    /[ \t]*(?:[-=+|: ]{3}|```|\(\d+ row|only showing|\[ reached)/.source, // a rule or a footer
    ...names ? [`[ \\t]*${names.join(between)}`] : [], // the header again
  ];
  const firsts = new Uint8Array(256).map((_, byte) => {
    const first = String.fromCharCode(byte);
    return Number(/[^\da-np-z]/i.test(first) || !!header?.[0].startsWith(first));
  });
  return { firsts, line: new RegExp(starts.join("|"), "y") };
}

function escaped(text: string): string {
  return text.replace(/\W/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
