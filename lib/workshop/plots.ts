// The lessons' plots.
import { intervalChart } from "../display/charts.ts";
import { axisFromZero, drawPlot, lineStyle } from "../display/plot.ts";
import { BLUE } from "../display/html.ts";
import type { View } from "../display/view.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import { fixed, printable } from "../text/format.ts";

const DOT = 12, TALLEST_PILE = 320;

/** A line for each field of the records, against the field named by `x`. NaN leaves a gap. */
export function linePlot(
  records: readonly Record<string, number>[],
  { x, alt }: { x: string; alt: string },
): Promise<View> {
  const names = Object.keys(records[0] ?? {}).filter((name) => name !== x);
  return drawPlot(alt, (plot) => ({
    height: 280,
    x: { label: printable(x), nice: true, ticks: 5 },
    ...axisFromZero(null, records.flatMap((record) => names.map((name) => record[name]))),
    marks: names.map((name, i) => plot.line(records, { x, y: name, ...lineStyle(i) })),
  }), names.map((name, i) => [name, lineStyle(i)]));
}

/** A dot for each value, equal ones piled up. */
export function dotPlot(values: readonly number[], label: string): Promise<View> {
  const piles = new Map<number, number>();
  const heights = values.map((value) => piles.set(value, (piles.get(value) ?? 0) + 1).get(value)!);
  const tallest = Math.max(1, ...piles.values());
  const [low, high] = [Math.min(...piles.keys()), Math.max(...piles.keys())];
  const alt = values.length === 0
    ? `No values of ${label}.`
    : `${values.length} values of ${label}, from ${fixed(low)} to ${fixed(high)}.`;
  // The dots of a pile too tall for the picture overlap.
  const pile = Math.min(TALLEST_PILE, DOT * tallest);
  const domain = roomAround(low, high);
  return drawPlot(alt, (plot) => ({
    height: 76 + pile,
    marginTop: 16,
    marginLeft: 24,
    x: { label: printable(label), nice: true, grid: true, ticks: 5, inset: 12, domain },
    y: { axis: null, domain: [0.3, tallest + 0.5] },
    marks: [plot.dot(values.map((value, i) => [value, heights[i]]), { fill: BLUE, r: 5 })],
  }));
}

/** Named intervals, one above another, on a scale that fits them. */
export function intervalPlot(intervals: Record<string, Interval>, title: string): Promise<View> {
  const rows = Object.entries(intervals).map(([name, interval]) => ({ name, ...interval }));
  const ends = rows.flatMap((one) => [one.low, one.estimate, one.high]).filter(Number.isFinite);
  const domain = roomAround(Math.min(...ends), Math.max(...ends));
  return intervalChart(title, rows, domain);
}

/** The ends of an axis. A single value gets a little room, and a share stays within 0 to 1. */
function roomAround(low: number, high: number): [number, number] {
  if (low < high) return [low, high];
  if (!Number.isFinite(low)) return [0, 1];
  if (low >= 0 && low <= 1) return [Math.max(0, low - 0.05), Math.min(1, low + 0.05)];
  return [low - Math.abs(low) / 20, low + Math.abs(low) / 20];
}
