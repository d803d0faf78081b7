// Decides which cell runs next, so that each gets the values that a run from the top would give it.
import type { Outcome } from "../kernel/messages.ts";
import { factsOf } from "./facts.ts";
import { fullPath, isScript } from "./paths.ts";
import { type Cell, type History, type Run, SCRIPTS, type Standing, survey } from "./survey.ts";

/** What a cell shows of itself. */
export interface Status<One> {
  state: "stored" | "running" | "done" | "error" | "stale";
  /** While it waits, the cell that is running. If it is stale, the cell that made it so. */
  cause?: One;
  /** What is the matter with that cell. */
  matter?: "edit" | "error" | "file" | "run" | "stopped";
  saves?: boolean;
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

interface Host<One> {
  cells(): One[];
  stopKernel(): void;
  showRunning(cell?: One): void;
}

/** How long an answer may take when the learner did not run that very cell. */
export const PATIENCE_SECONDS = 10;

/** A cell is run by itself, by "Run all", or because the settings above it were run. */
type Reason = "alone" | "all" | "settings";

type Standings = Map<Cell, Standing>;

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

  constructor(private host: Host<One>, private patience = PATIENCE_SECONDS * 1000) {}

  /** Notes an output from before the page was opened: the lesson's own, or else a learner's. */
  remember(cell: One, source: string, ending: Run["ending"] = "stored"): void {
    const standings = this.#survey((one) => one === cell ? source : one.original ?? "");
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
    const isEndless = (cell: One): boolean => {
      const run = this.#history.runs.get(cell);
      return cell.role !== "lesson" && run?.ending === "stopped" && run.source === cell.source;
    };
    this.#ask(this.host.cells().filter((cell) => cell.role !== "idle" && !isEndless(cell)), "all");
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
    const { declares = new Map(), uses } = factsOf(text) ?? {};
    const all = [uses, ...[...declares.values()].map((one) => one.uses)];
    const changes = all.some((one) => one && one.assigns.size + one.alters.size > 0);
    this.#history.scriptsHaveState ||= changes;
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
    const asPlanned = this.#asked.size > 0 ? this.#asPlanned() : new Map();
    const waiting = new Set([...this.#asked.keys()].flatMap((one) => this.#plan(one, asPlanned)));
    const standings = this.#survey();
    const running = this.#current?.cell;
    for (const cell of this.host.cells()) {
      const isBusy = cell === running || waiting.has(cell);
      cell.show(isBusy ? { state: "running", cause: running } : this.#statusOf(cell, standings));
    }
    this.host.showRunning(running);
  }

  #statusOf(cell: One, standings: Standings): Status<One> {
    const { runs } = this.#history;
    const { isGood, isCurrent, cause, saves } = standings.get(cell)!;
    const ending = runs.get(cell)?.ending;
    if (!ending || isGood) return { state: ending === "done" ? "done" : "stored", saves };
    if (isCurrent) return { state: "error", matter: ending === "stopped" ? ending : "error" };
    const [culprit, run] = [cause as One, runs.get(cause!)];
    const standing = standings.get(culprit);
    if (!standing) return { state: "stale", saves }; // It was removed.
    const matter = run?.source !== culprit.source
      ? "edit"
      : run.isOutdated && !run.saves
      ? "file"
      : standing.isCurrent && !standing.isGood
      ? "error"
      : "run";
    return { state: "stale", cause: culprit, matter, saves };
  }

  #survey(sourceOf = (cell: One): string => cell.source): Standings {
    return survey(this.host.cells(), sourceOf, this.#history);
  }

  #asPlanned(): Standings {
    return this.#survey((cell) => this.#sources.get(cell) ?? "");
  }

  #ask(cells: One[], reason: Reason): void {
    this.#sources = new Map(this.host.cells().map((cell) => [cell, cell.source]));
    for (const cell of cells) this.#asked.set(cell, reason);
    this.#advance();
  }

