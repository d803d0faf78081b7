// `deno task reset` as a learner runs it, on a copy of the project that has no Git.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { type Cell, exerciseOf, joined } from "../../tools/notebooks/notebook.ts";
import { serialize } from "../../tools/notebooks/serialize.ts";
import { ROOT } from "../../tools/project.ts";
import { lessonFiles, originalPath } from "../../tools/reset/originals.ts";
import { hasPermissions } from "../support/environment.ts";
import { findProgram, run, scratchFolder, succeed, writeFile } from "../system/_processes.ts";
import { code, markdown } from "./_cells.ts";

const options = { ignore: !hasPermissions };
const START = "notebooks/00_start_here.ipynb";
const FOURTH = "notebooks/04_how_sure_are_we.ipynb";
const read = (...path: string[]) => Deno.readTextFileSync(join(...path));
const original = (file: string) => read(originalPath(file));
const answered = () => original(START).replace("number = TODO", "number = 2");

function unpack(folder: string) {
  const tools = ["tools/project.ts", "tools/reset.ts", "tools/reset", "tools/notebooks"];
  for (const part of ["deno.json", "lib/host", "lib/cli/user_path.ts", "lib/text", ...tools]) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  }
  return withLessons(folder);
}

function withLessons(folder: string) {
  for (const file of lessonFiles()) cpSync(originalPath(file), join(folder, "notebooks", file));
  return folder;
}

let shared: string | undefined;
Deno.test.afterAll(() => void (shared && Deno.removeSync(shared, { recursive: true })));

/** One copy serves most tests, as Deno compiles each new one again. Its lessons are untouched. */
function freshProject() {
  shared ??= unpack(scratchFolder().path);
  Deno.removeSync(join(shared, "notebooks"), { recursive: true });
  return withLessons(shared);
}

/** As the docs say to run it offline. */
function reset(cwd: string, ...args: string[]) {
  return run(["deno", "run", "-A", "--no-config", "tools/reset.ts", ...args], { cwd });
}

function resetByTask(cwd: string, ...args: string[]) {
  return run(["deno", "task", "reset", ...args], { cwd, env: { INIT_CWD: cwd } });
}

function backupsOf(project: string, file: string) {
  const folder = join(project, "notebooks/backups");
  return readdirSync(folder).sort().map((time) => read(folder, time, basename(file)));
}

/** Writes the lessons of version 0.1.0, solved or not, and gives the solutions' lines. */
function writeReleased(project: string, isSolved: boolean) {
  const fixtures = join(ROOT, "tests/fixtures/released/lessons");
  Deno.mkdirSync(join(project, "notebooks"), { recursive: true });
  return readdirSync(fixtures).flatMap((name) => {
    const cells = read(fixtures, name).trim().split("\n").map((line) => JSON.parse(line));
    const file = `notebooks/${name.replace("jsonl", "ipynb")}`;
    const sources = cells.map((cell) => isSolved && cell.solved || cell.code);
    const withText = sources.flatMap((source) => [markdown("Some text."), code(source)]);
    Deno.writeTextFileSync(join(project, file), serialize({ cells: withText }));
    return cells.flatMap(({ solved }) => solved ? [{ file, solved: solved as string }] : []);
  });
}

function assertCarried(project: string, answers: { file: string; solved: string }[]) {
  assertEquals(answers.length, 20);
  for (const { file, solved } of answers) {
    const cells: Cell[] = JSON.parse(read(project, file)).cells;
    assertEquals(cells.length, JSON.parse(original(file)).cells.length, file);
    const cell = cells.find((cell) => exerciseOf(cell) === exerciseOf(code(solved)))!;
    const unindented = (text: string) => text.replace(/^ +/gm, "");
    assertEquals(
      unindented(joined(cell.source)),
      unindented(`await exercise(async () => {\n${solved}\n});`),
    );
  }
}

Deno.test(
  "reset mends a lesson, keeps the answer, and loses no earlier copy",
  options,
  async () => {
    const project = freshProject();
    const broken = answered().replace("import { show }", "imprt { show }");
    Deno.writeTextFileSync(join(project, START), broken);

    const { stdout } = await resetByTask(project, "0");
    assertStringIncludes(stdout, 'Answers carried over: "warm-up"');
    assertStringIncludes(stdout, "Reload Notebook from Disk");
    const mended = read(project, START);
    assert(mended.includes("number = 2") && !mended.includes("imprt"));
    assertStringIncludes((await reset(project, "00")).stdout, "save the lesson there");

    for (const flags of [["--blank"], ["--without", "warm-up"]]) {
      Deno.writeTextFileSync(join(project, START), mended);
      await reset(project, "00", ...flags);
      assertEquals(read(project, START), original(START));
    }
    assertEquals(backupsOf(project, START), [broken, mended, mended]);
  },
);

