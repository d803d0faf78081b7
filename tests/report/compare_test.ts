// Two or more models. Expected values are R's: see tools/dev/make_comparison_fixtures.R.
import {
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { compareModels, type ComparisonReport, rocAuc } from "@confusion/lab";
import { readPredictions } from "@confusion/lab/data";
import { formatReport } from "@confusion/lab/display";
import { withFlags } from "../../lib/cli/flags.ts";
import { judge } from "../../lib/cli/judge.ts";
import type { Options } from "../../lib/data/options.ts";
import { compareScores, holm } from "../../lib/metrics/12_comparing.ts";
import { failuresOf, type Gates } from "../../lib/report/gates.ts";
import R from "../fixtures/metrics/comparisons.json" with { type: "json" };
import { assertClose, upTo } from "../metrics/support.ts";

const { actual, models, group } = R.labels;
/** Each file has its rows in another order. */
const FILES = models.map((model, m) => {
  const rows = actual.map((truth, i) => `${i},${truth},${model[i]},${group[i]}\n`);
  return new Blob(["id,actual,predicted,g\n", ...rows.slice(7 * m), ...rows.slice(0, 7 * m)]);
});

async function judged(files: (Blob | string)[], options: Options) {
  const blobs = files.map((one) =>
    typeof one === "string" ? new Blob([one.replaceAll(" ", "\n")]) : one
  );
  const names = files.map((_, i) => `v${i + 1}`);
  return (await judge(blobs, options, { names, inWords: withFlags }))().result as
    & ComparisonReport
    & Gates;
}

Deno.test("with 30 samples of each class, the test of two ROC AUCs is pROC's", () => {
  for (const { actual, a, b, expected, pValue } of R.areas) {
    // Equal rows that are counted once give the same.
    const kinds = [...Map.groupBy(actual.keys(), (i) => `${[actual[i], a[i], b[i]]}`).values()];
    const some = (list: number[]) => kinds.map(([i]) => list[i]);
    const counted = {
      actual: some(actual),
      scores: some(a),
      frequencies: kinds.map(({ length }) => length),
    };
    for (const [input, others] of [[{ actual, scores: a }, b], [counted, some(b)]] as const) {
      const found = compareScores({ ...input, positive: 1 }, others, rocAuc);
      assertClose([found.a, found.b, found.difference.low, found.difference.high], expected, 1e-12);
      assertClose(found.metricPValue / pValue, 1, 1e-9);
    }
  }
});

Deno.test("fewer samples or few clusters get the jackknife, and one class no test", () => {
  const [{ actual, a, b }] = R.areas, input = { actual, scores: a, positive: 1 };
  const testOf = (more: object) => compareScores({ ...input, ...more }, b, rocAuc).test;
  assertEquals(testOf({}), "DeLong's test");
  assertEquals(testOf({ frequencies: actual.map((_, i) => +(i > 0)) }), "paired jackknife test");
  assertEquals(testOf({ clusters: upTo(60) }), "paired jackknife test of clusters");
  assertEquals(testOf({ frequencies: actual }), "no test");
  assertEquals(compareScores(input, a, rocAuc).metricPValue, 1);
});

Deno.test("many clusters of copies say no more than one row of each", () => {
  const { actual, a, b, expected } = R.areas[2],
    thrice = (list: number[]) => [...list, ...list, ...list];
  const input = {
    actual: thrice(actual),
    scores: thrice(a),
    positive: 1,
    clusters: thrice(upTo(400)),
  };
  const { test, difference: { low, high } } = compareScores(input, thrice(b), rocAuc);
  assertEquals(test, "DeLong's test for clusters");
  assertClose([low, high], expected.slice(2), 1e-4);
});

Deno.test("four files get R's intervals, rates, tests and corrections, also in groups", async () => {
  const result = await judged(FILES, { id: "id", by: "g" }), { labels } = R;
  assertEquals(result.pairs.map(({ a, b }) => a + b).join(), "v1v2,v1v3,v1v4,v2v3,v2v4,v3v4");
  assertClose(result.pairs.map(({ pValue }) => pValue), labels.pValues);
  assertClose(result.pairs.map(({ adjustedPValue }) => adjustedPValue), labels.adjusted);
  assertEquals(
    result.pairs.map(({ better }) => better !== null),
    labels.adjusted.map((p) => p < 0.05),
  );
  const inGroups = result.groups!.flatMap(({ pairs }) => pairs.map((one) => one.adjustedPValue));
  assertClose(inGroups, labels.adjustedInGroups);
  result.models.forEach(({ interval, classes }, i) => {
    assertClose([interval!.low, interval!.high], labels.intervals[i]);
    for (const rate of ["precision", "recall"] as const) {
      assertClose(classes!.map((one) => one[rate]), labels[rate][i]);
    }
  });
  const adjusted = holm(R.holm.given.map((p) => p ?? NaN));
  assertClose(adjusted.map((p) => p || -1), R.holm.adjusted.map((p) => p ?? -1));

  const names = ["v1", "v2", "v3", "v4"], lists = models.map((predicted) => ({ predicted }));
  assertEquals(compareModels({ actual, models: lists }, { names }).pairs, result.pairs);
  assertEquals(
    compareModels(await readPredictions(FILES, { id: "id" }), { names }).pairs,
    result.pairs,
  );
  assertThrows(() => compareModels({ actual, models: [lists[0]] }), TypeError, "several models");
  assertThrows(
    () => compareModels({ actual, models: lists }, { names: ["a"] }),
    TypeError,
    "a name for each",
  );
  assertEquals((await formatReport(result, "csv")).trim().split("\n").length, 1 + 3 * 6);
});

Deno.test("the gate holds each later model against the first", async () => {
  const gate = { id: "id", failIfWorse: true };
  assertEquals(failuresOf(await judged([FILES[0], FILES[3], FILES[1]], gate)), []);
  const failures = failuresOf(await judged([FILES[3], FILES[3], FILES[0]], gate));
  assertEquals(failures.length, 1);
  assertMatch(failures[0], /^Worse: .* v3 falls below v1 .* corrected p/);
  const { requirements } = await judged(FILES, { id: "id", require: ["models.*.value>=0.7"] });
  const accuracies = models.map((one) =>
    one.filter((label, i) => label === actual[i]).length / 160
  );
  assertEquals(requirements!.map(({ met }) => met), accuracies.map((value) => value >= 0.7));
});

const ANSWERS =
  "actual,old,new,text a,b,a,r1 a,a,a,r2 c,a,b,r3 a,a,b,r4 a,a,b,r5 b,b,B,r6 a,b,a,r7";
const COLUMNS = { predicted: "old", against: "new", letterCase: "merge" } as const;

Deno.test("the rows that changed are listed one by one, the newly wrong first", async () => {
  const { changed } = await judged([ANSWERS], { ...COLUMNS, show: ["text"] });
  assertEquals(changed!.map(({ line }) => line), [5, 6, 2, 8, 4]);
  assertEquals(changed![0], {
    line: 5,
    actual: "a",
    a: "a",
    b: "b",
    model: 1,
    shown: { text: "r4" },
  });
  const cut = await judged([ANSWERS], { ...COLUMNS, mistakes: 3 });
  assertEquals(cut.changed!.map(({ line }) => line), [5, 6, 2]);
  const comment = await formatReport(cut, "markdown");
  assertMatch(comment, /\| +5 \| newly wrong \| a +\| a +\| b +\|/);
  assertMatch(comment, /\| c +\| +1 \| undefined \| undefined \|/);
});

Deno.test("a group may lack the class of the metric, and a stored result reads the same", async () => {
  const options = { ...COLUMNS, by: "text", metric: "classes.c.recall", mistakes: 5 };
  const result = await judged([ANSWERS], options);
  assertEquals(result.groups!.map(({ models }) => models[1].value), [
    NaN,
    NaN,
    0,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
  const three = await judged(FILES.slice(0, 3), { id: "id", by: "g", metric: "mcc" });
  for (const one of [result, three]) {
    const stored = JSON.parse(await formatReport(one, "json"));
    assertEquals(await formatReport(stored, "text"), await formatReport(one, "text"));
  }
});

Deno.test("each model can have its own threshold, on its own scale", async () => {
  const file = "actual,old,new 1,0.4,70 1,0.2,60 0,0.1,65 0,0.3,10",
    scores = { score: "old", against: "new" };
  const result = await judged([file], { ...scores, thresholds: [0.35, 60], mistakes: 9 });
  assertEquals(result.changed!.map(({ line, a, b }) => [line, a, b]), [[4, 0, 1], [3, 0, 1]]);
  assertStringIncludes(await formatReport(result, "text"), "0.35 for old and 60 for new");
  const low = await judged([file], { ...scores, thresholds: [0.2, 10], lowerIsPositive: true });
  assertEquals(low.models.map(({ value, threshold }) => [value, threshold]), [[0.5, 0.2], [
    0.25,
    10,
  ]]);
  await assertRejects(
    () => judged([file], { ...scores, thresholds: [1] }),
    TypeError,
    "Each of the 2 models",
  );
});

Deno.test("the note on shared rows covers every file", async () => {
  const files = ["1234", "123", "234"].map((ids) =>
    ["id,actual,predicted", ...[...ids].map((id) => `${id},a,a`)].join(" ")
  );
  const { total, notes } = await judged(files, { id: "id", sharedRows: true });
  assertEquals(total, 2);
  assertMatch(notes.at(-1)!.message, /second file: 1 id \("4"\).* third file: 1 id \("1"\)/);
});
