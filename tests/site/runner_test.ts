// The runner, with the real kernel's Repl behind it and no page.
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { TorchRandom } from "@confusion/lab";
import type { Outcome } from "../../tools/site/kernel/messages.ts";
import { withOwnModules } from "../../tools/site/kernel/own_modules.ts";
import { Repl } from "../../tools/site/kernel/repl.ts";
import { fullPath } from "../../tools/site/kernel/paths.ts";
import { Runner, type Status } from "../../tools/site/learner/runner.ts";
import type { Role } from "../../tools/site/learner/survey.ts";

const IMPORTS = 'import { TorchRandom, read, saveText, keep } from "lab";';

/** A cell is its code, which may begin with its role in brackets. Cell 0 has the imports. */
function page(sources: string[], files: Record<string, string> = {}) {
  const log: string[] = [];
  const read = (path: string) => {
    runner.allows(fullPath(path), false);
    if (!(path in files)) throw new Error("no such file");
    if (path.endsWith(".ts")) runner.noticeScript(files[path]);
    return files[path];
  };
  const saveText = (path: string, text: string) => {
    if (!runner.allows(fullPath(path), true)) throw new Error("refused");
    files[path] = text;
    runner.fileChanged(fullPath(path), true);
  };
  const library = { TorchRandom, read, saveText, keep: saveText };
  const newKernel = () =>
    new Repl(
      withOwnModules((name) => Promise.resolve(name === "lab" ? library : { default: read(name) })),
    );
  let repl = newKernel();

  class Cell {
    role: Role;
    isSettings: boolean;
    source: string;
    original?: string;
    output = "";
    earlier = "";
    status: Status<Cell> = { state: "stored", saves: false };
    constructor(text: string) {
      const [, tag = "lesson", code] = text.match(/^(?:\[(\w+)\] )?(.*)$/s)!;
      this.isSettings = tag === "settings";
      this.role = this.isSettings ? "lesson" : tag as Role;
      this.source = code;
      this.original = tag === "scratch" ? undefined : code;
    }
    get name() {
      return String(cells.indexOf(this));
    }
    async execute(source: string): Promise<Outcome> {
      log.push(this.name);
      assert(log.length < 500, "the runner goes round in circles");
      if (source.includes("forever")) return new Promise(() => {});
      this.earlier = this.output;
      const succeeded = await repl.run(this.name, source).then(
        (value) => (this.output = JSON.stringify(value) ?? "", true),
        (error) => (this.output = String(error), false),
      );
      return { succeeded, ...repl.effects() };
    }
    withdraw() {
      this.output = this.earlier;
    }
    show(status: Status<Cell>) {
      this.status = status;
    }
    showStopped() {}
    showBlocked(by: Cell, saves: boolean) {
      log.push(`${this.name}${saves ? "$" : "<"}${by.name}`);
    }
    reveal() {
      log.push(`${this.name}!`);
    }
  }

  const cells = [IMPORTS, ...sources].map((text) => new Cell(text));
  let onIdle = () => {};
  const runner: Runner<Cell> = new Runner(cells, {
    stopKernel: () => (log.push("|"), repl = newKernel()),
    onDraw: () => runner.running || onIdle(),
  }, 0);
  for (const cell of cells) if (cell.original) runner.remember(cell, cell.original);

  /** What ran. "|" is a new kernel, "3<1" that 1 has failed under 3, "3$1" that 1 saves. */
  async function ran(action: () => void) {
    await new Promise<void>((resolve) => (onIdle = resolve, action()));
    return log.splice(0).join(" ");
  }
  return {
    cells,
    runner,
    log,
    run: (index: number) => ran(() => runner.run(cells[index])),
    runAll: () => ran(() => runner.runAll()),
    edit(index: number, source: string) {
      cells[index].source = source;
      runner.draw();
    },
    add(index: number, source: string) {
      cells.splice(index, 0, new Cell(`[scratch] ${source}`));
      runner.draw();
    },
    remove(index: number) {
      runner.forget(cells[index]);
      cells.splice(index, 1);
      runner.draw();
    },
    drop(path: string, text: string) {
      files[path] = text;
      runner.fileChanged(fullPath(path));
    },
    /** A letter for each cell after the imports: stored (-), done, stale, error or running. */
    states: () =>
      cells.slice(1).map(({ status: { state } }) => state === "stored" ? "-" : state[0]).join(""),
  };
}

const LESSON = [
  "[settings] const settings = { rate: 2 };",
  'const data = JSON.parse(read("a.json"));',
  "const model = data.map((x) => x * settings.rate); model",
  "const total = () => model.reduce((a, b) => a + b); total()",
  'saveText("model.json", JSON.stringify(model))',
  "[exercise] 1 + 1",
  'read("model.json")',
];
const lesson = () => {
  const files: Record<string, string> = { "a.json": "[1, 2]" };
  return { files, ...page(LESSON, files) };
};

