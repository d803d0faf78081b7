/// <reference lib="dom" />
// The lessons on a phone with the code hidden, and on a projector.
import { Buffer } from "node:buffer";
import { assert, assertEquals, assertMatch } from "@std/assert";
import type { ValueExercise } from "@confusion/lab/workshop";
import { EXERCISES, PRACTICE } from "../../lib/workshop/lessons.ts";
import { variantOf } from "../../lib/workshop/practice.ts";
import { launchBrowser, openPage, seriousFindings } from "./_browser.ts";
import { builtSite } from "./_built_site.ts";
import { LESSONS } from "./_site_lessons.ts";

Deno.test("lessons without code", async (test) => {
  const { home } = await builtSite();
  await using browser = await launchBrowser();
  const { page } = await openPage(browser, "", {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
  });
  const open = (lesson: number) => page.goto(`${home}${LESSONS[lesson].name}.html`);
  const showCode = page.getByRole("checkbox", { name: "Show code" });
  const isCurrent = () =>
    page.waitForFunction(() =>
      !document.querySelector(
        "[data-state=running], [data-state=stale][data-settings]",
      )
    );
  await page.goto(`${home}index.html`);
  await showCode.uncheck();

  await test.step("no lesson shows code or overflows, and each has something to answer", async () => {
    for (const index of LESSONS.keys()) {
      await open(index);
      const code = page.locator("main :is(.cm-editor, pre.code)").filter({ visible: true });
      assertEquals(await code.count(), 0);
      assertEquals(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      const boxes = await page.getByRole("button", { name: "Check" }).count();
      assertMatch(await page.innerText("#progress"), RegExp(`^0 of ${boxes} passed`));
      const tasks = await page.getByRole("heading", { name: /^Exercise/ }).count();
      const practice = await page.getByRole("button", { name: "Another question" }).count();
      assert(tasks <= boxes - practice, `${LESSONS[index].name}: a task without its box`);
    }
  });

  await test.step("figures follow a setting, and a refused one is marked", async () => {
    await open(1);
    const [before, epochs] = [await page.innerText("main"), page.locator("input[name=epochs]")];
    await epochs.fill("10000");
    await page.getByText("Epochs: type a whole number from 1 to 5000.").waitFor();
    assert(await page.getByText("Out of date:").first().isVisible());
    await epochs.fill("20");
    await page.getByRole("slider", { name: "Threshold" }).press("ArrowRight");
    await isCurrent();
    assert(await page.innerText("main") !== before);
    assertEquals(await seriousFindings(page), []);
    await page.reload();
    await page.locator("[data-state=done]").first().waitFor({ state: "attached" });
    await isCurrent();
    await showCode.check();
    await page.locator("[data-settings]").scrollIntoViewIfNeeded();
    assertMatch(await page.innerText("[data-settings]"), /epochs: 20,.*threshold: 0\.51,/s);
    await showCode.uncheck();
  });

  await test.step("a number is typed in any usual way, and diagnosed", async () => {
    await open(5);
    const exercise = page.locator('[data-exercise="pooled IoU"]');

    const { solution, mistakes: [mistake] } = EXERCISES["pooled IoU"] as ValueExercise;
    const tries = {
      "half": "Type a number",
      [Number(mistake.answer).toFixed(3).replace(".", ",")]: mistake.diagnosis,
      [`${(Number(solution) * 100).toFixed(1)}%`]: "✓ Correct",
    };
    for (const [typed, said] of Object.entries(tries)) {
      await exercise.getByLabel("Your answer").fill(typed);
      await exercise.getByRole("button", { name: "Check" }).tap();
      await exercise.getByText(said).waitFor();
    }
    assertMatch(await page.innerText("#progress"), /^1 of/);
  });

  await test.step("another question has other numbers, and its worked solution", async () => {
    await open(5);
    const question = page.locator('[data-exercise="IoU of a lake"]');
    const { story, solution, working } = variantOf(PRACTICE["IoU of a lake"], 2);
    await question.getByRole("button", { name: "Another question" }).tap();
    await question.getByText(story).waitFor();
    await question.getByLabel("Your answer").fill(solution.toFixed(2));
    await question.getByRole("button", { name: "Check" }).tap();
    await question.getByText("Worked solution").tap();
    await question.getByText(working).waitFor();
    assertMatch(await page.innerText("#progress"), /^2 of/);
  });

  await test.step("lesson 06 takes a file, and lists its columns", async () => {
    await open(6);
    const rows = Array.from({ length: 60 }, (_, i) => `${i % 17},${i % 17 > 8 ? "a" : "b"}\n`);
    const buffer = Buffer.from(`size <b>,kind\n${rows.join("")}-999,a\n16,\n`);
    await page.locator("input[name=file]").setInputFiles({
      name: "mine.csv",
      mimeType: "text/csv",
      buffer,
    });
    await page.getByText("Target: choose a column.").waitFor();
    await page.locator("select[name=target]").selectOption("kind");
    await page.getByRole("group", { name: "Features" }).getByLabel("size <b>").check();
    await page.locator(".failure").getByText(/holds -999 .* add it to `missing`/).waitFor();
    await page.getByLabel("Missing", { exact: true }).fill("-999");
    const answers = page.getByRole("link", { name: /Download .* as new_rows.csv/ });
    await page.locator(".output").getByText("Rows with no value for kind: 1.").waitFor();
    assertMatch(await page.innerText("main"), /42 to\s+train/);
    const [saved] = await Promise.all([page.waitForEvent("download"), answers.tap()]);
    assertMatch(
      Deno.readTextFileSync(await saved.path()),
      /row,predicted,probability\s+62,a,0\.\d/,
    );
    await page.getByRole("link", { name: "Evaluate your file" }).tap();
    await page.waitForURL(`${home}evaluate.html`);
  });

  await test.step("a file's columns are listed even if the kernel is stopped meanwhile", async () => {
    await open(6);
    await page.getByLabel("Show code").check();
    await page.getByRole("button", { name: "Add a cell" }).first().click();
    const own = page.locator('[data-cell^="own-"]');
    await own.getByRole("textbox").fill("console.log(6 * 7); while (true);");
    await own.getByRole("button", { name: "Run" }).click();
    await own.locator(".stream").waitFor();
    await page.getByLabel("Show code").uncheck();
    const file = { name: "other.csv", mimeType: "text/csv", buffer: Buffer.from("aa,bb\n1,x\n") };
    await page.locator("input[name=file]").setInputFiles(file);
    await page.waitForFunction(() => JSON.stringify(localStorage).includes("other.csv"));
    await page.click("#stop");
    await page.getByRole("group", { name: "Features" }).getByLabel("aa").waitFor();
  });

  await test.step("a lesson is presented a step at a time, and stays live", async () => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await open(3);
    await page.locator("#menu summary").click();
    await page.getByRole("button", { name: "Present" }).click();
    const seen = { explorers: 0, questions: new Set<string>() };
    for (let [step, presses] = ["", 0]; !/^(\d+) of \1$/.test(step); presses++) {
      assert(presses < 150);
      await page.keyboard.press(presses % 2 ? "ArrowRight" : "PageDown");
      if (step === (step = await page.innerText("#step"))) continue;
      const choices = page.locator('[data-option="0"]').filter({ visible: true });
      assert(await choices.count() <= 1);
      for (const one of await choices.all()) seen.questions.add(await one.innerText());
      const explorer = page.locator(".on-stage [data-explorer]");
      if (await explorer.count() === 0) continue;
      const before = await explorer.innerText();
      await explorer.getByRole("slider").first().press("End");
      assert(await explorer.innerText() !== before);
      seen.explorers++;
      await page.locator("#step-on").focus();
    }
    assertEquals([seen.explorers, seen.questions.size], [1, 3]);
    await page.keyboard.press("Escape");
    assert(await page.locator("h1").isVisible());
  });
});
