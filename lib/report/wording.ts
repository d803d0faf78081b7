// How figures are written for people.
import type { Basis } from "../metrics/01_matrix.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import { counted, fixed } from "../text/format.ts";

/** A report, as far as it decides the decimals of its figures. */
type Sized = { basis: Basis; total: number; accuracyInterval?: Interval };

/** Whether a report came from `evaluate`, as all of the rows or as a group, and not from `report`. */
export function isEvaluation(report: object): boolean {
  return "dropped" in report || "group" in report;
}

/** The samples behind a figure of an evaluation. All else has none, and keeps four decimals. */
export function sizeOf(report: Sized | undefined, count?: number): number | undefined {
  if (!report || !isEvaluation(report)) return undefined;
  const { basis, total, accuracyInterval } = report;
  // A sum of weights says nothing of how many rows there are.
  if (basis === "weights") return 1000;
  // Rows in clusters are worth fewer samples.
  return (count ?? total) * ((accuracyInterval?.effectiveSize ?? total) / total);
}

/** For a figure that has no count of its own: a size whose decimals show its interval's width. */
export function sizeOfInterval({ low, high, withheld }: Interval): number {
  return withheld ? 1000 : 0.25 / (high - low) ** 2;
}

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
export function figure(value: number | null, size?: number, isUndefined: boolean = false): string {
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
export function rangeAt(interval: Interval, size: number | undefined): string {
  if (!Number.isFinite(interval.estimate)) return "";
  const digits = decimals(size, interval.estimate);
  return range(interval, (end) => fixed(end, digits).replace(/^-(?=[0.]+$)/, ""));
}

/** An interval with its level: "95% interval 0.7093 to 0.9294". */
export function namedRange(interval: Interval, write = fixed): string {
  if (interval.withheld) return `no interval: ${interval.withheld}`;
  return `${Number((interval.level * 100).toPrecision(10))}% interval ${range(interval, write)}`;
}

/** A share for a sentence, with enough decimals to tell it from 0, from 1 and from `other`. */
export function percent(share: number, size?: number, other: number = share): string {
  const rivals = [0, 1, other].filter((rival) => Math.abs(rival - share) > 1e-12);
  const text = (value: number, digits: number): string => fixed(value * 100, digits);
  let digits = Math.min(1, decimals(size) - 2);
  while (digits < 10 && rivals.some((rival) => text(rival, digits) === text(share, digits))) {
    digits++;
  }
  return `${Number(text(share, digits))}%`;
}

/** What follows a share in a sentence, if it has an interval: " (95% interval 71% to 93%)". */
export function within(interval: Interval | undefined, size?: number): string {
  if (!interval || interval.withheld) return "";
  return ` (95% interval ${percents(interval.low, interval.high, size).join(" to ")})`;
}

/** Two shares for one sentence, each with enough decimals to tell it from the other. */
export function percents(one: number, other: number, size?: number): string[] {
  return [percent(one, size, other), percent(other, size, one)];
}

/** "3 samples", or "3 pixels". */
export function samplesText(count: number, basis: Basis = "samples"): string {
  return counted(count, basis.slice(0, -1));
}

/** "a, b and c". */
export function listed(names: readonly string[]): string {
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

/** "p = 0.0312". */
export function pText(value: number): string {
  return value !== null && value < 0.0001 ? "p < 0.0001" : `p = ${figure(value)}`;
}
