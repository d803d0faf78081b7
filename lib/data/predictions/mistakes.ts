// Which rows are mistakes is known only at the end, once spellings and classes are settled. Until
// then only those are kept that could be among the surest, so memory does not follow the rows.
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import type { ReportMistake } from "../../report/evaluation.ts";
import { tidy } from "../reader/cells.ts";
import { cellAt, cellText, type Column, nameOrNumber } from "../reader/grid.ts";
import { onlyItem, undecorated } from "./answers.ts";
import { type Job, present } from "./columns.ts";
import { highest, type Plan } from "./results.ts";
import { copied } from "../reader/dictionary.ts";
import { loosely, type Rows } from "./rows.ts";
import { countsTest, gapTest } from "./samples.ts";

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

/** What a row's codes and score turn out to mean, if they are a mistake. */
export type Verdict = (
  actual: number,
  answer: number,
  score: number,
) => (Pick<ReportMistake, "actual" | "predicted"> & { sureness: number }) | undefined;

/** The verdict on rows that have one class each. */
export function verdictOn({ roles }: Job, plan: Plan): Verdict {
  const { labels, scored, positive, threshold = 0.5 } = plan, isSingle = roles.scores.length === 1;
  const [truths, answers] = [roles.actual, roles.predicted].map((one) =>
    plan.positionsOfCodes.get(one!)
  );
  const named = [...labels, NO_ANSWER_LABEL];
  return (code, answer, score) => {
    const actual = labels[truths![code]];
    const predicted = answers
      ? named[answers[answer]]
      : scored![isSingle ? +(score >= threshold) : answer];
    if (actual === predicted || actual === undefined || predicted === undefined) return;
    // With one score, a model is the surer the further the score is from the threshold.
    const margin = (score - threshold) * (predicted === positive ? 1 : -1);
    return { actual, predicted, sureness: isSingle ? Number(margin.toPrecision(14)) : score };
  };
}

/** The share of a matrix's mistakes that are abstentions. */
export function unansweredShare({ classes, ignore }: ConfusionMatrix): number {
  const unanswered = classes.find(({ label }) => label === ignore)?.fp ?? 0;
  return unanswered && unanswered / classes.reduce((sum, { fp }) => sum + fp, 0);
}

/** Collects the rows that may be the surest mistakes. */
export class Suspects {
  readonly #cells = new Map<number, Cell>();
  /** No later row with this score or less is among the surest. */
  #floor = -Infinity;

  constructor(private readonly job: Job, private readonly most: number) {}

  add(batch: Rows, columns: Column[]): void {
    const { roles, options } = this.job, { labels, numbers, places } = batch;
    const actual = labels.get(roles.actual)!, answers = labels.get(roles.predicted!);
    const scores = present(...roles.scores, roles.confidence).map((one) => numbers.get(one)!);
    const needed = roles.confidence === undefined || options.dropMissing ? scores : [];
    const counts = countsTest(this.job, batch);
    for (let row = 0; row < places.length; row++) {
      // A single score's class waits for the threshold, which a page may yet move.
      const best = highest(scores, row), stated = scores[best]?.[row] ?? 0;
      const score = Number.isNaN(stated) ? UNSTATED : stated;
      const code = actual.codes[row], answer = answers ? answers.codes[row] : best;
      if (score <= this.#floor || actual.texts[code] === answers?.texts[answer]) continue;
      const key = answer * 2 ** 26 + code;
      const cell = this.#cells.get(key) ?? { actual: code, answer, rows: [], low: 1, high: 0 };
      if ((cell.low <= score && score <= cell.high) || !counts(row)) continue;
      if (needed.some((one) => Number.isNaN(one[row]))) continue;

      const shown = columns.map((one) => tidy(cellText(cellAt(one, row))));
      this.#cells.set(key, cell);

      cell.rows.push({ line: places[row], score, shown: shown.map(copied) });
      if (cell.rows.length > 4 * this.most) this.#thin(cell);
    }
    // Two different lists may hold the same tags, so none is a mistake beyond doubt.
    if (!answers || roles.scores.length === 1 || options.multilabel) return;
    this.#raiseFloor(actual.texts, answers.texts);
  }

  /** The surest mistakes, now that the classes are known. Rows with no answer get their `share`. */
  surest(verdict: Verdict, share = 0): ReportMistake[] {
    const { grid, roles, options } = this.job,
      names = roles.shown.map((one) => nameOrNumber(grid, one));
    const hasScore = roles.scores.length > 0 || roles.confidence !== undefined;
    const all = [...this.#cells.values()].flatMap(({ actual, answer, rows }) =>
      rows.flatMap((row) => {
        const found = verdict(actual, answer, row.score);
        return found ? { ...row, ...found } : [];
      })
    ).sort((a, b) => b.sureness - a.sureness || a.line - b.line);
    const { wrong = [], unanswered = [] } = Object.groupBy(
      all,
      (one) => one.predicted === NO_ANSWER_LABEL ? "unanswered" : "wrong",
    );
    const places = Math.min(unanswered.length, Math.round(share * this.most));
    return [...wrong.slice(0, this.most - places), ...unanswered].slice(0, this.most)
      .map(({ line, actual, predicted, score, shown }) => ({
        line,
        actual,
        predicted,
        ...hasScore && score !== UNSTATED && { score: options.lowerIsPositive ? 0 - score : score },
        shown: Object.fromEntries(names.map((name, i) => [name, shown[i]])),
      }));
  }

  /** Which end of a single score is the sure one depends on the positive class, so both stay. */
  #thin(cell: Cell): void {
    const highest = cell.rows.toSorted(highestFirst).slice(0, this.most);
    const lowest = this.job.roles.scores.length === 1
      ? cell.rows.toSorted(lowestFirst).slice(0, this.most)
      : [];
    cell.rows = [...new Set([...highest, ...lowest])];
    cell.high = highest.at(-1)!.score;
    cell.low = lowest.at(-1)?.score ?? -Infinity;
  }

  /** Once enough rows are beyond doubt mistakes, those that are less sure can go. */
  #raiseFloor(truths: readonly string[], answers: readonly string[]): void {
    if (this.#cells.size < 1000) return;
    const { alias = {}, abstain = [] } = this.job.options;
    const changing = new Set(
      [...Object.keys(alias), ...abstain, "None"].map((one) => loosely(one)),
    );
    const isGap = gapTest(this.job.grid, this.job.options);
    const plain = truths.filter((text) => !isGap(text) && !changing.has(loosely(text)));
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
