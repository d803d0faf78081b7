/// <reference lib="dom" />
// The site in Safari's engine: from a disk as an old browser has it, as published, and in a room.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { parse } from "acorn";
import { getMimeType } from "hono/utils/mime";
import { SCRIPT } from "../../lib/workshop/explorers/_bundle.ts";
import { gzippedScripts } from "../../tools/dev/bench/budgets.ts";
import { joined } from "../../tools/notebooks/notebook.ts";
import { ROOT } from "../../tools/project.ts";
import { builtSite } from "./_built_site.ts";
import { aged, AGEING, copyAged } from "./_old_browser.ts";
import { copyProject, scratchFolder, succeed } from "./_processes.ts";
import { startRoom } from "./_room.ts";
import { LESSONS, numberExercise } from "./_site_lessons.ts";
import { launchWebKit, until } from "./_webkit.ts";
import * as steps from "./_webkit_steps.ts";

/** Safari 16.4, Chrome 111 and Firefox 111 read all of ES2022, regular expressions included. */
function assertOldSyntax(script: string) {
  const { body } = parse(script, { ecmaVersion: 2022 });
  assert(body.length > 0);
}

function serve(answer: (request: Request, path: string) => Response | Promise<Response>) {
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  return Deno.serve(options, (request) => answer(request, new URL(request.url).pathname));
}

/** Runs the workflow's commands in a fresh copy. Gives the folder that it would upload. */
async function publish(copy: string, env: Record<string, string>) {
  const workflow = Deno.readTextFileSync(join(ROOT, ".github/workflows/pages.yml"));
  const [, commands] = workflow.match(/run: \|\n((?: {10}.*\n)+)/)!;
  await succeed(["bash", "-e", "-c", commands], { cwd: await copyProject(copy), env });
  return join(copy, workflow.match(/ path: (.*)/)![1]);
}

