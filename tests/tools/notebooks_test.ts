import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { setSink } from "../../lib/host/output.ts";
import { check, exercise, practice, TODO } from "../../lib/workshop/check.ts";
import { extractCells } from "../../tools/notebooks/extract_cells.ts";
import { answerIn, changeOf, faultOf, outputsToStore } from "../../tools/notebooks/faults.ts";
import {
  type Cell,
  joined,
  type Output,
  parseNotebook,
  plainText,
} from "../../tools/notebooks/notebook.ts";
import { isAsStored, serialize } from "../../tools/notebooks/serialize.ts";
import { ROOT, ToolError } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { code, markdown, shown } from "./_cells.ts";

Deno.test("storing loses no text, changes nothing twice, and never looks like a change", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "\r", "é", "😀", '"', "\\") });
  await fc.assert(
    fc.property(text, text, (source, output) => {
      const stored = serialize({ cells: [code(source, shown(output))] });
      const read = parseNotebook(stored, "stored");
      assertEquals(serialize(read), stored);
      assertEquals(joined(read.cells[0].source), source);
      assertEquals(changeOf(read.cells[0], [shown(output)]), undefined);
    }),
    { seed: 1 },
  );
});

Deno.test("stored cells are numbered in order, with unique ids and no trace of the run", () => {
  const metadata = { execution: { started: "noon" }, trusted: true, tags: ["exercise"] };
  const cells: Cell[] = JSON.parse(serialize({
    cells: [
      markdown("# A"),
      { ...code("a"), id: "cell-1", execution_count: 7, metadata },
      { ...code("b"), id: "cell-1" },
    ],
  })).cells;
  assertEquals(cells.map((cell) => cell.execution_count), [undefined, 1, 2]);
  assertEquals(cells.map((cell) => cell.id), ["cell-2", "cell-1", "cell-3"]);
  assertEquals(cells[1].metadata, { tags: ["exercise"] });
});

Deno.test("a missing, extra or changed output is a change, even in the HTML alone", () => {
  const cell = code("", shown("0.85"));
  assertStringIncludes(changeOf(cell, [])!, "gave 0");
  assertStringIncludes(changeOf(cell, [shown("0.85"), shown("0.85")])!, "gave 2");
  assertStringIncludes(changeOf(cell, [shown("0.86")])!, 'now:    "0.86"');
  assertStringIncludes(changeOf(cell, [shown("0.85", "<b>0.85</b>")])!, "<b>");
});

Deno.test("errors, lost output and paths are not fit to store", { ignore: !hasPermissions }, () => {
  const cell = code("await show(cm);");
  const error = { output_type: "error", ename: "TypeError", evalue: "no" } as const;
  assertEquals(faultOf(cell, [error]), "threw TypeError: no");
  assertStringIncludes(faultOf(cell, [])!, "no output");
  assertStringIncludes(faultOf(cell, [shown(`${ROOT}/data`)])!, "path of this machine");
  assertEquals(faultOf(cell, [shown("../data/penguins.csv")]), undefined);
  assertEquals(faultOf(code("const quiet = 1;"), []), undefined);
});

Deno.test("an exercise that crashes or shows nothing is not fit to store", async () => {
  const crashes = [
    () => (TODO as string).length,
    () => check("no such exercise", TODO),
    () => check("f1", () => JSON.parse("{")),
    () => practice("sort the answers", 0, TODO),
  ];
  const cell = code("await exercise(async () => {});");
  for (const crash of crashes) {
    const outputs: Output[] = [];
    setSink((data) => void outputs.push({ output_type: "display_data", data }));
    await exercise(crash).finally(() => setSink(undefined));
    assertStringIncludes(faultOf(cell, outputs)!, "has an exercise that fails");
    assert(faultOf(cell, [shown(`A story.\n\n${plainText(outputs[0])}`)]));
  }
  assertEquals(faultOf(cell, []), "calls exercise() but has no output");
});

Deno.test("the readiness cell must say ready, and its verdict is not stored", () => {
  const cell = { ...code("await checkSetup();"), metadata: { tags: ["readiness"] } };
  assertEquals(faultOf(cell, [shown("table"), shown("✓ Ready\nChecked")]), undefined);
  assertStringIncludes(faultOf(cell, [shown("✗ Not ready")])!, "is not ready");
  assertEquals(outputsToStore(cell, [shown("✓ Ready")]), []);
  assertEquals(outputsToStore(code("1"), [shown("1")]), [shown("1")]);
});

Deno.test("a lesson with an answered exercise is not fit to be an original", () => {
  const checked = (verdict: string) => [
    shown("1"),
    { ...shown("2"), data: { "application/vnd.confusion.verdict+json": { verdict } } },
  ];
  assertEquals(answerIn(checked("blank")), undefined);
  for (const verdict of ["correct", "wrong"]) assert(answerIn(checked(verdict)));
});

Deno.test("a damaged notebook is refused by name", { ignore: !hasPermissions }, () => {
  assertThrows(() => parseNotebook('{"cells": [', "01.ipynb"), ToolError, "01.ipynb");
  assertThrows(() => parseNotebook("null", "01.ipynb"), ToolError, "no cells");
});

Deno.test("extracted cells import each name once, and keep their lines' places", () => {
  const lines = extractCells({
    cells: [
      code('import { a } from "x";\nconst n = a;'),
      markdown("prose"),
      code('import {\n  a,\n  b,\n} from "x";\nconst n = b;'),
    ],
  });
  assertEquals(
    lines.map(({ text }) => text).join(""),
    'import { a } from "x";import { b } from "x";{const n = a;{const n = b;}}',
  );
  assert(lines.some(({ text, place }) => text === "const n = b;" && place === "cell [2] line 5"));
});

Deno.test("a notebook counts as stored until a cell's source or output changes", () => {
  const cell = { cell_type: "code", metadata: {}, source: "1", outputs: [] };
  const stored = JSON.parse(serialize({ cells: [cell] } as never));
  const withCell = (change: object) => ({ ...stored, cells: [{ ...stored.cells[0], ...change }] });
  const outputs = [{ output_type: "stream", name: "stdout", text: "1" }];
  const verdicts = [{}, { execution_count: 9 }, { source: "2" }, { outputs }].map(withCell).map(
    isAsStored,
  );
  assertEquals(verdicts, [true, true, false, false]);
});
