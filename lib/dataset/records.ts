// A table as plain records, wherever it came from.
import { isDataFrame } from "../host/polars.ts";
import type { Label } from "../metrics/label.ts";
import { describe } from "../text/format.ts";

/** One row of a table, by column name. A gap is `null`. */
export type TableRecord = Record<string, string | number | boolean | null>;

/** An array of records, what `readTable` gave, or a polars DataFrame. */
export type Rows =
  | readonly object[]
  | { readonly records: readonly object[] }
  | { getColumns(): unknown[] };

/** For messages: where in its file each row of a table stands. */
export const origins: WeakMap<object, (row: number) => string> = new WeakMap();

/** A row's file and line if they are known, or else its index. */
export function placeIn(rows: Rows, row: number): string {
  return origins.get(rows)?.(row) ?? `the row at index ${row}`;
}

/** Columns of values as one plain object for each row. */
export function asRecords(names: string[], columns: unknown[][]): TableRecord[] {
  return (columns[0] ?? []).map((_, row) =>
    Object.fromEntries(names.map((name, i) => [name, columns[i][row]])) as TableRecord
  );
}

/** The records of a table, a DataFrame or an array. */
export function recordsIn(caller: string, rows: Rows): readonly TableRecord[] {
  if (isDataFrame(rows)) {
    const columns = rows.getColumns().map((series) => [...series.toArray()].map(withoutBigInt));
    return asRecords(rows.columns, columns);
  }
  const records = (rows as { records?: unknown })?.records ?? rows;
  if (!Array.isArray(records)) {
    throw new TypeError(
      `${caller}: needs a table, as from await readTable(path), or an array of records, but got ` +
        `${describe(rows)}. Write a single record as [record].`,
    );
  }
  const stray = records.findIndex((record) => typeof record !== "object" || record === null);
  if (stray < 0) return records;
  throw new TypeError(
    `${caller}: ${placeIn(rows, stray)} is ${describe(records[stray])}, but must be a record, ` +
      "such as { age: 30 }.",
  );
}

/** A record's value as JSON can hold it: `null` for a gap, `undefined` if it has no such column. */
export function valueIn(record: TableRecord, column: string): Label | null | undefined {
  // Every object seems to have a "constructor".
  if (column in Object.prototype && !Object.hasOwn(record, column)) return undefined;
  const value = withoutBigInt(record[column]);
  if (value === null || value === "" || Number.isNaN(value)) return null;
  if (value instanceof Date) return value.toJSON();
  return typeof value === "object" ? JSON.stringify(value) : value as Label | undefined;
}

function withoutBigInt(value: unknown): unknown {
  return typeof value === "bigint" ? Number(value) : value;
}
