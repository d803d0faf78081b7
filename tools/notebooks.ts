// deno task notebooks: runs the lessons on the real kernel, and stores or checks their outputs.
import { basename } from "node:path";
import { writeFile } from "../lib/host/files.ts";
import { startKernel } from "./jupyter/kernel.ts";
import { prepareJupyter } from "./jupyter/prepare.ts";
import { type Server, startServer } from "./jupyter/server.ts";
import { answerIn, changeOf, faultOf, outputsToStore } from "./notebooks/faults.ts";
import {
  type Cell,
  errorIn,
  findNotebooks,
  joined,
  type Output,
  parseNotebook,
} from "./notebooks/notebook.ts";
import { formatCells, serialize } from "./notebooks/serialize.ts";
import { runCommand, ToolError } from "./project.ts";
import { differsFromOriginal, isLesson, originalPath } from "./reset/originals.ts";

const USAGE = `Runs the notebooks on the Deno kernel.

  deno task notebooks           format each notebook and store its outputs, unless a cell fails
  deno task notebooks --check   change nothing; fail on an error or an output that differs
  deno task notebooks 01 03     only those whose names start so, which may be your own

With --new-lesson, the named notebooks join the workshop: the tests run them, and reset restores them.`;

const FLAGS = { check: { type: "boolean" }, "new-lesson": { type: "boolean" } } as const;

await runCommand(USAGE, FLAGS, async ({ check = false, "new-lesson": areNew = false }, names) => {
  const paths = findNotebooks(names);
  await using server = await startServer(await prepareJupyter());
  let failed = 0;
  for (const path of paths) {
    const isOurs = isLesson(path) || areNew && !check;
    const { faults, runs } = await runNotebook(server, path, check, isOurs);
    const [slowest] = runs.toSorted((a, b) => b.seconds - a.seconds);
    const success = check ? "ok    " : "stored";
    const timing = `slowest cell [${slowest?.number ?? 0}] ${(slowest?.seconds ?? 0).toFixed(1)} s`;
    console.log(`${faults.length > 0 ? "FAILED" : success} ${basename(path)} (${timing})`);
    for (const fault of faults) console.log(`  ${fault}`);
    if (faults.length > 0) failed++;
    else if (!isOurs) console.log("  It is your own. --new-lesson adds it to the workshop.");
  }
  if (failed > 0 && check) console.log("If a change is meant, store it with: deno task notebooks");
  if (failed > 0 && !check) console.log("Notebooks that failed were left as they were.");
  console.log(`notebooks: ${paths.length - failed} passed, ${failed} failed`);
  return failed > 0 ? 1 : 0;
});

type Run = { cell: Cell; number: number; outputs: Output[]; seconds: number };

/** Compares a notebook's outputs with the stored ones, or else stores them if there is no fault. */
async function runNotebook(
  server: Server,
  path: string,
  check: boolean,
  isOurs: boolean,
): Promise<{ faults: string[]; runs: Run[] }> {
  const text = await Deno.readTextFile(path);
  const read = parseNotebook(text, path);
  const notebook = check ? read : await formatCells(read, path);
  const runs = await runAll(server, notebook.cells.filter((cell) => cell.cell_type === "code"));

  const faults = runs.flatMap(({ cell, number, outputs }) => {
    const toStore = outputsToStore(cell, outputs);
    const fault = faultOf(cell, outputs) ??
      (check ? changeOf(cell, toStore) : isOurs && answerIn(outputs));
    cell.outputs = toStore;
    return fault ? [`[${number}] ${joined(cell.source).split("\n")[0]}\n    ${fault}`] : [];
  });
  if (check && faults.length === 0 && differsFromOriginal(path)) {
    faults.push("differs from its copy in tools/reset/originals");
  }
  if (!check && faults.length === 0) {
    if (await Deno.readTextFile(path) !== text) {
      throw new ToolError(`${path} was edited while it ran, so it was left alone. Run it again.`);
    }
    await writeFile(path, serialize(notebook));
    if (isOurs) await Deno.copyFile(path, originalPath(path));
  }
  return { faults, runs };
}

/** Runs the cells on a fresh kernel as Run All does, stopping at the first error. */
async function runAll(server: Server, cells: Cell[]): Promise<Run[]> {
  await using kernel = await startKernel(server, "notebooks");
  const runs: Run[] = [];
  for (const [index, cell] of cells.entries()) {
    const start = performance.now();
    const outputs = await kernel.run(joined(cell.source)).catch((error): Output[] => {
      return [{ output_type: "error", ename: "KernelError", evalue: error.message }];
    });
    runs.push({ cell, number: index + 1, outputs, seconds: (performance.now() - start) / 1000 });
    if (errorIn(outputs)) break;
  }
  return runs;
}
