// Finds a learner's answers in a notebook, and writes them in the form of today's exercise cells.
import { createHash } from "node:crypto";
import { type Cell, joined } from "../notebooks/notebook.ts";
import { runProgram } from "../project.ts";
import { RELEASED_BLANKS } from "./released_blanks.ts";

const COMMENT = /^\s*\/\/.*/gm;
const IMPORT = /^import\s[^"'(]*["'][^"'\n]*["'];?[ \t]*\n?/gm;
const OPENING = "await exercise(async () => {";
const SEALED = /\bexercise\s*\(/;
const JSON_STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const SOURCE = new RegExp(String.raw`"source":\s*\[((?:\s*${JSON_STRING},?)*)`);
const CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}[^]*?)?^={7}\r?\n([^]*?)^>{7}.*\n/gm;

/** The cells of a notebook. Of a damaged one, the code that can still be made out. */
export function readCells(text: string): { cells: Cell[]; isDamaged: boolean } {
  try {
    const cells = JSON.parse(text).cells
      .map((cell: Cell) => ({ ...cell, source: String(joined(cell.source)) }));
    return { cells, isDamaged: false };
  } catch {
    // After a conflict in Git, the learner's lines may be on either side.
    const sides = ["$1", "$2"].map((side) => text.replaceAll("\r", "").replace(CONFLICT, side));
    const cells = sides.flatMap((side) => side.split('"cell_type":')).flatMap((cell): Cell[] => {
      const lines = cell.match(SOURCE)?.[1];
      const cell_type = /^\s*"(markdown|raw)"/.test(cell) ? "markdown" : "code";
      return lines === undefined ? [] : [{ cell_type, source: readLines(lines) }];
    });
    return { cells, isDamaged: true };
  }
}

function readLines(list: string): string {
  try {
    return JSON.parse(`[${list.replace(/,$/, "")}]`).join("");
  } catch {
    return "";
  }
}

/** Equal for two cells that differ only in their layout, or in being sealed. */
export function gistOf(code: string): string {
  const inner = code.trim().startsWith(OPENING)
    ? code.trim().slice(OPENING.length).replace(/\}\);$/, "")
    : code;
  return createHash("sha256").update(inner.replace(/\s/g, "")).digest("hex").slice(0, 12);
}

/** Whether the code is an exercise as it was handed out, today or in an earlier version. */
export function isBlank(code: string, todaysBlank: string = ""): boolean {
  return code.trim() === "" || [gistOf(todaysBlank), ...RELEASED_BLANKS].includes(gistOf(code));
}

/** The code inside `exercise(...)`, which the cells of version 0.1.0 did not have. */
export function sealed(code: string): string {
  if (SEALED.test(code.replace(COMMENT, ""))) return code;
  const imports = (code.match(IMPORT) ?? []).map((statement) => statement.trim());
  const body = code.replace(IMPORT, "").trim();
  // Indenting would change a string that spans lines.
  const indented = body.includes("`") ? body : body.replace(/^(?=.)/gm, "  ");
  return [...imports, OPENING, indented, "});"].join("\n");
}

/** Whether the code parses. A cell that does not would stop Run All. */
export async function parses(code: string): Promise<boolean> {
  const argv = ["deno", "fmt", "--no-config", "--ext=ts", "-"];
  return (await runProgram(argv, { input: code })).success;
}
