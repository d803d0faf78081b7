// What a report is made of. Sections give blocks, and a format only draws them. All text in a block
// is plain: escaping it is the format's job.
import type { Explanation } from "../metrics/05_explanations.ts";
import type { Calibration, CoverageCurve } from "../metrics/09_calibration.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import type { Label } from "../metrics/label.ts";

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
  /** The samples behind the areas, which decide their decimals. */
  size?: number;
  /** `chance` is what guessing would give as the area. */
  lines: { name: string; area: number; chance: number; x: number[]; y: number[] }[];
  /** Where the threshold lies on the only line. */
  mark?: { name: string; x: number; y: number };
}

/** What each chart is drawn from. lib/display/charts.ts has a function of the same name for each. */
export interface Charts {
  /** `promised` and `happened` name the axes: "score" and "share spam", say. `error` is the ECE. */
  reliability: Calibration & { promised: string; happened: string; error: string };
  coverage: CoverageCurve;
  /** Figures one under another. Without `domain` they are shares, from 0 to 1. */
  intervals: { title: string; rows: IntervalRow[]; domain?: number[]; digits?: number };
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

/** So that a block can be given as `condition && block`. */
type Optional = Block | false | undefined;

/** The blocks that apply. */
export function present(...blocks: Optional[]): Block[] {
  return blocks.filter((block): block is Block => Boolean(block));
}

/** Blocks under a heading, or without one. A section that has no blocks is left out. */
export function section(title?: string, ...blocks: Optional[]): Section {
  return { title, blocks: present(...blocks) };
}

export function table(rows: string[][], more?: Omit<Table, "kind" | "rows">): Table {
  return { kind: "table", rows, ...more };
}

export function fold(title: string, blocks: Block[], only?: Fold["only"]): Fold {
  return { kind: "fold", title, blocks, only };
}

export function paragraph(text: string, tone?: Paragraph["tone"]): Paragraph {
  return { kind: "paragraph", text, tone };
}

export function chart<Name extends keyof Charts>(name: Name, data: Charts[Name]): Chart<Name> {
  return { kind: "chart", name, data };
}

export function row(...blocks: Optional[]): Row {
  return { kind: "row", blocks: present(...blocks) };
}
