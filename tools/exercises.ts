// deno task exercises: tries an instructor's own exercises. See docs/own-course.md.
import { counted } from "../lib/text/format.ts";
import { readLessons } from "./course/course.ts";
import type { Lesson } from "./course/lesson.ts";
import { VARIANTS_TRIED } from "./course/questions.ts";
import { runCommand, say, ToolError } from "./project.ts";

const USAGE =
  `Runs your own notebooks, and tries each exercise: the blank must fail, the solution must pass,
and each mistake must get its own diagnosis. A question with fresh numbers is tried in many variants.
It changes no file, and exits with 1 on a fault.

  deno task exercises                      all of your own in notebooks/
  deno task exercises ../mine/ward.ipynb   these notebooks, or folders of them`;

await runCommand(USAGE, {}, async (_, words) => {
  const { lessons, faults } = await readLessons(words);
  lessons.filter(({ isOwn }) => isOwn).forEach(report);
  for (const fault of faults) say(`✗ ${fault}`);

  const exercises = lessons.flatMap(({ exercises }) => exercises).filter(({ gist }) => gist);
  const quizzes = lessons.flatMap(({ quizzes }) => quizzes).filter(({ gist }) => gist);
  const count = faults.length + exercises.flatMap(({ faults }) => faults).length;
  if (count + exercises.length + quizzes.length === 0) {
    throw new ToolError(`No cell there uses an exercise or a quiz of your own.\n\n${USAGE}`, 2);
  }
  const ofQuizzes = `${quizzes.length} ${quizzes.length === 1 ? "quiz" : "quizzes"}`;
  say(`${counted(exercises.length, "exercise")}, ${ofQuizzes}, ${counted(count, "fault")}`);
  return count > 0 ? 1 : 0;
});

function report({ name, exercises, quizzes, warnings }: Lesson): void {
  say(`${name}.ipynb`);
  for (const { cell, entry, faults, question } of exercises.filter(({ gist }) => gist)) {
    const diagnosed = `${counted(entry.mistakes.length, "mistake")} diagnosed`;
    if (faults.length > 0) say(`  ✗ ${entry.name}, in cell ${cell + 1}`);
    else if (question) say(`  ✓ ${entry.name}: ${VARIANTS_TRIED} fair variants, ${diagnosed}`);
    else say(`  ✓ ${entry.name}: the blank fails, the solution passes, ${diagnosed}`);
    for (const fault of faults) say(`      ${fault}`);
  }
  for (const { entry } of quizzes.filter(({ gist }) => gist)) {
    say(`  ✓ ${entry.name}: a quiz of ${counted(entry.questions.length, "question")}`);
  }
  for (const warning of warnings) say(`  warning: ${warning}`);
}
