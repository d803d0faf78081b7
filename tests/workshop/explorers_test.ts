import { ConfusionMatrix, explain, f1, precision, recall, specificity } from "@confusion/lab";
import { render } from "@confusion/lab/display";
import { screeningExplorer, thresholdExplorer } from "@confusion/lab/workshop";
import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { drawing } from "../../lib/display/drawing.ts";
import { screeningPanel } from "../../lib/workshop/explorers/screening.ts";

Deno.test("the threshold explorer's still picture holds the figures at one half", async () => {
  const { text } = await thresholdExplorer({
    actual: [1, 1, 0, 0],
    scores: [0.9, 0.5, 0.5, 0.1],
    positive: 1,
  });
  assertStringIncludes(text, "precision = tp / (tp + fp) = 2 / (2 + 1) = 0.6667");
  const cm = ConfusionMatrix.fromCounts([[1, 1], [0, 2]]);
  for (const rate of [precision, recall, specificity, f1]) {
    assertStringIncludes(text, `${explain(rate, cm, { positive: 1 }).formula} = `);
  }
});

Deno.test("a matrix as text keeps its columns where styles are dropped", async () => {
  const text = String(ConfusionMatrix.fromCounts([[21, 5], [1, 13]]));
  assertStringIncludes((await render(text)).html, `>${text}</pre>`);
});

Deno.test("the threshold explorer refuses scores that are no probabilities", async () => {
  await assertRejects(
    () => thresholdExplorer({ actual: [1, 0, 1, 0, 0], positive: 1, scores: [3, 2, 1, 0, -1] }),
    RangeError,
    "from 0 to 1",
  );
});

Deno.test("the screening explorer draws 1,000 dots, each in its cell", () => {
  const dots = (...percents: number[]) =>
    screeningPanel(percents, drawing).body.markup.match(/d="[^"]*" stroke="\S+" stroke-width/g)!
      .map((path) => path.split("h0").length - 1);
  assertEquals(dots(2, 90, 95), [18, 2, 49, 931]);
  assertEquals(dots(0, 0, 100), [0, 0, 0, 1000]);
  assertEquals(dots(100, 100, 0), [1000, 0, 0, 0]);
  assertEquals(dots(0.5, 50, 50), [3, 2, 497, 498]);
});

Deno.test("the screening explorer does not round its figures to whole people", () => {
  const input = { prevalencePercent: 0.1, sensitivityPercent: 40, specificityPercent: 99 };
  // 0.4 / (0.4 + 9.99)
  assertStringIncludes(screeningExplorer(input).text, "Positive results that are right: 3.8%");
  const tooHigh = () => screeningExplorer({ ...input, specificityPercent: 101 });
  assertThrows(tooHigh, RangeError, "specificityPercent must be a number from 0 to 100");
});
