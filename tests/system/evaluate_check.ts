// "Evaluate your file", through the page.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import axe from "axe-core";
import { ROOT } from "../../tools/project.ts";
import { EXAMPLES } from "../../tools/site/evaluate/page.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import { buildSiteQuickly } from "./_built_site.ts";
import { download, drop, dropping, press, SETTLED, unfold, verdict } from "./_evaluate.ts";
import { scratchFolder, succeed } from "./_processes.ts";
import { launch } from "./_site.ts";

const [SPAM, TICKETS] = EXAMPLES;

Deno.test("Evaluate your file", async (t) => {
  using folder = scratchFolder();
  await buildSiteQuickly([], folder.path);
  const address = pathToFileURL(join(folder.path, "evaluate.html")).href;
  const browser = await launchBrowser();
  const { page, strays } = await openPage(browser, "file:", { offline: true, hasTouch: true });
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));

  function command(line: string, ...files: { name: string; text: string }[]) {
    for (const { name, text } of files) Deno.writeTextFileSync(join(folder.path, name), text);
    const words = [...line.split(" "), ...files.map(({ name }) => join(folder.path, name))];
    return succeed(["deno", "task", "-q", ...words], { cwd: ROOT });
  }

  try {
    await page.goto(address);

    await t.step("the downloads are the command's, at a threshold moved by keys", async () => {
      await press(page, SPAM.title);
      await unfold(page);
      await page.getByRole("group", { name: "Groups", exact: true }).getByLabel("inbox").check();
      await verdict(page);
      for (let i = 0; i < 20; i++) await page.getByRole("slider").press("ArrowLeft");
      await verdict(page);
      for (const format of ["JSON", "HTML"]) {
        const flags =
          `report --score p_spam --by inbox --threshold 0.3 --format ${format.toLowerCase()}`;
        assertEquals(await download(page, format), await command(flags, SPAM));
      }
    });

    await t.step("each refusal offers the control that settles it", async () => {
      await drop(page, "gaps.csv", "truth,answer\ncat,cat\ncat,dog\n,dog\ndog,dog\n");
      const refusal = page.locator("#refusals");
      assertEquals(
        await page.locator("#settings").getByLabel("True classes").inputValue(),
        "truth",
      );
      await refusal.getByLabel("Predicted classes").selectOption("answer");
      await refusal.getByRole("button", { name: "Apply" }).first().click();
      await refusal.getByText("line 4").waitFor();
      await press(page, "Leave out the 1 row with a missing value");
      assertMatch(await verdict(page), /\b3 samples;[^]*Accuracy is 67%/);
    });

    await t.step("a messy log goes from one refusal to a gate and to its mistakes", async () => {
      await press(page, TICKETS.title);
      const refusal = page.locator("#refusals");
      await refusal.getByPlaceholder("Other name").fill("payments");
      await refusal.getByPlaceholder("Class").first().fill("billing");
      await press(page, "Ignore letter case");
      await press(page, "Count answers that are not classes as abstentions");
      await press(page, "List the mistakes");
      await page.getByLabel("Figures to require").fill("macro.f1>=0.5");
      await page.keyboard.press("Tab");
      await page.getByText("Met: macro.f1 >= 0.5").waitFor();
      await verdict(page);
      const flags = "report --confidence confidence --letter-case merge --alias payments=billing " +
        "--abstain-unknown --mistakes 50 --show text,prediction,language,ticket --require macro.f1>=0.5";
      assertEquals(await download(page, "JSON"), await command(`${flags} --format json`, TICKETS));

      const cell = page.locator(".matrix a").first();
      const examples = page.locator((await cell.getAttribute("href"))!);
      assert(!await examples.isVisible());
      await cell.press("Enter");
      assertStringIncludes(await examples.and(page.locator(":focus")).innerText(), "charged twice");
      await page.goBack();
      await page.waitForFunction(
        (link) => link!.getBoundingClientRect().top > 0,
        await cell.elementHandle(),
      );
    });

    await t.step("a second file is compared as the command compares it", async () => {
      const old = { name: "old.csv", text: "key,y,pred\n1,a,a\n2,a,b\n3,b,a\n" };
      const next = { name: "new.csv", text: "answer,key\nb,3\na,2\nb,1\n" };
      const flags = "compare --id key --against answer --metric macro.f1 --format json";
      const expected = await command(flags, old, next);
      await drop(page, old.name, old.text);
      await page.getByRole("group", { name: "Second file", exact: true }).locator("input")
        .setInputFiles(join(folder.path, next.name));
      await page.locator("#refusals").getByLabel("Second model").selectOption("answer");
      await page.locator("[data-option=against] button").click();
      await press(page, "Join the files by an id: “key”");
      await page.getByLabel("Compare by").fill("macro.f1");
      await page.keyboard.press("Enter");
      await page.waitForSelector("main[data-state=done]");
      assertEquals(await download(page, "JSON"), expected);
    });

    await t.step("two files that are dropped together are compared, either way round", async () => {
      const files = ["a", "b"].map((answer, i) => ({
        name: `${"ba"[i]}.csv`,
        mimeType: "text/csv",
        buffer: Buffer.from(`id,y,pred\n1,a,a\n2,a,${answer}\n3,b,a\n`),
      })).reverse();
      const scores = async () => {
        const { a, b } = JSON.parse(await download(page, "JSON"));
        return [a, b];
      };
      await page.setInputFiles("#file", files);
      await page.waitForSelector(SETTLED);
      assertEquals(await scores(), [1 / 3, 2 / 3]);
      await press(page, "Compare b.csv (old) with a.csv (new)");
      await page.getByLabel("Compare by").fill("Macro recall");
      // The field is left only by the click on the button.
      assertEquals(await scores(), [1 / 2, 1 / 4]);
    });

    await t.step(
      "three files and their truth are compared as the command compares them",
      async () => {
        const [truth, ...logs] = ["aabb", "abba", "aaba", "aabb"].map((classes, i) => ({
          name: i === 0 ? "gold.csv" : `v${i}.csv`,
          text: [
            `id,${i === 0 ? "actual" : "pred"}`,
            ...[...classes].map((one, id) => `${id},${one}`),
          ].join("\n"),
        }));
        const flags = "compare --mistakes 50 --format json --truth";
        const expected = JSON.parse(await command(flags, truth, logs[1], logs[0], logs[2]));
        await page.setInputFiles(
          "#file",
          [truth, ...logs].map(({ name }) => join(folder.path, name)),
        );
        await press(page, "gold.csv has the true classes");
        await press(page, "Compare v2.csv (old) with the others");
        await press(page, "List the changes");
        assertStringIncludes(await verdict(page), "v3.csv has the highest accuracy");
        const { models, pairs, changed } = JSON.parse(await download(page, "JSON"));
        assertEquals([models, pairs], [expected.models, expected.pairs]);
        assertEquals(changed.map(({ line }: { line: number }) => line), [3, 5]);
      },
    );

    await t.step("a corrected file keeps the answers, and another file does not", async () => {
      const log = "truth,pred\ncat,cat\ncat,Cat\ndog,dog\n";
      await drop(page, "log.csv", log);
      await press(page, "Ignore letter case");
      await drop(page, "log (fixed).csv", `${log}dog,Cat\n`);
      assertMatch(await verdict(page), /\b4 samples;[^]*Accuracy is 75%/);
      await press(page, "Forget them");
      await press(page, "Ignore letter case");
      await drop(page, "other.csv", log.replace("truth", "actual"));
      assertStringIncludes(await page.locator("#refusals").innerText(), "Ignore letter case");
    });

    await t.step("a table among several is found by its columns", async () => {
      await page.setInputFiles("#file", join(ROOT, "tests/fixtures/data/nested_log.json"));
      for (const [option, name] of [["actual", "vars.want"], ["predicted", "response.output"]]) {
        await page.locator(`[data-option=${option}]`).getByRole("button", { name }).click();
      }
      assertMatch(await verdict(page), /\b3 samples;[^]*Accuracy is 67%/);
    });

    await t.step("workbooks and Parquet are read under the policy", async () => {
      for (const name of ["chart_sheet.xlsx", "image_column.parquet"]) {
        await page.setInputFiles("#file", join(ROOT, "tests/fixtures/data", name));
        assertMatch(await verdict(page), /\b4 samples;[^]*Accuracy is 75%/);
      }
    });

    await t.step("the user's text stays text", async () => {
      const tag = "<b id=mine>x</b>";
      await drop(page, `${tag}.csv`, `actual,predicted,${tag}\n${tag},b,${tag}\nb,,b\nb,b,b\n`);
      assertStringIncludes(await page.locator("#refusals").innerText(), tag);
      assertEquals(await page.locator("#mine").count(), 0);
      await press(page, "Count answers that are not classes as abstentions");
      assertStringIncludes(await verdict(page), tag);
      assertEquals(await page.locator("#mine").count(), 0);
    });

    await t.step("a million rows show progress, and a newer file replaces them", async () => {
      const million = dropping(
        "large.csv",
        `"y,pred\\n" + "a,a\\na,b\\nb,b\\nb,b\\n".repeat(25e4)`,
      );
      assert(
        await page.evaluate(`${million}; document.querySelector("progress").checkVisibility()`),
      );
      assertMatch(await verdict(page), /\b1,000,000 samples;[^]*Accuracy is 75%/);
      await page.evaluate(million + dropping("small.csv", `"y,pred\\na,a\\nb,a\\n"`));
      assertMatch(await verdict(page), /\b2 samples;[^]*Accuracy is 50%/);
    });

    await t.step("the lists in a closed fold are made only when it is opened", async () => {
      await page.reload();
      await drop(page, "three.csv", "y,pred,spare\na,a,1\nb,a,1\n");
      const lists = page.locator("select:has(option[value=spare])");
      assertEquals(await lists.count(), 2);
      await unfold(page);
      await lists.nth(2).waitFor({ state: "attached" });
    });

    await t.step("a long table comes a part at a time", async () => {
      await drop(page, "wrong.csv", `y,pred\nb,b\n${"a,b\n".repeat(300)}`);
      await page.getByLabel("Mistakes to list").fill("300");
      await page.keyboard.press("Enter");
      const more = page.getByRole("button", { name: "Show more rows (100 left)" });
      const rows = page.locator("section:has(> h2:text-is('Mistakes')) > .table tbody tr");
      await more.waitFor();
      assertEquals(await rows.count(), 200);
      await more.click();
      assertEquals([await rows.count(), await more.count()], [300, 0]);
    });

    await t.step("it fits a phone, and axe finds nothing serious, light or dark", async () => {
      await page.setViewportSize({ width: 390, height: 800 });
      await page.evaluate(axe.source);
      const states = [
        () => press(page, TICKETS.title),
        () => press(page, SPAM.title).then(() => press(page, "List the mistakes")),
      ];
      for (const reach of states) {
        await reach();
        for (const colorScheme of ["light", "dark"] as const) {
          await page.emulateMedia({ colorScheme });
          const faults = await page.evaluate(`axe.run({ preload: false }).then(({ violations }) =>
            violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
              .map(({ id, nodes }) => id + nodes[0].html))`);
          assertEquals(faults, []);
        }
        assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 390);
      }
    });
    assertEquals([errors, strays], [[], []]);

    await t.step("on a server, under a path, neither page nor Worker can connect", async () => {
      const asked: string[] = [];
      await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (one) => {
        const name = one.url.split("/a/b/")[1], type = { css: "css", js: "javascript" };
        asked.push(name);
        const headers = {
          "content-type": `text/${Reflect.get(type, name.split(".")[1]) ?? "html"}`,
        };
        return new Response(Deno.readFileSync(join(folder.path, name)), { headers });
      });
      await using served = await browser.newPage();
      const home = `http://127.0.0.1:${server.addr.port}/a/b/`;
      await served.goto(`${home}evaluate.html`);
      await press(served, SPAM.title);
      assertStringIncludes(await verdict(served), "300 samples");
      const attempt =
        `fetch("${home}index.html", { mode: "no-cors" }).then(() => "sent", () => "barred")`;
      assertEquals(await served.evaluate(attempt), "barred");
      assertEquals(await served.workers()[0].evaluate(attempt), "barred");
      const own = ["evaluate.html", "evaluate.js", "gate.js", "handout.css"];
      assertEquals(asked.sort(), [...own, "polyfills.js", "worker.js"]);
    });
  } finally {
    await browser.close();
  }

  await t.step("a dropped file gives its report in Firefox", async () => {
    await using firefox = await launch("firefox");
    const page = await firefox.newPage();
    await page.goto(address);
    await page.evaluate(
      dropping("pets.csv", `"y,pred\\ncat,cat\\ncat,dog\\ndog,dog\\ndog,dog\\n"`),
    );
    await page.waitForSelector(SETTLED);
    const shown = `document.querySelector("#report").shadowRoot.querySelector(".lead").innerText`;
    assertMatch(String(await page.evaluate(shown)), /1 of the 2 samples[^]*Accuracy is 75%/);
  });
});
