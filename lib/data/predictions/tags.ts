// Samples that have several labels at once. Their cells are read and counted as any label is. Here
// each different cell is split, and its tags go on to be classes as any label does.
import { type MultilabelCounts, TagCounts } from "../../metrics/14_multilabel.ts";
import { MAX_CLASSES } from "../../metrics/label.ts";
import { counted } from "../../text/format.ts";
import { note, refusal, remedy } from "../findings.ts";
import { quote, quoteSome } from "../wording.ts";
import { respeller } from "./answers.ts";
import { classesOf } from "./classes.ts";
import type { Job } from "./columns.ts";
import { censusOf, renamed } from "./labels.ts";
import { type Lists, split, type Written } from "./lists.ts";
import type { Verdict } from "./mistakes.ts";
import { counts, type Rows } from "./rows.ts";
import { spellingOf } from "./spelling.ts";
import { lookUp, pick, product, where } from "./tally.ts";

/** Counts the tags of these rows, and says how to judge one of them. */
export function countTags(given: Job, rows: Rows): { tags: MultilabelCounts; verdict: Verdict } {
  const counting = where(rows.places.length, (row) => counts(rows, row));
  if (counting.length === 0) given.objections.raise();
  const places = pick(rows.places, counting);
  const weights = pick(product(rows.weights, rows.frequencies)!, counting);
  const cells = rows.classes.map(({ codes, texts }) => lookUp(pick(codes, counting), texts));
  const written = split(given, cells);
  const marked = asMarks(given, places, written);
  const { texts, sides } = marked ?? written;
  const options = marked ? { ...given.options, labels: texts } : given.options;
  const job = { ...given, options, ...spellingOf(given.grid, options) };
  if (texts.length === 0 && !options.labels) {
    throw refusal(job.grid, "empty", "every list is empty, so there is no tag.");
  }
  if (!marked) doubtLists(job, written);

  const found = sides.map(({ tags: codes, starts }, i) =>
    censusOf({ ...rows.classes[i], codes, texts, starts }, { places, frequencies: weights })
  );
  const respell = respeller(job, found);
  const { labels, labelOf } = classesOf(job, found.map((census) => renamed(census, respell)));
  job.objections.raise();
  const positionOf = new Map(labels.map((label, i) => [label, i]));
  const positions = Int32Array.from(texts, (text) => positionOf.get(labelOf(respell(text)))!);
  const [actual, predicted] = sides.map(({ tags, starts }) =>
    compacted(pick(positions, tags), starts)
  );

  let rowsOfCodes: Map<number, number>[];
  const verdict: Verdict = (cell) => {
    rowsOfCodes ??= rows.classes.map(({ codes }) =>
      new Map(counting.entries().map(([i, row]) => [codes[row], i]))
    );
    const [first, second] = [rowsOfCodes[0].get(cell.actual), rowsOfCodes[1].get(cell.answer)];
    if (first === undefined || second === undefined) return;
    const [truth, answer] = [listAt(actual, first), listAt(predicted, second)];
    if (truth.length === answer.length && truth.every((tag) => answer.includes(tag))) return;
    const inWords = (list: Int32Array): string => lookUp(list, labels).join(", ");
    return { actual: inWords(truth), predicted: inWords(answer), sureness: 0 };
  };
  const clusters = pick(rows.clusters, counting);
  return { tags: new TagCounts({ actual, predicted, labels, weights, clusters }), verdict };
}

function listAt({ tags, starts }: Lists, row: number): Int32Array {
  return tags.subarray(starts[row], starts[row + 1]);
}

/** The lists without the numbers that are below 0 or come again in a list. It writes over `tags`. */
function compacted(tags: Int32Array, oldStarts: Int32Array): Lists {
  const starts = new Int32Array(oldStarts.length);
  const lastRowOf = new Int32Array(MAX_CLASSES).fill(-1);
  for (let row = 0, kept = 0; row < starts.length - 1; row++) {
    for (let i = oldStarts[row]; i < oldStarts[row + 1]; i++) {
      const tag = tags[i];
      if (tag < 0 || lastRowOf[tag] === row) continue;
      tags[kept++] = tag;
      lastRowOf[tag] = row;
    }
    starts[row + 1] = kept;
  }
  return { tags: tags.subarray(0, starts.at(-1)), starts };
}

