// How often each 95% interval holds the truth, and how often a gate raises a false alarm, by seeded
// simulation. It prints the tables of docs/uncertainty.md. Words choose the rows that contain them.
//
//   deno run tools/dev/coverage.ts [--runs=1000] [word ...]
import * as lab from "../../lib/mod.ts";
import { bootstrapEach } from "../../lib/metrics/11_intervals.ts";
import { compareScores } from "../../lib/metrics/12_comparing.ts";
import { areasAndCurves } from "../../lib/metrics/06_curves.ts";
import { areaIntervals } from "../../lib/metrics/area_intervals.ts";
import { chanceBeyond, lastWhere } from "../../lib/metrics/distributions.ts";

type Metric = (cm: lab.ConfusionMatrix) => number;
type Random = lab.TorchRandom;

/** What one test set showed about each figure: whether it happened, or null if it was withheld. */
type Findings = Record<string, boolean | null>;
type Trial = (random: Random) => Findings;

/** The kinds of sample that can occur, each as [actual, a's answer, b's answer], and their chances. */
type World = { kinds: number[][]; chances: number[] };

/** What a test set is like. */
interface Size {
  rows: number;
  /** Of each class, in any unit. */
  shares: number[];
  clusters?: number;
  /** Whether the first clusters are much larger than the last. */
  isUneven?: boolean;
}

const macroF1: Metric = (cm) => lab.f1(cm, { average: "macro", zeroDivision: 0 });
const mcc: Metric = (cm) => lab.mcc(cm, { zeroDivision: 0 });
const REPORTED: Record<string, Metric> = {
  "balanced accuracy": lab.balancedAccuracy,
  "macro F1": macroF1,
  "weighted F1": (cm) => lab.f1(cm, { average: "weighted", zeroDivision: 0 }),
  "MCC": mcc,
  "kappa": (cm) => lab.kappa(cm, { zeroDivision: 0 }),
};
const COMPARED_ON_CLASSES: Record<string, Metric> = {
  "accuracy": lab.accuracy,
  "balanced accuracy": lab.balancedAccuracy,
  "macro F1": macroF1,
  "MCC": mcc,
};
const COMPARED: Record<string, Metric> = {
  ...COMPARED_ON_CLASSES,
  precision: (cm) => lab.precision(cm, { positive: 1, zeroDivision: 0 }),
};

const sum = (values: number[]): number => values.reduce((a, b) => a + b);
const column = (rows: number[][], place: number): number[] => rows.map((row) => row[place]);
const between = (random: Random, low: number, high: number): number =>
  low + (high - low) * random.nextFloat64();
const drawKinds = (random: Random, chances: number[], count: number): number[] =>
  random.multinomial(chances, count, { replacement: true });

function holds({ low, high, withheld }: lab.Interval, truth: number): boolean | null {
  return withheld ? null : low - 1e-12 <= truth && truth <= high + 1e-12;
}

function each<T, U>(items: Record<string, T>, map: (item: T, at: number) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(items).map(([name, item], i) => [name, map(item, i)]));
}

/** A model's chances of saying 1: for a negative sample, and for a positive one. */
type Rates = [falsePositiveRate: number, recall: number];

function anyRates(random: Random): Rates {
  return [between(random, 0.01, 0.3), between(random, 0.3, 0.99)];
}

const BINARY_KINDS = [0, 1].flatMap((y) => [[y, 0, 0], [y, 0, 1], [y, 1, 0], [y, 1, 1]]);

/** With the chance `alike`, a sample is as hard for one model as for the other. */
function twoClasses({ shares }: Size, a: Rates, b: Rates = a, alike = 0): World {
  const chances = shares.flatMap((share, actual) => {
    const p = a[actual], q = b[actual], both = alike * Math.min(p, q) + (1 - alike) * p * q;
    return [1 - p - q + both, q - both, p - both, both].map((one) => Math.max(0, one) * share);
  });
  return { kinds: BINARY_KINDS, chances };
}

/** One model, whose mistakes favour the large classes in half of the worlds. */
function manyClasses({ shares }: Size, random: Random): World {
  const accuracy = between(random, 0.3, 0.99);
  const pulls = random.nextFloat64() < 0.5 ? shares : shares.map(() => 1), all = sum(pulls);
  const kinds = shares.flatMap((_, actual) => shares.map((_, said) => [actual, said, said]));
  const chances = kinds.map(([actual, said]) =>
    shares[actual] *
    (actual === said ? accuracy : (1 - accuracy) * pulls[said] / (all - pulls[actual]))
  );
  return { kinds, chances };
}

/** A model's matrix in the whole population. */
function trueMatrix({ kinds, chances }: World, model = 1): lab.ConfusionMatrix {
  const [actual, predicted] = [column(kinds, 0), column(kinds, model)];
  return lab.confusionMatrix({ actual, predicted, weights: chances });
}

