// What a room keeps on the disk: its key, and the class's results. docs/room.md has the format.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { writeFile } from "../../lib/host/files.ts";
import { isId, randomId } from "../../lib/workshop/room/progress.ts";
import { cannotWrite, ToolError } from "../project.ts";
import { isResults, type Results } from "./tasks.ts";

const FORMAT = { format: "confusion-lab/room", version: 1 };

/** The key in this file, which only its owner can read. A missing or damaged one is made anew. */
export function keptKey(path: string): string {
  return inFolderOf(path, () => {
    const kept = existsSync(path) && Deno.readTextFileSync(path).trim();
    const key = isId(kept) ? kept : randomId();
    // Written each time, as this also sets the mode of a file that was copied here.
    Deno.writeTextFileSync(path, `${key}\n`, { mode: 0o600 });
    return key;
  });
}

export interface ResultsFile {
  /** By their random ids. */
  learners: Map<string, Results>;
  /** Replaces the file, whole or not at all. Calls that come during a write share the next one. */
  save(): Promise<void>;
}

/** Opens the first of these files that no running room has open. */
export function openResults(...paths: string[]): ResultsFile & Disposable & { path: string } {
  for (const path of paths) {
    using untilRead = new DisposableStack();
    // The system frees the lock when the process ends, also in a crash.
    const open = (): Deno.FsFile => Deno.openSync(`${path}.lock`, { write: true, create: true });
    if (!inFolderOf(path, () => untilRead.use(open()).tryLockSync(true))) continue;
    const learners = read(path);
    return Object.assign(untilRead.move(), { path, learners, save: saverOf(path, learners) });
  }
  const advice = "Stop it, or give --results another file.";
  throw new ToolError(`Another room is using ${paths[0]}. ${advice}`);
}

function inFolderOf<Result>(path: string, write: () => Result): Result {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  } catch (error) {
    throw cannotWrite(dirname(path), error as Error);
  }
}

function read(path: string): ResultsFile["learners"] {
  if (!existsSync(path)) return new Map();
  try {
    const { format, version, learners } = JSON.parse(Deno.readTextFileSync(path));
    if (format !== FORMAT.format) throw new Error("it is another kind of file");
    if (version !== FORMAT.version) throw new Error("a newer version of Confusion Lab wrote it");
    if (!Object.values(learners).every(isResults)) throw new Error("it is damaged");
    return new Map(Object.entries(learners));
  } catch (error) {
    throw new ToolError(
      `Cannot read a room's results from ${path}: ${(error as Error).message}.\n` +
        "It was left as it is. To start a new class, move it away or give --results another file.",
    );
  }
}

function saverOf(path: string, learners: ResultsFile["learners"]): ResultsFile["save"] {
  let writing = Promise.resolve(), waiting: Promise<void> | undefined;
  return () =>
    waiting ??= writing = writing.catch(() => {}).then(() => {
      waiting = undefined;
      return writeFile(path, JSON.stringify({ ...FORMAT, learners: Object.fromEntries(learners) }));
    });
}
