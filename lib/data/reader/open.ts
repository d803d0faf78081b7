// deno-lint-ignore-file no-control-regex
// Tells what a source is, and hands it to the reader of its format.
import { FileError, type OpenFile } from "../../host/file_store.ts";
import { files, fullPath, openFile } from "../../host/files.ts";
import { isDataFrame } from "../../host/polars.ts";
import { describe, printable } from "../../text/format.ts";
import type { ReadOptions } from "../options.ts";
import type { Source } from "../types.ts";
import { looksLikeArff, openArff } from "./arff.ts";
import { type Bytes, openBytes, prepend } from "./bytes.ts";
import { foldName } from "./cells.ts";
import { openDelimited } from "./delimited.ts";
import { openDataFrame } from "./frame.ts";
import { type Expectation, type Grid, refusal, type Request } from "./grid.ts";
import { looksLikeJson, openJson } from "./json.ts";
import { withoutTotals } from "./odd_rows.ts";
import { startsOf, withPaths } from "./paths.ts";
import { Decoder, inWholeLines } from "./text.ts";

/** The one reader: opens any source as a grid, lets `use` read it, and closes it again. */
export async function withGrid<T>(
  source: Source,
  options: ReadOptions & Expectation,
  use: (grid: Grid, request: Request) => Promise<T>,
): Promise<T> {
  // The header has only the start of a path.
  const starts = new Set(options.named?.flatMap(startsOf).filter(Boolean));
  const isWanted = options.isWanted &&
    ((name: string): boolean => options.isWanted!(name) || starts.has(foldName(name)));
  const request = { ...options, isWanted, name: nameOf(source) };
  if (isDataFrame(source)) {
    return await use(finished(openDataFrame(source, request), request), request);
  }
  const file = source instanceof ReadableStream ? undefined : await fileOf(source, request);
  const reader = (file?.stream() ?? source as ReadableStream<Uint8Array>).getReader();
  try {
    return await use(await openGrid(await openBytes(reader, file, request), request), request);
  } finally {
    await reader.cancel().catch(() => {}); // a stream that has failed has said so already
  }
}

/** What every format gets. */
function finished(grid: Grid, request: Request): Grid {
  return withPaths(withoutTotals(grid, request), request);
}

function nameOf(source: Source): string {
  if (typeof source === "string" && source.includes("\n")) {
    throw new TypeError(
      "The source must be a path, not the text of a file. Pass text as new Blob([text]).",
    );
  }
  if (typeof source === "string" || source instanceof URL) return printable(String(source));
  if (source instanceof File) return printable(source.name);
  if (source instanceof Blob || source instanceof ReadableStream) return "The input";
  if (isDataFrame(source)) return "The DataFrame";
  throw new TypeError(
    "The source must be a path, a Blob, a stream of bytes or a polars DataFrame, but is " +
      `${describe(source)}.`,
  );
}

async function fileOf(source: string | URL | Blob, request: Request): Promise<OpenFile> {
  const code = "cannot-open";
  if (/^(https?|ftp|s3|gs):\/\//.test(String(source))) {
    const reason = "this is an address. Download the file, and give its path.";
    throw refusal(request, { code, reason });
  }
  return await openFile(source).catch(async (cause) => {
    if (!(cause instanceof FileError)) throw cause;
    const inside = await files().list(source as string).catch(() => []);
    if (inside.some((name) => /\.parquet$|^[^=]+=/.test(name))) {
      const reason = "this is a folder of Parquet parts. Save them as one file, such as with " +
        'pandas.read_parquet(folder).to_parquet("all.parquet").';
      throw refusal(request, { code, reason }, { cause });
    }
    const full = typeof source === "string" ? fullPath(source) : String(source);
    const advice = cause.isMissing
      ? `${
        full === String(source) ? "" : `It was looked for at ${printable(full)}. `
      }Check the spelling and the folder.`
      : "Give the path of a file that you may read, and close any program that has it open.";
    throw refusal(request, { code, reason: `${cause.reason}. ${advice}` }, { cause });
  });
}

