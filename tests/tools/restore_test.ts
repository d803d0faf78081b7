// Which answers a restored lesson gets, and in what form. reset_test.ts runs the command.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { type Cell, exerciseOf, joined } from "../../tools/notebooks/notebook.ts";
import { serialize } from "../../tools/notebooks/serialize.ts";
import { gistOf, isBlank, readCells, sealed } from "../../tools/reset/answers.ts";
import { lessonFiles, originalOf, originalPath } from "../../tools/reset/originals.ts";
import { RELEASED_BLANKS } from "../../tools/reset/released_blanks.ts";
import { restore } from "../../tools/reset/restore.ts";
import blanks from "../fixtures/released/blanks_0.2.json" with { type: "json" };
import { hasPermissions } from "../support/environment.ts";
import { code, markdown, shown } from "./_cells.ts";
import * as fc from "fast-check";

const test = (name: string, fn: () => unknown) =>
  Deno.test(name, { ignore: !hasPermissions }, async () => void await fn());

const answer = (value: string, name = "one") =>
  `await exercise(async () => {\n  const n = ${value};\n\n  await check("${name}", n);\n});`;
const ORIGINAL = serialize({
  cells: [markdown("# Lesson"), { ...code(answer("TODO"), shown("Your turn")), id: "place" }],
});
const cellsOf = (text: string): Cell[] => JSON.parse(text).cells;
const sourcesOf = (text: string) => cellsOf(text).map(({ source }) => joined(source));

test("an answer takes its cell, and the blank's verdict goes", async () => {
  const { text } = await restore(ORIGINAL, [code("broken("), code(answer("4"))]);
  assertEquals(sourcesOf(text), ["# Lesson", answer("4")]);
  assertEquals(cellsOf(text)[1].outputs, []);
});

test("a blank is no answer, however it is laid out, nor is a check in a comment or in text", async () => {
  const cells = [
    code('const n = TODO;\nawait check("one", n);'),
    { ...code(""), id: "place" },
    code('// await check("one", 1);'),
    markdown(answer("4")),
  ];
  assertEquals((await restore(ORIGINAL, cells)).text, ORIGINAL);
});

Deno.test("an unsealed answer is sealed, with its imports outside and its strings unchanged", () => {
  assertEquals(sealed('const n = 4;\n\nawait check("one", n);'), answer("4"));
  assertEquals(
    sealed('import {\n  f1,\n} from "@confusion/lab";\nconst s = `a\nb`;'),
    'import {\n  f1,\n} from "@confusion/lab";\nawait exercise(async () => {\nconst s = `a\nb`;\n});',
  );
});

test("a call of check that was deleted or mistyped comes back", async () => {
  for (const source of [answer("4", "oen"), answer("4").replace(/.*check.*\n/, "")]) {
    const { text } = await restore(ORIGINAL, [{ ...code(source), id: "place" }]);
    assertEquals(sourcesOf(text)[1], answer("4"));
  }
});

