// The tuned twin of `countMatrix`: it turns labels into their numbers, and counts those.
//
// V8 slows a loop tenfold once it has met more than four kinds of array. So typed arrays are copied
// piece by piece into one Float64Array, and each loop here only ever meets one kind.
import type { LabelIndex } from "../checks/labels.ts";
import type { Label } from "../label.ts";
import { type Cells, Counter, filledCells } from "./cells.ts";

/** How many labels are read at a time: few enough to stay in the processor's cache. */
const PIECE = 2048;

/** The integers from −128 to 1919 have a table, as a Map is several times slower. */
const LOWEST_INTEGER = -128, INTEGER_BITS = 11;
const TEXT_SLOTS = 256;

const UNKNOWN = -2, IGNORED = -1;

/** Finds a new label's number, or −1. Undefined means "no number, and ask again next time". */
type Resolve = (value: unknown, position: number) => number | undefined;

/** Remembers the number of each value, so that `resolve` hears of a label only once. */
class LabelReader {
  readonly #resolve: Resolve;
  readonly #byValue: Map<unknown, number> = new Map();
  #byInteger?: Int16Array;
  #texts?: string[];
  #byText?: Int16Array;
  #copy?: Float64Array;

  constructor(resolve: Resolve) {
    this.#resolve = resolve;
  }

  /** Writes the numbers of `list[start]` up to `list[end − 1]`, at most one piece, into `out`. */
  read(list: ArrayLike<unknown>, start: number, end: number, out: Int32Array): void {
    if (end - start < 32 || list instanceof BigInt64Array || list instanceof BigUint64Array) {
      for (let i = start; i < end; i++) out[i - start] = this.#lookUp(list[i], i);
      return;
    }
    if (typeof list[start] === "string") return this.#readTexts(list as unknown[], start, end, out);
    const table = this.#byInteger ??= new Int16Array(1 << INTEGER_BITS).fill(UNKNOWN);
    if (Array.isArray(list)) {
      for (let i = start; i < end; i++) {
        const value = list[i];
        out[i - start] = typeof value === "number"
          ? this.#lookUpNumber(value, i, table)
          : this.#lookUp(value, i);
      }
    } else {
      const copy = this.#copy ??= new Float64Array(PIECE);
      copy.set((list as Float64Array).subarray(start, end));
      for (let i = 0; i < end - start; i++) out[i] = this.#lookUpNumber(copy[i], start + i, table);
    }
  }

  #lookUp(value: unknown, position: number): number {
    let number = this.#byValue.get(value);
    if (number !== undefined) return number;
    number = this.#resolve(value, position);
    if (number === undefined) return UNKNOWN;
    this.#byValue.set(value, number);
    return number;
  }

  /** A text's length and ends choose its slot, which is quicker than hashing all of it. */
  #readTexts(list: unknown[], start: number, end: number, out: Int32Array): void {
    const texts = this.#texts ??= new Array<string>(TEXT_SLOTS).fill("");
    const numbers = this.#byText ??= new Int16Array(TEXT_SLOTS).fill(UNKNOWN);
    for (let i = start; i < end; i++) {
      const text = list[i];
      if (typeof text !== "string" || text.length === 0) {
        out[i - start] = this.#lookUp(text, i);
        continue;
      }
      const last = text.length - 1;
      const slot = last * 67 + text.charCodeAt(0) * 19 + text.charCodeAt(last) & TEXT_SLOTS - 1;
      if (numbers[slot] === UNKNOWN) {
        texts[slot] = text;
        numbers[slot] = this.#lookUp(text, i);
      }
      out[i - start] = texts[slot] === text ? numbers[slot] : this.#lookUp(text, i);
    }
  }

  #lookUpNumber(value: number, position: number, table: Int16Array): number {
    const slot = (value | 0) - LOWEST_INTEGER | 0;
    if ((value | 0) !== value || slot >>> INTEGER_BITS) return this.#lookUp(value, position);
    const number = table[slot];
    return number !== UNKNOWN ? number : table[slot] = this.#lookUp(value, position);
  }
}

/** The number of every label in a list. */
export function numberLabels(
  list: ArrayLike<unknown>,
  name: string,
  index: LabelIndex,
): Int32Array {
  const reader = new LabelReader((value, i) => index.numberOf(value, `${name}[${i}]`));
  const numbers = new Int32Array(list.length);
  for (let start = 0; start < list.length; start += PIECE) {
    const end = Math.min(start + PIECE, list.length);
    reader.read(list, start, end, numbers.subarray(start, end));
  }
  return numbers;
}

