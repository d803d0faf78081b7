// Files on Deno: read a part at a time, and written whole or not at all.
import { FileError, type FileStore, type OpenFile, type Path } from "./file_store.ts";

/** The disk. */
export const DISK: FileStore = {
  read: (path) => attempt(path, () => Deno.readFile(path)),
  write,
  makeFolder: (path) => attempt(path, () => Deno.mkdir(path, { recursive: true })),
  list: (path) => attempt(path, () => Array.fromAsync(Deno.readDir(path), ({ name }) => name)),
  remove: (path) => attempt(path, () => Deno.remove(path)),
};

/** A file on the disk, which need not fit in memory. */
export async function openOnDisk(path: Path): Promise<OpenFile> {
  const info = await attempt(path, () => Deno.stat(path));
  if (info.isDirectory) throw new FileError(path, "it is a folder");
  const open = (): Promise<Deno.FsFile> => attempt(path, () => Deno.open(path));
  if (info.isFile) (await open()).close();
  return {
    size: info.isFile ? info.size : undefined,
    stream(): ReadableStream<Uint8Array> {
      const opening = open();
      return new ReadableStream({
        async pull(stream): Promise<void> {
          const file = await opening, buffer = new Uint8Array(2 ** 20);
          const count = await file.read(buffer);
          if (count !== null) return stream.enqueue(buffer.subarray(0, count));
          file.close();
          stream.close();
        },
        cancel: async () => (await opening).close(),
        // A file's next piece is read while this one is parsed. A pipe's might never come.
      }, { highWaterMark: info.isFile ? 1 : 0 });
    },
    async slice(start, end): Promise<ArrayBuffer> {
      const file = await open(), bytes = new Uint8Array(Math.min(end, info.size) - start);
      try {
        await file.seek(start, Deno.SeekMode.Start);
        for (let done = 0; done < bytes.length;) {
          done += await file.read(bytes.subarray(done)) ?? bytes.length;
        }
        return bytes.buffer;
      } finally {
        file.close();
      }
    },
  };
}

/** Writes a hidden draft beside the file, and renames it once it is whole. */
async function write(path: Path, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  const old = await attempt(path, () => Deno.stat(path)).catch(() => undefined);
  if (old?.isDirectory) throw new FileError(path, "it is a folder");
  // A device or a pipe cannot be replaced, only written to.
  if (old && !old.isFile) return await writeInPlace(path, pieces);
  // A rename asks only the folder's leave, so the file's own is asked here.
  if (old?.mode && !(old.mode & 0o222)) throw new FileError(path, "it is read-only");
  if (old) await attempt(path, async () => (await Deno.open(path, { write: true })).close());

  const target = await attempt(path, () => old ? Deno.realPath(path) : plainPath(path));
  const { basename, dirname, join } = process.getBuiltinModule("node:path");
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${crypto.randomUUID()}`);
  const discard = (): void => {
    try {
      Deno.removeSync(draft);
    } catch { /* It was never made, or is gone already. */ }
  };
  const stopWatching = onInterrupt(discard);
  try {
    const file = await attempt(path, () => openDraft(draft, old?.mode ?? undefined));
    if (!file) return await writeInPlace(path, pieces);
    try {
      await pour(path, pieces, file);
      await attempt(path, () => file.sync());
    } finally {
      file.close();
    }
    await attempt(path, () => Deno.rename(draft, target));
  } catch (error) {
    discard();
    throw error;
  } finally {
    stopWatching();
  }
}

/**
 * Gives nothing if Deno's permissions allow no draft, as with --allow-write alone. It does not
 * wait, so that no interruption can come between asking for the file and having it.
 */
function openDraft(draft: string, mode?: number): Deno.FsFile | undefined {
  try {
    return Deno.openSync(draft, { read: true, write: true, createNew: true, mode });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotCapable)) throw error;
  }
}

async function writeInPlace(path: Path, pieces: AsyncIterable<Uint8Array>): Promise<void> {
  const options = { write: true, create: true, truncate: true };
  const file = await attempt(path, () => Deno.open(path, options));
  await pour(path, pieces, file).finally(() => file.close());
}

async function pour(path: Path, pieces: AsyncIterable<Uint8Array>, to: Deno.FsFile): Promise<void> {
  for await (const bytes of pieces) {
    for (let done = 0; done < bytes.length;) {
      done += await attempt(path, () => to.write(bytes.subarray(done)));
    }
  }
}

function plainPath(path: Path): string {
  return typeof path === "string" ? path : process.getBuiltinModule("node:url").fileURLToPath(path);
}

/** Gives the action's result, or its failure as a FileError about `path`. */
async function attempt<T>(path: Path, action: () => T | Promise<T>): Promise<T> {
  if (!globalThis.Deno) throw new FileError(path, "only Deno can reach the disk");
  try {
    return await action();
  } catch (cause) {
    const isMissing = cause instanceof Deno.errors.NotFound;
    // After the error's number, Deno names the call and the draft.
    const [reason] = (cause as Error).message.split(" (os error");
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
  const signals = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) process[method](signal, passOn);
  (method === "on" ? addEventListener : removeEventListener)("unload", tidyAll);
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
