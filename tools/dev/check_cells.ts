// Checks the format and the types of the notebooks' cells. The kernel checks no types, and
// `deno check` skips .ipynb files.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { extractCells } from "../notebooks/extract_cells.ts";
import { findNotebooks, readNotebook } from "../notebooks/notebook.ts";
import { formatCells, isAsStored, serialize } from "../notebooks/serialize.ts";
import { NOTEBOOKS, ROOT, runCommand, runProgram, scratchFolder } from "../project.ts";
import { differsFromOriginal, lessonFiles } from "../reset/originals.ts";

const USAGE =
  "deno task check:cells [NAMES] checks the format and the types of the lessons' cells.";

await runCommand(USAGE, {}, async (_, names) => {
  const faults: string[] = [];
  using scratch = scratchFolder();
  const modules: { name: string; file: string; places: string[] }[] = [];
  for (const path of findNotebooks(names)) {
    const name = basename(path);
    const notebook = await readNotebook(path);
    const formatted = await formatCells(notebook, path);
    const report = (fault: string) =>
      faults.push(`${name} ${fault}. Run: deno task notebooks ${name}`);
    if (serialize(formatted) !== serialize(notebook)) report("is not formatted");
    // The lessons' tests pass over a changed notebook, so this gate must not.
    if (!isAsStored(notebook)) report("has changed since it was stored");
    else if (differsFromOriginal(path)) report("differs from its original");

    const lines = extractCells(formatted);
    const file = join(scratch.path, `cells_${modules.length}.ts`);
    const code = lines.map(({ text }) => text).join("\n");
    // The kernel's Deno.jupyter is not in the stable types.
    Deno.writeTextFileSync(file, `/// <reference lib="deno.unstable" />\n${code}\nexport {};`);
    modules.push({ name, file, places: lines.map(({ place }) => place) });
  }

  const argv = ["deno", "check", "--quiet", "--config", join(ROOT, "deno.json")];
  const files = modules.map(({ file }) => file);
  const { success, stderr } = await runProgram([...argv, ...files], { env: { NO_COLOR: "1" } });
  const placeOf = (_: string, index: number, line: number): string =>
    `${modules[index].name}, ${modules[index].places[line - 2]}`;
  if (!success) faults.push(stderr.replace(/file:\S*cells_(\d+)\.ts:(\d+):\d+/g, placeOf));

  for (const name of lessonFiles().filter((name) => !existsSync(join(NOTEBOOKS, name)))) {
    faults.push(`${name} is gone. If that is meant, delete its copy in tools/reset/originals.`);
  }
  for (const fault of faults) console.error(fault);
  console.log(`Checked the cells of ${modules.length} notebook(s)`);
  return faults.length > 0 ? 1 : 0;
});
