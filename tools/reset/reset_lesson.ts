import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeFile } from "../../lib/host/files.ts";
import { NOTEBOOKS, ROOT, ToolError } from "../project.ts";
import { readCells } from "./answers.ts";
import { originalPath } from "./originals.ts";
import { restore } from "./restore.ts";

export interface Reset {
  isChanged: boolean;
  hasAnswers: boolean;
  /** What was done, for the learner. */
  lines: string[];
}

let backups: string | undefined;

/** A folder for this run's copies, named after the local time. */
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

/** Restores one lesson. Answers in the lesson itself come before those in `earlier`. */
export async function resetLesson(
  file: string,
  { earlier, isWanted }: { earlier?: string; isWanted: (exercise: string) => boolean },
): Promise<Reset> {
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
    return { isChanged: false, hasAnswers, lines: [`${file} needs no restoring.`] };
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
  const lines = [`Restored ${file}`, ...details.map((line) => `  ${line}`)];
  return { isChanged: true, hasAnswers, lines };
}
