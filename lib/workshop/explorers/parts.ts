// Tables and charts for the explorers, which fit whatever width there is, down to a phone's.
import { caption, type Draw, polyline, px } from "../../display/drawing.ts";
import { BLUE, type Content, type Html, markup, ROW, RULE, TABLE } from "../../display/html.ts";

export const NARROW_TABLE = `${TABLE};table-layout:fixed;width:100%`;
export const NARROW_CELL =
  "padding:4px 2px;max-width:none;vertical-align:middle;overflow-wrap:anywhere;border:none";
export const NARROW_HEADING = `${NARROW_CELL};padding:4px 0;font-size:12px;font-weight:normal`;

/** A matrix with named axes, and `cell` in each place. */
export function narrowMatrix(
  labels: readonly string[],
  cell: (row: number, column: number) => { content: Content; background: string },
): Html {
  const left = `${NARROW_HEADING};text-align:left`, centred = `${NARROW_HEADING};text-align:center`;
  const rows = labels.map((label, i) => {
    const cells = labels.map((_, j) => cell(i, j)).map(({ content, background }) =>
      markup`<td style="${NARROW_CELL};text-align:center;border:${RULE};background:${background}">${content}</td>`
    );
    return markup`<tr style="${ROW}"><th scope="row" style="${left}">${label}</th>${cells}</tr>`;
  });
  return markup`<table style="${NARROW_TABLE}"><tbody><tr style="${ROW}"><td style="${left}"></td><td
    colspan="${labels.length}" style="${centred}"><b>predicted</b></td></tr><tr style="${ROW}"><td
    style="${left}"><b>actual</b></td>${
    labels.map((label) => markup`<th scope="col" style="${centred}">${label}</th>`)
  }</tr>${rows}</tbody></table>`;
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

export function squareChart(draw: Draw, chart: SquareChart): Html {
  const { title, alt, side, axes, curve, guide, dots } = chart;
  const left = 22, top = title ? 24 : 16, bottom = top + side;
  const place = ([x, y]: number[]): number[] => [px(left + x * side), px(bottom - y * side)];
  return markup`<div style="min-width:0">${
    draw(left + side + (title ? 8 : 16), bottom + 24, alt, [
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
