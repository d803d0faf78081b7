// What an explorer is, and its tables and charts, which fit any width down to a phone's.
import { caption, drawing, polyline, px } from "../../display/drawing.ts";
import { BLUE, type Content, type Html, markup, ROW, RULE, TABLE } from "../../display/html.ts";

/** An explorer that is worked with sliders. The same code draws the still picture and the live one. */
export interface Explorer<Input> {
  name: string;
  /** The still picture shows their first values. */
  sliders(input: Input): { name: string; min: number; max: number; step: number; value: number }[];
  /** How a slider's value is written. The default has two decimals. */
  written?(value: number): string;
  panel(input: Input, values: number[]): Panel;
}

/** What an explorer shows. Each picture in it is the last thing in a `div`. */
export interface Panel {
  /** A picture above the body, across which the first slider can be dragged too. */
  strip?: Html;
  body: Html;
  /** For a terminal, and without `spoken` for a screen reader too. */
  text: string;
  spoken?: string;
}

const CELL =
  "padding:4px 2px;max-width:none;vertical-align:middle;overflow-wrap:anywhere;border:none";
export const HEADING = `${CELL};padding:4px 0;font-size:12px;font-weight:normal;text-align:left`;

export function th(scope: "row" | "col", content: Content, style = ""): Html {
  return markup`<th scope="${scope}" style="${HEADING};${style}">${content}</th>`;
}

export function td(content: Content, style = ""): Html {
  return markup`<td style="${CELL};${style}">${content}</td>`;
}

export function narrowTable(...rows: Content[]): Html {
  const body = rows.map((cells) => markup`<tr style="${ROW}">${cells}</tr>`);
  return markup`<table style="${TABLE};table-layout:fixed;width:100%"><tbody>${body}</tbody></table>`;
}

/** A matrix with named axes, and `cell` in each place. */
export function narrowMatrix(
  labels: readonly string[],
  cell: (row: number, column: number) => [content: Content, background: string],
): Html {
  const centred = "text-align:center";
  const rows = labels.map((label, i) => [
    th("row", label),
    labels.map((_, j) => cell(i, j))
      .map(([content, colour]) => td(content, `${centred};border:${RULE};background:${colour}`)),
  ]);
  return narrowTable(
    [
      td(""),
      markup`<td colspan="${labels.length}" style="${HEADING};${centred}"><b>predicted</b></td>`,
    ],
    [td(markup`<b>actual</b>`, HEADING), labels.map((label) => th("col", label, centred))],
    ...rows,
  );
}

/** A curve of one share against another. */
interface SquareChart {
  title?: string;
  alt: string;
  side: number;
  axes: [x: string, y: string];
  curve: number[][];
  /** The dashed line. */
  guide: number[][];
  dots: { at: number[]; radius: number; fill: string }[];
}

export function squareChart({ title, alt, side, axes, curve, guide, dots }: SquareChart): Html {
  const left = 22, top = title ? 24 : 16, bottom = top + side;
  const place = ([x, y]: number[]): number[] => [px(left + x * side), px(bottom - y * side)];
  return markup`<div style="min-width:0">${
    drawing(left + side + (title ? 8 : 16), bottom + 24, alt, [
      title && markup`<g font-weight="bold">${caption(left + side / 2, 17, title)}</g>`,
      polyline([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]].map(place), "#bbb", "1,0"),
      polyline(guide.map(place), "#777", "3,3"),
      polyline(curve.map(place), BLUE),
      dots.map(({ at, radius, fill }) => {
        const [x, y] = place(at);
        return markup`<circle cx="${x}" cy="${y}" r="${px(radius)}" fill="${fill}" stroke="#fff"/>`;
      }),
      caption(left - 8, bottom + 8, "0"),
      caption(left + side + 2, bottom + 14, "1"),
      caption(left - 8, top + 6, "1"),
      caption(left + side / 2 - 2, bottom + 17, axes[0]),
      markup`<g transform="rotate(-90)">${caption(-top - side / 2, left - 8, axes[1])}</g>`,
    ])
  }</div>`;
}
