// Samples that got no answer.
import { type ConfusionMatrix, sumOver } from "../metrics/01_matrix.ts";
import { accuracy, kappa } from "../metrics/04_agreement.ts";
import { wilsonInterval } from "../metrics/11_intervals.ts";
import type { Abstention } from "./evaluation.ts";
import { figuresOf } from "./report.ts";

/** The matrix of the rows that got an answer, as if there were no others. */
export function answeredPart(
  matrix: ConfusionMatrix,
  keepsClasses = false,
): ConfusionMatrix | undefined {
  const { labels, cells: { rows, columns }, ignore, declared } = matrix.tally;
  if (ignore === undefined) return matrix;
  const kept = Array.from(rows, (_, i) => i).filter((i) => labels[columns[i]] !== ignore);
  if (kept.length === 0) return undefined;
  const occurs = new Set(kept.flatMap((i) => [rows[i], columns[i]]));
  const classes = labels
    .filter((label, i) => declared || keepsClasses ? label !== ignore : occurs.has(i));
  return sumOver([{ ...matrix.tally, ignore: undefined }], classes);
}

/** How often the model gave no answer, and how good the answers are that it gave. */
export function abstentionOf(matrix: ConfusionMatrix, answered?: ConfusionMatrix): Abstention {
  const column = matrix.classes.find(({ label }) => label === matrix.ignore);
  const share = { count: column?.fp ?? 0, coverage: (answered?.total ?? 0) / matrix.total };
  if (!answered) return { ...share, answered: null };
  const { baselines: _a, mostConfused: _b, notes: _c, ...figures } = figuresOf(answered);
  const accuracyInterval = answered.basis === "samples"
    ? wilsonInterval(accuracy, answered)
    : undefined;
  return { ...share, answered: { ...figures, accuracyInterval } };
}

/**
 * An abstention is no grade, and has no distance from one, so this is of the answered rows. A grade
 * that was never answered keeps its place on the scale.
 */
export function weightedKappa(matrix: ConfusionMatrix, weighting: "linear" | "quadratic"): number {
  const answered = answeredPart(matrix, true);
  return answered ? kappa(answered, { weighting, zeroDivision: NaN }) : NaN;
}
