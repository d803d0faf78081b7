// Checks the format and the types of the notebooks' cells. The kernel checks no types, and
// `deno check` skips .ipynb files.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { extractCells } from "../notebooks/extract_cells.ts";
import { formatCells } from "../notebooks/format_cells.ts";
import { findNotebooks, type Notebook, readNotebook } from "../notebooks/notebook.ts";
import { isAsStored, serialize } from "../notebooks/serialize.ts";
import { NOTEBOOKS, ROOT, runProgram, runTool } from "../project.ts";
import { isLesson, lessonFiles, matchesOriginal } from "../reset/originals.ts";

/** What one `deno check` finds in all the notebooks, with places given as cells and their lines. */
async function typeErrors(notebooks: [name: string, Notebook][]): Promise<string[]> {
  const lines = notebooks.map(([, notebook]) => extractCells(notebook));
  const folder = await Deno.makeTempDir();
  try {
    const modules = lines.map((_, index) => join(folder, `cells_${index}.ts`));
    modules.forEach((module, index) => {
      // The kernel's Deno.jupyter is not in the stable types.
      const text = lines[index].map((line) => line.text).join("\n");
      Deno.writeTextFileSync(module, `/// <reference lib="deno.unstable" />\n${text}\nexport {};`);
    });
    const argv = ["deno", "check", "--quiet", "--config", join(ROOT, "deno.json"), ...modules];
    const { success, stderr } = await runProgram(argv, { env: { NO_COLOR: "1" } });
    const placeOf = (_: string, index: number, line: number): string =>
      `${notebooks[index][0]}, ${lines[index][line - 2]?.place}`;
    return success ? [] : [stderr.replace(/file:\S*cells_(\d+)\.ts:(\d+):\d+/g, placeOf)];
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

await runTool(async (names) => {
  const paths = findNotebooks(names);
  const faults: string[] = [];
  const notebooks: [string, Notebook][] = [];
  for (const path of paths) {
    const name = basename(path);
    const notebook = await readNotebook(path);
    const formatted = await formatCells(notebook, path);
    if (serialize(formatted) !== serialize(notebook)) {
      faults.push(`${name} is not formatted. Run: deno task notebooks ${name}`);
    }
    // The lessons' tests pass over a changed notebook, so this gate must not.
    if (!isAsStored(notebook)) {
      faults.push(`${name} has changed since it was stored. Run: deno task notebooks ${name}`);
    } else if (isLesson(path) && !matchesOriginal(path)) {
      faults.push(`${name} differs from its original. Run: deno task notebooks ${name}`);
    }
    notebooks.push([name, formatted]);
  }
  faults.push(...await typeErrors(notebooks));
  for (const name of lessonFiles().filter((name) => !existsSync(join(NOTEBOOKS, name)))) {
    faults.push(`${name} is gone. If that is meant, delete its copy in tools/reset/originals.`);
  }
  for (const fault of faults) console.error(fault);
  console.log(`Checked the cells of ${paths.length} notebook(s)`);
  return faults.length > 0 ? 1 : 0;
});
