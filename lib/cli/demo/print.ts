import { alignColumns } from "../../text/format.ts";

export function print(...lines: string[]): void {
  console.log(lines.join("\n"));
}

export function printTitle(title: string, credit: string): void {
  print(title, "=".repeat(title.length), credit);
}

export function printStep(number: number, heading: string): void {
  print("", `${number}. ${heading}`, "");
}

export function table(rows: readonly (readonly (string | number | boolean)[])[]): string {
  return alignColumns(rows.map((row) => row.map(String)));
}
