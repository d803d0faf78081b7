/// <reference lib="dom" />
// On the site, a figure is current or says that it is not, and no work is lost.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { TorchRandom } from "@confusion/lab";
import { assert, assertEquals, assertMatch } from "@std/assert";
import { code, markdown, writeNotebook } from "../tools/_cells.ts";
import { launchBrowser, openPage, seriousFindings } from "./_browser.ts";
import { buildSiteQuickly, builtSite } from "./_built_site.ts";
import { scratchFolder } from "./_processes.ts";
import { LESSONS, numberExercise } from "./_site_lessons.ts";

const OWN = '[data-cell^="own-"]';
const SETTINGS = "[data-settings]";

/** A page of the site, worked as a learner works it. */
async function visit(browser: Browser, address: string) {
  const { page } = await openPage(browser, "");
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(address);
  const settle = () =>
    page.waitForFunction(() => !document.querySelector("[data-state=running]"), null, {
      polling: 20,
    });
  const at = (selector: string) => {
    const root = page.locator(selector).first();
    return {
      root,
      state: () => root.getAttribute("data-state"),
      output: () => root.locator("[data-output]").innerText(),
      write: (source: string) => root.getByRole("textbox").fill(source),
      async press(name: string) {
        await root.getByRole("button", { name }).first().click();
        await settle();
      },
    };
  };
  return {
    page,
    at,
    async runAll() {
      await page.getByRole("button", { name: "Run all" }).click();
      await settle();
    },
    async more(name: string) {
      await page.locator("#menu summary").click();
      await page.getByRole("button", { name }).click();
    },
    async drop(name: string, text: string) {
      const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
      await page.locator("#file-news").evaluate((news) => news.textContent = "");
      await page.locator("#add-file").setInputFiles(file);
      await page.getByRole("button", { name: `Download ${name}` }).waitFor();
      await page.getByText("Added.").waitFor();
      await page.keyboard.press("Escape");
    },
    [Symbol.asyncDispose]: () => page.close(),
  };
}

const cellsOf = (page: Page) =>
  page.$$eval("[data-cell]", (cells) =>
    cells.map((cell) => ({
      key: (cell as HTMLElement).dataset.cell!,
      state: (cell as HTMLElement).dataset.state,
      text: cell.querySelector("[data-output]")!.textContent,
    })));

/** The selector and the code of a lesson's first cell that has these words. */
function cellWith(lesson: number, words: string) {
  const index = LESSONS[lesson].cells
    .findIndex((cell) =>
      cell.cell_type === "code" && [cell.source].flat().join("").includes(words)
    );
  assert(index >= 0, words);
  return [`[data-index="${index}"]`, [LESSONS[lesson].cells[index].source].flat().join("")];
}

