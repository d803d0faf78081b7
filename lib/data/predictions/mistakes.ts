// The rows that `mistakes` lists. Which they are is known only at the end, once spellings, classes
// and thresholds are settled. Until then, the cells of `show` are kept for those that may be listed.
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import type { ReportMistake } from "../../report/evaluation.ts";
import { tidy } from "../reader/cells.ts";
import { copied } from "../reader/dictionary.ts";
import { cellAt, cellText, type Column, nameOrNumber } from "../reader/grid.ts";
import { type Job, present } from "./columns.ts";
import { highest, type Plan } from "./results.ts";
import { counts, directed, type Rows } from "./rows.ts";
import { loosely, onlyItem, undecorated } from "./spelling.ts";
import { where } from "./tally.ts";
import type { Predictions, PredictionSet } from "./types.ts";

function cellsAt(columns: Column[], row: number): string[] {
  return columns.map((one) => copied(tidy(cellText(cellAt(one, row)))));
}

function byName({ grid, roles }: Job, cells: string[] = []): Record<string, string> {
  return Object.fromEntries(cells.map((cell, i) => [nameOrNumber(grid, roles.shown[i]), cell]));
}

/** In a comparison: the rows in which a later model answers otherwise than the first. */
export class Changes {
  readonly #shown = new Map<number, string[]>();

  constructor(private readonly job: Job, private readonly most: number) {}

  add({ classes: [, ...answers], places }: Rows, shown: Column[]): void {
    if (shown.length === 0) return;
    // Scores have no answers yet, as a page may still move the threshold. So all their rows are kept.
    places.forEach((line, row) => {
      const different = new Set(answers.map(({ texts, codes }) => texts[codes[row]]));
      if (different.size !== 1) this.#shown.set(line, cellsAt(shown, row));
    });
  }

  /** For each later model: the newly wrong rows, then the newly right, then those wrong in both. */
  list({ pairs, models }: PredictionSet, rows: Rows): Pick<Predictions, "changed"> {
    const { actual, a } = pairs!;
    const changed = models!.flatMap(({ predicted: b }, model) => {
      const all = where(a.length, (row) => a[row] !== b[row] && counts(rows, row));
      const isWorse = (row: number): boolean => a[row] === actual[row];
      const isBetter = (row: number): boolean => b[row] === actual[row];
      const ranked = [isWorse, isBetter, (row: number) => !isWorse(row) && !isBetter(row)]
        .flatMap((test) => Array.from(all.filter(test).subarray(0, this.most)));
      return ranked.slice(0, this.most).map((row) => {
        const line = rows.places[row];
        const shown = byName(this.job, this.#shown.get(line));
        return { line, actual: actual[row], a: a[row], b: b[row], model, shown };
      });
    });
    return { changed };
  }
}

interface Suspect {
  line: number;
  score: number;
  shown: string[];
}

/** The rows that share an actual text and an answer. None from `low` to `high` can matter. */
interface Cell {
  actual: number;
  /** A code, or else the position of the highest score. */
  answer: number;
  rows: Suspect[];
  low: number;
  high: number;
}

/** What a cell's rows with a score turn out to be, if they are mistakes. */
export type Verdict = (
  cell: Pick<Cell, "actual" | "answer">,
  score: number,
) => (Pick<ReportMistake, "actual" | "predicted"> & { sureness: number }) | undefined;

/** Stands for a confidence that is not given, which comes after all that are. */
const UNSTATED = -Number.MAX_VALUE;

const highestFirst = (a: Suspect, b: Suspect): number => b.score - a.score || a.line - b.line;
const lowestFirst = (a: Suspect, b: Suspect): number => a.score - b.score || a.line - b.line;

/** Of one model: the rows that may be its surest mistakes. Memory does not follow the rows. */
export class Suspects {
  readonly #cells = new Map<number, Cell>();
  /** No later row with this score or less is among the surest. */
  #floor = -Infinity;

  constructor(private readonly job: Job, private readonly most: number) {}

