// Checks the format and the types of the notebooks' cells. The kernel checks no types, and
// `deno check` skips .ipynb files.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { extractCells } from "../notebooks/extract_cells.ts";
import { formatCells } from "../notebooks/format_cells.ts";
import { findNotebooks, type Notebook, readNotebook } from "../notebooks/notebook.ts";
import { isAsStored, serialize } from "../notebooks/serialize.ts";
import { NOTEBOOKS, ROOT, runTool } from "../project.ts";
import { isLesson, lessonFiles, matchesOriginal } from "../reset/originals.ts";

/** What `deno check` finds in the notebook, with places given as cells and their lines. */
async function typeErrors(notebook: Notebook, name: string): Promise<string | undefined> {
  const lines = extractCells(notebook);
  const folder = await Deno.makeTempDir();
  try {
    const module = join(folder, "cells.ts");
    // The kernel's Deno.jupyter is not in the stable types.
    const text = lines.map((line) => line.text).join("\n");
    await Deno.writeTextFile(module, `/// <reference lib="deno.unstable" />\n${text}\nexport {};`);
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["check", "--quiet", "--config", join(ROOT, "deno.json"), module],
      env: { NO_COLOR: "1" },
    }).output();
    if (success) return undefined;
    return new TextDecoder().decode(stderr)
      .replace(/file:\S*cells\.ts:(\d+):\d+/g, (_, line) => `${name}, ${lines[line - 2]?.place}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

await runTool(async (names) => {
  const paths = findNotebooks(names);
  const faults: string[] = [];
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
    const errors = await typeErrors(formatted, name);
    if (errors) faults.push(errors);
  }
  for (const name of lessonFiles().filter((name) => !existsSync(join(NOTEBOOKS, name)))) {
    faults.push(`${name} is gone. If that is meant, delete its copy in tools/reset/originals.`);
  }
  for (const fault of faults) console.error(fault);
  console.log(`Checked the cells of ${paths.length} notebook(s)`);
  return faults.length > 0 ? 1 : 0;
});
