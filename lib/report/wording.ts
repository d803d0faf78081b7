// How figures are written for people.
import type { Basis } from "../metrics/01_matrix.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import { fixed } from "../text/format.ts";

/** The samples behind a figure of a report. `report(cm)` has none, as it keeps four decimals. */
export function sizeOf(
  report: { basis: Basis; total: number; accuracyInterval?: Interval },
  count: number = report.total,
): number | undefined {
  if (!("dropped" in report || "group" in report)) return undefined;
  // A sum of weights says nothing of how many rows there are.
  if (report.basis === "weights") return 1000;
  // Rows in clusters are worth fewer samples.
  return count * ((report.accuracyInterval?.effectiveSize ?? report.total) / report.total);
}

/** For a figure that has no count of its own: a size whose decimals show its interval's width. */
export function sizeOfInterval({ low, high, withheld }: Interval): number {
  return withheld ? 1000 : 0.25 / (high - low) ** 2;
}

/** {@linkcode sizeOf} for one report. */
export type Sizer = (count: number) => number | undefined;

/**
 * The decimals that a sample supports: one more for a hundred times the samples, as that makes an
 * interval ten times narrower. A value gets more if it would look like exactly 0 or 1.
 */
export function decimals(size: number | undefined, value: number = 0): number {
  if (size === undefined) return 4;
  const isWhole = (digits: number): boolean => Number.isInteger(Number(fixed(value, digits)));
  let digits = size <= 100 ? 2 : size <= 10_000 ? 3 : 4;
  while (Math.abs(value) < 1 && isWhole(digits) && !isWhole(9)) digits++;
  return digits;
}

/** A figure for a table, from `size` samples. In a stored report, NaN has become null. */
export function figure(value: number | null, isUndefined: boolean = false, size?: number): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  return isUndefined ? `undefined (${value})` : fixed(value, decimals(size, value));
}

/** A difference, with as many decimals as it takes not to look like 0. Rounding dust is 0. */
export function fine(value: number | null): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  if (Math.abs(value) < 1e-15) return fixed(0);
  const text = fixed(value);
  return Number(text) !== 0 ? text : fixed(value, 1 - Math.floor(Math.log10(Math.abs(value))));
}

export function range({ low, high, withheld }: Interval, write = fixed): string {
  return withheld ? "withheld" : `${write(low)} to ${write(high)}`;
}

/** An interval with the decimals of its {@linkcode figure}. That of a 0/0 is left blank. */
export function rangeAt(interval: Interval | undefined, size: number | undefined): string {
  if (!interval || !Number.isFinite(interval.estimate)) return "";
  return range(
    interval,
    (end) => fixed(end, decimals(size, interval.estimate)).replace(/^-(?=[0.]+$)/, ""),
  );
}

/** An interval with its level: "95% interval 0.7093 to 0.9294". */
export function namedRange(interval: Interval, write = fixed): string {
  if (interval.withheld) return `no interval: ${interval.withheld}`;
  return `${Number((interval.level * 100).toPrecision(10))}% interval ${range(interval, write)}`;
}

/** A share for a sentence, with enough decimals to tell it from 0, from 1 and from `other`. */
export function percent(share: number, other: number = share, size?: number): string {
  const rivals = [0, 1, other].filter((rival) => Math.abs(rival - share) > 1e-12);
  const text = (value: number, digits: number): string => fixed(value * 100, digits);
  let digits = Math.min(1, decimals(size) - 2);
  while (digits < 10 && rivals.some((rival) => text(rival, digits) === text(share, digits))) {
    digits++;
  }
  return `${Number(text(share, digits))}%`;
}

/** The ends of an interval, as shares for a sentence. */
export function percents({ low, high }: Interval, size?: number): string[] {
  return [percent(low, high, size), percent(high, low, size)];
}

/** "a, b and c". */
export function listed(names: readonly string[]): string {
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

/** "p = 0.0312". */
export function pText(value: number): string {
  return value !== null && value < 0.0001 ? "p < 0.0001" : `p = ${figure(value)}`;
}
