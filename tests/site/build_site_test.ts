import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { contentOf } from "../../tools/site/build_site.ts";
import { writeSite } from "../../tools/site/write_site.ts";
import { renderMarkdown } from "../../tools/site/markdown.ts";
import { type Cell, readNotebook } from "../../tools/notebooks/notebook.ts";
import { ToolError } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { code, markdown, shown, writeNotebook } from "../tools/_cells.ts";

const ignore = !hasPermissions;

const FILES = {
  "LICENSE": "",
  "README.md": "",
  "docs/words.md": "# Words\n\n## What's F1?\n\n[code](../lib/f1.ts) [more](../README.md)",
  "lib/f1.ts": 'const tag = "<b>";',
  "data/named.csv": "a,b",
  "data/private.csv": "c,d",
};

/** A project of two lessons, the first made of `cells`. */
function project(...cells: Cell[]) {
  const root = Deno.makeTempDirSync();
  const folder = join(root, "notebooks");
  const out = join(root, "my site");
  Deno.mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) {
    Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
    Deno.writeTextFileSync(join(root, name), text);
  }
  Deno.writeTextFileSync(join(folder, "flow.svg"), "<svg/>");
  const notebooks = [
    writeNotebook(join(folder, "01_a.ipynb"), ...cells),
    writeNotebook(join(folder, "02_b.ipynb"), markdown("# Cats & dogs\n\n## Key points")),
  ];
  const sources = notebooks.map(async (path) => ({
    path,
    notebook: await readNotebook(path),
    files: new Map(),
  }));
  return {
    out,
    build: async () => await writeSite(contentOf(await Promise.all(sources), root), out),
    read: (name: string) => Deno.readTextFileSync(join(out, name)),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

Deno.test("code inside a fold is highlighted, and stays text", () => {
  const html = renderMarkdown(
    "<details><summary>Solution</summary>\n\n```ts\nconst a = `<b>$x$</b>`;\n```\n\n</details>",
  );
  assertStringIncludes(html, '<span class="hljs-keyword">const</span>');
  assertStringIncludes(html, "&lt;b&gt;$x$&lt;/b&gt;");
  assert(html.trim().endsWith("</details>"));
});

Deno.test("maths is typeset, in brackets too, but prices are not", () => {
  assertStringIncludes(renderMarkdown("($a_1 + b_1$)"), "<msub>");
  assertStringIncludes(renderMarkdown("$$\n\\frac{tp}{tp + fp}\n$$"), "<mfrac>");
  assertEquals(renderMarkdown("\\\\$40 or \\\\$50").trim(), "<p>$40 or $50</p>");
  assertEquals(renderMarkdown("\\$40 or \\$50").trim(), "<p>$40 or $50</p>");
});

Deno.test("links and pictures work away from the project", { ignore }, async () => {
  using site = project(
    markdown("[next](02_b.ipynb#Key-points) [terms](../LICENSE) ![a flow](flow.svg)"),
    code("await show(1);", shown("one", "<table><tr><td>one</td></tr></table>")),
    code("console.log();", { output_type: "stream", name: "stdout", text: "\x1b[1m<b>" }),
  );
  await site.build();
  const page = site.read("01_a.html");
  assertStringIncludes(page, '<a href="02_b.html#Key-points">next</a>');
  assertStringIncludes(site.read("02_b.html"), '<h2 id="Key-points">');
  assertStringIncludes(page, "terms (<code>LICENSE</code>)");
  assertStringIncludes(page, `src="data:image/svg+xml;base64,${btoa("<svg/>")}"`);
  assertStringIncludes(page, "<td>one</td>");
  assertStringIncludes(page, "<pre>&#60;b&#62;</pre>");
  assertStringIncludes(site.read("index.html"), '<a href="02_b.html">Cats &amp; dogs</a>');
  assertEquals(site.read("handout.css").match(/url\((?!data:)/), null);
});

Deno.test("linked docs and source become pages", { ignore }, async () => {
  using site = project(markdown("[words](../docs/words.md#whats-f1)"));
  await site.build();
  assertStringIncludes(site.read("01_a.html"), '<a href="docs-words.md.html#whats-f1">');
  const words = site.read("docs-words.md.html");
  assertStringIncludes(words, '<h2 id="whats-f1">');
  assertStringIncludes(words, '<a href="lib-f1.ts.html">code</a>');
  assertStringIncludes(words, "more (<code>README.md</code>)");
  assertStringIncludes(site.read("lib-f1.ts.html"), "&lt;b&gt;");
});

Deno.test("only the data that a lesson names is published", { ignore }, async () => {
  using site = project(code('await readTable("../data/named.csv");'));
  await site.build();
  assertStringIncludes(site.read("data.js"), `{"data/named.csv":"${btoa("a,b")}"}`);
});

Deno.test("a cell's key outlives its place, and an exercise's its id", { ignore }, async () => {
  using site = project(
    { ...code('const end = "</script>";'), id: "first" },
    { ...code('await exercise(async () => { var a; await check("f1", a); });'), id: "new" },
    { ...code('const b = 1; await check("f1", b);'), id: "again" },
    { ...code("people.frame;"), id: "frame", metadata: { tags: ["needs-deno"] } },
  );
  await site.build();
  const page = site.read("01_a.html");
  const cells = [...page.matchAll(/data-cell="(.*?)".*?data-role="(.*?)"/g)];
  assertEquals(cells.map(([, key, role]) => `${key} ${role}`), [
    "first lesson",
    "exercise:f1 exercise",
    "exercise:f1+ scratch",
    "frame idle",
  ]);
  const notebook = JSON.parse(page.match(/type="application\/json">(.*?)<\/script>/s)![1]);
  assertEquals(notebook.cells[0].source, 'const end = "</script>";');
});

Deno.test("a faulty cell stops the build by name, before any writing", { ignore }, async () => {
  const faults: [Cell, string][] = [
    [markdown("[next](03_gone.ipynb)"), "03_gone.ipynb, which does not exist"],
    [markdown("![](https://example.com/a.png)"), "file of the project"],
    [markdown("$\\frak{1$"), "KaTeX"],
    [code("oops", { output_type: "error", ename: "ReferenceError" }), "ReferenceError"],
  ];
  for (const [cell, cause] of faults) {
    using site = project(markdown("# A"), cell);
    const error = await assertRejects(site.build, ToolError, "01_a.ipynb, cell 2");
    assertStringIncludes(error.message, cause);
    assert(!existsSync(site.out));
  }
});

Deno.test("a handout replaces an older one, but nobody else's file", { ignore }, async () => {
  using site = project(markdown("# A"));
  await site.build();
  await site.build();
  Deno.writeTextFileSync(join(site.out, "index.html"), "my home page");
  await assertRejects(site.build, ToolError, "index.html");
  assertEquals(site.read("index.html"), "my home page");
});
