// The figures about all classes together, their intervals, and the baselines.
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { bootstrapEach } from "../../metrics/11_intervals.ts";
import { labelText } from "../../text/format.ts";
import { paragraph, row, type Section, section, type Table, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { METRICS, undefinedIn, valueOf } from "../metrics.ts";
import type { Baseline, Report } from "../report.ts";
import { figure, range } from "../wording.ts";
import { aboutRows } from "./opening.ts";

/** Each resample draws every filled cell again. This many take about half a second. */
const MOST_CELLS = 5000;
/** And each resample averages over every class. */
const MOST_CLASSES = 300;

/** The bootstrap intervals that are worth their cost and do not mislead, and why any are missing. */
export function intervalsOf(
  matrix: ConfusionMatrix,
): Pick<Evaluation, "intervals" | "intervalsWithheld"> {
  const none = (intervalsWithheld: string) => ({ intervals: [], intervalsWithheld });
  if (matrix.basis !== "samples") {
    const cells = matrix.basis === "weights" ? "weighted rows" : matrix.basis;
    return none(`There are no intervals, because ${cells} are not independent samples.`);
  }
  const filledCells = matrix.tally.cells.rows.length;
  if (matrix.labels.length > MOST_CLASSES || filledCells > MOST_CELLS) {
    return none("Only accuracy has an interval, because so large a matrix is slow to resample.");
  }
  const metrics = METRICS.filter(({ isResampled }) => isResampled);
  // With 500 resamples a bound strays by about 3% of the interval's width, which is worth the time
  // saved where cells are many, and hardly shows where samples are.
  // Beyond a million samples an interval is so narrow that 200 give nearly the same four decimals.
  const isLarge = filledCells > 1000 || matrix.total > 100_000;
  const resamples = matrix.total > 1_000_000 ? 200 : isLarge ? 500 : 2000;
  const all = bootstrapEach(matrix, metrics.map(({ of }) => of!), { resamples });
  const named = metrics.map((metric, i) => ({ ...metric, interval: all[i] }));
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

function methodsOf({ clusterCount }: Evaluation): string {
  const method = clusterCount === undefined ? "bootstrap" : "jackknife";
  return `Accuracy has Wilson's interval, and the others the ${method}'s. With small classes, an ` +
    "interval can reach much further to one side than to the other.";
}

/** The figures about all classes, each with its interval, beside those of two baselines. */
export function overall(report: Evaluation): Section {
  const { accuracyInterval, intervals, intervalsWithheld } = report;
  const rows = accuracyInterval && !("group" in report) && aboutRows(report);
  const caveats = [intervals?.length && methodsOf(report), rows, intervalsWithheld].filter(Boolean);
  return section(
    "Overall figures",
    row(metricTable(report), baselineTable(report)),
    caveats.length > 0 && paragraph(caveats.join(" "), "aside"),
  );
}

export function metricTable(report: Evaluation): Table {
  const { accuracyInterval, intervals = [] } = report, isUndefined = undefinedIn(report);
  const rows = METRICS.flatMap(({ id, name }) => {
    const value = valueOf(report, id);
    if (value === undefined) return [];
    const interval = id === "accuracy"
      ? accuracyInterval
      : intervals.find(({ metric }) => metric === id);
    return [[name, figure(value, isUndefined(id, null)), interval ? range(interval) : ""]];
  });
  return table(
    [["metric", "value", "95% interval"], ...rows]
      .map((cells) => accuracyInterval ? cells : cells.slice(0, 2)),
    { title: "This model" },
  );
}

export function baselineTable({ baselines, accuracy, macro, weighted }: Report): Table {
  const line = (name: string, scores: Baseline): string[] => [
    name,
    ...[scores.accuracy, scores.macroF1, scores.weightedF1].map((value) => figure(value)),
  ];
  return table([
    ["model", "accuracy", "macro F1", "weighted F1"],
    line("this one", { accuracy, macroF1: macro.f1, weightedF1: weighted.f1 }),
    line(`always ${labelText(baselines.majority.label)}`, baselines.majority),
    line("guess by prevalence", baselines.prevalence),
  ], { title: "Baselines" });
}
