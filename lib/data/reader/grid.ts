// What every format's reader gives: a header, and then batches of plain columns.
import { quote } from "../wording.ts";
import type { Place, ReadingNote } from "../findings.ts";
import type { ReadOptions } from "../options.ts";

/**
 * One column of a batch. Text files and workbooks hold text as it was typed, and other sources
 * whatever they store: numbers, booleans, dates, lists. A gap is null, undefined or "".
 */
export interface Column {
  values: readonly unknown[];
  /** If present, row i holds `values[codes[i]]`, and `values` may hold more than this batch uses. */
  codes?: Int32Array;
  /** In a text file, where the cells stand. `values` and `codes` are then made only when used. */
  spans?: Spans;
  /** If `values` refuses a cell that cannot be read: the column as it is, to be shown only. */
  unchecked?: Column;
  /** Says that later batches need not have its values, which in Parquet saves reading them. */
  release?(): void;
}

/** Row i is `text.slice(starts[i], ends[i])`, or `others[~starts[i]]` if its start is negative. */
export interface Spans {
  text: string;
  /** A byte for each character, as a loop reads those faster: 128 or more beyond ASCII. */
  bytes: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  others: string[];
}

/** Some rows of a table. Its codes and places are written over when the next batch is asked for. */
export interface Batch {
  /** The line, row or record at which each row stands in its source, counted from 1. */
  places: ArrayLike<number>;
  /** In the order in which they were asked for. */
  columns: Column[];
  /** In a source with types: the cells of any other column, if they may be text. */
  peek?(column: number): readonly unknown[] | Promise<readonly unknown[]>;
}

/** A table as it stands in its source, whatever the format. */
export interface Grid {
  /** The source, as messages call it. */
  name: string;
  /** What a place is. */
  unit: NonNullable<Place["unit"]>;
  /** The names in the header, tidied. An unnamed column has "". */
  columns: string[];
  /** Where the header stands, in a text file or a sheet. */
  headerPlace?: number;
  /** Whether the source has types and nulls of its own, so that the text "NA" is only text. */
  typed: boolean;
  /** Whether "1,234" is known to be a little over one. */
  decimalComma: boolean;
  /** For dates and times, which of polars' types the source stores each column as. */
  storedTypes?: ("Date" | "Datetime" | "Time" | undefined)[];
  /** For a table that is made of several sources: where a row's cell really stands. */
  origin?(at: number, column: number): Required<Place>;
  /** Complete only once every batch has been read. */
  notes: ReadingNote[];
  /**
   * The rows, a piece at a time. Columns that are not asked for cannot be at fault. A line of text
   * that may or may not be a row waits until all others have been given; then `isRow` judges its
   * cells, and it comes last.
   */
  batches(
    columns: readonly number[],
    isRow?: (cells: string[]) => boolean,
  ): AsyncIterable<Batch> | Iterable<Batch>;
}

/** What the caller knows of the table, which helps to find it among titles and comments. */
export interface Expectation {
  /** Whether this is the name of a column that the caller looks for. */
  isWanted?: (name: string) => boolean;
  /** The columns that the user has named. */
  named?: readonly string[];
  /** The table is this many numbers a row, with or without a header, and # starts a comment. */
  numbers?: number;
  /** Values that are data, whatever else they look like. */
  labels?: readonly unknown[];
  /** The cells are lists of tags, so an empty row is a sample that has none. */
  multilabel?: boolean;
  /** Rows with a gap will be left out, so a note under the table does no harm. */
  dropMissing?: boolean;
}

/** All that a format's reader is given. */
export interface Request extends ReadOptions, Expectation {
  name: string;
}

/** A column's values, one for each row. */
export function cellsOf({ values, codes }: Column): readonly unknown[] {
  return codes ? Array.from(codes, (code) => values[code]) : values;
}

