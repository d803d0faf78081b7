// Without solutions, no answer that the instructor typed goes out. Where the blank is known, it is
// put back. Where it is not, the build stops.
import { type Cell, exerciseOf, hasTag, joined, readNotebook } from "../notebooks/notebook.ts";
import { gistOf } from "../reset/answers.ts";
import { lessonFiles, originalPath } from "../reset/originals.ts";
import { declaredIn, neededBy, openBrackets } from "../reset/pieces.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { holdsDefinition } from "./solutions.ts";

/** The tag by which an instructor says that a cell's code is for the learner to start from. */
export const STARTER = "starter";

const CALL = /\bawait (check|practice)\(/;

let ours: Promise<Cell[]> | undefined;

function ourCells(): Promise<Cell[]> {
  return ours ??= Promise.all(lessonFiles().map((file) => readNotebook(originalPath(file))))
    .then((lessons) => lessons.flatMap(({ cells }) => cells));
}

export function hasTodo(code: string): boolean {
  return /\bTODO\b/.test(code.replace(/\/\/.*|^\s*import\s[^;]*/gm, ""));
}

const isHandedOut = (cell: Cell): boolean => cell.cell_type === "code" && !hasTag(cell, "solution");

/**
 * Puts back the blank and its output in each of our exercises' cells, also in a copy of a lesson.
 * Says which of them held an answer, and which other cells seem to.
 */
export async function restoreBlanks(
  cells: Cell[],
  isOurLesson: boolean,
): Promise<{ restored: string[]; leaks: string[] }> {
  const known = await ourCells();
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
        `cell ${
          index + 1
        }: ${name} is published as our blank, without your changes. If they are for ` +
          `the learner, tag the cell ${STARTER}.`,
      );
    }
    cells[index] = { ...cell, cell_type: "code", source: blank.source, outputs: blank.outputs };
  });
  return { restored, leaks };
}

/** A sentence for each cell that would show an answer, given how its exercises were judged. */
export function answersInSight(cells: Cell[], exercises: Rehearsal["exercises"]): string[] {
  return cells.flatMap((cell, index) => {
    if (!isHandedOut(cell)) return [];
    const code = joined(cell.source);
    const shown = (cell.outputs ?? [])
      .map(({ text, data }) => joined(text ?? data?.["text/plain"] as string ?? ""));
    const statuses = exercises.filter((use) => use.cell === index).map(({ status }) => status);
    // A cell that needs Deno is not run, so only its code can tell.
    const isTried = statuses.length > 0
      ? statuses.some((status) => status !== "blank")
      : CALL.test(code.replace(/\/\/.*/g, ""));
    const fault = [code, ...shown].some(holdsDefinition)
      ? "a definition there shows its answer. Keep it in a .ts file, and do not print it."
      : statuses.includes("correct")
      ? "its exercise is answered. Replace the answer with TODO, and save."
      : isTried && !hasTodo(code) && !hasTag(cell, STARTER)
      ? "its exercise has no TODO. Replace your answer with TODO, or tag the cell " +
        `${STARTER} if the learner is to start from this code.`
      : undefined;
    return fault ? [`cell ${index + 1}: ${fault}`] : [];
  });
}
