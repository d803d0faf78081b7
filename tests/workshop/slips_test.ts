import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { grade } from "../../lib/workshop/grading/grade.ts";
import { adviceOnCode } from "../../lib/workshop/grading/slips.ts";
import { EXERCISES } from "../../lib/workshop/lessons.ts";
import { check, exercise } from "../../lib/workshop/mod.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";
import { shownInNotebook } from "../support/shown.ts";

Deno.test("code that cannot be read gets advice on its own slip", () => {
  for (
    const [code, words] of [
      ["const recall = 80 ÷ 89;", "Write / instead"],
      ["return 2 × p;", "Write * instead"],
      ["return 2p * r;", "needs a *"],
      ["if (confidence[i] => bar) kept++;", "written >="],
      ["if (a =< b) kept++;", "Write <= instead"],
      ["if (truth === 1 && answers[i] = 1) both++;", "write ==="],
      ["function f() {\n  if (a) {\n    return 1; // }\n}", "A } is missing"],
      ['await show(f("(", 1);', "A ) is missing"],
      ["const settings = { learningRate: 0,1, };", "no comma"],
      ["const share = 90%;", "as 0.9"],
    ]
  ) assertStringIncludes(adviceOnCode(code, new SyntaxError())!, words, code);
});

Deno.test("an answer that runs gets advice on its slip, and no other diagnosis", async () => {
  const countIf = (test: string) =>
    `(actual, a, b) => { let n = 0; for (const i in a) if (${test}) n++; return n; }`;
  for (
    const [name, code, words] of [
      ["f1", "(p, r) => 2(p * r) / (p + r)", "needs a *"],
      ["f1", "(p, r) => 2 * (p ^ -1 + r ^ -1) ^ -1", "Write x ** 2"],
      ["only B", countIf("b[i] = actual[i]"), "write ==="],
      ["only B", countIf("i => 0"), "written >="],
      ["apply a threshold", "(all, cut) => all.map((score) => score => cut ? 1 : 0)", "written >="],
      ["accuracy of a group", "(rows, s) => rows.filter((row) => row.species = s).length", "==="],
    ]
  ) {
    const { message, mistake } = await grade(EXERCISES[name], (0, eval)(code));
    assertStringIncludes(message, words);
    assertEquals(mistake, undefined, code);
  }
  const [{ text }] = await shownInNotebook(() =>
    exercise(async () => await check("test set size", 40 * 4 ^ 2))
  );
  assertStringIncludes(text, "Write x ** 2");
});

Deno.test("no slip is found in the lessons' own code, or in their solutions", {
  ignore: IS_EDITED.includes(true),
}, () => {
  const solutions = LESSONS.flat().flatMap(({ source }) =>
    source.match(/(?<=```typescript)[^`]+/) ?? []
  );
  assert(solutions.length >= 29);
  const cells = LESSONS.flat().filter(({ isCode }) => isCode).map(({ source }) => source);
  for (const code of [...solutions, ...cells]) {
    assertEquals(adviceOnCode(code, new SyntaxError()), undefined, code);
  }
});
