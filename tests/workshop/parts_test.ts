import { assertEquals, assertStringIncludes } from "@std/assert";
import { disc, payments, quiz, say, withProgress } from "../../lib/workshop/mod.ts";
import { setSink } from "../../lib/host/output.ts";
import { QUIZZES } from "../../lib/workshop/lessons.ts";
import { shownInNotebook } from "../support/shown.ts";

Deno.test("each question has one right choice, and every choice unfolds to its reason", async () => {
  for (const [name, questions] of Object.entries(QUIZZES)) {
    let html = "";
    setSink((bundle) => void (html = bundle["text/html"]));
    await quiz(name).finally(() => setSink(undefined));
    for (const { choices } of questions) assertEquals(choices.filter((one) => one.right).length, 1);
    const choices = questions.flatMap((question) => question.choices);
    assertEquals(html.match(/<\/summary><div[^>]*><b>[^<]+<\/b> \w/g)?.length, choices.length);
  }
});

Deno.test("each choice is marked with its quiz, its place and whether it is right", async () => {
  const [{ html }] = await shownInNotebook(() => quiz("binary"));
  const marks = [...html.matchAll(
    /<details data-quiz="binary" data-question="(\d)" data-option="(\d)" data-right="(\w+)"/g,
  )].map((match) => match.slice(1).join(" "));
  assertEquals(marks.length, 9);
  assertEquals(marks.filter((mark) => !mark.endsWith("false")), [
    "0 1 true",
    "1 2 true",
    "2 0 true",
  ]);
});

Deno.test("say makes only the sentence's own stars bold, and keeps values as text", () => {
  const { text, html } = say`A **${1 / 3}** of
    ${"**<i>**"}.`;
  assertEquals(text, "A 0.3333 of **<i>**.");
  assertStringIncludes(html, "A <b>0.3333</b> of **&lt;i&gt;**.");
});

Deno.test("withProgress gives the results in order, and ends on a full bar", async () => {
  let results;
  const shown = await shownInNotebook(async () =>
    results = await withProgress([1, 2, 3], (n) => n * n)
  );
  assertEquals(results, [1, 4, 9]);
  assertStringIncludes(shown.at(-1)!.text, "#] 3 of 3 done");
});

Deno.test("made-up data has the shape asked for", () => {
  const { actual, scores } = payments({ fraud: 2, honest: 3, seed: 1 });
  assertEquals(actual, ["fraud", "fraud", "honest", "honest", "honest"]);
  assertEquals(scores.filter((score) => score >= 0 && score <= 1).length, 5);
  assertEquals(disc({ x: 5, y: 5, radius: 2 }).flat().filter(Boolean).length, 9);
});
