import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { referenceDir } from "../support/environment.ts";
import { cannotRun, cellsOf, figures, run, runEach, without } from "./_sitting.ts";

const quick = (settings: Record<string, unknown>) => without(cellsOf(1, settings), "withProgress");
const onTest = (text: string) => figures(text, "test library # # # #");

Deno.test("lesson 01 under other settings", cannotRun(1), async (test) => {
  const shown = await runEach(1, {
    usual: quick({}),
    short: cellsOf(1, { epochs: 100 }),
    oneEpoch: cellsOf(1, { epochs: 1 }),
    wild: cellsOf(1, { learningRate: 5, epochs: 50 }),
    wildInFull: quick({ learningRate: 5 }),
    frozen: quick({ learningRate: 0, epochs: 1 }),
    otherSeed: cellsOf(1, { seed: 3 }),
    eager: quick({ threshold: 0.2 }),
    never: cellsOf(1, { threshold: 1, epochs: 20 }),
    always: cellsOf(1, { threshold: 0, epochs: 20 }),
    overfitted: quick({ epochs: 3000, learningRate: 0.1 }),
  });

  for (const [name, text] of Object.entries(shown)) {
    await test.step(`${name}: tables and sentences agree with the counts`, () => {
      const [tp, fp, tn, fn] = figures(text, "\ntest # # # #");
      const expected = [
        (tp + tn) / 40,
        tp / (tp + fp),
        tp / (tp + fn),
        2 * tp / (2 * tp + fp + fn),
      ];
      for (const row of ["test hand", "test library", "\nhand", "\nlibrary"]) {
        figures(text, `${row} # # # #`).forEach((value, i) => {
          assertAlmostEquals(value || 0, expected[i] || 0, 1e-4, row); // a 0/0 is NaN or 0
        });
      }
      assertStringIncludes(text, `By hand: [[${tn},${fp}],[${fn},${tp}]]`);
      assertEquals(figures(text, "and # on new ones"), [onTest(text)[0]]);

      const [first, last] = figures(text, ": from # to #.");
      const trend = last < first ? "fell" : last > first ? "rose" : "did not move";
      assertStringIncludes(text, `the loss ${trend}:`);
      assertEquals(text.includes("is overfitted"), name === "overfitted");
      assertEquals(text.includes("everyone the same answer"), tp + fp === 0 || tn + fn === 0);
      assert(!/^\d+00$/m.test(text), "an epoch without a loss");

      if (!text.includes("Networks that")) return;
      const [seed, accuracy, score] = figures(text, "score answer\n# # #");
      assertEquals([seed, accuracy], [name === "otherSeed" ? 3 : 1, onTest(text)[0]]);
      assertEquals(figures(text, "The score is #,"), [score]);
      const females = text.match(/^\d+ [\d.e-]+ [\d.e-]+ female$/gm) ?? [];
      assertEquals(figures(text, "this person female: # of #"), [females.length, 6]);
    });
  }

  await test.step("each What if? turns out as the lesson says", () => {
    const [accuracy, precision, recall] = onTest(shown.usual);
    assert(onTest(shown.eager)[1] < precision && onTest(shown.eager)[2] > recall);
    assert(figures(shown.overfitted, "training library #")[0] > 0.95);
    assert(onTest(shown.overfitted)[0] <= accuracy);
    assertStringIncludes(shown.wildInFull, "the loss rose");
    assertStringIncludes(shown.wildInFull, "everyone the same answer");
    assertStringIncludes(shown.usual, "so the answer is female");
    assertStringIncludes(shown.otherSeed, "so the answer is male");
  });

  await test.step("without polars, its cell says why and the rest runs on", () => {
    assertStringIncludes(
      shown.usual,
      "You can continue: nothing below needs this table.\n\nCannot load",
    );
  });
});

Deno.test("lesson 01 gives the blog's figures on the blog's rows", {
  ignore: cannotRun(1).ignore || !referenceDir,
}, async () => {
  const folder = JSON.stringify(`${referenceDir}/people/`).slice(0, -1);
  const text = (await run(1, quick({}).map((code) => code.replaceAll('"../data/', folder))))
    .join("\n");
  for (
    const lines of [
      "0 14.0666\n100 13.2986\n200 12.3895\n300 10.4304\n400 8.1987",
      "training hand 0.8250 0.9383 0.7170 0.8128",
      "test hand 0.8500 0.7222 0.9286 0.8125",
      "By library:\nactual 0: 21 5\nactual 1: 1 13",
      "The score is 0.3193, so the answer is male.",
    ]
  ) assertStringIncludes(text.replace(/\n+/g, "\n"), lines);
});
