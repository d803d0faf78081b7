// `deno task notebooks` and the check of cells must be able to fail.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { code, writeNotebook } from "../tools/_cells.ts";
import { withJupyterOnPath } from "./_jupyterlab.ts";
import { copyProject, run, scratchFolder } from "./_processes.ts";

const IMPORT = 'import { show } from "@confusion/lab/display";';

Deno.test("the notebook tasks, on the real kernel", async (test) => {
  using scratch = scratchFolder();
  const cwd = await copyProject(scratch.path);
  const env = await withJupyterOnPath();
  const task = (...args: string[]) => run(["deno", "task", ...args], { cwd, env });
  const write = (name: string, ...sources: string[]) =>
    writeNotebook(join(cwd, "notebooks", `${name}.ipynb`), ...sources.map((one) => code(one)));

  write("x_steady", IMPORT, "await show([{a:1}]);await show([{b:2}])");
  const lesson = write("x_lesson", "const one=1"); // with no import, its types are quickly checked
  write("x_drifting", IMPORT, "await show([{ id: crypto.randomUUID() }]);");
  const failing = [write("y_throws", "null.length;"), write("y_dies", "Deno.exit(1);")];
  const textsOf = (...paths: string[]) => paths.map((path) => Deno.readTextFileSync(path));

  // Each task starts a Jupyter server, so each takes several notebooks.
  await test.step("outputs that were never stored, and a cell that does not parse, fail the check", async () => {
    write("z_syntax", "const = ;");
    const { code, stdout } = await task("notebooks", "--check", "x_steady", "z_syntax");
    assertEquals(code, 1);
    assertMatch(stdout, /has 0 stored output\(s\), but gave 2.*FAILED z_syntax.*threw/s);
    assertStringIncludes((await task("check:cells", "x_lesson")).stderr, "not formatted");
  });

  await test.step("outputs are stored, but not those of an error or a dead kernel", async () => {
    const before = textsOf(...failing);
    const { code, stdout } = await task("notebooks", "x_", "y_");
    assertEquals(code, 1);
    assertStringIncludes(stdout, "notebooks: 3 passed, 2 failed");
    assertEquals(textsOf(...failing), before);
    assertEquals((await task("check:cells", "x_lesson")).code, 0);
  });

  const original = join(cwd, "tools/reset/originals/x_lesson.original");
  await test.step("a rerun changes no byte, and only --new-lesson makes a copy for `reset`", async () => {
    assert(!existsSync(original), "an instructor's notebook became one that `reset` restores");
    const [before] = textsOf(lesson);
    assertEquals((await task("notebooks", "x_lesson", "--new-lesson")).code, 0);
    assertEquals(textsOf(lesson, original), [before, before]);
  });

  await test.step("stored outputs pass, unless they change or the copy is stale", async () => {
    Deno.writeTextFileSync(original, "stale");
    assertStringIncludes((await task("check:cells", "x_lesson")).stderr, "differs from its");
    const { code, stdout } = await task("notebooks", "--check", "x_");
    assertEquals(code, 1);
    assertMatch(stdout, /FAILED x_drifting.*FAILED x_lesson.*differs from its.*ok +x_steady/s);
  });

  await test.step("a crashed exercise is not stored, nor a new lesson with an answer", async () => {
    for (const [name, answer] of [["w_crashes", "TODO.length"], ["w_answered", "2"]]) {
      write(
        name,
        `import { check, exercise, TODO } from "@confusion/lab/workshop";
        await exercise(async () => await check("warm-up", ${answer}));`,
      );
    }
    const { stdout } = await task("notebooks", "w_", "--new-lesson");
    for (const words of ["has an exercise that fails", "is answered", "0 passed, 2 failed"]) {
      assertStringIncludes(stdout, words);
    }
  });

  await test.step("a type error is found, with its cell and line", async () => {
    write("z_types", "const first = 0;", 'const fine = 1;\nconst count: number = "one";');
    const { code, stderr } = await task("check:cells", "z_types");
    assertEquals(code, 1);
    assertStringIncludes(stderr, "z_types.ipynb, cell [2] line 2");
  });
});
