// What a course asks, as plain data. All of it is text that is yet to be escaped.
import type { Exercise, Quiz } from "../../lib/workshop/grading/exercise.ts";
import { exercisesInCode } from "../site/needs_code.ts";
import type { Course } from "./course.ts";

export interface CatalogueExercise {
  name: string;
  /** The first sentence of each known mistake's diagnosis, by the index that a verdict gives. */
  mistakes: string[];
}

export interface CatalogueQuiz {
  name: string;
  questions: { question: string; options: { text: string; right: boolean }[] }[];
}

export interface CatalogueLesson {
  /** The notebook's, without .ipynb. */
  name: string;
  title: string;
  exercises: CatalogueExercise[];
  /** The names of the exercises that need code. */
  inCode?: string[];
  quizzes: CatalogueQuiz[];
}

/** The lessons in their order. What is asked twice is listed where it first comes. */
export function catalogueOf({ lessons }: Course): CatalogueLesson[] {
  const [seenExercises, seenQuizzes] = [new Set<string>(), new Set<string>()];
  const isNewTo = (seen: Set<string>) => ({ name }: { name: string }): boolean =>
    seen.size < seen.add(name).size;
  return lessons.map(({ name, title, exercises, quizzes, notebook }) => ({
    name,
    title,
    exercises: exercises.map(({ entry }) => entry).filter(isNewTo(seenExercises)),
    inCode: exercisesInCode(notebook.cells),
    quizzes: quizzes.map(({ entry }) => entry).filter(isNewTo(seenQuizzes)),
  }));
}

export function exerciseEntry({ name, mistakes }: Exercise): CatalogueExercise {
  return { name, mistakes: mistakes.map(({ diagnosis }) => firstSentence(diagnosis)) };
}

export function quizEntry({ name, questions }: Quiz): CatalogueQuiz {
  return {
    name,
    questions: questions.map(({ question, choices }) => ({
      question,
      options: choices.map(({ text, right }) => ({ text, right: right !== undefined })),
    })),
  };
}

/** A full stop after one of these ends no sentence. Nor does the last one of "e.g." or "U.S.". */
const ABBREVIATIONS =
  "Dr Mr Mrs Ms Mx Prof St Jr Sr Fig Eq Sec Ch Vol cf vs approx al ca incl resp";
const ABBREVIATION = RegExp(
  String.raw`(?<!\p{L})(${ABBREVIATIONS.replaceAll(" ", "|")}|\p{L}\.\p{L})\.$`,
  "u",
);

function firstSentence(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return [...line.matchAll(/[.!?]["'”’)]?(?= )(?!(?<=\bNo\.) \d)|[。！？]/g)]
    .map(({ index, 0: end }) => line.slice(0, index + end.length))
    .find((start) => !ABBREVIATION.test(start)) ?? line;
}
