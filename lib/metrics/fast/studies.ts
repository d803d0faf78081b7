// Samples as the jackknife takes them: counted once by kind, so that trying a figure on other
// counts costs only as much as there are kinds.
import type { TorchRandom } from "../../random/torch_random.ts";
import { ConfusionMatrix, type Tally } from "../01_matrix.ts";
import { measure } from "../03_averages.ts";
import type { Ranking, Scored } from "../06_curves.ts";
import type { Clusters } from "../clusters.ts";
import type { Measured, Parts, Study } from "../jackknife.ts";
import { summarize } from "./cells.ts";
import { binomial } from "./resample.ts";

/** Samples that share their truth and each model's answer, as positions among the labels. */
export interface Kinds {
  /** The truths, and then the answers of each model. */
  lists: number[][];
  counts: number[];
  clusters?: Parts;
}

/** The kinds in a fixed order, so that the order of the rows does not change a result. */
export function countKinds(
  lists: ArrayLike<number>[],
  size: number,
  amounts?: ArrayLike<number>,
  clusters?: Clusters,
): Kinds {
  const keys = new Float64Array(lists[0].length), countOf = new Map<number, number>();
  for (let row = 0; row < keys.length; row++) {
    let key = 0;
    for (let i = 0; i < lists.length; i++) key = key * size + lists[i][row];
    keys[row] = key;
    countOf.set(key, (countOf.get(key) ?? 0) + (amounts ? amounts[row] : 1));
  }
  const sorted = [...countOf.keys()].sort((a, b) => a - b);
  const kindOf = new Map(clusters && sorted.map((key, kind) => [key, kind]));
  return {
    lists: lists.map((_, i) =>
      sorted.map((key) => Math.floor(key / size ** (lists.length - 1 - i)) % size)
    ),
    counts: sorted.map((key) => countOf.get(key)!),
    clusters: clusters && partsOf(clusters, keys.map((key) => kindOf.get(key)!), amounts),
  };
}

/** Clusters as parts, given the kind of each row. */
export function partsOf(
  { numbers, names }: Clusters,
  kinds: ArrayLike<number>,
  amounts?: ArrayLike<number>,
): Parts {
  return {
    count: names.length,
    parts: numbers,
    kinds,
    amounts: amounts ?? new Uint8Array(kinds.length).fill(1),
  };
}

/** Each model's matrix, for any counts of the kinds. Cells may repeat in them. */
export function matricesOf(
  tally: Omit<Tally, "cells">,
  lists: number[][],
): (counts: number[]) => ConfusionMatrix[] {
  const [rows, ...answers] = lists.map((list) => Uint16Array.from(list));
  return (amounts) =>
    answers.map((columns) => {
      const some = { ...tally, clusters: undefined, cells: { rows, columns, amounts } };
      return ConfusionMatrix.fromTally(some, summarize(some));
    });
}

/** The study of one model's metric, or of the second model's minus the first's. */
export function studyOfMetric(
  metric: (cm: ConfusionMatrix) => number,
  tally: Omit<Tally, "cells">,
  kinds: Kinds,
): Study {
  const lists = kinds.lists.map((list) => [...list]), counts = [...kinds.counts];
  const support = tally.labels.map(() => 0);
  counts.forEach((count, kind) => support[lists[0][kind]] += count);
  const largestFirst = [...support.keys()].sort((a, b) => support[b] - support[a]);
  // Each class is confused with the largest other class, in either direction and by either model.
  const patterns = lists.length === 2 ? ["ii", "ij", "ji"] : ["iij", "iji", "jji", "jij"];
  const surprises = patterns.map((pattern) =>
    largestFirst.filter((i) => support[i] > 0).flatMap((i) => {
      const j = largestFirst.find((other) => other !== i) ?? i;
      if (pattern[0] === "j" && support[j] === 0) return [];
      lists.forEach((list, place) => list.push(pattern[place] === "i" ? i : j));
      return counts.push(0) - 1;
    })
  ).filter((some) => some.length > 0);
  const matricesAt = matricesOf(tally, lists);
  const valueOf = (counts: number[]): Measured => {
    const [a, b] = matricesAt(counts).map((cm) => measure(metric, cm));
    return b ? { value: b.value - a.value, metUndefined: a.metUndefined || b.metUndefined } : a;
  };
  return { counts, valueOf, truths: lists[0], surprises, clusters: kinds.clusters };
}

