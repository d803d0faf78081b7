// One lesson of a course: what it asks, and the files that go with it.
import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, posix, resolve } from "node:path";
import { EXERCISES, PRACTICE, QUIZZES } from "../../lib/workshop/lessons.ts";
import { variantOf } from "../../lib/workshop/practice.ts";
import { SEAT_FILE } from "../../lib/workshop/room/progress.ts";
import { codeOf, hasTag, type Notebook, proseOf, readNotebook } from "../notebooks/notebook.ts";
import { NOTEBOOKS, ToolError } from "../project.ts";
import type { Source } from "../site/build_site.ts";
import { moduleNamed } from "../site/kernel/modules.ts";
import { exerciseEntry, quizEntry } from "./catalogue.ts";
import { isOurs } from "./choose.ts";
import type { Order } from "./questions.ts";
import { type Rehearsal, rehearse } from "./rehearsal.ts";
import {
  answersInSight,
  hasTodo,
  holdsSolution,
  restoreBlanks,
  STARTER,
  withoutSolutions,
} from "./solutions.ts";

export interface Lesson extends Source, Pick<Rehearsal, "exercises" | "quizzes" | "warnings"> {
  /** The notebook's, without .ipynb. */
  name: string;
  /** Plain text. */
  title: string;
  /** Whether it has anything of an instructor's, and so was run. */
  isOwn: boolean;
}

/**
 * Throws a ToolError that names the cell, if an instructor's notebook does not run to its end, or
 * if it should have no solutions and would give one away.
 */
export async function readLesson(
  path: string,
  hasSolutions: boolean = true,
  order?: Order,
): Promise<Lesson> {
  const notebook = await readNotebook(path);
  if (hasSolutions) return await lessonOf(path, notebook, order);

  const refuse = (leaks: string[]): void => {
    if (leaks.length === 0) return;
    const more = leaks.map((leak) => ` ${leak}`).join("");
    throw new ToolError(`${path} cannot be published without solutions.${more}`);
  };
  const { restored, leaks } = restoreBlanks(notebook.cells, isOurs(path));
  refuse(leaks);
  const lesson = await lessonOf(path, notebook);
  refuse(answersInSight(notebook.cells, lesson.exercises));
  notebook.cells = withoutSolutions(notebook.cells);
  lesson.warnings.push(...restored);
  // A script that goes with the lesson may hold a solution under any name.
  const scripts = [...lesson.files.values()];
  const withholds = (file: string): boolean =>
    scripts.includes(file) || holdsSolution(Deno.readTextFileSync(file));
  return { ...lesson, withholds };
}

async function lessonOf(path: string, notebook: Notebook, order?: Order): Promise<Lesson> {
  const { cells } = notebook;
  const name = basename(path, ".ipynb");
  const lesson = { path, notebook, name, title: titleOf(cells.map(proseOf).join("\n")) ?? name };
  const code = cells.map(codeOf);
  // Its stored output tells of the instructor's own place in a room.
  cells.forEach((cell, index) => /\bjoinRoom\(/.test(code[index]) && (cell.outputs = []));
  // An instructor may also add an exercise or a script to one of ours.
  const hasAdditions = cells.some((cell) => hasTag(cell, STARTER)) ||
    code.some((one) => /\bawait (check|practice|quiz)\(\s*[^\s"'`]|from ["']\.\//.test(one));
  if (isOurs(path) && !hasAdditions) {
    return { ...lesson, ...builtInUses(name, code), isOwn: false, files: new Map(), warnings: [] };
  }

  const { exercises, quizzes, outputs, reads, warnings } = await rehearse(path, cells, order);
  cells.forEach((cell, index) => {
    // The stored outputs may be missing, or be those of the instructor's own answers.
    if (outputs[index] && !hasTag(cell, "readiness")) cell.outputs = outputs[index];
    const exercise = exercises.find((use) => use.cell === index)?.entry.name;
    if (cell.cell_type === "code") cell.metadata = { ...cell.metadata, exercise };
  });
  for (const read of reads.filter(isAbsolute)) {
    warnings.push(`The site cannot read ${read}. Put it beside the notebook, and name it alone.`);
  }
  // A learner's answer may read a file that the blank one does not.
  const named = code.filter((_, index) => outputs[index])
    .flatMap((one) => [...one.matchAll(/(["'`])([^"'`\n]+\.\w+)\1/g)].map(([, , text]) => text));
  const files = filesBeside(path, [...reads, ...named]);
  return { ...lesson, isOwn: true, exercises, quizzes, files, warnings };
}

function titleOf(prose: string): string | undefined {
  return prose.replace(/```.*?```/gs, "").match(/^# +(.*\S)/m)?.[1].replace(/\\(.)|`|\*\*/g, "$1");
}

/** The workshop's lessons name their exercises and quizzes, so they need not run. */
export function builtInUses(lesson: string, code: string[]): Pick<Lesson, "exercises" | "quizzes"> {
  const calls = (callee: string, known: object): { cell: number; name: string }[] =>
    code.flatMap((one, cell) =>
      [...one.matchAll(new RegExp(`\\b(?:${callee})\\(\\s*(["'\`])(.+?)\\1`, "g"))]
        .map(([, , name]) => ({ cell, name })).filter(({ name }) => Object.hasOwn(known, name))
    );
  const answered = "It has no TODO, so learners would get your answer. To blank it and keep a " +
    `copy: deno task reset ${lesson.slice(0, 2)} --blank`;
  return {
    exercises: calls("check|practice", { ...EXERCISES, ...PRACTICE }).map(({ cell, name }) => ({
      cell,
      entry: exerciseEntry(EXERCISES[name] ?? variantOf(PRACTICE[name], 1)),
      ...hasTodo(code[cell])
        ? { verdict: "blank", faults: [] }
        : { verdict: "wrong", faults: [answered] },
    })),
    quizzes: calls("quiz", QUIZZES)
      .map(({ cell, name }) => ({ cell, entry: quizEntry({ name, questions: QUIZZES[name] }) })),
  };
}

/** Those of the names that are files. In the site, every lesson runs in notebooks/. */
function filesBeside(notebook: string, names: string[]): Source["files"] {
  const isShipped = (name: string, path: string): boolean => {
    if (isAbsolute(name) || name.endsWith(".ipynb") || moduleNamed(name)) return false;
    if (basename(name) === SEAT_FILE) return false;
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  };
  return new Map(
    names.flatMap((name) => [
      ...name.startsWith("../data/") ? [[name, resolve(NOTEBOOKS, name)]] : [],
      [name, resolve(dirname(notebook), name)],
    ])
      .filter(([name, path]) => isShipped(name, path))
      .map(([name, path]) => [posix.join("/notebooks", name.replaceAll("\\", "/")).slice(1), path]),
  );
}
