/// <reference lib="dom" />
// The kernel: runs cells in a Worker, and gives the library somewhere to show and to save.
import { type Endpoint, expose, wrap } from "comlink";
import { FileError, type Path } from "../../../lib/host/file_store.ts";
import { setFileStore } from "../../../lib/host/files.ts";
import { type KernelCalls, type Outcome, type PageCalls, VERDICT_TYPE } from "./messages.ts";
import { load } from "./modules.ts";
import { withOwnModules } from "./own_modules.ts";
import { capture, Printer } from "./printer.ts";
import { Repl } from "./repl.ts";

/** Output that comes late, from a timer, lands under the cell that ran last. */
let latest: {
  cell: string;
  printer: Printer;
  /** The first error that a check has turned into advice. */
  caught?: unknown;
  hasLateError?: boolean;
};

const page = wrap<PageCalls>(self as Endpoint);
const { random } = Math;
const repl = new Repl(withOwnModules((name, options) => load(name, options).then(watchAnswers)));

async function run(cell: string, source: string): Promise<Outcome> {
  const printer = new Printer((output, place) => {
    // An untouched `TODO` may throw, and is no fault of the learner's.
    if (Object(output.data?.[VERDICT_TYPE]).verdict === "blank") latest.caught = undefined;
    callPage(() => page.show(cell, output, place));
  });
  latest = { cell, printer };
  try {
    printer.value(await repl.run(cell, source));
  } catch (error) {
    fail(error);
    return { succeeded: false, ...repl.effects() };
  }
  if (latest.caught !== undefined) fail(latest.caught, true);
  return { succeeded: true, ...repl.effects() };
}

function fail(error: unknown, isCaught = false): void {
  callPage(() => page.fail(latest.cell, { ...repl.explain(error), isCaught }));
}

/** Comlink tells its calls apart by `Math.random`, which a cell may have replaced with its own. */
function callPage<Reply>(call: () => Promise<Reply>): Promise<Reply> {
  const ofCell = Math.random;
  Math.random = random;
  try {
    return call();
  } finally {
    Math.random = ofCell;
  }
}

/** From a timer, or a promise that nobody awaits. Only the first, as a timer may repeat. */
function failLate(event: Event, error: unknown): void {
  event.preventDefault();
  if (!latest.hasLateError) fail(error);
  latest.hasLateError = true;
}

/**
 * `exercise` and `check` turn an error in the learner's code into advice, but cannot know its line.
 * This gives the same module, except that the kernel sees such an error first.
 */
function watchAnswers(module: unknown): unknown {
  const { check, exercise } = module as Record<string, (...values: unknown[]) => unknown>;
  if (!check || !exercise) return module;
  return {
    ...module as object,
    check: (name: unknown, answer: unknown) => check(name, watched(answer)),
    exercise: (cell: unknown) => exercise(watched(cell)),
  };
}

function watched(code: unknown): unknown {
  const rethrow = (error: unknown): never => {
    latest.caught ??= error;
    throw error;
  };
  return typeof code !== "function" ? code : new Proxy(code, {
    get: (_, key) => key === "toString" ? () => String(code) : Reflect.get(code, key),
    apply(_, self, values): unknown {
      try {
        const result = Reflect.apply(code, self, values);
        return result instanceof Promise ? result.catch(rethrow) : result;
      } catch (error) {
        rethrow(error);
      }
    },
  });
}

/** What the page refuses is a FileError to the library. */
function askPage<Reply>(path: Path, ask: (path: string) => Promise<Reply>): Promise<Reply> {
  return callPage(() => ask(String(path)))
    .catch(({ message }) => Promise.reject(new FileError(path, message)));
}

setFileStore({
  async read(path) {
    const bytes = await askPage(path, page.read);
    if (!bytes) throw new FileError(path, "there is no such file", { isMissing: true });
    return bytes;
  },
  async write(path, pieces) {
    const bytes = await new Blob(await Array.fromAsync(pieces) as BlobPart[]).bytes();
    await askPage(path, (name) => page.write(name, bytes));
  },
  makeFolder: () => Promise.resolve(),
  list: (folder) => askPage(folder, page.list),
  remove: (path) => askPage(path, page.write),
});
capture(() => latest.printer);

// Deep enough to reach the learner's line from inside TensorFlow.js.
Object.assign(Error, { stackTraceLimit: 100 });
self.addEventListener("unhandledrejection", (event) => failLate(event, event.reason));
self.addEventListener("error", (event) => failLate(event, event.error));

async function columnsOf(path: string): Promise<string[]> {
  const { readTable } = await import("../../../lib/data/mod.ts");
  return [...(await readTable(path)).columns];
}

expose({ run, columnsOf } satisfies KernelCalls);
