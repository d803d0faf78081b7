// Numbering labels, and counting without a grid where that is much smaller or much quicker.
import type { Cells, Grid } from "../01_matrix.ts";
import type { LabelIndex, Numbered } from "../checks/labels.ts";
import { sortedBy } from "./sort.ts";

/**
 * The number of each label that is kept. Asking for a number is slow, so each slot remembers the
 * last label that was in it, and its number.
 */
export function numberEach(
  list: ArrayLike<unknown>,
  numberAt: (position: number) => number,
  kept?: Uint8Array,
): Uint16Array {
  const slots = list.length > 1024 ? 1024 : 16, numbers = new Uint16Array(list.length);
  const labelIn = new Array<unknown>(slots), numberIn = new Uint16Array(slots);
  for (let i = 0; i < numbers.length; i++) {
    if (kept?.[i] === 0) continue;
    const label = list[i], slot = hashOf(label) & slots - 1;
    if (labelIn[slot] === undefined || labelIn[slot] !== label) {
      numberIn[slot] = numberAt(i);
      labelIn[slot] = label;
    }
    numbers[i] = numberIn[slot];
  }
  return numbers;
}

/** Of a text, it reads only the length and the ends. */
function hashOf(label: unknown): number {
  if (typeof label === "number") return label;
  if (typeof label !== "string") return label ? 1 : 0;
  return label.length * 67 + label.charCodeAt(0) * 19 + label.charCodeAt(label.length - 1);
}

/** The filled cells of a grid, which is read twice so as to take no more room than they need. */
export function filledCells(grid: Grid): Cells {
  let count = 0;
  for (let row = 0; row < grid.length; row++) {
    for (let column = 0; column < grid.length; column++) if (grid[row][column] > 0) count++;
  }
  const [rows, columns] = [0, 1].map(() => new Uint16Array(count));
  const amounts = new Float64Array(count);
  for (let row = 0, i = 0; row < grid.length; row++) {
    for (let column = 0; column < grid.length; column++) {
      if (grid[row][column] === 0) continue;
      rows[i] = row;
      columns[i] = column;
      amounts[i++] = grid[row][column];
    }
  }
  return { rows, columns, amounts };
}

/** The positions of the samples that count for something. */
export function countedSamples(length: number, amounts?: ArrayLike<number>): Int32Array {
  const samples = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (amounts?.[i] !== 0) samples[count++] = i;
  return samples.subarray(0, count);
}

/** The samples of one kind have the same truth, and the same answer from each model. */
export interface Kinds {
  /** The truth of each kind, and then each model's answer, as positions among the labels. */
  lists: Uint16Array[];
  counts: Float64Array;
  /** The kind of each sample. */
  kindOf: Int32Array;
}

/** The kinds that occur, sorted, so that the order of the samples does not change a result. */
export function countKinds(
  lists: ArrayLike<number>[],
  classCount: number,
  amounts?: ArrayLike<number>,
): Kinds {
  const samples = countedSamples(lists[0].length, amounts);
  // Sorting by each list, the first one last, brings the samples of a kind together.
  let order = samples;
  for (const list of lists.toReversed()) order = sortedBy(order, list, classCount);
  const kindOf = new Int32Array(lists[0].length);
  let kind = -1;
  for (let i = 0; i < order.length; i++) {
    if (i === 0 || differ(lists, order[i], order[i - 1])) kind++;
    kindOf[order[i]] = kind;
  }
  const counts = new Float64Array(kind + 1), ofKinds = lists.map(() => new Uint16Array(kind + 1));
  for (let i = 0; i < samples.length; i++) {
    const sample = samples[i];
    counts[kindOf[sample]] += amounts?.[sample] ?? 1;
    for (let j = 0; j < lists.length; j++) ofKinds[j][kindOf[sample]] = lists[j][sample];
  }
  return { lists: ofKinds, counts, kindOf };
}

function differ(lists: ArrayLike<number>[], a: number, b: number): boolean {
  return lists.some((list) => list[a] !== list[b]);
}

/** A grid of 256 by 256. As it is a constant, V8 checks neither its place nor its length. */
const SMALL_GRID = /* @__PURE__ */ new Int32Array(65_536);

/** How many samples are counted in one call, so that V8 optimises the loop early. */
const PIECE = 16_384;

/** Long typed arrays of 0 to 255 are counted first, so that only their few cells are numbered. */
export function readSmallIntegers(
  actual: ArrayLike<unknown>,
  predicted: ArrayLike<unknown>,
  index: LabelIndex,
): Numbered<"actual" | "predicted"> | undefined {
  if (!holdsIntegers(actual) || !holdsIntegers(predicted)) return undefined;
  if (actual.length < PIECE || actual.length >= 2 ** 31) return undefined;
  SMALL_GRID.fill(0);
  for (let start = 0; start < actual.length; start += PIECE) {
    if (!countPiece(pieceOf(actual, start), pieceOf(predicted, start))) return undefined;
  }
  const grid = Array.from({ length: 256 }, (_, row) => SMALL_GRID.subarray(row << 8));
  const { rows, columns, amounts } = filledCells(grid);
  try {
    return index.read({ actual: rows, predicted: columns }, amounts);
  } catch {
    return undefined; // The ordinary way refuses that label again, and knows its position.
  }
}

type Integers = Int32Array | Uint8Array | Uint16Array;

function holdsIntegers(list: unknown): list is Integers {
  return [Int32Array, Uint8Array, Uint16Array].some((kind) => list instanceof kind);
}

/** V8 slows a loop down once it has met several kinds of array, so every piece is of one kind. */
function pieceOf(list: Integers, start: number): Int32Array {
  const piece = list.subarray(start, start + PIECE);
  return piece instanceof Int32Array ? piece : new Int32Array(piece);
}

/** Whether all labels were from 0 to 255. If not, the counts are worthless. */
function countPiece(actual: Int32Array, predicted: Int32Array): boolean {
  let allBits = 0;
  for (let i = 0; i < actual.length; i++) {
    const place = (actual[i] << 8 | predicted[i]) & 0xffff;
    allBits |= actual[i] | predicted[i];
    SMALL_GRID[place] = SMALL_GRID[place] + 1 | 0;
  }
  return allBits >>> 8 === 0;
}
