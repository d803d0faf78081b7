// Brings the columns that are used into memory, as few rows as will do.
import { MAX_CLASSES } from "../../metrics/mod.ts";
import { MAX_GROUPS, MAX_KEPT_ROWS, MAX_SCORES } from "../limits.ts";
import { counted, quote } from "../wording.ts";
import { tidy } from "../reader/cells.ts";
import { type Column, columnName, type Grid, type Objections, refusal } from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { AS_ABSTENTIONS, classTest, Coder } from "./_coder.ts";
import { present, type Roles } from "./_columns.ts";
import type { Suspects } from "./_mistakes.ts";
import { Tally } from "./_tally.ts";
import type { PredictionOptions } from "./types.ts";

type Numbers = Uint16Array | Uint32Array | Float64Array;

/** A column of labels: each row's code, and the tidied text of each code. */
export interface Coded {
  codes: Uint16Array;
  texts: string[];
}

/** Rows, by column. With labels only, equal rows are one, and `repeats` says how many. */
export interface Samples {
  /** Where each row first stands in the source. */
  places: Uint32Array;
  repeats?: Float64Array;
  labels: Map<number, Coded>;
  numbers: Map<number, Float64Array>;
  /** See `Roles`. Absent if it holds no labels after all. */
  witness?: Coded;
}

/** Reads the grid to its end, and shows `suspects` each batch. */
export async function readSamples(
  grid: Grid,
  options: PredictionOptions,
  roles: Roles,
  objections: Objections,
  suspects?: Suspects,
): Promise<Samples> {
  const labels = new LabelColumns(grid, options, roles);
  const { scores, rival, confidence, weight, count, shown } = roles;
  const numbered = present(...scores, rival, confidence, weight, count);
  const readers = numbered.map((column) => new NumberColumn(grid, options, column));
  const wanted = present(...labels.columns, ...numbered, ...shown);
  const positionOf = new Map(wanted.map((column, i) => [column, i]));
  const named = (codes: Uint16Array[], numbers: Float64Array[]): Omit<Samples, "places"> => ({
    ...labels.named(codes),
    numbers: new Map(numbered.map((column, i) => [column, numbers[i]])),
  });

  // Rows of labels alone are only counted. With numbers, every row is kept.
  const tally = numbered.length === 0 ? new Tally() : undefined;
  const places = new Pile(new Uint32Array(64));
  const codes = labels.columns.map(() => new Pile(new Uint16Array(64)));
  const numbers = numbered.map(() => new Pile(new Float64Array(64)));
  for await (const batch of grid.batches(wanted, (cells) => labels.isRow(cells))) {
    const cellsIn = (column: number): Column => batch.columns[positionOf.get(column)!];
    const coded = labels.read(batch.columns);
    const rows = tally?.length ?? places.length + batch.places.length;
    if (rows > MAX_KEPT_ROWS || rows * scores.length > MAX_SCORES) throw tooLarge(grid);
    const parsed = numbered.map((column, i) => {
      const read = objections
        .attempt(() => readers[i]?.read(cellsIn(column), batch.places, column === count));
      // A column that has been refused is read no further, but the others are.
      if (!read) delete readers[i];
      return read ?? new Float64Array(batch.places.length).fill(1);
    });
    suspects?.add(named(coded, parsed), batch.places, shown.map(cellsIn));
    tally?.add(coded, batch.places);
    if (tally) continue;
    places.add(batch.places);
    coded.forEach((part, i) => codes[i].add(part));
    parsed.forEach((part, i) => numbers[i].add(part));
  }
  if ((tally ?? places).length === 0) {
    throw refusal(grid, { code: "empty", reason: "there is a header but no rows." });
  }
  readers.forEach((reader) => objections.attempt(() => reader.finish()));
  if (tally) {
    const { codes, ...rows } = tally.finish(labels.columns.length);
    return { ...rows, ...named(codes, []) };
  }
  return {
    places: places.all,
    ...named(codes.map(({ all }) => all), numbers.map(({ all }) => all)),
  };
}

/** Reads the columns that hold labels: the truth, the models', the groups and the witness. */
class LabelColumns {
  readonly columns: number[];
  readonly #ofClasses: number[];
  readonly #used: number[];
  readonly #truth = new Coder();
  readonly #coders: Coder[];

