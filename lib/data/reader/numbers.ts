import { quote } from "../wording.ts";
import type { ReadOptions } from "../types.ts";
import { DECIMAL, mayGroupThousands, missingTest, parseNumber, tidy } from "./cells.ts";
import { asMissing, cellText, type Column, columnName, type Grid, refusal } from "./grid.ts";

/** Reads one column's numbers, batch by batch. A missing one is NaN. */
export class NumberColumn {
  readonly #grid: Grid;
  readonly #column: number;
  readonly #isMissing: (text: string) => boolean;
  readonly #gaps: number[];
  /** The mark that this file would group thousands with. */
  readonly #groupMark: string;
  /** Whether the column itself shows what that mark is, as "0,5" does. */
  #isMarkKnown = false;
  /** The first number that the mark might as well make a thousand times larger. */
  #doubt?: Error;

  constructor(grid: Grid, { missing = [] }: ReadOptions, column: number) {
    this.#grid = grid;
    this.#column = column;
    // No number is called "NA", whatever a class may be called.
    this.#isMissing = missingTest({ missing: [...missing, "None"] }, false);
    this.#gaps = missing.map(parseNumber);
    this.#groupMark = grid.decimalComma ? "." : ",";
  }

  /** With `isWhole`, "1,200" can only be twelve hundred. */
  read({ values, codes }: Column, places: ArrayLike<number>, isWhole = false): Float64Array {
    const numbers = new Float64Array(places.length);
    const trustsPoints = this.#grid.typed || !(isWhole || this.#grid.decimalComma);
    for (let row = 0; row < numbers.length; row++) {
      const cell = values[codes ? codes[row] : row];
      const isPlain = typeof cell === "number" ||
        (trustsPoints && typeof cell === "string" && DECIMAL.test(cell));
      const plain = isPlain ? Number(cell) : NaN;
      numbers[row] = Number.isFinite(plain) && !this.#gaps.includes(plain)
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
    const value = parseNumber(text);
    const cell = (): string => `${columnName(this.#grid, this.#column)} is ${quote(text)}`;
    if (!Number.isFinite(value)) {
      const isNested = /^[[{]/.test(text);
      throw refusal(this.#grid, {
        code: "not-a-number",
        at,
        column: this.#column,
        reason: `${cell()}, which is not a finite number. ` +
          (isNested ? "Give each number a column of its own." : "Correct it."),
        remedies: isNested ? [] : [asMissing(text)],
      });
    }
    const ambiguous = (): Error =>
      refusal(this.#grid, {
        code: "ambiguous-number",
        at,
        column: this.#column,
        reason: `${cell()}, which could be ${value} or ${text.replace(/[.,]/, "")}. Save the ` +
          "column without thousands separators, and with a decimal point only where it is needed.",
      });
    const hasMark = text.includes(this.#groupMark);
    if (!mayGroupThousands(text)) {
      this.#isMarkKnown ||= hasMark && !isWhole && /^[+-]?\d*[.,]\d+$/.test(text);
    } else if (isWhole && hasMark) {
      // "2,000" stays in doubt until a "1,200", which is no whole number otherwise, settles it.
      if (Number.isInteger(value)) this.#doubt ??= ambiguous();
      else this.#isMarkKnown = true;
      return Math.round(value * 1000);
    } else if (isWhole) throw ambiguous();
    else if (hasMark) this.#doubt ??= ambiguous();
    return value;
  }
}
