// Brings the columns that are used into memory, in as few rows as will do.
import { MAX_CLASSES } from "../../metrics/label.ts";
import { counted } from "../../text/format.ts";
import { refusal, remedy } from "../findings.ts";
import { MAX_GROUPS, MAX_KEPT_ROWS, MAX_SCORES, MAX_TAG_PAIRS } from "../limits.ts";
import { parseNumber, tidy } from "../reader/cells.ts";
import { type Column, columnName, type Grid } from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { quote } from "../wording.ts";
import { type Job, numberColumns, present } from "./columns.ts";
import { type Coded, Coder, NO_ANSWER } from "./labels.ts";
import { AS_ABSTENTIONS, loosely } from "./spelling.ts";
import { pick, Pile, Tally } from "./tally.ts";
import type { Glance } from "./unused.ts";

/** Rows, by column. */
export interface Rows {
  /** Where each row first stands in the source. */
  readonly places: Int32Array;
  /** The truth, and then each model's classes. */
  readonly classes: Coded[];
  /** Any other columns of labels: the groups and the witness. */
  readonly others: Coded[];
  /** With `lowerIsPositive` they are negated, so that higher always means positive. */
  readonly scores: Float64Array[];
  readonly confidence?: Float64Array;
  readonly weights?: Float64Array;
  /** How many samples each row stands for: its count, or how many equal rows became this one. */
  readonly frequencies?: Float64Array;
  /** Rows of the same code belong together. */
  readonly clusters?: Int32Array;
}

/** Rounding and half-precision leave a probability a little outside 0 to 1. */
export const SLACK = 0.01;

/** Turns a score as it is written into one as it is held, or back. */
export function directed({ options }: Pick<Job, "options">, score: number): number {
  return options.lowerIsPositive ? 0 - score : score;
}

/** The labels of a column, if it was read as labels. */
export function labelsIn({ classes, others }: Rows, column?: number): Coded | undefined {
  return [...classes, ...others].find((one) => one.column === column);
}

/** Whether a row counts for something: its weight and its count are above 0. */
export function counts({ weights, frequencies }: Rows, row: number): boolean {
  return (weights?.[row] ?? 1) > 0 && (frequencies?.[row] ?? 1) > 0;
}

/** Some rows of a grid. */
export interface Piece {
  places: Int32Array;
  /** The cells of any column that was asked for. */
  cellsIn(column: number): Column;
}

/** The batches of some different columns. */
export async function* piecesOf(
  grid: Grid,
  wanted: number[],
  isRow?: (cells: string[]) => boolean,
): AsyncGenerator<Piece> {
  const positionOf = new Map(wanted.map((column, i) => [column, i]));
  for await (const { places, columns } of grid.batches(wanted, isRow)) {
    yield { places: places as Int32Array, cellsIn: (column) => columns[positionOf.get(column)!] };
  }
}

/** Reads the grid to its end. A `listing` sees each batch, with the cells of `show`. */
export async function readRows(
  job: Job,
  glance: Glance,
  listing?: { add(batch: Rows, shown: Column[]): void },
): Promise<Rows> {
  const { grid, roles } = job;
  const labels = new LabelReader(job);
  const numbers = new NumberReader(job);
  const wanted = present(...labels.columns, ...numbers.columns, ...roles.shown, ...glance.columns);
  // Rows of labels alone are only counted. With numbers, or changes to list, every row is kept.
  const keepsAll = numbers.columns.length > 0 || (listing && roles.isComparison);
  const tally = keepsAll ? undefined : new Tally();
  const places = new Pile(new Int32Array());
  const keys = new Pile(new Int32Array());
  const codePiles = labels.columns.map(() => new Pile(new Int32Array()));
  const numberPiles = numbers.columns.map(() => new Pile(new Float64Array()));

  for await (const piece of piecesOf(grid, wanted, (cells) => labels.isRow(cells))) {
    const codes = labels.read(piece);
    const values = numbers.read(piece);
    const apart = glance.add(piece);
    const batch = { places: piece.places, ...labels.named(codes), ...numbers.named(values) };
    listing?.add(batch, roles.shown.map(piece.cellsIn));
    const fresh = labels.haveGivenUp
      ? tally?.addAsNew(piece.places.length)
      : tally?.add(apart ? [...codes, apart] : codes);
    places.add(pick(piece.places, fresh));
    if (apart) keys.add(pick(apart, fresh));
    codes.forEach((part, i) => codePiles[i].add(pick(part, fresh)));
    values.forEach((part, i) => numberPiles[i].add(part));
    checkSize(job, places.length, tally !== undefined);
  }
  if (places.length === 0) throw refusal(grid, "empty", "there is a header but no rows.");
  numbers.finish();
  return {
    places: places.all,
    ...labels.named(codePiles.map(({ all }) => all)),
    ...numbers.named(numberPiles.map(({ all }) => all)),
    ...tally && { frequencies: tally.repeats.all },
    clusters: glance.finish(keys.all),
  };
}

