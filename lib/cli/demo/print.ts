import { alignColumns } from "../../text/format.ts";

/** Prints the lines that apply. */
export function print(...lines: (string | false)[]): void {
  console.log(lines.filter((line) => line !== false).join("\n"));
}

export function printTitle(title: string, ...lines: string[]): void {
  print(title, "=".repeat(title.length), ...lines);
}

export function printStep(heading: string, ...lines: (string | false)[]): void {
  print("", heading, "", ...lines);
}

export function table(...rows: (readonly (string | number | boolean)[])[]): string {
  return alignColumns(rows.map((row) => row.map(String)));
}
