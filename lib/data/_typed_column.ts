import type { TypedColumn } from "./_frame_of.ts";
import { quote } from "./wording.ts";
import { isNumber, missingTest, parseBoolean, parseNumber, tidy } from "./reader/cells.ts";
import { asMissing, cellText, columnName, type Grid, note, type Request } from "./reader/grid.ts";
import { NumberColumn } from "./reader/numbers.ts";

/** A column as numbers, booleans or text: the first that fits every one of its values. */
export function typedColumn(
  grid: Grid,
  request: Request,
  column: number,
  stored: unknown[],
  places: number[],
): TypedColumn {
  // Parquet and DataFrames declare their types, so there text was meant to be text.
  const declared = grid.typed && grid.unit === "row" && typeof stored.find((one) => one !== null);
  const type = grid.storedTypes?.[column] ??
    (declared === "boolean" ? "Bool" : declared === "object" ? "Nested" : undefined);
  if (type) return { type, values: type === "Nested" ? stored.map(withoutBigInts) : stored };

  const isMissing = missingTest(request, grid.typed);
  const cells = stored.map((cell) => {
    if (Number.isFinite(cell) && !request.missing) return cell as number;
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
    const notes: Grid["notes"] = []; // each column gets its own
    note({ notes }, { code: "column-as-text", reason, remedies: [asMissing(words[0])] });
    grid.notes.push(...notes);
  }
  // As numbers, a postcode would lose its leading zero and a long ID its last digits.
  const isCode = (text: string): boolean =>
    /^0\d+$/.test(text) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
  if (words.length > 0 || texts.some(isCode)) return as("String", String);
  if (texts.length === 0) return { type: "Float64", values: cells };

  const reader = new NumberColumn(grid, request, column);
  const numbers = reader.read({ values: cells }, places);
  reader.finish();
  return { type: "Float64", values: Array.from(numbers, (one) => Number.isNaN(one) ? null : one) };
}

/** A value with its BigInts, however deep, as numbers. */
function withoutBigInts(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(withoutBigInts);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, withoutBigInts(one)]));
}
