import { bootstrap, ConfusionMatrix, confusionMatrix, evaluate, f1 } from "@confusion/lab";
import { render } from "@confusion/lab/display";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import * as fc from "fast-check";
import { scoresByColumn } from "../../lib/metrics/mod.ts";
import { opened, resultOf } from "../../lib/report/evaluate.ts";
import { jsonOf } from "../../lib/report/json_and_csv.ts";

const BLOG = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);

async function opening(counts: number[][]) {
  const labels = ["a", "b", "c"].slice(0, counts.length);
  const matrix = ConfusionMatrix.fromCounts(counts, { labels });
  return (await render(evaluate({ matrix }))).text.split("\n\n")[1].split("\n");
}

Deno.test("a report opens with how good, how sure and the worst confusion", async () => {
  assertEquals(await opening([[21, 5], [1, 13]]), [
    'The model is right on 85% of 40 samples, which is better than the 65% of always answering "a".',
    "On samples like these, its true accuracy is likely between 70.9% and 92.9% (a 95% interval). " +
    "This assumes that the rows are independent.",
    'Its commonest mistake is to take "a" for "b" (5 of the 26 samples).',
  ]);
});

Deno.test("the opening is true of every kind of model", async () => {
  const cases: [number[][], number, string][] = [
    [[[5, 0], [0, 5]], 2, "It makes no mistake"],
    [[[1, 7], [2, 0]], 0, "10% of 10 samples, which is worse than the 80%"],
    [[[8, 0], [2, 0]], 0, "no better than the 80%"],
    [[[8, 0], [2, 0]], 2, 'Its only kind of mistake is to take "b" for "a" (2 of the 2 samples)'],
    [[[4]], 0, 'only the class "a" occurs'],
    [[[3, 1], [0, 0]], 0, '75% of 4 samples, but only the class "a" occurs'],
    [[[3, 1], [1, 2]], 1, "may be chance"],
    [[[3, 1], [1, 2]], 2, "One of its commonest"],
    [[[1.5, 0.5], [0.25, 1.75]], 0, "of the total weight"],
    [[[1.5, 0.5], [0.25, 1.75]], 1, "weighted rows are not independent"],
    [[[1.5, 0.5], [0.25, 1.75]], 2, "25% of that class's weight"],
    [[[99_997, 0], [1, 2]], 0, "99.999% of 100,000 samples, which is better than the 99.997%"],
  ];
  for (const [counts, line, part] of cases) {
    assertStringIncludes((await opening(counts))[line], part);
  }
});

Deno.test("the intervals are those that bootstrap gives, or are withheld with a reason", () => {
  const { intervals, intervalsWithheld } = evaluate({ matrix: BLOG });
  assertEquals(
    intervals!.find(({ metric }) => metric === "macro.f1"),
    { metric: "macro.f1", ...bootstrap(BLOG, (cm) => f1(cm, { average: "macro" })) },
  );
  assertEquals(intervalsWithheld, undefined);

  const full = Array.from({ length: 80 }, () => Array(80).fill(1));
  const reasons: [number[][], string][] = [
    [[[5, 1], [2, 6]], "MCC: the bootstrap needs at least 30 samples"],
    [[[50]], "every resample gave the same value"],
    [[[0.5, 1], [1, 1]], "weighted"],
    [full, "slow to resample"],
  ];
  for (const [counts, reason] of reasons) {
    const result = evaluate({ matrix: ConfusionMatrix.fromCounts(counts) });
    assertEquals(result.intervals, []);
    assertStringIncludes(result.intervalsWithheld!, reason);
  }
});

Deno.test("scores by column are never made into rows", () => {
  const actual = ["a", "b", "c", "a"];
  const columns = [[0.9, 0.5, 0.1, 0.4], [0, 0.4, 0.2, 0.3], [0.1, 0.1, 0.7, 0.3]];
  const scores = scoresByColumn(
    { actual, labels: ["a", "b", "c"] },
    (i) => Float64Array.from(columns[i]),
  );
  Object.defineProperty(scores, "scores", { get: () => assert(false, "the rows were built") });
  const result = evaluate({ matrix: confusionMatrix({ actual, predicted: actual }), scores });
  assertAlmostEquals(result.rocAuc!, (3 / 4 + 1 + 1) / 3);
  assertEquals(result.curves!.map(({ label, rocAuc }) => [label, rocAuc])[0], ["a", 3 / 4]);
  assertEquals(result.calibration!.bins.length, 4);
});

Deno.test("JSON reaches a group only once the one before it is written", () => {
  let reached = 0;
  const groups = ["x", "y"].map((group) => ({
    group,
    get matrix() {
      reached = group === "x" ? 1 : 2;
      return BLOG;
    },
  }));
  const seen = new Map<string, number>();
  for (const piece of jsonOf(resultOf({ matrix: BLOG, groups }))) seen.set(piece, reached);
  assertEquals([seen.get('"x"'), seen.get('"y"')], [1, 2]);
});

Deno.test("an evaluation is plain data, which shows the same after a trip through JSON", async () => {
  const label = fc.constantFrom("a", "b", "c");
  const rows = fc.array(fc.tuple(label, label, fc.boolean()), { minLength: 1, maxLength: 12 });
  const matrixOf = (some: [string, string, boolean][]) =>
    confusionMatrix({ actual: some.map((row) => row[0]), predicted: some.map((row) => row[1]) });
  const property = fc.asyncProperty(rows, async (all) => {
    const groups = [...Map.groupBy(all, (row) => row[2])]
      .map(([group, own]) => ({ group, matrix: matrixOf(own) }));
    const result = evaluate({ matrix: matrixOf(all), groups });
    assertEquals(structuredClone(result), result);
    assertEquals(result.groups[0].counts, groups[0].matrix.counts);
    const stored = JSON.parse([...jsonOf(opened(result))].join(""));
    assertEquals(stored, JSON.parse(JSON.stringify(result)));
    const { text } = await render(result);
    assertEquals((await render(stored)).text, text);
    assert(!/NaN|null/.test(text), text);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

Deno.test("evaluate says what it needs", () => {
  assertThrows(() => evaluate(BLOG as never), TypeError, "{ matrix }");
  assertThrows(() => evaluate(Promise.resolve() as never), TypeError, "await");
});
