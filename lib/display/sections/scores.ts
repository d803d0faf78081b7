// What scores and confidences add: curves, calibration, and what the surest answers are worth.
import { FALSE_POSITIVE_RATE, PRECISION, RECALL } from "../../metrics/02_rates.ts";
import type { Calibration, CoverageCurve } from "../../metrics/09_calibration.ts";
import { sumOf } from "../../metrics/sum.ts";
import { divide } from "../../metrics/03_averages.ts";
import type { Evaluation } from "../../report/evaluation.ts";
import { readingOf } from "../../report/metrics.ts";
import { onAverage } from "../../report/scores.ts";
import { decimals, figure, sizeOf } from "../../report/wording.ts";
import { fixed, formatAmount, labelText } from "../../text/format.ts";
import { aside, type Blocks, chart, only, paragraph, row } from "../blocks.ts";
import { cell, measured, table, words } from "../cells.ts";
import { axesOf, coverageChart, reliabilityChart } from "../charts.ts";
import { type CurvePlot, describePlot, plotView } from "../curves.ts";

/** The ROC and precision-recall curves, if there were scores. */
export function curves(report: Evaluation): Blocks {
  const { curves, labels } = report, { size } = readingOf(report, "rocAuc");
  if (!curves?.length) return false;
  const plots = (["roc", "precisionRecall"] as const).map((kind) => {
    const lines = curves.map((one) => ({ ...one, ...one[kind], name: labelText(one.label) }));
    const plot = { kind, lines, size, mark: markOn(kind, report) };
    const inWords = only(["text", "markdown"], paragraph(describePlot(plot)));
    return [chart(() => plotView(plot), "plot"), inWords];
  });
  const each = curves.length < labels.length ? `of the ${curves.length} largest classes` : "class";
  const how = `Each ${each} against the rest. The overall areas are the means over all classes.`;
  return [row(plots), curves.length > 1 && aside(how)];
}

/** The point of a curve that the threshold gives. Precision has none if nothing is flagged. */
function markOn(kind: CurvePlot["kind"], report: Evaluation): CurvePlot["mark"] {
  const { threshold, labels, counts, positive } = report;
  if (threshold === undefined || labels.length !== 2 || !labels.includes(positive!)) return;
  const yes = labels.indexOf(positive!), no = 1 - yes;
  const at = { tp: counts[yes][yes], fn: counts[yes][no], fp: counts[no][yes], tn: counts[no][no] };
  const axes = kind === "roc" ? [FALSE_POSITIVE_RATE, RECALL] : [RECALL, PRECISION];
  const [x, y] = axes.map((rate) => divide(rate, at));
  const name = Number.isFinite(threshold) ? `threshold ${threshold}` : "flag nobody";
  return Number.isNaN(x + y) ? undefined : { name, x, y };
}

/** Whether the scores can be read as probabilities. */
export function reliability(report: Evaluation): Blocks {
  const { calibration, overallBin, equalCountBins: bins } = report;
  const crowded = "Most values are close together, so these bins are of equal count. The ECE is " +
    "that of ten bins of equal width.";
  return calibration && [
    overallBin && paragraph(onAverage(overallBin, calibration)),
    calibrationBlocks(bins ? { ...calibration, bins, strategy: "quantile" } : calibration, report),
    bins && aside(crowded),
  ];
}

/** The reliability diagram, its bins and its three figures. */
export function calibrationBlocks(calibration: Calibration, report?: Evaluation): Blocks {
  const { bins, strategy } = calibration, [promised, happened] = axesOf(calibration);
  // Bins of equal count can be very narrow.
  const narrowest = Math.min(...bins.map(({ from, to }) => to - from || 1));
  const digits = Math.min(15, Math.max(3, Math.ceil(-Math.log10(narrowest))));
  const rows = bins.map(({ from, to, count, meanScore, observed, interval }) => {
    const size = sizeOf(report, count);
    return [
      words(promised, [from, to].map((edge) => Number(fixed(edge, digits))).join(" to ")),
      cell("count", formatAmount(count)),
      cell(`mean ${promised}`, fixed(meanScore, Math.max(decimals(size), strategy ? digits : 0))),
      measured(happened, { value: observed, size, interval }),
    ];
  });
  const size = sizeOf(report, sumOf(bins, ({ count }) => count));
  const footer = `ECE ${figure(calibration.ece, size)}, Brier score ` +
    `${figure(calibration.brierScore, size)}, log loss ${figure(calibration.logLoss, size)}. ` +
    "Lower is better.";
  return row(chart(() => reliabilityChart(calibration, size)), table(rows, { footer }));
}

const COVERAGES = [0.1, 0.25, 0.5, 0.75, 0.9, 1];

/** What it would gain to keep only the surest answers: the curve, and a few of its points. */
export function coverageBlocks(curve: CoverageCurve, size?: number): Blocks {
  const { thresholds, coverage, accuracy } = curve;
  // A curve may end short of 1, if it counts the samples that the model did not answer.
  const most = coverage.at(-1)!, whole = most < 1 - 1e-9 ? "all the samples" : "the answers";
  const shown = new Set(
    COVERAGES.map((least) => coverage.findIndex((one) => one >= Math.min(least, most) - 1e-9)),
  );
  const rows = [...shown].map((i) => [
    cell("confidence at least", fixed(thresholds[i])),
    cell("coverage", figure(coverage[i], size)),
    cell("accuracy", figure(accuracy[i], size)),
  ]);
  return [
    row(chart(() => coverageChart(curve)), table(rows)),
    aside(`Coverage is the share of ${whole} that are kept, the most confident first.`),
  ];
}
