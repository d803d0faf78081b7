// The two splitters of delimited text: a tuned loop for plain lines, and `recordAt` for the rest,
// which leaves quotes to Papa Parse. Both are told the separator.
import Papa from "papaparse";
import { byteOf, copied, Dictionary } from "./dictionary.ts";
import { type Batch, cellAt, type Column, rowsInABatch, type Spans } from "./grid.ts";
import type { Row } from "./layout.ts";

/** Stands for any run of spaces and tabs. */
export const SPACES = " ";

/** One row of text. */
export interface TextRecord {
  fields: string[];
  /** Where the next record starts. */
  end: number;
  /** How many lines it takes. */
  lines: number;
}

/** Most programs double a quote inside quotes. Spark and R's write.table put a backslash before it. */
const QUOTED: Record<string, string> = {
  '"': /"[^"]*(?:""[^"]*)*"?/.source,
  "\\": /"[^"\\]*(?:\\.[^"\\]*)*"?/.source,
};

/**
 * The record at `start` of a text that ends in "\n", or undefined if one of its quotes is not
 * closed within the text. Quotes are read in the first way that gives the `width` of a row.
 * If the file `hasMore` text, a reading that is still open may yet do so.
 */
export function recordAt(
  text: string,
  start: number,
  separator: string,
  width?: number,
  hasMore = false,
): TextRecord | undefined {
  const end = text.indexOf("\n", start) + 1, line = text.slice(start, end - 1);
  if (!line.includes('"')) return { fields: unquoted(line, separator), end, lines: 1 };

  let fallback: TextRecord | undefined, isOpen = false;
  // A reading that ends on this line comes first, as one that runs on may swallow rows.
  for (const last of [end, text.length]) {
    for (const escape of last === end && !line.includes('\\"') ? '"' : '"\\') {
      const record = quotedRecord(text, start, last, separator, escape);
      if (record === "open") isOpen ||= last === text.length && escape === '"';
      else if (record && record.fields.length === (width ?? record.fields.length)) return record;
      else fallback ??= record;
    }
  }
  if (fallback || isOpen) return isOpen && hasMore ? undefined : fallback;
  // The quotes are only part of the text, as in: "Hi" he said. With tabs it is usual to leave text
  // unquoted whatever it holds; elsewhere a lone quote is a fault.
  const fields = unquoted(line, separator);
  const isLone = (field: string): boolean => field.trimStart().lastIndexOf('"') === 0;
  return separator !== "\t" && fields.some(isLone) ? undefined : { fields, end, lines: 1 };
}

/** The fields of one line, whatever its quotes. */
export function splitLine(line: string, separator: string): string[] {
  return recordAt(`${line}\n`, 0, separator)?.fields ?? unquoted(line, separator);
}

/** The fields of a line in which every separator separates. */
export function unquoted(line: string, separator: string): string[] {
  const fields = separator === SPACES ? line.trim().split(/[ \t]+/) : line.split(separator);
  return line.includes('"') ? fields.map((one) => one.replace(/^ *"([^"]*)" *$/, "$1")) : fields;
}

type Parsed = { data: string[][]; errors: { code: string }[] };

function quotedRecord(
  text: string,
  start: number,
  last: number,
  delimiter: string,
  escapeChar: string,
): TextRecord | "open" | undefined {
  // Twice as much text each time, so that a long field costs no more than its length.
  for (let end = start; end < last;) {
    end = text.indexOf("\n", Math.min(last - 1, 2 * end - start)) + 1;
    const part = withoutPadding(text.slice(start, end), delimiter, QUOTED[escapeChar]);
    // Papa Parse's core guesses nothing, and costs far less for one line than `Papa.parse`.
    const parser = new Papa.Parser({ delimiter, escapeChar, newline: "\n", preview: 1 });
    const { data: [fields], errors }: Parsed = parser.parse(part, 0, false);
    if (errors.some(({ code }) => code === "InvalidQuotes")) return undefined;
    if (errors.length > 0) continue;
    const lines = fields.join("").split("\n").length;
    end = start;
    for (let i = 0; i < lines; i++) end = text.indexOf("\n", end) + 1;
    return { fields, end, lines };
  }
  return "open";
}

/** Papa Parse sees a quote only at the very start of a field, and knows no runs of spaces. */
function withoutPadding(text: string, separator: string, quoted: string): string {
  if (separator === SPACES) {
    const gaps = new RegExp(`(?<![^ \\t])(${quoted})|[ \\t]+(\\n?)`, "g");
    return text.trimStart().replace(gaps, (_, field, lineEnd) => field ?? (lineEnd || " "));
  }
  if (!/[ \t]"/.test(text)) return text;
  const padding = separator === "\t" ? " *" : "[ \\t]*";
  return text.replace(new RegExp(`(?<![^\\${separator}])${padding}(${quoted})`, "g"), "$1");
}

const TAB = 9, LINE_END = 10, SPACE = 32, QUOTE = 34, BACKSLASH = 92;

/** How a line that is no ordinary row may start: first as a byte, then as a pattern. */
export interface OddStarts {
  firsts: Uint8Array;
  line: RegExp;
}

/** Gathers rows into batches. It notes where each wanted cell is, and makes no string of it. */
export class Batcher {
  /** How many rows it holds. */
  length = 0;
  readonly #places: Uint32Array;
  /** For each column of the file, where its spans start; -1 if it is not wanted. */
  readonly #offsets: Int32Array;
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  readonly #codes: Int32Array;
  /** The bytes at which a field without quotes ends, or is not plain. */
  readonly #isStop: Uint8Array = new Uint8Array(256);
  #piece: Omit<Spans, "starts" | "ends"> = { text: "", bytes: new Uint8Array(), others: [] };
  /** One for each wanted column. Those of a wide table share them. */
  readonly #met: Met[] = [];

  /** `wanted` names each column at most once. */
  constructor(
    width: number,
    private readonly wanted: readonly number[],
    private readonly separator: string,
    private readonly odd: OddStarts,
  ) {
    for (const stop of `\n"${separator === SPACES ? " \t" : separator}`) {
      this.#isStop[stop.charCodeAt(0)] = 1;
    }
    this.#places = new Uint32Array(rowsInABatch(wanted.length));
    const room = (): Int32Array => new Int32Array(wanted.length * this.#places.length);
    [this.#starts, this.#ends, this.#codes] = [room(), room(), room()];
    this.#offsets = new Int32Array(width).fill(-1);
    wanted.forEach((column, i) => this.#offsets[column] = i * this.#places.length);
  }

  get isFull(): boolean {
    return this.length === this.#places.length;
  }

  /** Sets the text that `addPlainLines` reads. All rows must have been taken. */
  load(text: string): void {
    let { bytes } = this.#piece;
    // A dictionary reads four bytes at a time, and so a little past the end.
    if (bytes.length < text.length + 4) bytes = new Uint8Array(2 * text.length + 4);
    const { read, written } = new TextEncoder().encodeInto(text, bytes);
    for (let i = 0; (read < text.length || written > read) && i < text.length; i++) {
      bytes[i] = byteOf(text.charCodeAt(i));
    }
    this.#piece = { text, bytes, others: [] };
  }

  /** Adds rows that have been split already, and gives any batch that they fill. */
  *add(rows: Row[]): Generator<Batch> {
    for (const { cells, place } of rows) {
      if (this.isFull) yield* this.take();
      for (const column of this.wanted) {
        this.#starts[this.#offsets[column] + this.length] = -this.#piece.others.push(cells[column]);
      }
      this.#places[this.length++] = place;
    }
  }

  /**
   * Adds the lines from `start` up to `limit` or to the first that is odd or not plain, and says
   * where it stopped. A plain line has the right count of fields, and perhaps empty ones after
   * them, with quotes only round a field.
   */
  addPlainLines(start: number, limit: number, place: number): number {
    const { text, bytes } = this.#piece, starts = this.#starts, ends = this.#ends;
    const places = this.#places, offsets = this.#offsets, last = offsets.length - 1;
    const separator = this.separator.charCodeAt(0), isSpaced = separator === SPACE;
    const { odd } = this, { firsts } = odd, isStop = this.#isStop;
    let row = this.length;
    lines: for (let i = start | 0; i < limit && row < places.length; start = i) {
      let byte = bytes[i];
      if (firsts[byte] === 1) {
        odd.line.lastIndex = i;
        if (odd.line.test(text)) break;
        while (isSpaced && (byte === SPACE || byte === TAB)) byte = bytes[++i];
      }
      for (let column = 0; column <= last; column++, byte = bytes[++i]) {
        let from = i;
        while (isStop[byte] === 0) byte = bytes[++i];
        let to = i;
        if (byte !== (column < last ? separator : LINE_END) || isSpaced) {
          if (byte === QUOTE && i === from) {
            for (byte = bytes[from = ++i]; byte !== QUOTE && byte !== LINE_END;) byte = bytes[++i];
            if (byte !== QUOTE || bytes[i - 1] === BACKSLASH) break lines;
            to = i;
            byte = bytes[++i];
          }
          if (isSpaced && (byte === SPACE || byte === TAB)) {
            while (bytes[i + 1] === SPACE || bytes[i + 1] === TAB) i++;
            byte = bytes[i + 1] === LINE_END ? bytes[++i] : SPACE;
          }
          while (column === last && byte === separator && !isSpaced) byte = bytes[++i];
          if (byte !== (column < last ? separator : LINE_END)) break lines;
        }
        const offset = offsets[column];
        if (offset < 0) continue;
        starts[offset + row] = from;
        ends[offset + row] = to;
      }
      places[row] = place++;
      this.length = ++row; // after the loop, V8 would meet this only once it had compiled without it
    }
    return start;
  }

  /** Gives the rows, if there are any, and starts afresh in the same arrays. */
  *take(): Generator<Batch> {
    const { length } = this, { text, bytes, others } = this.#piece;
    if (length === 0) return;
    const columns = this.wanted.map((column, place) => {
      const i = place % 8;
      const [starts, ends, codes] = [this.#starts, this.#ends, this.#codes]
        .map((all) => all.subarray(this.#offsets[column], this.#offsets[column] + length));
      // A few labels serve the next batch too.
      if (!(this.#met[i]?.values.length <= 2 ** 13)) this.#met[i] = { values: [] };
      return new TextColumn({ text, bytes, others, starts, ends }, this.#met[i], codes);
    });
    this.length = 0;
    yield { places: this.#places.subarray(0, length), columns };
  }
}

/** The different texts that have been met in a column so far. */
interface Met {
  values: string[];
  dictionary?: Dictionary;
}

/** Its `values` and `codes` are made only if they are asked for. */
class TextColumn implements Column {
  #codes?: Int32Array;

  constructor(
    readonly spans: Spans,
    private readonly met: Met,
    private readonly room: Int32Array,
  ) {}

  get values(): string[] {
    return this.codes && this.met.values;
  }

  get codes(): Int32Array {
    if (this.#codes) return this.#codes;
    const { values } = this.met, dictionary = this.met.dictionary ??= new Dictionary();
    const codes = this.#codes = dictionary.codesOf(this.spans, this.room);
    for (let row = 0; values.length < dictionary.size; row++) {
      if (codes[row] === values.length) values.push(copied(cellAt(this, row) as string));
    }
    return codes;
  }
}
