import { TorchRandom } from "../../../lib/random/torch_random.ts";
import { inCommonWords } from "../../../lib/workshop/grading/slips.ts";
import { Snapshot } from "../../../lib/workshop/grading/snapshot.ts";
import { compile } from "./compile.ts";
import type { Failure, Outcome } from "./messages.ts";
import { evaluate, traceable, traced } from "./stacks.ts";

type Place = Failure["places"][number];

export type Load = (name: string, options?: { with?: { type?: string } }) => Promise<unknown>;

/** Runs cells one after another, as Deno's REPL does: each sees the names of those before it. */
export class Repl {
  /** Not the global object, so that a learner's `const Map` cannot break the library. */
  #scope: Record<string, unknown> = Object.create(null);
  #values = new Map<string, unknown>();
  #runs: { cell: string; source: string; line: number }[] = [];
  #closures = new Set<string>();
  /** Of the latest run: the names that it set, and the earlier values that it read. */
  #latest = { assigned: new Set<string>(), read: new Snapshot() };

  constructor(private load: Load) {}

  /** Gives the cell's last value, or throws what the cell threw. */
  async run(cell: string, source: string): Promise<unknown> {
    const run = { cell, source, line: 0, load: this.load, named, traced };
    const address = `lesson-cell-${this.#runs.push(run) - 1}`;
    this.#latest = { assigned: new Set(), read: new Snapshot() };
    const { body, names, closures } = compile(traceable(source));
    for (const text of closures) this.#closures.add(text);
    const inScope = evaluate(
      `(function () { with (this) return async function ($cell) { "use strict"; ${body}\n} })`,
      address,
    );
    for (const [name, kind] of names) this.#declare(name, kind);
    return await inScope.call(this.#scope)(run);
  }

  /** What the latest run did to the shared names, whether or not it ended well. */
  effects(): Omit<Outcome, "succeeded"> {
    const { assigned, read } = this.#latest;
    const isOpaque = (object: object): boolean => this.#isOpaque(object);
    const touched = new Set([...read.changed(), ...[...read.objects.keys()].filter(isOpaque)]);
    const holds = (name: string, test: (object: object) => boolean): boolean =>
      [...new Snapshot().add(this.#values.get(name)).objects.keys()].some(test);
    // Two names may hold one list, so all are searched.
    const changed = [...this.#values.keys()].filter((name) =>
      assigned.has(name) || touched.size > 0 && holds(name, (object) => touched.has(object))
    );
    return { changed, opaque: changed.filter((name) => holds(name, isOpaque)) };
  }

  /** Whether using it may change it in a way that no snapshot shows. */
  #isOpaque(object: object): boolean {
    if (Array.isArray(object)) return false;
    const isIterator = Symbol.iterator in object && "next" in object;
    if (isIterator || [TorchRandom, WeakMap, WeakSet].some((kind) => object instanceof kind)) {
      return true;
    }
    const maker = typeof object === "function" ? object : object.constructor;
    if (maker === Object) return false;
    const text = String(maker);
    return [...this.#closures].some((body) => text.endsWith(body));
  }

  /** Finds the learner's own lines in an error of the latest run. */
  explain(error: unknown): Failure {
    const { name, message, stack = "", loc } = error instanceof Error
      ? error as Error & { loc?: { line: number } }
      : { name: "Uncaught", message: String(error), loc: undefined };
    const latest = this.#runs.at(-1)!;
    const frames = [...stack.matchAll(/lesson-cell-(\d+):(\d+)/g)]
      .map(([, run, line]) => placeOf(this.#runs[Number(run)], Number(line) - 1))
      .filter(({ line }) => line > 0);
    const own = frames.find(({ cell }) => cell === latest.cell) ??
      placeOf(latest, loc?.line ?? latest.line);
    const places = frames[0] && frames[0] !== own ? [frames[0], own] : [own];
    return {
      name,
      message: loc ? message.replace(/ \(\d+:\d+\)$/, "") : inCommonWords(message),
      places: places.filter(({ line }) => line > 0),
    };
  }

  /** A name has one value, however often it is declared, so older functions see the newest. */
  #declare(name: string, kind: string): void {
    const values = this.#values;
    if (kind === "var" && !values.has(name)) values.set(name, undefined);
    let isFixed = false;
    Object.defineProperty(this.#scope, name, {
      configurable: true,
      get: (): unknown => {
        if (!values.has(name)) throw new ReferenceError(`${name} is not defined yet`);
        if (!this.#latest.assigned.has(name)) this.#latest.read.add(values.get(name));
        return values.get(name);
      },
      set: (value: unknown): void => {
        if (isFixed) {
          throw new TypeError(`${name} is a constant. To change it, declare it with let.`);
        }
        isFixed = kind === "const";
        values.set(name, value);
        this.#latest.assigned.add(name);
      },
    });
  }
}

function placeOf({ cell, source }: { cell: string; source: string }, line: number): Place {
  return { cell, line, code: source.split("\n")[line - 1] ?? "" };
}

function named(declared: object, name: string): object {
  return Object.defineProperty(declared, "name", { value: name });
}
