/// <reference lib="dom" />
// The worked example of docs/own-course.md, built from the page's own text.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { marked, type Tokens } from "marked";
import manual from "../../docs/own-course.md" with { type: "text" };
import { code, markdown, writeNotebook } from "../tools/_cells.ts";
import { withJupyterOnPath } from "./_jupyterlab.ts";
import { copyProject, scratchFolder, succeed } from "./_processes.ts";
import { cellAt, launch, openTab, settle } from "./_site.ts";

/** For each numbered step, the file that it names and its blocks of code. */
const [data, script, notebook, commands] = manual.split(/^\*\*\d\.\*\*/m).slice(1).map((step) => ({
  file: step.match(/`(notebooks\/.+?)`/)?.[1] ?? "",
  blocks: marked.lexer(step).filter(({ type }) => type === "code") as Tokens.Code[],
}));

Deno.test("an instructor adds a lesson as the manual says", async (test) => {
  using scratch = scratchFolder();
  const cwd = await copyProject(scratch.path);
  for (const { file, blocks } of [data, script]) {
    Deno.writeTextFileSync(join(cwd, file), `${blocks[0].text}\n`);
  }
  const cells = notebook.blocks.map(({ lang, text }) =>
    lang === "md" ? markdown(text) : code(text)
  );
  const path = writeNotebook(join(cwd, notebook.file), ...cells);
  const [checkIt, buildIt] = commands.blocks[0].text.split("\n").map((line) => line.split(" "));

  await test.step("the check prints what the manual shows", async () => {
    assertEquals((await succeed(checkIt, { cwd })).trim(), commands.blocks[1].text);
  });

  await test.step("a learner answers it in the site", async () => {
    assertStringIncludes(await succeed(buildIt, { cwd }), "do not use this for exams");
    const home = `${pathToFileURL(join(cwd, "handout"))}/`;
    await using browser = await launch("chrome");
    const { page, faults } = await openTab(browser, home);
    await page.goto(`${home}01_binary_confusion_matrix.html`);
    await Promise.all([page.waitForNavigation(), page.click(".prose a[href='ward.html']")]);
    assert(!(await page.content()).includes("tn / (tn + fn)"), "the solution is on the page");

    const answer = async (name: string, typed: string) => {
      const cell = cellAt(page, `[data-exercise="${name}"]`);
      const blank = cells.map(({ source }) => `${source}`).filter((one) => one.includes("TODO;"));
      return await cell.run(blank[name === "sent home ill" ? 0 : 1].replace("TODO", typed));
    };
    assertStringIncludes(await answer("sent home ill", "2"), "Those are the false alarms.");
    assertStringIncludes(await answer("sent home ill", "1"), "Correct");
    const npv = "negative predictive value";
    assertStringIncludes(await answer(npv, "tn / (fp + tn)"), "That is specificity.");
    assertStringIncludes(await answer(npv, "1 - fn / (fn + tn)"), "Correct");
    await page.click("#run-all");
    await settle(page);
    assertEquals(await page.$$eval('[data-state="done"]', ({ length }) => length), 4);
    assertEquals(await page.$eval("#progress", ({ textContent }) => textContent), "2 of 2 passed");
    assert(await page.$('[data-quiz="ward"][data-option="1"][data-right="true"]'));
    assertEquals(faults, []);
  });

  await test.step("it runs on Jupyter's kernel, and `reset` leaves it alone", async () => {
    await succeed(["deno", "task", "notebooks", "ward"], { cwd, env: await withJupyterOnPath() });
    const stored = Deno.readTextFileSync(path);
    assertStringIncludes(stored, '"exercise": "negative predictive value"');
    Deno.writeTextFileSync(path, stored.replace("Sent home", "Discharged"));
    await succeed(["deno", "task", "reset", "--all"], { cwd });
    assertEquals(Deno.readTextFileSync(path), stored.replace("Sent home", "Discharged"));
  });
});
