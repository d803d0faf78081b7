// JSON and JSON Lines.
import { MAX_JSON_BYTES, MAX_JSON_VALUES, MAX_LINE_LENGTH, sizeInWords } from "../limits.ts";
import { counted, quote } from "../wording.ts";
import type { ReadingNote } from "../types.ts";
import { foldName, tidy } from "./cells.ts";
import { inWholeLines } from "./_decode.ts";
import { type Batch, type Grid, note, refusal, type Request } from "./grid.ts";
import { addKeys, isObject, type JsonObject, tableIn, valuesAt } from "./_json_layouts.ts";
import { wantedCount } from "./_layout.ts";
import { inBatches } from "./_stored.ts";

type Opened = Omit<Grid, "columns" | "batches">;

/** Lines round JSON that was copied from a page, or given a heading by hand. */
const ASIDE = /^[ \t]*(```\w*|\/\/.*)$/gm;

/** Whether a text starts as a JSON table does. "[id],label" does not. */
export function looksLikeJson(start: string): boolean {
  return /^\s*(\{\s*["'}]|\[\s*([[\]{"]|[-\d.]+\s*,))/.test(
    start.slice(0, 4096).replace(ASIDE, ""),
  );
}

/** Opens a JSON document, or JSON Lines if one object's line is followed by another's. */
export async function openJson(
  texts: AsyncIterable<string>,
  size: number | undefined,
  request: Request,
  notes: ReadingNote[],
): Promise<Grid> {
  const grid: Opened = {
    name: request.name,
    unit: "record",
    typed: true,
    decimalComma: false,
    notes,
  };
  const tooLarge = refusal(request, {
    code: "too-large",
    reason: `a JSON document is read whole, and may have ${sizeInWords(MAX_JSON_BYTES)} and ` +
      `${counted(MAX_JSON_VALUES, "value")} at most. Save it as JSON Lines, CSV or Parquet.`,
  });
  let whole = "", values = 0;
  const rest = texts[Symbol.asyncIterator]();
  for (let next; !(next = await rest.next()).done;) {
    const mayBeLines = whole.length <= MAX_LINE_LENGTH;
    whole += next.value;
    if (mayBeLines && /^\s*\{.*\}[ \t]*\n\s*\{/.test(whole.replace(ASIDE, ""))) {
      const again = async function* (): AsyncGenerator<string> {
        yield whole;
        yield* { [Symbol.asyncIterator]: () => rest };
      };
      return await openLines(inWholeLines(again(), grid.name), { ...grid, unit: "line" }, request);
    }
    for (const marks = /[,[{]/g; marks.test(next.value);) values++;
    const length = Math.max(whole.length, mayBeLines ? 0 : size ?? 0);
    if (length > MAX_JSON_BYTES || values > MAX_JSON_VALUES) throw tooLarge;
  }
  const { columns, height, read } = tableIn(parse(whole, grid), grid, request);
  if (columns.length === 0) {
    throw refusal(grid, { code: "empty", reason: "it is empty. Check the program that wrote it." });
  }
  whole = "";
  return { ...grid, columns: columns.map(tidy), batches: (some) => inBatches(height, some, read) };
}

async function openLines(
  runs: AsyncGenerator<string>,
  grid: Opened,
  request: Request,
): Promise<Grid> {
  const keys = new Map<string, string[]>();
  let line = 0;
  function recordsOf(text: string): { records: JsonObject[]; places: number[] } {
    const records: JsonObject[] = [], places: number[] = [];
    for (const one of text.replace(ASIDE, "").slice(0, -1).split("\n")) {
      line++;
      if (one.trim() === "") continue;
      const record = parse(one.trim(), grid, line);
      if (!isObject(record)) {
        throw refusal(grid, { code: "json", at: line, reason: "each line must be an object." });
      }
      addKeys(keys, record, grid);
      records.push(record);
      places.push(line);
    }
    return { records, places };
  }
  // A log may start with lines of another kind, so read on until the keys looked for have come.
  const hasAll = (names: string[]): boolean =>
    wantedCount(names, request) > 1 &&
    (request.named ?? []).every((name) => names.some((key) => foldName(key) === foldName(name)));
  const held: ReturnType<typeof recordsOf>[] = [];
  for (let size = 0, next; size < MAX_JSON_BYTES / 4 && !(next = await runs.next()).done;) {
    held.push(recordsOf(next.value));
    size += next.value.length;
    if (hasAll([...keys.keys()])) break;
  }
  const names = [...keys.keys()], paths = [...keys.values()];

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    const batch = ({ records, places }: typeof held[0]): Batch => ({
      places,
      columns: wanted.map((i) => ({ values: valuesAt(records, paths[i]) })),
    });
    while (held.length > 0) yield batch(held.shift()!);
    for await (const text of runs) yield batch(recordsOf(text));
    if (keys.size === names.length) return;
    const late = quote([...keys.keys()][names.length]);
    const reason = `the key ${late} is not in the first lines, and was left out.`;
    note(grid, { code: "late-key", reason });
  }
  return { ...grid, columns: names.map(tidy), batches };
}

function parse(text: string, grid: Opened, at?: number): unknown {
  try {
    if (!/[^.\d]\d{16}/.test(text)) return JSON.parse(text);
  } catch { /* it may yet be mended */ }
  try {
    return JSON.parse(mended(text.replace(ASIDE, "")));
  } catch (cause) {
    const fault = quote((cause as Error).message.replace(/ at position \d+/, ""), 120);
    const reason = `not valid JSON: ${fault}. Mend it, or write the file again.`;
    throw refusal(grid, { code: "json", at, reason });
  }
}

/**
 * Python writes NaN and Infinity, and hands leave comments and a last comma: JSON has none of them.
 * Integers too long for a double would merge in silence, so they become text.
 */
function mended(text: string): string {
  const tokens =
    /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\bNaN\b|(-?\bInfinity\b|(?<![\w.+-])-?\d{16,}(?![\w.]))|\/\/.*|,(?=\s*[\]}])/g;
  const parts = [""];
  let from = 0;
  // Not `replace`, which would hold every string of the document at once.
  for (const { 0: token, 1: number, index } of text.matchAll(tokens)) {
    if (token[0] === '"') continue;
    parts.push(text.slice(from, index), number ? `"${number}"` : token === "NaN" ? "null" : "");
    from = index + token.length;
  }
  return parts.join("") + text.slice(from);
}
