// Draws many test sets from a known truth, and counts how often a 95% interval holds it.
// The table in docs/metrics.md is held to these runs.
import { assert } from "@std/assert";
import * as lab from "@confusion/lab";
import page from "../../docs/metrics.md" with { type: "text" };
import { simulate } from "../../tools/dev/coverage.ts";

type Metric = (cm: lab.ConfusionMatrix) => number;
const macroF1: Metric = (cm) => lab.f1(cm, { average: "macro" });
const recallOfLast: Metric = (cm) => lab.recall(cm, { positive: 1 });
const RUNS = 1000;

/** `measure` gets the counts of one test set, drawn sample by sample in proportion to `shares`. */
function coverage(
  shares: number[],
  size: number,
  truth: number,
  measure: (counts: number[], seed: number) => lab.Interval,
): number {
  const random = new lab.TorchRandom(1);
  let hits = 0;
  for (let run = 0; run < RUNS; run++) {
    const counts = shares.map(() => 0);
    for (const cell of random.multinomial(shares, size, { replacement: true })) counts[cell]++;
    const { low, high } = measure(counts, run);
    if (low <= truth && truth <= high) hits++;
  }
  return hits / RUNS;
}

function square(counts: number[]): lab.ConfusionMatrix {
  const side = Math.sqrt(counts.length);
  const rows = Array.from({ length: side }, (_, i) => counts.slice(i * side, (i + 1) * side));
  return lab.ConfusionMatrix.fromCounts(rows);
}

function wilson(shares: number[], size: number, metric: Metric): number {
  return coverage(
    shares,
    size,
    metric(square(shares)),
    (counts) =>
      metric === lab.accuracy
        ? lab.wilsonInterval(lab.accuracy, square(counts))
        : lab.wilsonInterval(lab.recall, square(counts), { positive: 1 }),
  );
}

function bootstrap(shares: number[], size: number, metric: Metric): number {
  const measure = (counts: number[], seed: number) =>
    lab.bootstrap(square(counts), metric, { seed, resamples: 300 });
  return coverage(shares, size, metric(square(shares)), measure);
}

/** Where the two models differ, b is right 17 times in 22. */
function paired(size: number, metric?: Metric): number {
  const shares = [44, 3, 9, 4, 26, 2, 8, 4];
  const rows = {
    actual: [0, 0, 0, 0, 1, 1, 1, 1],
    a: [0, 0, 1, 1, 1, 1, 0, 0],
    b: [0, 1, 0, 1, 1, 0, 1, 0],
  };
  const [a, b] = [rows.a, rows.b].map((predicted) =>
    (metric ?? lab.accuracy)(
      lab.confusionMatrix({ actual: rows.actual, predicted, frequencies: shares }),
    )
  );
  const measure = (frequencies: number[], seed: number) =>
    lab.compare({ ...rows, frequencies, metric, seed, resamples: 300 }).difference;
  return coverage(shares, size, b - a, measure);
}

const BLOG = [21, 5, 1, 13], NEARLY_PERFECT = [49, 1, 1, 49], RARE = [90, 7, 0.6, 2.4];
const THREE = [40, 5, 3, 4, 25, 3, 2, 3, 15];
const ABOUT_95 = [0.925, 0.975], AT_LEAST_90 = [0.9, 1];

const SETTINGS: [string, () => number, number[]][] = [
  ["Wilson, accuracy 0.85, 40 samples", () => wilson(BLOG, 40, lab.accuracy), ABOUT_95],
  ["Wilson, accuracy 0.98, 40 samples", () => wilson(NEARLY_PERFECT, 40, lab.accuracy), ABOUT_95],
  ["Wilson, recall 0.8, 3% of 200 samples", () => wilson(RARE, 200, recallOfLast), ABOUT_95],
  ["`compare`, accuracy, 40 samples", () => paired(40), ABOUT_95],
  ["`compare`, accuracy, 400 samples", () => paired(400), ABOUT_95],
  ["`compare`, macro F1, 400 samples", () => paired(400, macroF1), ABOUT_95],
  ["Bootstrap, macro F1, 400 samples", () => bootstrap(THREE, 400, macroF1), ABOUT_95],
  ["Bootstrap, MCC, 400 samples", () => bootstrap(BLOG, 400, lab.mcc), ABOUT_95],
  ["Bootstrap, macro F1, 30 samples", () => bootstrap(THREE, 30, macroF1), AT_LEAST_90],
  [
    "Bootstrap, recall 0.8, 3% of 200 samples",
    () => bootstrap(RARE, 200, recallOfLast),
    AT_LEAST_90,
  ],
  [
    "Bootstrap, accuracy 0.98, 40 samples",
    () => bootstrap(NEARLY_PERFECT, 40, lab.accuracy),
    AT_LEAST_90,
  ],
];

for (const [name, simulate, [least, most]] of SETTINGS) {
  Deno.test(`coverage: ${name}`, () => {
    const share = simulate();
    assert(least <= share && share <= most, `${share} is not between ${least} and ${most}`);
    const row = `| ${name} | ${(100 * share).toFixed(1)}% |`;
    assert(page.replace(/ +/g, " ").includes(row), `docs/metrics.md lacks ${row}`);
  });
}

// The plain percentile interval holds the truth in under half of each of these but the first.
const WORLDS = [
  { classes: 4, each: 25, skew: 0, accuracy: 0.99, favoursCommon: false },
  { classes: 30, each: 10, skew: 1.5, accuracy: 0.8, favoursCommon: true },
  { classes: 200, each: 10, skew: 0, accuracy: 0.6, favoursCommon: false },
  { classes: 200, each: 10, skew: 1, accuracy: 0.8, favoursCommon: true },
];

for (const world of WORLDS) {
  Deno.test(`coverage: macro F1, ${JSON.stringify(world)}`, () => {
    const sets = world.classes > 30 ? 20 : 100, { held } = simulate(world, sets);
    assert(held >= 0.9 * sets, `${held} of ${sets}`);
  });
}
