import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

const percents = (...shares: number[]) => shares.map((share) => +(100 * share).toFixed(1));

Deno.test("lesson 10 under other settings", cannotRun(10), async (test) => {
  const shown = await runEach(10, {
    usual: cellsOf(10),
    symptoms: cellsOf(10, { prevalencePercent: 30, judgePassPercent: 84 }),
    sensitive: cellsOf(10, { sensitivityPercent: 99, judgePassPercent: 100 }),
    specific: cellsOf(10, { specificityPercent: 99, judgePassPercent: 0 }),
    useless: cellsOf(10, { specificityPercent: 10 }),
    extreme: cellsOf(10, {
      prevalencePercent: 0.1,
      sensitivityPercent: 10,
      specificityPercent: 99,
    }),
  });

  await test.step("the explorer, the counts, the odds and the study give one PPV", () => {
    const expected = {
      usual: 18 / (18 + 49),
      symptoms: 270 / (270 + 35),
      sensitive: 19.8 / (19.8 + 49),
      specific: 18 / (18 + 9.8),
      useless: 0.02,
      extreme: 0.1 / (0.1 + 9.99),
    };
    for (const [name, ppv] of Object.entries(expected)) {
      const text = shown[name as keyof typeof shown];
      for (
        const phrase of ["are right: #%", "PPV is # / # = #%", "\npositive # to # #%", "PPV of #%"]
      ) {
        assertEquals(figures(text, phrase).slice(-1), percents(ppv), `${name}: ${phrase}`);
      }
      assert(!/NaN|Infinity|undefined/.test(text), text);
    }
  });

  await test.step("the other figures follow from the counts", () => {
    const { usual } = shown;
    assertEquals(figures(usual, "our test # of # ill #%"), [18, 20, 94.9]);
    assertEquals(figures(usual, "always negative # of # ill #%"), [0, 20, 98]);
    assertEquals(figures(usual, "twice 6480 to 980 #%"), percents(16.2 / (16.2 + 2.45)));
    assertEquals(figures(usual, "then negative # to 980 #%").slice(1), percents(1.8 / 48.35));
    assertEquals(figures(usual, "and the PPV is #%"), percents(90 / 95));
    assertEquals(figures(shown.useless, "ratio is # for a positive result, and #"), [1, 1]);
  });

  await test.step("rebalancing changes the predictive values, and not the two rates", () => {
    const expected = {
      sensitivity: [90, 90],
      specificity: [95, 95],
      PPV: [26.9, 94.7],
      NPV: [99.8, 90.5],
    };
    for (const [name, both] of Object.entries(expected)) {
      figures(shown.usual, `\n${name} #% #%`).forEach((one, i) =>
        assertAlmostEquals(one, both[i], 2.5)
      );
    }
  });

  await test.step("a judge's pass rate is corrected, unless no true rate gives it", () => {
    assertStringIncludes(shown.usual, "(95 − 40) = 60.0%");
    assertStringIncludes(
      shown.usual,
      "Of 600 good answers, 570 pass. Of 400 bad answers, 160 pass.",
    );
    assertStringIncludes(shown.symptoms, "(95 − 40) = 80.0%");
    for (const text of [shown.sensitive, shown.specific]) {
      assertStringIncludes(text, "No true rate");
    }
  });
});