/** Reads the columns that hold labels: the truth, the models', the groups and the witness. */
class LabelReader {
  readonly columns: number[];
  readonly #coders: Coder[];
  readonly #ofClasses: Coder[];
  /** What the options and the truths so far allow a class to be, loosely. */
  readonly #known: Set<string>;
  #truthsKnown = 0;

  constructor(private readonly job: Job) {
    const { actual, predicted, by, witness } = job.roles;
    const { labels = [], alias = {}, abstainUnknown, multilabel } = job.options;
    this.#ofClasses = [actual, ...predicted].map((column) => {
      if (multilabel) return new Coder({ most: Infinity, mayGiveUp: true, forNull: NO_ANSWER });
      const isFreeText = abstainUnknown && column !== actual;
      return new Coder(isFreeText ? { mayBeClass: (text) => this.#mayBeClass(text) } : {});
    });
    this.columns = present(actual, ...predicted, ...by, witness);
    this.#coders = this.columns.map((_, i) => this.#ofClasses[i] ?? new Coder());
    this.#known = new Set([...labels, ...Object.keys(alias)].map((one) => loosely(tidy(`${one}`))));
  }

  /** Whether every further row will count as a new one. */
  get haveGivenUp(): boolean {
    return this.#ofClasses.some((coder) => coder.hasGivenUp);
  }

  /** A line that looks like a comment is a row if it holds classes, or if every line looks so. */
  isRow(cells: string[]): boolean {
    const isClass = (cell: string): boolean => this.#ofClasses.some((one) => one.has(tidy(cell)));
    const [truth] = this.#ofClasses;
    return truth.texts.length === 0 || cells.slice(0, this.#ofClasses.length).every(isClass);
  }

  read({ cellsIn }: Piece): Int32Array[] {
    const { grid, roles, options } = this.job;
    const truths = this.#coders[0].texts;
    const known = truths.length;
    const hadSpilt = this.#coders.some(({ hasSpilt }) => hasSpilt);
    const codes = this.columns.map((column, i) => {
      const cells = cellsIn(column);
      return this.#coders[i].read(column === roles.witness ? cells.unchecked ?? cells : cells);
    });
    for (const column of this.columns.filter((_, i) => this.#coders[i].isFull)) {
      if (column !== roles.actual && roles.by.includes(column)) {
        throw tooManyGroups(grid, columnName(grid, column));
      }
      if (column !== roles.witness) throw tooManyClasses(grid, column);
    }
    if (!hadSpilt || truths.length === known || options.labels) return codes;
    const reason = `the class ${quote(truths.at(-1))} first occurs after too many different ` +
      "answers to keep them all apart.";
    throw refusal(grid, "late-class", reason, remedy("list the classes beforehand", "labels"));
  }

  /** Such codes by their roles. A witness that is full held no labels after all. */
  named(codes: Int32Array[]): Pick<Rows, "classes" | "others"> {
    const all = this.#coders.flatMap(({ texts, isFull }, i) =>
      isFull ? [] : { column: this.columns[i], codes: codes[i], texts }
    );
    const { length } = this.#ofClasses;
    return { classes: all.slice(0, length), others: all.slice(length) };
  }

  #mayBeClass(text: string): boolean {
    const truths = this.#coders[0].texts;
    while (this.#truthsKnown < truths.length) this.#known.add(loosely(truths[this.#truthsKnown++]));
    return this.#known.has(loosely(text));
  }
}

/** Reads the columns that hold numbers. One that is refused is read no further, but the others are. */
class NumberReader {
  readonly columns: number[];
  readonly #readers: Map<number, NumberColumn>;

