import { assertAlmostEquals, assertEquals } from "@std/assert";
import * as lab from "@confusion/lab";

/** A stored case, or input that the types would refuse but a notebook lets through. */
// deno-lint-ignore no-explicit-any
export type Loose = any;

/** The library as a notebook sees it: without types. */
export const untyped: Loose = lab;

/** The cases of a file from tools/dev/make_metrics_fixtures.py, with null turned back into NaN. */
export function parseCases(text: string): Loose[] {
  return text.trim().split("\n").map((line) => JSON.parse(line, (_, value) => value ?? NaN));
}

/** Checks each case, and says which one failed. Fewer than `fewest` means a broken fixture. */
export function eachCase(cases: Loose[], fewest: number, check: (one: Loose) => void): void {
  assertEquals(cases.length >= fewest, true, `Only ${cases.length} cases`);
  for (const one of cases) {
    try {
      warningsOf(() => check(one));
    } catch (cause) {
      throw new Error(`Failed on ${JSON.stringify(one).slice(0, 600)}`, { cause });
    }
  }
}

/** Compares numbers, or lists of them. NaN equals NaN. */
export function assertClose(actual: Loose, expected: Loose, tolerance = 1e-12, what = ""): void {
  if (typeof expected === "number") return assertAlmostEquals(actual, expected, tolerance, what);
  assertEquals(actual.length, expected.length, `${what}: [${actual}] against [${expected}]`);
  expected.forEach((item: Loose, i: number) =>
    assertClose(actual[i], item, tolerance, `${what}[${i}]`)
  );
}

/** What `action` passes to console.warn. */
export function warningsOf(action: () => unknown): string[] {
  const original = console.warn, heard: string[] = [];
  console.warn = (message) => heard.push(message);
  try {
    action();
  } finally {
    console.warn = original;
  }
  return heard;
}

export function matrixOf(actual: lab.Label[], predicted: lab.Label[], options = {}) {
  return lab.confusionMatrix({ actual, predicted, ...options });
}

/** The matrix of the binary demo. */
export const BLOG = lab.ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);

/** Checks stored rates: the averages in the order given, then each class's own value. */
export function assertRates(counts: lab.Counts, one: Loose, averages: string[]): void {
  for (const [name, expected] of Object.entries(one.rates)) {
    const extra = name === "fBeta" ? { beta: one.beta } : {};
    const { zeroDivision } = one.options;
    const values = [
      ...averages.map((average) => ({ ...one.options, average })),
      ...one.over.map((positive: lab.Label) => ({ positive, zeroDivision })),
    ].map((options) => untyped[name](counts, { ...options, ...extra }));
    assertClose(values, expected, 1e-12, name);
  }
}

/** Seeded picks from the values. */
export function draw<T>(values: T[], length: number, seed: number): T[] {
  const random = new lab.TorchRandom(seed);
  return Array.from({ length }, () => values[random.nextUint32() % values.length]);
}

/** 0, 1, 2, … without `count` itself. */
export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}
