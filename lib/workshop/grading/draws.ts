// Seeded numbers for exercises and questions, and the arithmetic that the lessons do on them.
import type { Outcomes } from "../../metrics/01_matrix.ts";
import { sum } from "../../metrics/sum.ts";
import { TorchRandom } from "../../random/torch_random.ts";

/** The draws from which a function's input is made up. */
export interface Random extends Draws {
  /** Grows from 1 to 6. Let lengths and counts follow it, so that some inputs are small. */
  size: number;
}

/** Seeded draws, which are the same on every computer. */
export interface Draws {
  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** A list of that length, with each item made anew. */
  list<Item>(length: number, make: (index: number) => Item): Item[];
}

export function seededDraws(seed: number): Draws {
  const generator = new TorchRandom(seed);
  const evenly = (count: number): number => Math.floor(generator.rand(1)[0] * count);
  return {
    integer: (low, high) => low + evenly(high - low + 1),
    pick: (items) => items[evenly(items.length)],
    list: (length, make) => Array.from({ length }, (_, i) => make(i)),
  };
}

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The four counts of a made-up binary matrix, any of which may be 0. */
export function randomOutcomes({ size, integer }: Random): Outcomes {
  const count = (): number => integer(0, size * size);
  return { tp: count(), fp: count(), tn: count(), fn: count() };
}

/** A made-up matrix of three classes, as a table with headings, and the sums of its counts. */
export function threeClasses({ integer, list }: Draws, names: string[], sizes: number[]): {
  table: (string | number)[][];
  counts: number[][];
  actual: number[];
  predicted: number[];
  right: number[];
} {
  const count = (row: number, column: number): number =>
    row === column ? integer(sizes[row], 2 * sizes[row]) : integer(1, 14);
  const counts = list(3, (row) => list(3, (column) => count(row, column)));
  return {
    table: [
      ["", ...names.map((name) => `predicted ${name}`)],
      ...counts.map((row, i) => [`is ${names[i]}`, ...row]),
    ],
    counts,
    actual: counts.map(sum),
    predicted: list(3, (column) => sum(counts.map((row) => row[column]))),
    right: counts.map((row, i) => row[i]),
  };
}
