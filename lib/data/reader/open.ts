// deno-lint-ignore-file no-control-regex
// Tells what a source is, and hands it to the reader of its format.
import { FileError, type OpenFile, type Path } from "../../host/file_store.ts";
import { files, fullPath, openFile } from "../../host/files.ts";
import { isDataFrame } from "../../host/polars.ts";
import { describe, printable } from "../../text/format.ts";
import { omitting, refusal, remedy } from "../findings.ts";
import type { ReadOptions } from "../options.ts";
import type { Source } from "../types.ts";
import { looksLikeArff, openArff } from "./arff.ts";
import { type Bytes, openBytes, prepend } from "./bytes.ts";
import { foldName } from "./cells.ts";
import { openDelimited } from "./delimited.ts";
import { openDataFrame } from "./frame.ts";
import type { Expectation, Grid, Request } from "./grid.ts";
import { looksLikeJson, openJson } from "./json.ts";
import { withoutTotals } from "./odd_rows.ts";
import { startsOf, withPaths } from "./paths.ts";
import { Decoder, inWholeLines } from "./text.ts";

/** The one reader: opens any source as a grid, lets `use` read it, and closes it again. */
export async function withGrid<T>(
  source: Source,
  options: ReadOptions & Expectation,
  use: (grid: Grid) => Promise<T>,
): Promise<T> {
  // The header has only the start of a path.
  const starts = new Set(options.named?.flatMap(startsOf).filter(Boolean));
  const isWanted = options.isWanted &&
    ((name: string): boolean => options.isWanted!(name) || starts.has(foldName(name)));
  const request = { ...options, isWanted, name: nameOf(source) };
  if (isDataFrame(source)) return await use(finished(openDataFrame(source, request), request));
  const file = source instanceof ReadableStream ? undefined : await fileOf(source, request);
  const reader = (file?.stream() ?? source as ReadableStream<Uint8Array>).getReader();
  try {
    return await use(await openGrid(await openBytes(reader, file, request), request));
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
  if (/^(https?|ftp|s3|gs):\/\//.test(String(source))) {
    throw refusal(
      request,
      "cannot-open",
      "this is an address. Download the file, and give its path.",
    );
  }
  return await openFile(source).catch(async (cause) => {
    if (!(cause instanceof FileError)) throw cause;
    throw refusal({ ...request, cause }, "cannot-open", await whyNot(source as Path, cause));
  });
}

async function whyNot(path: Path, { reason, isMissing }: FileError): Promise<string> {
  const inside = await files().list(path).catch(() => []);
  if (inside.some((name) => /\.parquet$|^[^=]+=/.test(name))) {
    return "this is a folder of Parquet parts. Save them as one file, such as with " +
      'pandas.read_parquet(folder).to_parquet("all.parquet").';
  }
  const full = typeof path === "string" ? fullPath(path) : path;
  const where = full === path ? "" : `It was looked for at ${printable(String(full))}. `;
  return isMissing
    ? `${reason}. ${where}Check the spelling and the folder.`
    : `${reason}. Give the path of a file that you may read, and close any program that has it open.`;
}

/** How files start that are no tables, or not ones we read, and what to do about each. */
const UNREADABLE: Record<string, RegExp> = {
  "an old .xls workbook, or one with a password. Save it as plain xlsx": /^\xd0\xcf.\xe0/,
  "a PDF document. Export the table itself as CSV": /^%PDF-/,
  "a NumPy or pickle file. Write it with DataFrame.to_csv": /^\x93NUMPY|^\x80[^ -~]/,
  "an Arrow, Feather, Avro or ORC file. Save it as Parquet":
    /^(ARROW1|FEA1|Obj\x01|ORC[^ -~]|\xff{4})/,
  "a picture or a video. Export the table itself as CSV":
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|\0{3}.ftyp)/s,
  "an archive that is not gzip. Unpack it first":
    /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/,
  "an SQLite database. Export the table as CSV": /^SQLite format/,
  "an HDF5 or MATLAB file. Export the table as CSV": /^\x89HDF|^MATLAB \d/,
  "saved by R. Write the table with write.csv": /^(RDX\d\n)?X\n\0/,
  "an SPSS or Stata file. Export the table as CSV": /^\$FL[23]|^<stata_dta>/,
  "rich text. Save it as plain text": /^\{\\rtf/,
  "HTML or XML, such as a web page. Download the raw CSV": /^\s*<(!doctype|html|\?xml|table)/i,
  'only a Git LFS pointer. Fetch the file with "git lfs pull"': /^version https:\/\/git-lfs/,
};

/** The content tells the format. A file's extension is too often wrong, and a stream has none. */
async function openGrid(bytes: Bytes, request: Request): Promise<Grid> {
  const start = String.fromCharCode(...bytes.head.subarray(0, 64));
  if (start.startsWith("PK\x03\x04")) {
    return finished(await (await import("./workbook.ts")).openWorkbook(bytes, request), request);
  }
  if (request.sheet !== undefined) {
    const reason = "this is not a workbook, so it has no sheets.";
    throw refusal(request, "no-workbook", reason, omitting("read it", "sheet"));
  }
  if (/^PAR1[^\t -~]/.test(start)) {
    return finished(await (await import("./parquet.ts")).openParquet(bytes, request), request);
  }
  const what = Object.keys(UNREADABLE).find((what) => UNREADABLE[what].test(start));
  if (what) throw refusal(request, "not-a-table", `this is ${what}.`);

  const decoder = new Decoder(bytes, request), decoded = decoder.texts();
  const first: string = (await decoded.next()).value.replace(/^\ufeff+/, "");
  if (isBinary(first.slice(0, 4096))) {
    const reason = "this is not a kind of file that can be read. Save the table as CSV (UTF-8), " +
      "Parquet, JSON or xlsx.";
    // UTF-16 puts a zero beside each digit and comma.
    const asUtf16 = /^\0?([\t-~]\0){3}/.test(start) &&
      remedy("read it as UTF-16 text", "encoding", start[0] === "\0" ? "utf-16be" : "utf-16le");
    throw refusal(request, "not-a-table", reason, asUtf16);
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
