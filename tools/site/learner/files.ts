// The lessons' data, and over it the files that the learner added or saved. All paths are full.
import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import type { Bytes } from "../kernel/messages.ts";
import { DATA_SCRIPT, loadScript } from "../start_worker.ts";
import { warn } from "./dom.ts";

/** Each hears of every change, in this tab or another, and whether a cell made it here. */
export const listeners: ((path: string, byCell: boolean) => void)[] = [];

const otherTabs = new BroadcastChannel("confusion-lab-files");
otherTabs.onmessage = ({ data }) => listeners.forEach((hear) => hear(data, false));

/** What the browser would not store. */
const unsaved = new Map<string, Bytes>();
let database: UseStore | undefined;

/** The learner's files. */
export async function own(): Promise<string[]> {
  const paths = await stored((store) => keys<string>(store)).catch(() => []);
  return [...new Set([...paths, ...unsaved.keys()])].sort();
}

/** The names in a folder. */
export async function list(folder: string): Promise<string[]> {
  const start = folder && `${folder}/`;
  const inside = [...Object.keys(await lessonData()), ...await own()]
    .filter((path) => path.startsWith(start));
  return [...new Set(inside.map((path) => path.slice(start.length).split("/")[0]))];
}

export async function read(path: string): Promise<Bytes | undefined> {
  const bytes = unsaved.get(path) ?? await stored((store) => get(path, store)).catch(() => {});
  if (bytes) return bytes;
  const base64 = (await lessonData())[path];
  return typeof base64 === "string" ? Uint8Array.fromBase64(base64) : undefined;
}

/** Without bytes, removes the file. */
export async function write(path: string, bytes?: Bytes, byCell = false): Promise<void> {
  const isStored = await stored((store) => bytes ? set(path, bytes, store) : del(path, store))
    .then(() => true, () => false);
  if (bytes && !isStored) {
    unsaved.set(path, bytes);
    warn(
      "This browser's storage is blocked or full, so your files last only until you leave " +
        "this page. To keep them, choose More > Save my work.",
    );
  } else unsaved.delete(path);
  for (const hear of listeners) hear(path, byCell);
  otherTabs.postMessage(path);
}

function lessonData(): Promise<Record<string, string>> {
  return loadScript(DATA_SCRIPT);
}

/** Rejects, and never throws, if the storage is blocked. */
async function stored<Result>(action: (store: UseStore) => Promise<Result>): Promise<Result> {
  return await action(database ??= createStore("confusion-lab-v1", "files"));
}
