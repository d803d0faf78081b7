// What a row of totals looks like: a word such as "Total" in one of its first cells, and numbers.
import { isNumber, tidy } from "./cells.ts";

const WORDS = "(sub-?)?totals?|totale|totaal|sum|summe|gesamt(ergebnis)?|[合总][计計]";
const ANYWHERE = new RegExp(`(?<![a-z])(${WORDS})(?![a-z])`, "gi");

/** "Sum", or "North Total". */
export const TOTAL = new RegExp(`^((\\S+ ){1,2}(sub-?)?totals?|${WORDS}):?$`, "i");
/** These start a summary too, but are as likely to be classes. */
export const AVERAGE = /^(average|avg|mean|overall|all):?$/i;
/** How many of the first columns may hold such a word. */
export const NAME_COLUMNS = 4;

/** The column in which a row has such a word, if all its other values are numbers; else -1. */
export function totalsColumn(cells: string[], word = TOTAL): number {
  const column = cells.slice(0, NAME_COLUMNS).findIndex((cell) => word.test(tidy(cell)));
  const isFigure = (cell: string): boolean =>
    isNumber(cell) || /^-?$/.test(cell) || word.test(cell);
  return column >= 0 && cells.map(tidy).every(isFigure) ? column : -1;
}

/** Whether such a word is like a column's other values: not among ids, or "North Total" by "North". */
export function isAmongWords(word: string, column: string[]): boolean {
  const namesAPart = /sub/i.test(word) || column.some((cell) => word.startsWith(`${cell} `));
  return !namesAPart && column.some((cell) => !/\d/.test(cell) && !TOTAL.test(cell));
}

/** Where the next line with a word for totals starts, from `start` on. */
export function nextTotalsLine(text: string, start: number): number {
  ANYWHERE.lastIndex = start;
  const found = ANYWHERE.exec(text);
  return found ? text.lastIndexOf("\n", found.index) + 1 : Infinity;
}
