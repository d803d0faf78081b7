// `show`, `render` and `saveSvg`: which view each kind of thing gets, and where it goes.
import type { Predictions } from "../data/predictions/types.ts";
import type { Table } from "../data/read_table.ts";
import type { Dataset } from "../dataset/training_set.ts";
import { FileError } from "../host/file_store.ts";
import { writeFile } from "../host/files.ts";
import { output } from "../host/output.ts";
import { inspect } from "../host/runtime.ts";
import { ConfusionMatrix } from "../metrics/01_matrix.ts";
import { outcomes, PRECISION, RECALL } from "../metrics/02_rates.ts";
import { divide } from "../metrics/03_averages.ts";
import type { Explanation } from "../metrics/05_explanations.ts";
import type { BestThreshold, ThresholdStep } from "../metrics/07_thresholds.ts";
import type { Calibration, CoverageCurve } from "../metrics/09_calibration.ts";
import type { BootstrapInterval, Interval } from "../metrics/11_intervals.ts";
import type { Comparison } from "../metrics/12_comparing.ts";
import type { ByGroup } from "../metrics/13_groups.ts";
import { isMultilabel } from "../metrics/14_multilabel.ts";
import type { MaskScores, Segmentation } from "../metrics/15_segmentation.ts";
import { isList } from "../metrics/checks/door.ts";
import type { ComparisonReport } from "../report/compare.ts";
import { opened } from "../report/evaluate.ts";
import type { Report } from "../report/report.ts";
import type { GroupedEvaluation } from "../report/evaluation.ts";
import { miscalibration } from "../report/scores.ts";
import { namedRange } from "../report/wording.ts";
import { describe, fixed, printable } from "../text/format.ts";
import { type Blocks, points, viewOf } from "./blocks.ts";
import { coverageChart, reliabilityChart } from "./charts.ts";
import { curvePlot, isCurve } from "./curves.ts";
import { explanationView, matrixView, smallMatrix } from "./matrix.ts";
import { sectionsOf } from "./sections.ts";
import { groupRates } from "./sections/groups.ts";
import { calibrationBlocks, coverageBlocks } from "./sections/scores.ts";
import { formatNumber, isRecord, recordTable } from "./table.ts";
import { MadeView, paragraph, preformatted, stack, titled, type View } from "./view.ts";

/**
 * Shows each thing in the way that suits it: as a table or a plot under a notebook's cell, and as
 * text anywhere else. Always `await` it, or a notebook may lose the output.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, report } from "@confusion/lab";
 * import { show } from "@confusion/lab/display";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * const result = report(cm);
 * await show(cm, result);
 * assertEquals(result.accuracy, 0.85);
 * ```
 */
export async function show(...things: unknown[]): Promise<void> {
  const views = await Promise.all(things.map((thing) => render(thing)));
  await output(views);
}

/**
 * Saves a plot, or a curve's plot, as an SVG file.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { lossCurve, saveSvg } from "@confusion/lab/display";
 *
 * const path = await Deno.makeTempFile({ suffix: ".svg" });
 * await saveSvg(lossCurve([14, 12, 9]), path);
 * assertStringIncludes(await Deno.readTextFile(path), "<svg");
 * await Deno.remove(path);
 * ```
 */
export async function saveSvg(plot: unknown, path: string | URL): Promise<void> {
  const { svg } = await render(plot);
  if (svg === undefined) {
    throw new TypeError(
      'saveSvg: needs a plot or a curve first and the file second, as in saveSvg(rocCurve(input), "roc.svg").',
    );
  }
  try {
    await writeFile(path, svg);
  } catch (cause) {
    if (!(cause instanceof FileError)) throw cause;
    const problem = cause.isMissing
      ? ", as its folder does not exist. Create it first."
      : `: ${cause.reason}. Nothing was changed.`;
    throw new Error(printable(`saveSvg: cannot write ${path}${problem}`), { cause });
  }
}

const MOST_VALUES_SHOWN = 200;

