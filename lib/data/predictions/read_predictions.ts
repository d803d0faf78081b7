// The one path through the reader: a grid's batches, the columns' roles, the tally of its rows,
// the samples among those, their classes, and last the matrix.
import { checkPredictionOptions, checkThresholds, type PredictionOptions } from "../options.ts";
import { columnName, type Grid, note, Objections } from "../reader/grid.ts";
import { withGrid } from "../reader/open.ts";
import type { Source } from "../types.ts";
import { abstentionsIn, withAnswersRead } from "./answers.ts";
import { Changes } from "./changes.ts";
import { atChosenThreshold, type Read } from "./choose.ts";
import { classesOf } from "./classes.ts";
import {
  classColumns,
  isComparison,
  type Job,
  type Layout,
  namesOf,
  wantedNames,
} from "./columns.ts";
import { layoutOf } from "./counts.ts";
import { doubtLabels } from "./doubts.ts";
import { noteGroups, splitByGroup } from "./groups.ts";
import { joined } from "./join.ts";
import { Suspects, unansweredShare, verdictOn } from "./mistakes.ts";
import { planOf, setOf } from "./results.ts";
import { censusOf, NO_ANSWER, readRows, type Rows } from "./rows.ts";
import { samplesAmong } from "./samples.ts";
import { doubtScores } from "./score_doubts.ts";
import { scoringOf } from "./scores.ts";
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
  return (await holdPredictions(source, options))(options.thresholds ?? options.threshold);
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
    const others = { models: grids.slice(1, sources.length), truth: grids[sources.length] };
    const layout = all.length > 1
      ? joined(grids[0], others, options)
      : await layoutOf(grids[0], options);
    return await hold(layout, options);
  }
  return await open([]);
}

async function hold({ grid, roles }: Layout, options: PredictionOptions): Promise<Held> {
  const unfit = options.multilabel
    ? ["multilabel", "abstainUnknown", "score", "scores"]
    : isComparison(roles)
    ? ["multilabel", "score", "scores", "confidence", "weight"]
    : [];
  const job = { grid, roles, options, objections: new Objections(grid, unfit) };
  const found = (["actual", "predicted"] as const)
    .filter((role) => options[role] === undefined && roles[role] !== undefined && roles.width > 0)
    .map((role) => `the ${role} classes from ${columnName(grid, roles[role]!)}`);
  if (found.length > 0) note(grid, { code: "columns", reason: `took ${found.join(" and ")}.` });

  const most = options.mistakes ?? (options.show && 10);
  const Lister = isComparison(roles) ? Changes : Suspects;
  const lister = most === undefined ? undefined : new Lister(job, most);
  const read = await readRows(job, new Glance(job), lister?.add.bind(lister));
  const spelt = options.multilabel ? read : withAnswersRead(job, read);
  const { rows, ...dropped } = samplesAmong(job, spelt);
  const reading = { columns: namesOf(job, rows.clusters?.column), ...dropped, notes: grid.notes };
  if (!options.multilabel) return holdClasses(job, rows, reading, lister);
  const { tags, verdict } = countTags(job, rows),
    mistakes = (lister as Suspects | undefined)?.surest(verdict);
  return () => ({ tags, ...mistakes && { mistakes }, ...reading });
}

function holdClasses(job: Job, rows: Rows, reading: Reading, lister?: Suspects | Changes): Held {
  const { grid, roles, options, objections } = job, { lowerIsPositive, ordered } = options;
  const columns = classColumns(roles).map((column) => censusOf(job, rows, column));
  for (const { seen } of columns) seen.delete(NO_ANSWER);
  const plan = objections.attempt(() => {
    const classes = classesOf(job, columns);
    doubtLabels(job, columns, classes);
    return planOf(job, rows, columns, classes, scoringOf(job, rows, classes));
  })!;
  const groups = roles.by.length > 0 && objections.attempt(() => splitByGroup(job, rows));
  objections.raise();
  const abstentions = abstentionsIn(job, rows);
  const isCut = roles.scores.length === 1 && roles.predicted === undefined;

  return (given) => {
    const each = [given ?? 0.5].flat(), isOwn = Array.isArray(given);
    if (isOwn) checkThresholds(each, roles.rivals.length + 1);
    const thresholds = each.map((at) => lowerIsPositive ? -at : at);
    const cut = { ...plan, threshold: thresholds[0], thresholds };
    // Notes on the scores hold for this threshold only.
    const now = { ...job, grid: { ...grid, notes: [...grid.notes] } };
    doubtScores(now, rows, cut, isCut && given === undefined);
    const whole = setOf(job, rows, cut);
    const result: Predictions = {
      ...whole,
      ...reading,
      positive: plan.positive,
      threshold: isCut && !isOwn ? each[0] : undefined,
      notes: now.grid.notes,
      ...lowerIsPositive && { lowerIsPositive },
      ...ordered && { ordered },
      ...abstentions && { abstentions },
      ...lister instanceof Changes && { changed: lister.list(rows, whole) },
      ...lister instanceof Suspects &&
        { mistakes: lister.surest(verdictOn(job, cut), unansweredShare(whole.matrix)) },
    };
    if (!groups) return result;
    result.groups = groups.map(([group, own]) => ({ group, ...setOf(job, rows, cut, own) }));
    noteGroups(now, result);
    return result;
  };
}
