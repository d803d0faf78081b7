// deno-lint-ignore-file no-explicit-any require-await
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { setSink } from "../../lib/host/output.ts";
import { written } from "../../lib/workshop/grading/values.ts";
import { grade } from "../../lib/workshop/grading/grade.ts";
import { EXERCISES } from "../../lib/workshop/lessons.ts";
import { check, exercise, TODO } from "../../lib/workshop/mod.ts";
import { show } from "../../lib/display/show.ts";

const VERDICT = "application/vnd.confusion.verdict+json";
const f1 = (p: number, r: number) => 2 * p * r / (p + r);

async function bundlesOf(action: () => Promise<void>) {
  const bundles: any[] = [];
  setSink((bundle) => void bundles.push(bundle));
  await action().finally(() => setSink(undefined));
  return bundles;
}

async function feedback(name: string, answer: unknown): Promise<string> {
  return (await bundlesOf(() => check(name, answer))).at(-1)["text/plain"];
}

Deno.test("the output holds the verdict as data", async () => {
  const verdicts: [unknown, object][] = [
    [() => TODO, { verdict: "blank" }],
    [f1, { verdict: "correct" }],
    [(p: number, r: number) => (p + r) / 2, { verdict: "wrong", mistake: 0 }],
    [(p: number, r: number) => p * r, { verdict: "wrong" }],
    [(p: any) => p.no.such, { verdict: "wrong" }],
  ];
  for (const [answer, verdict] of verdicts) {
    const bundles = await bundlesOf(() => check("f1", answer));
    assertEquals(bundles.map((bundle) => bundle[VERDICT]), [{ exercise: "f1", ...verdict }]);
  }
});

Deno.test("each slip of form gets advice that is true of it", async () => {
  let total = 0;
  const advice: [string, unknown, RegExp][] = [
    ["f1", () => {}, /returns nothing\. Is the word return missing/],
    ["f1", (p: number, r: number) => p === r ? undefined : f1(p, r), /for this input/],
    ["f1", 0.5, /was given 0\.5\.\nGive it the function itself/],
    ["f1", (p: number, r: number) => f1(p, r).toFixed(2), /gave "0\.18".*\nThat is text/],
    ["f1", (p: number, r: number) => +f1(p, r).toFixed(4), /0\.1818, .* 0\.18181818….*\n.*rounded/],
    ["f1", (p: number, r: number) => +f1(p, r).toFixed(2), /rounded/],
    ["f1", (p: number, r: number) => 100 * f1(p, r), /percentage/],
    ["f1", (p: number, r: number) => total += f1(p, r), /declared outside it/],
    ["f1", () => 0.8372, /for every input/],
    ["f1", () => null, /That is null/],
    ["f1", () => Promise.reject("no"), /stopped with:\n"no"/],
    ["f1", async (p: number, r: number) => (p + r) / 2, /ordinary mean/],
    ["precision", (c: any) => c.tp ? c.tp / (c.tp + c.fp) : NaN, /gave NaN, but should give 0\./],
    ["baseline", (labels: any) => Math.max(labels), /Math\.max\(\.\.\.list\)/],
    ["baseline", new Function("labels", "return len(labels)"), /len is Python/],
    ["baseline", (labels: any) => labels[99].length, /\[0\] to \[length - 1\]/],
    ["only B", (actual: number[]) => actual.filter(Boolean), /a list, .* \.length/],
    ["only B", (actual: number[]) => Int8Array.from(actual), /That is a list/],
    ["apply a threshold", (scores: number[]) => scores.map(() => {}), /needs the word return/],
    ["apply a threshold", (scores: number[]) => scores.map(async () => 1), /promises/],
    ["false negatives", "4", /without quotes/],
    ["false negatives", 4n, /Leave out the n/],
    ["false negatives", () => 4, /That is a function/],
    ["false negatives", Promise.resolve(4), /Correct/],
    ["read the axes", 60, /percentage/],
    ["read the axes", NaN, /NaN is not the right answer\.\nNaN means/],
    ["read the axes", Infinity, /Infinity is not the right answer\.\n.*the hint below/],
    ["other positive", 0.89, /too few decimals/],
  ];
  for (const [name, answer, words] of advice) assertMatch(await feedback(name, answer), words);
});

