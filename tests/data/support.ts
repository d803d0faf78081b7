import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import {
  type PredictionOptions,
  type PredictionSet,
  type ReadingNote,
  readPredictions,
} from "@confusion/lab/data";
import { hasPermissions } from "../support/environment.ts";

export type Content = string | Uint8Array<ArrayBuffer>;
type Rows = string[][];

/** A test that opens files or loads polars, and so is ignored without permissions. */
export function test(name: string, fn: () => void | Promise<void>) {
  Deno.test({ name, ignore: !hasPermissions, fn });
}

/** Text or bytes as a source. */
export function file(content: Content) {
  return new Blob([content]);
}

export function fixture(name: string) {
  return new URL(`../fixtures/data/${name}`, import.meta.url);
}

export type Options = Omit<PredictionOptions, "multilabel">;

export function read(content: Content, options?: Options) {
  return readPredictions(file(content), options);
}

export function assertMatrix({ matrix }: PredictionSet, labels: unknown[], counts: number[][]) {
  assertEquals<unknown>({ labels: matrix.labels, counts: matrix.counts }, { labels, counts });
}

export function noteOf({ notes }: { notes: ReadingNote[] }, code: string) {
  return notes.find((note) => note.code === code)?.message ?? "";
}

/** The promise must fail with a message that has all these parts. */
export async function assertRefused(promise: Promise<unknown>, ...parts: string[]) {
  const { message } = await assertRejects(() => promise, Error);
  for (const part of parts) assertStringIncludes(message, part);
}

export function utf16(text: string, { littleEndian = true } = {}) {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), littleEndian);
  return new Uint8Array(view.buffer);
}

/** Right for the characters up to U+00FF, which Windows-1252 shares with Unicode. */
export function windows1252(text: string) {
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

const join = (rows: (string | number)[][], separator = ",") =>
  rows.map((row) => `${row.join(separator)}\n`).join("");
const each = (rows: Rows, change: (cell: string) => string) => rows.map((row) => row.map(change));
const quoted = (rows: Rows) => each(rows, (cell) => `"${cell}"`);
const insert = (rows: Rows, ...lines: string[]) =>
  join([...rows.slice(0, 3), ...lines.map((l) => [l]), ...rows.slice(3)]);

/** The ways people save a table, each a function of its rows, the header first. */
export const FORMS: Record<string, (rows: Rows) => Content> = {
  "plain": join,
  "a byte-order mark": (rows) => `\ufeff${join(rows)}`,
  "a byte-order mark before a quote": (rows) => `\ufeff${join(quoted(rows))}`,
  "UTF-16 with tabs, as Excel's Unicode text": (rows) =>
    utf16(`\ufeff${join(rows, "\t").replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (rows) => utf16(`\ufeff${join(rows)}`, { littleEndian: false }),
  "a comment in Windows-1252": (rows) =>
    new Uint8Array([...windows1252("# café\n"), ...new TextEncoder().encode(join(rows))]),
  "accents stored apart": (rows) => join(rows).normalize("NFD"),
  "CRLF": (rows) => join(rows).replaceAll("\n", "\r\n"),
  "CR": (rows) => join(rows).replaceAll("\n", "\r"),
  "CR CR LF": (rows) => join(rows).replaceAll("\n", "\r\r\n"),
  "no last line end": (rows) => join(rows).trimEnd(),
  "Ctrl-Z at the end": (rows) => `${join(rows)}\x1a`,
  "tabs": (rows) => join(rows, "\t"),
  "single spaces": (rows) => join(rows, " "),
  "aligned columns": (rows) => join(each(rows, (cell) => cell.padStart(14)), " "),
  "runs of tabs and spaces": (rows) => join(rows, " \t\t "),
  "semicolons and decimal commas": (rows) => join(rows, ";").replaceAll(".", ","),
  "tabs and decimal commas": (rows) => join(rows, "\t").replaceAll(".", ","),
  "quoted decimal commas": (rows) => join(quoted(rows)).replaceAll(".", ","),
  "a sep= line": (rows) => `sep=:\n${join(rows, ":")}`,
  "comments": (rows) => `# made by train.py, run 2\n#\n${insert(rows, "# half way", "#x")}# end\n`,
  "a title": (rows) => `Results of the spring run\n\n${join(rows)}`,
  "a title padded by Excel": (rows) =>
    join([rows[0].map((_, i) => i ? "" : "Results"), rows[0].map(() => ""), ...rows]),
  "export details": (rows) => `Exported by,train.py\nTarget,pets\n\n${join(rows)}`,
  "blank rows": (rows) => `\n\n${insert(rows, "", "   ", ",".repeat(rows[0].length - 1))}\n\n`,
  "padded fields": (rows) => join(each(rows, (cell) => ` ${cell}\u00a0 `)),
  "quoted fields": (rows) => join(quoted(rows)),
  "padded quotes": (rows) => join(quoted(rows), " , "),
  "a separator after each row": (rows) => join(rows.map((row) => [...row, ""])),
  "a separator after the data rows only": (rows) =>
    join(rows.map((row, i) => i ? [...row, ""] : row)),
  "pandas' index": (rows) => join(rows.map((row, i) => [i ? i - 1 : "", ...row])),
  "pandas' index, saved again": (rows) =>
    join(rows.map((row, i) => [i ? i - 1 : "Unnamed: 0", ...row])),
  "R's write.csv": (rows) => join(quoted(rows.map((row, i) => [`${i || ""}`, ...row]))),
  "R's write.table": (rows) => join(quoted(rows.map((row, i) => i ? [`${i}`, ...row] : row)), " "),
  "a header in capitals": ([header, ...rows]) =>
    join([header.map((n) => n.toUpperCase()), ...rows]),
  "NumPy's commented header": (rows) => `# ${join(rows)}`,
  "columns in reverse": (rows) => join(rows.map((row) => row.toReversed())),
  "two files joined": (rows) =>
    `${join(rows.slice(0, 3))}\ufeff${join([rows[0], ...rows.slice(3)])}`,
  "a Markdown table": ([header, ...rows]) =>
    join([header, header.map(() => "---"), ...rows].map((row) => ["", ...row, ""]), " | "),
  "psql's borders": (rows) => `${join(rows, " | ").replace("\n", "\n----+----\n")}(7 rows)\n`,
  "a code fence": (rows) => `\`\`\`csv\n${join(rows)}\`\`\`\n`,
};
