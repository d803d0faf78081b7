// The .ipynb format, as far as the lessons use it.
import { basename, join } from "node:path";
import { NOTEBOOKS, ToolError } from "../project.ts";
import { isLesson } from "../reset/originals.ts";

/** A file holds text as one string or as a list of lines. */
export type Text = string | string[];

export interface Output {
  output_type: "stream" | "display_data" | "execute_result" | "error";
  data?: Record<string, unknown>;
  metadata?: Record<string, unknown>;
  execution_count?: number | null;
  name?: string;
  text?: Text;
  ename?: string;
  evalue?: string;
  traceback?: string[];
}

export interface Cell {
  cell_type: "code" | "markdown" | "raw";
  id?: string;
  metadata?: Record<string, unknown>;
  source: Text;
  attachments?: Record<string, Record<string, Text>>;
  execution_count?: number | null;
  outputs?: Output[];
}

export interface Notebook {
  nbformat_minor?: number;
  cells: Cell[];
  metadata?: Record<string, unknown>;
}

export function joined(text: Text): string {
  return Array.isArray(text) ? text.join("") : text;
}

/** A cell's Markdown, and its code. Each is empty for a cell of another type. */
export const proseOf = (cell?: Cell): string =>
  cell?.cell_type === "markdown" ? joined(cell.source) : "";
export const codeOf = (cell: Cell): string => cell.cell_type === "code" ? joined(cell.source) : "";

export function hasTag({ metadata }: Cell, tag: string): boolean {
  return Array.isArray(metadata?.tags) && metadata.tags.includes(tag);
}

export function plainText({ text, data }: Output): string {
  return joined(text ?? data?.["text/plain"] as Text ?? "");
}

export function errorIn(outputs: Output[]): Output | undefined {
  return outputs.find((output) => output.output_type === "error");
}

/** The name of the exercise that a cell checks, if it is an exercise's cell. */
export function exerciseOf({ cell_type, source, metadata }: Cell): string | undefined {
  if (cell_type !== "code") return undefined;
  // An instructor's exercise is known only by running it, and the course notes its name here.
  if (typeof metadata?.exercise === "string") return metadata.exercise;
  const code = joined(source).replace(/^\s*\/\/.*/gm, "");
  return code.match(/(?<![\w.])(?:check|practice)\s*\(\s*(["'`])(.+?)\1/)?.[2];
}

/** The paths of the notebooks whose names start with one of `names`; with none, of our lessons. */
export function findNotebooks(names: string[] = [], folder: string = NOTEBOOKS): string[] {
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name)
    .filter((name) => name.endsWith(".ipynb")).sort();
  if (files.length === 0) throw new ToolError(`There is no notebook in ${folder}.`);
  const chosen = names.length === 0 ? files.filter(isLesson) : names.flatMap((name) => {
    const matches = files.filter((file) => file.startsWith(basename(name)));
    if (matches.length > 0) return matches;
    throw new ToolError(`No notebook's name starts with "${name}": ${files.join(", ")}.`, 2);
  });
  return [...new Set(chosen)].map((file) => join(folder, file));
}

export function parseNotebook(text: string, path: string): Notebook {
  try {
    const notebook = JSON.parse(text);
    if (!Array.isArray(notebook?.cells)) throw new Error("it has no cells");
    return notebook;
  } catch (error) {
    const cause = (error as Error).message;
    const remedy = isLesson(path) ? "`deno task reset` restores it" : "Save it again in Jupyter";
    throw new ToolError(`${path} is not a notebook (${cause}). ${remedy}.`);
  }
}

export async function readNotebook(path: string): Promise<Notebook> {
  return parseNotebook(await Deno.readTextFile(path), path);
}
