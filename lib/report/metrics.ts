// The one list of what a report measures. Every format, the CSV and the intervals follow from it.
import type { ConfusionMatrix } from "../metrics/01_matrix.ts";
import { type Definition, f1, REPORTED_RATES } from "../metrics/02_rates.ts";
import type { Average } from "../metrics/03_averages.ts";
import {
  accuracy,
  balancedAccuracy,
  kappa,
  mcc,
  WHY_NO_KAPPA,
  WHY_NO_MCC,
} from "../metrics/04_agreement.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import type { Label } from "../metrics/label.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Report, ReportRates } from "./report.ts";
import { isEvaluation, sizeOf } from "./wording.ts";

/** One figure about all classes together. */
export interface Metric {
  /** Where it stands in a report, such as "mcc" or "macro.f1". */
  id: string;
  /** What people call it. */
  name: string;
  /** How a matrix gives it. Without this it needs more, such as scores. */
  of?: (cm: ConfusionMatrix) => number;
  /** Why it can be 0/0. */
  undefinedWhen?: string;
  /** Whether it gets a bootstrap interval. */
  isResampled?: boolean;
}

const averageF1 = (average: Average) => (cm: ConfusionMatrix): number => f1(cm, { average });

export const METRICS: readonly Metric[] = [
  { id: "accuracy", name: "accuracy", of: accuracy },
  { id: "balancedAccuracy", name: "balanced accuracy", of: balancedAccuracy, isResampled: true },
  { id: "macro.f1", name: "macro F1", of: averageF1("macro"), isResampled: true },
  { id: "weighted.f1", name: "weighted F1", of: averageF1("weighted"), isResampled: true },
  { id: "mcc", name: "MCC", of: mcc, undefinedWhen: WHY_NO_MCC, isResampled: true },
  { id: "kappa", name: "kappa", of: kappa, undefinedWhen: WHY_NO_KAPPA, isResampled: true },
  { id: "linearKappa", name: "linear kappa" },
  { id: "quadraticKappa", name: "quadratic kappa" },
  { id: "rocAuc", name: "ROC AUC" },
  { id: "averagePrecision", name: "average precision" },
];

/** Those that are fields of the report itself. The others stand with their average. */
export const OVERALL: readonly Metric[] = /* @__PURE__ */ METRICS.filter(({ id }) =>
  !id.includes(".")
);

/** Whether a whole report is about two classes. People then get no averages and no Jaccard. */
export function hasTwoClasses(report: Pick<Report, "classes">): boolean {
  return report.classes.length <= 2 && isEvaluation(report) && !("multilabel" in report);
}

/** The metrics that people are shown, of those that a report has. */
export function shownMetrics(report: Report): Metric[] {
  return (hasTwoClasses(report) ? OVERALL : METRICS)
    .filter(({ id }) => valueOf(report, id) !== undefined);
}

/** A figure with all that decides how it is written. */
export interface Reading {
  value: number;
  /** The samples that it rests on. */
  size?: number;
  interval?: Interval;
  /** Whether the value stands in for a 0/0. */
  isUndefined?: boolean;
}

/** One metric of a report. Of two classes, the smaller limits the size of all but accuracy. */
export function readingOf(report: Evaluation, id: string): Reading {
  const { classes, accuracyInterval, intervals } = report, isAccuracy = id === "accuracy";
  const isLimited = !isAccuracy && hasTwoClasses(report);
  return {
    value: valueOf(report, id) ?? NaN,
    size: sizeOf(report, isLimited ? Math.min(...classes.map((one) => one.support)) : undefined),
    interval: isAccuracy ? accuracyInterval : intervals?.find(({ metric }) => metric === id),
    isUndefined: report.undefined.some((one) => one.metric === id && one.label === null),
  };
}

/** The balanced accuracy of guessing, and of always giving the same answer. */
export function chanceOf({ classes }: Pick<Report, "classes">): number {
  return 1 / classes.filter(({ support }) => support > 0).length;
}

/** A value for each of the rates that every class and every average has. */
export function eachRate(valueOf: (rate: Definition) => number): ReportRates {
  return Object.fromEntries(REPORTED_RATES.map((rate) => [rate.id, valueOf(rate)])) as ReportRates;
}

export const AVERAGES = ["micro", "macro", "weighted"] as const;

/** A metric's value, or undefined if the report lacks it. NaN is null in a stored report. */
export function valueOf(report: object, id: string): number | undefined {
  const value = id.split(".")
    .reduce<unknown>((part, key) => (part as Record<string, unknown> | undefined)?.[key], report);
  return value === null ? NaN : value as number | undefined;
}

/** A test of whether a figure is 0/0. The label of a figure about all classes is null. */
export function undefinedIn(
  report: Partial<Pick<Report, "undefined">>,
): (metric: string, label: Label | null) => boolean {
  const byLabel = Map.groupBy(report.undefined ?? [], ({ label }) => label);
  return (metric, label) => byLabel.get(label)?.some((one) => one.metric === metric) ?? false;
}
