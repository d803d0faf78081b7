// Several files as one table: the first, one with the truth, and each further model's. The further
// files are held, and their cells are set beside the first file's rows as those are read. So a
// joined table takes the same path as any other.
import { counted } from "../../text/format.ts";
import { note, refusal } from "../findings.ts";
import { MAX_JOINED_ROWS } from "../limits.ts";
import type { PredictionOptions } from "../options.ts";
import { foldName, isIndexName } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import { type Batch, type Column, type Grid, nameOrNumber } from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { ordinal } from "../wording.ts";
import {
  chooseColumns,
  columnFinder,
  columnOf,
  type Layout,
  numberColumns,
  present,
  type Roles,
  type Side,
  suggestedAs,
} from "./columns.ts";
import { BLANK, checkJoin } from "./join_doubts.ts";
import { Coder } from "./labels.ts";
import { type Piece, piecesOf } from "./rows.ts";
import { idText } from "./spelling.ts";
import { pick, Pile, where } from "./tally.ts";

const ID_LIKE = /(^|[ _.-])(id|key|uuid|guid|file(name)?|image|path)$/i;

/** One of the files. Each row has a key, which all files share: its id's code, or else its number. */
export class Part {
  readonly keys = new Pile(new Int32Array());
  readonly places = new Pile(new Int32Array());
  /** Once it has been read: the last row with each key, or -1. */
  rows: Int32Array = new Int32Array();
  /** Its column of ids. Without one, rows meet in their order. */
  id?: number;
  /** The first file's column of the truth and its own, if both have one. */
  truths?: number[];
  /** Likewise for columns that look like ids, though none was named. */
  likelyIds?: number[];
  readonly #labels = new Map<number, [Coder, Pile<Int32Array>]>();
  readonly #numbers = new Map<number, [NumberColumn, Pile<Float64Array>]>();

  /** Messages call it the `which` file. Its columns begin at `start` in the joined table. */
  constructor(readonly grid: Grid, readonly which: string, readonly start: number) {}

  /** Says that a column is to be kept. */
  hold(column: number, options: PredictionOptions, isNumbers = false): void {
    if (isNumbers) {
      const reader = new NumberColumn(this.grid, options, column);
      this.#numbers.set(column, [reader, new Pile(new Float64Array())]);
    } else {
      const coder = new Coder({ most: Infinity, forNull: options.multilabel ? "null" : "" });
      this.#labels.set(column, [coder, new Pile(new Int32Array())]);
    }
  }

