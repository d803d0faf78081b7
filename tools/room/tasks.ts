// The exercises and questions of a course, and one learner's results at them.
import { type Attempt, merged, type Progress } from "../../lib/workshop/room/progress.ts";
import type { Lesson } from "../course/lesson.ts";
import { exercisesInCode } from "../site/needs_code.ts";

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

/** What one learner has done. `latest` is the key of the task that they last answered. */
export type Results = Omit<Progress, "learner"> & { latest?: string };

/** What is asked twice is listed where it first comes. */
export function tasksOf(lessons: Lesson[]): Task[] {
  const tasks = lessons.flatMap(({ exercises, quizzes, notebook }, lesson) => [
    ...exercises.map(({ entry: { name, mistakes } }): Task => {
      const needsCode = exercisesInCode(notebook.cells).includes(name);
      return { lesson, kind: "exercise", key: name, title: name, mistakes, needsCode };
    }),
    ...quizzes.flatMap(({ entry: { name, questions } }) =>
      questions.map((one, i): Task => ({ lesson, kind: "question", key: `${name}/${i}`, ...one }))
    ),
  ]);
  return [...Map.groupBy(tasks, ({ kind, key }) => kind + key).values()].map(([first]) => first);
}

/**
 * The results with a message's answer to one task, or the same object if that is no news. So nothing
 * is kept that the course lacks, which a learner may hold from another course.
 */
export function withAnswer(results: Results, task: Task, message: Results): Results {
  const { kind, key, mistakes } = task, { exercises, quizzes } = results;
  const isKnown = (index = Infinity): boolean => index < mistakes.length;
  if (kind === "question") {
    const choice = message.quizzes[key];
    if (key in quizzes || !isKnown(choice)) return results; // the first choice stands
    return { ...results, quizzes: { ...quizzes, [key]: choice }, latest: key };
  }
  const sent = own(message.exercises, key), before = own(exercises, key);
  if (!sent) return results;
  const mistake = isKnown(sent.mistake) ? sent.mistake : undefined;
  const attempt = merged(before, { ...sent, mistake, made: sent.made?.filter(isKnown) });
  if (JSON.stringify(attempt) === JSON.stringify(before)) return results;
  return { ...results, exercises: { ...exercises, [key]: attempt }, latest: key };
}

/** How far a learner is with a task, in the same terms for an exercise and for a question. */
export function standingAt(task: Task, results: Results): Omit<Attempt, "verdict"> | undefined {
  if (task.kind === "exercise") return own(results.exercises, task.key);
  const mistake = results.quizzes[task.key];
  if (mistake === undefined) return undefined;
  return mistake === task.right ? { passed: true } : { passed: false, mistake, made: [mistake] };
}

/** An exercise may have any name, "constructor" too. */
function own(exercises: Results["exercises"], name: string): Attempt | undefined {
  return Object.hasOwn(exercises, name) ? exercises[name] : undefined;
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
