import { mimeBundle } from "../host/output.ts";
import { printable } from "../text/format.ts";
import {
  ACROSS,
  BESIDE,
  blue,
  CODE,
  grey,
  Html,
  markup,
  orange,
  PARAGRAPH,
  TITLE,
} from "./html.ts";

/** Something to look at, in two forms. `show()` picks the one that fits. */
export interface View {
  /** For a terminal. */
  readonly text: string;
  /** For a notebook or a page: inline styles only, and users' text escaped. */
  readonly html: string;
  /** The picture alone, if this is a plot. */
  readonly svg?: string;
}

/** The only kind of view whose HTML is trusted: a user's `{ text, html }` is mere data. */
export class MadeView implements View {
  readonly html: string;

  constructor(readonly text: string, readonly body: Html, readonly svg?: string) {
    // The classes keep Jupyter from typesetting a label such as "$5 to $10" as a formula.
    this.html = markup`<div class="mathjax_ignore tex2jax_ignore"
      style="margin:6px 0;font-size:14px;overflow-x:auto">${body}</div>`.markup;
  }

  toString(): string {
    return this.text;
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.text;
  }

  [Symbol.for("Jupyter.display")](): Record<string, unknown> {
    return mimeBundle(this);
  }
}

type Part = View | false | undefined;

function join(parts: Part[], style: string): MadeView {
  const views = parts.filter((part): part is View => Boolean(part));
  const bodies = views.map((view) => view instanceof MadeView ? view.body : new Html(view.html));
  return new MadeView(
    views.map(({ text }) => text).join("\n\n"),
    markup`${bodies.map((body) => markup`<div style="${style}">${body}</div>`)}`,
  );
}

/** Views one under another. */
export function stack(...parts: Part[]): MadeView {
  return join(parts, "margin:0 0 12px");
}

/** Views next to each other, as far as the width allows. */
export function sideBySide(...parts: Part[]): MadeView {
  const { text, body } = join(parts, BESIDE);
  return new MadeView(text, markup`<div style="${ACROSS};column-gap:28px">${body}</div>`);
}

/** A view under a heading, if there is one. */
export function titled(title: string | undefined, view: MadeView): MadeView {
  if (title === undefined) return view;
  return new MadeView(
    `${printable(String(title))}\n${view.text}`,
    markup`<div style="${TITLE}">${String(title)}</div>${view.body}`,
    view.svg,
  );
}

/** Plain text, with its line breaks. */
export function paragraph(text: string, style: string = "white-space:pre-wrap"): MadeView {
  return new MadeView(
    text.split("\n").map(printable).join("\n"),
    markup`<div style="${PARAGRAPH};${style}">${text}</div>`,
  );
}

/** Text whose columns line up. It is a `pre`, so they do even where styles are dropped. */
export function preformatted(text: string): MadeView {
  return new MadeView(
    text.split("\n").map(printable).join("\n"),
    markup`<pre style="${CODE};white-space:pre;overflow-x:auto;margin:6px 0;padding:0;border:none;
      line-height:1.5;color:inherit;background:${grey(0)}">${text}</pre>`,
  );
}

/** A view set off by a coloured edge: blue to inform, orange to caution. */
export function callout(tone: "inform" | "caution", view: MadeView): MadeView {
  const colour = tone === "inform" ? blue : orange;
  return new MadeView(
    view.text,
    markup`<div style="border-left:4px solid ${colour(1)};background:${colour(0.1)};
      padding:2px 12px;max-width:760px">${view.body}</div>`,
  );
}
