// Drawing samples with replacement, cell by cell rather than sample by sample. Tests hold the
// binomial distribution to SciPy's.
import type { TorchRandom } from "../../random/torch_random.ts";

/** Up to this count, picking a cell's samples one by one is quicker than a binomial draw. */
const SMALL_CELL = 5;

/**
 * A function that deals the samples into the cells again, each cell in proportion to its present
 * count. Its cost grows with the number of cells, not with the number of samples.
 */
export function resampler(counts: readonly number[], random: TorchRandom): () => number[] {
  const largeCells: number[] = [], cellOfSample: number[] = [];
  let total = 0;
  counts.forEach((count, cell) => {
    total += count;
    if (count > SMALL_CELL) largeCells.push(cell);
    else for (let i = 0; i < count; i++) cellOfSample.push(cell);
  });
  const zeros = counts.map(() => 0);

  return () => {
    const drawn = zeros.slice();
    let samplesLeft = total, countsLeft = total;
    for (const cell of largeCells) {
      drawn[cell] = binomial(samplesLeft, counts[cell] / countsLeft, random);
      samplesLeft -= drawn[cell];
      countsLeft -= counts[cell];
    }
    for (; samplesLeft > 0; samplesLeft--) {
      drawn[cellOfSample[unit(random) * cellOfSample.length | 0]]++;
    }
    return drawn;
  };
}

/** The successes in `trials` tries, in a time that does not grow with `trials`. */
export function binomial(trials: number, chance: number, random: TorchRandom): number {
  if (chance > 0.5) return trials - binomial(trials, 1 - chance, random);
  if (trials === 0 || chance === 0) return 0;
  return trials * chance < 30
    ? byInversion(trials, chance, random)
    : byRejection(trials, chance, random);
}

/** A number between 0 and 1, from a single draw. */
function unit(random: TorchRandom): number {
  return (random.nextUint32() + 0.5) / 2 ** 32;
}

/** Walks up from 0 successes until the probabilities have used up one random number. */
function byInversion(trials: number, chance: number, random: TorchRandom): number {
  const odds = chance / (1 - chance);
  let probability = Math.exp(trials * Math.log1p(-chance));
  let left = unit(random), successes = 0;
  while (left > probability && successes < trials) {
    left -= probability;
    successes++;
    probability *= odds * (trials - successes + 1) / successes;
  }
  return successes;
}

/** Transformed rejection with a squeeze; the constants are those of Hörmann's method BTRS. */
function byRejection(trials: number, chance: number, random: TorchRandom): number {
  const spread = Math.sqrt(trials * chance * (1 - chance));
  const b = 1.15 + 2.53 * spread;
  const a = -0.0873 + 0.0248 * b + 0.01 * chance;
  const mode = Math.floor((trials + 1) * chance);
  while (true) {
    const u = unit(random) - 0.5, v = unit(random);
    const toEdge = 0.5 - Math.abs(u);
    const k = Math.floor((2 * a / toEdge + b) * u + trials * chance + 0.5);
    if (k < 0 || k > trials) continue;
    if (toEdge >= 0.07 && v <= 0.92 - 4.2 / b) return k;
    const height = v * (2.83 + 5.1 / b) * spread / (a / (toEdge * toEdge) + b);
    const logRatioToMode = logFactorial(mode) + logFactorial(trials - mode) - logFactorial(k) -
      logFactorial(trials - k) + (k - mode) * Math.log(chance / (1 - chance));
    if (Math.log(height) <= logRatioToMode) return k;
  }
}

/** ln(n!), by Stirling's series from 10 on. */
function logFactorial(n: number): number {
  if (n < 10) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  return (n + 0.5) * Math.log(n) - n + Math.log(2 * Math.PI) / 2 + (1 / 12 - 1 / (360 * n * n)) / n;
}