type TestSet = { actual: number[]; a: number[]; b: number[]; clusters?: number[] };

/** In a cluster, each row becomes a copy of the first with a chance that is drawn from 0 to 1. */
function testSet(rows: number[][], { clusters: count, isUneven }: Size, random: Random): TestSet {
  let clusters: number[] | undefined;
  if (count !== undefined) {
    const copying = random.nextFloat64();
    clusters = rows.map((_, i) => Math.floor(count * (i / rows.length) ** (isUneven ? 2 : 1)));
    for (let i = 1, first = 0; i < rows.length; i++) {
      if (clusters[i] !== clusters[first]) first = i;
      else if (random.nextFloat64() < copying) rows[i] = rows[first];
    }
  }
  return { actual: column(rows, 0), a: column(rows, 1), b: column(rows, 2), clusters };
}

function draw(world: World, size: Size, random: Random): TestSet & { labels?: number[] } {
  const rows = drawKinds(random, world.chances, size.rows).map((kind) => world.kinds[kind]);
  return { ...testSet(rows, size, random), labels: size.shares.length === 2 ? [0, 1] : undefined };
}

/** Any one model: its matrix on a test set, and in the whole population. */
function drawModel(size: Size, random: Random): lab.ConfusionMatrix[] {
  const isBinary = size.shares.length === 2;
  const world = isBinary ? twoClasses(size, anyRates(random)) : manyClasses(size, random);
  const { actual, a: predicted, clusters, labels } = draw(world, size, random);
  return [lab.confusionMatrix({ actual, predicted, clusters, labels }), trueMatrix(world)];
}

/** The intervals of a report. Groups' rates and calibration bins are shares, as recall is. */
function ofReport(size: Size, random: Random): Findings {
  const [cm, truth] = drawModel(size, random);
  const resamples = size.clusters ? 2000 : 300;
  const intervals = bootstrapEach(cm, Object.values(REPORTED), { resamples });
  const ofClass = (rate: typeof lab.recall): boolean | null =>
    holds(lab.wilsonInterval(rate, cm, { positive: 1 }), rate(truth, { positive: 1 }));
  return {
    accuracy: holds(lab.wilsonInterval(lab.accuracy, cm), lab.accuracy(truth)),
    ...each(REPORTED, (metric, i) => holds(intervals[i], metric(truth))),
    ...size.shares.length === 2 && each({ recall: lab.recall, precision: lab.precision }, ofClass),
  };
}

/** The likelihood ratios, whose intervals also give those at another prevalence. */
function ofRatios(size: Size, random: Random): Findings {
  const [found, truth] = drawModel(size, random).map((cm) => lab.diagnostics(cm, { positive: 1 }));
  const ratios = { "LR+": "positiveLikelihoodRatio", "LR−": "negativeLikelihoodRatio" } as const;
  return each(ratios, (ratio) => holds(found[ratio], truth[ratio].estimate));
}

/** The interval of the difference between any two models. */
function ofDifference(size: Size, random: Random): Findings {
  const world = twoClasses(size, anyRates(random), anyRates(random), random.nextFloat64());
  const input = draw(world, size, random);
  const [a, b] = [trueMatrix(world, 1), trueMatrix(world, 2)];
  return each(COMPARED, (metric) => {
    return holds(lab.compare({ ...input, metric }).difference, metric(b) - metric(a));
  });
}

/** Two models with an equal metric, of which one has a lower threshold. Is the new one called worse? */
function ofGate(size: Size, random: Random, newIs: "stricter" | "laxer"): Findings {
  return each(COMPARED, (metric) => {
    const valueAt = (rates: Rates): number => {
      const rows = size.shares.map((share, i) => [share * (1 - rates[i]), share * rates[i]]);
      return metric(lab.ConfusionMatrix.fromCounts(rows));
    };
    const strict: Rates = [between(random, 0.002, 0.1), between(random, 0.1, 0.7)];
    const recall = between(random, strict[1], 0.99), goal = valueAt(strict);
    const lax: Rates = [lastWhere((rate) => valueAt([rate, recall]) > goal, 0, 1), recall];
    const [a, b] = newIs === "laxer" ? [strict, lax] : [lax, strict];
    const input = draw(twoClasses(size, a, b, random.nextFloat64()), size, random);
    return lab.compare({ ...input, metric }).better === "a";
  });
}

/** Two models with one accuracy in every class, whose mistakes are independent. */
function ofGateOnClasses({ shares, rows }: Size, random: Random): Findings {
  const actual = drawKinds(random, shares, rows);
  const accuracy = between(random, 0.3, 0.99);
  const mistake = (truth: number): number =>
    (truth + 1 + random.nextUint32() % (shares.length - 1)) % shares.length;
  const answer = (truth: number) => random.nextFloat64() < accuracy ? truth : mistake(truth);
  const input = { actual, a: actual.map(answer), b: actual.map(answer) };
  return each(COMPARED_ON_CLASSES, (metric) => lab.compare({ ...input, metric }).better === "a");
}