/** 1 where the number is the wanted one, else 0. */
export function marksOf(numbers: Int32Array, wanted: number): Uint8Array {
  const marks = new Uint8Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) marks[i] = +(numbers[i] === wanted);
  return marks;
}

/** Turns pairs of lists into label numbers, a piece at a time, and has them counted. */
export class PairReader {
  /** What stands between a list's name and a position in an error, such as "[2]" for an image. */
  path: string = "";
  readonly #index: LabelIndex;
  readonly #actual: LabelReader;
  readonly #predicted: LabelReader;
  #rows: Int32Array = new Int32Array(0);
  #columns: Int32Array = new Int32Array(0);

  constructor(index: LabelIndex) {
    this.#index = index;
    this.#actual = new LabelReader((value, i) =>
      index.ignores(value) ? IGNORED : index.numberOf(value, `actual${this.path}[${i}]`)
    );
    // What was predicted for an ignored sample must not become a class.
    this.#predicted = new LabelReader((value, i) =>
      this.#rows[i % PIECE] === IGNORED
        ? undefined
        : index.numberOf(value, `predicted${this.path}[${i}]`)
    );
  }

  /** Counts two lists of equal length. */
  countInto(
    counter: Counter,
    actual: ArrayLike<unknown>,
    predicted: ArrayLike<unknown>,
    amounts?: ArrayLike<number>,
  ): void {
    const longest = Math.min(PIECE, actual.length);
    if (this.#rows.length < longest) {
      this.#rows = new Int32Array(longest);
      this.#columns = new Int32Array(longest);
    }
    const rows = this.#rows, columns = this.#columns;
    for (let start = 0; start < actual.length; start += PIECE) {
      const length = Math.min(PIECE, actual.length - start);
      this.#actual.read(actual, start, start + length, rows);
      this.#predicted.read(predicted, start, start + length, columns);
      counter.fit(this.#index.labels.length);
      if (amounts === undefined) {
        counter.addPairs(rows, columns, length);
        continue;
      }
      for (let i = 0; i < length; i++) {
        if (rows[i] !== IGNORED) counter.add(rows[i], columns[i], amounts[start + i]);
      }
    }
  }
}

/** Counts the pairs in one pass, and puts the labels in their final order. */
export function countMany(
  actual: ArrayLike<unknown>,
  predicted: ArrayLike<unknown>,
  amounts: ArrayLike<number> | undefined,
  index: LabelIndex,
): { labels: Label[]; cells: Cells } {
  const pairs = amounts === undefined && countSmallIntegers(actual, predicted);
  try {
    if (pairs) return countMany(pairs.rows, pairs.columns, pairs.amounts, index);
  } catch {
    // A label was refused. The pass below refuses it again, and knows its position.
  }
  const counter = new Counter(actual.length);
  new PairReader(index).countInto(counter, actual, predicted, amounts);
  const { labels, ranks } = index.inOrder();
  return { labels, cells: counter.cells(ranks) };
}

const DIRECT_BITS = 8;

/** A constant, so that V8 knows its place and length, and checks neither inside the loop. */
const DIRECT_COUNTS = /* @__PURE__ */ new Int32Array(65_536);

const FEWEST_FOR_DIRECT = 50_000;

/** For long Int32Arrays of 0 to 255, uses the labels themselves as row and column. */
function countSmallIntegers(
  actual: ArrayLike<unknown>,
  predicted: ArrayLike<unknown>,
): Cells | undefined {
  if (!(actual instanceof Int32Array && predicted instanceof Int32Array)) return undefined;
  if (actual.length < FEWEST_FOR_DIRECT || actual.length >= 2 ** 31) return undefined;
  const counts = DIRECT_COUNTS.fill(0);
  let allBits = 0;
  // In pieces, so that V8 optimises the loop as a whole function during the very first call.
  for (let start = 0; start < actual.length; start += 8 * PIECE) {
    const end = start + 8 * PIECE;
    allBits |= countDirectly(actual.subarray(start, end), predicted.subarray(start, end));
    if (allBits >>> DIRECT_BITS !== 0) return undefined;
  }
  return filledCells(allBits + 1, (row, column) => counts[row << DIRECT_BITS | column]);
}

/** Gives every bit that is set in any label. If one is out of range, the counts are worthless. */
function countDirectly(actual: Int32Array, predicted: Int32Array): number {
  let allBits = 0;
  for (let i = 0; i < actual.length; i++) {
    const row = actual[i], column = predicted[i];
    allBits |= row | column;
    const place = (row << DIRECT_BITS | column) & (1 << 2 * DIRECT_BITS) - 1;
    DIRECT_COUNTS[place] = DIRECT_COUNTS[place] + 1 | 0;
  }
  return allBits;
}
