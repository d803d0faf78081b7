/// <reference lib="dom" />
// The Worker, which keeps the file between thresholds, and what it and the page say to each other.
import { judge } from "../../../lib/cli/judge.ts";
import { type Finding, InputError, OptionError } from "../../../lib/data/findings.ts";
import type { Predictions, TagPredictions } from "../../../lib/data/mod.ts";
import { forReader } from "../../../lib/data/options.ts";
import { type Preview, preview } from "../../../lib/data/predictions/preview.ts";
import { documentOf } from "../../../lib/display/document.ts";
import { pageOf } from "../../../lib/display/page.ts";
import { precision, recall } from "../../../lib/metrics/02_rates.ts";
import type { Label } from "../../../lib/metrics/label.ts";
import { describe, fixed } from "../../../lib/text/format.ts";
import type { Whole } from "../../../lib/report/evaluate.ts";
import { sectionsOf } from "../../../lib/report/sections.ts";
import { FigureError } from "../../../lib/report/sections/gates.ts";
import { modelsIn, type Options, withControls } from "./options.ts";
import { samplesNeeded } from "../calculator/samples_needed.ts";

/** What to judge. `reading` changes whenever the file must be read again. */
export interface Job {
  file: File;
  options: Options;
  reading: number;
  needsPreview: boolean;
  /** Set if the file was made of what was typed. `margin` is the precision that is wanted. */
  calculator?: { margin?: number };
}

/** A report, and what the controls need to know of it. */
export interface Judged {
  html: string;
  /** The columns that were used. */
  columns: { actual: string; predicted?: string };
  /** Whether mistakes could be listed, and are not. */
  hasUnlisted: boolean;
  labels: readonly Label[];
  positive?: Label;
  /** If a threshold decided the matrix: where it is, where the slider stops, and what it gives. */
  cut?: { threshold: number; stops: number[]; outcome: string };
  notes: Finding[];
}

/** The last message about a job. */
export type Answer =
  | { judged: Judged }
  | { refused: readonly Finding[] }
  | { json: Blob };

/** What may come before it. `share` is absent once the file has been read. */
export type News = { preview: Previews } | { progress: { share?: number } };

/** The top of the first file under "file", and of each further file by its option. */
export type Previews = Record<string, Preview>;

/** A job, and whether its report is wanted as JSON. */
export type Request = Job & { asJson?: boolean };

/** Answers one request at a time. */
export class Answerer {
  #held?: { reading: number; at: Awaited<ReturnType<typeof judge>> };

  constructor(private tell: (news: News) => void) {}

  async answer(request: Request): Promise<Answer> {
    try {
      if (this.#held?.reading !== request.reading) {
        this.#held = undefined; // so that two readings are never in memory together
        this.#held = { reading: request.reading, at: await this.#read(request) };
      }
      const { result, read, subject } = this.#held.at(request.options);
      const pieces = request.calculator
        ? [await calculated(result as Whole, request.calculator.margin)]
        : await documentOf(result, request.asJson ? "json" : "html", subject);
      if (request.asJson) return { json: blobOf(pieces) };
      return { judged: { html: [...pieces].join(""), notes: read.notes, ...forControls(read) } };
    } catch (error) {
      return { refused: findingsOf(error) };
    }
  }

  async #read({ file, options: all, needsPreview }: Job): ReturnType<typeof judge> {
    const [later, options] = modelsIn(all), files = [file, ...later];
    if (needsPreview) {
      const previews: Previews = {};
      for (const [name, one] of Object.entries({ file, ...all })) {
        if (one instanceof File) previews[name] = await preview(one, forReader(options));
      }
      this.tell({ preview: previews });
    }
    const at = await judge(files, options, {
      names: files.map(({ name }) => name),
      inWords: withControls,
      onProgress: ({ bytes, totalBytes }) =>
        this.tell({ progress: { share: bytes / (totalBytes || 1) } }),
    });
    this.tell({ progress: {} });
    return at;
  }
}

/** The report on typed counts, which have no columns to name, with the samples that a study needs. */
function calculated(result: Whole, margin?: number): Promise<string> {
  const notes = result.notes.filter(({ code }) => code !== "matrix");
  const sections = sectionsOf({ ...result, notes, columns: {} }, { hasWorking: true });
  const { matrix, positive, diagnostics } = result,
    { prevalence } = diagnostics?.atPrevalence ?? {};
  const needed = margin ? [samplesNeeded(matrix!, margin, { positive, prevalence })] : [];
  // The working and the methods stay last.
  return pageOf("Report on a table of counts", sections.toSpliced(-2, 0, ...needed));
}

function forControls(read: Predictions | TagPredictions): Omit<Judged, "html" | "notes"> {
  const { actual, predicted } = read.columns, columns = { actual, predicted };
  if ("tags" in read) return { columns, labels: [], hasUnlisted: !read.mistakes };
  const { matrix, positive, mistakes, changed } = read;
  const labels = matrix.labels.filter((label) => label !== matrix.ignore);
  return { columns, labels, positive, cut: cutOf(read), hasUnlisted: !mistakes && !changed };
}

function cutOf(read: Predictions): Judged["cut"] {
  const { threshold, score, matrix, positive, pairs, lowerIsPositive } = read;
  if (threshold === undefined) return;
  const stops = stopsFor(
    lowerIsPositive ? Float64Array.from(score!.scores, (one) => -one) : score!.scores,
  );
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

/** The JSON of many groups can be longer than a string may be. */
function blobOf(pieces: Iterable<string>): Blob {
  const parts: Blob[] = [];
  let text = "";
  for (const piece of pieces) {
    if ((text += piece).length < 2 ** 22) continue;
    parts.push(new Blob([text]));
    text = "";
  }
  return new Blob([...parts, text], { type: "application/json" });
}

function findingsOf(error: unknown): readonly Finding[] {
  if (error instanceof InputError) return error.findings;
  if (error instanceof OptionError) return [error.finding];
  if (error instanceof FigureError) {
    const remedies = [{ purpose: "correct it", option: error.option }];
    return [{ code: "no-such-figure", reason: error.message, remedies }];
  }
  const reason = `the report could not be made (${(error as Error)?.message ?? error}). If the ` +
    "file has been changed or moved since you chose it, choose it again.";
  return [{ code: "failed", reason }];
}

const answerer = new Answerer((news) => self.postMessage(news));
self.onmessage = async ({ data }: MessageEvent<Request>) =>
  self.postMessage(await answerer.answer(data));
