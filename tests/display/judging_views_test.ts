import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { byGroup, calibration, coverageCurve } from "@confusion/lab";
import { render } from "@confusion/lab/display";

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
