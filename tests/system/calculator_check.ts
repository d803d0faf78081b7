// The calculator, choosing a threshold on the page, and taking figures and tables out of both.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { launchBrowser, openPage, seriousFindings } from "./_browser.ts";
import { builtSite } from "./_built_site.ts";
import { download, drop, press, SETTLED, unfold } from "./_evaluate.ts";

Deno.test("from counts or scores to a paper, on a phone", async (t) => {
  const { home } = await builtSite(), browser = await launchBrowser();
  const { page } = await openPage(browser, "file:", { viewport: { width: 390, height: 800 } });
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.addInitScript("delete Navigator.prototype.clipboard"); // as over plain http
  const button = (name: string) => page.getByRole("button", { name, exact: true }).first();
  const status = () => page.locator("#status").innerText();

  async function copied(table: string): Promise<string[]> {
    await page.waitForSelector("main[data-state=done]");
    await button(`Copy table: ${table}`).press("Enter");
    await page.evaluate(`document.onpaste = (event) => {
      event.preventDefault();
      self.pasted = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    }, 0`);
    await page.keyboard.press("Control+V");
    return await page.evaluate("self.pasted");
  }

  async function saved(name: string) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return Deno.readFileSync(await file.path());
  }

  try {
    await t.step("four counts and a prevalence, by keyboard", async () => {
      await page.goto(`${home}index.html`);
      await page.getByRole("link", { name: "Calculator" }).click();
      await page.locator("main[data-state=waiting]").getByLabel("True positives").focus();
      await page.keyboard.type("90");
      for (const text of ["10", "20", "80", "1"]) {
        await page.keyboard.press("Tab");
        await page.keyboard.type(text);
      }
      const [text, html] = await copied("Diagnostic table");
      // Wilson's interval of 90 in 100 is 0.826 to 0.945.
      assertMatch(text, /sensitivity.*\t90 of 100\t0\.90+\t0\.8(3|26) to 0\.94/);
      assertMatch(text, /PPV at a prevalence of 1%\t.*\t0\.04/);
      assertMatch(html, /<table.*>90 of 100<\/td>/);
      assertStringIncludes((await copied("Samples needed"))[0], "141 positives\t14,100");
      assert(await page.getByText("90 / (90 + 10)").first().isVisible());
      assertEquals(await page.evaluate("document.documentElement.scrollWidth"), 390);
      assertEquals(await seriousFindings(page), []);
    });

    await t.step("a bad count takes the report away, and is named", async () => {
      await page.getByLabel("False positives").fill("2.5");
      assertStringIncludes(await status(), "False positives: “2.5” is not a count");
      assert(await page.locator("#report").isHidden());
    });

    await t.step("a pasted matrix is read the way round that is said", async () => {
      await page.getByLabel("A matrix to paste").check();
      await page.locator("#matrix").fill("\t=a\t<b>\tc\n=a\t5\t1\t0\n<b>\t2\t6\t0\nc\t3\t0\t7\n");
      assertStringIncludes(await status(), "whether the rows");
      await page.getByLabel("Rows are the predicted").check();
      const [text] = await copied("Confusion matrix");
      assertStringIncludes(
        text,
        "\t\t<b>\t'=a\tc\ttotal\nactual\t<b>\t6\t1\t0\t7\n\t'=a\t2\t5\t3\t10",
      );
      const svg = new TextDecoder().decode(await saved("Download SVG: Confusion matrix"));
      assertStringIncludes(svg, ">&lt;b&gt;</text>");
    });

    await t.step("a rule chooses the threshold of a marker for which low means ill", async () => {
      await page.goto(`${home}evaluate.html`);
      await drop(page, "m.csv", "actual,level\n1,11\n1,12.5\n0,14\n1,17\n0,21\n0,25\n0,30\n");
      await unfold(page);
      await page.locator("#settings").getByLabel("Score for one class").selectOption("level");
      await page.locator("#settings").getByLabel("Low scores mean positive").check();
      await press(page, "Youden's index");
      assertEquals(await page.locator("#threshold").inputValue(), "17");
      assertEquals(JSON.parse(await download(page, "JSON")).counts, [[3, 1], [0, 3]]);
      await page.locator("#rules").getByLabel("Rule to choose by").fill("fp=9,fn=1");
      await page.keyboard.press("Enter");
      assertStringIncludes((await copied("Choice of threshold"))[0], "12.5 (chosen)\t0.67\t1.00");
      const png = await saved("Download PNG: ROC curve");
      assertEquals(new DataView(png.buffer).getUint32(16), 4 * 370);
      const svg = new TextDecoder().decode(await saved("Download SVG: ROC curve"));
      assertStringIncludes(svg, ">threshold 12.5<");
      await page.locator("#threshold").fill("21");
      await page.waitForSelector(SETTLED);
      assertEquals(await page.locator("#rules").getByLabel("Rule to choose by").inputValue(), "");
    });
    assertEquals(errors, []);
  } finally {
    await browser.close();
  }
});
