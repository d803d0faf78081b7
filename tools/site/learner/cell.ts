import type { Output } from "../../notebooks/notebook.ts";
import { type Failure, type Outcome, VERDICT_TYPE } from "../kernel/messages.ts";
import { answerForm } from "./answer_form.ts";
import type { Edit } from "./answers.ts";
import { announce, button, element } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Outputs } from "./outputs.ts";
import { drawFolds, report } from "./progress.ts";
import type { Result } from "./results.ts";
import { PATIENCE_SECONDS, type Runnable, type Status } from "./runner.ts";
import { settingsForm } from "./settings_form.ts";
import { showsCode } from "./show_code.ts";
import { answers, cells, cellWith, kernel, runner } from "./state.ts";
import type { Fault, Role } from "./survey.ts";

/** A lesson's cell has its `original` code and outputs. One that the learner added has `after`. */
interface Origin {
  name: string;
  original?: string;
  outputs?: Output[];
  after?: string;
}

/** What stands in for a cell's code while the code is hidden. */
export interface Form {
  readonly dom: HTMLElement;
  /** Shows what the code now says. */
  update(): void;
  /** Takes a file that was dropped on the page, and says whether it had a use for it. */
  takeFile?(name: string): boolean;
}

const UPDATE = "Run this cell to update the output below.";
const MATTERS: Record<Fault["matter"], string> = {
  edit: `was edited. ${UPDATE}`,
  file: `uses a file that has changed. ${UPDATE}`,
  run: `has changed since this ran. ${UPDATE}`,
  removed: `was removed. ${UPDATE}`,
  failed: "did not finish. Fix that cell first.",
  stopped: "did not finish. Fix that cell first.",
};

const AFTER_A_STOP = "If it would never have ended, look at its loops. Your code is kept.";

const NEEDS_DENO = "A browser cannot run this cell. To try it, choose More > Download as a " +
  "notebook, and open that in Jupyter.";

/** A cell that can be edited and run. */
export class CodeCell implements Runnable {
  readonly key: string;
  readonly role: Role;
  readonly exercise?: string;
  readonly isSettings: boolean;
  readonly original?: string;
  readonly outputs: Outputs;
  readonly editor: Editor;
  readonly form?: Form;
  /** Whether its output is from this visit. */
  #hasRun = false;
  /** Whether a screen reader has yet to hear how its run ended. */
  #isNews = false;
  /** What Reset threw away, until the learner types again. */
  #discarded?: Edit;
  #run = button("Run", () => this.run(), { className: "run" });
  #status = element("span", { className: "status" });
  #reset = button("Reset", () => this.#resetOrUndo(), { className: "quiet" });
  #note = element("p", { className: "notice", hidden: true });
  #staleness = element("p", { className: "staleness", hidden: true });

