// For the other folders, whose options are plain values of a few kinds.
import { describe } from "../../text/format.ts";
import { BadType, checkNamed, door } from "./door.ts";

const isText = (value: unknown): boolean => typeof value === "string";

const isLabel = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

const listOf = (test: (value: unknown) => boolean) => (value: unknown): boolean =>
  Array.isArray(value) && value.every(test);

const KINDS = {
  "a string": isText,
  "an array of strings": listOf(isText),
  "a number": Number.isFinite,
  "an array of numbers": listOf(Number.isFinite),
  "a string or false": (value: unknown): boolean => typeof value === "string" || value === false,
  "true or false": (value: unknown): boolean => typeof value === "boolean",
  "a string, a number or a boolean": isLabel,
  "a function": (value: unknown): boolean => typeof value === "function",
};

/** What each option of a function must be. */
export type OptionKinds = Record<string, keyof typeof KINDS>;

/** Refuses unknown options and ones of the wrong type: a notebook's cells are not type-checked. */
export function checkKinds(name: string, options: object, kinds: OptionKinds): void {
  door(name, () => {
    checkNamed(options, Object.keys(kinds));
    for (const [option, value] of Object.entries(options)) {
      if (value === undefined || KINDS[kinds[option]](value)) continue;
      throw new BadType(`\`${option}\` must be ${kinds[option]}, but is ${describe(value)}.`);
    }
  });
}
