// Brings the columns that are used into memory, as few rows as will do. A label is held as a code,
// so all later steps work on a column's few different texts, and not on its many rows.
import { copied } from "../reader/dictionary.ts";
import { MAX_CLASSES } from "../../metrics/label.ts";
import type { Remedy } from "../findings.ts";
import { MAX_GROUPS, MAX_KEPT_ROWS, MAX_SCORES, MAX_TAG_PAIRS } from "../limits.ts";
import { isNumber, parseBoolean, parseNumber, tidy } from "../reader/cells.ts";
import {
  cellAt,
  cellsOf,
  cellText,
  type Column,
  columnName,
  type Grid,
  refusal,
} from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { classColumns, isComparison, type Job, numberColumns, present } from "./columns.ts";
import { pick, Pile, Tally } from "./tally.ts";
import type { Glance } from "./unused.ts";

/** A column of labels: each row's code, and the tidied text of each code. */
export interface Coded {
  readonly codes: Int32Array;
  readonly texts: readonly string[];
  /** Where `texts` has an abstention, what the model said. */
  readonly said?: readonly string[];
}

/** Rows, by column. With labels only, equal rows are one, and `repeats` says how many. */
export interface Rows {
  /** Where each row first stands in the source. */
  readonly places: Int32Array;
  readonly repeats?: Float64Array;
  readonly labels: ReadonlyMap<number, Coded>;
  /** With `lowerIsPositive`, scores are negated, so that higher always means positive. */
  readonly numbers: ReadonlyMap<number, Float64Array>;
  /** Rows of the same code belong together. */
  readonly clusters?: { column: number; codes: Int32Array };
}

/** Stands for an abstention, or for a null in place of a list. No tidied cell can hold it. */
export const NO_ANSWER = "\0";

/** The remedy for answers that are no class. */
export const AS_ABSTENTIONS: Remedy = {
  purpose: "count answers that are not classes as abstentions",
  option: "abstainUnknown",
  values: [true],
};

/** A column of labels may have this many different texts. */
export const MOST_SPELLINGS = 2 ** 14;

/** What two spellings of one class may have in common: "1", "1.0" and "TRUE"; "Cat" and "cat". */
export function loosely(text: string, keepsCase = false): string {
  const value = Number(parseBoolean(text) ?? parseNumber(text));
  return !Number.isNaN(value) ? String(value) : keepsCase ? text : text.toLowerCase();
}

/** A cell as an id or a group. A column with a gap turns to floats, and its 7 to 7.0. */
export function idText(cell: unknown): string {
  return tidy(cellText(cell)).replace(/^(-?\d+)\.0$/, "$1");
}

/** Reads the grid to its end. `onBatch` sees each batch, with the cells of `show`. */
export async function readRows(
  job: Job,
  glance: Glance,
  onBatch?: (batch: Rows, shown: Column[]) => void,
): Promise<Rows> {
  const { grid, roles, options, objections } = job;
  const coders = new LabelCoders(job), numbered = numberColumns(roles);
  const readers = numbered.map((column) => new NumberColumn(grid, options, column));
  const wanted = present(...coders.columns, ...numbered, ...roles.shown, ...glance.columns);
  const positionOf = new Map(wanted.map((column, i) => [column, i]));
  const rowsOf = (places: Int32Array, codes: Int32Array[], numbers: Float64Array[]): Rows => ({
    places,
    labels: coders.named(codes),
    numbers: new Map(numbered.map((column, i) => [column, numbers[i]])),
  });

  // Rows of labels alone are only counted. With numbers, or changes to list, every row is kept.
  const tally = numbered.length === 0 && !(onBatch && isComparison(roles))
    ? new Tally()
    : undefined;
  const places = new Pile(new Int32Array()), keys = new Pile(new Int32Array());
  const negated = options.lowerIsPositive ? present(...roles.scores, ...roles.rivals) : [];
  const codes = coders.columns.map(() => new Pile(new Int32Array()));
  const numbers = numbered.map(() => new Pile(new Float64Array()));
  for await (const batch of grid.batches(wanted, (cells) => coders.isRow(cells))) {
    const cellsIn = (column: number): Column => batch.columns[positionOf.get(column)!];
    const coded = coders.read(batch.columns);
    const parsed = numbered.map((column, i) => {
      const read = objections
        .attempt(() => readers[i]?.read(cellsIn(column), batch.places, column === roles.count));
      // A column that has been refused is read no further, but the others are.
      if (!read) delete readers[i];
      if (negated.includes(column)) read?.forEach((score, row) => read[row] = 0 - score);
      return read ?? new Float64Array(batch.places.length).fill(1);
    });
    const at = batch.places as Int32Array, apart = glance.add(cellsIn, at.length);
    const fresh = coders.haveGivenUp
      ? tally?.addAsNew(at.length)
      : tally?.add(apart ? [...coded, apart] : coded);
    if (apart) keys.add(pick(apart, fresh));
    onBatch?.(rowsOf(at, coded, parsed), roles.shown.map(cellsIn));
    places.add(pick(at, fresh));
    coded.forEach((part, i) => codes[i].add(pick(part, fresh)));
    parsed.forEach((part, i) => numbers[i].add(part));
    checkSize(job, places.length, tally !== undefined);
  }
  if (places.length === 0) {
    throw refusal(grid, { code: "empty", reason: "there is a header but no rows." });
  }
  readers.forEach((reader) => objections.attempt(() => reader.finish()));
  const rows = rowsOf(places.all, codes.map(({ all }) => all), numbers.map(({ all }) => all));
  return { ...rows, repeats: tally?.repeats.all, clusters: glance.finish(keys.all) };
}