/**
 * The view that `show()` would give a thing, for use in your own page or file. It knows every
 * result of the library, reports read back from JSON, lists of records and polars DataFrames.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { wilsonInterval } from "@confusion/lab";
 * import { render } from "@confusion/lab/display";
 *
 * const view = await render(wilsonInterval({ successes: 34, trials: 40 }));
 * assertEquals(view.text, "0.8500 (95% interval 0.7093 to 0.9294)");
 * ```
 */
export async function render(thing: unknown): Promise<View> {
  const value = await thing;
  if (value instanceof MadeView) return value;
  if (value instanceof ConfusionMatrix) return matrixView(value);
  if (typeof value === "string" && value.includes("\n")) return preformatted(value);
  if (typeof value !== "object" || value === null) return paragraph(plainValue(value));
  if (isList(value)) return listView(Array.from(value));
  if (isCurve(value)) return await curvePlot(value);
  return dataView(value) ?? await resultView(value);
}

function resultView(value: object): View | Promise<View> {
  if (isMultilabel(value)) return recordTable(value.classes);
  if (
    has<Report>(value, "formatVersion", "classes") ||
    has<GroupedEvaluation>(value, "groups", "pooled") ||
    has<ComparisonReport>(value, "models", "pairs", "formatVersion") ||
    has<Comparison>(value, "onlyA", "onlyB", "difference")
  ) {
    // What was stored opens whole, however many groups it has.
    return viewOf(sectionsOf(opened(value as Report), Infinity), "notebook");
  }
  if (has<Calibration>(value, "bins", "ece")) {
    const warning = points("caution", miscalibration(value));
    return withChart([warning, calibrationBlocks(value)], reliabilityChart(value));
  }
  if (has<CoverageCurve>(value, "thresholds", "coverage", "accuracy")) {
    return withChart(coverageBlocks(value), coverageChart(value));
  }
  if (has<ByGroup>(value, "groups", "gaps", "positive")) return groupsView(value);
  if (has<Explanation>(value, "formula", "steps", "marked")) return explanationView(value);
  if (has<Interval>(value, "estimate", "low", "high", "level")) return intervalView(value);
  if (has<Segmentation>(value, "pooled", "perImage")) return segmentationView(value);
  if (has<ThresholdStep>(value, "threshold", "matrix")) return thresholdView(value);
  return otherView(value);
}

/** Blocks with one chart, which is then also the view's picture for `saveSvg`. */
async function withChart(blocks: Blocks, chart: Promise<View>): Promise<View> {
  const [{ text, body }, { svg }] = await Promise.all([viewOf(blocks, "notebook"), chart]);
  return new MadeView(text, body, svg);
}

/** The text leaves out the charts, whose words would name every group four times. */
async function groupsView(result: ByGroup): Promise<View> {
  const blocks = groupRates(result), { text } = await viewOf(blocks, "text");
  return new MadeView(text, (await viewOf(blocks, "notebook")).body);
}

function intervalView(interval: Interval & Partial<BootstrapInterval>): View {
  const { estimate, resamples, undefinedCount } = interval;
  const method = resamples === undefined ? "" : `, from ${resamples} resamples`;
  const gaps = undefinedCount ? `, ${undefinedCount} of which had a 0/0` : "";
  const value = Number.isNaN(estimate) ? "undefined" : fixed(estimate);
  return paragraph(`${value} (${namedRange(interval)}${interval.withheld ? "" : method + gaps})`);
}

function listView(items: unknown[]): View {
  if (items.every((item) => typeof item === "object" && item !== null)) {
    const isSweep = has<ThresholdStep>(items[0], "threshold", "matrix");
    return isSweep ? sweepView(items as ThresholdStep[]) : recordTable(items);
  }
  const shown = items.slice(0, MOST_VALUES_SHOWN)
    .map((item) => typeof item === "number" ? plainValue(item) : describe(item));
  const rest = items.length > shown.length ? ` … ${items.length} in all` : "";
  return paragraph(shown.join(" ") + rest);
}

function plainValue(value: unknown): string {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value);
  return formatNumber(value);
}

