// What a report is made of. A block is given plain text, and escapes it as it draws itself.
import { printable } from "../text/format.ts";
import { type Content, Html, markup, SMALL } from "./html.ts";
import { callout, MadeView, paragraph as textView, sideBySide, stack } from "./view.ts";

type Awaitable<T> = T | Promise<T>;
type Medium = "text" | "notebook" | "markdown" | "page";

/** A part of a report, in each medium. */
export interface Block {
  /** "text" is for a terminal. It draws no plot, and so loads no plotting library. */
  views(medium: "text" | "notebook"): Awaitable<MadeView[]>;
  /** Its paragraphs, in GitHub's flavour. */
  markdown(): string[];
  page(): Awaitable<Content>;
}

/** Things in lists at any depth. One that does not apply is given as `condition && thing`. */
export type Some<T> = T | false | undefined | 0 | "" | Some<T>[];
export type Blocks = Some<Block>;

export function present<T>(some: Some<T>): T[] {
  if (Array.isArray(some)) return some.flatMap(present<T>);
  return some ? [some] : [];
}

/** Blocks one under another, as one. */
export function together(parts: Blocks): Block {
  const blocks = present<Block>(parts);
  return {
    views: async (medium) => (await Promise.all(blocks.map((one) => one.views(medium)))).flat(),
    markdown: () => blocks.flatMap((one) => one.markdown()),
    // One after another, so that thousands of tables are never all half drawn.
    page: () => Array.fromAsync(blocks, (one) => one.page()),
  };
}

/** Blocks as one view. */
export async function viewOf(blocks: Blocks, medium: "text" | "notebook"): Promise<MadeView> {
  return stack(...await together(blocks).views(medium));
}

/** Blocks for which only some media have room. */
export function only(media: Medium[], ...blocks: Blocks[]): Block {
  const { views, markdown, page } = together(blocks);
  return {
    views: (medium) => media.includes(medium) ? views(medium) : [],
    markdown: () => media.includes("markdown") ? markdown() : [],
    page: () => media.includes("page") && page(),
  };
}

/** Blocks under a heading. Without any, it is left out. */
export function section(title: string, ...blocks: Blocks[]): Blocks {
  const { views, markdown, page } = together(blocks);
  const heading = new MadeView(
    `== ${printable(title)} ==`,
    markup`<div style="font-size:16px;font-weight:bold;margin-top:20px">${title}</div>`,
  );
  return present<Block>(blocks).length > 0 && {
    views: async (medium) => [heading, ...await views(medium)],
    markdown: () => [`## ${inMarkdown(title)}`, ...markdown()],
    page: async () => [markup`<section><h2>${title}</h2>`, await page(), markup`</section>`],
  };
}

/** Blocks that stand next to each other where there is room. */
export function row(...blocks: Blocks[]): Block {
  const { views, markdown, page } = together(blocks);
  return {
    async views(medium): Promise<MadeView[]> {
      const shown = await views(medium);
      return shown.length > 0 ? [sideBySide(...shown)] : [];
    },
    markdown,
    page: async () => markup`<div class="row">${await page()}</div>`,
  };
}

/** Detail that a page keeps folded away. */
export function fold(title: string, ...blocks: Blocks[]): Block {
  const { markdown, page } = together(blocks);
  const folded = (body: Content): Html =>
    markup`<details><summary>${title}</summary>${body}</details>`;
  return {
    async views(medium): Promise<MadeView[]> {
      const { text, body } = await viewOf(blocks, medium);
      return [new MadeView(`-- ${printable(title)} --\n\n${text}`, folded(body))];
    },
    markdown: () => [`### ${inMarkdown(title)}`, ...markdown()],
    page: async () => folded(await page()),
  };
}

/** Lines that each stand on their own. Without any, it is left out. */
export function points(
  tone: "plain" | "lead" | "aside" | "inform" | "caution",
  ...given: Some<string>[]
): Blocks {
  const lines = present<string>(given).map(printable);
  const view = textView(lines.join("\n"), tone === "aside" ? SMALL : undefined);
  const isSetOff = tone === "inform" || tone === "caution", escaped = lines.map(inMarkdown);
  return lines.length > 0 && {
    views: () => [isSetOff ? callout(tone, view) : view],
    markdown: () => isSetOff ? [`> ${escaped.join("\n>\n> ")}`] : escaped,
    page: () =>
      markup`<div class="prose ${tone}">${lines.map((one) => markup`<p>${one}</p>`)}</div>`,
  };
}

/** The sentences that apply, as running text. */
export function paragraph(...sentences: Some<string>[]): Blocks {
  return points("plain", present<string>(sentences).join(" "));
}

/** A {@linkcode paragraph} in small print. */
export function aside(...sentences: Some<string>[]): Blocks {
  return points("aside", present<string>(sentences).join(" "));
}

/** A view as a block. A page puts it in a box of this class, which can scroll. */
export function boxed(
  kind: string,
  draw: () => Awaitable<MadeView>,
  attributes: Content = "",
): Block {
  return {
    views: async () => [await draw()],
    markdown: () => [],
    page: async () =>
      markup`<div class="box ${kind}"${attributes} tabindex="0">${withBreaks(await draw())}</div>`,
  };
}

/** Lets a long name wrap after _ or /, so that no word is cut to fit, and gives a sentence room. */
function withBreaks({ body }: MadeView): Html {
  const broken = (name: string): string => name.replace(/[_/](?=.{3})/g, "$&<wbr>");
  return new Html(body.markup.replace(/(?<=>)[^<]+/g, (text) => {
    const wrapping = text.replace(/\S{16,}/g, broken);
    return text.length > 48 ? `<span class="long">${wrapping}</span>` : wrapping;
  }));
}

/** A picture of figures that a table also gives, so text and Markdown leave it out. */
export function chart(draw: () => Promise<MadeView>, kind: string = "chart"): Block {
  return only(["notebook", "page"], boxed(kind, draw));
}

/** Text that stays text: no emphasis, link, address, emoji, formula, HTML or end of a cell. */
export function inMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]|~$#@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\S)|(?<=www)\./gi, "\\$&")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
