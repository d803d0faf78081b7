import { assert, assertEquals, assertThrows } from "@std/assert";
import { ConfusionMatrix } from "@confusion/lab";
import { wilson } from "../../lib/metrics/11_intervals.ts";
import { viewOf } from "../../lib/display/blocks.ts";
import { samplesNeeded, trialsNeeded } from "../../tools/site/calculator/report.ts";
import { countIn, isSquare, shareIn } from "../../tools/site/calculator/typed.ts";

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

Deno.test("at a prevalence of 1%, each positive takes a hundred samples", async () => {
  const matrix = ConfusionMatrix.fromCounts([[80, 20], [10, 90]]);
  const { text } = await viewOf(samplesNeeded(matrix, 0.05, 1, 0.01), "text");
  const [, sensitivity, , ppv] = text.split("\n\n")[2].split("\n").map((row) => row.split(/  +/));
  assertEquals(sensitivity, ["sensitivity", "90%", "141 positives", "14,100"]);
  assertEquals(ppv[1], "4.3%"); // 0.009 / (0.009 + 0.198)
});

Deno.test("numbers are read as people type them, or refused", () => {
  const share = (text: string) => shareIn(text, 100);
  assertEquals(["0", "12", "1,200", "1 200 000"].map(countIn), [0, 12, 1200, 1_200_000]);
  for (const text of ["-1", "1.5", "1.000", "1,5", "ten", "1e3"]) {
    assertThrows(() => countIn(text), Error, "is not a count");
  }
  assertThrows(() => countIn("9".repeat(20)), Error, "too large");
  assertEquals(["1", "0,7", ".5", "12 %"].map(share), [0.01, 0.007, 0.005, 0.12]);
  for (const text of ["0", "100", "-2", "1/100"]) assertThrows(() => share(text), Error, "above 0");
});

Deno.test("bare numbers must be a square without totals", () => {
  const squares = ["1\t1,200\r\n3\t4\r\n", "5, 1\n2, 6", "\t0\t1\n0\t5\t1\n1\t2\t6", "5\t\n\t6"];
  const others = ["5 1 6\n2 6 8", "5 1 6\n2 6 8\n7 7 14", "1,2\n3"];
  assertEquals([...squares, ...others].filter(isSquare), squares);
});
