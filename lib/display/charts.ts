// The charts of a report.
import type { Markish } from "@observablehq/plot";
import type { Calibration, CoverageCurve } from "../metrics/09_calibration.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import { figure, percent } from "../report/wording.ts";
import { displayWidth, fixed, formatAmount, labelText, printable } from "../text/format.ts";
import { BLUE } from "./html.ts";
import {
  axisOfShares,
  CHANCE_LINE,
  drawPlot,
  type LegendRow,
  lineStyle,
  type Plot,
} from "./plot.ts";
import type { MadeView } from "./view.ts";

/** What was promised and what happened are called: "score" and "share spam", say. */
export function axesOf({ positive }: Calibration): string[] {
  if (positive === undefined) return ["confidence", "share right"];
  return ["score", `share ${labelText(positive)}`];
}

/** Under the square, this much of the y axis is given to the bins' counts. */
const STRIP = 0.24;
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** What happened against what was promised, with each bin's interval, and its count below. */
export function reliabilityChart(calibration: Calibration, size?: number): Promise<MadeView> {
  const { bins, strategy, ece } = calibration, error = figure(ece, size);
  const [promised, happened] = axesOf(calibration);
  const alt = `Reliability diagram: ${happened} against mean ${promised}. ECE ${error}.`;
  const legend: LegendRow[] = [
    [`ECE ${error}${bins[0].interval ? ", with 95% intervals" : ""}`, lineStyle(0)],
    ["perfectly calibrated", CHANCE_LINE],
  ];
  const x = axisOfShares(`mean ${promised}`), y = axisOfShares(happened);
  const ranged = bins.flatMap(({ meanScore, interval }) =>
    interval ? { meanScore, ...interval } : []
  );
  const point = { x: "meanScore", y: "observed" };
  const binMarks = (plot: Plot): Markish => [
    plot.ruleX(ranged, { x: "meanScore", y1: "low", y2: "high", stroke: BLUE }),
    plot.line(bins, { ...point, ...lineStyle(0) }),
    plot.dot(bins, { ...point, fill: BLUE, r: 3.5 }),
  ];
  if (!strategy) {
    return drawPlot(alt, (plot) => ({
      height: 390,
      x,
      y: { ...y, domain: [-STRIP, 1], ticks: TICKS, tickFormat: ".1f" },
      marks: [squareOverCounts(plot, bins), binMarks(plot)],
    }), legend);
  }
  // Bins of equal count need no counts. They may fill a small part of the square, which is enlarged.
  const domain = around(bins.map(({ meanScore }) => meanScore));
  const heights = bins.flatMap(({ observed, interval: ends }) =>
    ends ? [ends.low, ends.high] : observed
  );
  return drawPlot(alt, (plot) => ({
    height: 320,
    grid: true,
    x: { ...x, domain },
    y: { ...y, domain: around([...heights, ...domain]) },
    marks: [plot.line(domain.map((end) => [end, end]), CHANCE_LINE), binMarks(plot)],
  }), legend);
}

function around(shares: number[]): number[] {
  const least = Math.min(...shares), most = Math.max(...shares), room = 0.2 * (most - least) || 0.1;
  return [Math.max(0, least - room), Math.min(1, most + room)];
}

function squareOverCounts(plot: Plot, bins: Calibration["bins"]): Markish {
  const largest = Math.max(...bins.map(({ count }) => count));
  const bars = bins.map(({ from, to, count }) => (
    { from, to, middle: (from + to) / 2, top: STRIP * (0.6 * count / largest - 1), count }
  ));
  const named = bins[0].to - bins[0].from > 0.08 ? bars : [];
  return [
    plot.gridY(TICKS),
    plot.ruleX(TICKS, { y1: 0, y2: 1, strokeOpacity: 0.1 }),
    plot.line([[0, 0], [1, 1]], CHANCE_LINE),
    plot.rect(bars, { x1: "from", x2: "to", y1: -STRIP, y2: "top", fill: "#b8c4cc", insetLeft: 1 }),
    plot.text(["count"], { x: 0, y: -0.7 * STRIP, dx: -9, textAnchor: "end" }),
    plot.text(named, { x: "middle", y: "top", dy: -7, fontSize: 10, text: briefly }),
  ];
}

/** A count in at most four characters or so: 950, 12k, 3.4M. */
function briefly({ count }: { count: number }): string {
  if (count < 1000) return formatAmount(Number(count.toPrecision(3)));
  const [unit, letter] = count < 995_000 ? [1e3, "k"] : [1e6, "M"];
  return Number((count / unit).toPrecision(2)) + letter;
}

