import { assert, assertEquals, assertThrows } from "@std/assert";
import { accuracy, ConfusionMatrix, f1, report } from "@confusion/lab";
import { displayWidth, fixed } from "../../lib/text/format.ts";
import printing from "../fixtures/metrics/printing.jsonl" with { type: "text" };
import { BLOG, eachCase, type Loose, matrixOf, parseCases } from "./support.ts";

const lines = (cm: ConfusionMatrix) => String(cm).split("\n");

Deno.test("the text layout is the demo's, also in console.log", () => {
  assertEquals(lines(BLOG), [
    "actual     0: 21  5",
    "actual     1:  1 13",
    "------------",
    "predicted      0  1",
  ]);
  assertEquals(Deno.inspect(BLOG), String(BLOG));
});

Deno.test("the layout makes room for long names, large counts and weights", () => {
  const labels = ["a", "chinstrap", "gentoo"];
  assertEquals(
    lines(ConfusionMatrix.fromCounts([[1200, 0, 0], [3, 4, 0], [0, 0, 9]], { labels })),
    [
      "actual         a: 1200         0      0",
      "actual chinstrap:    3         4      0",
      "actual    gentoo:    0         0      9",
      "----------------",
      "predicted            a chinstrap gentoo",
    ],
  );
  assertEquals(lines(matrixOf([0, 0], [0, 0], { weights: [0.1, 0.2] }))[0], "actual     0: 0.3");
});

Deno.test("wide characters line up, and control codes are spelt out", () => {
  const labels = ["猫", "e\u0301", "👩‍🔬", "\x1b[2J", "a\nb", "", " x"];
  assertEquals(labels.slice(0, 3).map(displayWidth), [2, 1, 2]);
  const all = lines(matrixOf(labels, labels, { labels }));
  assertEquals(new Set(all.toSpliced(-2, 1).map(displayWidth)).size, 1);
  assert(all.at(-1)!.endsWith(String.raw`\u001b[2J a\nb "" " x"`), all.at(-1));
});

Deno.test("4,096 classes work, and print as a summary", () => {
  const ids = Array.from({ length: 4096 }, (_, i) => i);
  const cm = matrixOf([...ids, 7, 7, 4095], [...ids, 9, 9, 0]);
  assertEquals(accuracy(cm), 4096 / 4099);
  assertEquals(f1(cm, { positive: 9 }), 0.5);
  assertEquals(lines(cm), [
    "4096 classes; 4096 of 4099 on the diagonal. Most confused:",
    "actual  predicted  count",
    "7       9              2",
    "4095    0              1",
  ]);
});

Deno.test("figures round half to even, as Python prints them", () => {
  assertEquals(fixed(13 / 32), "0.4062");
  eachCase(parseCases(printing), 4, ({ digits, values, texts }) => {
    assertEquals(values.map((value: number) => fixed(value, digits)), texts);
  });
});

Deno.test("a matrix cannot be changed, from inside or through what it was made of", () => {
  const counts = [[1, 2], [3, 4]], labels = ["a", "b"];
  const cm: Loose = ConfusionMatrix.fromCounts(counts, { labels });
  counts[0][0] = 9;
  labels[0] = "z";
  assertThrows(() => cm.counts[0][0] = 9, TypeError);
  assertThrows(() => cm.labels.reverse(), TypeError);
  assertThrows(() => cm.total = 0, TypeError);
  assertEquals(JSON.parse(JSON.stringify(cm)), {
    labels: ["a", "b"],
    counts: [[1, 2], [3, 4]],
    total: 10,
  });
});

Deno.test("adding aligns by label, and keeps a declared order from either side", () => {
  const declared = matrixOf(["b"], ["a"], { labels: ["b", "a"] }), found = matrixOf(["a"], ["c"]);
  for (const sum of [declared.add(found), found.add(declared)]) {
    assertEquals([sum.labels, sum.counts], [["b", "a", "c"], [[0, 1, 0], [0, 0, 1], [0, 0, 0]]]);
  }
});

Deno.test("an ignored label need not be declared, and its samples' answers make no class", () => {
  const cm = matrixOf([0, 1, 255, 1], [0, 1, 7, 255], { labels: [0, 1], ignore: 255 });
  assertEquals([cm.labels, cm.ignore, cm.total], [[0, 1, 255], 255, 3]);
  assertEquals(report(cm).classes.map(({ label }) => label), [0, 1]);
});

Deno.test("BigInt labels and frequencies, as polars gives them, count as numbers", () => {
  const cm = matrixOf(BigInt64Array.of(0n, 1n, 2n) as Loose, [-0, 0, 1], {
    frequencies: BigInt64Array.of(2n, 3n, 4n),
    ignore: 2,
  });
  assertEquals([cm.labels, cm.counts, cm.basis], [[0, 1], [[2, 0], [3, 0]], "samples"]);
});