  add(batch: Rows, shown: Column[]): void {
    const { options } = this.job;
    const { places, classes: [truth, answers], confidence } = batch;
    const scores = present(...batch.scores, confidence);
    const needed = !confidence || options.dropMissing ? scores : [];
    for (let row = 0; row < places.length; row++) {
      // A single score's class waits for the threshold, which a page may yet move.
      const best = highest(scores, row);
      const stated = scores[best]?.[row] ?? 0;
      const score = Number.isNaN(stated) ? UNSTATED : stated;
      const actual = truth.codes[row];
      const answer = answers ? answers.codes[row] : best;
      if (score <= this.#floor || truth.texts[actual] === answers?.texts[answer]) continue;
      const key = answer * 2 ** 26 + actual;
      const cell = this.#cells.get(key) ?? { actual, answer, rows: [], low: 1, high: 0 };
      if (cell.low <= score && score <= cell.high) continue;
      if (!counts(batch, row) || needed.some((one) => Number.isNaN(one[row]))) continue;
      this.#cells.set(key, cell);
      cell.rows.push({ line: places[row], score, shown: cellsAt(shown, row) });
      if (cell.rows.length > 4 * this.most) this.#thin(cell);
    }
    // Two different lists may hold the same tags, so none is a mistake beyond doubt.
    if (this.#cells.size < 1000 || !answers || this.#hasOneScore || options.multilabel) return;
    this.#raiseFloor(truth.texts, answers.texts);
  }

  /** The surest mistakes of rows that have one class each. */
  list({ matrix }: PredictionSet, rows: Rows, plan: Plan): Pick<Predictions, "mistakes"> {
    const { labels, scored, positive, positions, thresholds: [threshold] } = plan;
    const [truths, answers] = rows.classes.map(({ column }) => positions.get(column)!);
    const named = [...labels, NO_ANSWER_LABEL];
    const verdict: Verdict = (cell, score) => {
      const actual = labels[truths[cell.actual]];
      const choice = this.#hasOneScore ? +(score >= threshold) : cell.answer;
      const predicted = answers ? named[answers[cell.answer]] : scored![choice];
      if (actual === predicted || actual === undefined || predicted === undefined) return;
      // With one score, a model is the surer the further the score is from the threshold.
      const margin = (score - threshold) * (predicted === positive ? 1 : -1);
      return { actual, predicted, sureness: this.#hasOneScore ? +margin.toPrecision(14) : score };
    };
    const unanswered = matrix.classes.find(({ label }) => label === matrix.ignore)?.fp ?? 0;
    const all = matrix.classes.reduce((sum, { fp }) => sum + fp, 0);
    return this.surest(verdict, unanswered && unanswered / all);
  }

  /** The surest mistakes by some verdict. Rows with no answer get their `share` of the list. */
  surest(verdict: Verdict, share = 0): Pick<Predictions, "mistakes"> {
    const { job, most } = this;
    const hasScore = job.roles.scores.length > 0 || job.roles.confidence !== undefined;
    const all = [...this.#cells.values()].flatMap((cell) =>
      cell.rows.flatMap((row) => {
        const found = verdict(cell, row.score);
        return found ? { ...row, ...found } : [];
      })
    ).sort((a, b) => b.sureness - a.sureness || a.line - b.line);
    const wrong = all.filter(({ predicted }) => predicted !== NO_ANSWER_LABEL);
    const unanswered = all.filter(({ predicted }) => predicted === NO_ANSWER_LABEL);
    const room = most - Math.min(unanswered.length, Math.round(share * most));
    const listed = [...wrong.slice(0, room), ...unanswered].slice(0, most);
    const mistakes = listed.map(({ line, actual, predicted, score, shown }) => {
      const stated = hasScore && score !== UNSTATED && { score: directed(job, score) };
      return { line, actual, predicted, ...stated, shown: byName(job, shown) };
    });
    return { mistakes };
  }

  get #hasOneScore(): boolean {
    return this.job.roles.scores.length === 1;
  }

  /** Which end of a single score is the sure one depends on the positive class, so both stay. */
  #thin(cell: Cell): void {
    const highest = cell.rows.toSorted(highestFirst).slice(0, this.most);
    const lowest = this.#hasOneScore ? cell.rows.toSorted(lowestFirst).slice(0, this.most) : [];
    cell.rows = present(...highest, ...lowest);
    cell.high = highest.at(-1)!.score;
    cell.low = lowest.at(-1)?.score ?? -Infinity;
  }

  /** Once enough rows are beyond doubt mistakes, those that are less sure can go. */
  #raiseFloor(truths: readonly string[], answers: readonly string[]): void {
    const { options, isGap } = this.job;
    const changing = [...Object.keys(options.alias ?? {}), ...options.abstain ?? [], "None"];
    const changingKeys = new Set(changing.map((one) => loosely(one)));
    const plain = truths.filter((text) => !isGap(text) && !changingKeys.has(loosely(text)));
    const keyOf = new Map(plain.map((text) => [text, undecorated(onlyItem(text))]));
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
