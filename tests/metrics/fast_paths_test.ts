// Long inputs take tuned loops that the stored cases are too short to reach. These hold them to
// the plainest possible code.
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { outcomeOfCell } from "../../lib/metrics/01_matrix.ts";
import { resampler } from "../../lib/metrics/fast/resample.ts";
import { highestFirst, sortScores } from "../../lib/metrics/fast/sort.ts";
import { rankAny, rankScores, roomFor } from "../../lib/metrics/06_curves.ts";
import { assertClose, draw, type Loose, matrixOf, upTo } from "./support.ts";

function assertCounts(actual: Loose[], predicted: Loose[], Kind: Loose, options: Loose = {}): void {
  const cm = matrixOf(Kind.from(actual), Kind.from(predicted), options);
  const kept = [...actual.keys()].filter((i) => actual[i] !== options.ignore);
  const labels = [...new Set(kept.flatMap((i) => [actual[i], predicted[i]]))]
    .sort((a, b) => a < b ? -1 : 1);
  const counts = labels.map(() => labels.map(() => 0));
  for (const i of kept) {
    counts[labels.indexOf(actual[i])][labels.indexOf(predicted[i])] += options.weights?.[i] ?? 1;
  }
  assertEquals([cm.labels, cm.counts], [labels, counts]);
}

const BigInts = {
  from: (values: number[]) => BigInt64Array.from(values, (value) => BigInt(value)),
};
const KINDS: [Loose, Loose[]][] = [
  [Int32Array, [0, 1, 15, 16, 255]],
  [Int32Array, [-(2 ** 31), -129, -128, -1, 0, 256, 1919, 1920, 2 ** 31 - 1]],
  [Uint8Array, [0, 1, 2, 255]],
  [Int8Array, [-128, -1, 1]],
  [Uint32Array, [0, 2 ** 31, 2 ** 32 - 1]],
  [Float32Array, [0, 1, 2]],
  [Float64Array, [1, 2 ** 32 + 1, -(2 ** 40)]],
  [BigInts, [-100, 0, 1]],
  [Array, [-100, 0, 3, 1024, 2 ** 32 + 3]], // some share a slot
  [Array, Array.from({ length: 70 }, (_, i) => i)],
  [Array, [false, true]],
  [Array, ["", "cat", "cot", "cut", "c", "猫", "__proto__"]], // three share their length and ends
];

Deno.test("every kind of list counts as a plain loop does", async () => {
  const lengths = fc.constantFrom(31, 1024, 1025, 2000);
  for (const [Kind, values] of KINDS) {
    const check = (length: number, seed: number, weighted: boolean, ignoring: boolean) => {
      // The last class is predicted only late.
      const early = draw(values.slice(0, -1), length - 9, seed + 1);
      assertCounts(draw(values, length, seed), [...early, ...draw(values, 9, seed + 2)], Kind, {
        weights: weighted ? draw([0, 0.5, 2], length, seed + 3) : undefined,
        ignore: ignoring ? values.at(-1) : undefined,
      });
    };
    await fc.assert(fc.property(lengths, fc.nat(), fc.boolean(), fc.boolean(), check), {
      seed: 1,
      numRuns: 10,
    });
  }
});

Deno.test("long Int32Arrays count rightly, also if a late label leaves the fast range", () => {
  const [actual, predicted] = [1, 2].map((seed) => draw([0, 1, 9, 255], 20_001, seed));
  assertCounts(actual, predicted, Int32Array);
  assertCounts(actual, predicted, Uint8Array, { ignore: 255 });
  for (const late of [256, -1, 65_536]) assertCounts(actual, predicted.with(-1, late), Int32Array);
});

Deno.test("long typed masks count as their plain twins do, with the labels of every image", () => {
  const masks = (seed: number) =>
    [[3, 7, 255], [0, 7, 255], [3, 300]].map((labels) => draw(labels, 17_000, seed));
  const [actual, predicted] = [masks(1), masks(2)];
  const [typed, plain] = [[Uint8Array, Int32Array, Uint16Array], [Array, Array, Array]].map(
    (kinds: Loose) => {
      const [a, b] = [actual, predicted].map((all) => all.map((mask, i) => kinds[i].from(mask)));
      const { matrix, images } = lab.segmentation({
        actual: a,
        predicted: b,
        ignore: 255,
        average: "micro",
      });
      return [matrix.labels, matrix.counts, images];
    },
  );
  assertEquals(typed, plain);
});

Deno.test("a class predicted for ignored samples counts once it is predicted for another", () => {
  for (const [Kind, [none, a, b]] of [[Uint8Array, [9, 0, 1]], [Array, ["-", "a", "b"]]] as Loose) {
    const actual = Array.from({ length: 5000 }, (_, i) => i % 2 ? a : none);
    const predicted = actual.map((label) => label === none ? b : a);
    assertCounts(actual, predicted, Kind, { ignore: none });
    assertCounts(actual, predicted.with(4001, b), Kind, { ignore: none });
  }
});

