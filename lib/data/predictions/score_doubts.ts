// Scores that are for the wrong class, or on another scale, give figures that look plausible.
import { unknownMarks } from "../../dataset/lookalikes.ts";
import type { Remedy } from "../findings.ts";
import { columnName, nameOrNumber, note, Objections, type Remark } from "../reader/grid.ts";
import { ordinal, quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { isComparison, type Job, present } from "./columns.ts";
import { choices, type Plan } from "./results.ts";
import { frequenciesOf, NO_ANSWER, type Rows } from "./rows.ts";
import { where } from "./tally.ts";

/** Rounding and half-precision leave a probability a little outside 0 to 1. */
const SLACK = 0.01;

const AS_THEY_ARE: Remedy = {
  purpose: "use them as they are",
  option: "higherIsPositive",
  values: [true],
};

/** Refuses scores that do not seem to be what they were taken for. `isCutAtHalf` by default. */
export function doubtScores(job: Job, rows: Rows, plan: Plan, isCutAtHalf: boolean): void {
  const { grid, roles, options } = job, objections = new Objections(grid);
  if (roles.confidence !== undefined) checkConfidence(job, rows);
  if (!plan.scored) return;
  const isAffirmed = options.lowerIsPositive || options.higherIsPositive;
  const asConfidence = againstPredictions(job, rows, plan, isCutAtHalf);
  const ofScale = scale(job, rows, isCutAtHalf);
  // A mark or a confidence among the scores says nothing of their direction.
  const doubts = ofScale?.code === "mark-among-numbers"
    ? [ofScale]
    : isAffirmed
    ? [ofScale]
    : asConfidence
    ? [asConfidence]
    : [direction(job, rows, plan), ofScale];
  for (const doubt of doubts) if (doubt) objections.add(doubt);
  objections.raise();
  if (plan.named === undefined || plan.named === plan.positive) return;
  note(grid, {
    code: "score-for-another-class",
    reason:
      `by its name, ${columnName(grid, roles.scores[0])} is the score for ${
        quote(plan.named)
      }, but it ` +
      `was used for ${quote(plan.positive)}.`,
  });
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
function scale(
  { grid, roles, options }: Job,
  rows: Rows,
  isCutAtHalf: boolean,
): Remark | undefined {
  const asWritten = (score: number): number => options.lowerIsPositive ? 0 - score : score;
  for (const column of present(...roles.scores, ...roles.rivals)) {
    const scores = rows.numbers.get(column)!, range = rangeOf(scores);
    const [low, high] = range.map(asWritten).sort((a, b) => a - b);
    const mark = range.find((end) =>
      Math.abs(end) >= 99 && !options.notMissing?.includes(`${asWritten(end)}`) &&
      unknownMarks([end, ...rangeOf(scores, end)].map(asWritten)).includes(asWritten(end))
    );
    if (mark !== undefined) {
      const values = [[`${asWritten(mark)}`]];
      return {
        code: "mark-among-numbers",
        at: rows.places[scores.indexOf(mark)],
        column,
        reason: `${columnName(grid, column)} is ${values}, which looks like a mark for "unknown".`,
        remedies: [
          { purpose: "leave those out", option: "missing", values, also: { dropMissing: true } },
          { purpose: "keep it as a score", option: "notMissing", values },
        ],
      };
    }
    if (!isCutAtHalf || (low >= -SLACK && high <= 1 + SLACK)) continue;
    const option = "threshold";
    return {
      code: "scores-not-probabilities",
      reason: `${columnName(grid, column)} runs from ${low} to ${high}, so it does not hold ` +
        "probabilities, and the usual threshold of 0.5 does not apply.",
      remedies: [
        ...low < 0 && high > 0 ? [{ purpose: "cut logits", option, values: [0] }] : [],
        ...low >= 0 && high > 50 && high <= 100
          ? [{ purpose: "cut percentages", option, values: [50] }]
          : [],
        { purpose: "choose where to cut", option },
        ...!isComparison(roles)
          ? [{
            purpose: "let a rule choose",
            option: "choose",
            values: ["youden", "f1", "recall>=0.95"],
          }]
          : [],
      ],
    };
  }
}

/** A class's scores should be higher for its own samples than for the rest. */
function direction(
  job: Job,
  rows: Rows,
  { labels, positive, scored, named, positions }: Plan,
): Remark | undefined {
  const { roles } = job, isSingle = roles.scores.length === 1;
  const isNamedOtherwise = named !== undefined && named !== positive;
  const isReversed = (column: number, i: number): boolean => {
    const own = labels.indexOf(isSingle ? positive! : scored![i]);
    const { size, z } = lead(
      rows.numbers.get(column)!,
      positions.get(roles.actual)!,
      own,
      frequenciesOf(job, rows),
    );
    // A weak model, or a class of very few samples, falls a little behind by chance.
    return (size < -0.5 && z < -1.65) || z < -3.3 || (size < 0 && isNamedOtherwise);
  };
  if (roles.scores.filter(isReversed).length > roles.scores.length / 2) {
    const others = labels.filter((label) => label !== positive);
    return {
      code: "scores-reversed",
      reason: isSingle
        ? `the scores look reversed: they are lower for ${quote(positive)} than for the rest.`
        : "the scores look reversed: most are lower for their own class than for the rest. They " +
          "may be distances or losses, or be matched to the wrong classes.",
      remedies: [
        { purpose: "count low scores as positive", option: "lowerIsPositive", values: [true] },
        ...isSingle && others.length === 1
          ? [{ purpose: "use them for the other class", option: "positive", values: others }]
          : [],
        AS_THEY_ARE,
      ],
    };
  }
  const model = 1 + roles.rivals.findIndex((column) => isReversed(column, 0));
  if (model === 0) return;
  const reason = `the ${ordinal(model)} model's scores look reversed: they are lower for ` +
    `${quote(positive)} than for the rest. Every model must give the score for the same class.`;
  return { code: "second-scores-reversed", reason, remedies: [AS_THEY_ARE] };
}

/** How far a class's scores exceed the other samples': in standard deviations, and in standard errors. */
function lead(
  scores: Float64Array,
  actual: Int32Array,
  label: number,
  counts?: Float64Array,
): { size: number; z: number } {
  const origin = scores.find(Number.isFinite)!;
  let all = 0, own = 0, ownSum = 0, sum = 0, squares = 0;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row] - origin,
      count = counts ? counts[row] : 1,
      isOwn = +(actual[row] === label);
    if (Number.isNaN(score)) continue;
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
function againstPredictions(
  job: Job,
  rows: Rows,
  plan: Plan,
  isCutAtHalf: boolean,
): Remark | undefined {
  const { grid, roles, options } = job,
    { labels, positive } = plan,
    isSingle = roles.scores.length === 1;
  const column = roles.predicted ?? roles.witness, said = plan.positions.get(column!);
  if (!said) return;
  const scores = rows.numbers.get(roles.scores[0])!, implied = choices(rows, roles.scores, plan);
  const half = scores.some((score) => score > 1 + SLACK) ? 50 : 0.5;
  const [yes, no] = [0, 1].map(() => ({ low: Infinity, high: -Infinity, rows: 0, overHalf: 0 }));
  let differing = 0;
  said.forEach((position, row) => {
    if (labels[position] === undefined) return;
    if (position !== implied[row]) differing++;
    const range = labels[position] === positive ? yes : no;
    range.low = Math.min(range.low, scores[row]);
    range.high = Math.max(range.high, scores[row]);
    range.rows++;
    if (scores[row] >= half) range.overHalf++;
  });
  const code = "scores-contradict-predictions", name = columnName(grid, column!);
  const fitsNoThreshold = isSingle && no.high > yes.low;
  if (
    fitsNoThreshold && yes.high > no.low &&
    [yes, no].every((one) => one.overHalf > 2 / 3 * one.rows)
  ) {
    return {
      code,
      reason: `the scores are high whichever class ${name} predicts. They seem to be the ` +
        `confidence in the predicted class, and not the score for ${quote(positive)}.`,
      remedies: [
        { purpose: "read them as that", option: "confidence", values: [options.score] },
        AS_THEY_ARE,
      ],
    };
  }
  const isInOrder = isSingle && (labels.length !== 2 || (!fitsNoThreshold && !isCutAtHalf));
  if (isInOrder || (differing === 0 && !fitsNoThreshold)) return;
  const values = [nameOrNumber(grid, column!)], isOwn = roles.predicted !== undefined;
  note(grid, {
    code,
    reason:
      `the matrix follows ${isOwn ? name : "the scores"}, and not ${
        isOwn ? "the scores" : name
      }. They differ ` +
      `${fitsNoThreshold ? "at any threshold" : `in ${counted(differing, "row")}`}.`,
    remedies: isOwn
      ? []
      : [{ purpose: "evaluate the file's own predictions", option: "predicted", values }],
  });
}

function checkConfidence({ grid, roles }: Job, { labels, numbers, places }: Rows): void {
  const values = numbers.get(roles.confidence!)!, name = columnName(grid, roles.confidence!);
  const { codes, texts } = labels.get(roles.predicted!)!;
  const answersWith = (test: (value: number) => boolean): Int32Array =>
    where(values.length, (row) => test(values[row]) && texts[codes[row]] !== NO_ANSWER);
  const gaps = answersWith(Number.isNaN), large = answersWith((value) => value > 1 + SLACK);
  if (gaps.length > 0) {
    note(grid, {
      code: "missing-confidence",
      at: places[gaps[0]],
      reason: `${name} has no value (${counted(gaps.length, "row")} in all). Such answers count ` +
        "in every figure but calibration and accuracy against coverage.",
    });
  }
  if (large.length > 0) {
    const value = values[large[0]];
    note(grid, {
      code: "confidence-above-one",
      at: places[large[0]],
      reason: `${name} is ${value}, which counts as a higher confidence than 1 ` +
        `(${counted(large.length, "such row")} in all). If it is a percentage, write ${value}%.`,
    });
  }
}
