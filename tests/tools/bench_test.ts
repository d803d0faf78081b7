import { assertEquals, assertMatch } from "@std/assert";
import { agrees, type Result, resultsTable } from "../../tools/dev/bench/results.ts";

Deno.test("the benchmark takes only equal, present answers as agreeing", () => {
  assertEquals(agrees([1, 2], [1, 2.05], 0.1), true);
  for (const [ours, theirs] of [[[1, 2], [1, 2.2]], [[1], [1, 2]], [[], []], [[null], [0]]]) {
    assertEquals(agrees(ours as number[], theirs as number[], 0.1), false);
  }
});

Deno.test("the benchmark's table marks a missed ratio, and gives none for a wrong answer", () => {
  const measured = (milliseconds: number) => ({ milliseconds, peakMegabytes: 1, answer: [] });
  const peers = [[50, true], [20, true], [50, false]]
    .map(([time, agreed]) => ({ name: "peer", target: 3, measured: measured(+time), agreed }));
  const result = { row: { work: "work" }, ours: measured(10), peers } as unknown as Result;
  const [, , reached, missed, wrong] = resultsTable([result]).split("\n");
  assertMatch(reached, /5\.0x +\| 3x +\|/);
  assertMatch(missed, /2\.0x +\| 3x, missed/);
  assertMatch(wrong, /ANSWERS DIFFER/);
});

Deno.test("the benchmark's table marks a missed memory target, with or without a peer", () => {
  const cases = [[199, "200"], [200, "200, missed"], [NaN, "200, not measured"]];
  for (const [peakMegabytes, verdict] of cases) {
    const ours = { milliseconds: 1, peakMegabytes };
    for (const peers of [[], [{ name: "peer", measured: ours }]]) {
      const result = { row: { work: "work", megabytes: 200 }, ours, peers } as unknown as Result;
      assertEquals(resultsTable([result]).split("|").at(-2)!.trim(), verdict);
    }
  }
});
