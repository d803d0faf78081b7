// The charts of a report.
import type { Calibration, CoverageCurve } from "../metrics/09_calibration.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import { figure, percent } from "../report/wording.ts";
import { displayWidth, fixed, formatAmount, labelText, printable } from "../text/format.ts";
import { BLUE } from "./html.ts";
import { CHANCE_LINE, drawPlot, legend, lineStyle, square } from "./plot.ts";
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
  const largest = Math.max(...bins.map(({ count }) => count));
  const top = ({ count }: { count: number }): number => STRIP * (0.6 * count / largest - 1);
  const point = { x: "meanScore", y: "observed" };
  const hasRoom = bins[0].to - bins[0].from > 0.08;
  // Bins of equal count need no counts. They may fill a small part of the square, which is enlarged.
  const around = (values: number[]): number[] => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const room = 0.2 * (most - least) || 0.1;
    return [Math.max(0, least - room), Math.min(1, most + room)];
  };
  const domain = around(bins.map(({ meanScore }) => meanScore));
  const heights = bins
    .flatMap(({ observed, interval }) => interval ? [interval.low, interval.high] : observed);
  const frame = square(strategy ? 320 : 390, 2, `mean ${promised}`), label = printable(happened);
  return drawPlot(alt, (plot) => ({
    ...frame,
    ...strategy
      ? {
        x: { ...frame.x, domain, ticks: 5 },
        y: { domain: around([...heights, ...domain]), ticks: 5, label },
        grid: true,
      }
      : { y: { domain: [-STRIP, 1], ticks: TICKS, tickFormat: ".1f", label } },
    marks: [
      strategy ? plot.line(domain.map((end) => [end, end]), CHANCE_LINE) : [
        plot.gridY(TICKS),
        plot.ruleX(TICKS, { y1: 0, y2: 1, strokeOpacity: 0.1 }),
        plot.line([[0, 0], [1, 1]], CHANCE_LINE),
        plot.rect(bins, {
          x1: "from",
          x2: "to",
          y1: -STRIP,
          y2: top,
          fill: "#b8c4cc",
          insetLeft: 1,
        }),
        plot.text(["count"], { x: 0, y: -0.7 * STRIP, dx: -9, textAnchor: "end" }),
        hasRoom && plot.text(bins, {
            x: ({ from, to }) => (from + to) / 2,
            y: top,
            dy: -7,
            fontSize: 10,
            text: ({ count }) => briefly(count),
          }) || null,
      ],
      plot.ruleX(bins.filter(({ interval }) => interval), {
        x: "meanScore",
        y1: ({ interval }) => interval.low,
        y2: ({ interval }) => interval.high,
        stroke: BLUE,
      }),
      plot.line(bins, { ...point, ...lineStyle(0) }),
      plot.dot(bins, { ...point, fill: BLUE, r: 3.5 }),
      legend(plot, [
        [`ECE ${error}${bins[0].interval ? ", with 95% intervals" : ""}`, lineStyle(0)],
        ["perfectly calibrated", CHANCE_LINE],
      ]),
    ],
  }));
}

/** A count in at most four characters or so: 950, 12k, 3.4M. */
function briefly(count: number): string {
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
  return drawPlot(alt, (plot) => ({
    ...square(280, 2, "coverage"),
    grid: true,
    y: { domain: [floor, 1], ticks: 5, label: "accuracy" },
    marks: [
      plot.line([[0, overall], [1, overall]], CHANCE_LINE),
      plot.line(points, lineStyle(0)),
      plot.dot(points.length <= FEW_POINTS ? points : [], { fill: BLUE, r: 3.5 }),
      legend(plot, [
        ["keeping the most confident answers", lineStyle(0)],
        [`keeping them all: ${fixed(overall)}`, CHANCE_LINE],
      ]),
    ],
  }));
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
    const figure = Number.isFinite(row.estimate) ? fixed(row.estimate, digits) : "0/0";
    const hasInterval = figure !== "0/0" && Number.isFinite(row.low);
    const words = row.withheld
      ? `no interval: ${row.withheld}`
      : hasInterval
      ? `${fixed(row.low!, digits)} to ${fixed(row.high!, digits)}`
      : figure;
    return { ...row, name: printable(row.name), place, figure, hasInterval, words };
  });
  const ranged = lines.filter(({ hasInterval }) => hasInterval);
  const levels = new Set(ranged.map(({ level = 0.95 }) => percent(level)));
  const all = lines.map(({ name, words }) => `${name}: ${words}`).join("; ");
  const names = Math.min(
    widestName,
    7.5 * Math.max(0, ...lines.map((one) => displayWidth(one.name))),
  );
  const right = 24 + 8 * digits;
  return drawPlot(`Intervals of ${title}. ${all}.`, (plot) => ({
    width: 370,
    height: 30 + rowHeight * rows.length + 40,
    marginTop: 30,
    marginBottom: 40,
    marginLeft: Math.max(24, names + 14),
    marginRight: right,
    x: {
      domain: domain ?? [0, 1],
      nice: true,
      ticks: 5,
      grid: true,
      label: ranged.length > 0 ? `with ${[...levels].join(" and ")} intervals` : null,
      labelArrow: false,
      labelOffset: 36,
    },
    y: { type: "point", domain: lines.map(({ place }) => place), axis: null },
    marks: [
      plot.text([printable(title)], {
        frameAnchor: "top-left",
        dx: -names - 10,
        dy: -24,
        fontWeight: "bold",
      }),
      plot.ruleY(lines, { y: "place", strokeOpacity: 0.06 }),
      plot.text(lines, {
        y: "place",
        text: "name",
        frameAnchor: "left",
        ...domain ? { dy: -14, lineWidth: 24 } : { textAnchor: "end", dx: -8, lineWidth: 10 },
        textOverflow: "ellipsis-middle",
      }),
      plot.text(lines.filter(({ withheld }) => withheld && domain), {
        y: "place",
        text: "words",
        frameAnchor: "left",
        dy: 6,
        fontSize: 11,
        lineWidth: 28,
        lineAnchor: "top",
      }),
      plot.ruleY(ranged, { y: "place", x1: "low", x2: "high", stroke: BLUE, strokeWidth: 2 }),
      plot.dot(lines, { y: "place", x: "estimate", fill: BLUE, r: domain ? 5 : 3.5 }),
      plot.text(lines, { y: "place", text: "figure", frameAnchor: "right", dx: right - 4 }),
    ],
  }));
}
