// Checks an instructor's own exercise, question or quiz. No cell is type-checked, so it may be anything.
import { describe } from "../../text/format.ts";
import type { Draw } from "../practice.ts";
import { causeOf } from "./advice.ts";
import type { Draws, Random } from "./draws.ts";
import {
  type Exercise,
  type FunctionExercise,
  type Quiz,
  randomInputs,
  wantsFunction,
} from "./exercise.ts";
import { written, writtenCall } from "./values.ts";

const LONGEST_NAME = 100;

/** The fault of an exercise's author, and not of the learner who ran it. */
export class DefinitionError extends TypeError {}

/** The definition as an exercise, or an error that names the field to fix. */
export function asExercise(definition: unknown): Exercise {
  return inDefinition("check: the exercise", definition, () => {
    const isFunction = typeof Object(definition).solution === "function";
    const more = isFunction ? "cases, generate" : "tolerance";
    const fields = fieldsOf("it", definition, `name, solution, mistakes, lesson, hint, ${more}`);
    const { name, solution, mistakes = [], lesson, hint, tolerance, cases, generate } = fields;
    requireName(name);
    must("solution", solution, "be a value or a function", isFunction || isValue(solution));
    if (lesson !== undefined) requireText("lesson", lesson);
    if (hint !== undefined) requireText("hint", hint);
    const isDistance = typeof tolerance === "number" && tolerance >= 0 && tolerance < Infinity;
    must("tolerance", tolerance, "be a number from 0 up", tolerance === undefined || isDistance);
    listOf("mistakes", mistakes, 0).forEach((mistake, i) => {
      const { answer, diagnosis } = fieldsOf(`mistakes[${i}]`, mistake, "answer, diagnosis");
      const fits = isFunction ? typeof answer === "function" : isValue(answer);
      const kind = isFunction ? "function" : "value";
      must(`mistakes[${i}].answer`, answer, `be a ${kind}, as the solution is`, fits);
      requireText(`mistakes[${i}].diagnosis`, diagnosis);
    });
    listOf("cases", cases ?? [], 0).forEach((input, i) => {
      must(`cases[${i}]`, input, "be a list of arguments, even of one", Array.isArray(input));
    });
    must("generate", generate, "be a function", /undefined|function/.test(typeof generate));

    const exercise = { ...definition as Exercise, mistakes } as Exercise;
    if (wantsFunction(exercise)) requireResults(exercise);
    return exercise;
  });
}

/** The same for a quiz. */
export function asQuiz(definition: unknown): Quiz {
  return inDefinition("quiz: the quiz", definition, () => {
    const { name, questions } = fieldsOf("it", definition, "name, questions");
    requireName(name);
    listOf("questions", questions, 1).forEach((one, i) => {
      const { question, choices } = fieldsOf(`questions[${i}]`, one, "question, choices");
      requireText(`questions[${i}].question`, question);
      const { length } = listOf(`questions[${i}].choices`, choices, 2).filter((choice, j) => {
        const place = `questions[${i}].choices[${j}]`;
        const { text, right, wrong } = fieldsOf(place, choice, "text, right, wrong");
        requireText(`${place}.text`, text);
        if ((right === undefined) === (wrong === undefined) || !isText(right ?? wrong)) {
          throw new Error(`${place} must have either right: "why" or wrong: "why not"`);
        }
        return right !== undefined;
      });
      if (length !== 1) throw new Error(`questions[${i}] has ${length} right choices, and needs 1`);
    });
    return definition as Quiz;
  });
}

