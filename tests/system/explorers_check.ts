/// <reference lib="dom" />
// The explorers and the pictures in a bare page, as hosts other than JupyterLab show them.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assert, assertEquals } from "@std/assert";
import { ConfusionMatrix, wilsonInterval } from "@confusion/lab";
import { lossCurve } from "@confusion/lab/display";
import * as workshop from "@confusion/lab/workshop";
import { launchBrowser, openPage } from "./_browser.ts";
import { EXPLORERS } from "./_explorers.ts";
import { scratchFolder } from "./_processes.ts";

const OUTPUTS: Record<string, { html: string }> = {
  "02": await workshop.averagesExplorer({
    labels: ["login", "billing", "security", "outage"],
    counts: [[19, 1, 0, 0], [4, 12, 2, 2], [6, 3, 8, 3], [9, 4, 4, 3]],
  }),
  "03": await workshop.thresholdExplorer(workshop.payments({ fraud: 20, honest: 40, seed: 3 })),
  "08": workshop.calibrationExplorer(workshop.payments({ fraud: 200, honest: 200, seed: 3 })),
  "09": workshop.groupsExplorer({ baseRates: { north: 0.5, south: 0.25 }, skill: 0.8 }),
  "10": workshop.screeningExplorer({
    prevalencePercent: 2,
    sensitivityPercent: 90,
    specificityPercent: 95,
  }),
};

/** VS Code fills a wrapper with the HTML, then runs a copy of each script at the wrapper's end. */
function renderAsVsCode(page: Page, html: string) {
  return page.evaluate((html) => {
    const wrapper = Object.assign(document.createElement("div"), { innerHTML: html });
    document.body.append(wrapper);
    for (const { innerText: text } of [...wrapper.querySelectorAll("script")]) {
      const copy = Object.assign(document.createElement("script"), { text });
      wrapper.append(copy);
      copy.remove();
    }
  }, html);
}

/** Text within `selector` that is cut off, runs out of its table cell, or is drawn under 10 px. */
function illegibleText(page: Page, selector: string) {
  return page.locator(selector).evaluate((root) => {
    const faults: string[] = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode, parent = text.parentElement!, range = new Range();
      range.selectNode(text);
      const box = range.getBoundingClientRect();
      if (!text.textContent!.trim() || box.width === 0) continue;
      const isOutside = [root, parent.closest("svg, td, th") ?? root].some((frame) => {
        const { left, right, top, bottom } = frame.getBoundingClientRect();
        return Math.max(left - box.left, box.right - right, top - box.top, box.bottom - bottom) > 1;
      });
      const { a, b } = parent instanceof SVGGraphicsElement
        ? parent.getScreenCTM()!
        : { a: 1, b: 0 };
      const size = parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(a, b);
      if (isOutside) faults.push(`cut off: ${text.textContent}`);
      if (size < 10) faults.push(`${size} px: ${text.textContent}`);
    }
    return faults;
  });
}

function extremePictures() {
  const { dotPlot, flowDiagram, intervalPlot, linePlot } = workshop;
  const costs = (price: number) => [0, 0.5, 1].map((x) => ({ x, cost: 1800 * price * (1 - x) }));
  const share = (successes: number, trials: number) => wilsonInterval({ successes, trials });
  const words = "a customer who was turned away for no good reason";
  return Promise.all([
    ...[0, 1e-9, 5, -5000, 10_000, 1e12].map((price) =>
      linePlot(costs(price), { x: "x", alt: "" })
    ),
    linePlot([{ x: Infinity, y: NaN }, { x: 0.5, y: 1 }], { x: "x", alt: "" }),
    ...[[0.85], Array(2000).fill(1), [0.84999, 0.85001], [0, 1e6]].map((dots) =>
      dotPlot(dots, "x")
    ),
    intervalPlot({ "0 of 1": share(0, 1), "850,000,000 of 1,000,000,000": share(85e7, 1e9) }, "x"),
    intervalPlot({ [words]: share(85e7, 1e9), "MACRO F1 OF WOMEN": share(85e7, 1e9) }, "x"),
    intervalPlot({ "MACRO F1 OF WOMEN": { ...share(1, 1), low: 1 } }, "x"),
    lossCurve([1e7, 5e8]),
    flowDiagram(ConfusionMatrix.fromCounts([[0, 0], [0, 1e6]]), {
      positive: 1,
      cellNames: { tp: words, fp: words, tn: "", fn: "" },
    }),
  ]);
}

Deno.test("outside JupyterLab", async (test) => {
  using scratch = scratchFolder();
  await using browser = await launchBrowser();
  const home = `${pathToFileURL(scratch.path)}/`;
  const { page } = await openPage(browser, home);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const START =
    '<!doctype html><meta charset="utf-8"><body style="margin:0;font-family:sans-serif">';

  for (const [lesson, { html }] of Object.entries(OUTPUTS)) {
    const figures = () => page.locator("[data-value]").allTextContents();
    const slider = page.locator("input[type=range]").first();

    await test.step(`${lesson} comes alive in VS Code, and a second copy leaves it alone`, async () => {
      await page.setContent(START);
      await renderAsVsCode(page, html);
      await EXPLORERS[lesson](page);
      const before = await figures(), sliders = await page.locator("input[type=range]").count();
      await renderAsVsCode(page, html);
      assertEquals(await page.locator("input[type=range]").count(), 2 * sliders);
      assertEquals((await figures()).slice(0, before.length), before);
    });

    await test.step(`${lesson} has controls that agree with its figures after Back`, async () => {
      Deno.writeTextFileSync(join(scratch.path, `${lesson}.html`), START + html);
      Deno.writeTextFileSync(join(scratch.path, "next.html"), START);
      await page.goto(`${home}${lesson}.html`);
      await slider.press("End");
      await page.goto(`${home}next.html`);
      await page.goBack();
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
      const shown = await figures();
      await slider.dispatchEvent("input");
      assertEquals(await figures(), shown);
    });

    // What JupyterLab leaves for an output on a phone of 390 px, and on half a laptop's screen.
    for (const width of [254, 544]) {
      await test.step(`${lesson} is whole and legible in ${width} px, live and still`, async () => {
        await page.setViewportSize({ width, height: 800 });
        for (const shown of [html.replace(/<script>[^]*<\/script>/, ""), html]) {
          await page.setContent(START + shown);
          assertEquals(await illegibleText(page, "[data-explorer]"), []);
          assert(await page.locator("body > div").evaluate((e) => e.scrollWidth <= e.clientWidth));
        }
      });
    }
    await page.setViewportSize({ width: 1280, height: 900 });
  }

  await test.step("under extreme settings, no picture cuts its text off", async () => {
    for (const { svg } of await extremePictures()) {
      await page.setContent(START + svg);
      assertEquals(await illegibleText(page, "body > svg"), []);
      assert((await page.locator("body > svg").boundingBox())!.height < 450);
      assert(!/NaN|Infinity/.test(svg!), svg);
    }
  });
  assertEquals(errors, []);
});
