// Scores that are for the wrong class, or on another scale, give figures that look plausible.
import { unknownMarks } from "../../dataset/lookalikes.ts";
import type { Label } from "../../metrics/label.ts";
import { counted } from "../../text/format.ts";
import { type Finding, finding, InputError, note, refusal, remedy } from "../findings.ts";
import { columnName, nameOrNumber } from "../reader/grid.ts";
import { ordinal, quote } from "../wording.ts";
import { type Job, present } from "./columns.ts";
import { NO_ANSWER } from "./labels.ts";
import { choices, classesIn, type Plan } from "./results.ts";
import { directed, labelsIn, type Rows, SLACK } from "./rows.ts";
import { leavingOut } from "./spelling.ts";
import { where } from "./tally.ts";

/** What a doubt is about. */
interface Scores extends Job, Plan {
  rows: Rows;
  /** Whether the default threshold decides the classes. */
  isCutAtHalf: boolean;
}

const AS_THEY_ARE = remedy("use them as they are", "higherIsPositive", true);

/** Refuses scores and confidences that do not seem to be what they were taken for. */
export function doubtScores(found: Scores): void {
  const { grid, roles, options, rows, scored, byName, positive } = found;
  if (rows.confidence) doubtConfidence(found, rows.confidence);
  if (!scored) return;
  const asConfidence = againstPredictions(found);
  const ofScale = scale(found);
  // A mark or a confidence among the scores says nothing of their direction.
  const isSettled = options.lowerIsPositive || options.higherIsPositive;
  let doubts = present(ofScale);
  if (!isSettled && ofScale?.code !== "mark-among-numbers") {
    doubts = asConfidence ? [asConfidence] : present(direction(found), ofScale);
  }
  if (doubts.length > 0) throw new InputError(doubts);
  if (byName === undefined || byName === positive) return;
  const reason = `by its name, ${columnName(grid, roles.scores[0])} is the score for ` +
    `${quote(byName)}, but it was used for ${quote(positive)}.`;
  note(grid, "score-for-another-class", reason);
}

/** The lowest and the highest of some scores, but for those that are left out. */
function rangeOf(scores: Float64Array, leftOut = NaN): number[] {
  let low = Infinity, high = -Infinity;
  for (let row = 0; row < scores.length; row++) {
    if (scores[row] < low && scores[row] !== leftOut) low = scores[row];
    if (scores[row] > high && scores[row] !== leftOut) high = scores[row];
  }
  return [low, high];
}

/** -999 is seldom a score, and 0.5 is a threshold for probabilities only. */
function scale(found: Scores): Finding | undefined {
  const { grid, roles, options, rows, isCutAtHalf } = found;
  const asWritten = (score: number): number => directed(found, score);
  for (const [i, scores] of rows.scores.entries()) {
    const column = roles.scores[i];
    const name = columnName(grid, column);
    const range = rangeOf(scores);
    const mark = range.find((end) =>
      Math.abs(end) >= 99 && !options.notMissing?.includes(`${asWritten(end)}`) &&
      unknownMarks([end, ...rangeOf(scores, end)].map(asWritten)).includes(asWritten(end))
    );
    if (mark !== undefined) {
      const text = `${asWritten(mark)}`;
      const cell = { ...grid, at: rows.places[scores.indexOf(mark)], column };
      const reason = `${name} is ${text}, which looks like a mark for "unknown".`;
      const asScore = remedy("keep it as a score", "notMissing", [text]);
      return finding(cell, "mark-among-numbers", reason, leavingOut([text]), asScore);
    }
    const [low, high] = range.map(asWritten).sort((a, b) => a - b);
    if (!isCutAtHalf || (low >= -SLACK && high <= 1 + SLACK)) continue;
    return finding(
      grid,
      "scores-not-probabilities",
      `${name} runs from ${low} to ${high}, so it does not hold ` +
        "probabilities, and the usual threshold of 0.5 does not apply.",
      low < 0 && high > 0 && remedy("cut logits", "threshold", 0),
      low >= 0 && high > 50 && high <= 100 && remedy("cut percentages", "threshold", 50),
      remedy("choose where to cut", "threshold"),
      !roles.isComparison && remedy("let a rule choose", "choose", "youden", "f1", "recall>=0.95"),
    );
  }
}

/** A class's scores should be higher for its own samples than for the rest. */
function direction(found: Scores): Finding | undefined {
  const { grid, options, rows, labels, positive, scored, byName } = found;
  const isNamedOtherwise = byName !== undefined && byName !== positive;
  const areReversed = rows.scores.map((scores, i) => {
    const { size, z } = lead(found, scores, options.scores ? scored![i] : positive!);
    // A weak model, or a class of very few samples, falls a little behind by chance.
    return (size < -0.5 && z < -1.65) || z < -3.3 || (size < 0 && isNamedOtherwise);
  });
  const asLow = remedy("count low scores as positive", "lowerIsPositive", true);
  if (options.scores) {
    if (areReversed.filter(Boolean).length <= areReversed.length / 2) return;
    const reason = "the scores look reversed: most are lower for their own class than for the " +
      "rest. They may be distances or losses, or be matched to the wrong classes.";
    return finding(grid, "scores-reversed", reason, asLow, AS_THEY_ARE);
  }
  const fault = `scores look reversed: they are lower for ${quote(positive)} than for the rest.`;
  const model = areReversed.indexOf(true);
  if (model === 0) {
    const asOther = labels.length === 2 &&
      remedy("use them for the other class", "positive", scored![0]);
    return finding(grid, "scores-reversed", `the ${fault}`, asLow, asOther, AS_THEY_ARE);
  } else if (model > 0) {
    const reason = `the ${ordinal(model)} model's ${fault} Every model must give the score for ` +
      "the same class.";
    return finding(grid, "second-scores-reversed", reason, AS_THEY_ARE);
  }
}

