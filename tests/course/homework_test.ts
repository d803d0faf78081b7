import { join } from "node:path";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { DOMParser, parseHTML } from "linkedom";
import { PRACTICE } from "../../lib/workshop/lessons.ts";
import { drawVariants } from "../../tools/course/questions.ts";
import { ROOT, runProgram } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { code } from "../tools/_cells.ts";
import { folderOf } from "./_folder.ts";

const ignore = !hasPermissions;
const tool = (name: string, cwd: string, line: string) =>
  runProgram(["deno", "run", "-A", join(ROOT, `tools/${name}.ts`), ...line.split(" ")], { cwd });

const lessonWith = (story: string) => ({
  "mine.ts": `export const half = { name: "a/b <i> & ]]>", form: "number", draw({ integer }) {
    const n = integer(1, 3);
    return { story: ${story}, question: "Half?", solution: n / 2, working: "<u>Divide.",
      mistakes: { "That is <s>twice.": 2 * n } };
  } };`,
  "mine.ipynb": [
    code('import { practice, TODO } from "@confusion/lab/workshop";'),
    code('import { half } from "./mine.ts"; await practice(half, 1, TODO);'),
  ],
});

Deno.test("a seed gives the same variants, all different, and another seed others", () => {
  const draw = (seed: number, count: number) =>
    drawVariants(PRACTICE["the lower end of an interval"], { seed, count })
      .map(({ story }) => story);
  assertEquals(new Set(draw(1, 100)).size, 100);
  assertEquals(draw(1, 100).slice(0, 5), draw(1, 5));
  assert(`${draw(2, 5)}` !== `${draw(1, 5)}`);
});

Deno.test("the question bank has what Moodle's importer reads", { ignore }, async () => {
  using mine = folderOf(lessonWith("`<b>${n}</b> & ]]>`"));
  const { stdout } = await tool("homework", mine.path, "1 mine.ipynb --variants 4 --output a.xml");
  assertStringIncludes(stdout, "gave only 3 different variants");
  const xml = Deno.readTextFileSync(join(mine.path, "a.xml"));
  assertStringIncludes(xml, `seed ${stdout.match(/--seed (\d+)/)![1]} `);
  assert(!/<[bisu]>|]]>/.test(xml));

  const quiz = new DOMParser().parseFromString(xml, "text/xml") as unknown as Document;
  const entries = [...quiz.querySelectorAll("quiz > question")];
  assertEquals(
    entries.map((entry) => entry.getAttribute("type")![0]).join(""),
    "cnnnn".repeat(4) + "cnnn",
  );
  const at = (entry: Element, path: string) => entry.querySelector(path)!.textContent!;
  const shown = (entry: Element, tag: string) =>
    parseHTML(`<html><body>${at(entry, `${tag}[format=html] > text`)}`).document.body.textContent!;
  assertEquals(at(entries[20], "category > text"), "Confusion Lab/mine/a // b ‹i> & ]]>");
  for (const entry of entries.slice(21)) {
    const n = Number(shown(entry, "questiontext").match(/^<b>(\d)<\/b> & ]]>Half\?/)![1]);
    const answers = [...entry.querySelectorAll("answer")].map((
      one,
    ) => [
      one.getAttribute("fraction"),
      at(one, "text"),
      at(one, "tolerance"),
      shown(one, "feedback"),
    ]);
    assertEquals(answers, [
      ["100", `${n / 2}`, "0.0099", "Correct."],
      ["0", `${2 * n}`, "0.0099", "That is <s>twice."],
    ]);
    assertEquals(
      shown(entry, "generalfeedback"),
      `<u>Divide. The answer is ${(n / 2).toFixed(2)}.`,
    );
  }
});

Deno.test("worksheets hold no answers, their key fits, and none is lost", { ignore }, async () => {
  using mine = folderOf({ "notes.html": "Mine" });
  const homework = (line: string) => tool("homework", mine.path, `1 --variants 3 ${line}`);
  const read = () =>
    ["a.html", "a_key.html", "notes.html"].map((name) =>
      Deno.readTextFileSync(join(mine.path, name))
    );
  await homework("--seed 987654 --output a.html");
  const files = read(), [sheets, key] = files.map((text) => parseHTML(text).document);
  assert(!/987654|The answer is|That is/.test(files[0]));
  const keys = key.querySelectorAll(".key");
  assertEquals(keys.length, 3);
  sheets.querySelectorAll(".sheet").forEach((sheet, i) => {
    const [all, items, alarms, both] = sheet.querySelector("article > div")!.textContent!
      .match(/\d+/g)!.map(Number);
    assertEquals(keys[i].querySelector("td")!.textContent, `${all - items - alarms + both}`);
  });

  const runs = await Promise.all(
    [
      "--seed 987654 --output a_key.html",
      "--output a.html",
      "--output notes.html",
      "--output a.pdf",
    ]
      .map(homework),
  );
  assertEquals(runs.map(({ code }) => code), [1, 1, 1, 2]);
  assertEquals((await homework("--seed 987654 --output a.html")).code, 0);
  assertEquals(read(), files);
});

Deno.test("a faulty question of your own is no homework", { ignore }, async () => {
  using mine = folderOf(lessonWith("`Of ${[0, 1, 2][n]} cats.`"));
  const { code, stderr } = await tool("homework", mine.path, "mine.ipynb --output a.xml");
  assertStringIncludes(stderr, '"undefined" in it');
  assertEquals(code, 1);
});
