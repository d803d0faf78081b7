import { assert, assertEquals, assertRejects } from "@std/assert";
import { accuracy, folds, wilsonInterval } from "@confusion/lab";
import { readTable } from "@confusion/lab/data";
import { crossValidate, predictProbabilities, train } from "@confusion/lab/network";
import visits from "../fixtures/network/visits.csv" with { type: "text" };
import { warningsOf } from "../support/warnings.ts";
import { assertClose, assertNoLeak } from "./support.ts";

const ROWS = Array.from(
  { length: 60 },
  (_, i) => ({ x: i * i, y: "abc"[Math.floor(i / 20)], pair: i >> 1 }),
);
const XY = { target: "y", features: ["x"] };

Deno.test("each fold is scaled and trained on its own training rows", async () => {
  const settings = { seed: 3, epochs: 20, learningRate: 0.1, hidden: [4] };
  const result = await crossValidate(ROWS, { ...XY, ...settings, count: 3 });
  const pooled = [0, 1, 2].map(() => [0, 0, 0]);
  for (const [i, fold] of folds({ actual: ROWS.map(({ y }) => y), count: 3, seed: 3 }).entries()) {
    const xs = fold.train.map((row) => ROWS[row].x), mean = xs.reduce((a, b) => a + b) / 40;
    const deviation = Math.hypot(...xs.map((x) => x - mean)) / Math.sqrt(40);
    const encode = (row: number) => [(ROWS[row].x - mean) / deviation];
    const target = (row: number) => Math.floor(row / 20);
    const data = { features: fold.train.map(encode), targets: fold.train.map(target) };
    const { model } = await train(data, { ...settings, classCount: 3 });
    const expected = predictProbabilities(model, fold.test.map(encode));
    assertClose(fold.test.flatMap((row) => result.probabilities[row]), expected.flat());

    const answers = expected.map((row) => row.indexOf(Math.max(...row)));
    fold.test.forEach((row, k) => pooled[target(row)][answers[k]]++);
    assertEquals(result.folds[i].test, fold.test);
    assertEquals(
      result.folds[i].accuracy,
      fold.test.filter((row, k) => target(row) === answers[k]).length / 20,
    );
  }
  assertEquals<unknown>([result.matrix.labels, result.matrix.counts], [["a", "b", "c"], pooled]);
});

Deno.test("cross-validation keeps groups whole, follows positive, and leaves no tensor", () =>
  assertNoLeak(async () => {
    const options = { ...XY, positive: "a", group: "pair", epochs: 5, dropMissing: true };
    const result = await crossValidate(
      [{ x: null, y: "a", pair: 0 }, ...ROWS.slice(0, 40)],
      options,
    );
    assertEquals<unknown>([result.matrix.labels, result.matrix.total, result.dropped], [
      ["b", "a"],
      40,
      1,
    ]);
    for (const { test } of result.folds) assert(test.every((row) => test.includes(row ^ 1)));
    await assertRejects(
      () => crossValidate(ROWS, { ...XY, group: "ward" }),
      RangeError,
      'no column "ward"',
    );
  }));

Deno.test("a class that a fold neither has nor predicts does not lower its macro F1", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => ({ x: i % 2, y: i < 2 ? "z" : "ab"[i % 2] }));
  const result = await crossValidate(rows, { ...XY, epochs: 50, learningRate: 0.1 });
  const withoutZ = result.folds.filter(({ test }) => test.every((row) => row >= 2));
  assertEquals(withoutZ.map(({ macroF1 }) => macroF1), [1, 1, 1]);
});

Deno.test("with time, the folds are those of scikit-learn's TimeSeriesSplit", async () => {
  const rows = Array.from({ length: 23 }, (_, i) => ({ x: i % 5, y: i % 2, day: i * 7 % 23 }));
  const result = await crossValidate(rows, { ...XY, time: "day", count: 3, epochs: 1 });
  const days = (some: number[]) =>
    some.map((row) => Number(result.records[row].day)).sort((a, b) => a - b);
  const from = (start: number, length: number) => Array.from({ length }, (_, i) => start + i);
  // TimeSeriesSplit(3) tests 23 // 4 rows each time, and ends with the last.
  assertEquals(
    result.folds.map(({ train, test }) => [days(train), days(test)]),
    [8, 13, 18].map((start) => [from(0, start), from(start, 5)]),
  );
  assertEquals(result.actual, result.records.slice(0, 15).map(({ y }) => y));
  assertEquals([result.matrix.total, result.probabilities.length, result.records.length], [
    15,
    15,
    23,
  ]);
  await assertRejects(() => crossValidate(rows, { ...XY, time: "x" }), RangeError, "which is 5");
});

Deno.test("an illness that is a coin toss for each patient cannot be predicted", async () => {
  const table = await readTable(new File([visits], "visits.csv"));
  const options = { target: "ill", features: [..."abcde"], epochs: 200 };
  const { value: { matrix, group } } = await warningsOf(() => crossValidate(table, options));
  const { estimate, low, high } = wilsonInterval(accuracy, matrix);
  assert(group === "patient" && estimate < 0.65 && low < 0.5 && high > 0.5, `${estimate}`);
  // 400 independent rows would give a width of 0.1.
  assert(high - low > 0.2);
  assert(accuracy((await crossValidate(table, { ...options, group: false })).matrix) > 0.8);
});
