// What every plot of Observable Plot shares: its frame, its lines and its legend.
import type * as PlotModule from "@observablehq/plot";
import { printable } from "../text/format.ts";
import { FONT, SERIES, svgImage } from "./html.ts";
import { MadeView } from "./view.ts";

type Plot = typeof PlotModule;

/** A plot as a view. `alt` says what it shows, to screen readers and in the terminal. */
export async function drawPlot(
  alt: string,
  design: (plot: Plot) => PlotModule.PlotOptions,
): Promise<MadeView> {
  // Loaded only now, as the two take longer to start than most commands take to finish.
  const [plot, { parseHTML }] = await Promise.all([
    import("@observablehq/plot"),
    import("linkedom"),
  ]);
  const { document } = parseHTML("<!doctype html><html><body></body></html>") as unknown as {
    document: PlotModule.PlotOptions["document"];
  };
  const figure = plot.plot({
    document,
    className: "plot",
    marginTop: 32,
    marginRight: 24,
    marginBottom: 44,
    marginLeft: 52,
    ...design(plot),
  });
  // An image does not take on the page's theme, so it brings its own background.
  figure.setAttribute(
    "style",
    `background:#fff;color:#222;font-family:${FONT};font-size:12px`,
  );
  // Plot sets axis titles right at the edge, which looks cut off on a dark page.
  const [width, height] = ["width", "height"].map((side) => Number(figure.getAttribute(side)) + 12);
  figure.setAttribute("viewBox", `-6 -6 ${width} ${height}`);
  figure.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // XML has no way to write most of what `printable` spells out, so one would spoil the picture.
  const svg = String(figure).replace(/<[^>]+>/g, roundNumbers).replace(/[^\n]+/g, printable);
  return new MadeView(printable(alt), svgImage(svg, alt), svg);
}

/** Keeps stored plots small, and the same on every machine. */
function roundNumbers(tag: string): string {
  return tag.replace(/\d+\.\d{3,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(2))));
}

/** A y axis from zero, with room for its numbers however large or small the values are. */
export function axisFromZero(
  label: string | null,
  values: readonly number[],
): PlotModule.PlotOptions {
  const largest = values.filter(Number.isFinite).reduce(
    (most, one) => Math.max(most, Math.abs(one)),
    0,
  );
  // A minus sign, and rounding up to a tick, may add two characters.
  const characters = largest.toLocaleString("en", { maximumSignificantDigits: 2 }).length + 2;
  return {
    marginLeft: Math.max(52, 10 + 7 * characters),
    y: { label, zero: true, nice: true, grid: true, domain: largest === 0 ? [0, 1] : undefined },
  };
}

const DASHES = ["none", "7,3", "2,2", "9,3,2,3", "4,4", "1,4"];

/** Lines differ in dash as well as in colour. */
export function lineStyle(index: number): PlotModule.LineOptions {
  return {
    stroke: SERIES[index % SERIES.length],
    strokeDasharray: DASHES[index % DASHES.length],
    strokeWidth: 2,
  };
}

export const CHANCE_LINE: PlotModule.LineOptions = { stroke: "#777", strokeDasharray: "3,3" };
export const LEGEND_ROW = 18;

/** Text, after a sample of its line if it has one. */
export type LegendRow = [text: string, line?: PlotModule.LineOptions];

/** Where a row of the legend begins. */
export function legendPlace(row: number): { frameAnchor: "bottom-left"; dy: number } {
  return { frameAnchor: "bottom-left", dy: 52 + row * LEGEND_ROW };
}

/** A legend under the x axis. Plot's own is HTML, which could not be saved with the SVG. */
export function legend(plot: Plot, rows: LegendRow[]): PlotModule.Markish[] {
  return rows.flatMap(([text, line], i) => {
    const place = legendPlace(i);
    const { stroke, strokeDasharray, strokeWidth } = line ?? {};
    return [
      line && plot.vector([0], {
        ...place,
        shape: "spike",
        r: 0,
        anchor: "start",
        rotate: 90,
        length: 26,
        stroke,
        strokeDasharray,
        strokeWidth,
        fill: "none",
      }),
      plot.text([printable(text)], {
        ...place,
        dx: 34,
        lineAnchor: "middle",
        // Only a name can end in a colon. The figures after one are never cut.
        ...text.endsWith(":") && { lineWidth: 21, textOverflow: "ellipsis-middle" },
      }),
    ];
  });
}

/** The frame of a square plot of shares, with room for some rows of legend under it. */
export function square(height: number, legendRows: number, x: string): PlotModule.PlotOptions {
  const legendHeight = legendRows * LEGEND_ROW + 6;
  return {
    width: 370,
    height: height + legendHeight,
    marginBottom: 44 + legendHeight,
    x: { domain: [0, 1], ticks: 5, label: x, labelOffset: 36 },
  };
}
