import { assertEquals, assertThrows } from "@std/assert";
import * as lab from "@confusion/lab";
import { byGroupOfMatrices } from "../../lib/metrics/13_groups.ts";
import text from "../fixtures/metrics/groups.jsonl" with { type: "text" };
import { assertClose, eachCase, type Loose, matrixOf, parseCases, untyped } from "./support.ts";

const RATES = ["selectionRate", "truePositiveRate", "falsePositiveRate", "precision"] as const;

Deno.test("each group's rates equal scikit-learn's, and a gap needs two groups that have the rate", () => {
  eachCase(parseCases(text), 50, (one) => {
    const { groups, gaps } = lab.byGroup(one.input);
    assertEquals(groups.map(({ group }) => group), one.names);
    assertClose(groups.map((group) => RATES.map((rate) => group[rate])), one.rates);
    assertClose([...RATES.map((rate) => gaps[rate]), gaps.equalizedOdds], one.gaps);
  });
});

const INPUT = {
  actual: ["yes", "yes", "no"],
  predicted: ["yes", "no", "no"],
  groups: ["b", "b", "a"],
  positive: "yes",
};

Deno.test("a rate has its count and interval, and a group of under 30 is small", () => {
  const [a, b] = lab.byGroup({ ...INPUT, frequencies: [34, 6, 29] }).groups;
  assertEquals([a.isSmall, b.isSmall, a.baseRate, b.baseRate], [true, false, 0, 1]);
  assertEquals(RATES.map((rate) => b.counts[rate]), [40, 40, 0, 34]);
  const { truePositiveRate, falsePositiveRate } = b.intervals!;
  assertClose([truePositiveRate.low, truePositiveRate.high], [0.7093, 0.9294], 1e-4);
  assertEquals(falsePositiveRate, { estimate: NaN, low: 0, high: 1, level: 0.95 });
  assertEquals(lab.byGroup({ ...INPUT, weights: [1, 2, 3] }).groups[0].intervals, undefined);
});

Deno.test("matrices give what their rows give, even one without the positive class", () => {
  const matrices = [
    { group: "b", matrix: matrixOf(["yes", "yes"], ["yes", "no"]) },
    { group: "a", matrix: matrixOf(["no"], ["no"]) },
  ];
  assertEquals(byGroupOfMatrices(matrices, "yes"), lab.byGroup(INPUT));
});

Deno.test("byGroup names what is missing or wrong", () => {
  const cases: [Loose, string][] = [
    [{ positive: undefined }, 'as in positive: "yes"'],
    [{ positive: "Yes" }, 'the classes are "no", "yes"'],
    [{ groups: ["a", null, "b"] }, "groups[1] is null. The label is missing"],
    [{ groups: ["a"] }, "groups has length 1"],
    [{ group: [] }, 'no option "group"'],
  ];
  for (const [change, message] of cases) {
    assertThrows(() => untyped.byGroup({ ...INPUT, ...change }), Error, message);
  }
});
