/**
 * Files to datasets and predictions. One reader takes CSV and its relatives as people really save
 * them, Parquet, JSON, xlsx and polars DataFrames. A Blob needs no permission, and a path only
 * `--allow-read`.
 *
 * @module
 */
export { InputError, OptionError } from "./findings.ts";
export type { Finding, Place, ReadingNote, Remedy } from "./findings.ts";
export { decodePeople, encodePerson, loadPeople, type People, type Person } from "./people.ts";
export { readPredictions } from "./predictions/read_predictions.ts";
export type { OddRowKind, PredictionColumns, PredictionOptions, ReadOptions } from "./options.ts";
export type { Predictions, PredictionSet, Reading, TagPredictions } from "./predictions/types.ts";
export { readTable, type Table } from "./read_table.ts";
export type { ColumnChoice } from "../dataset/choose_rows.ts";
export type { Encoder, FeatureEncoding } from "../dataset/encoder.ts";
export type { Rows, TableRecord } from "../dataset/records.ts";
export {
  type Dataset,
  type SplitTable,
  type TablePart,
  trainingSet,
  type TrainingSetOptions,
} from "../dataset/training_set.ts";
export type { Source } from "./types.ts";
