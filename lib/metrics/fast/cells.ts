// A matrix keeps only its filled cells.
import { describe } from "../../text/format.ts";
import type { Summary, Tally } from "../01_matrix.ts";
import { BadValue } from "../checks/door.ts";
import { mixedTypes, tooManyClasses } from "../checks/labels.ts";
import { type ClusteredRows, clusteredRows } from "../clusters.ts";
import { compareLabels, MAX_CLASSES } from "../label.ts";
import { sumOf } from "../sum.ts";

/**
 * The filled cells of a matrix, each once. With many classes nearly all cells
 * are empty, so this is much less to hold and to walk through than the grid.
 */
export interface Cells {
  rows: Uint16Array;
  columns: Uint16Array;
  amounts: ArrayLike<number>;
}

/** Cells that can still be written. */
type OpenCells = Cells & { amounts: Float64Array };

/** Room for so many cells. */
function emptyCells(count: number): OpenCells {
  return {
    rows: new Uint16Array(count),
    columns: new Uint16Array(count),
    amounts: new Float64Array(count),
  };
}

/** The filled cells of a square, which is read twice so as to take no more room than they need. */
export function filledCells(
  size: number,
  amountAt: (row: number, column: number) => number,
): Cells {
  let count = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) if (amountAt(row, column) > 0) count++;
  }
  const cells = emptyCells(count);
  for (let row = 0, i = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const amount = amountAt(row, column);
      if (amount === 0) continue;
      cells.rows[i] = row;
      cells.columns[i] = column;
      cells.amounts[i++] = amount;
    }
  }
  return cells;
}

/** Cells, and for each of their label numbers the number that it is to have instead. */
interface Renumbered {
  cells: Cells;
  ranks: readonly number[];
}

/** Adds up lists of cells, which may repeat, and gives them in reading order. */
export function sumCells(parts: readonly Renumbered[], size: number): Cells {
  const all = emptyCells(sumOf(parts, ({ cells }) => cells.rows.length));
  let count = 0;
  for (const { cells: { rows, columns, amounts }, ranks } of parts) {
    for (let i = 0; i < rows.length; i++) {
      if (amounts[i] === 0) continue;
      all.rows[count] = ranks[rows[i]];
      all.columns[count] = ranks[columns[i]];
      all.amounts[count++] = amounts[i];
    }
  }
  // Sorting by column and then, keeping that order, by row takes no comparisons.
  const asGiven = new Int32Array(count).map((_, i) => i);
  const order = sortedBy(all.rows, sortedBy(all.columns, asGiven, size), size);
  const isNew = (at: number): boolean =>
    at === 0 || all.rows[order[at]] !== all.rows[order[at - 1]] ||
    all.columns[order[at]] !== all.columns[order[at - 1]];

  let distinct = 0;
  for (let at = 0; at < count; at++) if (isNew(at)) distinct++;
  const sums = emptyCells(distinct);
  for (let at = 0, cell = -1; at < count; at++) {
    if (isNew(at)) cell++;
    sums.rows[cell] = all.rows[order[at]];
    sums.columns[cell] = all.columns[order[at]];
    sums.amounts[cell] += all.amounts[order[at]];
  }
  return sums;
}

function sortedBy(keys: Uint16Array, order: Int32Array, size: number): Int32Array {
  const starts = new Int32Array(size + 1), sorted = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) starts[keys[i] + 1]++;
  for (let key = 0; key < size; key++) starts[key + 1] += starts[key];
  for (let i = 0; i < order.length; i++) sorted[starts[keys[order[i]]]++] = order[i];
  return sorted;
}

/** The tuned twin of `outcomesOfEachClass`: one walk over the filled cells. The rest is tn. */
export function summarize({ labels, cells }: Tally): Summary {
  const classes = labels.map((label) => ({ label, tp: 0, fp: 0, tn: 0, fn: 0, support: 0 }));
  const filledNearby = labels.map(() => 0), { rows, columns, amounts } = cells;
  let filled = 0, total = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i], column = columns[i], amount = amounts[i];
    if (amount === 0) continue;
    total += amount;
    filled++;
    filledNearby[row]++;
    if (row === column) {
      classes[row].tp += amount;
    } else {
      classes[row].fn += amount;
      classes[column].fp += amount;
      filledNearby[column]++;
    }
  }
  classes.forEach((one, i) => {
    one.support = one.tp + one.fn;
    // Subtracting sums of weights could leave 1e-16 where the truth is 0, and hide a 0/0.
    one.tn = filledNearby[i] === filled ? 0 : Math.max(0, total - one.support - one.fp);
  });
  return { total, classes };
}

/** Every count, the zeros too. Unlike `cm.counts`, it is not kept. */
export function toGrid({ labels, cells: { rows, columns, amounts } }: Tally): number[][] {
  const zeros = labels.map(() => 0);
  const grid = labels.map(() => zeros.slice());
  for (let i = 0; i < rows.length; i++) grid[rows[i]][columns[i]] += amounts[i];
  return grid;
}

