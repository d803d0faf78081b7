/**
 * From records to rows of numbers: the split, the classes and the encoder. It reads no files and
 * loads no package, so that both the reader and a saved classifier can stand on it.
 *
 * @module
 */
export { chooseRows, type ChosenRows, COLUMN_OPTIONS } from "./choose_rows.ts";
export { encodeRecord, featureNamesOf, isEncoder, refuseMarks } from "./encoder.ts";
export { rowsOf, takeLatest, type Unit } from "./parts.ts";
export { asRecords, origins, placeIn, recordsIn, valueIn } from "./records.ts";
export { encoderOfRows, trainingSet } from "./training_set.ts";
export type { Rows, TableRecord } from "./records.ts";
export type { Encoder, FeatureEncoding } from "./encoder.ts";
export type { ColumnChoice } from "./choose_rows.ts";
export type { Dataset, SplitTable, TablePart, TrainingSetOptions } from "./training_set.ts";