  constructor(
    readonly root: HTMLElement,
    readonly origin: Origin,
    addAfter: (cell: CodeCell) => void,
  ) {
    const { cell, role, exercise, settings } = root.dataset;
    this.key = cell!;
    this.role = role as Role;
    this.exercise = exercise;
    this.isSettings = settings !== undefined;
    this.original = origin.original;
    this.outputs = new Outputs(root.querySelector("[data-output]")!, origin.outputs);
    this.editor = new Editor(origin.original ?? "", `Code of ${origin.name}`, this);
    this.#run.ariaLabel = `Run ${origin.name}`;
    // An editor draws only the lines on screen, so paper gets the plain listing.
    const listing = root.querySelector("pre.code")!;
    listing.classList.add("for-paper");
    addEventListener("beforeprint", () => {
      if (listing.textContent !== this.source) listing.textContent = this.source;
    });
    const name = !this.isOwn && element("span", { className: "name" }, origin.name);
    const add = button("Add a cell", () => addAfter(this), { className: "quiet add" });
    const tools = element("div", { className: "tools" }, this.#run, name, this.#status);
    tools.append(this.#reset, add);
    listing.after(this.editor.dom, tools, this.#note, this.#staleness);

    if (settings) this.form = settingsForm(this, JSON.parse(settings));
    else if (exercise) this.form = answerForm(this);
    if (!this.form) return;
    root.dataset.form = settings ? "settings" : "answer";
    // A practice question's story is its output, and comes before the box.
    (this.form.dom.matches(".practice") ? this.outputs.area : listing).after(this.form.dom);
  }

  get source(): string {
    return this.editor.text;
  }

  get state(): string | undefined {
    return this.root.dataset.state;
  }

  get isOwn(): boolean {
    return this.original === undefined;
  }

  get isEdited(): boolean {
    return this.source !== this.original;
  }

  write(source: string): void {
    this.editor.text = source;
    this.save();
  }

  run(): void {
    if (this.role === "idle" && !this.isOwn) this.#say(NEEDS_DENO);
    else runner.run(this);
  }

  /** Takes what the storage has. A cell of the learner's own that it lacks is removed. */
  load(): void {
    const edit = answers.get("cell", this.key);
    if (this.isOwn && !edit) return this.#remove();
    this.editor.text = edit?.source ?? this.original!;
    if (edit && !this.isOwn && edit.original !== this.original) {
      this.#say("The lesson has changed this cell since you edited it. Reset shows the new one.");
    }
    if (this.#hasRun) return;

    const last = edit && answers.get("run", this.key);
    const verdict = edit && this.exercise && answers.get("exercise", this.exercise)?.verdict;
    if (last?.isUnfinished && last.source === this.source) {
      runner.remember(this, last.source, "stopped");
      this.outputs.clear();
      this.#say(`This cell did not finish the last time that it ran. ${AFTER_A_STOP}`);
    } else if (verdict || last?.said) {
      // Without the code that it was about, a verdict counts as out of date.
      runner.remember(this, last?.said ? last.source : "");
      this.outputs.showVerdict(last?.said ?? (verdict === "correct" ? "✓ Correct" : "✗ Not yet"));
    } else if (this.exercise) {
      runner.forget(this);
      // The stored output asks for an answer.
      if (edit) this.outputs.clear();
      else this.outputs.restore();
    }
  }

  save(): void {
    const { source, original, origin: { after } } = this;
    const edit = { original, after, ...answers.get("cell", this.key), source, time: Date.now() };
    answers.set("cell", this.key, this.isEdited ? edit : undefined);
    this.#discarded = undefined;
    runner.draw();
  }

  /** Forgets its runs, and shows the output that the lesson came with. */
  rewind(): void {
    runner.forget(this);
    this.outputs.restore();
    this.editor.mark(0);
    this.#hasRun = false;
    this.#note.hidden = true;
  }

  async execute(source: string, isAlone: boolean): Promise<Outcome> {
    const { key, exercise, outputs } = this;
    const isEdited = source !== this.original;
    this.#hasRun = this.#isNews = this.#note.hidden = true;
    outputs.beginRun();
    this.editor.mark(0);
    // If the page is closed on an endless loop, the next visit knows which cell had it.
    if (isEdited) answers.set("run", key, { source, isUnfinished: true });
    const outcome = await kernel.run(key, source);
    const check = outputs.shown.findLast(({ data }) => data?.[VERDICT_TYPE]);
    let said = check?.data?.["text/plain"] as string | undefined;
    // An answer with a syntax error never reaches its check, but the learner has tried.
    if (!outcome.succeeded && exercise && isEdited) {
      report({ exercise, verdict: "wrong" });
      said = `✗ Your code stopped with an error\n${outputs.area.innerText}`;
    }
    if (isEdited) answers.set("run", key, said ? { source, said } : undefined);
    outputs.endRun();
    // Only a run of this very cell puts an explorer's sliders back.
    if (!isAlone) outputs.keepIfSame();
    return outcome;
  }

  withdraw(): void {
    this.outputs.undoRun();
    this.editor.mark(0);
  }

  showOutput(output: Output, place: number): void {
    this.outputs.add(output, place);
    const verdict = output.data?.[VERDICT_TYPE];
    if (verdict) report(verdict as Result);
    drawFolds(this.outputs.area);
  }

  showFailure(failure: Failure): void {
    const whose = (key: string): string =>
      key === this.key ? "" : ` of ${cellWith(key)?.origin.name ?? "a past cell"}`;
    this.outputs.addFailure(failure, this.source, whose);
    this.editor.mark(failure.places.find(({ cell }) => cell === this.key)?.line ?? 0);
  }

  showStopped(byLearner: boolean): void {
    this.#say(`Stopped${byLearner ? "" : ` after ${PATIENCE_SECONDS} seconds`}. ${AFTER_A_STOP}`);
    this.outputs.endRun();
  }

  showBlocked(by: CodeCell, saves: boolean): void {
    const why = saves
      ? ", which saves a file and so runs only when you run it. Run that cell first."
      : ", which did not finish. Fix or reset that cell first.";
    this.#say("This cell has not run, because it needs ", by.link(), why);
    announce(this.#note.textContent!);
  }

  /** Its name, which leads to it. */
  link(): HTMLElement {
    const onclick = (event: Event): void => {
      event.preventDefault();
      this.reveal();
      this.editor.focus();
    };
    return element("a", { href: "#", onclick }, this.origin.name);
  }

  reveal(): void {
    this.root.scrollIntoView();
  }

  show(status: Status<CodeCell>): void {
    const { root, outputs: { area } } = this;
    const { state, saves } = status;
    root.dataset.state = state;
    root.toggleAttribute("data-waiting", state === "running" && runner.running !== this);
    // For a page without code: what has nothing to show, and what still needs its Run button.
    root.toggleAttribute("data-bare", !this.isOwn && !area.firstChild && !area.style.minHeight);
    root.toggleAttribute("data-by-hand", saves || "onRequest" in root.dataset);
    this.#run.toggleAttribute("data-saves", saves);
    if (!showsCode()) this.form?.update();
    this.#status.replaceChildren(...this.#wordsFor(status));
    this.#staleness.hidden = state !== "stale" || !area.firstChild;
    this.#staleness.replaceChildren(...this.#staleness.hidden ? [] : this.#whyStale(status));
    const undoing = this.#discarded ? "Undo reset" : "Reset";
    this.#reset.textContent = this.isOwn ? "Remove" : undoing;

    const badge = root.querySelector<HTMLElement>(".passed");
    if (badge) {
      const { passed, verdict } = answers.get("exercise", this.exercise!) ?? {};
      badge.hidden = !passed;
      badge.textContent = verdict === "correct" && this.isEdited ? "✓ Passed" : "Solved earlier";
    }
    if (this.#isNews && state !== "running") {
      this.#isNews = false;
      announce(`${this.origin.name}: ${this.#status.textContent}. ${area.innerText.slice(0, 300)}`);
    }
  }

  #whyStale({ fault, saves }: Status<CodeCell>): (Node | string)[] {
    const { cell, matter } = fault!;
    const other = matter === "removed" ? "a cell above" : cell.link();
    // An old verdict may not say which code it was about.
    const isUnsure = cell === this && matter === "edit" && this.exercise && !this.#hasRun;
    const what = isUnsure ? `may have been edited. ${UPDATE}` : MATTERS[matter];
    const why = [cell === this ? "this cell" : other, ` ${what}`];
    return [
      element("b", {}, "Out of date: "),
      ...showsCode() ? why : ["something that it depends on has changed. "],
      saves ? " It saves a file, so it never runs by itself." : button("Update", () => this.run()),
    ];
  }

  #wordsFor({ state, fault }: Status<CodeCell>): (Node | string)[] {
    const { running = this } = runner;
    switch (state) {
      case "running":
        return running === this ? ["Running…"] : ["Waiting for ", running.link()];
      case "done":
        return ["Up to date"];
      case "error":
        return [fault!.matter === "stopped" ? "Stopped" : "Error"];
      case "stale":
        return [
          fault!.cell === this && fault!.matter === "edit" ? "Edited, not run" : "Out of date",
        ];
      case "stored":
        if (!this.outputs.area.firstChild) return ["Not run yet"];
        return [this.isEdited ? "Your last result" : "Stored output"];
    }
  }

  #say(...words: (Node | string)[]): void {
    this.#note.replaceChildren(...words);
    this.#note.hidden = false;
  }

  #remove(): void {
    runner.forget(this);
    const place = cells.indexOf(this);
    const hasFocus = this.root.contains(document.activeElement);
    if (hasFocus) cells[place - 1]?.root.querySelector("button")?.focus();
    cells.splice(place, 1);
    this.root.remove();
  }

  #resetOrUndo(): void {
    if (this.isOwn && this.source.trim() && !confirm("Remove this cell and its code?")) return;
    const restored = this.#discarded;
    this.#discarded = restored ? undefined : answers.get("cell", this.key);
    answers.set("cell", this.key, restored);
    if (this.isOwn) answers.set("run", this.key);
    this.rewind();
    this.load();
    runner.draw();
    if (this.isSettings && !showsCode()) this.run();
  }
}