const RECALLS = Array.from({ length: 400 }, (_, i) => (i + 0.5) / 400);

/** In the whole population, given the false positive rate at each of `RECALLS`. */
function trueAveragePrecision(share: number, falsePositiveRates: number[]): number {
  const precisionAt = (recall: number, i: number): number =>
    share * recall / (share * recall + (1 - share) * falsePositiveRates[i]);
  return sum(RECALLS.map(precisionAt)) / RECALLS.length;
}

/**
 * Two models' areas. A negative's score is uniform, and a positive's is u ** power for a uniform u.
 * With `areEqual`, b has a's ROC AUC on a curve of the mirrored shape, and false alarms are counted.
 */
function ofAreas(size: Size, random: Random, areEqual = false): Findings {
  const anyPower = (): number => 1 / between(random, 0.6, 0.97) - 1;
  const powerA = anyPower(), alike = random.nextFloat64(), powerB = areEqual ? powerA : anyPower();
  const prevalence = size.shares[1];
  const rows = Array.from({ length: size.rows }, (_, i) => {
    const isEnd = i === 0 || i === size.rows - 1; // so that both classes occur
    const isPositive = isEnd ? i === 0 : random.nextFloat64() < prevalence;
    const u = random.nextFloat64(), v = random.nextFloat64() < alike ? u : random.nextFloat64();
    if (isPositive) return [1, u ** powerA, areEqual ? v : v ** powerB];
    return [0, u, areEqual ? 1 - (1 - v) ** powerB : v];
  });
  const { actual, a: scores, b, clusters } = testSet(rows, size, random);
  const test = (area: typeof lab.rocAuc) =>
    compareScores({ actual, scores, positive: 1, clusters }, b, area);
  if (areEqual) return { "false alarms": test(lab.rocAuc).better === "a" };
  const [precisionA, precisionB] = [powerA, powerB].map((power) =>
    trueAveragePrecision(prevalence, RECALLS.map((recall) => 1 - (1 - recall) ** power))
  );
  return {
    "ROC AUC": holds(test(lab.rocAuc).difference, 1 / (1 + powerB) - 1 / (1 + powerA)),
    "average precision": holds(test(lab.averagePrecision).difference, precisionB - precisionA),
  };
}

const above = (z: number): number => z < 0 ? 1 - above(-z) : chanceBeyond(Math.min(z, 8)) / 2;
/** For each recall: how far above the positives' mean the threshold lies. */
const CUTS = RECALLS.map((recall) => lastWhere((z) => above(z) > recall, -5, 5));

/** Bell-shaped scores, with a ROC AUC from 0.6 to 0.99. With more classes than two, for each. */
function ofScores(size: Size, random: Random): Findings {
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.nextFloat64())) * Math.cos(between(random, 0, 2 * Math.PI));
  const { shares } = size, lead = between(random, 0.36, 3.3), isBinary = shares.length === 2;
  const rows = drawKinds(random, shares, size.rows)
    .map((actual) => [actual, ...shares.map((_, i) => normal() + (i === actual ? lead : 0))]);
  const { actual, b: ofPositive, clusters } = testSet(rows, size, random);
  if (new Set(actual).size < shares.length) return { "ROC AUC": null, "average precision": null };
  const input = isBinary
    ? { actual, scores: ofPositive, positive: 1, clusters }
    : { actual, scores: rows.map((row) => row.slice(1)), clusters };
  const { rocAuc, averagePrecision } = areaIntervals(input, areasAndCurves(input, 6));
  const rates = CUTS.map((z) => above(z + lead));
  const truths = shares.slice(isBinary ? 1 : 0).map((share) => trueAveragePrecision(share, rates));
  return {
    "ROC AUC": holds(rocAuc, 1 - above(lead / Math.SQRT2)),
    "average precision": holds(averagePrecision, sum(truths) / truths.length),
  };
}

const binary = (prevalence: number): number[] => [1 - prevalence, prevalence];

const BINARY: Record<string, Size> = {
  "30 rows, half positive": { rows: 30, shares: binary(0.5) },
  "50 rows, 5 positives": { rows: 50, shares: binary(0.1) },
  "1,000 rows, 5 positives": { rows: 1000, shares: binary(0.005) },
  "1,000 rows, 10 positives": { rows: 1000, shares: binary(0.01) },
  "300 rows, 30 positives": { rows: 300, shares: binary(0.1) },
  "1,000 rows, half positive": { rows: 1000, shares: binary(0.5) },
  "10 clusters of 10": { rows: 100, shares: binary(0.5), clusters: 10 },
  "20 clusters of 20, 10% positive": { rows: 400, shares: binary(0.1), clusters: 20 },
  "50 uneven clusters of 10": { rows: 500, shares: binary(0.3), clusters: 50, isUneven: true },
};

