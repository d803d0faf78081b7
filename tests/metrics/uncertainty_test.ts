import { assert, assertEquals, assertNotEquals } from "@std/assert";
import * as lab from "@confusion/lab";
import { chanceBeyond, criticalT, criticalZ } from "../../lib/metrics/distributions.ts";
import { binomial, resampler } from "../../lib/metrics/fast/resample.ts";
import binomialText from "../fixtures/metrics/binomial.jsonl" with { type: "text" };
import bootstrapText from "../fixtures/metrics/bootstrap.jsonl" with { type: "text" };
import mcnemarText from "../fixtures/metrics/mcnemar.jsonl" with { type: "text" };
import wilsonText from "../fixtures/metrics/wilson.jsonl" with { type: "text" };
import { assertClose, BLOG, eachCase, matrixOf, parseCases } from "./support.ts";

const macroF1 = (cm: lab.ConfusionMatrix) => lab.f1(cm, { average: "macro" });

/** So many samples that both get right, only a, only b, and neither. */
const pairs = (frequencies: number[]) => (
  { actual: [1, 1, 1, 1], a: [1, 1, 0, 0], b: [1, 0, 1, 0], frequencies }
);

Deno.test("Wilson intervals equal SciPy's", () => {
  eachCase(parseCases(wilsonText), 60, ({ input, low, high }) => {
    const interval = lab.wilsonInterval(input);
    assertClose([interval.low, interval.high], [low, high]);
  });
});

Deno.test("the Wilson interval of a metric is that of its two counts", () => {
  const { low, high } = lab.wilsonInterval(lab.accuracy, BLOG);
  assertClose([low, high], [0.7093, 0.9294], 5e-5);
  const shares = [
    [lab.precision, 13, 18],
    [lab.recall, 13, 14],
    [lab.specificity, 21, 26],
    [lab.negativePredictiveValue, 21, 22],
    [lab.jaccard, 13, 19],
  ] as const;
  for (const [metric, successes, trials] of shares) {
    assertEquals(
      lab.wilsonInterval(metric, BLOG, { positive: 1, level: 0.9 }),
      lab.wilsonInterval({ successes, trials, level: 0.9 }),
    );
  }
});

Deno.test("the Wilson interval of 0/0 is all of 0 to 1", () => {
  assertEquals(
    lab.wilsonInterval(lab.precision, matrixOf([1, 0], [0, 0]), { positive: 1 }),
    { estimate: NaN, low: 0, high: 1, level: 0.95 },
  );
});

Deno.test("McNemar's p equals SciPy's exact binomial test, also far in the tail", () => {
  eachCase(parseCases(mcnemarText), 50, ({ onlyA, onlyB, pValue }) => {
    const result = lab.compare(pairs([4, onlyA, onlyB, 2]));
    assertClose(result.pValue, pValue, Math.min(1e-12, 1e-10 * pValue));
    assertEquals(
      [result.bothRight, result.onlyA, result.onlyB, result.bothWrong, result.total],
      [4, onlyA, onlyB, 2, onlyA + onlyB + 6],
    );
  });
});

Deno.test("models that never disagree give p = 1, and Wilson's bound on how often they might", () => {
  const { pValue, difference: { estimate, low, high } } = lab.compare(pairs([34, 0, 0, 6]));
  const reach = 1.959963984540054 ** 2 / (40 + 1.959963984540054 ** 2);
  assertClose([pValue, estimate, low, high], [1, 0, -reach, reach]);
});

Deno.test("where every sample is disputed, the interval of b − a is close to Clopper and Pearson's", () => {
  // SciPy: binomtest(12, 15).proportion_ci(). The doubt about the share can only lower the gain.
  const { a, b, difference: { low, high } } = lab.compare(pairs([0, 3, 12, 0]));
  assertClose([a, b, (high + 1) / 2], [0.2, 0.8, 0.956688], 1e-7);
  assertClose((low + 1) / 2, 0.5191089, 1e-3);
});

Deno.test("with many samples, both intervals of a gain in accuracy are the textbook's", () => {
  const input = pairs([7000, 900, 1100, 1000]);
  const reach = 1.959964 * Math.sqrt((0.2 - 0.02 ** 2) / 10_000);
  for (const metric of [lab.accuracy, (cm: lab.ConfusionMatrix) => lab.accuracy(cm)]) {
    const { low, high } = lab.compare({ ...input, metric }).difference;
    assertClose([low, high], [0.02 - reach, 0.02 + reach], 0.02 * reach);
  }
});

