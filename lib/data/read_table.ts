import { asRecords, origins, type TableRecord } from "../dataset/records.ts";
import { isDataFrame } from "../host/polars.ts";
import { counted } from "../text/format.ts";
import { asMissing, asNote, finding, note, type ReadingNote, refusal } from "./findings.ts";
import { MAX_CELLS } from "./limits.ts";
import { checkReadOptions } from "./check_options.ts";
import type { ReadOptions } from "./options.ts";
import {
  isIndexName,
  isNumber,
  missingTest,
  parseBoolean,
  parseNumber,
  tidy,
} from "./reader/cells.ts";
import { frameOf, type TypedColumn } from "./reader/frame.ts";
import { cellText, columnName, type Grid, plainInteger } from "./reader/grid.ts";
import { NumberColumn } from "./reader/numbers.ts";
import { withGrid } from "./reader/open.ts";
import type { DataFrame, Source } from "./types.ts";
import { quote, quoteSome } from "./wording.ts";

/** What {@linkcode readTable} found. */
export interface Table {
  /** The names of the columns, in order. */
  columns: string[];
  /** The rows as plain objects. */
  readonly records: TableRecord[];
  /** The same rows as a polars DataFrame. Only this needs polars, and loads it when first used. */
  readonly frame: DataFrame;
  /** What the reader chose, skipped or converted. */
  notes: ReadingNote[];
}

const CONVERTED = /^(String|Utf8|Categorical|Enum|U?Int|Float|Decimal)/;

/**
 * Reads a whole table from any ordinary file. A column that holds only numbers gives numbers, one
 * of only true and false gives booleans, and any other gives text. Gaps become `null`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readTable } from "@confusion/lab/data";
 *
 * const { records } = await readTable("data/penguins.csv", { missing: ["."] });
 * assertEquals(records.length, 344);
 * assertEquals(records[0]["Body Mass (g)"], 3750);
 * assertEquals(records.filter((penguin) => penguin.Sex === null).length, 11);
 * ```
 *
 * @param source A file's path, a Blob, a stream of bytes, or a polars DataFrame.
 * @param options Further marks for a gap, the sheet of a workbook, and so on.
 * @returns The rows, both as records and as a DataFrame.
 */
export async function readTable(source: Source, options: ReadOptions = {}): Promise<Table> {
  checkReadOptions("readTable", options);
  return await withGrid(source, options, async (grid) => {
    const { stored, places } = await readColumns(grid);
    const all = stored.map((cells, i) => typedColumn(grid, options, i, cells.splice(0), places));
    // Of a DataFrame's columns, those that are not converted keep their exact types.
    for (const [i, series] of isDataFrame(source) ? source.getColumns().entries() : []) {
      if (!CONVERTED.test(series.dtype.variant)) all[i].series = series;
    }
    const named = nameColumns(grid, all), columns = named.map(([name]) => name);
    let records: TableRecord[] | undefined, frame: DataFrame | undefined;
    const table = {
      columns: [...columns],
      get records(): TableRecord[] {
        return records ??= asRecords(columns, named.map(([, { values }]) => values));
      },
      get frame(): DataFrame {
        return frame ??= frameOf(named);
      },
      notes: grid.notes,
    };
    const { name, unit } = grid;
    origins.set(table, (row) => `${name}, ${unit} ${places[row]}`);
    return table;
  });
}

async function readColumns(grid: Grid): Promise<{ stored: unknown[][]; places: number[] }> {
  const stored = grid.columns.map((): unknown[] => []), places: number[] = [];
  // A number takes a fraction of the memory of its text, and this one gives the same text back.
  function compact(cell: unknown): unknown {
    if (typeof cell !== "string" || grid.typed || grid.decimalComma) return cell ?? null;
    const number = Number(cell);
    return Math.abs(number) < 2 ** 53 && String(number) === cell ? number : cell;
  }
  // The columns of a text file share their different texts.
  let known = { values: [] as readonly unknown[], cells: [] as unknown[] };
  for await (const batch of grid.batches([...grid.columns.keys()])) {
    const height = batch.places.length;
    if ((places.length + height) * stored.length > MAX_CELLS) {
      const reason = `there are more than ${counted(MAX_CELLS, "cell")}, too many to hold as a ` +
        "table. Keep only the rows and columns that you need.";
      throw refusal(grid, "too-large", reason);
    }
    for (let row = 0; row < height; row++) places.push(batch.places[row]);
    batch.columns.forEach(({ values, codes }, i) => {
      if (values !== known.values) known = { values, cells: [] };
      const { cells } = known;
      while (cells.length < values.length) cells.push(compact(values[cells.length]));
      for (let row = 0; row < height; row++) stored[i].push(cells[codes ? codes[row] : row]);
    });
  }
  if (places.length > 0) return { stored, places };
  throw refusal(grid, "empty", "there is a header but no rows.");
}

