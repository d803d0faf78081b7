// Tables of any records, whose numbers are still to be written.
import { checkOptions, isList } from "../metrics/checks/door.ts";
import { describe, fixed, labelText, printable } from "../text/format.ts";
import { cell, tableView, words } from "./cells.ts";
import type { MadeView, View } from "./view.ts";

/** How to lay out a table. */
export interface TableOptions {
  /** A heading above it. */
  title?: string;
  /** The most rows to show. The default is 30; the table says how many there are. */
  limit?: number;
  /** The most decimals to show. The default is 4. */
  digits?: number;
}

/**
 * A table with a row for each record (or list) and a column for each field.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { table } from "@confusion/lab/display";
 *
 * assertEquals(table([{ name: "cat", recall: 2 / 3 }]).text, "name  recall\ncat   0.6667");
 * ```
 */
export function table(records: readonly object[], options: TableOptions = {}): View {
  return recordTable(records, options);
}

/** {@linkcode table}, for other views to build on. `rowCount` is for records that are a sample. */
export function recordTable(
  records: readonly object[],
  options: TableOptions = {},
  rowCount: number = records?.length,
): MadeView {
  checkOptions("table", options, ["title", "limit", "digits"]);
  const { title, limit = 30, digits = 4 } = options;
  if (!Array.isArray(records) || records.some((row) => typeof row !== "object" || row === null)) {
    const example = '[{ name: "cat", recall: 0.5 }]';
    throw new TypeError(
      `table: needs a list of records, as in ${example}, not ${describe(records)}.`,
    );
  }
  if (!(limit >= 1) || !Number.isInteger(digits) || digits < 0 || digits > 20) {
    throw new RangeError("table: limit must be 1 or more, and digits a whole number from 0 to 20.");
  }
  const shown = records.slice(0, limit) as Record<string, unknown>[];
  const names = [...new Set(shown.flatMap((record) => Object.keys(record)))];
  const columns = names.map((name) => {
    const values = shown.map((record) => record[name]);
    const isNumeric = values.some((value) => ["number", "bigint"].includes(typeof value));
    return formatColumn(values, digits).map((text) =>
      (isNumeric ? cell : words)(printable(name), text)
    );
  });
  const rest = rowCount > shown.length ? `The first ${shown.length} of ${rowCount} rows.` : "";
  const rows = shown.map((_, row) => columns.map((column) => column[row]));
  return tableView(rows, { title, footer: rowCount === 0 ? "No rows." : rest });
}

/** A number with fixed decimals, unless those would make a small one pass for 0. */
export function formatNumber(value: number, decimals: number = 4): string {
  const isTiny = decimals > 0 && value !== 0 && Math.abs(value) < 0.5 * 10 ** -decimals;
  return isTiny ? value.toExponential(3) : fixed(value, decimals);
}

/** Measured values, such as 39.1, keep their own decimals; computed ones all get `digits`. */
function formatColumn(values: readonly unknown[], digits: number): string[] {
  const numbers = values.filter((value): value is number => Number.isFinite(value));
  const areMeasured = numbers.every((one) => Number(one.toFixed(1)) === one && Math.abs(one) > 1);
  const decimals = numbers.every(Number.isInteger) ? 0 : Math.min(areMeasured ? 1 : digits, digits);
  const format = (value: unknown): string => {
    if (value === undefined) return "";
    if (value === null) return "–";
    if (typeof value === "number") return formatNumber(value, decimals);
    if (isList(value)) return formatColumn(Array.from(value), digits).join(" ");
    if (value instanceof Date) return value.toJSON() ?? "–";
    if (typeof value !== "object") return value === "" ? "" : labelText(String(value));
    if (!isRecord(value)) return "…";
    return Object.entries(value).map(([name, inner]) =>
      `${printable(name)} ${inner instanceof Object ? "…" : formatColumn([inner], digits)[0]}`
    ).join(", ");
  };
  return values.map(format);
}

/** Whether an object is plain data, as opposed to an instance of some class. */
export function isRecord(value: object): boolean {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    !Object.values(value).some((field) => typeof field === "function");
}
