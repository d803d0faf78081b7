// For a host that shows a file before it is judged. Not part of the package.
import { shortened } from "../../text/format.ts";
import { InputError } from "../findings.ts";
import { cellAt, cellText, type Grid } from "../reader/grid.ts";
import { withGrid } from "../reader/open.ts";
import type { Source } from "../types.ts";
import { candidates, wantedNames } from "./columns.ts";
import type { PredictionOptions } from "../options.ts";

const ROWS = 5, COLUMNS = 40, CHARACTERS = 81;

/** The top of a table. */
export interface Preview {
  /** Every name in the header. An unnamed column has "". */
  columns: string[];
  /** The first rows of the first columns, cut short. None if the reader refuses one near them. */
  rows: string[][];
  /** The index of each column that the reader takes when none is named. */
  guessed: { actual?: number; predicted?: number };
}

/** Reads as little as the format allows. It refuses only a source in which it finds no table. */
export function preview(source: Source, options: PredictionOptions = {}): Promise<Preview> {
  return withGrid(source, { ...options, ...wantedNames(options) }, async (grid) => {
    const found = candidates(grid);
    const [actual, predicted] = [found.actual, found.predicted]
      .map((columns) => columns.length > 1 ? undefined : columns[0]);
    return { columns: grid.columns, guessed: { actual, predicted }, rows: await firstRows(grid) };
  });
}

async function firstRows(grid: Grid): Promise<string[][]> {
  const shown = [...grid.columns.keys()].slice(0, COLUMNS);
  try {
    for await (const { places, columns } of grid.batches(shown, () => true)) {
      if (places.length === 0) continue;
      return Array.from(
        { length: Math.min(ROWS, places.length) },
        (_, row) => columns.map((column) => shortened(cellText(cellAt(column, row)), CHARACTERS)),
      );
    }
  } catch (error) {
    // Reading the file says what is wrong, unless it is in a column that is not used.
    if (!(error instanceof InputError)) throw error;
  }
  return [];
}
