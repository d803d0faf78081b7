// What the readers refuse to attempt. docs/files.md states these figures.

const MIB = 2 ** 20;

/** Bytes of text or Parquet, after any gzip. */
export const MAX_FILE_BYTES = 16 * 1024 * MIB;
/** Characters in one line, or in one row whose quoted fields span several. */
export const MAX_LINE_LENGTH = 8 * MIB;
/** Columns in a table: room for a score for each of the most classes allowed, several times. */
export const MAX_COLUMNS = 20_000;
/** Bytes of a JSON document, which cannot be read in pieces. JSON Lines has no such limit. */
export const MAX_JSON_BYTES = 256 * MIB;
/** Values, lists and objects in a JSON document: a short one takes far more memory than text. */
export const MAX_JSON_VALUES = 60_000_000;
/** Cells of a sheet, up to its furthest value. */
export const MAX_SHEET_CELLS = 20_000_000;
/** Bytes of a sheet and its texts, unzipped; a full sheet of 1,048,576 rows and 5 columns fits. */
export const MAX_WORKBOOK_BYTES = 256 * MIB;
/** Bytes of Parquet that arrive as a stream, which must be held whole. */
export const MAX_PIPED_PARQUET_BYTES = 1024 * MIB;
/** Rows with scores, weights or counts, which are all kept in memory. Labels alone have no limit. */
export const MAX_KEPT_ROWS = 20_000_000;
/** Scores in all the columns of `scores` together. */
export const MAX_SCORES = 200_000_000;
/** Cells of a table that is read whole. */
export const MAX_CELLS = 50_000_000;
/** Rows that `mistakes` may ask for. */
export const MAX_MISTAKES = 10_000;
/** Different pairs of an actual and a predicted list of tags; rows, if most lists are new. */
export const MAX_TAG_PAIRS = 3_000_000;
/** Rows of a file that is joined to another. */
export const MAX_JOINED_ROWS = 5_000_000;
/** Files in a comparison. Each pair of them is tested. */
export const MAX_MODELS = 20;
/** Rows that are looked at for counts, repeated ids and other columns that no option names. */
export const GLANCED_ROWS = 50_000;
/** Reports that `by` may ask for. */
export const MAX_GROUPS = 1000;

/** A size as people say it: "256 MiB", "16 GiB". */
export function sizeInWords(bytes: number): string {
  return bytes >= 1024 * MIB ? `${bytes / (1024 * MIB)} GiB` : `${bytes / MIB} MiB`;
}
