// Bytes as text. Nothing is detected: a guess at the encoding of a short file would change labels.
import { refusal, type Remedy, remedy } from "../findings.ts";
import { MAX_LINE_LENGTH, sizeInWords } from "../limits.ts";
import { quote } from "../wording.ts";
import { type Bytes, join } from "./bytes.ts";
import { columnName, type Grid, type Request, withFaults } from "./grid.ts";

const MARKS = { "utf-8": "\xef\xbb\xbf", "utf-16le": "\xff\xfe", "utf-16be": "\xfe\xff" };

/** What a refusal offers, the commonest first. */
const CHOICES = ["windows-1252", "windows-1250", "windows-1251", "macintosh", "shift_jis", "gbk"];

/** A byte that is not text is kept as half of a character, as Python's "surrogateescape" does. */
const STRAY_BYTE = /[\udc80-\udcff]/u, STRAY_OFFSET = 0xdc00;

/** How the UTF-8 for "é" and its like reads in Windows-1252. One label would become two. */
const MISREAD = /(?<![^\0-\x7f])Ã[\xa0-\xbf](?![^\0-\x7f])/g;

/** Decodes one source: by its byte-order mark, or else as the user says, or else as UTF-8. */
export class Decoder {
  readonly #decoder: TextDecoder;
  readonly #hasMark: boolean;
  #hasStrayBytes = false;

  constructor(private readonly bytes: Bytes, private readonly request: Request) {
    const start = String.fromCharCode(...bytes.head.subarray(0, 3));
    const [marked] = Object.entries(MARKS).find(([, mark]) => start.startsWith(mark)) ?? [];
    this.#hasMark = marked !== undefined;
    try {
      this.#decoder = new TextDecoder(marked ?? request.encoding, { ignoreBOM: true });
    } catch {
      const reason = `the encoding ${quote(request.encoding)} is not known.`;
      throw refusal(request, "encoding", reason, remedy("choose another", "encoding", ...CHOICES));
    }
  }

  /** The text, in pieces, with every line end as "\n". */
  async *texts(): AsyncGenerator<string> {
    let heldBytes: Uint8Array = new Uint8Array(), heldText = "";
    for await (const piece of this.bytes.pieces) {
      // The rest of a character, or of a line end, may be in the next piece.
      const bytes = heldBytes.length > 0 ? join([heldBytes, piece]) : piece;
      const end = bytes.findLastIndex((byte, i) => byte >= 0xc0 || i < bytes.length - 3);
      heldBytes = bytes.subarray(bytes[end] >= 0xc0 ? end : bytes.length);
      const text = heldText +
        this.#decode(bytes.subarray(0, bytes.length - heldBytes.length), true);
      heldText = /\r*$/.exec(text.slice(-2))![0];
      yield withPlainLineEnds(text.slice(0, text.length - heldText.length));
    }
    yield withPlainLineEnds(heldText + this.#decode(heldBytes, false));
  }

  #decode(bytes: Uint8Array, hasMore: boolean): string {
    const isUtf8 = this.#decoder.encoding === "utf-8";
    let text = this.#decoder.decode(bytes, { stream: hasMore && !isUtf8 });
    if (this.#decoder.encoding === "windows-1252") text = text.replace(MISREAD, "\ufffd");
    if (!text.includes("\ufffd")) return text;
    this.#hasStrayBytes = true;
    if (!isUtf8) return text.replaceAll("\ufffd", "\udcff");
    // In UTF-8, each run of characters beyond ASCII comes from the next run of bytes beyond it.
    let end = 0;
    return text.replace(/[^\0-\x7f]+/g, (run) => {
      while (bytes[end] < 128) end++;
      let stray = "";
      while (bytes[end] >= 128) stray += String.fromCharCode(STRAY_OFFSET + bytes[end++]);
      // A file may hold the replacement character itself, whose bytes these are.
      return run.includes("\ufffd") && !stray.includes("\udcef\udcbf\udcbd") ? stray : run;
    });
  }

  /** The same grid, which refuses bytes that are not text, but only in a cell that is used. */
  guard(grid: Grid): Grid {
    const nameFault = (name: string): Error =>
      this.#refusal(grid, name, "the column name", grid.headerPlace);
    const columns = grid.columns.map((name) => name.toWellFormed());
    // The user may have typed the right spelling of such a name.
    const isLost = (name: string): boolean => /[^\0-\x7f]/.test(name) && !columns.includes(name);
    const strayName = grid.columns.find(strayText);
    if (strayName && this.request.named?.some(isLost)) throw nameFault(strayName);

    const faultOf = (cell: unknown, column: number, at: number): (() => Error) | undefined => {
      if (strayText(grid.columns[column])) return () => nameFault(grid.columns[column]);
      const stray = strayText(cell);
      if (!stray) return;
      return () =>
        this.#refusal(grid, stray, `in ${columnName({ columns }, column)}, the value`, at);
    };
    return withFaults({ ...grid, columns }, faultOf, () => this.#hasStrayBytes);
  }

  #refusal(grid: Grid, cell: string, what: string, at?: number): Error {
    const encoding = this.#decoder.encoding.toUpperCase();
    const mayBeOther = encoding === "UTF-8" && !this.#hasMark;
    const reason = `${what} ${quote(cell.toWellFormed())} is not valid ${encoding}. Save the ` +
      "file again as UTF-8." +
      (mayBeOther ? "" : " It mixes encodings, is in another one, or is incomplete.");
    const readings = mayBeOther ? readingsOf(cell) : [];
    const another = !this.#hasMark && remedy("read it in another encoding", "encoding");
    return refusal({ ...grid, at }, "encoding", reason, ...readings, another);
  }
}

/** A remedy for each text that the usual encodings make of a cell with stray bytes. */
function readingsOf(cell: string): Remedy[] {
  const bytesOf = (one: string): number[] =>
    STRAY_BYTE.test(one) ? [one.charCodeAt(0) - STRAY_OFFSET] : [...new TextEncoder().encode(one)];
  const bytes = Uint8Array.from([...cell].slice(0, 200).flatMap(bytesOf));
  const readings = Map.groupBy(CHOICES, (choice) => new TextDecoder(choice).decode(bytes).trim());
  return [...readings].filter(([text]) => !text.includes("\ufffd"))
    .map(([text, choices]) => remedy(`read it as ${quote(text, 30)}`, "encoding", ...choices));
}

/** The text with a stray byte in it, if a cell or its list has one. */
function strayText(cell: unknown): string | undefined {
  if (Array.isArray(cell)) return cell.map(strayText).find(Boolean);
  if (typeof cell === "string" && !cell.isWellFormed() && STRAY_BYTE.test(cell)) return cell;
}

/** Python's csv module writes "\r\r\n" on Windows unless told `newline=""`. */
function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text;
}

/** The same text, cut only after line ends, and with one after the last line. */
export async function* inWholeLines(
  texts: AsyncIterable<string>,
  name: string,
): AsyncGenerator<string> {
  let rest = "";
  for await (const text of texts) {
    const end = text.lastIndexOf("\n") + 1;
    if (rest.length + (end > 0 ? text.indexOf("\n") : text.length) > MAX_LINE_LENGTH) {
      const reason = `a line is longer than ${sizeInWords(MAX_LINE_LENGTH)}. A table has one row ` +
        "a line: check that this is the right file.";
      throw refusal({ name }, "too-large", reason);
    }
    if (end > 0) yield rest + text.slice(0, end);
    rest = end > 0 ? text.slice(end) : rest + text;
  }
  // Old Windows tools end a file with Ctrl-Z.
  if (rest !== "" && rest !== "\x1a") yield `${rest}\n`;
}
