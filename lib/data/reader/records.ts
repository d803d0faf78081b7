// Papa Parse splits delimited text. This file chooses among the ways in which programs quote it.
import Papa from "papaparse";

/** Stands for any run of spaces and tabs. */
export const SPACES = " ";

/** One row of text. */
export interface TextRecord {
  fields: string[];
  /** Where the next record starts. */
  end: number;
  /** How many lines it takes. */
  lines: number;
}

/** Most programs double a quote inside quotes. Spark and R's write.table put a backslash before it. */
const ESCAPES = new Map([
  ['"', /"[^"]*(?:""[^"]*)*"?/.source],
  ["\\", /"[^"\\]*(?:\\.[^"\\]*)*"?/.source],
]);

/**
 * The record at `start` of a text that ends in "\n", or undefined if one of its quotes is not
 * closed within the text. Where it can be read in several ways, the `width` of a row decides.
 */
export function recordAt(
  text: string,
  start: number,
  separator: string,
  width?: number,
): TextRecord | undefined {
  const lineEnd = text.indexOf("\n", start) + 1;
  const line = text.slice(start, lineEnd - 1);
  if (!line.includes('"')) return { fields: unquoted(line, separator), end: lineEnd, lines: 1 };

  let fallback: TextRecord | undefined;
  let isOpen = false;
  // A reading that ends on this line comes first, as one that runs on may swallow rows.
  for (const last of [lineEnd, text.length]) {
    for (const escape of ESCAPES.keys()) {
      if (escape === "\\" && last === lineEnd && !line.includes('\\"')) continue;
      const record = quotedRecord(text, start, last, separator, escape);
      if (record === "open") isOpen ||= last === text.length && escape === '"';
      else if (record && record.fields.length === (width ?? record.fields.length)) return record;
      else fallback ??= record;
    }
  }
  if (fallback || isOpen) return fallback;
  // The quotes are only part of the text, as in: "Hi" he said. With tabs it is usual to leave text
  // unquoted whatever it holds; elsewhere a lone quote is a fault.
  const fields = unquoted(line, separator);
  const isLone = (field: string): boolean => field.trimStart().lastIndexOf('"') === 0;
  return separator !== "\t" && fields.some(isLone) ? undefined : { fields, end: lineEnd, lines: 1 };
}

/** The fields of one line, whatever its quotes. */
export function splitLine(line: string, separator: string): string[] {
  return recordAt(`${line}\n`, 0, separator)?.fields ?? unquoted(line, separator);
}

/** The fields of a line in which every separator separates. */
export function unquoted(line: string, separator: string): string[] {
  const fields = separator === SPACES ? line.trim().split(/[ \t]+/) : line.split(separator);
  return line.includes('"')
    ? fields.map((field) => field.replace(/^ *"([^"]*)" *$/, "$1"))
    : fields;
}

function quotedRecord(
  text: string,
  start: number,
  last: number,
  delimiter: string,
  escapeChar: string,
): TextRecord | "open" | undefined {
  // Twice as much text each time, so that a long field costs no more than its length.
  for (let end = start; end < last;) {
    end = text.indexOf("\n", Math.min(last - 1, 2 * end - start)) + 1;
    const { data: [fields], errors } = Papa.parse(
      withoutPadding(text.slice(start, end), delimiter, escapeChar),
      { delimiter, escapeChar, newline: "\n", preview: 1 },
    ) as { data: string[][]; errors: { code: string }[] };
    if (errors.some(({ code }) => code === "InvalidQuotes")) return undefined;
    if (errors.length > 0) continue;
    const lines = fields.join("").split("\n").length;
    end = start;
    for (let i = 0; i < lines; i++) end = text.indexOf("\n", end) + 1;
    return { fields, end, lines };
  }
  return "open";
}

/** Papa Parse sees a quote only at the very start of a field, and knows no runs of spaces. */
function withoutPadding(text: string, separator: string, escape: string): string {
  if (separator === SPACES) {
    return text.trimStart().replace(
      new RegExp(`(?<![^ \\t])(${ESCAPES.get(escape)})|[ \\t]+(\\n?)`, "g"),
      (_, quoted, lineEnd) => quoted ?? (lineEnd || " "),
    );
  }
  if (!/[ \t]"/.test(text)) return text;
  const padding = separator === "\t" ? " *" : "[ \\t]*";
  return text.replace(
    new RegExp(`(?<![^\\${separator}])${padding}(${ESCAPES.get(escape)})`, "g"),
    "$1",
  );
}

/** Whether a line is no row at all: blank, a code fence, a rule, or psql's "(7 rows)". */
export function isDecoration(line: string): boolean {
  const text = line.trim();
  return text === "" || /^(```\w*|\(\d+ rows?\))$/.test(text) ||
    (/^[-=+|: ]+$/.test(text) && /---|===/.test(text));
}
