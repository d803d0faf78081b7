// Samples as the jackknife takes them: counted once by kind, so that trying a figure on other
// counts costs only as much as there are kinds.
import { type ConfusionMatrix, finestCells, type Tally } from "../01_matrix.ts";
import { measure, type Measured } from "../03_averages.ts";
import { type Ranking, rankScores, roomFor, type Scored, type Steps } from "../06_curves.ts";
import type { Clusters } from "../clusters.ts";
import type { Parts, Study } from "../jackknife.ts";
import { countKinds } from "./count.ts";
import { highestFirst } from "./sort.ts";

/** The truths and the answers of one or two models, as positions among the labels. */
export interface Answers {
  tally: Omit<Tally, "cells" | "clusters">;
  lists: ArrayLike<number>[];
  amounts?: ArrayLike<number>;
  clusters?: Clusters;
}

/** Clusters as parts, given the kind of each row. */
function partsOf(
  { numbers, names }: Clusters,
  kinds: Int32Array,
  amounts?: ArrayLike<number>,
): Parts {
  return { count: names.length, parts: numbers, kinds, amounts };
}

/**
 * The surprises that are tried, for one model and for two: the truth, and then each model's answer.
 * Here i is each class in turn, and j is the largest other class. So "ij" is an i taken for a j.
 */
const OF_ONE_MODEL = ["ii", "ij", "ji"], OF_TWO_MODELS = ["iij", "iji", "jji", "jij"];

/** The study of one model's metric, or of the second model's minus the first's. */
export function studyOfMetric(
  metric: (cm: ConfusionMatrix) => number,
  { tally, amounts, clusters, ...answers }: Answers,
): Study {
  const kinds = countKinds(answers.lists, tally.labels.length, amounts);
  const lists = kinds.lists.map((list) => [...list]), counts = [...kinds.counts];
  const support = tally.labels.map(() => 0);
  counts.forEach((count, kind) => support[lists[0][kind]] += count);
  const largestFirst = [...support.keys()].sort((a, b) => support[b] - support[a]);
  const patterns = lists.length === 2 ? OF_ONE_MODEL : OF_TWO_MODELS;
  const surprises = patterns.map((pattern) =>
    largestFirst.filter((i) => support[i] > 0).flatMap((i) => {
      const j = largestFirst.find((other) => other !== i) ?? i;
      if (pattern[0] === "j" && support[j] === 0) return [];
      // A surprise is a new kind, of which there are no samples yet.
      lists.forEach((list, place) => list.push(pattern[place] === "i" ? i : j));
      return counts.push(0) - 1;
    })
  ).filter((some) => some.length > 0);
  const [rows, ...models] = lists.map((list) => new Uint16Array(list));
  const valueOf = (amounts: number[]): Measured => {
    // Each kind is a cell of each model's matrix, in which cells may therefore repeat.
    const [a, b] = models.map((columns) =>
      measure(metric, { ...tally, clusters: undefined, cells: { rows, columns, amounts } })
    );
    return b ? { value: b.value - a.value, metUndefined: a.metUndefined || b.metUndefined } : a;
  };
  const parts = clusters && partsOf(clusters, kinds.kindOf, amounts);
  return { counts, valueOf, truths: rows, surprises, clusters: parts };
}

/** The study of a metric of one matrix. */
export function studyOfMatrix(
  metric: (cm: ConfusionMatrix) => number,
  { tally }: ConfusionMatrix,
): Study {
  const { rows, columns, amounts } = finestCells(tally), { clusters } = tally;
  return studyOfMetric(metric, { tally, lists: [rows, columns], amounts, clusters });
}

/** The study of the second model's area minus the first's. Each row is a kind of its own. */
export function studyOfAreas(
  area: (ranking: Ranking) => number,
  { isPositive, scores, amounts }: Scored,
  others: ArrayLike<number>,
  clusters?: Clusters,
): Study {
  const rows = isPositive.length, truths = Uint8Array.from([...isPositive, 1, 1, 0, 0]);
  // A surprise is a sample that one model places perfectly, and the other amid the wrong class.
  const [first, second] = [scores, others].map((list, model) => {
    const [ofNegative, ofPositive] = [0, 1].map((truth) => {
      const own = Float64Array.from(list).filter((_, row) => isPositive[row] === truth).sort();
      return own[own.length >> 1];
    });
    const top = Number.MAX_VALUE;
    const extra = model ? [ofNegative, top, ofPositive, -top] : [top, ofNegative, -top, ofPositive];
    return rankerOf(Float64Array.from([...Array.from(list), ...extra]), truths);
  });
  return {
    counts: Array.from(truths, (_, row) => row < rows ? amounts?.[row] ?? 1 : 0),
    valueOf: (counts) => ({ value: area(second(counts)) - area(first(counts)) }),
    truths,
    surprises: [[rows], [rows + 1], [rows + 2], [rows + 3]],
    clusters: clusters && partsOf(clusters, Int32Array.from(isPositive.keys()), amounts),
  };
}

/** Gives the ranking of the same scores for any amounts. Each ranking overwrites the one before. */
export function rankerOf(
  scores: Float64Array,
  isPositive: Uint8Array,
  order: Int32Array = highestFirst(scores),
): (amounts: number[]) => Ranking {
  let room: Steps | undefined;
  return (amounts) => {
    const samples = { scores, isPositive, amounts };
    return rankScores(samples, room ??= roomFor(samples), order);
  };
}
