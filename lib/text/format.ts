// Numbers, labels and values as text, for messages and tables.

/** A number with a fixed count of decimals. Exact halves go to the even digit, as in Python. */
export function fixed(value: number, digits: number = 4): string {
  const rounded = value.toFixed(digits);
  // Only an odd multiple of 2^-(digits + 1) lies exactly between two such decimals.
  if (Math.abs(value * 2 ** (digits + 1)) % 2 !== 1) return rounded;
  const truncated = value.toFixed(digits + 1).replace(/\.?5$/, "");
  return Number(truncated.at(-1)) % 2 === 0 ? truncated : rounded;
}

/** A count as it is; a sum of weights without floating-point dust. */
export function formatAmount(amount: number): string {
  if (Number.isInteger(amount)) return String(amount);
  return String(Number(Math.abs(amount) >= 1 ? fixed(amount) : amount.toPrecision(4)));
}

/** An amount for a sentence: "12,345". Not by Intl, which is slow to start. */
export function amount(value: number): string {
  return formatAmount(value).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string): string {
  return `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A text cut to a length, with a mark where it is cut. */
export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

const INVISIBLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text with its control codes spelt out, so that it cannot steer a terminal or break a line or XML. */
export function printable(text: string): string {
  return text.replace(
    INVISIBLE,
    (code) => SHORT_ESCAPES[code] ?? `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A label as it is printed: free of control codes, and quoted if its edges would not show. */
export function labelText(label: string | number | boolean): string {
  const text = String(label);
  return text === "" || text !== text.trim() ? `"${printable(text)}"` : printable(text);
}

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|\p{Emoji_Presentation}|\ufe0f/u;
const TAKES_NO_COLUMN = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu;
let segmenter: Intl.Segmenter | undefined;

/** The terminal columns that text fills. Not from a library: lib/mod.ts has no dependencies. */
export function displayWidth(text: string): number {
  if (/^[ -\u02ff]*$/.test(text)) return text.length;
  // Firefox has it only since version 125. Without it, only a joined emoji counts as too wide.
  segmenter ??= Intl.Segmenter && new Intl.Segmenter();
  const segments = segmenter ? Array.from(segmenter.segment(text), (one) => one.segment) : text;
  let width = 0;
  for (const segment of segments) {
    width += WIDE.test(segment) ? 2 : [...segment.replace(TAKES_NO_COLUMN, "")].length;
  }
  return width;
}

/** `padStart` by terminal columns. */
export function alignRight(text: string, width: number): string {
  return " ".repeat(Math.max(0, width - displayWidth(text))) + text;
}

/** Rows of cells as lines. Columns for which `isLeft` holds start at the left, others end right. */
export function alignColumns(
  rows: readonly (readonly string[])[],
  isLeft: (column: number) => boolean = (column) => column === 0,
): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) =>
      widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell))
    );
  }
  return rows.map((row) =>
    row.map((cell, column) => {
      const padding = " ".repeat(widths[column] - displayWidth(cell));
      return isLeft(column) ? cell + padding : padding + cell;
    }).join("  ").trimEnd()
  ).join("\n");
}

/** Any value, briefly, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === "string") {
    return `"${printable(value.length > 60 ? `${value.slice(0, 60)}…` : value)}"`;
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "a list";
  if (value instanceof Promise) return "a promise (is an await missing?)";
  if (typeof (value as { arraySync?: unknown })?.arraySync === "function") {
    return "a tensor (get its numbers with await tensor.array())";
  }
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The first few of some values, for a message. */
export function describeAll(values: readonly unknown[], most: number = 8): string {
  const shown = values.slice(0, most).map(describe).join(", ");
  return values.length > most ? `${shown} and ${values.length - most} more` : shown;
}
