// Long inputs take tuned loops that the stored cases are too short to reach. These hold them to
// the plainest possible code.
import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { draw, type Loose, matrixOf, upTo } from "./support.ts";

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

Deno.test("every kind of list counts as a plain loop does", () => {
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
    fc.assert(fc.property(lengths, fc.nat(), fc.boolean(), fc.boolean(), check), {
      seed: 1,
      numRuns: 10,
    });
  }
});

Deno.test("long Int32Arrays count rightly, also if a late label leaves the fast range", () => {
  const [actual, predicted] = [1, 2].map((seed) => draw([0, 1, 9, 255], 20_001, seed));
  assertCounts(actual, predicted, Int32Array);
  assertCounts(actual, predicted, Int32Array, { ignore: 255 });
  for (const late of [256, -1, 65_536]) assertCounts(actual, predicted.with(-1, late), Int32Array);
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

Deno.test("the radix sort ranks float32 scores as the built-in sort does", () => {
  const floats = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { size: "large" });
  const check = (values: number[], seed: number) => {
    const random = new lab.TorchRandom(seed);
    const scores = draw([0, -0, ...values, ...random.uniform(500, -1, 1)], 4000, seed);
    const actual = random.rand(4000).map((unit) => +(unit < 0.4));
    const [fast, plain] = [Float32Array.from(scores), scores]
      .map((list) => JSON.stringify(lab.rocCurve({ actual, scores: list, positive: 1 })));
    assertEquals(fast, plain);
  };
  fc.assert(fc.property(floats, fc.nat(), check), { seed: 1, numRuns: 8 });
});

Deno.test("ranking leaves the user's scores as they were", () => {
  const scores = Float32Array.from(new lab.TorchRandom(1).rand(3000)), before = scores.slice();
  lab.rocAuc({ actual: draw([0, 1], 3000, 2), scores, positive: 1 });
  assertEquals(scores, before);
});