/** So many classes of that mean size. The i-th has a share in proportion to 1 / i ** skew. */
function skewed(classes: number, mean: number, skew: number, clusters?: number): Size {
  const shares = Array.from({ length: classes }, (_, i) => (i + 1) ** -skew);
  return { rows: classes * mean, shares, clusters };
}

const HARDEST = {
  "30 classes of 10, skew 1.5": skewed(30, 10, 1.5),
  "50 classes of 3, skew 1": skewed(50, 3, 1),
};

const CLASSES = {
  "4 classes of 10, equal": skewed(4, 10, 0),
  "4 classes of 10, skew 1.5": skewed(4, 10, 1.5),
  "4 classes of 25, skew 1": skewed(4, 25, 1),
  "10 classes of 10, equal": skewed(10, 10, 0),
  "10 classes of 10, skew 1.5": skewed(10, 10, 1.5),
  ...HARDEST,
  "200 classes of 10, equal": skewed(200, 10, 0),
  "200 classes of 10, skew 1": skewed(200, 10, 1),
  "4 classes, 20 clusters of 10": skewed(4, 50, 1, 20),
  "30 classes, 100 clusters of 6": skewed(30, 20, 1, 100),
};

const THREE_CLASSES = {
  "3 classes, 60 rows": { rows: 60, shares: [0.6, 0.25, 0.15] },
  "3 classes, 20 clusters of 10": { rows: 200, shares: [0.6, 0.25, 0.15], clusters: 20 },
};

function rowsOf(sizes: typeof BINARY, run: typeof ofReport, suffix = ""): Record<string, Trial> {
  const rows = Object.entries(sizes);
  return Object.fromEntries(rows.map(([name, size]) => [name + suffix, run.bind(null, size)]));
}

/** The tables, and the rows of each. */
export const TABLES = {
  "Report": rowsOf({ ...BINARY, ...CLASSES }, ofReport),
  "Scores": rowsOf({ ...BINARY, ...THREE_CLASSES }, ofScores),
  "Ratios": rowsOf(BINARY, ofRatios),
  "Difference": rowsOf(BINARY, ofDifference),
  "False alarms": {
    ...rowsOf(BINARY, (size, random) => ofGate(size, random, "laxer"), "; laxer"),
    ...rowsOf(BINARY, (size, random) => ofGate(size, random, "stricter"), "; stricter"),
    ...rowsOf(HARDEST, ofGateOnClasses),
  },
  "Areas": rowsOf(BINARY, (...given) => ({ ...ofAreas(...given), ...ofAreas(...given, true) })),
};

/** In what share of the runs that gave an answer it happened, and what share gave none. */
type Frequency = { share: number; withheld: number };

export function simulate(trial: Trial, runs: number): Record<string, Frequency> {
  const random = new lab.TorchRandom(1);
  const results = Array.from({ length: runs }, () => trial(random));
  return each(results[0], (_, at) => {
    const found = results.map((one) => Object.values(one)[at]);
    const count = (value: boolean | null): number => found.filter((one) => one === value).length;
    return { share: count(true) / (runs - count(null)), withheld: count(null) / runs };
  });
}

function cellOf({ share, withheld }: Frequency, decimals: number): string {
  const happened = withheld < 1 ? `${(100 * share).toFixed(decimals)}%` : "";
  return withheld < 0.005 ? happened : `${happened} (${(100 * withheld).toFixed(0)}%)`.trim();
}

if (import.meta.main) {
  const runs = Number(Deno.args.find((arg) => arg.startsWith("--runs="))?.slice(7) ?? 1000);
  const words = Deno.args.filter((arg) => !arg.startsWith("--"));
  const print = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
  for (const [title, rows] of Object.entries(TABLES)) {
    let columns: string[] | undefined;
    for (const [name, trial] of Object.entries(rows)) {
      if (!words.every((word) => `${title} ${name}`.includes(word))) continue;
      const isSlow = title === "Areas" || name.startsWith("200 classes");
      const result = simulate(trial, isSlow ? Math.ceil(0.3 * runs) : runs);
      if (!columns) {
        columns = Object.keys(result);
        console.log();
        print(title, ...columns);
        print("---", ...columns.map(() => "---"));
      }
      const decimalsOf = (figure: string): number => /false alarms/i.test(title + figure) ? 1 : 0;
      print(name, ...columns.map((one) => result[one] ? cellOf(result[one], decimalsOf(one)) : ""));
    }
  }
}
