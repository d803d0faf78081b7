// Gathers rows of text into batches. Tuned for speed: most lines of most files are plain, and
// `addPlainLines` reads those without making a string for each cell. _records.ts reads any line.
import type { Batch } from "./grid.ts";

/** The most in a batch. Its arrays then stay in the processor's cache. */
const CELLS = 2 ** 17, ROWS = 2 ** 14;
const LINE_END = 10, QUOTE = 34, BACKSLASH = 92;

/** Collects the wanted columns of rows, and stores each different text once. */
export class Batcher {
  readonly #wanted: readonly number[];
  /** For each column of the file, where its codes start; -1 if it is not wanted. */
  readonly #offsets: Int32Array;
  /** A hash table of the texts: each slot holds a hash and a code plus 1, negated if the hash is not exact. */
  readonly #slots: Int32Array = new Int32Array(4 * CELLS);
  #values: string[] = [];
  readonly #codes: Int32Array = new Int32Array(CELLS);
  readonly #places: Uint32Array;
  #text = "";
  /** A byte for each character of the text, as a loop reads those faster. */
  #bytes: Uint8Array = new Uint8Array();
  /** Texts up to this long are equal if their hashes are. */
  #exactUpTo = 0;
  /** How many rows it holds. */
  length = 0;

  /** `wanted` names each column at most once. */
  constructor(width: number, wanted: readonly number[]) {
    this.#wanted = wanted;
    this.#places = new Uint32Array(Math.min(ROWS, Math.floor(CELLS / wanted.length)));
    this.#offsets = new Int32Array(width).fill(-1);
    wanted.forEach((column, i) => this.#offsets[column] = i * this.#places.length);
  }

  get isFull(): boolean {
    return this.length === this.#places.length || this.#values.length > CELLS / 2;
  }

  /** Adds a row that has been split already. */
  add(fields: string[], place: number): void {
    for (const column of this.#wanted) {
      this.#codes[this.#offsets[column] + this.length] = this.#values.push(fields[column]) - 1;
    }
    this.#places[this.length++] = place;
  }

  /** Sets the text that `addPlainLines` reads. */
  load(text: string): void {
    if (this.#bytes.length < text.length) this.#bytes = new Uint8Array(2 * text.length);
    const bytes = this.#bytes, { read, written } = new TextEncoder().encodeInto(text, bytes);
    const isAscii = read === text.length && written === read;
    for (let i = 0; !isAscii && i < text.length; i++) {
      const code = text.charCodeAt(i);
      bytes[i] = code < 128 ? code : code | 128;
    }
    this.#text = text;
    this.#exactUpTo = isAscii ? 4 : 0;
  }

  /**
   * Adds lines from `start` up to the first that is odd or not plain, and says where it stopped. A
   * plain line has the right count of fields, with quotes only round a whole field.
   */
  addPlainLines(
    start: number,
    place: number,
    between: string,
    odd: { firsts: Uint8Array; line: RegExp },
  ): number {
    const text = this.#text, bytes = this.#bytes, offsets = this.#offsets, codes = this.#codes;
    const places = this.#places, separator = between.charCodeAt(0), last = offsets.length - 1;
    let row = this.length;
    lines: for (let i = start; i < text.length && row < places.length; start = i) {
      if (odd.firsts[bytes[i]] && (odd.line.lastIndex = i, odd.line.test(text))) break;
      for (let column = 0; column <= last; column++, i++) {
        const isQuoted = bytes[i] === QUOTE;
        const from = isQuoted ? ++i : i, stop = isQuoted ? QUOTE : separator;
        let hash = 0, byte = bytes[i];
        for (; byte !== stop && byte !== QUOTE && byte !== LINE_END; byte = bytes[++i]) {
          hash = Math.imul(hash, 257) + byte + 1 | 0;
        }
        const to = i;
        if (isQuoted) {
          if (byte !== QUOTE || bytes[i - 1] === BACKSLASH) break lines;
          byte = bytes[++i];
        }
        if (byte !== (column < last ? separator : LINE_END)) break lines;
        if (offsets[column] >= 0) codes[offsets[column] + row] = this.#codeOf(hash, from, to);
      }
      places[row++] = place++;
    }
    this.length = row;
    return start;
  }

  /** Gives the rows, and starts afresh in the same arrays. */
  take(): Batch {
    const values = this.#values, codes = this.#codes, places = this.#places;
    const columns = this.#wanted.map((column) => this.#offsets[column])
      .map((offset) => ({ values, codes: codes.subarray(offset, offset + this.length) }));
    const batch = { places: places.subarray(0, this.length), columns };
    // A few short labels serve the next batch too. A long one would keep its piece of text alive.
    if (values.length > CELLS / 16 || values.some((value) => value.length > 4)) {
      this.#values = [];
      this.#slots.fill(0);
    }
    this.length = 0;
    return batch;
  }

  #codeOf(hash: number, from: number, to: number): number {
    const slots = this.#slots, slot = Math.imul(hash, 0x9e3779b1) >>> 14 << 1;
    // Small enough to be inlined, and all that a short label needs.
    const isHit = to - from <= this.#exactUpTo && slots[slot] === hash && slots[slot + 1] > 0;
    return isHit ? slots[slot + 1] - 1 : this.#search(slot, hash, from, to);
  }

  #search(slot: number, hash: number, from: number, to: number): number {
    const slots = this.#slots, values = this.#values, isExact = to - from <= this.#exactUpTo;
    for (; slots[slot + 1] !== 0; slot = slot + 2 & 4 * CELLS - 1) {
      if (slots[slot] !== hash || slots[slot + 1] > 0 !== isExact) continue;
      const code = Math.abs(slots[slot + 1]) - 1, known = values[code];
      if (isExact || (known.length === to - from && this.#text.startsWith(known, from))) {
        return code;
      }
    }
    slots[slot] = hash;
    slots[slot + 1] = values.push(this.#text.slice(from, to)) * (isExact ? 1 : -1);
    return values.length - 1;
  }
}
