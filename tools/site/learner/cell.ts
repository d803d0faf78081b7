/// <reference lib="dom" />
import type { Output } from "../../notebooks/notebook.ts";
import type { Failure, Outcome } from "../kernel/messages.ts";
import type { Answers, Edit } from "./answers.ts";
import { announce, element } from "./dom.ts";
import { createEditor, type Editor } from "./editor.ts";
import { answerForm } from "./answer_form.ts";
import type { Form, FormHost } from "./form.ts";
import { settingsForm } from "./settings_form.ts";
import { showsCode } from "./show_code.ts";
import { Outputs } from "./outputs.ts";
import { PATIENCE_SECONDS, type Runnable, type Runner, type Status } from "./runner.ts";
import type { Role } from "./survey.ts";

/** What a cell asks of its lesson. */
export interface Owner {
  answers: Answers;
  runner: Runner<CodeCell>;
  execute(cell: CodeCell, source: string): Promise<Outcome>;
  columnsOf(path: string): Promise<string[]>;
  addAfter(cell: CodeCell): void;
  /** The cell was reset or removed. */
  forget(cell: CodeCell): void;
}

/** A lesson's cell has its `original` code and outputs. One that the learner added has `after`. */
export interface Origin {
  original?: string;
  outputs?: Output[];
  after?: string;
}

const MATTERS = {
  edit: "was edited",
  error: "did not finish",
  stopped: "was stopped",
  file: "uses a file that has changed",
  run: "has changed since this ran",
};

const AFTER_A_STOP = "If it would never have ended, look at its loops. Your code is kept.";

const NEEDS_DENO = "A browser cannot run this cell. To try it, choose More > Download as a " +
  "notebook, and open that in Jupyter.";

/** A cell that can be edited and run. */
export class CodeCell implements Runnable, FormHost {
  readonly key: string;
  readonly role: Role;
  readonly exercise?: string;
  readonly isSettings: boolean;
  readonly original?: string;
  readonly after?: string;
  readonly outputs: Outputs;
  readonly editor: Editor;
  readonly form?: Form;
  #isRunning = false;
  /** Whether its output is from this visit. */
  #hasRun = false;
  /** Whether a screen reader has yet to hear how its run ended. */
  #isNews = false;
  /** What Reset threw away, until the learner types again. */
  #discarded?: Edit;
  #status = element("span", { className: "status" });
  #staleness = element("p", { className: "staleness", hidden: true });
  #note = element("p", { className: "notice", hidden: true });
  #reset = element("button", { className: "quiet", onclick: () => this.#resetOrUndo() });

  constructor(
    readonly root: HTMLElement,
    readonly name: string,
    private owner: Owner,
    { original, outputs, after }: Origin,
  ) {
    [this.original, this.after] = [original, after];
    this.key = root.dataset.cell!;
    this.role = root.dataset.role as Role;
    this.exercise = root.dataset.exercise;
    this.isSettings = "settings" in root.dataset;
    this.outputs = new Outputs(root.querySelector("[data-output]")!, outputs);
    const needsDeno = this.role === "idle" && original !== undefined;
    const onclick = (): void => needsDeno ? this.#say(NEEDS_DENO) : this.run();
    this.editor = createEditor(original ?? "", `Code of ${name}`, {
      run: onclick,
      edit: () => this.save(),
    });
    // An editor draws only the lines on screen, so paper gets the plain listing.
    const listing = root.querySelector("pre.code")!;
    listing.classList.add("for-paper");
    addEventListener("beforeprint", () => {
      if (listing.textContent !== this.source) listing.textContent = this.source;
    });
    listing.after(
      this.editor.dom,
      element(
        "div",
        { className: "tools" },
        element("button", { className: "run", ariaLabel: `Run ${name}`, onclick }, "Run"),
        ...original === undefined ? [] : [element("span", { className: "name" }, name)],
        this.#status,
        this.#reset,
        element(
          "button",
          { className: "quiet add", onclick: () => owner.addAfter(this) },
          "Add a cell",
        ),
      ),
      this.#note,
      this.#staleness,
    );
    const { settings } = root.dataset;
    if (settings) this.form = settingsForm(original!, JSON.parse(settings), this);
    else if (this.exercise) this.form = answerForm(original!, this);
    if (!this.form) return;
    root.dataset.form = settings ? "settings" : "answer";
    // A practice question's story is its output, and comes before the box.
    (this.form.dom.matches(".practice") ? this.outputs.area : listing).after(this.form.dom);
  }

  get source(): string {
    return this.editor.text;
  }

  get isEdited(): boolean {
    return this.source !== this.original;
  }

  write(source: string): void {
    this.editor.text = source;
    this.save();
  }

  run(): void {
    this.owner.runner.run(this);
  }

  columnsOf(path: string): Promise<string[]> {
    return this.owner.columnsOf(path);
  }

