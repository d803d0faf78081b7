/// <reference lib="dom" />
// The lessons run on the site, from a folder on disk and offline, in Chromium and in Firefox.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { builtSite } from "./_built_site.ts";
import { cellAt, launch, openTab, settle } from "./_site.ts";
import { assertRunsAsStored, LESSONS, numberExercise } from "./_site_lessons.ts";
import { assertSlipsExplained } from "./_slips.ts";

const OWN = '[data-cell^="own-"]';
const SAVE = `import { readPredictions } from "@confusion/lab/data";
import { buildNetwork, predict, saveModel } from "@confusion/lab/network";
const mine = buildNetwork({ featureCount: 1, seed: 5 });
await saveModel(mine, "output/mine");
[(await readPredictions("my file.csv")).matrix.total, predict(mine, [[1]])[0]].join(" ")`;
const LOAD = `import { readPredictions } from "@confusion/lab/data";
import { loadModel, predict } from "@confusion/lab/network";
const again = await loadModel("./output/mine");
[(await readPredictions("my file.csv")).matrix.total, predict(again, [[1]])[0]].join(" ")`;

/** `-- 03` after the file's name runs only that lesson. */
const chosen = LESSONS.filter(({ name }) => name.startsWith(Deno.args[0] ?? ""));

for (const kind of ["chrome", "firefox"] as const) {
  Deno.test(`the site in ${kind}`, async (test) => {
    const { home } = await builtSite();
    await using browser = await launch(kind);
    const { page, faults } = await openTab(browser, home);

    for (const lesson of chosen) {
      await test.step(`${lesson.name} gives its stored text`, async () => {
        await page.goto(`${home}${lesson.name}.html`);
        assertEquals(await page.evaluate(() => navigator.onLine), false);
        await assertRunsAsStored(page, lesson);
        assertEquals(faults.splice(0), []);
      });
    }

    const { lesson, name, line, answer, right } = numberExercise();
    const exercise = cellAt(page, `[data-exercise="${name}"]`);
    const own = cellAt(page, OWN);
    const progress = () => page.$eval("#progress", ({ textContent }) => textContent!);
    const reload = () =>
      page.goto(`${home}index.html`).then(() => page.goto(`${home}${lesson}.html`));

    await test.step("a wrong answer, and errors at their lines", async () => {
      await page.goto(`${home}${lesson}.html`);
      assertStringIncludes(await exercise.run(answer("98765")), "Not yet");
      assertMatch(await progress(), /^0 of/);
      assertMatch(await exercise.run(answer("1 +* 2")), RegExp(`SyntaxError.*Line ${line}:`, "s"));
      assertEquals(await exercise.state(), "error");
      assertMatch(await exercise.run(answer("nope")), RegExp(`nope is not.*Line ${line}:`, "s"));
      assertStringIncludes(await exercise.textOf(".faulty"), "= nope;");
    });

    await test.step("Stop ends a loop that floods, and the next run recovers", async () => {
      await exercise.start('while (true) console.log("again");');
      await page.waitForSelector("[data-output] .stderr");
      await page.click("#stop");
      assertEquals(await exercise.state(), "error");
      assertStringIncludes(await exercise.textOf(".notice"), "Stopped.");
      await exercise.press("Add a cell");
      assertEquals(await own.run("typeof check"), '"function"');
    });

    await test.step("a right answer, and a cell of one's own, outlive a reload", async () => {
      assertStringIncludes(await exercise.run(right), "✓ Correct");
      await page.reload();
      assertMatch(await progress(), /^1 of/);
      assertStringIncludes(await exercise.textOf(".tag"), "Passed");
      assertEquals((await own.code()).trim(), "typeof check");
      await exercise.press("Run");
      await settle(page);
      assertStringIncludes(await exercise.output(), "✓ Correct");
    });

    await test.step("a dropped file and a saved model are there on the next visit", async () => {
      await page.$eval(`${OWN} [role=textbox]`, (editor) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["actual,predicted\na,a\na,b\nb,b\n"], "my file.csv"));
        const event = new Event("drop", { bubbles: true, cancelable: true });
        editor.dispatchEvent(Object.assign(event, { dataTransfer }));
      });
      await page.waitForSelector("#file-news::-p-text(Added)");
      await page.click("#files form button");
      const saved = await own.run(SAVE);
      assertMatch(saved, /^"3 0\.\d+"$/);
      await reload();
      assertEquals(await own.run(LOAD), saved);
      const missing = await own.run(`${LOAD.split("\n")[0]}\nawait readPredictions("other.csv");`);
      assertMatch(missing, /other\.csv.*Line 2:.*Your files/s);
    });

    if (kind === "chrome") await test.step("advice on errors", () => assertSlipsExplained(own.run));

    await test.step("a cell can be reset, that undone, and the lesson reset", async () => {
      await exercise.press("Reset");
      assertStringIncludes(await exercise.code(), "= TODO;");
      await exercise.press("Undo reset");
      assert(!(await exercise.code()).includes("= TODO;"));
      await page.click("#menu summary");
      await page.click("#reset");
      await page.waitForSelector(OWN, { hidden: true });
      await reload();
      assertStringIncludes(await exercise.code(), "= TODO;");
      assertMatch(await progress(), /^0 of/);
      assertEquals([await page.$(OWN), faults], [null, []]);
    });
  });
}
