import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { render } from "@confusion/lab/display";
import { assertClose, BLOG, type Loose, untyped, upTo } from "./support.ts";

const macroF1 = (cm: lab.ConfusionMatrix) => lab.f1(cm, { average: "macro" });
const textOf = async (thing: unknown) => (await render(thing)).text;

/** In each class, `right` samples are right, and `wrong` are taken for the next class. */
function ring(classes: number, right: number, wrong: number) {
  return lab.ConfusionMatrix.fromCounts(
    upTo(classes).map((i) =>
      upTo(classes).map((j) => j === i ? right : j === (i + 1) % classes ? wrong : 0)
    ),
  );
}

Deno.test("an interval holds its own estimate and stays in range, or says why there is none", () => {
  const row = fc.tuple(fc.nat(7), fc.nat(7), fc.nat(7), fc.integer({ min: 1, max: 30 }));
  const rows = fc.array(row, { minLength: 1, maxLength: 25 });
  fc.assert(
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

Deno.test("a verdict, its p-value and its interval always agree", () => {
  const counts = fc.array(fc.nat(14), { minLength: 8, maxLength: 8 });
  const metrics = fc.constantFrom<Loose>(lab.accuracy, lab.balancedAccuracy, macroF1, lab.mcc);
  const [actual, a, b] = [4, 2, 1].map((bit) => upTo(8).map((kind) => +!!(kind & bit)));
  const verdicts = new Set();
  fc.assert(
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