/** If each list holds a 0 or 1 for every tag, and not the tags 0 and 1: the tags that they mark. */
function asMarks(
  { grid, options }: Job,
  places: Int32Array,
  written: Written,
): Written | undefined {
  const { texts, sides } = written;
  if (!texts.every((one) => /^([01](\.0)?|true|false)$/i.test(one))) return;
  const anyList = (test: (list: Int32Array) => boolean): boolean =>
    sides.some((side) => places.some((_, row) => test(listAt(side, row))));
  const width = options.labels?.length ?? sides[0].starts[1];
  const [odd] = sides.flatMap((side) => {
    const row = side.starts.findIndex((start, i) => start !== i * width) - 1;
    return row < 0 ? [] : { at: places[row], length: listAt(side, row).length };
  });
  // A list of the tags 0 and 1 would repeat neither, and would usually be sorted.
  const repeats = anyList((list) => new Set(list).size < list.length);
  if (!repeats && (odd || !anyList(([a, b]) => texts[a] > texts[b]))) return;
  const code = "indicator-lists";
  const withNames = remedy("name the tags", "labels");
  if (odd) {
    const reason = `the lists hold a 0 or 1 for each of ${counted(width, "tag")}, but one here ` +
      `has ${odd.length}. Give them all the same length.`;
    throw refusal({ ...grid, at: odd.at }, code, reason, withNames);
  }
  const names = (options.labels ?? [...Array(width).keys()]).map(String);
  const reason = `read each list as a 0 or 1 for each of the tags ${quoteSome(names)}.`;
  note(grid, code, reason, !options.labels && withNames);
  const isYes = texts.map((text) => /^[1t]/i.test(text));
  const marked = sides.map(({ tags, starts }) =>
    compacted(tags.map((tag, i) => isYes[tag] ? i % width : -1), starts)
  );
  return { texts: names, sides: marked };
}

const NO_TAG = /^(none|null|nan|n\/?a|nothing|empty|no[ _]?(tags?|labels?)|[-?])$/i;
const OTHER_MARK = /[ /+&]/;

/** Asks about a word that may mean "no tags", and about tags that may be several. */
function doubtLists({ grid, options, objections }: Job, { texts, sides }: Written): void {
  const hasCompany = new Uint8Array(texts.length);
  const singles = sides.filter(({ tags, starts }) => {
    const long = where(starts.length - 1, (row) => starts[row + 1] - starts[row] > 1);
    for (const row of long) {
      for (let i = starts[row]; i < starts[row + 1]; i++) hasCompany[tags[i]] = 1;
    }
    return long.length === 0;
  });
  const lonely = options.labels ? [] : texts.filter((_, i) => !hasCompany[i]);
  const none = lonely.filter((text) => NO_TAG.test(text) && !options.notMissing?.includes(text));
  if (none.length > 0) {
    const reason = `${quote(none[0])} never appears with another tag, so it may mean "no tags".`;
    const asTag = remedy("keep it as a tag", "notMissing", none);
    objections.add(grid, "mark-for-no-tags", reason, remedy("read it so", "untagged", none), asTag);
  }
  // Where a column has no list at all, its tags may be parted by something else.
  const areAllSingle = singles.length === sides.length;
  const known = new Set(texts);
  const several = lonely.find((text) =>
    OTHER_MARK.test(text) && (areAllSingle || text.split(OTHER_MARK).every((one) => known.has(one)))
  );
  if (several !== undefined && singles.length > 0 && !options.tagSeparator) {
    const reason = `${quote(several)} could be one tag or several.`;
    const mark = OTHER_MARK.exec(several)![0].replace(" ", "space");
    const asSeveral = remedy("split it", "tagSeparator", mark);
    const asOne = remedy("keep it whole", "tagSeparator", "|");
    objections.add(grid, "unclear-tag-separator", reason, asSeveral, asOne);
  } else if (areAllSingle) note(grid, "single-tags", "no cell holds more than one tag.");
}
