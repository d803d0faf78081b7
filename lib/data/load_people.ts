import { foldName, isIndexName, parseBoolean, parseNumber, tidy } from "./reader/cells.ts";
import { cellsOf, cellText, type Grid, refusal } from "./reader/grid.ts";
import { withGrid } from "./reader/open.ts";
import { frameOf } from "./_frame_of.ts";
import { COLUMNS, faultOf } from "./_people.ts";
import { counted, quote } from "./wording.ts";
import type { DataFrame, Dataset, Source } from "./types.ts";

/** What {@linkcode loadPeople} found. */
export interface People extends Dataset {
  /** The nine columns as a polars DataFrame. Only this needs polars, and loads it when used. */
  readonly frame: DataFrame;
}

/**
 * Reads a file in the People format: nine numbers a row, which are sex (0 male, 1 female),
 * age / 100, state (one-hot), income / 100,000 and politics (one-hot). Commas, tabs, semicolons or
 * spaces may separate them, `#` starts a comment, and a header is allowed. A bad row is refused
 * with its file, line and cause.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { loadPeople } from "@confusion/lab/data";
 *
 * const people = await loadPeople("data/people_test.txt");
 * assertEquals(people.targets.length, 40);
 * assertEquals(people.features[0].length, 8);
 * ```
 *
 * @param source The file's path, or any other source of a table.
 * @returns The sex of each person as the target, and the other eight numbers as features.
 */
export function loadPeople(source: Source): Promise<People> {
  return withGrid(source, { numbers: COLUMNS.length }, async (grid) => {
    const people: Dataset = { features: [], targets: [] };
    const all = [...grid.columns.keys()];
    let order: number[] | undefined;
    for await (const batch of grid.batches(all)) {
      const cells = batch.columns.map(cellsOf);
      for (const [row, at] of Array.from(batch.places).entries()) {
        const texts = cells.map((column) => tidy(cellText(column[row])));
        order ??= columnOrder(grid, texts, at);
        const [target, ...features] = order.map((column, i) => {
          const value = Number(parseBoolean(texts[column]) ?? parseNumber(texts[column]));
          if (Number.isFinite(value)) return value;
          const reason = `field ${column + 1} (${COLUMNS[i]}) is ` +
            `${texts[column] === "" ? "empty" : quote(texts[column])}; it must be a number.`;
          throw refusal(grid, { code: "not-a-person", at, reason });
        });
        const fault = faultOf(target, features);
        if (fault) throw refusal(grid, { code: "not-a-person", at, reason: `${fault}.` });
        people.targets.push(target);
        people.features.push(features);
      }
    }
    if (!order) throw refusal(grid, { code: "empty", reason: "there are no rows of people." });
    return withFrame(people);
  });
}

/** The frame is not enumerable, so that copying, comparing or storing the data never loads polars. */
function withFrame(people: Dataset): People {
  const column = (i: number): number[] =>
    i === 0 ? people.targets : people.features.map((row) => row[i - 1]);
  let frame: DataFrame | undefined;
  const get = (): DataFrame =>
    frame ??= frameOf(COLUMNS.map((name, i) => [name, { type: "Float64", values: column(i) }]));
  return Object.defineProperty(people, "frame", { get }) as People;
}

/** Which of the file's columns hold the nine: by name if the header has them all, else in order. */
function columnOrder(grid: Grid, firstRow: string[], at: number): number[] {
  const names = grid.columns.map(foldName);
  const named = COLUMNS.map((wanted) => names.findIndex((n) => n.includes(wanted.toLowerCase())));
  if (!named.includes(-1) && new Set(named).size === COLUMNS.length) return named;

  const used = [...names.keys()];
  while (
    used.length > COLUMNS.length && names[used.length - 1] + firstRow[used.length - 1] === ""
  ) {
    used.pop();
  }
  const hasIndex = isIndexName(grid.columns[0]) && names.some((name) => name !== "");
  if ((hasIndex || names[0] + firstRow[0] === "") && used.length === COLUMNS.length + 1) {
    used.shift();
  }
  if (used.length === COLUMNS.length) return used;
  const reason = `found ${counted(used.length, "field")} where a person has 9: sex, age, ` +
    "three for the state, income and three for politics.";
  throw refusal(grid, { code: "not-a-person", at, reason });
}
