// Distributions, written out because lib/mod.ts has no dependencies. Tests hold them to SciPy.

/** The highest number in a range at which a test still holds, found by halving. */
export function lastWhere(holds: (value: number) => boolean, low: number, high: number): number {
  for (let halvings = 0; halvings < 60; halvings++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The z for which a standard normal value lies between −z and z with probability `level`. */
export function criticalZ(level: number): number {
  return lastWhere((z) => normalBetween(z) < level, 0, 9);
}

/** What takes the place of z in Student's t distribution, by Wallace's formula. */
export function criticalT(z: number, freedom: number): number {
  return Math.sqrt(
    freedom * Math.expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom),
  );
}

/** The chance that a standard normal value lies outside −z to z. */
export function chanceBeyond(z: number): number {
  if (z < 3) return 1 - normalBetween(z);
  // Far out, that subtraction would lose every digit. This is Laplace's continued fraction.
  let fraction = z;
  for (let depth = 60; depth > 0; depth--) fraction = z + depth / fraction;
  return Math.exp(-z * z / 2) * Math.sqrt(2 / Math.PI) / fraction;
}

/** P(−z < Z < z), from the series z + z³/3 + z⁵/(3·5) + …, whose terms never cancel. */
function normalBetween(z: number): number {
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; term *= z * z / odd, odd += 2) sum += term;
  return sum * Math.exp(-z * z / 2) * Math.sqrt(2 / Math.PI);
}

/** The chance that a fair coin gives counts that differ at least as much as `heads` and `tails`. */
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

/** The chance of at least so many successes. The terms are summed outwards from the largest. */
export function chanceOfAtLeast(successes: number, trials: number, chance: number): number {
  const mode = Math.min(trials, Math.floor((trials + 1) * chance)), odds = chance / (1 - chance);
  let tail = 0, all = 0;
  for (let k = mode, term = 1; term > 1e-20; k++) {
    all += term;
    if (k >= successes) tail += term;
    term *= odds * (trials - k) / (k + 1);
  }
  for (let k = mode - 1, term = 1; k >= 0 && term > 1e-20; k--) {
    term *= (k + 1) / (trials - k) / odds;
    all += term;
    if (k >= successes) tail += term;
  }
  return tail / all;
}
