// What gives an answer away: a folded solution, or the definition of an exercise or a quiz.
import { type Cell, hasTag, joined } from "../notebooks/notebook.ts";
import { SET_ASIDE } from "../reset/restore.ts";

/** The start of `<details><summary>Solution</summary> ... </details>`, or of a hint's fold. */
const [SOLUTION, HINT] = ["solution", "hint"].map((word) =>
  RegExp(String.raw`<details\b[^>]*>\s*<summary\b[^>]*>(?:(?!</summary>).)*?\b${word}s?\b`, "is")
);

/** The text without the folds that open so, and those. One that is never closed runs to the end. */
function split(text: string, opening: RegExp): { rest: string; folds: string[] } {
  const start = text.search(opening);
  if (start < 0) return { rest: text, folds: [] };
  let depth = 0;
  const closing = [...text.slice(start).matchAll(/<(\/?)details\b[^>]*>\s*/gi)]
    .find(([, slash]) => (depth += slash ? -1 : 1) === 0);
  const end = closing ? start + closing.index + closing[0].length : text.length;
  const { rest, folds } = split(text.slice(end), opening);
  return { rest: text.slice(0, start) + rest, folds: [text.slice(start, end), ...folds] };
}

/** Of a cell that is tagged `solution`, only the hints stay. Answers that `reset` set aside go. */
export function withoutSolutions(cells: Cell[]): Cell[] {
  return cells.filter((cell) => !hasTag(cell, SET_ASIDE)).flatMap((cell) => {
    const { rest, folds } = split(
      cell.cell_type === "markdown" ? joined(cell.source) : "",
      SOLUTION,
    );
    const isTagged = hasTag(cell, "solution");
    if (folds.length === 0 && !isTagged) return [cell];
    const source = (isTagged ? hintsIn(rest) : rest).trimEnd();
    const pictures = Object.entries(cell.attachments ?? {})
      .filter(([name]) => source.includes(name) || source.includes(encodeURI(name)));
    const attachments = cell.attachments && Object.fromEntries(pictures);
    return source === "" ? [] : [{ ...cell, source, attachments }];
  });
}

/** A fold inside a hint, or a hint inside another fold, may be the answer under another name. */
function hintsIn(text: string): string {
  const FOLD = /<details\b/i;
  return split(text, FOLD).folds.filter((fold) => fold.search(HINT) === 0)
    .map((hint) => hint[0] + split(hint.slice(1), FOLD).rest).join("");
}

/** Whether code, a page or an output spells out the definition of an exercise or a quiz. */
export function holdsDefinition(text: string): boolean {
  const has = (field: string): boolean =>
    RegExp(String.raw`[{,]\s*["']?(${field})["']?\s*[:,(}]`).test(text.replace(/\/\/ .*/g, ""));
  return has("solution") && has("name|mistakes") || has("choices") && has("right");
}

/** Whether a file that a lesson links to would give an answer away. */
export function holdsSolution(text: string): boolean {
  return holdsDefinition(text) || SOLUTION.test(text);
}

/**
 * An exercise's code, with the solution that is printed in the cell below as its answer. Nothing,
 * unless that has code, and the exercise ends by passing a name to `check`.
 */
export function withPrintedSolution(
  code: string,
  below?: Cell,
): { code: string; answer: string } | undefined {
  const [fold = ""] = below?.cell_type === "markdown"
    ? split(joined(below.source), SOLUTION).folds
    : [];
  const printed = fold.match(/```(?:typescript|ts|javascript|js)\s*\n(.*?)```/s)?.[1];
  const [, before, answer, after] = code.match(/^(.*,\s*)([a-z_$][\w$]*)(,?\s*\)[\s;})]*)$/is) ??
    [];
  if (!printed || !answer || answer === "TODO") return undefined;
  return { code: `${before}(async () => {\n${printed}\nreturn ${answer}; })()${after}`, answer };
}
