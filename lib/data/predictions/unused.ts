// Columns that no option names may still matter: one may hold counts, or the real truth, or say
// which rows belong together. Only the first rows are looked at, so that memory stays flat.
import { formsClusters, isClusterName } from "../../dataset/lookalikes.ts";
import { counted } from "../../text/format.ts";
import { note, remedy } from "../findings.ts";
import { GLANCED_ROWS } from "../limits.ts";
import { foldName, isIndexName, parseNumber, tidy } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import { cellAt, cellText, type Column, columnName, nameOrNumber } from "../reader/grid.ts";
import { quoteSome } from "../wording.ts";
import { guessedColumns, type Job, numberColumns, present, suggestedAs } from "./columns.ts";
import type { Piece } from "./rows.ts";
import { idText, loosely } from "./spelling.ts";

// Folded names of a column of counts, from the plainest to those that may well mean something else.
const COUNT = /^(counts?|cnt|countof.+|count(star)?\(.*\)|freq|frequency)$/;
const LIKELY_COUNT = /^(n|nn|size|len)$/;
const POSSIBLE_COUNT = /^(0|num|number|total|(n|num)?(rows|samples|cases|obs)|.+count)$/;
const COUNTS = [COUNT, LIKELY_COUNT, POSSIBLE_COUNT];
const ID = /id$|^(key|index|idx|row|fold|epoch|year)$/;
/** A table with more columns than this is no result of grouping. */
const MOST_GROUPED_COLUMNS = 12;

/** Rows with one of these in place of an id belong with no other row. */
const NO_ID = ["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None"];

/** Looks at the first rows of the columns that may matter, and numbers the clusters of all rows. */
export class Glance {
  /** The columns that it needs. */
  readonly columns: number[];
  /** Once the first rows have been seen: the column of clusters, if there is one. */
  cluster?: number;
  readonly #classes: number[];
  readonly #free: Set<number>;
  readonly #mayCount: number[];
  readonly #mayCluster: number[];
  /** Columns whose names suggest a side for which another column was guessed. */
  readonly #rivals: { side: string; column: number; rival: number }[];
  readonly #cells: Map<number, string[]>;
  #rows = 0;
  #hasSeenEnough = false;
  readonly #noIds: Set<string>;
  #ids?: Dictionary;

