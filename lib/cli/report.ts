// `confusion report` and `confusion compare`: where the files come from, and where the result goes.
import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import process from "node:process";
import { OPTIONS, type Options, type ReadOptions } from "../data/options.ts";
import type { Source } from "../data/types.ts";
import { documentOf, type Format } from "../display/document.ts";
import { FileError } from "../host/file_store.ts";
import { bytesOf, type Contents, writeFile } from "../host/files.ts";
import { standardInput } from "../host/runtime.ts";
import { printable } from "../text/format.ts";
import { failuresOf } from "../report/gates.ts";
import { withFlags } from "./flags.ts";
import { judge } from "./judge.ts";
import { userPath } from "./user_path.ts";

const BY_EXTENSION: Record<string, Format> = {
  ".json": "json",
  ".md": "markdown",
  ".csv": "csv",
  ".html": "html",
  ".htm": "html",
};

/** Judges the file or files and writes the result. Says whether it passes the gates that are set. */
export async function writeReport(
  files: string[],
  { format: chosen, output: typed = "-", ...flags }: Options & { format?: Format; output?: string },
): Promise<boolean> {
  const output = typed === "-" ? undefined : userPath(typed);
  const format = chosen ?? BY_EXTENSION[extname(typed).toLowerCase()] ?? "text";
  const others = Object.entries(flags).filter(([name]) => OPTIONS[name].kind === "file");
  const inputs = [...files, ...others.map(([, path]) => String(path))];
  if (output !== undefined) checkOutput(output, inputs);
  for (const [name, path] of others) Reflect.set(flags, name, sourceAt(String(path)));

  const { onProgress, clear } = readingProgress();
  const resample = format !== "csv" || flags.require !== undefined;
  const host = { names: namesOf(files), inWords: withFlags, onProgress, resample };
  const judged = await judge(files.map(sourceAt), flags, host).finally(clear);
  const { result, read, subject } = judged();

  // The reader's notes go to standard error, so a terminal would show them twice.
  if (format === "text" && output === undefined) result.notes.splice(0, read.notes.length);
  await writeOutput(await documentOf(result, format, subject), output);

  // Every format but CSV names the columns itself.
  const notes = read.notes.filter(({ code }) => code !== "columns" || format === "csv");
  for (const note of notes) console.error("%s", `note: ${printable(withFlags(note))}`);
  const failures = failuresOf(result);
  for (const failure of failures) console.error("%s", failure);
  return failures.length === 0;
}

function sourceAt(path: string): Source {
  return path === "-" ? standardInput() : userPath(path);
}

/** Without their folders, which a report that is passed on should not give away, if they differ so. */
function namesOf(files: string[]): string[] {
  const names = files.map((file) => file === "-" ? "standard input" : basename(file));
  if (new Set(names).size === names.length) return names;
  const longer = files.map((file, i) => join(basename(dirname(resolve(userPath(file)))), names[i]));
  return new Set(longer).size === 1 ? names : longer;
}

/** Refuses a place that cannot or must not be written, before any time goes into reading. */
function checkOutput(output: string, inputs: string[]): void {
  const existing = statOf(output);
  if (existing?.isDirectory()) {
    throw new Error(`--output ${output} is a folder. Name a file in it.`);
  }
  if (!statOf(dirname(output))?.isDirectory()) {
    throw new Error(`Cannot write ${output}: there is no such folder. Make it, or choose another.`);
  }
  for (const input of inputs.map((path) => path === "-" ? "/dev/stdin" : userPath(path))) {
    const source = statOf(input);
    if (!existing?.isFile() || !source?.isFile()) continue;
    // A link, or another letter case, may name the same file.
    const isSame = existing.ino
      ? existing.ino === source.ino && existing.dev === source.dev
      : realpathSync(output) === realpathSync(input);
    if (!isSame) continue;
    throw new Error(`--output ${output} would overwrite the input. Choose another name.`);
  }
}

/** Writes to standard output, or to a file that is then either whole or as it was before. */
async function writeOutput(contents: Contents, output?: string): Promise<void> {
  if (output === undefined) return await writeToStdout(contents);
  try {
    await writeFile(output, contents);
  } catch (cause) {
    if (!(cause instanceof FileError)) throw cause;
    throw new Error(`Cannot write ${output}: ${cause.reason}. Nothing was changed.`, { cause });
  }
}

async function writeToStdout(contents: Contents): Promise<void> {
  process.stdout.on("error", () => {}); // Each write is told too.
  for await (const bytes of bytesOf(contents)) {
    const error = await new Promise((resolve) => process.stdout.write(bytes, resolve));
    if (Object(error).code === "EPIPE") return; // `| head` has seen enough.
    if (error) throw error;
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Shows on a terminal how far a read has come, once it has taken half a second. */
function readingProgress(): { onProgress: ReadOptions["onProgress"]; clear(): void } {
  let due = performance.now() + 500;
  let isShown = false;
  // Spaces and a carriage return do the erasing, so that this suits any terminal, and NO_COLOR.
  const draw = (line: string): void => void process.stderr.write(`${line.padEnd(40)}\r`);
  return {
    onProgress({ bytes, totalBytes }): void {
      if (performance.now() < due || !process.stderr.isTTY) return;
      due = performance.now() + 100;
      isShown = true;
      const share = totalBytes ? ` (${Math.floor(100 * bytes / totalBytes)}%)` : "";
      draw(`Reading: ${Math.round(bytes / 1e6)} MB${share}`);
    },
    clear: () => isShown ? draw("") : undefined,
  };
}
