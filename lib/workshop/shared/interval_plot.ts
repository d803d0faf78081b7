import { chartView } from "../../display/charts.ts";
import type { View } from "../../display/view.ts";
import type { Interval } from "../../metrics/mod.ts";
import { roomAround } from "./axis.ts";

/** Named intervals, one above another, on a scale that fits them. */
export function intervalPlot(intervals: Record<string, Interval>, title: string): Promise<View> {
  const rows = Object.entries(intervals).map(([name, interval]) => ({ name, ...interval }));
  const ends = rows.flatMap((one) => [one.low, one.estimate, one.high]).filter(Number.isFinite);
  const domain = roomAround(Math.min(...ends), Math.max(...ends));
  return chartView({ name: "intervals", data: { title, rows, domain } });
}
