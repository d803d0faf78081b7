// Samples that got no answer.
import {
  accuracy,
  ConfusionMatrix,
  formatAmount,
  type Interval,
  kappa,
  labelText,
  shortened,
  wilsonInterval,
} from "../../metrics/mod.ts";
import { figure, paragraph, present, row, type Section } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { METRICS, valueOf } from "../metrics.ts";
import { figuresOf, type Report } from "../report.ts";

/** How often a model gave no answer, and how good its answers are. */
export interface Abstention {
  /** The samples that got no answer. */
  count: number;
  /** The share that got one. */
  coverage: number;
  /** The figures of those alone; null if there are none. */
  answered:
    | Omit<Report, "formatVersion" | "labels" | "counts" | "baselines" | "mostConfused" | "notes">
      & { accuracyInterval?: Interval }
    | null;
  /** The commonest of what the model said instead, with their rows. Not for a group. */
  commonest?: readonly { answer: string; count: number }[];
}

/** The matrix of the rows that got an answer, as if there were no others. */
export function answeredPart(
  matrix: ConfusionMatrix,
  keepsClasses = false,
): ConfusionMatrix | undefined {
  const { labels, cells: { rows, columns, amounts }, ignore, ...rest } = matrix.tally;
  if (ignore === undefined) return matrix;
  const kept = Array.from(rows, (_, i) => i).filter((i) => labels[columns[i]] !== ignore);
  if (kept.length === 0) return undefined;
  const occurs = new Set(kept.flatMap((i) => [rows[i], columns[i]]));
  const classes = [...labels.keys()]
    .filter((i) => rest.declared || keepsClasses ? labels[i] !== ignore : occurs.has(i));
  const position = new Map(classes.map((old, i) => [old, i]));
  return ConfusionMatrix.fromTally({
    ...rest,
    labels: classes.map((i) => labels[i]),
    cells: {
      rows: Uint16Array.from(kept, (i) => position.get(rows[i])!),
      columns: Uint16Array.from(kept, (i) => position.get(columns[i])!),
      amounts: kept.map((i) => amounts[i]),
    },
  });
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

/** The figures with abstentions as misses beside those on the answered rows. */
export function abstention(report: Evaluation): Section {
  if (!report.abstention) return { blocks: [] };
  const { count, coverage, answered, commonest = [] } = report.abstention;
  const title = "Abstentions";
  if (count === 0) return { title, blocks: [paragraph("The model answered every sample.")] };
  const figures = METRICS.filter(({ of }) => of).map((
    { id, name },
  ) => [name, ...[report, answered ?? {}].map((one) => figure(valueOf(one, id) ?? NaN))]);
  return {
    title,
    blocks: present(
      row(
        {
          kind: "table",
          rows: [
            ["metric", "all rows", "answered rows"],
            ["total", formatAmount(report.total), formatAmount(answered?.total ?? 0)],
            ...figures,
          ],
          footer: `The coverage, or share of the rows that got an answer, is ${figure(coverage)}.`,
        },
        commonest.length > 0 && {
          kind: "table",
          title: "Commonest answers that are no class",
          rows: [
            ["answer", "count"],
            ...commonest.map(({ answer, count }) => [
              answer === "" ? "(empty)" : shortened(labelText(answer), 60),
              formatAmount(count),
            ]),
          ],
        },
      ),
      paragraph(
        "Over all rows, an abstention is a miss of its actual class and nobody's false positive.",
        "aside",
      ),
    ),
  };
}