Deno.test("critical values equal those of a table of Student's t", () => {
  const values = [4, 9, 19, 120].map((freedom) => criticalT(criticalZ(0.95), freedom));
  assertClose(values, [2.776, 2.262, 2.093, 1.98], 0.015);
  assertClose(chanceBeyond(2.575829), 0.01, 1e-7);
});

Deno.test("a custom metric sees each model's matrix, and row order does not move its interval", () => {
  const random = new lab.TorchRandom(1);
  const [actual, a, b] = [0, 1, 2].map(() =>
    random.multinomial([5, 3, 1], 90, { replacement: true }).map((i) => "xyz"[i])
  );
  const result = lab.compare({ actual, a, b, metric: macroF1, resamples: 200 });
  assertEquals(result.metric, "custom");
  assertEquals([result.a, result.b], [a, b].map((model) => macroF1(matrixOf(actual, model))));
  assertEquals(result.difference.estimate, result.b - result.a);
  const reversed = { actual: actual.toReversed(), a: a.toReversed(), b: b.toReversed() };
  assertEquals(lab.compare({ ...reversed, metric: macroF1, resamples: 200 }), result);
  const { difference, metricPValue } = lab.compare({ actual, a, b: a, metric: macroF1 });
  assertClose([difference.estimate, difference.low, metricPValue], [0, -difference.high, 1]);
});

Deno.test("the binomial sampler passes a chi-squared test against SciPy's distribution", () => {
  const random = new lab.TorchRandom(1), draws = 40_000;
  eachCase(parseCases(binomialText), 16, ({ trials, chance, upTo: edges, shares, critical }) => {
    const seen: number[] = edges.map(() => 0);
    for (let i = 0; i < draws; i++) {
      const successes = binomial(trials, chance, random);
      seen[edges.findIndex((edge: number) => successes <= edge)]++;
    }
    const statistic = seen
      .reduce((sum, count, i) => sum + (count - draws * shares[i]) ** 2 / (draws * shares[i]), 0);
    assert(statistic < critical, `${statistic} is not below ${critical}`);
  });
});

Deno.test("resampled cells, large and small, have the multinomial's mean and variance", () => {
  const counts = [1, 500, 0, 2, 40, 5, 6, 1], total = 555, draws = 20_000;
  const samples = Array.from({ length: draws }, resampler(counts, new lab.TorchRandom(2)));
  assert(samples.every((drawn) => drawn.reduce((sum, count) => sum + count) === total));
  counts.forEach((count, cell) => {
    const mean = (of: (gap: number) => number) =>
      samples.reduce((sum, drawn) => sum + of(drawn[cell] - count), 0) / draws;
    const variance = count * (1 - count / total);
    assertClose(mean((gap) => gap), 0, 4 * Math.sqrt(variance / draws));
    assertClose(mean((gap) => gap ** 2), variance, 0.05 * variance);
  });
});

Deno.test("resampling cells gives the interval that SciPy gets from resampling samples", () => {
  eachCase(parseCases(bootstrapText), 4, ({ counts, level, low, high }) => {
    const cm = lab.ConfusionMatrix.fromCounts(counts);
    const interval = lab.bootstrap(cm, macroF1, { level, resamples: 20_000 });
    assertClose([interval.low, interval.high], [low, high], 0.025 * (high - low));
  });
});

Deno.test("a bootstrap follows its seed, and copes with a trillion samples", () => {
  const run = (seed: number) => lab.bootstrap(BLOG, macroF1, { seed, resamples: 200 });
  assertEquals(run(1), run(1));
  assertNotEquals(run(1), run(2));
  const huge = lab.ConfusionMatrix.fromCounts([[4e11, 1e11], [1e11, 4e11]]);
  const { low, high } = lab.bootstrap(huge, lab.accuracy);
  assertClose(high - low, 2 * 1.96 * Math.sqrt(0.8 * 0.2 / 1e12), 1e-7);
});

Deno.test("a bootstrap counts the resamples that meet a 0/0, and leaves NaN out", () => {
  const rare = lab.ConfusionMatrix.fromCounts([[39, 0], [0, 1]]);
  const run = (zeroDivision?: number) =>
    lab.bootstrap(rare, (m) => lab.recall(m, { positive: 1, zeroDivision }));
  assertClose(run().undefinedCount / 2000, (39 / 40) ** 40, 0.04);
  const { low, high, undefinedCount } = run(NaN);
  assertClose([low, high], [lab.wilsonInterval({ successes: 1, trials: 1 }).low, 1]);
  assertEquals(undefinedCount, run().undefinedCount);
});