Deno.test("only a TODO that is still at work makes an answer blank", async () => {
  const answers = {
    "// TODO\nreturn 2 * p * r / (p + r);": /Correct/,
    "// TODO\nreturn (p + r) / 2;": /ordinary mean/,
    "/* TODO */ 'TODO'; 2 * p * r / (p + r);": /return missing/,
    "return (p + r) / 2; return TODO;": /ordinary mean/,
    "const TODO = undefined; return 2 * TODO;": /Your turn/,
    "const TODO = undefined; return TODO.length;": /Your turn/,
    "const TODO = undefined; return misspelt * TODO;": /misspelt is not defined/,
    "const TODO = undefined; return p > TODO ? 1 : 0;": /still a TODO/,
  };
  for (const [body, words] of Object.entries(answers)) {
    assertMatch(await feedback("f1", new Function("p", "r", body)), words);
  }
});

Deno.test("an answer that fits only the fixed cases is shown a small input that it fails", async () => {
  const decide = (scores: number[], cut: number) =>
    scores.map((score) => +(score > 0 && score >= cut));
  assertMatch(
    await feedback("apply a threshold", decide),
    /decide\(\[ [\d., ]{1,8} \], 0\) gave \[ [01, ]+\], but should give \[ 1(, 1)* \]/,
  );
});

Deno.test("a function that changes its input is judged, and quoted, by the input that it got", async () => {
  const emptying = (labels: string[]) => labels.splice(0).length;
  assertStringIncludes(
    await feedback("baseline", emptying),
    'emptying([ "ill", "well", "well", "well" ]) gave 4, but should give 0.75.',
  );
  const inPlace = (scores: number[], cut: number) =>
    scores.splice(0).map((score) => +(score >= cut));
  assertMatch(await feedback("apply a threshold", inPlace), /Correct[^]*changes its input/);
});

Deno.test("an error in a function is shown as text, with its input", async () => {
  const [bundle] = await bundlesOf(() =>
    check("f1", function myF1() {
      throw new ReferenceError("<b>q</b> is not defined");
    })
  );
  assertStringIncludes(bundle["text/plain"], "myF1(1, 0.1) stopped with:\n<b>q</b> is not defined");
  assert(!bundle["text/html"].includes("<b>q"));
});

Deno.test("a promise that never settles does not hang the cell", async () => {
  const wait = setTimeout, delays: number[] = [];
  Reflect.set(globalThis, "setTimeout", (end: () => void, ms: number) => {
    delays.push(ms);
    return wait(end);
  });
  const words = await feedback("f1", () => new Promise(() => {}))
    .finally(() => globalThis.setTimeout = wait);
  assertStringIncludes(words, "no answer within 3 seconds");
  assertEquals(delays, [3000]);
});

Deno.test("what a learner shows while debugging appears for the three fixed cases only", async () => {
  const bundles = await bundlesOf(() =>
    check("f1", async (p: number, r: number) => (await show(p), f1(p, r)))
  );
  assertEquals(bundles.length, 3 + 1);
});

Deno.test("an error elsewhere in the cell is shown as advice", async () => {
  const shown = async (cell: () => unknown) =>
    (await bundlesOf(() => exercise(cell)))[0]["text/plain"];
  assertMatch(await shown(() => new Function("return fn")()), /fn is not defined\nCheck that name/);
  assertMatch(await shown(() => check("toString", 1)), /no exercise "toString"/);
});

Deno.test("a share passes when rounded to two decimals or more, and one a hundredth off never", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(997), fc.integer({ min: 2, max: 9 }), async (count, decimals) => {
      const solution = count / 997, share = { name: "share", solution, mistakes: [] };
      const rounded = +solution.toFixed(decimals), isLost = rounded === 0 && count > 0;
      assertEquals((await grade(share, rounded)).status, isLost ? "wrong" : "correct");
      assertEquals((await grade(share, solution + 0.01)).status, "wrong");
    }),
    { seed: 1, examples: [[4, 2], [4, 3], [0, 2]] },
  ));

Deno.test("whatever is given or returned gets a verdict", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(EXERCISES)),
      fc.anything({
        withBigInt: true,
        withTypedArray: true,
        withMap: true,
        withNullPrototype: true,
      }),
      async (one, thing) => {
        assert((await grade(one, () => thing)).status !== "correct");
        assert((await grade(one, [[thing]])).status === "wrong");
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

Deno.test("rounding does not show in a number that is cut short", () => {
  assertEquals(written([0.3 - 0.275, 1 / 3]), "[ 0.025, 0.3333… ]");
});