  /** The cells that must run before this one can, since the kernel lacks their values. */
  #lacking(cell: Cell, standings: Standings): Cell[] {
    return [...standings.get(cell)!.links].flatMap(([name, writers]) =>
      writers.filter((writer) =>
        !standings.get(writer)!.isGood || !this.#loaded.has(writer) ||
        writer === writers.at(-1) && this.#holders.get(name) !== writer
      )
    );
  }

  /** A cell that it needs, but that may not be run unasked: one that has failed, or that saves. */
  #blockerOf(cell: Cell, standings: Standings): One | undefined {
    const needed = new Set(this.#lacking(cell, standings));
    for (const one of needed) {
      const { isCurrent, isGood, saves } = standings.get(one)!;
      if (isCurrent && !isGood) return one as One;
      if (saves) return this.#blockerOf(one, standings) ?? one as One;
      for (const next of this.#lacking(one, standings)) needed.add(next);
    }
  }

  /** The cells to run for this one, in the page's order, and none if it is blocked. */
  #plan(target: One, standings: Standings): One[] {
    if (!standings.has(target) || this.#blockerOf(target, standings)) return [];
    const cells = this.host.cells();
    const dataOf = (cell: Cell): string[] => {
      const { links, constants } = standings.get(cell)!;
      return [...links].flatMap(([name, writers]) =>
        (writers.length > 0 || name === SCRIPTS) && !constants.has(name) ? [name] : []
      );
    };
    // Code does not show every change that it makes, so one that shares data has to be tried.
    const isUntried = (cell: One): boolean => {
      const [run, { saves, isCurrent, isGood }] = [
        this.#history.runs.get(cell),
        standings.get(cell)!,
      ];
      const hasRun = run?.source === this.#sources.get(cell) && run?.ending !== "stored";
      return (cell.role === "lesson" || cell.role === "scratch") && !hasRun && !saves &&
        isCurrent === isGood && !this.#blockerOf(cell, standings);
    };
    const plan = new Set<Cell>([target]);
    for (const cell of plan) {
      const data = new Set(dataOf(cell));
      const sharers = cells.slice(0, cells.indexOf(cell as One)).filter((one) =>
        !plan.has(one) && dataOf(one).some((name) => data.has(name)) && isUntried(one)
      );
      for (const one of [...this.#lacking(cell, standings), ...sharers]) plan.add(one);
    }
    return cells.filter((cell) => plan.has(cell));
  }

  #advance(): void {
    while (!this.#current && this.#asked.size > 0) {
      const [[target, reason]] = this.#asked;
      const standings = this.#asPlanned();
      const plan = this.#plan(target, standings);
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
      } else if (reason !== "settings" && standings.has(target)) {
        const blocker = this.#blockerOf(target, standings)!;
        const { isCurrent, isGood } = standings.get(blocker)!;
        target.showBlocked(blocker, isCurrent === isGood);
      }
    }
    this.draw();
  }

  /** Without a reason, it runs because another cell needs it. */
  async #execute(cell: One, standings: Standings, reason?: Reason): Promise<void> {
    const { runs, opaque } = this.#history;
    const { links, constants, facts, isGood, varies } = standings.get(cell)!;
    const source = this.#sources.get(cell)!;
    const version = isGood && !varies ? runs.get(cell)!.version : Symbol();
    const run: Run = { source, ending: "stopped", version, basis: new Map(), files: new Set() };
    const timer = reason !== "alone" && cell.role === "exercise" && source !== cell.original
      ? setTimeout(() => this.#interrupt(false), this.patience)
      : undefined;
    const maySave = reason === "alone" || reason === "all";
    this.#current = { cell, run: this.#withBasis(cell, run, standings), maySave, timer };
    const outcome = await cell.execute(source, reason === "alone");
    clearTimeout(timer);
    this.#current = undefined;

    // Values that were made from this cell's may still hold the objects that it has now replaced.
    const replaced = new Set<Cell>([cell]);
    for (const one of replaced) {
      this.#loaded.delete(one);
      for (const [other, makers] of this.#loaded) if (makers.includes(one)) replaced.add(other);
    }
    for (const name of outcome.changed) opaque.delete(name);
    for (const name of outcome.opaque) opaque.add(name);
    if (run.saves && !maySave) {
      // Its code did not show that it saves. The save was refused, so this run counts for nothing.
      runs.set(cell, { ...run, ending: "done", isOutdated: true, changed: outcome.changed });
      cell.withdraw();
    } else {
      Object.assign(run, {
        ending: outcome.succeeded ? "done" : "failed",
        changed: outcome.changed,
      });
      runs.set(cell, run);
      this.#withBasis(cell, run, this.#asPlanned()); // Only now are its files and changes known.
      const makers = [...links].flatMap(([name, writers]) => constants.has(name) ? [] : writers);
      if (outcome.succeeded) this.#loaded.set(cell, makers);
    }
    const after = this.#asPlanned();
    const spoiled = after.get(cell)?.spoils ?? [];
    for (const name of [...facts.declares.keys(), ...outcome.changed, ...spoiled]) {
      this.#holders.set(name, cell);
    }

    if (run.ending === "failed" && cell.role === "lesson" && reason === "all") {
      this.#asked.clear();
      cell.reveal();
    } else if (outcome.succeeded && cell.isSettings && reason === "alone") {
      this.#askDependents(cell, after);
    }
    this.#advance();
  }

  #askDependents(settings: One, standings: Standings): void {
    const reached = new Set<Cell>([settings]);
    for (const cell of this.host.cells()) {
      const { needs, isGood, saves } = standings.get(cell)!;
      if (![...needs].some((one) => reached.has(one))) continue;
      reached.add(cell);
      const wasStopped = this.#history.runs.get(cell)?.ending === "stopped";
      const isLeft = isGood || saves || cell.role === "idle" ||
        cell.role !== "lesson" && wasStopped;
      if (!isLeft && !this.#asked.has(cell)) this.#asked.set(cell, "settings");
    }
  }

  /**
   * Adds the cells that a run depends on. One that saved a file which it read counts too, but only
   * while that one is current: it is never run for the reader's sake.
   */
  #withBasis(cell: One, run: Run, standings: Standings): Run {
    const { runs } = this.#history;
    const cells = this.host.cells();
    const savers = cells.slice(0, Math.max(0, cells.indexOf(cell))).filter((one) => {
      const { saves, isGood } = standings.get(one)!;
      const saved = runs.get(one)!;
      return saves && isGood && (saved.ending === "stored") === (run.ending === "stored") &&
        overlap(run.files, saved.files);
    });
    for (const one of [...standings.get(cell)?.needs ?? [], ...savers]) {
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