/** The cell-by-cell sum, over the labels of both. A declared order is kept. */
export function addTallies(a: Tally, b: Tally): Tally {
  if (a.ignore !== b.ignore) {
    const [mine, theirs] = [a, b].map(({ ignore }) =>
      ignore === undefined ? "nothing" : describe(ignore)
    );
    throw new BadValue(
      `one matrix ignores ${mine} and the other ${theirs}. Count both with the same ignore.`,
    );
  }
  if (!a.clusters !== !b.clusters) {
    throw new BadValue("one matrix has clusters and the other has none. Count both with clusters.");
  }
  if (typeof a.labels[0] !== typeof b.labels[0]) {
    throw mixedTypes("the other matrix's first label", b.labels[0], a.labels[0]);
  }
  const [leading, following] = b.declared && !a.declared ? [b, a] : [a, b];
  const labels = [...new Set([...leading.labels, ...following.labels])];
  if (labels.length > MAX_CLASSES) throw tooManyClasses();
  if (!leading.declared) labels.sort(compareLabels);

  const rankOf = new Map(labels.map((label, rank) => [label, rank]));
  const parts = [a, b].map(({ cells, labels }) => ({
    cells,
    ranks: labels.map((label) => rankOf.get(label)!),
  }));
  return {
    labels,
    declared: leading.declared,
    ignore: a.ignore,
    basis: a.basis === "samples" ? b.basis : a.basis,
    cells: sumCells(parts, labels.length),
    clusters: a.clusters && joinRows([a.clusters, b.clusters!], parts.map(({ ranks }) => ranks)),
    onUndefined: a.onUndefined,
  };
}

/** The rows of several matrices, with labels renumbered. An answer of rank −1 drops its row. */
export function joinRows(all: ClusteredRows[], ranks: number[][]): ClusteredRows {
  const join = <T>(valueOf: (one: ClusteredRows, row: number, ranks: number[]) => T): T[] =>
    all.flatMap((one, i) => Array.from(one.numbers, (_, row) => valueOf(one, row, ranks[i])));
  return clusteredRows(
    join(({ names, numbers }, row) => names[numbers[row]]),
    join(({ rows, columns }, row, ranks) => ranks[columns[row]] < 0 ? -1 : ranks[rows[row]]),
    join(({ columns }, row, ranks) => ranks[columns[row]]),
    join(({ amounts }, row) => amounts[row]),
  );
}

/** A square may have this many cells for each sample. Beyond that, a list of samples is smaller. */
const CELLS_PER_SAMPLE = 4;

/**
 * Counts pairs of label numbers. It uses a square while that is small for the number of samples,
 * and otherwise lists the samples and adds them up at the end.
 */
export class Counter {
  readonly #sampleCount: number;
  /** The side is 2 to this power, so that a cell's place is `row << bits | column`. */
  #bits: number = 0;
  #square: Float64Array = new Float64Array(1);
  #list?: OpenCells;
  #listed: number = 0;

  constructor(sampleCount: number) {
    this.#sampleCount = sampleCount;
  }

  /** Makes room for so many labels. */
  fit(labelCount: number): void {
    const side = 1 << this.#bits, old = this.#square;
    if (this.#list || labelCount <= side) return;
    const bits = 32 - Math.clz32(labelCount - 1);
    if (1 << 2 * bits <= CELLS_PER_SAMPLE * this.#sampleCount) {
      this.#bits = bits;
      this.#square = new Float64Array(1 << 2 * bits);
    } else {
      this.#list = emptyCells(this.#sampleCount);
    }
    for (let place = 0; place < old.length; place++) {
      if (old[place] > 0) this.add(Math.floor(place / side), place % side, old[place]);
    }
  }

  /** Adds to one cell. */
  add(row: number, column: number, amount: number): void {
    if (this.#list) {
      this.#list.rows[this.#listed] = row;
      this.#list.columns[this.#listed] = column;
      this.#list.amounts[this.#listed++] = amount;
    } else {
      this.#square[row << this.#bits | column] += amount;
    }
  }

  /** Adds 1 for each of the first `length` pairs, but for those with a negative row. */
  addPairs(rows: Int32Array, columns: Int32Array, length: number): void {
    if (this.#list) {
      for (let i = 0; i < length; i++) if (rows[i] >= 0) this.add(rows[i], columns[i], 1);
      return;
    }
    const bits = this.#bits, square = this.#square;
    for (let i = 0; i < length; i++) if (rows[i] >= 0) square[rows[i] << bits | columns[i]]++;
  }

  /** The filled cells, with label number n renamed to `ranks[n]`. */
  cells(ranks: readonly number[]): Cells {
    if (this.#list) return sumCells([{ cells: this.#list, ranks }], ranks.length);
    const bits = this.#bits, square = this.#square, numbers = new Int32Array(ranks.length);
    ranks.forEach((rank, number) => numbers[rank] = number);
    return filledCells(
      ranks.length,
      (row, column) => square[numbers[row] << bits | numbers[column]],
    );
  }
}
