// From rows in memory to matrices and the inputs of curves and comparisons, whole and by group.
import { type ConfusionMatrix, matrixOfNumbers } from "../../metrics/01_matrix.ts";
import { scoresByColumn } from "../../metrics/fast/columns.ts";
import { type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { classesOf } from "./classes.ts";
import { type Job, present } from "./columns.ts";
import { censusOf, type Coded, NO_ANSWER } from "./labels.ts";
import { counts, directed, labelsIn, type Rows } from "./rows.ts";
import { type Scoring, scoringOf } from "./scores.ts";
import { lookUp, pick, product, where } from "./tally.ts";
import type { PredictionSet } from "./types.ts";

/** What was decided for the whole file, and so holds for each group. */
export interface Plan extends Scoring {
  /** For each column of classes, each code's position in `labels`. One past the last is no answer. */
  positions: Map<number, Int32Array>;
  /** Each model's, on the scale of the scores as they are held. */
  thresholds: number[];
}

/** Decides the classes and numbers them, once and for all. */
export function planOf(job: Job, rows: Rows): Omit<Plan, "thresholds"> {
  const columns = rows.classes.map((one) => censusOf(one, rows));
  for (const { seen } of columns) seen.delete(NO_ANSWER);
  const classes = classesOf(job, columns);
  const scoring = scoringOf(job, rows, classes);
  const positionOf = new Map(scoring.labels.map((label, i) => [label, i]));
  const all = present(...rows.classes, labelsIn(rows, job.roles.witness));
  const positions = new Map(all.map(({ column, texts }, i) => {
    const ofCodes = Int32Array.from(texts, (text) => {
      if (text === NO_ANSWER) return positionOf.size;
      // A text that no sample has, such as a gap, stands for no class.
      return columns[i]?.seen.has(text) === false
        ? -1
        : positionOf.get(classes.labelOf(text)) ?? -1;
    });
    return [column, ofCodes];
  }));
  return { ...scoring, positions };
}

/** The position of each row's class. */
export function classesIn({ column, codes }: Coded, plan: Plan, which?: Int32Array): Int32Array {
  return pick(plan.positions.get(column)!, pick(codes, which));
}

/** The same for each model's scores: they are cut at its threshold, or the highest wins. */
export function choices(job: Job, rows: Rows, plan: Plan, which?: Int32Array): Int32Array[] {
  const positions = Int32Array.from(plan.scored!, (label) => plan.labels.indexOf(label));
  const models = job.options.scores ? [rows.scores] : rows.scores.map((one) => [one]);
  return models.map((scores, model) => {
    const chosen = new Int32Array((which ?? rows.places).length);
    const threshold = plan.thresholds[model];
    for (let i = 0; i < chosen.length; i++) {
      const row = which ? which[i] : i;
      const choice = scores.length > 1 ? highest(scores, row) : +(scores[0][row] >= threshold);
      chosen[i] = positions[choice];
    }
    return chosen;
  });
}

/** The first of the columns that are highest in a row. */
export function highest(columns: Float64Array[], row: number): number {
  let best = 0;
  for (let k = 1; k < columns.length; k++) if (columns[k][row] > columns[best][row]) best = k;
  return best;
}

type Amounts = Pick<Rows, "weights" | "frequencies" | "clusters">;

/** The predictions in some of the rows, or in all. */
export function setOf(job: Job, rows: Rows, plan: Plan, which?: Int32Array): PredictionSet {
  const { labels, positive, scored } = plan;
  const none = labels.length;
  const [actual, ...given] = rows.classes.map((one) => classesIn(one, plan, which));
  const answers = given.length > 0 ? given : choices(job, rows, plan, which);
  const [predicted] = answers;
  const scoresIn = (i: number): Float64Array => pick(rows.scores[i], which);
  const amounts: Amounts = {
    ...rows.weights && { weights: pick(rows.weights, which) },
    ...rows.frequencies && { frequencies: pick(rows.frequencies, which) },
    ...rows.clusters && { clusters: pick(rows.clusters, which) },
  };
  // Without declared classes or scores, a set has only the classes that occur in it.
  const declared = job.options.labels !== undefined || scored !== undefined;
  const set: PredictionSet = { matrix: matrixOf(labels, declared, actual, predicted, amounts) };

  if (answers.length > 1) {
    // `compare` takes labels of one type, so where a model abstains they all become text.
    const abstains = answers.some((one) => one.includes(none));
    const names = abstains ? [...labels.map(String), NO_ANSWER_LABEL] : labels;
    set.models = answers.map((one, i) => ({
      predicted: lookUp(one, names),
      ...given.length === 0 &&
        { scores: scoresIn(i), threshold: directed(job, plan.thresholds[i]) },
    }));
    const [a, b] = set.models.map((model) => model.predicted);
    set.pairs = { actual: lookUp(actual, names), a, b, ...amounts };
    if (declared || abstains) set.pairs.labels = names;
    if (abstains) set.pairs.abstention = NO_ANSWER_LABEL;
  }

  // Scores and confidences cover the rows that have an answer, and a confidence if one is wanted.
  const confidence = pick(rows.confidence, which);
  if (!scored && !confidence) return set;
  if (predicted.includes(none) || confidence?.includes(NaN)) {
    const isRated = (i: number): boolean => predicted[i] !== none && !Number.isNaN(confidence?.[i]);
    const those = where(actual.length, isRated).map((i) => which?.[i] ?? i)
      .filter((row) => counts(rows, row));
    return { ...those.length > 0 && setOf(job, rows, plan, those), ...set };
  }
  // The classes 0, 1, 2 are their own positions, and the metrics read a typed array fastest.
  const areOwnPositions = labels.every((label, i) => label === i);
  const truth = { actual: areOwnPositions ? actual : lookUp(actual, labels), ...amounts };
  if (confidence) set.confidence = { ...truth, predicted: lookUp(predicted, labels), confidence };
  else if (job.options.scores) set.scores = scoresByColumn({ ...truth, labels: scored! }, scoresIn);
  else set.score = { ...truth, scores: scoresIn(0), positive: positive! };
  if (plan.isConfidenceAScore) {
    const scores = confidence!.map((sure, i) =>
      labels[predicted[i]] === positive ? sure : 1 - sure
    );
    set.score = { ...truth, scores, positive: positive! };
  }
  return set;
}

/**
 * An abstention is one last label that is no class, as a matrix's `ignore` is: it is a miss of its
 * actual class and nobody's false positive.
 */
function matrixOf(
  classes: Label[],
  declared: boolean,
  actual: Int32Array,
  predicted: Int32Array,
  { weights, frequencies, clusters }: Amounts,
): ConfusionMatrix {
  const occurs = new Uint8Array(classes.length + 1).fill(+declared, 0, -1);
  for (let i = 0; i < actual.length; i++) occurs[actual[i]] = occurs[predicted[i]] = 1;
  const kept = where(occurs.length, (i) => occurs[i] === 1);
  const ranks = new Int32Array(occurs.length);
  kept.forEach((position, rank) => ranks[position] = rank);
  const keepPlaces = kept.at(-1) === kept.length - 1;
  return matrixOfNumbers({
    labels: lookUp(kept, [...classes, NO_ANSWER_LABEL]),
    actual: keepPlaces ? actual : pick(ranks, actual),
    predicted: keepPlaces ? predicted : pick(ranks, predicted),
    amounts: product(weights, frequencies),
    clusters,
    declared,
    ignore: occurs.at(-1) ? NO_ANSWER_LABEL : undefined,
    basis: weights ? "weights" : "samples",
  });
}