/** One draw of a question with fresh numbers, or an error that names the field to fix. */
export function asDraw(definition: unknown, random: Draws): Draw | undefined {
  const { name, form, draw } = fieldsOf("it", definition, "name, form, draw");
  requireName(name);
  must("form", form, 'be "count", "share" or "number"', /^(count|share|number)$/.test(`${form}`));
  must("draw", draw, "be a function", typeof draw === "function");
  const drawn = attempt("draw", () => (draw as (random: Draws) => unknown)(random));
  if (drawn === undefined) return undefined;
  if (drawn instanceof Promise) throw new Error("draw must not be async");
  const names = "story, table, question, solution, mistakes, working";
  const { table, solution, mistakes, ...texts } = fieldsOf("what draw gives", drawn, names);
  for (const field of ["story", "question", "working"]) requireText(field, texts[field]);
  must("solution", solution, "be a number", typeof solution === "number");
  const isTable = mistakes?.constructor === Object &&
    Object.values(mistakes).every((answer) => typeof answer === "number");
  must("mistakes", mistakes, 'be { "A diagnosis.": its number, ... }', isTable);
  listOf("table", table ?? [], 0).forEach((row, i) => listOf(`table[${i}]`, row, 1));
  return drawn as Draw;
}

/** Only a note, so that an instructor's lesson still runs if the workshop later takes its name. */
export function nameIsTaken(name: string): string {
  return `To the author: the workshop uses the name ${describe(name)} too. Choose another.`;
}

/** Runs `read`, and lays its error at the door of the definition's author. */
export function inDefinition<T>(what: string, definition: unknown, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { name } = Object(definition);
    const subject = isText(name) ? `${what} ${describe(name)}` : what;
    throw new DefinitionError(`${subject} is not well defined: ${causeOf(error)}.`);
  }
}

/** Tries the author's functions first, so that their errors are never laid at a learner's door. */
function requireResults(exercise: FunctionExercise<unknown[]>): void {
  const { generate } = exercise;
  const checked = generate && ((random: Random) => {
    const input = attempt("generate", () => generate(random));
    must("what generate gives", input, "be a list of arguments, even of one", Array.isArray(input));
    return input;
  });
  const inputs = [...exercise.cases ?? [], ...randomInputs({ ...exercise, generate: checked })];
  if (inputs.length === 0) {
    throw new Error("a function needs inputs to be tried on. Add cases: [[1, 2]], or generate");
  }
  const answers = [exercise.solution, ...exercise.mistakes.map(({ answer }) => answer)];
  for (const input of inputs) {
    attempt("copying an input, which must be plain data,", () => structuredClone(input));
    answers.forEach((answer, i) => {
      const field = i === 0 ? "solution" : `mistakes[${i - 1}].answer`;
      const call = writtenCall(field, input);
      const result = attempt(call, () => answer(...structuredClone(input)));
      if (result instanceof Promise) throw new Error(`${field} must not be async`);
      if (result === undefined && i === 0) throw new Error(`${call} returns nothing`);
    });
  }
}

function attempt<Result>(what: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new Error(`${what} stopped with: ${causeOf(error).replace(/\.$/, "")}`);
  }
}

function fieldsOf(place: string, value: unknown, names: string): Record<string, unknown> {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  must(place, value, `be { ${names} }`, isRecord);
  const stray = Object.keys(value!).find((key) => !names.split(", ").includes(key));
  if (stray === undefined) return value as Record<string, unknown>;
  throw new Error(`${place} has a field ${describe(stray)}, but may have only ${names}`);
}

function listOf(place: string, value: unknown, least: number): unknown[] {
  const wanted = least > 0 ? `be a list of at least ${least}` : "be a list";
  must(place, value, wanted, Array.isArray(value) && value.length >= least);
  return Array.from(value as unknown[]);
}

function requireName(name: unknown): void {
  const fits = isText(name) && name.length <= LONGEST_NAME && !/\p{Cc}/u.test(name);
  must("name", name, `be a line of text, of up to ${LONGEST_NAME} characters`, fits);
}

function requireText(place: string, value: unknown): void {
  must(place, value, "be some text", isText(value));
}

function must(place: string, value: unknown, wanted: string, holds: boolean): void {
  if (holds) return;
  const found = value === undefined ? "missing" : written(value);
  throw new Error(`${place} must ${wanted}, but is ${found}`);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

function isValue(value: unknown): boolean {
  if (typeof value !== "object") return /number|string|boolean/.test(typeof value);
  // A Map, a promise or a matrix has no fields to compare, so any answer would equal it.
  const isPlain = Array.isArray(value) || ArrayBuffer.isView(value) ||
    value?.constructor === Object;
  return isPlain && Object.values(value!).every(isValue);
}
