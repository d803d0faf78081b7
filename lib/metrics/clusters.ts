// Rows that belong together, such as the visits of one patient, tend to be right or wrong together.
// So they say less than as many independent rows. Such a set of rows is a cluster.
import type { Cells, Samples } from "./01_matrix.ts";
import { toLabel } from "./checks/labels.ts";
import { criticalT, criticalZ } from "./distributions.ts";
import type { Label } from "./label.ts";
import { sum, sumOf } from "./sum.ts";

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

/** The rows that count for something, with their clusters. */
export function clusteredRows(
  clusters: ArrayLike<Label>,
  { actual, predicted, amounts }: Samples,
): ClusteredRows {
  const kept = new Int32Array(actual.length).map((_, row) => row)
    .filter((row) => amounts?.[row] !== 0);
  const pick = (list: ArrayLike<number>): Uint16Array =>
    new Uint16Array(kept.map((row) => list[row]));
  return {
    ...numberClusters(clusters, kept),
    rows: pick(actual),
    columns: pick(predicted),
    amounts: new Float64Array(kept).map((row) => amounts?.[row] ?? 1),
  };
}

/** So many out of so many; and with clusters, the same for each cluster that has a trial. */
export interface CountedShare {
  successes: number;
  trials: number;
  byCluster?: Map<number, CountedShare>;
}

/** Counts each row as a trial of the share that `shareOf` names. A row with −1 is in none. */
export function countShares(
  shareCount: number,
  { amounts, numbers }: Pick<Cells, "amounts"> & Partial<Clusters>,
  shareOf: (row: number) => number,
  isSuccess: (row: number) => boolean,
): CountedShare[] {
  const shares = Array.from(
    { length: shareCount },
    () => ({ successes: 0, trials: 0, byCluster: numbers && new Map<number, CountedShare>() }),
  );
  const add = (share: CountedShare, row: number): CountedShare => {
    if (isSuccess(row)) share.successes += amounts[row];
    share.trials += amounts[row];
    return share;
  };
  for (let row = 0; row < amounts.length; row++) {
    const place = shareOf(row);
    if (place < 0 || amounts[row] === 0) continue;
    const { byCluster } = add(shares[place], row), cluster = numbers?.[row] ?? 0;
    byCluster?.set(cluster, add(byCluster.get(cluster) ?? { successes: 0, trials: 0 }, row));
  }
  return shares;
}

/** How many successes a cluster has beyond those that the whole share would give it. */
function excess(cluster: CountedShare, whole: CountedShare): number {
  return cluster.successes - whole.successes / whole.trials * cluster.trials;
}

/** How many independent samples the trials of a share with clusters are worth. */
export function effectiveSize(whole: CountedShare, level: number): number {
  const clusters = [...whole.byCluster!.values()], count = clusters.length;
  const total = whole.trials, share = whole.successes / total;
  // The jackknife: how far does the share move when each cluster in turn is left out?
  const moves = clusters.map((cluster) => excess(cluster, whole) / (total - cluster.trials));
  const z = criticalZ(level), widening = (criticalT(z, count - 1) / z) ** 2;
  const clustered = widening * sumOf(moves, (move) => move ** 2) * (count - 1) / count;
  const size = typicalSize(clusters.map(({ trials }) => trials));
  return total / designEffect(clustered, share * (1 - share) / total, 1 / total, size);
}

/** Whether the clusters that raise one share also raise another (1), or lower it (−1). */
export function correlation(a: CountedShare, b: CountedShare): number {
  const products = (x: CountedShare, y: CountedShare): number =>
    sumOf([...x.byCluster ?? []], ([cluster, ofX]) => {
      const ofY = y.byCluster!.get(cluster);
      return ofY ? excess(ofX, x) * excess(ofY, y) : 0;
    });
  return products(a, b) / Math.sqrt(products(a, a) * products(b, b)) || 0;
}

/** The size of the cluster that the average row is in. */
export function typicalSize(sizes: readonly number[]): number {
  return sumOf(sizes, (size) => size ** 2) / sum(sizes) || 1;
}

/** How much a cluster that is unlike all those seen counts for in the design effect. */
const UNSEEN_CLUSTER = 0.2;

/**
 * How many rows are worth one independent sample: a figure's variance with clusters over its
 * variance without. It lies between 1 and the size of a cluster. A few mistakes cannot show whether
 * mistakes come together, so both variances also get a small part of one wholly different cluster.
 */
export function designEffect(
  clustered: number,
  independent: number,
  moveOfOne: number,
  size: number,
): number {
  const unseen = UNSEEN_CLUSTER * size * moveOfOne ** 2;
  const ratio = (clustered + size * unseen) / (independent + unseen);
  return ratio < size ? Math.max(1, ratio) : size;
}
