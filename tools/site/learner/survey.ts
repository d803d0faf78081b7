// Which cell depends on which, and whose output is current: what running the page's code from the
// top, in a new kernel, would give.
import { type Declaration, type Facts, factsOf, type Uses } from "./facts.ts";

/**
 * - `lesson`: an error in it halts "Run all".
 * - `exercise`: whatever it does, the cells below see the lesson's own values.
 * - `scratch`: the learner's to write. Later cells may need it, but "Run all" goes on after an error.
 * - `idle`: runs only when asked, as it needs Deno or is no longer part of the lesson.
 */
export type Role = "lesson" | "exercise" | "scratch" | "idle";

export interface Cell {
  readonly role: Role;
  /** The lesson's code. A cell of the learner's own has none. */
  readonly original?: string;
}

/** Where a cell's output came from. */
export interface Run {
  source: string;
  ending: "stored" | "done" | "failed" | "stopped";
  /** The same for as long as running the cell again gives the same values. */
  version: symbol;
  /** The cells that it depended on, each with its version at the time. */
  basis: Map<Cell, symbol>;
  /** The names that it was seen to set or change. */
  changed?: string[];
  /** The full paths that it read or wrote. Those of a stored output are guessed from its code. */
  files: Set<string>;
  /** One of those files has changed since. */
  isOutdated?: boolean;
  saves?: boolean;
}

/** What is known of the page, from the code that has run. */
export interface History {
  runs: Map<Cell, Run>;
  /** The names that any use may change. */
  opaque: Set<string>;
  /** Whether a script beside the notebook has code that changes things. */
  scriptsHaveState: boolean;
}

/** Why an output is not good: what is the matter with which cell, perhaps its own. */
export interface Fault<One = Cell> {
  cell: One;
  matter: "edit" | "file" | "run" | "removed" | "failed" | "stopped";
}

export interface Standing {
  facts: Facts;
  /** For each name that it needs: the cell that declares it, and then those that change it. */
  links: Map<string, Cell[]>;
  /** Those that hold data: all that a cell above has set, except from the library. */
  data: string[];
  needs: Set<Cell>;
  /** What it changes besides the shared names, which only a new kernel undoes. */
  spoils: string[];
  saves: boolean;
  varies: boolean;
  /** None, if its latest run was of this code, with these inputs, and ended well. */
  fault?: Fault;
  /** Its latest run was of this code, with these inputs, but did not end well. */
  hasFailed: boolean;
}

export type Standings = Map<Cell, Standing>;

/** Stand-ins for names: the built-in objects such as `Math`, and the insides of scripts. */
const BUILT_INS = "(built-ins)";
export const SCRIPTS = "(scripts)";

/** A shared name, as the cells so far have left it. */
interface Name {
  declaration?: Declaration;
  /** The cell that declares it, and then those that change it. */
  writers: Cell[];
  /** The cells whose values may be part of its value. Names with one in common may share a list. */
  origins: Set<Cell>;
}