Deno.test("a cell first runs what it needs, once, and no more", async () => {
  const { run, states, cells } = lesson();
  assertEquals(await run(6), "6");
  assertEquals(await run(4), "0 1 2 3 4");
  assertEquals(await run(4), "4");
  assertEquals([states(), cells[4].output], ["dddd-d-", "6"]);
});

Deno.test("an edit puts out of date what depends on it, stored or run, until it is undone", async () => {
  const { runAll, edit, states } = lesson();
  for (const state of ["-", "d"]) {
    edit(1, "const settings = { rate: 3 };");
    assertEquals(states(), "s_sss_s".replaceAll("_", state));
    edit(1, "const settings = { rate: 2 };");
    assertEquals(states(), state.repeat(7));
    await runAll();
  }
});

Deno.test("running the settings updates what depends on them, but saves nothing", async () => {
  const { run, runAll, edit, states, cells, files } = lesson();
  await runAll();
  edit(1, "const settings = { rate: 3 };");
  assertEquals(await run(1), "1 3 4");
  assertEquals([states(), cells[4].output, files["model.json"]], ["ddddsds", "9", "[2,4]"]);
  assertEquals(await run(7), "7");
  assertEquals([states(), cells[7].output], ["ddddsdd", '"[2,4]"']);
  assertEquals(await run(5), "5");
  assertEquals([states(), files["model.json"]], ["dddddds", "[3,6]"]);
});

Deno.test("a cell that saves is not run for another, even if its code hides that", async () => {
  for (const saver of ["saveText", "keep"]) {
    const files = {};
    const { run, cells } = page([`const a = 1; ${saver}("a.txt", "1")`, "a + 1"], files);
    assert((await run(2)).endsWith("2$1"));
    assertEquals(files, {});
    await run(1);
    await run(2);
    assertEquals([files, cells[2].output], [{ "a.txt": "1" }, "2"]);
  }
});

Deno.test("no cell runs on top of a failed one, however often it is asked", async () => {
  for (const broken of ["const settings = { rate: oops };", "cons settings = { rate: 0,1 };"]) {
    const { run, runAll, edit, states } = lesson();
    await runAll();
    edit(1, broken);
    assertEquals([await run(4), await run(4), await run(2)], ["1 4<1", "4<1", "2"]);
    assertEquals(await runAll(), "0 1 1!");
    assertEquals(states(), "edsssds");
  }
});

Deno.test("a replaced file and a removed cell put out of date what used them", async () => {
  const { run, runAll, add, remove, drop, states, cells } = lesson();
  await runAll();
  drop("a.json", "[5]");
  assertEquals(states(), "dssssds");
  add(2, "settings.rate = 10");
  await run(5);
  assertEquals(cells[5].output, "50");
  remove(2);
  assertEquals(states(), "ddsssds");
  await run(4);
  assertEquals(cells[4].output, "10");
});

Deno.test("an answer cannot change what the cells below see", async () => {
  const { run, edit, states, cells } = page([
    "const a = [2, 1]; let n = 1;",
    "[exercise] 0",
    "[a, n]",
  ]);
  await run(3);
  edit(2, "a.sort(); n++;");
  await run(2);
  assertEquals(states(), "ddd");
  await run(3);
  assertEquals(cells[3].output, "[[2,1],1]");
});

Deno.test("a notebook whose cells change each other's values gives the same, cell by cell", async () => {
  const script = "let n = 0; export const up = () => ++n; export const list = [];";
  const notebooks = [
    ["const a = [];", "const put = (list) => list[`pu${'sh'}`](1);", "put(a)", "a.length"],
    ["const r = new TorchRandom(1);", "const draw = (g) => g.rand(1);", "draw(r)", "draw(r)"],
    ["const next = (() => { let n = 0; return () => ++n; })();", "next()", "next()"],
    ["class A { #n = 0; up() { return ++this.#n; } } const a = new A();", "a.up()", "a.up()"],
    ["const g = (function* () { yield 1; yield 2; })();", "[...g]", "[...g]"],
    ['import { up } from "./s.ts";', "up()", "up()"],
    ['import { list } from "./s.ts";', "list.push(1)", "list.push(1)"],
    ["const n = 1;", "const n = n + 1;", "var m = n;", "var m = m * 2; m"],
  ];
  for (const sources of notebooks) {
    const [whole, alone] = [0, 1].map(() => page(sources, { "./s.ts": script }));
    await whole.runAll();
    for (const _ of [1, 2]) {
      await alone.run(sources.length);
      assertEquals(alone.cells.at(-1)!.output, whole.cells.at(-1)!.output, sources.join("\n"));
      assertEquals(alone.cells.at(-1)!.status.state, "done");
    }
  }
});

