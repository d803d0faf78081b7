/// <reference lib="dom" />
// The kernel: runs cells in a Worker, and gives the library somewhere to show and to save.
import { FileError } from "../../../lib/host/file_store.ts";
import { setFileStore } from "../../../lib/host/files.ts";
import { setSink } from "../../../lib/host/output.ts";
import {
  type FileReply,
  type FileRequest,
  type FromKernel,
  type ToKernel,
  VERDICT_TYPE,
} from "./messages.ts";
import { load } from "./modules.ts";
import { withOwnModules } from "./own_modules.ts";
import { Printer } from "./printer.ts";
import { Repl } from "./repl.ts";
import { watchAnswers } from "./watch.ts";

const send: (message: FromKernel) => void = self.postMessage.bind(self);
const repl = new Repl(
  withOwnModules(async (name, options) =>
    watchAnswers(await load(name, options), (error) => caught ??= error)
  ),
);

/** Output that comes late, from a timer, lands under the cell that ran last. */
let printer: Printer;
/** The first error of this run that a check has turned into advice. */
let caught: unknown;
let hasLateError = false;

function fail(error: unknown, isCaught = false): void {
  send({ type: "failure", cell: printer.cell, failure: { ...repl.explain(error), isCaught } });
}

async function run(cell: string, source: string): Promise<void> {
  printer = new Printer(cell, send);
  [caught, hasLateError] = [undefined, false];
  let succeeded = true;
  try {
    printer.value(await repl.run(cell, source));
    if (caught !== undefined) fail(caught, true);
  } catch (error) {
    fail(error);
    succeeded = false;
  }
  send({ type: "finished", outcome: { succeeded, ...repl.effects() } });
}

/** From a timer, or a promise that nobody awaits. Only the first, as a timer may repeat. */
function failLate(event: Event, error: unknown): void {
  event.preventDefault();
  if (!hasLateError) fail(error);
  hasLateError = true;
}

const waiting = new Map<number, (message: ToKernel & { type: "file" }) => void>();
let requestCount = 0;

/** The page keeps the files, since a Worker started from a page on disk may have no storage. */
async function ask(request: FileRequest): Promise<FileReply> {
  const id = requestCount++;
  const { promise, resolve } = Promise.withResolvers<ToKernel & { type: "file" }>();
  waiting.set(id, resolve);
  send({ type: "file", id, request });
  const { reply, refusal } = await promise.finally(() => waiting.delete(id));
  if (refusal) throw new FileError(request.path, refusal);
  return reply;
}

setFileStore({
  async read(path) {
    const bytes = await ask({ action: "read", path: String(path) });
    if (!bytes) throw new FileError(path, "there is no such file", { isMissing: true });
    return bytes as Uint8Array<ArrayBuffer>;
  },
  async write(path, pieces) {
    const whole = await new Blob(await Array.fromAsync(pieces) as BlobPart[]).arrayBuffer();
    await ask({ action: "write", path: String(path), bytes: new Uint8Array(whole) });
  },
  makeFolder: () => Promise.resolve(),
  list: async (path) => await ask({ action: "list", path: String(path) }) as string[],
  remove: async (path) => void await ask({ action: "remove", path: String(path) }),
});
setSink((bundle, place) => {
  // An untouched `TODO` may throw, and is no fault of the learner's.
  if ((bundle[VERDICT_TYPE] as { verdict?: string })?.verdict === "blank") caught = undefined;
  printer.display(bundle, place?.id);
});

for (const method of ["log", "info", "debug", "dir", "table", "warn", "error"] as const) {
  const name = method === "warn" || method === "error" ? "stderr" : "stdout";
  console[method] = (...values: unknown[]) => printer.print(name, values);
}

// Deep enough to reach the learner's line from inside TensorFlow.js.
Object.assign(Error, { stackTraceLimit: 100 });
self.addEventListener("unhandledrejection", (event) => failLate(event, event.reason));
self.addEventListener("error", (event) => failLate(event, event.error));
self.addEventListener("message", ({ data, ports }: MessageEvent<ToKernel>) => {
  if (data.type === "run") run(data.cell, data.source);
  else if (data.type === "columns") {
    import("../../../lib/data/mod.ts").then(({ readTable }) => readTable(data.path))
      .then(({ columns }) => columns, ({ message }) => message)
      .then((answer) => ports[0].postMessage(answer));
  } else waiting.get(data.id)?.(data);
});
