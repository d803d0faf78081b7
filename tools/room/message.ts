// Nothing that a learner sends is kept as it came: only names and numbers that the course has.
import { type Attempt, isId, type Progress } from "../../lib/workshop/room/progress.ts";
import type { CatalogueLesson } from "../course/catalogue.ts";

/** An exercise or a quiz question. */
export interface Task {
  /** Its lesson's place in the course. */
  lesson: number;
  kind: "exercise" | "question";
  /** Its name in a message. */
  key: string;
  title: string;
  /** The diagnoses of an exercise, or the choices of a question. */
  mistakes: string[];
  /** A question's right choice. */
  right?: number;
  /** Whether it is asked only of those who see the code. */
  needsCode?: boolean;
}

/** What one learner has done. */
export type Results = Omit<Progress, "learner">;

export function tasksOf(catalogue: CatalogueLesson[]): Task[] {
  return catalogue.flatMap(({ exercises, inCode, quizzes }, lesson) => [
    ...exercises.map(({ name, mistakes }): Task => (
      {
        lesson,
        kind: "exercise",
        key: name,
        title: name,
        mistakes,
        needsCode: inCode?.includes(name),
      }
    )),
    ...quizzes.flatMap(({ name, questions }) =>
      questions.map(({ question, options }, index): Task => ({
        lesson,
        kind: "question",
        key: `${name}/${index}`,
        title: question,
        mistakes: options.map(({ text }) => `“${text}”`),
        right: options.findIndex(({ right }) => right),
      }))
    ),
  ]);
}

/**
 * A learner's progress, or nothing if the message is malformed. An exercise or a mistake that the
 * course lacks is passed over, since a learner may hold results from another course.
 */
export function readMessage(message: unknown, tasks: Task[]): Progress | undefined {
  const learner = isRecord(message) && message.learner;
  if (!isId(learner) || !isResults(message)) return undefined;
  const [exercises, quizzes]: [[string, Attempt][], [string, number][]] = [[], []];
  for (const { kind, key, mistakes } of tasks) {
    const isKnown = (index = Infinity): boolean => index < mistakes.length;
    if (kind === "question") {
      if (isKnown(own(message.quizzes, key))) quizzes.push([key, message.quizzes[key]]);
    } else if (own(message.exercises, key)) {
      const { verdict, passed, mistake, made = [] } = message.exercises[key];
      const known = { mistake: isKnown(mistake) ? mistake : undefined, made: made.filter(isKnown) };
      exercises.push([key, { verdict, passed, ...known }]);
    }
  }
  return {
    learner,
    exercises: Object.fromEntries(exercises),
    quizzes: Object.fromEntries(quizzes),
    ...message.hidesCode === true && { hidesCode: true },
  };
}

/** An exercise may have any name, "constructor" too. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function isResults(value: unknown): value is Results {
  return isRecord(value) && isRecord(value.exercises) && isRecord(value.quizzes) &&
    Object.values(value.exercises).every(isAttempt) && Object.values(value.quizzes).every(isIndex);
}

function isAttempt(value: unknown): value is Attempt {
  if (!isRecord(value)) return false;
  const { verdict, passed, mistake = 0, made = [] } = value;
  return (verdict === "correct" || verdict === "wrong") && typeof passed === "boolean" &&
    Array.isArray(made) && [mistake, ...made].every(isIndex);
}

function isIndex(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
