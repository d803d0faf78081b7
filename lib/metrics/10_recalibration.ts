// Chapter 10. Scores that cannot be believed can be mapped to ones that can. The isotonic method
// assumes only that a higher score never means a lower chance. The sigmoid method (Platt scaling)
// fits an S-curve, which has two numbers, so that few samples will do.
import { type BinaryScores, rank, type Ranking, type Steps } from "./06_curves.ts";
import { door, objectDoor } from "./checks/door.ts";
import { METHOD } from "./checks/rules.ts";
import { checkCalibrator, checkScores, readBinary } from "./checks/scores.ts";
import { firstWhere } from "./fast/sort.ts";
import type { Label } from "./label.ts";

/** A way from a model's scores to honest probabilities. Store it as JSON beside the model. */
export type Calibrator =
  & { formatVersion: 1; positive: Label }
  & (
    | { method: "isotonic"; scores: number[]; probabilities: number[] }
    | { method: "sigmoid"; slope: number; intercept: number }
  );

/**
 * Learns which probability each score really stands for. Give it samples that the model was not
 * trained on, and judge the result on yet others. `"sigmoid"` fits an S-curve and needs few
 * samples. `"isotonic"` fits any rising line and needs many. Both equal scikit-learn's.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { calibrate, fitCalibrator } from "@confusion/lab";
 *
 * const heldOut = { actual: [0, 1, 0, 1], scores: [0.1, 0.8, 0.9, 0.95], positive: 1 };
 * const calibrator = fitCalibrator({ ...heldOut, method: "isotonic" });
 * assertEquals(calibrate(calibrator, [0, 0.85, 1]), [0, 0.5, 1]);
 * ```
 */
export function fitCalibrator(
  input: BinaryScores & { method: "isotonic" | "sigmoid" },
): Calibrator {
  return objectDoor("fitCalibrator", arguments, () => {
    const samples = readBinary(input, [METHOD]), { positive } = samples, { method } = input;
    const ranking = rank(samples, "so there is nothing to learn. Give samples of both kinds.");
    return method === "isotonic"
      ? { formatVersion: 1, method, positive, ...fitIsotonic(ranking) }
      : { formatVersion: 1, method, positive, ...fitSigmoid(ranking) };
  });
}

/**
 * Turns scores into probabilities of the calibrator's positive class. An isotonic calibrator
 * interpolates, and gives a score beyond those that it has seen the value of the nearest.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { calibrate } from "@confusion/lab";
 *
 * const stored = '{"formatVersion":1,"method":"sigmoid","positive":1,"slope":4,"intercept":-3}';
 * assertEquals(calibrate(JSON.parse(stored), [0.75]), [0.5]);
 * ```
 */
export function calibrate(calibrator: Calibrator, scores: ArrayLike<number>): number[] {
  return door("calibrate", () => {
    checkCalibrator(calibrator);
    checkScores("scores", scores);
    return calibrator.method === "isotonic"
      ? Array.from(scores, (score) => onStaircase(calibrator, score))
      : Array.from(scores, (score) => onSCurve(calibrator, score));
  });
}

/** The corners of a line that never falls. */
interface Staircase {
  /** Rising. */
  scores: number[];
  /** The probability at each of those scores. */
  probabilities: number[];
}

/** Neighbouring scores that get one probability: their share of positives. */
type Pool = Record<"lowest" | "highest" | "positives" | "count", number>;

/** Walks down the scores, and pools a score with those above it whenever it does no worse. */
function fitIsotonic({ thresholds, tp, fp }: Steps): Staircase {
  const share = ({ positives, count }: Pool): number => positives / count;
  const pools: Pool[] = [];
  for (let i = 1; i < thresholds.length; i++) {
    const positives = tp[i] - tp[i - 1], count = positives + (fp[i] - fp[i - 1]);
    if (count === 0) continue; // a weight so small that it was lost in the running total
    const pool = { lowest: thresholds[i], highest: thresholds[i], positives, count };
    while (pools.length > 0 && share(pool) >= share(pools.at(-1)!)) {
      const above = pools.pop()!;
      pool.highest = above.highest;
      pool.positives += above.positives;
      pool.count += above.count;
    }
    pools.push(pool);
  }
  const corners = pools.reverse().flatMap((pool) =>
    [...new Set([pool.lowest, pool.highest])].map((score) => [score, share(pool)])
  );
  return { scores: corners.map(([x]) => x), probabilities: corners.map(([, y]) => y) };
}

