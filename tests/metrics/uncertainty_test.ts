import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import * as lab from "@confusion/lab";
import * as fc from "fast-check";
import { render } from "@confusion/lab/display";
import { chanceBeyond, criticalT, criticalZ } from "../../lib/metrics/distributions.ts";
import { binomial, resampler } from "../../lib/metrics/fast/resample.ts";
import binomialText from "../fixtures/metrics/binomial.jsonl" with { type: "text" };
import bootstrapText from "../fixtures/metrics/bootstrap.jsonl" with { type: "text" };
import mcnemarText from "../fixtures/metrics/mcnemar.jsonl" with { type: "text" };
import wilsonText from "../fixtures/metrics/wilson.jsonl" with { type: "text" };
import {
  assertClose,
  BLOG,
  eachCase,
  type Loose,
  matrixOf,
  parseCases,
  untyped,
  upTo,
} from "./support.ts";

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

const textOf = async (thing: unknown) => (await render(thing)).text;

/** In each class, `right` samples are right, and `wrong` are taken for the next class. */
function ring(classes: number, right: number, wrong: number) {
  return lab.ConfusionMatrix.fromCounts(
    upTo(classes).map((i) =>
      upTo(classes).map((j) => j === i ? right : j === (i + 1) % classes ? wrong : 0)
    ),
  );
}

Deno.test("an interval holds its own estimate and stays in range, or says why there is none", async () => {
  const row = fc.tuple(fc.nat(7), fc.nat(7), fc.nat(7), fc.integer({ min: 1, max: 30 }));
  const rows = fc.array(row, { minLength: 1, maxLength: 25 });
  await fc.assert(
    fc.property(rows, fc.constantFrom(0.2, 0.95), (rows, level) => {
      const [actual, a, b, frequencies] = upTo(4).map((i) => rows.map((one) => one[i]));
      const cm = lab.confusionMatrix({ actual, predicted: a, frequencies });
      const options = { level, resamples: 30 };
      const intervals = [macroF1, lab.mcc, lab.kappa, lab.accuracy].flatMap((metric) => [
        lab.bootstrap(cm, metric, options),
        lab.compare({ actual, a, b, frequencies, metric, ...options }).difference,
      ]);
      for (const { low, estimate, high, withheld } of intervals) {
        if (withheld) assertEquals([low, high], [NaN, NaN]);
        else assert(low <= estimate && estimate <= high);
      }
      assert(!(intervals[0].low < 0 || intervals[0].high > 1));
    }),
    { seed: 1, numRuns: 25 },
  );
});

Deno.test("where the percentile interval is sound, it is the one that 0.1.0 gave", () => {
  const { low, high } = lab.bootstrap(BLOG, macroF1, { seed: 1 });
  assertEquals([low, high], [0.7163120567375887, 0.948849104859335]);
});

Deno.test("a perfect score has an interval as wide as Wilson's, of as many samples", () => {
  const perfect = ring(2, 20, 0), { low, high } = lab.bootstrap(perfect, lab.accuracy);
  assertClose([low, high], [lab.wilsonInterval(lab.accuracy, perfect).low, 1]);
  const size = lab.bootstrap(perfect, (cm) => cm.total);
  assertClose([size.low, size.high], [40, 40]);
  assert(lab.bootstrap(ring(2, 0, 20), lab.accuracy).high > 0.05);
});

Deno.test("tiny classes cost macro F1 its interval, but not accuracy", async () => {
  const cm = ring(50, 2, 1), interval = lab.bootstrap(cm, macroF1, { resamples: 300 });
  assertEquals([interval.low, interval.high], [NaN, NaN]);
  const shown = "0.6667 (no interval: the classes have fewer than 5 samples each, on average)";
  assertEquals(await textOf(interval), shown);
  assertEquals(await textOf(JSON.parse(JSON.stringify(interval))), shown);
  assertClose(lab.bootstrap(cm, lab.accuracy).low, 0.59, 0.01);
});

/** The old model finds half of the rare class. The new one always says "ok". */
const LAZY = {
  actual: ["ok", "ok", "bad", "bad"],
  a: ["ok", "bad", "bad", "ok"],
  b: ["ok", "ok", "ok", "ok"],
  frequencies: [880, 70, 45, 5],
  names: { a: "old", b: "new" },
};

