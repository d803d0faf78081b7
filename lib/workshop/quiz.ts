import { type Html, markup, PARAGRAPH } from "../display/html.ts";
import { show } from "../display/show.ts";
import { MadeView, paragraph, stack, type View } from "../display/view.ts";
import { describe } from "../text/format.ts";
import { regardless } from "./current.ts";
import { asQuiz, nameIsTaken } from "./grading/definitions.ts";
import type { Choice, Question, Quiz } from "./grading/exercise.ts";
import { QUIZZES } from "./lessons.ts";

/**
 * Shows one of the workshop's quizzes, by its name, or one of your own. Each choice unfolds to say
 * why it is right or wrong, with no script.
 */
export async function quiz(which: string | Quiz): Promise<void> {
  const isOwn = typeof which !== "string";
  const { name, questions } = isOwn ? asQuiz(which) : builtIn(which);
  const views = questions.map((question, i) => questionView(name, question, i));
  if (isOwn && Object.hasOwn(QUIZZES, name)) views.push(paragraph(nameIsTaken(name)));
  await regardless(() => show(stack(...views)));
}

function builtIn(name: string): Quiz {
  if (Object.hasOwn(QUIZZES, name)) return { name, questions: QUIZZES[name] };
  throw new RangeError(
    `quiz: there is no quiz ${describe(name)}. There are: ${Object.keys(QUIZZES).join(", ")}.`,
  );
}

function verdict({ right, wrong }: Choice): [string, string] {
  return right === undefined ? ["✗ Not this one.", wrong] : ["✓ Right.", right];
}

/** The data attributes tell the script of a page, if it has one, what was chosen. */
function choiceMarkup(name: string, question: number, option: number, choice: Choice): Html {
  const [mark, why] = verdict(choice), isRight = String(choice.right !== undefined);
  return markup`<details data-quiz="${name}" data-question="${question}" data-option="${option}"
    data-right="${isRight}" style="margin:4px 0 4px 16px;max-width:744px"><summary
    style="cursor:pointer">${choice.text}</summary><div style="${PARAGRAPH};margin-left:16px"><b>${mark}</b>
    ${why}</div></details>`;
}

function questionView(name: string, { question, choices }: Question, index: number): View {
  const heading = `${index + 1}. ${question}`;
  const letter = (i: number): string => `  ${String.fromCharCode(97 + i)})`;
  return new MadeView(
    [
      heading,
      ...choices.map(({ text }, i) => `${letter(i)} ${text}`),
      "  Answers:",
      ...choices.map((choice, i) => `${letter(i)} ${verdict(choice).join(" ")}`),
    ].join("\n"),
    markup`<div style="${PARAGRAPH}"><b>${heading}</b></div>${
      choices.map((choice, i) => choiceMarkup(name, index, i, choice))
    }`,
  );
}
