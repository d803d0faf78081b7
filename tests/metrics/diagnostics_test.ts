import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { ConfusionMatrix, confusionMatrix, diagnostics } from "@confusion/lab";
import { areasAndCurves } from "../../lib/metrics/06_curves.ts";
import { classIntervals } from "../../lib/metrics/11_intervals.ts";
import { areaIntervals } from "../../lib/metrics/area_intervals.ts";
import fromR from "../fixtures/metrics/diagnostics.jsonl" with { type: "text" };
import quantiles from "../fixtures/metrics/quantile_bins.jsonl" with { type: "text" };
import { assertClose, eachCase, type Loose, parseCases, untyped, upTo } from "./support.ts";

const ends = ({ estimate, low, high }: lab.Interval) => [estimate, low, high];
const of = (counts: number[][], more = {}) =>
  diagnostics(ConfusionMatrix.fromCounts(counts), { positive: 1, ...more });
const areas = (input: lab.BinaryScores | lab.ClassScores) =>
  areaIntervals(input, areasAndCurves(input, 2));

Deno.test("the diagnostic table equals epiR's", () => {
  eachCase(parseCases(fromR).filter((one) => one.counts), 8, ({ counts, level, expected }) => {
    const found: Loose = of(counts, { level });
    for (const name in expected) assertClose(ends(found[name]), expected[name], 1e-9, name);
  });
});

Deno.test("at the sample's own prevalence, the predictive values are the sample's", async () => {
  const cell = fc.nat(50);
  await fc.assert(
    fc.property(cell, cell, cell, cell, (tn, fp, fn, tp) => {
      fc.pre(tp + fn > 0 && tn + fp > 0);
      const prevalence = (tp + fn) / (tp + fn + tn + fp);
      const { atPrevalence } = of([[tn, fp], [fn, tp]], { prevalence }),
        { ppv, npv, ppvInterval, npvInterval } = atPrevalence!;
      assertClose([ppv, npv], [tp / (tp + fp), tn / (tn + fn)]);
      for (const { estimate, low, high, withheld } of [ppvInterval, npvInterval]) {
        assert(withheld ? Number.isNaN(estimate) : low <= estimate && estimate <= high);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("an empty cell gets Haldane's half in the interval, and not in the estimate", () => {
  const { positiveLikelihoodRatio: plus, negativeLikelihoodRatio: minus } = of([[10, 0], [0, 5]]);
  const reach = (a: number, b: number) => 1.959964 * Math.sqrt(1 / a - 1 / 6 + 1 / b - 1 / 11);
  assertEquals([plus.estimate, plus.high, minus.estimate, minus.low], [Infinity, Infinity, 0, 0]);
  assertClose(plus.low, 5.5 / 6 / (0.5 / 11) / Math.exp(reach(5.5, 0.5)), 1e-6);
  assertClose(minus.high, 0.5 / 6 / (10.5 / 11) * Math.exp(reach(0.5, 10.5)), 1e-6);
  assertStringIncludes(of([[10, 0], [5, 0]]).positiveLikelihoodRatio.withheld!, "undefined");
});

Deno.test("no answer is not a negative answer", () => {
  const cm = confusionMatrix({
    actual: [1, 1, 1, 0, 0, 0],
    predicted: [1, 0, 9, 1, 0, 9],
    frequencies: [6, 1, 3, 2, 4, 4],
    ignore: 9,
  });
  const found = diagnostics(cm, { positive: 1 });
  assertClose(
    [found.sensitivity, found.specificity, found.npv, found.negativeLikelihoodRatio]
      .map(({ estimate }) => estimate),
    [6 / 10, 4 / 10, 4 / 5, 1 / 4],
  );
});

Deno.test("weights withhold every interval, and clusters widen them", () => {
  const weighted = of([[1.5, 0.5], [1, 3]], { prevalence: 0.5 });
  assertClose(ends(weighted.sensitivity), [0.75, NaN, NaN]);
  assertStringIncludes(weighted.atPrevalence!.ppvInterval.withheld!, "weighted");

  const rows = upTo(40), actual = rows.map((i) => i % 2), frequencies = rows.map(() => 10);
  const predicted = rows.map((i) => (i + +(i < 10)) % 2);
  const cm = confusionMatrix({ actual, predicted, frequencies, clusters: rows });
  // Each cluster is ten copies of one row, so it is worth one sample.
  const found: Loose = diagnostics(cm, { positive: 1 }), single: Loose = of([[15, 5], [5, 15]]);
  for (const name of ["sensitivity", "npv", "positiveLikelihoodRatio"]) {
    assertClose(ends(found[name]), ends(single[name]), 1e-9, name);
  }
  const { precision, recall } = classIntervals(cm)[1];
  assertEquals(precision, lab.wilsonInterval(lab.precision, cm, { positive: 1 }));
  assertEquals(recall, lab.wilsonInterval(lab.recall, cm, { positive: 1 }));

  const scores = rows.map((i) => i + 15 * actual[i]), input = { actual, scores, positive: 1 };
  const width = (more: object) => {
    const { low, high } = areas({ ...input, frequencies, ...more }).rocAuc;
    return high - low;
  };
  assert(width({ clusters: rows }) > 2.5 * width({}));
});

Deno.test("diagnostics guesses no class, and takes no percentage", () => {
  const cm = ConfusionMatrix.fromCounts([[1, 2], [3, 4]]);
  assertThrows(() => untyped.diagnostics(cm), TypeError, "{ positive: 1 }");
  assertThrows(() => diagnostics(cm, { positive: 1, prevalence: 5 }), RangeError, "write 0.01");
});

Deno.test("with many samples, the interval of ROC AUC is pROC's by DeLong", () => {
  eachCase(
    parseCases(fromR).filter((one) => one.every),
    2,
    ({ every, rocAuc: [low, auc, high] }) => {
      const actual = upTo(20_000).map((i) => +(i % every === 0));
      const scores = actual.map((truth, i) => i * 7919 % 5003 + 2000 * truth);
      assertClose(ends(areas({ actual, scores, positive: 1 }).rocAuc), [auc, low, high], 1e-4);
    },
  );
});

Deno.test("a count stands for as many rows in the interval of a mean over classes", () => {
  const actual = upTo(12).map((i) => i % 3);
  const scores = actual.map((truth, i) =>
    upTo(3).map((c) => (i * 7 + c * 5) % 11 + 4 * +(c === truth))
  );
  const thrice = <T>(list: T[]) => list.flatMap((one) => [one, one, one]);
  assertClose(
    ends(areas({ actual, scores, frequencies: actual.map(() => 3) }).rocAuc),
    ends(areas({ actual: thrice(actual), scores: thrice(scores) }).rocAuc),
  );
});

Deno.test("bins of equal count equal scikit-learn's, with ties and counts too", () => {
  eachCase(parseCases(quantiles), 40, ({ input, meanScore, observed }) => {
    const { bins } = lab.calibration({ ...input, strategy: "quantile" });
    assertClose(
      bins.map((bin) => [bin.meanScore, bin.observed]),
      meanScore.map((one: number, i: number) => [one, observed[i]]),
    );
  });
  const input = { actual: [0, 1, 0, 1], scores: [0.1, 0.2, 0.3, 0.4], positive: 1, bins: 2 };
  const { bins } = lab.calibration({
    ...input,
    weights: [0.3, 0.1, 0.1, 0.2],
    strategy: "quantile",
  });
  assertClose(bins.map(({ count }) => count), [0.4, 0.3]);
  assertThrows(
    () => untyped.calibration({ ...input, strategy: "equal" }),
    RangeError,
    "quantile",
  );
});
