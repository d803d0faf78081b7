// CSV and its relatives: each line under the header is a row, something to skip, or a fault.
import { MAX_LINE_LENGTH } from "../limits.ts";
import { quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { prepend } from "./bytes.ts";
import { isComment, isDecoration, tidy } from "./cells.ts";
import { type Dialect, type HeadRow, sniff } from "./dialect.ts";
import { type Batch, type Grid, refusal, type Request } from "./grid.ts";
import { MOST_LAST_ROWS, RowJudge } from "./odd_rows.ts";
import {
  Batcher,
  type OddStarts,
  recordAt,
  SPACES,
  splitLine,
  type TextRecord,
  unquoted,
} from "./split.ts";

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
  if (!dialect) {
    const reason = "the file is empty. Check the program that wrote it.";
    throw refusal(request, { code: "empty", reason });
  }
  const { columns, headerPlace, decimalComma, notes } = dialect, { name } = request;
  let body: AsyncIterable<string> = prepend(head.slice(dialect.start), texts);
  if (dialect.hasQuestionMarks) body = without(/(?<=^|[\t,])\?(?=[\t,]|$)/gm, body);

  const batches: Grid["batches"] = async function* (wanted, isRow) {
    const judge = new RowJudge(dialect, grid, request, wanted, isRow);
    const rows = new Batcher(columns.length, wanted, dialect.separator, oddStarts(dialect));
    let { line } = dialect;

    function* add(samples: HeadRow[]): Generator<Batch> {
      for (const { cells, place } of samples) {
        if (rows.isFull) yield* rows.take();
        rows.add(cells, place);
      }
    }

    /** Reads as far as it can, and gives what is left: a record whose quote is still open. */
    function* read(text: string, isLast: boolean): Generator<Batch, string> {
      rows.load(text);
      const limit = isTuned ? startOfLastLines(text) : 0;
      let start = 0;
      while (start < text.length) {
        if (rows.isFull) yield* rows.take();
        const before = rows.length;
        if (!judge.isWatching) start = rows.addPlainLines(start, limit, line);
        line += rows.length - before;
        if (rows.length > before) continue;
        const record = readRecord(
          { dialect: dialect!, grid, request, judge },
          text,
          start,
          line,
          isLast,
        );
        if (!record) break;
        if (record.row) yield* add(judge.add(record.row, start >= limit));
        start = record.end;
        line += record.lines;
      }
      yield* rows.take();
      return text.slice(start);
    }

    let rest = "";
    for await (const text of body) rest = yield* read(rest + text, rest.length > MAX_LINE_LENGTH);
    yield* read(rest, true);
    yield* add(judge.finish());
    yield* rows.take();
  };
  const grid: Grid = {
    name,
    unit: "line",
    columns,
    headerPlace,
    typed: false,
    decimalComma,
    notes,
    batches,
  };
  return grid;
}

