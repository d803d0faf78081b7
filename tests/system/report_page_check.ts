// The report's page as a browser lays it out: on paper, and on a phone.
import { ConfusionMatrix, evaluate } from "@confusion/lab";
import { assert, assertEquals } from "@std/assert";
import { documentOf } from "../../lib/display/document.ts";
import { launchBrowser, openPage } from "./_browser.ts";

/** A4 less the page's margins, in CSS pixels. */
const PAPER = 680;
const named = (count: number) =>
  Array.from({ length: count }, (_, i) => `a customer's question of the kind ${i}`);
const CLASSES = [
  "airplane automobile bird cat deer dog frog horse ship truck".split(" "),
  named(20),
  named(30),
  named(200),
];

Deno.test("the page fits A4, and keeps its row names in view on a phone", async (t) => {
  const browser = await launchBrowser();
  try {
    for (const labels of CLASSES) {
      await t.step(`${labels.length} classes`, async () => {
        const counts = labels.map((_, i) => labels.map((_, j) => i === j ? 9000 : 10 + i));
        const result = evaluate({ matrix: ConfusionMatrix.fromCounts(counts, { labels }) });
        const { page, strays } = await openPage(browser, "about:blank");
        await page.setContent([...await documentOf(result, "html", "made up")].join(""));
        const pageWidth = () => page.evaluate<number>("document.documentElement.scrollWidth");

        await page.setViewportSize({ width: 390, height: 800 });
        assertEquals(await pageWidth(), 390);
        await page.evaluate(`document.querySelectorAll(".box").forEach((b) => b.scrollLeft = 1e4)`);
        const name = page.locator(".matrix th[scope=row], section > .table td:first-child").first();
        assert((await name.boundingBox())!.x >= 0);

        await page.setViewportSize({ width: PAPER, height: 1000 });
        await page.emulateMedia({ media: "print" });
        assertEquals([await pageWidth(), strays], [PAPER, []]);
      });
    }
  } finally {
    await browser.close();
  }
});