  /** Reads the file, and gives the `wanted` columns as it goes. */
  async *read(ids: Dictionary, wanted: number[]): AsyncGenerator<Piece & { keys: Int32Array }> {
    const held = [...this.#labels, ...this.#numbers];
    const columns = present(...wanted, ...held.map(([column]) => column), this.id);
    for await (const { places, cellsIn } of piecesOf(this.grid, columns)) {
      const keys = this.id === undefined
        ? Int32Array.from(places, (_, row) => this.keys.length + row + 1)
        : ids.read(cellsIn(this.id), idText);
      this.keys.add(keys);
      this.places.add(places);
      if (this.keys.length > MAX_JOINED_ROWS) {
        const reason = `a file that is joined may have ${counted(MAX_JOINED_ROWS, "row")} at most.`;
        throw refusal(this.grid, "too-large", `${reason} Put all the columns in one file.`);
      }
      for (const [column, [reader, pile]] of held) pile.add(reader.read(cellsIn(column), places));
      yield { places, cellsIn, keys };
    }
    for (const [reader] of this.#numbers.values()) reader.finish();
    const keys = this.keys.all;
    this.rows = new Int32Array(Math.max(ids.size, keys.length + 1)).fill(-1);
    for (let row = 0; row < keys.length; row++) this.rows[keys[row]] = row;
    this.rows[BLANK] = -1;
  }

  has(key: number): boolean {
    return this.rows[key] >= 0;
  }

  /** Some rows of a column that is kept, or all. */
  cells(column: number, rows?: Int32Array): Column {
    const [coder, codes] = this.#labels.get(column) ?? [];
    if (coder) return { values: coder.texts, codes: pick(codes!.all, rows) };
    return { values: Array.from(pick(this.#numbers.get(column)![1].all, rows)) };
  }
}

/** The files, and the table that they make. */
export interface Join {
  grid: Grid;
  first: Part;
  others: Part[];
  ids: Dictionary;
  options: PredictionOptions;
}

/** The joined table, and the roles of its columns. */
export function joined(grids: Grid[], truth: Grid | undefined, given: PredictionOptions): Layout {
  const [own, ...models] = grids;
  const options = truth ? withSharedName(own, truth, given) : given;
  const columns = [...own.columns];
  const others = present(truth, ...models).map((grid) => {
    const which = grid === truth ? "truth" : ordinal(grids.indexOf(grid));
    const part = new Part(grid, which, columns.length);
    // The truth file's columns keep their names where they can, so that options can name them.
    grid.columns.forEach((name, i) => {
      const isKept = grid === truth && (name === "" || columnNamed(own, name) < 0);
      columns.push(isKept ? name : `${nameOrNumber(grid, i)} in the ${which} file`);
    });
    return part;
  });
  const width = own.columns.length;
  const actual = truth && width + columnOf(truth, "actual", options.actual);
  const name = options.against ?? options.score ?? options.predicted;
  const against = others.filter(({ grid }) => grid !== truth)
    .map(({ grid, start }) => start + columnOf(grid, "predicted", name));
  const roles = chooseColumns({ ...own, columns }, options, { actual, against, width });

  const first = new Part(own, "first", 0);
  first.id = roles.id;
  for (const part of others) {
    const other = truth ? -1 : secondTruth(own, part.grid, roles, options);
    if (other >= 0 && !against.includes(part.start + other)) part.truths = [roles.actual, other];
    if (roles.id === undefined) part.likelyIds = likelyIds(own, part.grid, roles);
    else part.id = secondId(part.grid, options);
  }
  const grid: Grid = {
    ...own,
    columns,
    name: `${own.name} (joined with ${others.map(({ grid }) => grid.name).join(", ")})`,
    typed: own.typed && others.every(({ grid }) => grid.typed),
    origin(at, column) {
      const part = partOf(join, column);
      const key = first.keys.all[first.places.all.indexOf(at)];
      const number = part === first ? at : part.places.all[part.rows[key]];
      return { source: part.grid.name, unit: part.grid.unit, number };
    },
    batches: (wanted) => sideBySide(join, wanted, numberColumns(roles)),
  };
  const join = { grid, first, others, ids: new Dictionary(), options };
  return { grid, roles };
}

function partOf({ first, others }: Join, column: number): Part {
  return others.findLast(({ start }) => start <= column) ?? first;
}

/** The rows of the first file that all others have too, with the cells of all. */
async function* sideBySide(
  join: Join,
  wanted: readonly number[],
  numbers: number[],
): AsyncGenerator<Batch> {
  const { first, others, ids, options } = join;
  ids.codeOf(""); // the first code is BLANK
  for (const part of others) {
    for (const column of wanted.filter((one) => partOf(join, one) === part)) {
      part.hold(column - part.start, options, numbers.includes(column));
    }
    for (const [mine, theirs] of present(part.truths, options.byRow ? undefined : part.likelyIds)) {
      first.hold(mine, options);
      part.hold(theirs, options);
    }
    for await (const _ of part.read(ids, [])) continue;
  }
  const own = wanted.filter((column) => partOf(join, column) === first);
  for await (const { places, keys, cellsIn } of first.read(ids, own)) {
    const met = where(keys.length, (row) => others.every((part) => part.has(keys[row])));
    const columns = wanted.map((column): Column => {
      const part = partOf(join, column);
      if (part !== first) return part.cells(column - part.start, pick(part.rows, pick(keys, met)));
      if (met.length === keys.length) return cellsIn(column);
      const { values, codes } = cellsIn(column);
      return { values, codes: codes ? pick(codes, met) : met };
    });
    yield { places: pick(places, met), columns };
  }
  checkJoin(join);
  for (const { which, grid } of others) {
    for (const { code, reason, remedies = [] } of grid.notes) {
      note(join.grid, code, `in the ${which} file: ${reason}`, ...remedies);
    }
  }
}

/** The first column with this name, however it is written, or -1. */
function columnNamed({ columns }: Grid, name?: string): number {
  return name === undefined ? -1 : columns.map(foldName).indexOf(foldName(name));
}

/** As in a competition, the truth and the answers may have one name, which only the ids share too. */
function withSharedName(first: Grid, truth: Grid, options: PredictionOptions): PredictionOptions {
  const isId = (name: string): boolean =>
    ID_LIKE.test(name) || isIndexName(name) || foldName(name) === foldName(options.id ?? "");
  const shared = first.columns.filter((name) => !isId(name) && columnNamed(truth, name) >= 0);
  if (shared.length !== 1) return options;
  const nameIn = ({ columns }: Grid, side: Side): string | undefined =>
    options[side] ?? (suggestedAs(side, columns).length === 0 ? shared[0] : undefined);
  const predicted = options.score ?? options.scores
    ? options.predicted
    : nameIn(first, "predicted");
  return { ...options, actual: nameIn(truth, "actual"), predicted };
}

/** The truth in a further model's file, or -1, as it may lack one. */
function secondTruth(first: Grid, second: Grid, roles: Roles, options: PredictionOptions): number {
  const name = first.columns[roles.actual];
  if (name === "") return second.columns.join() === first.columns.join() ? roles.actual : -1;
  const [usual] = options.actual === undefined ? suggestedAs("actual", second.columns) : [];
  const same = columnNamed(second, name);
  return same < 0 && usual?.length === 1 ? usual[0] : same;
}

function idLike({ columns }: Grid): string[] {
  return columns.filter((name) => ID_LIKE.test(name.replace(/(?<=[a-z])(?=I[dD])/, " ")));
}

function secondId(grid: Grid, { id, secondId }: PredictionOptions): number {
  const hasOnlyFirst = columnNamed(grid, id) >= 0 && columnNamed(grid, secondId) < 0;
  return columnFinder(grid, idLike(grid))("secondId", hasOnlyFirst ? id! : secondId ?? id!);
}

function likelyIds(first: Grid, other: Grid, roles: Roles): number[] | undefined {
  const [mine, theirs] = [first, other].map(idLike);
  const shared = mine.find((name) => theirs.includes(name));
  if (mine.length > 0 && theirs.length > 0) {
    return [first.columns.indexOf(shared ?? mine[0]), other.columns.indexOf(shared ?? theirs[0])];
  }
  const isFree = ![roles.actual, roles.predicted[0], ...numberColumns(roles)].includes(0);
  return isFree && first.columns[0] === other.columns[0] ? [0, 0] : undefined;
}
