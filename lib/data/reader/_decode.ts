import { MAX_LINE_LENGTH, sizeInWords } from "../limits.ts";
import { quote } from "../wording.ts";
import type { ReadingNote } from "../types.ts";
import type { Bytes } from "./bytes.ts";
import { note, refusal, type Request } from "./grid.ts";

const remedies = [{ purpose: "read it in another encoding", option: "encoding" }];

/**
 * Bytes as text whose lines all end in "\n". TextDecoder does the work. Which encoding it is given
 * follows docs/files.md, and not a detector, whose guess at a short file would change labels.
 */
export async function* decode(
  { head, pieces }: Pick<Bytes, "head" | "pieces">,
  request: Request,
  notes: ReadingNote[],
): AsyncGenerator<string> {
  const known = unicodeForm(head) ?? request.encoding;
  let decoder = decoderFor(known ?? "utf-8", request);
  /** While all the text has been ASCII: any last bytes that may yet become a character. */
  let unread: Uint8Array | undefined = new Uint8Array();
  function next(piece?: Uint8Array): string {
    try {
      const text = decoder.decode(piece, { stream: piece !== undefined });
      if (piece && unread && (unread.length > 0 || text.length < piece.length)) {
        unread = /[^\0-\x7f]/.test(text) ? undefined : piece.subarray(text.length);
      }
      return text;
    } catch {
      decoder = decoderFor("windows-1252", request);
      const text = decoder.decode(unread) + decoder.decode(piece);
      // "Ã©" is how the UTF-8 for "é" looks in Windows-1252: one label would become two.
      if (known || !unread || /(?<![^\0-\x7f])Ã[\xa0-\xbf](?![^\0-\x7f])/.test(text)) {
        const reason = `the text mixes ${known ?? "UTF-8"} with another encoding, or is cut ` +
          "short. Save it again as UTF-8.";
        throw refusal(request, { code: "encoding", reason, remedies });
      }
      const reason = "the file is not UTF-8, and was read as Windows-1252.";
      note({ notes }, { code: "encoding", reason, remedies });
      return text;
    }
  }
  let held = "";
  for await (const piece of pieces) {
    const text = held + next(piece);
    // The other half of a line end may be in the next piece.
    held = text.endsWith("\r\r") ? "\r\r" : text.endsWith("\r") ? "\r" : "";
    yield withPlainLineEnds(text.slice(0, text.length - held.length));
  }
  yield withPlainLineEnds(held + next());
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
      throw refusal({ name }, { code: "too-large", reason });
    }
    if (end > 0) yield rest + text.slice(0, end);
    rest = end > 0 ? text.slice(end) : rest + text;
  }
  // Old Windows tools end a file with Ctrl-Z.
  if (rest !== "" && rest !== "\x1a") yield `${rest}\n`;
}

/** Python's csv module writes "\r\r\n" on Windows unless told `newline=""`. */
function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text;
}

/** By its byte-order mark, or else by the zero that UTF-16 puts beside each digit and comma. */
function unicodeForm(head: Uint8Array): string | undefined {
  const mark = String.fromCharCode(...head.subarray(0, 3));
  if (mark === "\xef\xbb\xbf") return "utf-8";
  const sample = head.subarray(0, 4096);
  const [even, odd] = [0, 1].map((side) =>
    sample.filter((byte, i) => i % 2 === side && !byte).length
  );
  const some = sample.length / 8;
  if (mark.startsWith("\xff\xfe") || odd > Math.max(some, 8 * even)) return "utf-16le";
  if (mark.startsWith("\xfe\xff") || even > Math.max(some, 8 * odd)) return "utf-16be";
}

function decoderFor(encoding: string, request: Request): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw refusal(request, {
      code: "encoding",
      reason: `the encoding ${quote(encoding)} is not known.`,
      remedies: [{ ...remedies[0], values: ["utf-8", "windows-1251", "shift_jis", "gbk"] }],
    });
  }
}
