/// <reference lib="dom" />
import type { Cell, Notebook } from "../../notebooks/notebook.ts";
import {
  type FileReply,
  type FileRequest,
  type Outcome,
  type Shown,
  VERDICT_TYPE,
} from "../kernel/messages.ts";
import type { Answers } from "./answers.ts";
import { CodeCell, type Owner } from "./cell.ts";
import { byId, element } from "./dom.ts";
import type { Files } from "./files.ts";
import { Kernel } from "./kernel.ts";
import { fullPath, isScript } from "./paths.ts";
import { progressOf, record, type Result } from "./results.ts";
import { showsCode } from "./show_code.ts";
import { Runner } from "./runner.ts";

/** The cells of the page, with their kernel and their stored answers. */
export class Lesson implements Owner {
  readonly kernel: Kernel;
  readonly runner: Runner<CodeCell>;
  #cells = new Map<string, CodeCell>();

  constructor(private notebook: Notebook, readonly answers: Answers, private files: Files) {
    this.kernel = new Kernel((request) => this.#answer(request), (shown) => this.#show(shown));
    // It loads while the editors are made. If it fails, the first run tries again and says why.
    this.kernel.start().catch(() => {});
    this.runner = new Runner({
      cells: () => this.cells(),
      stopKernel: () => this.kernel.stop(),
      showRunning: (cell) => {
        byId<HTMLButtonElement>("stop").disabled = !cell;
        // The bar is always in view, and an error may be far from the cell that was run.
        const named = cell ??
          this.cells().find(({ role, root }) =>
            role === "lesson" && root.dataset.state === "error"
          );
        byId("running").replaceChildren(
          ...named ? [cell ? "Running " : "Error in ", named.link()] : [],
        );
      },
    });
    roots().forEach((root, index) => {
      const { source, outputs } = notebook.cells[Number(root.dataset.index)];
      const origin = { original: `${source}`, outputs };
      this.#cells.set(root.dataset.cell!, new CodeCell(root, `cell ${index + 1}`, this, origin));
    });
    for (const cell of this.cells()) this.runner.remember(cell, cell.original!);
    this.load();
    files.listeners.push((path, byCell) => this.runner.fileChanged(path, byCell));
    // The stored outputs were made without the learner's files.
    files.own().then((paths) => this.runner.noticeOwnFiles(paths));
  }

  /** In the order of the page. */
  cells(): CodeCell[] {
    return roots().map((root) => this.#cells.get(root.dataset.cell!)!);
  }

  /** Brings the page into line with the storage. */
  load(): void {
    const edits = this.answers.all("cell");
    for (const [key, { after }] of edits) if (!this.#cells.has(key)) this.#insert(key, after);
    for (const cell of this.cells()) {
      if (cell.original === undefined && !edits.has(cell.key)) this.forget(cell);
      else cell.load();
    }
    this.runner.draw();
    this.#drawProgress();
  }

  reset(): void {
    this.runner.stop();
    this.answers.clear();
    for (const cell of this.cells()) cell.rewind();
    this.runner.draw();
    this.#drawProgress();
  }

  async execute(cell: CodeCell, source: string): Promise<Outcome> {
    const { key, exercise, original } = cell;
    const isEdited = source !== original;
    // If the page is closed on an endless loop, the next visit knows which cell had it.
    if (isEdited) this.answers.set("run", key, { source, isUnfinished: true });
    const outcome = await this.kernel.run(key, source);
    const check = cell.outputs.shown.findLast(({ data }) => data?.[VERDICT_TYPE]);
    let said = check?.data?.["text/plain"] as string | undefined;
    // An answer with a syntax error never reaches its check, but the learner has tried.
    if (!outcome.succeeded && exercise && isEdited) {
      this.report({ exercise, verdict: "wrong" });
      said = `✗ Your code stopped with an error\n${cell.outputs.area.innerText}`;
    }
    if (isEdited) this.answers.set("run", key, said ? { source, said } : undefined);
    return outcome;
  }

  columnsOf(path: string): Promise<string[]> {
    return this.kernel.columnsOf(path);
  }

  /** Without the code there is no Run button to look for, so changed settings are run at once. */
  followShowCode(): void {
    this.runner.draw();
    this.#drawProgress();
    for (const cell of showsCode() ? [] : this.cells()) {
      if (cell.isSettings && cell.root.dataset.state === "stale") this.runner.run(cell);
    }
  }

  offerFile(name: string): boolean {
    return !showsCode() && this.cells().some(({ form }) => form?.takeFile?.(name));
  }

  addAfter(cell: CodeCell): void {
    // Keys sort by age, which is the order of the cells that follow the same one.
    const key = `own-${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
    const added = this.#insert(key, cell.original === undefined ? cell.after ?? "" : cell.key);
    added.save();
    added.editor.focus();
  }

  forget(cell: CodeCell): void {
    this.runner.forget(cell);
    if (cell.original !== undefined) return;
    const above = this.cells()[this.cells().indexOf(cell) - 1];
    if (cell.root.contains(document.activeElement)) above?.root.querySelector("button")?.focus();
    cell.root.remove();
    this.#cells.delete(cell.key);
  }

  report(result: Result): void {
    record(this.answers, result);
    this.#drawProgress();
  }

  /** The notebook with the learner's code and cells, and each output that is not out of date. */
  toNotebook(): Notebook {
    const cells = this.cells();
    // Before nbformat 4.5, an id makes a notebook invalid.
    const hasIds = (this.notebook.nbformat_minor ?? 5) >= 5;
    const filled = (cell: CodeCell, base?: Cell): Cell => ({
      cell_type: "code",
      ...hasIds && { id: cell.key.replace(/[^\w-]/g, "-").slice(0, 64) },
      metadata: {},
      ...base,
      source: cell.source,
      execution_count: null,
      outputs: cell.root.dataset.state === "stale" ? [] : cell.outputs.shown,
    });
    const placed = this.notebook.cells.flatMap((base, index) => {
      const cell = cells.find(({ root }) => root.dataset.index === String(index));
      if (!cell) return [base];
      const own = cells.filter(({ after }) => after === cell.key);
      return [filled(cell, base), ...own.map((one) => filled(one))];
    });
    const rest = cells.filter(({ root }) => byId("left-over").contains(root));
    return { ...this.notebook, cells: [...placed, ...rest.map((one) => filled(one))] };
  }

  /** A cell of the learner's own or, without `after`, their version of one that is gone. */
  #insert(key: string, after?: string): CodeCell {
    const root = element("div", { className: "cell" });
    root.innerHTML = '<p class="tag"></p><pre class="code"></pre><div data-output></div>';
    root.firstChild!.textContent = after === undefined ? "No longer in the lesson" : "Your cell";
    Object.assign(root.dataset, { cell: key, role: after === undefined ? "idle" : "scratch" });
    const hasPlace = this.#cells.get(after!)?.original !== undefined;
    const group = this.cells().filter((cell) => cell.key === after || cell.after === after);
    if (hasPlace) group.at(-1)!.root.after(root);
    else byId("left-over").append(root);
    const name = hasPlace
      ? `your cell below ${this.#cells.get(after!)!.name}`
      : "your earlier cell";
    const cell = new CodeCell(root, name, this, { after });
    this.#cells.set(key, cell);
    return cell;
  }

  async #answer(request: FileRequest): Promise<FileReply> {
    const { action, path } = request;
    if (!this.runner.allows(fullPath(path), action === "write" || action === "remove")) {
      throw new Error("a cell saves only when you run it yourself");
    }
    const reply = await this.files.answer(request);
    if (reply instanceof Uint8Array && isScript(path)) {
      this.runner.noticeScript(new TextDecoder().decode(reply));
    }
    return reply;
  }

  #show(shown: Shown): void {
    const cell = this.#cells.get(shown.cell);
    if (shown.type === "failure") {
      return cell?.showFailure(shown.failure, (key) => this.#cells.get(key)?.name ?? "a past cell");
    }
    cell?.outputs.add(shown.output, shown.id);
    const verdict = shown.output.data?.[VERDICT_TYPE];
    if (verdict) this.report(verdict as Result);
    if (cell) this.#drawFolds(cell.outputs.area);
  }

  /** Opens each quiz choice that the learner made, or every fold if they asked for that. */
  #drawFolds(area: HTMLElement): void {
    for (const fold of area.querySelectorAll("details")) {
      const { quiz, question, option } = fold.dataset;
      const isChosen = this.answers.get("quiz", `${quiz}/${question}`)?.choice === Number(option);
      const isNew = isChosen !== fold.classList.contains("chosen");
      fold.classList.toggle("chosen", isChosen);
      if (byId<HTMLInputElement>("unfold").checked && area.id !== "main") fold.open = true;
      else if (isNew) fold.open = isChosen;
    }
  }

  #drawProgress(): void {
    const parts = progressOf(this.answers, JSON.parse(byId("main").dataset.tasks!), showsCode());
    const [passed, answered] = parts.map(({ max, words }) => max > 0 ? words : "");
    byId("progress").textContent = passed;
    byId("quiz-progress").textContent = answered;
    this.#drawFolds(byId("main"));
    // Heard only by the script that a room adds to the page.
    dispatchEvent(new CustomEvent("answers", { detail: this.answers }));
  }
}

function roots(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-cell]")];
}
