// What gives an answer away: a folded solution, a definition, or what the instructor typed. Where
// the blank of a typed answer is known, it is put back. Where it is not, the build stops.
import {
  type Cell,
  codeOf,
  exerciseOf,
  hasTag,
  joined,
  plainText,
  proseOf,
} from "../notebooks/notebook.ts";
import { declaredIn, gistOf, neededBy, openBrackets } from "../reset/answers.ts";
import { lessonFiles, originalOf } from "../reset/originals.ts";
import { SET_ASIDE } from "../reset/restore.ts";
import type { ExerciseUse } from "./rehearsal.ts";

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

/** The name `practice` in an import from the workshop, and any other name that it gets. */
const PRACTICE =
  /(?<=[{,]\s*)practice\b(?: as (\w+))?(?=[\w\s,]*\}\s*from\s*["']@confusion\/lab\/workshop)/g;

/** The whole workshop, imported under a name or by a call that has not been rewritten before. */
const NAMESPACE = /\bimport\s*\*\s*as\s+([\w$]+)\s+from\s*(["']@confusion\/lab\/workshop["'])/g;
const IMPORT_CALL = /\bawait import\(\s*["']@confusion\/lab\/workshop["']\s*\)(?!\s*\.then\b)/g;
const THEN_REPLACED = "\n  .then((all) => ({ ...all, practice: all.practiceWithoutSolution }))";

/** A question's worked solution is made when it is tried, so the notebook itself must not ask for it. */
function withoutWorking(cell: Cell): Cell {
  const code = codeOf(cell);
  const source = code.replace(PRACTICE, (own, name = own) => `practiceWithoutSolution as ${name}`)
    .replace(NAMESPACE, "const $1 = await import($2)")
    .replace(IMPORT_CALL, (call) => call + THEN_REPLACED);
  return source === code ? cell : { ...cell, source };
}

/** Of a cell that is tagged `solution`, only the hints stay. Answers that `reset` set aside go. */
export function withoutSolutions(cells: Cell[]): Cell[] {
  return cells.filter((cell) => !hasTag(cell, SET_ASIDE)).flatMap((cell) => {
    const { rest, folds } = split(proseOf(cell), SOLUTION);
    const isTagged = hasTag(cell, "solution");
    if (folds.length === 0 && !isTagged) return [withoutWorking(cell)];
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
function holdsDefinition(text: string): boolean {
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
  const [fold = ""] = split(proseOf(below), SOLUTION).folds;
  const printed = fold.match(/```(?:typescript|ts|javascript|js)\s*\n(.*?)```/s)?.[1];
  const [, before, answer, after] = code.match(/^(.*,\s*)([a-z_$][\w$]*)(,?\s*\)[\s;})]*)$/is) ??
    [];
  if (!printed || !answer || answer === "TODO") return undefined;
  return { code: `${before}(async () => {\n${printed}\nreturn ${answer}; })()${after}`, answer };
}

/** The tag by which an instructor says that a cell's code is for the learner to start from. */
export const STARTER = "starter";

const CALL = /\bawait (check|practice)\(/;

let ourCells: Cell[] | undefined;

export function hasTodo(code: string): boolean {
  return /\bTODO\b/.test(code.replace(/\/\/.*|^\s*import\s[^;]*/gm, ""));
}

const isHandedOut = (cell: Cell): boolean => cell.cell_type === "code" && !hasTag(cell, "solution");

/**
 * Puts back the blank and its output in each of our exercises' cells, also in a copy of a lesson.
 * Says which of them held an answer, and which other cells seem to.
 */
export function restoreBlanks(
  cells: Cell[],
  isOurLesson: boolean,
): { restored: string[]; leaks: string[] } {
  const known = ourCells ??= lessonFiles().flatMap((file) => originalOf(file).cells);
  const blanks = known.filter(exerciseOf);
  const added = cells.filter((cell) =>
    isHandedOut(cell) && !exerciseOf(cell) && !known.some(({ id }) => id === cell.id)
  );
  const [restored, leaks]: string[][] = [[], []];
  cells.forEach((cell, index) => {
    // One key turns a cell of code into text.
    const isCode = cell.cell_type === "code" || CALL.test(joined(cell.source));
    if (!isCode || hasTag(cell, "solution") || hasTag(cell, STARTER)) return;
    const isOurCell = isOurLesson || hasTag(cell, "exercise");
    const blank = blanks.find(({ id }) => id === cell.id) ??
      blanks.find((one) => isOurCell && exerciseOf(one) === exerciseOf(cell));
    if (!blank) return;
    const [typed, given] = [cell, blank].map(({ source }) => joined(source));
    const name = JSON.stringify(exerciseOf(blank));
    // What the blank hands to `check`, and whatever the answer takes from elsewhere.
    const parts = [given.match(/\b(?:check|practice)\(.*, (\w+)\)/)?.[1], ...neededBy(typed)]
      .filter((part) => part && !neededBy(given).includes(part));
    const other = added.find(({ source }) =>
      openBrackets(joined(source)) !== 0 && openBrackets(typed) !== 0 ||
      declaredIn(joined(source)).some((declared) => parts.includes(declared))
    );
    if (other) {
      leaks.push(
        `cell ${cells.indexOf(other) + 1}: it seems to hold part of an answer to ${name}. Delete ` +
          "it, or tag it solution to leave it out. If it is not an answer, use other names in it.",
      );
    }
    if (gistOf(typed) !== gistOf(given)) {
      restored.push(
        `cell ${index + 1}: ${name} is published as our blank, without your changes. ` +
          `If they are for the learner, tag the cell ${STARTER}.`,
      );
    }
    cells[index] = { ...cell, cell_type: "code", source: blank.source, outputs: blank.outputs };
  });
  return { restored, leaks };
}

/** A sentence for each cell that would show an answer, given how its exercises were judged. */
export function answersInSight(cells: Cell[], exercises: ExerciseUse[]): string[] {
  function faultOf(cell: Cell, verdicts: string[]): string | undefined {
    const code = joined(cell.source);
    if ([code, ...cell.outputs?.map(plainText) ?? []].some(holdsDefinition)) {
      return "a definition there shows its answer. Keep it in a .ts file, and do not print it.";
    }
    if (verdicts.includes("correct")) {
      return "its exercise is answered. Replace the answer with TODO, and save.";
    }
    // A cell that needs Deno is not run, so only its code can tell.
    const isTried = verdicts.length > 0
      ? verdicts.some((verdict) => verdict !== "blank")
      : CALL.test(code.replace(/\/\/.*/g, ""));
    if (!isTried || hasTodo(code) || hasTag(cell, STARTER)) return undefined;
    return "its exercise has no TODO. Replace your answer with TODO, or tag the cell " +
      `${STARTER} if the learner is to start from this code.`;
  }
  return cells.flatMap((cell, index) => {
    const verdicts = exercises.filter((use) => use.cell === index).map((use) => use.verdict);
    const fault = isHandedOut(cell) && faultOf(cell, verdicts);
    return fault ? [`cell ${index + 1}: ${fault}`] : [];
  });
}
