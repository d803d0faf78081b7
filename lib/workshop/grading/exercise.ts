// What an exercise and a quiz are, and the made-up inputs on which a function is tried.
import { type Draws, type Random, seededDraws } from "./draws.ts";

/** A wrong answer that learners often give, and what to tell them. */
export interface Mistake<Answer> {
  /** A value or a function, as the solution is. */
  answer: Answer;
  /** Its first sentence names the mistake, and makes sense alone in a list of a class's mistakes. */
  diagnosis: string;
}

/** What every exercise has. */
export interface Definition<Answer> {
  /** Verdicts are kept under it, so no other exercise of the course may have it. */
  name: string;
  /** The right answer. */
  solution: Answer;
  /** A verdict names a mistake by its place here, so add new ones at the end. */
  mistakes: Mistake<Answer>[];
  /** Said of a right answer. */
  lesson?: string;
  /** Said of a wrong answer about which nothing more is known. */
  hint?: string;
}

/** An answer that is typed in. */
export type Value = number | string | boolean | readonly Value[] | {
  readonly [field: string]: Value;
};

/** An exercise whose answer is a value. */
export interface ValueExercise extends Definition<Value> {
  /** How far off an estimate may be. Without it, a fraction may be rounded to two decimals. */
  tolerance?: number;
}

/** An exercise whose answer is a function. */
export interface FunctionExercise<Arguments extends unknown[]>
  extends Definition<(...input: Arguments) => unknown> {
  /** Lists of arguments, the smallest first. A learner is shown the first that fails. */
  cases?: Arguments[];
  /** Makes up more. It must avoid what the task leaves open, such as a 0/0. */
  generate?: (random: Random) => Arguments;
}

export type Exercise = ValueExercise | FunctionExercise<unknown[]>;

/** The workshop's own exercises give their mistakes as a table from diagnosis to answer. */
type Table<Answer> = Record<string, Answer>;

export function listed<Answer>(mistakes: Table<Answer>): Mistake<Answer>[] {
  return Object.entries(mistakes).map(([diagnosis, answer]) => ({ answer, diagnosis }));
}

export function valueExercise(
  exercise: Omit<ValueExercise, "mistakes"> & { mistakes: Table<Value> },
): Exercise {
  return { ...exercise, mistakes: listed(exercise.mistakes) };
}

/** Its mistakes are one function, which gives a table of their results. It must change no argument. */
export function functionExercise<Arguments extends unknown[]>(
  { mistakes, ...exercise }: Omit<FunctionExercise<Arguments>, "mistakes"> & {
    mistakes: (...input: Arguments) => Table<unknown>;
  },
): Exercise {
  const known = Object.keys(mistakes(...exercise.cases![0])).map((diagnosis) => ({
    answer: (...input: Arguments) => mistakes(...input)[diagnosis],
    diagnosis,
  }));
  return { ...exercise, mistakes: known } as Exercise;
}

/** Whether the answer is a function. */
export function wantsFunction(exercise: Exercise): exercise is FunctionExercise<unknown[]> {
  return typeof exercise.solution === "function";
}

const LARGEST_SIZE = 6, INPUTS_OF_A_SIZE = 20;

/** Made-up lists of arguments, the shortest first. They are the same for everyone in the room. */
export function randomInputs({ generate }: FunctionExercise<unknown[]>, seed = 1): unknown[][] {
  if (!generate) return [];
  const { integer: evenly, pick, list } = seededDraws(seed);
  // Answers tend to fail at the ends, so two draws in ten go there.
  const integer: Draws["integer"] = (low, high) => [low, high][evenly(0, 9)] ?? evenly(low, high);
  const inputs = list(LARGEST_SIZE * INPUTS_OF_A_SIZE, (i) => {
    const input = generate({ size: 1 + i % LARGEST_SIZE, integer, pick, list });
    return { input, length: JSON.stringify(input).length };
  });
  return inputs.sort((a, b) => a.length - b.length).map(({ input }) => input);
}

/** One choice, with the reason why it is right or why it is wrong. */
export type Choice =
  | { text: string; right: string; wrong?: undefined }
  | { text: string; wrong: string; right?: undefined };

/** A question with exactly one right choice. */
export interface Question {
  /** What is asked, as plain text. */
  question: string;
  /** Two or more, in the order in which they are shown. */
  choices: Choice[];
}

/** A quiz of your own, to pass to `quiz`. */
export interface Quiz {
  /** Answers are kept under it, so no other quiz of the course may have it. */
  name: string;
  /** One or more. */
  questions: Question[];
}