  /** Takes what the storage has, which another tab may have changed. */
  load(): void {
    const { answers, runner } = this.owner;
    const edit = answers.get("cell", this.key);
    this.editor.text = edit?.source ?? this.original ?? "";
    if (edit && this.original !== undefined && edit.original !== this.original) {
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
    const { answers, runner } = this.owner;
    const { source, original, after } = this;
    const edit = { original, after, ...answers.get("cell", this.key), source, time: Date.now() };
    answers.set("cell", this.key, this.isEdited ? edit : undefined);
    this.#discarded = undefined;
    runner.draw();
  }

  /** Back to how the lesson came, and then to what the storage has. */
  rewind(): void {
    this.owner.forget(this);
    this.outputs.restore();
    this.editor.mark(0);
    this.#hasRun = false;
    this.#note.hidden = true;
    this.load();
  }

  async execute(source: string, isAlone: boolean): Promise<Outcome> {
    this.#isRunning = this.#hasRun = this.#note.hidden = true;
    this.outputs.beginRun();
    this.editor.mark(0);
    const outcome = await this.owner.execute(this, source);
    this.#finish();
    // Only a run of this very cell puts an explorer's sliders back.
    if (!isAlone) this.outputs.keepIfSame();
    return outcome;
  }

  withdraw(): void {
    this.outputs.undoRun();
    this.editor.mark(0);
  }

  showFailure(failure: Failure, nameOf: (key: string) => string): void {
    this.outputs.addFailure(
      failure,
      this.source,
      (key) => key === this.key ? "" : ` of ${nameOf(key)}`,
    );
    this.editor.mark(failure.places.find(({ cell }) => cell === this.key)?.line ?? 0);
  }

  showStopped(byLearner: boolean): void {
    this.#say(`Stopped${byLearner ? "" : ` after ${PATIENCE_SECONDS} seconds`}. ${AFTER_A_STOP}`);
    this.#finish();
  }

  showBlocked(by: CodeCell, saves: boolean): void {
    this.#say(
      "This cell has not run, because it needs ",
      by.link(),
      saves
        ? ", which saves a file and so runs only when you run it. Run that cell first."
        : ", which did not finish. Fix or reset that cell first.",
    );
    announce(this.#note.textContent!);
  }

  /** Its name, which leads to it. */
  link(): HTMLElement {
    const onclick = (event: Event): void => {
      event.preventDefault();
      this.reveal();
      this.editor.focus();
    };
    return element("a", { href: "#", onclick }, this.name);
  }

  reveal(): void {
    this.root.scrollIntoView();
  }

  show(status: Status<CodeCell>): void {
    const { state, saves } = status;
    this.root.dataset.state = state;
    // For a page without code: what has nothing to show, and what still needs its Run button.
    const isEmpty = !this.outputs.area.hasChildNodes() && !this.outputs.area.style.minHeight;
    this.root.toggleAttribute("data-bare", isEmpty && this.original !== undefined);
    this.root.toggleAttribute("data-by-hand", !!saves || "onRequest" in this.root.dataset);
    this.root.toggleAttribute(
      "data-untried",
      !this.isEdited && !!this.form?.dom.matches(".answer:not(.practice)"),
    );
    this.root.toggleAttribute("data-waiting", state === "running" && !this.#isRunning);
    this.root.querySelector(".run")!.toggleAttribute("data-saves", !!saves);
    if (!showsCode()) this.form?.update();
    this.#status.replaceChildren(...this.#wordsFor(status));
    this.#staleness.hidden = state !== "stale" || !this.outputs.area.hasChildNodes();
    this.#staleness.replaceChildren(...this.#staleness.hidden ? [] : this.#whyStale(status));
    const isOwn = this.original === undefined;
    this.#reset.textContent = isOwn ? "Remove" : this.#discarded ? "Undo reset" : "Reset";

    const badge = this.root.querySelector<HTMLElement>(".passed");
    const result = this.owner.answers.get("exercise", this.exercise ?? "");
    if (badge) {
      const isShown = result?.verdict === "correct" && this.isEdited;
      badge.hidden = !result?.passed;
      badge.textContent = isShown ? "✓ Passed" : "Solved earlier";
    }
    if (this.#isNews && state !== "running") {
      this.#isNews = false;
      const gist = this.outputs.area.innerText.slice(0, 300);
      announce(`${this.name}: ${this.#status.textContent}. ${gist}`);
    }
  }

  #whyStale({ cause, matter, saves }: Status<CodeCell>): (Node | string)[] {
    const remedy = matter === "error"
      ? "Fix that cell first."
      : "Run this cell to update the output below.";
    const culprit = cause === this ? "this cell" : cause?.link() ?? "a cell above";
    // An old verdict may not say which code it was about.
    const isUnsure = cause === this && matter === "edit" && this.exercise && !this.#hasRun;
    const what = ` ${
      isUnsure ? "may have been edited" : matter ? MATTERS[matter] : "was removed"
    }. `;
    return [
      element("b", {}, "Out of date: "),
      ...showsCode() ? [culprit, what, remedy] : ["something that it depends on has changed. "],
      saves
        ? " It saves a file, so it never runs by itself."
        : element("button", { onclick: () => this.run() }, "Update"),
    ];
  }

  #wordsFor({ state, cause, matter }: Status<CodeCell>): (Node | string)[] {
    switch (state) {
      case "running":
        return this.#isRunning || !cause ? ["Running…"] : ["Waiting for ", cause.link()];
      case "done":
        return ["Up to date"];
      case "error":
        return [matter === "stopped" ? "Stopped" : "Error"];
      case "stale":
        return [cause === this && matter === "edit" ? "Edited, not run" : "Out of date"];
      case "stored":
        if (!this.outputs.area.hasChildNodes()) return ["Not run yet"];
        return [this.isEdited ? "Your last result" : "Stored output"];
    }
  }

  #finish(): void {
    this.#isRunning = false;
    this.#isNews = true;
    this.outputs.endRun();
  }

  #say(...words: (Node | string)[]): void {
    this.#note.replaceChildren(...words);
    this.#note.hidden = false;
  }

  #resetOrUndo(): void {
    const { answers } = this.owner;
    const isOwn = this.original === undefined;
    if (isOwn && this.source.trim() && !confirm("Remove this cell and its code?")) return;
    const restored = this.#discarded;
    this.#discarded = restored ? undefined : answers.get("cell", this.key);
    answers.set("cell", this.key, restored);
    if (isOwn) answers.set("run", this.key);
    this.rewind();
    this.owner.runner.draw();
    if (this.isSettings && !showsCode()) this.run();
  }
}
