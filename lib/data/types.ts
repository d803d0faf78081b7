import type * as polars from "nodejs-polars";

/**
 * polars' own type, under a name that `deno doc` does not try to document.
 *
 * @ignore
 */
export type DataFrame = polars.DataFrame;

/** Where a table comes from: a file's path, a Blob or File, a stream of bytes, or a DataFrame. */
export type Source = string | URL | Blob | ReadableStream<Uint8Array> | DataFrame;
