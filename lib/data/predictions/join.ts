// Two files as one table. The second is held, and its cells are set beside the first file's rows
// as those are read, so that a joined table takes the same path as any other.
import { InputError } from "../findings.ts";
import { MAX_JOINED_ROWS } from "../limits.ts";
import { tidy } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import {
  type Batch,
  cellText,
  type Column,
  type Grid,
  note,
  Objections,
  refusal,
} from "../reader/grid.ts";
import { NumberColumn } from "../reader/numbers.ts";
import { counted, quote, quoteSome } from "../wording.ts";
import { aliaser } from "./answers.ts";
import { chooseColumns, present, type Roles } from "./columns.ts";
import { plainText } from "./results.ts";
import { Coder, loosely } from "./rows.ts";
import { gapTest } from "./samples.ts";
import { pick, Pile, where } from "./tally.ts";
import type { PredictionOptions } from "../options.ts";

const idText = (cell: unknown): string => plainText(tidy(cellText(cell)));

/** The truth and two models' answers, in the order of the first file. */
export async function joined(
  first: Grid,
  second: Grid,
  options: PredictionOptions,
): Promise<{ grid: Grid; roles: Roles }> {
  const role = options.score === undefined ? "predicted" : "score", width = first.columns.length;
  const own = chooseColumns(first, { ...options, against: undefined });
  const other = secondRoles(second, options, role), model = other.predicted ?? other.scores[0];
  const ids = new Dictionary(),
    [mine, theirs] = [new IdList(first, own.id!, ids), new IdList(second, other.id!, ids)];
  const held = await hold(second, other, options, theirs), rowOfId = theirs.rowsByCode();
  const agree = truthTest(second, options), disputed: number[] = [];

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    const read = present(...wanted.filter((column) => column < width), own.id, own.actual);
    for await (const batch of first.batches(read)) {
      const cellsIn = (column: number): Column => batch.columns[read.indexOf(column)];
      const codes = mine.add(cellsIn(own.id!), batch.places);
      const matches = codes.map((code) => rowOfId[code] ?? -1);
      // A row without a partner is refused once all are known.
      if (matches.includes(-1)) matches.forEach((row, i) => matches[i] = Math.max(row, 0));
      const truths = held(other.actual, matches);
      if (truths) {
        disputed.push(
          ...pick(codes, agree(cellsIn(own.actual), truths)).filter((code) => rowOfId[code] >= 0),
        );
      }
      yield {
        ...batch,
        columns: wanted.map((one) => one < width ? cellsIn(one) : held(one - width, matches)!),
      };
    }
    const objections = new Objections(grid);
    for (const list of [mine, theirs]) list.check(objections);
    const object = (code: string, codes: Iterable<number>, fault: string): void => {
      const some = Array.from(codes, (one) => ids.text(one));
      const reason =
        `${fault}: ${counted(some.length, "id")} (${quoteSome(some, 3)}). Both files ` +
        "must hold the same samples.";
      if (some.length > 0) objections.add({ code, reason });
    };
    object("unmatched-ids", mine.notIn(theirs), "missing from the second file");
    object("unmatched-ids", theirs.notIn(mine), "missing from the first file");
    object("truths-differ", new Set(disputed), "the true classes differ");
    objections.raise();
    for (const { code, reason, remedies } of second.notes) {
      note(grid, { code, reason: `in the second file: ${reason}`, remedies });
    }
  }

  const grid: Grid = {
    ...first,
    name: `${first.name} (joined with ${second.name})`,
    typed: first.typed && second.typed,
    columns: [...first.columns, ...second.columns.map((name) => `${name} in the second file`)],
    origin(at, column) {
      if (column < width) return { source: first.name, unit: first.unit, number: at };
      const row = rowOfId[mine.codes.all[mine.places.all.indexOf(at)]];
      return { source: second.name, unit: second.unit, number: theirs.places.all[row] };
    },
    batches,
  };
  return {
    grid,
    roles: { ...own, witness: undefined, [role === "score" ? "rival" : "against"]: width + model },
  };
}

/** In the second file it is `against` that names the model's column, and the truth may be absent. */
function secondRoles(grid: Grid, options: PredictionOptions, role: "predicted" | "score"): Roles {
  try {
    return chooseColumns(grid, {
      ...options,
      [role]: options.against ?? options[role],
      against: undefined,
    }, true);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.findings.map(({ remedies, ...finding }) => ({
      ...finding,
      remedies: remedies?.map((one) => one.option === role ? { ...one, option: "against" } : one),
    })));
  }
}

