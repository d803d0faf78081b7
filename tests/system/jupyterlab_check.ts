/// <reference lib="dom" />
// Every lesson in real JupyterLab, started by `deno task lab` and driven in Chromium.
import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { assert, assertEquals } from "@std/assert";
import { findNotebooks, joined, readNotebook, type Text } from "../../tools/notebooks/notebook.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import { assertShortcutsWork, EXPLORERS } from "./_explorers.ts";
import { runAll, startLab, switchNotebook } from "./_jupyterlab.ts";
import { copyProject, scratchFolder } from "./_processes.ts";

/**
 * `deno task notebooks --check` runs every lesson on the kernel. The browser runs only those with
 * something that it alone can show: an explorer, or the progress bar of the first.
 */
const isLive = (name: string) => name.startsWith("00") || name.slice(0, 2) in EXPLORERS;

/** For each code cell, the HTML of each stored output. The last of lesson 00 stores none. */
async function storedHtml(path: string) {
  const cells = (await readNotebook(path)).cells.filter((cell) => cell.cell_type === "code")
    .filter(({ metadata }) => ![metadata?.tags].flat().includes("readiness"));
  return cells.map((cell) =>
    cell.outputs!.map(({ data }) => joined(data?.["text/html"] as Text ?? ""))
  );
}

/** Asserts that under each cell stand the tables and pictures of its stored outputs. */
async function assertOutputsInPlace(page: Page, stored: string[][], isRun: boolean) {
  const cells = page.locator(".jp-CodeCell");
  for (const [index, outputs] of stored.entries()) {
    await cells.nth(index).evaluate((cell) => cell.scrollIntoView());
    const areas = cells.nth(index).locator(".jp-OutputArea-output");
    if (outputs.length > 0) await areas.nth(outputs.length - 1).waitFor({ state: "attached" });
    const { found, expected } = await areas.evaluateAll((elements, { outputs, isRun }) => {
      const describe = (root: ParentNode) =>
        root.querySelector("input") ? "a live explorer" : [
          ...[...root.querySelectorAll("table")].map((t) => t.textContent!.replace(/\s/g, "")),
          ...[...root.querySelectorAll("img")].map((img) => `${img.alt}, ${img.src.length} bytes`),
        ];
      const found = elements.map(describe);
      const expected = outputs.map((html) =>
        isRun && html.includes("data-explorer")
          ? "a live explorer"
          : describe(new DOMParser().parseFromString(html, "text/html"))
      );
      return { found, expected };
    }, { outputs, isRun });
    assertEquals({ cell: index + 1, outputs: found }, { cell: index + 1, outputs: expected });
  }
}

Deno.test("JupyterLab", async (test) => {
  using scratch = scratchFolder();
  await using lab = await startLab(await copyProject(scratch.path), {}, "--expose-app-in-browser");
  await using browser = await launchBrowser();
  const { page, strays } = await openPage(browser, lab.url.origin);

  await test.step("the printed address opens the first lesson on the Deno kernel", async () => {
    await page.goto(lab.url.href);
    await page.locator(".jp-Notebook h1").waitFor();
    await page.getByText("Deno | Idle").waitFor();
    assert((await page.title()).startsWith("00_"));
  });

  for (const path of findNotebooks([], join(scratch.path, "notebooks"))) {
    const name = basename(path);
    const stored = await storedHtml(path);

    await test.step(`${name} keeps its tables and pictures while untrusted`, async () => {
      assert(stored.flat().some((html) => html.includes("<table")), "a lesson stores tables");
      await switchNotebook(page, name);
      await assertOutputsInPlace(page, stored, false);
      assertEquals(await page.locator(".jp-OutputArea script").count(), 0);
    });

    if (isLive(name)) {
      await test.step(`${name} puts each table under its own cell on Run All`, async () => {
        await runAll(page);
        await assertOutputsInPlace(page, stored, true);
        assertEquals(
          await page.locator('[data-mime-type$="jupyter.stderr"]').allTextContents(),
          [],
        );
        assertEquals(strays, []);
      });
    }

    const workExplorer = EXPLORERS[name.slice(0, 2)];
    if (workExplorer) {
      await test.step(`${name} has an explorer that follows keyboard and mouse`, async () => {
        await workExplorer(page);
        await assertShortcutsWork(page);
        assertEquals(strays, []);
      });
    }
  }

  await test.step("a typing mistake is shown with its line, and a wrong answer explained", async () => {
    await switchNotebook(page, "00_start_here.ipynb");
    const cell = page.locator(".jp-CodeCell").first();
    async function run(code: string) {
      await cell.locator(".cm-content").fill(code);
      await page.keyboard.press("Control+Enter");
    }
    await run("const fine = 1;\nconst share = 90%;");
    await cell.getByText(/could not be read[^]*2 \| const share = 90%;/).waitFor();
    // Until its reply has come, a next cell counts as part of the same run, and is left out.
    await cell.locator(".jp-InputPrompt", { hasNotText: "*" }).waitFor();
    await run('import { check } from "@confusion/lab/workshop";\nawait check("warm-up", 1);');
    await cell.getByText("That is the dogs called cats").waitFor();
  });
});
