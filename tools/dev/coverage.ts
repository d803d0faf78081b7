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
type Trial = (random: Random) => Record<string, boolean | null>;

/** The kinds of sample that can occur, each as [actual, a's answer, b's answer], and their chances. */
interface World {
  kinds: number[][];
  chances: number[];
}

/** The size of a test set. With `clusters`, its rows fall into so many. */
interface Size {
  rows: number;
  clusters?: number;
  /** Whether the first clusters are much larger than the last. */
  isUneven?: boolean;
}

const OF_ALL: Record<string, Metric> = {
  "balanced accuracy": lab.balancedAccuracy,
  "macro F1": (cm) => lab.f1(cm, { average: "macro", zeroDivision: 0 }),
  "weighted F1": (cm) => lab.f1(cm, { average: "weighted", zeroDivision: 0 }),
  "MCC": (cm) => lab.mcc(cm, { zeroDivision: 0 }),
  "kappa": (cm) => lab.kappa(cm, { zeroDivision: 0 }),
};
const precision: Metric = (cm) => lab.precision(cm, { positive: 1, zeroDivision: 0 });
const COMPARED: Record<string, Metric> = {
  "accuracy": lab.accuracy,
  "balanced accuracy": lab.balancedAccuracy,
  "macro F1": OF_ALL["macro F1"],
  "MCC": OF_ALL.MCC,
  "precision": precision,
};

const between = (random: Random, low: number, high: number): number =>
  low + (high - low) * random.nextFloat64();

function holds({ low, high, withheld }: lab.Interval, truth: number): boolean | null {
  return withheld ? null : low - 1e-12 <= truth && truth <= high + 1e-12;
}

function each<T, U>(
  items: Record<string, T>,
  valueOf: (item: T, index: number) => U,
): Record<string, U> {
  return Object.fromEntries(
    Object.entries(items).map(([name, item], i) => [name, valueOf(item, i)]),
  );
}

/** A model's chances of saying 1: for a negative sample, and for a positive one. */
type Rates = [falsePositiveRate: number, recall: number];

const anyRates = (
  random: Random,
): Rates => [between(random, 0.01, 0.3), between(random, 0.3, 0.99)];

/** Two classes. With the chance `alike`, a sample is as hard for one model as for the other. */
function twoClasses(prevalence: number, a: Rates, b: Rates = a, alike = 0): World {
  const kinds = [0, 1].flatMap((actual) =>
    [[0, 0], [0, 1], [1, 0], [1, 1]].map((said) => [actual, ...said])
  );
  const chances = kinds.map(([actual, first, second]) => {
    const p = a[actual], q = b[actual], both = alike * Math.min(p, q) + (1 - alike) * p * q;
    const answers = first && second
      ? both
      : first
      ? p - both
      : second
      ? q - both
      : 1 - p - q + both;
    return Math.max(0, answers) * (actual ? prevalence : 1 - prevalence);
  });
  return { kinds, chances };
}

/** The i-th class has a share in proportion to 1 / i ** skew. Mistakes may favour large classes. */
function manyClasses(
  classes: number,
  skew: number,
  accuracy: number,
  favoursLarge: boolean,
): World {
  const shares = Array.from({ length: classes }, (_, i) => (i + 1) ** -skew);
  const pulls = shares.map((share) => favoursLarge ? share : 1),
    all = pulls.reduce((a, b) => a + b);
  const kinds = shares.flatMap((_, actual) => shares.map((_, said) => [actual, said, said]));
  const chances = kinds.map(([actual, said]) =>
    shares[actual] *
    (actual === said ? accuracy : (1 - accuracy) * pulls[said] / (all - pulls[actual]))
  );
  return { kinds, chances };
}

/** A model's matrix in the whole population. */
function trueMatrix({ kinds, chances }: World, model = 1): lab.ConfusionMatrix {
  const [actual, predicted] = [0, model].map((place) => kinds.map((kind) => kind[place]));
  return lab.confusionMatrix({ actual, predicted, weights: chances });
}

/** In a cluster, each row is a copy of the first with a chance that is drawn from 0 to 1. */
function cluster<T>(
  rows: T[],
  { clusters: count, isUneven }: Size,
  random: Random,
): number[] | undefined {
  if (count === undefined) return undefined;
  const copying = random.nextFloat64();
  const clusters = rows.map((_, i) => Math.floor(count * (i / rows.length) ** (isUneven ? 2 : 1)));
  for (let i = 1, first = 0; i < rows.length; i++) {
    if (clusters[i] !== clusters[first]) first = i;
    else if (random.nextFloat64() < copying) rows[i] = rows[first];
  }
  return clusters;
}

