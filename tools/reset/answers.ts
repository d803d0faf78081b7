// Finds a learner's answers in a notebook, and writes them in the form of today's exercise cells.
import { createHash } from "node:crypto";
import { type Cell, exerciseOf, hasTag, joined } from "../notebooks/notebook.ts";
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

const STRING_OR_COMMENT = /(["'])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*[^]*?\*\//g;
const DECLARATION =
  /\b(?:const|let|var|function|class|type|interface|import)\s+([\w$]+|[{[][^=;]*?[}\]])/g;

const bare = (code: string): string => code.replace(STRING_OR_COMMENT, "");
const namesIn = (code: string): string[] => code.match(/(?<![\w$]|\w\.)[a-z_$][\w$]*/gi) ?? [];

/** How many more brackets the code opens than it closes. */
export function openBrackets(code: string): number {
  return bare(code).split(/[([{]/).length - bare(code).split(/[)\]}]/).length;
}

export function declaredIn(code: string): string[] {
  return [...bare(code).matchAll(DECLARATION)].flatMap(([, names]) => namesIn(names));
}

/** The names that the code uses and does not declare. */
export function neededBy(code: string): string[] {
  const declared = declaredIn(code);
  return namesIn(bare(code)).filter((name) => !declared.includes(name));
}

/**
 * An answer may lie in several cells: its own was split, or a helper stands in a cell above it.
 * These are the cells with each answer's pieces in one. `lesson` has those that were handed out.
 */
export function rejoined(cells: Cell[], lesson: Cell[]): Cell[] {
  const given = lesson.filter((cell) => !exerciseOf(cell));
  const mayBePiece = (cell?: Cell): boolean =>
    cell?.cell_type === "code" && !exerciseOf(cell) &&
    !given.some(({ id, source }) => id && id === cell.id || joined(source) === joined(cell.source));

  const all = [...cells];
  const codeOf = (first: number, last: number): string =>
    all.slice(first, last + 1).map(({ source }) => joined(source)).join("\n");
  for (let at = 0; at < all.length; at++) {
    const exercise = exerciseOf(all[at]);
    const place = lesson.find((cell) => exerciseOf(cell) === exercise);
    if (!exercise || isBlank(codeOf(at, at), joined(place?.source ?? ""))) continue;
    let [first, last] = [at, at];
    for (let above = at - 1; mayBePiece(all[above]); above--) {
      const [code, other] = [codeOf(first, at), codeOf(above, above)];
      // JupyterLab gives each piece the tags of the whole.
      const isPiece = openBrackets(code) < 0 || hasTag(all[above], "exercise") ||
        /\bexercise\(/.test(other) && openBrackets(other) > 0 ||
        neededBy(code).some((name) => declaredIn(other).includes(name));
      if (isPiece) first = above;
    }
    while (openBrackets(codeOf(first, last)) > 0 && mayBePiece(all[last + 1])) last++;
    const { id } = all.slice(first, last + 1).find(({ id }) => id === place?.id) ?? all[at];
    all.splice(first, last - first + 1, { ...all[at], id, source: codeOf(first, last) });
    at = first;
  }
  return all;
}
