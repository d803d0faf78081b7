// Decides which cell runs next, so that each gets the values that a run from the top would give it.
import type { Outcome } from "../kernel/messages.ts";
import { fullPath, isScript } from "../kernel/paths.ts";
import { factsOf } from "./facts.ts";
import type { Cell, Fault, History, Run, Standings } from "./survey.ts";
import { reachedFrom, SCRIPTS, survey } from "./survey.ts";

/** What a cell shows of itself. */
export interface Status<One> {
  /** A cell that waits for its turn is `running` too. */
  state: "stored" | "running" | "done" | "error" | "stale";
  fault?: Fault<One>;
  saves: boolean;
}

export interface Runnable extends Cell {
  readonly source: string;
  readonly isSettings: boolean;
  /** Runs this code in the kernel. After the kernel is stopped, this never settles. */
  execute(source: string, isAlone: boolean): Promise<Outcome>;
  /** Takes back the run that has just ended, and shows the output from before it. */
  withdraw(): void;
  show(status: Status<this>): void;
  showStopped(byLearner: boolean): void;
  /** Says that it cannot run until the learner has fixed or run another cell. */
  showBlocked(by: this, saves: boolean): void;
  /** Scrolls to it. */
  reveal(): void;
}

interface Host {
  stopKernel(): void;
  /** Called whenever the cells have shown how they stand. */
  onDraw(): void;
}

/** How long an answer may take when the learner did not run that very cell. */
export const PATIENCE_SECONDS = 10;

/** A cell is run by itself, by "Run all", or because the settings above it were run. */
type Reason = "alone" | "all" | "settings";

export class Runner<One extends Runnable> {
  #history: History = { runs: new Map(), opaque: new Set(), scriptsHaveState: false };
  /** The runs behind the outputs that the lesson came with. */
  #stored = new Map<Cell, Run>();
  #asked = new Map<One, Reason>();
  /** The code when the learner last asked, so that no run takes up what is half typed. */
  #sources = new Map<Cell, string>();
  /** The cells whose values the kernel has, each with the cells whose values it was made from. */
  #loaded = new Map<Cell, Cell[]>();
  /** The cell that last set or changed each name in the kernel. */
  #holders = new Map<string, Cell | undefined>();
  #current?: { cell: One; run: Run; maySave: boolean; timer?: ReturnType<typeof setTimeout> };

  /** `cells` is the page's own list, which it keeps in order. */
  constructor(
    private cells: One[],
    private host: Host,
    private patience = PATIENCE_SECONDS * 1000,
  ) {}

  get running(): One | undefined {
    return this.#current?.cell;
  }

