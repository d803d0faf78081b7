// An abstention is one last label that is no class, as a matrix's `ignore` is: it is a miss of its
// actual class and nobody's false positive.
import {
  type CompareInput,
  compareLabels,
  ConfusionMatrix,
  confusionMatrix,
  type ConfusionMatrixInput,
  type Label,
  NO_ANSWER_LABEL,
} from "../../metrics/mod.ts";
import { NO_ANSWER } from "./_coder.ts";

/** Counts by the classes' positions, since the last label is text whatever the others are. */
export function matrixWithAbstentions(input: ConfusionMatrixInput): ConfusionMatrix {
  const { actual, predicted, labels: declared } = input;
  const classes = declared ? Array.from(declared) : classesIn(actual, predicted);
  const position = new Map([...classes, NO_ANSWER].map((label, i) => [label, i]));
  const positions = (labels: ArrayLike<Label>) =>
    Int32Array.from(labels, (one) => position.get(one)!);
  const { tally } = confusionMatrix({
    ...input,
    actual: positions(actual),
    predicted: positions(predicted),
    labels: [...position.values()],
  });
  const labels = [...classes, NO_ANSWER_LABEL];
  return ConfusionMatrix.fromTally({
    ...tally,
    labels,
    declared: !!declared,
    ignore: NO_ANSWER_LABEL,
  });
}

/** `compare` takes labels of one type, so where a model abstains they all become text. */
export function pairsWithAbstentions(pairs: CompareInput): CompareInput {
  if (![pairs.a, pairs.b].some((answers) => Array.from(answers).includes(NO_ANSWER))) return pairs;
  const texts = (labels: ArrayLike<Label>): string[] =>
    Array.from(labels, (label) => label === NO_ANSWER ? NO_ANSWER_LABEL : String(label));
  const [actual, a, b] = [pairs.actual, pairs.a, pairs.b].map(texts);
  const labels = [
    ...texts(pairs.labels ?? classesIn(pairs.actual, pairs.a, pairs.b)),
    NO_ANSWER_LABEL,
  ];
  return { ...pairs, actual, a, b, labels, abstention: NO_ANSWER_LABEL };
}

function classesIn(...columns: ArrayLike<Label>[]): Label[] {
  const met = columns.reduce((all, one) => all.union(new Set(Array.from(one))), new Set<Label>());
  met.delete(NO_ANSWER);
  return [...met].sort(compareLabels);
}
