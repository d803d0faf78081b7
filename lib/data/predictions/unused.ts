// Columns that no option names may still matter: one may hold counts, or the real truth, or say
// which rows belong together. Only the first rows are looked at, so that memory stays flat.
import { formsClusters, isClusterName } from "../../dataset/lookalikes.ts";
import { GLANCED_ROWS } from "../limits.ts";
import { foldName, isIndexName, parseNumber, tidy } from "../reader/cells.ts";
import { Dictionary } from "../reader/dictionary.ts";
import { cellAt, cellText, type Column, columnName, nameOrNumber, note } from "../reader/grid.ts";
import { quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { classColumns, type Job, present, suggestedAs, usedColumns } from "./columns.ts";
import { idText, loosely, type Rows } from "./rows.ts";

// Folded names of a column of counts, from the plainest to those that may well mean something else.
const COUNT = /^(counts?|cnt|countof.+|count(star)?\(.*\)|freq|frequency)$/;
const LIKELY_COUNT = /^(n|nn|size|len)$/;
const POSSIBLE_COUNT = /^(0|num|number|total|(n|num)?(rows|samples|cases|obs)|.+count)$/;
const ID = /id$|^(key|index|idx|row|fold|epoch|year)$/;
/** A table with more columns than this is no result of grouping. */
const MOST_GROUPED_COLUMNS = 12;

/** Rows with one of these in place of an id belong with no other row. */
const NO_ID = ["", "NA", "N/A", "NaN", "nan", "NULL", "null", "None"];

/** Looks at the first rows of the columns that may matter, and numbers the clusters of all rows. */
export class Glance {
  /** The columns that it needs. */
  readonly columns: number[];
  readonly #mayCount: number[];
  readonly #mayCluster: number[];
  readonly #rivals: { role: "actual" | "predicted"; column: number }[];
  readonly #cells: Map<number, string[]>;
  #rows = 0;
  /** Once the first rows have been seen: the column of clusters, if there is one. */
  #chosen?: { column?: number };
  readonly #ids = new Dictionary();
  readonly #noIds: number;

  constructor(private readonly job: Job) {
    const { grid, roles, options } = job, used = new Set(usedColumns(roles));
    const all = [...grid.columns.keys()].slice(0, roles.width),
      free = all.filter((i) => !used.has(i));
    const hasAmounts = options.count !== undefined || present(roles.count, roles.weight).length > 0;
    const spare = free.filter((i) => !isIndexName(grid.columns[i]));
    // The only column beside the classes may hold counts under any name, in any language.
    const mayCount = (name: string): boolean =>
      [COUNT, LIKELY_COUNT, POSSIBLE_COUNT].some((pattern) => pattern.test(name)) ||
      (spare.length === 1 && roles.id === undefined && !ID.test(name));
    const mayBeGrouped = !hasAmounts && all.length <= MOST_GROUPED_COLUMNS;
    this.#mayCount = mayBeGrouped ? spare.filter((i) => mayCount(foldName(grid.columns[i]))) : [];
    this.#mayCluster = options.cluster !== undefined
      ? present(roles.cluster)
      : [...free, ...roles.shown].filter((i) => i !== roles.id && isClusterName(grid.columns[i]));
    this.#rivals = (["actual", "predicted"] as const)
      .filter((role) => options[role] === undefined && roles[role]! < roles.width)
      .flatMap((role) =>
        present(...suggestedAs(grid, role, free).flat()).map((column) => ({ role, column }))
      );
    this.columns = present(
      ...this.#mayCount.length > 0 ? all : [],
      ...this.#mayCluster,
      ...this.#rivals.flatMap(({ role, column }) => [column, roles[role]]),
      ...this.#mayCount.length + this.#rivals.length > 0 ? classColumns(roles) : [],
    );
    this.#cells = new Map(this.columns.map((column) => [column, []]));
    for (const text of [...NO_ID, ...options.missing ?? []]) this.#ids.codeOf(text);
    this.#noIds = this.#ids.size;
  }

  /** Sees a batch. If there may be clusters, it gives keys: rows of different keys must stay apart. */
  add(cellsIn: (column: number) => Column, length: number): Int32Array | undefined {
    if (this.#rows >= GLANCED_ROWS) this.#chosen ??= { column: this.#clusterColumn() };
    if (this.#chosen) {
      const { column } = this.#chosen;
      if (column !== undefined) return this.#clustersOf(cellsIn(column));
      const { grid, roles } = this.job; // a join, which has an `origin`, may still need its ids
      for (const one of this.#mayCluster) {
        if (!grid.origin && !roles.shown.includes(one)) cellsIn(one).release?.();
      }
      return this.#mayCluster.length > 0 ? new Int32Array(length) : undefined;
    }
    for (const [column, texts] of this.#cells) {
      const cells = cellsIn(column);
      for (let row = 0; row < length; row++) texts.push(tidy(cellText(cellAt(cells, row))));
    }
    const start = 2 ** 30 + (this.#rows += length) - length; // beyond the number of any cluster
    return this.#mayCluster.length > 0
      ? new Int32Array(length).map((_, i) => start + i)
      : undefined;
  }

  /** After the last batch: asks what is in doubt, and turns the rows' keys into their clusters. */
  finish(keys: Int32Array): Rows["clusters"] {
    const { grid, options } = this.job;
    this.#askForCounts();
    for (const { role, column } of this.#rivals) this.#askOfRival(role, column);
    const { column } = this.#chosen ?? { column: this.#clusterColumn() };
    if (column === undefined) return;
    keys.set(this.#clustersOf({ values: this.#cells.get(column)! }));
    if (options.cluster === undefined) {
      note(grid, {
        code: "clustered",
        reason: `${columnName(grid, column)} repeats its values, so intervals and tests treat ` +
          "the rows that share one as belonging together.",
        remedies: [{
          purpose: "treat all rows as independent",
          option: "cluster",
          values: ["none"],
        }],
      });
    }
    return { column, codes: keys };
  }

  /** Of several columns that tie rows together, the one with the largest clusters. */
  #clusterColumn(): number | undefined {
    if (this.job.options.cluster !== undefined) return this.#mayCluster[0];
    const noId = new Set([...NO_ID, ...this.job.options.missing ?? []]);
    return this.#mayCluster.map((column) => {
      const ids = this.#cells.get(column)!.slice(0, GLANCED_ROWS).filter((id) => !noId.has(id));
      return { column, rows: ids.length, different: new Set(ids).size };
    })
      .filter(({ different, rows }) => formsClusters(different, rows))
      .sort((a, b) => a.different - b.different)[0]?.column;
  }

  #clustersOf(cells: Column): Int32Array {
    const ids = this.#ids;
    return ids.read(cells, idText).map((id) => id < this.#noIds ? ids.codeOf(`\0${ids.size}`) : id);
  }

  /** How many different rows these columns have. */
  #different(columns: number[]): number {
    const cells = columns.map((column) => this.#cells.get(column) ?? []);
    return new Set(cells[0]?.map((_, row) => cells.map((one) => one[row]).join("\0"))).size;
  }

  /** A grouped table has no row twice, and no column that tells single samples apart. */
  #askForCounts(): void {
    const { grid, roles, objections } = this.job, rows = this.#rows, used = usedColumns(roles);
    const isNamed = (name: RegExp, column: number): boolean =>
      name.test(foldName(grid.columns[column]));
    const isDistinct = this.#mayCount.length > 0 &&
      this.#different([...classColumns(roles), ...roles.by]) === rows;
    const numbered = this.#mayCount.filter((column) => {
      const isKnown = [COUNT, LIKELY_COUNT, POSSIBLE_COUNT].some((name) => isNamed(name, column));
      if (!isKnown && (!isDistinct || rows < 4)) return false;
      const counts = this.#cells.get(column)!.map((text) =>
        parseNumber(text.replace(/,(?=\d{3})/g, ""))
      );
      const areRowNumbers = rows > 2 && counts[0] < 2 &&
        counts.every((one, row) => one === counts[0] + row);
      return (isKnown || counts.every(Number.isInteger)) && !counts.some((one) => one < 0) &&
        counts.some((one) => one > 1) &&
        (!areRowNumbers || isNamed(COUNT, column));
    });
    const found = numbered.filter((column) => {
      if (isDistinct) return true;
      const others = this.columns.filter((one) =>
        one !== column && !isIndexName(grid.columns[one])
      );
      const isWithin = (share: number) => (one: number): boolean =>
        this.#different([one]) <= share * rows;
      if (isNamed(COUNT, column)) {
        return others.filter((one) => !used.includes(one)).every(isWithin(0.9));
      }
      return isNamed(LIKELY_COUNT, column) && others.every(isWithin(2 / 3)) &&
        this.#different(others) === rows;
    });
    const code = "unused-count", named = numbered.filter((one) => !isNamed(POSSIBLE_COUNT, one));
    const values = (found.length > 0 ? found : named).map((column) => nameOrNumber(grid, column));
    const asCounts = { purpose: "count each row as often as it says", option: "count", values };
    if (found.length > 0) {
      objections.add({
        code,
        reason: `${columnName(grid, found[0])} seems to say how many samples each row represents.`,
        remedies: [asCounts, { purpose: "count each row once", option: "count", values: ["none"] }],
      });
    } else if (named.length > 0) {
      const reason = `each row counts once, whatever ${columnName(grid, named[0])} says.`;
      note(grid, { code, reason, remedies: [asCounts] });
    }
  }

  /** A column whose name is less usual is passed over only if it agrees, or holds other things. */
  #askOfRival(role: "actual" | "predicted", column: number): void {
    const { grid, roles, objections } = this.job;
    const keysIn = (one: number): string[] => this.#cells.get(one)!.map((text) => loosely(text));
    const [taken, rival] = [roles[role]!, column].map(keysIn);
    const classes = new Set(classColumns(roles).flatMap(keysIn));
    const differing = rival.filter((key, row) => key !== "" && key !== taken[row]).length;
    const filled = rival.filter(Boolean);
    if (differing === 0 || filled.filter((key) => classes.has(key)).length <= filled.length / 2) {
      return;
    }
    const values = [roles[role]!, column].map((one) => nameOrNumber(grid, one));
    objections.add({
      code: "unclear-column",
      reason: `each of the columns ${quoteSome(values)} could hold the ${role} classes, and they ` +
        `differ in ${this.#chosen ? "at least " : ""}${counted(differing, "row")}.`,
      remedies: [{ purpose: "choose", option: role, values }],
    });
  }
}
