// From rows in memory to matrices and the inputs of curves and comparisons, whole and by group.
import {
  compareLabels,
  type ConfusionMatrix,
  type Label,
  matrixOfNumbers,
  NO_ANSWER_LABEL,
  scoresByColumn,
} from "../../metrics/mod.ts";
import { MAX_GROUPS } from "../limits.ts";
import { note } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import { twinsAmong } from "../../dataset/lookalikes.ts";
import { type Classes, integerOf } from "./classes.ts";
import { classColumns, crossed, type Job, namesOf, present } from "./columns.ts";
import { type Census, frequenciesOf, NO_ANSWER, type Rows, tooManyGroups } from "./rows.ts";
import { countsTest } from "./samples.ts";
import type { Scoring } from "./scores.ts";
import { lookUp, pick, product, Tally, where } from "./tally.ts";
import type { Predictions, PredictionSet } from "./types.ts";

/** What was decided for the whole file, and so holds for each group. */
export interface Plan extends Scoring {
  /** For each column of classes, each row's position in `labels`. One past the last is no class. */
  positions: Map<number, Int32Array>;
  /** The same for each code. */
  positionsOfCodes: Map<number, Int32Array>;
  threshold?: number;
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
    const census = columns.find((one) => one.column === column);
    const ofCodes = Int32Array.from(
      texts,
      (text) =>
        (census?.seen.has(text) === false ? undefined : positionOf.get(labelOf(text))) ??
          positionOf.size,
    );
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
  const second = classesIn(roles.against) ??
    (roles.rival === undefined ? undefined : choices(rows, [roles.rival], plan, which));
  const weights = numbersIn(roles.weight), repeats = frequenciesOf(job, rows);
  const frequencies = repeats && pick(repeats, which);
  const amounts = { ...weights && { weights }, ...frequencies && { frequencies } };
  // Without declared classes or scores, a set has only the classes that occur in it.
  const declared = options.labels !== undefined || plan.scored !== undefined;
  const set: PredictionSet = {
    matrix: matrixOf(labels, declared, actual, predicted, amounts),
  };

  if (second) {
    // `compare` takes labels of one type, so where a model abstains they all become text.
    const abstains = predicted.includes(none) || second.includes(none);
    const names = abstains ? [...labels.map(String), NO_ANSWER_LABEL] : labels;
    const [truth, a, b] = [actual, predicted, second].map((one) => lookUp(one, names));
    set.pairs = {
      actual: truth,
      a,
      b,
      labels: declared || abstains ? names : undefined,
      ...amounts,
    };
    if (abstains) set.pairs.abstention = NO_ANSWER_LABEL;
    if (roles.rival !== undefined) set.rivalScores = numbersIn(roles.rival);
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
  if (confidence) set.confidence = { ...truth, predicted: lookUp(predicted, labels), confidence };
  else if (roles.scores.length === 1) {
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
  { weights, frequencies }: { weights?: Float64Array; frequencies?: Float64Array },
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
    declared,
    ignore: occurs.at(-1) ? NO_ANSWER_LABEL : undefined,
    basis: weights ? "weights" : "samples",
  });
}

/** The rows of each group that counts for something, in order of the groups' names. */
export function splitByGroup(job: Job, rows: Rows): [Label, Int32Array][] {
  const { grid, roles } = job, parts = roles.by.map((column) => rows.labels.get(column)!);
  const members: number[][] = [];
  new Tally().number(parts.map(({ codes }) => codes))
    .forEach((number, row) => (members[number] ??= []).push(row));
  const names = members.map(([row]) =>
    crossed(
      parts.map(({ codes, texts }) =>
        plainText(texts[codes[row]].replace(NO_ANSWER, NO_ANSWER_LABEL))
      ),
    )
  );
  // Groups such as "007" are codes, and keep their zeros.
  const areIntegers = names.every((name) => integerOf(name) !== undefined && !/^0\d/.test(name));
  const byName = Map.groupBy(
    members,
    (_, i): Label => areIntegers ? integerOf(names[i])! : names[i],
  );
  if (byName.size > MAX_GROUPS) throw tooManyGroups(grid, `column ${quote(namesOf(job).by)}`);
  const naturally = new Intl.Collator("en", { numeric: true }).compare; // Fold2 before Fold10
  const groups = [...byName].map((
    [name, own],
  ): [Label, Int32Array] => [name, Int32Array.from(own.flat())])
    .sort(([a], [b]) => areIntegers ? compareLabels(a, b) : naturally(`${a}`, `${b}`));

  const counts = countsTest(job, rows);
  const { filled = [], empty } = Object.groupBy(
    groups,
    ([, own]) => own.some(counts) ? "filled" : "empty",
  );
  if (empty) {
    const reason = `left out ${quoteSome(empty.map(([group]) => group))}, where every row has a ` +
      "weight or count of 0.";
    note(grid, { code: "empty-groups", reason });
  }
  const [twins] = twinsAmong(filled.map(([group]) => group));
  if (twins) {
    const reason = `the groups ${quoteSome(twins)} differ only by letter case, and were kept ` +
      "apart. If they are one, spell them alike.";
    note(grid, { code: "look-alike-groups", reason });
  }
  return filled;
}

/** A column with a gap turns to floats, and its 7 to 7.0. */
export function plainText(text: string): string {
  return text.replace(/^(-?\d+)\.0$/, "$1");
}

/** Notes what makes groups hard to compare. */
export function noteGroups({ grid }: Job, { groups, matrix, positive }: Predictions): void {
  const classesIn = ({ labels, ignore }: ConfusionMatrix): Label[] =>
    labels.filter((one) => one !== ignore);
  const classes = classesIn(matrix);
  const partial = groups!.filter((one) => classesIn(one.matrix).length < classes.length);
  if (partial.length > 0) {
    note(grid, {
      code: "groups-lack-classes",
      reason: `not every class occurs in ${quoteSome(partial.map(({ group }) => group))}, so ` +
        "the averages there cover fewer classes.",
      remedies: [{ purpose: "average over all", option: "labels" }],
    });
  }
  if (positive !== undefined || classes.length !== 2 || typeof classes[0] !== "string") return;
  note(grid, {
    code: "groups-need-positive",
    reason: "groups of equal accuracy can still differ in their false positives and negatives.",
    remedies: [{ purpose: "see those rates and their gaps", option: "positive", values: classes }],
  });
}
