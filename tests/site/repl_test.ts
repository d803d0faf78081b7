import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { Printer } from "../../tools/site/kernel/printer.ts";
import { Repl } from "../../tools/site/kernel/repl.ts";

const load = (name: string, options?: { with?: { type?: string } }) =>
  name === "gone"
    ? Promise.reject(new TypeError("no such module"))
    : Promise.resolve({ default: options?.with?.type ?? name, a: 1, "b c": 2 });

/** The value of the last of these cells. */
async function valueOf(...cells: string[]) {
  const repl = new Repl(load);
  let value;
  for (const [index, cell] of cells.entries()) value = await repl.run(String(index), cell);
  return value;
}

const SESSIONS: [string, string[], unknown][] = [
  ["a later cell changes a let", ["let n = 1; const get = () => n;", "n += 2", "[n, get()]"], [
    3,
    3,
  ]],
  ["a function changes a let", ["let n = 0; function up() { n++ }", "up(); up(); n"], 2],
  ["a name is declared again", ["const a = 1; const f = () => a", "let a = 2", "a++; f()"], 3],
  ["a function is replaced", [
    "function f() { return 1 }; const g = () => f()",
    "const f = () => 2; g()",
  ], 2],
  ["a function is hoisted, and named", ["const x = f(); function f() { return f.name }", "x"], "f"],
  ["let starts empty, var does not", ["let a = 1; var b = 2", "let a; var b; [a, b]"], [
    undefined,
    2,
  ]],
  ["classes", ["class A { x = 1 }", "class B extends A {}\n[new B().x, B.name]"], [1, "B"]],
  ["patterns", [
    "const { a, b: [c = 3, , ...d], ...e } = { a: 1, b: [, 0, 4], f: 5 }, g = 6",
    "[a, c, d, e, g]",
  ], [1, 3, [4], { f: 5 }, 6]],
  ["var leaves a block and a loop", [
    "{ var a = 1; let b } for (var i = 0; i < 2; i++); for (var [k] of [[7]]) var z = k",
    "[a, i, z, typeof b]",
  ], [1, 2, 7, "undefined"]],
  ["var stays in a function", ["(() => { var a = 1 })()", "typeof a"], "undefined"],
  ["imports", [
    'import d, { a, "b c" as b, type T } from "m"; import * as all from "n"; import "o"; import type { U } from "gone"',
    "[d, a, b, all.default]",
  ], ["m", 1, 2, "n"]],
  ["an import is hoisted", ['const b = a\nimport {\n a } from "m"\nb'], 1],
  ["an import's type", ['import t from "m" with { type: "json" }; t'], "json"],
  ["import()", ['const f = async () => (await import("m")).a', "await f()"], 1],
  [
    "exports",
    ["export const a = 1; export function f() { return 2 } export { a as b }", "a + f()"],
    3,
  ],
  [
    "types and enums",
    ["type T = number; interface I {} enum E { A = 5 }", "E.A as T satisfies T"],
    5,
  ],
  ["await", ["const a = await Promise.resolve(2); for await (const b of [1]) a", "a // two"], 2],
  ["no semicolons", ["let a\nconst b = 1\nlet c\n[a, c] = [b, 2]\na + c"], 3],
  ["a block's value", ["{ const a = 1; a + 1; }"], 2],
  ["an object's value", ["{ a: 1, b: 2 }"], { a: 1, b: 2 }],
  ["a declaration has no value", ["1; const a = 2"], undefined],
  ["an empty cell", [""], undefined],
  ["a global's name is free", ["const Map = 1, name = 2", "[Map + name, typeof globalThis.Map]"], [
    3,
    "function",
  ]],
];

for (const [name, cells, expected] of SESSIONS) {
  Deno.test(`cells: ${name}`, async () => assertEquals(await valueOf(...cells), expected));
}

Deno.test("cells refuse what a module refuses", async () => {
  await assertRejects(() => valueOf("const a = 1", "a = 2"), TypeError, "a is a constant");
  await assertRejects(() => valueOf("a; const a = 1"), ReferenceError, "a is not defined");
  await assertRejects(() => valueOf("undeclared = 1"), ReferenceError, "undeclared");
});

