/**
 * All that differs between Deno and a browser: where output goes, and where files are kept. A
 * kernel in a browser calls `setSink` and `setFileStore` before it runs a cell.
 *
 * @module
 */
export { FileError, type FileStore, type OpenFile, type Path } from "./file_store.ts";
export {
  bytesOf,
  type Contents,
  files,
  fullPath,
  openFile,
  setFileStore,
  writeFile,
} from "./files.ts";
export { type MimeBundle, mimeBundle, output, setSink, silently, type Sink } from "./output.ts";
export { isDataFrame, loadPolars, type Polars } from "./polars.ts";
export { inBackground, inspect, isBrowser } from "./runtime.ts";
