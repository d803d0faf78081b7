import { assert, assertEquals, assertThrows } from "@std/assert";
import * as lab from "@confusion/lab";
import { bestThreshold, f1, outcomes } from "@confusion/lab";
import binaryText from "../fixtures/metrics/binary_scores.jsonl" with { type: "text" };
import classText from "../fixtures/metrics/class_scores.jsonl" with { type: "text" };
import { TorchRandom } from "../../lib/random/torch_random.ts";
import fromR from "../fixtures/metrics/thresholds.jsonl" with { type: "text" };
import { assertClose, eachCase, type Loose, parseCases, untyped } from "./support.ts";

const BINARY = parseCases(binaryText), ROWS = parseCases(classText);

Deno.test("both curves equal scikit-learn's, point by point", () => {
  eachCase(BINARY, 150, (one) => {
    const roc = lab.rocCurve(one.input), curve = lab.precisionRecallCurve(one.input);
    assertClose(roc.thresholds, [Infinity, ...one.thresholds], 0);
    assertClose(curve.thresholds, [Infinity, ...one.thresholds], 0);
    assertClose(roc.falsePositiveRate, one.falsePositiveRate);
    assertClose(roc.truePositiveRate, one.truePositiveRate);
    assertClose(curve.precision, one.precision);
    assertClose(curve.recall, one.recall);
    assertClose(roc.rocAuc, one.values.rocAuc);
    assertClose(curve.averagePrecision, one.values.averagePrecision);
    assertClose(curve.prevalence, one.precision.at(-1));
  });
});

Deno.test("binary areas and losses equal scikit-learn's and torchmetrics'", () => {
  eachCase(BINARY, 150, ({ input, values, torchmetrics = {} }) => {
    for (const name in values) assertClose(untyped[name](input), values[name], 1e-12, name);
    for (const name in torchmetrics) assertClose(untyped[name](input), torchmetrics[name], 1e-6);
  });
});

Deno.test("float32 scores are clipped at float32's rounding step, as in scikit-learn", () => {
  eachCase(BINARY.filter((one) => "float32LogLoss" in one), 100, ({ input, float32LogLoss }) => {
    const scores = Float32Array.from(input.scores);
    assertClose(lab.logLoss({ ...input, scores }), float32LogLoss, 1e-6 * (1 + float32LogLoss));
  });
});

Deno.test("the sweep has scikit-learn's matrix at every threshold", () => {
  eachCase(BINARY, 150, ({ input, matrices }) => {
    const steps = lab.thresholdSweep(input)
      .map(({ matrix, positive }) => lab.outcomes(matrix, { positive }));
    assertEquals(steps.map(({ tn, fp, fn, tp }) => [tn, fp, fn, tp]), matrices);
  });
});

Deno.test("the best threshold is the highest of those that a full search finds", () => {
  eachCase(BINARY, 150, ({ input, bestF1, bestMcc, matrices, thresholds }) => {
    assertClose(lab.bestThreshold({ ...input, metric: lab.f1 }).value, bestF1);
    assertClose(lab.bestThreshold({ ...input, metric: lab.mcc }).value, bestMcc);
    const metric = (cm: lab.ConfusionMatrix, { positive }: Loose) =>
      lab.fBeta(cm, { positive, beta: 1 });
    assertClose(lab.bestThreshold({ ...input, metric }).value, bestF1);

    const costs = matrices.map(([, fp, fn]: number[]) => 2 * fp + 3 * fn);
    const best = lab.bestThreshold({ ...input, costs: { fp: 2, fn: 3 } });
    assertEquals(best.value, Math.min(...costs));
    assertEquals(best.threshold, [Infinity, ...thresholds][costs.indexOf(best.value)]);
  });
});

Deno.test("the four binary metrics from scores equal scikit-learn's", () => {
  const twoClasses = BINARY.filter(({ input }) => new Set(input.actual).size === 2);
  eachCase(twoClasses, 100, ({ input, threshold, atThreshold }) => {
    assertClose(Object.values(lab.binaryMetricsFromScores({ ...input, threshold })), atThreshold);
  });
});

