// What the parts of a lesson's page share: its answers, its cells, and what runs them.
import { fullPath, isScript } from "../kernel/paths.ts";
import { Answers } from "./answers.ts";
import type { CodeCell } from "./cell.ts";
import { byId, warn } from "./dom.ts";
import * as files from "./files.ts";
import { Kernel } from "./kernel.ts";
import { Runner } from "./runner.ts";

export const answers = new Answers(byId("main").dataset.lesson!, () => localStorage, (error) => {
  const cause = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
  warn(
    `This browser's storage is ${cause}, so your answers are not being saved. To keep them, ` +
      "choose More > Save my work before you leave this page.",
  );
});

/** In the order of the page. */
export const cells: CodeCell[] = [];

export function cellWith(key?: string): CodeCell | undefined {
  return cells.find((cell) => cell.key === key);
}

export const runner: Runner<CodeCell> = new Runner(cells, {
  stopKernel: () => kernel.stop(),
  onDraw(): void {
    const { running } = runner;
    byId<HTMLButtonElement>("stop").disabled = !running;
    // The bar is always in view, and an error may be far from the cell that was run.
    const named = running ??
      cells.find(({ role, state }) => role === "lesson" && state === "error");
    const words = named ? [running ? "Running " : "Error in ", named.link()] : [];
    byId("running").replaceChildren(...words);
  },
});

export const kernel = new Kernel({
  show: (key, output, place) => cellWith(key)?.showOutput(output, place),
  fail: (key, failure) => cellWith(key)?.showFailure(failure),
  list: (folder) => files.list(use(folder)),
  write: (path, bytes) => files.write(use(path, true), bytes, true),
  async read(path) {
    const bytes = await files.read(use(path));
    if (bytes && isScript(path)) runner.noticeScript(new TextDecoder().decode(bytes));
    return bytes;
  },
});

/** Tells the runner that the running cell uses a file, and gives its full path. */
function use(path: string, saves = false): string {
  if (runner.allows(fullPath(path), saves)) return fullPath(path);
  throw new Error("a cell saves only when you run it yourself");
}