function draw({ kinds, chances }: World, size: Size, random: Random) {
  const rows = random.multinomial(chances, size.rows, { replacement: true }).map((kind) =>
    kinds[kind]
  );
  const clusters = cluster(rows, size, random);
  const [actual, a, b] = [0, 1, 2].map((place) => rows.map((row) => row[place]));
  return { actual, a, b, clusters };
}

/** The intervals of a report. Groups' rates and calibration bins are shares, as recall is. */
function ofReport(worldOf: (random: Random) => World, size: Size): Trial {
  return (random) => {
    const world = worldOf(random), truth = trueMatrix(world);
    const { actual, a: predicted, clusters } = draw(world, size, random);
    const labels = truth.labels.length === 2 ? [0, 1] : undefined;
    const cm = lab.confusionMatrix({ actual, predicted, clusters, labels });
    const intervals = bootstrapEach(cm, Object.values(OF_ALL), {
      resamples: clusters ? 2000 : 300,
    });
    const ofClass = labels ? { recall: lab.recall, precision: lab.precision } : {};
    return {
      accuracy: holds(lab.wilsonInterval(lab.accuracy, cm), lab.accuracy(truth)),
      ...each(OF_ALL, (metric, i) => holds(intervals[i], metric(truth))),
      ...each(
        ofClass as Record<string, typeof lab.recall>,
        (rate) =>
          holds(lab.wilsonInterval(rate, cm, { positive: 1 }), rate(truth, { positive: 1 })),
      ),
    };
  };
}

/** The interval of the difference between any two models. */
function ofDifference(prevalence: number, size: Size): Trial {
  return (random) => {
    const world = twoClasses(prevalence, anyRates(random), anyRates(random), random.nextFloat64());
    const input = { ...draw(world, size, random), labels: [0, 1] };
    return each(
      COMPARED,
      (metric) =>
        holds(
          lab.compare({ ...input, metric }).difference,
          metric(trueMatrix(world, 2)) - metric(trueMatrix(world)),
        ),
    );
  };
}

/** Two models with an equal metric, of which one has a lower threshold. Is the new one called worse? */
function ofGate(prevalence: number, size: Size, newIs: "stricter" | "laxer"): Trial {
  return (random) =>
    each(COMPARED, (metric) => {
      const valueAt = (rates: Rates): number => metric(trueMatrix(twoClasses(prevalence, rates)));
      const strict: Rates = [between(random, 0.002, 0.1), between(random, 0.1, 0.7)];
      const recall = between(random, strict[1], 0.99), goal = valueAt(strict);
      const lax: Rates = [lastWhere((rate) => valueAt([rate, recall]) > goal, 0, 1), recall];
      const [a, b] = newIs === "laxer" ? [strict, lax] : [lax, strict];
      const input = draw(twoClasses(prevalence, a, b, random.nextFloat64()), size, random);
      return lab.compare({ ...input, labels: [0, 1], metric }).better === "a";
    });
}

/** Two models with one accuracy in every class, whose mistakes are independent. */
function ofGateOnClasses(classes: number, skew: number, rows: number): Trial {
  return (random) => {
    const shares = Array.from({ length: classes }, (_, i) => (i + 1) ** -skew);
    const actual = random.multinomial(shares, rows, { replacement: true }),
      accuracy = between(random, 0.3, 0.99);
    const answer = (truth: number): number =>
      random.nextFloat64() < accuracy
        ? truth
        : (truth + 1 + random.nextUint32() % (classes - 1)) % classes;
    const input = { actual, a: actual.map(answer), b: actual.map(answer) },
      { precision: _, ...metrics } = COMPARED;
    return each(metrics, (metric) => lab.compare({ ...input, metric }).better === "a");
  };
}

/**
 * A negative's score is uniform, and a positive's is u ** (1 / skill) for a uniform u. With
 * `areEqual`, b has a's ROC AUC on a curve of the mirrored shape, and the false alarms are counted.
 */
