// Finds the lessons, and holds a learner's settings to what they declare.
import { describe } from "../text/format.ts";
import { acceptSettings, refuseSettings, withoutStack } from "./current.ts";
import type { Exercise, Question } from "./grading/exercise.ts";
import type { Practice } from "./practice.ts";
import { faultsOf, type Settings } from "./settings.ts";
import * as declared from "./lessons/_all.ts";

/** All that the workshop knows of a lesson. Each file of lessons/ exports one, as `lesson`. */
export interface Lesson {
  /** What its notebook passes to `lessonSettings` and `quiz`. */
  name: string;
  /** Its file in notebooks/. */
  notebook: string;
  /** The upper limits keep every cell to seconds, as a running cell is hard to stop. */
  settings?: Settings;
  exercises: Exercise[];
  /** Its questions with fresh numbers. `covers` counts the objectives of its first cell from 1. */
  practice?: (Practice & { covers: number[] })[];
  /**
   * For each question its choices, each with the reason why it is right or wrong. The right one
   * begins with "✓ ". None may be a bare whole number, which JavaScript would move to the front.
   */
  quiz?: Record<string, Record<string, string>>;
}

/** In the order of their numbers. */
export const LESSONS: Lesson[] = Object.values(declared);

/** Every exercise, by the name that its cell passes to `check`. */
export const EXERCISES: Record<string, Exercise> = Object.fromEntries(
  LESSONS.flatMap(({ exercises }) => exercises.map((exercise) => [exercise.name, exercise])),
);

/** Every question with fresh numbers, by the name that its cell passes to `practice`. */
export const PRACTICE: Record<string, Practice> = Object.fromEntries(
  LESSONS.flatMap(({ practice = [] }) => practice.map(({ covers: _, ...one }) => [one.name, one])),
);

/** Every quiz, by its lesson's name. In a notebook, its code would give the answers away. */
export const QUIZZES: Record<string, Question[]> = Object.fromEntries(
  LESSONS.flatMap(({ name, quiz }) => quiz ? [[name, questionsOf(quiz)]] : []),
);

function questionsOf(quiz: NonNullable<Lesson["quiz"]>): Question[] {
  return Object.entries(quiz).map(([question, choices]) => ({
    question,
    choices: Object.entries(choices).map(([text, why]) =>
      text.startsWith("✓ ") ? { text: text.slice(2), right: why } : { text, wrong: why }
    ),
  }));
}

/**
 * Gives back the settings of the named lesson, if they make sense. Otherwise it says what each
 * may be, and throws, so that the cells below do not run on.
 *
 * @example
 * ```ts
 * import { assertThrows } from "@std/assert";
 * import { lessonSettings } from "@confusion/lab/workshop";
 *
 * const values = { seed: 1, epochs: -5, learningRate: 0.01, threshold: 0.5 };
 * assertThrows(() => lessonSettings("binary", values), RangeError, "epochs must be a whole number");
 * ```
 */
export function lessonSettings<Values extends Record<string, unknown>>(
  lesson: string,
  values: Values,
): Values {
  const settings = LESSONS.find(({ name }) => name === lesson)?.settings;
  const faults = settings
    ? faultsOf(settings, values ?? {})
    : [`There is no lesson ${describe(lesson)}. Undo your change to that word.`];
  if (faults.length === 0) return acceptSettings(values);
  refuseSettings(faults.join("\n"));
  throw withoutStack(new RangeError([...faults, "Fix that, and run this cell again."].join("\n")));
}
