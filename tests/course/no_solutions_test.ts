// What `--no-solutions` publishes, from notebooks in which the instructor has worked.
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { practice, practiceWithoutSolution } from "@confusion/lab/workshop";
import { courseOf, describeCourse } from "../../tools/course/course.ts";
import { restoreBlanks, withoutSolutions } from "../../tools/course/solutions.ts";
import { type Cell, exerciseOf, joined, readNotebook } from "../../tools/notebooks/notebook.ts";
import { ToolError } from "../../tools/project.ts";
import { lessonFiles, originalPath } from "../../tools/reset/originals.ts";
import { contentOf } from "../../tools/site/build_site.ts";
import { load } from "../../tools/site/kernel/modules.ts";
import { Repl } from "../../tools/site/kernel/repl.ts";
import { hasPermissions } from "../support/environment.ts";
import { shownInNotebook } from "../support/shown.ts";
import { code, markdown, shown } from "../tools/_cells.ts";
import { folderOf, IMPORTS } from "./_folder.ts";

const ignore = !hasPermissions;
const SECRET = "987654";
const WARD = `export const ward = { name: "ward", solution: 4, mistakes: [] };`;
const WITH_WARD = [IMPORTS, code('import { ward } from "./ward.ts";')];

const fold = (summary: string, body: string) =>
  `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
const tagged = (tag: string, cell: Cell) => ({ ...cell, metadata: { tags: [tag] } });
const original = async (file: string) => (await readNotebook(originalPath(file))).cells;
const handOut = (path: string) => courseOf([path], { "no-solutions": true });

Deno.test("a published lesson asks its questions without their worked solutions", async () => {
  const from = (names: string) => `import { ${names} } from "@confusion/lab/workshop";`;
  const given = ["check, practice, quiz", "practice as ask", "practiceWithoutSolution as practice"];
  assertEquals(
    withoutSolutions(given.map(from).map((one) => code(one))).map(({ source }) => source),
    [
      from("check, practiceWithoutSolution as practice, quiz"),
      from("practiceWithoutSolution as ask"),
      from("practiceWithoutSolution as practice"),
    ],
  );
  for (const [ask, hasSolution] of [[practice, true], [practiceWithoutSolution, false]] as const) {
    const [{ html }] = await shownInNotebook(() => ask("sort the answers", 1, 0));
    assertStringIncludes(html, "Not yet");
    assertEquals(html.includes("The answer is"), hasSolution);
  }
});

Deno.test("so does a lesson that imports the whole workshop", async () => {
  const imports = [
    `import * as lab from "@confusion/lab/workshop";`,
    `import * as lab from '@confusion/lab/workshop'`,
    `const lab = await import("@confusion/lab/workshop");`,
  ];
  for (const line of imports) {
    const once = withoutSolutions([code(`${line}\nconst { practice: ask } = lab;`)]);
    assertEquals(withoutSolutions(once), once);
    const repl = new Repl(load);
    await repl.run("imports", joined(once[0].source));
    for (const ask of ["lab.practice", "ask"]) {
      const question = `await ${ask}("sort the answers", 1, 0);`;
      const [{ html }] = await shownInNotebook(() => repl.run("question", question));
      assertEquals([html.includes("Not yet"), html.includes("The answer is")], [true, false]);
    }
  }
});

Deno.test("solutions go, with what is folded inside them, and hints stay", () => {
  const hint = fold("Hint", "The solution is near.");
  const cells = withoutSolutions([
    markdown(`${hint}\n\n${fold("Solution", `${fold("Why", "x")} 42`)}\n\nAfter.`),
    markdown("<DETAILS open><summary><b>Show the solution</b></summary>42</DETAILS>"),
    markdown("Before. <details><summary>Solution</summary>42"),
    tagged("set-aside", markdown("Your answer was 42.")),
    ...[
      markdown(`It is 42.\n\n${hint}\n\n${fold("Answer", "42")}`),
      markdown(fold("Lösung", fold("Hint", "42"))),
      markdown(fold("Hint", `Add.${fold("Still stuck?", "42")}`)),
      code("const answer = 42;"),
    ].map((cell) => tagged("solution", cell)),
  ]);
  assertEquals(cells.map(({ source }) => source), [
    `${hint}\n\nAfter.`,
    "Before.",
    hint,
    "<details>\n<summary>Hint</summary>\n\nAdd.</details>",
  ]);
});

Deno.test(
  "each of our exercises gets its blank back, however it was answered",
  { ignore },
  async () => {
    const ways = [
      (blank: string) => blank.replace("TODO", SECRET),
      (blank: string) => `${blank} // ${SECRET}`,
      (blank: string) => blank.replace(/await check.*/, SECRET),
      (blank: string) => blank,
    ];
    for (const file of lessonFiles()) {
      const cells = await original(file);
      for (const answer of ways) {
        const worked = cells.map((cell) =>
          exerciseOf(cell) ? { ...cell, ...code(answer(joined(cell.source)), shown(SECRET)) } : cell
        );
        assertEquals(restoreBlanks(worked, false).leaks, []);
        assertEquals(worked, cells);
      }
    }
  },
);

