// Chapter 16. Cross-validation tests on every row once, so that no figure depends on a single split.
import { TorchRandom } from "../random/torch_random.ts";
import { describe } from "../text/format.ts";
import { BadValue, checkNamed, checkSameLength, objectDoor } from "./checks/door.ts";
import { toLabel } from "./checks/labels.ts";
import type { Label } from "./label.ts";

/** Every fold lists every row, so rows × folds numbers are kept. */
const MOST_ROW_NUMBERS = 100_000_000;

/** What {@linkcode folds} divides. */
export interface FoldsInput {
  /** The class of each row. */
  actual: ArrayLike<Label>;
  /** How many folds to make. The default is 5. */
  count?: number;
  /** The same seed gives the same folds. The default is 1. */
  seed?: number;
  /** What each row belongs to, such as a patient. The rows of a group stay in one fold. */
  groups?: ArrayLike<Label>;
}

/** One round of cross-validation, as row numbers in rising order. */
export interface Fold {
  /** The rows to learn from: all that are not in `test`. */
  train: number[];
  /** The rows to score. */
  test: number[];
}

/**
 * Divides rows for cross-validation. Each row is tested once, and each fold has its share of every
 * class: to within one row, or with `groups` as nearly as whole groups allow.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { folds } from "@confusion/lab";
 *
 * const actual = ["cat", "cat", "cat", "cat", "dog", "dog"];
 * for (const { test } of folds({ actual, count: 2 })) {
 *   assertEquals(test.map((row) => actual[row]), ["cat", "cat", "dog"]);
 * }
 * ```
 *
 * @param input The classes, the number of folds, and any groups.
 * @returns For each fold, the rows to train on and the rows to test.
 */
export function folds(input: FoldsInput): Fold[] {
  return objectDoor("folds", arguments, () => {
    checkNamed(input, ["actual", "count", "seed", "groups"]);
    const { actual, count = 5, seed = 1, groups } = input;
    checkSameLength(groups === undefined ? { actual } : { actual, groups });
    const shuffled = new TorchRandom(seed).randperm(actual.length);
    const rowsBy = (name: string, list: ArrayLike<Label>): number[][] => [
      ...Map.groupBy(shuffled, (row) => toLabel(`${name}[${row}]`, list[row])).values(),
    ];
    const classes = rowsBy("actual", actual), wholes = groups && rowsBy("groups", groups);
    checkFoldCount(count, actual.length, wholes?.length);

    const foldOf = new Int32Array(actual.length);
    if (wholes) placeGroups(foldOf, count, classes, wholes);
    // As cards are dealt, one class after another.
    else classes.flat().forEach((row, i) => foldOf[row] = i % count);

    return Array.from({ length: count }, (_, fold) => {
      const train: number[] = [], test: number[] = [];
      foldOf.forEach((own, row) => (own === fold ? test : train).push(row));
      return { train, test };
    });
  });
}

/** Gives each group, the largest first, to the fold that has least of its classes so far. */
function placeGroups(
  foldOf: Int32Array,
  count: number,
  classes: number[][],
  groups: number[][],
): void {
  const classOf = new Int32Array(foldOf.length);
  classes.forEach((rows, i) => rows.forEach((row) => classOf[row] = i));
  const held = Array.from({ length: count }, () => new Float64Array(classes.length));
  const sizes = new Float64Array(count);
  for (const rows of groups.sort((a, b) => b.length - a.length)) {
    // The growth in the sum of squared shares, which is least when each class is spread evenly.
    const costs = held.map((counts) =>
      rows.reduce((sum, row) => sum + counts[classOf[row]] / classes[classOf[row]].length ** 2, 0)
    );
    let best = 0;
    for (let fold = 1; fold < count; fold++) {
      const isTied = costs[fold] === costs[best];
      if (isTied ? sizes[fold] < sizes[best] : costs[fold] < costs[best]) best = fold;
    }
    sizes[best] += rows.length;
    for (const row of rows) {
      held[best][classOf[row]]++;
      foldOf[row] = best;
    }
  }
}

function checkFoldCount(count: number, rows: number, groups?: number): void {
  const refuse = (fault: string): never => {
    throw new BadValue(`count is ${describe(count)}. ${fault}`);
  };
  if (!Number.isInteger(count) || count < 2) refuse("It must be a whole number, 2 or more.");
  if (count > (groups ?? rows)) {
    refuse(`Each fold needs a ${groups ? "group" : "row"}, and there are only ${groups ?? rows}.`);
  }
  if (count * rows > MOST_ROW_NUMBERS) {
    refuse(`That many folds of ${rows} rows need too much memory. Five or ten is usual.`);
  }
}
