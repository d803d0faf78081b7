import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { referenceDir } from "../support/environment.ts";
import { cannotRun, cellsOf, figures, run, runEach, without } from "./_sitting.ts";

Deno.test("each What if? of lesson 07 turns out as it says", cannotRun(7), async () => {
  const { usual, fast, short, otherSeed } = await runEach(7, {
    usual: cellsOf(7),
    fast: without(cellsOf(7, { learningRate: 0.1 }), "crossValidate"),
    short: cellsOf(7, { epochs: 30 }),
    otherSeed: cellsOf(7, { seed: 2 }),
  });
  assertStringIncludes(usual, "That is overfitting");
  assert(figures(fast, "rises to #")[0] > 2 * figures(usual, "rises to #")[0]);

  assertStringIncludes(short, "The weakest class is liberal, with an F1 of 0.");
  assertStringIncludes(short, "no clear overfitting");
  const f1 = (text: string, average: string) => figures(text, `${average} average # # #`)[2];
  const [macro, ...others] = ["macro", "micro", "weighted"].map((one) =>
    f1(usual, one) - f1(short, one)
  );
  assert(macro > Math.max(...others));

  const bestFold = (text: string) => {
    const accuracies = [1, 2, 3, 4, 5].map((fold) => figures(text, `\n${fold} 40 #`)[0]);
    assertEquals(figures(text, "ranges from # to #"), [
      Math.min(...accuracies),
      Math.max(...accuracies),
    ]);
    return accuracies.indexOf(Math.max(...accuracies));
  };
  assertNotEquals(bestFold(usual), bestFold(otherSeed));
});

Deno.test("lesson 07 gives the blog's figures on the blog's rows", {
  ignore: cannotRun(7).ignore || !referenceDir,
}, async () => {
  const start = JSON.stringify(`${referenceDir}/people/people`).slice(0, -1);
  const cells = without(cellsOf(7), "trainingSet", "crossValidate");
  const text = (await run(7, cells.map((code) => code.replaceAll('"../data/voters', start)))).join(
    "\n",
  );
  for (
    const lines of [
      "0 23.1379\n200 19.1540\n400 16.1640\n600 12.8285\n800 11.5388",
      "conservative 0.6905\nmoderate 0.3049\nliberal 0.0047",
      "conservative: 6 4 1\nactual moderate: 1 13 0\nactual liberal: 2 2 11",
      "0.8150 on the training set, and 0.7500",
    ]
  ) assertStringIncludes(text, lines);
});
