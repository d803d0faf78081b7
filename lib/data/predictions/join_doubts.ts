// Whether joined files hold the same samples, and whether the right rows have met.
import { counted } from "../../text/format.ts";
import { type Finding, finding, note, Objections, remedy } from "../findings.ts";
import { isIndexName } from "../reader/cells.ts";
import { columnName, nameOrNumber } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Join, Part } from "./join.ts";
import { spellingOf } from "./spelling.ts";
import { isAscending, pick, where } from "./tally.ts";

/** The key of a row that has no id. */
export const BLANK = 0;

/** Once all files have been read: refuses the join, or notes how it was made. */
export function checkJoin(join: Join): void {
  const objections = new Objections();
  if (join.first.id === undefined) {
    objections.include(join.others.map((part) => doubtOfOrder(join, part)).find(Boolean));
    note(join.grid, "joined-by-row", "matched the rows of the files by their order.");
  } else doubtIds(join, objections);
  objections.raise();
}

/** The keys for which two columns that should agree do not. A gap in the further file agrees. */
function disputed({ first, options }: Join, part: Part, pair?: number[]): Int32Array {
  if (!pair) return new Int32Array();
  const [mine, theirs] = [first.cells(pair[0]), part.cells(pair[1])];
  const { isGap, aliased, keyOf } = spellingOf(part.grid, options);
  const keys = first.keys.all;
  const others = pick(theirs.codes!, pick(part.rows, keys));
  const rows = where(keys.length, (row) => {
    const [a, b] = [mine.values[mine.codes![row]] as string, theirs.values[others[row]] as string];
    return a !== b && part.has(keys[row]) && !isGap(b) && keyOf(aliased(a)) !== keyOf(aliased(b));
  });
  return pick(keys, rows);
}

/** Objects to ids that are blank, repeated or not in every file, and to truths that differ. */
function doubtIds(join: Join, objections: Objections): void {
  const { grid, first, others, ids, options } = join;
  /** `2 ids ("a", "b")`. */
  function inWords(keys: Int32Array): string {
    const texts = [...new Set(keys)].map((key, i) => i < 3 ? ids.text(key) : "");
    return `${counted(texts.length, "id")} (${quoteSome(texts, 3)})`;
  }
  for (const { grid, id, rows, keys: { all: keys }, places } of [first, ...others]) {
    const odd = pick(keys, where(keys.length, (row) => rows[keys[row]] !== row));
    const repeated = odd.filter((key) => key !== BLANK);
    const fault = (what: string): string =>
      `${quote(grid.columns[id!])} ${what}. Give each sample an id of its own.`;
    if (odd.length > repeated.length) {
      const reason = fault(`has no value in ${counted(odd.length - repeated.length, "row")}`);
      objections.add({ ...grid, at: places.all[keys.indexOf(BLANK)] }, "missing-ids", reason);
    }
    if (repeated.length > 0) {
      objections.add(grid, "repeated-ids", fault(`repeats ${inWords(repeated)}`));
    }
  }

  const unmatched = [...others, first].flatMap((part) => {
    const keys = where(ids.size, (key) => key !== BLANK && !part.has(key));
    return keys.length > 0 ? `missing from the ${part.which} file: ${inWords(keys)}` : [];
  });
  const shareSome = first.keys.all.some((key) => others.every((part) => part.has(key)));
  const advice = "Both files must hold the same samples.";
  if (options.sharedRows && shareSome && unmatched.length > 0) {
    note(grid, "shared-rows", `left out the rows that are ${unmatched.join("; and those ")}.`);
  } else {
    const shared = shareSome && remedy("use only the ids that all files have", "sharedRows", true);
    for (const one of unmatched) objections.add(grid, "unmatched-ids", `${one}. ${advice}`, shared);
  }
  for (const part of others) {
    const keys = disputed(join, part, part.truths);
    const differ = others.length > 1 ? `differ in the ${part.which} file` : "differ";
    const reason = `the true classes ${differ}: ${inWords(keys)}. ${advice}`;
    if (keys.length > 0) objections.add(grid, "truths-differ", reason);
  }
}

/** Why the rows of a file may not be in the order of the first, if there is cause to think so. */
function doubtOfOrder(join: Join, part: Part): Finding | undefined {
  const { grid, first, options } = join;
  const { truths, likelyIds, which } = part;
  const [id, secondId] = likelyIds?.map((one, i) => nameOrNumber([first, part][i].grid, one)) ?? [];
  const byId = remedy("join the files by an id", "id", ...id ? [id] : []);
  if (secondId !== id) byId.also = { secondId };
  function differences(pair?: number[]): string | undefined {
    const keys = disputed(join, part, pair);
    const place = `${part.grid.unit} ${part.places.all[part.rows[keys[0]]]} of the ${which} file`;
    return keys.length > 0 ? `in ${counted(keys.length, "row")}, first at ${place}` : undefined;
  }

  if (first.keys.length !== part.keys.length) {
    const reason = `the first file has ${counted(first.keys.length, "row")} and the ${which} ` +
      `file has ${counted(part.keys.length, "row")}, so they cannot be matched by their order.`;
    return finding(grid, "unmatched-rows", reason, byId);
  }
  const ofTruths = differences(truths);
  if (ofTruths) {
    const reason = `the true classes differ ${ofTruths}, so the rows are not in the same order.`;
    return finding(grid, "truths-differ", reason, byId);
  }
  if (options.byRow) return;
  const byRow = remedy("match the rows by their order anyway", "byRow", true);
  const ofIds = differences(likelyIds);
  if (ofIds) {
    const reason = `${columnName(grid, likelyIds![0])} differs between the files ${ofIds}.`;
    return finding(grid, "unclear-row-order", reason, byId, byRow);
  }
  // Files that are sorted by their truth agree in it, however their rows are shuffled. Codes are
  // given in order of first sight, so they fall only where a class comes back.
  if (truths && !isAscending(first.cells(truths[0]).codes!)) return;
  if (options.truth !== undefined || (likelyIds && !isIndexName(grid.columns[likelyIds[0]]))) {
    return;
  }
  const cause = truths
    ? "the rows are sorted by their true class"
    : `the ${which} file has no true classes`;
  const reason = `${cause}, so nothing shows that the files have their rows in the same order.`;
  return finding(grid, "unclear-row-order", reason, byId, byRow);
}
