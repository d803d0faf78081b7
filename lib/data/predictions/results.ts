// From rows in memory to matrices and the inputs of curves and comparisons, whole and by group.
import { type ConfusionMatrix, matrixOfNumbers } from "../../metrics/01_matrix.ts";
import { scoresByColumn } from "../../metrics/fast/columns.ts";
import { type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import type { Classes } from "./classes.ts";
import { classColumns, type Job, present } from "./columns.ts";
import { type Census, frequenciesOf, NO_ANSWER, type Rows } from "./rows.ts";
import { countsTest } from "./samples.ts";
import type { Scoring } from "./scores.ts";
import { lookUp, pick, product, where } from "./tally.ts";
import type { PredictionSet } from "./types.ts";

/** What was decided for the whole file, and so holds for each group. */
export interface Plan extends Scoring {
  /** For each column of classes, each row's position in `labels`. One past the last is no answer. */
  positions: Map<number, Int32Array>;
  /** The same for each code. */
  positionsOfCodes: Map<number, Int32Array>;
  /** On the scale of the scores as they are held. */
  threshold?: number;
  /** Likewise, where each model has its own. */
  thresholds?: number[];
}

/** Numbers the labels, once and for all. */
export function planOf(
  { roles }: Job,
  rows: Rows,
  columns: Census[],
  { labelOf }: Classes,
  scoring: Scoring,
): Plan {
  const positionOf = new Map(scoring.labels.map((label, i) => [label, i]));
  const plan: Plan = { ...scoring, positions: new Map(), positionsOfCodes: new Map() };
  for (const column of present(...classColumns(roles), roles.witness)) {
    const { codes, texts } = rows.labels.get(column) ?? {};
    if (!texts) continue;
    // A text that no sample has, such as a gap, stands for no class.
    const seen = columns.find((one) => one.column === column)?.seen;
    const ofCodes = Int32Array.from(texts, (text) => {
      if (text === NO_ANSWER) return positionOf.size;
      return seen?.has(text) === false ? -1 : positionOf.get(labelOf(text)) ?? -1;
    });
    plan.positionsOfCodes.set(column, ofCodes);
    plan.positions.set(column, pick(ofCodes, codes));
  }
  return plan;
}

/** The classes that scores choose: by the threshold if there is one column, else the highest. */
export function choices(rows: Rows, columns: number[], plan: Plan, which?: Int32Array): Int32Array {
  const scores = columns.map((column) => rows.numbers.get(column)!), { threshold = 0.5 } = plan;
  const positions = Int32Array.from(plan.scored!, (label) => plan.labels.indexOf(label));
  const chosen = new Int32Array((which ?? rows.places).length);
  for (let i = 0; i < chosen.length; i++) {
    const row = which ? which[i] : i;
    chosen[i] =
      positions[scores.length > 1 ? highest(scores, row) : +(scores[0][row] >= threshold)];
  }
  return chosen;
}

/** The first of the columns that are highest in a row. */
export function highest(columns: Float64Array[], row: number): number {
  let best = 0;
  for (let k = 1; k < columns.length; k++) if (columns[k][row] > columns[best][row]) best = k;
  return best;
}

/** The predictions in some of the rows, or in all. */
export function setOf(job: Job, rows: Rows, plan: Plan, which?: Int32Array): PredictionSet {
  const { roles, options } = job, { labels } = plan, none = labels.length;
  const classesIn = (column?: number): Int32Array | undefined =>
    column === undefined ? undefined : pick(plan.positions.get(column)!, which);
  const numbersIn = (column?: number): Float64Array | undefined =>
    column === undefined ? undefined : pick(rows.numbers.get(column)!, which);
  const actual = classesIn(roles.actual)!;
  const predicted = classesIn(roles.predicted) ?? choices(rows, roles.scores, plan, which);
  const rivals = roles.rivals.map((column, i) =>
    choices(
      rows,
      [column],
      { ...plan, threshold: plan.thresholds?.[i + 1] ?? plan.threshold },
      which,
    )
  );
  const answers = [predicted, ...roles.against.map((column) => classesIn(column)!), ...rivals];
  const weights = numbersIn(roles.weight), repeats = frequenciesOf(job, rows);
  const frequencies = repeats && pick(repeats, which);
  const clusters = rows.clusters && pick(rows.clusters.codes, which);
  const amounts = {
    ...weights && { weights },
    ...frequencies && { frequencies },
    ...clusters && { clusters },
  };
  // Without declared classes or scores, a set has only the classes that occur in it.
  const declared = options.labels !== undefined || plan.scored !== undefined;
  const set: PredictionSet = {
    matrix: matrixOf(labels, declared, actual, predicted, amounts),
  };

  if (answers.length > 1) {
    // `compare` takes labels of one type, so where a model abstains they all become text.
    const abstains = answers.some((one) => one.includes(none));
    const names = abstains ? [...labels.map(String), NO_ANSWER_LABEL] : labels;
    const scored = rivals.length > 0 ? [roles.scores[0], ...roles.rivals] : [];
    set.models = answers.map((one, i) => {
      const at = plan.thresholds?.[i] ?? plan.threshold!, scores = numbersIn(scored[i]);
      const threshold = options.lowerIsPositive ? 0 - at : at;
      return { predicted: lookUp(one, names), ...scores && { scores, threshold } };
    });
    set.pairs = {
      actual: lookUp(actual, names),
      a: set.models[0].predicted,
      b: set.models[1].predicted,
      labels: declared || abstains ? names : undefined,
      ...amounts,
    };
    if (abstains) set.pairs.abstention = NO_ANSWER_LABEL;
  }

  // Scores and confidences cover the rows that have an answer, and a confidence if one is wanted.
  const confidence = numbersIn(roles.confidence);
  if (!plan.scored && !confidence) return set;
  if (predicted.includes(none) || confidence?.includes(NaN)) {
    const counts = countsTest(job, rows), rowAt = (i: number): number => which?.[i] ?? i;
    const those = where(
      actual.length,
      (i) => predicted[i] !== none && !Number.isNaN(confidence?.[i]) && counts(rowAt(i)),
    );
    return { ...those.length > 0 && setOf(job, rows, plan, those.map(rowAt)), ...set };
  }
  const truth = { actual: lookUp(actual, labels), ...amounts };
  if (confidence) {
    set.confidence = { ...truth, predicted: lookUp(predicted, labels), confidence };
    if (!plan.isConfidenceAScore) return set;
    const scores = confidence.map((sure, i) =>
      labels[predicted[i]] === plan.positive ? sure : 1 - sure
    );
    set.score = { ...truth, scores, positive: plan.positive! };
  } else if (roles.scores.length === 1) {
    set.score = { ...truth, scores: numbersIn(roles.scores[0])!, positive: plan.positive! };
  } else {
    set.scores = scoresByColumn(
      { ...truth, labels: plan.scored! },
      (i) => numbersIn(roles.scores[i])!,
    );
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
  { weights, frequencies, clusters }: {
    weights?: Float64Array;
    frequencies?: Float64Array;
    clusters?: Int32Array;
  },
): ConfusionMatrix {
  const occurs = new Uint8Array(classes.length + 1).fill(+declared, 0, -1);
  for (let i = 0; i < actual.length; i++) occurs[actual[i]] = occurs[predicted[i]] = 1;
  const kept = where(occurs.length, (i) => occurs[i] === 1), ranks = new Int32Array(occurs.length);
  kept.forEach((position, rank) => ranks[position] = rank);
  const ranked = (column: Int32Array): Int32Array =>
    kept.at(-1) === kept.length - 1 ? column : pick(ranks, column);
  return matrixOfNumbers({
    labels: lookUp(kept, [...classes, NO_ANSWER_LABEL]),
    actual: ranked(actual),
    predicted: ranked(predicted),
    amounts: product(weights, frequencies),
    clusters,
    declared,
    ignore: occurs.at(-1) ? NO_ANSWER_LABEL : undefined,
    basis: weights ? "weights" : "samples",
  });
}