Deno.test(
  "a deleted, emptied or foreign file is restored, however it is named",
  options,
  async () => {
    const project = freshProject();
    const names = ["4", FOURTH, ".\\notebooks\\04_how_sure_are_we.ipynb", "04_how"];
    for (const [at, text] of ["", '{"cells":[null]}', "\0\0", undefined].entries()) {
      if (text === undefined) Deno.removeSync(join(project, "notebooks"), { recursive: true });
      else Deno.writeTextFileSync(join(project, FOURTH), text);
      assertEquals((await reset(project, names[at], "00")).code, 0);
      assertEquals([read(project, FOURTH), read(project, START)], [FOURTH, START].map(original));
    }
  },
);

Deno.test(
  "a request that makes no sense changes nothing, and says what would",
  options,
  async () => {
    const project = freshProject();
    Deno.writeTextFileSync(join(project, START), "broken");
    const requests: [string[], string][] = [
      [[], "deno task reset 04"],
      [["00", "99"], "04_how_sure_are_we.ipynb"],
      [["00", "--without", "warmup"], 'Choose from "warm-up"'],
      [["00", "--from", "nowhere"], "There is no folder"],
      [["00", "--from", "tools"], "has no notebooks"],
    ];
    for (const [args, advice] of requests) {
      const { code, stderr } = await reset(project, ...args);
      assertEquals(code, 2);
      assertStringIncludes(stderr, advice);
    }
    assertEquals(read(project, START), "broken");
  },
);

Deno.test("resets that run at once keep the learner's own cells and model", options, async () => {
  const project = freshProject();
  const model = join(project, "notebooks/output/my_model/model.json");
  writeFile(model, "my model");
  const worked = lessonFiles().map((file) => {
    const lesson = JSON.parse(original(file));
    const text = JSON.stringify({ ...lesson, cells: [...lesson.cells, code("// my own cell")] });
    Deno.writeTextFileSync(join(project, "notebooks", file), text);
    return { file, text };
  });
  const runs = await Promise.all([1, 2, 3].map(() => reset(project, "--all")));
  assertEquals(runs.map(({ code }) => code), [0, 0, 0]);
  const copies = runs.flatMap(({ stdout }) => stdout.match(/(?<=you had is in ).*/g) ?? []);
  assertEquals(new Set(copies).size, copies.length, "no two runs write one copy");
  for (const { file, text } of worked) {
    assertEquals(read(project, "notebooks", file), original(file));
    const kept = copies.filter((copy) => copy.endsWith(file)).map((copy) => read(project, copy));
    assertEquals(new Set(kept), new Set([text]));
  }
  assertEquals(read(model), "my model");
});

Deno.test("a lesson is left alone if its copy cannot be kept", options, async () => {
  const project = freshProject();
  Deno.writeTextFileSync(join(project, START), "mine");
  Deno.writeTextFileSync(join(project, "notebooks/backups"), "a file in the folder's way");
  assertStringIncludes((await reset(project, "00")).stderr, "was left as it is");
  assertEquals(read(project, START), "mine");
});

Deno.test("a new download takes every answer from a folder of version 0.1.0", options, async () => {
  using scratch = scratchFolder();
  const answers = writeReleased(join(scratch.path, "old one"), true);
  const project = freshProject();
  const old = relative(project, join(scratch.path, "old one"));
  assertEquals((await resetByTask(project, "--from", old)).code, 0);
  assertCarried(project, answers);
  assert(!existsSync(join(project, "notebooks/backups")), "untouched lessons need no copy");

  Deno.writeTextFileSync(join(project, START), answered().replace("number = 2", "number = 1 + 1"));
  await reset(project, "00", "--from", old);
  const cells: Cell[] = JSON.parse(read(project, START)).cells;
  assertStringIncludes(joined(cells.find(exerciseOf)!.source), "1 + 1", "the newer answer stays");
});

Deno.test("git stash, git pull and --from-stash keep every answer of version 0.1.0", {
  ignore: !hasPermissions || !findProgram("git"),
}, async () => {
  using scratch = scratchFolder();
  const [origin, clone] = ["origin", "clone"].map((name) => join(scratch.path, name));
  const identity = ["-c", "user.name=a", "-c", "user.email=a@b", "-c", "commit.gpgsign=false"];
  const git = (cwd: string, ...args: string[]) => succeed(["git", ...identity, ...args], { cwd });
  const commit = () => git(origin, "add", ".").then(() => git(origin, "commit", "-m", "Release"));
  writeReleased(origin, false);
  await git(origin, "init");
  await commit();
  await git(scratch.path, "clone", origin, clone);
  const answers = writeReleased(clone, true);
  unpack(origin);
  await commit();
  assertStringIncludes((await reset(origin, "--from-stash")).stdout, "no lesson in Git's stash");

  await git(clone, "stash");
  await git(clone, "pull");
  assertEquals((await reset(clone, "--from-stash")).code, 0);
  assertCarried(clone, answers);
});
