import { assertEquals, assertStringIncludes } from "@std/assert";
import { ConfusionMatrix, confusionMatrix, evaluate, type Evaluation } from "@confusion/lab";
import { formatReport } from "@confusion/lab/display";
import { documentOf } from "../../lib/display/document.ts";
import { resultOf } from "../../lib/report/evaluate.ts";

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
