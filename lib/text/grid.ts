import { alignRight, displayWidth, labelText } from "./format.ts";

/** Beyond this many classes a grid is unreadable, and a summary stands in for it. */
export const MOST_CLASSES_IN_A_GRID = 30;

/** Cells as text: a row for each actual class, and the predicted classes along the bottom. */
export function gridLayout(
  labels: readonly (string | number | boolean)[],
  cells: readonly string[][],
): string {
  const names = labels.map(labelText);
  const nameWidth = Math.max(5, ...names.map(displayWidth));
  const cellWidth = Math.max(...cells.flat().map(displayWidth));
  const widths = names.map((name) => 1 + Math.max(cellWidth, displayWidth(name)));
  const line = (row: readonly string[]): string =>
    row.map((cell, i) => alignRight(cell, widths[i])).join("");
  return [
    ...cells.map((row, i) => `actual ${alignRight(names[i], nameWidth)}:${line(row)}`),
    "-".repeat("actual ".length + nameWidth),
    "predicted".padEnd("actual :".length + nameWidth) + line(names),
  ].join("\n");
}
