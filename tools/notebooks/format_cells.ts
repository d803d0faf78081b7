import { ROOT, runProgram, ToolError } from "../project.ts";
import { type Notebook, parseNotebook } from "./notebook.ts";
import { serialize } from "./serialize.ts";

/**
 * The notebook with its cells as `deno fmt` writes them. deno.json excludes the lessons from
 * `deno fmt` itself, because `--check` rejects any cell that does not end in a blank line, even
 * one that `deno fmt` has just written. `deno task ok` checks them through this function instead.
 */
export async function formatCells(notebook: Notebook, path: string): Promise<Notebook> {
  const { success, stdout, stderr } = await runProgram(["deno", "fmt", "--ext", "ipynb", "-"], {
    cwd: ROOT,
    input: serialize(notebook),
  });
  if (success) return parseNotebook(stdout, path);
  throw new ToolError(`deno fmt cannot format ${path}:\n${stderr}`);
}