/** Reads a file's labels and scores, and gives a way to take any rows of one of those columns. */
async function hold(
  grid: Grid,
  { id, actual, predicted, scores }: Roles,
  options: PredictionOptions,
  ids: IdList,
): Promise<(column: number, rows: Int32Array) => Column | undefined> {
  const columns = present(predicted ?? scores[0], actual < 0 ? undefined : actual);
  const readers = columns.map((column) =>
    scores.includes(column)
      ? new NumberColumn(grid, options, column)
      : new Coder({ most: Infinity })
  );
  const piles = readers.map((one) =>
    new Pile(one instanceof Coder ? new Int32Array() : new Float64Array())
  );
  for await (const batch of grid.batches([...columns, id!])) {
    ids.add(batch.columns.at(-1)!, batch.places);
    readers.forEach((reader, i) => piles[i].add(reader.read(batch.columns[i], batch.places)));
  }
  if (ids.codes.length === 0) {
    throw refusal(grid, { code: "empty", reason: "there is a header but no rows." });
  }
  for (const reader of readers) if (reader instanceof NumberColumn) reader.finish();
  return (column, rows) => {
    const reader = readers[columns.indexOf(column)],
      cells = reader && pick(piles[columns.indexOf(column)].all, rows);
    return reader instanceof Coder
      ? { values: reader.texts, codes: cells as Int32Array }
      : cells && { values: Array.from(cells) };
  };
}

/** A search for the rows whose two truths stand for different classes. */
function truthTest(second: Grid, options: PredictionOptions): (a: Column, b: Column) => Int32Array {
  const isGap = gapTest(second, options),
    aliased = aliaser(options),
    coder = new Coder({ most: Infinity });
  const classOf = (text: string): string => loosely(aliased(text), options.letterCase === "keep");
  return (first, { values, codes }) => {
    const own = coder.read(first);
    return where(own.length, (row) => {
      const truth = coder.texts[own[row]], other = values[codes![row]] as string;
      return other !== truth && !isGap(other) && classOf(other) !== classOf(truth);
    });
  };
}

/** The ids of one file's rows, as codes that both files share. */
class IdList {
  readonly codes = new Pile(new Int32Array());
  readonly places = new Pile(new Int32Array());
  readonly #blank: number;

  constructor(
    private readonly grid: Grid,
    private readonly column: number,
    private readonly ids: Dictionary,
  ) {
    this.#blank = ids.read({ values: [""] }, idText)[0];
  }

  add(cells: Column, places: ArrayLike<number>): Int32Array {
    const codes = this.ids.read(cells, idText);
    this.codes.add(codes);
    this.places.add(places);
    if (this.codes.length <= MAX_JOINED_ROWS) return codes;
    const reason = `a file that is joined may have ${counted(MAX_JOINED_ROWS, "row")} at most. ` +
      "Put both models' answers in one file.";
    throw refusal(this.grid, { code: "too-large", reason });
  }

  /** For each id, its last row here, or -1. */
  rowsByCode(): Int32Array {
    const rows = new Int32Array(this.ids.size).fill(-1), codes = this.codes.all;
    for (let row = 0; row < codes.length; row++) rows[codes[row]] = row;
    return rows.fill(-1, this.#blank, this.#blank + 1);
  }

  notIn(other: IdList): Set<number> {
    const rows = other.rowsByCode(), codes = this.codes.all;
    return new Set(
      pick(codes, where(codes.length, (i) => rows[codes[i]] < 0 && codes[i] !== this.#blank)),
    );
  }

  /** Objects to ids that are blank or repeated. */
  check(objections: Objections): void {
    const codes = this.codes.all,
      rows = this.rowsByCode(),
      name = quote(this.grid.columns[this.column]);
    const object = (code: string, reason: string, at?: number): void =>
      objections.add(
        { code, at, reason: `${reason}. Give each sample an id of its own.` },
        this.grid,
      );
    const odd = where(codes.length, (row) => rows[codes[row]] !== row);
    const blank = odd.filter((row) => codes[row] === this.#blank);
    const repeated = [...new Set(pick(codes, odd))].map((code) => this.ids.text(code)).filter(
      Boolean,
    );
    if (blank.length > 0) {
      object(
        "missing-ids",
        `${name} has no value in ${counted(blank.length, "row")}`,
        this.places.all[blank[0]],
      );
    }
    if (repeated.length > 0) {
      object(
        "repeated-ids",
        `${name} repeats ${counted(repeated.length, "id")} (${quoteSome(repeated, 3)})`,
      );
    }
  }
}
