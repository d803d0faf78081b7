import { join } from "node:path";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { ROOT } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { run } from "../system/_processes.ts";
import { code, markdown } from "../tools/_cells.ts";
import { folderOf, IMPORTS } from "./_folder.ts";

const ignore = !hasPermissions;
const exercises = (...args: string[]) =>
  run(["deno", "run", "-A", join(ROOT, "tools/exercises.ts"), ...args], { cwd: ROOT });

function asking(name: string, solution: string, mistakes: string[], more = "", blank = "TODO") {
  const list = mistakes.map((answer, i) => `{ answer: ${answer}, diagnosis: "No. See ${i}" }`);
  return code(`await exercise(async () => {
    const answer = ${blank};
    await check({ name: "${name}", solution: ${solution}, mistakes: [${list}], ${more} }, answer);
  });`);
}

Deno.test("each fault of an exercise is named, and the command fails", { ignore }, async () => {
  using mine = folderOf({
    "a.ipynb": [
      IMPORTS,
      asking("sound\\u202e", "4", ["9", "5"]),
      asking("answered", "4", [], "", "4"),
      asking("equal", "1 / 3", ["0.33"]),
      asking("hidden", "(n) => n", ["(n) => n * 2", "(n) => n * n"], "cases: [[0], [2]]"),
      asking("unsteady", "() => Math.random()", [], "cases: [[], []]"),
      asking("misprinted", "4", []),
      markdown("<details><summary>Solution</summary>\n\n```ts\nconst answer = 5;\n```\n</details>"),
      code("Deno.cwd();"),
      code(`import { practice } from "@confusion/lab/workshop";
        const draw = () => ({ story: "NaN cats.", question: "?", solution: 1, working: "1", mistakes: {} });
        await practice({ name: "holed", form: "count", draw }, 1, TODO);`),
    ],
    "b.ipynb": [IMPORTS, asking("early", "4", [], "", "TODO.length")],
    "c.ipynb": [code('import "./bad.ts";')],
    "bad.ts": "\nconst = 1;",
  });
  const { code: status, stdout } = await exercises(mine.path);
  for (
    const words of [
      "✓ sound\\u202e: the blank fails, the solution passes, 2 mistakes diagnosed",
      "✗ answered, in cell 3\n      It passes as it is handed out",
      '✗ equal, in cell 4\n      mistakes[0] ("No.") passes as the solution',
      '✗ hidden, in cell 5\n      mistakes[1] ("No.") is hidden by mistakes[0]',
      "✗ unsteady, in cell 6\n      The solution does not pass",
      "✗ misprinted, in cell 7\n      The folded solution under it does not pass",
      '✗ holed, in cell 10\n      Variant 1: Its text has "NaN" in it',
      "warning: cell 9: Deno works in Jupyter, but not in the site",
      "b.ipynb, cell 2, line 2: TypeError",
      "c.ipynb, cell 1, line 1: ./bad.ts: Unexpected token (2:7)",
      "7 exercises, 0 quizzes, 8 faults",
    ]
  ) assertStringIncludes(stdout, words);
  assertEquals(status, 1);
});

Deno.test("finding nothing to check is no success", { ignore }, async () => {
  using mine = folderOf({ "a.ipynb": [markdown("# Only words")] });
  const { code, stderr } = await exercises(mine.path);
  assertStringIncludes(stderr, "No cell there uses an exercise");
  assertEquals(code, 2);
});
