// Sorting is all the cost of a curve.

/** V8 slows a loop tenfold once it has met more than four kinds of array, so the loops get two. */
export type Floats = Float32Array | Float64Array;

const DIGIT_BITS = 11, DIGIT_MASK = 2047;
const FEWEST_FOR_RADIX = 1000, MOST_FOR_INSERTION = 24;

/**
 * Sorts scores upwards, with NaN at an end, by their leading 32 bits: in three passes, and with no
 * comparisons. It overwrites the array given, so use only the one returned.
 */
export function sortScores(scores: Floats): Floats {
  if (scores.length < FEWEST_FOR_RADIX) return scores.sort();
  const step = scores.BYTES_PER_ELEMENT / 4, starts = countDigits(wordsOf(scores), step);
  let from = scores, to: Floats = new (step === 1 ? Float32Array : Float64Array)(scores.length);
  for (let pass = 0; pass < 3; pass++) {
    distribute(from, to, step, pass * DIGIT_BITS, starts.subarray(pass << DIGIT_BITS));
    [from, to] = [to, from];
  }
  return step === 1 ? from : sortRuns(from as Float64Array);
}

/** The rows from the lowest finite score to the highest, and their scores. */
export function orderOf(scores: ArrayLike<number>): { order: Int32Array; sorted: Float64Array } {
  // Each score carries its row in place of its last bits, so that sorting scores sorts the rows.
  const keys = new Float64Array(scores), words = wordsOf(keys), { length } = keys;
  const mask = -1 >>> Math.clz32(length), order = new Int32Array(length);
  for (let row = 0; row < length; row++) words[2 * row] = words[2 * row] & ~mask | row;
  const sorted = sortScores(keys) as Float64Array, bits = wordsOf(sorted);
  for (let i = 0; i < length; i++) order[i] = bits[2 * i] & mask;
  // Only scores that differ in nothing but those bits can still be out of order.
  for (let start = 0, end = 0; start < length; start = end) {
    const high = bits[2 * start + 1], low = bits[2 * start] | mask;
    let isSorted = true;
    for (; end < length && bits[2 * end + 1] === high && (bits[2 * end] | mask) === low; end++) {
      sorted[end] = scores[order[end]];
      if (end > start && sorted[end] < sorted[end - 1]) isSorted = false;
    }
    if (isSorted) continue;
    order.subarray(start, end).sort((a, b) => scores[a] - scores[b]);
    sorted.subarray(start, end).sort();
  }
  return { order, sorted };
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

function distribute(
  from: Floats,
  to: Floats,
  step: number,
  shift: number,
  starts: Int32Array,
): void {
  const words = wordsOf(from);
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
