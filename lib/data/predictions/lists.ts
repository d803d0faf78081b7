// How a list of tags is written in a cell: with a mark between them, or as some program prints it.
import { MAX_CLASSES } from "../../metrics/label.ts";
import { tidy } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import type { Job } from "./columns.ts";
import { BROKEN_LIST } from "./doubts.ts";
import { Coder } from "./labels.ts";
import { tooManyClasses } from "./rows.ts";
import { Pile } from "./tally.ts";

/** A list of numbers for each row, all in one. Row i has those from `starts[i]` to `starts[i + 1]`. */
export interface Lists {
  tags: Int32Array;
  starts: Int32Array;
}

/** The truth's lists and the model's, and the text of each number in them. */
export interface Written {
  texts: string[];
  sides: Lists[];
}

/** The tags in each cell of the truth, and in each of the model's. */
export function split({ grid, roles, options }: Job, columns: string[][]): Written {
  const { untagged = [], tagSeparator } = options;
  const given = [...tagSeparator?.replace("space", " ") ?? ""];
  const coder = new Coder({ most: 2 * MAX_CLASSES + 2 });
  // These get the first codes, and are no tags.
  const skipped = new Set(["", ...untagged].map((text) => coder.code(text))).size;
  const looks = columns.map(lookOver);
  const inBrackets = new Set(looks.flatMap((one) => one.inBrackets));
  const marks = looks.map(({ mark = given[0] ?? "," }) => mark);
  // A dictionary finds a tag within its cell, with no string made for it.
  const dictionary = new Dictionary();
  const codes: number[] = [];

  function splitSide(side: number): Lists {
    const [cells, mark] = [columns[side], marks[side]];
    const known = given.length > 0 || mark !== "," ? [] : coder.texts;
    const whole = [...untagged, ...known.filter((text) => text.includes(","))];
    const tags = new Pile(new Int32Array());
    const starts = new Int32Array(cells.length + 1);
    function add(text: string, from?: number, to?: number): void {
      const code = codes[dictionary.codeOf(text, from, to)] ??= coder.code(text.slice(from, to));
      if (coder.isFull) throw tooManyClasses(grid, roles.actual);
      if (code >= skipped) tags.push(code - skipped);
    }
    function addEach(text: string): void {
      for (let from = 0, to; from < text.length; from = to + 1) {
        to = text.indexOf(mark, from);
        if (to < 0) to = text.length;
        add(text, from, to);
      }
    }
    cells.forEach((cell, row) => {
      const mayBeList = looks[side].hasBrackets && MAY_BE_LIST.test(cell) && !inBrackets.has(cell);
      const list = mayBeList && bracketed(cell);
      if (list) list.forEach((tag) => add(tag));
      else if (whole.includes(cell)) add(cell);
      else addEach(given.reduce((text, other) => text.replaceAll(other, mark), cell));
      starts[row + 1] = tags.length;
    });
    return { tags: tags.all, starts };
  }
  // A cell that is a tag in the other column stays whole, so commas are split last.
  const isTruthLast = marks[0] === "," && marks[1] !== ",";
  const sides = isTruthLast ? [1, 0].map(splitSide).reverse() : [0, 1].map(splitSide);
  return { texts: coder.texts.slice(skipped), sides };
}

/** How the cells of a column are written. */
function lookOver(cells: string[]): { mark?: string; hasBrackets: boolean; inBrackets: string[] } {
  let mark: string | undefined;
  let hasBrackets = false;
  const inBrackets: string[] = [];
  for (const cell of cells) {
    if (MAY_BE_LIST.test(cell)) {
      hasBrackets = true;
      if (SIMPLE_LIST.test(cell) || bracketed(cell)) continue;
      // Beside "(other)|a", the brackets of "(other)" are part of a tag.
      inBrackets.push(...cell.split(/[|;]/).map(tidy));
    }
    // One mark parts the tags of a whole column, so that beside "a|b" a tag may hold a comma.
    if (mark !== "|" && cell.includes("|")) mark = "|";
    if (!mark && cell.includes(";")) mark = ";";
  }
  return { mark, hasBrackets, inBrackets };
}

/** Most lists are JSON or Python, with nothing but plain texts in them. */
const SIMPLE_LIST = /^\[(["'])[^"'\\]*\1(?:, ?\1[^"'\\]*\1)*\]$/;
const MAY_BE_LIST = /[[{(]/;
const CALL =
  /^(?:set|frozenset|list|tuple|(?:np\.)?array|tensor|WrappedArray)\((.*?)(?:, dtype=[^,]*)?\)$/s;
const BRACKETED = /^(?:c?\((.*)\)|[[{](.*)[\]}]|character\(0\))$/s;
const ITEM = /(?:np\.\w+\()?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\)?|([^,\s][^,]*)/gs;
const WRAPPED_VALUE = /^(?:np\.\w+\((.*)\)|np\.(True|False)_|(\d+)\.|null)$/;

/** The items of a list as JSON, Python, NumPy, R or Spark print it. */
function bracketed(text: string): string[] | undefined {
  if (SIMPLE_LIST.test(text)) return text.split(text[1]).filter((_, i) => i % 2);
  if (!/["']/.test(text) && /[\])}] ?[|;]/.test(text)) return; // tags in brackets: [bug]|[ui]
  const argument = CALL.exec(text)?.[1];
  const match = BRACKETED.exec(argument ?? text);
  const inner = match ? match[1] ?? match[2] ?? "" : argument;
  if (inner === undefined) return BROKEN_LIST.test(text) ? [text] : undefined;
  // NumPy prints numbers and booleans with only spaces between.
  const spaced = inner.split(/\s+/);
  if (spaced.every((item) => /^([\d.]*|True|False)$/.test(item))) {
    return spaced.map((item) => item.replace(/\.$/, ""));
  }
  const items = Array.from(inner.matchAll(ITEM), ([, a, b, bare]) => ({ quoted: a ?? b, bare }));
  const bares = items.flatMap(({ bare }) => bare ?? []);
  // A dictionary, or a list of lists, stays whole, and is then refused as no tag.
  if (bares.some((bare) => /^[:[{(]/.test(bare))) return [text];
  // Where tags stand in quotes, Python's None and R's NA are gaps, as JSON's null is.
  const areGaps = bares.every((bare) => /^(None|nan|NaN|NA)\s*$/.test(bare));
  return items.flatMap(({ quoted, bare }) => {
    if (bare === undefined) return unescaped(quoted);
    return areGaps ? [] : bare.trim().replace(WRAPPED_VALUE, "$1$2$3");
  });
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(.))/gs,
    (_, code, one) =>
      code ? String.fromCharCode(parseInt(code, 16)) : "\n\r\t"["nrt".indexOf(one)] ?? one,
  );
}