function ofAreas(prevalence: number, size: Size, areEqual = false): Trial {
  const STEPS = 400, grid = Array.from({ length: STEPS }, (_, i) => (i + 0.5) / STEPS);
  return (random): ReturnType<Trial> => {
    const skillA = 1 / between(random, 0.6, 0.97) - 1, alike = random.nextFloat64();
    const skillB = areEqual ? skillA : 1 / between(random, 0.6, 0.97) - 1;
    const scoreOf = [
      (actual: number, u: number) => actual ? u ** skillA : u,
      (actual: number, u: number) =>
        areEqual ? actual ? u : 1 - (1 - u) ** skillB : actual ? u ** skillB : u,
    ];
    const rows = Array.from({ length: size.rows }, (_, i) => {
      const actual = i === 0 ? 1 : i === size.rows - 1 ? 0 : +(random.nextFloat64() < prevalence);
      const u = random.nextFloat64(), v = random.nextFloat64() < alike ? u : random.nextFloat64();
      return [actual, scoreOf[0](actual, u), scoreOf[1](actual, v)];
    });
    const clusters = cluster(rows, size, random);
    const [actual, scores, others] = [0, 1, 2].map((place) => rows.map((row) => row[place]));
    const test = (area: typeof lab.rocAuc) =>
      compareScores({ actual, scores, positive: 1, clusters }, others, area);
    if (areEqual) return { "false alarms": test(lab.rocAuc).better === "a" };
    // At a recall of r, the false positive rate is 1 − (1 − r) ** skill.
    const truePrecision = (skill: number): number =>
      grid.reduce(
        (sum, r) =>
          sum + prevalence * r / (prevalence * r + (1 - prevalence) * (1 - (1 - r) ** skill)),
        0,
      ) / STEPS;
    return {
      "ROC AUC": holds(test(lab.rocAuc).difference, 1 / (1 + skillB) - 1 / (1 + skillA)),
      "average precision": holds(
        test(lab.averagePrecision).difference,
        truePrecision(skillB) - truePrecision(skillA),
      ),
    };
  };
}

/** The likelihood ratios, whose intervals also give those at another prevalence. */
function ofRatios(prevalence: number, size: Size): Trial {
  return (random) => {
    const world = twoClasses(prevalence, anyRates(random));
    const { actual, a: predicted, clusters } = draw(world, size, random);
    const cm = lab.confusionMatrix({ actual, predicted, clusters, labels: [0, 1] });
    const [found, truth] = [cm, trueMatrix(world)].map((one) =>
      lab.diagnostics(one, { positive: 1 })
    );
    return each(
      { "LR+": "positiveLikelihoodRatio", "LR−": "negativeLikelihoodRatio" } as const,
      (ratio) => holds(found[ratio], truth[ratio].estimate),
    );
  };
}

/** Bell-shaped scores, with a ROC AUC from 0.6 to 0.99. With more shares than two, for each class. */
function ofScores(shares: number[], size: Size): Trial {
  const normal = (random: Random): number =>
    Math.sqrt(-2 * Math.log(1 - random.nextFloat64())) *
    Math.cos(2 * Math.PI * random.nextFloat64());
  const above = (z: number): number => z < 0 ? 1 - above(-z) : chanceBeyond(Math.min(z, 8)) / 2;
  // For recalls from 0 to 1: how far above the positives' mean the threshold lies.
  const cuts = Array.from({ length: 400 }, (_, i) => (i + 0.5) / 400)
    .map((recall) => ({ recall, z: lastWhere((z) => above(z) > recall, -5, 5) }));
  return (random) => {
    const lead = between(random, 0.36, 3.3), isBinary = shares.length === 2;
    const rows = random.multinomial(shares, size.rows, { replacement: true }).map((actual) => (
      { actual, scores: shares.map((_, i) => normal(random) + (i === actual ? lead : 0)) }
    ));
    const clusters = cluster(rows, size, random), actual = rows.map((row) => row.actual);
    if (new Set(actual).size < shares.length) return { "ROC AUC": null, "average precision": null };
    const input = isBinary
      ? { actual, scores: rows.map(({ scores }) => scores[1]), positive: 1, clusters }
      : { actual, scores: rows.map(({ scores }) => scores), clusters };
    const { rocAuc, averagePrecision } = areaIntervals(input, areasAndCurves(input, 6));
    const precisions = (isBinary ? [shares[1]] : shares).flatMap((share) =>
      cuts.map(({ recall, z }) => 1 / (1 + (1 - share) * above(z + lead) / (share * recall)))
    );
    return {
      "ROC AUC": holds(rocAuc, 1 - above(lead / Math.SQRT2)),
      "average precision": holds(
        averagePrecision,
        precisions.reduce((a, b) => a + b) / precisions.length,
      ),
    };
  };
}

/** Each size of test set with two classes: its name, its share of positives, and its rows. */
const SIZES: [string, number, Size][] = [
  ["30 rows, half positive", 0.5, { rows: 30 }],
  ["50 rows, 5 positives", 0.1, { rows: 50 }],
  ["1,000 rows, 5 positives", 0.005, { rows: 1000 }],
  ["1,000 rows, 10 positives", 0.01, { rows: 1000 }],
  ["300 rows, 30 positives", 0.1, { rows: 300 }],
  ["1,000 rows, half positive", 0.5, { rows: 1000 }],
  ["10 clusters of 10", 0.5, { rows: 100, clusters: 10 }],
  ["20 clusters of 20, 10% positive", 0.1, { rows: 400, clusters: 20 }],
  ["50 uneven clusters of 10", 0.3, { rows: 500, clusters: 50, isUneven: true }],
];

