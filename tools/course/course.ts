// A choice of lessons on the command line, made ready to be handed out.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { counted, printable } from "../../lib/text/format.ts";
import { EXERCISES, PRACTICE, QUIZZES } from "../../lib/workshop/lessons.ts";
import { type Cell, joined } from "../notebooks/notebook.ts";
import { ROOT, ToolError } from "../project.ts";
import { chooseNotebooks } from "./choose.ts";
import { type Lesson, readLesson } from "./lesson.ts";
import type { Order } from "./questions.ts";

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

const NO_EXAM = "Checks run on the learner's side, where the answers can be read, so " +
  "do not use this for exams.";

export interface Course {
  /** In order. Their notebooks are as learners get them. */
  lessons: Lesson[];
  hasSolutions: boolean;
  warnings: string[];
}

/** The flags of `COURSE_OPTIONS`, and the variants that homework wants. */
type Options = { "no-solutions"?: boolean; "hide-code"?: boolean; order?: Order };

/** Runs the instructor's own notebooks. Gives those that ran, and why they make no course. */
export async function readLessons(
  words: string[],
  options: Options = {},
): Promise<{ lessons: Lesson[]; faults: string[] }> {
  const lessons: Lesson[] = [];
  const faults: string[] = [];
  for (const path of chooseNotebooks(words)) {
    try {
      lessons.push(await readLesson(path, !options["no-solutions"], options.order));
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      faults.push(error.message);
    }
  }
  // Verdicts and files go by their names alone, so in a course a name must mean one thing.
  faults.push(...nameClashes(lessons, "exercises"), ...nameClashes(lessons, "quizzes"));
  return { lessons, faults: [...faults, ...fileClashes(lessons)] };
}

/** Throws a ToolError if the lessons make no course. */
export async function courseOf(words: string[], options: Options = {}): Promise<Course> {
  const { lessons, faults } = await readLessons(words, options);
  const remedy = "Fix it, or name only the other lessons.";
  if (faults.length > 0) throw new ToolError([...faults.map(printable), remedy].join("\n"));

  const warnings = lessons.flatMap(({ name, warnings, exercises }) => {
    const faults = exercises.flatMap((use) =>
      use.faults.map((one) => `"${use.entry.name}": ${one}`)
    );
    return [...warnings, ...faults].map((warning) => `${name}.ipynb, ${warning}`);
  });
  lessons.forEach((lesson, index) => {
    lesson.notebook.cells = leadingTo(lesson.notebook.cells, lessons[index + 1]);
    lesson.hidesCode = options["hide-code"];
  });
  return { lessons, hasSolutions: !options["no-solutions"], warnings };
}

/** What the instructor should know before handing it out. */
export function describeCourse({ lessons, hasSolutions, warnings }: Course): string {
  return [
    `${counted(lessons.length, "lesson")}, ${hasSolutions ? "with" : "without"} solutions:`,
    ...lessons.flatMap(({ title, files }) => [
      `  ${title}`,
      ...[...files.values()].map((path) => `    includes ${path}`),
    ]),
    ...warnings.map((warning) => `warning: ${warning}`),
    NO_EXAM,
  ].map(printable).join("\n");
}

const KINDS = {
  exercises: { noun: "exercise", builtIn: { ...EXERCISES, ...PRACTICE } },
  quizzes: { noun: "quiz", builtIn: QUIZZES },
};

function nameClashes(lessons: Lesson[], kind: keyof typeof KINDS): string[] {
  const own = lessons.flatMap((lesson) =>
    lesson[kind].filter(({ gist }) => gist)
      .map((use) => ({ ...use, place: `${lesson.name}.ipynb, cell ${use.cell + 1}` }))
  );
  return [...Map.groupBy(own, ({ entry }) => entry.name)].flatMap(([name, [first, ...others]]) => {
    const subject = `The ${KINDS[kind].noun} "${name}" in ${first.place}`;
    if (Object.hasOwn(KINDS[kind].builtIn, name)) {
      return `${subject} has the name of one of the workshop's. Choose another.`;
    }
    const other = others.find(({ gist }) => gist !== first.gist);
    return other ? `${subject} has the name of another, in ${other.place}. Rename one.` : [];
  });
}

function fileClashes(lessons: Lesson[]): string[] {
  const own = lessons.flatMap(({ files }) => [...files]);
  const ours = own.map(([name]) => [name, join(ROOT, name)])
    .filter(([name, path]) => name.startsWith("data/") && existsSync(path));
  const files = [...own, ...ours];
  return [...Map.groupBy(files, ([name]) => name).values()].flatMap(([[, first], ...others]) => {
    const other = others.find(([, path]) => !readFileSync(path).equals(readFileSync(first)));
    return other ? `${first} and ${other[1]} would be one file in the site. Rename one.` : [];
  });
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
