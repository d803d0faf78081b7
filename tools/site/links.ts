import { existsSync } from "node:fs";
import { basename, extname, join, relative, sep } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { type Cell, joined } from "../notebooks/notebook.ts";
import { NOTEBOOKS, ROOT } from "../project.ts";
import { escapeHtml } from "./shell.ts";

export function pageName(notebookPath: string): string {
  return `${basename(notebookPath, ".ipynb")}.html`;
}

export function dataUri(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${bytes.toBase64()}`;
}

/** The site's page for a file's path or a notebook's name, if it has one. */
export type PageOf = (path: string) => string | undefined;

/**
 * Makes links and pictures work away from the project: a file becomes its page, or is named in
 * place of a link, a lesson that is left out becomes plain text, and pictures are embedded. Throws
 * on one that is broken.
 */
export function relink(html: string, folder: string, pageOf: PageOf, cell?: Cell): string {
  return html
    .replace(/<a href="([^"]*)"([^>]*)>(.*?)<\/a>/gs, (link, href: string, rest, text: string) => {
      if (/^([a-z]+:|#)/i.test(href)) return link;
      // In Jupyter this link leads to the page's description. The site has the page itself.
      if (href.endsWith("docs/site.md#evaluate-your-file")) {
        return `<a href="evaluate.html">${text}</a>`;
      }
      const [file, anchor] = href.split("#");
      // The lessons of a course may lie in several folders, and go by their names alone.
      const lesson = file.endsWith(".ipynb") && pageOf(basename(decodeURIComponent(file)));
      const path = lesson ? file : existingFile(folder, file);
      const page = lesson || pageOf(path);
      const place = anchor ? `#${anchor}` : "";
      if (page) return `<a href="${encodeURIComponent(page)}${place}"${rest}>${text}</a>`;
      if (extname(path) === ".ipynb") return text;
      const isOurs = path.startsWith(ROOT + sep);
      const name = escapeHtml(isOurs ? nameIn(ROOT, path) : basename(path));
      if (text.includes(name)) return text;
      return `${text} (<code>${name}</code>${isOurs ? " in the project" : ""})`;
    })
    .replace(/(<img [^>]*?src=")(?!data:)([^"]*)/g, (_, start, source: string) => {
      return start + embed(source, folder, cell);
    });
}

/** A path from the project's root, with forward slashes. */
export function nameIn(root: string, path: string): string {
  return relative(root, path).replaceAll("\\", "/");
}

function embed(source: string, folder: string, cell?: Cell): string {
  const attachment = cell?.attachments?.[decodeURI(source.replace(/^attachment:/, ""))];
  if (attachment) {
    const [[type, base64]] = Object.entries(attachment);
    return `data:${type};base64,${joined(base64)}`;
  }
  if (!/\.(png|jpe?g|gif|svg)$/i.test(source) || /^([a-z]+:|\/\/)/i.test(source)) {
    throw new Error(`the picture ${source} must be a PNG, JPEG, GIF or SVG file of the project`);
  }
  const [type] = getMimeType(source)!.split(";");
  return dataUri(type, Deno.readFileSync(existingFile(folder, source)));
}

function existingFile(folder: string, reference: string): string {
  // A notebook from elsewhere is written as if it lay among ours.
  const path = [folder, NOTEBOOKS].map((from) => join(from, decodeURI(reference))).find(existsSync);
  if (!path) throw new Error(`it refers to ${reference}, which does not exist`);
  return path;
}
