import type * as polars from "nodejs-polars";

/**
 * polars' own type, under a name that `deno doc` does not try to document.
 *
 * @ignore
 */
export type DataFrame = polars.DataFrame;

/** Where a table comes from: a file's path, a Blob or File, a stream of bytes, or a DataFrame. */
export type Source = string | URL | Blob | ReadableStream<Uint8Array> | DataFrame;

export type { Dataset } from "../dataset/mod.ts";

export type { ReadingNote } from "./findings.ts";

/** Settings that every reader takes. */
export interface ReadOptions {
  /** Further texts that mean "no value", such as `["."]` or `["-999"]`. */
  missing?: readonly string[];
  /** Texts that usually mean "no value" but here are values, such as `["NA"]` for North America. */
  notMissing?: readonly string[];
  /** The sheet of a workbook, by name. Needed only if several could be meant. */
  sheet?: string;
  /** The encoding, such as `"shift_jis"`, of text that is not UTF-8, UTF-16 or Windows-1252. */
  encoding?: string;
  /** Called as the reading goes on. A stream has no `totalBytes`. */
  onProgress?: (progress: { bytes: number; totalBytes?: number }) => void;
}
