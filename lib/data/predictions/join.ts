// Several files as one table: the first, each further model's, and one with the truth. A further file
// is held, and its cells are set beside the first file's rows as those are read. So a joined table
// takes the same path as any other.
import { MAX_JOINED_ROWS } from "../limits.ts";
import type { PredictionOptions } from "../options.ts";
import { foldName, isIndexName } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import {
  type Batch,
  type Column,
  columnName,
  type Grid,
  nameOrNumber,
  note,
  Objections,
  refusal,
  type Remark,
} from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { ordinal, quote, quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { aliaser } from "./answers.ts";
import {
  chooseColumns,
  findColumn,
  type Layout,
  numberColumns,
  present,
  type Roles,
  suggestedAs,
  usualColumn,
} from "./columns.ts";
import { Coder, idText, loosely } from "./rows.ts";
import { gapTest } from "./samples.ts";
import { pick, Pile, where } from "./tally.ts";

/** The files beside the first. */
export interface Others {
  models: Grid[];
  truth?: Grid;
}

/** A further file, and how its rows meet those of the first. Pairs of columns have the first's first. */
interface Link {
  right: Grid;
  /** What messages call it: "truth", "second" and so on. */
  which: string;
  /** Whether another file has been joined before it. */
  isLater: boolean;
  /** The ids that join the rows. Without them, rows meet in their order. */
  ids?: number[];
  /** Columns that look like ids, though none was named. They must then agree. */
  likelyIds?: number[];
  /** If both have the truth. */
  truths?: number[];
}

const ID_LIKE = /(^|[ _.-])(id|key|uuid|guid|file(name)?|image|path)$/i;

/** The joined table, and the roles of its columns. */
export function joined(first: Grid, { models, truth }: Others, options: PredictionOptions): Layout {
  const own = new Set(first.columns.map(foldName)), width = first.columns.length;
  const columns = [
    ...first.columns,
    ...truth?.columns.map((name) =>
      name && own.has(foldName(name)) ? `${name} in the truth file` : name
    ) ?? [],
  ];
  const asked = truth ? withSharedName(first, truth, options) : options, given: Partial<Roles> = {};
  if (truth) given.actual = width + usualColumn(truth, "actual", asked.actual);
  const name = asked.against ?? asked.score ?? asked.predicted;
  const files = models.map((right, i) => {
    const which = ordinal(i + 1), model = usualColumn(right, "predicted", name, "against");
    (given[asked.score === undefined ? "against" : "rivals"] ??= []).push(columns.length + model);
    columns.push(...right.columns.map((_, i) => `${nameOrNumber(right, i)} in the ${which} file`));
    return { right, which, model };
  });
  const roles = chooseColumns({ ...first, columns }, asked, given, width);

  const all = truth ? [{ right: truth, which: "truth", model: -1 }, ...files] : files;
  const links = all.map(({ right, which, model }, i): Link => {
    const other = truth ? undefined : secondTruth(first, right, roles, asked);
    const truths = other === undefined || other === model ? undefined : [roles.actual, other];
    const keys = roles.id === undefined
      ? { likelyIds: likelyIds(first, right, roles) }
      : { ids: [roles.id, secondId(right, options)] };
    return { right, which, isLater: i > 0, truths, ...keys };
  });
  const grid = links.reduce((left, link) => beside(left, link, roles, options), first);
  return { grid: { ...grid, columns }, roles };
}

/** As in a competition, the truth and the answers may have one name, which only the ids share too. */
function withSharedName(first: Grid, truth: Grid, options: PredictionOptions): PredictionOptions {
  const isId = (name: string): boolean =>
    ID_LIKE.test(name) || isIndexName(name) || foldName(name) === foldName(options.id ?? "");
  const shared = first.columns.filter((name) =>
    !isId(name) && truth.columns.map(foldName).includes(foldName(name))
  );
  const unlessUsual = (grid: Grid, role: "actual" | "predicted"): string | undefined =>
    options[role] ??
      (shared.length === 1 && suggestedAs(grid, role).flat().length === 0 ? shared[0] : undefined);
  const predicted = options.score ?? options.scores
    ? options.predicted
    : unlessUsual(first, "predicted");
  return { ...options, actual: unlessUsual(truth, "actual"), predicted };
}

/** A further model's file may lack the truth. */
function secondTruth(
  first: Grid,
  second: Grid,
  { actual }: Roles,
  options: PredictionOptions,
): number | undefined {
  const name = first.columns[actual], same = second.columns.map(foldName).indexOf(foldName(name));
  if (name !== "" && same >= 0) return same;
  if (name === "") return second.columns.join() === first.columns.join() ? actual : undefined;
  const usual = suggestedAs(second, "actual").find(({ length }) => length > 0);
  return options.actual === undefined && usual?.length === 1 ? usual[0] : undefined;
}

function idLike({ columns }: Grid): string[] {
  return columns.filter((name) => ID_LIKE.test(name.replace(/(?<=[a-z])(?=I[dD])/, " ")));
}

function secondId(right: Grid, { id, secondId }: PredictionOptions): number {
  const has = (name?: string): boolean =>
    right.columns.some((one) => foldName(one) === foldName(name ?? "\0"));
  return findColumn(
    right,
    "secondId",
    has(id) && !has(secondId) ? id! : secondId ?? id!,
    idLike(right),
  );
}

function likelyIds(first: Grid, right: Grid, roles: Roles): number[] | undefined {
  const [mine, theirs] = [first, right].map(idLike),
    shared = mine.find((name) => theirs.includes(name));
  if (mine.length > 0 && theirs.length > 0) {
    return [first.columns.indexOf(shared ?? mine[0]), right.columns.indexOf(shared ?? theirs[0])];
  }
  const isFree = ![roles.actual, roles.predicted, ...numberColumns(roles)].includes(0);
  return isFree && first.columns[0] === right.columns[0] ? [0, 0] : undefined;
}

/** The left table with the columns of one more file. */
function beside(left: Grid, link: Link, roles: Roles, options: PredictionOptions): Grid {
  const { right, which, isLater, ids, truths } = link,
    width = left.columns.length,
    dictionary = new Dictionary();
  const [mine, theirs] = [left, right].map((file, i) => new Keys(file, ids?.[i], dictionary));
  const likelyIds = options.byRow ? undefined : link.likelyIds;

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    const checked = [truths, likelyIds].flatMap((pair) => pair ? [pair] : []);
    const added = wanted.filter((one) => one >= width).map((one) => one - width);
    const numbers = numberColumns(roles).map((one) => one - width);
    const held = await hold(
      right,
      present(...added, ...checked.map(([, one]) => one)),
      numbers,
      theirs,
      options,
    );
    const rowOfKey = theirs.rowsByKey(),
      agreements = checked.map(() => new Agreement(right, options));
    const read = present(
      ...wanted.filter((one) => one < width),
      ids?.[0],
      ...checked.map(([one]) => one),
    );
    for await (const batch of left.batches(read)) {
      const all = (column: number): Column => batch.columns[read.indexOf(column)];
      const keys = mine.add(all(ids?.[0] ?? -1), batch.places);
      const met = where(keys.length, (row) => rowOfKey[keys[row]] >= 0);
      const places = pick(batch.places as Int32Array, met),
        partners = pick(rowOfKey, pick(keys, met));
      const own = (column: number): Column => {
        if (met.length === keys.length) return all(column);
        const { values, codes } = all(column);
        return { values, codes: codes ? pick(codes, met) : met };
      };
      checked.forEach(([a, b], i) => agreements[i].add(own(a), held(b, partners), partners));
      yield {
        places,
        columns: wanted.map((one) => one < width ? own(one) : held(one - width, partners)),
      };
    }

    const objections = new Objections(grid),
      [ofTruths, ofIds] = [truths, likelyIds].map((pair) => agreements[checked.indexOf(pair!)]);
    if (ids) judgeIds(grid, link, [mine, theirs], ofTruths?.differing ?? [], options, objections);
    else {
      const doubt = doubtOfOrder(left, link, [mine, theirs], ofTruths, ofIds, options);
      if (doubt) objections.add(doubt);
      else {note(grid, {
          code: "joined-by-row",
          reason: "matched the rows of the files by their order.",
        });}
    }
    objections.raise();
    for (const { code, reason, remedies } of right.notes) {
      note(grid, { code, reason: `in the ${which} file: ${reason}`, remedies });
    }
  }

  const grid: Grid = {
    ...left,
    name: isLater
      ? `${left.name.slice(0, -1)}, ${right.name})`
      : `${left.name} (joined with ${right.name})`,
    typed: left.typed && right.typed,
    columns: [...left.columns, ...right.columns],
    origin(at, column) {
      if (column < width) {
        return left.origin?.(at, column) ?? { source: left.name, unit: left.unit, number: at };
      }
      const row = theirs.keys.all.indexOf(mine.keys.all[mine.places.all.indexOf(at)]);
      return { source: right.name, unit: right.unit, number: theirs.places.all[row] };
    },
    batches,
  };
  return grid;
}

