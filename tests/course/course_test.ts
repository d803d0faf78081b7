import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { EXERCISES, PRACTICE, QUIZZES } from "../../lib/workshop/lessons.ts";
import { exerciseEntry } from "../../tools/course/catalogue.ts";
import { chooseNotebooks } from "../../tools/course/choose.ts";
import { courseOf, describeCourse } from "../../tools/course/course.ts";
import { builtInUses } from "../../tools/course/lesson.ts";
import { findNotebooks } from "../../tools/notebooks/notebook.ts";
import { ToolError } from "../../tools/project.ts";
import { tasksOf } from "../../tools/room/tasks.ts";
import { contentOf } from "../../tools/site/build_site.ts";
import { writeSite } from "../../tools/site/write_site.ts";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED } from "../support/lessons.ts";
import { code, markdown, shown } from "../tools/_cells.ts";
import { folderOf, IMPORTS } from "./_folder.ts";

const ignore = !hasPermissions || IS_EDITED.includes(true);

Deno.test("lessons are chosen by number, word or path, in the order given", { ignore }, () => {
  using mine = folderOf({ "10 b.ipynb": [], "2 a.ipynb": [], "notes.txt": "" });
  const chosen = (...words: string[]) =>
    chooseNotebooks(words).map((path) => basename(path).slice(0, 2));
  assertEquals(chosen("4", mine.path, "01,0", "03_Thresholds"), [
    "04",
    "2 ",
    "10",
    "01",
    "00",
    "03",
  ]);
  assertEquals(chosen("04 how sure are we", findNotebooks(["02"])[0]), ["04", "02"]);
  assertThrows(() => chosen("1", "01"), ToolError, "twice");
  assertThrows(() => chosen("re"), ToolError, "more than one");
  assertThrows(() => chosen("777"), ToolError, "00_start_here");
  assertThrows(() => chosen(""), ToolError, "no lesson");
  assertThrows(() => chosen(join(mine.path, "notes.txt")), ToolError, "neither a notebook");
  assertThrows(() => chosen(join(mine.path, "gone.ipynb")), ToolError, "no file or folder");
});

Deno.test("the catalogue of our lessons has every exercise and quiz", { ignore }, async () => {
  const course = await courseOf(findNotebooks());
  assertEquals(course.lessons.filter(({ isOwn }) => isOwn), [], "ours need not be run");
  assertEquals(course.warnings, []);
  const tasks = tasksOf([...course.lessons, course.lessons[1]]);
  const keys = (kind: string) => tasks.filter((one) => one.kind === kind).map(({ key }) => key);
  assertEquals(keys("exercise").sort(), Object.keys({ ...EXERCISES, ...PRACTICE }).sort());
  const inCode = tasks.filter(({ lesson, needsCode }) => lesson === 1 && needsCode);
  assertEquals(inCode.map(({ key }) => key), ["precision", "f1"]);
  const questions = Object.entries(QUIZZES).flatMap(([name, all]) =>
    all.map((_, i) => `${name}/${i}`)
  );
  assertEquals(keys("question").sort(), questions.sort());
});

Deno.test("an instructor's answer to one of our exercises is pointed out", () => {
  const cells = ['await check("f1", TODO);', '// Replace TODO.\nawait check("f1", mine);'];
  const [blank, answered] = builtInUses("01_binary", cells).exercises;
  assertEquals(blank.faults, []);
  assertStringIncludes(answered.faults[0], "deno task reset 01 --blank");
});

Deno.test("a diagnosis is cut at the end of its first sentence", () => {
  const firsts = [
    "It is 0.5, e.g. a coin.",
    'That is "recall."',
    "Dr. Lee and Prof. Ng of the U.S. saw patient No. 3.",
    "That is model B.",
  ];
  const mistakes = [...firsts.map((first) => `${first} Try again.`), "No stop"]
    .map((diagnosis) => ({ answer: 1, diagnosis }));
  assertEquals(exerciseEntry({ name: "a", solution: 0, mistakes }).mistakes, [
    ...firsts,
    "No stop",
  ]);
});

