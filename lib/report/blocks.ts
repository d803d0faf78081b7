// What a report is made of. Sections give blocks, and a format only draws them. All text in a block
// is plain: escaping it is the format's job.
import {
  type Calibration,
  type CoverageCurve,
  type Explanation,
  fixed,
  type Interval,
  type Label,
} from "../metrics/mod.ts";

export interface Paragraph {
  kind: "paragraph";
  /** Each line is a paragraph, or in a callout an item. */
  text: string;
  tone?: "lead" | "aside" | "inform" | "caution";
}

export interface Table {
  kind: "table";
  /** What a link within a page calls it. */
  id?: string;
  title?: string;
  /** The headings first. */
  rows: string[][];
  /** The columns of words, which start at the left. By default only the first. */
  words?: number[];
  footer?: string;
  /** How many rows stand above a rule, under which the rest sum them up. */
  ruleAbove?: number;
  /** A column of shares, which a format may also draw as bars. */
  bars?: number;
}

export interface Matrix {
  kind: "matrix";
  labels: readonly Label[];
  counts: readonly (readonly number[])[];
  positive?: Label;
  /** The cells that lead to a table, by that table's `id`. */
  links?: { id: string; row: number; column: number }[];
}

export interface Plot {
  kind: "plot";
  curve: "roc" | "precisionRecall";
  /** `chance` is what guessing would give as the area. */
  lines: { name: string; area: number; chance: number; x: number[]; y: number[] }[];
}

/** What each chart is drawn from. lib/display/charts.ts has a function of the same name for each. */
export interface Charts {
  /** `promised` and `happened` name the axes: "score" and "share spam", say. */
  reliability: Calibration & { promised: string; happened: string };
  coverage: CoverageCurve;
  /** Figures one under another. Without `domain` they are shares, from 0 to 1. */
  intervals: { title: string; rows: IntervalRow[]; domain?: number[] };
}

export type IntervalRow = Partial<Interval> & { name: string; estimate: number };

/** A picture of figures that a table also gives, so text and Markdown leave it out. */
export interface Chart<Name extends keyof Charts = keyof Charts> {
  kind: "chart";
  name: Name;
  data: Charts[Name];
}

/** Blocks that stand next to each other where there is room. */
export interface Row {
  kind: "row";
  blocks: Block[];
}

/** Detail that a page keeps folded away. */
export interface Fold {
  kind: "fold";
  title: string;
  blocks: Block[];
  /** The formats that have room for it, if not all do. */
  only?: ("markdown" | "html")[];
}

export interface Working {
  kind: "working";
  explanation: Explanation;
}

export type Block = Paragraph | Table | Matrix | Plot | Chart | Row | Fold | Working;

/** Blocks under a heading. */
export interface Section {
  title?: string;
  blocks: Block[];
}

/** The blocks that apply, so that one can be given as `condition && block`. */
export function present(...blocks: (Block | false | undefined)[]): Block[] {
  return blocks.filter((block): block is Block => Boolean(block));
}

export function paragraph(text: string, tone?: Paragraph["tone"]): Paragraph {
  return { kind: "paragraph", text, tone };
}

export function chart<Name extends keyof Charts>(name: Name, data: Charts[Name]): Chart<Name> {
  return { kind: "chart", name, data };
}

export function row(...blocks: (Block | false | undefined)[]): Row {
  return { kind: "row", blocks: present(...blocks) };
}

// How figures are written in blocks.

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