/** How far a class's scores exceed the other samples': in standard deviations, and in standard errors. */
function lead(found: Scores, scores: Float64Array, label: Label): { size: number; z: number } {
  const { classes: [{ column, codes }], frequencies } = found.rows;
  const isOfClass = found.positions.get(column)!.map((one) => +(found.labels[one] === label));
  const origin = scores.find(Number.isFinite)!;
  let all = 0, own = 0, ownSum = 0, sum = 0, squares = 0;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row] - origin;
    if (Number.isNaN(score)) continue;
    const count = frequencies ? frequencies[row] : 1;
    const isOwn = isOfClass[codes[row]];
    all += count;
    sum += count * score;
    squares += count * score * score;
    own += isOwn * count;
    ownSum += isOwn * count * score;
  }
  const deviation = Math.sqrt(squares / all - (sum / all) ** 2);
  const size = (ownSum / own - (sum - ownSum) / (all - own)) / deviation;
  return { size, z: size * Math.sqrt(own * (all - own) / all) };
}

/**
 * Holds the scores against the classes that the file itself says were predicted. It notes where they
 * differ, and gives a doubt if the scores are high whichever class was predicted.
 */
function againstPredictions(found: Scores): Finding | undefined {
  const { grid, roles, options, rows, labels, positive, isCutAtHalf } = found;
  const answers = rows.classes[1] ?? labelsIn(rows, roles.witness);
  if (!answers) return;
  const said = classesIn(answers, found);
  const [implied] = choices(found, rows, found);
  const [scores] = rows.scores;
  const half = rangeOf(scores)[1] > 1 + SLACK ? 50 : 0.5;
  const [yes, no] = [0, 1].map(() => ({ low: Infinity, high: -Infinity, rows: 0, overHalf: 0 }));
  let differing = 0;
  for (let row = 0; row < said.length; row++) {
    if (labels[said[row]] === undefined) continue;
    if (said[row] !== implied[row]) differing++;
    const range = labels[said[row]] === positive ? yes : no;
    range.low = Math.min(range.low, scores[row]);
    range.high = Math.max(range.high, scores[row]);
    range.rows++;
    if (scores[row] >= half) range.overHalf++;
  }
  const code = "scores-contradict-predictions";
  const name = columnName(grid, answers.column);
  const fitsNoThreshold = !options.scores && no.high > yes.low;
  const areHigh = [yes, no].every((one) => one.overHalf > 2 / 3 * one.rows);
  if (fitsNoThreshold && yes.high > no.low && areHigh) {
    const reason = `the scores are high whichever class ${name} predicts. They seem to be the ` +
      `confidence in the predicted class, and not the score for ${quote(positive)}.`;
    const asConfidence = remedy("read them as that", "confidence", options.score);
    return finding(grid, code, reason, asConfidence, AS_THEY_ARE);
  }
  const isInOrder = !options.scores && (labels.length !== 2 || (!fitsNoThreshold && !isCutAtHalf));
  if (isInOrder || (differing === 0 && !fitsNoThreshold)) return;
  const isWitness = answers.column === roles.witness;
  const followed = isWitness ? `the scores, and not ${name}` : `${name}, and not the scores`;
  const extent = fitsNoThreshold ? "at any threshold" : `in ${counted(differing, "row")}`;
  const instead = isWitness &&
    remedy("evaluate the file's own predictions", "predicted", nameOrNumber(grid, answers.column));
  note(grid, code, `the matrix follows ${followed}. They differ ${extent}.`, instead);
}

/** Asks about confidences on two scales, and notes those that are missing or above 1. */
function doubtConfidence({ grid, roles, options, rows }: Scores, values: Float64Array): void {
  const { places, classes: [, { codes, texts }] } = rows;
  const name = columnName(grid, roles.confidence!);
  const answersWith = (test: (value: number) => boolean): Int32Array =>
    where(values.length, (row) => test(values[row]) && texts[codes[row]] !== NO_ANSWER);
  const gaps = answersWith(Number.isNaN);
  if (gaps.length > 0) {
    const reason = `${name} has no value (${counted(gaps.length, "row")} in all). Such answers ` +
      "count in every figure but calibration and accuracy against coverage.";
    note({ ...grid, at: places[gaps[0]] }, "missing-confidence", reason);
  }
  const large = answersWith((value) => value > 1 + SLACK);
  if (large.length === 0) return;
  // On a single scale, such as that of logits, the values from 1 to 2 are not rare.
  const shares = answersWith((value) => value > 0 && value < 1);
  const far = large.filter((row) => values[row] > 2);
  const isMixed = far.length > 0 && shares.length > 4 * (large.length - far.length);
  if (isMixed && !options.confidenceAboveOne) {
    const both = `${values[far[0]]} here and ${values[shares[0]]} in another row`;
    const reason = `${name} is ${both}, so it may mix percentages with shares of 1.`;
    const asPercent = remedy("read values above 1 as percentages", "confidenceAboveOne", "percent");
    const asWritten = remedy("use them as they are", "confidenceAboveOne", "keep");
    const cell = { ...grid, at: places[far[0]], column: roles.confidence };
    throw refusal(cell, "mixed-confidence", reason, asPercent, asWritten);
  }
  const value = values[large[0]];
  const reason = `${name} is ${value}, which counts as a higher confidence than 1 ` +
    `(${counted(large.length, "such row")} in all). If it is a percentage, write ${value}%.`;
  note({ ...grid, at: places[large[0]] }, "confidence-above-one", reason);
}