Deno.test("links follow the choice, and a new build leaves no solution", { ignore }, async () => {
  using out = folderOf({ "mine.html": "my page" });
  await writeSite(contentOf((await courseOf(["0", "3"])).lessons), out.path);
  const read = (name: string) => Deno.readTextFileSync(join(out.path, name));
  assertStringIncludes(read("03_thresholds.html"), "<summary>Solution");

  const { lessons } = await courseOf(["3", "2"], { "no-solutions": true });
  await writeSite(contentOf(lessons), out.path);
  assertEquals(read("mine.html"), "my page");
  for (const { name } of Deno.readDirSync(out.path)) {
    assert(!read(name).includes("summary>Solution"), name);
    for (const [, file] of read(name).matchAll(/<a [^>]*?href="([^":#]+)["#]/g)) {
      assert(existsSync(join(out.path, file)), `${name} links to ${file}`);
    }
  }
  const [first, last] = ["03_thresholds.html", "02_micro_macro_weighted.html"].map(read);
  assertStringIncludes(first, '<strong>Next:</strong> <a href="02_micro_macro_weighted.html">');
  assertStringIncludes(first, "<summary>Hint");
  assert(!last.includes("Next:"));
  assertEquals(read("index.html").match(/(?<=data-lesson=")\d+/g), ["03", "02"]);
});

Deno.test("a notebook from elsewhere brings its exercises and files", { ignore }, async () => {
  using mine = folderOf({
    "my (first) lesson.ipynb": [
      markdown(
        "# Cats & `<b>`\n\n[one](01_binary_confusion_matrix.ipynb), [gone](03_thresholds.ipynb), [terms](../LICENSE)",
      ),
      IMPORTS,
      code('import { saveText } from "@confusion/lab/workshop"; await saveText("out.txt", "x");'),
      code('import { cats } from "./lib/cats.ts"; await check(cats, TODO);', shown("✓ Stale")),
      code('await check(cats, TODO); await quiz("shapes"); const later = "later.csv";'),
      code('await check("warm-up", 2);'),
    ],
    "lib/cats.ts": `import count from "../count.json" with { type: "json" };
      export const cats = { name: "cats", solution: count, mistakes: [{ answer: 1, diagnosis: "One. No." }] };`,
    "count.json": "3",
    "later.csv": "a,b",
    "marks.csv": "private",
  });
  const course = await courseOf(["1", mine.path]);
  const { title, quizzes } = course.lessons[1];
  assertEquals([title, quizzes[0].entry.name], ["Cats & <b>", "shapes"]);
  const exercises = tasksOf([course.lessons[1]]).filter(({ kind }) => kind === "exercise");
  assertEquals(exercises.map(({ key }) => key), ["cats", "warm-up"]);
  assertEquals(exercises[0].mistakes, ["One."]);
  assertStringIncludes(course.warnings[0], '"warm-up": It passes as it is handed out');
  assertEquals([...course.lessons[1].files.keys()].sort(), [
    "notebooks/count.json",
    "notebooks/later.csv",
    "notebooks/lib/cats.ts",
  ]);
  assertStringIncludes(describeCourse(course), join(mine.path, "later.csv"));
  assert(!existsSync(join(mine.path, "out.txt")));

  const site = contentOf(course.lessons);
  const page = site.get("my (first) lesson.html")!;
  assertStringIncludes(
    page,
    '<a href="01_binary_confusion_matrix.html">one</a>, gone, terms (<code>LICENSE</code> in the project)',
  );
  assertStringIncludes(page, 'data-exercise="cats"');
  assert(page.includes("Your turn") && !page.includes("✓ Stale"));
  assertStringIncludes(
    site.get("01_binary_confusion_matrix.html")!,
    'Next:</strong> <a href="my%20(first)%20lesson.html">Cats &amp; &lt;b&gt;</a>',
  );
});

Deno.test("a name or a path that means two things is refused", { ignore }, async () => {
  const lesson = (name: string, solution: number) => [
    IMPORTS,
    code(
      `await check({ name: "${name}", solution: ${solution}, mistakes: [] }, TODO); "rows.csv";`,
    ),
  ];
  using mine = folderOf({
    "a/a.ipynb": [...lesson("same", 1), ...lesson("f1", 1)],
    "a/rows.csv": "1",
    "b/b.ipynb": lesson("same", 2),
    "b/rows.csv": "2",
  });
  const { message } = await assertRejects(
    () => courseOf(["a", "b"].map((name) => join(mine.path, name))),
    ToolError,
  );
  assertStringIncludes(message, '"same" in a.ipynb, cell 2 has the name of another, in b.ipynb');
  assertStringIncludes(message, `"f1" in a.ipynb, cell 4 has the name of one of the workshop's`);
  assertStringIncludes(message, "would be one file");
});
