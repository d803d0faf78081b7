// The tuned twin of `rankScores`, and the thinning of a curve. It holds one sorted copy of the
// scores, and as much again if they have weights.
import type { Ranking, Scored, Steps } from "../06_curves.ts";
import { type Floats, sortScores } from "./sort.ts";

/** Memory that columns of one length and type share. Each ranking spoils the one before. */
export interface Scratch {
  scores?: Floats;
  amounts?: Float64Array;
}

/** The scores of the positives, or of the negatives, sorted upwards. */
interface Side {
  scores: Floats;
  /** The first of tied scores holds the amounts of them all. */
  amounts?: Float64Array;
}

const STEPS_IN_A_STRETCH = 2048;

/**
 * Sorts the positives and the negatives apart, so that no score has to carry its class along. It
 * gives nothing if a score is not finite, which costs no search: such scores sort to the ends.
 */
export function rankMany(
  samples: Scored & { scores: Floats },
  scratch: Scratch = {},
): Ranking | undefined {
  const { scores, isPositive, amounts } = samples;
  const copy = scratch.scores ??= scores instanceof Float32Array
    ? new Float32Array(scores.length)
    : new Float64Array(scores.length);
  const cut = separate(scores, isPositive, copy);
  const no: Side = { scores: sortScores(copy.subarray(0, cut)) };
  const yes: Side = { scores: sortScores(copy.subarray(cut)) };
  const ends = [no, yes].flatMap((side) => [side.scores[0] ?? 0, side.scores.at(-1) ?? 0]);
  if (!ends.every(Number.isFinite)) return undefined;
  if (amounts) {
    const sums = (scratch.amounts ??= new Float64Array(scores.length)).fill(0);
    no.amounts = sums.subarray(0, cut);
    yes.amounts = sums.subarray(cut);
    for (let i = 0; i < scores.length; i++) {
      const side = isPositive[i] ? yes : no;
      side.amounts![firstPlaceOf(scores[i], side.scores)] += amounts[i];
    }
  }
  return {
    positives: totalOf(yes),
    negatives: totalOf(no),
    stretches: { [Symbol.iterator]: () => stretchesOf(yes, no) },
  };
}

/** Copies the negatives' scores to the front and the positives' to the back. Says where they meet. */
function separate(scores: Floats, isPositive: Uint8Array, copy: Floats): number {
  let front = 0, back = scores.length - 1;
  for (let i = 0; i < scores.length; i++) {
    // Writing to both ends and keeping one spares the processor a branch it cannot predict.
    copy[front] = copy[back] = scores[i];
    back -= isPositive[i];
    front += 1 - isPositive[i];
  }
  return front;
}

/** The first place in an ascending list that holds at least a score, or else the last. */
export function firstPlaceOf(score: number, sorted: Floats): number {
  let low = 0, high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < score) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Added from the top, as the steps are, so that the last step equals it exactly. */
function totalOf({ scores, amounts }: Side): number {
  return amounts ? amounts.reduceRight((sum, amount) => sum + amount, 0) : scores.length;
}

/** A stretch in the making, and how many scores of each side are still to come. */
interface Walk extends Record<keyof Steps, Float64Array> {
  p: number;
  n: number;
}

function* stretchesOf(yes: Side, no: Side): Generator<Steps> {
  const p = yes.scores.length, n = no.scores.length;
  const room = Math.min(STEPS_IN_A_STRETCH, p + n) + 1;
  const [thresholds, tp, fp] = [0, 1, 2].map(() => new Float64Array(room));
  thresholds[0] = Infinity;
  const walk = { thresholds, tp, fp, p, n };
  while (walk.p + walk.n > 0) {
    const end = 1 +
      (yes.amounts ? mergeAmounts(yes, no, walk) : merge(yes.scores, no.scores, walk));
    yield {
      thresholds: thresholds.subarray(0, end),
      tp: tp.subarray(0, end),
      fp: fp.subarray(0, end),
    };
    for (const list of [thresholds, tp, fp]) list[0] = list[end - 1];
  }
}