  constructor(
    private readonly grid: Grid,
    private readonly options: PredictionOptions,
    private readonly roles: Roles,
  ) {
    this.#ofClasses = present(roles.actual, roles.predicted, roles.against);
    this.#used = present(...this.#ofClasses, roles.by);
    this.columns = present(...this.#used, roles.witness);
    const mayBeClass = options.abstainUnknown ? classTest(this.#truth, options) : undefined;
    this.#coders = this.columns.map((_, i) =>
      i === 0 ? this.#truth : new Coder(i < this.#ofClasses.length ? mayBeClass : undefined)
    );
  }

  /** A line that looks like a comment is a row if it holds classes, or if every line looks so. */
  isRow(cells: string[]): boolean {
    const isClass = (cell: string): boolean =>
      this.#ofClasses.some((_, i) => this.#coders[i].has(tidy(cell)));
    return this.#truth.texts.length === 0 || this.#ofClasses.every((_, i) => isClass(cells[i]));
  }

  /** The codes of a batch that starts with these columns. */
  read(cells: Column[]): Uint16Array[] {
    const { grid, roles: { actual, by } } = this, truth = this.#truth, coders = this.#coders;
    const known = truth.texts.length, hadSpilt = coders.some(({ hasSpilt }) => hasSpilt);
    const codes = coders.map((coder, i) => coder.read(cells[i]));
    const full = this.#used.find((_, i) => coders[i].isFull);
    if (full !== undefined) throw tooManyValues(grid, full, full === by && full !== actual);
    if (hadSpilt && truth.texts.length > known && !this.options.labels) {
      throw lateClass(grid, truth);
    }
    return codes;
  }

  /** Such codes with their texts. */
  named(codes: Uint16Array[]): Pick<Samples, "labels" | "witness"> {
    const coded = this.#coders.map(({ texts }, i) => ({ texts, codes: codes[i] }));
    const witness = this.columns.indexOf(this.roles.witness!);
    return {
      labels: new Map(this.#used.map((column, i) => [column, coded[i]])),
      witness: this.#coders[witness]?.isFull ? undefined : coded[witness],
    };
  }
}

/** Keeps only these rows, in this order. It goes a column at a time, to need little memory. */
export function keepRows(samples: Samples, rows: Uint32Array): void {
  const { labels, numbers, repeats, witness } = samples;
  samples.places = pick(samples.places, rows);
  samples.repeats = repeats && pick(repeats, rows);
  for (const coded of new Set([...labels.values(), ...witness ? [witness] : []])) {
    coded.codes = pick(coded.codes, rows);
  }
  for (const [column, values] of numbers) numbers.set(column, pick(values, rows));
}

/** Some rows of a column; all of them if none are named. */
export function pick<T extends Numbers>(values: T, rows?: Uint32Array): T {
  if (!rows) return values;
  const picked = alike(values, rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

function alike<T extends Numbers>(model: T, length: number): T {
  return new (model.constructor as new (length: number) => T)(length);
}

/** The error for a column with too many different values. */
export function tooManyValues(grid: Grid, column: number, isGroup: boolean): Error {
  const start = `${columnName(grid, column)} has more than`;
  return refusal(
    grid,
    isGroup
      ? {
        code: "too-many-groups",
        reason: `${start} ${counted(MAX_GROUPS, "different value")}.`,
        remedies: [{ purpose: "name a column of folds or groups", option: "by" }],
      }
      : {
        code: "too-many-classes",
        reason: `${start} ${counted(MAX_CLASSES, "different label")}. It may hold IDs or scores.`,
        remedies: [
          { purpose: "name the true classes", option: "actual" },
          { purpose: "name the model's classes", option: "predicted" },
          { purpose: "name its scores", option: "score" },
          AS_ABSTENTIONS,
        ],
      },
  );
}

function lateClass(grid: Grid, { texts }: Coder): Error {
  return refusal(grid, {
    code: "late-class",
    reason: `the class ${quote(texts.at(-1))} first occurs after too many different answers to ` +
      "keep them all apart.",
    remedies: [{ purpose: "list the classes beforehand", option: "labels" }],
  });
}

function tooLarge(grid: Grid): Error {
  const most = `${counted(MAX_KEPT_ROWS, "row")} and ${counted(MAX_SCORES, "score")}`;
  return refusal(grid, {
    code: "too-large",
    reason: `there are too many scores, weights or counts: the most is ${most}. Use labels ` +
      "alone, or round the scores and group equal rows.",
    remedies: [{ purpose: "name the column of counts", option: "count" }],
  });
}

/** Numbers that are added a batch at a time. */
class Pile<T extends Numbers> {
  length = 0;

  constructor(private room: T) {}

  add(part: ArrayLike<number>): void {
    if (this.length + part.length > this.room.length) {
      // Room that is never written to costs no memory.
      const old = this.all;
      this.room = alike(old, 2 * (this.length + part.length));
      this.room.set(old);
      (old.buffer as ArrayBuffer).transfer(0); // frees it now, and not when garbage is next collected
    }
    this.room.set(part, this.length);
    this.length += part.length;
  }

  get all(): T {
    return this.room.subarray(0, this.length) as T;
  }
}
