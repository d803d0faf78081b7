// What the text of one cell means.
import type { ReadOptions } from "../options.ts";

/** A cell without padding, and with accents composed, as macOS stores them apart. */
export function tidy(cell: string = ""): string {
  if (!/[^ -~]/.test(cell)) return cell.trim();
  // NUL pads fixed-width exports; a byte-order mark survives in files that were joined.
  return cell.replaceAll("\0", "").replaceAll("\ufeff", "").trim().normalize("NFC");
}

// How R, pandas, NumPy and databases write "no value".
const MARKERS = /^(NA|N\/A|n\/a|<NA>|[+-]?(NaN|nan|NAN)|NaT|NULL|null|\\N)$/;

// The errors of Excel, Sheets and LibreOffice. A pattern for any "#WORD!" would take hashtags too.
const ERRORS = "NULL|NUM|REF|NAME|VALUE|DIV/0|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|" +
  "PYTHON|EXTERNAL|TIMEOUT|ERROR|WERT|BEZUG|ZAHL|ÜBERLAUF|VALEUR|NOM|NOMBRE|VALOR|VALORE|NOME|RIF";
const SPREADSHEET_ERROR = new RegExp(
  `^(#(N/[AD]|NV|GETTING_DATA|[¡¿]?(${ERRORS})[!?])|Err:5\\d\\d)$`,
);

/** A test of whether a tidied cell has no value. */
export function missingTest(options: ReadOptions, typed: boolean): (text: string) => boolean {
  const further = new Set(options.missing?.map(tidy));
  // A column with a gap turns to floats, and its -999 to -999.0.
  const numbers = [...further].map(parseNumber).filter(Number.isFinite);
  const exempt = new Set(options.notMissing?.map(tidy));
  return (text) =>
    text === "" || further.has(text) ||
    (numbers.length > 0 && !/^0\d/.test(text) && numbers.includes(parseNumber(text))) ||
    (!typed && (MARKERS.test(text) || SPREADSHEET_ERROR.test(text)) && !exempt.has(text));
}

/** A number as programs write it. */
export const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The number in a tidied cell, with a decimal point or comma or a percent sign; else NaN. */
export function parseNumber(text: string): number {
  if (DECIMAL.test(text)) return Number(text);
  // NFKC turns full-width digits into plain ones, but also "10²" into "102".
  const narrow = text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  const plain = withoutGrouping(narrow.replace("\u2212", "-")).replace(",", ".");
  if (!plain.endsWith("%")) return DECIMAL.test(plain) ? Number(plain) : NaN;
  const percent = plain.slice(0, -1).trimEnd();
  if (!DECIMAL.test(percent)) return NaN;
  // Moving the exponent is exact where dividing is not: 0.7% must equal a threshold of 0.007.
  const [digits, exponent = "0"] = percent.split(/e/i);
  return Number(`${digits}e${Number(exponent) - 2}`);
}

/** Takes out thousands separators where they can be nothing else: 1 234, 1,234.5 and 1.234.567. */
function withoutGrouping(text: string): string {
  const match = /^[+-]?[1-9]\d{0,2}([ \u00a0\u202f'’.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/
    .exec(text);
  return match && !mayGroupThousands(text) ? text.replaceAll(match[1], "") : text;
}

/** Whether these cells show that "1,234" is a little over one. Semicolons suggest it. */
export function usesDecimalComma(cells: string[], hasSemicolons: boolean): boolean {
  if (cells.some((cell) => /^-?\d+,\d+$/.test(cell) && !mayGroupThousands(cell))) return true;
  return hasSemicolons && !cells.some((cell) => /^-?\d+\.\d+$/.test(cell));
}

/** Whether a tidied cell holds a number. */
export function isNumber(text: string): boolean {
  return !Number.isNaN(parseNumber(text));
}

/** Whether a number could be read a thousand times larger, as "1,234" and "1.234" can. */
export function mayGroupThousands(text: string): boolean {
  return /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

/** The boolean in a tidied cell, in any letter case. */
export function parseBoolean(text: string): boolean | undefined {
  return /^true$/i.test(text) ? true : /^false$/i.test(text) ? false : undefined;
}

/** Milliseconds as a time of day or a duration: "09:30:00". */
export function clockText(time: number): string {
  const hours = String(Math.floor(time / 36e5)).padStart(2, "0");
  return hours + new Date(time).toJSON().slice(13).replace(/(\.000)?Z/, "");
}

/** A column name with letter case and punctuation taken out: "Y True" and "y_true" are one. */
export function foldName(name: string): string {
  return tidy(name).toLowerCase().replace(/[\s_.-]/g, "");
}

/** Whether a first column of this name holds the row numbers of pandas or R. */
export function isIndexName(name: string): boolean {
  return /^(|unnamed: 0|\.\.\.1|__index_level_0__)$/i.test(name);
}

/** Whether a line is no row at all: blank, a code fence, a rule, or psql's "(7 rows)". */
export function isDecoration(line: string): boolean {
  const text = line.trim();
  return text === "" || /^(```\w*|\(\d+ rows?\))$/.test(text) ||
    (/^[-=+|: ]+$/.test(text) && /---|===/.test(text));
}

/** Whether a line is surely a comment. "#1" and "#N/A" may be labels; "# note" is not. */
export function isComment(line: string): boolean {
  return /^\s*#([ #]|$)/.test(line);
}

/** Whether a JSON value is an object. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** JSON as programs really write it. */
export function parseJson(text: string): unknown {
  try {
    if (!/[^.\d]\d{16}/.test(text)) return JSON.parse(text);
  } catch { /* it may yet be mended */ }
  return JSON.parse(mended(text));
}

/**
 * Python writes NaN and Infinity, which JSON does not have. Integers too long for a double would
 * merge in silence, so they become text.
 */
function mended(text: string): string {
  const tokens =
    /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\bNaN\b|(-?\bInfinity\b|(?<![\w.+-])-?\d{16,}(?![\w.]))/g;
  const parts = [""];
  let from = 0;
  // Not `replace`, which would hold every string of the document at once.
  for (const { 0: token, 1: number, index } of text.matchAll(tokens)) {
    if (token[0] === '"') continue;
    parts.push(text.slice(from, index), number ? `"${number}"` : "null");
    from = index + token.length;
  }
  return parts.join("") + text.slice(from);
}
