// What the Worker does: the steps of lib/cli/judge.ts, with the file kept between thresholds.
import { type Finding, InputError, OptionError } from "../../../lib/data/findings.ts";
import type { Predictions } from "../../../lib/data/mod.ts";
import { preview } from "../../../lib/data/predictions/preview.ts";
import { holdPredictions } from "../../../lib/data/predictions/read_predictions.ts";
import { documentOf } from "../../../lib/display/mod.ts";
import { describe, fixed, precision, recall } from "../../../lib/metrics/mod.ts";
import { FigureError, resultOf, withRequirements } from "../../../lib/report/mod.ts";
import type { Answer, Job, Judged, News, Request } from "./messages.ts";
import { withControls } from "./options.ts";

interface Held {
  reading: number;
  at: Awaited<ReturnType<typeof holdPredictions>>;
  known: NonNullable<Parameters<typeof resultOf>[1]>["known"];
}

/** Answers one request at a time. */
export class Judge {
  #held?: Held;

  constructor(private tell: (news: News) => void) {}

  async answer(request: Request): Promise<Answer> {
    try {
      return await this.#judge(request);
    } catch (error) {
      return { refused: findingsOf(error) };
    }
  }

  async #judge(request: Request): Promise<Answer> {
    const { file, options: { threshold, second, metric, require = [] }, asJson } = request;
    if (this.#held?.reading !== request.reading) {
      this.#held = undefined; // so that two readings are never in memory together
      this.#held = await this.#read(request);
    }
    const read = this.#held.at(threshold), { known } = this.#held;
    const findings = read.notes;
    const notes = findings.map((note) => ({ code: note.code, message: withControls(note) }));
    const names = second && namesOf(file, second);
    const bare = blaming("metric", () => resultOf({ ...read, notes }, { metric, names, known }));
    const result = blaming("require", () => withRequirements(bare, require));
    const title = names ? `${names.a} and ${names.b}` : file.name;
    const pieces = await documentOf(result, asJson ? "json" : "html", title);
    if (asJson) return { json: blobOf(pieces) };
    return { judged: { html: [...pieces].join(""), notes: findings, ...forControls(read) } };
  }

  async #read({ file, options: all, reading, needsPreview }: Job): Promise<Held> {
    const { second, metric: _metric, require: _require, ...options } = all;
    if (needsPreview) {
      const first = await preview(file, options);
      this.tell({ preview: first, second: second && await preview(second, options) });
    }
    const at = await holdPredictions(second ? [file, second] : file, {
      ...options,
      onProgress: ({ bytes, totalBytes }) =>
        this.tell({ progress: { share: bytes / (totalBytes || 1) } }),
    });
    this.tell({ progress: {} });
    return { reading, at, known: new Map() };
  }
}

function namesOf({ name: a }: File, { name: b }: File): { a: string; b: string } {
  return a === b ? { a: `old ${a}`, b: `new ${b}` } : { a, b };
}

/** A figure that does not exist is the fault of the control that names it. */
function blaming<T>(option: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof FigureError)) throw error;
    const remedies = [{ purpose: "correct it", option }];
    throw new InputError({ code: "no-such-figure", reason: error.message, remedies });
  }
}

function forControls(read: ReturnType<Held["at"]>): Omit<Judged, "html" | "notes"> {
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
  const reason = `the report could not be made (${(error as Error)?.message ?? error}). If the ` +
    "file has been changed or moved since you chose it, choose it again.";
  return [{ code: "failed", reason }];
}
