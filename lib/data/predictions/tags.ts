// Samples that have several labels at once. Their cells are read and counted as any label is. Here
// each different cell is split, and its tags go on to be classes as any label does.
import {
  type Label,
  MAX_CLASSES,
  type MultilabelCounts,
  multilabelOfNumbers,
} from "../../metrics/mod.ts";
import { tidy } from "../reader/cells.ts";
import { note, refusal } from "../reader/grid.ts";
import { counted, quoteSome } from "../wording.ts";
import { respeller } from "./answers.ts";
import { classesOf } from "./classes.ts";
import { classColumns, type Job } from "./columns.ts";
import { BROKEN_LIST, doubtLabels } from "./doubts.ts";
import type { Verdict } from "./mistakes.ts";
import { type Census, Coder, frequenciesOf, merged, type Rows, tooManyClasses } from "./rows.ts";
import { countsTest } from "./samples.ts";
import { lookUp, pick, Pile, product, where } from "./tally.ts";

/** A list of numbers for each row, all in one. Row i has those from `starts[i]` to `starts[i + 1]`. */
interface Lists {
  tags: Int32Array;
  starts: Int32Array;
}

/** Counts the tags of these rows, and says how to judge one of them. */
export function countTags(given: Job, rows: Rows): { tags: MultilabelCounts; verdict: Verdict } {
  const columns = classColumns(given.roles),
    counting = where(rows.places.length, countsTest(given, rows));
  const [places, cells] = [
    pick(rows.places, counting),
    columns.map((one) => rows.labels.get(one)!),
  ];
  const weights = pick(
    product(rows.numbers.get(given.roles.weight!), frequenciesOf(given, rows))!,
    counting,
  );
  if (places.length === 0) given.objections.raise();
  const written = split(
    given,
    cells.map(({ codes, texts }) => lookUp(pick(codes, counting), texts)),
  );
  const marked = asMarks(given, places, written), { texts, sides } = marked ?? written;
  const job = marked ? { ...given, options: { ...given.options, labels: texts } } : given;
  if (texts.length === 0 && !job.options.labels) {
    throw refusal(job.grid, { code: "empty", reason: "every list is empty, so there is no tag." });
  }
  if (
    !marked &&
    sides.every(({ starts }) => places.every((_, row) => starts[row + 1] - starts[row] < 2))
  ) {
    const reason = 'no cell holds more than one tag. Put "|", ";" or a comma between tags.';
    note(job.grid, { code: "single-tags", reason });
  }

  const found = sides.map((side, i) => censusOfTags(columns[i], side, texts, places, weights));
  const respell = respeller(job, found);
  const spelt = found.map(({ column, seen }) =>
    merged(column, [...seen].map(([tag, rest]) => [respell(tag), rest]))
  );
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
    tags: multilabelOfNumbers({ actual, predicted, labels, weights }),
    verdict,
  };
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
function split({ grid, roles }: Job, columns: string[][]): Written {
  const coder = new Coder({ most: 2 * MAX_CLASSES + 2 }), empty = coder.code("");
  const bare = columns.map((cells) => cells.filter((cell) => !bracketed(cell)));
  // Beside "(other)|a", the brackets of "(other)" are part of a tag.
  const inBrackets = new Set(
    bare.flat().filter((cell) => MAY_BE_LIST.test(cell)).flatMap((cell) =>
      cell.split(/[|;]/).map(tidy)
    ),
  );
  const sides = columns.map((cells, side) => {
    // One mark parts the tags of a whole column, so that beside "a|b" a tag may hold a comma.
    const mark = ["|", ";"].find((mark) => bare[side].some((cell) => cell.includes(mark))) ?? ",";
    const known = new Set(coder.texts);
    const tagsIn = (cell: string): string[] =>
      (inBrackets.has(cell) ? undefined : bracketed(cell)) ??
        (known.has(cell) ? [cell] : cell.split(mark));
    // The empty text has the code 0, and is no tag.
    return gathered(
      cells.values().map((cell) =>
        tagsIn(cell).map((tag) => coder.code(tag) - 1).filter((code) => code >= empty)
      ),
    );
  });
  if (coder.isFull) throw tooManyClasses(grid, roles.actual);
  return { texts: coder.texts.slice(1), sides };
}

const MAY_BE_LIST = /[[{(]/;
const CALL =
  /^(?:set|frozenset|list|tuple|(?:np\.)?array|tensor|WrappedArray)\((.*?)(?:, dtype=[^,]*)?\)$/s;
const BRACKETED = /^(?:c?\((.*)\)|[[{](.*)[\]}]|character\(0\))$/s;
const ITEM = /(?:np\.\w+\()?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\)?|([^,\s][^,]*)/gs;

/** The items of a list as JSON, Python, NumPy, R or Spark print it. */
function bracketed(text: string): string[] | undefined {
  if (!MAY_BE_LIST.test(text)) return;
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
