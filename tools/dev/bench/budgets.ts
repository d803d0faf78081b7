/// <reference lib="dom" />
// The budgets of the site and the room, in Chromium. They have no peer, so each has its own table.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { type Attempt, type Progress, randomId } from "../../../lib/workshop/room/progress.ts";
import { Sender } from "../../../lib/workshop/room/sender.ts";
import { launchBrowser } from "../../../tests/system/_browser.ts";
import { startRoom } from "../../../tests/system/_room.ts";
import { courseOf } from "../../course/course.ts";
import { findNotebooks } from "../../notebooks/notebook.ts";
import { outputOf, ROOT, scratchFolder } from "../../project.ts";
import { pageName } from "../../site/links.ts";
import { BENCH_HOME } from "./inputs.ts";
import { missedUnless } from "./results.ts";

const LEARNERS = 200;
const VISITS = 3;
const SITE = join(BENCH_HOME, "site");

/** By the name that chooses each. `measure` gives the table's cells. */
export const BUDGETS: Record<string, { work: string; measure(): Promise<string[][]> }> = {
  site: { work: "the site's scripts, and its first cell", measure: measureSite },
  room: { work: `the board, with ${LEARNERS} simulated learners`, measure: measureRoom },
};

function line(work: string, value: number, most?: number, unit = "s"): string[] {
  const target = most ? `${most} ${unit}${missedUnless(value < most)}` : "";
  return [work, `${value.toFixed(2)} ${unit}`, target];
}

/** The bytes of a site's script files, each gzipped as a server would. */
export function gzippedScripts(folder: string): number {
  return [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, { name }) => sum + gzipSync(Deno.readFileSync(join(folder, name))).length, 0);
}

async function measureSite(): Promise<string[][]> {
  await outputOf(["deno", "task", "handout", "--out", SITE], { cwd: ROOT });
  await using browser = await launchBrowser();
  let slowest = 0;
  for (const path of findNotebooks()) {
    const visits: number[] = [];
    while (visits.length < VISITS) visits.push(await firstCell(browser, pageName(path)));
    slowest = Math.max(slowest, Math.min(...visits));
  }
  return [
    ["the site", "ours", "at most"],
    line("all scripts, gzipped", gzippedScripts(SITE) / 1e6, 1.5, "MB"),
    line("from opening a lesson to its first cell's end, slowest lesson", slowest, 2),
    line("longest stall while a million scores are evaluated", await longestStall(browser), 0.2),
  ];
}

/** From disk and with an empty cache. Run is pressed as soon as it is there. */
async function firstCell(browser: Browser, file: string): Promise<number> {
  await using page = await browser.newPage();
  await page.goto(pathToFileURL(join(SITE, file)).href, { waitUntil: "domcontentloaded" });
  return await page.evaluate<number>(`new Promise((resolve, reject) => {
    const cell = document.querySelector("[data-cell]");
    new MutationObserver(() => {
      if (cell.dataset.state === "done") resolve(performance.now() / 1000);
      if (cell.dataset.state === "error") reject(new Error(cell.innerText));
    }).observe(cell, { attributes: true });
    cell.querySelector(".run").click();
  })`);
}

/** The longest wait of a timer in "Evaluate your file", up to the report at a second threshold. */
async function longestStall(browser: Browser): Promise<number> {
  const rows = Array.from({ length: 1e6 }, (_, i) => `${i % 2},${i * 0.618034 % 1}\n`);
  const file = join(SITE, "scores.csv");
  Deno.writeTextFileSync(file, `actual,score\n${rows.join("")}`);
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(SITE, "evaluate.html")).href);
  await page.evaluate(`var longest = 0, last = performance.now();
    setInterval(() => longest = Math.max(longest, -last + (last = performance.now())))`);
  await page.setInputFiles("#file", file);
  await page.selectOption("[data-option=score] select", "score");
  await page.click("[data-option=score] button");
  await page.fill("#threshold", "0.3");
  await page.waitForSelector("[data-state=done]");
  return await page.evaluate<number>("longest") / 1000;
}

/** How far the board is behind, with the real command, sender and board on the loopback address. */
async function measureRoom(): Promise<string[][]> {
  using scratch = scratchFolder();
  await using room = await startRoom(`${scratch.path}/results.json`, "--port", "0");
  await using browser = await launchBrowser();
  const board = await browser.newPage();
  await board.goto(room.instructor);

  const exercises: Progress["exercises"] = {};
  using stack = new DisposableStack();
  const senders = Array.from({ length: LEARNERS }, () => {
    const progress = { learner: randomId(), exercises, quizzes: {} };
    const sender = new Sender(new URL(room.learners).origin, () => progress);
    return stack.adopt(sender, () => sender.stop());
  });
  await board.getByText(`${LEARNERS} learners`).waitFor();

  // Everyone fails each exercise, and then passes it.
  const steps: [Attempt, string][] = [
    [{ verdict: "wrong", mistake: 0, passed: false }, `0 passed, ${LEARNERS} tried`],
    [{ verdict: "correct", passed: true }, `${LEARNERS} passed`],
  ];
  const delays: number[] = [];
  for (const { entry: { name } } of (await courseOf([])).lessons.flatMap((one) => one.exercises)) {
    for (const [attempt, label] of steps) {
      const start = performance.now();
      exercises[name] = attempt;
      for (const sender of senders) sender.send();
      await board.waitForFunction(isOnBoard, [name, label]);
      delays.push((performance.now() - start) / 1000);
    }
  }
  delays.sort((a, b) => a - b);
  return [
    [`the room: ${LEARNERS} learners answer at once`, "ours", "at most"],
    line(`until the board shows them all, median of ${delays.length}`, delays[delays.length >> 1]),
    line("the longest", delays.at(-1)!, 1),
  ];
}

/** Runs in the board's page, before each frame. */
function isOnBoard([name, label]: string[]): boolean {
  return [...document.querySelectorAll("tr")].some(({ cells }) =>
    cells[0].textContent === name && cells[1].firstElementChild!.ariaLabel!.startsWith(label)
  );
}
