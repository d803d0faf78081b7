// Files on Deno and on Node: read a part at a time, and written whole or not at all.
import { FileError, type FileStore, type OpenFile, type Path } from "./file_store.ts";
import { isBrowser } from "./runtime.ts";

// Asked for when needed, since an import of it would break a bundle for the browser.
const nodeFs = () => process.getBuiltinModule("node:fs");
const fs = () => nodeFs().promises;

/** The disk. */
export const DISK: FileStore = {
  // As plain bytes: a Buffer's `slice` would not copy them.
  read: (path) => attempt(path, async () => new Uint8Array(await fs().readFile(path))),
  write,
  makeFolder: (path) => attempt(path, async () => void await fs().mkdir(path, { recursive: true })),
  list: (path) => attempt(path, () => fs().readdir(path)),
  remove: (path) => attempt(path, () => fs().unlink(path)),
};

/** A file on the disk, which need not fit in memory. */
export async function openOnDisk(path: Path): Promise<OpenFile> {
  const info = await attempt(path, () => fs().stat(path));
  if (info.isDirectory()) throw new FileError(path, "it is a folder");
  const open = () => attempt(path, () => fs().open(path));
  if (info.isFile()) await (await open()).close();
  return {
    size: info.isFile() ? info.size : undefined,
    stream(): ReadableStream<Uint8Array> {
      const opening = open();
      return new ReadableStream({
        async pull(stream): Promise<void> {
          const file = await opening, buffer = new Uint8Array(2 ** 20);
          const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
          if (bytesRead > 0) return stream.enqueue(buffer.subarray(0, bytesRead));
          await file.close();
          stream.close();
        },
        cancel: async () => (await opening).close(),
        // A file's next piece is read while this one is parsed. A pipe's might never come.
      }, { highWaterMark: info.isFile() ? 1 : 0 });
    },
    async slice(start, end): Promise<ArrayBuffer> {
      const file = await open(), bytes = new Uint8Array(Math.min(end, info.size) - start);
      try {
        for (let done = 0; done < bytes.length;) {
          const { bytesRead } = await file.read(bytes, done, bytes.length - done, start + done);
          done += bytesRead || bytes.length;
        }
        return bytes.buffer;
      } finally {
        await file.close();
      }
    },
  };
}

/** Writes a hidden draft beside the file, and renames it once it is whole. */
async function write(path: Path, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  const old = await attempt(path, () => fs().stat(path)).catch(() => undefined);
  if (old?.isDirectory()) throw new FileError(path, "it is a folder");
  // A device or a pipe cannot be replaced, only written to.
  if (old && !old.isFile()) return await pour(path, pieces, path);
  // A rename asks only the folder's leave, so the file's own is asked here.
  if (old?.mode && !(old.mode & 0o222)) throw new FileError(path, "it is read-only");
  if (old) await attempt(path, async () => (await fs().open(path, "a")).close());

  // Another program may have removed the file meanwhile.
  const asNew = (): string => plainPath(path);
  const target = await attempt(path, () => old ? fs().realpath(path).catch(asNew) : asNew());
  const { basename, dirname, join } = process.getBuiltinModule("node:path");
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${crypto.randomUUID()}`);
  const discard = (): void => {
    try {
      nodeFs().unlinkSync(draft);
    } catch { /* It was never made, or is gone already. */ }
  };
  const stopWatching = onInterrupt(discard);
  try {
    const hasDraft = await attempt(path, () => makeDraft(draft, old?.mode));
    await pour(path, pieces, hasDraft ? draft : path);
    if (hasDraft) await attempt(path, () => fs().rename(draft, target));
  } catch (error) {
    discard();
    throw error;
  } finally {
    stopWatching();
  }
}

/**
 * Gives false if Deno's permissions allow no draft, as with --allow-write alone. It does not wait,
 * so that no interruption can come between asking for the file and having it.
 */
function makeDraft(draft: string, mode?: number): boolean {
  try {
    nodeFs().closeSync(nodeFs().openSync(draft, "wx+", mode && mode & 0o777));
    return true;
  } catch (error) {
    if ((error as Error).name === "NotCapable") return false;
    throw error;
  }
}

/** Writes into `to`, and names `path` in an error. */
async function pour(path: Path, pieces: AsyncIterable<Uint8Array>, to: Path): Promise<void> {
  // A draft that an interruption has removed must not be made again.
  const file = await attempt(path, () => fs().open(to, to === path ? "w" : "r+"));
  try {
    for await (const bytes of pieces) {
      for (let done = 0; done < bytes.length;) {
        done += (await attempt(path, () => file.write(bytes.subarray(done)))).bytesWritten;
      }
    }
    if (to !== path) await attempt(path, () => file.sync());
  } finally {
    await file.close();
  }
}

function plainPath(path: Path): string {
  return typeof path === "string" ? path : process.getBuiltinModule("node:url").fileURLToPath(path);
}

/** Gives the action's result, or its failure as a FileError about `path`. */
async function attempt<T>(path: Path, action: () => T | Promise<T>): Promise<T> {
  if (isBrowser()) throw new FileError(path, "a browser cannot reach the disk");
  try {
    return await action();
  } catch (cause) {
    const { code, message } = cause as Error & { code?: string };
    const isMissing = code === "ENOENT";
    // Around the reason stand the error's code, the call and the draft's name.
    const [reason] = message.replace(/^E[A-Z]+: /, "").split(/, \w+(?: '|$)| \(os error/);
    throw new FileError(path, isMissing ? "there is no such file" : reason, { isMissing, cause });
  }
}

const pending = new Set<() => void>();

/**
 * Calls `tidy` if the process is told to end (Ctrl-C, `kill`, a closed terminal) or exits, and then
 * lets it end as it would have. Returns a function that calls this off.
 */
export function onInterrupt(tidy: () => void): () => void {
  if (pending.size === 0) listen("on");
  pending.add(tidy);
  return () => {
    if (pending.delete(tidy) && pending.size === 0) listen("off");
  };
}

function listen(method: "on" | "off"): void {
  const signals = process.platform === "win32" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) process[method](signal, passOn);
  if (!globalThis.Deno) process[method]("exit", tidyAll);
  else (method === "on" ? addEventListener : removeEventListener)("unload", tidyAll);
}

function tidyAll(): void {
  for (const tidy of pending) tidy();
  pending.clear();
  listen("off");
}

/** Listening has kept the signal from ending the process, so it is sent again, unheard. */
function passOn(signal: string): void {
  tidyAll();
  process.kill(process.pid, signal);
}