/** Classes, their mean size, and the skew of their shares. */
const CLASSES = [
  [4, 10, 0],
  [4, 10, 1.5],
  [4, 25, 1],
  [10, 10, 0],
  [10, 10, 1.5],
  [30, 10, 1.5],
  [50, 3, 1],
  [200, 10, 0],
  [200, 10, 1],
];
const nameOf = ([classes, each, skew]: number[]): string =>
  `${classes} classes of ${each}, ${skew ? `skew ${skew}` : "equal"}`;

function ofClasses([classes, each, skew]: number[], clusters?: number): Trial {
  const worldOf = (random: Random): World =>
    manyClasses(classes, skew, between(random, 0.3, 0.99), random.nextFloat64() < 0.5);
  return ofReport(worldOf, { rows: classes * each, clusters });
}

const bySize = (
  trialOf: (prevalence: number, size: Size) => Trial,
  suffix = "",
): Record<string, Trial> =>
  Object.fromEntries(
    SIZES.map(([name, prevalence, size]) => [name + suffix, trialOf(prevalence, size)]),
  );

/** The tables, and the rows of each. */
export const TABLES = {
  "Report": {
    ...bySize((prevalence, size) =>
      ofReport((random) => twoClasses(prevalence, anyRates(random)), size)
    ),
    ...Object.fromEntries(CLASSES.map((one) => [nameOf(one), ofClasses(one)])),
    "4 classes, 20 clusters of 10": ofClasses([4, 50, 1], 20),
    "30 classes, 100 clusters of 6": ofClasses([30, 20, 1], 100),
  } as Record<string, Trial>,
  "Scores": {
    ...bySize((prevalence, size) => ofScores([1 - prevalence, prevalence], size)),
    "3 classes, 60 rows": ofScores([0.6, 0.25, 0.15], { rows: 60 }),
    "3 classes, 20 clusters of 10": ofScores([0.6, 0.25, 0.15], { rows: 200, clusters: 20 }),
  } as Record<string, Trial>,
  "Ratios": bySize(ofRatios),
  "Difference": bySize(ofDifference),
  "False alarms": {
    ...bySize((prevalence, size) => ofGate(prevalence, size, "laxer"), "; laxer"),
    ...bySize((prevalence, size) => ofGate(prevalence, size, "stricter"), "; stricter"),
    "30 classes of 10, skew 1.5": ofGateOnClasses(30, 1.5, 300),
    "50 classes of 3, skew 1": ofGateOnClasses(50, 1, 150),
  } as Record<string, Trial>,
  "Areas": bySize((prevalence, size) => (random) => ({
    ...ofAreas(prevalence, size)(random),
    ...ofAreas(prevalence, size, true)(random),
  })),
};

/** For each figure: in what share of the runs that gave an answer it happened, and how many gave none. */
export function simulate(
  trial: Trial,
  runs: number,
): Record<string, { share: number; withheld: number }> {
  const random = new lab.TorchRandom(1),
    results = Array.from({ length: runs }, () => trial(random));
  return Object.fromEntries(
    Object.keys(results[0]).map((name) => {
      const count = (value: boolean | null): number =>
        results.filter((one) => one[name] === value).length;
      return [name, { share: count(true) / (runs - count(null)), withheld: count(null) / runs }];
    }),
  );
}

if (import.meta.main) {
  const runs = Number(Deno.args.find((arg) => arg.startsWith("--runs="))?.slice(7) ?? 1000);
  const words = Deno.args.filter((arg) => !arg.startsWith("--"));
  const percent = (share: number, digits: number): string => `${(100 * share).toFixed(digits)}%`;
  for (const [title, rows] of Object.entries(TABLES)) {
    let columns: string[] | undefined;
    for (const [name, trial] of Object.entries(rows)) {
      if (!words.every((word) => `${title} ${name}`.includes(word))) continue;
      const isSlow = title === "Areas" || name.startsWith("200 classes");
      const result = simulate(trial, isSlow ? Math.ceil(0.3 * runs) : runs);
      if (!columns) {
        columns = Object.keys(result);
        console.log(
          `\n| ${title} | ${columns.join(" | ")} |\n|${" --- |".repeat(columns.length + 1)}`,
        );
      }
      const cells = columns.map((column) => [result[column], column] as const).map((
        [one, column],
      ) =>
        !one ? "" : [
          one.withheld < 1 && percent(one.share, /false alarms/i.test(title + column) ? 1 : 0),
          one.withheld >= 0.005 && `(${percent(one.withheld, 0)})`,
        ].filter(Boolean).join(" ")
      );
      console.log(`| ${name} | ${cells.join(" | ")} |`);
    }
  }
}
