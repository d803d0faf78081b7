// Whether joined files hold the same samples, and whether the right rows have met.
import { counted } from "../../text/format.ts";
import { type Finding, finding, InputError, note, remedy } from "../findings.ts";
import type { PredictionOptions } from "../options.ts";
import { isIndexName } from "../reader/cells.ts";
import { cellAt, columnName, type Grid, nameOrNumber } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Part } from "./join.ts";
import { aliaser, answerKey, gapTest } from "./spelling.ts";
import { isAscending, pick, where } from "./tally.ts";

/** The key of a row that has no id. */
export const BLANK = 0;

/** A further file, and the pairs of columns, the first file's and its own, that should agree. */
export interface Link {
  part: Part;
  /** If both have the truth. */
  truths?: number[];
  /** Columns that look like ids, though none was named. */
  likelyIds?: number[];
}

/** Once all files have been read: refuses the join, or notes how it was made. */
export function checkJoin(
  grid: Grid,
  first: Part,
  links: Link[],
  options: PredictionOptions,
): void {
  const doubts = first.id === undefined
    ? links.flatMap((link) => doubtOfOrder(grid, first, link, options) ?? []).slice(0, 1)
    : doubtsOfIds(grid, first, links, options);
  if (doubts.length > 0) throw new InputError(doubts);
  if (first.id === undefined) {
    note(grid, "joined-by-row", "matched the rows of the files by their order.");
  }
}

/** The keys for which two columns that should agree do not. A gap in the further file agrees. */
function disputed(
  first: Part,
  other: Part,
  pair: number[],
  options: PredictionOptions,
): Int32Array {
  const [isGap, aliased, keyOf] = [
    gapTest(other.grid, options),
    aliaser(options),
    answerKey(options),
  ];
  const all = first.keys.all;
  const keys = pick(all, where(all.length, (row) => other.rowOf(all[row]) >= 0));
  const [mine, theirs] = [first, other].map((part, i) => part.cells(pair[i], keys));
  const rows = where(keys.length, (row) => {
    const [a, b] = [cellAt(mine, row) as string, cellAt(theirs, row) as string];
    return a !== b && !isGap(b) && keyOf(aliased(a)) !== keyOf(aliased(b));
  });
  return pick(keys, rows);
}

/** `2 ids ("a", "b")`. */
function idsInWords({ ids }: Part, keys: Int32Array): string {
  const texts = [...new Set(keys)].map((key, i) => i < 3 ? ids.text(key) : "");
  return `${counted(texts.length, "id")} (${quoteSome(texts, 3)})`;
}

/** Ids that are blank, repeated or not in every file, and truths that differ. */
function doubtsOfIds(
  grid: Grid,
  first: Part,
  links: Link[],
  options: PredictionOptions,
): Finding[] {
  const others = links.map(({ part }) => part);
  const doubts = [first, ...others].flatMap(faultsOfIds);
  const unmatched = [...others, first].flatMap((part) => {
    const keys = where(part.ids.size, (key) => key !== BLANK && part.rowOf(key) < 0);
    return keys.length > 0 ? `missing from the ${part.which} file: ${idsInWords(part, keys)}` : [];
  });
  const shareSome = first.keys.all.some((key) => others.every((part) => part.rowOf(key) >= 0));
  const advice = "Both files must hold the same samples.";
  if (options.sharedRows && shareSome && unmatched.length > 0) {
    note(grid, "shared-rows", `left out the rows that are ${unmatched.join("; and those ")}.`);
  } else {
    const onlyShared = shareSome &&
      remedy("use only the ids that all files have", "sharedRows", true);
    for (const one of unmatched) {
      doubts.push(finding(grid, "unmatched-ids", `${one}. ${advice}`, onlyShared));
    }
  }
  for (const { part, truths } of links) {
    const keys = truths && disputed(first, part, truths, options);
    if (!keys?.length) continue;
    const where = links.length > 1 ? ` in the ${part.which} file` : "";
    const reason = `the true classes differ${where}: ${idsInWords(part, keys)}. ${advice}`;
    doubts.push(finding(grid, "truths-differ", reason));
  }
  return doubts;
}

function faultsOfIds(part: Part): Finding[] {
  const { grid, keys: { all: keys }, places: { all: places } } = part;
  const odd = pick(keys, where(keys.length, (row) => part.rowOf(keys[row]) !== row));
  const repeated = odd.filter((key) => key !== BLANK);
  const blank = odd.length - repeated.length;
  const fault = (code: string, what: string, at?: number): Finding =>
    finding(
      { ...grid, at },
      code,
      `${quote(grid.columns[part.id!])} ${what}. Give each sample an id of its own.`,
    );
  const faults: Finding[] = [];
  if (blank > 0) {
    faults.push(
      fault("missing-ids", `has no value in ${counted(blank, "row")}`, places[keys.indexOf(BLANK)]),
    );
  }
  if (repeated.length > 0) {
    faults.push(fault("repeated-ids", `repeats ${idsInWords(part, repeated)}`));
  }
  return faults;
}

/** Why the rows of two files may not be in the same order, if there is cause to think so. */
function doubtOfOrder(
  grid: Grid,
  first: Part,
  link: Link,
  options: PredictionOptions,
): Finding | undefined {
  const { part, truths, likelyIds } = link;
  const [id, secondId] = likelyIds?.map((one, i) => nameOrNumber([first, part][i].grid, one)) ?? [];
  const byId = remedy("join the files by an id", "id", ...id ? [id] : []);
  if (secondId !== id) byId.also = { secondId };
  const byRow = remedy("match the rows by their order anyway", "byRow", true);
  function differences(pair?: number[]): string | undefined {
    const keys = pair && disputed(first, part, pair, options);
    if (!keys?.length) return;
    const place = `${part.grid.unit} ${part.places.all[part.rowOf(keys[0])]}`;
    return `in ${counted(keys.length, "row")}, first at ${place} of the ${part.which} file`;
  }

  if (first.keys.length !== part.keys.length) {
    const reason =
      `the first file has ${counted(first.keys.length, "row")} and the ${part.which} ` +
      `file has ${counted(part.keys.length, "row")}, so they cannot be matched by their order.`;
    return finding(grid, "unmatched-rows", reason, byId);
  }
  const ofTruths = differences(truths);
  if (ofTruths) {
    const reason = `the true classes differ ${ofTruths}, so the rows are not in the same order.`;
    return finding(grid, "truths-differ", reason, byId);
  }
  if (options.byRow) return;
  const ofIds = differences(likelyIds);
  if (ofIds) {
    const reason = `${columnName(grid, likelyIds![0])} differs between the files ${ofIds}.`;
    return finding(grid, "unclear-row-order", reason, byId, byRow);
  }
  const isShown = (truths && !isSorted(first, truths[0])) ||
    (likelyIds && !isIndexName(grid.columns[likelyIds[0]]));
  if (isShown || options.truth !== undefined) return;
  const cause = truths
    ? "the rows are sorted by their true class"
    : `the ${part.which} file has no true classes`;
  const reason = `${cause}, so nothing shows that the files have their rows in the same order.`;
  return finding(grid, "unclear-row-order", reason, byId, byRow);
}

/** Two files that are both sorted by their truth agree in it, however their rows are shuffled. */
function isSorted(part: Part, column: number): boolean {
  // Codes are given in order of first sight, so they fall only where a class comes back.
  return isAscending(part.cells(column, part.keys.all).codes!);
}
