// Columns of numbers, and the counting of equal rows, so that memory follows the filled cells of
// the matrix and not the rows. Tuned for speed: a Map with joined keys takes several times as long.

type Numbers = Int32Array | Float64Array;

/** Some rows of a column; all of them if none are named. */
export function pick<T extends Numbers | undefined>(values: T, rows?: Int32Array): T {
  if (!values || !rows) return values;
  const picked = alike(values, rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

/** Some rows of a column, which is then used up. */
export function moved<T extends Numbers | undefined>(values: T, rows: Int32Array): T {
  const picked = pick(values, rows);
  if (values) release(values);
  return picked;
}

/** The item that each code stands for. */
export function lookUp<T>(codes: Int32Array, items: readonly T[]): T[] {
  const found = new Array<T>(codes.length);
  for (let i = 0; i < codes.length; i++) found[i] = items[codes[i]];
  return found;
}

/** The positions below `length` that pass a test. */
export function where(length: number, test: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) if (test(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Whether no value is below the one before it. */
export function isAscending(values: Int32Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] < values[i - 1]) return false;
  return true;
}

/** Two columns multiplied, or the one that there is. */
export function product(a?: Float64Array, b?: Float64Array): Float64Array | undefined {
  return a && b ? a.map((one, row) => one * b[row]) : a ?? b;
}

/** Frees an array's memory now, and not when garbage is next collected. */
function release(values: Numbers): void {
  (values.buffer as ArrayBuffer).transfer(0);
}

function alike<T extends Numbers>(model: T, length: number): T {
  return new (model.constructor as new (length: number) => T)(length);
}

/** A column that grows. */
export class Pile<T extends Numbers> {
  length = 0;

  constructor(private room: T) {}

  add(part: ArrayLike<number>): void {
    if (this.length + part.length > this.room.length) {
      // Room that is never written to costs no memory.
      const old = this.all;
      this.room = alike(old, 4 * (this.length + part.length));
      this.room.set(old);
      release(old);
    }
    this.room.set(part, this.length);
    this.length += part.length;
  }

  push(value: number): void {
    if (this.length < this.room.length) this.room[this.length++] = value;
    else this.add([value]);
  }

  get all(): T {
    return this.room.subarray(0, this.length) as T;
  }
}

/** Counts the different rows of some columns of codes, a batch at a time. */
export class Tally {
  readonly #pairs: Pairs[] = [];
  /** How often each different row was seen. */
  readonly repeats: Pile<Float64Array> = new Pile(new Float64Array());

  /** A number for each row, from 0 in order of first sight. Equal rows get the same. */
  number([first, ...others]: Int32Array[]): Int32Array {
    return (others.length > 0 ? others : [first]).reduce((left, right, i) => {
      // A short file is not worth a large square.
      this.#pairs[i] ??= new Pairs(Math.min(4 * first.length, LONGEST_SIDE));
      return this.#pairs[i].number(left, right);
    }, first);
  }

  /** Counts rows, and gives the positions of those that were never seen before. */
  add(columns: Int32Array[]): Int32Array {
    const numbers = this.number(columns);
    const known = this.repeats.length;
    const fresh = new Int32Array(this.#pairs.at(-1)!.size - known);
    this.repeats.add(new Float64Array(fresh.length));
    const repeats = this.repeats.all;
    for (let row = 0; row < numbers.length; row++) {
      if (repeats[numbers[row]]++ === 0) fresh[numbers[row] - known] = row;
    }
    return fresh;
  }

  /** Counts so many rows as all different. `add` cannot follow. */
  addAsNew(length: number): undefined {
    this.repeats.add(new Float64Array(length).fill(1));
  }
}

/** Not a power of two, which suits no cache. */
const LONGEST_SIDE = 2000;

/** Numbers the different pairs of two codes. Its tables hold a pair's number plus 1. */
class Pairs {
  size = 0;
  /** A place for each pair of codes below `side`. Only the part that is written to takes memory. */
  readonly #square: Int32Array;
  /** A hash table for all other pairs. A slot is the two codes, the number and a spare. */
  #slots: Int32Array = new Int32Array(4 * 1024);
  #hashed = 0;
  #numbers: Int32Array = new Int32Array();

  constructor(private readonly side: number) {
    this.#square = new Int32Array(side * side);
  }

  /** The result holds until the next call. */
  number(left: Int32Array, right: Int32Array): Int32Array {
    if (this.#numbers.length !== left.length) this.#numbers = new Int32Array(left.length);
    const numbers = this.#numbers, square = this.#square, side = this.side;
    for (let row = 0; row < left.length; row++) {
      const a = left[row], b = right[row], isSmall = a < side && b < side;
      numbers[row] = (isSmall ? square[a * side + b] ||= ++this.size : this.#lookUp(a, b)) - 1;
    }
    return numbers;
  }

  #lookUp(a: number, b: number): number {
    const known = this.#slots[slotOf(this.#slots, a, b) + 2];
    if (known > 0) return known;
    if (6 * ++this.#hashed > this.#slots.length) {
      const old = this.#slots;
      this.#slots = new Int32Array(2 * old.length);
      for (let i = 0; i < old.length; i += 4) {
        if (old[i + 2] > 0) this.#put(old[i], old[i + 1], old[i + 2]);
      }
    }
    return this.#put(a, b, ++this.size);
  }

  #put(a: number, b: number, number: number): number {
    const slots = this.#slots, slot = slotOf(slots, a, b);
    slots[slot] = a;
    slots[slot + 1] = b;
    return slots[slot + 2] = number;
  }
}

/** The slot that a pair has, or else the free one that it would get. */
function slotOf(slots: Int32Array, a: number, b: number): number {
  const hash = Math.imul(a ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
  let slot = (hash >>> (Math.clz32(slots.length) + 1)) & ~3;
  while (slots[slot + 2] !== 0 && (slots[slot] !== a || slots[slot + 1] !== b)) {
    slot = (slot + 4) & (slots.length - 1);
  }
  return slot;
}
