/// <reference lib="dom" />
// What a learner and an analyst do in WebKit. It must hold wherever the site lies.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Page } from "puppeteer-core";
import { readPredictions } from "@confusion/lab/data";
import { fixture } from "../data/support.ts";
import { settle } from "./_site.ts";
import { assertRunsAsStored, type LESSONS, numberExercise } from "./_site_lessons.ts";
import { assertSlipsExplained } from "./_slips.ts";
import { until, type WebKit } from "./_webkit.ts";

const OWN = '[data-cell^="own-"]';
const [CONTROL, SHIFT, ENTER, END, RELEASE] = ["\ue009", "\ue008", "\ue007", "\ue010", "\ue000"];

export const textOf = (tab: WebKit, selector: string): Promise<string> =>
  tab.$eval(selector, (found) => found.innerText);

/** Pastes code into a cell and runs it. Gives what stands under it. */
export async function run(tab: WebKit, cell: string, code: string) {
  const editor = `${cell} [role=textbox]`;
  await tab.click(editor);
  await tab.type(editor, `${CONTROL}a${RELEASE}`);
  await tab.$eval(editor, (found, text) => {
    const clipboardData = { getData: () => text };
    found.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  }, code);
  await tab.type(editor, `${SHIFT}${ENTER}${RELEASE}`);
  await settle(tab as unknown as Page);
  return await textOf(tab, `${cell} [data-output]`);
}

/** The text of the file that a button hands over. Under WebDriver, MiniBrowser saves none. */
export async function download(tab: WebKit, button: string): Promise<string> {
  await tab.evaluate(`const made = new Map(), { createObjectURL } = URL;
    URL.createObjectURL = (blob) => { const url = createObjectURL(blob); made.set(url, blob); return url };
    self.saved = null;
    HTMLAnchorElement.prototype.click = function () { self.saved = this.download && made.get(this.href) };`);
  await tab.click(button);
  return await until("a download", () => tab.evaluate("return self.saved?.text()"));
}

/** Moves the first slider of each explorer to its end, which must change the figures. */
export async function workExplorers(tab: WebKit) {
  const names = await tab.$$eval(
    "[data-explorer]",
    (all) => all.map((one: HTMLElement) => one.dataset.explorer),
  );
  for (const name of names) {
    const root = `[data-explorer=${name}]`;
    const figures = () =>
      tab.$$eval(`${root} [data-value]`, (all) => all.map((one: Node) => one.textContent).join());
    const before = await figures();
    await tab.type(`${root} input[type=range]`, END);
    assert(await figures() !== before, `the ${name} explorer follows its slider`);
  }
  return names;
}

export async function takeLesson(tab: WebKit, home: string, lesson: typeof LESSONS[number]) {
  await tab.goto(`${home}${lesson.name}.html`);
  await assertRunsAsStored(tab as unknown as Page, lesson);
  await workExplorers(tab);
}

const BLOBS = `import { readPredictions, readTable } from "@confusion/lab/data";
const blob = new Blob(["obs,pred\\n", new Blob(["é,é\\n"]), "a,é\\n"]);
let size = 0;
for await (const piece of blob.stream()) size += piece.length;
[(await readPredictions(blob)).matrix.counts, await blob.slice(9, 11).text(), size].join(" ")`;

/** Answers, makes slips, reads a Blob, and downloads and loads the work. */
export async function learn(tab: WebKit, home: string, scratch: string) {
  const { lesson, name, line, answer, right } = numberExercise();
  const exercise = `[data-exercise="${name}"]`;
  await tab.goto(`${home}${lesson}.html`);
  assertEquals(await textOf(tab, "#left-over"), "");
  assertMatch(await run(tab, exercise, answer("nope")), RegExp(`nope is not.*Line ${line}:`, "s"));
  assertStringIncludes(await run(tab, exercise, right), "✓ Correct");
  assertMatch(await tab.$eval(`${exercise} .run`, (run) => run.getAttribute("aria-label")), /^Run/);

  await tab.$$eval(
    `${exercise} button`,
    (all) => all.find((one: Node) => one.textContent === "Add a cell").click(),
  );
  assertEquals((await run(tab, OWN, BLOBS)).trim(), '"0,1,0,1 é 20"');
  await assertSlipsExplained((code) => run(tab, OWN, code));

  await tab.click("#menu summary");
  const { cells } = JSON.parse(await download(tab, "#download"));
  assert(cells.some(({ source }: { source: string }) => source === right));
  await tab.click("#menu summary");
  const work = join(scratch, "work.json");
  Deno.writeTextFileSync(work, await download(tab, "#save-work"));
  await tab.evaluate("localStorage.clear()");
  await tab.goto(`${home}${lesson}.html`);
  assertMatch(await textOf(tab, "#progress"), /^0 of/);
  await tab.type("#work-file", work);
  await tab.waitForSelector("#work[open]");
  await tab.goto(`${home}index.html`);
  await tab.goto(`${home}${lesson}.html`);
  assertMatch(await textOf(tab, "#progress"), /^1 of/);
}

/** Chooses files of each kind on "Evaluate your file", and downloads the reports. */
export async function evaluateFiles(tab: WebKit, home: string, scratch: string) {
  async function reportOn(...paths: string[]) {
    await tab.goto(`${home}evaluate.html`);
    await tab.type("#file", paths.join("\n"));
    await tab.waitForSelector("main:is([data-state=done], [data-state=refused])");
    assertEquals(await textOf(tab, "#refusals"), "");
    return JSON.parse(await download(tab, "#save-json"));
  }
  function write(name: string, rows: string) {
    Deno.writeTextFileSync(join(scratch, name), `actual,predicted\n${rows}`);
    return join(scratch, name);
  }

  for (const name of ["pandas.csv.gz", "pandas.xlsx", "pandas.parquet"]) {
    const { counts } = await reportOn(fileURLToPath(fixture(name)));
    assertEquals(counts, (await readPredictions(fixture(name))).matrix.counts);
  }
  // More than two of the pieces in which the page reads for its Worker.
  const { counts } = await reportOn(write("large.csv", "猫,猫\n猫,犬\n犬,犬\n".repeat(400_000)));
  assertEquals(counts, [[400_000, 0], [400_000, 400_000]]);
  assertStringIncludes(await download(tab, "#save-html"), "1,200,000");

  await reportOn(
    write("old.csv", "b,a\na,a\nb,b\na,b\n".repeat(10)),
    write("new.csv", "b,b\na,a\nb,b\na,b\n".repeat(10)),
  );
  assertMatch(await download(tab, "#save-html"), /0\.5000.*0\.7500/s);
}
