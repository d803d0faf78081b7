// Labels are held as small numbers, each standing for one tidied text.
import type { Remedy } from "../findings.ts";
import { isNumber, parseBoolean, parseNumber, tidy } from "../reader/cells.ts";
import { cellText, type Column } from "../reader/grid.ts";
import { MOST_SPELLINGS } from "./_tally.ts";
import type { PredictionOptions } from "./types.ts";

/** Stands for an abstention. No tidied cell can hold it. */
export const NO_ANSWER = "\0";

/** The remedy for answers that are no class. */
export const AS_ABSTENTIONS: Remedy = {
  purpose: "count answers that are no class as abstentions",
  option: "abstainUnknown",
  values: [true],
};

/** What two spellings of one class may have in common: "1", "1.0" and "TRUE"; "Cat" and "cat". */
export function loosely(text: string, keepsCase = false): string {
  const value = Number(parseBoolean(text) ?? parseNumber(text));
  return !Number.isNaN(value) ? String(value) : keepsCase ? text : text.toLowerCase();
}

/** A test of whether an answer may be a class, by the options and by the truths met so far. */
export function classTest(truth: Coder, options: PredictionOptions): (text: string) => boolean {
  const named = [...options.labels ?? [], ...Object.keys(options.alias ?? {})];
  const known = new Set(named.map((label) => loosely(tidy(String(label)))));
  let met = 0;
  return (text) => {
    while (met < truth.texts.length) known.add(loosely(truth.texts[met++]));
    return known.has(loosely(text));
  };
}

/** Numbers the different texts of one column. */
export class Coder {
  readonly texts: string[] = [];
  readonly #codeOf = new Map<unknown, number>();
  #room: Uint16Array = new Uint16Array();
  /** Whether some texts have had to share a code. */
  hasSpilt = false;

  /** With `mayBeClass`, the column may hold any amount of free text: past a limit it is all one. */
  constructor(private readonly mayBeClass?: (text: string) => boolean) {}

  get isFull(): boolean {
    return this.texts.length >= MOST_SPELLINGS;
  }

  has(text: string): boolean {
    return this.#codeOf.has(text) ||
      (isNumber(text) && this.#codeOf.has(String(parseNumber(text))));
  }

  /** The code of each row, which holds until the next call. */
  read({ values, codes }: Column): Uint16Array {
    if (!codes) return Uint16Array.from(values, (cell) => this.#code(cell));
    if (this.#room.length < codes.length) this.#room = new Uint16Array(codes.length);
    const result = this.#room.subarray(0, codes.length),
      known = new Int32Array(values.length).fill(-1);
    for (let row = 0; row < codes.length; row++) {
      const code = known[codes[row]];
      result[row] = code >= 0 ? code : known[codes[row]] = this.#code(values[codes[row]]);
    }
    return result;
  }

  #code(cell: unknown): number {
    const code = this.#codeOf.get(cell);
    if (code !== undefined || this.isFull) return code ?? 0;
    let text = tidy(cellText(cell));
    if (!this.#codeOf.has(text)) {
      if (this.texts.length >= MOST_SPELLINGS / 2 && this.mayBeClass?.(text) === false) {
        this.hasSpilt = true;
        text = "(other answers)";
      }
      text = structuredClone(text); // or this slice would keep its whole piece of the file alive
      if (!this.#codeOf.has(text)) this.#codeOf.set(text, this.texts.push(text) - 1);
    }
    if (typeof cell === "number" && !this.hasSpilt) this.#codeOf.set(cell, this.#codeOf.get(text)!);
    return this.#codeOf.get(text)!;
  }
}