/** Walks down both lists, always taking the higher score, until the stretch is full. */
function merge(positives: Floats, negatives: Floats, walk: Walk): number {
  const { thresholds, tp, fp } = walk;
  let { p, n } = walk, step = 0, previous = thresholds[0];
  while (p > 0 || n > 0) {
    const a = p > 0 ? positives[p - 1] : 0, b = n > 0 ? negatives[n - 1] : 0;
    // Arithmetic in place of branches, which the processor would guess wrong half the time.
    const takePositive = p === 0 ? 0 : n === 0 ? 1 : +(a >= b);
    const score = takePositive * a + (1 - takePositive) * b;
    const next = step + +(score !== previous);
    if (next === thresholds.length) break;
    step = next;
    p -= takePositive;
    n -= 1 - takePositive;
    thresholds[step] = previous = score;
    tp[step] = positives.length - p;
    fp[step] = negatives.length - n;
  }
  walk.p = p;
  walk.n = n;
  return step;
}

/** The same by weight. A score held only by samples of weight 0 makes no step. */
function mergeAmounts(yes: Side, no: Side, walk: Walk): number {
  const { thresholds, tp, fp } = walk;
  let step = 0;
  while (walk.p + walk.n > 0 && step + 1 < thresholds.length) {
    const score = Math.max(
      walk.p > 0 ? yes.scores[walk.p - 1] : -Infinity,
      walk.n > 0 ? no.scores[walk.n - 1] : -Infinity,
    );
    let found = 0, flagged = 0;
    while (walk.p > 0 && yes.scores[walk.p - 1] === score) found += yes.amounts![--walk.p];
    while (walk.n > 0 && no.scores[walk.n - 1] === score) flagged += no.amounts![--walk.n];
    if (found + flagged === 0) continue;
    thresholds[++step] = score;
    tp[step] = tp[step - 1] + found;
    fp[step] = fp[step - 1] + flagged;
  }
  return step;
}

/** Into how many bands each axis of a ROC curve is cut. */
const BANDS = 75;

type Step = [threshold: number, tp: number, fp: number];

/**
 * At most 604 steps that draw the same two curves as all of them. Wherever the steps stay in one
 * band of both axes, it keeps the first, the last, and those of lowest and highest precision.
 */
export function thin({ stretches, positives, negatives }: Ranking): Record<keyof Steps, number[]> {
  const bands: Record<"first" | "lowest" | "highest" | "last", Step>[] = [];
  const start: Step = [Infinity, 0, 0];
  let band = -1, lowest = 0, highest = 0;
  for (const { thresholds, tp, fp } of stretches) {
    const stepAt = (i: number): Step => [thresholds[i], tp[i], fp[i]];
    for (let i = 1; i < tp.length; i++) {
      const here = Math.floor(tp[i] / positives * BANDS) + Math.floor(fp[i] / negatives * BANDS);
      const precision = tp[i] / (tp[i] + fp[i]);
      if (here !== band) {
        if (band >= 0) bands[band].last = stepAt(i - 1);
        const first = stepAt(i);
        bands[band = here] = { first, lowest: first, highest: first, last: first };
        lowest = highest = precision;
      } else if (precision < lowest) {
        lowest = precision;
        bands[band].lowest = stepAt(i);
      } else if (precision > highest) {
        highest = precision;
        bands[band].highest = stepAt(i);
      }
    }
    if (band >= 0) bands[band].last = stepAt(tp.length - 1);
  }
  const kept = [start, ...bands.flatMap(Object.values) as Step[]];
  const steps = [...new Map(kept.map((step) => [step[0], step])).values()]
    .sort(([a], [b]) => b - a);
  const [thresholds, tp, fp] = [0, 1, 2].map((field) => steps.map((step) => step[field]));
  return { thresholds, tp, fp };
}
