// Holds a lesson's exercises to answers written as learners write them, which share no code with
// the exercises' own. Each lesson has a file beside this one that calls `testAnswers`.
// deno-lint-ignore-file no-explicit-any
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  type Exercise,
  randomInputs,
  wantsFunction,
} from "../../../lib/workshop/grading/exercise.ts";
import { grade } from "../../../lib/workshop/grading/grade.ts";
import { agree } from "../../../lib/workshop/grading/values.ts";

type Answer = number | string | boolean | unknown[] | ((...input: any[]) => unknown);

interface Answers {
  /** Three or more for a function, each written in another way. */
  right: Answer[];
  /** Words of the diagnosis that is true of the answer. Every known mistake needs one. */
  known: [string, Answer][];
  /** Wrong answers of which no known diagnosis is true. */
  other: Answer[];
}

export const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const each = (items: any[], f: (item: any, i: number) => number | boolean) =>
  items.map((item, i) => Number(f(item, i)));

/** The grader saw one seed's inputs. What it concluded must hold of another seed's too. */
async function assertBehavesAs(inputs: string[], answer: any, model: any) {
  for (const input of inputs) {
    const result = await answer(...JSON.parse(input));
    assert(agree(result, model(...JSON.parse(input))), `${answer} on ${input}`);
  }
}

export function testAnswers(exercises: Exercise[], answers: Record<string, Answers>) {
  for (const exercise of exercises) {
    const { name, solution, mistakes } = exercise;
    const inputs = wantsFunction(exercise)
      ? randomInputs(exercise, 2).map((one) => JSON.stringify(one))
      : [];

    Deno.test(`"${name}" accepts each right answer`, async () => {
      const { right } = answers[name];
      assert(right.length >= (wantsFunction(exercise) ? 3 : 1));
      for (const answer of right) {
        const { status, message } = await grade(exercise, answer);
        assertEquals(status, "correct", `${answer}\n${message}`);
        await assertBehavesAs(inputs, answer, solution);
      }
    });

    Deno.test(`"${name}" gives each known mistake the diagnosis that is true of it`, async () => {
      const met = new Set();
      for (const [words, answer] of answers[name].known) {
        const { status, message, mistake } = await grade(exercise, answer);
        assert(status === "wrong" && mistake !== undefined, `${answer}\n${message}`);
        assertStringIncludes(message, words);
        await assertBehavesAs(inputs, answer, mistakes[mistake].answer);
        met.add(mistake);
      }
      assertEquals(mistakes.filter((_, i) => !met.has(i)), []);

      const openings = mistakes.map(({ diagnosis }) => diagnosis.split(". ")[0]);
      assertEquals(openings.filter((sentence) => sentence.split(" ").length < 5), []);
      assertEquals(new Set(openings).size, mistakes.length);
    });

    if (wantsFunction(exercise)) {
      // The mistakes are computed together, so such a one would spoil the others.
      Deno.test(`no known mistake of "${name}" throws or changes an argument`, () => {
        for (const input of [...exercise.cases!, ...randomInputs(exercise)]) {
          const copy = structuredClone(input);
          exercise.mistakes[0].answer(...copy);
          assertEquals(copy, input);
        }
      });
    }

    Deno.test(`"${name}" refuses other wrong answers, and names no mistake`, async () => {
      for (const answer of answers[name].other) {
        const { status, message, mistake } = await grade(exercise, answer);
        assert(status === "wrong" && mistake === undefined, `${answer}\n${message}`);
      }
    });
  }
}
