// Questions with fresh numbers: one definition gives any number of variants.
import { CELL, markup, ROW, RULE, TABLE } from "../display/html.ts";
import { MadeView, paragraph, stack } from "../display/view.ts";
import { alignColumns, describe, formatAmount, printable } from "../text/format.ts";
import { asDraw, inDefinition } from "./grading/definitions.ts";
import { type Draws, seededDraws } from "./grading/draws.ts";
import { listed, type Mistake } from "./grading/exercise.ts";
import { type Grade, grade, graded } from "./grading/grade.ts";

/** A question with fresh numbers, to pass to `practice`. */
export interface Practice {
  /** Verdicts are kept under it, so no exercise or other question of the course may have it. */
  name: string;
  /** The kind of answer: a whole number, or to two decimals a share from 0 to 1 or any number. */
  form: "count" | "share" | "number";
  /** Makes up one variant. To refuse the numbers that it drew, it returns nothing. */
  draw(random: Draws): Draw | undefined;
}

/** One variant. All its texts are plain. Line breaks become spaces, and fractions are shortened. */
export interface Draw {
  /** The situation, with its numbers. */
  story: string;
  /** Rows to show under the story. The first row and the first column are headings. */
  table?: (string | number)[][];
  /** What is asked. A sentence on the form of the answer is added. */
  question: string;
  /** The right answer, not rounded. */
  solution: number;
  /** From each diagnosis to its wrong answer. All variants have the same diagnoses, in one order. */
  mistakes: Record<string, number>;
  /** The steps to the solution. A sentence with the rounded answer is added. */
  working: string;
}

/** A variant as it is asked. */
export interface Variant extends Omit<Practice, "draw">, Omit<Draw, "mistakes"> {
  mistakes: Mistake<number>[];
}

/** Just under 0.01, so that an answer to two decimals may be rounded up or down, and no more. */
export const TOLERANCE = 0.0099;
const MOST_DRAWS = 500;

const HOW_TO_ANSWER = {
  count: "Answer with a whole number.",
  share: "Answer with a share from 0 to 1, to two decimals.",
  number: "Answer with a number, to two decimals.",
};

/**
 * The variant with that number, which is the same on every computer. Numbers that would make an
 * unfair question are drawn again.
 */
export function variantOf(practice: Practice, number: number | string): Variant {
  return inDefinition("practice: the question", practice, () => {
    const { name, form }: Practice = Object(practice);
    const random = seededDraws(seedOf(`${name} ${number}`));
    let fault = "draw returns nothing";
    for (let tries = 0; tries < MOST_DRAWS; tries++) {
      const drawn = asDraw(practice, random), reason = drawn && unfairness(drawn, form);
      fault = reason ?? fault;
      if (!drawn || reason) continue;
      return {
        name,
        form,
        story: tidy(drawn.story),
        table: drawn.table?.map((row) => row.map(tidy)),
        question: `${tidy(drawn.question)} ${HOW_TO_ANSWER[form]}`,
        solution: drawn.solution,
        mistakes: listed(drawn.mistakes),
        working: `${tidy(drawn.working)} The answer is ${rounded(drawn.solution, form)}.`,
      };
    }
    throw new Error(`${MOST_DRAWS} draws gave no fair variant, because ${fault}`);
  });
}

/** FNV-1a, a 32-bit hash. */
function seedOf(text: string): number {
  let hash = 2166136261;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0)!, 16777619);
  return hash >>> 0;
}

/** Why these numbers cannot be asked, if there is a reason. */
function unfairness({ solution, mistakes }: Draw, form: Practice["form"]): string | undefined {
  const answers: [string, number][] = [["the solution", solution]];
  for (const [text, answer] of Object.entries(mistakes)) answers.push([describe(text), answer]);
  for (const [i, [name, answer]] of answers.entries()) {
    if (!Number.isFinite(answer)) return `${name} is ${answer}`;
    // No typed number may be within the tolerance of two answers.
    const near = answers.slice(0, i).find(([, other]) => Math.abs(answer - other) <= 2 * TOLERANCE);
    if (near) return `${name} is too close to ${near[0]}`;
  }
  const fits = form === "count"
    ? solution >= 0 && Math.abs(solution - Math.round(solution)) < 1e-9
    : form === "number" || solution >= 0 && solution <= 1;
  return fits ? undefined : `the solution ${solution} is not a ${form}`;
}

function tidy(text: string | number): string {
  return String(text).trim().replace(/\s+/g, " ")
    .replace(/\d+\.\d{7,}/g, (long) => formatAmount(Number(long)));
}

/** An answer as its question asks for it. A half goes up, as at school. */
export function rounded(answer: number, form: Practice["form"]): string {
  return (answer * (1 + 1e-12)).toFixed(form === "count" ? 0 : 2);
}

/** Judges an answer as `check` does, but a known mistake has the tolerance too. */
export async function gradeVariant(variant: Variant, answer: unknown, code = ""): Promise<Grade> {
  const mistake = variant.mistakes.findIndex((known) =>
    typeof answer === "number" && Math.abs(answer - known.answer) <= TOLERANCE
  );
  if (mistake >= 0) return { ...graded("wrong", variant.mistakes[mistake].diagnosis), mistake };
  const hint = "Read the question again, and check each step.";
  return await grade({ ...variant, mistakes: [], tolerance: TOLERANCE, hint }, answer, code);
}

/** The story, its table and the question. */
export function storyView({ story, table, question }: Variant): MadeView {
  return stack(
    paragraph(story),
    table && tableView(table),
    paragraph(question, "font-weight:bold"),
  );
}

/** Narrow enough for four columns on a phone. */
const BOX = `${CELL};padding:4px 6px;border:${RULE};white-space:normal`;

function tableView(rows: (string | number)[][]): MadeView {
  const cells = rows.map((row, r) =>
    row.map((cell, c) => {
      const style = `${BOX};text-align:${c ? "right" : "left"}`;
      return r > 0 && c > 0 || cell === ""
        ? markup`<td style="${style}">${cell}</td>`
        : markup`<th scope="${r > 0 ? "row" : "col"}" style="${style}">${cell}</th>`;
    })
  );
  return new MadeView(
    alignColumns(rows.map((row) => row.map((cell) => printable(String(cell))))),
    markup`<table style="${TABLE}">${
      cells.map((row) => markup`<tr style="${ROW}">${row}</tr>`)
    }</table>`,
  );
}
