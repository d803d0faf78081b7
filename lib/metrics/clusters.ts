// Rows that belong together, such as the visits of one patient, tend to be right or wrong together.
// So they say less than as many independent rows. Such a set of rows is a cluster.
import type { Cells, Samples } from "./01_matrix.ts";
import { toLabel } from "./checks/labels.ts";
import { criticalT, criticalZ } from "./distributions.ts";
import { countedSamples } from "./fast/count.ts";
import { sortedBy } from "./fast/sort.ts";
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
  const kept = countedSamples(actual.length, amounts);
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
  byCluster?: ByCluster;
}

/** Three lists, in the order of the clusters' numbers. An object for each would fill the memory. */
type ByCluster = Record<"numbers" | "successes" | "trials", number[]>;

/** Counts each row as a trial of the share that `shareOf` names. A row with −1 is in none. */
export function countShares(
  shareCount: number,
  { amounts, numbers, names }: Pick<Cells, "amounts"> & Partial<Clusters>,
  shareOf: (row: number) => number,
  isSuccess: (row: number) => boolean,
): CountedShare[] {
  const shares = Array.from({ length: shareCount }, (): CountedShare => (
    { successes: 0, trials: 0, byCluster: numbers && { numbers: [], successes: [], trials: [] } }
  ));
  const rows = countedSamples(amounts.length, amounts);
  // The rows come cluster by cluster, so a row can only add to a share's latest cluster.
  for (const row of numbers ? sortedBy(rows, numbers, names!.length) : rows) {
    const place = shareOf(row);
    if (place < 0) continue;
    const share = shares[place], successes = isSuccess(row) ? amounts[row] : 0;
    share.successes += successes;
    share.trials += amounts[row];
    if (share.byCluster) addToCluster(share.byCluster, numbers![row], successes, amounts[row]);
  }
  return shares;
}

function addToCluster(all: ByCluster, number: number, successes: number, trials: number): void {
  if (all.numbers.at(-1) !== number) all.numbers.push(number);
  const last = all.numbers.length - 1;
  all.successes[last] = (all.successes[last] ?? 0) + successes;
  all.trials[last] = (all.trials[last] ?? 0) + trials;
}

/** How many successes each cluster has beyond those that the whole share would give it. */
function excesses({ successes, trials, byCluster }: Required<CountedShare>): number[] {
  return byCluster.trials.map((size, i) => byCluster.successes[i] - successes / trials * size);
}

/** How many independent samples the trials of a share with clusters are worth. */
export function effectiveSize(whole: Required<CountedShare>, level: number): number {
  const sizes = whole.byCluster.trials, count = sizes.length;
  const total = whole.trials, share = whole.successes / total;
  // The jackknife: how far does the share move when each cluster in turn is left out?
  const moves = excesses(whole).map((excess, i) => excess / (total - sizes[i]));
  const z = criticalZ(level), widening = (criticalT(z, count - 1) / z) ** 2;
  const clustered = widening * sumOf(moves, (move) => move ** 2) * (count - 1) / count;
  const independent = share * (1 - share) / total;
  return total / designEffect(clustered, independent, 1 / total, typicalSize(sizes));
}

/** Whether the clusters that raise one share also raise another (1), or lower it (−1). */
export function correlation(a: CountedShare, b: CountedShare): number {
  if (!hasClusters(a) || !hasClusters(b)) return 0;
  const ofA = excesses(a), ofB = excesses(b), inB = b.byCluster.numbers;
  let products = 0, j = 0;
  a.byCluster.numbers.forEach((number, i) => {
    while (inB[j] < number) j++;
    if (inB[j] === number) products += ofA[i] * ofB[j];
  });
  const squares = (list: number[]): number => sumOf(list, (excess) => excess ** 2);
  return products / Math.sqrt(squares(ofA) * squares(ofB)) || 0;
}

export function hasClusters(share: CountedShare): share is Required<CountedShare> {
  return share.byCluster !== undefined;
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