/** Reads the cells from the top, with the code that `sourceOf` gives for each. */
export function survey<One extends Cell>(
  cells: One[],
  sourceOf: (cell: One) => string,
  history: History,
): Standings {
  const standings: Standings = new Map();
  const names = new Map<string, Name>();

  for (const cell of cells) {
    const [source, run] = [sourceOf(cell), history.runs.get(cell)];
    const ofLesson = factsOf(cell.original ?? "") ?? factsOf("")!;
    const facts = factsOf(source) ?? ofLesson;
    const { running, reach, wanted, kindOf } = lookUp(facts, names, standings);
    const is = (kind: string) => (name: string): boolean => kindOf(name) === kind;
    const isOlder = (name: string): boolean => names.has(name) && !facts.declares.has(name);
    const originsOf = (name: string): Cell[] => [...names.get(name)?.origins ?? []];
    const seen = (run?.changed ?? []).filter(isOlder);

    if (run?.source === source) wanted.push(...seen);
    if ([...reach, ...facts.declares.keys()].some(is("script"))) wanted.push(SCRIPTS);
    wanted.push(BUILT_INS);
    const links = new Map(wanted.map((name) => [name, names.get(name)?.writers ?? []]));
    const data = wanted.filter((name) => names.has(name) ? !is("library")(name) : name === SCRIPTS);
    const needs = new Set([...links.values()].flat());
    const fault = faultOf(cell, source, needs, standings, history.runs);
    const hasFailed = fault?.cell === cell && fault.matter === run?.ending;

    const altered = running.flatMap(({ alters }) => alters);
    const touched = namesIn(running);
    const spoils = altered.some((name) => !kindOf(name) && name in globalThis) ? [BUILT_INS] : [];
    if ([...seen, ...history.scriptsHaveState ? touched : []].some(is("script"))) {
      spoils.push(SCRIPTS);
    }
    const saves = running.some(({ saves }) => saves) || run?.source === source && !!run.saves;
    const varies = running.some(({ varies }) => varies);
    standings.set(cell, { facts, links, data, needs, spoils, saves, varies, fault, hasFailed });
    if (cell.role === "idle") continue;

    // It changes what its run was seen to change or, until then, all that its code might.
    const origins = new Set([...wanted.filter(is("value")).flatMap(originsOf), cell]);
    const changes = [...seen, ...spoils];
    if (!run?.changed || fault && (!hasFailed || cell.role === "lesson")) {
      changes.push(...running.flatMap(({ assigns }) => assigns).filter(isOlder));
      if (altered.length > 0 || fault && touched.some((name) => history.opaque.has(name))) {
        const values = [...names.keys()].filter(isOlder).filter(is("value"));
        changes.push(...values.filter((name) => originsOf(name).some((one) => origins.has(one))));
      }
    }
    for (const name of new Set(cell.role === "exercise" ? [] : changes)) {
      const { declaration, writers = [] } = names.get(name) ?? {};
      const all = new Set([...originsOf(name), ...origins]);
      names.set(name, { declaration, writers: [...writers, cell], origins: all });
    }
    // A half-typed edit may have lost a declaration, and the cells below still count on it.
    for (const [name, declaration] of [...fault ? ofLesson.declares : [], ...facts.declares]) {
      if (cell.role === "exercise" && names.has(name)) continue;
      names.set(name, { declaration, writers: [cell], origins });
    }
  }
  return standings;
}

/** Follows the names in a cell's code to the code behind them. */
function lookUp(facts: Facts, names: Map<string, Name>, standings: Standings): {
  /** What runs: the cell, and the functions that it names. */
  running: Uses[];
  /** The names that those read, and those that went into their values, which may be functions. */
  reach: string[];
  /** Those of them that it must get from the cells above. */
  wanted: string[];
  kindOf(name: string): Declaration["kind"] | undefined;
} {
  const find = (name: string): Declaration | undefined => {
    const [own, above] = [facts.declares.get(name), names.get(name)?.declaration];
    return facts.early.has(name) ? above ?? own : own ?? above;
  };
  const usesOf = (name: string): Uses[] =>
    [facts.declares.get(name), find(name)].flatMap((one) => one?.uses ?? []);
  const follow = (
    next: (name: string) => Uses[],
  ): Uses[] => [...reachedFrom([facts.uses], ({ reads }) => reads.flatMap(next))];
  const running = follow((name) => find(name)?.kind === "function" ? usesOf(name) : []);
  const reach = namesIn(follow((name) => [
    ...usesOf(name),
    ...(names.get(name)?.writers ?? []).slice(1).map((one) => standings.get(one)!.facts.uses),
  ]));
  // A function from above may read a name before this cell declares it anew.
  const own = [facts, ...facts.declares.values()].map(({ uses }) => uses);
  const readAbove = namesIn(running.filter((uses) => !own.includes(uses)));
  const wanted = reach.filter((name) =>
    !facts.declares.has(name) || facts.early.has(name) ||
    names.has(name) && readAbove.includes(name)
  );
  return { running, reach, wanted, kindOf: (name) => find(name)?.kind };
}

function faultOf(
  cell: Cell,
  source: string,
  needs: Set<Cell>,
  standings: Standings,
  runs: Map<Cell, Run>,
): Fault | undefined {
  const run = runs.get(cell);
  if (run?.source !== source) return { cell, matter: "edit" };
  if (run.isOutdated) return { cell, matter: run.saves ? "run" : "file" };
  for (const other of [...needs, ...run.basis.keys()]) {
    if (!standings.has(other)) return { cell: other, matter: "removed" };
    const { fault } = standings.get(other)!;
    if (fault) return fault;
    if (runs.get(other)!.version !== run.basis.get(other)) return { cell: other, matter: "run" };
  }
  if (run.ending === "failed" || run.ending === "stopped") return { cell, matter: run.ending };
}

/** `start`, and all that `next` leads to from there, in any number of steps. */
export function reachedFrom<Item>(start: Item[], next: (item: Item) => Item[]): Set<Item> {
  const all = new Set(start);
  for (const item of all) for (const other of next(item)) all.add(other);
  return all;
}

function namesIn(all: Uses[]): string[] {
  return [...new Set(all.flatMap(({ reads }) => reads))];
}
