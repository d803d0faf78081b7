// Samples that have several labels at once. Their cells are read and counted as any label is. Here
// each different cell is split, and its tags go on to be classes as any label does.
import { type MultilabelCounts, multilabelOfNumbers } from "../../metrics/14_multilabel.ts";
import { type Label, MAX_CLASSES } from "../../metrics/label.ts";
import { tidy } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import { note, refusal } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { respeller } from "./answers.ts";
import { classesOf } from "./classes.ts";
import { classColumns, type Job } from "./columns.ts";
import { BROKEN_LIST, doubtLabels } from "./doubts.ts";
import type { Verdict } from "./mistakes.ts";
import { type Census, Coder, frequenciesOf, renamed, type Rows, tooManyClasses } from "./rows.ts";
import { countsTest } from "./samples.ts";
import { lookUp, pick, Pile, product, where } from "./tally.ts";

/** A list of numbers for each row, all in one. Row i has those from `starts[i]` to `starts[i + 1]`. */
interface Lists {
  tags: Int32Array;
  starts: Int32Array;
}

/** Counts the tags of these rows, and says how to judge one of them. */
export function countTags(given: Job, rows: Rows): { tags: MultilabelCounts; verdict: Verdict } {
  const { roles } = given, columns = classColumns(roles);
  const counting = where(rows.places.length, countsTest(given, rows));
  if (counting.length === 0) given.objections.raise();
  const places = pick(rows.places, counting),
    clusters = rows.clusters && pick(rows.clusters.codes, counting);
  const amounts = product(rows.numbers.get(roles.weight!), frequenciesOf(given, rows))!;
  const weights = pick(amounts, counting), cells = columns.map((one) => rows.labels.get(one)!);
  const written = split(
    given,
    cells.map(({ codes, texts }) => lookUp(pick(codes, counting), texts)),
  );
  const marked = asMarks(given, places, written), { texts, sides } = marked ?? written;
  const job = marked ? { ...given, options: { ...given.options, labels: texts } } : given;
  if (texts.length === 0 && !job.options.labels) {
    throw refusal(job.grid, { code: "empty", reason: "every list is empty, so there is no tag." });
  }
  if (!marked) doubtLists(job, written);

  const found = sides.map((side, i) => censusOfTags(columns[i], side, texts, places, weights));
  const respell = respeller(job, found);
  const spelt = found.map((census) => renamed(census, respell));
  const classes = classesOf(job, spelt), { labels, labelOf } = classes;
  doubtLabels(job, spelt, classes);
  job.objections.raise();

  const positionOf = new Map(labels.map((label, i) => [label, i]));
  const positions = Int32Array.from(texts, (text) => positionOf.get(labelOf(respell(text)))!);
  const [actual, predicted] = sides.map((side) => renumbered(side, positions));
  let rowsOfCodes: Map<number, number>[];
  const verdict: Verdict = (...codes) => {
    rowsOfCodes ??= cells.map(({ codes }) =>
      new Map(counting.entries().map(([i, row]) => [codes[row], i]))
    );
    const [first, second] = rowsOfCodes.map((rowOf, i) => rowOf.get(codes[i]));
    if (first === undefined || second === undefined) return;
    const [truth, answer] = [listAt(actual, first), listAt(predicted, second)];
    if (truth.length === answer.length && truth.every((tag) => answer.includes(tag))) return;
    const inWords = (list: number[]): Label => list.map((tag) => labels[tag]).join(", ");
    return { actual: inWords(truth), predicted: inWords(answer), sureness: 0 };
  };
  return {
    tags: multilabelOfNumbers({ actual, predicted, labels, weights, clusters }),
    verdict,
  };
}

const NO_TAG = /^(none|null|nan|n\/?a|nothing|empty|no[ _]?(tags?|labels?)|[-?])$/i;

