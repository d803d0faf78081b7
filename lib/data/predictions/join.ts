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
  candidates,
  chooseColumns,
  columnFinder,
  type Layout,
  numberColumns,
  onlyOne,
  present,
  type Roles,
  type Side,
  suggestedAs,
} from "./columns.ts";
import { BLANK, checkJoin, type Link } from "./join_doubts.ts";
import { Coder } from "./labels.ts";
import { type Piece, piecesOf } from "./rows.ts";
import { idText } from "./spelling.ts";
import { pick, Pile, where } from "./tally.ts";

const ID_LIKE = /(^|[ _.-])(id|key|uuid|guid|file(name)?|image|path)$/i;

/** The joined table, and the roles of its columns. */
export function joined(
  first: Grid,
  models: Grid[],
  truth: Grid | undefined,
  given: PredictionOptions,
): Layout {
  const options = truth ? withSharedName(first, truth, given) : given;
  const columns = [...first.columns];
  // The truth file's other columns keep their names where they can, so that options can name them.
  const files = present(truth, ...models).map((grid) => {
    const which = grid === truth ? "truth" : ordinal(models.indexOf(grid) + 1);
    const start = columns.length;
    const names = grid.columns.map((name, i) =>
      grid === truth && (name === "" || columnNamed(first, name) < 0)
        ? name
        : `${nameOrNumber(grid, i)} in the ${which} file`
    );
    columns.push(...names);
    const column = grid === truth ? columnOf(grid, "actual", "actual", options.actual) : columnOf(
      grid,
      "predicted",
      "against",
      options.against ?? options.score ?? options.predicted,
    );
    return { grid, which, start, column };
  });
  const against = files.map(({ start, column }) => start + column);
  const actual = truth && against.shift();
  const found = {
    actual,
    against: models.length > 0 ? against : undefined,
    width: first.columns.length,
  };
  const roles = chooseColumns({ ...first, columns }, options, found);

  const ids = new Dictionary();
  ids.codeOf(""); // the first code is BLANK
  const own = new Part(first, "first", 0, roles.id, ids, options);
  const links = files.map(({ grid, which, start, column }): Link => {
    const other = truth ? -1 : secondTruth(first, grid, roles, options);
    const id = roles.id === undefined ? undefined : secondId(grid, options);
    return {
      part: new Part(grid, which, start, id, ids, options),
      truths: other < 0 || other === column ? undefined : [roles.actual, other],
      likelyIds: id === undefined ? likelyIds(first, grid, roles) : undefined,
    };
  });
  return { grid: { ...sideBySide(own, links, roles, options), columns }, roles };
}

/** One column of a further file, by its name or else by a usual one. */
function columnOf(grid: Grid, side: Side, option: string, name?: string): number {
  if (name !== undefined) return columnFinder(grid)(option, name);
  return onlyOne(grid, side, candidates(grid)[side], option);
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
  return columnFinder(grid)("secondId", hasOnlyFirst ? id! : secondId ?? id!, idLike(grid));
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

/** The rows of the first file that all others have too, with the cells of all. */
function sideBySide(first: Part, links: Link[], roles: Roles, options: PredictionOptions): Grid {
  const others = links.map(({ part }) => part);
  const partOf = (column: number): Part => others.findLast(({ start }) => start <= column) ?? first;
  const columnsOf = (part: Part, columns: readonly number[]): number[] =>
    columns.filter((column) => partOf(column) === part).map((column) => column - part.start);
  const checkedIn = ({ truths, likelyIds }: Link): number[][] =>
    present(truths, options.byRow ? undefined : likelyIds);

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    for (const link of links) {
      const { part } = link;
      const held = present(...columnsOf(part, wanted), ...checkedIn(link).map((pair) => pair[1]));
      const pieces = part.read([], held, columnsOf(part, numberColumns(roles)));
      while (!(await pieces.next()).done);
    }
    const checked = present(...links.flatMap(checkedIn).map((pair) => pair[0]));
    for await (const { places, keys, cellsIn } of first.read(columnsOf(first, wanted), checked)) {
      const met = where(keys.length, (row) => others.every((part) => part.rowOf(keys[row]) >= 0));
      const columns = wanted.map((column): Column => {
        const part = partOf(column);
        if (part !== first) return part.cells(column - part.start, pick(keys, met));
        if (met.length === keys.length) return cellsIn(column);
        const { values, codes } = cellsIn(column);
        return { values, codes: codes ? pick(codes, met) : met };
      });
      yield { places: pick(places, met), columns };
    }
    checkJoin(grid, first, links, options);
    for (const { which, grid: { notes } } of others) {
      for (const { code, reason, remedies = [] } of notes) {
        note(grid, code, `in the ${which} file: ${reason}`, ...remedies);
      }
    }
  }

  const grid: Grid = {
    ...first.grid,
    name: `${first.grid.name} (joined with ${others.map(({ grid }) => grid.name).join(", ")})`,
    typed: [first, ...others].every(({ grid }) => grid.typed),
    origin(at, column) {
      const part = partOf(column);
      const key = first.keys.all[first.places.all.indexOf(at)];
      const number = part === first ? at : part.places.all[part.rowOf(key)];
      return { source: part.grid.name, unit: part.grid.unit, number };
    },
    batches,
  };
  return grid;
}

