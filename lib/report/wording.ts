// How figures are written for people.
import type { Interval } from "../metrics/11_intervals.ts";
import { fixed } from "../text/format.ts";

/** A figure for a table. In a stored report, NaN has become null. */
export function figure(value: number | null, isUndefined: boolean = false): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  return isUndefined ? `undefined (${value})` : fixed(value);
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

/** An interval with its level: "95% interval 0.7093 to 0.9294". */
export function namedRange(interval: Interval, write = fixed): string {
  if (interval.withheld) return `no interval: ${interval.withheld}`;
  return `${Number((interval.level * 100).toPrecision(10))}% interval ${range(interval, write)}`;
}

/** A share for a sentence, with enough decimals to tell it from 0, from 1 and from `other`. */
export function percent(share: number, other: number = share): string {
  const rivals = [0, 1, other].filter((rival) => Math.abs(rival - share) > 1e-12);
  const text = (value: number, digits: number): string => fixed(value * 100, digits);
  let digits = 1;
  while (digits < 10 && rivals.some((rival) => text(rival, digits) === text(share, digits))) {
    digits++;
  }
  return `${Number(text(share, digits))}%`;
}

/** The ends of an interval, as shares for a sentence. */
export function percents({ low, high }: Interval): string[] {
  return [percent(low, high), percent(high, low)];
}
