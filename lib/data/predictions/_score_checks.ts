// Scores that are for the wrong class, or on another scale, give figures that look plausible.
import { type Label, scoreColumn } from "../../metrics/mod.ts";
import { counted, quote } from "../wording.ts";
import type { Remedy } from "../findings.ts";
import { columnName, type Grid, nameOrNumber, note } from "../reader/grid.ts";
import { type Plan, predictedLabels } from "./_assemble.ts";
import { NO_ANSWER } from "./_coder.ts";
import type { Roles } from "./_columns.ts";
import type { Samples } from "./_samples.ts";
import type { PredictionSet } from "./types.ts";

/** Rounding and half-precision leave a probability a little outside 0 to 1. */
const SLACK = 0.01;

/** Adds a note for each sign that the scores are not what they were taken for. */
export function checkScores(
  grid: Grid,
  samples: Samples,
  plan: Plan,
  { score, scores, rivalScores }: PredictionSet,
  isCutAtHalf: boolean,
): void {
  const { roles, labels, positive, ofColumns } = plan;
  if (roles.confidence !== undefined) checkConfidence(grid, samples, roles);
  if (!score && !scores) return;
  if (rivalScores && lead(rivalScores, score!.actual, positive!) < -0.5) {
    const reason =
      `the second file's scores look reversed: they are lower for ${quote(positive)} ` +
      "than for the rest. Both columns must be the score for the same class.";
    note(grid, { code: "second-scores-reversed", reason });
  }
  const values = samples.numbers.get(roles.scores[0])!;
  if (isCutAtHalf && values.some((value) => value < -SLACK || value > 1 + SLACK)) {
    note(grid, {
      code: "scores-not-probabilities",
      reason: "some scores lie outside 0 to 1, yet they were cut at 0.5.",
      remedies: [
        { purpose: "cut logits", option: "threshold", values: [0] },
        { purpose: "cut percentages without a % sign", option: "threshold", values: [50] },
      ],
    });
  }

  // Scores that fit the file's predictions neither way round are no score for either class.
  if (noteContradiction(grid, samples, plan, isCutAtHalf) === "either way") return;
  const leads = score
    ? [lead(score.scores as Float64Array, score.actual, positive!)]
    : ofColumns!.map((label, i) => lead(scoreColumn(scores!, i), scores!.actual, label));
  if (leads.filter((one) => one < -0.5).length > leads.length / 2) {
    const others = labels!.filter((label) => label !== positive);
    note(grid, {
      code: "scores-reversed",
      reason: score
        ? `the scores look reversed: they are lower for ${quote(positive)} than for the rest.`
        : "the scores look reversed: most are lower for their own class than for the rest. They " +
          "may be distances or losses, or be matched to the wrong classes.",
      remedies: score && others.length === 1
        ? [{ purpose: "use them for the other class", option: "positive", values: others }]
        : [],
    });
  }
}

function checkConfidence(grid: Grid, { labels, numbers, places }: Samples, roles: Roles): void {
  const values = numbers.get(roles.confidence!)!, name = columnName(grid, roles.confidence!);
  const { codes, texts } = labels.get(roles.predicted!)!;
  const answered = places.map((_, row) => row).filter((row) => texts[codes[row]] !== NO_ANSWER);
  const gaps = answered.filter((row) => Number.isNaN(values[row]));
  if (gaps.length > 0) {
    note(grid, {
      code: "missing-confidence",
      at: places[gaps[0]],
      reason: `${name} has no value (${counted(gaps.length, "row")} in all). Such answers count ` +
        "in every figure but calibration and accuracy against coverage.",
    });
  }
  const large = answered.filter((row) => values[row] > 1 + SLACK);
  if (large.length > 0) {
    const value = values[large[0]];
    note(grid, {
      code: "confidence-above-one",
      at: places[large[0]],
      reason: `${name} is ${value}, which counts as surer than 1 ` +
        `(${counted(large.length, "such row")} in all). If it is a percentage, write ${value}%.`,
    });
  }
}

/** By how many standard deviations a class's scores exceed those of the other samples. */
function lead(scores: Float64Array, actual: ArrayLike<Label>, label: Label): number {
  let own = 0, ownSum = 0, sum = 0, squares = 0;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row] - scores[0];
    sum += score;
    squares += score ** 2;
    if (actual[row] !== label) continue;
    own++;
    ownSum += score;
  }
  const deviation = Math.sqrt(squares / scores.length - (sum / scores.length) ** 2);
  return (ownSum / own - (sum - ownSum) / (scores.length - own)) / deviation;
}

/** Holds the scores against the classes that the file itself says were predicted. */
function noteContradiction(
  grid: Grid,
  samples: Samples,
  plan: Plan,
  isCutAtHalf: boolean,
): "either way" | undefined {
  const { roles, labels, positive, labelOf } = plan;
  const column = roles.predicted ?? roles.witness;
  const coded = samples.witness ?? samples.labels.get(column!);
  const isBinary = roles.scores.length === 1;
  if (!coded || (isBinary && labels!.length !== 2)) return;
  const known = new Set(labels);
  const said = coded.texts.map(labelOf).map((label) => known.has(label) ? label : undefined);
  const scores = samples.numbers.get(roles.scores[0])!;
  const implied = predictedLabels(samples, { threshold: 0.5, ...plan });
  const [yes, no] = [0, 1].map(() => ({ low: Infinity, high: -Infinity }));
  let differing = 0;
  coded.codes.forEach((code, row) => {
    if (said[code] === undefined) return;
    if (said[code] !== implied[row]) differing++;
    const range = said[code] === positive ? yes : no;
    range.low = Math.min(range.low, scores[row]);
    range.high = Math.max(range.high, scores[row]);
  });
  const fitsNoThreshold = isBinary && no.high > yes.low;
  if (!fitsNoThreshold && (differing === 0 || (isBinary && !isCutAtHalf))) return;
  const remedies: Remedy[] = [];
  if (fitsNoThreshold) {
    const values = [nameOrNumber(grid, roles.scores[0])];
    remedies.push({ purpose: "read them as that and not as scores", option: "confidence", values });
  }
  if (roles.predicted === undefined) {
    const values = [nameOrNumber(grid, column!)];
    remedies.push({ purpose: "judge the file's own predictions", option: "predicted", values });
  }
  note(grid, {
    code: "scores-contradict-predictions",
    reason: `the scores contradict the predictions in ${columnName(grid, column!)}` +
      (fitsNoThreshold
        ? `, at any threshold. They may be the confidence in the predicted class, and not the ` +
          `score for ${quote(positive)}.`
        : ` in ${counted(differing, "row")}.`),
    remedies,
  });
  if (fitsNoThreshold && yes.high > no.low) return "either way";
}
