// CSV and its relatives: each line under the header is a row, something to skip, or a fault.
import { MAX_LINE_LENGTH } from "../limits.ts";
import { counted, quote } from "../wording.ts";
import { prepend } from "./bytes.ts";
import { isComment, isDecoration, tidy } from "./cells.ts";
import { type Dialect, sniff } from "./dialect.ts";
import { type Batch, type Grid, note, refusal, type Request } from "./grid.ts";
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
  if (request.numbers) texts = withoutComments(texts);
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
  const { separator, columns, headerPlace, decimalComma, notes } = dialect, { name } = request;
  const body = prepend(head.slice(dialect.start), texts);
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
  const reader = new LineReader(dialect, grid, request);
  let { line } = dialect;

  async function* batches(
    wanted: readonly number[],
    isRow?: (cells: string[]) => boolean,
  ): AsyncGenerator<Batch> {
    const rows = new Batcher(columns.length, wanted, separator, oddStarts(dialect!));

    /** Reads as far as it can, and gives what is left: a record whose quote is still open. */
    function* read(text: string, isLast: boolean): Generator<Batch, string> {
      rows.load(text);
      let start = 0;
      while (start < text.length) {
        if (rows.isFull) yield* rows.take();
        const before = rows.length;
        if (isTuned) start = rows.addPlainLines(start, text.length, line);
        line += rows.length - before;
        if (rows.length > before) continue;
        const record = reader.read(text, start, line, isLast);
        if (!record) break;
        if (record.fields) rows.add(record.fields, line);
        start = record.end;
        line += record.lines;
      }
      yield* rows.take();
      return text.slice(start);
    }

    let rest = "";
    for await (const text of body) rest = yield* read(rest + text, rest.length > MAX_LINE_LENGTH);
    yield* read(rest, true);
    const judge = isRow && ((fields: string[]): boolean => isRow(wanted.map((i) => fields[i])));
    for (const { fields, place } of reader.settleDoubts(judge)) {
      if (rows.isFull) yield* rows.take();
      rows.add(fields, place);
    }
    yield* rows.take();
  }
  return grid;
}

