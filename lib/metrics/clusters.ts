// Rows that belong together, such as the visits of one patient, tend to be right or wrong together.
// So they say less than as many independent rows. Such a set of rows is a cluster.
import { toLabel } from "./checks/labels.ts";
import { criticalT, criticalZ } from "./distributions.ts";
import type { Cells } from "./fast/cells.ts";
import type { Label } from "./label.ts";
import { sumOf } from "./sum.ts";

/** Which cluster each row is in. */
export interface Clusters {
  /** For each row, the position of its cluster among the names. */
  numbers: Int32Array;
  names: Label[];
}

/** Numbers the clusters of all rows, or of some, in the order in which they occur. */
export function numberClusters(list: ArrayLike<Label>, rows?: Int32Array): Clusters {
  const numberOf = new Map<Label, number>(), numbers = new Int32Array((rows ?? list).length);
  for (let i = 0; i < numbers.length; i++) {
    const row = rows ? rows[i] : i;
    let number = numberOf.get(list[row]);
    if (number === undefined) {
      toLabel(`clusters[${row}]`, list[row]);
      numberOf.set(list[row], number = numberOf.size);
    }
    numbers[i] = number;
  }
  return { numbers, names: [...numberOf.keys()] };
}

/** The single rows of a matrix that has clusters. Each row is a cell, and cells may repeat. */
export interface ClusteredRows extends Clusters, Cells {}

/** The rows that count for something, with their clusters. A negative `actual` leaves a row out. */
export function clusteredRows(
  clusters: ArrayLike<Label>,
  actual: ArrayLike<number>,
  predicted: ArrayLike<number>,
  amounts?: ArrayLike<number>,
): ClusteredRows {
  const kept = new Int32Array(actual.length).map((_, row) => row)
    .filter((row) => actual[row] >= 0 && amounts?.[row] !== 0);
  const pick = (list: ArrayLike<number>): Uint16Array =>
    new Uint16Array(kept.map((row) => list[row]));
  return {
    ...numberClusters(clusters, kept),
    rows: pick(actual),
    columns: pick(predicted),
    amounts: new Float64Array(kept).map((row) => amounts?.[row] ?? 1),
  };
}

/** A share that is counted cluster by cluster. */
export class ClusteredShare {
  readonly #places: Map<number, number> = new Map();
  readonly #successes: number[] = [];
  readonly #trials: number[] = [];

  add(cluster: number, successes: number, trials: number): void {
    if (trials === 0) return;
    const place = this.#places.get(cluster) ?? this.#trials.length;
    if (place === this.#trials.length) this.#places.set(cluster, place);
    this.#successes[place] = (this.#successes[place] ?? 0) + successes;
    this.#trials[place] = (this.#trials[place] ?? 0) + trials;
  }

  /** The share, and how many independent samples its trials are worth. */
  effective(level: number): { estimate: number; trials: number } {
    const sizes = this.#trials, total = sumOf(sizes, (size) => size), count = sizes.length;
    if (count === 0) return { estimate: NaN, trials: 0 };
    const share = sumOf(this.#successes, (some) => some) / total;
    // The jackknife: how far does the share move when each cluster in turn is left out?
    const moves = sizes.map((size, i) => (this.#successes[i] - share * size) / (total - size));
    const z = criticalZ(level), widening = (criticalT(z, count - 1) / z) ** 2;
    const trials = total / designEffect({
      clustered: widening * sumOf(moves, (move) => move ** 2) * (count - 1) / count,
      independent: share * (1 - share) / total,
      moveOfOne: 1 / total,
      size: typicalSize(sizes),
    });
    return { estimate: share, trials };
  }

  /** Whether the clusters that raise this share also raise another (1), or lower it (−1). */
  correlation(other: ClusteredShare): number {
    const mine = this.#excesses(), theirs = other.#excesses();
    let both = 0;
    for (const [cluster, i] of this.#places) {
      both += mine[i] * (theirs[other.#places.get(cluster) ?? -1] ?? 0);
    }
    return both / Math.sqrt(sumOf(mine, (one) => one ** 2) * sumOf(theirs, (one) => one ** 2));
  }

  /** How many successes each cluster has beyond those that the share would give it. */
  #excesses(): number[] {
    const share = sumOf(this.#successes, (some) => some) / sumOf(this.#trials, (size) => size);
    return this.#trials.map((size, i) => this.#successes[i] - share * size);
  }
}

/** The size of the cluster that the average row is in. */
export function typicalSize(sizes: readonly number[]): number {
  return sumOf(sizes, (size) => size ** 2) / sumOf(sizes, (size) => size) || 1;
}

/** How much a cluster that is unlike all those seen counts for in the design effect. */
const UNSEEN_CLUSTER = 0.2;

/**
 * How many rows are worth one independent sample: a figure's variance with clusters over its
 * variance without. It lies between 1 and the size of a cluster. A few mistakes cannot show whether
 * mistakes come together, so both variances also get a small part of one wholly different cluster.
 */
export function designEffect(
  { clustered, independent, moveOfOne, size }: Record<
    "clustered" | "independent" | "moveOfOne" | "size",
    number
  >,
): number {
  const unseen = UNSEEN_CLUSTER * size * moveOfOne ** 2;
  const ratio = (clustered + size * unseen) / (independent + unseen);
  return ratio < size ? Math.max(1, ratio) : size;
}
