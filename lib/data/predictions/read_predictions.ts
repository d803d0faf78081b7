import { quote, quoteSome } from "../wording.ts";
import { columnName, type Grid, note, Objections } from "../reader/grid.ts";
import { withGrid } from "../reader/open.ts";
import type { Source } from "../types.ts";
import { checkAmounts } from "./_amounts.ts";
import { settleAnswers } from "./_answers.ts";
import { assemble, type Plan } from "./_assemble.ts";
import { checkPredictionOptions } from "../options.ts";
import { NO_ANSWER } from "./_coder.ts";
import { chooseColumns, namesOf, present, type Roles, wantedNames } from "./_columns.ts";
import { joinedById, withCrossed } from "./_derived_grids.ts";
import { groupsOf } from "./_groups.ts";
import { firstPlaces } from "./_label_checks.ts";
import { decideClasses } from "./_labels.ts";
import { Suspects } from "./_mistakes.ts";
import { settleRows } from "./_rows.ts";
import { readSamples, type Samples } from "./_samples.ts";
import { checkScores } from "./_score_checks.ts";
import { binaryClasses, columnClasses, positiveClass } from "./_score_classes.ts";
import { readTags } from "./_tags.ts";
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
/** Without `multilabel`: a matrix. */
export function readPredictions(
  source: Source | readonly [Source, Source],
  options?: PredictionOptions,
): Promise<Predictions>;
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
  const expected = { ...options, ...wantedNames(options) };
  if (!isPair) {
    return await withGrid(
      source as Source,
      expected,
      (grid) => hold(grid, chooseColumns(grid, options), options),
    );
  }
  const { grid, roles } = await withGrid(
    source[0],
    expected,
    (first) => withGrid(source[1], expected, (second) => joinedById([first, second], options)),
  );
  return await hold(grid, roles, options);
}

async function hold(source: Grid, roles: Roles, options: PredictionOptions): Promise<Held> {
  const { groupings } = roles;
  const grid = groupings.length > 1 ? withCrossed(source, groupings, options) : source;
  noteChoices(grid, roles, options);
  const most = options.mistakes ?? (options.show && 10);
  if (options.multilabel) {
    const tags = await readTags(grid, options, roles, most);
    return () => tags;
  }

  const isComparison = (roles.against ?? roles.rival) !== undefined;
  const unfit = ["multilabel", "score", "scores", "confidence", "weight"];
  const objections = new Objections(grid, isComparison ? unfit : []);
  const suspects = most === undefined ? undefined : new Suspects(grid, roles, options, most);
  const samples = await readSamples(grid, options, roles, objections, suspects);
  const tellOfAnswers = settleAnswers(grid, samples, roles, options, objections);
  const dropped = settleRows(grid, samples, roles, options, objections);
  objections.attempt(() => checkAmounts(grid, samples, roles));
  const plan = objections.attempt(() => makePlan(grid, samples, roles, options, objections))!;
  const abstentions = tellOfAnswers();
  objections.raise();

  return (threshold = plan.threshold) => {
    const now = { ...plan, threshold }, afresh = { ...grid, notes: [...grid.notes] };
    const set = assemble(samples, now);
    checkScores(afresh, samples, now, set, threshold === 0.5 && options.threshold === undefined);
    return {
      ...set,
      columns: namesOf(grid, roles),
      positive: plan.positive,
      threshold,
      dropped,
      notes: afresh.notes,
      ...abstentions && { abstentions },
      ...options.ordered && { ordered: true },
      ...suspects && { mistakes: suspects.surest(now, set.matrix) },
      ...roles.by !== undefined && { groups: groupsOf(afresh, samples, now, set) },
    };
  };
}

function noteChoices(grid: Grid, roles: Roles, options: PredictionOptions): void {
  const found = (["actual", "predicted"] as const)
    .filter((role) => options[role] === undefined && roles[role] !== undefined)
    .map((role) => `the ${role} classes from ${columnName(grid, roles[role]!)}`);
  if (found.length > 0) note(grid, { code: "columns", reason: `took ${found.join(" and ")}.` });
  const name = grid.columns[roles.actual];
  if (/^\d+$/.test(options.actual ?? "") && name !== "" && name !== options.actual) {
    note(grid, {
      code: "header-assumed",
      reason: `the row with ${quote(name)} was taken for the header. If it is data, put a line ` +
        "of column names above it.",
    });
  }
  const counts = grid.columns.find((name) => /^(n|count|count\(\*\)|freq|frequency)$/i.test(name));
  if (counts !== undefined && roles.count === undefined && roles.weight === undefined) {
    note(grid, {
      code: "unused-count",
      reason: "each row counts once.",
      remedies: [{ purpose: "read the rows as grouped", option: "count", values: [counts] }],
    });
  }
}

function makePlan(
  grid: Grid,
  samples: Samples,
  roles: Roles,
  options: PredictionOptions,
  objections: Objections,
): Plan {
  const columns = present(roles.actual, roles.predicted, roles.against)
    .map((column) => firstPlaces(samples, column));
  const classes = decideClasses(grid, columns, options, objections), { labelOf } = classes;
  // A text that no sample has, such as a gap, stands for no class.
  const labelsOfCodes = new Map(columns.map(({ column, places }) => [
    column,
    samples.labels.get(column)!.texts.map((text) => places.has(text) ? labelOf(text) : text),
  ]));
  const mayAbstain = labelsOfCodes.values().some((labels) => labels.includes(NO_ANSWER));
  const labels = options.labels && classes.labels;
  const plan: Plan = { roles, labelOf, labelsOfCodes, labels, mayAbstain };
  if (options.ordered && !labels && typeof classes.labels[0] === "string") {
    objections.add({
      code: "unclear-order",
      reason: `the classes ${quoteSome(classes.labels)} have no order of their own.`,
      remedies: [{ purpose: "list them from the lowest to the highest", option: "labels" }],
    });
  }
  if (roles.scores.length === 1) {
    if (roles.predicted === undefined) plan.threshold = options.threshold ?? 0.5;
    return { ...plan, ...binaryClasses(grid, roles.scores[0], classes, options) };
  }
  if (roles.scores.length > 1) {
    Object.assign(plan, columnClasses(grid, roles.scores, classes, options.labels !== undefined));
  }
  if (options.positive !== undefined) {
    const all = { ...classes, labels: plan.labels ?? classes.labels };
    plan.positive = positiveClass(grid, options.positive, all);
  }
  return plan;
}
