import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach, without } from "./_sitting.ts";

const cells = (settings: Record<string, number>) => without(cellsOf(3, settings), "(few)");
const threshold = (text: string) => figures(text, "at the threshold #.")[0];
const areas = (text: string) =>
  figures(text, "ROC AUC goes from # to #, and average precision from # to #.");

Deno.test("lesson 03 under other settings", cannotRun(3), async (test) => {
  const shown = await runEach(3, {
    usual: cells({}),
    dearMiss: cells({ missedFraudCost: 10000 }),
    freeMiss: cells({ missedFraudCost: 0 }),
    dearAlarm: cells({ falseAlarmCost: 10000 }),
    freeAlarm: cells({ falseAlarmCost: 0 }),
    allFree: cells({ falseAlarmCost: 0, missedFraudCost: 0 }),
    doubled: cells({ falseAlarmCost: 10, missedFraudCost: 200 }),
    common: cells({ fraudPercent: 20 }),
    rarest: cells({ fraudPercent: 0.1, falseAlarmCost: 0.1 }),
    commonest: cells({ fraudPercent: 99 }),
  });

  for (const [name, text] of Object.entries(shown)) {
    await test.step(`${name}: the sentences agree with the tables`, () => {
      assert(!/Infinity|NaN/.test(text), text);
      const [lowest] = figures(text, "the lowest cost is #.");
      assertEquals(figures(text, "The library also finds #,"), [lowest]);
      const [half, nothing] = figures(text, "one half costs #, and having no detector costs #.");
      assert(lowest <= half && lowest <= nothing);
      assertEquals(text.includes("by blocking nothing"), lowest === nothing);
      const [reported, real] = figures(text, "chose the threshold #\nnew payments #");
      assertEquals(text.includes("a cost that is too low"), reported < real);
    });
  }

  await test.step("the rule for calibrated scores gives 5 / 105, and fails on this detector", () => {
    const rule = (text: string) => figures(text, "the rule gives # / # = #.");
    assertEquals(rule(shown.usual), [5, 105, 0.0476]);
    assertEquals(rule(shown.common), rule(shown.usual));
    const [byRule, lowest] = figures(
      shown.usual,
      "threshold costs #. The lowest possible cost is #.",
    );
    assert(byRule > 5 * lowest);
    const bands = [...shown.usual.matchAll(/^([\d.]+) to ([\d.]+) ([\d.]+) ([\d.]+)$/gm)]
      .map((row) => row.slice(1).map(Number));
    assert(bands.length === 5 && bands.every(([, , score, share]) => score > 3 * share));
    const [from, to] = bands.find(([, , , share]) => share > 5 / 105)!;
    assert(from <= threshold(shown.usual) && threshold(shown.usual) <= to);
  });

  await test.step("the tables follow the settings", () => {
    // A fifth of 5,000 payments, at 100 each.
    assertStringIncludes(shown.common, "having no detector costs 100000.");
    const [tp, , recall] = figures(shown.common, "20% fraud # # #");
    assertAlmostEquals(tp / 4000, recall, 1e-4);
  });

  await test.step("each What if? turns out as the lesson says", () => {
    assertStringIncludes(shown.usual, "a cost that is too low");
    assert(threshold(shown.dearMiss) < threshold(shown.usual));
    assertStringIncludes(shown.freeMiss, "by blocking nothing");
    assertAlmostEquals(areas(shown.common)[1], areas(shown.usual)[1], 0.02);
    assert(areas(shown.common)[3] > 2 * areas(shown.usual)[3]);
    assert(threshold(shown.common) < threshold(shown.usual));
    assertEquals(threshold(shown.doubled), threshold(shown.usual));
  });
});
