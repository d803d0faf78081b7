// The one path through the reader: a grid's batches, the columns' roles, the tally of its rows,
// the samples among those, their classes, and last the matrix.
import { checkPredictionOptions } from "../options.ts";
import { columnName, type Grid, note, Objections } from "../reader/grid.ts";
import { withGrid } from "../reader/open.ts";
import type { Source } from "../types.ts";
import { abstentionsIn, withAnswersRead } from "./answers.ts";
import { classesOf } from "./classes.ts";
import {
  chooseColumns,
  classColumns,
  type Job,
  namesOf,
  type Roles,
  wantedNames,
} from "./columns.ts";
import { doubtLabels } from "./doubts.ts";
import { joined } from "./join.ts";
import { Suspects, verdictOn } from "./mistakes.ts";
import { noteGroups, planOf, setOf, splitByGroup } from "./results.ts";
import { censusOf, NO_ANSWER, readRows, type Rows } from "./rows.ts";
import { samplesAmong } from "./samples.ts";
import { checkScores, scoringOf } from "./scores.ts";
import { countTags } from "./tags.ts";
import type { PredictionOptions, Predictions, TagPredictions } from "./types.ts";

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
 * two of those, an old model's and a new one's, to be joined by `id`.
 * @param options Which columns to use, and how.
 * @returns The matrix, the columns that were used, notes, and any scores or groups asked for.
 */
export function readPredictions(
  source: Source,
  options: PredictionOptions & { multilabel: true },
): Promise<TagPredictions>;
/** Without `multilabel` or `by`: a matrix, and no groups. */
export function readPredictions(
  source: Source | readonly [Source, Source],
  options?: PredictionOptions & { multilabel?: false; by?: undefined },
): Promise<Predictions & { groups?: undefined }>;
/** With `by`: a matrix, and each group's. */
export function readPredictions(
  source: Source,
  options: PredictionOptions & Required<Pick<PredictionOptions, "by">> & { multilabel?: false },
): Promise<Predictions & Required<Pick<Predictions, "groups">>>;
/** With options that may have `by`. */
export function readPredictions(
  source: Source | readonly [Source, Source],
  options?: PredictionOptions & { multilabel?: false },
): Promise<Predictions>;
/** With options that may have `multilabel`: `"tags" in result` tells which. */
export function readPredictions(
  source: Source | readonly [Source, Source],
  options?: PredictionOptions,
): Promise<Predictions | TagPredictions>;
export async function readPredictions(
  source: Source | readonly [Source, Source],
  options: PredictionOptions = {},
): Promise<Predictions | TagPredictions> {
  return (await holdPredictions(source, options))(options.threshold);
}

type Held = (threshold?: number) => Predictions | TagPredictions;

/** Reads a source once, and gives its predictions at any threshold. Not part of the package. */
export async function holdPredictions(
  source: Source | readonly [Source, Source],
  options: PredictionOptions,
): Promise<Held> {
  const isPair = Array.isArray(source) && source.length === 2 && typeof source[0] !== "number";
  checkPredictionOptions(options, isPair);
  const open = (one: Source, use: (grid: Grid) => Promise<Held>): Promise<Held> =>
    withGrid(one, { ...options, ...wantedNames(options) }, use);
  if (!isPair) {
    return await open(
      source as Source,
      (grid) => hold({ grid, roles: chooseColumns(grid, options) }, options),
    );
  }
  return await open(
    source[0],
    (first) =>
      open(source[1], async (second) => hold(await joined(first, second, options), options)),
  );
}

async function hold(
  { grid, roles }: { grid: Grid; roles: Roles },
  options: PredictionOptions,
): Promise<Held> {
  const unfit = options.multilabel
    ? ["multilabel", "abstainUnknown", "score", "scores"]
    : (roles.against ?? roles.rival) !== undefined
    ? ["multilabel", "score", "scores", "confidence", "weight"]
    : [];
  const job = { grid, roles, options, objections: new Objections(grid, unfit) };
  noteChoices(job);
  const most = options.mistakes ?? (options.show && 10);
  const suspects = most === undefined ? undefined : new Suspects(job, most);
  const read = await readRows(job, suspects?.add.bind(suspects));
  const { rows, dropped } = samplesAmong(
    job,
    options.multilabel ? read : withAnswersRead(job, read),
  );
  const about = { columns: namesOf(job), dropped };
  if (!options.multilabel) return holdClasses(job, rows, about, suspects);
  const { tags, verdict } = countTags(job, rows), mistakes = suspects?.surest(verdict);
  return () => ({ tags, ...mistakes && { mistakes }, ...about, notes: grid.notes });
}

function holdClasses(
  job: Job,
  rows: Rows,
  about: Pick<Predictions, "columns" | "dropped">,
  suspects?: Suspects,
): Held {
  const { grid, roles, options, objections } = job;
  const columns = classColumns(roles).map((column) => censusOf(job, rows, column));
  for (const { seen } of columns) seen.delete(NO_ANSWER);
  const plan = objections.attempt(() => {
    const classes = classesOf(job, columns);
    doubtLabels(job, columns, classes);
    return planOf(job, rows, columns, classes, scoringOf(job, classes));
  })!;
  objections.raise();
  const abstentions = abstentionsIn(job, rows, [...columns[0].seen.keys()]);
  const groups = roles.by.length > 0 ? splitByGroup(job, rows) : undefined;
  const isCut = roles.scores.length === 1 && roles.predicted === undefined;

  return (given) => {
    const threshold = isCut ? given ?? options.threshold ?? 0.5 : undefined,
      cut = { ...plan, threshold };
    // Notes on the scores hold for this threshold only.
    const now = { ...job, grid: { ...grid, notes: [...grid.notes] } };
    checkScores(now, rows, cut, threshold === 0.5 && options.threshold === undefined);
    const result: Predictions = {
      ...setOf(job, rows, cut),
      ...about,
      positive: plan.positive,
      threshold,
      notes: now.grid.notes,
      ...abstentions && { abstentions },
      ...options.ordered && { ordered: true },
      ...suspects && { mistakes: suspects.surest(verdictOn(job, cut)) },
      ...groups &&
        { groups: groups.map(([group, own]) => ({ group, ...setOf(job, rows, cut, own) })) },
    };
    if (groups) noteGroups(now, result);
    return result;
  };
}

function noteChoices({ grid, roles, options }: Job): void {
  const found = (["actual", "predicted"] as const)
    .filter((role) => options[role] === undefined && roles[role] !== undefined)
    .map((role) => `the ${role} classes from ${columnName(grid, roles[role]!)}`);
  if (found.length > 0) note(grid, { code: "columns", reason: `took ${found.join(" and ")}.` });
  const counts = grid.columns.find((name) => /^(n|count|count\(\*\)|freq|frequency)$/i.test(name));
  if (counts !== undefined && roles.count === undefined && roles.weight === undefined) {
    note(grid, {
      code: "unused-count",
      reason: "each row counts once.",
      remedies: [{ purpose: "read the rows as grouped", option: "count", values: [counts] }],
    });
  }
}