/** Leaves out an index and unnamed empty columns, and gives each of the rest a name of its own. */
function nameColumns(grid: Grid, all: TypedColumn[]): [string, TypedColumn][] {
  const hasHeader = grid.columns.some((name) => name !== "");
  const used = new Set(grid.columns), unclaimed = new Set(grid.columns);
  const renamed: string[] = [];
  const kept = all.flatMap((column, i): [string, TypedColumn][] => {
    const name = grid.columns[i], { type, values } = column;
    if (name === "" && values.every((value) => value === null)) return [];
    const isIndex = hasHeader && isIndexName(name) && (i === 0 || name !== "") &&
      type !== "String" && (type !== "Float64" || values.every(Number.isInteger)) &&
      new Set(values).size === values.length;
    if (isIndex) {
      const reason = `left out column ${i + 1}, which holds the row numbers of pandas or R.`;
      note(grid, "index-column", reason);
      return [];
    }
    if (name !== "" && unclaimed.delete(name)) return [[name, column]];
    let fresh = `${name} ${i + 1}`.trim();
    while (used.has(fresh)) fresh += "_";
    used.add(fresh);
    if (hasHeader) renamed.push(fresh);
    return [[fresh, column]];
  });
  const reason = `columns without a name of their own are called ${quoteSome(renamed)}.`;
  if (renamed.length > 0) note(grid, "renamed-columns", reason);
  return kept;
}

/** A column as numbers, booleans or text: the first that fits every one of its values. */
function typedColumn(
  grid: Grid,
  options: ReadOptions,
  column: number,
  stored: unknown[],
  places: number[],
): TypedColumn {
  // Parquet and DataFrames declare their types, so there text was meant to be text.
  const declared = grid.typed && grid.unit === "row" && typeof stored.find((one) => one !== null);
  const type = grid.storedTypes?.[column] ??
    (declared === "boolean" ? "Bool" : declared === "object" ? "Nested" : undefined);
  if (type) return { type, values: type === "Nested" ? stored.map(withoutBigInts) : stored };

  const isMissing = missingTest(options, grid.typed);
  const cells = stored.map((cell) => {
    if (Number.isFinite(cell) && !options.missing) return cell as number;
    const text = tidy(cellText(cell));
    return isMissing(text) ? null : Number.isFinite(cell) ? cell as number : text;
  });
  const texts = [...new Set(cells.filter((cell) => typeof cell === "string"))];
  const hasNumbers = cells.some((cell) => typeof cell === "number") || texts.some(isNumber);
  const as = (type: TypedColumn["type"], convert: (text: string) => unknown): TypedColumn => ({
    type,
    values: cells.map((cell) => cell === null ? null : convert(String(cell))),
  });
  if (declared === "string") return as("String", String);
  if (!hasNumbers) {
    const areBooleans = texts.length > 0 && texts.every((text) => parseBoolean(text) !== undefined);
    return areBooleans ? as("Bool", parseBoolean) : as("String", String);
  }

  const words = texts.filter((text) => !Number.isFinite(parseNumber(text)) && text !== "None");
  if (words.length > 0 && words.length < new Set(cells.filter((cell) => cell !== null)).size / 4) {
    const reason = `read ${columnName(grid, column)} as text, because ${grid.unit} ` +
      `${places[cells.indexOf(words[0])]} has ${quote(words[0])}.`;
    // Each column gets a note of its own.
    grid.notes.push(asNote(finding(grid, "column-as-text", reason, asMissing(words[0]))));
  }
  // As numbers, a postcode would lose its leading zero and a long ID its last digits.
  const isCode = (text: string): boolean =>
    /^0\d+$/.test(text) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
  if (words.length > 0 || texts.some(isCode)) return as("String", String);
  if (texts.length === 0) return { type: "Float64", values: cells };

  const reader = new NumberColumn(grid, options, column);
  const numbers = reader.read({ values: cells }, places);
  reader.finish();
  return { type: "Float64", values: Array.from(numbers, (one) => Number.isNaN(one) ? null : one) };
}

/** A value with its BigInts, however deep, as numbers or text. */
function withoutBigInts(value: unknown): unknown {
  if (typeof value === "bigint") return plainInteger(value);
  if (Array.isArray(value)) return value.map(withoutBigInts);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, withoutBigInts(one)]));
}
