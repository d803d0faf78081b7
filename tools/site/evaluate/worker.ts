/// <reference lib="dom" />
// The Worker, which keeps the file between thresholds, and what it and the page say to each other.
import { judge } from "../../../lib/cli/judge.ts";
import { type Finding, InputError, OptionError } from "../../../lib/data/findings.ts";
import type { Predictions, TagPredictions } from "../../../lib/data/mod.ts";
import { forReader } from "../../../lib/data/options.ts";
import { type Preview, preview } from "../../../lib/data/predictions/preview.ts";
import { documentOf } from "../../../lib/display/mod.ts";
import { describe, fixed, type Label, precision, recall } from "../../../lib/metrics/mod.ts";
import { FigureError } from "../../../lib/report/sections/gates.ts";
import { type Options, withControls } from "./options.ts";

/** What to judge. `reading` changes whenever the file must be read again. */
export interface Job {
  file: File;
  options: Options;
  reading: number;
  needsPreview: boolean;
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
  /** If a threshold decided the matrix: where it is, the scores' range, and what it gives. */
  cut?: { threshold: number; low: number; high: number; outcome: string };
  notes: Finding[];
}

/** The last message about a job. */
export type Answer =
  | { judged: Judged }
  | { refused: readonly Finding[] }
  | { json: Blob };

/** What may come before it. `share` is absent once the file has been read. */
export type News = { preview: Preview; others: Record<string, Preview> } | {
  progress: { share?: number };
};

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
      const pieces = await documentOf(result, request.asJson ? "json" : "html", subject);
      if (request.asJson) return { json: blobOf(pieces) };
      return { judged: { html: [...pieces].join(""), notes: read.notes, ...forControls(read) } };
    } catch (error) {
      return { refused: findingsOf(error) };
    }
  }

  async #read({ file, options: all, needsPreview }: Job): ReturnType<typeof judge> {
    const { second, ...options } = all, files = second ? [file, second] : [file];
    if (needsPreview) {
      const first = await preview(file, forReader(options)), others: Record<string, Preview> = {};
      for (const [name, other] of Object.entries(all)) {
        if (other instanceof File) others[name] = await preview(other, forReader(options));
      }
      this.tell({ preview: first, others });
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

function forControls(read: Predictions | TagPredictions): Omit<Judged, "html" | "notes"> {
  const { actual, predicted } = read.columns, columns = { actual, predicted };
  if ("tags" in read) return { columns, labels: [], hasUnlisted: !read.mistakes };
  const { matrix, positive, mistakes, pairs } = read;
  const labels = matrix.labels.filter((label) => label !== matrix.ignore);
  return { columns, labels, positive, cut: cutOf(read), hasUnlisted: !mistakes && !pairs };
}

function cutOf({ threshold, score, matrix, positive, pairs }: Predictions): Judged["cut"] {
  if (threshold === undefined) return;
  let low = Infinity, high = -Infinity;
  for (let row = 0; row < score!.scores.length; row++) {
    low = Math.min(low, score!.scores[row]);
    high = Math.max(high, score!.scores[row]);
  }
  if (pairs) return { threshold, low, high, outcome: "" };
  const rates = Object.entries({ precision, recall }).map(([name, rate]) => {
    const value = rate(matrix, { positive: positive!, zeroDivision: NaN });
    return `${name} ${Number.isNaN(value) ? "undefined (0/0)" : fixed(value)}`;
  });
  return { threshold, low, high, outcome: `For ${describe(positive)}: ${rates.join(", ")}` };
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