/** Asks about a word that may mean "no tags", and about tags that may be several. */
function doubtLists({ grid, options, objections }: Job, { texts, sides }: Written): void {
  const hasCompany = new Uint8Array(texts.length), known = new Set(texts);
  const singles = sides.filter(({ tags, starts }) => {
    const long = where(starts.length - 1, (row) => starts[row + 1] - starts[row] > 1);
    for (const row of long) {
      for (let i = starts[row]; i < starts[row + 1]; i++) hasCompany[tags[i]] = 1;
    }
    return long.length === 0;
  });
  const unlisted = options.labels ? [] : texts;
  const none = unlisted.filter((text, i) =>
    NO_TAG.test(text) && !hasCompany[i] && !options.notMissing?.includes(text)
  );
  if (none.length > 0) {
    objections.add({
      code: "mark-for-no-tags",
      reason: `${quote(none[0])} never appears with another tag, so it may mean "no tags".`,
      remedies: [
        { purpose: "read it so", option: "untagged", values: [none] },
        { purpose: "keep it as a tag", option: "notMissing", values: [none] },
      ],
    });
  }
  // Where a column has no list at all, its tags may be parted by something else.
  const areAllSingle = singles.length === sides.length, OTHER = /[ /+&]/;
  const mayBeSeveral = (text: string): boolean =>
    OTHER.test(text) && (areAllSingle || text.split(OTHER).every((part) => known.has(part)));
  const several = singles.length > 0 && !options.tagSeparator
    ? unlisted.find((text, i) => !hasCompany[i] && mayBeSeveral(text))
    : undefined;
  if (several !== undefined) {
    const mark = OTHER.exec(several)![0], option = "tagSeparator";
    objections.add({
      code: "unclear-tag-separator",
      reason: `${quote(several)} could be one tag or several.`,
      remedies: [
        { purpose: "split it", option, values: [mark === " " ? "space" : mark] },
        { purpose: "keep it whole", option, values: ["|"] },
      ],
    });
  } else if (areAllSingle) {
    note(grid, { code: "single-tags", reason: "no cell holds more than one tag." });
  }
}

function listAt({ tags, starts }: Lists, row: number): number[] {
  return Array.from(tags.subarray(starts[row], starts[row + 1]));
}

function censusOfTags(
  column: number,
  { tags, starts }: Lists,
  texts: string[],
  places: Int32Array,
  weights: Float64Array,
): Census {
  const seen: Census["seen"] = new Map(),
    byCode: { count: number; at: number }[] = new Array(texts.length);
  for (let row = 0, i = 0; row < places.length; row++) {
    for (; i < starts[row + 1]; i++) {
      if (!byCode[tags[i]]) {
        seen.set(texts[tags[i]], byCode[tags[i]] = { count: 0, at: places[row] });
      }
      byCode[tags[i]].count += weights[row];
    }
  }
  return { column, seen };
}

/** The lists with other numbers, and with none twice in a list. */
function renumbered({ tags, starts }: Lists, numbers: Int32Array): Lists {
  const result = { tags: new Int32Array(tags.length), starts: new Int32Array(starts.length) };
  const lastEndOf = new Int32Array(MAX_CLASSES);
  for (let end = 1, i = 0, kept = 0; end < starts.length; result.starts[end++] = kept) {
    for (; i < starts[end]; i++) {
      const number = numbers[tags[i]];
      if (lastEndOf[number] !== end) result.tags[kept++] = number;
      lastEndOf[number] = end;
    }
  }
  return result;
}

/** The truth's lists and the model's, and the text of each number in them. */
interface Written {
  texts: string[];
  sides: Lists[];
}

/** If each list holds a 0 or 1 for every tag, and not the tags 0 and 1: the tags that they mark. */
function asMarks(
  { grid, options }: Job,
  places: Int32Array,
  { texts, sides }: Written,
): Written | undefined {
  if (!texts.every((one) => /^([01](\.0)?|true|false)$/i.test(one))) return;
  const lists = (side: Lists): IteratorObject<number[]> =>
    places.keys().map((row) => listAt(side, row));
  const anyList = (test: (list: number[]) => boolean): boolean =>
    sides.some((side) => lists(side).some(test));
  const width = options.labels?.length ?? sides[0].starts[1];
  const odd = sides.map(({ starts }) =>
    starts.findIndex((start, row) => start !== row * width) - 1
  );
  const side = odd.findIndex((row) => row >= 0);
  const repeats = anyList((list) => new Set(list).size < list.length);
  if (!repeats && (side >= 0 || !anyList(([a, b]) => texts[a] > texts[b]))) return;
  const code = "indicator-lists", remedies = [{ purpose: "name the tags", option: "labels" }];
  if (side >= 0) {
    const reason = `the lists hold a 0 or 1 for each of ${counted(width, "tag")}, but one here ` +
      `has ${listAt(sides[side], odd[side]).length}. Give them all the same length.`;
    throw refusal(grid, { code, at: places[odd[side]], reason, remedies });
  }
  const names = (options.labels ?? [...Array(width).keys()]).map(String);
  const reason = `read each list as a 0 or 1 for each of the tags ${quoteSome(names)}.`;
  note(grid, { code, reason, remedies: options.labels ? [] : remedies });
  const isYes = texts.map((text) => /^[1t]/i.test(text));
  const marked = (list: number[]): number[] => [...list.keys()].filter((i) => isYes[list[i]]);
  return { texts: names, sides: sides.map((side) => gathered(lists(side).map(marked))) };
}

