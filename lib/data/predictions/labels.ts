// A label is held as a code, so that each step works on a column's few different texts, and not on
// its many rows.
import { isNumber, parseNumber, tidy } from "../reader/cells.ts";
import { copied } from "../reader/dictionary.ts";
import { cellAt, cellsOf, cellText, type Column } from "../reader/grid.ts";
import { Pile } from "./tally.ts";

/** A column of labels: each row's code, and the tidied text of each code. */
export interface Coded {
  readonly column: number;
  readonly codes: Int32Array;
  readonly texts: readonly string[];
  /** Where `texts` has an abstention, what the model said. */
  readonly said?: readonly string[];
  /** If each row has a list of codes: row i has those from `starts[i]` to `starts[i + 1]`. */
  readonly starts?: Int32Array;
}

/** Stands for an abstention, or for a null in place of a list. No tidied cell can hold it. */
export const NO_ANSWER = "\0";

/** A column of labels may have this many different texts. */
const MOST_SPELLINGS = 2 ** 14;

interface CoderSettings {
  /** How many different texts fill it. */
  most?: number;
  /** Once most cells have proved new, it gives each a new code without a search, which is quicker. */
  mayGiveUp?: boolean;
  /** The text for a null, which is otherwise as an empty cell. */
  forNull?: string;
  /** With this, the column may hold any amount of free text: past a limit it is all one. */
  mayBeClass?: (text: string) => boolean;
}

/** Numbers the different texts of one column. */
export class Coder {
  readonly texts: string[] = [];
  /** Whether some texts have had to share a code. */
  hasSpilt = false;
  readonly #codeOf = new Map<unknown, number>();
  #rows = 0;
  /** The last batch's values, and the code of each, or -1 until it is met. */
  #values?: readonly unknown[];
  #known = new Pile(new Int32Array());
  #result: Int32Array = new Int32Array();

  constructor(private readonly settings: CoderSettings = {}) {}

  get isFull(): boolean {
    return this.texts.length >= (this.settings.most ?? MOST_SPELLINGS);
  }

  get hasGivenUp(): boolean {
    const most = Math.max(MOST_SPELLINGS, this.#rows / 2);
    return !!this.settings.mayGiveUp && this.texts.length > most;
  }

  has(text: string): boolean {
    return this.#codeOf.has(text) || (isNumber(text) && this.#codeOf.has(`${parseNumber(text)}`));
  }

  /** The code of each row, which holds until the next call. */
  read(column: Column): Int32Array {
    if (this.hasGivenUp) return this.#append(column);
    const { values, codes } = column;
    this.#rows += (codes ?? values).length;
    if (!codes) return new Int32Array(values.map((cell) => this.code(cell)));
    // The same list of values often serves many batches, and only grows.
    if (values !== this.#values) this.#known = new Pile(new Int32Array());
    this.#values = values;
    this.#known.add(new Int32Array(values.length - this.#known.length).fill(-1));
    const known = this.#known.all;
    // Usually the column has numbered its texts just as we do.
    if (known.length < codes.length / 8 && known.every((code, i) => code === i)) return codes;
    if (this.#result.length !== codes.length) this.#result = new Int32Array(codes.length);
    const result = this.#result;
    for (let row = 0; row < codes.length; row++) {
      if (known[codes[row]] < 0) known[codes[row]] = this.code(values[codes[row]]);
      result[row] = known[codes[row]];
    }
    return result;
  }

  code(cell: unknown): number {
    const known = this.#codeOf.get(cell);
    if (known !== undefined || this.isFull) return known ?? 0;
    let text = this.#textOf(cell);
    const isCrowded = this.texts.length >= MOST_SPELLINGS / 2;
    if (isCrowded && this.settings.mayBeClass?.(text) === false && !this.#codeOf.has(text)) {
      this.hasSpilt = true;
      text = "(other answers)";
    }
    let code = text === cell ? undefined : this.#codeOf.get(text);
    if (code === undefined) {
      code = this.texts.push(copied(text)) - 1;
      this.#codeOf.set(this.texts[code], code);
    }
    if (typeof cell === "number" && !this.hasSpilt) this.#codeOf.set(cell, code);
    return code;
  }

  /** Gives each cell a new code. Their texts are cut from one copy, which frees the file's own. */
  #append(column: Column): Int32Array {
    const cells = column.spans
      ? Array.from(column.spans.starts, (_, row) => cellAt(column, row))
      : cellsOf(column);
    const texts = cells.map((cell) => this.#textOf(cell));
    const copy = texts.join("");
    const codes = new Int32Array(texts.length);
    for (let row = 0, at = 0; row < texts.length; at += texts[row++].length) {
      codes[row] = this.texts.push(copy.slice(at, at + texts[row].length)) - 1;
    }
    return codes;
  }

  #textOf(cell: unknown): string {
    const isNull = cell === null || cell === undefined || Number.isNaN(cell);
    return isNull ? this.settings.forNull ?? "" : tidy(cellText(cell));
  }
}

/** How many samples have a text, and where it first stands. */
interface Sighting {
  count: number;
  at: number;
}

/** The different texts of a column, in order of first sight. */
export interface Census {
  column: number;
  seen: Map<string, Sighting>;
}

/** The census of a column whose rows stand at these places, each for so many samples. */
export function censusOf(
  { column, codes, texts, starts }: Coded,
  { places, frequencies }: { places: Int32Array; frequencies?: Float64Array },
): Census {
  const counts = new Float64Array(texts.length);
  const firstPlaces = new Int32Array(texts.length);
  const inOrder: number[] = [];
  for (let row = 0, i = 0; row < places.length; row++) {
    // A count that is missing or below 0 is refused later.
    const count = frequencies ? Math.max(frequencies[row], 0) || 0 : 1;
    for (const end = starts ? starts[row + 1] : row + 1; i < end; i++) {
      const code = codes[i];
      counts[code] += count;
      if (firstPlaces[code] > 0) continue;
      firstPlaces[code] = places[row];
      inOrder.push(code);
    }
  }
  const sightingOf = (code: number): Sighting => ({ count: counts[code], at: firstPlaces[code] });
  return { column, seen: merged(inOrder.map((code) => [texts[code], sightingOf(code)])) };
}

/** Adds up the sightings of each text. */
function merged(entries: [string, Sighting][]): Census["seen"] {
  const seen: Census["seen"] = new Map();
  for (const [text, { count, at }] of entries) {
    const before = seen.get(text) ?? { count: 0, at };
    seen.set(text, { count: before.count + count, at: before.at });
  }
  return seen;
}

/** The census with its texts spelt otherwise. */
export function renamed({ column, seen }: Census, spell: (text: string) => string): Census {
  return { column, seen: merged([...seen].map(([text, sighting]) => [spell(text), sighting])) };
}

/** The different texts of some columns. */
export function textsIn(columns: Census[]): string[] {
  return [...new Set(columns.flatMap(({ seen }) => [...seen.keys()]))];
}

/** The same, with their counts. */
export function commonestFirst(columns: Census[]): [string, number][] {
  const all = [...merged(columns.flatMap(({ seen }) => [...seen]))];
  return all.sort(([, a], [, b]) => b.count - a.count).map(([text, { count }]) => [text, count]);
}

/** The first cell that has a text. */
export function cellWith(columns: Census[], text: string): { column: number; at: number } {
  const { column, seen } = columns.find(({ seen }) => seen.has(text))!;
  return { column, at: seen.get(text)!.at };
}
