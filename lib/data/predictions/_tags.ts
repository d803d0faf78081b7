// Samples that have several labels at once, each cell holding a list of them.
import { type Label, MAX_CLASSES, multilabel } from "../../metrics/mod.ts";
import { MAX_TAG_PAIRS } from "../limits.ts";
import { counted, quoteSome } from "../wording.ts";
import { isNumber, tidy, TOTAL } from "../reader/cells.ts";
import {
  cellsOf,
  cellText,
  columnName,
  type Grid,
  note,
  Objections,
  refusal,
} from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { checkAmount } from "./_amounts.ts";
import { commonestFirst, type Counted, respeller, unknownAnswers } from "./_answers.ts";
import { namesOf, present, type Roles } from "./_columns.ts";
import { decideClasses } from "./_labels.ts";
import { shownIn, textsAt } from "./_mistakes.ts";
import { asClass, type Gaps, gapTest, namedClasses, tellOfGaps } from "./_rows.ts";
import { tooManyValues } from "./_samples.ts";
import { tagsIn } from "./_tag_lists.ts";
import type { PredictionOptions, TagPredictions } from "./types.ts";

/** The rows that have the same two cells. */
interface Pair {
  texts: string[];
  weight: number;
  /** The first few. */
  rows: { line: number; shown: string[] }[];
}

/** With the text of the first cell that has no value. */
type TagGaps = Gaps & { text: string };

/** Reads the grid to its end. */
export async function readTags(
  grid: Grid,
  options: PredictionOptions,
  roles: Roles,
  most?: number,
): Promise<TagPredictions> {
  const objections = new Objections(grid, ["multilabel", "abstainUnknown", "score", "scores"]);
  const { pairs, gaps } = await readPairs(grid, options, roles, most ?? 1);
  if (gaps) tellOfGaps(grid, options, objections, gaps, asClass(gaps.text, options));
  if (pairs.length === 0) {
    objections.add({ code: "empty", reason: "there is no row to count." });
    objections.raise();
  }
  const lists = tagsIn(pairs.map(({ texts }) => texts[0]), pairs.map(({ texts }) => texts[1]));
  const marked = markedTags(grid, pairs, lists, options.labels), labels = marked ?? options.labels;
  const sides = marked
    ? lists.map((side) =>
      side.map((list) => marked.filter((_, i) => /^[1t]/i.test(list[i])).map(String))
    )
    : lists;

  const counts: Counted = new Map();
  for (const side of sides) {
    side.forEach((tags, i) =>
      tags.forEach((tag) => counts.set(tag, (counts.get(tag) ?? 0) + pairs[i].weight))
    );
  }
  if (counts.size > 2 * MAX_CLASSES) throw tooManyValues(grid, roles.actual, false);
  if (counts.size === 0 && !labels) {
    throw refusal(grid, { code: "empty", reason: "every list is empty, so there is no tag." });
  }
  if (!marked && sides.flat().every((tags) => tags.length < 2)) {
    const reason = 'no cell holds more than one tag. Put "|", ";" or a comma between tags.';
    note(grid, { code: "single-tags", reason });
  }
  const respell = respeller(grid, counts, options);
  const spelt = new Map(counts.keys().map((tag) => [tag, respell(tag)]));
  const columns = [roles.actual, roles.predicted!].map((column, side) => {
    const places = new Map<string, number>();
    sides[side].forEach((tags, i) => {
      for (const tag of tags.map((one) => spelt.get(one)!)) {
        if (!places.has(tag)) places.set(tag, pairs[i].rows[0].line);
      }
    });
    return { column, places };
  });
  const classes = decideClasses(grid, columns, { ...options, labels }, objections);
  objections.raise();

  const labelOf = new Map(spelt.entries().map(([tag, text]) => [tag, classes.labelOf(text)]));
  const [actual, predicted] = sides
    .map((side) => side.map((tags) => new Set(tags.map((tag) => labelOf.get(tag)!))));
  if (!labels) {
    const known = new Set(actual.flatMap((tags) => [...tags]));
    const unknown = commonestFirst(counts)
      .filter(([tag]) => !known.has(labelOf.get(tag)!) && !isNumber(tag));
    if (unknown.length > 0) note(grid, unknownAnswers(unknown));
  }
  const weights = pairs.map(({ weight }) => weight);
  const mistakes = most === undefined ? undefined : pairs.flatMap(({ rows }, i) => {
    if (actual[i].symmetricDifference(predicted[i]).size === 0) return [];
    const [truth, answer] = [actual[i], predicted[i]].map((tags) => [...tags].join(", "));
    return rows.map(({ line, shown }) => (
      { line, actual: truth, predicted: answer, shown: shownIn(grid, roles, shown) }
    ));
  }).sort((a, b) => a.line - b.line).slice(0, most);
  return {
    tags: multilabel({ actual, predicted, labels: classes.labels, weights }),
    ...mistakes && { mistakes },
    columns: namesOf(grid, roles),
    dropped: gaps?.dropped ?? 0,
    notes: grid.notes,
  };
}