Deno.test(
  "a copied and extended lesson goes out with no answer in any file",
  { ignore },
  async () => {
    const cells = await original("00_start_here.ipynb");
    const at = cells.findIndex(exerciseOf);
    const answer = code(joined(cells[at].source).replace("TODO", SECRET), shown(SECRET));
    using mine = folderOf({
      "copy.ipynb": [
        ...cells.slice(0, at),
        { ...cells[at], ...answer, cell_type: "raw" },
        { ...cells[at], ...answer, id: "pasted" },
        ...WITH_WARD,
        code("await check(ward, TODO);", shown(SECRET)),
        tagged("starter", code("await check(ward, 2 + 3); // Find the mistake.")),
        tagged("solution", code(`import "./mine.ts"; await check(ward, ${SECRET});`)),
      ],
      "ward.ts": WARD,
      "mine.ts": `// ${SECRET}`,
    });
    const course = await handOut(mine.path);
    assertStringIncludes(
      describeCourse(course),
      `cell ${at + 1}: "warm-up" is published as our blank`,
    );
    assertEquals([...course.lessons[0].files.keys()], ["notebooks/ward.ts"]);
    const site = contentOf(course.lessons);
    assertStringIncludes(site.get("copy.html")!, "Find the mistake.");
    for (const [name, text] of site) assert(!text.includes(SECRET), name);
  },
);

Deno.test("an answer whose blank is not known stops the build", { ignore }, async () => {
  const leaks: [Cell, string][] = [
    [code("await check(ward, 4); // TODO"), "its exercise is answered"],
    [code("await check(ward, 5);"), "its exercise has no TODO"],
    [code('await check("warm-up", 2);'), "its exercise is answered"],
    [tagged("starter", code("await check(ward, 4);")), "its exercise is answered"],
    [tagged("needs-deno", code("await check(ward, 4);")), "its exercise has no TODO"],
    [code(WARD.replace("export const ward", "const other")), "a definition there"],
    [code("console.log(ward);"), "a definition there"],
  ];
  const cells = [...WITH_WARD, ...leaks.map(([cell]) => cell)];
  using mine = folderOf({ "own.ipynb": cells, "ward.ts": WARD });
  const { message } = await assertRejects(() => handOut(mine.path), ToolError);
  leaks.forEach(([, words], at) => assertStringIncludes(message, `cell ${at + 3}: ${words}`));
});

Deno.test("so does an answer to one of ours that lies in another cell", { ignore }, async () => {
  const blank = (await original("00_start_here.ipynb")).find(exerciseOf)!;
  const typed = (answer: string) => joined(blank.source).replace("TODO", answer);
  const [top, bottom] = typed("2").split("\n\n");
  for (
    const cells of [
      [code(top), { ...blank, source: bottom }],
      [code("const mine = 2;"), markdown("Text."), { ...blank, source: typed("mine") }],
      [code("const catsCalledDogs = 2;"), blank],
    ]
  ) {
    using mine = folderOf({ "copy.ipynb": cells });
    await assertRejects(() => handOut(mine.path), ToolError, "cell 1: it seems to hold part");
  }
});

Deno.test(
  "a build joins no room, and publishes no seat and no linked answer",
  { ignore },
  async () => {
    const requests: string[] = [];
    await using room = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      requests.push(url);
      return new Response("Confusion Lab room");
    });
    const joining = `import { joinRoom } from "@confusion/lab/workshop";
    await joinRoom("127.0.0.1:${room.addr.port}"); // It writes ".room_seat.json".`;
    const linked = {
      "ward.ts": WARD,
      "key.md": fold("Solution", "4"),
      "helper.ts": "",
      "a.md": "A",
    };
    const links = Object.keys(linked).map((name) => `[file](${name})`).join(" ");
    using mine = folderOf({
      "own.ipynb": [code(joining, shown("In")), markdown(links), code('import "./helper.ts";')],
      ".room_seat.json": "{}",
      ...linked,
    });
    const { lessons } = await handOut(mine.path);
    const [{ files, notebook }] = lessons;
    assertEquals([requests, notebook.cells[0].outputs], [[], []]);
    assertEquals([...files.keys()], ["notebooks/helper.ts"]);
    assertEquals(Deno.readTextFileSync(join(mine.path, ".room_seat.json")), "{}");
    assertEquals(readdirSync(mine.path).length, 6);

    const pages = [...contentOf(lessons, mine.path).keys()];
    assertEquals(pages.filter((name) => /\.(md|ts)\./.test(name)), ["a.md.html"]);
  },
);
