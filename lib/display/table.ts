import { checkOptions, isList } from "../metrics/checks/door.ts";
import { alignColumns, describe, fixed, labelText, printable } from "../text/format.ts";
import { blue, CELL, grey, markup, ROW, RULE, SMALL, TABLE } from "./html.ts";
import { MadeView, titled, type View } from "./view.ts";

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
    throw new TypeError(
      `table: needs a list of records, as in [{ name: "cat", recall: 0.5 }], not ${
        describe(records)
      }.`,
    );
  }
  if (!(limit >= 1) || !Number.isInteger(digits) || digits < 0 || digits > 20) {
    throw new RangeError("table: limit must be 1 or more, and digits a whole number from 0 to 20.");
  }
  const shown = records.slice(0, limit) as Record<string, unknown>[];
  const names = [...new Set(shown.flatMap((record) => Object.keys(record)))];
  const columns = names.map((name) => shown.map((record) => record[name]));
  const texts = columns.map((values) => formatColumn(values, digits));
  const rows = shown.map((_, row) => texts.map((column) => column[row]));
  const footer = rowCount > shown.length
    ? `The first ${shown.length} of ${rowCount} rows.`
    : rowCount === 0
    ? "No rows."
    : undefined;
  const words = columns.flatMap((values, column) => values.some(isNumeric) ? [] : [column]);
  return tableView({ title, rows: [names.map(printable), ...rows], words, footer });
}

/** A number with fixed decimals, unless those would make a small one pass for 0. */
export function formatNumber(value: number, decimals: number = 4): string {
  const isTiny = decimals > 0 && value !== 0 && Math.abs(value) < 0.5 * 10 ** -decimals;
  return isTiny ? value.toExponential(3) : fixed(value, decimals);
}

function isNumeric(value: unknown): boolean {
  return typeof value === "number" || typeof value === "bigint";
}

/** Measured values, such as 39.1, keep their own decimals; computed ones all get `digits`. */
function formatColumn(values: readonly unknown[], digits: number): string[] {
  const numbers = values.filter((value): value is number => Number.isFinite(value));
  const decimals = numbers.every(Number.isInteger)
    ? 0
    : numbers.every((value) => Number(value.toFixed(1)) === value && Math.abs(value) > 1)
    ? Math.min(1, digits)
    : digits;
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

/** A table of ready text. */
export interface Table {
  title?: string;
  /** The headings first. */
  rows: string[][];
  /** The columns of words, which start at the left. By default only the first. */
  words?: number[];
  footer?: string;
  /** How many rows stand above a rule, under which the rest sum them up. */
  ruleAbove?: number;
  /** A column of shares, which are also drawn as bars. */
  bars?: number;
}

export function tableView(table: Table): MadeView {
  const { title, rows: lines, words = [0], footer, ruleAbove, bars } = table;
  const [headings, ...rows] = lines;
  const isLeft = (column: number): boolean => words.includes(column);
  const style = (column: number): string =>
    `${CELL};text-align:${isLeft(column) ? "left" : "right"}`;
  const head = headings.map((heading, column) =>
    markup`<th scope="col" style="${style(column)};border-bottom:${RULE}">${heading}</th>`
  );
  const body = rows.map((row, index) => {
    const rule = index === ruleAbove ? `;border-top:${RULE}` : "";
    const cells = row.map((cell, column) =>
      markup`<td style="${style(column) + rule}${column === bars && bar(cell)}">${cell}</td>`
    );
    return markup`<tr style="${ROW}">${cells}</tr>`;
  });
  const text = alignColumns(lines.map((row) => row.map(printable)), isLeft).split("\n");
  if (ruleAbove !== undefined) text.splice(ruleAbove + 1, 0, "");
  const view = new MadeView(
    [...text, ...footer ? [printable(footer)] : []].join("\n"),
    markup`<table style="${TABLE}"><thead style="border:none"><tr style="${ROW}">${head}</tr></thead><tbody>${body}</tbody></table>${
      footer && markup`<div style="${SMALL};margin-top:4px">${footer}</div>`
    }`,
  );
  return titled(title, view);
}

function bar(share: string): string {
  const end = `${Math.round(Number(share) * 100) || 0}%`;
  return `;background:linear-gradient(90deg,${blue(0.7)} ${end},${grey(0.2)} ${end}) ` +
    "no-repeat right 10px bottom 2px/44px 3px";
}

/** Whether an object is plain data, as opposed to an instance of some class. */
export function isRecord(value: object): boolean {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
    !Object.values(value).some((field) => typeof field === "function");
}
