import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { ratesAt } from "../../lib/workshop/explorers/groups.ts";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

Deno.test("no two thresholds make all three rates equal, unless the base rates are equal", () => {
  const steps = Array.from({ length: 96 }, (_, i) => i / 100);
  const closest = (south: number, skill: number) =>
    Math.min(...steps.flatMap((a) =>
      // Thresholds further apart than this part the recalls.
      steps.filter((b) => Math.abs(a - b) < 0.15).map((b) => {
        const { gaps } = ratesAt({ baseRates: { north: 0.5, south }, skill }, [a, b]);
        return Math.max(gaps.precision, gaps.equalizedOdds);
      })
    ));
  assert(closest(0.25, 0.8) > 0.02 && closest(0.25, 1) > 0.02);
  assertEquals(closest(0.5, 0.8), 0);
});

Deno.test("lesson 09 under other settings", cannotRun(9), async (test) => {
  const shown = await runEach(9, {
    usual: cellsOf(9),
    equal: cellsOf(9, { southPercent: 50, townSize: 2500 }),
    rare: cellsOf(9, { southPercent: 5 }),
    extreme: cellsOf(9, { northPercent: 99, southPercent: 1, skill: 0, townSize: 5 }),
  });

  await test.step("the rates are those that ProPublica published", () => {
    assertEquals(figures(shown.usual, "\nBlack 3696 # # # # #").slice(3), [0.4485, 0.6297]);
    assertEquals(figures(shown.usual, "\nwhite 2454 # # # # #").slice(3), [0.2345, 0.5913]);
    for (const text of Object.values(shown)) assert(!text.includes("NaN"), text);
  });

  await test.step("each What if? turns out as the lesson says", () => {
    assertStringIncludes(shown.usual, "Equal: 2 of 3");
    assertStringIncludes(shown.equal, "Equal: 3 of 3");
    assertAlmostEquals(figures(shown.rare, "precision: # and #")[1], 1 / 9, 0.005);
    const gaps = (text: string) => figures(text.slice(text.lastIndexOf("(gap)")), "(gap) # # # #");
    assert(Math.min(...gaps(shown.usual)) > 0.2 && Math.max(...gaps(shown.equal)) < 0.06);
  });
});
