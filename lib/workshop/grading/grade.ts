import { type Exercise, wantsFunction } from "./exercise.ts";
import { gradeFunction } from "./grade_function.ts";
import { gradeValue } from "./grade_value.ts";
import { BLANK, type Grade } from "./verdict.ts";

/** Judges an answer. An error in a learner's function becomes part of the grade. */
export async function grade(exercise: Exercise, answer: unknown): Promise<Grade> {
  const given = await answer;
  if (isUntouched(given)) return BLANK;
  return wantsFunction(exercise) ? gradeFunction(exercise, given) : gradeValue(exercise, given);
}

/** Whether it is `TODO`, or a list or an object of nothing else, such as `[TODO, TODO]`. */
function isUntouched(answer: unknown, depth = 3): boolean {
  if (typeof answer !== "object" || answer === null || depth === 0) return answer === undefined;
  const parts = Object.values(answer);
  return parts.length > 0 && parts.every((part) => isUntouched(part, depth - 1));
}
