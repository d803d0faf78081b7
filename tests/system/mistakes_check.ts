/// <reference lib="dom" />
// A learner's mistakes in real JupyterLab: as `deno task lab` starts it, and as they would themselves.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { prepareJupyter } from "../../tools/jupyter/prepare.ts";
import { startServer } from "../../tools/jupyter/server.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import {
  chooseFromMenu,
  kernelIsIdle,
  openNotebook,
  startLab,
  switchNotebook,
} from "./_jupyterlab.ts";
import { copyProject, scratchFolder, succeed } from "./_processes.ts";

const EXPOSE = "--expose-app-in-browser";
const REFUSAL = /Not run, because|This cell cannot run/;

/** JupyterLab with the Deno kernel, and none of the launcher's settings. */
async function startOwnJupyter(project: string) {
  const jupyter = await prepareJupyter(), empty = join(project, ".own");
  const env = { ...jupyter.env, JUPYTER_CONFIG_DIR: empty, JUPYTER_CONFIG_PATH: empty };
  const server = await startServer({ argv: [...jupyter.argv, EXPOSE], env }, project);
  return { ...server, url: new URL(`${server.origin}/lab?token=${server.token}`) };
}

/** Works the open lesson through JupyterLab's own model of it, which also holds cells that are off screen. */
function sitDown(page: Page) {
  const NOTEBOOK = "jupyterapp.shell.currentWidget.content";
  const cellWith = (words: string) =>
    `${NOTEBOOK}.widgets.find(({ model }) => model.type === "code" &&
      model.sharedModel.source.includes(${JSON.stringify(words)}))`;
  const command = async (name: string) => {
    await page.evaluate(`jupyterapp.commands.execute("notebook:${name}").catch(() => {})`);
    await kernelIsIdle(page);
  };
  const goTo = (words: string) =>
    page.evaluate(`${NOTEBOOK}.scrollToItem(
      ${NOTEBOOK}.activeCellIndex = ${NOTEBOOK}.widgets.indexOf(${cellWith(words)}))`);
  const cells = () =>
    page.evaluate(`${NOTEBOOK}.model.toJSON().cells.filter((cell) => cell.outputs).map((cell) => ({
      code: cell.source,
      text: cell.outputs.map((one) => one.data?.["text/plain"] ?? one.text ?? one.traceback.join("\\n"))
        .join("\\n"),
    }))`) as Promise<{ code: string; text: string }[]>;
  return {
    goTo,
    runAll: () => command("run-all-cells"),
    run: (words: string) => goTo(words).then(() => command("run-cell")),
    edit: (from: string, to: string) =>
      page.evaluate(`{ const cell = ${cellWith(from)}.model.sharedModel;
        cell.source = cell.source.replace(${JSON.stringify(from)}, ${JSON.stringify(to)}); }`),
    textOf: async (words: string) => (await cells()).find(({ code }) => code.includes(words))!.text,
    /** The cells from this one on must show no figure, and the last must say why. */
    async assertStopsAt(words: string, reason: RegExp) {
      const all = await cells();
      const below = all.slice(all.findIndex(({ code }) => code.includes(words)))
        .filter(({ code }) => !/^await (exercise|quiz)\(/.test(code));
      for (const { code, text } of below) {
        assert(!/\d\.\d{4}|Saved|TypeError|ReferenceError/.test(text), `${code}\n${text}`);
        assertMatch(text, reason, code);
      }
      assertMatch(below.at(-1)!.text, REFUSAL);
    },
  };
}

for (const hasLauncher of [true, false]) {
  Deno.test(`mistakes ${hasLauncher ? "with" : "without"} the launcher`, async (test) => {
    using scratch = scratchFolder();
    const project = await copyProject(scratch.path), output = join(project, "notebooks", "output");
    await using lab =
      await (hasLauncher ? startLab(project, {}, EXPOSE) : startOwnJupyter(project));
    await using browser = await launchBrowser();
    const { page } = await openPage(browser, lab.url.origin);
    const lesson = sitDown(page);
    const modelIn = (folder: string) => Deno.readTextFileSync(join(output, folder, "model.json"));

    await openNotebook(page, lab.url, "01_binary_confusion_matrix.ipynb");
    await test.step("refused or unreadable settings stop every figure below", async () => {
      await lesson.runAll();
      const [figures, saved] = [await lesson.textOf("function byHand"), modelIn("people_model")];
      assertStringIncludes(figures, "0.8250");

      await lesson.edit("epochs: 500", "epochs: 10000");
      await lesson.runAll();
      await lesson.assertStopsAt("loadPeople(", /epochs must be a whole number from 1 to 5000/);
      await page.getByText(REFUSAL).last().waitFor();
      await lesson.run("const [first, last]"); // which reads no setting
      assertStringIncludes(await lesson.textOf("const [first, last]"), "epochs must be");
      await lesson.edit("falseNegatives: number = TODO", "falseNegatives: number = 4");
      await lesson.run("falseNegatives");
      assertStringIncludes(await lesson.textOf("falseNegatives"), "✓ Correct");

      await lesson.edit("epochs: 10000", "epochs: 500");
      await lesson.run("lessonSettings(");
      await lesson.edit("learningRate: 0.01", "learningRate: 0,1");
      if (hasLauncher) {
        await lesson.run("lessonSettings(");
        assertStringIncludes(await lesson.textOf("lessonSettings("), "A number has no comma");
        await lesson.run("const [first, last]");
        assertStringIncludes(await lesson.textOf("const [first, last]"), "0,1 for 0.1");
      }
      await lesson.runAll();
      await lesson.assertStopsAt("await train(", /SyntaxError|0,1 for 0.1/);
      assertEquals(modelIn("people_model"), saved);

      await lesson.edit("learningRate: 0,1", "learningRate: 0.01");
      await lesson.runAll();
      assertEquals(await lesson.textOf("function byHand"), figures);
    });

    if (hasLauncher) {
      await test.step("a slip in an answer is named", async () => {
        let answer = 'return TODO;\n  }\n\n  await check("f1"';
        for (
          const [typed, advice] of [
            ["return 2(p * r) / (p + r);\n  }", "needs a *"],
            ["return 2 * p * r ÷ (p + r);\n  }", "Write / instead"],
            ["return 2 * p * r / (p + r);", "A } is missing"],
            ["if (p = r) return p;\n  }", "write ==="],
            ["return p => r ? p : r;\n  }", "written >="],
            ["return (p * r) ^ 0.5;\n  }", "x ** 2"],
          ]
        ) {
          await lesson.edit(answer, answer = `${typed}\n\n  await check("f1"`);
          await lesson.run("myF1");
          assertStringIncludes(await lesson.textOf("myF1"), advice);
        }
      });

      await test.step("cells run again after a restart in the middle of Run All", async () => {
        await lesson.edit("const square =", "while (true);\nconst square =");
        await chooseFromMenu(page, "Run", "Run All Cells");
        await page.getByText("Deno | Busy").waitFor();
        await page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()");
        await lesson.run("startLesson()");
        await lesson.run("falseNegatives");
        assertStringIncludes(await lesson.textOf("falseNegatives"), "✓ Correct");
      });

      await test.step("a link to the docs opens them as a page", async () => {
        await lesson.goTo("function byHand");
        await page.getByRole("link", { name: "glossary" }).click();
        await page.locator(".jp-MarkdownViewer h1").waitFor();
        await page.evaluate("jupyterapp.shell.currentWidget.close()");
        await page.locator(".jp-NotebookPanel").waitFor();
      });

      await test.step("undo in an explorer's field leaves the cell's code alone", async () => {
        await switchNotebook(page, "02_micro_macro_weighted.ipynb");
        await lesson.run("startLesson()");
        await lesson.goTo("await show(averagesExplorer");
        const cell = page.locator(".jp-CodeCell.jp-mod-active");
        await cell.locator(".cm-content").press("ControlOrMeta+End");
        await page.keyboard.type(" // mine");
        await lesson.run("await show(averagesExplorer");
        const field = cell.locator("input[type=number]").first();
        await field.click({ clickCount: 3, position: { x: 8, y: 8 } });
        await page.keyboard.type("7");
        await page.keyboard.press("ControlOrMeta+z");
        assertEquals(await field.inputValue(), "19");
        assertStringIncludes((await cell.locator(".cm-content").textContent())!, "// mine");
      });
    }

    await switchNotebook(page, "06_your_own_data.ipynb");
    await test.step("a table that fails to load stops every figure below", async () => {
      await lesson.runAll();
      await lesson.edit("penguins.csv", "pengiuns.csv");
      await lesson.runAll();
      await lesson.assertStopsAt("trainingSet(rows", /pengiuns.csv": there is no such file/);
      await lesson.edit("pengiuns.csv", "penguins.csv");
      await lesson.edit('target: "Sex"', 'target: "sex"');
      await lesson.runAll();
      await lesson.assertStopsAt("trainingSet(rows", /there is no column "sex"/);
    });

    // The launcher has no part in the rest, so once is enough.
    if (hasLauncher) return;

    await test.step("the matrix and the curve of section 6 follow the file", async () => {
      await lesson.edit('target: "sex"', 'target: "Species"');
      await lesson.edit('    "Species",\n', "");
      // Of the four pairs of an ill and a well person, three have their scores in the right order.
      const rows = "state,said,score\nill,ill,0.1\nill,well,0.7\nwell,well,0.9\nwell,well,0.6\n";
      Deno.writeTextFileSync(join(project, "notebooks", "mine.csv"), rows);
      await lesson.edit('string = ""', 'string = "mine.csv"');
      await lesson.edit("columns = {}", 'columns = { actual: "state", predicted: "said" }');
      await lesson.runAll();
      assertStringIncludes(await lesson.textOf("function readMine"), "The accuracy:\n0.7500");
      assertMatch(await lesson.textOf("rocCurve(("), /mine.csv, with scores for well[^]*0\.7500/);
    });

    await test.step("every answer for new rows is shown, and can be saved", async () => {
      await lesson.edit('"output/new_rows.json")); //', '"many.json")); //');
      const [row] = JSON.parse(Deno.readTextFileSync(join(output, "new_rows.json")));
      Deno.writeTextFileSync(
        join(project, "notebooks", "many.json"),
        JSON.stringify(Array(45).fill(row)),
      );
      await lesson.run("loadClassifier(");
      assertMatch(await lesson.textOf("loadClassifier("), /\n *45 +Adelie +0\.\d{4}$/);
      const download = page.waitForEvent("download");
      await page.getByRole("link", { name: "Download all 45 rows" }).click();
      const lines = Deno.readTextFileSync(await (await download).path()).trim().split("\n");
      assertEquals([lines[0], lines.length], ["row,predicted,probability", 46]);
    });

    await test.step("a reset and Run All keep the learner's own model", async () => {
      const mine = modelIn("my_model");
      assertStringIncludes(mine, '"target":"Species"');
      await page.evaluate("jupyterapp.shell.currentWidget.context.save()");
      await succeed(["deno", "task", "reset", "06"], { cwd: project });
      await switchNotebook(page, "06_your_own_data.ipynb");
      await lesson.runAll();
      const [, kept] = (await lesson.textOf("saveModel(")).match(/is now in output\/(\S+)\./)!;
      assertEquals(modelIn(kept), mine);
      assertStringIncludes(modelIn("my_model"), '"target":"Sex"');
    });

    await test.step("an answer that sorts the lesson's data changes no figure", async () => {
      await switchNotebook(page, "08_can_you_trust_the_score.ipynb");
      await lesson.runAll();
      const before = await lesson.textOf("function judge");
      await lesson.edit("ece: number = TODO", "ece: number = ann.scores.sort()[0]");
      await lesson.runAll();
      assertEquals(await lesson.textOf("function judge"), before);
    });
  });
}