/** Reads some columns of a file, and gives a way to take any rows of one of them. */
async function hold(
  grid: Grid,
  columns: number[],
  numbers: number[],
  keys: Keys,
  options: PredictionOptions,
): Promise<(column: number, rows: Int32Array) => Column> {
  const readers = columns.map((column) =>
    numbers.includes(column)
      ? new NumberColumn(grid, options, column)
      : new Coder({ most: Infinity, forNull: options.multilabel ? "null" : "" })
  );
  const piles = readers.map((one) =>
    new Pile(one instanceof Coder ? new Int32Array() : new Float64Array())
  );
  const read = present(...columns, keys.column);
  for await (const batch of grid.batches(read)) {
    keys.add(batch.columns[read.indexOf(keys.column!)], batch.places);
    readers.forEach((reader, i) => piles[i].add(reader.read(batch.columns[i], batch.places)));
  }
  for (const reader of readers) if (reader instanceof NumberColumn) reader.finish();
  return (column, rows) => {
    const i = columns.indexOf(column), reader = readers[i], cells = pick(piles[i].all, rows);
    return reader instanceof Coder
      ? { values: reader.texts, codes: cells as Int32Array }
      : { values: Array.from(cells) };
  };
}

/** Holds a column of the first file against one of a further file, which should say the same. */
class Agreement {
  /** The further file's rows in which they differ. */
  readonly differing: number[] = [];
  readonly #coder = new Coder({ most: Infinity });
  /** How many stretches of equal values the first file has. */
  #runs = 0;
  #last = -1;