/** One cell, at no cost for the others, and without any refusal. */
export function cellAt(column: Column, row: number): unknown {
  if (column.unchecked) return cellAt(column.unchecked, row);
  if (!column.spans) return column.values[column.codes ? column.codes[row] : row];
  const { text, starts, ends, others } = column.spans;
  return starts[row] < 0 ? others[~starts[row]] : text.slice(starts[row], ends[row]);
}

/**
 * The same grid, in which a column with a faulty cell is refused if its values are used, but not if
 * it is only shown. `faultOf` gives what makes the refusal. Cells are looked at while `isNeeded`.
 */
export function withFaults(
  grid: Grid,
  faultOf: (cell: unknown, column: number, at: number) => (() => Error) | undefined,
  isNeeded = (): boolean => true,
): Grid {
  function checked(unchecked: Column, column: number, places: Batch["places"]): Column {
    for (let row = 0; row < places.length; row++) {
      const fault = faultOf(cellAt(unchecked, row), column, places[row]);
      if (!fault) continue;
      return {
        unchecked,
        get values(): never {
          throw fault();
        },
      };
    }
    return unchecked;
  }
  const batches: Grid["batches"] = async function* (wanted, isRow) {
    for await (const { places, columns } of grid.batches(wanted, isRow)) {
      const check = (one: Column, i: number): Column => checked(one, wanted[i], places);
      yield { places, columns: isNeeded() ? columns.map(check) : columns };
    }
  };
  return { ...grid, batches };
}

/** So few that a batch's arrays stay in the processor's cache. */
export function rowsInABatch(columns: number): number {
  return Math.max(128, Math.floor(2 ** 14 / Math.max(1, columns)));
}

/** The start of a grid for a source that has types. */
export function typedSource(
  { name }: Request,
  unit: Grid["unit"],
): Omit<Grid, "columns" | "batches"> {
  return { name, unit, typed: true, decimalComma: false, notes: [] };
}

/** Gives a column's cells in the rows from `start` up to `end`. */
export type ReadCells = (column: number, start: number, end: number) => readonly unknown[];

/** Cuts columns that are in memory into batches. Unless told otherwise, places count from 1. */
export function* inBatches(
  height: number,
  wanted: readonly number[],
  read: ReadCells,
  placeOf = (row: number): number => row + 1,
): Generator<Batch> {
  const size = rowsInABatch(wanted.length);
  for (let start = 0; start < height; start += size) {
    const end = Math.min(start + size, height);
    const places = new Uint32Array(end - start).map((_, i) => placeOf(start + i));
    const peek = (column: number): readonly unknown[] => read(column, start, end);
    yield { places, columns: wanted.map((column) => ({ values: peek(column) })), peek };
  }
}

/** The same for rows of text. */
export function rowsInBatches(
  rows: { place: number; cells: string[] }[],
  wanted: readonly number[],
  valueOf: (cell: string, column: number) => unknown,
): Generator<Batch> {
  const read: ReadCells = (column, start, end) =>
    rows.slice(start, end).map(({ cells }) => valueOf(cells[column], column));
  return inBatches(rows.length, wanted, read, (row) => rows[row].place);
}

/** Any value as text: a gap is "", a date is ISO, and a list or an object is JSON. */
export function cellText(value: unknown): string {
  if (typeof value === "string") return value.toWellFormed();
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value !== "object") return String(value);
  return JSON.stringify(
    value,
    (_, inner) => typeof inner === "bigint" ? plainInteger(inner) : inner,
  );
}

/** An integer as a number, or as text if a number would lose its last digits. */
export function plainInteger(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** A column as messages call it. */
export function columnName(grid: Pick<Grid, "columns">, column: number): string {
  return `column ${grid.columns[column] ? quote(grid.columns[column]) : column + 1}`;
}

/** A column as an option would name it. */
export function nameOrNumber(grid: Pick<Grid, "columns">, column: number): string {
  return grid.columns[column] || String(column + 1);
}