Deno.test("a bad label deep in a long list is refused with its position", () => {
  const spoilt: [Loose, Loose, Loose[]][] = [
    [Int32Array, 1, [2]],
    [Float32Array, 1, [1.5, NaN, Infinity]],
    [Array, 1, [1.5, null, undefined, "1", true, [1]]],
    [Array, "a", ["b", "", null, 1]],
  ];
  for (const [Kind, good, bad] of spoilt) {
    const list = Array(20_000).fill(good);
    for (const value of bad) {
      const lists = [Kind.from(list), Kind.from(list.with(19_321, value))] as const;
      assertThrows(() => matrixOf(...lists, { labels: [good] }), Error, "predicted[19321]");
    }
  }
});

Deno.test("a score that is not finite, deep in a long list, is refused with its position", () => {
  const actual = upTo(5000).map((i) => i % 2), good = new lab.TorchRandom(1).uniform(5000, -1, 1);
  for (const Kind of [Float32Array, Float64Array]) {
    for (const bad of [NaN, -NaN, Infinity, -Infinity]) {
      for (const place of [4320, 4321]) {
        const scores = new Kind(good.with(place, bad));
        assertThrows(() => lab.rocAuc({ actual, scores, positive: 1 }), Error, `scores[${place}]`);
      }
    }
  }
});

Deno.test("the radix sort ranks float32 scores as the built-in sort does", async () => {
  const floats = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { size: "large" });
  const check = (values: number[], seed: number) => {
    const random = new lab.TorchRandom(seed);
    const scores = draw([0, -0, ...values, ...random.uniform(500, -1, 1)], 4000, seed);
    const actual = random.rand(4000).map((unit) => +(unit < 0.4));
    const [fast, plain] = [Float32Array.from(scores), scores]
      .map((list) => JSON.stringify(lab.rocCurve({ actual, scores: list, positive: 1 })));
    assertEquals(fast, plain);
  };
  await fc.assert(fc.property(floats, fc.nat(), check), { seed: 1, numRuns: 8 });
});

Deno.test("ranking leaves the user's scores as they were", () => {
  const scores = Float32Array.from(new lab.TorchRandom(1).rand(3000)), before = scores.slice();
  lab.rocAuc({ actual: draw([0, 1], 3000, 2), scores, positive: 1 });
  assertEquals(scores, before);
});

const RUNS = { seed: 1, numRuns: 25 };
const WEIGHTS = [0, 0.1, 0.7, 3];

function plainCounts(actual: number[], predicted: number[], weights?: number[]) {
  const labels = [...new Set([...actual, ...predicted])].sort((a, b) => a - b);
  const counts = labels.map(() => labels.map(() => 0));
  actual.forEach((label, i) =>
    counts[labels.indexOf(label)][labels.indexOf(predicted[i])] += weights?.[i] ?? 1
  );
  return { labels, counts };
}

/** Sizes on both sides of the switch between a grid and a list of cells. */
const pairs = fc.record({
  length: fc.constantFrom(40, 255, 256, 1000),
  classCount: fc.constantFrom(2, 12, 13, 32, 70),
  seed: fc.nat(),
  weighted: fc.boolean(),
}).map(({ length, classCount, seed, weighted }) => {
  const [actual, predicted] = [seed, seed + 1].map((from) => draw(upTo(classCount), length, from));
  return { actual, predicted, weights: weighted ? draw(WEIGHTS, length, seed + 2) : undefined };
});

Deno.test("counting gives what a plain loop gives, to the last digit of a weight", async () => {
  const check = (input: Loose) => {
    const { labels, counts } = lab.confusionMatrix(input);
    const plain = plainCounts(input.actual, input.predicted, input.weights);
    assertEquals(JSON.stringify({ labels, counts }), JSON.stringify(plain));
  };
  await fc.assert(fc.property(pairs, check), RUNS);
});

Deno.test("the outcomes from the filled cells are those of outcomeOfCell", async () => {
  const flat = (classes: Loose[]) => classes.map(Object.values);
  const check = (input: Loose) => {
    const cm = lab.confusionMatrix(input);
    const plain = cm.labels.map((label, positive) => {
      const one = { label, tp: 0, fp: 0, tn: 0, fn: 0 };
      cm.counts.forEach((row, i) =>
        row.forEach((count, j) => one[outcomeOfCell(i, j, positive)] += count)
      );
      return { ...one, support: one.tp + one.fn };
    });
    assertClose(flat(lab.outcomesByClass(cm)), flat(plain), input.weights ? 1e-8 : 0);
  };
  await fc.assert(fc.property(pairs, check), { ...RUNS, numRuns: 12 });
});