  constructor(private readonly right: Grid, private readonly options: PredictionOptions) {}

  add(first: Column, { values, codes }: Column, partners: Int32Array): void {
    const isGap = gapTest(this.right, this.options), aliased = aliaser(this.options);
    const classOf = (text: string): string =>
      loosely(aliased(text), this.options.letterCase === "keep");
    const own = this.#coder.read(first), { texts } = this.#coder;
    for (let row = 0; row < own.length; this.#last = own[row++]) {
      const text = texts[own[row]], other = values[codes![row]] as string;
      if (own[row] !== this.#last) this.#runs++;
      if (other !== text && !isGap(other) && classOf(other) !== classOf(text)) {
        this.differing.push(partners[row]);
      }
    }
  }

  /** Two files that are both sorted by their truth agree in it, however their rows are shuffled. */
  get isSorted(): boolean {
    return this.#runs <= this.#coder.texts.length;
  }
}

/** Objects to ids that are blank, repeated or in one file only, and to truths that differ. */
function judgeIds(
  grid: Grid,
  { which, isLater }: Link,
  [mine, theirs]: Keys[],
  disputed: number[],
  { sharedRows }: PredictionOptions,
  objections: Objections,
): void {
  for (const keys of [mine, theirs]) keys.check(objections);
  const unmatched = [
    [mine.notIn(theirs), `the ${which}`],
    [theirs.notIn(mine), isLater ? "an earlier" : "the first"],
  ] as const;
  const sharesSome = unmatched[0][0].length < mine.keys.length;
  const reasons = unmatched.filter(([keys]) => keys.length > 0)
    .map(([keys, file]) => `missing from ${file} file: ${mine.inWords(keys)}`);
  const remedies = [{
    purpose: "use only the ids that all files have",
    option: "sharedRows",
    values: [true],
  }];
  const advice = "Both files must hold the same samples.";
  if (sharedRows && sharesSome && reasons.length > 0) {
    // There is one note of each kind, so it grows with each file.
    const code = "shared-rows", place = grid.notes.findIndex((one) => one.code === code);
    const start = place < 0
      ? "left out the rows that are"
      : `${grid.notes.splice(place, 1)[0].reason.slice(0, -1)}; and those`;
    note(grid, { code, reason: `${start} ${reasons.join("; and those ")}.` });
  } else {
    for (const reason of reasons) {
      objections.add({
        code: "unmatched-ids",
        reason: `${reason}. ${advice}`,
        remedies: sharesSome ? remedies : [],
      });
    }
  }
  if (disputed.length === 0) return;
  const keys = [...new Set(disputed.map((row) => theirs.keys.all[row]))];
  objections.add({
    code: "truths-differ",
    reason: `the true classes differ: ${mine.inWords(keys)}. ${advice}`,
  });
}

/** Why the rows of two files may not be in the same order, if there is cause to think so. */
function doubtOfOrder(
  left: Grid,
  { right, which, likelyIds }: Link,
  [mine, theirs]: Keys[],
  truths: Agreement | undefined,
  ids: Agreement | undefined,
  options: PredictionOptions,
): Remark | undefined {
  const [id, secondId] = [left, right].map((file, i) =>
    likelyIds && nameOrNumber(file, likelyIds[i])
  );
  const byId = {
    purpose: "join the files by an id",
    option: "id",
    ...id && { values: [id] },
    ...secondId !== id && { also: { secondId } },
  };
  const byRow = {
    purpose: "match the rows by their order anyway",
    option: "byRow",
    values: [true],
  };
  const differ = ({ differing }: Agreement): string =>
    `in ${counted(differing.length, "row")}, first at ${right.unit} ${
      theirs.places.all[differing[0]]
    } of the ${which} file`;
  if (mine.keys.length !== theirs.keys.length) {
    const reason = `the first file has ${counted(mine.keys.length, "row")} and the ${which} file ` +
      `has ${counted(theirs.keys.length, "row")}, so they cannot be matched by their order.`;
    return { code: "unmatched-rows", reason, remedies: [byId] };
  }
  if (truths?.differing.length) {
    const reason = `the true classes differ ${
      differ(truths)
    }, so the rows are not in the same order.`;
    return { code: "truths-differ", reason, remedies: [byId] };
  }
  const code = "unclear-row-order", remedies = [byId, byRow];
  if (ids?.differing.length) {
    return {
      code,
      reason: `${columnName(left, likelyIds![0])} differs between the files ${differ(ids)}.`,
      remedies,
    };
  }
  const isShown = (truths && !truths.isSorted) ||
    (ids && !isIndexName(left.columns[likelyIds![0]]));
  if (isShown || options.byRow || options.truth !== undefined) return;
  const cause = truths
    ? "the rows are sorted by their true class"
    : `the ${which} file has no true classes`;
  return {
    code,
    reason: `${cause}, so nothing shows that the files have their rows in the same order.`,
    remedies,
  };
}

/** A key for each row of one file, which all files share: its id's code, or else its position. */
class Keys {
  readonly keys = new Pile(new Int32Array());
  readonly places = new Pile(new Int32Array());
  readonly #blank: number;

