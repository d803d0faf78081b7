// What a course asks, as plain data. All of it is text that is yet to be escaped.
import type { Exercise, Quiz } from "../../lib/workshop/grading/exercise.ts";

export interface CatalogueExercise {
  name: string;
  /** The first sentence of each known mistake's diagnosis, by the index that a verdict gives. */
  mistakes: string[];
}

export interface CatalogueQuiz {
  name: string;
  /** `mistakes` has every choice, and `right` is the place of the one that is none. */
  questions: { title: string; mistakes: string[]; right: number }[];
}

export function exerciseEntry({ name, mistakes }: Exercise): CatalogueExercise {
  return { name, mistakes: mistakes.map(({ diagnosis }) => firstSentence(diagnosis)) };
}

export function quizEntry({ name, questions }: Quiz): CatalogueQuiz {
  return {
    name,
    questions: questions.map(({ question, choices }) => ({
      title: question,
      mistakes: choices.map(({ text }) => `“${text}”`),
      right: choices.findIndex(({ right }) => right !== undefined),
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
