/// <reference lib="dom" />
// The site as a reader gets it: moved to another folder, and opened from file://.
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findNotebooks } from "../../tools/notebooks/notebook.ts";
import { gzippedScripts } from "../../tools/dev/bench/budgets.ts";
import { launchBrowser, openPage, seriousFindings } from "./_browser.ts";
import { builtSite } from "./_built_site.ts";
import { EXPLORERS } from "./_explorers.ts";
import { scratchFolder } from "./_processes.ts";

Deno.test("the handout", async (test) => {
  using scratch = scratchFolder();
  const stick = join(scratch.path, "usb stick");
  cpSync((await builtSite()).folder, stick, { recursive: true });
  const home = `${pathToFileURL(stick)}/`;
  await using browser = await launchBrowser();
  const { page, strays } = await openPage(browser, home);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("requestfailed", (request) => {
    // Leaving a page aborts the loading of its kernel.
    if (request.failure()?.errorText !== "net::ERR_ABORTED") errors.push(request.url());
  });

  await test.step("the guide to choosing a metric and the glossary each print on one sheet", async () => {
    for (const name of ["which-metric", "glossary"]) {
      await page.goto(`${home}docs-${name}.md.html`);
      const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
      assertEquals(pdf.match(/\/Type \/Page\b/g)?.length, 1, name);
    }
  });

  await test.step("every link within the site leads to a page and a place", () => {
    const read = (file: string) => Deno.readTextFileSync(join(stick, decodeURIComponent(file)));
    const pages = [...Deno.readDirSync(stick)].filter(({ name }) => name.endsWith(".html"));
    const broken = pages.flatMap(({ name }) =>
      [...read(name).matchAll(/<a [^>]*?href="(?![a-z]+:)([^"#]*)#?([^"]*)"/g)]
        .filter(([, file, id]) => !read(file || name).includes(id && `id="${decodeURI(id)}"`))
        .map(([link]) => `${name}: ${link}`)
    );
    assertEquals(broken, []);
  });

  await test.step("all scripts together are under 1.5 MB, gzipped", () => {
    const bytes = gzippedScripts(stick);
    assert(bytes > 1e5 && bytes < 1.5e6, `${bytes} bytes`);
  });

  await test.step("axe-core finds nothing serious in the index and the linked pages", async () => {
    const names = [...Deno.readDirSync(stick)].map(({ name }) => name).sort();
    const linked = [".md.html", ".ts.html"].map((end) => names.find((name) => name.endsWith(end)));
    for (const name of ["index.html", ...linked]) {
      await page.goto(home + name);
      assertEquals(await seriousFindings(page), [], name);
    }
  });

  let isPageTried = false;
  for (const name of findNotebooks().map((path) => basename(path, ".ipynb"))) {
    if (!name.startsWith(Deno.args[0] ?? "")) continue;
    await test.step(`${name} is whole, fits a phone, and has no serious finding`, async () => {
      await page.setViewportSize({ width: 390, height: 844 });
      await page.goto(`${home}index.html`);
      await page.locator(`h2 a[href="${name}.html"]`).click();
      await page.getByRole("button", { name: "Run all" }).waitFor();
      await page.waitForLoadState("load");
      await page.getByText("More", { exact: true }).click();
      await page.getByLabel("Unfold all").check();
      await page.keyboard.press("Escape");
      const faults = await page.evaluate(() => [
        ...[...document.images].filter((img) => img.naturalWidth === 0 || img.alt === "")
          .map((img) => `a picture is broken or has no alt text: ${img.alt}`),
        ...document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [],
        ...document.querySelector("main details:not([open])") ? ["a fold is still closed"] : [],
      ]);
      assertEquals([...faults, ...await seriousFindings(page), ...errors, ...strays], []);
    });

    const workExplorer = EXPLORERS[name.slice(0, 2)];
    if (!workExplorer) continue;
    await test.step(`${name}'s explorer works as stored`, async () => {
      await page.setViewportSize({ width: 1280, height: 900 });
      await page.goto(`${home}${name}.html`);
      await workExplorer(page);
      assertEquals([...errors, ...strays], []);
    });

    // The rest is the page's doing, and the same in every lesson.
    if (isPageTried) continue;
    isPageTried = true;
    await test.step(`${name}'s explorer works after Back, and when run`, async () => {
      await page.locator('a[href="index.html"]').first().click();
      await page.waitForURL((url) => !url.href.includes(name));
      await page.goBack();
      await workExplorer(page); // which begins by holding the figures to the controls' first values
      const cell = page.locator("[data-cell]", { has: page.locator("[data-explorer]") }).first();
      const key = await cell.getAttribute("data-cell");
      await cell.getByRole("button", { name: "Run" }).click();
      await page.locator(`[data-cell="${key}"][data-state=done]`).waitFor();
      await workExplorer(page);
      assertEquals([...errors, ...strays], []);
    });

    await test.step(`${name} prints the learner's code, and no control`, async () => {
      const cell = page.locator("[data-cell]").first();
      await cell.getByRole("textbox").fill("// my own words");
      await page.pdf();
      await page.emulateMedia({ media: "print" });
      assertEquals((await cell.innerText()).trim(), "// my own words");
      await page.emulateMedia({ media: null });
    });

    await test.step(`${name} can be read, and its quiz taken, where scripts are off`, async () => {
      const still = (await openPage(browser, home, { javaScriptEnabled: false })).page;
      await still.goto(`${home}${name}.html`);
      assertStringIncludes(await still.locator("main").innerText(), "Scripts are off");
      assertEquals(await still.getByRole("button").count(), 0);
      assert(await still.locator("[data-cell] .hljs-keyword").first().isVisible());
      assert(await still.locator("[data-explorer] :is(table, img)").first().isVisible());
      const choice = still.locator("[data-output] details").first();
      await choice.locator("summary").click();
      assert(await choice.locator("div").first().isVisible());
      await still.close();
    });
  }
});
