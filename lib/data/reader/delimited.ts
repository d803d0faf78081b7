import { MAX_LINE_LENGTH } from "../limits.ts";
import type { ReadingNote } from "../types.ts";
import { Batcher } from "./batcher.ts";
import { sniff } from "./dialect.ts";
import { type Batch, type Grid, refusal, type Request } from "./grid.ts";
import { LineReader } from "./_lines.ts";
import { SPACES } from "./records.ts";

/** Opens CSV and its relatives, given as runs of whole lines. Tests turn `isTuned` off. */
export async function openDelimited(
  texts: AsyncIterableIterator<string>,
  request: Request,
  notes: ReadingNote[],
  isTuned = true,
): Promise<Grid> {
  const { name } = request;
  const head = await readHead(texts);
  const dialect = sniff(head, request);
  if (!dialect) {
    const reason = "the file is empty. Check the program that wrote it.";
    throw refusal(request, { code: "empty", reason });
  }
  const { separator, columns, decimalComma, start: bodyStart } = dialect;
  notes.push(...dialect.notes);
  const grid: Grid = { name, unit: "line", columns, typed: false, decimalComma, notes, batches };
  const reader = new LineReader(dialect, grid, request);
  let line = dialect.line;
  isTuned &&= separator !== SPACES && !request.numbers;

  async function* body(): AsyncGenerator<string> {
    yield head.slice(bodyStart);
    yield* texts;
  }

  async function* batches(
    wanted: readonly number[],
    isRow?: (cells: string[]) => boolean,
  ): AsyncGenerator<Batch> {
    const rows = new Batcher(columns.length, wanted);

    /** Reads as far as it can, and gives what is left: a record whose quote is still open. */
    function* read(text: string, isLast: boolean): Generator<Batch, string> {
      if (isTuned) rows.load(text);
      for (let start = 0; start < text.length;) {
        if (rows.isFull) yield rows.take();
        if (isTuned) {
          const before = rows.length;
          start = rows.addPlainLines(start, line, separator, reader.odd);
          line += rows.length - before;
          if (rows.length > before) continue;
        }
        const record = reader.read(text, start, line, isLast);
        if (!record) return text.slice(start);
        if (record.fields) rows.add(record.fields, line);
        start = record.end;
        line += record.lines;
      }
      return "";
    }

    let rest = "";
    for await (const text of body()) {
      rest = yield* read(rest + text, rest.length > MAX_LINE_LENGTH);
    }
    yield* read(rest, true);
    if (rows.length > 0) yield rows.take();
    const judge = isRow && ((fields: string[]): boolean => isRow(wanted.map((i) => fields[i])));
    for (const { fields, place } of reader.settleDoubts(judge)) {
      if (rows.isFull) yield rows.take();
      rows.add(fields, place);
    }
    if (rows.length > 0) yield rows.take();
  }

  return grid;
}

/** Enough text to hold the header and some rows, however long they are. */
async function readHead(texts: AsyncIterator<string>): Promise<string> {
  let head = "";
  while (head.length < 2 * MAX_LINE_LENGTH && head.split("\n", 20).length < 20) {
    const { done, value } = await texts.next();
    if (done) break;
    head += value;
  }
  return head;
}