  constructor(
    private readonly grid: Grid,
    readonly column: number | undefined,
    private readonly ids: Dictionary,
  ) {
    this.#blank = column === undefined ? -1 : ids.codeOf("");
  }

  add(cells: Column, places: ArrayLike<number>): Int32Array {
    const keys = this.column === undefined
      ? Int32Array.from(places, (_, row) => this.keys.length + row)
      : this.ids.read(cells, idText);
    this.keys.add(keys);
    this.places.add(places);
    if (this.keys.length <= MAX_JOINED_ROWS) return keys;
    const reason = `a file that is joined may have ${counted(MAX_JOINED_ROWS, "row")} at most. ` +
      "Put all the columns in one file.";
    throw refusal(this.grid, { code: "too-large", reason });
  }

  /** For each key, its last row here, or -1. */
  rowsByKey(): Int32Array {
    const keys = this.keys.all, rows = new Int32Array(this.ids.size || keys.length).fill(-1);
    for (let row = 0; row < keys.length; row++) {
      if (keys[row] !== this.#blank) rows[keys[row]] = row;
    }
    return rows;
  }

  notIn(other: Keys): number[] {
    const rows = other.rowsByKey(), keys = this.keys.all;
    const lonely = where(keys.length, (row) => rows[keys[row]] < 0 && keys[row] !== this.#blank);
    return [...new Set(pick(keys, lonely))];
  }

  /** `2 ids ("a", "b")`. */
  inWords(keys: number[]): string {
    const texts = keys.map((key, i) => i < 3 ? this.ids.text(key) : "");
    return `${counted(keys.length, "id")} (${quoteSome(texts, 3)})`;
  }

  /** Objects to ids that are blank or repeated. */
  check(objections: Objections): void {
    const keys = this.keys.all, rows = this.rowsByKey();
    const odd = where(keys.length, (row) => rows[keys[row]] !== row);
    const blank = odd.filter((row) => keys[row] === this.#blank);
    const repeated = [...new Set(pick(keys, odd))].filter((key) => key !== this.#blank);
    const object = (code: string, fault: string, at?: number): void => {
      const reason = `${
        quote(this.grid.columns[this.column!])
      } ${fault}. Give each sample an id of its own.`;
      objections.add({ code, at, reason }, this.grid);
    };
    const first = this.places.all[blank[0]];
    if (blank.length > 0) {
      object("missing-ids", `has no value in ${counted(blank.length, "row")}`, first);
    }
    if (repeated.length > 0) object("repeated-ids", `repeats ${this.inWords(repeated)}`);
  }
}