/** One of the files. Each row has a key, which all files share: its id's code, or else its number. */
export class Part {
  readonly keys = new Pile(new Int32Array());
  readonly places = new Pile(new Int32Array());
  #rowsByKey: Int32Array = new Int32Array();
  readonly #held = new Map<
    number,
    { reader: Coder | NumberColumn; pile: Pile<Int32Array | Float64Array> }
  >();

  constructor(
    readonly grid: Grid,
    /** What messages call it: "truth", "second" and so on. */
    readonly which: string,
    /** Where its columns start in the joined table. */
    readonly start: number,
    /** Its column of ids. Without one, rows meet in their order. */
    readonly id: number | undefined,
    readonly ids: Dictionary,
    private readonly options: PredictionOptions,
  ) {}

  /** Gives the `wanted` columns as it reads, and keeps those that are `held`. */
  async *read(
    wanted: number[],
    held: number[],
    numbers: number[] = [],
  ): AsyncGenerator<Piece & { keys: Int32Array }> {
    const { grid, id, options } = this;
    for (const column of held) {
      const coder = new Coder({ most: Infinity, forNull: options.multilabel ? "null" : "" });
      const reader = numbers.includes(column) ? new NumberColumn(grid, options, column) : coder;
      const pile = new Pile(reader === coder ? new Int32Array() : new Float64Array());
      this.#held.set(column, { reader, pile });
    }
    for await (const { places, cellsIn } of piecesOf(grid, present(...wanted, ...held, id))) {
      const keys = id === undefined
        ? Int32Array.from(places, (_, row) => this.keys.length + row + 1)
        : this.ids.read(cellsIn(id), idText);
      this.keys.add(keys);
      this.places.add(places);
      if (this.keys.length > MAX_JOINED_ROWS) {
        const reason = `a file that is joined may have ${counted(MAX_JOINED_ROWS, "row")} at most.`;
        throw refusal(grid, "too-large", `${reason} Put all the columns in one file.`);
      }
      for (const [column, { reader, pile }] of this.#held) {
        pile.add(reader.read(cellsIn(column), places));
      }
      yield { places, cellsIn, keys };
    }
    for (const { reader } of this.#held.values()) {
      if (reader instanceof NumberColumn) reader.finish();
    }
    this.#rowsByKey = new Int32Array(Math.max(this.ids.size, this.keys.length + 1)).fill(-1);
    this.keys.all.forEach((key, row) => this.#rowsByKey[key] = key === BLANK ? -1 : row);
  }

  /** Once it has been read: the last row with a key, or -1. */
  rowOf(key: number): number {
    return this.#rowsByKey[key] ?? -1;
  }

  /** What a held column has for some of its keys. */
  cells(column: number, keys: Int32Array): Column {
    const { reader, pile } = this.#held.get(column)!;
    const cells = pick(pile.all, pick(this.#rowsByKey, keys));
    if (reader instanceof NumberColumn) return { values: Array.from(cells) };
    return { values: reader.texts, codes: cells as Int32Array };
  }
}
