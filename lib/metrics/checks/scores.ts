// Scores come as one for each sample, as a row for each sample, or as a confidence in an answer.
import { describe } from "../../text/format.ts";
import type { BinaryScores, ClassScores, Scored } from "../06_curves.ts";
import type { ConfidentAnswers } from "../09_calibration.ts";
import type { Calibrator } from "../10_recalibration.ts";
import { isByColumn, rowReader } from "../fast/columns.ts";
import type { Label } from "../label.ts";
import { AMOUNTS, checkAmounts } from "./amounts.ts";
import {
  BadType,
  BadValue,
  checkList,
  checkNamed,
  checkSameLength,
  isList,
  type Known,
} from "./door.ts";
import { columnLabels, indexOfLabel, LabelIndex, toPositive } from "./labels.ts";

/** Checked binary input. */
interface BinarySamples extends Scored {
  positive: Label;
  /** The classes that occur, sorted. */
  labels: readonly Label[];
}

/** Checks binary input. The positive class may be absent only if there is a single other class. */
export function readBinary(input: BinaryScores, extra: Known = []): BinarySamples {
  checkNamed(input, ["actual", "scores", "positive", ...AMOUNTS, ...extra]);
  const { actual, scores } = input;
  checkSameLength({ actual, scores });
  const amounts = checkAmounts(input, actual);
  const { actual: truths, labels } = new LabelIndex().read({ actual });
  const positive = toPositive(input.positive, labels, "the scores are for");
  if (labels.length > 1 || typeof positive !== typeof labels[0]) {
    indexOfLabel("positive", positive, labels);
  }
  const isPositive = marksOf(truths, labels.indexOf(positive));
  return { isPositive, scores, amounts, positive, labels };
}

/** 1 where the number is the wanted one, else 0. */
export function marksOf(numbers: Uint16Array, wanted: number): Uint8Array {
  const marks = new Uint8Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) marks[i] = +(numbers[i] === wanted);
  return marks;
}

/** Checks a model's answers. Here "positive" means that the answer is right. */
export function readAnswers(input: ConfidentAnswers, extra: Known = []): Scored {
  checkNamed(input, ["actual", "predicted", "confidence", ...AMOUNTS, ...extra]);
  const { actual, predicted, confidence } = input;
  checkSameLength({ actual, predicted, confidence });
  const { actual: truths, predicted: answers } = new LabelIndex().read({ actual, predicted });
  const isPositive = new Uint8Array(truths.length).map((_, i) => +(truths[i] === answers[i]));
  return { scores: confidence, isPositive, amounts: checkAmounts(input, actual) };
}

/** Checked input with a row of scores for each sample. */
export interface ClassSamples {
  /** The column of each sample's true class. */
  truths: Uint16Array;
  amounts?: ArrayLike<number>;
  labels: Label[];
}

/** Checks input that has a row of scores for each sample. */
export function readClasses(input: ClassScores, extra: Known = []): ClassSamples {
  if (hasRows(input) && "positive" in input && input.positive !== undefined) {
    const last = input.scores[0].length - 1;
    throw new BadType(
      "positive goes with one score for each sample, but scores holds rows. Pass that class's " +
        `column, as in scores.map((row) => row[${last}]), or leave positive out.`,
    );
  }
  checkNamed(input, ["actual", "scores", "labels", ...AMOUNTS, ...extra]);
  const { actual } = input, byColumn = isByColumn(input);
  checkSameLength(byColumn ? { actual } : { actual, scores: input.scores });
  const width = byColumn ? input.labels!.length : checkRows("scores", input.scores);
  const labels = columnLabels(width, input.labels);
  if (input.labels === undefined && ["string", "boolean"].includes(typeof actual[0])) {
    throw new BadType(
      "say which class each column of scores is for, with labels: [first, second, …].",
    );
  }
  const truths = new LabelIndex(labels).read({ actual }).actual;
  return { truths, amounts: checkAmounts(input, actual), labels };
}

/** Whether the input has a row of scores for each sample. */
export function hasRows<T extends ClassScores>(input: BinaryScores | T): input is T {
  return isByColumn(input) || (isList(input?.scores) && isList(input.scores[0]));
}

/** The error for a score that is no finite number. */
function badScore(place: string, score: unknown): TypeError {
  return new BadType(`${place} is ${describe(score)}. ${whyNoScore(score)}`);
}

function whyNoScore(score: unknown): string {
  if (isList(score)) {
    return "Give one score for each sample: the column of the positive class. To turn rows of " +
      "scores into labels, use argmax(rows).";
  }
  if (typeof score === "string") {
    return "Convert text to numbers first, for example with .map(Number).";
  }
  return typeof score === "boolean" || typeof score === "bigint"
    ? "That looks like a label. Pass the model's scores, from before any threshold."
    : "A score is a finite number. Find out why the model gave none, or drop that sample.";
}