/** In a file of numbers, "#" starts a comment anywhere, unless it is a spreadsheet's "#N/A". */
async function* withoutComments(texts: AsyncIterable<string>): AsyncGenerator<string> {
  const comment = /(^[^\S\n]*"?|(?<![,;]))#(?!N\/A|[A-Z/0]+[!?]).*/gm;
  for await (const text of texts) yield text.replace(comment, "");
}

/** What to say, by the code of its note, of the lines that were not read as they stand. */
const REMARKS = {
  "empty-rows": "skipped a row with no value at all",
  "repeated-header": "skipped a copy of the header",
  "ruled-rows": "skipped a ruled line; if it is data, put its first field in quotes",
  "hash-comments": 'skipped a line that starts with "#" and has not the fields of a row',
  "comment-rows": 'skipped a line that starts with "#"; if it is data, quote its first field',
  "hash-rows": 'read a full row that starts with "#" as data; if it is a comment, delete it',
  "stray-quotes": "read a lone double quote as text",
  "rows-in-quotes": "read a quoted field over lines that look like rows; check its quotes",
};

// How pandas, polars, Spark and R show that they have printed only part of a table.
const CUT_SHORT = /^[\s,;|]*(?:(?:\.{2,3}|[…⋮])(?:[\s,;|]+|$))+$/;
const MORE_ROWS =
  /^\s*(?:only showing top \d+ row|# (?:ℹ|i|… with|\.\.\. with) [\d,]+ more row|\[ reached .*omitted)/;

interface Row {
  fields: string[];
  place: number;
}

/** A record, without fields if it is no row. */
type Read = Omit<TextRecord, "fields"> & { fields?: string[] };

/** Reads one file's lines, and keeps count of the odd ones. */
class LineReader {
  readonly #remarks = new Map<keyof typeof REMARKS, { at: number; count: number }>();
  /** Comments and rules that have the fields of a row. */
  readonly #doubts: (Row & { code: "comment-rows" | "ruled-rows" })[] = [];
  /** For each quoted field that may have swallowed rows, those rows. */
  readonly #swallowed: Row[][] = [];

  constructor(
    private readonly dialect: Dialect,
    private readonly grid: Grid,
    private readonly request: Request,
  ) {}

  /** The record at `start`; undefined if it needs more text. */
  read(text: string, start: number, place: number, isLast: boolean): Read | undefined {
    const { separator, columns: { length: width } } = this.dialect;
    const end = text.indexOf("\n", start) + 1;
    const line = text.slice(start, end - 1);
    if (this.#isSkipped(line, place)) return { end, lines: 1 };

    let record = recordAt(text, start, separator, width);
    if (!record && !isLast) return undefined;
    if (record?.lines !== 1) {
      const lines = text.slice(start, (record?.end ?? end) - 1).split("\n");
      if (this.#isStrayQuote(lines, place, !!record)) {
        record = { fields: unquoted(line, separator), end, lines: 1 };
      }
    }
    if (record) return { ...record, fields: this.#row(record.fields, place) };
    const reason = "a double quote is never closed. Close it or remove it.";
    throw refusal(this.grid, { code: "open-quote", at: place, reason });
  }

  /** Whether a quote that runs past the end of its line is only text. */
  #isStrayQuote(lines: string[], place: number, isClosed: boolean): boolean {
    const { separator, columns: { length: width } } = this.dialect;
    const rows = lines.map((one, i) => ({ fields: unquoted(one, separator), place: place + i }))
      .filter(({ fields }) => fields.length === width);
    // No text but indented code has just as many tabs on each of its lines as a row has.
    const isStray = separator === "\t" && rows.length === lines.length &&
      (isClosed ? width > 2 && rows.every(({ fields }) => fields[0] !== "") : width > 1);
    if (isStray) this.#remark("stray-quotes", place);
    else if (rows.length > 1 && width > 1) this.#swallowed.push(rows);
    return isStray;
  }

  /** Call after the last line. Gives the doubtful lines that are rows, and writes the notes. */
  settleDoubts(isRow?: (fields: string[]) => boolean): Row[] {
    for (const rows of this.#swallowed) {
      const [first, second] = rows.filter(({ fields }) => isRow?.(fields));
      if (!isRow) this.#remark("rows-in-quotes", rows[0].place);
      if (!second) continue;
      const reason =
        `a quoted field runs on over line ${second.place}, which looks like a row of ` +
        "its own. Remove the stray double quotes, or double them and put quotes round their fields.";
      throw refusal(this.grid, { code: "open-quote", at: first.place, reason });
    }
    const rows = this.#doubts.filter(({ code, fields, place }) => {
      const isData = isRow?.(fields) ?? false;
      if (!isData || code === "comment-rows") this.#remark(isData ? "hash-rows" : code, place);
      return isData;
    });
    for (const [code, { at, count }] of this.#remarks) {
      note(this.grid, {
        code,
        at,
        reason: `${REMARKS[code]} (${counted(count, "line")} in all).`,
      });
    }
    return rows;
  }

  #remark(code: keyof typeof REMARKS, place: number): void {
    const { at = place, count = 0 } = this.#remarks.get(code) ?? {};
    this.#remarks.set(code, { at: Math.min(at, place), count: count + 1 });
  }

  #isSkipped(line: string, place: number): boolean {
    const { separator, columns, header, line: firstLine } = this.dialect;
    const isDeclared = (): boolean => !!this.request.labels?.some((one) => line.includes(`${one}`));
    if (MORE_ROWS.test(line) || (columns.length > 1 && CUT_SHORT.test(line) && !isDeclared())) {
      const reason = `${quote(line.trim(), 30)} shows that this printed table is cut short. ` +
        "Export the whole table as CSV, or put the dots in quotes if they are data.";
      throw refusal(this.grid, { code: "cut-short", at: place, reason });
    }
    const isRule = isDecoration(line);
    if (!isRule && !/^\s*#/.test(line)) return false;
    const fields = splitLine(line, separator);
    const isFull = fields.length === columns.length;
    if (isRule) {
      // Grades such as "---" and "+++" look like a rule. Only under the header is one expected.
      const isDoubtful = isFull && line.includes("---") && (place > firstLine || !header);
      if (isDoubtful) this.#doubts.push({ code: "ruled-rows", fields, place });
    } else if (!isFull) {
      // This may as well be a broken row that starts with a hashtag, or with the label "#1".
      if (!isComment(line)) this.#remark("hash-comments", place);
    } else if (isComment(line)) this.#doubts.push({ code: "comment-rows", fields, place });
    else {
      if (!/^\s*#(N\/A|[A-Z/0]+[!?])/.test(line)) this.#remark("hash-rows", place);
      return false;
    }
    return true;
  }

  #row(fields: string[], place: number): string[] | undefined {
    const { separator, columns, header } = this.dialect;
    const isHeader = fields.length === header?.length &&
      fields.every((field, i) => tidy(field) === header[i]);
    if (isHeader || fields.every((field) => tidy(field) === "")) {
      return void this.#remark(isHeader ? "repeated-header" : "empty-rows", place);
    }
    // A separator at the end of a line adds no field, and one left out loses none.
    while (fields.length > columns.length && tidy(fields.at(-1)!) === "") fields.pop();
    const lacksOnlyUnnamed = header
      ? columns.slice(fields.length).every((name) => name === "")
      : fields.length === this.request.numbers;
    while (lacksOnlyUnnamed && fields.length < columns.length) fields.push("");
    if (fields.length === columns.length) return fields;

    const remedy = fields.length > columns.length
      ? `Put double quotes round any value that holds ${NAMES[separator] ?? "the separator"}.`
      : separator === SPACES && header
      ? "Spaces cannot mark a blank cell: export the table as CSV."
      : 'Complete the row, or make it a comment by starting it with "# ".';
    const mayBeOneColumn = !this.request.isWanted && !this.request.numbers &&
      (separator === SPACES || (fields.length === 1 && place === this.dialect.line));
    const reason = `found ${counted(fields.length, "field")} where ` +
      `${header ? "the header has" : "the other rows have"} ${columns.length}. ${remedy}` +
      (mayBeOneColumn ? ` ${ONE_COLUMN}` : "");
    throw refusal(this.grid, { code: "wrong-width", at: place, reason });
  }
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
  const padding = separator === SPACES ? '"?' : '[ "]*';
  const names = header?.slice(0, 20).map((name) =>
    `${padding}${escaped(name.slice(0, 40))}${padding}`
  );
  const starts = [
    `[\\s",;${escaped(separator)}|\\0]*?\\n`, // an empty row
    /[ \t",;|]*(?:[#…⋮\ufeff]|\.\.)/.source, // a comment, dots, or the start of another file
    /[ \t]*(?:[-=+|: ]{3}|```|\(\d+ row|only showing|\[ reached)/.source, // a rule or a footer
    ...names
      ? [
        (separator === SPACES ? "[ \\t]*" : "") +
        names.join(separator === SPACES ? "[ \\t]+" : escaped(separator)),
      ]
      : [], // the header again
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
