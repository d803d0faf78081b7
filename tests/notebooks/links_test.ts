import { assert, assertMatch } from "@std/assert";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED, LESSONS, twoDigits } from "../support/lessons.ts";

const NOTEBOOKS = new URL("../../notebooks/", import.meta.url);

const proseOf = (cells: typeof LESSONS[0]) =>
  cells.filter(({ isCode }) => !isCode).map(({ source }) => source).join("\n");
const anchorsOf = (prose: string): string[] =>
  prose.match(/(?<=^#+ ).*/gm)!.map((text) => `#${text.replaceAll(" ", "-")}`);

for (const [number, cells] of LESSONS.entries()) {
  Deno.test(`lesson ${twoDigits(number)} links to files, functions and sections that exist`, {
    ignore: !hasPermissions || IS_EDITED[number],
  }, () => {
    const prose = proseOf(cells), anchors = anchorsOf(prose);
    // JupyterLab has all open lessons in one page, and a link goes to the first heading that fits.
    const elsewhere = LESSONS.toSpliced(number, 1).map(proseOf).flatMap(anchorsOf);
    const links = [...prose.matchAll(/\[([^\]]+)\]\((?!https?:)([^)]+)\)/g)];
    for (const [link, words, target] of links) {
      if (target.startsWith("#")) {
        assert(anchors.includes(target) && !elsewhere.includes(target), link);
        continue;
      }
      const text = Deno.readTextFileSync(new URL(target, NOTEBOOKS));
      // A plain word names a function only in lessons 01 to 05; the others also link with prose.
      const pattern = number <= 5 ? /^`?(\w+)`?$/ : /^`(\w+)`$/;
      const name = target.startsWith("../lib/") && words.match(pattern)?.[1];
      if (name) assertMatch(text, new RegExp(`(function|const) ${name}\\b`), link);
    }
    if (number >= 1 && number <= 5) assert(links.some(([, , to]) => to.startsWith("../lib/")));
  });
}