/** Refuses a list with anything but numbers. Infinities are allowed, as in log-probabilities. */
export function checkScores(name: string, scores: ArrayLike<number>): void {
  checkList(name, scores);
  for (let i = 0; i < scores.length; i++) {
    if (typeof scores[i] !== "number" || Number.isNaN(scores[i])) {
      throw badScore(`${name}[${i}]`, scores[i]);
    }
  }
}

/** Refuses rows of scores that are empty, ragged or not numbers, and gives their width. */
export function checkRows(name: string, rows: ArrayLike<ArrayLike<number>>): number {
  checkList(name, rows);
  for (let i = 0; i < rows.length; i++) {
    if (!isList(rows[i]) || rows[i].length === 0) {
      throw new BadType(
        `${name}[${i}] must be a row with a score for each class, but is ` +
          `${isList(rows[i]) ? "empty" : describe(rows[i])}. ` +
          "To turn one score per sample into labels, use classify(scores).",
      );
    }
    if (rows[i].length !== rows[0].length) {
      throw new BadValue(
        `${name}[${i}] has ${rows[i].length} scores but ${name}[0] has ` +
          `${rows[0].length}. Every row needs one score for each class.`,
      );
    }
    checkScores(`${name}[${i}]`, rows[i]);
  }
  return rows[0]?.length ?? 0;
}

/** Refuses anything but finite numbers. For one column of rows, `column` is as "[2]". */
export function checkFinite(name: string, scores: ArrayLike<number>, column = ""): void {
  for (let i = 0; i < scores.length; i++) {
    if (!Number.isFinite(scores[i])) throw badScore(`${name}[${i}]${column}`, scores[i]);
  }
}

/** Files hold rounded numbers, so a probability may stray this far from 0 to 1. */
const SLACK = 1e-3;

/** Refuses anything but probabilities. With `row`, they are one sample's, and must add up to 1. */
export function checkProbabilities(name: string, scores: ArrayLike<number>, row?: number): void {
  const place = (): string => row === undefined ? name : `${name}[${row}]`;
  let sum = 0;
  for (let i = 0; i < scores.length; i++) {
    const score = scores[i];
    if (!Number.isFinite(score)) throw badScore(`${place()}[${i}]`, score);
    if (score < -SLACK || score > 1 + SLACK) {
      throw new BadValue(
        `${place()}[${i}] is ${score}, but must be a probability, from 0 to 1. If these are ` +
          "logits, apply a sigmoid or a softmax first. Divide percentages by 100.",
      );
    }
    sum += score;
  }
  // They may have been saved with two decimals.
  if (row === undefined || Math.abs(sum - 1) <= Math.min(0.05, 0.0051 * scores.length)) return;
  throw new BadValue(
    `${place()} adds up to ${sum}, but a sample's probabilities must add up to 1. ` +
      "Include a column for every class, or apply a softmax.",
  );
}

/** Refuses rows that are not each a sample's probabilities. */
export function checkDistributions(input: ClassScores): void {
  const rowAt = rowReader(input);
  for (let i = 0; i < input.actual.length; i++) checkProbabilities("scores", rowAt(i), i);
}

/** Whether `calibration` can take these scores. */
export function areProbabilities(input: BinaryScores | ClassScores | ConfidentAnswers): boolean {
  try {
    if ("confidence" in input) checkProbabilities("confidence", input.confidence);
    else if (hasRows(input)) checkDistributions(input);
    else checkProbabilities("scores", input.scores);
    return true;
  } catch (error) {
    if (error instanceof BadType || error instanceof BadValue) return false;
    throw error;
  }
}

/** Refuses what `fitCalibrator` cannot have made. */
export function checkCalibrator(calibrator: Calibrator): void {
  const version: unknown = calibrator?.formatVersion;
  if (typeof version !== "number") {
    throw new BadType(
      `needs the result of fitCalibrator first and the scores second, but got ` +
        `${describe(calibrator)}. Read a stored calibrator with JSON.parse.`,
    );
  }
  if (version > 1) {
    throw new BadValue(
      `this calibrator has format version ${version}, which is newer than this ` +
        "Confusion Lab. Update the library to use it.",
    );
  }
  if (!isIntact(calibrator)) {
    throw new BadType(
      "this calibrator is damaged: some of its numbers are missing or out of order. " +
        "Fit it again.",
    );
  }
}

function isIntact(calibrator: Calibrator): boolean {
  if (calibrator.method === "sigmoid") {
    return [calibrator.slope, calibrator.intercept].every(Number.isFinite);
  }
  const { method, scores, probabilities } = calibrator;
  const rises = (list: number[]): boolean =>
    Array.isArray(list) && list.every((x, i) => Number.isFinite(x) && !(x < list[i - 1]));
  return method === "isotonic" && rises(scores) && rises(probabilities) &&
    scores.length === probabilities.length && probabilities[0] >= 0 && probabilities.at(-1)! <= 1;
}