Deno.test("one-vs-rest areas equal scikit-learn's and torchmetrics'", () => {
  eachCase(ROWS, 80, ({ input, areas, torchmetrics }) => {
    for (const average in areas) {
      const values = [lab.rocAuc, lab.averagePrecision].map((area) => area({ ...input, average }));
      assertClose(values, areas[average], 1e-12, average);
      if (torchmetrics) assertClose(values, torchmetrics[average], 1e-6, average);
    }
  });
});

Deno.test("losses, top-k and argmax of rows equal scikit-learn's and NumPy's", () => {
  eachCase(ROWS, 80, ({ input, logLoss, brierScore, topK, argmax }) => {
    assertClose(lab.logLoss(input), logLoss);
    assertClose(lab.brierScore(input), brierScore);
    assertClose(topK.map((_: number, i: number) => lab.topKAccuracy({ ...input, k: i + 1 })), topK);
    assertEquals(lab.argmax(input.scores), argmax);
    const { labels } = input;
    if (labels) {
      assertEquals(
        lab.argmax(input.scores, { labels }),
        argmax.map((i: number) => labels[i]),
      );
    }
  });
});

Deno.test("a float32 score meets the threshold rounded to float32", () => {
  const scores = Float32Array.of(0.7, 0.1); // the first is a little under 0.7
  assertEquals(lab.classify(scores, { threshold: 0.7 }), [1, 0]);
  assertEquals(lab.classify([...scores], { threshold: 0.7 }), [0, 0]);
  const input = { actual: [1, 0], scores, positive: 1, threshold: 0.7 };
  assertEquals(lab.binaryMetricsFromScores(input).recall, 1);
});

Deno.test("the binary metrics need no sample of the other class", () => {
  for (const positive of [1, 0, "yes", true]) {
    const input = { actual: [positive, positive], scores: [0.9, 0.1], positive };
    const expected = { accuracy: 0.5, precision: 1, recall: 0.5, f1: 2 / 3 };
    assertEquals(lab.binaryMetricsFromScores(input), expected);
  }
});

Deno.test("BigInt labels, as polars gives them, work with a BigInt positive class", () => {
  const input = { actual: BigInt64Array.of(1n, 0n, 0n), scores: [0.9, 0.6, 0.1], positive: 1n };
  assertEquals(untyped.thresholdSweep(input)[2].matrix.counts, [[1, 1], [0, 1]]);
  assertEquals(untyped.rocCurve(input).positive, 1);
});

Deno.test("huge and tiny weights change no area", () => {
  for (const weight of [1e-200, 1e200]) {
    const weights = [weight, weight, weight, weight];
    const input = { actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1, weights };
    assertClose([lab.rocAuc(input), lab.averagePrecision(input)], [3 / 4, 5 / 6]);
  }
});

Deno.test("each rule chooses one of the points that pROC's coords finds best", () => {
  const cases = fromR.trim().split("\n").map((line) => JSON.parse(line));
  assertEquals(cases.length, 16);
  for (const { input, rules } of cases) {
    for (const [rule, points] of Object.entries<number[][]>(rules)) {
      const choose = () => outcomes(bestThreshold({ ...input, rule }).matrix, { positive: 1 });
      if (points.length === 0) assertThrows(choose, RangeError, "no threshold has a precision");
      else assert(points.map(String).includes(`${choose().tp},${choose().fp}`), rule);
    }
  }
});

type Counts = Record<"tp" | "fp" | "tn" | "fn", number>;

