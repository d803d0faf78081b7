/**
 * Files to datasets and predictions. One reader takes CSV and its relatives as people really save
 * them, Parquet, JSON, xlsx and polars DataFrames. A Blob needs no permission, and a path only
 * `--allow-read`.
 *
 * @module
 */
export { type Finding, InputError, OptionError, type Place, type Remedy } from "./findings.ts";
export { decodePeople, encodePerson, loadPeople, type People, type Person } from "./people.ts";
export { readPredictions } from "./predictions/read_predictions.ts";
export type {
  PredictionColumns,
  PredictionOptions,
  Predictions,
  PredictionSet,
  Reading,
  TagPredictions,
} from "./predictions/types.ts";
export type { OddRowKind } from "./options.ts";
export { readTable, type Table } from "./read_table.ts";
export {
  type ColumnChoice,
  type Encoder,
  type FeatureEncoding,
  type Rows,
  type SplitTable,
  type TablePart,
  type TableRecord,
  trainingSet,
  type TrainingSetOptions,
} from "../dataset/mod.ts";
export type { Dataset, ReadingNote, ReadOptions, Source } from "./types.ts";
