import { assert, assertEquals, assertMatch } from "@std/assert";
import { checkSetup } from "../../lib/workshop/mod.ts";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";
import { shownInNotebook } from "../support/shown.ts";
import { succeed } from "../system/_processes.ts";

Deno.test("a part that fails is marked, with its cause and remedy, and the verdict is not ready", async () => {
  // Tests run in the project's folder, from which the lessons' data path leads nowhere.
  const texts = (await shownInNotebook(checkSetup)).map(({ text }) => text);
  const text = texts.join("\n");
  assertMatch(text, /networks \(TensorFlow\.js\).*✓ works\ndata files.*✗ fails/);
  assertMatch(text, hasPermissions ? /\(polars\).*✓ works/ : /\(polars\).*✗ fails/);
  assertMatch(text, /To fix data files\n.+[^]*deno task lab --check/);
  assertMatch(texts.at(-1)!, /^✗ Not ready\nWhat fails: data files\./);
});

Deno.test("without polars, the verdict names the two cells that it costs", {
  ignore: !hasPermissions,
}, async () => {
  const entry = import.meta.resolve("../../lib/workshop/mod.ts");
  const program = `import { checkSetup } from "${entry}"; await checkSetup();`;
  const module = `data:application/typescript,${encodeURIComponent(program)}`;
  const printed = await succeed([
    "deno",
    "run",
    "-A",
    "--deny-ffi",
    "--config=../deno.json",
    module,
  ], { cwd: "notebooks" });
  assertMatch(printed, /✓ Ready\nSkip one cell each in lessons 01 and 06: .*\nChecked on .*\n$/);
});

Deno.test("lesson 00 ends in the verdict's cell, and stores no verdict", {
  ignore: IS_EDITED[0],
}, () => {
  const last = LESSONS[0].findLast(({ isCode }) => isCode)!;
  assert(last.source.endsWith("await checkSetup();"));
  assertEquals(last.outputs, []);
});
