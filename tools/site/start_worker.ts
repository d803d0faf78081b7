/// <reference lib="dom" />
// Runs in the page.
import { readBlobsFor } from "./support/blobs.ts";

/** The parts of worker.ts. */
export type WorkerName = "kernel" | "evaluate";

/** A script that only leaves a value in a global, since a page on disk cannot `fetch`. */
interface Carrier {
  file: string;
  as: string;
}

/** The Workers' source. */
export const WORKER_SCRIPT: Carrier = { file: "worker.js", as: "confusionWorker" };

/** The lessons' data files in base64, by path. */
export const DATA_SCRIPT: Carrier = { file: "data.js", as: "confusionData" };

/** The global that lists, as functions, the page's scripts that its Workers need too. */
export const SHARED_SCRIPTS = "confusionShared";

let address: string | undefined;

/** Starts a Worker, and waits until it listens. The large script is loaded by the first call. */
export async function startWorker(name: WorkerName): Promise<Worker> {
  const source = await loadScript<string>(WORKER_SCRIPT);
  const shared: unknown[] = Reflect.get(self, SHARED_SCRIPTS) ?? [];
  const parts = [...shared.map((script) => `(${script})();\n`), source];
  address ??= URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  const worker = new Worker(address, { name });
  const { ports } = await new Promise<MessageEvent>((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = ({ message }) => reject(new Error(`The library could not start: ${message}`));
  });
  ports.forEach(readBlobsFor);
  worker.onmessage = worker.onerror = null;
  return worker;
}

/** The value that such a script carries. */
export async function loadScript<Value>({ file, as }: Carrier): Promise<Value> {
  if (!(as in globalThis)) {
    await new Promise((onload) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: file, onload, onerror: onload }));
    });
  }
  if (as in globalThis) return Reflect.get(globalThis, as);
  throw new Error(
    `Cannot load ${file}. It must be beside this page, so copy or unzip the whole folder. If ` +
      "the site is on a server, check the connection and try again.",
  );
}