Deno.test("a beginner's mistakes in the lessons", async (test) => {
  const { home } = await builtSite();
  await using browser = await launchBrowser();
  const open = (lesson: number) => visit(browser, `${home}${LESSONS[lesson].name}.html`);

  await test.step("changed, refused and reloaded settings", async () => {
    await using tab = await open(1);
    const [, original] = cellWith(1, "lessonSettings(");
    const [settings, data, counts, saver] = [
      SETTINGS,
      ...["decodePeople(", "function countOutcomes", "saveModel("].map((one) =>
        cellWith(1, one)[0]
      ),
    ].map(tab.at);
    const states = () => Promise.all([data, counts, saver].map((cell) => cell.state()));
    const stored = await counts.output();

    await settings.write(original.replace("epochs: 500", "epochs: 20"));
    assertEquals(await states(), ["stored", "stale", "stale"]);
    assertEquals(await seriousFindings(tab.page), []);
    await tab.page.reload();
    assertEquals(await states(), ["stored", "stale", "stale"]);
    await settings.press("Run");
    assertEquals(await states(), ["done", "done", "stale"]);
    const changed = await counts.output();
    assert(changed !== stored);
    await tab.more("Your files");
    await tab.page.locator("#files").waitFor();
    assertEquals(await tab.page.locator("#file-list li").count(), 0);
    await tab.page.keyboard.press("Escape");

    for (const refused of ["epochs: 10000", "epochs: 0,1"]) {
      await settings.write(original.replace("epochs: 500", refused));
      await tab.runAll();
      await counts.press("Run");
      await counts.press("Run");
      assertEquals([await settings.state(), await counts.state()], ["error", "stale"]);
      assertMatch(await tab.page.innerText("#running"), /^Error in cell 5/);
      assertMatch(await counts.root.innerText(), /has not run, because it needs cell 5/);
    }

    await settings.press("Reset");
    await settings.press("Add a cell");
    await tab.at(OWN).write("settings.threshold = 0.9");
    await counts.press("Run");
    assert(await counts.output() !== stored);
    await tab.at(OWN).press("Remove");
    assertEquals(await counts.state(), "stale");
    await counts.press("Run");
    assertEquals(await counts.output(), stored);
  });

  await test.step("a corrected file, and a saved model that only the learner replaces", async () => {
    await using tab = await open(6);
    const rows = (count: number) =>
      `x,y\n${
        Array.from({ length: count }, (_, i) => `${i % 17},${i % 17 > 8 ? "a" : "b"}\n`).join("")
      }`;
    const [split, saver, loader] = ["trainingSet(", "saveModel(", "loadClassifier("]
      .map((words) => tab.at(cellWith(6, words)[0]));
    await tab.drop("mine.csv", rows(60));
    await tab.at(SETTINGS).write(
      cellWith(6, "lessonSettings(")[1].replace("../data/penguins.csv", "mine.csv")
        .replace('"Sex"', '"y"').replace(/features: \[.*?\]/s, 'features: ["x"]'),
    );
    await tab.runAll();
    assertEquals((await cellsOf(tab.page)).filter(({ state }) => state !== "done").length, 1);
    assertMatch(await split.output(), /42 to\s+train/);
    const answers = await loader.output();

    await tab.drop("mine.csv", rows(100));
    assertEquals([await split.state(), await loader.state()], ["stale", "stale"]);
    await tab.at(SETTINGS).press("Run");
    assertMatch(await split.output(), /70 to\s+train/);
    assertEquals(await saver.state(), "stale");

    await tab.more("Reset the lesson");
    await tab.page.reload();
    await tab.page.locator("[data-state=stale]").waitFor();
    await loader.press("Run");
    assertEquals([await loader.output(), await split.state()], [answers, "stored"]);
  });

  await test.step("an answer spoils no data, and no run moves a slider or a fold", async () => {
    await using tab = await open(8);
    await tab.page.locator("#menu summary").click();
    await tab.page.getByLabel("Unfold all").check();
    await tab.page.keyboard.press("Escape");
    const [judged, explorer] = ["function judge", "calibrationExplorer("]
      .map((words) => tab.at(cellWith(8, words)[0]));
    const slider = explorer.root.getByRole("slider").first();
    await slider.press("End");
    const [stored, moved] = [await judged.output(), await slider.inputValue()];
    await tab.at("[data-exercise]").write("await exercise(() => { ann.scores.sort(); });");
    await tab.runAll();
    assertEquals([await judged.output(), await slider.inputValue()], [stored, moved]);
    assertEquals(await tab.page.locator("main details:not([open])").count(), 0);
  });

  await test.step("an old text or error goes when the next run shows nothing", async () => {
    await using tab = await open(0);
    await tab.at("[data-cell]").press("Add a cell");
    const own = tab.at(OWN);
    for (const earlier of ["console.log(42);", "oops;"]) {
      await own.write(earlier);
      await own.press("Run");
      await own.write("const silent = 1;");
      await tab.runAll();
      assertEquals([await own.state(), await own.output()], ["done", ""]);
    }
  });

  await test.step("a cell's own Math.random is left to the cell", async () => {
    await using tab = await open(0);
    await tab.at("[data-cell]").press("Add a cell");
    const own = tab.at(OWN);
    await own.write(`let draws = 0;
      Math.random = () => draws++ * 0;
      console.log("before");
      const file = await import("../data/people_test.txt", { with: { type: "text" } });
      [draws, typeof file.default]`);
    await own.press("Run");
    assertMatch(await own.output(), /^before\s+\[ 0, "string" \]$/);
  });

  await test.step("verdicts and choices come back, also in another browser", async () => {
    const { lesson, name, right, answer } = numberExercise();
    await using first = await visit(browser, `${home}${lesson}.html`);
    const exercise = first.at(`[data-exercise="${name}"]`);
    await exercise.write(right);
    await exercise.press("Run");
    await first.page.reload();
    assertMatch(await exercise.root.innerText(), /Passed.*Your last result.*✓ Correct/s);
    await exercise.write(answer("98765"));
    await exercise.press("Run");
    assert(!(await exercise.root.innerText()).includes("Passed"));

    await first.page.goto(`${home}${LESSONS[5].name}.html`);
    const choice = '[data-question="1"][data-option="1"]';
    await first.page.locator(`${choice} summary`).click();
    await first.page.locator(`${choice}.chosen[open]`).waitFor();
    await first.page.reload();
    await first.runAll();
    await first.page.locator(`${choice}.chosen[open]`).waitFor();
    await first.drop("mine.txt", "my words");
    const [saved] = await Promise.all([first.page.waitForEvent("download"), first.more("Save my")]);

    await using second = await visit(browser, `${home}${lesson}.html`);
    const there = second.at(`[data-exercise="${name}"]`);
    await there.write(answer("1234"));
    await second.page.locator("#work-file").setInputFiles(await saved.path());
    await second.page.getByText("(newer in this browser)").waitFor();
    assertMatch(await there.root.innerText(), /1234/);
    await second.page.getByRole("button", { name: "Use the file's" }).click();
    await second.page.getByRole("button", { name: "Close" }).click();
    assertMatch(await there.root.innerText(), /Solved earlier.*98765.*Not yet/s);
    await second.more("Your files");
    await second.page.getByRole("button", { name: "Download mine.txt" }).waitFor();
    await second.page.goto(`${home}index.html`);
    assertMatch(await second.page.innerText("main"), /1 of \d passed.*Quiz: 1 of \d answered/s);
  });

  await test.step("an endless loop does not start again after a reload", async () => {
    await using tab = await open(5);
    await tab.at("[data-cell]").press("Add a cell");
    await tab.at(OWN).write("while (true);");
    await tab.page.getByRole("button", { name: "Run all" }).click();
    await tab.page.locator("#running", { hasText: "your cell below cell 1" }).waitFor();
    await tab.page.reload();
    assertMatch(await tab.at(OWN).root.innerText(), /did not finish the last time/);
    const [saved] = await Promise.all([tab.page.waitForEvent("download"), tab.more("Download")]);
    const { cells } = JSON.parse(Deno.readTextFileSync(await saved.path()));
    assertEquals(
      cells.toSpliced(LESSONS[5].cells.findIndex((one) => one.outputs) + 1, 1).map(outputsOf),
      LESSONS[5].cells.map(outputsOf),
    );
    await tab.runAll();
    assertEquals((await cellsOf(tab.page)).filter(({ state }) => state !== "done").length, 1);
  });
});