  /** Notes an output from before the page was opened: the lesson's own, or else a learner's. */
  remember(cell: One, source: string, ending: Run["ending"] = "stored"): void {
    const sourceOf = (one: One): string => one === cell ? source : one.original ?? "";
    const standings = survey([...this.#above(cell), cell], sourceOf, this.#history);
    const { facts, saves } = standings.get(cell)!;
    const files = new Set(facts.paths.map(fullPath));
    const run: Run = { source, ending, version: Symbol(), basis: new Map(), files, saves };
    this.#history.runs.set(cell, this.#withBasis(cell, run, standings));
    if (source === cell.original) this.#stored.set(cell, run);
  }

  /** For a cell that was reset or removed. */
  forget(cell: One): void {
    if (this.#current?.cell === cell) this.stop();
    this.#asked.delete(cell);
    this.#loaded.delete(cell);
    this.#sources.set(cell, cell.original ?? "");
    const stored = this.#stored.get(cell);
    if (stored) this.#history.runs.set(cell, stored);
    else this.#history.runs.delete(cell);
  }

  /** Runs a cell, after those that it needs. */
  run(cell: One): void {
    this.#ask([cell], "alone");
  }

  runAll(): void {
    const isEndless = (cell: One): boolean =>
      this.#wasStopped(cell) && this.#history.runs.get(cell)!.source === cell.source;
    this.#ask(this.cells.filter((cell) => cell.role !== "idle" && !isEndless(cell)), "all");
  }

  stop(): void {
    if (!this.#current) return;
    this.#asked.clear();
    this.#interrupt(true);
  }

  /** The running cell uses a file. Gives false if that would be a save that nobody asked for. */
  allows(path: string, saves: boolean): boolean {
    if (!this.#current) return true;
    const { run, maySave } = this.#current;
    run.files.add(path);
    run.saves ||= saves;
    return maySave || !saves;
  }

  /** The kernel has read a script that lies beside the notebook. */
  noticeScript(text: string): void {
    const facts = factsOf(text);
    for (const { uses } of facts ? [facts, ...facts.declares.values()] : []) {
      this.#history.scriptsHaveState ||= uses.assigns.length + uses.alters.length > 0;
    }
  }

  /** A file was added, replaced or removed, by the running cell or else from outside. */
  fileChanged(path: string, byCell = false): void {
    // The kernel keeps a script that it has loaded, and no cell stands behind that one any more.
    if (isScript(path)) this.#holders.set(SCRIPTS, undefined);
    const runs = [...this.#history.runs, ...this.#stored];
    if (this.#current && !byCell) runs.push([this.#current.cell, this.#current.run]);
    this.#outdate(runs, [path]);
  }

  noticeOwnFiles(paths: string[]): void {
    this.#outdate([...this.#stored], paths);
  }

  #outdate(runs: [Cell, Run][], paths: string[]): void {
    const standings = this.#survey();
    for (const [cell, run] of runs) {
      const imports = paths.some(isScript) && standings.get(cell)?.links.has(SCRIPTS);
      const onlySaves = run.saves && run.ending === "stored";
      if (imports || !onlySaves && overlap(run.files, paths)) run.isOutdated = true;
    }
    this.draw();
  }

  /** Has each cell show how it stands. */
  draw(): void {
    const [standings, asked] = [this.#survey(), [...this.#asked.keys()]];
    const isAsPlanned = this.cells.every((cell) => cell.source === this.#sources.get(cell));
    const waiting = asked.length > 0
      ? this.#plan(asked, isAsPlanned ? standings : this.#asPlanned())
      : [];
    for (const cell of this.cells) {
      const { fault, hasFailed, saves } = standings.get(cell)!;
      const ending = this.#history.runs.get(cell)?.ending;
      let state: Status<One>["state"] = ending === "done" ? "done" : "stored";
      if (ending && fault) state = hasFailed ? "error" : "stale";
      if (cell === this.running || waiting.includes(cell)) state = "running";
      cell.show({ state, fault: fault as Fault<One>, saves });
    }
    this.host.onDraw();
  }

  /** How the cells stand with the code that is typed. */
  #survey(): Standings {
    return survey(this.cells, (cell) => cell.source, this.#history);
  }

  #asPlanned(): Standings {
    return survey(this.cells, (cell) => this.#sources.get(cell) ?? "", this.#history);
  }

  #above(cell: Cell): One[] {
    return this.cells.slice(0, this.cells.indexOf(cell as One));
  }

  /** Whether it is the learner's code, and may never end. */
  #wasStopped(cell: Cell): boolean {
    return cell.role !== "lesson" && this.#history.runs.get(cell)?.ending === "stopped";
  }

  #ask(cells: One[], reason: Reason): void {
    this.#sources = new Map(this.cells.map((cell) => [cell, cell.source]));
    for (const cell of cells) this.#asked.set(cell, reason);
    this.#advance();
  }

  /** The cells that must run before this one can, since the kernel lacks their values. */
  #lacking(cell: Cell, standings: Standings): Cell[] {
    return [...standings.get(cell)!.links].flatMap(([name, writers]) =>
      writers.filter((writer) =>
        standings.get(writer)!.fault || !this.#loaded.has(writer) ||
        writer === writers.at(-1) && this.#holders.get(name) !== writer
      )
    );
  }

  /** A cell that it needs, but that may not be run unasked: one that has failed, or that saves. */
  #blockerOf(cell: Cell, standings: Standings): One | undefined {
    const needed = reachedFrom([cell], (one) => this.#lacking(one, standings));
    return this.#above(cell).filter((one) => needed.has(one))
      .find((one) => standings.get(one)!.hasFailed || standings.get(one)!.saves);
  }

  /** The cells to run for those of `targets` that are not blocked, in the page's order. */
  #plan(targets: One[], standings: Standings): One[] {
    const isFree = (cell: One): boolean => !this.#blockerOf(cell, standings);
    // Code does not show every change that it makes, so one that shares data has to be tried.
    const untried = this.cells.filter((cell) => {
      const [run, { saves, hasFailed }] = [this.#history.runs.get(cell), standings.get(cell)!];
      const hasRun = run?.source === this.#sources.get(cell) && run?.ending !== "stored";
      return ["lesson", "scratch"].includes(cell.role) && !hasRun && !saves && !hasFailed &&
        isFree(cell);
    });
    const dataOf = (cell: Cell): string[] => standings.get(cell)!.data;
    const sharers = (cell: Cell): One[] =>
      this.#above(cell).filter((one) =>
        untried.includes(one) && dataOf(one).some((name) => dataOf(cell).includes(name))
      );
    const next = (cell: Cell): Cell[] => [...this.#lacking(cell, standings), ...sharers(cell)];
    const plan = reachedFrom(targets.filter(isFree), next);
    return this.cells.filter((cell) => plan.has(cell));
  }

  #advance(): void {
    while (!this.#current && this.#asked.size > 0) {
      const [[target, reason]] = this.#asked;
      const standings = this.#asPlanned();
      const plan = this.#plan([target], standings);
      // The kernel has a name from a cell that is below, or gone. Only a new one is without it.
      const isSpoiled = plan.some((cell) =>
        [...standings.get(cell)!.links]
          .some(([name, writers]) => writers.length === 0 && this.#holders.has(name))
      );
      if (isSpoiled) {
        this.#restart();
        continue;
      }
      if (plan.length <= 1) this.#asked.delete(target);
      if (plan.length > 0) {
        this.#execute(plan[0], standings, plan.length === 1 ? reason : undefined);
      } else if (reason !== "settings") {
        const blocker = this.#blockerOf(target, standings)!;
        target.showBlocked(blocker, !standings.get(blocker)!.hasFailed);
      }
    }
    this.draw();
  }

  /** Without a reason, it runs because another cell needs it. */
  async #execute(cell: One, standings: Standings, reason?: Reason): Promise<void> {
    const { runs, opaque } = this.#history;
    const { links, data, facts, fault, varies } = standings.get(cell)!;
    const source = this.#sources.get(cell)!;
    const version = fault || varies ? Symbol() : runs.get(cell)!.version;
    const run: Run = { source, ending: "stopped", version, basis: new Map(), files: new Set() };
    const timer = reason !== "alone" && cell.role === "exercise" && source !== cell.original
      ? setTimeout(() => this.#interrupt(false), this.patience)
      : undefined;
    const maySave = reason === "alone" || reason === "all";
    this.#current = { cell, run: this.#withBasis(cell, run, standings), maySave, timer };
    const outcome = await cell.execute(source, reason === "alone");
    if (this.#current?.run !== run) return; // It was stopped.
    clearTimeout(timer);
    this.#current = undefined;

    // Values that were made from this cell's may still hold the objects that it has now replaced.
    const madeFrom = (maker: Cell): Cell[] =>
      [...this.#loaded.keys()].filter((one) => this.#loaded.get(one)!.includes(maker));
    for (const one of reachedFrom([cell], madeFrom)) this.#loaded.delete(one);
    for (const name of outcome.changed) opaque.delete(name);
    for (const name of outcome.opaque) opaque.add(name);
    run.changed = outcome.changed;
    run.ending = outcome.succeeded ? "done" : "failed";
    runs.set(cell, run);
    const after = this.#asPlanned();
    if (run.saves && !maySave) {
      // Its code did not show that it saves. The save was refused, so this run counts for nothing.
      Object.assign(run, { ending: "done", isOutdated: true });
      cell.withdraw();
    } else {
      this.#withBasis(cell, run, after); // Only now are its files and changes known.
      if (outcome.succeeded) this.#loaded.set(cell, data.flatMap((name) => links.get(name)!));
    }
    for (const name of [...facts.declares.keys(), ...run.changed, ...after.get(cell)!.spoils]) {
      this.#holders.set(name, cell);
    }

    if (run.ending === "failed" && cell.role === "lesson" && reason === "all") {
      this.#asked.clear();
      cell.reveal();
    } else if (outcome.succeeded && cell.isSettings && reason === "alone") {
      this.#askDependents(cell, this.#asPlanned());
    }
    this.#advance();
  }

  #askDependents(settings: One, standings: Standings): void {
    const reached = new Set<Cell>([settings]);
    for (const cell of this.cells) {
      const { needs, fault, saves } = standings.get(cell)!;
      if (reached.isDisjointFrom(needs)) continue;
      reached.add(cell);
      const isLeft = !fault || saves || cell.role === "idle" || this.#wasStopped(cell);
      if (!isLeft && !this.#asked.has(cell)) this.#asked.set(cell, "settings");
    }
  }

  /**
   * Adds the cells that a run depends on. One that saved a file which it read counts too, but only
   * while that one is current: it is never run for the reader's sake.
   */
  #withBasis(cell: One, run: Run, standings: Standings): Run {
    const { runs } = this.#history;
    const savers = this.#above(cell).filter((one) => {
      const { saves, fault } = standings.get(one)!;
      const saved = runs.get(one)!;
      return saves && !fault && (saved.ending === "stored") === (run.ending === "stored") &&
        overlap(run.files, saved.files);
    });
    for (const one of [...standings.get(cell)!.needs, ...savers]) {
      if (!run.basis.has(one)) run.basis.set(one, runs.get(one)?.version ?? Symbol());
    }
    return run;
  }

  #restart(): void {
    this.host.stopKernel();
    this.#loaded.clear();
    this.#holders.clear();
  }

  /** Only a new kernel ends a loop. */
  #interrupt(byLearner: boolean): void {
    const { cell, run, timer } = this.#current!;
    clearTimeout(timer);
    this.#current = undefined;
    this.#history.runs.set(cell, run);
    this.#restart();
    cell.showStopped(byLearner);
    this.#advance();
  }
}

/** Whether one of `paths` is one of `used`, or lies in such a folder. */
function overlap(used: Set<string>, paths: Iterable<string>): boolean {
  return [...paths].some((path) => [...used].some((one) => `${path}/`.startsWith(`${one}/`)));
}
