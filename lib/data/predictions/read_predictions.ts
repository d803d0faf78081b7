// The one path through the reader: a grid's batches, the columns' roles, the tally of its rows,
// the samples among those, their classes, and last the matrix.
import { checkPredictionOptions, checkThresholds } from "../check_options.ts";
import { note, Objections } from "../findings.ts";
import type { PredictionOptions } from "../options.ts";
import { columnName, type Grid } from "../reader/grid.ts";
import { withGrid } from "../reader/open.ts";
import type { Source } from "../types.ts";
import { abstentionsIn, withAnswersRead } from "./answers.ts";
import { atChosenThreshold, type Read } from "./choose.ts";
import { guessedColumns, type Job, type Layout, namesOf, wantedNames } from "./columns.ts";
import { layoutOf } from "./counts.ts";
import { noteGroups, splitByGroup } from "./groups.ts";
import { joined } from "./join.ts";
import { Changes, Suspects } from "./mistakes.ts";
import { planOf, setOf } from "./results.ts";
import { directed, readRows, type Rows } from "./rows.ts";
import { samplesAmong } from "./samples.ts";
import { doubtScores } from "./score_doubts.ts";
import { spellingOf } from "./spelling.ts";
import { countTags } from "./tags.ts";
import type { Predictions, Reading, TagPredictions } from "./types.ts";
import { Glance } from "./unused.ts";

/**
 * Reads a model's predictions from any ordinary file, or from a DataFrame, into a confusion
 * matrix. It is what `confusion report` does, with the same options. Whatever is ambiguous is
 * refused with the option that settles it, and whatever was decided is said in `notes`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { readPredictions } from "@confusion/lab/data";
 *
 * const file = new Blob(["y_true,y_pred\ncat,cat\ncat,dog\ndog,dog\n"]); // or a path
 * const { matrix, columns } = await readPredictions(file);
 * assertEquals(matrix.counts, [[1, 1], [0, 1]]);
 * assertEquals(columns, { actual: "y_true", predicted: "y_pred" });
 * ```
 *
 * @param source A file's path, a Blob or File, a stream of bytes, or a polars DataFrame; or
 * a list of those, one for each model and the old one first, to be joined by `id` or by row.
 * @param options Which columns to use, and how.
 * @returns The matrix, the columns that were used, notes, and any scores or groups asked for.
 */
export function readPredictions(
  source: Source,
  options: PredictionOptions & { multilabel: true },
): Promise<TagPredictions>;
/** Without `multilabel` or `by`: a matrix, and no groups. */
export function readPredictions(
  source: Source | readonly Source[],
  options?: PredictionOptions & { multilabel?: false; by?: undefined },
): Promise<Predictions & { groups?: undefined }>;
/** With `by`: a matrix, and each group's. */
export function readPredictions(
  source: Source | readonly Source[],
  options: PredictionOptions & Required<Pick<PredictionOptions, "by">> & { multilabel?: false },
): Promise<Predictions & Required<Pick<Predictions, "groups">>>;
/** With options that may have `by`. */
export function readPredictions(
  source: Source | readonly Source[],
  options?: PredictionOptions & { multilabel?: false },
): Promise<Predictions>;
/** With options that may have `multilabel`: `"tags" in result` tells which. */
export function readPredictions(
  source: Source | readonly Source[],
  options?: PredictionOptions,
): Promise<Predictions | TagPredictions>;
export async function readPredictions(
  source: Source | readonly Source[],
  options: PredictionOptions = {},
): Promise<Predictions | TagPredictions> {
  const read = (await holdPredictions(source, options))(options.thresholds ?? options.threshold);
  // Inside, classes may be a typed array. A user's `.map(String)` and JSON need a plain one.
  const sets = "tags" in read ? [] : [read, ...read.groups ?? []];
  for (const input of sets.flatMap((set) => [set.score, set.scores, set.confidence])) {
    if (input?.actual instanceof Int32Array) input.actual = Array.from(input.actual);
  }
  return read;
}

/** It takes one threshold, or one for each model. */
type Held = (threshold?: number | readonly number[]) => Predictions | TagPredictions;

