import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach, without } from "./_sitting.ts";

const SEEDS = [1, 2, 3, 4, 5, 6];
const MODELS = ["A: voice", "B: infection", "C: genes", "D: factory"];

const scores = (text: string, model: string) => figures(text, `${model} #% #%`);
const lesson = (settings: Record<string, number>) =>
  without(cellsOf(11, settings), "await exercise(");

Deno.test("lesson 11 under other settings", cannotRun(11), async (test) => {
  const shown: Record<string, string> = await runEach(11, {
    ...Object.fromEntries(SEEDS.map((seed) => [seed, lesson({ seed })])),
    noLeaks: lesson({
      recordingsPerPatient: 1,
      genes: 100,
      daysPerChange: 1,
      wrongLabelPercent: 30,
    }),
    extreme: lesson({
      seed: 1e9,
      recordingsPerPatient: 10,
      genes: 5000,
      daysPerChange: 29,
      wrongLabelPercent: 0,
    }),
  });

  await test.step("with each seed, each leak gives a high score, and its repair a far lower one", () => {
    for (const sitting of [...SEEDS, "extreme"]) {
      for (const model of MODELS) {
        const [claimed, honest] = scores(shown[sitting], model);
        assert(
          claimed >= 85 && claimed - honest >= 12,
          `${sitting}, ${model}: ${claimed}, ${honest}`,
        );
      }
    }
  });

  await test.step("after the repairs, no patient is in both sets, and random genes predict nothing", () => {
    for (const seed of SEEDS) {
      assertEquals(figures(shown[seed], "Now # of # do"), [0, 0.3 * 150 * 6]);
    }
    const mean = SEEDS.reduce((sum, seed) => sum + scores(shown[seed], "C: genes")[1], 0) /
      SEEDS.length;
    // Three standard errors of 60 tosses of a coin for each seed.
    assertAlmostEquals(mean, 50, 3 * 50 / Math.sqrt(60 * SEEDS.length));
  });

  await test.step("without its cause, a leak is gone", () => {
    const [a, , c, d] = MODELS.map((model) => scores(shown.noLeaks, model));
    assertEquals([a[0], c[0]], [a[1], c[1]]);
    assertAlmostEquals(c[0], 50, 12);
    assertAlmostEquals(d[0], d[1], 6);
  });

  await test.step("wrong labels lower a score as arithmetic says", () => {
    const sittings = [...SEEDS.map((seed) => [seed, 0.1] as const), ["noLeaks", 0.3], [
      "extreme",
      0,
    ]] as const;
    for (const [sitting, wrong] of sittings) {
      for (const model of ["perfect model", "our network"]) {
        const [truth, labels] = scores(shown[sitting], model);
        assertAlmostEquals(labels, truth * (1 - wrong) + (100 - truth) * wrong, 3);
      }
    }
    const [truth, labels] = scores(shown.noLeaks, "our network");
    assert(labels < 70 && truth > labels + 15);
  });
});
