// The class's results on the disk. docs/room.md describes the format.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { writeFile } from "../../lib/host/files.ts";
import { cannotWrite, ToolError } from "../project.ts";
import { isResults, type Results } from "./message.ts";

const FORMAT = { format: "confusion-lab/room", version: 1 };

/** By the learners' random ids. `latest` is the key of the task that each last answered. */
export type Class = Record<string, Results & { latest?: string }>;

export interface ResultsFile extends Disposable {
  path: string;
  /** What the file held when it was opened. */
  learners: Class;
  /** Replaces the file, whole or not at all. Calls that come during a write share the next one. */
  save(learners: () => Class): Promise<void>;
}

/** Opens the first of these files that no running room has open. */
export function openResults(...paths: string[]): ResultsFile {
  for (const path of paths) {
    const lock = lockFor(path);
    if (!lock) continue;
    using untilRead = new DisposableStack();
    untilRead.use(lock);
    const file = { path, learners: read(path), save: saverOf(path) };
    untilRead.move();
    return { ...file, [Symbol.dispose]: () => lock.close() };
  }
  throw new ToolError(
    `Another room is using ${paths[0]}. Stop it, or give --results another file.`,
  );
}

/** The system frees it when the process ends, also in a crash. */
function lockFor(path: string): Deno.FsFile | undefined {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const lock = Deno.openSync(`${path}.lock`, { write: true, create: true });
    if (lock.tryLockSync(true)) return lock;
    lock.close();
  } catch (error) {
    throw cannotWrite(dirname(path), error as Error);
  }
}

function read(path: string): Class {
  if (!existsSync(path)) return {};
  try {
    const { format, version, learners } = JSON.parse(Deno.readTextFileSync(path));
    if (format !== FORMAT.format) throw new Error("it is another kind of file");
    if (version !== FORMAT.version) throw new Error("a newer version of Confusion Lab wrote it");
    if (!Object.values(learners).every(isResults)) throw new Error("it is damaged");
    return learners;
  } catch (error) {
    throw new ToolError(
      `Cannot read a room's results from ${path}: ${(error as Error).message}.\n` +
        "It was left as it is. To start a new class, move it away or give --results another file.",
    );
  }
}

function saverOf(path: string): ResultsFile["save"] {
  let writing = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return (learners) =>
    waiting ??= writing = writing.catch(() => {}).then(() => {
      waiting = undefined;
      return writeFile(path, JSON.stringify({ ...FORMAT, learners: learners() }));
    });
}
