import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { type Fold, folds } from "@confusion/lab";

const spread = (sizes: number[]) => Math.max(...sizes) - Math.min(...sizes);
const rowsUpTo = (length: number) => Array.from({ length }, (_, i) => i);

function assertPartition(all: Fold[], length: number) {
  assertEquals(all.flatMap(({ test }) => test).sort((a, b) => a - b), rowsUpTo(length));
  for (const { train, test } of all) {
    assert(test.length > 0);
    assertEquals(train, rowsUpTo(length).filter((row) => !test.includes(row)));
  }
}

Deno.test("folds test each row once, and share out every class to within a row", async () => {
  const classes = fc.array(fc.nat(4), { minLength: 7, size: "medium" });
  await fc.assert(
    fc.property(classes, fc.integer({ min: 2, max: 7 }), fc.nat(), (actual, count, seed) => {
      const all = folds({ actual, count, seed });
      assertEquals(all.length, count);
      assertPartition(all, actual.length);
      assert(spread(all.map(({ test }) => test.length)) <= 1);
      for (const label of actual) {
        assert(spread(all.map(({ test }) => test.filter((i) => actual[i] === label).length)) <= 1);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a group stays whole, and no fold is empty", async () => {
  const rows = fc.array(fc.tuple(fc.nat(2), fc.nat(12)), { size: "medium" });
  await fc.assert(
    fc.property(rows, fc.integer({ min: 2, max: 4 }), fc.nat(), (drawn, count, seed) => {
      const pairs = [[0, 0], [1, 1], [0, 2], [2, 3], ...drawn];
      const groups = pairs.map(([, group]) => `g${group}`);
      const all = folds({ actual: pairs.map(([label]) => label), groups, count, seed });
      assertPartition(all, pairs.length);
      for (const { train, test } of all) {
        assert(
          new Set(train.map((i) => groups[i])).isDisjointFrom(new Set(test.map((i) => groups[i]))),
        );
      }
    }),
    { seed: 1 },
  );
});

Deno.test("groups of a rare class are spread over the folds", () => {
  const groups = rowsUpTo(200).map((row) => row >> 2), actual = groups.map((group) => group < 5);
  for (const seed of [1, 2, 3]) {
    for (const { test } of folds({ actual, groups, seed })) {
      assertEquals([test.length, test.filter((row) => actual[row]).length], [40, 4]);
    }
  }
});

Deno.test("the seed decides the folds", () => {
  const actual = Int32Array.from(rowsUpTo(40), (row) => row % 3);
  for (const groups of [undefined, rowsUpTo(40).map((row) => row >> 1)]) {
    assertEquals(folds({ actual, groups }), folds({ actual, groups, count: 5, seed: 1 }));
    assertNotEquals(folds({ actual, groups }), folds({ actual, groups, seed: 2 }));
  }
});

Deno.test("folds refuses what cannot be divided", () => {
  const actual = [0, 1, 0, 1];
  const cases: [object, string][] = [
    [{ count: 1 }, "2 or more"],
    [{ count: 2.5 }, "whole number"],
    [{ count: 5 }, "needs a row, and there are only 4"],
    [{ count: 3, groups: [1, 1, 2, 2] }, "needs a group, and there are only 2"],
    [{ groups: [1] }, "groups has length 1"],
    [{ groups: [1, 2, null, 3] }, "groups[2] is null"],
    [{ actual: new Int32Array(20_000), count: 20_000 }, "need too much memory"],
    [{ k: 2 }, 'no option "k"'],
  ];
  for (const [options, part] of cases) {
    assertThrows(() => folds({ actual, ...options }), Error, part);
  }
});
