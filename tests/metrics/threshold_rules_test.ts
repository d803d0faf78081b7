import { assert, assertEquals, assertThrows } from "@std/assert";
import { bestThreshold, f1, outcomes } from "@confusion/lab";
import { TorchRandom } from "../../lib/random/torch_random.ts";
import fromR from "../fixtures/metrics/thresholds.jsonl" with { type: "text" };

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
