// Decides which rows are samples: not those with a gap, nor a row of units or of totals.
import type { Remedy } from "../findings.ts";
import { counted, quote } from "../wording.ts";
import { isNumber, missingTest, parseBoolean, TOTAL } from "../reader/cells.ts";
import {
  asMissing,
  columnName,
  type Grid,
  note,
  type Objections,
  placeOf,
  refusal,
} from "../reader/grid.ts";
import { AS_ABSTENTIONS, NO_ANSWER } from "./_coder.ts";
import type { Roles } from "./_columns.ts";
import { keepRows, type Samples } from "./_samples.ts";
import type { PredictionOptions } from "./types.ts";

/** Leaves the rows that are samples, in the file's order, and says how many had a gap. */
export function settleRows(
  grid: Grid,
  samples: Samples,
  roles: Roles,
  options: PredictionOptions,
  objections: Objections,
): number {
  const { places } = samples;
  if (places.some((place, row) => place < places[row - 1])) {
    keepRows(samples, places.map((_, row) => row).sort((a, b) => places[a] - places[b]));
  }
  if (!options.labels) {
    objections.attempt(() => refuseStrayRows(grid, samples, roles, options.missing));
  }
  return dropGaps(grid, samples, roles, options, objections);
}

/** A unit such as "(kg)", or a type as R prints it under a name. */
const UNIT = /^([([][\w%/ -]{1,12}[)\]]|<(cha?r|fctr?|ord|dbl|num|int|lgc?l)>)$/;

/** A row of units under the header, or of totals at the end, would become a class. */
function refuseStrayRows(
  grid: Grid,
  { places, labels, repeats }: Samples,
  { actual }: Roles,
  missing: readonly string[] = [],
): void {
  if (grid.typed || places.length < 3) return;
  const { codes, texts } = labels.get(actual)!;
  const ends = [[0, UNIT, "units"], [codes.length - 1, TOTAL, "totals"]] as const;
  for (const [row, pattern, what] of ends) {
    const code = codes[row];
    const matches = texts.filter((text) => pattern.test(text) && !missing.includes(text));
    if (matches.length !== 1 || matches[0] !== texts[code]) continue;
    if (codes.indexOf(code) !== codes.lastIndexOf(code) || (repeats?.[row] ?? 1) > 1) continue;
    throw refusal(grid, {
      code: "stray-row",
      at: places[row],
      reason: `${quote(texts[code])} looks like a row of ${what}. Delete the row.`,
      remedies: [{ purpose: "list it as a class", option: "labels" }, asMissing(texts[code])],
    });
  }
}

function dropGaps(
  grid: Grid,
  samples: Samples,
  roles: Roles,
  options: PredictionOptions,
  objections: Objections,
): number {
  const isMissing = labelTest(grid, samples, roles, options);
  const { places, repeats } = samples;
  const hasGap = new Uint8Array(places.length), gapped = new Set<number>();
  let first = { row: Infinity, column: 0, text: "" };
  function mark(row: number, column: number, text: string): void {
    hasGap[row] = 1;
    gapped.add(column);
    if (row < first.row) first = { row, column, text };
  }
  for (const [column, { codes, texts }] of samples.labels) {
    const gaps = texts.map((text) => isMissing(text, column));
    if (!gaps.includes(true)) continue;
    codes.forEach((code, row) => gaps[code] && mark(row, column, texts[code]));
  }
  const answers = samples.labels.get(roles.predicted!);
  for (const [column, values] of samples.numbers) {
    // An answer counts whether or not the model says how sure it is.
    if (column === roles.confidence && !options.dropMissing) continue;
    const isAmount = column === roles.weight || column === roles.count;
    for (let row = 0; row < values.length; row++) {
      if (!Number.isNaN(values[row])) continue;
      // A model that gives no answer need not say how sure it is.
      if (isAmount || answers?.texts[answers.codes[row]] !== NO_ANSWER) mark(row, column, "");
    }
  }
  if (first.row === Infinity) return 0;

  const rows = new Uint32Array(places.length);
  let kept = 0, dropped = 0;
  for (let row = 0; row < places.length; row++) {
    if (hasGap[row]) dropped += repeats?.[row] ?? 1;
    else rows[kept++] = row;
  }
  const { row, column, text } = first, at = places[row];
  const fault = `${columnName(grid, column)} has no value${text ? ` (${quote(text)})` : ""}`;
  const remedies = asClass(text, options);
  // Leaving out the rows on which a model gave no answer would flatter it.
  const instead = [roles.predicted, roles.against].some((one) => gapped.has(one!))
    ? [AS_ABSTENTIONS]
    : [];
  const others = [...gapped].filter((one) => one !== column).slice(0, 5);
  const also = others.map((one) => ` There are gaps in ${columnName(grid, one)} too.`).join("");
  if (kept === 0) {
    const reason = `${fault}, and no row has all its values.`;
    objections.add({ code: "missing-value", at, column, reason, remedies });
    objections.raise();
  }
  const gaps = { dropped, at, column, fault, also };
  tellOfGaps(grid, options, objections, gaps, [...instead, ...remedies]);
  keepRows(samples, rows.subarray(0, kept));
  return dropped;
}

