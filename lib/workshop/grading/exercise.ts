// What an exercise and a quiz are, and the made-up inputs on which a function is tried.
import type { Outcomes } from "../../metrics/01_matrix.ts";
import { TorchRandom } from "../../random/torch_random.ts";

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

/** The draws from which a function's input is made up. */
export interface Random extends Draws {
  /** Grows from 1 to 6. Let lengths and counts follow it, so that some inputs are small. */
  size: number;
}

/** Seeded draws, which are the same on every computer. */
export interface Draws {
  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** A list of that length, with each item made anew. */
  list<Item>(length: number, make: (index: number) => Item): Item[];
}

export type Exercise = ValueExercise | FunctionExercise<unknown[]>;

/** The workshop's own exercises give their mistakes as a table from diagnosis to answer. */
type Tabled<Full extends { solution: unknown }> = Omit<Full, "mistakes"> & {
  mistakes: Record<string, Full["solution"]>;
};

export function valueExercise(exercise: Tabled<ValueExercise>): Exercise {
  const table = Object.entries(exercise.mistakes);
  return { ...exercise, mistakes: table.map(([diagnosis, answer]) => ({ answer, diagnosis })) };
}

/** Checks that the solution and the mistakes fit the inputs, and then forgets their type. */
export function functionExercise<Arguments extends unknown[]>(
  exercise: Tabled<FunctionExercise<Arguments>>,
): Exercise {
  return valueExercise(exercise as unknown as Tabled<ValueExercise>);
}

/** Whether the answer is a function. */
export function wantsFunction(exercise: Exercise): exercise is FunctionExercise<unknown[]> {
  return typeof exercise.solution === "function";
}

/** The mean of some numbers. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sum of some numbers. */
export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function seededDraws(seed: number): Draws {
  const generator = new TorchRandom(seed);
  const evenly = (count: number): number => Math.floor(generator.rand(1)[0] * count);
  return {
    integer: (low, high) => low + evenly(high - low + 1),
    pick: (items) => items[evenly(items.length)],
    list: (length, make) => Array.from({ length }, (_, i) => make(i)),
  };
}

const LARGEST_SIZE = 6, INPUTS_OF_A_SIZE = 20;

/** Made-up lists of arguments, the shortest first. They are the same for everyone in the room. */
export function randomInputs({ generate }: FunctionExercise<unknown[]>, seed = 1): unknown[][] {
  if (!generate) return [];
  const { integer: evenly, pick, list } = seededDraws(seed);
  // Answers tend to fail at the ends, so two draws in ten go there.
  const integer: Draws["integer"] = (low, high) => [low, high][evenly(0, 9)] ?? evenly(low, high);
  return list(
    LARGEST_SIZE * INPUTS_OF_A_SIZE,
    (i) => generate({ size: 1 + i % LARGEST_SIZE, integer, pick, list }),
  ).sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
}

/** The four counts of a made-up binary matrix, any of which may be 0. */
export function randomOutcomes({ size, integer }: Random): Outcomes {
  const count = (): number => integer(0, size * size);
  return { tp: count(), fp: count(), tn: count(), fn: count() };
}

/** A made-up matrix of three classes, as a table with headings, and the sums of its counts. */
export function threeClasses({ integer, list }: Draws, names: string[], sizes: number[]): {
  table: (string | number)[][];
  counts: number[][];
  actual: number[];
  predicted: number[];
  right: number[];
} {
  const counts = list(
    3,
    (row) =>
      list(3, (column) => row === column ? integer(sizes[row], 2 * sizes[row]) : integer(1, 14)),
  );
  return {
    table: [
      ["", ...names.map((name) => `predicted ${name}`)],
      ...counts.map((row, i) => [`is ${names[i]}`, ...row]),
    ],
    counts,
    actual: counts.map(sum),
    predicted: list(3, (column) => sum(counts.map((row) => row[column]))),
    right: counts.map((row, i) => row[i]),
  };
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
