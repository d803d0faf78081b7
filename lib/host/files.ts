import { DISK, openOnDisk } from "./disk.ts";
import type { FileStore, OpenFile, Path } from "./file_store.ts";

/** What a file is to hold. Pieces are asked for one at a time, so they need not all fit in memory. */
export type Contents = string | Uint8Array | Iterable<string> | AsyncIterable<string>;

/** Small pieces are gathered into about this many characters, as each write has its cost. */
const CHARACTERS_PER_WRITE = 65_536;

let installed: FileStore | undefined;

/** Keeps all files in `store` from now on. `undefined` goes back to the disk. */
export function setFileStore(store: FileStore | undefined): void {
  installed = store;
}

/** The installed store, or else the disk. */
export function files(): FileStore {
  return installed ?? DISK;
}

/** Opens a file to be read a part at a time. */
export async function openFile(source: Path | Blob): Promise<OpenFile> {
  if (source instanceof Blob) return openBlob(source);
  return installed ? openBlob(new Blob([await installed.read(source)])) : await openOnDisk(source);
}

function openBlob(blob: Blob): OpenFile {
  return {
    size: blob.size,
    stream: () => blob.stream(),
    slice: (start, end) => blob.slice(start, end).arrayBuffer(),
  };
}

/** Writes a file, which is then either whole or as it was before. */
export function writeFile(path: Path, contents: Contents): Promise<void> {
  return files().write(path, bytesOf(contents));
}

/** Contents as runs of bytes, with text in UTF-8. */
export async function* bytesOf(contents: Contents): AsyncGenerator<Uint8Array> {
  if (contents instanceof Uint8Array) return yield contents;
  const encoder = new TextEncoder();
  let text = "";
  for await (const piece of typeof contents === "string" ? [contents] : contents) {
    text += piece;
    // A piece may end in the first half of an emoji.
    if (text.length < CHARACTERS_PER_WRITE || /[\ud800-\udbff]/.test(text.at(-1)!)) continue;
    yield encoder.encode(text);
    text = "";
  }
  if (text) yield encoder.encode(text);
}

/** For messages: a path from the top of the disk. A store has no such top. */
export function fullPath(path: string): string {
  return installed ? path : process.getBuiltinModule("node:path").resolve(path);
}
