// deno task reset: puts lessons back as they were handed out, with the learner's answers in them.
import { existsSync } from "node:fs";
import { dirname, join, relative, win32 } from "node:path";
import { writeFile } from "../lib/host/files.ts";
import { exerciseOf } from "./notebooks/notebook.ts";
import { NOTEBOOKS, ROOT, runCommand, ToolError } from "./project.ts";
import { readCells } from "./reset/answers.ts";
import { inFolder, inStash } from "./reset/earlier_work.ts";
import { lessonFiles, originalOf, originalPath } from "./reset/originals.ts";
import { restore } from "./reset/restore.ts";

const LESSONS = lessonFiles();
const LIST = `The lessons:\n${LESSONS.map((file) => `  ${file}`).join("\n")}`;

const USAGE = `Restores lessons. Your answers stay, and a copy of what you had is kept.
If the lesson is open in JupyterLab, save it first.

  deno task reset 04                one lesson; or several, as in 1 2; or --all
  deno task reset 04 --blank        with every exercise blank again
  deno task reset 01 --without f1   with that one exercise blank again
  deno task reset --from FOLDER     after a new download: fetch your answers from the old folder
  deno task reset --from-stash      after git stash and git pull: fetch them from the stash

${LIST}`;

const RELOAD = `If the lesson is open in JupyterLab, that tab still shows the old copy:
  1. Choose File > Reload Notebook from Disk. If "File Changed" appears, click Revert, not Overwrite.
  2. Choose Kernel > Restart Kernel and Run All Cells.`;

const UNSAVED = "If JupyterLab shows something else, save the lesson there and run this again.";

const FLAGS = {
  all: { type: "boolean" },
  blank: { type: "boolean" },
  without: { type: "string", multiple: true, default: [] as string[] },
  from: { type: "string" },
  "from-stash": { type: "boolean" },
} as const;

/** The folder for this run's copies, once there is one. */
let backups: string | undefined;

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  if ([values.blank, values.from, values["from-stash"]].filter(Boolean).length > 1) {
    throw new ToolError("Use only one of --blank, --from and --from-stash.", 2);
  }

  const earlier = values.from ? inFolder(values.from) : values["from-stash"] && await inStash();
  let files = values.all ? LESSONS : [...new Set(positionals.map(lessonNamed))];
  if (files.length === 0) {
    if (!earlier) throw new ToolError(`Say which lesson to restore.\n\n${USAGE}`, 2);
    files = LESSONS.filter((file) => earlier.notebooks.has(file));
    if (files.length === 0) console.log(`There is no lesson in ${earlier.place}.`);
  }
  requireExercises(values.without, files);

  const isWanted = (exercise: string) => !values.blank && !values.without.includes(exercise);
  const resets = [];
  for (const file of files) {
    const text = earlier ? earlier.notebooks.get(file) : undefined;
    resets.push({ file, ...await resetLesson(file, text, isWanted) });
  }

  if (earlier) {
    const others = [...earlier.notebooks.keys()].filter((file) => !LESSONS.includes(file));
    const rest = ["any cells and files that you added", ...others].join(", ");
    if (earlier.notebooks.size > 0) console.log(`\nStill only in ${earlier.place}: ${rest}.`);
  }
  if (resets.some(({ isChanged }) => isChanged)) console.log(`\n${RELOAD}`);
  else if (!earlier) console.log(UNSAVED);
  const number = resets.find(({ hasAnswers }) => hasAnswers)?.file.split("_")[0];
  if (number) console.log(`If your answer causes the problem: deno task reset ${number} --blank`);
});

/** The lesson that a number, a file name or the start of one stands for. */
function lessonNamed(typed: string): string {
  const name = win32.basename(typed).toLowerCase().replace(/,$/, "");
  const start = /^\d+$/.test(name) ? `${name.padStart(2, "0")}_` : name;
  const matches = LESSONS.filter((file) => file.startsWith(start));
  if (name !== "" && matches.length === 1) return matches[0];
  throw new ToolError(`There is no lesson "${typed}", so nothing was changed.\n\n${LIST}`, 2);
}

function requireExercises(names: string[], files: string[]): void {
  const cells = files.flatMap((file) => originalOf(file).cells);
  const known = cells.flatMap((cell) => exerciseOf(cell) ?? []);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const choices = known.map((name) => `"${name}"`).join(", ");
  throw new ToolError(`There is no exercise "${unknown}" here. Choose from ${choices}.`, 2);
}

/** Restores one lesson. Answers in the lesson itself come before those in `earlier`. */
async function resetLesson(
  file: string,
  earlier: string | undefined,
  isWanted: (exercise: string) => boolean,
): Promise<{ isChanged: boolean; hasAnswers: boolean }> {
  const path = join(NOTEBOOKS, file);
  // The copy is made of these bytes, since another reset may have replaced the file by then.
  const bytes = existsSync(path) ? await Deno.readFile(path) : undefined;
  const current = bytes && new TextDecoder().decode(bytes);
  const original = await Deno.readTextFile(originalPath(file));
  const sources = [current, earlier].filter((text) => text !== undefined).map(readCells);
  const cells = sources.flatMap(({ cells }) => cells);
  const { text, carried, setAside } = await restore(original, cells, isWanted);
  const hasAnswers = carried.length > 0;
  if (text === current) {
    console.log(`${file} needs no restoring.`);
    return { isChanged: false, hasAnswers };
  }

  let copy: string | undefined;
  try {
    await Deno.mkdir(NOTEBOOKS, { recursive: true });
    if (bytes && current !== original) {
      await writeFile(copy = join(backups ??= newBackupFolder(), file), bytes);
    }
    await writeFile(path, text);
  } catch (error) {
    throw new ToolError(
      `${file} was left as it is: ${(error as Error).message}\n` +
        "Check that the disk has room, and that you may write to the project's folder.",
    );
  }

  const quoted = (name: string) => JSON.stringify(name);
  const details = [
    sources.some(({ isDamaged }) => isDamaged) && "Your file was damaged; answers may be missing.",
    `Answers carried over: ${carried.map(quoted).join(", ") || "none"}.`,
    ...setAside.map(({ exercise, reason }) =>
      `Your answer to ${quoted(exercise)} is now text at the end of the lesson: ${reason}.`
    ),
    copy && `All that you had is in ${relative(ROOT, copy)}`,
  ].filter(Boolean);
  console.log([`Restored ${file}`, ...details].join("\n  "));
  return { isChanged: true, hasAnswers };
}

/** Named after the local time. */
function newBackupFolder(): string {
  const now = Temporal.Now.plainDateTimeISO().toString({ smallestUnit: "second" });
  const first = join(NOTEBOOKS, "backups", now.replace("T", "_").replaceAll(":", "-"));
  Deno.mkdirSync(dirname(first), { recursive: true });
  // Making a folder fails if it is there, so two resets at once never get the same one.
  for (let number = 1;; number++) {
    const folder = number === 1 ? first : `${first}_${number}`;
    try {
      Deno.mkdirSync(folder);
      return folder;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}
