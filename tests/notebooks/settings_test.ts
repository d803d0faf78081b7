import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { lessonSettings } from "../../lib/workshop/mod.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";

const BINARY = { seed: 1, epochs: 500, learningRate: 0.01, threshold: 0.5 };
const AVERAGES = { seed: 7, weights: [1, 10, 3, 1], tickets: 100 };

const refusal = (lesson: string, values: Record<string, unknown>) =>
  assertThrows(() => lessonSettings(lesson, values), RangeError).message;

Deno.test("a senseless setting is named, with what it may be and what it was", () => {
  assertEquals(
    refusal("binary", { ...BINARY, epochs: 0 }),
    "The setting epochs must be a whole number from 1 to 5000, but is 0. " +
      "The lesson came with epochs: 500.\nFix that, and run this cell again.",
  );
  for (const epochs of [-1, 2.5, 1e9, NaN, Infinity, "100", null, [100], 100n]) {
    assertStringIncludes(refusal("binary", { ...BINARY, epochs }), "epochs must be");
  }
  assertStringIncludes(refusal("binary", { ...BINARY, threshold: 50 }), "from 0 to 1, but is 50");
  for (const weights of [[1, 2, 3], [0, 0, 0, 0], [0, 1, 0, 0], [1, -1, 1, 1], [1, "2", 1, 1], 4]) {
    assertStringIncludes(refusal("averages", { ...AVERAGES, weights }), "a list of four numbers");
  }
});

Deno.test("a misspelt setting is not passed over", () => {
  const message = refusal("averages", { seed: 7, weights: [1, 1, 1, 1], ticket: 50 });
  assertStringIncludes(message, 'no setting "ticket". This lesson has seed, weights, tickets.');
  assertStringIncludes(message, "tickets is missing. The lesson came with tickets: 100.");
  assertStringIncludes(refusal("binery", BINARY), 'no lesson "binery"');
});

for (const lesson of [1, 2, 3, 4, 8, 9]) {
  Deno.test(`lesson 0${lesson} has one settings cell, with the values that a refusal recalls`, {
    ignore: IS_EDITED[lesson],
  }, () => {
    const cells = LESSONS[lesson].filter(({ tags }) => tags.includes("settings"));
    assertEquals(cells.length, 1);
    const [, name] = cells[0].source.match(/lessonSettings\("(\w+)"/)!;
    const recalled = refusal(name, {}).match(/(?<=came with ).*(?=\.$)/gm);
    assertEquals(recalled, cells[0].source.match(/(?<=^ {2})\w+: .*?(?=, \/\/)/gm));
  });
}
