import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

const TEAMS = ["security", "login", "billing", "outage"];
const SCORES = ["accuracy", "weighted F1", "macro F1"];
const listed = (names: string[]) => names.join(", ") || "none";
const ofRandom = (text: string) => figures(text, "\nrandom # # #");

Deno.test("lesson 02 under other settings", cannotRun(2), async (test) => {
  const shown = await runEach(2, {
    usual: cellsOf(2),
    equal: cellsOf(2, { weights: [1, 1, 1, 1] }),
    lopsided: cellsOf(2, { weights: [1, 100, 3, 1] }),
    noSecurity: cellsOf(2, { weights: [0, 10, 3, 1] }),
    noLogin: cellsOf(2, { weights: [1, 0, 3, 9] }),
    allRight: cellsOf(2, { weights: [0, 1, 1e6, 0] }),
    few: cellsOf(2, { tickets: 10, seed: 3 }),
    many: cellsOf(2, { tickets: 10000 }),
  });

  for (const [name, text] of Object.entries(shown)) {
    await test.step(`${name}: tables and sentences agree with the counts`, () => {
      assert(!text.includes("NaN"), text);
      const classes = TEAMS.map((team, label) => {
        const table = text.slice(text.indexOf("team label tp"));
        const [tp, fp, , , support] = figures(table, `${team} ${label} # # # # #`);
        return { team, tp, support, precision: tp / (tp + fp) || 0 };
      });
      const macro = classes.reduce((sum, { precision }) => sum + precision / 4, 0);
      for (const value of figures(text, "\nmacro # #")) assertAlmostEquals(value, macro, 1e-4);
      const [weightedByHand, weightedByLibrary] = figures(text, "\nweighted # #");
      assertEquals(weightedByHand, weightedByLibrary);
      const [byHand, byLibrary] = text.match(/metric micro macro weighted(\n.*){3}/g)!;
      assertEquals(byHand, byLibrary);

      const busiest = classes.reduce((a, b) => b.support > a.support ? b : a).team;
      const [dice, lazy] = [ofRandom(text), figures(text, `always ${busiest} # # #`)];
      const preferLazy = SCORES.filter((_, i) => lazy[i] > dice[i]);
      const kindest = SCORES.filter((_, i) => dice[i] === Math.max(...dice));
      const neverFound = classes.filter(({ tp, support }) => support > 0 && tp === 0);
      assertStringIncludes(text, `higher for the constant model: ${listed(preferLazy)}.`);
      assertStringIncludes(text, `highest metric: ${listed(kindest)}.`);
      assertStringIncludes(text, `never finds: ${listed(neverFound.map(({ team }) => team))}.`);
      assert(lazy[2] <= 1 / 4, "one team of four never scores above a quarter");
    });
  }

  await test.step("each What if? turns out as the lesson says", () => {
    assert(Math.max(...ofRandom(shown.equal)) - Math.min(...ofRandom(shown.equal)) < 0.02);
    const [accuracy, weighted, macro] = ofRandom(shown.lopsided);
    assertAlmostEquals(accuracy, 0.9, 0.05);
    assertAlmostEquals(weighted, 0.9, 0.05);
    assert(macro < 0.35);
    assert(/security.* neither/i.test(shown.noSecurity), shown.noSecurity);
    assertAlmostEquals(figures(shown.many, "\nrecall # # #")[1], 1 / 4, 0.02);
  });
});