/** Any piece may be the last, so its last lines are looked at one by one for totals and footers. */
function startOfLastLines(text: string): number {
  let start = text.length;
  while (start > 0 && /[\s",;|]/.test(text[start - 1])) start--;
  for (let i = 0; i <= MOST_LAST_ROWS && start > 0; i++) start = text.lastIndexOf("\n", start - 1);
  return start;
}

/** In a file of numbers, "#" starts a comment anywhere, unless it is a spreadsheet's "#N/A". */
const COMMENT = /(^[^\S\n]*"?|(?<![,;]))#(?!N\/A|[A-Z/0]+[!?]).*/gm;

async function* without(pattern: RegExp, texts: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const text of texts) yield text.replace(pattern, "");
}

// How pandas, polars, Spark and R show that they have printed only part of a table.
const CUT_SHORT = /^[\s,;|]*(?:(?:\.{2,3}|[…⋮])(?:[\s,;|]+|$))+$/;
const MORE_ROWS =
  /^\s*(?:only showing top \d+ row|# (?:ℹ|i|… with|\.\.\. with) [\d,]+ more row|\[ reached .*omitted)/;

interface Context {
  dialect: Dialect;
  grid: Grid;
  request: Request;
  judge: RowJudge;
}

/** The record at `start`, without a row if it is blank or a border; undefined if it needs more text. */
function readRecord(
  context: Context,
  text: string,
  start: number,
  place: number,
  isLast: boolean,
): { row?: HeadRow; end: number; lines: number } | undefined {
  const { dialect, grid, request, judge } = context,
    { separator, columns: { length: width } } = dialect;
  const end = text.indexOf("\n", start) + 1, line = text.slice(start, end - 1);
  const alone = (fields: string[]): TextRecord => ({ fields, end, lines: 1 });
  const isDeclared = (): boolean => !!request.labels?.some((one) => line.includes(`${one}`));
  if (MORE_ROWS.test(line) || (width > 1 && CUT_SHORT.test(line) && !isDeclared())) {
    const reason = `${quote(line.trim(), 30)} shows that this printed table is incomplete. ` +
      "Export the whole table as CSV, or put the dots in quotes if they are data.";
    throw refusal(grid, { code: "cut-short", at: place, reason });
  }
  const isRule = isDecoration(line);
  // A comment or a rule ends with its line, whatever quotes it has.
  const fields = isRule || /^\s*#/.test(line) ? splitLine(line, separator) : undefined;
  // Directly under the header a rule is expected. Elsewhere one with the fields of a row may be one.
  const mayBeRow = line.trim() === ""
    ? separator === "\t" && line.includes("\t")
    : line.includes("---") && fields?.length === width && (place > dialect.line || !dialect.header);
  if (isRule && !mayBeRow) return { end, lines: 1 };

  const isWhole = fields &&
    (isRule || isComment(line) || fields.length !== width || !line.includes('"'));
  let record = isWhole ? alone(fields) : recordAt(text, start, separator, width, !isLast);
  if (!record && !isLast) return undefined;
  if (record?.lines !== 1) {
    const lines = text.slice(start, (record?.end ?? end) - 1).split("\n");
    const rows = lines.map((one, i) => ({ cells: unquoted(one, separator), place: place + i }))
      .filter(({ cells }) => cells.length === width);
    // No text but indented code has just as many tabs on each of its lines as a row has.
    const isStray = separator === "\t" && rows.length === lines.length &&
      (record ? width > 2 && rows.every(({ cells }) => cells[0] !== "") : width > 1);
    if (isStray) record = alone(rows[0].cells), judge.remark("stray-quotes", place);
    else if (rows.length > 1 && width > 1) judge.swallowed.push(rows);
  }
  if (!record) {
    const reason = "a double quote is never closed. Close it or remove it.";
    throw refusal(grid, { code: "open-quote", at: place, reason });
  }
  const cells = fitted(record.fields, context);
  const fault = cells.length === width ? undefined : widthFault(cells.length, place, context);
  return { row: { cells, place, line, fault }, end: record.end, lines: record.lines };
}

/** A separator at the end of a line adds no field, and one left out loses none. */
function fitted(fields: string[], { dialect: { columns, header }, request }: Context): string[] {
  while (fields.length > columns.length && tidy(fields.at(-1)!) === "") fields.pop();
  const lacksNothing = !fields.some(tidy) ||
    (header
      ? columns.slice(fields.length).every((name) => name === "")
      : fields.length === request.numbers);
  while (lacksNothing && fields.length < columns.length) fields.push("");
  return fields;
}

function widthFault(count: number, place: number, { dialect, request }: Context): string {
  const { separator, columns, header } = dialect;
  const remedy = count > columns.length
    ? `Put double quotes around any value that holds ${NAMES[separator] ?? "the separator"}.`
    : separator === SPACES && header
    ? "Spaces cannot mark a blank cell: export the table as CSV."
    : 'Complete the row, or make it a comment by starting it with "# ".';
  const mayBeOneColumn = !request.isWanted && !request.numbers &&
    (separator === SPACES || (count === 1 && place === dialect.line));
  return `found ${counted(count, "field")} where ` +
    `${header ? "the header has" : "the other rows have"} ${columns.length}. ${remedy}` +
    (mayBeOneColumn ? ` ${ONE_COLUMN}` : "");
}

const ONE_COLUMN =
  "If there is only one column, put its name in double quotes, and a blank line under any title.";

const NAMES: Record<string, string> = {
  ",": "a comma, a decimal comma too",
  ";": "a semicolon",
  "\t": "a tab",
  [SPACES]: "a space, or export the table as CSV",
};

function oddStarts({ header, separator }: Dialect): OddStarts {
  const [padding, between] = separator === SPACES
    ? ['"?', "[ \\t]+"]
    : ['[ "]*', escaped(separator)];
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