/** The remedy, if there is one, for a text that was taken for a gap. */
export function asClass(text: string, options: PredictionOptions): Remedy[] {
  if (missingTest(options, true)(text)) return [];
  return [{ purpose: `read ${quote(text)} as a class`, option: "notMissing", values: [[text]] }];
}

/** The rows that have a gap: how many, and the place and the fault of the first. */
export interface Gaps {
  dropped: number;
  at: number;
  column?: number;
  fault: string;
  /** Further sentences for a refusal. */
  also: string;
}

/** Notes that such rows were left out, or objects if that was not asked for. */
export function tellOfGaps(
  grid: Grid,
  { dropMissing }: PredictionOptions,
  objections: Objections,
  { dropped, at, column, fault, also }: Gaps,
  remedies: Remedy[] = [],
): void {
  const rows = counted(dropped, "row");
  if (dropMissing) {
    const { unit, number } = placeOf(grid, at, column);
    const reason = `dropped ${rows} with a missing value. The first is ${unit} ${number}, ` +
      `where ${fault}.`;
    return note(grid, { code: "dropped-missing", reason, remedies });
  }
  const purpose = `leave out the ${rows} with a gap`;
  objections.add({
    code: "missing-value",
    at,
    column,
    reason: `${fault}. Fill it in.${also}`,
    remedies: [{ purpose, option: "dropMissing", values: [true] }, ...remedies],
  });
}

/** The labels that the options say are classes. */
export function namedClasses(
  { notMissing = [], labels = [], positive }: PredictionOptions,
): string[] {
  return [...notMissing, ...labels, positive ?? ""].map(String);
}

/** A test of whether a label is a gap. A class that the user has named is none. */
export function gapTest(grid: Grid, options: PredictionOptions): (text: string) => boolean {
  return missingTest({ missing: options.missing, notMissing: namedClasses(options) }, grid.typed);
}

function labelTest(
  grid: Grid,
  samples: Samples,
  roles: Roles,
  options: PredictionOptions,
): (text: string, column: number) => boolean {
  const named = namedClasses(options), isMissing = gapTest(grid, options);
  const hasNone = [...samples.labels.values()].some(({ texts }) => texts.includes("None"));
  if (grid.typed || !hasNone || named.includes("None") || isMissing("None")) return isMissing;

  // Python prints a gap as None, but None, Mild and Severe are classes. It is a class where the
  // truth has it among other words.
  const truths = samples.labels.get(roles.actual)!.texts.filter((text) => !isMissing(text));
  const isWord = (text: string): boolean => !isNumber(text) && parseBoolean(text) === undefined;
  const isClass = truths.includes("None") && truths.filter(isWord).length > 1;
  if (isClass) {
    const reason = 'read "None" as a class.';
    note(grid, { code: "none-is-a-class", reason, remedies: [asMissing("None")] });
  }
  return (text, column) => isMissing(text) || (text === "None" && !isClass && column !== roles.by);
}