/** Reads the columns that hold labels: the truth, the models', the groups and the witness. */
class LabelCoders {
  readonly columns: number[];
  readonly #ofClasses: Coder[];
  readonly #coders: Coder[];
  /** What the options and the truths so far allow a class to be, loosely. */
  readonly #known: Set<string>;
  #truthsKnown = 0;

  constructor(private readonly job: Job) {
    const { roles, options: { labels = [], alias = {}, abstainUnknown, multilabel } } = job;
    const ofClasses = classColumns(roles);
    this.columns = present(...ofClasses, ...roles.by, roles.witness);
    this.#known = new Set([...labels, ...Object.keys(alias)].map((one) => loosely(tidy(`${one}`))));
    const mayBeClass = abstainUnknown ? (text: string) => this.#mayBeClass(text) : undefined;
    this.#ofClasses = ofClasses.map((_, i) =>
      new Coder(multilabel ? FOR_LISTS : i > 0 ? { mayBeClass } : {})
    );
    this.#coders = this.columns.map((_, i) => this.#ofClasses[i] ?? new Coder());
  }

  /** Whether every further row will count as a new one. */
  get haveGivenUp(): boolean {
    return this.#ofClasses.some((coder) => coder.hasGivenUp);
  }

  /** A line that looks like a comment is a row if it holds classes, or if every line looks so. */
  isRow(cells: string[]): boolean {
    const isClass = (cell: string): boolean => this.#ofClasses.some((one) => one.has(tidy(cell)));
    return this.#coders[0].texts.length === 0 || this.#ofClasses.every((_, i) => isClass(cells[i]));
  }

  /** The codes of a batch that starts with these columns. */
  read(cells: Column[]): Int32Array[] {
    const { grid, roles, options } = this.job, coders = this.#coders, truths = coders[0].texts;
    const known = truths.length, hadSpilt = coders.some(({ hasSpilt }) => hasSpilt);
    const codes = coders.map((coder, i) =>
      coder.read(this.columns[i] === roles.witness && cells[i].unchecked || cells[i])
    );
    const full = this.columns.find((column, i) =>
      coders[i].isFull && (column !== roles.witness || roles.by.includes(column))
    );
    if (full !== undefined) {
      throw full !== roles.actual && roles.by.includes(full)
        ? tooManyGroups(grid, columnName(grid, full))
        : tooManyClasses(grid, full);
    }
    if (!hadSpilt || truths.length === known || options.labels) return codes;
    throw refusal(grid, {
      code: "late-class",
      reason: `the class ${quote(truths.at(-1))} first occurs after too many different answers ` +
        "to keep them all apart.",
      remedies: [{ purpose: "list the classes beforehand", option: "labels" }],
    });
  }

  /** Such codes with their texts. A witness that is full held no labels after all. */
  named(codes: Int32Array[]): Rows["labels"] {
    return new Map(
      this.#coders.flatMap(({ texts, isFull }, i) =>
        isFull ? [] : [[this.columns[i], { texts, codes: codes[i] }] as const]
      ),
    );
  }

  #mayBeClass(text: string): boolean {
    const truths = this.#coders[0].texts;
    while (this.#truthsKnown < truths.length) this.#known.add(loosely(truths[this.#truthsKnown++]));
    return this.#known.has(loosely(text));
  }
}

