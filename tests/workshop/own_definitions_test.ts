import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { type MimeBundle, setSink } from "../../lib/host/output.ts";
import { check, exercise, quiz, TODO } from "../../lib/workshop/mod.ts";

const VERDICT = "application/vnd.confusion.verdict+json";
const MARKUP = '<img src=x onerror="alert(1)">';

const mistakes = [{ answer: 9, diagnosis: "Nine." }, { answer: 2 / 3, diagnosis: MARKUP }];
const VALUE = { name: "mine", solution: 4, mistakes };
const HALF = {
  name: "half",
  solution: (n: number) => n / 2,
  mistakes: [{ answer: (n: number) => n * 2, diagnosis: "That is double." }],
  cases: [[0]] as [number][],
};
const choices = [{ text: MARKUP, right: MARKUP }, { text: "b", wrong: "No." }];
const QUIZ = { name: MARKUP, questions: [{ question: MARKUP, choices }] };

async function shown(action: () => Promise<void>) {
  const bundles: MimeBundle[] = [];
  setSink((bundle) => void bundles.push(bundle));
  await action().finally(() => setSink(undefined));
  assertEquals(bundles.length, 1);
  return bundles[0];
}

Deno.test("an own exercise gives each verdict, and names its mistakes by index", async () => {
  const verdictOn = async (answer: unknown) => (await shown(() => check(VALUE, answer)))[VERDICT];
  assertEquals(await verdictOn(TODO), { exercise: "mine", verdict: "blank" });
  assertEquals(await verdictOn(4), { exercise: "mine", verdict: "correct" });
  assertEquals(await verdictOn(5), { exercise: "mine", verdict: "wrong" });
  assertEquals(await verdictOn(0.67), { exercise: "mine", verdict: "wrong", mistake: 1 });
});

Deno.test("an own function is tried on made-up inputs, beyond its cases", async () => {
  const { "text/plain": text } = await shown(() =>
    check({ ...HALF, generate: ({ integer }): [number] => [integer(1, 9)] }, (n: number) => n + n)
  );
  assertStringIncludes(text, "That is double.");
});

Deno.test("an instructor's text stays text", async () => {
  for (const action of [() => check(VALUE, 2 / 3), () => quiz(QUIZ)]) {
    const bundle = await shown(action);
    assertStringIncludes(bundle["text/plain"], MARKUP);
    assert(!/<img|onerror="/.test(bundle["text/html"]), bundle["text/html"]);
  }
});

Deno.test("an own definition under one of our names is itself, and says so", async () => {
  const { "text/plain": text } = await shown(() => check({ ...VALUE, name: "f1" }, 4));
  assertStringIncludes(text, "Correct");
  assertStringIncludes(text, 'uses the name "f1" too');
  await shown(() => check({ ...VALUE, name: "f1" }, TODO));
  assert(!(await shown(() => check(VALUE, TODO)))["text/plain"].includes("To the author"));
  const asked = await shown(() => quiz({ ...QUIZ, name: "binary" }));
  assertStringIncludes(asked["text/plain"], 'uses the name "binary" too');
});

Deno.test("a malformed exercise is refused by its field, even while it is blank", async () => {
  const faults: [unknown, string][] = [
    [undefined, "but is missing"],
    [{ ...VALUE, name: " " }, "name must be"],
    [{ ...VALUE, solution: undefined }, "solution must be"],
    [{ ...VALUE, solution: new Map() }, "solution must be"],
    [{ ...VALUE, mistake: [] }, 'has a field "mistake"'],
    [{ ...VALUE, mistakes: mistakes[0] }, "mistakes must be a list"],
    [{ ...VALUE, mistakes: [{ answer: 1 }] }, "mistakes[0].diagnosis must be"],
    [{ ...VALUE, tolerance: "0.1" }, "tolerance must be"],
    [{ ...HALF, mistakes }, "mistakes[0].answer must be a function"],
    [{ ...HALF, cases: undefined }, "a function needs inputs"],
    [{ ...HALF, cases: [1, 2] }, "cases[0] must be a list of arguments"],
    [{ ...HALF, generate: () => 3 }, "what generate gives must be a list"],
    [{ ...HALF, generate: () => {} }, "what generate gives must be a list"],
    [{ ...HALF, solution: () => {} }, "solution(0) returns nothing"],
    [{ ...HALF, solution: () => Promise.resolve(1) }, "must not be async"],
    [{ ...HALF, solution: () => JSON.parse("") }, "solution(0) stopped with"],
  ];
  for (const [definition, words] of faults) {
    await assertRejects(() => exercise(() => check(definition as string, TODO)), TypeError, words);
  }
});

Deno.test("a malformed quiz is refused by its field", async () => {
  const asking = (...choices: unknown[]) => ({
    name: "q",
    questions: [{ question: "?", choices }],
  });
  const [right, wrong] = choices;
  const faults: [unknown, string][] = [
    [QUIZ.questions, "must be { name, questions }"],
    [{ name: "q", questions: [] }, "questions must be a list of at least 1"],
    [asking(right), "choices must be a list of at least 2"],
    [asking(right, "b"), "questions[0].choices[1] must be"],
    [asking({ text: "a", right: true }, wrong), 'either right: "why"'],
    [asking(wrong, wrong), "has 0 right choices"],
    [asking(right, right), "has 2 right choices"],
  ];
  for (const [definition, words] of faults) {
    await assertRejects(() => quiz(definition as string), TypeError, words);
  }
});
