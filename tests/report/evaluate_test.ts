import { bootstrap, ConfusionMatrix, confusionMatrix, evaluate, f1 } from "@confusion/lab";
import { render } from "@confusion/lab/display";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import * as fc from "fast-check";
import { scoresByColumn } from "../../lib/metrics/fast/columns.ts";
import { opened, resultOf } from "../../lib/report/evaluate.ts";
import { jsonOf } from "../../lib/report/json_and_csv.ts";

const BLOG = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);

async function opening(counts: number[][]) {
  const labels = ["a", "b", "c"].slice(0, counts.length);
  const matrix = ConfusionMatrix.fromCounts(counts, { labels });
  return (await render(evaluate({ matrix }))).text.split("\n\n")[1].split("\n");
}

Deno.test("a report opens with what it finds, so a good screening test ranks above a poor one", async () => {
  const [found, worth, skill, accuracy] = await opening([[4702, 248], [5, 45]]);
  assertStringIncludes(found, '4,702 of the 4,950 samples of class "a" (95%), and 45 of the 50');
  assertStringIncludes(worth, 'When it answers "b", it is right in 45 of 293 cases (15.4%).');
  assertMatch(skill, /is 92% .* gets 50%\. So the model has real skill/);
  assertEquals(
    accuracy,
    'Accuracy is 94.9% (95% interval 94.3% to 95.5%). Always answering "a" gets 99%, and finds no ' +
      "other class. This assumes that the rows are independent.",
  );
  assertMatch((await opening([[4949, 1], [45, 5]]))[2], /is 55% .* only a little skill/);
});

Deno.test("the opening is true of every kind of model", async () => {
  const three = [[8, 2, 0], [0, 5, 0], [0, 1, 1]], weights = [[1.5, 0.5], [0.25, 1.75]];
  const cases: [number[][], string][] = [
    [[[5, 0, 0], [0, 5, 0], [0, 0, 5]], "It makes no mistake"],
    [[[5, 35], [30, 10]], "worse than guessing"],
    [[[8000, 0], [2, 0]], "shows no skill"],
    [[[90, 0, 0], [9, 0, 0], [1, 0, 0]], "shows no skill"],
    [[[8, 0], [2, 0]], 'It never answers "b"'],
    [[[4]], "Only that class occurs"],
    [[[3, 1], [0, 0]], '3 of the 4 samples of class "a" (75%). Only that class occurs'],
    [[[3, 1], [1, 2]], "no interval to show how sure"],
    [[[12, 8], [9, 11]], "may be chance"],
    [three, 'weakest class is "c": it finds 1 of the 2 samples of that class (50%)'],
    [three, 'Its commonest mistake is to take "a" for "b" (2 of the 10 samples)'],
    [weights, '75% of the weight of class "a"'],
    [weights, "weighted rows are not independent"],
    [[[99_997, 0], [1, 2]], "Accuracy is 99.999%"],
  ];
  for (const [counts, part] of cases) assertStringIncludes((await opening(counts)).join(" "), part);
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
    [[[5, 1], [2, 6]], "kappa: the bootstrap needs at least 30 samples"],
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
