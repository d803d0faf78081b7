import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach, without } from "./_sitting.ts";

/** Without the cells that train many networks. */
const quick = (settings: Record<string, number>) =>
  without(cellsOf(4, settings), "accuracies", "settings.seed + 1", "settings.seed, 1");
const spread = (text: string) => figures(text, "varies from # to #.").reduce((a, b) => b - a);
const falseAlarms = (text: string) =>
  figures(text, "chosen in advance #\nthe best of the others #");

Deno.test("lesson 04 under other settings", cannotRun(4), async (test) => {
  const shown = await runEach(4, {
    usual: quick({}),
    short: cellsOf(4, { epochs: 100, networks: 3 }),
    oneEpoch: cellsOf(4, { epochs: 1, networks: 50, testSize: 10 }),
    otherSeed: cellsOf(4, { seed: 3, networks: 2 }),
    large: quick({ testSize: 4000 }),
  });

  for (const [name, text] of Object.entries(shown)) {
    await test.step(`${name}: tables and sentences agree with the matrix`, () => {
      assert(!text.includes("NaN"), text);
      const [tn, , fn, tp] = figures(text, "actual male: # #\nactual female: # #");
      const accuracy = (tp + tn) / 40;
      assertEquals(figures(text, "the network #"), [accuracy]);
      const [right, low, high] = figures(
        text,
        "# of 40 right, the 95% confidence interval of the accuracy is from # to #.",
      );
      assert(right === tp + tn && low < accuracy && accuracy < high);
      assertEquals(figures(text, `\n${right} of 40 # #`), [low, high]);
      assertStringIncludes(text, `${100 * right} of 4000`);
      assertStringIncludes(text, `uses only the ${tp + fn} women`);
      const [named, picked] = falseAlarms(text);
      assert(named <= picked && named <= 200 / 20);

      if (!text.includes("the mean is")) return;
      const [, mean, worst, best] = figures(
        text,
        "Over # seeds the mean is #, with a range from # to #.",
      );
      assert(worst <= Math.min(mean, accuracy) && Math.max(mean, accuracy) <= best);
      assertEquals(figures(text, "model accuracy\nA #"), [accuracy]);
    });
  }

  await test.step("the opening's 33 of 40 is what the untouched lesson gets", () => {
    assertStringIncludes(shown.usual, "With 33 of 40 right");
  });

  await test.step("each What if? turns out as the lesson says", () => {
    assertAlmostEquals(spread(shown.large) / spread(shown.usual), 0.1, 0.04);
    const [network, baseline] = figures(shown.short, "the network #\nalways answer female #");
    assert(network < baseline);
    assertEquals(new Set(falseAlarms(shown.otherSeed)).size, 1);
    for (const [named, picked] of [shown.usual, shown.large].map(falseAlarms)) {
      assert(picked > 200 / 20 && picked > 3 * named);
    }
  });
});
