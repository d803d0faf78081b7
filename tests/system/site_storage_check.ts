/// <reference lib="dom" />
// What the site keeps, served from a sub-path over plain http.
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { joined, type Notebook } from "../../tools/notebooks/notebook.ts";
import version1 from "../fixtures/site/answers_v1.json" with { type: "json" };
import { code, markdown, writeNotebook } from "../tools/_cells.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import { buildSiteQuickly } from "./_built_site.ts";
import { scratchFolder } from "./_processes.ts";
import type { Page } from "playwright-core";

const TYPES: Record<string, string> = { html: "text/html", css: "text/css", js: "text/javascript" };
const F1 = `await exercise(async () => {
  await check("f1", (p: number, r: number) => TODO);
});`;

/** A newer lesson than the fixture's: its F1 cell has a new id and text, and its seed cell is gone. */
const CELLS = [
  markdown("# 01 · First"),
  { ...code('import { check, exercise, quiz, TODO } from "@confusion/lab/workshop";'), id: "a" },
  { ...code(F1), id: "b" },
  { ...code("let count = 0;"), id: "c" },
  { ...code('await quiz("binary");\n++count'), id: "d" },
];

const cell = (page: Page, key: string) => page.locator(`[data-cell="${key}"]`);
const codeOf = (page: Page, key: string) => cell(page, key).getByRole("textbox");
const finished = (page: Page, key: string) =>
  page.locator(`[data-cell="${key}"][data-state=done]`).waitFor();

async function choose(page: Page, name: string) {
  await page.getByText("More", { exact: true }).click();
  await page.getByRole("button", { name }).click();
}

