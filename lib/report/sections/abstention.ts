// Samples that got no answer.
import { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { accuracy, kappa } from "../../metrics/04_agreement.ts";
import { joinRows } from "../../metrics/fast/cells.ts";
import { type Interval, wilsonInterval } from "../../metrics/11_intervals.ts";
import { formatAmount, labelText, shortened } from "../../text/format.ts";
import { paragraph, row, type Section, section, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { shownMetrics, sizeBehind, valueOf } from "../metrics.ts";
import { figuresOf, type Report } from "../report.ts";
import { figure, sizeOf } from "../wording.ts";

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
  const { labels, cells: { rows, columns, amounts }, ignore, clusters, ...rest } = matrix.tally;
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
    clusters: clusters && joinRows([clusters], [labels.map((_, i) => position.get(i) ?? -1)]),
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
  if (!report.abstention) return section();
  const { count, coverage, answered, commonest = [] } = report.abstention;
  const title = "Abstentions";
  if (count === 0) return section(title, paragraph("The model answered every sample."));
  const figures = shownMetrics(report).filter(({ of }) => of).map((
    { id, name },
  ) => [
    name,
    ...[report, answered ?? {}].map((one) =>
      figure(valueOf(one, id) ?? NaN, false, sizeBehind(report, id))
    ),
  ]);
  const totals = ["total", formatAmount(report.total), formatAmount(answered?.total ?? 0)];
  const share = figure(coverage, false, sizeOf(report));
  const footer = `The coverage, or share of the rows that got an answer, is ${share}.`;
  const answers = commonest.map(({ answer, count }) => [
    answer === "" ? "(empty)" : shortened(labelText(answer), 60),
    formatAmount(count),
  ]);
  const tables = row(
    table([["metric", "all rows", "answered rows"], totals, ...figures], { footer }),
    answers.length > 0 &&
      table([["answer", "count"], ...answers], { title: "Commonest answers that are not classes" }),
  );
  const how = "an abstention is a miss of its actual class and not a false positive of any class.";
  return section(title, tables, paragraph(`Over all rows, ${how}`, "aside"));
}
