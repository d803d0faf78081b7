// Two distributions, written out because lib/mod.ts has no dependencies. Tests hold them to SciPy.

/** The z for which a standard normal value lies between −z and z with probability `level`. */
export function criticalZ(level: number): number {
  let low = 0, high = 9;
  for (let halvings = 0; halvings < 60; halvings++) {
    const middle = (low + high) / 2;
    if (normalBetween(middle) < level) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** P(−z < Z < z), from the series z + z³/3 + z⁵/(3·5) + …, whose terms never cancel. */
function normalBetween(z: number): number {
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; term *= z * z / odd, odd += 2) sum += term;
  return sum * Math.exp(-z * z / 2) * Math.sqrt(2 / Math.PI);
}

/** The chance that tosses of a fair coin split at least as unevenly as `heads` and `tails`. */
export function twoSidedCoinTest(heads: number, tails: number): number {
  const tosses = heads + tails, rarer = Math.min(heads, tails);
  // Beyond 40 standard deviations the terms are too small for a float64.
  const first = Math.max(0, Math.floor(tosses / 2 - 20 * Math.sqrt(tosses)));
  let ways = 2 ** -700; // in proportion to "tosses choose k"; starts small, to have room to grow
  let tail = 0, all = 0;
  for (let k = first; 2 * k <= tosses; k++) {
    const bothSides = 2 * k === tosses ? ways : 2 * ways;
    all += bothSides;
    if (k <= rarer) tail += bothSides;
    ways = ways * (tosses - k) / (k + 1);
  }
  return tail / all;
}
