// The kinds of setting that a lesson can declare.
import { describe } from "../text/format.ts";

/** How a page without code asks for a setting, if a plain field will not do. */
export type Input =
  | { least: number; most: number; isWhole: boolean }
  | "file"
  | "column"
  | "columns";

/** What a setting may be, in words and as a test, and the value that the lesson comes with. */
export interface Setting {
  mustBe: string;
  fits(value: unknown): boolean;
  usual: unknown;
  input?: Input;
}

/** A lesson's settings, by name. */
export type Settings = Record<string, Setting>;

export function numberFrom(least: number, most: number, usual: number, isWhole = false): Setting {
  const isNumber = isWhole ? Number.isInteger : Number.isFinite;
  return {
    mustBe: `a ${isWhole ? "whole " : ""}number from ${least} to ${most}`,
    fits: (value) => isNumber(value) && Number(value) >= least && Number(value) <= most,
    usual,
    input: { least, most, isWhole },
  };
}

export function wholeNumberFrom(least: number, most: number, usual: number): Setting {
  return numberFrom(least, most, usual, true);
}

export function seed(usual: number): Setting {
  return wholeNumberFrom(0, 1e9, usual);
}

export function text(usual: string, input?: Input): Setting {
  return { mustBe: "text in quotes", fits: (value) => typeof value === "string", usual, input };
}

export function listOfTexts(usual: string[], input?: Input): Setting {
  return {
    mustBe: "a list in square brackets, each item in quotes",
    fits: (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
    usual,
    input,
  };
}

/** For a setting that older copies of the lesson lack. */
export function optional({ fits, ...setting }: Setting): Setting {
  return { ...setting, fits: (value) => value === undefined || fits(value) };
}

/** What is wrong with a learner's values, a sentence or two for each. */
export function faultsOf(settings: Settings, values: Record<string, unknown>): string[] {
  const names = Object.keys(settings);
  const unknown = Object.keys(values).filter((name) => !names.includes(name))
    .map((name) => `There is no setting ${describe(name)}. This lesson has ${names.join(", ")}.`);
  const unfit = Object.entries(settings).flatMap(([name, { mustBe, fits, usual }]) => {
    const value = values[name];
    if (fits(value)) return [];
    const original = `The lesson came with ${name}: ${asTyped(usual)}.`;
    if (value === undefined) return [`The setting ${name} is missing. ${original}`];
    return [`The setting ${name} must be ${mustBe}, but is ${asTyped(value)}. ${original}`];
  });
  return [...unknown, ...unfit];
}

function asTyped(value: unknown): string {
  return Array.isArray(value)
    ? `[${value.map((item) => describe(item)).join(", ")}]`
    : describe(value);
}
