// The first promise: what the released user docs show keeps working.
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { assertEquals, assertStringIncludes } from "@std/assert";
import recipes from "../../docs/recipes.md" with { type: "text" };
import { ROOT } from "../../tools/project.ts";
import { argumentsOf, confusion } from "../cli/run.ts";
import { folderOf } from "../course/_folder.ts";
import { hasPermissions } from "../support/environment.ts";
import { run, scratchFolder, succeed } from "../system/_processes.ts";
import { code, markdown } from "../tools/_cells.ts";
import { EXAMPLES, writePrograms } from "./_examples.ts";

const ignore = !hasPermissions;

/** The checks in tests/system/, and reset_test.ts, set up a machine for these. */
const RUN_ELSEWHERE =
  /^(git|npm|deno (task (lab|test)|install|jupyter|pack|run -A node_modules))\b/;

/** What stands for the reader's own files, and for the output of psql. */
const STAND_INS: [RegExp, string][] = [
  [/--train \S+ --test \S+/, "--train people_train.txt --test people_test.txt"],
  [
    /^psql .* \|/,
    "printf ' actual | predicted | count\\n--------+-----------+-------\\n a      | a         |     5\\n b      | a         |     2\\n(2 rows)\\n' |",
  ],
];

Deno.test("the released programs run", { ignore }, async (test) => {
  using scratch = scratchFolder();
  const programs = writePrograms(scratch.path);
  assertEquals(programs.length, 11);
  for (const path of programs) {
    await test.step(basename(path), async () => void await import(pathToFileURL(path).href));
  }
});

Deno.test("the released commands run", {
  ignore: ignore || Deno.build.os === "windows",
}, async (test) => {
  using scratch = scratchFolder();
  const inputs = { recipes: "tests/fixtures/recipes", others: "tests/fixtures/released/inputs" };
  for (const [name, folder] of Object.entries(inputs)) {
    for (const from of [folder, "data"]) {
      cpSync(join(ROOT, from), join(scratch.path, name), { recursive: true });
    }
  }
  // recipes_test.ts runs the recipes that are still the same.
  const lines = EXAMPLES.filter(({ lang, text }) =>
    lang === "sh" && !recipes.includes(`\n${text}\n`)
  ).flatMap(({ page, text }) =>
    text.replaceAll("\\\n", "").split("\n").map((line) => {
      const [typed, comment = ""] = line.replace(/ +/g, " ").split(" # ");
      const command = STAND_INS.reduce((line, [from, to]) => line.replace(from, to), typed)
        .replace(/^deno task (?=report|compare|demo)/, "confusion ");
      const status = Number(comment.match(/exits with (\d)/)?.[1] ?? 0);
      return [command, {
        status,
        folder: page.includes("recipes") ? "recipes" : "others",
      }] as const;
    })
  );
  const helps: Record<string, Promise<string>> = {};
  for (const [command, { status, folder }] of new Map(lines)) {
    if (RUN_ELSEWHERE.test(command)) continue;
    const task = command.match(/^deno task (\w+)/)?.[1];
    await test.step(command, async () => {
      // These would change the project or open a port. Their own tests run them on a copy.
      if (task) {
        const help =
          await (helps[task] ??= succeed(["deno", "task", task, "--help"], { cwd: ROOT }));
        for (const flag of command.match(/--[\w-]+/g) ?? []) assertStringIncludes(help, `${flag} `);
        return;
      }
      const cwd = join(scratch.path, folder);
      if (command.startsWith("confusion ")) {
        const { code, err } = await confusion(argumentsOf(command), { cwd });
        return assertEquals(code, status, err);
      }
      const script = `confusion() { "$0" run -Aq "$ROOT/lib/cli/main.ts" "$@"; }; ${command}`;
      const { code, stderr } = await run(["sh", "-c", script, Deno.execPath()], {
        cwd,
        env: { ROOT },
      });
      assertEquals(code, status, stderr);
    });
  }
});

Deno.test(
  "the released example of a lesson of one's own is checked and built",
  { ignore },
  async () => {
    const [data, script, ...rest] = EXAMPLES.filter(({ page, lang }) =>
      page === "docs/own-course.md" && lang !== "sh"
    );
    const printed = rest.pop()!.text;
    using mine = folderOf({
      "ward.csv": data.text,
      "ward.ts": script.text,
      "ward.ipynb": rest.map(({ lang, text }) => lang === "md" ? markdown(text) : code(text)),
    });
    const said = await succeed(["deno", "task", "exercises", mine.path], { cwd: ROOT });
    assertEquals(said.trim(), printed);
    const { courseOf } = await import("../../tools/course/course.ts");
    const { lessons } = await courseOf(["1", mine.path], { "no-solutions": true });
    assertStringIncludes(JSON.stringify(lessons[1].notebook), "Your turn");
  },
);