  constructor(private readonly job: Job) {
    const { grid: { columns: names }, roles, options } = job;
    this.#classes = [roles.actual, ...roles.predicted];
    const all = [...names.keys()].slice(0, roles.width);
    const used = [...this.#classes, ...numberColumns(roles), ...roles.by, roles.id];
    this.#free = new Set(all).difference(new Set(used));
    const free = [...this.#free];

    const spare = free.filter((column) => !isIndexName(names[column]));
    const hasAmounts = (options.count ?? roles.weight) !== undefined;
    // The only column beside the classes may hold counts under any name, in any language.
    const isOnly = spare.length === 1 && roles.id === undefined;
    this.#mayCount = (hasAmounts || all.length > MOST_GROUPED_COLUMNS ? [] : spare)
      .filter((one) => this.#isNamed(one, ...COUNTS) || (isOnly && !this.#isNamed(one, ID)));
    this.#mayCluster = options.cluster !== undefined
      ? present(roles.cluster)
      : [...free, ...roles.shown].filter((one) => one !== roles.id && isClusterName(names[one]));
    this.#rivals = guessedColumns(job).filter(({ column }) => column < roles.width).flatMap((one) =>
      present(...suggestedAs(one.side, names, free).flat()).map((rival) => ({ ...one, rival }))
    );
    this.columns = present(
      ...this.#mayCount.length > 0 ? all : [],
      ...this.#mayCluster,
      ...this.#rivals.map(({ rival }) => rival),
      ...this.#mayCount.length + this.#rivals.length > 0 ? this.#classes : [],
    );
    this.#cells = new Map(this.columns.map((column) => [column, []]));
    this.#noIds = new Set([...NO_ID, ...options.missing ?? []]);
  }

  /** Sees a batch. If there may be clusters, it gives keys: rows of different keys must stay apart. */
  add({ places: { length }, cellsIn }: Piece): Int32Array | undefined {
    const keys = this.#mayCluster.length > 0 ? new Int32Array(length) : undefined;
    if (this.#rows < GLANCED_ROWS) {
      for (const [column, texts] of this.#cells) {
        const cells = cellsIn(column);
        for (let row = 0; row < length; row++) texts.push(tidy(cellText(cellAt(cells, row))));
      }
      // Until the clusters are known, each row has a key of its own, beyond those of any cluster.
      const start = 2 ** 30 + this.#rows;
      this.#rows += length;
      return keys?.map((_, row) => start + row);
    }
    if (!this.#hasSeenEnough) this.cluster = this.#clusterColumn();
    this.#hasSeenEnough = true;
    if (this.cluster !== undefined) return this.#clustersOf(cellsIn(this.cluster));
    const { grid, roles } = this.job; // a join, which has an `origin`, may still need its ids
    for (const one of this.#mayCluster) {
      if (!grid.origin && !roles.shown.includes(one)) cellsIn(one).release?.();
    }
    return keys;
  }

  /** After the last batch: asks what is in doubt, and turns the rows' keys into their clusters. */
  finish(keys: Int32Array): Int32Array | undefined {
    const { grid, options } = this.job;
    if (this.#mayCount.length > 0) this.#askForCounts();
    for (const { side, column, rival } of this.#rivals) this.#askOfRival(side, column, rival);
    if (!this.#hasSeenEnough) this.cluster = this.#clusterColumn();
    if (this.cluster === undefined) return;
    keys.set(this.#clustersOf({ values: this.#cells.get(this.cluster)! }));
    if (options.cluster === undefined) {
      const reason = `${columnName(grid, this.cluster)} repeats its values, so intervals and ` +
        "tests treat the rows that share one as belonging together.";
      note(grid, "clustered", reason, remedy("treat all rows as independent", "cluster", "none"));
    }
    return keys;
  }

  /** Of several columns that tie rows together, the one with the largest clusters. */
  #clusterColumn(): number | undefined {
    if (this.job.options.cluster !== undefined) return this.#mayCluster[0];
    return this.#mayCluster.flatMap((column) => {
      const cells = this.#cells.get(column)!.slice(0, GLANCED_ROWS);
      const ids = cells.filter((id) => !this.#noIds.has(id));
      const different = new Set(ids).size;
      return formsClusters(different, ids.length) ? { column, different } : [];
    }).sort((a, b) => a.different - b.different)[0]?.column;
  }

  /** The texts for "no id" have the first codes. Each row with one gets a new code. */
  #clustersOf(cells: Column): Int32Array {
    const ids = this.#ids ??= new Dictionary();
    for (const text of this.#noIds) ids.codeOf(text);
    return ids.read(cells, idText).map((id) =>
      id < this.#noIds.size ? ids.codeOf(`\0${ids.size}`) : id
    );
  }

  #isNamed(column: number, ...patterns: RegExp[]): boolean {
    return patterns.some((pattern) => pattern.test(foldName(this.job.grid.columns[column])));
  }

  /** The share of the rows that are different in these columns. */
  #variety(...columns: number[]): number {
    const cells = columns.map((column) => this.#cells.get(column) ?? []);
    const rows = cells[0].map((_, row) => cells.map((one) => one[row]).join("\0"));
    return new Set(rows).size / this.#rows;
  }

  /** A grouped table has no row twice, and no column that tells single samples apart. */
  #askForCounts(): void {
    const { grid, roles, objections } = this.job;
    const isDistinct = this.#variety(...this.#classes, ...roles.by) === 1;
    const numbered = this.#mayCount.filter((column) => {
      const isKnown = this.#isNamed(column, ...COUNTS);
      if (!isKnown && (!isDistinct || this.#rows < 4)) return false;
      const counts = this.#cells.get(column)!
        .map((text) => parseNumber(text.replace(/,(?=\d{3})/g, "")));
      const areRowNumbers = counts.length > 2 && counts[0] < 2 &&
        counts.every((one, row) => one === counts[0] + row);
      if (areRowNumbers && !this.#isNamed(column, COUNT)) return false;
      if (!isKnown && !counts.every(Number.isInteger)) return false;
      return counts.some((one) => one > 1) && !counts.some((one) => one < 0);
    });
    const found = numbered.filter((column) => {
      if (isDistinct) return true;
      const others = this.columns.filter((one) =>
        one !== column && !isIndexName(grid.columns[one])
      );
      if (this.#isNamed(column, COUNT)) {
        return others.every((one) => !this.#free.has(one) || this.#variety(one) <= 0.9);
      }
      return this.#isNamed(column, LIKELY_COUNT) &&
        others.every((one) => this.#variety(one) <= 2 / 3) && this.#variety(...others) === 1;
    });
    const named = numbered.filter((one) => !this.#isNamed(one, POSSIBLE_COUNT));
    const values = (found.length > 0 ? found : named).map((column) => nameOrNumber(grid, column));
    const asCounts = remedy("count each row as often as it says", "count", ...values);
    if (found.length > 0) {
      const name = columnName(grid, found[0]);
      const reason = `${name} seems to say how many samples each row represents.`;
      const once = remedy("count each row once", "count", "none");
      objections.add(grid, "unused-count", reason, asCounts, once);
    } else if (named.length > 0) {
      const reason = `each row counts once, whatever ${columnName(grid, named[0])} says.`;
      note(grid, "unused-count", reason, asCounts);
    }
  }

  /** A column whose name is less usual is passed over only if it agrees, or holds other things. */
  #askOfRival(side: string, column: number, rival: number): void {
    const { grid, objections } = this.job;
    const keysIn = (one: number): string[] => this.#cells.get(one)!.map((text) => loosely(text));
    const [taken, others] = [column, rival].map(keysIn);
    const classes = new Set(this.#classes.flatMap(keysIn));
    const differing = others.filter((key, row) => key !== "" && key !== taken[row]).length;
    const filled = others.filter(Boolean);
    const holdsClasses = filled.filter((key) => classes.has(key)).length > filled.length / 2;
    if (differing === 0 || !holdsClasses) return;
    const names = [column, rival].map((one) => nameOrNumber(grid, one));
    const reason = `each of the columns ${quoteSome(names)} could hold the ${side} classes, and ` +
      `they differ in ${this.#hasSeenEnough ? "at least " : ""}${counted(differing, "row")}.`;
    objections.add(grid, "unclear-column", reason, remedy("choose", side, ...names));
  }
}
