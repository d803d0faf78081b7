// Markup in which users' text stays text, and the styles that every view shares.
import { printable } from "../text/format.ts";

/** Markup that is known to be safe. Everything else that enters {@linkcode markup} is escaped. */
export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

/** What may be put into markup. `false` and `undefined` leave nothing, for conditional parts. */
export type Content = Html | string | number | false | undefined | readonly Content[];

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(toMarkup).join("");
  return String(content).split("\n").map(printable).join("\n")
    .replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** The markup of some content, a piece at a time, so that a long page is never copied whole. */
export function* piecesOf(content: Content): Generator<string> {
  if (!Array.isArray(content)) return yield toMarkup(content);
  for (const part of content) yield* piecesOf(part);
}

/**
 * A template for HTML and SVG in which every inserted value stays text. It is not named `html`
 * because `deno fmt` would then lay out the template, and white space in markup shows.
 */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(
    parts.map((part, i) => part.replace(/\n\s*/g, " ") + toMarkup(contents[i])).join(""),
  );
}

/** An SVG as an image, because an untrusted notebook drops inline SVG but keeps this. */
export function svgImage(svg: string, alt: Content, style: string = ""): Html {
  const bytes = Array.from(new TextEncoder().encode(svg), (byte) => String.fromCharCode(byte));
  const source = `data:image/svg+xml;base64,${btoa(bytes.join(""))}`;
  const styles = `max-width:100%;border-radius:6px${style && `;${style}`}`;
  return markup`<img src="${source}" alt="${alt}" style="${styles}">`;
}

// An untrusted notebook keeps inline styles with hex and comma-separated rgba() colours, and little
// else. Text inherits its colour and backgrounds are translucent, so that both themes work.

/** Blue, orange and the rest are Okabe and Ito's colours, which the colour-blind can tell apart. */
export const BLUE = "#0072b2";
export const ORANGE = "#d55e00";
export const SERIES: readonly string[] = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

export const blue = (strength: number): string => `rgba(40,140,220,${strength.toFixed(2)})`;
export const orange = (strength: number): string => `rgba(230,140,0,${strength.toFixed(2)})`;
export const grey = (strength: number): string => `rgba(128,128,128,${strength.toFixed(2)})`;

export const RULE = `1px solid ${grey(0.4)}`;
export const TABLE =
  "border-collapse:collapse;table-layout:auto;margin:0;font-size:14px;color:inherit";
/** Overrides JupyterLab's striped rows. */
export const ROW = `background:${grey(0)};border:none`;
export const CELL = "padding:4px 10px;max-width:none;vertical-align:middle";
export const SMALL = "font-size:12px;font-weight:normal";
export const TITLE = "font-weight:bold;margin:0 0 4px";
export const PARAGRAPH = "margin:6px 0;max-width:760px;line-height:1.5";
export const CODE = "font-family:monospace;font-size:14px;white-space:pre-wrap";
export const ACROSS = "display:flex;flex-wrap:wrap;align-items:flex-start";
export const BESIDE = "margin:0 0 8px;max-width:100%";
export const FONT = "system-ui, sans-serif";
