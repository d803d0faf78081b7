// The figures about all classes together, their intervals, and the baselines.
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import {
  bootstrapEach,
  type BootstrapInterval,
  whyNoIntervals,
} from "../../metrics/11_intervals.ts";
import { labelText } from "../../text/format.ts";
import { paragraph, row, type Section, section, type Table, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import {
  chanceOf,
  hasTwoClasses,
  type Metric,
  METRICS,
  shownMetrics,
  sizeBehind,
  undefinedIn,
  valueOf,
} from "../metrics.ts";
import type { Baseline, Report } from "../report.ts";
import { figure, rangeAt, sizeOf } from "../wording.ts";

/** Each resample draws every filled cell again. This many take about half a second. */
const MOST_CELLS = 5000;
/** And each resample averages over every class. */
const MOST_CLASSES = 300;

/** The resampled intervals that are worth their cost and do not mislead, and why any are missing. */
export function intervalsOf(
  matrix: ConfusionMatrix,
  ofAreas: () => Record<string, BootstrapInterval>,
): Pick<Evaluation, "intervals" | "intervalsWithheld"> {
  const reason = whyNoIntervals(matrix);
  if (reason) {
    return { intervals: [], intervalsWithheld: `There are no intervals, because ${reason}.` };
  }
  const filledCells = matrix.tally.cells.rows.length;
  const isSlow = matrix.labels.length > MOST_CLASSES || filledCells > MOST_CELLS;
  const metrics = METRICS.filter(({ isResampled }) => isResampled);
  // With 500 resamples a bound strays by about 3% of the interval's width, which is worth the time
  // saved where cells are many, and hardly shows where samples are.
  // Beyond a million samples an interval is so narrow that 200 give nearly the same four decimals.
  const isLarge = filledCells > 1000 || matrix.total > 100_000;
  const resamples = matrix.total > 1_000_000 ? 200 : isLarge ? 500 : 2000;
  const all = isSlow
    ? metrics.map(
      () => ({ withheld: "so large a matrix is slow to resample" } as BootstrapInterval),
    )
    : bootstrapEach(matrix, metrics.map(({ of }) => of!), { resamples });
  const byId = { ...Object.fromEntries(metrics.map(({ id }, i) => [id, all[i]])), ...ofAreas() };
  const named = METRICS.filter(({ id }) => id in byId)
    .map((metric) => ({ ...metric, interval: byId[metric.id] }));
  const intervals = named.filter(({ interval }) => !interval.withheld)
    .map(({ id, interval }) => ({ metric: id, ...interval }));
  const sentences = [...Map.groupBy(named, ({ interval }) => interval.withheld)]
    .flatMap(([reason, some]) =>
      reason
        ? `There is no interval for ${some.map(({ name }) => name).join(", ")}: ${reason}.`
        : []
    );
  return { intervals, ...sentences.length > 0 && { intervalsWithheld: sentences.join(" ") } };
}

/** A sentence for each method that the intervals of a report used. */
export function methodsOf(report: Evaluation): string[] {
  const { accuracyInterval, clusterCount, diagnostics, intervals = [] } = report;
  if (!accuracyInterval) return [];
  const shown = shownMetrics(report).filter(({ id }) => intervals.some((one) => one.metric === id));
  const byMethod = Map.groupBy(
    shown,
    ({ of }) => of && clusterCount === undefined ? "bootstrap" : "jackknife",
  );
  const shares = !report.classIntervals
    ? "Accuracy has"
    : `Accuracy, precision, recall and other shares have`;
  const size = clusterCount === undefined ? "" : ", on the effective sample size";
  const ratios = `The likelihood ratios${
    diagnostics?.atPrevalence ? ", and the predictive values at another prevalence," : ""
  } have the log method's interval`;
  const hasEmptyCell = [diagnostics?.sensitivity, diagnostics?.specificity]
    .some((share) => share?.estimate === 0 || share?.estimate === 1);
  return [
    `${shares} Wilson's interval${size}.`,
    ...diagnostics ? [`${ratios}${hasEmptyCell ? ", with 0.5 added to each count" : ""}.`] : [],
    ...Array.from(
      byMethod,
      ([method, some]) =>
        `The ${method}, widened for small samples, gives the interval of ${namesOf(some)}.`,
    ),
  ];
}

function namesOf(metrics: Metric[]): string {
  return metrics.map(({ name }) => name).join(", ").replace(/, (?!.*,)/, " and ");
}

/** The figures about all classes, each with its interval, beside those of two baselines. */
export function overall(report: Evaluation): Section {
  // The sentence is stored whole, so it also names figures that are not shown.
  const withheld = hasTwoClasses(report)
    ? report.intervalsWithheld?.replace(/(macro|weighted) F1, /g, "")
    : report.intervalsWithheld;
  return section(
    "Overall figures",
    row(metricTable(report), baselineTable(report)),
    withheld ? paragraph(withheld, "aside") : false,
  );
}

export function metricTable(report: Evaluation): Table {
  const { accuracyInterval, intervals = [] } = report, isUndefined = undefinedIn(report);
  const rows = shownMetrics(report).map(({ id, name }) => {
    const size = sizeBehind(report, id), value = valueOf(report, id)!;
    const interval = id === "accuracy"
      ? accuracyInterval
      : intervals.find(({ metric }) => metric === id);
    const isNone = isUndefined(id, null);
    return [name, figure(value, isNone, size), isNone ? "" : rangeAt(interval, size)];
  });
  return table(
    [["metric", "value", "95% interval"], ...rows]
      .map((cells) => accuracyInterval ? cells : cells.slice(0, 2)),
    { title: "This model" },
  );
}

export function baselineTable(report: Report): Table {
  const { baselines, accuracy, balancedAccuracy, macro, weighted } = report;
  const ids = ["accuracy", ...sizeOf(report) === undefined ? [] : ["balancedAccuracy"]];
  if (!hasTwoClasses(report)) ids.push("macro.f1", "weighted.f1");
  const line = (name: string, scores: Baseline, balancedAccuracy = chanceOf(report)): string[] => {
    const { accuracy, macroF1, weightedF1 } = scores;
    const all = {
      accuracy,
      balancedAccuracy,
      macro: { f1: macroF1 },
      weighted: { f1: weightedF1 },
    };
    return [name, ...ids.map((id) => figure(valueOf(all, id)!, false, sizeBehind(report, id)))];
  };
  return table([
    ["model", ...ids.map((id) => METRICS.find((one) => one.id === id)!.name)],
    line("this one", { accuracy, macroF1: macro.f1, weightedF1: weighted.f1 }, balancedAccuracy),
    line(`always ${labelText(baselines.majority.label)}`, baselines.majority),
    line("guess by prevalence", baselines.prevalence),
  ], { title: "Baselines" });
}
