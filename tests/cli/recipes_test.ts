import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import page from "../../docs/recipes.md" with { type: "text" };
import { test } from "../data/support.ts";
import { argumentsOf, confusion, ROOT } from "./run.ts";

const FOLDER = `${ROOT}tests/fixtures/recipes`;

async function run(line: string) {
  const cwd = await Deno.makeTempDir();
  try {
    for (const { name } of Deno.readDirSync(FOLDER)) {
      Deno.copyFileSync(`${FOLDER}/${name}`, `${cwd}/${name}`);
    }
    return await confusion(argumentsOf(line), { cwd });
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

const recipes = [
  ...page.replaceAll("\\\n", "").matchAll(/^(confusion .*)(?:\n```\n\nThat exits with (\d))?/gm),
];
assert(recipes.length >= 9);
for (const [, line, code = "0"] of recipes) {
  test(`the recipe ${line.replace(/\s+/g, " ")}`, async () => {
    const result = await run(line);
    assertEquals(result.code, Number(code), result.err);
  });
}

test("the recipes' step for CI writes its summary, and fails", async () => {
  const [, step] = /run: >\n([^]*?)>>/.exec(page)!;
  const { code, out, err } = await run(`${step} --letter-case merge --abstain-unknown`);
  assertEquals(code, 3);
  assertStringIncludes(out, "By macro F1, old.csv scores higher than new.csv");
  assertStringIncludes(err, "by macro F1, new.csv falls below old.csv");
});

test("one refusal names all the flags that a messy log needs", async () => {
  const { err } = await run("confusion report old.csv");
  for (
    const part of ["3 problems", "--abstain-unknown", "--letter-case merge", '"refund"', "--alias"]
  ) {
    assertStringIncludes(err, part);
  }
});

test("an unmet requirement exits with 3, and a figure that is not there with 2", async () => {
  const unmet = await run('confusion report grades.csv --require "accuracy>=0.99" --format json');
  assertEquals([unmet.code, JSON.parse(unmet.out).requirements[0].met], [3, false]);
  assertStringIncludes(unmet.err, "Not met: accuracy >= 0.99");
  const unknown = await run('confusion report grades.csv --require "macro.f2>=0.1"');
  assertEquals([unknown.code, unknown.out], [2, ""]);
  assertStringIncludes(unknown.err, "macro.f1");
  assertEquals((await run("confusion compare old.csv")).code, 2);
});
