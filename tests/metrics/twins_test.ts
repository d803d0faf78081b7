// Each tuned loop of lib/metrics/fast/ against the plainest code that gives the same result.
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { outcomeOfCell } from "../../lib/metrics/01_matrix.ts";
import { resampler } from "../../lib/metrics/fast/resample.ts";
import { highestFirst, sortScores } from "../../lib/metrics/fast/sort.ts";
import { rankAny, rankScores, roomFor } from "../../lib/metrics/06_curves.ts";
import { assertClose, draw, type Loose, upTo } from "./support.ts";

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

Deno.test("counting gives what a plain loop gives, to the last digit of a weight", () => {
  const check = (input: Loose) => {
    const { labels, counts } = lab.confusionMatrix(input);
    const plain = plainCounts(input.actual, input.predicted, input.weights);
    assertEquals(JSON.stringify({ labels, counts }), JSON.stringify(plain));
  };
  fc.assert(fc.property(pairs, check), RUNS);
});

Deno.test("the outcomes from the filled cells are those of outcomeOfCell", () => {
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
  fc.assert(fc.property(pairs, check), { ...RUNS, numRuns: 12 });
});

Deno.test("masks count as a plain loop counts their pixels", () => {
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
  fc.assert(fc.property(pairs, check), RUNS);
});

Deno.test("rankMany gives the steps of rankScores, also in memory that was used before", () => {
  const check = (length: number, distinct: number, Kind: Loose, seed: number) => {
    const samples = {
      scores: Kind.from(draw(new lab.TorchRandom(seed).uniform(distinct, -2, 2), length, seed)),
      isPositive: Uint8Array.from(draw([0, 0, 1], length, seed + 1)),
    };
    const room = roomFor(samples);
    rankAny({ ...samples, scores: samples.scores.map((score: number) => score * score) }, room);
    const [fast, plain] = [rankAny(samples, room), rankScores(samples)]
      .map((one) => [one.positives, one.negatives, one.thresholds, one.tp, one.fp].join(";"));
    assertEquals(fast, plain);
  };
  const lengths = fc.constantFrom(201, 1500, 3500), ties = fc.constantFrom(1, 9, 8000);
  const kinds = fc.constantFrom<Loose>(Float32Array, Float64Array, Array);
  fc.assert(fc.property(lengths, ties, kinds, fc.nat(), check), RUNS);
});

Deno.test("the order of scores is that of a stable sort, even for the last bits", () => {
  for (const size of [1, 2, 64, 3000]) {
    const lastBits = draw(upTo(9000), size, 2);
    const scores = draw([0, -0, 0.5, -0.5, 1e300], size, 1)
      .map((score, i) => score * (1 + lastBits[i] * 2 ** -52));
    assertEquals([...highestFirst(scores)], upTo(size).sort((a, b) => scores[b] - scores[a]));
  }
});

Deno.test("sorting gives the order of the built-in sort", () => {
  const floats = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { size: "large" });
  const check = (values: number[], seed: number) => {
    const scores = Float32Array.from(draw([0, -0, 1, -1, ...values], 3000, seed));
    assertEquals([...sortScores(scores.slice())], [...scores.toSorted()]);
    // Float64s that differ only in their last bits, in short runs and in long ones.
    const noise = new lab.TorchRandom(seed).rand(3000);
    const close = Float64Array.from(scores, (score, i) => score * (1 + 1e-9 * noise[i]));
    assertEquals([...sortScores(close.slice())], [...close.toSorted()]);
  };
  fc.assert(fc.property(floats, fc.nat(), check), RUNS);
});

Deno.test("resampling cells has the mean and spread of drawing the samples one by one", () => {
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
  fc.assert(fc.property(cells, fc.nat(), check), { ...RUNS, numRuns: 5 });
});
