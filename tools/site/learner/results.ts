import type { Answers } from "./answers.ts";

export type Result =
  | { exercise: string; verdict: "blank" | "correct" | "wrong"; mistake?: number }
  | { quiz: string; question: number; choice: number; right: boolean };

/** Every verdict and every answer to a quiz passes through here. */
export function record(answers: Answers, result: Result): void {
  if ("quiz" in result) {
    const { quiz, question, choice, right } = result;
    // Only the first choice is an answer. The others are opened to read why.
    const name = `${quiz}/${question}`;
    if (!answers.get("quiz", name)) answers.set("quiz", name, { choice, right });
  } else if (result.verdict !== "blank") {
    const { exercise, verdict, mistake } = result;
    const passed = verdict === "correct" || answers.get("exercise", exercise)?.passed === true;
    answers.set("exercise", exercise, { verdict, mistake, passed });
  }
}

/** What a lesson asks: its exercises' names, and its quiz questions as `QUIZ/NUMBER`. */
export interface Tasks {
  exercises: string[];
  /** Those of the exercises that can only be answered in code. */
  inCode: string[];
  questions: string[];
}

/** How far the learner is with the exercises, and with the quiz. */
export function progressOf(
  answers: Answers,
  { exercises: all, inCode, questions }: Tasks,
  showsCode = true,
): { value: number; max: number; words: string }[] {
  const exercises = all.filter((name) => showsCode || !inCode.includes(name));
  const passed = exercises.filter((name) => answers.get("exercise", name)?.passed).length;
  const choices = questions.flatMap((name) => answers.get("quiz", name) ?? []);
  const right = choices.filter(({ right }) => right).length;
  return [
    { value: passed, max: exercises.length, words: `${passed} of ${exercises.length} passed` },
    {
      value: choices.length,
      max: questions.length,
      words: `Quiz: ${choices.length} of ${questions.length} answered` +
        (choices.length > 0 ? `, ${right} right` : ""),
    },
  ];
}
