// Judges a learner's answer, which is a value or a function.
import { silently } from "../../host/output.ts";
import { adviceOnError, adviceOnKind, adviceOnResults, causeOf, NOT_A_NUMBER } from "./advice.ts";
import {
  type Exercise,
  type FunctionExercise,
  randomInputs,
  type ValueExercise,
  wantsFunction,
} from "./exercise.ts";
import { adviceOnCode, bareCode } from "./slips.ts";
import { agree, decimalsOf, itemsOf, written, writtenCall } from "./values.ts";

/** What became of an answer, and what to tell the learner. */
export interface Grade {
  status: "correct" | "wrong" | "blank" | "crashed";
  message: string;
  /** The answer's place among the exercise's known mistakes, if it is one. */
  mistake?: number;
}

const BLANK = graded("blank", "Replace TODO with your answer, and run the cell again.");

/** A grade whose message has a line for each thing that there is to say. */
export function graded(status: Grade["status"], ...lines: (string | false | undefined)[]): Grade {
  return { status, message: lines.filter(Boolean).join("\n") };
}

/** Judges an answer. An error in a learner's function becomes part of the grade. `code` gave it. */
export async function grade(exercise: Exercise, answer: unknown, code = ""): Promise<Grade> {
  const given = await answer;
  if (isUntouched(given)) return BLANK;
  if (!wantsFunction(exercise)) return gradeValue(exercise, given, code);
  if (typeof given === "function") return gradeFunction(exercise, given as Answer);
  return graded(
    "wrong",
    `The answer is a function, but check() was given ${written(given)}.`,
    "Give it the function itself: write only the name, without brackets after it.",
  );
}

/** Whether it is `TODO`, or a list or an object of nothing else, such as `[TODO, TODO]`. */
function isUntouched(answer: unknown, depth = 3): boolean {
  if (typeof answer !== "object" || answer === null || depth === 0) return answer === undefined;
  const parts = Object.values(answer);
  return parts.length > 0 && parts.every((part) => isUntouched(part, depth - 1));
}

/** Judges an answer that was typed in. */
function gradeValue(exercise: ValueExercise, answer: unknown, code: string): Grade {
  const { solution, mistakes, lesson, hint, tolerance } = exercise;
  const isNear = tolerance === undefined
    ? standsFor
    : (given: number, wanted: number) => Math.abs(given - wanted) <= tolerance;
  if (agree(answer, solution, isNear)) return graded("correct", lesson);

  // 0.89 may be 0.8989 cut short or 0.8917 rounded, so it is called neither right nor a mistake.
  const isExact = mistakes.some((known) => agree(answer, known.answer));
  if (!isExact && agree(answer, solution, isCutShort)) {
    return graded(
      "wrong",
      `${written(answer)} has too few decimals to be checked.`,
      "Give more decimals, or type a fraction such as 1 / 3.",
    );
  }
  const mistake = mistakes.findIndex((known) => agree(answer, known.answer, standsFor));
  if (mistake >= 0) return { ...graded("wrong", mistakes[mistake].diagnosis), mistake };
  if (agree(answer, solution, isPercentage)) {
    return graded(
      "wrong",
      "That is the right answer as a percentage. Divide it by 100, to get a number from 0 to 1.",
    );
  }
  return graded(
    "wrong",
    `${written(answer)} is not the right answer.`,
    adviceOnCode(code) ?? adviceOnKind(answer, solution) ??
      (Number.isNaN(answer) ? NOT_A_NUMBER : hint),
  );
}

/** Whether `given` is `wanted`, perhaps rounded to two decimals or cut short after three. */
function standsFor(given: number, wanted: number): boolean {
  if (given === 0) return Math.abs(wanted) <= 1e-7; // a rare event is not an impossible one
  const decimals = Math.max(2, decimalsOf(given));
  return Math.abs(given - wanted) <= 0.5 * 10 ** -decimals + 1e-7 ||
    (decimals > 2 && isCutShort(given, wanted));
}

function isCutShort(given: number, wanted: number): boolean {
  const decimals = decimalsOf(given);
  const lost = Math.abs(wanted) - Math.abs(given);
  return decimals >= 2 && given * wanted > 0 && lost >= 0 && lost < 10 ** -decimals - 1e-12;
}

