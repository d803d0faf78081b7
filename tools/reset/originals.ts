// An untouched copy of each lesson, for learners who have no Git. `deno task notebooks` writes it.
// It has the lesson's very bytes, so Git stores the two as one object.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Notebook } from "../notebooks/notebook.ts";

const FOLDER = join(import.meta.dirname!, "originals");
/** Not .ipynb, so that nobody opens one in Jupyter and works in it. */
const ENDING = ".original";

/** The lessons' file names, also of those that have been deleted from notebooks/. */
export function lessonFiles(): string[] {
  return readdirSync(FOLDER).filter((name) => name.endsWith(ENDING))
    .map((name) => `${basename(name, ENDING)}.ipynb`).sort();
}

export function originalPath(lesson: string): string {
  return join(FOLDER, basename(lesson, ".ipynb") + ENDING);
}

export function originalOf(lesson: string): Notebook {
  return JSON.parse(Deno.readTextFileSync(originalPath(lesson)));
}

/** Whether a notebook of this name is one of the workshop's lessons, and not an instructor's. */
export function isLesson(path: string): boolean {
  return existsSync(originalPath(path));
}

/** Whether it is a lesson, and not byte for byte its original. */
export function differsFromOriginal(path: string): boolean {
  return isLesson(path) &&
    Deno.readTextFileSync(originalPath(path)) !== Deno.readTextFileSync(path);
}
