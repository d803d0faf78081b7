// What scores add: the ROC and precision-recall curves, and their areas.
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { FALSE_POSITIVE_RATE, PRECISION, RECALL } from "../../metrics/02_rates.ts";
import { areasAndCurves, type BinaryScores, type ClassScores } from "../../metrics/06_curves.ts";
import { areaIntervals } from "../../metrics/area_intervals.ts";
import type { Label } from "../../metrics/label.ts";
import { rateAt } from "../../metrics/threshold_rules.ts";
import { describeAll, labelText } from "../../text/format.ts";
import { paragraph, type Plot, row, type Section, section } from "../blocks.ts";
import type { Evaluation, Samples } from "../evaluate.ts";
import { sizeBehind } from "../metrics.ts";
import type { Figures } from "../report.ts";

/** One class's two curves, with only as many points as a plot can show. */
export interface ReportCurves {
  /** The class, which is judged against all the others. */
  label: Label;
  /** The area under its whole ROC curve. */
  rocAuc: number;
  /** The area under its whole precision-recall curve. */
  averagePrecision: number;
  /** Its share of the samples, which is the precision of guessing. */
  prevalence: number;
  /** The false positive rate as x and the true positive rate as y, to four decimals. */
  roc: { x: number[]; y: number[] };
  /** Recall as x and precision as y, to four decimals. */
  precisionRecall: { x: number[]; y: number[] };
}

/** As many lines as a plot has colours. */
const MOST_CURVES = 6;

/** What was found by sorting the scores of each group, and of all under `undefined`. */
export type KnownAreas = Map<
  Label | undefined,
  ReturnType<typeof areasAndCurves> & { intervals?: AreaIntervals }
>;

type AreaIntervals = ReturnType<typeof areaIntervals>;

/** The intervals of the areas of all rows, if {@linkcode areasOf} found any. */
export function intervalsOfAreas(
  { matrix, score, scores }: Samples,
  known: KnownAreas,
): Partial<AreaIntervals> {
  const found = known.get(undefined);
  if (!found) return {};
  const given = (score ?? scores)!;
  if (given.weights || (matrix.clusterCount !== undefined && !given.clusters)) {
    const withheld = "the scores differ from the matrix in their weights or clusters";
    const none = { withheld } as AreaIntervals["rocAuc"];
    return { rocAuc: none, averagePrecision: none };
  }
  return found.intervals ??= areaIntervals(given, found);
}

/** The fields that scores add to the figures of their matrix, or replace. A group gets no curves. */
export function areasOf(
  { group, ...samples }: Samples,
  answered: ConfusionMatrix | undefined,
  figures: Figures,
  known?: KnownAreas,
): Partial<Evaluation> {
  const scores = samples.score ?? samples.scores, withCurves = group === undefined;
  if (!answered) return withoutAreas(figures, "nothing was answered");
  if (!scores) return {};
  const reason = whyNoAreas(scores, answered);
  if (reason) return withoutAreas(figures, reason);
  const found = known?.get(group) ?? areasAndCurves(scores, withCurves ? MOST_CURVES : 0);
  known?.set(group, found);
  const { curves, rocAuc, averagePrecision } = found, areas = { rocAuc, averagePrecision };
  if (!withCurves) return areas;
  return {
    ...areas,
    curves: curves.map(({ roc, precisionRecall: pr }): ReportCurves => ({
      label: roc.positive,
      rocAuc: roc.rocAuc,
      averagePrecision: pr.averagePrecision,
      prevalence: pr.prevalence,
      roc: { x: rounded(roc.falsePositiveRate), y: rounded(roc.truePositiveRate) },
      precisionRecall: { x: rounded(pr.recall), y: rounded(pr.precision) },
    })),
  };
}

/** NaN and not absent, so that a gate on the areas fails. */
function withoutAreas(figures: Figures, reason: string): Partial<Evaluation> {
  const gaps = ["rocAuc", "averagePrecision"].map((metric) => ({ metric, label: null, reason }));
  const message = `ROC AUC and average precision are undefined: ${reason}.`;
  return {
    rocAuc: NaN,
    averagePrecision: NaN,
    undefined: [...figures.undefined, ...gaps],
    notes: [...figures.notes, { code: "undefined-areas", message }],
  };
}

function whyNoAreas(scores: BinaryScores | ClassScores, matrix: ConfusionMatrix): string | false {
  const present = new Set(matrix.classes.filter((one) => one.support > 0).map((one) => one.label));
  const needed = "positive" in scores ? [scores.positive] : Array.from(scores.labels ?? []);
  const absent = needed.filter((label) => !present.has(label));
  if (absent.length > 0) return `no sample is of the class ${describeAll(absent)}`;
  return present.size < 2 && "every sample is of one class";
}

function rounded(shares: number[]): number[] {
  return shares.map((share) => Math.round(share * 1e4) / 1e4);
}

/** The point of a curve that the threshold gives. Precision has none if nothing is flagged. */
function markOn(curve: Plot["curve"], report: Evaluation): Plot["mark"] {
  const { threshold, labels, counts, positive } = report;
  if (threshold === undefined || labels.length !== 2 || !labels.includes(positive!)) return;
  const yes = labels.indexOf(positive!), no = 1 - yes;
  const at = { tp: counts[yes][yes], fn: counts[yes][no], fp: counts[no][yes], tn: counts[no][no] };
  const axes = curve === "roc" ? [FALSE_POSITIVE_RATE, RECALL] : [RECALL, PRECISION];
  const [x, y] = axes.map((rate) => rateAt(rate, at));
  const name = Number.isFinite(threshold) ? `threshold ${threshold}` : "flag nobody";
  return Number.isNaN(x + y) ? undefined : { name, x, y };
}

/** The ROC and precision-recall curves, if there were scores. */
export function curves(report: Evaluation): Section {
  const { curves = [], labels } = report;
  const plot = (curve: Plot["curve"]): Plot => ({
    kind: "plot",
    curve,
    mark: markOn(curve, report),
    size: sizeBehind(report, "rocAuc"),
    lines: curves.map((one) => ({
      name: labelText(one.label),
      area: curve === "roc" ? one.rocAuc : one.averagePrecision,
      chance: curve === "roc" ? 0.5 : one.prevalence,
      ...one[curve],
    })),
  });
  if (curves.length === 0) return section();
  const each = curves.length < labels.length ? `of the ${curves.length} largest classes` : "class";
  const how = `Each ${each} against the rest. The overall areas are the means over all classes.`;
  const plots = row(plot("roc"), plot("precisionRecall"));
  return section("Curves", plots, curves.length > 1 && paragraph(how, "aside"));
}
