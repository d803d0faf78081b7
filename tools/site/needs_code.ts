// Which exercises need code. The pages and a room's board must agree on that.
import { type Cell, exerciseOf, hasTag, joined } from "../notebooks/notebook.ts";
import { blanksOf } from "./learner/typed.ts";

/** Whether it is an exercise that no box can answer. */
export function wantsCode(cell?: Cell): boolean {
  return !!cell && exerciseOf(cell) !== undefined && blanksOf(joined(cell.source)).length === 0;
}

/** The exercises that a learner who hides the code is not asked. */
export function exercisesInCode(cells: Cell[]): string[] {
  return cells.filter((cell) => wantsCode(cell) || hasTag(cell, "code"))
    .flatMap((cell) => exerciseOf(cell) ?? []);
}