/** Reads a source once, and gives its predictions at any threshold. Not part of the package. */
export async function holdPredictions(
  source: Source | readonly Source[],
  given: PredictionOptions,
): Promise<Held> {
  const isList = Array.isArray(source) && source.length > 0 && typeof source[0] !== "number";
  const sources: Source[] = isList ? source : [source];
  // Naming the score as the confidence is how a user answers that it is one.
  const isConfidence = given?.score !== undefined && given.score === given.confidence;
  const options = isConfidence ? { ...given, score: undefined, threshold: undefined } : given;
  checkPredictionOptions(options, sources.length);
  if (options.choose !== undefined) {
    const chosen = await atChosenThreshold(source as Source, options, holdPredictions as Read);
    return () => chosen;
  }
  const margins = options.matrix && { skip: [...options.skip ?? [], "totals" as const] };
  const request = { ...options, ...wantedNames(options), ...margins };
  const all = options.truth === undefined ? sources : [...sources, options.truth];
  async function open(grids: Grid[]): Promise<Held> {
    if (grids.length < all.length) {
      return await withGrid(all[grids.length], request, (grid) => open([...grids, grid]));
    }
    if (all.length === 1) return await hold(await layoutOf(grids[0], options), options);
    const layout = joined(grids.slice(0, sources.length), grids[sources.length], options);
    return await hold(layout, options);
  }
  return await open([]);
}

async function hold({ grid, roles }: Layout, options: PredictionOptions): Promise<Held> {
  // No remedy may name an option that would then be refused.
  const unfit = options.multilabel ? ["multilabel", "abstainUnknown", "score", "scores"] : [];
  if (roles.isComparison) unfit.push("multilabel", "score", "scores", "confidence", "weight");
  const job = {
    grid,
    roles,
    options,
    objections: new Objections(unfit),
    ...spellingOf(grid, options),
  };
  const found = guessedColumns(job)
    .map(({ side, column }) => `the ${side} classes from ${columnName(grid, column)}`);
  if (found.length > 0) note(grid, "columns", `took ${found.join(" and ")}.`);

  const most = options.mistakes ?? (options.show && 10);
  const Listing = roles.isComparison ? Changes : Suspects;
  const listing = most === undefined ? undefined : new Listing(job, most);
  const glance = new Glance(job);
  const read = await readRows(job, glance, listing);
  const spelt = options.multilabel ? read : withAnswersRead(job, read);
  const { rows, ...dropped } = samplesAmong(job, spelt);
  const reading = { columns: namesOf(job, glance.cluster), ...dropped, notes: grid.notes };
  if (!options.multilabel) return holdClasses(job, rows, reading, listing);
  const { tags, verdict } = countTags(job, rows);
  const mistakes = listing instanceof Suspects && listing.surest(verdict);
  return () => ({ tags, ...mistakes, ...reading });
}

function holdClasses(job: Job, rows: Rows, reading: Reading, listing?: Suspects | Changes): Held {
  const { grid, roles, options: { score, lowerIsPositive, ordered }, objections } = job;
  const decided = objections.attempt(() => planOf(job, rows))!;
  const groups = roles.by.length > 0 && objections.attempt(() => splitByGroup(job, rows));
  objections.raise();
  const abstentions = abstentionsIn(job, rows);
  const isCut = score !== undefined && roles.predicted.length === 0;

  return (given) => {
    const isEach = typeof given === "object";
    if (isEach) checkThresholds(given, isCut ? roles.scores.length : 1);
    const thresholds = isEach ? given : roles.scores.map(() => given ?? 0.5);
    const plan = { ...decided, thresholds: thresholds.map((one) => directed(job, one)) };
    // Notes on the scores hold for this threshold only.
    const notes = [...grid.notes];
    const isCutAtHalf = isCut && given === undefined;
    doubtScores({ ...job, ...plan, grid: { ...grid, notes }, rows, isCutAtHalf });
    const whole = setOf(job, rows, plan);
    const result: Predictions = {
      ...whole,
      ...reading,
      positive: plan.positive,
      threshold: isCut && !isEach ? thresholds[0] : undefined,
      notes,
      ...lowerIsPositive && { lowerIsPositive },
      ...ordered && { ordered },
      ...abstentions && { abstentions },
      ...listing?.list(whole, rows, plan),
    };
    if (!groups) return result;
    result.groups = groups.map(({ group, own }) => ({ group, ...setOf(job, rows, plan, own) }));
    noteGroups(result);
    return result;
  };
}