Deno.test("a program gives the same however it is cut into cells", async () => {
  const name = fc.constantFrom("a", "b", "c");
  const line = fc.tuple(name, name, fc.nat(9), fc.nat(4)).map(([x, y, n, form]) =>
    [
      `${x} += ${y} + ${n};`,
      `[${x}, ${y}] = [${y}, ${n}];`,
      `later.push(() => ${x});`,
      `{ let ${x} = ${n}; later.push(() => ${x}++); }`,
      `${x} = later.at(-1)();`,
    ][form]
  );
  const [start, end] = ["let a = 1, b = 2; var c = 3; const later = [() => 0];", "[a, b, c];"];
  const property = fc.asyncProperty(fc.array(fc.array(line)), async (groups) => {
    const cells = [start, ...groups.map((lines) => lines.join("\n"))];
    assertEquals(await valueOf(...cells, end), new Function(`${cells.join("\n")} return ${end}`)());
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

Deno.test("an error names the learner's own line", async () => {
  // Deno's stacks leave out a sourceURL, which those of browsers have.
  const { prepareStackTrace } = Error;
  using _ = { [Symbol.dispose]: () => void Object.assign(Error, { prepareStackTrace }) };
  Error.prepareStackTrace = (_, calls) =>
    calls.map((call) => `${call.getScriptNameOrSourceURL()}:${call.getLineNumber()}`).join("\n");

  const repl = new Repl(load);
  await repl.run("above", "type T = 1;\nfunction f(x: any) {\n  return x.y.z;\n}");
  const cases = {
    "interface I {\n  a: 1;\n}\nconst x = (1 +;": "SyntaxError here:4",
    "const a = 1;\n\nconst a = 2;": "SyntaxError here:3",
    'import {\n  a,\n} from "m";\nif (a) {\n  missing();\n}': "ReferenceError here:5",
    '1;\nimport "gone";': "TypeError here:2",
    "await 1;\nf({});": "TypeError above:3 here:2",
    '1;\n\nthrow "words";': "Uncaught here:3",
  };
  for (const [source, expected] of Object.entries(cases)) {
    const { name, places } = repl.explain(await assertRejects(() => repl.run("here", source)));
    assertEquals([name, ...places.map(({ cell, line }) => `${cell}:${line}`)].join(" "), expected);
    assertEquals(places.at(-1)!.code, source.split("\n")[places.at(-1)!.line - 1]);
  }
});

function printing() {
  const sent: unknown[] = [];
  const printer = new Printer(({ text, data }) => sent.push(text ?? data!["text/plain"]));
  return { printer, texts: () => sent };
}

Deno.test("console.log and a last value read as in Deno", () => {
  const { printer, texts } = printing();
  const value = { a: ["b", 1n], c: new Map([[1, null]]) };
  printer.print("stdout", ["%d of", 2, value]);
  printer.value("text");
  assertEquals(texts(), [`2 of ${Deno.inspect(value)}\n`, Deno.inspect("text")]);
});

Deno.test("what cannot be sent to the page is an error of the cell that shows it", () => {
  const { printer, texts } = printing();
  const value = { [Symbol.for("Jupyter.display")]: () => ({ "text/plain": () => "late" }) };
  assertThrows(() => printer.value(value), DOMException);
  assertEquals([texts(), printer.outputs], [[], []]);
});

Deno.test("runaway output is cut, and a verdict after it still shows", () => {
  const { printer, texts } = printing();
  for (let i = 0; i < 5000; i++) printer.print("stdout", [i]);
  printer.display({ "text/plain": "verdict" });
  assertEquals(texts().length, 1002);
  assertEquals(texts().at(-1), "verdict");
  for (let i = 0; i < 5000; i++) printer.display({ "text/plain": "again" }, `bar ${i}`);
  assertEquals(texts().length, 1202);

  const long = printing();
  long.printer.print("stdout", ["x".repeat(1e6)]);
  assertEquals(String(long.texts()[0]).length, 200_000);
});