const outputsOf = (cell: { outputs?: unknown }) => cell.outputs;

/** Each cell of a small lesson, and the edits that it may get. */
const VERSIONS = [
  [
    'import { TorchRandom } from "@confusion/lab";\nimport { readTable } from "@confusion/lab/data";\n' +
    'import { buildNetwork, predict, train } from "@confusion/lab/network";',
  ],
  ["const settings = { n: 2 };", "const settings = { n: 5 };", "const settings = { n: 0,1 };"],
  [
    'const xs = (await readTable("mine.csv")).records.map(({ x }) => x); xs',
    "const xs = [3, 1, 2]; xs",
    'const xs = await readTable("gone.csv");',
  ],
  ["const random = new TorchRandom(settings.n), model = buildNetwork({ featureCount: 1, seed: 1 });"],
  ["random.rand(1)", "random.rand(settings.n)", "xs.sort()", "xs.push(settings.n); oops"],
  [
    "xs.length",
    "await train({ features: [[0], [1]], targets: [0, 1] }, { model, epochs: settings.n, seed: 1 }); 1",
  ],
  ["function total() { return xs[0] * settings.n; }", "function total() { return xs.pop(); }"],
  ["[total(), xs]", "const xs = [7]; total()"],
  ["[xs, random.rand(1), predict(model, [[1]])]"],
];

