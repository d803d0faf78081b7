// The rows in which a later model answers otherwise than the first.
import type { ChangedRow } from "../../report/compare.ts";
import { tidy } from "../reader/cells.ts";
import { cellAt, cellText, type Column, nameOrNumber } from "../reader/grid.ts";
import { classColumns, type Job } from "./columns.ts";
import { copied } from "../reader/dictionary.ts";
import type { Rows } from "./rows.ts";
import { countsTest } from "./samples.ts";
import { where } from "./tally.ts";
import type { PredictionSet } from "./types.ts";

/** Keeps the cells of `show` for the rows that may have changed, and lists those that have. */
export class Changes {
  readonly #shown = new Map<number, string[]>();

  constructor(private readonly job: Job, private readonly most: number) {}

  add({ labels, places }: Rows, columns: Column[]): void {
    if (columns.length === 0) return;
    // Scores have no answers yet: a page may still move the threshold.
    const answers = classColumns(this.job.roles).slice(1).map((column) => labels.get(column)!);
    places.forEach((line, row) => {
      if (new Set(answers.map(({ texts, codes }) => texts[codes[row]])).size === 1) return;
      this.#shown.set(line, columns.map((one) => copied(tidy(cellText(cellAt(one, row))))));
    });
  }

  /** For each later model: the newly wrong rows, then the newly right, then those wrong in both. */
  list(rows: Rows, { pairs, models }: PredictionSet): ChangedRow[] {
    const { grid, roles } = this.job, counts = countsTest(this.job, rows), { actual, a } = pairs!;
    const names = roles.shown.map((one) => nameOrNumber(grid, one));
    return models!.flatMap(({ predicted: b }, model) => {
      const changed = where(a.length, (row) => a[row] !== b[row] && counts(row));
      const rank = (row: number): number =>
        a[row] === actual[row] ? 0 : b[row] === actual[row] ? 1 : 2;
      const ranked = [0, 1, 2].flatMap((kind) =>
        Array.from(changed.filter((row) => rank(row) === kind).subarray(0, this.most))
      );
      return ranked.slice(0, this.most).map((row) => {
        const line = rows.places[row];
        const shown = Object.fromEntries(names.map((name, i) => [name, this.#shown.get(line)![i]]));
        return { line, actual: actual[row], a: a[row], b: b[row], model, shown };
      });
    });
  }
}