interface CoderSettings {
  /** How many different texts fill it. */
  most?: number;
  /** Once most cells have proved new, it gives each a new code without a search, which is quicker. */
  mayGiveUp?: boolean;
  /** The text for a null, which is otherwise as an empty cell. */
  forNull?: string;
  /** With this, the column may hold any amount of free text: past a limit it is all one. */
  mayBeClass?: (text: string) => boolean;
}

const FOR_LISTS: CoderSettings = { most: Infinity, mayGiveUp: true, forNull: NO_ANSWER };

/** Numbers the different texts of one column. */
export class Coder {
  readonly texts: string[] = [];
  readonly #codeOf = new Map<unknown, number>();
  #codes: Int32Array = new Int32Array();
  /** The last batch's values, and the code of each that has been met. */
  #values?: readonly unknown[];
  #known = new Pile(new Int32Array());
  /** Whether some texts have had to share a code. */
  hasSpilt = false;
  #rows = 0;

  constructor(private readonly settings: CoderSettings = {}) {}

  get isFull(): boolean {
    return this.texts.length >= (this.settings.most ?? MOST_SPELLINGS);
  }

  get hasGivenUp(): boolean {
    return !!this.settings.mayGiveUp &&
      this.texts.length > Math.max(MOST_SPELLINGS, this.#rows / 2);
  }

  has(text: string): boolean {
    return this.#codeOf.has(text) || (isNumber(text) && this.#codeOf.has(`${parseNumber(text)}`));
  }

  /** The code of each row, which holds until the next call. */
  read(column: Column): Int32Array {
    if (this.hasGivenUp) return this.#append(column);
    const { values, codes } = column;
    this.#rows += (codes ?? values).length;
    if (!codes) return Int32Array.from(values, (cell) => this.code(cell));
    if (this.#codes.length !== codes.length) this.#codes = new Int32Array(codes.length);
    // The same list of values often serves many batches, and only grows.
    if (values !== this.#values) this.#known = new Pile(new Int32Array());
    this.#values = values;
    this.#known.add(new Int32Array(values.length - this.#known.length).fill(-1));
    const result = this.#codes, known = this.#known.all;
    // Usually the column has numbered its texts just as we do.
    if (known.length < codes.length / 8 && known.every((code, i) => code === i)) return codes;
    for (let row = 0; row < codes.length; row++) {
      const code = known[codes[row]];
      result[row] = code >= 0 ? code : known[codes[row]] = this.code(values[codes[row]]);
    }
    return result;
  }

  code(cell: unknown): number {
    const known = this.#codeOf.get(cell),
      { mayBeClass } = this.settings;
    if (known !== undefined || this.isFull) return known ?? 0;
    let text = this.#textOf(cell);
    let code = text === cell ? undefined : this.#codeOf.get(text);
    if (
      code === undefined && this.texts.length >= MOST_SPELLINGS / 2 && mayBeClass?.(text) === false
    ) {
      this.hasSpilt = true;
      code = this.#codeOf.get(text = "(other answers)");
    }
    if (code === undefined) {
      code = this.texts.push(text = copied(text)) - 1;
      this.#codeOf.set(text, code);
    }
    if (typeof cell === "number" && !this.hasSpilt) this.#codeOf.set(cell, code);
    return code;
  }

  #append(column: Column): Int32Array {
    const cells = column.spans
      ? Array.from(column.spans.starts, (_, row) => cellAt(column, row))
      : cellsOf(column);
    const texts = cells.map((cell) => this.#textOf(cell)), copy = texts.join("");
    const codes = new Int32Array(texts.length);
    for (let row = 0, at = 0; row < texts.length; row++) {
      codes[row] = this.texts.push(copy.slice(at, at += texts[row].length)) - 1;
    }
    return codes;
  }

  #textOf(cell: unknown): string {
    const isNull = cell === null || cell === undefined || Number.isNaN(cell);
    return isNull ? this.settings.forNull ?? "" : tidy(cellText(cell));
  }
}

/** The error for a column with too many different labels. */
export function tooManyClasses(grid: Grid, column: number): Error {
  return refusal(grid, {
    code: "too-many-classes",
    reason: `${columnName(grid, column)} has more than ` +
      `${counted(MAX_CLASSES, "different label")}. It may hold IDs or scores.`,
    remedies: [
      { purpose: "name the true classes", option: "actual" },
      { purpose: "name the model's classes", option: "predicted" },
      { purpose: "name its scores", option: "score" },
      AS_ABSTENTIONS,
    ],
  });
}

/** The error for a column, or for crossed columns, with too many groups. */
export function tooManyGroups(grid: Grid, name: string): Error {
  return refusal(grid, {
    code: "too-many-groups",
    reason: `${name} has more than ${counted(MAX_GROUPS, "different value")}.`,
    remedies: [{ purpose: "name a column of folds or groups", option: "by" }],
  });
}

function checkSize({ grid, roles, options }: Job, rows: number, areTallied: boolean): void {
  if (options.multilabel && areTallied && rows > MAX_TAG_PAIRS) {
    const reason = `there are over ${counted(MAX_TAG_PAIRS, "different pair")} of lists. ` +
      "Evaluate a sample of the rows.";
    throw refusal(grid, { code: "too-large", reason });
  }
  if (rows <= MAX_KEPT_ROWS && rows * roles.scores.length <= MAX_SCORES) return;
  const most = `${counted(MAX_KEPT_ROWS, "row")} and ${counted(MAX_SCORES, "score")}`;
  throw refusal(grid, {
    code: "too-large",
    reason:
      `there are too many scores, weights, counts, clusters or rows to list changes from: the most is ${most}. Use labels ` +
      "alone, or round the scores and group equal rows.",
    remedies: [{ purpose: "name the column of counts", option: "count" }, {
      purpose: "count rows without their ids",
      option: "cluster",
      values: ["none"],
    }],
  });
}

/** The different texts that a column's rows have: how often, and where first. */
export interface Census {
  column: number;
  seen: Map<string, { count: number; at: number }>;
}

/** The census of a column of labels, in order of first sight. `texts` may stand in for its own. */
export function censusOf(job: Job, rows: Rows, column: number, texts?: readonly string[]): Census {
  const { codes, texts: own } = rows.labels.get(column)!, amounts = frequenciesOf(job, rows);
  const counts = new Float64Array(own.length).fill(-1), firsts: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    if (counts[codes[row]] < 0) counts[codes[firsts[firsts.length] = row]] = 0;
    counts[codes[row]] += amounts ? Math.max(amounts[row], 0) || 0 : 1;
  }
  return merged(
    column,
    firsts.map((
      row,
    ) => [(texts ?? own)[codes[row]], { count: counts[codes[row]], at: rows.places[row] }]),
  );
}

/** A census from entries of which some may have the same text. */
function merged(column: number, entries: [string, { count: number; at: number }][]): Census {
  const seen: Census["seen"] = new Map();
  for (const [text, { count, at }] of entries) {
    const before = seen.get(text) ?? { count: 0, at };
    seen.set(text, { count: before.count + count, at: before.at });
  }
  return { column, seen };
}

/** The census with its texts spelt otherwise. */
export function renamed({ column, seen }: Census, spell: (text: string) => string): Census {
  return merged(column, [...seen].map(([text, rest]) => [spell(text), rest]));
}

/** The texts of some columns with their counts. */
export function commonestFirst(...columns: Census[]): [string, number][] {
  return [...merged(-1, columns.flatMap(({ seen }) => [...seen])).seen]
    .map(([text, { count }]): [string, number] => [text, count]).sort(([, a], [, b]) => b - a);
}

/** How many samples each row stands for, unless each is one. */
export function frequenciesOf({ roles }: Job, rows: Rows): Float64Array | undefined {
  return rows.numbers.get(roles.count!) ?? rows.repeats;
}