/**
 * Results are plain data, so that they can be stored, and are known by their fields. The fields are
 * read rather than tested with `in`, which a polars DataFrame answers from its columns alone.
 */
function has<T>(value: unknown, ...fields: (keyof T & string)[]): value is T {
  return typeof value === "object" && value !== null &&
    fields.every((field) => (value as T)[field] !== undefined);
}

const ROWS_SHOWN = 10;

/** The view of anything that the readers give, or undefined for any other value. */
function dataView(value: object): View | undefined {
  if (has<Table["frame"]>(value, "height", "head", "toRecords")) {
    return recordTable(value.head(ROWS_SHOWN).toRecords(), {}, value.height);
  }
  const notesOf = ({ notes }: Table | Predictions): View[] =>
    notes.map(({ message }) => paragraph(message));
  // Not by its frame, which would load polars.
  if (has<Table>(value, "columns", "notes", "records")) {
    const { records } = value;
    return stack(...notesOf(value), recordTable(records.slice(0, ROWS_SHOWN), {}, records.length));
  }
  if (has<Predictions>(value, "matrix", "notes")) {
    return stack(...notesOf(value), matrixView(value.matrix, { positive: value.positive }));
  }
  if (has<Dataset>(value, "features", "targets") && isList(value.features)) {
    const { features: all, targets } = value;
    const rows = all.slice(0, ROWS_SHOWN).map((features, i) => ({ target: targets[i], features }));
    return recordTable(rows, {}, all.length);
  }
}

/** A record as a table of one row. Anything else as it describes itself. */
function otherView(value: object): View {
  if (!isRecord(value) || Object.keys(value).length === 0) {
    const text = value.toString?.() ?? "";
    return preformatted(text.startsWith("[object") ? inspect(value, 1) : text);
  }
  const brief = Object.entries(value).map(([name, field]) => [
    name,
    isList(field) && field.length > 12 ? `${field.length} items` : field,
  ]);
  return recordTable([Object.fromEntries(brief)]);
}

const MOST_STEPS_SHOWN = 30;

function stepRow({ threshold, matrix, positive }: ThresholdStep): object {
  const counts = outcomes(matrix, { positive }), share = divide(PRECISION, counts);
  const precision = Number.isNaN(share) ? "undefined" : share;
  return { threshold, ...counts, precision, recall: divide(RECALL, counts) };
}

/** The counts at each threshold, or at evenly spaced ones if there are many. */
function sweepView(steps: readonly ThresholdStep[]): MadeView {
  const count = Math.min(steps.length, MOST_STEPS_SHOWN);
  const spacing = count > 1 ? (steps.length - 1) / (count - 1) : 0;
  const rows = Array.from({ length: count }, (_, i) => stepRow(steps[Math.round(i * spacing)]));
  const title = count < steps.length ? `${count} of ${steps.length} thresholds` : undefined;
  return recordTable(rows, { title });
}

/** One threshold and its matrix. */
function thresholdView(step: ThresholdStep & Partial<BestThreshold>): MadeView {
  const { threshold, value, matrix, positive, undefinedCount } = step;
  const digits = Number.isInteger(value) ? 0 : 4;
  const reached = value === undefined ? "" : `, value ${fixed(value, digits)}`;
  const gaps = `The metric was 0/0 at ${undefinedCount} of the thresholds.`;
  const grid = titled(`Threshold ${fixed(threshold)}${reached}`, smallMatrix(matrix, { positive }));
  return stack(grid, Boolean(undefinedCount) && paragraph(gaps));
}

/** The scores of a batch of masks. */
function segmentationView({ images, perImage, pooled }: Segmentation): MadeView {
  const row = (pixels: string, { pixelAccuracy, iou, dice }: MaskScores): object => (
    { pixels, "pixel accuracy": pixelAccuracy, IoU: iou, Dice: dice }
  );
  return recordTable([
    ...(images.length <= 12 ? images.map((image, i) => row(`image ${i}`, image)) : []),
    row(`mean of ${images.length} images`, perImage),
    row("all pooled", pooled),
  ]);
}
