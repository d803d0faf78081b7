/// <reference lib="dom" />
import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import type { FileReply, FileRequest } from "../kernel/messages.ts";
import { DATA_SCRIPT, loadScript } from "../start_worker.ts";
import { warn } from "./dom.ts";
import { fullPath } from "./paths.ts";
import { type Bytes, fromBase64 } from "./work_file.ts";

function lessonData(): Promise<Record<string, string>> {
  return loadScript(DATA_SCRIPT) as Promise<Record<string, string>>;
}

/** The lessons' data, and over it the files that the learner added or saved. */
export class Files {
  /** Each hears of every change, in this tab or another, and whether a cell made it here. */
  readonly listeners: ((path: string, byCell: boolean) => void)[] = [];
  #otherTabs = new BroadcastChannel("confusion-lab-files");
  #database?: UseStore;
  /** What the browser would not store. */
  #unsaved = new Map<string, Bytes>();

  constructor() {
    this.#otherTabs.onmessage = ({ data }) => this.listeners.forEach((hear) => hear(data, false));
  }

  async answer(request: FileRequest): Promise<FileReply> {
    const path = fullPath(request.path);
    if (request.action === "read") return await this.read(path);
    if (request.action === "list") {
      const start = path && `${path}/`;
      const inside = [...Object.keys(await lessonData()), ...await this.own()]
        .filter((one) => one.startsWith(start));
      return [...new Set(inside.map((one) => one.slice(start.length).split("/")[0]))];
    }
    if (request.action === "write") await this.write(path, request.bytes, true);
    else await this.remove(path, true);
  }

  /** The full paths of the learner's files. */
  async own(): Promise<string[]> {
    const stored = await this.#stored((store) => keys<string>(store)).catch(() => []);
    return [...new Set([...stored, ...this.#unsaved.keys()])].sort();
  }

  async read(path: string): Promise<Bytes | undefined> {
    const own = this.#unsaved.get(path) ??
      await this.#stored((store) => get<Bytes>(path, store)).catch(() => undefined);
    if (own) return own;
    const base64 = (await lessonData())[path];
    return typeof base64 === "string" ? fromBase64(base64) : undefined;
  }

  async write(path: string, bytes: Bytes, byCell = false): Promise<void> {
    try {
      await this.#stored((store) => set(path, bytes, store));
      this.#unsaved.delete(path);
    } catch {
      this.#unsaved.set(path, bytes);
      warn(
        "This browser's storage is blocked or full, so your files last only until you leave " +
          "this page. To keep them, choose More > Save my work.",
      );
    }
    this.#announce(path, byCell);
  }

  async remove(path: string, byCell = false): Promise<void> {
    this.#unsaved.delete(path);
    await this.#stored((store) => del(path, store)).catch(() => {});
    this.#announce(path, byCell);
  }

  #announce(path: string, byCell: boolean): void {
    for (const hear of this.listeners) hear(path, byCell);
    this.#otherTabs.postMessage(path);
  }

  async #stored<T>(action: (store: UseStore) => Promise<T>): Promise<T> {
    return await action(this.#database ??= createStore("confusion-lab-v1", "files"));
  }
}
