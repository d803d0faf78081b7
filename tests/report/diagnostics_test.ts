// What a report says of a test for something rare.
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { withFlags } from "../../lib/cli/flags.ts";
import { judge } from "../../lib/cli/judge.ts";
import { documentOf, type Format } from "../../lib/display/document.ts";
import { opened, resultOf } from "../../lib/report/evaluate.ts";
import { ConfusionMatrix, confusionMatrix, evaluate, type Evaluation } from "@confusion/lab";
import { formatReport } from "@confusion/lab/display";
import type { Options } from "../../lib/data/options.ts";

async function written(lines: string, options: Options, format: Format = "text") {
  const file = new Blob([lines.replaceAll(" ", "\n")]);
  const { result } = (await judge([file], options, { names: ["a.csv"], inWords: withFlags }))();
  return [...await documentOf(result, format, "")].join("");
}

const SCREEN = "actual,predicted,n 1,1,45 1,0,5 0,1,248 0,0,4702", COUNT = { count: "n" };

Deno.test("two classes get the diagnostic table, and no averages", async () => {
  const text = await written(SCREEN, { ...COUNT, prevalence: 0.001 });
  // The ends are epiR's, and 0.018 is 0.0009 / (0.0009 + 0.999 × 248 / 4950).
  assertMatch(text, /^sensitivity \(recall\) +45 of 50 +0\.90 +0\.79 to 0\.96$/m);
  assertMatch(text, /^positive likelihood ratio .* 18 +15 to 21$/m);
  assertMatch(text, /^PPV at a prevalence of 0\.1% +0\.018 /m);
  assertMatch(text, /^kappa +0\.25 +0\.\d\d to 0\.\d\d$/m);
  for (const form of [text, await written(SCREEN, COUNT, "html")]) {
    assertEquals(
      form.match(/Jaccard|(micro|macro|weighted) (average|F1)|than the baseline/i),
      null,
    );
  }
  assertMatch(await written(SCREEN, COUNT, "csv"), /jaccard[^]*average,micro/);
});

Deno.test("an infinite ratio reads the same after a trip through JSON", async () => {
  const lines = "actual,predicted,n 1,1,45 1,0,5 0,0,50", text = await written(lines, COUNT);
  assertMatch(text, /LR\+.* infinity +[\d.]+ to infinity/);
  const stored = opened(JSON.parse(await written(lines, COUNT, "json")));
  assertEquals([...await documentOf(stored, "text", "")].join(""), text);
});

Deno.test("a prevalence must be a share of a known class", async () => {
  await assertRejects(() => written(SCREEN, { ...COUNT, prevalence: 5 }), Error, "0.05");
  const pets = "actual,predicted cat,cat dog,cat dog,dog";
  await assertRejects(() => written(pets, { prevalence: 0.1 }), Error, "positive");
  assertMatch(await written(pets, { prevalence: 0.1, positive: "dog" }), /NPV at a prevalence/);
});

Deno.test("good scores at a bad threshold are not called useless", async () => {
  const text = await written("actual,score,n 1,0.2,40 1,0.1,10 0,0.1,950", {
    ...COUNT,
    score: "score",
  });
  assertMatch(text, /at this threshold the model shows no skill\.\n.*ROC AUC is 0\.90 \(95%/);
});

Deno.test("groups get ratios beside their gaps", async () => {
  const lines =
    "g,actual,predicted,n f,1,1,4 f,0,1,2 f,1,0,3 f,0,0,91 m,1,1,10 m,0,1,2 m,1,0,3 m,0,0,85";
  const json = JSON.parse(await written(lines, { ...COUNT, by: "g" }, "json")), { ratios } = json;
  assertEquals([ratios.selectionRate, ratios.equalizedOdds], [0.06 / 0.12, 4 / 7 / (10 / 13)]);
  assertMatch(await formatReport(json, "text"), /^\(ratio\) +0\.50 +0\.74 /m);
});

Deno.test("crowded scores get bins of equal count, and a verdict on their level", async () => {
  // Of each 1,000 rows, the score says that 1 to 10 are positive, and `times` as many are.
  const report = async (times: number) => {
    const rows = Array.from({ length: 10 }, (_, i) => i + 1).flatMap((n) => {
      const positives = Math.round(n * times);
      return [`1,${n / 1000},${positives}`, `0,${n / 1000},${1000 - positives}`];
    });
    const options = { ...COUNT, score: "score" };
    return JSON.parse(await written(`actual,score,n ${rows.join(" ")}`, options, "json"));
  };
  const reports = await Promise.all([5, 1, 0.2].map(report));
  const verdicts = reports.map(({ notes }: { notes: { code: string }[] }) =>
    notes.map(({ code }) => code).filter((code) => code.startsWith("scores-too"))
  );
  assertEquals(verdicts, [["scores-too-low"], [], ["scores-too-high"]]);
  const [{ calibration, equalCountBins, intervals }] = reports;
  assertEquals([calibration.bins.length, equalCountBins.length], [1, 10]);
  for (const id of ["kappa", "rocAuc", "averagePrecision"]) {
    assert(intervals.some(({ metric }: { metric: string }) => metric === id), id);
  }
});

const methodsIn = async (result: Evaluation) =>
  (await formatReport(result, "text")).split("== Methods ==")[1];
const named = (text: string) =>
  ["Wilson", "log method", "Bayes", "trapezoidal", "at or above"].filter((one) =>
    text.includes(one)
  );

Deno.test("the methods paragraph names the methods that the report used, and no others", async () => {
  const matrix = ConfusionMatrix.fromCounts([[80, 20], [10, 90]]);
  const screening = evaluate({ matrix, positive: 1, prevalence: 0.01 });
  assertEquals(named(await methodsIn(screening)), ["Wilson", "log method", "Bayes"]);

  const actual = [1, 0, 1, 0], weights = [1, 2, 1, 0.5];
  const weighted = evaluate({
    matrix: confusionMatrix({ actual, predicted: [1, 1, 0, 0], weights }),
    score: { actual, scores: [9, 6, 4, 1], positive: 1, weights },
    threshold: 5,
  });
  assertEquals(named(await methodsIn(weighted)), ["trapezoidal", "at or above"]);
});

Deno.test("the predictive values at a prevalence are worked out in counts", async () => {
  const matrix = ConfusionMatrix.fromCounts([[80, 20], [10, 90]]);
  const html = [
    ...await documentOf(resultOf({ matrix, positive: 1, prevalence: 0.01 }), "html", ""),
  ].join("");
  assertStringIncludes(html, "PPV = 90 / (90 + 1,980) = 0.0435");
  assertStringIncludes(html, "= 0.9000 / 0.2000 = 4.5000");
});