Deno.test("an edit may change a list through a name that has since been given to another", async () => {
  const { runAll, edit, states } = page(["const b = [], a = [b];", "b", "const b = 1;", "a"]);
  await runAll();
  edit(2, "b.push(1)");
  assertEquals(states(), "dsds");
});

Deno.test("a change to a built-in object counts for every cell, and takes a new kernel", async () => {
  const { run, remove, states } = page(["[scratch] globalThis.confusionTrial = 1", "1"]);
  assertEquals(await run(2), "1 2");
  Reflect.deleteProperty(globalThis, "confusionTrial");
  remove(1);
  assertEquals([states(), await run(1)], ["s", "| 1"]);
});

Deno.test("what depends on an unseeded random number is out of date when that is drawn again", async () => {
  const { run, runAll, states } = page(["const a = Math.random();", "a"]);
  await runAll();
  await run(1);
  assertEquals(states(), "ds");
});

Deno.test("Run all goes on past a broken or endless answer, and leaves the endless one", async () => {
  const { runAll, edit } = page(["const a = 1;", "[exercise] 0", "[scratch] oops", "a"]);
  edit(2, "oops");
  assertEquals(await runAll(), "0 1 2 3 4");
  edit(2, "forever");
  assertEquals(await runAll(), "0 1 2 | 3 1 4");
  assertEquals(await runAll(), "0 1 3 4");
});

Deno.test("after Stop, what needs the stopped cell says so, and the rest runs", async () => {
  const { run, runner, edit, states, cells, log } = lesson();
  await run(2);
  edit(1, "const settings = forever;");
  runner.run(cells[4]);
  assertEquals(states(), "rdrrs-s");
  runner.stop();
  assertEquals(log.splice(0), ["1", "|"]);
  assertEquals([await run(4), await run(2)], ["4<1", "0 2"]);
});

/**
 * Knows nothing of the runner: it runs each cell once, in order, and gives the last one's output.
 * It starts again only if the file or a cell that it has run is now different.
 */
function oracle(files: { file: string }) {
  const library = { TorchRandom, read: () => files.file };
  let [repl, file, ran]: [Repl?, string?, { source: string; output: string }[]?] = [];
  return async (sources: string[]) => {
    const differs = ran?.some(({ source }, i) => source !== (sources[i] ?? source));
    if (differs || file !== files.file) {
      [repl, file, ran] = [new Repl(() => Promise.resolve(library)), files.file, []];
    }
    for (const source of sources.slice(ran!.length)) {
      const output = await repl!.run("", source).then(JSON.stringify, () => "an error");
      ran!.push({ source, output: output ?? "" });
    }
    return ran![sources.length - 1].output;
  };
}

Deno.test("whatever is edited, run, added or removed, a cell that is done shows what a fresh run gives", async () => {
  const name = fc.constantFrom("a", "b", "c");
  const code = fc.tuple(name, name, fc.nat(9), fc.nat(13)).map(([x, y, n, form]) =>
    [
      `const ${x} = [${n}];`,
      `const ${x} = ${y};`,
      `const ${x} = [...${y}, ${n}]; ${x}`,
      `${x}.push(${n})`,
      `${x}.reverse(); ${y}`,
      `[${x}, ${y}]`,
      `function f() { return ${x}.concat(${n}); }`,
      `function f() { return ${x}.push(${n}); }`,
      "f()",
      `const ${x} = [read("file")];`,
      `random.rand(${n % 2 + 1})`,
      `${x}.push(${n}); oops`,
      `const ${x} = (;`,
      `const ${x} = [${y}, f()];`,
    ][form]
  );
  const start = "const a = [1], b = [2], c = b, random = new TorchRandom(1); function f() {}";
  const step = fc.tuple(fc.nat(9), fc.nat(99), code);
  const steps = fc.array(step, { maxLength: 25, size: "max" });
  let compared = 0;
  const property = fc.asyncProperty(fc.array(code, { minLength: 3 }), steps, async (first, all) => {
    const files = { file: "0" };
    const live = page(
      [start, ...first.map((one, i) => i === 1 ? `[settings] ${one}` : one)],
      files,
    );
    const fresh = oracle(files);
    for (const [kind, place, source] of all) {
      const index = 2 + place % (live.cells.length - 2);
      if (kind < 2) live.edit(index, source);
      else if (kind === 2) live.add(index, source);
      else if (kind === 3 && live.cells[index].role === "scratch") live.remove(index);
      else if (kind === 4) live.drop("file", String(place));
      else if (kind === 5) await live.runAll();
      else await live.run(index);

      const sources = live.cells.map((one) => one.source);
      for (const [index, cell] of live.cells.entries()) {
        if (cell.status.state !== "done") continue;
        assertEquals(cell.output, await fresh(sources.slice(0, index + 1)), sources.join("\n"));
        compared++;
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(Deno.args[0] ?? 40) });
  assert(compared > 500, `only ${compared} outputs were compared`);
});
