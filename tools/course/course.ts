// A choice of lessons on the command line, made ready to be handed out.
import { printable } from "../../lib/text/format.ts";
import { basename } from "node:path";
import { type Cell, joined } from "../notebooks/notebook.ts";
import { ToolError } from "../project.ts";
import { chooseNotebooks } from "./choose.ts";
import { clashesIn } from "./clashes.ts";
import { type Lesson, readLesson } from "./lesson.ts";

/** For `parseArgs`. The lessons are its positionals. */
export const COURSE_OPTIONS = {
  "no-solutions": { type: "boolean" },
  "hide-code": { type: "boolean" },
} as const;

export const COURSE_USAGE =
  `Name lessons to choose and order them. Without any, all in notebooks/ are taken.

  1 02 thresholds     the workshop's, by number or by a word of the name
  ../mine/ward.ipynb  a notebook of your own, or a folder of them, with the files that it names
  --no-solutions      leave out the solutions and your own answers; hints stay
  --hide-code         start with "Show code" switched off, for learners who do not program`;

export const NO_EXAM = "Checks run on the learner's side, where the answers can be read, so " +
  "do not use this for exams.";

export interface Course {
  /** In order. Their notebooks are as learners get them. */
  lessons: Lesson[];
  hasSolutions: boolean;
  warnings: string[];
}

/** Runs the instructor's own notebooks, and throws a ToolError if they make no course. */
export async function courseOf(
  words: string[],
  options: { "no-solutions"?: boolean; "hide-code"?: boolean } = {},
): Promise<Course> {
  const hasSolutions = !options["no-solutions"];
  const lessons: Lesson[] = [];
  for (const path of chooseNotebooks(words)) {
    lessons.push(
      await readLesson(path, hasSolutions).catch((error) => {
        if (!(error instanceof ToolError)) throw error;
        throw new ToolError(
          `${printable(error.message)}\nFix it, or name only the other lessons.`,
        );
      }),
    );
  }
  const clashes = clashesIn(lessons);
  if (clashes.length > 0) throw new ToolError(clashes.map(printable).join("\n"));

  lessons.forEach((lesson, index) => {
    lesson.notebook.cells = leadingTo(lesson.notebook.cells, lessons[index + 1]);
    lesson.hidesCode = options["hide-code"];
  });
  return { lessons, hasSolutions, warnings: lessons.flatMap(warningsOn) };
}

/** What the instructor should know before handing it out. */
export function describeCourse({ lessons, hasSolutions, warnings }: Course): string {
  return [
    `${lessons.length} lesson${lessons.length > 1 ? "s" : ""}, ${
      hasSolutions ? "with" : "without"
    } solutions:`,
    ...lessons.flatMap(({ title, files }) => [
      `  ${title}`,
      ...[...files.values()].map((path) => `    includes ${path}`),
    ]),
    ...warnings.map((warning) => `warning: ${warning}`),
    NO_EXAM,
  ].map(printable).join("\n");
}

function warningsOn(lesson: Lesson): string[] {
  const faults = lesson.exercises.flatMap(({ entry, faults }) =>
    faults.map((fault) => `"${entry.name}": ${fault}`)
  );
  return [...lesson.warnings, ...faults]
    .map((warning) => `${lesson.name}.ipynb, ${warning}`);
}

const NEXT = /^\*\*Next:\*\*(?:.|\r?\n(?!\s*\n))*/m;

/** The cells, with their "**Next:**" paragraph leading to `next`, or gone if this is the end. */
function leadingTo(cells: Cell[], next?: { path: string; title: string }): Cell[] {
  const file = next &&
    encodeURIComponent(basename(next.path)).replace(/\(/g, "%28").replace(/\)/g, "%29");
  const title = next?.title.replace(/[\\`*_[\]<>&~$]/g, "\\$&");
  return cells.map((cell) => {
    if (cell.cell_type !== "markdown") return cell;
    const source = joined(cell.source).replace(NEXT, (paragraph) => {
      if (!paragraph.includes(".ipynb")) return paragraph;
      const isFarewell = /\blast lesson\b/.test(paragraph);
      if (!next) return isFarewell ? paragraph : "";
      return paragraph.includes(`(${file})`) && !isFarewell
        ? paragraph
        : `**Next:** [${title}](${file})`;
    });
    return { ...cell, source };
  });
}