Deno.test("after random edits, runs, failures and reloads, each done output is a fresh run's", async () => {
  using scratch = scratchFolder();
  const cells = VERSIONS.map(([source], i) => ({
    ...code(source),
    id: `c${i}`,
    metadata: { tags: i === 1 ? ["settings"] : [] },
  }));
  const notebook = writeNotebook(join(scratch.path, "small.ipynb"), markdown("# Small"), ...cells);
  await buildSiteQuickly([notebook], join(scratch.path, "site"));
  const address = pathToFileURL(join(scratch.path, "site", "small.html")).href;
  await using browser = await launchBrowser();
  await using tab = await visit(browser, address);
  let file = "x,y\n4,a\n2,b\n";
  await tab.drop("mine.csv", file);

  await using fresh = await visit(browser, address);
  /** Runs each cell once, in order, in another browser that has only the same code and file. */
  async function freshRun() {
    await fresh.drop("mine.csv", file);
    const edits = await tab.page.evaluate(() => Object.entries(localStorage));
    await fresh.page.evaluate((items) => {
      localStorage.clear();
      for (const [key, value] of items) if (key.includes("/cell/")) localStorage[key] = value;
    }, edits);
    await fresh.page.reload();
    await fresh.runAll();
    // "Run all" halts at an error. What does not need the failed cell can still be run.
    for (const { key, state } of await cellsOf(fresh.page)) {
      if (state !== "done" && state !== "error") {
        await fresh.at(`[data-cell="${key}"]`).press("Run");
      }
    }
    return await cellsOf(fresh.page);
  }

  const random = new TorchRandom(1);
  const pick = <Item>(items: Item[]) => items[Math.floor(random.nextFloat64() * items.length)];
  let [compared, expected] = [0, undefined as Awaited<ReturnType<typeof cellsOf>> | undefined];
  for (let step = 0; step < 40; step++) {
    const index = pick([1, 1, 2, 3, 4, 4, 5, 6, 7, 8, 8]);
    const cell = tab.at(`[data-cell="c${index}"]`);
    const action = step < 2 ? "all" : pick([..."rrrrrrreeeea", "drop", "reload", "own", "all"]);
    if (action === "r") await cell.press("Run");
    else if (action === "a" || action === "all") await tab.runAll();
    else if (action === "reload") await tab.page.reload();
    else {
      expected = undefined;
      if (action === "e") await cell.write(pick(VERSIONS[index]));
      else if (action === "drop") await tab.drop("mine.csv", file += `${step},a\n`);
      else if (await tab.page.locator(OWN).count()) await tab.at(OWN).press("Remove");
      else {
        await cell.press("Add a cell");
        await tab.at(OWN).write("settings.n++");
      }
    }
    const done = (await cellsOf(tab.page)).filter(({ state }) => state === "done");
    if (!done.some(({ text }) => text)) continue;
    expected ??= await freshRun();
    assertEquals(
      done,
      expected.filter(({ key }) => done.some((one) => one.key === key)),
      `step ${step}`,
    );
    compared += done.length;
  }
  assert(compared > 80, `only ${compared} outputs were compared`);
});
