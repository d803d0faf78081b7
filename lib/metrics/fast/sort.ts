// Sorting is nearly all the cost of a curve. This sort is several times as quick as the built-in one.
import type { Scored, Steps } from "../06_curves.ts";

export type Floats = Float32Array | Float64Array;

const DIGIT_BITS = 11, DIGIT_MASK = 2047;
const FEWEST_FOR_RADIX = 1000, MOST_FOR_INSERTION = 24;

/**
 * The tuned twin of `rankScores`, for samples that each count once. It sorts the positives and the
 * negatives apart, so that no score has to carry its class along, and then merges the two lists.
 * It writes the steps into `room`, and gives the position of the last.
 */
export function rankMany({ scores, isPositive }: Scored, room: Steps): number {
  // Until the merge, the room for the thresholds is free to sort in.
  const { thresholds, tp, fp } = room, copy = thresholds.subarray(1);
  const negatives = separate(scores, isPositive, copy), positives = scores.length - negatives;
  const no = sortScores(copy.subarray(0, negatives)), yes = sortScores(copy.subarray(negatives));
  let step = 0;
  for (let p = positives, n = negatives; p + n > 0;) {
    const a = p > 0 ? yes[p - 1] : 0, b = n > 0 ? no[n - 1] : 0;
    // Arithmetic in place of branches, which the processor would guess wrong half the time.
    const isYes = p > 0 && n > 0 ? +(a >= b) : +(p > 0), score = isYes * a + (1 - isYes) * b;
    step += +(score < thresholds[step]);
    p -= isYes;
    n -= 1 - isYes;
    thresholds[step] = score;
    tp[step] = positives - p;
    fp[step] = negatives - n;
  }
  return step;
}

/** Copies the negatives' scores to the front and the positives' to the back. Says where they meet. */
function separate(scores: ArrayLike<number>, isPositive: Uint8Array, copy: Floats): number {
  let front = 0, back = scores.length - 1;
  for (let i = 0; i < scores.length; i++) {
    // Writing to both ends and keeping one spares the processor a branch it cannot predict.
    copy[front] = copy[back] = scores[i];
    back -= isPositive[i];
    front += 1 - isPositive[i];
  }
  return front;
}

/**
 * Sorts scores upwards by their leading 32 bits, in three passes and with no comparisons. It
 * overwrites the list given, and may put the result in a `spare` one of the same length and type.
 */
export function sortScores(scores: Floats, spare: Floats = scores.slice()): Floats {
  if (scores.length < FEWEST_FOR_RADIX) return scores.slice().sort();
  const step = scores.BYTES_PER_ELEMENT / 4, starts = countDigits(wordsOf(scores), step);
  let from = scores, to = spare;
  for (let pass = 0; pass < 3; pass++) {
    distribute(from, to, pass * DIGIT_BITS, starts.subarray(pass << DIGIT_BITS));
    [from, to] = [to, from];
  }
  return step === 1 ? from : sortRuns(from as Float64Array);
}

/**
 * The positions of finite scores, from the highest score down. Tied scores keep their order. It can
 * work in two lists of the same length that are free for now.
 */
export function highestFirst(
  scores: ArrayLike<number>,
  keys: Float64Array = new Float64Array(scores.length),
  spare?: Float64Array,
): Int32Array {
  // Each negated score carries its position in place of its last bits. The bits of a negative
  // number sort backwards, so there the position is flipped.
  const words = wordsOf(keys), { length } = keys;
  const mask = -1 >>> Math.clz32(length), order = new Int32Array(length);
  for (let i = 0; i < length; i++) {
    keys[i] = 0 - scores[i];
    words[2 * i] = words[2 * i] & ~mask | (i ^ words[2 * i + 1] >> 31) & mask;
  }
  const bits = wordsOf(sortScores(keys, spare));
  for (let i = 0; i < length; i++) order[i] = (bits[2 * i] ^ bits[2 * i + 1] >> 31) & mask;
  // Only scores that differ in nothing but those bits can still be out of order.
  for (let start = 0, end = 1; start < length; start = end++) {
    const high = bits[2 * start + 1], low = bits[2 * start] | mask;
    let isSorted = true;
    for (; end < length && bits[2 * end + 1] === high && (bits[2 * end] | mask) === low; end++) {
      if (scores[order[end]] > scores[order[end - 1]]) isSorted = false;
    }
    if (!isSorted) order.subarray(start, end).sort((a, b) => scores[b] - scores[a]);
  }
  return order;
}

/** The bits of the floats. A float64 has two words, of which the second leads. */
function wordsOf({ buffer, byteOffset, byteLength }: Floats): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

/** Flips the sign bit, and for negative floats all bits, so that unsigned order is float order. */
function digitOf(bits: number, shift: number): number {
  return (bits ^ (bits >> 31 | 1 << 31)) >>> shift & DIGIT_MASK;
}

/** For each of the three digits and each of its values, where those scores start. */
function countDigits(words: Int32Array, step: number): Int32Array {
  const starts = new Int32Array(3 << DIGIT_BITS);
  for (let i = step - 1; i < words.length; i += step) {
    starts[digitOf(words[i], 0)]++;
    starts[1 << DIGIT_BITS | digitOf(words[i], DIGIT_BITS)]++;
    starts[2 << DIGIT_BITS | digitOf(words[i], 2 * DIGIT_BITS)]++;
  }
  for (let i = 0, sum = 0; i < starts.length; i++) {
    if ((i & DIGIT_MASK) === 0) sum = 0;
    const count = starts[i];
    starts[i] = sum;
    sum += count;
  }
  return starts;
}

function distribute(from: Floats, to: Floats, shift: number, starts: Int32Array): void {
  const words = wordsOf(from), step = from.BYTES_PER_ELEMENT / 4;
  for (let i = 0, word = step - 1; i < from.length; i++, word += step) {
    to[starts[digitOf(words[word], shift)]++] = from[i];
  }
}

/** Finishes each run of float64s that share their leading bits. Most runs are very short. */
function sortRuns(scores: Float64Array): Float64Array {
  const words = wordsOf(scores);
  for (let start = 0, end = 1; start < scores.length; start = end++) {
    let isSorted = true;
    for (; end < scores.length && words[2 * end + 1] === words[2 * start + 1]; end++) {
      if (scores[end] < scores[end - 1]) isSorted = false;
    }
    if (isSorted) continue;
    if (end - start > MOST_FOR_INSERTION) scores.subarray(start, end).sort();
    for (let i = start + 1; i < end; i++) {
      const score = scores[i];
      let place = i;
      for (; place > start && scores[place - 1] > score; place--) scores[place] = scores[place - 1];
      scores[place] = score;
    }
  }
  return scores;
}

/** Sorts positions by their keys, which are whole numbers below `keyCount`. Ties keep their order. */
export function sortedBy(order: Int32Array, keys: ArrayLike<number>, keyCount: number): Int32Array {
  const starts = new Int32Array(keyCount + 1), sorted = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) starts[keys[order[i]] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  for (let i = 0; i < order.length; i++) sorted[starts[keys[order[i]]]++] = order[i];
  return sorted;
}

/** The first of so many places at which a test holds, or else the last. Once true, it stays true. */
export function firstWhere(count: number, holds: (place: number) => boolean): number {
  let low = 0, high = count - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