/** In whole numbers, so that ties are exact. The higher list wins; false is below the floor. */
const MERITS: Record<string, (counts: Counts) => number[] | false> = {
  "youden": ({ tp, fp, tn, fn }) => [tp * (tn + fp) - fp * (tp + fn)],
  "f1": ({ tp, fp, fn }) => [2 * tp / (2 * tp + fp + fn)],
  "fn=0.3, fp=0.1": ({ fp, fn }) => [-fp - 3 * fn],
  "fp=50,fn=1": ({ fp, fn }) => [-50 * fp - fn],
  "recall>=0.7": ({ tp, tn, fn }) => 10 * tp >= 7 * (tp + fn) && [tn, tp],
  "Sensitivity >= 100%": ({ tp, tn, fn }) => fn === 0 && [tn, tp],
  "specificity>=0.8": ({ tp, fp, tn }) => 5 * tn >= 4 * (tn + fp) && [tp, tn],
  "precision>=0.6": ({ tp, fp }) => tp > 0 && 5 * tp >= 3 * (tp + fp) && [tp, -fp],
};

Deno.test("each rule equals brute force: any scale, either direction, counts and weights", () => {
  const random = new TorchRandom(21), below = (n: number) => Math.floor(random.nextFloat64() * n);
  const seen = new Set<string>();
  for (let trial = 0; trial < 100; trial++) {
    const length = trial % 20 === 0 ? 300 : 2 + below(14), scale = [1, 1e-9, 1e7][trial % 3];
    const actual = Array.from({ length }, (_, i) => i < 2 ? i : below(2));
    const lowerIsPositive = below(2) === 1, sign = lowerIsPositive ? -1 : 1, kind = below(3);
    const scores = actual.map((truth) => (below(8) + sign * truth - 4) * scale);
    const repeats = actual.map((_, i) => kind === 0 ? 1 : below(4) + +(i < 2));
    const amounts = [{}, { frequencies: repeats }, { weights: repeats.map((n) => n / 10) }][kind];
    const observed = scores.filter((_, i) => repeats[i] > 0).sort((a, b) => sign * (b - a));
    for (const [rule, meritOf] of Object.entries(MERITS)) {
      const ranked = [sign * Infinity, ...observed].flatMap((threshold) => {
        const counts = { tp: 0, fp: 0, tn: 0, fn: 0 };
        actual.forEach((truth, i) => {
          const isFlagged = sign * scores[i] >= sign * threshold;
          counts[isFlagged ? truth ? "tp" : "fp" : truth ? "fn" : "tn"] += repeats[i];
        });
        const merit = meritOf(counts);
        return merit ? [{ threshold, merit }] : [];
      }).sort((a, b) => b.merit[0] - a.merit[0] || b.merit[1] - a.merit[1] || 0);
      const choose = () =>
        bestThreshold({ actual, scores, positive: 1, ...amounts, lowerIsPositive, rule });
      seen.add(!ranked[0] ? "refused" : isFinite(ranked[0].threshold) ? "score" : "nobody");
      if (!ranked[0]) assertThrows(choose, RangeError, "The highest is");
      else assertEquals(choose().threshold, ranked[0].threshold, `${rule}, trial ${trial}`);
    }
  }
  assertEquals(seen.size, 3);
});

const INPUT = { actual: [1, 0, 1, 0], scores: [10, 20, 30, 40], positive: 1 };

Deno.test("a metric takes lowerIsPositive too, and a rule gives its figure", () => {
  const input = { ...INPUT, lowerIsPositive: true };
  const { threshold, value } = bestThreshold({ ...input, metric: f1 });
  assertEquals([threshold, value], [30, 4 / 5]);
  assertEquals(bestThreshold({ ...input, rule: "youden" }).value, 1 / 2);
});

Deno.test("a rule that is wrongly written is refused with the right form", () => {
  for (
    const [rule, advice] of [
      ["best", "youden, f1, costs"],
      ["recall>0.9", "recall>=0.95"],
      ["recall>=95", "write 0.95"],
      ["fp=1,fp=2", "fp=5,fn=100"],
      ["fp=-1,fn=2", "0 or more"],
      ["fp=0,fn=0", "not both 0"],
    ]
  ) assertThrows(() => bestThreshold({ ...INPUT, rule }), RangeError, advice);
});
