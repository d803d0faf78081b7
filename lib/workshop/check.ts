import { markup } from "../display/html.ts";
import { callout, MadeView, paragraph, stack, titled } from "../display/view.ts";
import { output } from "../host/output.ts";
import { describe } from "../text/format.ts";
import { regardless } from "./current.ts";
import { adviceOnError, causeOf } from "./grading/advice.ts";
import { asExercise, DefinitionError, nameIsTaken } from "./grading/definitions.ts";
import type { FunctionExercise, ValueExercise } from "./grading/exercise.ts";
import { type Grade, grade, graded } from "./grading/grade.ts";
import { keepingLessonData } from "./grading/snapshot.ts";
import { EXERCISES, PRACTICE } from "./lessons.ts";
import { gradeVariant, type Practice, storyView, variantOf } from "./practice.ts";
import { tellRoom } from "./room/join_room.ts";

/** Stands where a learner's answer goes. It fits any type, so an untouched lesson still runs. */
export const TODO: never = undefined as never;

/** Under this type, an output holds its verdict as data. */
const VERDICT = "application/vnd.confusion.verdict+json";

const HEADINGS: Record<Grade["status"], string> = {
  correct: "✓ Correct",
  wrong: "✗ Not yet",
  crashed: "✗ Your code stopped with an error",
  blank: "Your turn",
};

/** The start of a call of `check` or `practice`: the name in quotes, or else the definition's. */
const CALL = /\b(?:check|practice)\(\s*(?:(["'`])(.+?)\1|[\w$.]+)/;

/** The exercise that each such call has checked before, and the latest of all. */
const checkedBy = new Map<string, string>();
let lastChecked = "";
/** The exercise that is running, in which a slip may explain a wrong number. */
let runningCode = "";

/**
 * Runs an exercise's cell, and shows an error in it as advice. Inside a function, a learner may
 * declare any name in any way and not touch the lesson. A plain block would let `var` out.
 */
export async function exercise(cell: () => unknown): Promise<void> {
  const code = runningCode = String(cell).replace(/\/\/.*/g, "");
  const [call = "", , quoted] = code.match(CALL) ?? [];
  try {
    await regardless(() => keepingLessonData(cell));
    if (call) checkedBy.set(call, lastChecked);
  } catch (error) {
    if (error instanceof DefinitionError) throw error;
    // An answer that stops before its `check` is an attempt too. A blank that stops is none.
    const name = /\bTODO\b/.test(code) ? undefined : quoted ?? checkedBy.get(call);
    await showGrade(graded("crashed", causeOf(error), adviceOnError(error, code)), name);
  } finally {
    runningCode = "";
  }
}

/**
 * Tries a learner's answer, and shows what is right or wrong with it. The exercise is the name of
 * one of the workshop's, or a definition of your own.
 *
 * ```ts
 * import { check } from "@confusion/lab/workshop";
 *
 * await check({
 *   name: "missed cases",
 *   solution: 4,
 *   mistakes: [{ answer: 9, diagnosis: "Those are the false alarms." }],
 * }, 9);
 * ```
 */
export async function check<Arguments extends unknown[]>(
  exercise: string | ValueExercise | FunctionExercise<Arguments>,
  answer: unknown,
): Promise<void> {
  const isOwn = typeof exercise !== "string";
  const definition = isOwn ? asExercise(exercise) : {
    hint: "Read the question again, or open the hint below.",
    ...builtIn("check", EXERCISES, exercise),
  };
  await showGrade(await grade(definition, answer, runningCode), definition.name, isOwn);
}

/**
 * Asks a question with fresh numbers, and judges the answer. Each `variant`, from 1 up, has other
 * numbers. The question is the name of one of the workshop's, or a definition of your own.
 *
 * ```ts
 * import { practice, TODO } from "@confusion/lab/workshop";
 *
 * await practice("sort the answers", 1, TODO);
 * ```
 */
export function practice(
  question: string | Practice,
  variant: number,
  answer: unknown,
): Promise<void> {
  return ask(true, question, variant, answer);
}

/** {@linkcode practice} without the worked solution. `--no-solutions` puts it in a lesson. */
export function practiceWithoutSolution(...given: Parameters<typeof practice>): Promise<void> {
  return ask(false, ...given);
}

async function ask(hasSolution: boolean, ...given: Parameters<typeof practice>): Promise<void> {
  const [question, variant, answer] = given;
  if (!Number.isInteger(variant) || variant < 1) {
    const advice = `The variant must be a whole number from 1 up, but is ${describe(variant)}.`;
    return await showGrade(graded("crashed", advice));
  }
  const isOwn = typeof question !== "string";
  const asked = variantOf(isOwn ? question : builtIn("practice", PRACTICE, question), variant);
  const result = await gradeVariant(asked, answer, runningCode);
  await showGrade(result, asked.name, isOwn, (verdict) => {
    if (result.status === "blank") return storyView(asked);
    const tried = stack(storyView(asked), verdict);
    if (!hasSolution) return tried;
    const summary = markup`<summary style="cursor:pointer">Worked solution</summary>`;
    const fold = markup`<details data-working>${summary}${paragraph(asked.working).body}</details>`;
    // The plain text has no fold, so it leaves the solution out.
    return new MadeView(tried.text, markup`${tried.body}${fold}`);
  });
}

function builtIn<Item>(caller: string, known: Record<string, Item>, name: string): Item {
  if (Object.hasOwn(known, name)) return known[name];
  throw new RangeError(
    `${caller}: there is no exercise ${describe(name)}. ` +
      `Undo your change to the line that calls ${caller}.`,
  );
}

/** With an exercise's name, the verdict also goes to the page and to the room. */
async function showGrade(
  { status, message, mistake }: Grade,
  name?: string,
  isOwn = false,
  framed = (verdict: MadeView): MadeView => verdict,
): Promise<void> {
  const verdict = status === "crashed" ? "wrong" : status;
  let data: Record<string, unknown> | undefined;
  if (name !== undefined) {
    lastChecked = name;
    data = { [VERDICT]: { exercise: name, verdict, ...mistake !== undefined && { mistake } } };
    const isTaken = Object.hasOwn(EXERCISES, name) || Object.hasOwn(PRACTICE, name);
    if (isOwn && isTaken) message += `\n${nameIsTaken(name)}`;
    if (verdict !== "blank") message += tellRoom(name, verdict, mistake);
  }
  const tone = status === "correct" || status === "blank" ? "inform" : "caution";
  const body = paragraph(message, "white-space:pre-wrap;overflow-wrap:anywhere");
  const { text, html } = framed(callout(tone, titled(HEADINGS[status], body)));
  await regardless(async () => await output([{ text, html, data }]));
}
