import { assert, assertEquals, assertMatch } from "@std/assert";
import { EXERCISES } from "../../lib/workshop/lessons.ts";
import { grade } from "../../lib/workshop/grading/grade.ts";
import { TODO } from "../../lib/workshop/mod.ts";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";

/** Each exercise as the learner sees it: the blank cell, and the solution printed under it. */
const printed = LESSONS.flatMap((cells, lesson) =>
  cells.flatMap((cell, i) => {
    if (IS_EDITED[lesson] || !cell.tags.includes("exercise")) return [];
    if (cell.source.includes("await practice(")) return [];
    const [call, name] = cell.source.match(/await check\("(.+)", \w+\);/)!;
    const folded = cells[i + 1].source;
    return [{
      lesson,
      name,
      blank: cell.source,
      folded,
      solution: folded.match(/```typescript\n([^]+?)```/)![1] + call,
    }];
  })
);

async function run(code: string) {
  const module = `export default async (check, TODO, exercise) => {\n${code}\n};`;
  const { default: cell } = await import(
    `data:application/typescript,${encodeURIComponent(module)}`
  );
  let status;
  await cell(
    async (name: string, answer: unknown) => status = (await grade(EXERCISES[name], answer)).status,
    TODO,
    (body: () => unknown) => body(),
  );
  return status;
}

Deno.test("every exercise is in a lesson once, and each lesson after 00 has three or more", {
  ignore: IS_EDITED.includes(true),
}, () => {
  assertEquals(printed.map(({ name }) => name).sort(), Object.keys(EXERCISES).sort());
  for (let lesson = 1; lesson < LESSONS.length; lesson++) {
    assert(printed.filter((one) => one.lesson === lesson).length >= 3, `lesson ${lesson}`);
  }
});

for (const { name, blank, folded, solution } of printed) {
  Deno.test(`exercise "${name}": the blank fails and the printed solution passes`, async () => {
    assertMatch(blank, /^await exercise\(async \(\) => \{\n(( .*)?\n)+\}\);$/);
    assertEquals(await run(blank), "blank");
    assertEquals(await run(solution), "correct");
    assertEquals(folded.match(/(?<=<details>\n<summary>)\w+/g), ["Hint", "Solution"]);
  });
}

Deno.test("each lesson's exercises have a file of answers", { ignore: !hasPermissions }, () => {
  const namesIn = (path: string) =>
    [...Deno.readDirSync(new URL(path, import.meta.url))].map(({ name }) => name);
  const lessons = namesIn("../../lib/workshop/lessons/").filter((name) => !name.startsWith("_"));
  assertEquals(
    namesIn("answers/").filter((name) => !name.startsWith("_")).sort(),
    lessons.map((name) => name.replace(".ts", "_test.ts")).sort(),
  );
});
