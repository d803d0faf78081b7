import {
  byGroup,
  calibration,
  ConfusionMatrix,
  coverageCurve,
  precisionRecallCurve,
  rocCurve,
  TorchRandom,
} from "@confusion/lab";
import { curvePlot, lossCurve, render, saveSvg } from "@confusion/lab/display";
import { flowDiagram } from "@confusion/lab/workshop";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { hasPermissions } from "../support/environment.ts";

const INPUT = { actual: [1, 0, 1, 0, 0], scores: [0.9, 0.6, 0.4, 0.2, 0.1], positive: 1 };

/** The corners of each line, in pixels. The chance line is drawn first. */
function lines(svg: string) {
  return [...svg.matchAll(/aria-label="line".*?<path[^>]* d="([^"]+)"/g)]
    .map(([, path]) => path.slice(1).split("L").map((point) => point.split(",").map(Number)));
}

Deno.test("the ROC plot draws the curve's points over the diagonal", async () => {
  const [[[left, bottom], [right, top]], curve] = lines((await curvePlot(rocCurve(INPUT))).svg!);
  const expected = [[0, 0], [0, 1 / 2], [1 / 3, 1 / 2], [1 / 3, 1], [2 / 3, 1], [1, 1]];
  assertEquals(curve.length, expected.length);
  curve.forEach(([x, y], i) => {
    assertAlmostEquals((x - left) / (right - left), expected[i][0], 1e-3);
    assertAlmostEquals((bottom - y) / (bottom - top), expected[i][1], 1e-3);
  });
});

Deno.test("the precision-recall plot encloses the average precision, over the prevalence", async () => {
  const [[[left, chance], [right]], curve] = lines(
    (await curvePlot(precisionRecallCurve(INPUT))).svg!,
  );
  const top = curve[0][1], height = (chance - top) / (1 - 2 / 5);
  const area = curve.slice(1).reduce(
    (sum, [x, y], i) => sum + (x - curve[i][0]) * (1 - (y - top) / height),
    0,
  );
  assertAlmostEquals(area / (right - left), (1 + 2 / 3) / 2, 1e-3);
});

Deno.test("a curve of many scores makes a small picture", async () => {
  const random = new TorchRandom(1);
  const actual = random.rand(50_000).map(Math.round);
  const { svg } = await curvePlot(rocCurve({ actual, scores: random.rand(50_000), positive: 1 }));
  assert(svg!.length < 30_000);
});

Deno.test("what cannot be plotted is refused", async () => {
  await assertRejects(
    () => curvePlot({ a: rocCurve(INPUT), b: precisionRecallCurve(INPUT) }),
    TypeError,
    "of one kind",
  );
  await assertRejects(() => lossCurve([1, NaN]), TypeError, "finite");
  await assertRejects(() => saveSvg("roc.svg", "roc.svg"), TypeError, "plot or a curve first");
});

Deno.test("a curve is saved as an SVG file", { ignore: !hasPermissions }, async () => {
  const folder = await Deno.makeTempDir();
  try {
    await saveSvg(rocCurve(INPUT), `${folder}/roc.svg`);
    const svg = await Deno.readTextFile(`${folder}/roc.svg`);
    assertStringIncludes(svg, 'xmlns="http://www.w3.org/2000/svg"');
    assertStringIncludes(svg, "ROC AUC 0.8333");
    await assertRejects(
      () => saveSvg(rocCurve(INPUT), `${folder}/no/roc.svg`),
      Error,
      "folder does not exist",
    );
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("the flow diagram parts a count from a numbered class, and is legible on a phone", () => {
  const cellNames = { tp: "women called women", fn: "", fp: "", tn: "" };
  const cm = ConfusionMatrix.fromCounts([[21, 5], [2, 12]]);
  const svg = flowDiagram(cm, { positive: 1, cellNames }).svg!;
  assertStringIncludes(svg, ">14 of class 1<");
  const width = Number(/ width="(\d+)"/.exec(svg)![1]);
  const fontSize = Number(/<g font-size="(\d+)"/.exec(svg)![1]);
  assert(fontSize * 358 / width >= 10, `${fontSize} px in a width of ${width}`);
});

const ANSWERS = { actual: [1, 1, 0], predicted: [1, 0, 0], confidence: [0.95, 0.95, 0.5] };

/** In each group, a positive is found and a negative is flagged; the first has no positive. */
function groupsOf(count: number) {
  const groups = Array.from({ length: 2 * count }, (_, i) => i >> 1);
  const actual = groups.map((group, i) => group === 0 ? 0 : i % 2);
  return byGroup({ actual, predicted: actual.map(() => 1), groups, positive: 1 });
}

Deno.test("a reliability diagram warns only with enough samples, and can be saved", async () => {
  const few = await render(calibration(ANSWERS));
  const many = await render(calibration({ ...ANSWERS, frequencies: [600, 400, 1] }));
  assert(!few.text.includes("far from"));
  assertStringIncludes(many.text, "1000 of the 1001 answers claim about 95%, and 60% of those");
  assertMatch(many.text, /0\.9 to 1 +1000 +0\.9500 +0\.6000 +0\.5693 to 0\.6299/);
  assertStringIncludes(many.svg!, ">1k<");
  assertStringIncludes((await render(coverageCurve(ANSWERS))).svg!, "keeping them all: 0.6667");
});

Deno.test("groups are marked as small, and a 0/0 as undefined", async () => {
  const { text, html } = await render(groupsOf(2));
  assertMatch(text, /\n0 \* +2 +0\.0000 +1\.0000 +undefined +1\.0000 +0\.0000\n/);
  assertStringIncludes(text, "The true positive rate is 0/0 in too many groups");
  // Wilson's interval of 1 in 1 starts at 1 / (1 + 1.96²).
  assertStringIncludes(html, "of true positive rate. 0 *: 0/0; 1 *: 0.21 to 1.00.");
});

Deno.test("of many groups, the charts keep the extremes and the table keeps all", async () => {
  const { text, html } = await render(groupsOf(200));
  assertEquals(text.match(/^\d+ \*/gm)!.length, 200);
  assertEquals(
    html.match(/alt="Intervals of precision: the 10 lowest[^"]*/)![0].split("; ").length,
    20,
  );
});

Deno.test("weighted and stored results show too, with no NaN", async () => {
  const weights = [0.5, 1, 2], { actual, predicted } = ANSWERS;
  const results = [
    calibration({ ...ANSWERS, weights }),
    byGroup({ actual, predicted, groups: actual, positive: 1, weights }),
    groupsOf(3),
  ];
  for (const result of results) {
    const { text, html } = await render(result);
    assert(!/NaN|null/.test(text), text);
    assertEquals((await render(JSON.parse(JSON.stringify(result)))).html, html);
  }
});
