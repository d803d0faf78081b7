import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { LESSONS as DECLARED } from "../../lib/workshop/lessons.ts";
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

for (const [number, { name, notebook, settings }] of DECLARED.entries()) {
  Deno.test(`${notebook} has the settings that its lesson declares`, {
    ignore: IS_EDITED[number],
  }, () => {
    const code = LESSONS[number].filter(({ isCode }) => isCode);
    const cells = code.filter(({ tags }) => tags.includes("settings"));
    assertEquals(cells.length, settings ? 1 : 0);
    if (!settings) return;
    assertStringIncludes(code[0].source, "\nstartLesson();");
    const typed = new Function("lessonSettings", `${cells[0].source}\nreturn settings;`);
    const usual = Object.entries(settings).map(([setting, { usual }]) => [setting, usual]);
    assertEquals(typed((...given: unknown[]) => given), [name, Object.fromEntries(usual)]);
  });
}
