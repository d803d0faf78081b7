// Each tuned loop of lib/metrics/fast/ against the plain function that it stands in for.
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { countMatrix, outcomesOfEachClass } from "../../lib/metrics/01_matrix.ts";
import { rankMany } from "../../lib/metrics/fast/rank.ts";
import { resampler } from "../../lib/metrics/fast/resample.ts";
import { sortScores } from "../../lib/metrics/fast/sort.ts";
import { allSteps, rankScores } from "../../lib/metrics/06_curves.ts";
import { assertClose, draw, type Loose, upTo } from "./support.ts";

const RUNS = { seed: 1, numRuns: 40 };
const WEIGHTS = [0, 0.1, 0.7, 3];

function plainCounts(actual: number[], predicted: number[], weights?: number[]) {
  const labels = [...new Set([...actual, ...predicted])].sort((a, b) => a - b);
  const samples = actual
    .map((label, i) => ({ actual: label, predicted: predicted[i], amount: weights?.[i] ?? 1 }));
  return { labels, counts: countMatrix(samples, labels) };
}

/** Sizes on both sides of each switch: plain or tuned, a square or a list, one piece or several. */
const pairs = fc.record({
  length: fc.constantFrom(40, 250, 251, 1023, 1024, 2100, 4500),
  classCount: fc.constantFrom(2, 12, 13, 31, 64, 65, 140),
  seed: fc.nat(),
  weighted: fc.boolean(),
}).map(({ length, classCount, seed, weighted }) => {
  // Most classes come late, so that what has been counted must move from the square to the list.
  const [actual, predicted] = [seed, seed + 1].map((from) => {
    const late = draw(upTo(classCount), length, from);
    return late.map((label, i) => i < 2048 && length > 2048 ? label % 5 : label);
  });
  return { actual, predicted, weights: weighted ? draw(WEIGHTS, length, seed + 2) : undefined };
});

Deno.test("counting gives what countMatrix gives, to the last digit of a weight", () => {
  const check = (input: Loose) => {
    const { labels, counts } = lab.confusionMatrix(input);
    const plain = plainCounts(input.actual, input.predicted, input.weights);
    assertEquals(JSON.stringify({ labels, counts }), JSON.stringify(plain));
  };
  fc.assert(fc.property(pairs, check), RUNS);
});

Deno.test("the outcomes from the filled cells are those of outcomesOfEachClass", () => {
  const flat = (classes: Loose[]) => classes.map(Object.values);
  const check = (input: Loose) => {
    const cm = lab.confusionMatrix(input);
    const plain = outcomesOfEachClass(cm.counts, cm.labels);
    assertClose(flat(lab.outcomesByClass(cm)), flat(plain), input.weights ? 1e-8 : 0);
  };
  fc.assert(fc.property(pairs, check), { ...RUNS, numRuns: 20 });
});

Deno.test("masks count as countMatrix counts their pixels", () => {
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

Deno.test("ranking gives the steps of rankScores, also in memory that was used before", () => {
  const check = (
    length: number,
    distinct: number,
    Kind: Loose,
    weighted: boolean,
    seed: number,
  ) => {
    const scratch = {};
    for (const from of [seed, seed + 3]) {
      const samples = {
        scores: Kind.from(draw(new lab.TorchRandom(from).uniform(distinct, -2, 2), length, from)),
        isPositive: Uint8Array.from(draw([0, 0, 1], length, from + 1)),
        amounts: weighted ? draw(WEIGHTS, length, from + 2) : undefined,
      };
      const [fast, plain] = [rankMany(samples, scratch)!, rankScores(samples)]
        .map((one) => JSON.stringify([one.positives, one.negatives, allSteps(one)]));
      assertEquals(fast, plain);
    }
  };
  const lengths = fc.constantFrom(1, 7, 2048, 2049, 7000), ties = fc.constantFrom(1, 9, 20_000);
  const kinds = fc.constantFrom<Loose>(Float32Array, Float64Array);
  fc.assert(fc.property(lengths, ties, kinds, fc.boolean(), fc.nat(), check), RUNS);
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
  fc.assert(fc.property(cells, fc.nat(), check), { ...RUNS, numRuns: 8 });
});