test("a cell that was split at any lines is whole again, whichever piece kept the id", async () => {
  const body = [
    "let n = 0;",
    "for (const i of [1, 3]) {",
    "n += i; // :)",
    "}",
    'await check("one", n);',
  ];
  const unspaced = (source: string) => source.replace(/\s/g, "");
  const whole = ["await exercise(async () => {", ...body, "});"];
  const splits = fc.constantFrom(body, whole).chain((lines) =>
    fc.tuple(
      fc.constant(lines),
      fc.subarray([...lines.keys()].slice(1), { minLength: 1 }),
      fc.nat(2),
    )
  );
  await fc.assert(
    fc.asyncProperty(splits, async ([lines, cuts, withId]) => {
      const pieces = [0, ...cuts].map((from, at) => ({
        ...code(lines.slice(from, cuts[at]).join("\n")),
        id: at === withId ? "place" : `piece-${at}`,
      }));
      const { text } = await restore(ORIGINAL, [code("const other = 1;"), ...pieces, code("n;")]);
      assertEquals(sourcesOf(text).map(unspaced), ["#Lesson", unspaced(whole.join(""))]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a helper in a cell above comes along, and a blank that was split stays blank", async () => {
  const helper = "const { four } = { four: 4 };";
  const { text } = await restore(ORIGINAL, [code(helper), code(answer("four"))]);
  assertEquals(sourcesOf(text)[1], `${helper}\n${answer("four")}`);
  const halves = answer("TODO").split("\n\n").map((half) => code(half));
  assertEquals((await restore(ORIGINAL, halves)).text, ORIGINAL);
});

test("an answer with no place is kept as text, through any number of resets", async () => {
  const homeless = [answer("4 +"), answer("6"), answer('"```"', "gone")];
  const first = await restore(
    ORIGINAL,
    [homeless[0], answer("5"), ...homeless.slice(1)].map((s) => code(s)),
  );
  assertEquals(sourcesOf(first.text)[1], answer("5"));
  const notes = sourcesOf(first.text).slice(2);
  assertEquals(notes.length, 3);
  homeless.forEach((source, at) => assertStringIncludes(notes[at], source));
  ["typing mistake", "another answer", "no longer has"]
    .forEach((reason, at) => assertStringIncludes(notes[at], reason));
  assert(notes[2].endsWith("\n````"), "the fence must be longer than any in the code");

  assertEquals((await restore(ORIGINAL, cellsOf(first.text))).text, first.text);
  const blank = await restore(ORIGINAL, cellsOf(first.text), () => false);
  assertEquals(sourcesOf(blank.text), ["# Lesson", answer("TODO"), ...notes]);
});

Deno.test("a file cut off anywhere after an answer still gives it", async () => {
  const mine = answer('"é \\\\ ]"');
  const text = serialize({ cells: [code(mine), markdown("More of the lesson.")] });
  const cut = fc.integer({ min: text.indexOf('"});"') + 5, max: text.length - 2 });
  await fc.assert(
    fc.property(cut, (length) => {
      const { cells, isDamaged } = readCells(text.slice(0, length));
      assertEquals([isDamaged, cells[0].source], [true, mine]);
    }),
    { seed: 1 },
  );
});

test("an answer is found on either side of a conflict in Git", async () => {
  const [blank, mine] = ["TODO", "4"].map((value) => `    "  const n = ${value};\\n",\n`);
  for (const [ours, theirs] of [[blank, mine], [mine, blank]]) {
    const text = ORIGINAL.replace(blank, `<<<<<<< a\n${ours}=======\n${theirs}>>>>>>> b\n`);
    const restored = await restore(ORIGINAL, readCells(text).cells);
    assertEquals(sourcesOf(restored.text), ["# Lesson", answer("4")]);
  }
});

const released = (file: string) =>
  Deno.readTextFileSync(new URL(`../fixtures/released/${file}`, import.meta.url))
    .trim().split("\n").map((line) => JSON.parse(line));

test("each released exercise is known when blank, and known as an answer when solved", () => {
  const open = [...Deno.readDirSync(new URL("../fixtures/released/lessons/", import.meta.url))]
    .flatMap(({ name }) => released(`lessons/${name}`)).filter(({ solved }) => solved);
  const exercises = [...open, ...released("sealed_answers.jsonl")];
  assertEquals(exercises.length, 20 + 29);
  for (const { code: blank, solved } of exercises) {
    assert(exerciseOf(code(solved)) && isBlank(blank) && !isBlank(solved), blank);
  }
});

test("each answer that was stored in exercise(...) gets its cell in today's lesson", async () => {
  const lessons = Map.groupBy(released("sealed_answers.jsonl"), ({ file }) => file);
  for (const [file, answers] of lessons) {
    const cells = answers.map(({ id, solved }) => ({ ...code(solved), id }));
    const { text, setAside } = await restore(Deno.readTextFileSync(originalPath(file)), cells);
    assertEquals(setAside, []);
    for (const { solved } of answers) assert(sourcesOf(text).includes(solved), solved);
  }
});

test("each blank of version 0.2.0 is still today's, or is listed as released", () => {
  const cells = lessonFiles().flatMap((file) => originalOf(file).cells).filter(exerciseOf);
  const known = [...cells.map(({ source }) => gistOf(joined(source))), ...RELEASED_BLANKS];
  assertEquals(Object.entries(blanks).filter(([, gist]) => !known.includes(gist)), []);
});
