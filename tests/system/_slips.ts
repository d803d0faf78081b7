// A learner's errors, which must get the same advice and line in Chromium and in WebKit.
import { assertMatch } from "@std/assert";

const inExercise = (code: string) =>
  `await exercise(async () => {\n  const list = [1];\n  ${code}\n});`;

/** Code, and what must stand under it. */
const SLIPS: [string, RegExp][] = [
  [inExercise("len(list);"), /len is not defined.*len is Python.*Line 3:/s],
  [inExercise("list[1].x;"), /of undefined.*numbered from.*Line 3:/s],
  [inExercise("list = [];"), /declare it here with let.*Line 3:/s],
  [inExercise("early; let early;"), /only after the line.*Line 3:/s],
  [inExercise("list.size();"), /list.size is not a function\s+Fix the error.*Line 3:/s],
  [inExercise('await readTable("none.csv");'), /none\.csv.*Line 3:/s],
  ["const ask = (text) =>\n  readTable(text);\n\nawait ask(1);", /must be a path.*Line 2:/s],
  ["const parse = (text) =>\n  JSON.parse(text);\n\nparse('é');", /Line 2:/],
  ["const self = (x) =>\n  self(x);\nself(1);", /RangeError.*Line [12]:/s],
  ["1;\nDeno.cwd();", /Line 2:.*A browser has no Deno/s],
  ["1;\n1 +* 2", /SyntaxError.*Line 2:/s],
  ["setTimeout(() => {\n  nope;\n});\nawait new Promise((go) => setTimeout(go, 50));", /Line 2:/],
];

/** `run` runs code in a cell of a lesson, and gives what stands under it. */
export async function assertSlipsExplained(run: (code: string) => Promise<string>) {
  const imports = 'import { readTable } from "@confusion/lab/data"; ';
  for (const [code, said] of SLIPS) assertMatch(await run(imports + code), said, code);
}
