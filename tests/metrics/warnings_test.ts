import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as lab from "@confusion/lab";
import { matrixOf, warningsOf } from "./support.ts";

const NEVER_ONE = matrixOf([1, 0, 0, 1], [0, 0, 0, 0]);
const ONE_OF_THREE = matrixOf([1, 1], [1, 1], { labels: [0, 1, 2] });
const SCORES = { actual: [1, 0, 1], scores: [0.4, 0.3, 0.1], positive: 1 };
const EMPTY_MASKS = Array.from({ length: 50 }, () => [0, 0]);
const MASKS = { actual: EMPTY_MASKS, predicted: EMPTY_MASKS, labels: [0, 1], positive: 1 };
const TAGS = lab.multilabel({ actual: [[1, 0], [0, 1]], predicted: [[1, 0], [0, 0]] });
const precisionOfOne = (cm: lab.ConfusionMatrix) => lab.precision(cm, { positive: 1 });

type Call = (options: { zeroDivision?: number }) => unknown;
const DIRECT_CALLS: [Call, string][] = [
  [
    (options) => lab.precision(NEVER_ONE, { positive: 1, ...options }),
    "precision of class 1 is undefined (0/0): it is never predicted",
  ],
  [(options) => lab.recall(ONE_OF_THREE, { average: "macro", ...options }), "classes 0, 2"],
  [(options) => lab.specificity(ONE_OF_THREE, { positive: 1, ...options }), "every sample"],
  [(options) => lab.f1OfMacroAverages(ONE_OF_THREE, options), "recall of classes 0, 2"],
  [(options) => lab.mcc(NEVER_ONE, options), "predicted as one class"],
  [(options) => lab.kappa(ONE_OF_THREE, options), "It is NaN"],
  [(options) => lab.binaryMetrics(NEVER_ONE, { positive: 1, ...options }), "never predicted"],
  [(options) => lab.binaryMetricsFromScores({ ...SCORES, ...options }), "never predicted"],
  [(options) => lab.precision(TAGS, { average: "samples", ...options }), "sample 1"],
  [(options) => lab.segmentation({ ...MASKS, ...options }), "In 50 of 50 images"],
];

Deno.test("each direct call that meets a 0/0 warns once, naming class, cause and remedy", () => {
  for (const [call, cause] of [...DIRECT_CALLS, ...DIRECT_CALLS]) {
    const warnings = warningsOf(() => call({}));
    assertEquals(warnings.length, 1, `${call}`);
    assertStringIncludes(warnings[0], cause);
    assertStringIncludes(warnings[0], "Set zeroDivision");
  }
});

Deno.test("any zeroDivision silences the warning", () => {
  for (const [call] of DIRECT_CALLS) {
    for (const zeroDivision of [0, 1, NaN]) {
      assertEquals(warningsOf(() => call({ zeroDivision })), []);
    }
  }
});

Deno.test("reports, explanations, intervals and sweeps never warn", () => {
  const warnings = warningsOf(() => {
    lab.report(NEVER_ONE);
    lab.report(ONE_OF_THREE);
    lab.explain(lab.precision, NEVER_ONE, { average: "macro" });
    lab.balancedAccuracy(ONE_OF_THREE);
    lab.wilsonInterval(lab.precision, NEVER_ONE, { positive: 1 });
    lab.compare({ actual: [1, 0], a: [0, 0], b: [1, 0], metric: precisionOfOne, resamples: 20 });
    lab.thresholdSweep(SCORES);
    lab.precisionRecallCurve(SCORES);
    assertEquals(lab.bootstrap(NEVER_ONE, precisionOfOne, { resamples: 20 }).undefinedCount, 20);
    assertEquals(lab.bestThreshold({ ...SCORES, metric: lab.precision }).undefinedCount, 1);
    assertEquals(lab.bestThreshold({ ...SCORES, metric: lab.mcc }).undefinedCount, 2);
  });
  assertEquals(warnings, []);
});

Deno.test("F1 comes from the counts, so an undefined precision does not make it warn", () => {
  assertEquals(warningsOf(() => lab.f1(NEVER_ONE, { positive: 1 })), []);
});

Deno.test("warnings come back after a metric has thrown inside a bootstrap", () => {
  assertThrows(() => lab.bootstrap(NEVER_ONE, (cm) => lab.f1(cm, { positive: 9 })));
  assertEquals(warningsOf(() => precisionOfOne(NEVER_ONE)).length, 1);
});

Deno.test("compare counts the resamples in which its metric meets a 0/0, and does not warn", () => {
  // The first model always gives one answer, so its MCC is 0/0 in every resample.
  const input = { actual: [0, 1, 1], a: [1, 1, 1], b: [0, 1, 0], metric: lab.mcc };
  assertEquals(warningsOf(() => lab.compare(input)), []);
  const { resamples, undefinedCount } = lab.compare(input).difference as lab.BootstrapInterval;
  assertEquals([resamples, undefinedCount], [3, 3]);
});
