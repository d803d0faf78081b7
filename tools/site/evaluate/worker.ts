// The Worker: the steps from files to a report. It keeps what it has read between thresholds.
import { expose } from "comlink";
import { judge } from "../../../lib/cli/judge.ts";
import { type Finding, InputError, OptionError, remedy } from "../../../lib/data/findings.ts";
import type { Predictions } from "../../../lib/data/mod.ts";
import { forReader } from "../../../lib/data/options.ts";
import { type Preview, preview } from "../../../lib/data/predictions/preview.ts";
import { documentOf } from "../../../lib/display/document.ts";
import { bytesOf } from "../../../lib/host/files.ts";
import { precision, recall } from "../../../lib/metrics/02_rates.ts";
import type { Label } from "../../../lib/metrics/label.ts";
import { describe, fixed } from "../../../lib/text/format.ts";
import type { Whole } from "../../../lib/report/evaluate.ts";
import { FigureError } from "../../../lib/report/gates.ts";
import { modelsIn, type Options, withControls } from "./options.ts";
import { reportOnCounts } from "../calculator/report.ts";

/** The top of each file, by its option. */
export type Previews = Record<string, Preview>;

/** A report, and what the controls need to know of it. */
export interface Judged {
  html: string;
  /** The columns that were used. */
  columns: { actual: string; predicted?: string };
  /** Whether mistakes could be listed, and are not. */
  hasUnlisted: boolean;
  classes: string[];
  positive?: Label;
  cut?: Cut;
  /** Those that the user can act on. */
  notes: Finding[];
}

/** A threshold that decided the matrix: where it is, where the slider stops, and what it gives. */
export interface Cut {
  threshold: number;
  stops: number[];
  outcome: string;
}

/** Judges what was read last, with any of the options that are late. */
let judgeHeld: Awaited<ReturnType<typeof judge>> | undefined;

/** A step fails with a list of findings, since an error would lose them on its way to the page. */
export const STEPS = {
  preview: refusing(async (options: Options): Promise<Previews> => {
    const previews: Previews = {}, reading = forReader(modelsIn(options)[1]);
    for (const [name, one] of Object.entries(options)) {
      if (one instanceof File) previews[name] = await preview(one, reading);
    }
    return previews;
  }),

  read: refusing(async (all: Options, tell?: (share: number) => void): Promise<void> => {
    const [files, options] = modelsIn(all);
    judgeHeld = undefined; // so that two readings are never in memory together
    judgeHeld = await judge(files, options, {
      names: files.map(({ name }) => name),
      inWords: withControls,
      onProgress: ({ bytes, totalBytes }) => tell?.(bytes / (totalBytes || 1)),
    });
  }),

  /** `counts` is given by the calculator, with the precision that is wanted. */
  report: refusing(async (options: Options, counts?: { margin?: number }): Promise<Judged> => {
    const { result, read, subject } = judgeHeld!(options), { actual, predicted } = read.columns;
    const html = counts
      ? await reportOnCounts(result as Whole, counts.margin)
      : [...await documentOf(result, "html", subject)].join("");
    const notes = read.notes.filter(({ remedies }) => remedies?.length);
    const always = { html, notes, columns: { actual, predicted } };
    if ("tags" in read) return { ...always, classes: [], hasUnlisted: !read.mistakes };
    const { matrix, positive, mistakes, changed } = read;
    const classes = matrix.labels.filter((label) => label !== matrix.ignore).map(String);
    return { ...always, classes, positive, cut: cutOf(read), hasUnlisted: !mistakes && !changed };
  }),

  /** The JSON of many groups can be longer than a string may be. */
  json: refusing(async (options: Options): Promise<Blob> => {
    const { result, subject } = judgeHeld!(options);
    const bytes = bytesOf(await documentOf(result, "json", subject));
    return new Blob(await Array.fromAsync(bytes, (some) => new Blob([some.slice()])));
  }),
};

export type Steps = typeof STEPS;

function refusing<Given extends unknown[], Result>(
  step: (...given: Given) => Promise<Result>,
): typeof step {
  return (...given) => step(...given).catch((error) => Promise.reject(findingsOf(error)));
}

function cutOf(read: Predictions): Cut | undefined {
  const { threshold, score, matrix, positive, pairs, lowerIsPositive } = read;
  if (threshold === undefined) return;
  const { scores } = score!;
  const stops = stopsFor(lowerIsPositive ? Float64Array.from(scores, (one) => -one) : scores);
  if (pairs) return { threshold, stops, outcome: "" };
  const rates = Object.entries({ precision, recall }).map(([name, rate]) => {
    const value = rate(matrix, { positive: positive!, zeroDivision: NaN });
    return `${name} ${Number.isNaN(value) ? "undefined (0/0)" : fixed(value)}`;
  });
  return { threshold, stops, outcome: `For ${describe(positive)}: ${rates.join(", ")}` };
}

/** About a hundred round thresholds, and where the scores crowd between those, their percentiles. */
export function stopsFor(scores: ArrayLike<number>): number[] {
  let low = Infinity, high = -Infinity;
  for (let row = 0; row < scores.length; row++) {
    low = Math.min(low, scores[row]);
    high = Math.max(high, scores[row]);
  }
  const [min, max] = low > -0.01 && high < 1.01 ? [0, 1] : [Math.floor(low), Math.floor(high) + 1];
  const step = 10 ** (Math.round(Math.log10(max - min)) - 2), first = Math.floor(min / step);
  const even = Array.from(
    { length: Math.ceil(max / step) - first + 1 },
    (_, i) => Number(((first + i) * step).toPrecision(12)),
  );
  const sample = Float64Array.from(
    { length: 10_000 },
    (_, i) => scores[Math.floor(i * scores.length / 10_000)],
  ).sort();
  const percentiles = [...new Set(sample.filter((_, i) => i % 100 === 50))];
  const stepsInUse = new Set(percentiles.map((score) => Math.floor(score / step))).size;
  if (stepsInUse > percentiles.length / 3) return even;
  // Each keeps as many decimals as tell it from its neighbour.
  const rounded = percentiles.map((score, i) => {
    const gap = Math.abs(score - percentiles[i === 0 ? 1 : i - 1]);
    return Number(score.toFixed(Math.min(20, Math.max(0, Math.ceil(-Math.log10(gap))))));
  });
  const useful = even.filter((stop) => stop > low - step && stop <= high + step);
  return [...new Set([...useful, ...rounded])].sort((a, b) => a - b);
}

function findingsOf(error: unknown): readonly Finding[] {
  if (error instanceof InputError) return error.findings;
  if (error instanceof OptionError) return [error.finding];
  if (error instanceof FigureError) {
    const remedies = [remedy("correct it", error.option)];
    return [{ code: "no-such-figure", reason: error.message, remedies }];
  }
  const reason = `the report could not be made (${(error as Error)?.message ?? error}). If the ` +
    "file has been changed or moved since you chose it, choose it again.";
  return [{ code: "failed", reason }];
}

expose(STEPS);
