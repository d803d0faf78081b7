// Plots of curves: ROC, precision-recall and loss.
import type { PrecisionRecallCurve, RocCurve } from "../metrics/06_curves.ts";
import { isList } from "../metrics/checks/door.ts";
import type { ReportCurves } from "../report/evaluation.ts";
import { figure } from "../report/wording.ts";
import { describe, displayWidth, fixed, labelText, printable } from "../text/format.ts";
import { visiblePoints } from "./drawing.ts";
import { ORANGE } from "./html.ts";
import {
  axisFromZero,
  axisOfShares,
  CHANCE_LINE,
  drawPlot,
  type LegendRow,
  lineStyle,
} from "./plot.ts";
import type { MadeView, View } from "./view.ts";

/** Either kind of curve. */
export type Curve = RocCurve | PrecisionRecallCurve;

/** Whether a value came from `rocCurve` or `precisionRecallCurve`. */
export function isCurve(value: unknown): value is Curve {
  const { thresholds, truePositiveRate, recall } = (value ?? {}) as RocCurve & PrecisionRecallCurve;
  return Array.isArray(thresholds) && Array.isArray(truePositiveRate ?? recall);
}

function isRoc(curve: Curve): curve is RocCurve {
  return "rocAuc" in curve;
}

/**
 * Plots a ROC or precision-recall curve, or several of one kind by name, with the chance line.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { rocCurve } from "@confusion/lab";
 * import { curvePlot } from "@confusion/lab/display";
 *
 * const curve = rocCurve({ actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 });
 * assertStringIncludes((await curvePlot({ "my model": curve })).svg!, "my model: ROC AUC 0.7500");
 * ```
 */
export async function curvePlot(curves: Curve | Record<string, Curve>): Promise<View> {
  const named: [string, Curve][] = isCurve(curves)
    ? [[`class ${labelText(curves.positive)}`, curves]]
    : Object.entries(curves ?? {});
  const all = named.map(([, curve]) => curve);
  if (all.length === 0 || !all.every(isCurve) || new Set(all.map(isRoc)).size > 1) {
    throw new TypeError(
      "curvePlot: needs the result of rocCurve or of precisionRecallCurve, or several of one " +
        "kind by name, as in { old: curveA, new: curveB }.",
    );
  }
  const lines = named.map(([name, one]) => {
    const [x, y] = isRoc(one)
      ? [one.falsePositiveRate, one.truePositiveRate]
      : [one.recall, one.precision];
    return { ...one, name, x, y };
  });
  return await plotView({ kind: isRoc(all[0]) ? "roc" : "precisionRecall", lines });
}

/** Curves of one kind. Each line has the figures that its kind needs. */
export interface CurvePlot {
  kind: keyof typeof KINDS;
  lines: ({ name: string; x: number[]; y: number[] } & Partial<ReportCurves>)[];
  /** The samples behind the areas, which decide their decimals. */
  size?: number;
  /** Where the threshold lies on the only line. */
  mark?: { name: string; x: number; y: number };
}

const KINDS = {
  roc: ["ROC", "ROC AUC", "false positive rate", "true positive rate (recall)"],
  precisionRecall: ["Precision-recall", "average precision", "recall", "precision"],
} satisfies Record<string, [title: string, area: string, x: string, y: string]>;

/** The areas that guessing would give. */
function chancesOf({ kind, lines }: CurvePlot): number[] {
  return kind === "roc" ? [0.5] : [...new Set(lines.map(({ prevalence }) => prevalence!))];
}

/** What the legend says of each line, and last of guessing. */
function entriesOf(plot: CurvePlot): string[][] {
  const { kind, lines, size } = plot, [, area] = KINDS[kind], chances = chancesOf(plot);
  const field = kind === "roc" ? "rocAuc" : "averagePrecision";
  return [
    ...lines.map((line) => [printable(line.name), `${area} ${figure(line[field]!, size)}`]),
    [
      "guessing",
      chances.length > 1 ? "for each, its share of positives" : figure(chances[0], size),
    ],
  ];
}

/** A plot in words, for where it cannot be seen. */
export function describePlot(plot: CurvePlot): string {
  const [title] = KINDS[plot.kind];
  return `${title} curve. ${entriesOf(plot).map((entry) => entry.join(": ")).join("; ")}.`;
}

/** Curves of one kind, with the line of guessing. */
export function plotView(curves: CurvePlot): Promise<MadeView> {
  const { kind, lines, mark } = curves, [, , xLabel, yLabel] = KINDS[kind];
  // A long name takes a row of its own, where it can be cut short without the loss of its figure.
  const rows = entriesOf(curves).flatMap(([name, figure], i): LegendRow[] => {
    const style = i < lines.length ? lineStyle(i) : CHANCE_LINE;
    const fits = i === lines.length || 11 * displayWidth(name) + 6 * figure.length < 280;
    return fits ? [[`${name}: ${figure}`, style]] : [[`${name}:`, style], [figure]];
  });
  const isRoc = kind === "roc", dot = { fill: ORANGE, stroke: "#fff", r: 5.5 };
  if (mark) rows.push([mark.name, dot]);
  return drawPlot(describePlot(curves) + (mark ? ` A dot marks ${mark.name}.` : ""), (plot) => ({
    height: 330,
    grid: true,
    x: axisOfShares(xLabel),
    y: axisOfShares(yLabel),
    marks: [
      chancesOf(curves).map((level) =>
        plot.line(isRoc ? [[0, 0], [1, 1]] : [[0, level], [1, level]], CHANCE_LINE)
      ),
      lines.map(({ x, y }, i) =>
        plot.line(visiblePoints(x, y), { ...lineStyle(i), ...!isRoc && { curve: "step-before" } })
      ),
      mark && plot.dot([[mark.x, mark.y]], dot),
    ],
  }), rows);
}

/**
 * Plots the loss of each epoch.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { lossCurve } from "@confusion/lab/display";
 *
 * const { text } = await lossCurve([14, 12, 9]);
 * assertEquals(text, "Loss curve over 3 epochs, from 14.0000 to 9.0000.");
 * ```
 */
export async function lossCurve(losses: ArrayLike<number>): Promise<View> {
  const values = isList(losses) ? Array.from(losses) : [];
  if (values.length === 0 || !values.every(Number.isFinite)) {
    throw new TypeError(
      "lossCurve: needs a list of finite numbers, such as the losses from train(), but got " +
        `${describe(losses)}.`,
    );
  }
  const [first, last] = [values[0], values.at(-1)!].map((loss) => fixed(loss));
  const alt = `Loss curve over ${values.length} epochs, from ${first} to ${last}.`;
  return await drawPlot(alt, (plot) => ({
    height: 260,
    x: { label: "epoch" },
    ...axisFromZero("loss", values),
    marks: [plot.lineY(values, lineStyle(0)), plot.ruleY([0])],
  }));
}
