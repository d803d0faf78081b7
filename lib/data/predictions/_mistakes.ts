// Which rows are mistakes is known only at the end, once spellings and classes are settled. Until
// then only those are kept that could be among the surest, so memory does not follow the rows.
import type { ConfusionMatrix } from "../../metrics/mod.ts";
import type { ReportMistake } from "../../report/mod.ts";
import { tidy } from "../reader/cells.ts";
import { cellText, type Column, type Grid, nameOrNumber } from "../reader/grid.ts";
import { choice, labelsOfChoices, type Plan } from "./_assemble.ts";
import { loosely } from "./_coder.ts";
import { present, type Roles } from "./_columns.ts";
import { gapTest } from "./_rows.ts";
import type { Samples } from "./_samples.ts";
import { MOST_SPELLINGS } from "./_tally.ts";
import type { PredictionOptions } from "./types.ts";

interface Row {
  line: number;
  score: number;
  shown: string[];
}

/** The rows that share an actual text and an answer. None from `low` to `high` can matter. */
interface Cell {
  actual: number;
  answer: number;
  rows: Row[];
  low: number;
  high: number;
}

/** Stands for a confidence that is not given, which comes after all that are. */
const UNSTATED = -Number.MAX_VALUE;

const highestFirst = (a: Row, b: Row): number => b.score - a.score || a.line - b.line;
const lowestFirst = (a: Row, b: Row): number => a.score - b.score || a.line - b.line;

/** The text of each column of `show`, by its name. */
export function shownIn(grid: Grid, { shown }: Roles, texts: string[]): Record<string, string> {
  return Object.fromEntries(shown.map((one, i) => [nameOrNumber(grid, one), texts[i]]));
}

/** A row's cells as text of their own, which keeps no piece of the file alive. */
export function textsAt(columns: Column[], row: number): string[] {
  return structuredClone(
    columns.map(({ values, codes }) => tidy(cellText(values[codes ? codes[row] : row]))),
  );
}

/** Collects the rows that may be the surest mistakes. */
export class Suspects {
  readonly #cells = new Map<number, Cell>();
  readonly #isGap: (text: string) => boolean;
  /** No later row with this score or less is among the surest. */
  #floor = -Infinity;

  constructor(
    private readonly grid: Grid,
    private readonly roles: Roles,
    private readonly options: PredictionOptions,
    private readonly most: number,
  ) {
    this.#isGap = gapTest(grid, options);
  }

  add(batch: Omit<Samples, "places">, places: ArrayLike<number>, shown: Column[]): void {
    const { roles, most } = this, { labels, numbers } = batch;
    const [actual, answers, by] = [roles.actual, roles.predicted, roles.by]
      .map((column) => labels.get(column!));
    const sureness = roles.confidence === undefined ? roles.scores : [roles.confidence];
    const scores = sureness.map((column) => numbers.get(column)!);
    const amounts = present(roles.weight, roles.count).map((column) => numbers.get(column)!);
    const needed = roles.confidence === undefined || this.options.dropMissing ? scores : [];
    const lacksGroup = by?.texts.map(this.#isGap);
    for (let row = 0; row < places.length; row++) {
      // A single score's class waits for the threshold, which a page may yet move.
      const best = scores.length > 1 ? choice(scores, row) : 0, stated = scores[best]?.[row] ?? 0;
      const score = Number.isNaN(stated) ? UNSTATED : stated;
      const code = actual!.codes[row], answer = answers ? answers.codes[row] : best;
      if (score <= this.#floor || actual!.texts[code] === answers?.texts[answer]) continue;
      const key = code * MOST_SPELLINGS + answer;
      const cell = this.#cells.get(key) ?? { actual: code, answer, rows: [], low: 1, high: 0 };
      if ((cell.low <= score && score <= cell.high) || lacksGroup?.[by!.codes[row]]) continue;
      if (needed.some((one) => Number.isNaN(one[row])) || amounts.some((one) => !one[row])) {
        continue;
      }
      this.#cells.set(key, cell);
      cell.rows.push({ line: places[row], score, shown: textsAt(shown, row) });
      if (cell.rows.length > 4 * most) this.#thin(cell);
    }
    if (answers && roles.scores.length !== 1) this.#raiseFloor(actual!.texts, answers.texts);
  }

  /** The surest mistakes, now that the classes are known. */
  surest(plan: Plan, { labels, ignore }: ConfusionMatrix): ReportMistake[] {
    const { roles } = this, classes = new Set(labels.filter((label) => label !== ignore));
    const truths = plan.labelsOfCodes.get(roles.actual)!;
    const answers = plan.labelsOfCodes.get(roles.predicted!) ?? labelsOfChoices(plan);
    const hasScore = roles.scores.length > 0 || roles.confidence !== undefined;
    const { threshold = 0.5, positive } = plan, isSingle = roles.scores.length === 1;
    return [...this.#cells.values()].flatMap((cell) =>
      cell.rows.map((row) => {
        const isCut = isSingle && roles.predicted === undefined;
        const predicted = answers[isCut ? Number(row.score >= threshold) : cell.answer];
        // With one score, a model is the surer the further the score is from the threshold.
        const margin = (row.score - threshold) * (predicted === positive ? 1 : -1);
        const sureness = isSingle ? Number(margin.toPrecision(14)) : row.score;
        return { ...row, actual: truths[cell.actual], predicted, sureness };
      })
    )
      .filter(({ actual, predicted }) =>
        actual !== predicted && classes.has(actual) && classes.has(predicted)
      )
      .sort((a, b) => b.sureness - a.sureness || a.line - b.line).slice(0, this.most)
      .map(({ line, actual, predicted, score, shown }) => (
        {
          line,
          actual,
          predicted,
          ...hasScore && score !== UNSTATED && { score },
          shown: shownIn(this.grid, roles, shown),
        }
      ));
  }

  /** Which end of a single score is the sure one depends on the positive class, so both stay. */
  #thin(cell: Cell): void {
    const highest = cell.rows.toSorted(highestFirst).slice(0, this.most);
    const lowest = this.roles.scores.length === 1
      ? cell.rows.toSorted(lowestFirst).slice(0, this.most)
      : [];
    cell.rows = [...new Set([...highest, ...lowest])];
    cell.high = highest.at(-1)!.score;
    cell.low = lowest.at(-1)?.score ?? -Infinity;
  }

  /** Once enough rows are beyond doubt mistakes, those that are less sure can go. */
  #raiseFloor(truths: string[], answers: string[]): void {
    if (this.#cells.size < 1000) return;
    const { alias = {}, abstain = [] } = this.options;
    const changing = new Set(
      [...Object.keys(alias), ...abstain, "None"].map((one) => loosely(one)),
    );
    const plain = truths.filter((text) => !this.#isGap(text) && !changing.has(loosely(text)));
    const keyOf = new Map(plain.map((text) => [text, loosely(text)]));
    const last = [...this.#cells.values()].flatMap(({ actual, answer, rows }) => {
      const [a, b] = [keyOf.get(truths[actual]), keyOf.get(answers[answer])];
      return a !== undefined && b !== undefined && a !== b ? rows : [];
    }).sort(highestFirst)[this.most - 1];
    if (!last) return;
    this.#floor = last.score;
    for (const [key, cell] of this.#cells) {
      cell.rows = cell.rows.filter((row) => highestFirst(row, last) <= 0);
      if (cell.rows.length === 0) this.#cells.delete(key);
    }
  }
}
