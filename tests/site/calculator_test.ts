import { assert, assertEquals, assertThrows } from "@std/assert";
import { ConfusionMatrix } from "@confusion/lab";
import { wilson } from "../../lib/metrics/11_intervals.ts";
import type { Table } from "../../lib/report/blocks.ts";
import { samplesNeeded, trialsNeeded } from "../../tools/site/calculator/samples_needed.ts";
import { BadField, checkBareCounts, countIn, shareIn } from "../../tools/site/calculator/typed.ts";

Deno.test("the trials needed are the fewest whose interval is narrow enough", () => {
  for (const share of [0, 0.02, 0.5, 0.9, 1]) {
    for (const margin of [0.001, 0.05, 0.3]) {
      const reach = (trials: number) => {
        const { low, high } = wilson({ successes: share * trials, trials });
        return (high - low) / 2;
      };
      const trials = trialsNeeded(share, margin);
      assert(reach(trials) <= margin && reach(trials - 1) > margin, `${share} ± ${margin}`);
    }
  }
});

Deno.test("at a prevalence of 1%, each positive takes a hundred samples", () => {
  const matrix = ConfusionMatrix.fromCounts([[80, 20], [10, 90]]);
  const { blocks } = samplesNeeded(matrix, 0.05, { positive: 1, prevalence: 0.01 });
  const [, sensitivity, , ppv] = (blocks[1] as Table).rows;
  assertEquals(sensitivity, ["sensitivity", "90%", "141 positives", "14,100"]);
  assertEquals(ppv[1], "4.3%"); // 0.009 / (0.009 + 0.198)
});

Deno.test("numbers are read as people type them, or refused", () => {
  const count = (text: string) => countIn("tp", "TP", text);
  const share = (text: string) => shareIn("p", "P", text, 100);
  assertEquals(["0", "12", "1,200", "1 200 000"].map(count), [0, 12, 1200, 1_200_000]);
  for (const text of ["-1", "1.5", "1.000", "1,5", "ten", "1e3", "9".repeat(20)]) {
    assertThrows(() => count(text), BadField, "TP: ");
  }
  assertEquals(["", "1", "0,7", ".5", "12 %"].map(share), [undefined, 0.01, 0.007, 0.005, 0.12]);
  for (const text of ["0", "100", "-2", "1/100"]) assertThrows(() => share(text), BadField, "P: ");
});

Deno.test("bare numbers must be a square without totals", () => {
  for (
    const text of ["1\t1,200\r\n3\t4\r\n", "5, 1\n2, 6", "\t0\t1\n0\t5\t1\n1\t2\t6", "5\t\n\t6"]
  ) {
    checkBareCounts(text);
  }
  for (const text of ["5 1 6\n2 6 8", "5 1 6\n2 6 8\n7 7 14", "1,2\n3"]) {
    assertThrows(() => checkBareCounts(text), BadField, "Leave out any totals");
  }
});
