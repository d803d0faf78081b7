// Arguments are checked once, where a call enters the library. A check says only what is wrong, and
// the door puts the name of the function that the user called in front.
import { describe } from "../../text/format.ts";

/** An argument of the wrong kind. */
export class BadType extends TypeError {}

/** An argument of the right kind, whose value will not do. */
export class BadValue extends RangeError {}

/** In a refusal, this stands for the name of the function that the user called. */
export const CALLED = "\0called\0";

/** Runs the body of a public function, and signs its refusals with the function's name. */
export function door<T>(name: string, body: () => T): T {
  try {
    return body();
  } catch (error) {
    if (!(error instanceof BadType || error instanceof BadValue)) throw error;
    const message = `${name}: ${error.message.replaceAll(CALLED, name)}`;
    throw error instanceof BadType ? new TypeError(message) : new RangeError(message);
  }
}

/** The door of a function that takes a single object. */
export function objectDoor<T>(name: string, given: IArguments, body: () => T): T {
  door(name, () => checkNoSecond(given[1]));
  return door(name, body);
}

/** Refuses options passed as a second argument, which a notebook would drop without a word. */
export function checkNoSecond(second: unknown): void {
  // `inputs.map(confusionMatrix)` passes an index here.
  if (typeof second !== "object" || second === null || isList(second)) return;
  throw new BadType(
    `takes a single object. Move { ${Object.keys(second).join(", ")} } into the first.`,
  );
}

/** A named argument, and what its value must be. */
export interface Rule {
  name: string;
  /** Whether it may not be left out. */
  isRequired?: boolean;
  test: (value: number) => boolean;
  /** Ends the sentence "It is 7, but must …". */
  must: string;
  /** The default is BadValue. */
  error?: typeof BadType;
}

/** The named arguments of a function. */
export type Known = readonly (string | Rule)[];

/** Refuses a value that breaks its rule. */
export function checkRule(rule: Rule, value: unknown): void {
  if (value === undefined ? !rule.isRequired : rule.test(value as number)) return;
  throw new (rule.error ?? BadValue)(`${rule.name} is ${describe(value)}, but must ${rule.must}`);
}

/** Refuses what is not an object of known options: a misspelt one must not pass for a default. */
export function checkNamed(options: unknown, known: Known): void {
  const names = known.map((one) => typeof one === "string" ? one : one.name);
  if (typeof options !== "object" || options === null || isList(options) || "then" in options) {
    const example = names.slice(0, 2).join(", ");
    throw new BadType(`needs named arguments, as in { ${example} }, but got ${describe(options)}.`);
  }
  for (const name of Object.keys(options)) {
    if (names.includes(name)) continue;
    throw new BadType(`there is no option ${describe(name)}. The options are ${names.join(", ")}.`);
  }
  for (const rule of known) {
    if (typeof rule !== "string") checkRule(rule, (options as Record<string, unknown>)[rule.name]);
  }
}

/** The whole door of a function that has nothing to check but its options. */
export function checkOptions(name: string, options: unknown, known: Known): void {
  door(name, () => checkNamed(options, known));
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Refuses what is not an array or a typed array. */
export function checkList(name: string, list: unknown): void {
  if (!isList(list)) {
    throw new BadType(`${name} must be an array, but is ${describe(list)}.`);
  }
}

/** Refuses lists that are empty, or that do not pair up sample by sample. */
export function checkSameLength(lists: Record<string, ArrayLike<unknown>>): void {
  const [[firstName, first]] = Object.entries(lists);
  for (const [name, list] of Object.entries(lists)) {
    checkList(name, list);
    if (list.length !== first.length) {
      throw new BadValue(
        `${firstName} has length ${first.length} but ${name} has length ` +
          `${list.length}. Give both for the same samples, in the same order.`,
      );
    }
  }
  if (first.length === 0) {
    throw new BadValue(
      `nothing to count, as ${firstName} is empty. Give at least one sample.`,
    );
  }
}
