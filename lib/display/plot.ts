// What every plot of Observable Plot shares: its frame, its lines and its legend.
import type * as PlotModule from "@observablehq/plot";
import { printable } from "../text/format.ts";
import { FONT, SERIES, svgImage } from "./html.ts";
import { MadeView } from "./view.ts";

export type Plot = typeof PlotModule;
type Design = (plot: Plot) => PlotModule.PlotOptions & { height: number };

/** Text, after a sample of its line or of its dot if it has one. */
export type LegendRow = [text: string, sample?: PlotModule.LineOptions & { r?: number }];

const LEGEND_ROW = 18;

/**
 * A plot as a view, with any legend below its height. `alt` says what it shows, to screen readers
 * and in the terminal. It is narrow, since a phone shrinks the words with the picture.
 */
export async function drawPlot(
  alt: string,
  design: Design,
  legend: LegendRow[] = [],
): Promise<MadeView> {
  // Loaded only now, as the two take longer to start than most commands take to finish.
  const [plot, dom] = await Promise.all([import("@observablehq/plot"), import("linkedom")]);
  const page: unknown = dom.parseHTML("<!doctype html><html><body></body></html>");
  const { document } = page as PlotModule.PlotOptions;
  const { height, x, marks, ...options } = design(plot);
  const below = legend.length > 0 ? legend.length * LEGEND_ROW + 6 : 0;
  const margins = { marginTop: 32, marginRight: 24, marginBottom: 44 + below, marginLeft: 52 };
  const figure = plot.plot({
    document,
    className: "plot",
    width: 370,
    height: height + below,
    ...margins,
    ...options,
    x: below > 0 ? { ...x, labelOffset: 36 } : x,
    marks: [marks, legend.map((row, i) => legendMarks(plot, row, i))],
  });
  // An image does not take on the page's theme, so it brings its own background.
  figure.setAttribute("style", `background:#fff;color:#222;font-family:${FONT};font-size:12px`);
  // Plot sets axis titles right at the edge, which looks cut off on a dark page.
  const sides = ["width", "height"].map((side) => Number(figure.getAttribute(side)) + 12);
  figure.setAttribute("viewBox", `-6 -6 ${sides.join(" ")}`);
  figure.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // XML has no way to write most of what `printable` spells out, so one would spoil the picture.
  const svg = String(figure).replace(/<[^>]+>/g, roundNumbers).replace(/[^\n]+/g, printable);
  return new MadeView(printable(alt), svgImage(svg, alt), svg);
}

/** A row of the legend, under the x axis. Plot's own is HTML, which could not be saved as SVG. */
function legendMarks(plot: Plot, [text, sample]: LegendRow, row: number): PlotModule.Markish {
  const place = { frameAnchor: "bottom-left", dy: 52 + row * LEGEND_ROW } as const;
  // A spike without width, laid on its side, is a short line.
  const line = { shape: "spike", r: 0, anchor: "start", rotate: 90, length: 26 } as const;
  // Only a name can end in a colon. The figures after one are never cut.
  const cut = text.endsWith(":") && { lineWidth: 21, textOverflow: "ellipsis-middle" as const };
  return [
    sample?.r
      ? plot.dot([0], { ...sample, ...place, dx: 13 })
      : sample && plot.vector([0], { ...sample, ...place, ...line, fill: "none" }),
    plot.text([printable(text)], { ...place, dx: 34, lineAnchor: "middle", ...cut }),
  ];
}

/** Keeps stored plots small, and the same on every machine. */
function roundNumbers(tag: string): string {
  return tag.replace(/\d+\.\d{3,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(2))));
}

/** A y axis from zero, with room for its numbers however large or small the values are. */
export function axisFromZero(label: string | null, values: number[]): PlotModule.PlotOptions {
  const largest = values.filter(Number.isFinite).map(Math.abs).reduce((a, b) => Math.max(a, b), 0);
  // A minus sign, and rounding up to a tick, may add two characters.
  const characters = largest.toLocaleString("en", { maximumSignificantDigits: 2 }).length + 2;
  return {
    marginLeft: Math.max(52, 10 + 7 * characters),
    y: { label, zero: true, nice: true, grid: true, domain: largest === 0 ? [0, 1] : undefined },
  };
}

/** An axis from 0 to 1. */
export function axisOfShares(label: string): PlotModule.ScaleOptions {
  return { domain: [0, 1], ticks: 5, label: printable(label) };
}

const DASHES = ["none", "7,3", "2,2", "9,3,2,3", "4,4", "1,4"];

/** Lines differ in dash as well as in colour. */
export function lineStyle(index: number): PlotModule.LineOptions {
  const stroke = SERIES[index % SERIES.length];
  return { stroke, strokeDasharray: DASHES[index % DASHES.length], strokeWidth: 2 };
}

export const CHANCE_LINE: PlotModule.LineOptions = { stroke: "#777", strokeDasharray: "3,3" };