/** How files start that are no tables, or not ones we read, and what to do about each. */
const UNREADABLE: [RegExp, string][] = [
  [/^\xd0\xcf.\xe0/, "an old .xls workbook, or one with a password. Save it as plain xlsx"],
  [/^%PDF-/, "a PDF document. Export the table itself as CSV"],
  [/^\x93NUMPY|^\x80[^ -~]/, "a NumPy or pickle file. Write it with DataFrame.to_csv"],
  [
    /^(ARROW1|FEA1|Obj\x01|ORC[^ -~]|\xff{4})/,
    "an Arrow, Feather, Avro or ORC file. Save it as Parquet",
  ],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|\0{3}.ftyp)/s,
    "a picture or a video. Export the table itself as CSV",
  ],
  [
    /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/,
    "an archive that is not gzip. Unpack it first",
  ],
  [/^SQLite format/, "an SQLite database. Export the table as CSV"],
  [/^\x89HDF|^MATLAB \d/, "an HDF5 or MATLAB file. Export the table as CSV"],
  [/^(RDX\d\n)?X\n\0/, "saved by R. Write the table with write.csv"],
  [/^\$FL[23]|^<stata_dta>/, "an SPSS or Stata file. Export the table as CSV"],
  [/^\{\\rtf/, "rich text. Save it as plain text"],
  [/^\s*<(!doctype|html|\?xml|table)/i, "HTML or XML, such as a web page. Download the raw CSV"],
  [/^version https:\/\/git-lfs/, 'only a Git LFS pointer. Fetch the file with "git lfs pull"'],
];

/** The content tells the format. A file's extension is too often wrong, and a stream has none. */
async function openGrid(bytes: Bytes, request: Request): Promise<Grid> {
  const start = String.fromCharCode(...bytes.head.subarray(0, 64));
  if (start.startsWith("PK\x03\x04")) {
    return finished(await (await import("./workbook.ts")).openWorkbook(bytes, request), request);
  }
  if (request.sheet !== undefined) {
    throw refusal(request, {
      code: "no-workbook",
      reason: "this is not a workbook, so it has no sheets.",
      remedies: [{ purpose: "read it", option: "sheet", omit: true }],
    });
  }
  if (/^PAR1[^\t -~]/.test(start)) {
    return finished(await (await import("./parquet.ts")).openParquet(bytes, request), request);
  }
  const [, what] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw refusal(request, { code: "not-a-table", reason: `this is ${what}.` });

  const decoder = new Decoder(bytes, request), decoded = decoder.texts();
  const first: string = (await decoded.next()).value.replace(/^\ufeff+/, "");
  if (isBinary(first.slice(0, 4096))) {
    const reason = "this is not a kind of file that can be read. Save the table as CSV (UTF-8), " +
      "Parquet, JSON or xlsx.";
    // UTF-16 puts a zero beside each digit and comma.
    const values = [start[0] === "\0" ? "utf-16be" : "utf-16le"];
    const remedies = /^\0?([\t-~]\0){3}/.test(start)
      ? [{ purpose: "read it as UTF-16 text", option: "encoding", values }]
      : [];
    throw refusal(request, { code: "not-a-table", reason, remedies });
  }
  const texts = prepend(first, decoded);
  const openLines = looksLikeArff(first) ? openArff : openDelimited;
  const grid = looksLikeJson(first)
    ? await openJson(texts, bytes.file?.size, request)
    : await openLines(inWholeLines(texts, request.name), request);
  return decoder.guard(finished(grid, request));
}

function isBinary(sample: string): boolean {
  const controls = sample.match(/[\x01-\x08\x0e-\x19]/g)?.length ?? 0;
  return controls > 2 + sample.length / 50 || /^.?.?\0.?\0/s.test(sample);
}