Deno.test("masks count as a plain loop counts their pixels", async () => {
  const check = ({ actual, predicted }: Loose) => {
    const imagesOf = (pixels: number[]) => [pixels.slice(0, 10), pixels.slice(10)];
    const masksOf = (pixels: number[]) => {
      const [small, large] = imagesOf(pixels);
      return [[small.slice(0, 5), small.slice(5)], Uint8Array.from(large)];
    };
    const { matrix, images } = lab.segmentation({
      actual: masksOf(actual),
      predicted: masksOf(predicted),
      average: "micro",
    });
    assertEquals(
      JSON.stringify(matrix.counts),
      JSON.stringify(plainCounts(actual, predicted).counts),
    );
    const right = imagesOf(actual.map((label: number, i: number) => +(label === predicted[i])));
    assertEquals(
      images.map((image) => image.pixelAccuracy),
      right.map((marks) => marks.filter(Boolean).length / marks.length),
    );
  };
  await fc.assert(fc.property(pairs, check), RUNS);
});

Deno.test("rankAny gives the steps of rankScores, also in memory that was used before", async () => {
  const check = (length: number, distinct: number, Kind: Loose, seed: number) => {
    const samples = {
      scores: Kind.from(draw(new lab.TorchRandom(seed).uniform(distinct, -2, 2), length, seed)),
      isPositive: Uint8Array.from(draw([0, 0, 1], length, seed + 1)),
      amounts: seed % 3 === 0 ? draw(WEIGHTS, length, seed + 2) : undefined,
    };
    const room = roomFor(samples);
    rankAny({ ...samples, scores: samples.scores.map((score: number) => score * score) }, room);
    const [fast, plain] = [rankAny(samples, room), rankScores(samples)]
      .map((one) => [one.positives, one.negatives, one.thresholds, one.tp, one.fp].join(";"));
    assertEquals(fast, plain);
  };
  const lengths = fc.constantFrom(201, 1500, 3500), ties = fc.constantFrom(1, 9, 8000);
  const kinds = fc.constantFrom<Loose>(Float32Array, Float64Array, Array);
  await fc.assert(fc.property(lengths, ties, kinds, fc.nat(), check), RUNS);
});

Deno.test("the order of scores is that of a stable sort, even for the last bits", () => {
  for (const size of [1, 2, 64, 3000]) {
    const lastBits = draw(upTo(9000), size, 2);
    const scores = draw([0, -0, 0.5, -0.5, 1e300], size, 1)
      .map((score, i) => score * (1 + lastBits[i] * 2 ** -52));
    assertEquals([...highestFirst(scores)], upTo(size).sort((a, b) => scores[b] - scores[a]));
  }
});

Deno.test("sorting gives the order of the built-in sort", async () => {
  const floats = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { size: "large" });
  const check = (values: number[], seed: number) => {
    const scores = Float32Array.from(draw([0, -0, 1, -1, ...values], 3000, seed));
    assertEquals([...sortScores(scores.slice())], [...scores.toSorted()]);
    // Float64s that differ only in their last bits, in short runs and in long ones.
    const noise = new lab.TorchRandom(seed).rand(3000);
    const close = Float64Array.from(scores, (score, i) => score * (1 + 1e-9 * noise[i]));
    assertEquals([...sortScores(close.slice())], [...close.toSorted()]);
  };
  await fc.assert(fc.property(floats, fc.nat(), check), RUNS);
});

Deno.test("resampling cells has the mean and spread of drawing the samples one by one", async () => {
  const rounds = 2000;
  const check = (counts: number[], seed: number) => {
    const samples = counts.flatMap((count, cell) => Array(count).fill(cell));
    const byCell = resampler(counts, new lab.TorchRandom(seed));
    const picks = draw(samples, samples.length * rounds, seed + 1);
    const fast = upTo(rounds).map(() => byCell());
    const plain = upTo(rounds).map(() => counts.map(() => 0));
    picks.forEach((cell, i) => plain[i % rounds][cell]++);
    assert(fast.every((drawn) => drawn.reduce((a, b) => a + b) === samples.length));
    counts.forEach((count, cell) => {
      const variance = count * (1 - count / samples.length);
      for (const [power, tolerance] of [[1, 0.15 * Math.sqrt(variance)], [2, 0.3 * variance]]) {
        const [a, b] = [fast, plain]
          .map((all) =>
            all.reduce((sum, drawn) => sum + (drawn[cell] - count) ** power, 0) / rounds
          );
        assertAlmostEquals(a, b, tolerance);
      }
    });
  };
  const cells = fc.array(fc.constantFrom(1, 5, 6, 70), { minLength: 2, maxLength: 4 });
  await fc.assert(fc.property(cells, fc.nat(), check), { ...RUNS, numRuns: 5 });
});
