// Every number of a result has a path, such as "macro.f1" or "classes.cat.recall".
import { describe } from "../metrics/mod.ts";

/** A name that is no figure of the result. The command counts it as a fault of usage. */
export class FigureError extends RangeError {
  constructor(message: string, readonly option: "metric" | "require" = "require") {
    super(message);
  }
}

/** A number, and where it stands. */
export interface Figure {
  path: string;
  value: number;
}

/** An item of a list goes by what it is about, and else by its position. */
function nameOf(item: unknown, position: number): string {
  const { label, group, metric, answer } = (item ?? {}) as Record<string, unknown>;
  return String(label ?? group ?? metric ?? answer ?? position);
}

function partsOf(value: unknown): Iterable<{ name: string; position?: number; part: unknown }> {
  if (typeof value !== "object" || value === null) return [];
  if (Symbol.iterator in value) {
    return Iterator.from(value as Iterable<unknown>)
      .map((part, position) => ({ name: nameOf(part, position), position, part }));
  }
  // A group's counts are built when they are read.
  return Object.keys(value).map((name) => ({
    name,
    get part(): unknown {
      return (value as Record<string, unknown>)[name];
    },
  }));
}

/** What is a number but no figure, or a list too long to be worth naming. */
const UNLISTED =
  /^(formatVersion|labels?|group|positive|counts|curves|coverageCurve|mostConfused|mistakes|undefined|requirements)$/;

/** All the figures in a result. */
export function* figuresIn(value: unknown, path = ""): Generator<Figure> {
  if (typeof value === "number") yield { path, value };
  for (const one of partsOf(value)) {
    if (one.position === undefined && UNLISTED.test(one.name)) continue;
    yield* figuresIn(one.part, path ? `${path}.${one.name}` : one.name);
  }
}

/** The figures at a path. `*` is every item of a list, and `[2]` its third. */
export function figuresAt(result: object, path: string): Figure[] {
  const pooled = "pooled" in result ? result.pooled : undefined;
  const found = [result, pooled].map((root) => follow(root, `.${path}`, "")).find(([one]) => one);
  if (found) return found;
  const words = path.toLowerCase().split(/\W+/).filter(Boolean);
  const gaps = "gaps" in result ? { gaps: result.gaps } : {};
  const shared = (other: string): number =>
    words.filter((word) => other.toLowerCase().includes(word)).length;
  const near = [...figuresIn({ ...gaps, ...pooled ?? result })].map(({ path }) => path)
    .filter(shared).sort((a, b) => shared(b) - shared(a) || a.length - b.length).slice(0, 4);
  throw new FigureError(
    `There is no figure ${describe(path)}. ` +
      `${near.length > 0 ? `Did you mean ${near.join(" or ")}? ` : ""}` +
      "Any number of the JSON report will do, such as " +
      ("onlyA" in result ? "macroF1.b, the new model's macro F1." : "accuracy or macro.f1."),
  );
}

function follow(value: unknown, rest: string, done: string): Figure[] {
  // In a stored report, NaN has become null.
  if (rest === "") {
    return typeof value === "number" || value === null
      ? [{ path: done.slice(1), value: value ?? NaN }]
      : [];
  }
  // A model that never answers has no figures on its answers.
  if (value === null) return [{ path: (done + rest).slice(1), value: NaN }];
  const byName: Figure[] = [], byPosition: Figure[] = [];
  for (const one of partsOf(value)) {
    const isItem = one.position !== undefined;
    const steps = [
      `.${one.name}`,
      ...isItem ? [".*", `[${one.position}]`] : [],
      // Where classes are numbers, "classes.1" is the class 1 or nothing.
      ...isItem && Number.isNaN(Number(one.name)) ? [`.${one.position}`] : [],
    ];
    // A class may have a dot in its name, so the path is not split beforehand.
    const index = steps.findIndex((step) =>
      rest.startsWith(step) && /^($|[.[])/.test(rest.slice(step.length))
    );
    if (index < 0) continue;
    const found = follow(one.part, rest.slice(steps[index].length), `${done}.${one.name}`);
    (index < 3 ? byName : byPosition).push(...found);
  }
  return byName.length > 0 ? byName : byPosition;
}