Deno.test("the site's storage", async (test) => {
  using scratch = scratchFolder();
  const [folder, out] = ["notebooks", "site"].map((name) => join(scratch.path, name));
  Deno.mkdirSync(folder);
  await buildSiteQuickly([writeNotebook(join(folder, "01_first.ipynb"), ...CELLS)], out);
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const [, file, type] = url.match(/\/a\/course\/([\w-]+\.(\w+))$/) ?? [];
    if (!file) return new Response(null, { status: 404 });
    const headers = { "content-type": TYPES[type] };
    return new Response(Deno.readFileSync(join(out, file)), { headers });
  });
  const home = `http://127.0.0.1:${server.addr.port}/a/course/`;
  await using browser = await launchBrowser();

  async function visit(prepare?: () => void) {
    const context = await browser.newContext();
    context.setDefaultTimeout(60_000);
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    await page.goto(`${home}01_first.html`);
    return { page, context, [Symbol.asyncDispose]: () => context.close() };
  }

  await test.step("Run all leaves an endless answer behind; Back and download keep it", async () => {
    const { page, strays } = await openPage(browser, home);
    await page.goto(`${home}01_first.html`);
    await codeOf(page, "exercise:f1").fill("while (true);");
    await page.getByRole("button", { name: "Run all" }).click();
    await finished(page, "d");
    assertStringIncludes(await cell(page, "exercise:f1").innerText(), "Stopped after 10 seconds");

    await codeOf(page, "exercise:f1").fill(F1.replace("TODO", "2 * p * r / (p + r)"));
    await page.keyboard.press("Shift+Enter");
    await finished(page, "exercise:f1");
    await cell(page, "c").getByRole("button", { name: "Add a cell" }).click();
    await page.keyboard.type("count + 42");
    await page.keyboard.press("Shift+Enter");
    await page.locator("[data-output]", { hasText: /^42$/ }).waitFor();
    await page.locator('[data-question="0"][data-option="1"] summary').click();
    assertMatch(
      await page.evaluate(() => localStorage["confusion-lab/v1/01_first/quiz/binary/0"]),
      /"choice":1/,
    );

    await page.getByRole("link", { name: "Confusion Lab" }).click();
    await page.getByText("1 of 1 passed").waitFor();
    await page.goBack();
    const [saved] = await Promise.all([page.waitForEvent("download"), choose(page, "Download")]);
    assertEquals(saved.suggestedFilename(), "01_first.ipynb");
    const { cells }: Notebook = JSON.parse(Deno.readTextFileSync(await saved.path()));
    const sources = CELLS.map(({ source }) =>
      joined(source).replace("=> TODO", "=> 2 * p * r / (p + r)")
    );
    assertEquals(cells.map(({ source }) => source), sources.toSpliced(4, 0, "count + 42"));
    assertEquals(strays.filter((url) => !url.startsWith("blob:")), []);
    await page.close();
  });

  await test.step("an answer that does not parse is a try, and an edit shows as not run", async () => {
    await using tab = await visit();
    const { page } = tab;
    await codeOf(page, "exercise:f1").fill("const f = (;");
    await page.keyboard.press("Shift+Enter");
    await page.locator('[data-cell="exercise:f1"][data-state=error]').waitFor();
    assertMatch(
      await page.evaluate(() => localStorage["confusion-lab/v1/01_first/exercise/f1"]),
      /"verdict":"wrong"/,
    );
    await cell(page, "d").getByRole("button", { name: "Run" }).click();
    await finished(page, "d");
    await codeOf(page, "d").fill("count + 1");
    assertStringIncludes(await cell(page, "d").innerText(), "Edited, not run");
    await codeOf(page, "c").fill("let count = 41;");
    await cell(page, "d").getByRole("button", { name: "Run" }).click();
    await page.locator("[data-output]", { hasText: /^42$/ }).waitFor();
  });

  await test.step("two tabs keep each other's work", async () => {
    await using first = await visit();
    const second = await first.context.newPage();
    await second.goto(first.page.url());
    await codeOf(first.page, "c").fill("one");
    await codeOf(second, "d").fill("two");
    await codeOf(second, "c").getByText("one").waitFor();
    await first.page.reload();
    assertEquals(await codeOf(first.page, "c").innerText(), "one");
    assertEquals(await codeOf(first.page, "d").innerText(), "two");
  });

  await test.step("a newer site shows every answer of version 1", async () => {
    await using tab = await visit();
    const { page } = tab;
    await page.evaluate((items) => void Object.assign(localStorage, items), version1);
    await page.reload();
    const exercise = await cell(page, "exercise:f1").innerText();
    assertMatch(exercise, /Passed.*return 2 \* p \* r.*has changed this cell/s);
    await page.locator("#left-over").scrollIntoViewIfNeeded();
    assertMatch(await page.locator("#left-over").innerText(), /const seed = 3;.*seed \+ 1/s);
    await page.goto(`${home}index.html`);
    await page.getByText("02_second").click();
    assert(await page.getByText("// café <b>").isVisible());
  });

  await test.step("a full storage is said, and the work can still be downloaded", async () => {
    await using tab = await visit();
    const { page } = tab;
    await page.evaluate(() => {
      for (let size = 2 ** 23, key = 0; size >= 1;) {
        try {
          localStorage.setItem(String(key++), "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await codeOf(page, "c").fill("kept");
    assertStringIncludes(await page.getByRole("alert").innerText(), "storage is full");
    const [saved] = await Promise.all([page.waitForEvent("download"), choose(page, "Download")]);
    assertStringIncludes(Deno.readTextFileSync(await saved.path()), '"source": "kept"');
  });

  await test.step("a blocked storage is said, and cells and added files still work", async () => {
    await using tab = await visit(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "indexedDB"]) {
        Object.defineProperty(window, name, { get });
      }
    });
    const { page } = tab;
    assertStringIncludes(await page.getByRole("alert").innerText(), "storage is blocked");
    const path = join(scratch.path, "mine.txt");
    Deno.writeTextFileSync(path, "my words");
    await choose(page, "Your files");
    await page.getByLabel("Add a file").setInputFiles(path);
    await page.getByRole("button", { name: "Download mine.txt" }).waitFor();
    await page.keyboard.press("Escape");
    assertStringIncludes(await page.getByRole("alert").innerText(), "your files last only");
    await codeOf(page, "c").fill('import text from "./mine.txt" with { type: "text" }; text');
    await page.keyboard.press("Shift+Enter");
    await finished(page, "c");
    assertEquals(await cell(page, "c").locator("[data-output]").innerText(), '"my words"');
  });
});