  constructor(private readonly job: Job) {
    const { grid, roles, options } = job;
    this.columns = numberColumns(roles);
    this.#readers = new Map(this.columns.map((one) => [one, new NumberColumn(grid, options, one)]));
  }

  read({ places, cellsIn }: Piece): Float64Array[] {
    const { roles, options, objections } = this.job;
    return this.columns.map((column, i) => {
      const reader = this.#readers.get(column);
      const isWhole = column === roles.count;
      const values = objections.attempt(() => reader?.read(cellsIn(column), places, isWhole));
      if (!values) {
        this.#readers.delete(column);
        return new Float64Array(places.length).fill(1);
      }
      if (column === roles.confidence && options.confidenceAboveOne === "percent") {
        return values.map((one) => one > 1 + SLACK ? parseNumber(`${one}%`) : one);
      }
      const isNegated = i < roles.scores.length && options.lowerIsPositive;
      return isNegated ? values.map((one) => 0 - one) : values;
    });
  }

  finish(): void {
    for (const reader of this.#readers.values()) this.job.objections.attempt(() => reader.finish());
  }

  /** Such numbers by their roles. */
  named(values: Float64Array[]): Pick<Rows, "scores" | "confidence" | "weights" | "frequencies"> {
    const { roles } = this.job;
    const [confidence, weights, frequencies] = [roles.confidence, roles.weight, roles.count]
      .map((column) => values[this.columns.indexOf(column!)]);
    return { scores: values.slice(0, roles.scores.length), confidence, weights, frequencies };
  }
}

/** The error for a column with too many different labels. */
export function tooManyClasses(grid: Grid, column: number): Error {
  const most = counted(MAX_CLASSES, "different label");
  return refusal(
    grid,
    "too-many-classes",
    `${columnName(grid, column)} has more than ${most}. It may hold IDs or scores.`,
    remedy("name the true classes", "actual"),
    remedy("name the model's classes", "predicted"),
    remedy("name its scores", "score"),
    AS_ABSTENTIONS,
  );
}

/** The error for a column, or for crossed columns, with too many groups. */
export function tooManyGroups(grid: Grid, name: string): Error {
  const reason = `${name} has more than ${counted(MAX_GROUPS, "different value")}.`;
  return refusal(grid, "too-many-groups", reason, remedy("name a column of folds or groups", "by"));
}

function checkSize({ grid, roles, options }: Job, rows: number, areTallied: boolean): void {
  if (options.multilabel && areTallied && rows > MAX_TAG_PAIRS) {
    const reason = `there are over ${counted(MAX_TAG_PAIRS, "different pair")} of lists. ` +
      "Evaluate a sample of the rows.";
    throw refusal(grid, "too-large", reason);
  }
  const scores = options.scores ? rows * roles.scores.length : rows;
  if (rows <= MAX_KEPT_ROWS && scores <= MAX_SCORES) return;
  const reason = "there are too many scores, weights, counts, clusters or rows to list changes " +
    `from: the most is ${counted(MAX_KEPT_ROWS, "row")} and ${counted(MAX_SCORES, "score")}. Use ` +
    "labels alone, or round the scores and group equal rows.";
  const grouped = remedy("name the column of counts", "count");
  const unclustered = remedy("count rows without their ids", "cluster", "none");
  throw refusal(grid, "too-large", reason, grouped, unclustered);
}