function isPercentage(given: number, wanted: number): boolean {
  return given > 1 && wanted < 1 && standsFor(given / 100, wanted);
}

type Answer = (...input: unknown[]) => unknown;

/** One call of a learner's function. */
interface Trial {
  input: unknown[];
  wanted: unknown;
  result?: unknown;
  crash?: { error: unknown };
  changedInput?: boolean;
}

/** Deno's kernel cannot be interrupted while it waits for a promise. */
const PATIENCE_IN_SECONDS = 3;

/** Judges a function by what it gives for the exercise's cases and for made-up inputs. */
async function gradeFunction(
  exercise: FunctionExercise<unknown[]>,
  answer: Answer,
): Promise<Grade> {
  const { cases = [], solution, mistakes, lesson, hint } = exercise;
  const tryOn = (inputs: unknown[][]): Promise<Trial[]> => tryEach(answer, solution, inputs);
  const trials = await tryOn(cases);
  // What a learner prints to debug shows for the few cases, and not a hundred times more.
  if (!trials.at(-1)?.crash) trials.push(...await silently(() => tryOn(randomInputs(exercise))));

  const failed = trials.find(({ crash, result, wanted }) => crash || !agree(result, wanted));
  if (!failed) {
    const note =
      "Note that your function changes its input. The code that calls it may not expect that.";
    return graded("correct", lesson, trials.some(({ changedInput }) => changedInput) && note);
  }
  const code = String(answer), hasTodo = /\bTODO\b/.test(bareCode(code));
  // Computing with TODO can stop a function, but never because a name is unknown.
  const hasUnknownName = failed.crash?.error instanceof ReferenceError;
  if (hasTodo && !hasUnknownName && trials.every(({ result }) => isEmpty(result))) return BLANK;

  const { input, result, wanted, crash } = failed, call = writtenCall(answer.name || "f", input);
  if (crash) {
    const advice = adviceOnError(crash.error, code);
    return graded("crashed", `${call} stopped with:`, causeOf(crash.error), advice);
  }
  const decimals = written(result, 3) === written(wanted, 3) ? 8 : 4;
  const evidence = `${call} gave ${written(result, decimals)}, ` +
    `but should give ${written(wanted, decimals)}.`.replace(/…\.$/, "…");

  const mistake = mistakes.findIndex((known) =>
    trials.every((one) =>
      !one.crash && agree(one.result, known.answer(...structuredClone(one.input)))
    )
  );
  // With if (a = b), a function may equal a known mistake that its author never made. So a slip
  // comes first, unless the mistake's own code or diagnosis has the same slip in it.
  const slip = adviceOnCode(code),
    hasSlip = (text: unknown): boolean => adviceOnCode(String(text)) === slip;
  if (mistake >= 0 && (!slip || Object.values(mistakes[mistake]).some(hasSlip))) {
    return { ...graded("wrong", mistakes[mistake].diagnosis, evidence), mistake };
  }
  if (hasTodo) return graded("wrong", evidence, "There is still a TODO in your function.");
  const [again] = await silently(() => tryOn([input]));
  const isSteady = written(again.result, 8) === written(result, 8);
  const finished = trials.filter(({ crash }) => !crash);
  return graded("wrong", evidence, slip ?? adviceOnResults(finished, isSteady) ?? hint);
}

/** Stops at the first error. */
async function tryEach(answer: Answer, solution: Answer, inputs: unknown[][]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const input of inputs) {
    const copy = structuredClone(input), wanted = solution(...structuredClone(input));
    try {
      const returned = answer(...copy);
      const given = returned instanceof Promise ? await withinPatience(returned) : returned;
      // A function may hand back one list again and again, so keep what is in it now.
      const result = itemsOf(given) ?? given;
      trials.push({ input, wanted, result, changedInput: !agree(copy, input) });
    } catch (error) {
      return [...trials, { input, wanted, crash: { error } }];
    }
  }
  return trials;
}

function withinPatience(promise: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const late = new Error(`Its promise gave no answer within ${PATIENCE_IN_SECONDS} seconds.`);
    const timer = setTimeout(() => reject(late), PATIENCE_IN_SECONDS * 1000);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** What comes of returning `TODO`, or of computing with it. */
function isEmpty(result: unknown): boolean {
  return itemsOf(result)?.every(isEmpty) ?? (result === undefined || Number.isNaN(result));
}