function gathered(lists: Iterable<number[]>): Lists {
  const tags = new Pile(new Int32Array()), starts = [0];
  for (const list of lists) {
    tags.add(list);
    starts.push(tags.length);
  }
  return { tags: tags.all, starts: Int32Array.from(starts) };
}

/** The tags in each cell of the truth, and in each of the model's. */
function split({ grid, roles, options }: Job, columns: string[][]): Written {
  const coder = new Coder({ most: 2 * MAX_CLASSES + 2 }),
    given = options.tagSeparator?.replace("space", " ") ?? "";
  // These get the first codes, and are no tags.
  const skipped = new Set(["", ...options.untagged ?? []].map((text) => coder.code(text))).size;
  const looks = columns.map(lookOver), inBrackets = new Set(looks.flatMap((one) => one.inBrackets));
  const marks = looks.map(({ mark }) => mark ?? (given || ",")[0]);
  // A dictionary finds a tag within its cell, with no string made for it.
  const sides: Lists[] = [], dictionary = new Dictionary(), codes: number[] = [];
  // A cell that is a tag in the other column stays whole, so commas are split last.
  for (const side of marks[0] === "," && marks[1] !== "," ? [1, 0] : [0, 1]) {
    const known = given ? [] : coder.texts.filter((text) => text.includes(",")), mark = marks[side];
    const tags = new Pile(new Int32Array()),
      cells = columns[side],
      starts = new Int32Array(cells.length + 1);
    const add = (text: string, from?: number, to?: number): void => {
      const code = codes[dictionary.codeOf(text, from, to)] ??= coder.code(text.slice(from, to)) -
        skipped;
      if (coder.isFull) throw tooManyClasses(grid, roles.actual);
      if (code >= 0) tags.push(code);
    };
    cells.forEach((cell, row) => {
      const list = looks[side].hasBrackets && MAY_BE_LIST.test(cell) && !inBrackets.has(cell) &&
        bracketed(cell);
      if (list) list.forEach((tag) => add(tag));
      else if (options.untagged?.includes(cell) || (mark === "," && known.includes(cell))) {
        add(cell);
      } else {
        const text = given
          ? [...given].reduce((text, other) => text.replaceAll(other, mark), cell)
          : cell;

        for (let from = 0, to; from < text.length; from = to + 1) {
          to = text.indexOf(mark, from);
          add(text, from, to < 0 ? to = text.length : to);
        }
      }
      starts[row + 1] = tags.length;
    });
    sides[side] = { tags: tags.all, starts };
  }
  return { texts: coder.texts.slice(skipped), sides };
}

/** How the cells of a column are written. */
function lookOver(cells: string[]): { mark?: string; hasBrackets: boolean; inBrackets: string[] } {
  let mark: string | undefined, hasBrackets = false;
  const inBrackets: string[] = [];
  for (const cell of cells) {
    if (MAY_BE_LIST.test(cell)) {
      hasBrackets = true;
      if (SIMPLE_LIST.test(cell) || bracketed(cell)) continue;
      // Beside "(other)|a", the brackets of "(other)" are part of a tag.
      inBrackets.push(...cell.split(/[|;]/).map(tidy));
    }
    // One mark parts the tags of a whole column, so that beside "a|b" a tag may hold a comma.
    if (mark !== "|") mark = cell.includes("|") ? "|" : cell.includes(";") ? ";" : mark;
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
  const items = [...inner.matchAll(ITEM)];
  // A dictionary, or a list of lists, stays whole, and is then refused as no tag.
  if (items.some(([, , , bare]) => /^[:[{(]/.test(bare ?? ""))) return [text];
  // Where tags stand in quotes, Python's None and R's NA are gaps, as JSON's null is.
  const isGap = (bare?: string): boolean => /^(None|nan|NaN|NA)\s*$/.test(bare ?? "");
  const areQuoted = items.every(([, , , bare]) => bare === undefined || isGap(bare));
  return items.filter(([, , , bare]) => !(areQuoted && isGap(bare))).map(([, a, b, bare]) =>
    bare?.trim().replace(/^(?:np\.\w+\((.*)\)|np\.(True|False)_|(\d+)\.|null)$/, "$1$2$3") ??
      unescaped(a ?? b)
  );
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(.))/gs,
    (_, code, one) =>
      code ? String.fromCharCode(parseInt(code, 16)) : "\n\r\t"["nrt".indexOf(one)] ?? one,
  );
}