Deno.test("the site's scripts are small, and old browsers can read them", async () => {
  const { folder } = await builtSite();
  const read = (name: string) => Deno.readTextFileSync(join(folder, name));
  const bytes = gzippedScripts(folder);
  assert(bytes < 1_500_000, `The scripts have ${bytes} bytes gzipped.`);
  for (const name of readdirSync(folder)) if (name.endsWith(".js")) assertOldSyntax(read(name));
  assertOldSyntax(JSON.parse(read("worker.js").match(/ = (".*");/)![1]));
  parse(read("gate.js").replaceAll("const ", "var "), { ecmaVersion: 5 });
  const css = read("handout.css").replace(/\/\*.*?\*\/|@[^{;]*\{|"[^"]*"/gs, "");
  assertEquals(css.match(/\{[^{}]*\{/g), null, "no rule is nested in another");
});

Deno.test("the site in WebKit", async (test) => {
  using scratch = scratchFolder();
  await using tab = await launchWebKit();
  const folder = join(scratch.path, "site");
  const disk = `${pathToFileURL(folder)}/`;
  copyAged((await builtSite()).folder, folder);
  /** `-- 03` after the file's name runs only the steps with that in their name. */
  const step = (name: string, fn: () => Promise<unknown>) =>
    test.step({
      name,
      ignore: !name.includes(Deno.args[0] ?? ""),
      fn: async () => void await fn(),
    });

  async function useSite(place: string, home: string, lessons: typeof LESSONS) {
    for (const lesson of lessons) {
      await step(`${place}: ${lesson.name}`, () => steps.takeLesson(tab, home, lesson));
    }
    await step(`${place}: errors and downloads`, () => steps.learn(tab, home, scratch.path));
    await step(`${place}: Evaluate your file`, () => steps.evaluateFiles(tab, home, scratch.path));
  }

  await step("the newer built-ins are gone, in the kernel too", async () => {
    const { lesson, name } = numberExercise();
    const code = "[typeof Float16Array, typeof Intl.Segmenter, typeof [].keys().map].join()";
    await tab.goto(`${disk}${lesson}.html`);
    assertEquals(await tab.evaluate(`return ${code}`), "undefined,undefined,function");
    const said = await steps.run(tab, `[data-exercise="${name}"]`, code);
    assertStringIncludes(said, "undefined,undefined,function");
    await tab.evaluate("localStorage.clear()");
  });
  await useSite("on a disk, without the newer built-ins", disk, LESSONS);

  await step("explorers in a saved page need no polyfill", async () => {
    const outputs = LESSONS.flatMap(({ cells }) => cells).flatMap(({ outputs }) => outputs ?? [])
      .map(({ data }) => joined(data?.["text/html"] as string ?? ""))
      .filter((html) => html.includes("data-explorer"));
    const page = `<meta charset="utf-8"><script>(${AGEING})()</script>${outputs.join("")}
<script>${SCRIPT}</script>`;
    Deno.writeTextFileSync(join(folder, "saved.html"), page);
    await tab.goto(`${disk}saved.html`);
    assertEquals(new Set(await steps.workExplorers(tab)).size, outputs.length);
  });

  await step("an older browser gets a notice, and a lesson to read", async () => {
    const older = join(scratch.path, "older"), gate = join(older, "gate.js");
    cpSync(folder, older, { recursive: true });
    Deno.writeTextFileSync(gate, `delete Array.prototype.findLast;${Deno.readTextFileSync(gate)}`);
    for (const name of ["index", "evaluate", LESSONS[1].name]) {
      await tab.goto(`${pathToFileURL(older)}/${name}.html`);
      assertMatch(await steps.textOf(tab, "main"), /^This browser is too old.*Safari 16\.4/);
    }
    assertEquals(await tab.$$eval(".run, #not-started", (all) => all.length), 0);
    assertStringIncludes(await steps.textOf(tab, "[data-cell]"), "import");
  });

  // Only the way to the scripts and to Blobs differs here, so a few lessons will do.
  const few = LESSONS.filter(({ name }) =>
    /^0[036]/.test(name) || name === numberExercise().lesson
  );
  const inputs = {
    LESSONS: few.map(({ name }) => name.slice(0, 2)).join(", "),
    SOLUTIONS: "false",
  };
  let site = "";
  await step("as published: the workflow builds the chosen lessons", async () => {
    site = await publish(join(scratch.path, "fork"), inputs);
    const lessons = readdirSync(site).filter((name) => /^\d/.test(name)).sort();
    assertEquals(lessons, few.map(({ name }) => `${name}.html`));
    const solves = (folder: string) =>
      lessons.some((name) =>
        Deno.readTextFileSync(join(folder, name)).includes("<summary>Solution")
      );
    assertEquals([solves(folder), solves(site)], [true, false]);
  });
  const strays: string[] = [];
  await using pages = serve((_, path) => {
    const name = path.replace("/my-fork/", "") || "index.html";
    if (!readdirSync(site).includes(name)) return new Response(`${strays.push(path)}`);
    const headers = { "Content-Type": getMimeType(name)! };
    return new Response(Deno.readFileSync(join(site, name)), { headers });
  });
  await useSite("as published", `http://127.0.0.1:${pages.addr.port}/my-fork/`, few);
  assertEquals(strays, []);

  await step("a room and its board, without the newer built-ins", async () => {
    const { lesson, name, right } = numberExercise();
    await using room = await startRoom(join(scratch.path, "results.json"), lesson, "--port", "0");
    const sent: string[] = [];
    await using ageing = serve(async (request, path) => {
      const { method, headers } = request, body = await request.text() || undefined;
      const response = await fetch(new URL(path, room.learners), { method, headers, body });
      if (body) sent.push(body);
      return path === "/gate.js" ? new Response(aged(await response.text())) : response;
    });
    const through = (url: string) => url.replace(`:${room.port}`, `:${ageing.addr.port}`);
    for (const script of ["learner", "board"]) {
      assertOldSyntax(await (await fetch(`${room.learners}room/${script}.js`)).text());
    }

    await tab.goto(through(`${room.learners}${lesson}.html`));
    assertStringIncludes(await steps.textOf(tab, "#room"), "You are in a room");
    assertStringIncludes(await steps.run(tab, `[data-exercise="${name}"]`, right), "✓ Correct");
    await until("the verdict to arrive", () => sent.some((text) => text.includes('"correct"')));
    await tab.goto(through(room.instructor));
    await tab.waitForSelector('#rows [role=img][aria-label^="1 passed"]');
    assertStringIncludes(await steps.download(tab, "#download"), name);
    await tab.goto("about:blank");
  });
});