Deno.test("the verdict is about the chosen metric, and warns if the two usual ones disagree", async () => {
  const byAccuracy = lab.compare(LAZY);
  const byF1 = lab.compare({ ...LAZY, metric: macroF1, metricName: "macro F1" });
  assertEquals([byAccuracy.better, byF1.better, byF1.pValue], ["b", "a", byAccuracy.pValue]);
  assertEquals(byF1.movedMost[0], { label: "bad", support: 50, a: 90 / 165, b: 0 });
  assertStringIncludes(await textOf(byAccuracy), "new is more accurate than old");
  assertStringIncludes(await textOf(byF1), "By macro F1, old scores higher than new");
  for (const result of [byAccuracy, byF1]) {
    assertMatch(await textOf(result), /rises from 0.9250 to 0.9500, but macro F1 falls .* 0.4872/);
  }
  assertThrows(() => untyped.compare({ ...LAZY, names: ["old", "new"] }), Error, "names must be");
});

Deno.test("a verdict, its p-value and its interval always agree", async () => {
  const counts = fc.array(fc.nat(14), { minLength: 8, maxLength: 8 });
  const metrics = fc.constantFrom<Loose>(lab.accuracy, lab.balancedAccuracy, macroF1, lab.mcc);
  const [actual, a, b] = [4, 2, 1].map((bit) => upTo(8).map((kind) => +!!(kind & bit)));
  const verdicts = new Set();
  await fc.assert(
    fc.property(
      counts,
      metrics,
      fc.constantFrom(0.5, 0.95, 0.99),
      fc.boolean(),
      (some, metric, level, isClustered) => {
        const clusters = isClustered ? [0, 1, 2, 3, 4, 5, 0, 1] : undefined;
        const frequencies = some.with(0, some[0] + 1);
        const { better, metricPValue, difference: { low, high } } = lab.compare({
          actual,
          a,
          b,
          frequencies,
          metric,
          level,
          clusters,
        });
        assertEquals(better, low > 0 ? "b" : high < 0 ? "a" : null);
        assertEquals(better !== null, metricPValue < 1 - level);
        verdicts.add(better);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  assertEquals(verdicts.size, 3);
});

Deno.test("10 of 10 positives leave balanced accuracy half of Wilson's doubt about their recall", () => {
  const { intervals } = lab.evaluate({
    matrix: lab.ConfusionMatrix.fromCounts([[980, 10], [0, 10]]),
  });
  const { low } = intervals!.find(({ metric }) => metric === "balancedAccuracy")!;
  assertClose(low, (980 / 990 + 10 / (10 + 1.959964 ** 2)) / 2, 1e-6);
});

Deno.test("a small class is found among many large ones", () => {
  const counts = upTo(40).map((i) => upTo(40).map((j) => i !== j ? 0 : i === 23 ? 10 : 500));
  const { low } = lab.bootstrap(
    lab.ConfusionMatrix.fromCounts(counts),
    (cm) => lab.recall(cm, { positive: 23 }),
  );
  assertClose(low, lab.wilsonInterval({ successes: 10, trials: 10 }).low);
});

Deno.test("a model that flags far more is not called worse for a precision that may be equal", () => {
  // 8 of 12 against 90 of 180. Fisher's exact test gives p = 0.37.
  const { better, metricPValue } = lab.compare({
    actual: [1, 1, 1, 0, 0, 0],
    a: [1, 0, 0, 1, 0, 0],
    b: [1, 1, 0, 1, 1, 0],
    frequencies: [8, 82, 10, 4, 86, 810],
    metric: (cm) => lab.precision(cm, { positive: 1 }),
  });
  assertEquals(better, null);
  assertClose(metricPValue, 0.37, 0.15);
});

Deno.test("a tiny difference is not printed as 0, and a missing interval has its reason", async () => {
  const input = { actual: [1, 1, 0], a: [1, 0, 0], b: [1, 1, 0], frequencies: [5e5, 3, 5e5 - 3] };
  assertMatch(await textOf(lab.compare(input)), /B - A +0\.0000030\n/);
  assertStringIncludes(
    await textOf(lab.compare({ actual: [1], a: [1], b: [0], metric: macroF1 })),
    "no interval: there are too few samples",
  );
});
