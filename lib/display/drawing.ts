// Small drawings without Observable Plot, for what must redraw many times a second or run in a page.
import { type Content, FONT, type Html, markup, svgImage } from "./html.ts";
import { MadeView } from "./view.ts";

/** A picture with its own background, so that it is legible in any theme. */
export function drawing(width: number, height: number, alt: string, content: Content): Html {
  return markup`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${alt}"
    width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}"
    font-size="12" fill="#222" style="max-width:100%;height:auto"><rect width="${width}"
    height="${height}" rx="6" fill="#fff"/>${content}</svg>`;
}

/** A drawing as a view, with `alt` as its plain-text form. */
export function drawingView(
  width: number,
  height: number,
  alt: string,
  content: Content,
): MadeView {
  const svg = drawing(width, height, alt, content).markup;
  return new MadeView(alt, svgImage(svg, alt), svg);
}

/** A coordinate, to a tenth of a pixel. */
export function px(value: number): number {
  return Math.round(value * 10) / 10;
}

/** Text at a place. */
export function caption(
  x: number,
  y: number,
  text: string,
  anchor: "start" | "middle" | "end" = "middle",
): Html {
  return markup`<text x="${px(x)}" y="${px(y)}" text-anchor="${anchor}">${text}</text>`;
}

/** A line through points. */
export function polyline(
  points: readonly (readonly number[])[],
  colour: string,
  dash: string = "none",
): Html {
  const corners = points.map((point) => point.map(px).join(",")).join(" ");
  return markup`<polyline points="${corners}" fill="none" stroke="${colour}"
    stroke-width="${dash === "none" ? 2 : 1}" stroke-dasharray="${dash}"/>`;
}

/** A curve's points without those too close to their neighbour to see. Both axes run from 0 to 1. */
export function visiblePoints(xs: readonly number[], ys: readonly number[]): [number, number][] {
  const points: [number, number][] = [];
  xs.forEach((x, i) => {
    const [lastX, lastY] = points.at(-1) ?? [Infinity, Infinity];
    const isFar = Math.abs(x - lastX) > 0.002 || Math.abs(ys[i] - lastY) > 0.004;
    if (isFar || i === xs.length - 1) points.push([x, ys[i]]);
  });
  return points;
}
