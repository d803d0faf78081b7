// All of a learner's work as one file. docs/site.md describes the format.
import type { Bytes } from "../kernel/messages.ts";
import { type Answers, KINDS, type Records } from "./answers.ts";

/** How the file's name begins. */
export const WORK_FILE = "confusion-lab-work";

const FORMAT_VERSION = 1;

export interface Work {
  /** By lesson, by kind and by name, as in the browser's storage. */
  lessons: Record<string, { [Kind in keyof Records]?: Record<string, Records[Kind]> }>;
  /** In base64, by full path. */
  files: Record<string, string>;
}

/** The places that a browser keeps work in. */
export interface Keeper {
  answersTo(lesson: string): Answers;
  own(): Promise<string[]>;
  read(path: string): Promise<Bytes | undefined>;
  write(path: string, bytes: Bytes): Promise<void>;
}

/** One thing that loading would put into the browser. */
export interface Change {
  /** What it would replace, in words, if anything. */
  replaces?: string;
  apply(): unknown;
}

/** The polyfill of the built-in one would take too much memory for a large file. */
function toBase64(bytes: Bytes): string {
  // In pieces, since a call takes only so many arguments. Three bytes make four letters.
  const step = 3 * 8192;
  return Array.from(
    { length: Math.ceil(bytes.length / step) },
    (_, i) => btoa(String.fromCharCode(...bytes.subarray(i * step, (i + 1) * step))),
  ).join("");
}

export async function writeWork(keeper: Keeper, lessonNames: string[]): Promise<string> {
  const lessons = Object.fromEntries(lessonNames.map((lesson) => {
    const answers = keeper.answersTo(lesson);
    const kinds = KINDS.map((kind) => [kind, Object.fromEntries(answers.all(kind))]);
    return [lesson, Object.fromEntries(kinds)];
  }));
  const files: Work["files"] = {};
  for (const path of await keeper.own()) files[path] = toBase64((await keeper.read(path))!);
  const work = { format: WORK_FILE, formatVersion: FORMAT_VERSION, lessons, files };
  return `${JSON.stringify(work, null, 1)}\n`;
}

const FITS: { [Kind in keyof Records]: (record: Records[Kind]) => boolean } = {
  cell: ({ source }) => typeof source === "string",
  exercise: ({ verdict }) => verdict === "correct" || verdict === "wrong",
  quiz: ({ choice }) => Number.isInteger(choice),
  run: ({ source, said = "" }) => typeof source === "string" && typeof said === "string",
};

/** Throws an error that tells the learner what is wrong with the file. */
export function readWork(text: string): Work {
  if (!text.slice(0, 100).includes(`"${WORK_FILE}"`)) {
    throw new Error(`It is not a file from "Save my work". Those are named ${WORK_FILE}….json.`);
  }
  let isNewer = false;
  try {
    const work: Work & { formatVersion: number } = JSON.parse(text);
    isNewer = work.formatVersion > FORMAT_VERSION;
    const isWhole = Object.values(work.files).every((one) => atob(one).length >= 0) &&
      Object.values(work.lessons).every((kinds) =>
        KINDS.every((kind) => Object.values(kinds[kind] ?? {}).every(FITS[kind]))
      );
    if (isWhole && !isNewer) return work;
  } catch { /* It was cut short, or edited. */ }
  throw new Error(
    isNewer
      ? "A newer version of this site saved it. Load it there, or ask for the newer site."
      : "It is damaged or incomplete. Copy it again, or save your work again where you did it.",
  );
}

/** What the file has and the browser has not. Nothing is changed yet. */
export async function changesBy(work: Work, keeper: Keeper): Promise<Change[]> {
  const changes = Object.entries(work.lessons)
    .flatMap(([lesson, kinds]) => changesTo(keeper.answersTo(lesson), kinds));
  const own = await keeper.own();
  for (const [path, base64] of Object.entries(work.files)) {
    const here = own.includes(path) ? await keeper.read(path) : undefined;
    if (here && toBase64(here) === base64) continue;
    changes.push({
      replaces: here && `the file ${path.replace(/^notebooks\//, "")}`,
      apply: () => keeper.write(path, Uint8Array.fromBase64(base64)),
    });
  }
  return changes;
}

function changesTo(answers: Answers, kinds: Work["lessons"][string]): Change[] {
  const { cell = {}, exercise = {}, quiz = {}, run = {} } = kinds;
  const cells = Object.entries(cell).flatMap(([key, edit]): Change[] => {
    const here = answers.get("cell", key);
    if (here?.source === edit.source) return [];
    const name = key.match(/^exercise:(.*)/)?.[1];
    const firstWords = here?.source.trim().split("\n")[0].slice(0, 40);
    const what = name ? `the exercise "${name}"` : `the cell that begins "${firstWords}"`;
    const newer = (here?.time ?? 0) > (edit.time ?? 0) ? "in this browser" : "in the file";
    const age = here?.time || edit.time ? ` (newer ${newer})` : "";
    const apply = (): void => {
      answers.set("cell", key, edit);
      answers.set("run", key, run[key]);
      // The verdict goes with the code, but a pass is never taken away.
      const [theirs, ours] = [exercise[name!], answers.get("exercise", name!)];
      if (theirs) {
        answers.set("exercise", name!, { ...theirs, passed: theirs.passed || !!ours?.passed });
      }
    };
    return [{ replaces: here && `${answers.lesson}: ${what}${age}`, apply }];
  });
  const passes = Object.entries(exercise).flatMap(([name, result]): Change[] => {
    const here = answers.get("exercise", name);
    if (here && (here.passed || !result.passed)) return [];
    return [{
      apply: () => answers.set("exercise", name, { ...here ?? result, passed: result.passed }),
    }];
  });
  // Only a first choice counts, so one that was made here stands.
  const choices = Object.entries(quiz).filter(([name]) => !answers.get("quiz", name))
    .map(([name, choice]) => ({ apply: () => answers.set("quiz", name, choice) }));
  return [...passes, ...cells, ...choices];
}