/** If each list holds a 0 or 1 for every tag, and not the tags 0 and 1: the names of those tags. */
function markedTags(
  grid: Grid,
  pairs: Pair[],
  sides: string[][][],
  declared?: readonly Label[],
): readonly Label[] | undefined {
  const lists = sides.flat(), width = declared?.length ?? lists[0].length;
  if (!lists.every((list) => list.every((one) => /^([01](\.0)?|true|false)$/i.test(one)))) return;
  const odd = lists.findIndex((list) => list.length !== width);
  const repeats = lists.some((list) => new Set(list).size < list.length);
  if (!repeats && (odd >= 0 || !lists.some(([first, second]) => first > second))) return;
  const remedies = [{ purpose: "name the tags", option: "labels" }];
  if (odd >= 0) {
    const reason = `the lists hold a 0 or 1 for each of ${counted(width, "tag")}, but one here ` +
      `has ${lists[odd].length}. Give them all the same length.`;
    const at = pairs[odd % pairs.length].rows[0].line;
    throw refusal(grid, { code: "indicator-lists", at, reason, remedies });
  }
  const labels = declared ?? [...Array(width).keys()];
  const reason = `read each list as a 0 or 1 for each of the tags ${quoteSome(labels)}.`;
  note(grid, { code: "indicator-lists", reason, remedies: declared ? [] : remedies });
  return labels;
}

async function readPairs(
  grid: Grid,
  options: PredictionOptions,
  roles: Roles,
  mostRows: number,
): Promise<{ pairs: Pair[]; gaps?: TagGaps }> {
  const title = grid.typed ? undefined : 0; // where a row of totals says so
  const amounts = present(roles.weight, roles.count);
  const wanted = present(roles.actual, roles.predicted, ...amounts, ...roles.shown, title);
  const readers = amounts.map((column) => new NumberColumn(grid, options, column));
  // Python's None may mean a gap or no tags, but is seldom a tag.
  const none = grid.typed || namedClasses(options).includes("None") ? [] : ["None"];
  const isMarked = gapTest(grid, { ...options, missing: [...options.missing ?? [], ...none] });
  const pairs = new Map<string, Pair>();
  // In text an empty cell is how `a|b` writes no tags. Other sources have nulls of their own.
  const isGap = (cell: unknown): boolean =>
    cell === null || cell === undefined || Number.isNaN(cell) ||
    (typeof cell === "string" && tidy(cell) !== "" && isMarked(tidy(cell)));
  let gaps: TagGaps | undefined, totals: number | undefined;
  for await (const { places, columns } of grid.batches(wanted)) {
    const lists = columns.slice(0, 2).map(cellsOf);
    const factors = amounts
      .map((column, i) => readers[i].read(columns[2 + i], places, column === roles.count));
    const shown = roles.shown.map((column) => columns[wanted.indexOf(column)]);
    const last = places.length - 1;
    if (title !== undefined && last >= 0) {
      const [first, answer] = textsAt([columns[wanted.indexOf(title)], columns[1]], last);
      totals = TOTAL.test(first) && answer === "" ? places[last] : undefined;
    }
    for (let row = 0; row < places.length; row++) {
      const at = places[row];
      const gap = [...lists, ...factors].findIndex((cells) => isGap(cells[row]));
      if (gap >= 0) {
        const text = tidy(cellText(lists[gap]?.[row]));
        const fault = `${columnName(grid, wanted[gap])} has no value`;
        const also = gap < 2 ? " No tags at all are written []." : "";
        gaps ??= { dropped: 0, at, fault, also, text };
        gaps.dropped++;
        continue;
      }
      amounts.forEach((column, i) => checkAmount(grid, roles, column, factors[i][row], at));
      const amount = factors.reduce((product, factor) => product * factor[row], 1);
      if (amount === 0) continue;
      const texts = lists.map((cells) => tidy(cellText(cells[row]))), key = texts.join("\0");
      const pair = pairs.get(key) ?? { texts: key.split("\0"), weight: 0, rows: [] };
      pairs.set(key, pair);
      pair.weight += amount;
      if (pair.rows.length < mostRows) pair.rows.push({ line: at, shown: textsAt(shown, row) });
    }
    if (pairs.size <= MAX_TAG_PAIRS) continue;
    const reason = `there are over ${counted(MAX_TAG_PAIRS, "different pair")} of lists. ` +
      "Judge a sample of the rows.";
    throw refusal(grid, { code: "too-large", reason });
  }
  if (totals !== undefined) {
    const reason = "this looks like a row of totals. Delete it, or write [] for no tags.";
    throw refusal(grid, { code: "stray-row", at: totals, reason });
  }
  for (const reader of readers) reader.finish();
  return { pairs: [...pairs.values()], gaps };
}
