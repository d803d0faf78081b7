// Gates for CI, such as "macro.f1>=0.8". Every number of a result has a path, by which they name it.
import { describe, printable } from "../text/format.ts";
import type { NotWorse } from "./not_worse.ts";
import type { UndefinedValue } from "./report.ts";

/** Whether a figure meets a bound that was asked of it. */
export interface Requirement {
  requirement: string;
  value: number;
  met: boolean;
}

/** The outcomes of the gates that were asked for. */
export interface Gates {
  requirements?: Requirement[];
  /** With `failIfWorse`. */
  notWorse?: NotWorse;
}

/** So that a figure which is 0.8 on paper meets ">=0.8" however it was rounded. */
const SLACK = 1e-12;

const TESTS: Record<string, (excess: number) => boolean> = {
  ">=": (excess) => excess >= -SLACK,
  "<=": (excess) => excess <= SLACK,
  ">": (excess) => excess > SLACK,
  "<": (excess) => excess < -SLACK,
  "=": (excess) => Math.abs(excess) <= SLACK,
};

/** A name that is no figure of the result. The command counts it as a fault of usage. */
export class FigureError extends RangeError {
  constructor(message: string, readonly option: "metric" | "require" = "require") {
    super(message);
  }
}

/** A text that does not have the form of a requirement. */
export class RequirementError extends FigureError {}

function parseRequirement(text: string): { path: string; relation: string; bound: string } {
  const parts = /^(.*[^<>=])(>=|<=|[<>=])\s*([-+]?[\d.]+(?:e[-+]?\d+)?%?)$/is.exec(text.trim());
  if (parts && Number.isFinite(Number(parts[3].replace("%", "")))) {
    return { path: parts[1].trim(), relation: parts[2], bound: parts[3] };
  }
  throw new RequirementError(
    `${describe(text)} is not a requirement. Write a figure, one of >= <= > < =, and a number, ` +
      'as in "macro.f1>=0.8".',
  );
}

/** Whether a stored result meets each requirement. An undefined figure meets none. */
export function testRequirements(result: object, texts: readonly string[]): Requirement[] {
  return texts.map(parseRequirement).flatMap(({ path, relation, bound }) => {
    const limit = bound.endsWith("%") ? parseFloat(bound) / 100 : Number(bound);
    return figuresAt(result, path).map(({ path, value }) => (
      { requirement: `${path} ${relation} ${bound}`, value, met: TESTS[relation](value - limit) }
    ));
  });
}

/** A requirement's outcome in a sentence, with enough digits to show why. */
function outcomeOf({ requirement, value, met }: Requirement): string {
  const found = Number.isFinite(value) ? Number(value.toPrecision(met ? 4 : 10)) : "undefined";
  return `${met ? "Met" : "Not met"}: ${printable(requirement)} (it is ${found}).`;
}

/** A sentence for each gate that failed, or with `met` for each that did not. */
export function failuresOf({ requirements = [], notWorse }: Gates, met = false): string[] {
  const lines = requirements.filter((one) => one.met === met).map(outcomeOf);
  return notWorse?.met === met ? [...lines, ...notWorse.message.split("\n").map(printable)] : lines;
}

/** A number, and where it stands. */
interface Figure {
  path: string;
  value: number;
}

/** An item of a list goes by what it is about, and else by its position. */
function nameOf(item: unknown, position: number): string {
  const { label, group, name, metric, answer } = (item ?? {}) as Record<string, unknown>;
  return String(label ?? group ?? name ?? metric ?? answer ?? position);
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
  /^(formatVersion|labels?|group|positive|counts|curves|coverageCurve|mostConfused|mistakes|changed|undefined|requirements|notWorse)$/;

/** All the figures in a result. */
export function* figuresIn(value: unknown, path = ""): Generator<Figure> {
  if (typeof value === "number") yield { path, value };
  for (const one of partsOf(value)) {
    if (one.position === undefined && UNLISTED.test(one.name)) continue;
    yield* figuresIn(one.part, path ? `${path}.${one.name}` : one.name);
  }
}

/** The figures at a path. `*` is every item of a list, and `[2]` its third. */
function figuresAt(result: { pooled?: object; gaps?: object }, path: string): Figure[] {
  for (const root of [result, result.pooled]) {
    const found = follow(root, `.${path}`, "", new Set());
    if (found.length > 0) return found;
  }
  const whole = { gaps: result.gaps, ...result.pooled ?? result };
  const words = path.toLowerCase().split(/\W+/).filter(Boolean);
  const shared = (other: string): number =>
    words.filter((word) => other.toLowerCase().includes(word)).length;
  const near = [...figuresIn(whole)].map(({ path }) => path)
    .filter(shared).sort((a, b) => shared(b) - shared(a) || a.length - b.length).slice(0, 4);
  let example = "accuracy or macro.f1";
  if ("models" in whole) example = "models.*.value, for every model";
  if ("onlyA" in whole) example = "macroF1.b, the new model's macro F1";
  throw new FigureError(
    `There is no figure ${describe(path)}. ` +
      `${near.length > 0 ? `Did you mean ${near.join(" or ")}? ` : ""}` +
      `Any number of the JSON report can be used, such as ${example}.`,
  );
}

/** The paths below `done` that hold a 0/0, which a result writes as a stand-in such as 0. */
function undefinedBelow(
  part: { undefined?: UndefinedValue[]; estimate?: number },
  done: string,
  isUndefined: boolean,
): string[] {
  // So are the ends of its interval.
  if (isUndefined || part.estimate === null || Number.isNaN(part.estimate)) {
    return Object.keys(part).map((name) => `${done}.${name}`);
  }
  return (part.undefined ?? []).flatMap(({ metric, label }) =>
    label === null
      ? [`${done}.${metric}`, `${done}.micro.${metric}`]
      : `${done}.classes.${label}.${metric}`
  );
}

function follow(value: unknown, rest: string, done: string, gaps: Set<string>): Figure[] {
  // In a stored report, NaN has become null. A model that never answers has no figures on its answers.
  if (value === null) return [{ path: (done + rest).slice(1), value: NaN }];
  if (typeof value === "number" && rest === "") {
    return [{ path: done.slice(1), value: gaps.has(done) ? NaN : value }];
  }
  if (typeof value !== "object") return [];
  for (const path of undefinedBelow(value, done, gaps.has(done))) gaps.add(path);
  const byName: Figure[] = [], byPosition: Figure[] = [], lacking: Figure[] = [];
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
    const here = `${done}.${one.name}`, further = rest.slice(steps[index].length);
    const found = follow(one.part, further, here, gaps);
    (index < 3 ? byName : byPosition).push(...found);
    // A figure that other items have, such as the recall of a class that one group lacks, is 0/0.
    if (index === 1 && found.length === 0) {
      lacking.push({ path: (here + further).slice(1), value: NaN });
    }
  }
  return byName.length > 0 ? [...byName, ...lacking] : byPosition;
}
