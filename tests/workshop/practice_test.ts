import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { assertStringIncludes, assertThrows } from "@std/assert";
import { LESSONS as DECLARED, PRACTICE } from "../../lib/workshop/lessons.ts";
import { type Draw, exercise, type Practice, practice, TODO } from "../../lib/workshop/mod.ts";
import { gradeVariant, rounded, type Variant, variantOf } from "../../lib/workshop/practice.ts";
import { questionFaults } from "../../tools/course/questions.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";
import { shownInNotebook } from "../support/shown.ts";
import { WORKED_AGAIN } from "./_practice_answers.ts";

const numbersIn = (text: string) => (text.match(/\d+(\.\d+)?/g) ?? []).map(Number);

function workedAgain({ name, story, question, table = [] }: Variant) {
  const cells = table.slice(1).map((row) => row.slice(1).map(Number));
  return WORKED_AGAIN[name]({ n: numbersIn(`${story} ${question}`), t: cells, story, table });
}

for (const [name, question] of Object.entries(PRACTICE)) {
  Deno.test(`question "${name}" is fair, and its answer follows from its text`, async () => {
    assertEquals(questionFaults(question), []);
    assert(name in WORKED_AGAIN, "Add its arithmetic to _practice_answers.ts.");
    const answers = new Set();
    for (let number = 1; number <= 200; number++) {
      const variant = variantOf(question, number), right = workedAgain(variant);
      assertAlmostEquals(variant.solution, right, 1e-9, `variant ${number}`);
      answers.add(rounded(right, variant.form));
      // A learner may round up or down, or not at all.
      const typed = (x: number) =>
        [x, Math.floor(x * 100) / 100, Math.ceil(x * 100) / 100]
          .filter((near) => Math.abs(near - x) < 0.009);
      for (const answer of typed(right)) {
        assertEquals((await gradeVariant(variant, answer)).status, "correct");
      }
      for (const [index, mistake] of variant.mistakes.entries()) {
        for (const answer of typed(mistake.answer)) {
          assertEquals((await gradeVariant(variant, answer)).mistake, index);
          assert(Math.abs(answer - right) > 0.0099, `${answer} would pass in Moodle`);
        }
      }
    }
    assert(answers.size >= 10, "One answer would fit too many variants.");
  });
}

for (const [number, { notebook, practice = [] }] of [...DECLARED.entries()].slice(1)) {
  Deno.test(`${notebook} asks its questions, which cover its objectives`, {
    ignore: IS_EDITED[number],
  }, () => {
    const cells = LESSONS[number];
    const objectives = cells[0].source.split(/you\scan:\n\n/)[1].split("\n\n")[0].match(/^- /gm)!;
    const covered = new Set(practice.flatMap(({ covers }) => covers));
    assertEquals([...covered].sort(), objectives.map((_, i) => i + 1));
    assert(practice.length >= 3);
    const asked = cells.filter(({ tags }) => tags.includes("exercise"))
      .flatMap(({ source }) => source.match(/practice\("(.+)", variant, answer\)/)?.[1] ?? []);
    for (const { source, outputs } of cells) {
      if (source.includes("practice(")) assertStringIncludes(outputs[0].text, " Answer with a ");
    }
    assertEquals(asked, practice.map(({ name }) => name));
  });
}

Deno.test("no two exercises or questions share a name", () => {
  const names = DECLARED.flatMap(({ exercises, practice = [] }) => [...exercises, ...practice])
    .map(({ name }) => name);
  assertEquals(names, [...new Set(names)]);
});

const own = (changes: Partial<Draw> = {}, form = "share") =>
  ({
    name: "quarter",
    form,
    draw: () => ({
      story: "One of <b>4</b>.",
      table: [["", "<i>"], ["a", 1 / 3]],
      question: "What share?",
      solution: 0.25,
      mistakes: { "The rest.": 0.75 },
      working: "Divide <by> 4.",
      ...changes,
    }),
  }) as Practice;

Deno.test("one output has the story, the verdict and, after a try, the folded solution", async () => {
  const shown = await shownInNotebook(async () => {
    for (const answer of [TODO, 0.75, 0.25, 25, 0.26]) await practice(own(), 1, answer);
    await exercise(() => practice(own(), 0.5, 1));
  });
  const [blank, mistaken, right, percent, near, noVariant] = shown;
  assertEquals(shown.length, 6);
  assertEquals(
    blank.text,
    "One of <b>4</b>.\n\n      <i>\na  0.3333\n\n" +
      "What share? Answer with a share from 0 to 1, to two decimals.",
  );
  assertEquals(mistaken.text, `${blank.text}\n\n✗ Not yet\nThe rest.`);
  assertStringIncludes(right.text, "✓ Correct");
  assertStringIncludes(percent.text, "as a percentage");
  assertStringIncludes(near.text, "0.26 is not the right answer");
  assertStringIncludes(noVariant.text, "whole number from 1 up, but is 0.5");
  assert(!blank.html.includes("Divide") && !/<(b|i|by)>/.test(mistaken.html));
  assertStringIncludes(mistaken.html.split("<details")[1], "&lt;by&gt; 4. The answer is 0.25.");
  await assertRejects(() => practice("toString", 1, 1), RangeError, "there is no exercise");
});

Deno.test("unfair numbers are never asked, and the author learns why", () => {
  const refusals: [Practice, string][] = [
    [own({ solution: NaN }), "the solution is NaN"],
    [own({ solution: 25 }), "25 is not a share"],
    [own({}, "count"), "0.25 is not a count"],
    [own({ mistakes: { "Near.": 0.265 } }), '"Near." is too close to the solution'],
    [own({ mistakes: { "A.": 0.5, "B.": 0.51 } }), '"B." is too close to "A."'],
    [own({ mistakes: [] as never }), "mistakes must be {"],
    [own({ working: undefined }), "working must be some text"],
    [own({}, "percent"), "form must be"],
    [{ ...own(), draw: () => undefined }, "draw returns nothing"],
  ];
  for (const [question, words] of refusals) {
    assertThrows(() => variantOf(question, 1), TypeError, words);
  }
});

Deno.test("faults that show only over many variants are found", () => {
  const varying = (change: (n: number) => Partial<Draw>): Practice => ({
    ...own(),
    draw: (random) => own(change(random.integer(1, 50))).draw(random),
  });
  const faults: [Practice, string][] = [
    [own(), "read the same"],
    [varying((n) => ({ story: `${n}`, mistakes: { [`Not ${n}.`]: 1 } })), "diagnoses differ"],
    [varying(() => ({ story: `${Math.random()}` })), "different each time"],
    [varying((n) => ({ story: `Of ${n < 50 ? n : undefined} cats.` })), '"undefined" in it'],
  ];
  for (const [question, words] of faults) assertStringIncludes(questionFaults(question)[0], words);
  assertEquals(questionFaults(varying((n) => ({ story: `${n} is undefined.` }))), []);
});
