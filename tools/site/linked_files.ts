import { statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { ToolError } from "../project.ts";
import { nameIn, relink } from "./links.ts";
import { codeBlock, escapeHtml, renderDocument, withoutTags } from "./markdown.ts";
import { page } from "./shell.ts";

/** The docs and source files that the lessons link to, as pages of the site. */
export class LinkedFiles {
  #pages = new Map<string, string>();

  constructor(private root: string, private isWithheld: (path: string) => boolean) {}

  /** The page of a file, which is made later. Only Markdown and TypeScript in the project get one. */
  add(path: string): string | undefined {
    const name = nameIn(this.root, path);
    if (!/^[^.].*\.(md|ts)$/.test(name) || !statSync(path).isFile()) return undefined;
    if (this.isWithheld(path)) return undefined;
    this.#pages.set(path, `${name.replaceAll("/", "-")}.html`);
    return this.#pages.get(path);
  }

  /** A document's links to source are followed too. Those to further docs would bring them all. */
  *pages(lessonPages: Map<string, string>): Generator<[string, string]> {
    const pageOf = (path: string): string | undefined =>
      lessonPages.get(path) ?? (extname(path) === ".ts" ? this.add(path) : this.#pages.get(path));
    for (const [path, file] of this.#pages) {
      const [name, text] = [escapeHtml(nameIn(this.root, path)), Deno.readTextFileSync(path)];
      try {
        const html = extname(path) === ".ts"
          ? `<h1 class="file">${name}</h1>${codeBlock(text, "typescript")}`
          : `<div class="prose">${relink(renderDocument(text), dirname(path), pageOf)}</div>`;
        const title = withoutTags(html.match(/<h1.*?<\/h1>/s)?.[0] ?? name);
        // No script comes to find out which tables scroll, and the keyboard must reach those.
        const body = `<main id="main">${html.replaceAll("<table>", '<table tabindex="0">')}</main>`;
        yield [file, page({ title: `${title} · Confusion Lab`, body })];
      } catch (error) {
        throw new ToolError(`${path}: ${(error as Error).message.split("\n")[0]}`);
      }
    }
  }
}
