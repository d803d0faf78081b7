// Numbers the different texts of a column. Tuned for speed: a Map gives the same, but needs a
// string for every cell.
import { cellAt, cellsOf, cellText, type Column, type Spans } from "./grid.ts";

/** Multiplying by this spreads similar hashes over the table. */
const SPREAD = 0x9e3779b1 | 0;
/** The bit of each of four bytes that ASCII leaves clear. */
const HIGH_BITS = 0x80808080 | 0;

/** Gives each different text a code: 0, 1, 2 and so on, in the order in which they are met. */
export class Dictionary {
  size = 0;
  /** A hash table. Each slot holds a hash and a code plus 1. */
  #slots: Int32Array = new Int32Array(2 ** 16);
  /** The characters of all the texts, one after another, and where each text starts. */
  #characters: Uint16Array = new Uint16Array(1024);
  #starts: Int32Array = new Int32Array(256);
  #scratch: DataView = new DataView(new ArrayBuffer(0));

  /**
   * The code of each row. `normalise` gives the text of a cell that is not plain: one that is not
   * ASCII text, or has a space, or ends in ".0".
   */
  read(column: Column, normalise: (cell: unknown) => string = cellText): Int32Array {
    const { spans } = column;
    if (!spans) return Int32Array.from(cellsOf(column), (cell) => this.codeOf(normalise(cell)));
    const starts = spans.starts.slice(), others: string[] = [];
    for (let row = 0; row < starts.length; row++) {
      if (!isPlain(spans, row)) starts[row] = -others.push(normalise(cellAt(column, row)));
    }
    return this.codesOf({ ...spans, starts, others }, new Int32Array(starts.length));
  }

  /** The text of a code. */
  text(code: number): string {
    const characters = this.#characters.subarray(this.#starts[code], this.#starts[code + 1]);
    return Array.from(characters, (one) => String.fromCharCode(one)).join("");
  }

  /** The code of a text, or of a part of one. */
  codeOf(text: string, from = 0, to: number = text.length): number {
    const length = to - from;
    if (this.#scratch.byteLength < length + 4) {
      this.#scratch = new DataView(new ArrayBuffer(2 * length + 4));
    }
    for (let i = 0; i < length; i++) this.#scratch.setUint8(i, byteOf(text.charCodeAt(from + i)));
    return this.#search(hashOf(this.#scratch, 0, length), text, from, to);
  }

  /** Fills `codes` with those of the cells just as they stand. */
  codesOf({ text, bytes, starts, ends, others }: Spans, codes: Int32Array): Int32Array {
    const view = new DataView(bytes.buffer);
    for (let row = 0; row < codes.length; row++) {
      row = fillShort(view, starts, ends, this.#slots, codes, row);
      const from = starts[row], to = ends[row];
      codes[row] = from < 0
        ? this.codeOf(others[~from])
        : this.#search(hashOf(view, from, to), text, from, to);
    }
    return codes;
  }

  #search(hash: number, text: string, from: number, to: number): number {
    const slots = this.#slots, characters = this.#characters, starts = this.#starts;
    let slot = firstSlot(hash, shiftOf(slots));
    for (; slots[slot + 1] !== 0; slot = slot + 2 & slots.length - 1) {
      const code = slots[slot + 1] - 1;
      if (slots[slot] !== hash || starts[code + 1] - starts[code] !== to - from) continue;
      let i = hash < 0 ? to : from;
      for (let at = starts[code]; i < to && characters[at++] === text.charCodeAt(i);) i++;
      if (i === to) return code;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size + 1;
    return this.#add(text, from, to);
  }

  #add(text: string, from: number, to: number): number {
    let at = this.#starts[this.size++];
    const characters = this.#characters = withRoom(this.#characters, at + to - from);
    while (from < to) characters[at++] = text.charCodeAt(from++);
    (this.#starts = withRoom(this.#starts, this.size + 1))[this.size] = at;
    if (4 * this.size > this.#slots.length) this.#slots = doubled(this.#slots);
    return this.size - 1;
  }
}

/** A text of its own: a slice would keep its whole piece of the file alive. */
export function copied(text: string): string {
  return ` ${text}`.slice(1);
}

/** What stands for a character among the `bytes` of spans. */
export function byteOf(character: number): number {
  return character < 128 ? character : character & 127 | 128;
}

/** One to four ASCII characters have a negative hash of their own. Any other text gives 0. */
function shortHash(bytes: DataView, from: number, length: number): number {
  if (length < 1 || length > 4) return 0;
  const unused = 32 - 8 * length, text = bytes.getInt32(from, true) << unused;
  return (text & HIGH_BITS) === 0 ? text | HIGH_BITS << unused : 0;
}

/** Reads four bytes at a time. */
function hashOf(bytes: DataView, from: number, to: number): number {
  let hash = shortHash(bytes, from, to - from), i = from;
  if (hash < 0 || from === to) return hash;
  for (; i + 4 < to; i += 4) hash = Math.imul(hash ^ hash >>> 15 ^ bytes.getInt32(i, true), SPREAD);
  const last = bytes.getInt32(i, true) << 8 * (i + 4 - to);
  return (hash ^ last ^ last >>> 15) & 0x7fffffff;
}

/**
 * Fills in the codes of short labels that are known, from `row` on, and gives the first other row
 * or the last one. The loop calls nothing rare, so V8 compiles it once and keeps it.
 */
function fillShort(
  bytes: DataView,
  starts: Int32Array,
  ends: Int32Array,
  slots: Int32Array,
  codes: Int32Array,
  row: number,
): number {
  const shift = shiftOf(slots);
  for (const last = codes.length - 1; row < last && starts[row] >= 0; row++) {
    const hash = shortHash(bytes, starts[row], ends[row] - starts[row]),
      slot = firstSlot(hash, shift);
    if (hash === 0 || slots[slot] !== hash) break;
    codes[row] = slots[slot + 1] - 1;
  }
  return row;
}

const shiftOf = (slots: Int32Array): number => Math.clz32(slots.length) + 2;

function firstSlot(hash: number, shift: number): number {
  return Math.imul(hash ^ hash >>> 16, SPREAD) >>> shift << 1;
}

function isPlain({ bytes, starts, ends }: Spans, row: number): boolean {
  const from = starts[row], to = ends[row];
  let isVisible = from >= 0 && from < to;
  for (let i = from; isVisible && i < to; i++) isVisible = bytes[i] > 32 && bytes[i] < 127;
  return isVisible && !(bytes[to - 2] === 46 && bytes[to - 1] === 48);
}

function doubled(old: Int32Array): Int32Array {
  const slots = new Int32Array(2 * old.length);
  for (let from = 0; from < old.length; from += 2) {
    if (old[from + 1] === 0) continue;
    let to = firstSlot(old[from], shiftOf(slots));
    while (slots[to + 1] !== 0) to = to + 2 & slots.length - 1;
    slots[to] = old[from];
    slots[to + 1] = old[from + 1];
  }
  return slots;
}

function withRoom<T extends Uint16Array | Int32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(2 * length);
  larger.set(array);
  return larger;
}