/** The study of a metric of one matrix. */
export function studyOfMatrix(
  metric: (cm: ConfusionMatrix) => number,
  { tally }: ConfusionMatrix,
): Study {
  const { rows, columns, amounts } = tally.clusters ?? tally.cells;
  return studyOfMetric(
    metric,
    tally,
    countKinds([rows, columns], tally.labels.length, amounts, tally.clusters),
  );
}

/** The study of the second model's area minus the first's. Each row is a kind of its own. */
export function studyOfAreas(
  area: (ranking: Ranking) => number,
  { isPositive, scores, amounts }: Scored,
  others: ArrayLike<number>,
  clusters?: Clusters,
): Study {
  const rows = isPositive.length, truths = [...isPositive, 1, 1, 0, 0];
  // A surprise is a sample that one model places perfectly, and the other amid the wrong class.
  const [first, second] = [scores, others].map((list, model) => {
    const [ofNegative, ofPositive] = [0, 1].map((truth) => {
      const own = Float64Array.from(list).filter((_, row) => isPositive[row] === truth).sort();
      return own[own.length >> 1];
    });
    const extra = model
      ? [ofNegative, Infinity, ofPositive, -Infinity]
      : [Infinity, ofNegative, -Infinity, ofPositive];
    return rankerOf([...Array.from(list), ...extra], truths);
  });
  return {
    counts: truths.map((_, row) => row < rows ? amounts?.[row] ?? 1 : 0),
    valueOf: (counts) => ({ value: area(second(counts)) - area(first(counts)) }),
    truths,
    surprises: [[rows], [rows + 1], [rows + 2], [rows + 3]],
    clusters: clusters && partsOf(clusters, [...isPositive.keys()], amounts),
  };
}

/** Sorts the scores once, and then gives their ranking for any amounts of the rows. */
function rankerOf(scores: number[], truths: number[]): (amounts: number[]) => Ranking {
  const order = Int32Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a]);
  const isPositive = order.map((row) => truths[row]);
  const endsTie = order.map((row, i) => +(scores[row] !== scores[order[i + 1]]));
  const [tp, fp] = [0, 1].map(() => new Float64Array(scores.length + 1));
  return (amounts) => {
    let positives = 0, negatives = 0, step = 0;
    for (let i = 0; i < order.length; i++) {
      positives += amounts[order[i]] * isPositive[i];
      negatives += amounts[order[i]] * (1 - isPositive[i]);
      if (!endsTie[i] || positives + negatives === 0) continue;
      tp[++step] = positives;
      fp[step] = negatives;
    }
    const steps = { thresholds: [], tp: tp.subarray(0, step + 1), fp: fp.subarray(0, step + 1) };
    return { positives, negatives, stretches: [steps] };
  };
}

/** Deals whole clusters, or else single samples, at random into so many parts. */
export function dealt(given: Parts | readonly number[], count: number, random: TorchRandom): Parts {
  if ("parts" in given) {
    const places = random.randperm(given.count);
    return { ...given, count, parts: Int32Array.from(given.parts, (part) => places[part] % count) };
  }
  const parts: number[] = [], kinds: number[] = [], amounts: number[] = [];
  given.forEach((left, kind) => {
    const isFew = left < count;
    for (let part = 0; left > 0; part++) {
      const amount = isFew ? 1 : binomial(left, 1 / (count - part), random);
      parts.push(isFew ? random.nextUint32() % count : part);
      kinds.push(kind);
      amounts.push(amount);
      left -= amount;
    }
  });
  return { count, parts, kinds, amounts };
}

/** The counts that remain without each part in turn. */
export function* withoutEachPart(
  counts: readonly number[],
  { count, parts, kinds, amounts }: Parts,
): Generator<number[]> {
  // A chain through the entries of each part.
  const last = new Int32Array(count).fill(-1), earlier = new Int32Array(parts.length);
  for (let i = 0; i < parts.length; i++) [earlier[i], last[parts[i]]] = [last[parts[i]], i];
  for (const start of last) {
    const rest = counts.slice();
    for (let i = start; i >= 0; i = earlier[i]) rest[kinds[i]] -= amounts[i];
    yield rest;
  }
}
