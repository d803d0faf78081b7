// The site's budgets. They have no peer, so they get a table of their own.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { findNotebooks } from "../../notebooks/notebook.ts";
import { ROOT, runProgram } from "../../project.ts";

export const SITE_ROW = { name: "site", work: "the site's scripts, and its first cell" };

const MOST_MEGABYTES = 1.5;
const MOST_SECONDS = 2;
const MOST_STALL = 0.2;
const VISITS = 3;

/** The bytes of a site's script files, each gzipped as a server would. */
export function gzippedScripts(folder: string): number {
  return [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, { name }) => sum + gzipSync(Deno.readFileSync(join(folder, name))).length, 0);
}

/** The lines of the table, under its header. */
export async function measureSite(): Promise<string[][]> {
  const { pageName } = await import("../../site/links.ts");
  const [notebooks, folder] = [findNotebooks(), join(ROOT, ".bench", "site")];
  await runProgram(["deno", "task", "handout", "--out", folder], { cwd: ROOT });
  const megabytes = gzippedScripts(folder) / 1e6;
  const seconds = await slowestFirstCell(notebooks.map((path) => join(folder, pageName(path))));
  const line = (work: string, value: number, most: number, unit: string): string[] => [
    work,
    `${value.toFixed(2)} ${unit}`,
    `${most} ${unit}${value < most ? "" : ", missed"}`,
  ];
  return [
    ["the site", "ours", "at most"],
    line("all scripts, gzipped", megabytes, MOST_MEGABYTES, "MB"),
    line(
      "from opening a lesson to its first cell's end, slowest lesson",
      seconds,
      MOST_SECONDS,
      "s",
    ),
    line(
      "longest stall while a million scores are evaluated",
      await longestStall(join(folder, "evaluate.html")),
      MOST_STALL,
      "s",
    ),
  ];
}

/** In Chromium, from disk and with an empty cache. Run is pressed as soon as it is there. */
async function slowestFirstCell(pages: string[]): Promise<number> {
  const { launchBrowser } = await import("../../../tests/system/_browser.ts");
  await using browser = await launchBrowser();
  let slowest = 0;
  for (const path of pages) {
    let fastest = Infinity;
    for (let visit = 0; visit < VISITS; visit++) {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(path).href, { waitUntil: "domcontentloaded" });
      const milliseconds = await page.evaluate<number>(`new Promise((resolve, reject) => {
        const cell = document.querySelector("[data-cell]");
        new MutationObserver(() => {
          if (cell.dataset.state === "done") resolve(performance.now());
          if (cell.dataset.state === "error") reject(new Error(cell.innerText));
        }).observe(cell, { attributes: true });
        cell.querySelector(".run").click();
      })`);
      fastest = Math.min(fastest, milliseconds / 1000);
      await page.close();
    }
    slowest = Math.max(slowest, fastest);
  }
  return slowest;
}

/** The longest wait of a timer in "Evaluate your file", up to the report at a second threshold. */
async function longestStall(path: string): Promise<number> {
  const rows = Array.from({ length: 1e6 }, (_, i) => `${i % 2},${i * 0.618034 % 1}\n`);
  const file = join(path, "..", "scores.csv");
  Deno.writeTextFileSync(file, `actual,score\n${rows.join("")}`);
  const { launchBrowser } = await import("../../../tests/system/_browser.ts");
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  await page.evaluate(`var longest = 0, last = performance.now();
    setInterval(() => longest = Math.max(longest, -last + (last = performance.now())))`);
  await page.setInputFiles("#file", file);
  await page.selectOption("[data-option=score] select", "score");
  await page.click("[data-option=score] button");
  await page.fill("#threshold", "0.3");
  await page.waitForSelector("[data-state=done]");
  return await page.evaluate<number>("longest") / 1000;
}
