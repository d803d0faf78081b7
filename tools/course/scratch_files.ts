import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { FileStore, Path } from "../../lib/host/file_store.ts";
import { files } from "../../lib/host/files.ts";
import { NOTEBOOKS } from "../project.ts";

/** In the site, every lesson can read the workshop's data, wherever its notebook lies. */
function amongOurs(path: Path): Path {
  return typeof path === "string" && /^\.\.\/data\b/.test(path) ? resolve(NOTEBOOKS, path) : path;
}

/** Reads the disk, and tells `onRead` of it. What is written stays in memory, as in the site. */
export function scratchFiles(onRead: (path: string) => void): FileStore {
  const disk = files();
  const written = new Map<string, Uint8Array<ArrayBuffer>>();
  const keyOf = (path: Path): string => path instanceof URL ? fileURLToPath(path) : resolve(path);
  return {
    async read(path) {
      if (written.has(keyOf(path))) return written.get(keyOf(path))!;
      const bytes = await disk.read(path).catch((error) =>
        disk.read(amongOurs(path)).catch(() => Promise.reject(error))
      );
      if (typeof path === "string") onRead(path);
      return bytes;
    },
    async write(path, pieces) {
      written.set(keyOf(path), await new Blob(await Array.fromAsync(pieces) as BlobPart[]).bytes());
    },
    makeFolder: () => Promise.resolve(),
    async list(folder) {
      const lists = [folder, amongOurs(folder)].map((one) => disk.list(one).catch(() => []));
      const onDisk = (await Promise.all(lists)).flat();
      const inMemory = [...written.keys()].filter((key) => dirname(key) === keyOf(folder));
      return [...new Set([...onDisk, ...inMemory.map((key) => basename(key))])];
    },
    remove: (path) => Promise.resolve(void written.delete(keyOf(path))),
  };
}
