// Which notebooks the words on a command line stand for.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { NOTEBOOKS, ToolError, typedPath } from "../project.ts";
import { isLesson } from "../reset/originals.ts";

/** Whether it is one of our lessons in its place. A copy elsewhere is an instructor's own. */
export function isOurs(path: string): boolean {
  return dirname(path) === NOTEBOOKS && isLesson(path);
}

/** The paths of the chosen notebooks, in the order given. With no choice, all in notebooks/. */
export function chooseNotebooks(words: string[]): string[] {
  const paths = words.length === 0 ? notebooksIn(NOTEBOOKS) : words.flatMap(notebooksFor);
  if (paths.length === 0) throw new ToolError(`There is no notebook in ${NOTEBOOKS}.`);
  // A page and its stored answers go by the notebook's name, and many disks ignore its case.
  const byName = Map.groupBy(paths, (path) => basename(path).toLowerCase());
  const [first, second] = [...byName.values()].find(({ length }) => length > 1) ?? [];
  if (second === undefined) return paths;
  throw new ToolError(
    first === second
      ? `${basename(first)} is chosen twice. Name each lesson once.`
      : `${first} and ${second} would have the same page. Rename one.`,
    2,
  );
}

function notebooksFor(word: string): string[] {
  const path = typedPath(word);
  if (!/^\d*$/.test(word) && existsSync(path)) {
    const found = statSync(path).isDirectory() ? notebooksIn(path) : [path].filter(isNotebook);
    if (found.length > 0) return found;
    if (/[./\\]/.test(word)) {
      throw new ToolError(
        `${path} is neither a notebook nor a folder with one. Name only .ipynb files: ` +
          "the data and scripts that their cells name are included automatically.",
        2,
      );
    }
  }
  if (/[/\\]/.test(word)) throw new ToolError(`There is no file or folder ${path}.`, 2);
  return word.includes(",") ? word.split(",").filter(Boolean).flatMap(notebooksFor) : [named(word)];
}

/** The one in notebooks/ with that number or name, or else with those words in its name. */
function named(word: string): string {
  const all = notebooksIn(NOTEBOOKS);
  const wanted = plain(word);
  const tests: ((name: string, path: string) => boolean)[] = /^\d+$/.test(word)
    ? [
      (name, path) => parseInt(name) === Number(word) && isOurs(path),
      (name) => parseInt(name) === Number(word),
    ]
    : [(name) => name === wanted, (name) => wanted !== "" && name.includes(wanted)];
  const matches = tests.map((test) => all.filter((path) => test(plain(basename(path)), path)))
    .find(({ length }) => length > 0);
  if (matches?.length === 1) return matches[0];
  const list = (matches ?? all).map((path) => `\n  ${basename(path, ".ipynb")}`).join("");
  throw new ToolError(
    matches
      ? `"${word}" fits more than one lesson:${list}`
      : `There is no lesson "${word}". Give a notebook's path, or choose from:${list}`,
    2,
  );
}

function plain(name: string): string {
  return name.toLowerCase().replace(/\.ipynb$/, "").replace(/[ _-]+/g, " ").trim();
}

/** In the order of their names, with 2 before 10. */
function notebooksIn(folder: string): string[] {
  return readdirSync(folder).filter((name) => !name.startsWith("."))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(folder, name)).filter(isNotebook);
}

function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}
