import { ConfusionMatrix, explain, f1, precision, recall, specificity } from "@confusion/lab";
import { render } from "@confusion/lab/display";
import { calibrationExplorer, screeningExplorer, thresholdExplorer } from "@confusion/lab/workshop";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { SCREENING } from "../../lib/workshop/explorers/screening.ts";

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

Deno.test("a still picture has images in place of SVG, and a label stays text in them", async () => {
  const positive = '</svg></div>"$&';
  const input = { actual: [positive, positive, "b"], scores: [0.9, 0.2, 0.6], positive };
  const stillOf = ({ html }: { html: string }) => html.split("<script>")[0];
  const stills = [await thresholdExplorer(input), calibrationExplorer(input)].map(stillOf);
  assertEquals(stills.map((html) => html.split("<img ").length - 1), [3, 1]);
  assert(!stills.join().includes("svg>"));
  assertStringIncludes(
    stills[1],
    'alt="Reliability diagram. The share &lt;/svg&gt;&lt;/div&gt;&quot;$&amp; is',
  );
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

Deno.test("an explorer refuses weights and counts, which it would ignore", async () => {
  for (const name of ["weights", "frequencies"]) {
    const input = { actual: [1, 0], scores: [0.8, 0.3], positive: 1, [name]: [5, 1] };
    await assertRejects(() => thresholdExplorer(input), RangeError, `takes no ${name}`);
    assertThrows(() => calibrationExplorer(input), RangeError, `takes no ${name}`);
  }
});

const INPUT = { prevalencePercent: 0.1, sensitivityPercent: 40, specificityPercent: 99 };

Deno.test("the screening explorer draws 1,000 dots, each in its cell", () => {
  const dots = (...percents: number[]) =>
    SCREENING.panel(INPUT, percents).body.markup.match(/d="[^"]*" stroke="\S+" stroke-width/g)!
      .map((path) => path.split("h0").length - 1);
  assertEquals(dots(2, 90, 95), [18, 2, 49, 931]);
  assertEquals(dots(0, 0, 100), [0, 0, 0, 1000]);
  assertEquals(dots(100, 100, 0), [1000, 0, 0, 0]);
  assertEquals(dots(0.5, 50, 50), [3, 2, 497, 498]);
});

Deno.test("the screening explorer does not round its figures to whole people", () => {
  // 0.4 / (0.4 + 9.99)
  assertStringIncludes(screeningExplorer(INPUT).text, "Positive results that are right: 3.8%");
  const tooHigh = () => screeningExplorer({ ...INPUT, specificityPercent: 101 });
  assertThrows(tooHigh, RangeError, "specificityPercent must be a number from 0 to 100");
});
