// The one form in which a notebook is stored.
import { createHash } from "node:crypto";
import { outputOf, ROOT, ToolError } from "../project.ts";
import { type Cell, joined, type Notebook, type Output, type Text } from "./notebook.ts";

const METADATA = {
  kernelspec: { display_name: "Deno", language: "typescript", name: "deno" },
  // What the kernel of the tested Deno reports. With less, JupyterLab adds the rest on opening, and
  // then asks the learner to save a lesson that they have not touched.
  language_info: {
    codemirror_mode: "typescript",
    file_extension: ".ts",
    mimetype: "text/x.typescript",
    name: "typescript",
    nbconvert_exporter: "script",
    pygments_lexer: "typescript",
    version: "6.0.3",
  },
};

/** A stored output's script would not run in Jupyter, and the site adds the latest one itself. */
const EXPLORER_SCRIPT = /(<div data-explorer=.*?)<script>.*?<\/script>/gs;

/** What JupyterLab notes about one run or one reader. */
const PASSING_METADATA = ["execution", "trusted", "collapsed", "scrolled"];

/** A notebook's text, laid out as Jupyter saves it, with nothing that varies between runs. */
export function serialize(notebook: Notebook): string {
  const ids = uniqueIds(notebook.cells);
  let count = 0;
  const cells = notebook.cells.map((cell, index) => {
    const metadata = Object.fromEntries(
      Object.entries(cell.metadata ?? {}).filter(([key]) => !PASSING_METADATA.includes(key)),
    );
    const stored = { ...cell, id: ids[index], metadata, source: lines(cell.source) };
    if (cell.cell_type !== "code") return stored;
    count++;
    const outputs = (cell.outputs ?? []).map((output) => storedOutput(output, count));
    return { ...stored, execution_count: count, outputs };
  });
  const fingerprint = createHash("sha256").update(JSON.stringify(cells, sortKeys)).digest("hex");
  const metadata = { ...notebook.metadata, ...METADATA, fingerprint: fingerprint.slice(0, 16) };
  return JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, sortKeys, 1) + "\n";
}

/**
 * The notebook with its cells as `deno fmt` writes them. deno.json excludes the lessons from
 * `deno fmt` itself, because `--check` rejects any cell that does not end in a blank line, even
 * one that `deno fmt` has just written. `deno task ok` checks them through this function instead.
 */
export async function formatCells(notebook: Notebook, path: string): Promise<Notebook> {
  const options = { cwd: ROOT, input: serialize(notebook) };
  const text = await outputOf(["deno", "fmt", "--ext", "ipynb", "-"], options).catch((error) => {
    throw new ToolError(`Cannot format ${path}: ${error.message}`);
  });
  return JSON.parse(text);
}

/** Whether the cells are as `deno task notebooks` left them, with no learner's answers or errors. */
export function isAsStored(notebook: Notebook): boolean {
  return JSON.parse(serialize(notebook)).metadata.fingerprint === notebook.metadata?.fingerprint;
}

/** An output's content, equal for two outputs exactly when a reader gets the same from both. */
export function contentOf(output: Output): string {
  return JSON.stringify(storedOutput(output, 0), sortKeys, 1);
}

function storedOutput(output: Output, count: number): Output {
  const stored = { ...output };
  if (output.output_type === "execute_result") stored.execution_count = count;
  if (output.text !== undefined) stored.text = lines(output.text);
  for (const [type, text] of Object.entries(output.data ?? {})) {
    if (!type.startsWith("text/")) continue;
    const withoutScript = joined(text as Text).replace(EXPLORER_SCRIPT, "$1");
    stored.data = { ...stored.data, [type]: lines(withoutScript) };
  }
  return stored;
}

function uniqueIds(cells: Cell[]): string[] {
  const taken = new Set(cells.map((cell) => cell.id));
  return cells.map(({ id }, index) => {
    if (id && cells.findIndex((cell) => cell.id === id) === index) return id;
    let number = index + 1;
    while (taken.has(`cell-${number}`)) number++;
    taken.add(`cell-${number}`);
    return `cell-${number}`;
  });
}

function lines(text: Text): string[] {
  return joined(text).match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1));
}
