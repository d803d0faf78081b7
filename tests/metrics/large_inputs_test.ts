// What a report of a large file relies on: one ranking a column, thin curves, and no needless grid.
import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { areasAndCurves } from "../../lib/metrics/06_curves.ts";
import { scoresByColumn } from "../../lib/metrics/fast/columns.ts";
import { draw, upTo } from "./support.ts";

Deno.test("thinned curves keep true points, and stay close to those that they drop", async () => {
  const check = (length: number, skill: number, digits: number, seed: number) => {
    const actual = [0, 1, ...draw([0, 0, 0, 1], length, seed)];
    const scores = new lab.TorchRandom(seed + 1).rand(actual.length)
      .map((noise, i) => +(noise + skill * actual[i]).toFixed(digits));
    const input = { actual, scores, positive: 1 };
    const full = { ...lab.rocCurve(input), ...lab.precisionRecallCurve(input) };
    const { curves: [{ roc, precisionRecall }], ...areas } = areasAndCurves(input, 1);
    assertEquals(areas, { rocAuc: full.rocAuc, averagePrecision: full.averagePrecision });
    assert(roc.thresholds.length <= 604);

    const kept = roc.thresholds.map((threshold) => full.thresholds.indexOf(threshold));
    const pick = (list: number[]) => kept.map((step) => list[step]);
    assertEquals([kept[0], kept.at(-1)], [0, full.thresholds.length - 1]);
    assertEquals(roc.falsePositiveRate, pick(full.falsePositiveRate));
    assertEquals(roc.truePositiveRate, pick(full.truePositiveRate));
    assertEquals(precisionRecall.precision, pick(full.precision));
    kept.slice(1).forEach((step, i) => {
      if (step === kept[i] + 1) return;
      for (const axis of [full.recall, full.falsePositiveRate]) {
        assert(axis[step] - axis[kept[i]] <= 1 / 75);
      }
      const nearby = precisionRecall.precision.slice(Math.max(0, i - 2), i + 4);
      for (const dropped of full.precision.slice(kept[i], step)) {
        assert(dropped >= Math.min(...nearby) && dropped <= Math.max(...nearby));
      }
    });
  };
  const lengths = fc.constantFrom(5, 300, 3000), skills = fc.constantFrom(-0.5, 0, 0.3, 2);
  const property = fc.property(lengths, skills, fc.constantFrom(1, 7), fc.nat(), check);
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

Deno.test("scores by column are read once each, and never as rows", () => {
  const labels = ["a", "b", "c"], actual = draw(["a", "b", "b", "c", "c", "c"], 900, 1);
  const columns = labels.map((_, i) => Float64Array.from(new lab.TorchRandom(i + 2).rand(900)));
  const asked: number[] = [];
  const input = scoresByColumn({ actual, labels }, (i) => (asked.push(i), columns[i]));
  const { rocAuc, averagePrecision, curves } = areasAndCurves(input, 2);
  assertEquals(asked, [0, 1, 2]);

  const scores = actual.map((_, row) => columns.map((column) => column[row]));
  const asRows = { actual, labels, scores, average: "macro" } as const;
  assertEquals([rocAuc, averagePrecision], [lab.rocAuc(asRows), lab.averagePrecision(asRows)]);
  assertEquals(curves.map(({ roc }) => roc.positive), ["c", "b"]);
  assertEquals(curves[1].roc.rocAuc, lab.rocAuc({ actual, scores: columns[1], positive: "b" }));
  columns[2][7] = NaN;
  assertThrows(() => areasAndCurves(input, 0), TypeError, "scores[7][2]");
});

Deno.test("a few samples over many classes take no square of memory", () => {
  const original = Float64Array;
  let cells = 0;
  globalThis.Float64Array = new Proxy(original, {
    construct(_, [length]) {
      cells += length.length ?? length;
      return new original(length);
    },
  });
  try {
    const labels = upTo(4096), [actual, predicted] = [1, 2].map((seed) => draw(labels, 1000, seed));
    const cm = lab.confusionMatrix({ actual, predicted, labels });
    assertEquals(cm.add(cm).total, 2000);
  } finally {
    globalThis.Float64Array = original;
  }
  assert(cells >= 1000 && cells <= 20_000, `${cells}`);
});

Deno.test("an explanation keeps the spaces inside long labels, and ends no line with one", () => {
  const labels = upTo(20).map((i) => `${i}${" ".repeat(2000)}.`);
  const cm = lab.confusionMatrix({ actual: labels, predicted: labels });
  const text = String(lab.explain(lab.f1, cm, { average: "macro" }));
  assert(labels.every((label) => text.includes(`${label}:`)));
  assert(text.split("\n").every((line) => !line.endsWith(" ")));
});
