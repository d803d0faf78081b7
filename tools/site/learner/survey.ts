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

export interface Standing {
  facts: Facts;
  /** For each name that it needs: the cell that declares it, and then those that change it. */
  links: Map<string, Cell[]>;
  /** The names of `links` that come from the library, and so never change. */
  constants: Set<string>;
  needs: Set<Cell>;
  /** The names that the cells below get from it. */
  writes: Set<string>;
  /** What it changes besides the shared names, which only a new kernel undoes. */
  spoils: string[];
  saves: boolean;
  varies: boolean;
  /** Its latest run was of this code, with these inputs. */
  isCurrent: boolean;
  /** And that run ended well. */
  isGood: boolean;
  /** The cell, perhaps itself, whose edit, error or file puts it out of date. */
  cause?: Cell;
}

/** Stand-ins for names: the built-in objects such as `Math`, and the insides of scripts. */
const BUILT_INS = "(built-ins)";
export const SCRIPTS = "(scripts)";

/** Reads the cells from the top, with the code that `sourceOf` gives for each. */
export function survey<One extends Cell>(
  cells: One[],
  sourceOf: (cell: One) => string,
  { runs, opaque, scriptsHaveState }: History,
): Map<Cell, Standing> {
  const standings = new Map<Cell, Standing>();
  const declared = new Map<string, Declaration>();
  const writers = new Map<string, Cell[]>();

  for (const cell of cells) {
    const [source, run] = [sourceOf(cell), runs.get(cell)];
    const facts = factsOf(source) ?? factsOf(cell.original ?? "") ?? factsOf("")!;
    const find = (name: string): Declaration | undefined =>
      facts.declares.has(name) && !facts.early.has(name)
        ? facts.declares.get(name)
        : declared.get(name) ?? facts.declares.get(name);
    const usesOf = (name: string): Uses[] =>
      [facts.declares.get(name), find(name)].flatMap((one) => one?.uses ?? []);
    // What runs: the cell, and the functions that it names.
    const running = follow(
      facts.uses,
      (name) => find(name)?.kind === "function" ? usesOf(name) : [],
    );
    // What it can reach: also whatever went into those values, as they may hold parts of it.
    const reach = namesIn(follow(facts.uses, (name) => [
      ...usesOf(name),
      ...(writers.get(name) ?? []).slice(1).map((one) => standings.get(one)!.facts.uses),
    ]));
    const isImport = (kind: string) => (name: string): boolean => find(name)?.kind === kind;
    const usesScripts = [...reach, ...facts.declares.keys()].some(isImport("script"));
    const readByOthers = namesIn(
      running.filter((uses) =>
        uses !== facts.uses && ![...facts.declares.values()].some((own) => own.uses === uses)
      ),
    );
    const isFromAbove = (name: string): boolean =>
      !facts.declares.has(name) || facts.early.has(name) ||
      readByOthers.has(name) && declared.has(name);
    const seen = (run?.changed ?? []).filter((name) =>
      declared.has(name) && !facts.declares.has(name)
    );
    const wanted = [...reach, ...run?.source === source ? seen : []].filter(isFromAbove);
    const links = new Map(
      [...wanted, BUILT_INS, ...usesScripts ? [SCRIPTS] : []]
        .map((name) => [name, writers.get(name) ?? []]),
    );
    const needs = new Set([...links.values()].flat());

    const isAsBefore = (other: Cell): boolean =>
      standings.get(other)?.isGood === true && runs.get(other)!.version === run?.basis.get(other);
    const behind = [...needs, ...run?.basis.keys() ?? []].find((other) => !isAsBefore(other));
    const isSame = run?.source === source && !run.isOutdated;
    const isCurrent = isSame && !behind;
    const isGood = isCurrent && (run.ending === "stored" || run.ending === "done");
    const cause = isSame && behind
      ? standings.get(behind)?.cause ?? behind
      : isGood
      ? undefined
      : cell;

    // What a run was seen to change, or until then, all that its code might.
    const isSeen = isCurrent && run.changed && (isGood || cell.role !== "lesson");
    const altered = running.flatMap(({ alters }) => [...alters]);
    const touched = [...namesIn(running)];
    const mayAlter = altered.length > 0 || !isGood && touched.some((name) => opaque.has(name));
    const guessed = [
      ...running.flatMap(({ assigns }) => [...assigns]),
      ...mayAlter ? [...reach].filter(isImport("value")) : [],
    ].filter((name) => declared.has(name) && !facts.declares.has(name));
    const spoils = [
      ...altered.some((name) => !find(name) && name in globalThis) ? [BUILT_INS] : [],
      ...seen.some(isImport("script")) || scriptsHaveState && touched.some(isImport("script"))
        ? [SCRIPTS]
        : [],
    ];

    // A half-typed edit may have lost a declaration, and the cells below still count on it.
    const lost = isGood ? [] : factsOf(cell.original ?? "")?.declares ?? [];
    const declares = [...lost, ...facts.declares]
      .filter(([name]) =>
        cell.role !== "idle" && (cell.role !== "exercise" || !declared.has(name))
      );
    const changes = cell.role === "idle" || cell.role === "exercise"
      ? []
      : [...new Set([...seen, ...isSeen ? [] : guessed, ...spoils])];
    for (const name of changes) writers.set(name, [...writers.get(name) ?? [], cell]);
    for (const [name, declaration] of declares) {
      declared.set(name, declaration);
      writers.set(name, [cell]);
    }
    standings.set(cell, {
      facts,
      links,
      constants: new Set(wanted.filter(isImport("library"))),
      needs,
      writes: new Set([...declares.map(([name]) => name), ...changes]),
      spoils,
      saves: running.some(({ saves }) => saves) || run?.source === source && run.saves === true,
      varies: running.some(({ varies }) => varies),
      isCurrent,
      isGood,
      cause,
    });
  }
  return standings;
}

/** `start`, and all that `next` leads to from the names that are read on the way. */
function follow(start: Uses, next: (name: string) => Uses[]): Uses[] {
  const all = new Set([start]);
  for (const { reads } of all) {
    for (const name of reads) next(name).forEach((uses) => all.add(uses));
  }
  return [...all];
}

function namesIn(all: Uses[]): Set<string> {
  return new Set(all.flatMap(({ reads }) => [...reads]));
}