const FEW_POINTS = 30;

/** The accuracy of the answers that are kept, against how many are kept. */
export function coverageChart({ coverage, accuracy }: CoverageCurve): Promise<MadeView> {
  const points = coverage.map((share, i) => [share, accuracy[i]]), overall = accuracy.at(-1)!;
  const alt = `Accuracy against coverage: from ${fixed(accuracy[0])} at a coverage of ` +
    `${fixed(coverage[0])} to ${fixed(overall)} with every answer kept.`;
  const floor = Math.max(0, Math.floor(Math.min(...accuracy) * 10 - 0.5) / 10);
  const legend: LegendRow[] = [
    ["keeping the most confident answers", lineStyle(0)],
    [`keeping them all: ${fixed(overall)}`, CHANCE_LINE],
  ];
  return drawPlot(alt, (plot) => ({
    height: 280,
    grid: true,
    x: axisOfShares("coverage"),
    y: { ...axisOfShares("accuracy"), domain: [floor, 1] },
    marks: [
      plot.line([[0, overall], [1, overall]], CHANCE_LINE),
      plot.line(points, lineStyle(0)),
      plot.dot(points.length <= FEW_POINTS ? points : [], { fill: BLUE, r: 3.5 }),
    ],
  }), legend);
}

export type IntervalRow = Partial<Interval> & { name: string; estimate: number };

/**
 * A figure for each name, as a dot on the line of its interval, with the number beside it. Without
 * `domain` they are shares, from 0 to 1.
 */
export function intervalChart(
  title: string,
  rows: IntervalRow[],
  domain?: number[],
  digits: number = domain ? 4 : 2,
): Promise<MadeView> {
  // A report sets several side by side. One with a scale of its own stands alone, and has each
  // name above its line, so that it is narrow enough for a phone.
  const [rowHeight, widestName] = domain ? [44, 0] : [20, 130];
  const lines = rows.map((row, place) => {
    const { estimate, low, high, withheld } = row, isDefined = Number.isFinite(estimate);
    const figure = isDefined ? fixed(estimate, digits) : "0/0";
    const ends = isDefined && Number.isFinite(low) &&
      `${fixed(low!, digits)} to ${fixed(high!, digits)}`;
    const words = withheld ? `no interval: ${withheld}` : ends || figure;
    return { ...row, name: printable(row.name), place, figure, ends, words };
  });
  const ranged = lines.filter(({ ends }) => ends);
  const levels = new Set(ranged.map(({ level = 0.95 }) => percent(level)));
  const label = ranged.length > 0 ? `with ${[...levels].join(" and ")} intervals` : null;
  const all = lines.map(({ name, words }) => `${name}: ${words}`).join("; ");
  const longest = Math.max(0, ...lines.map(({ name }) => displayWidth(name)));
  const left = Math.min(widestName, 7.5 * longest), right = 24 + 8 * digits;
  const axis = { nice: true, ticks: 5, grid: true, label, labelArrow: false, labelOffset: 36 };
  const heading = { frameAnchor: "top-left", dx: -left - 10, dy: -24, fontWeight: "bold" } as const;
  const atStart = { y: "place", frameAnchor: "left" } as const;
  const names = domain
    ? { dy: -14, lineWidth: 24 }
    : { textAnchor: "end", dx: -8, lineWidth: 10 } as const;
  const reasons = { text: "words", dy: 6, fontSize: 11, lineWidth: 28, lineAnchor: "top" } as const;
  return drawPlot(`Intervals of ${title}. ${all}.`, (plot) => ({
    height: 30 + rowHeight * rows.length + 40,
    marginTop: 30,
    marginBottom: 40,
    marginLeft: Math.max(24, left + 14),
    marginRight: right,
    x: { ...axis, domain: domain ?? [0, 1] },
    y: { type: "point", domain: lines.map(({ place }) => place), axis: null },
    marks: [
      plot.text([printable(title)], heading),
      plot.ruleY(lines, { y: "place", strokeOpacity: 0.06 }),
      plot.text(lines, { ...atStart, ...names, text: "name", textOverflow: "ellipsis-middle" }),
      plot.text(lines.filter(({ withheld }) => withheld && domain), { ...atStart, ...reasons }),
      plot.ruleY(ranged, { y: "place", x1: "low", x2: "high", stroke: BLUE, strokeWidth: 2 }),
      plot.dot(lines, { y: "place", x: "estimate", fill: BLUE, r: domain ? 5 : 3.5 }),
      plot.text(lines, { y: "place", text: "figure", frameAnchor: "right", dx: right - 4 }),
    ],
  }));
}