/** Reads a score off the line, which is straight between its corners and level beyond its ends. */
function onStaircase({ scores, probabilities }: Staircase, score: number): number {
  const right = firstWhere(scores.length, (i) => scores[i] >= score), left = right - 1;
  if (right === 0 || score >= scores[right]) return probabilities[right];
  const along = (score - scores[left]) / (scores[right] - scores[left]);
  return probabilities[left] + along * (probabilities[right] - probabilities[left]);
}

/** The curve 1 / (1 + e^−(slope × score + intercept)). */
interface SCurve {
  /** How steeply the probability rises with the score. */
  slope: number;
  /** The log-odds at a score of 0. */
  intercept: number;
}

/** Reads a score off the curve. */
function onSCurve({ slope, intercept }: SCurve, score: number): number {
  const rise = slope === 0 ? 0 : slope * score; // 0 × Infinity would be NaN.
  return 1 / (1 + Math.exp(-(rise + intercept)));
}

/** At each distinct score `x`: how much lies there, and how much of that should be positive. */
type Points = Record<"x" | "count" | "target", Float64Array>;

/** The curve with the lowest log loss. */
function fitSigmoid({ thresholds, tp, fp, positives, negatives }: Ranking): SCurve {
  const last = thresholds.length - 1;
  // Platt aims a little short of 1 and of 0, so that a perfect ranking gives no endless slope.
  const high = (positives + 1) / (positives + 2), low = 1 / (negatives + 2);
  const each = (valueAt: (i: number) => number): Float64Array =>
    new Float64Array(last).map((_, i) => valueAt(i + 1));
  // The fit is done on scores from −1 to 1, whatever their own scale.
  const centre = thresholds[1] / 2 + thresholds[last] / 2, reach = thresholds[1] - centre || 1;
  const { slope, intercept } = descend({
    x: each((i) => (thresholds[i] - centre) / reach),
    count: each((i) => (tp[i] - tp[i - 1]) + (fp[i] - fp[i - 1])),
    target: each((i) => high * (tp[i] - tp[i - 1]) + low * (fp[i] - fp[i - 1])),
  });
  return { slope: slope / reach, intercept: intercept - slope * centre / reach };
}

/** Newton's method. A step that would raise the loss is halved until it does not. */
function descend(points: Points): SCurve {
  let curve = { slope: 0, intercept: 0 }, loss = lossOf(curve, points);
  for (let round = 0; round < 100; round++) {
    const step = newtonStep(curve, points), { slope, intercept } = curve, before = loss;
    for (let size = 1; size > 1e-6 && loss === before; size /= 2) {
      const next = {
        slope: slope + size * step.slope,
        intercept: intercept + size * step.intercept,
      };
      const nextLoss = lossOf(next, points);
      if (nextLoss < loss) [curve, loss] = [next, nextLoss];
    }
    if (before - loss <= 1e-15 * loss) break;
  }
  return curve;
}

function lossOf({ slope, intercept }: SCurve, { x, count, target }: Points): number {
  let loss = 0;
  for (let i = 0; i < x.length; i++) {
    const z = slope * x[i] + intercept;
    // The brackets hold ln(1 + e^z), in a form that cannot overflow.
    loss += count[i] * (Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))) - target[i] * z;
  }
  return loss;
}

/** The straight line that best fits what is left over, each point weighted by its variance. */
function newtonStep(curve: SCurve, { x, count, target }: Points): SCurve {
  let weights = 0, sumX = 0, sumXX = 0, missing = 0, missingX = 0;
  for (let i = 0; i < x.length; i++) {
    const chance = onSCurve(curve, x[i]);
    const weight = count[i] * chance * (1 - chance), gap = target[i] - count[i] * chance;
    weights += weight;
    sumX += weight * x[i];
    sumXX += weight * x[i] * x[i];
    missing += gap;
    missingX += gap * x[i];
  }
  const meanX = sumX / weights, spread = sumXX - meanX * sumX;
  const slope = spread > 0 ? (missingX - meanX * missing) / spread : 0;
  return { slope, intercept: missing / weights - slope * meanX };
}
