// Numbers, from the text of cells and from the types that files store.
import { asMissing, refusal, type Remedy } from "../findings.ts";
import type { ReadOptions } from "../options.ts";
import { quote } from "../wording.ts";
import { DECIMAL, mayGroupThousands, missingTest, parseNumber, tidy } from "./cells.ts";
import {
  cellAt,
  cellsOf,
  cellText,
  type Column,
  columnName,
  type Grid,
  nameOrNumber,
  type Spans,
} from "./grid.ts";

/** Reads one column's numbers, batch by batch. A missing one is NaN. */
export class NumberColumn {
  readonly #isMissing: (text: string) => boolean;
  readonly #gaps: number[];
  /** Whether the column itself shows what its marks mean, as "0,5" does. */
  #isMarkKnown = false;
  /** The first number that a mark might as well make a thousand times larger. */
  #doubt?: Error;

  constructor(private readonly grid: Grid, options: ReadOptions, private readonly column: number) {
    const { missing = [] } = options;
    // No number is called "NA", whatever a class may be called.
    this.#isMissing = missingTest({ missing: [...missing, "None"] }, false);
    this.#gaps = missing.map(parseNumber);
  }

  /** With `isWhole`, "1,200" can only be twelve hundred. */
  read(column: Column, places: ArrayLike<number>, isWhole = false): Float64Array {
    const numbers = new Float64Array(places.length), gaps = this.#gaps;
    const trustsPoints = this.grid.typed || !(isWhole || this.grid.decimalComma);
    const { spans } = column, cells = spans ? [] : cellsOf(column);
    for (let row = 0; row < numbers.length; row++) {
      const fast = numbers[row] = spans ? plainDecimal(spans, row, trustsPoints) : NaN;
      if (!Number.isNaN(fast) && !(gaps.length > 0 && gaps.includes(fast))) continue;
      const cell = spans ? cellAt(column, row) : cells[row];
      const isPlain = typeof cell === "number" ||
        (trustsPoints && typeof cell === "string" && DECIMAL.test(cell));
      const plain = isPlain ? Number(cell) : NaN;
      numbers[row] = Number.isFinite(plain) && !gaps.includes(plain)
        ? plain
        : this.#parse(tidy(cellText(cell)), places[row], isWhole);
    }
    return numbers;
  }

  /** Call after the last batch. */
  finish(): void {
    if (this.#doubt && !this.#isMarkKnown) throw this.#doubt;
  }

  #parse(text: string, at: number, isWhole: boolean): number {
    if (this.#isMissing(text)) return NaN;
    const { grid, column } = this, value = parseNumber(text);
    const fault = (code: string, which: string, remedy?: Remedy): Error => {
      const reason = `${columnName(grid, column)} is ${quote(text)}, which ${which}.`;
      return refusal({ ...grid, at, column }, code, reason, remedy);
    };
    if (/^[[{]/.test(text)) {
      const path = quote(`${nameOrNumber(grid, column)}.${text[0] === "[" ? 0 : "key"}`);
      throw fault("not-a-number", `is not a finite number. Name one number in it, as in ${path}`);
    }
    if (!Number.isFinite(value)) {
      throw fault("not-a-number", "is not a finite number. Correct it", asMissing(text));
    }
    // The mark that this file would group thousands with.
    const hasMark = text.includes(grid.decimalComma ? "." : ",");
    if (!mayGroupThousands(text)) {
      this.#isMarkKnown ||= hasMark && !isWhole && /^[+-]?\d*[.,]\d+$/.test(text);
      return value;
    }
    const either = `could be ${value} or ${text.replace(/[.,]/, "")}. Save the column without ` +
      "thousands separators, and with a decimal point only where it is needed";
    if (isWhole && !hasMark) throw fault("ambiguous-number", either);
    // "2,000" stays in doubt until a "1,200", which is no whole number otherwise, settles it.
    if (isWhole && !Number.isInteger(value)) this.#isMarkKnown = true;
    else if (hasMark) this.#doubt ??= fault("ambiguous-number", either);
    return isWhole ? Math.round(value * 1000) : value;
  }
}

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const MINUS = 45, POINT = 46, ZERO = 48;

/**
 * Tuned for speed: what `Number` gives for a cell such as "-0.125", with no string made. It is NaN
 * for any other cell, and wherever the last bit is in doubt.
 */
function plainDecimal({ bytes, starts, ends }: Spans, row: number, hasPoints: boolean): number {
  const from = starts[row], to = ends[row];
  if (from < 0) return NaN;
  const first = bytes[from] === MINUS ? from + 1 : from;
  // The first 15 digits make an exact integer. Any more are a fraction of its last place.
  let head = 0, tail = 0, tailDigits = 0, point = -1;
  for (let i = first; i < to; i++) {
    const digit = bytes[i] - ZERO;
    if (digit < 0 || digit > 9) {
      if (bytes[i] !== POINT || point >= 0 || !hasPoints) return NaN;
      point = i;
    } else if (head < 1e14) head = 10 * head + digit;
    else {
      tail = 10 * tail + digit;
      tailDigits++;
    }
  }
  const decimals = (point < 0 ? 0 : to - point - 1) - tailDigits;
  if (to - first < (point < 0 ? 1 : 2) || decimals < 0 || decimals + tailDigits > 22) return NaN;
  const scale = POWERS_OF_TEN[decimals];
  let value = head / scale;
  if (tail > 0) {
    const rest = (remainder(head, value, scale) + tail / POWERS_OF_TEN[tailDigits]) / scale;
    const doubt = value * 1e-28;
    value = value + (rest - doubt) === value + (rest + doubt) ? value + rest : NaN;
  }
  return first > from ? -value : value;
}

/** `whole - a * b` without rounding the product, by Dekker's split of each factor in two. */
function remainder(whole: number, a: number, b: number): number {
  const upper = (x: number): number => 134217729 * x - (134217729 * x - x);
  const a1 = upper(a), a2 = a - a1, b1 = upper(b), b2 = b - b1, product = a * b;
  return whole - product - (a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2);
}

/** Stored values as plain ones. `floatBits` says that they were floats of less than 64 bits. */
export function plainValues(stored: ArrayLike<unknown>, floatBits?: 16 | 32): unknown[] {
  const values = new Array(stored.length);
  for (let i = 0; i < values.length; i++) {
    const value = stored[i] ?? null;
    const number = typeof value === "bigint" ? Number(value) : value;
    if (typeof number !== "number") values[i] = value;
    else if (Number.isNaN(number)) values[i] = null;
    else if (floatBits) values[i] = shortest(number, floatBits);
    else values[i] = Number.isSafeInteger(number) ? number : value;
  }
  return values;
}

/** A stored decimal as a number, or as a BigInt if it is an integer too long for one. */
export function exactDecimal(text: string): number | bigint {
  const whole = /^(-?\d{16,})(\.0*)?$/.exec(text)?.[1];
  return whole && !Number.isSafeInteger(Number(whole)) ? BigInt(whole) : Number(text);
}

/** The float32 nearest to 0.7 is 0.699999988, yet it must meet a threshold of 0.7. */
function shortest(value: number, bits: 16 | 32): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 24) return value;
  const round = bits === 16 ? Math.f16round : Math.fround;
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = bits === 16 ? 3 : 6; digits <= 9; digits++) {
    // Dividing is exact, and far faster than text, while the power of ten is itself exact.
    const scale = POWERS_OF_TEN[digits - 1 - magnitude];
    const short = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (round(short) === value) return short;
  }
  return value;
}
