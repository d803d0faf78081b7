// `evaluate`: a report with all that scores, groups and the source add to it.
import { ConfusionMatrix, toGrid } from "../metrics/01_matrix.ts";
import { accuracy } from "../metrics/04_agreement.ts";
import {
  bootstrapEach,
  type BootstrapInterval,
  classIntervals,
  FEWEST_SAMPLES,
  whyNoIntervals,
  wilsonInterval,
} from "../metrics/11_intervals.ts";
import { byGroupOfMatrices } from "../metrics/13_groups.ts";
import { isMultilabel, type TagCounts } from "../metrics/14_multilabel.ts";
import { diagnostics, diagnosticsOf } from "../metrics/17_diagnostics.ts";
import type { Label } from "../metrics/label.ts";
import { sumOf } from "../metrics/sum.ts";
import { describe } from "../text/format.ts";
import { abstentionOf, answeredPart, weightedKappa } from "./abstention.ts";
import { type Asked, type ComparisonReport, evaluateModels, type ModelsInput } from "./compare.ts";
import {
  type Evaluation,
  type EvaluationInput,
  type GroupedEvaluation,
  type GroupEvaluation,
  originOf,
  type TagEvaluation,
  type TagsToEvaluate,
} from "./evaluation.ts";
import { type Gates, testRequirements } from "./gates.ts";
import { eachRate, METRICS } from "./metrics.ts";
import { type Figures, figuresOf, ratesOf } from "./report.ts";
import {
  areasOf,
  calibrationOf,
  intervalsOfAreas,
  type KnownAreas,
  type Samples,
} from "./scores.ts";

/** An evaluation with what is not stored, or not in this shape: see {@linkcode stored}. */
export interface Whole extends Evaluation, Pick<GroupedEvaluation, "gaps" | "ratios"> {
  /** The matrix that was evaluated, to be explained. */
  matrix?: ConfusionMatrix;
  /** Evaluated only as they are read, so that one at a time is in memory. */
  groups?: Iterable<GroupEvaluation>;
}

/** Anything that can be written as a document. */
export type Result = (Whole | TagEvaluation | ComparisonReport) & Gates;

/** Whether a result is about several models. What 0.1.0 stored has no `models`. */
export function isComparison(result: Result): result is ComparisonReport & Gates {
  return "models" in result || "onlyA" in result;
}

/**
 * All that `confusion report` says, as plain data: the {@linkcode report} of the matrix, intervals,
 * the areas and curves of any scores, and the same for each group. `show()` displays the result,
 * also after a trip through JSON. With groups it is `{ groups, pooled }`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { confusionMatrix, evaluate } from "@confusion/lab";
 *
 * const actual = [1, 0, 1, 0];
 * const result = evaluate({
 *   matrix: confusionMatrix({ actual, predicted: [1, 1, 0, 0] }),
 *   score: { actual, scores: [0.9, 0.6, 0.4, 0.1], positive: 1 },
 * });
 * assertEquals([result.accuracy, result.rocAuc], [2 / 4, 3 / 4]);
 * ```
 */
export function evaluate(predictions: EvaluationInput & { groups?: undefined }): Evaluation;
/** With groups: each group's evaluation, and the pooled one. */
export function evaluate(
  predictions: EvaluationInput & Required<Pick<EvaluationInput, "groups">>,
): GroupedEvaluation;
/** For an input that may have groups, such as a file's: `"pooled" in result` tells which. */
export function evaluate(predictions: EvaluationInput): Evaluation | GroupedEvaluation;
/** With `tags` in place of a matrix: the figures of samples that have several labels. */
export function evaluate(predictions: TagsToEvaluate): TagEvaluation;
export function evaluate(
  predictions: EvaluationInput | TagsToEvaluate,
): Evaluation | GroupedEvaluation | TagEvaluation {
  const isTags = isMultilabel((predictions as TagsToEvaluate)?.tags);
  if (isTags) return evaluateTags(predictions as TagsToEvaluate);
  const whole = evaluateWhole(predictions as EvaluationInput);
  const groups = whole.groups && Array.from(whole.groups, (one) => ({ ...one }));
  return stored({ ...whole, groups }) as Evaluation | GroupedEvaluation;
}

/** What the command and the page may ask beside the reading. */
export interface Judging extends Asked {
  /** Gates such as "macro.f1>=0.8". */
  require?: readonly string[];
  /** Whether intervals beside accuracy's are worth their time. */
  resample?: boolean;
  /** Calls that differ only in the threshold can share this, and then sort the scores once. */
  known?: KnownAreas;
}

/** A report, a report on tags or a comparison, as the input calls for, with its gates tested. */
export function resultOf(
  input: (EvaluationInput & Pick<ModelsInput, "models">) | TagsToEvaluate,
  judging: Judging = {},
): Result {
  let result: Result;
  if ("tags" in input) result = evaluateTags(input);
  else if (input.models) result = evaluateModels(input, judging);
  else result = evaluateWhole(input, judging);
  if (!judging.require?.length) return result;
  return { ...result, requirements: testRequirements(stored(result), judging.require) };
}

/** A result as JSON has it: where there are groups, the figures of all rows stand under `pooled`. */
export function stored(result: Result): object {
  const { matrix: _, groups, gaps, ratios, ...whole } = result as Whole & Gates;
  if (!groups) return whole;
  const { requirements, notWorse, ...pooled } = whole;
  return {
    formatVersion: 1,
    groups,
    ...gaps && { gaps, ratios },
    pooled,
    ...requirements && { requirements },
    ...notWorse && { notWorse },
  };
}

/** The reverse of {@linkcode stored}. */
export function opened(json: { formatVersion?: number }): Result {
  if ((json.formatVersion ?? 1) !== 1) {
    throw new RangeError(
      `This report has format version ${Number(json.formatVersion)}, which is newer than this ` +
        "Confusion Lab. Update the library to open it.",
    );
  }
  const { pooled, ...rest } = json as Partial<GroupedEvaluation>;
  return { ...pooled, ...rest } as Result;
}

function evaluateWhole(
  input: EvaluationInput,
  { resample = true, known = new Map() }: Judging = {},
): Whole {
  if (!(input?.matrix instanceof ConfusionMatrix)) {
    throw new TypeError(
      "evaluate: needs what readPredictions gives, or { matrix } with a confusion matrix, " +
        `but got ${input instanceof ConfusionMatrix ? "the matrix alone" : describe(input)}.`,
    );
  }
  const { matrix, groups, abstentions, threshold, ordered, mistakes, prevalence } = input;
  const positive = input.positive ?? input.score?.positive ?? impliedPositive(matrix);

  /** What each group has too. */
  function measure(samples: Samples): Figures & Partial<Evaluation> {
    const { matrix } = samples, figures = figuresOf(matrix);
    const answered = abstentions ? answeredPart(matrix) : matrix;
    return {
      ...figures,
      ...certaintyOf(matrix, matrix.basis === "samples"),
      ...positive !== undefined && { positive },
      ...threshold !== undefined && { threshold },
      ...input.lowerIsPositive && { lowerIsPositive: true },
      ...(input.score ?? input.scores) && areasOf(samples, answered, figures, known),
      ...abstentions && { abstention: abstentionOf(matrix, answered) },
      ...ordered && {
        linearKappa: weightedKappa(matrix, "linear"),
        quadraticKappa: weightedKappa(matrix, "quadratic"),
      },
    };
  }

  const figures = measure(input), origin = originOf(input);
  const { notes: onCalibration, ...calibration } = calibrationOf(input);
  return {
    formatVersion: 1,
    labels: matrix.labels,
    counts: matrix.counts,
    ...figures,
    ...abstentions && { abstention: { ...figures.abstention!, commonest: abstentions } },
    ...input.choice && { choice: input.choice },
    ...calibration,
    // The public function refuses a prevalence that is no share, or is of no class.
    ...prevalence !== undefined
      ? { diagnostics: diagnostics(matrix, { positive: positive!, prevalence }) }
      : positive !== undefined && { diagnostics: diagnosticsOf(matrix, positive) },
    ...matrix.basis === "samples" && { classIntervals: classIntervals(matrix) },
    ...resample && intervalsOf(input, known),
    ...mistakes && { mistakes },
    ...origin,
    notes: [...origin.notes, ...figures.notes, ...onCalibration],
    matrix,
    ...groups && evaluateGroups(groups, positive, measure),
  };
}

/** As for a column of scores: 1 beside 0 or -1, and true beside false. */
export function impliedPositive({ labels, ignore }: ConfusionMatrix): Label | undefined {
  const [no, yes, ...more] = labels.filter((label) => label !== ignore).sort();
  const isPair = (no === false && yes === true) || ((no === 0 || no === -1) && yes === 1);
  return isPair && more.length === 0 ? yes : undefined;
}

/** How sure the accuracy is, and how many clusters that rests on. */
function certaintyOf(matrix: ConfusionMatrix, areSamples: boolean): Partial<Evaluation> {
  return {
    ...areSamples && { accuracyInterval: wilsonInterval(accuracy, matrix) },
    ...matrix.clusterCount !== undefined && { clusterCount: matrix.clusterCount },
  };
}

/** Each resample draws every filled cell again. This many take about half a second. */
const MOST_CELLS = 5000;
/** And each resample averages over every class. */
const MOST_CLASSES = 300;

function resamplesFor({ total, tally }: ConfusionMatrix): number {
  // So few samples get no interval, and a few resamples show which reason to give.
  if (total < FEWEST_SAMPLES && !tally.clusters) return 50;
  // Beyond a million samples an interval is so narrow that 200 give nearly the same four decimals.
  if (total > 1_000_000) return 200;
  // With 500 resamples a bound strays by about 3% of the interval's width, which is worth the time
  // saved where cells are many, and hardly shows where samples are.
  return tally.cells.rows.length > 1000 || total > 100_000 ? 500 : 2000;
}

/** The resampled intervals that are worth their cost and do not mislead, and why any are missing. */
function intervalsOf(samples: Samples, known: KnownAreas): Partial<Evaluation> {
  const { matrix } = samples, reason = whyNoIntervals(matrix);
  if (reason) {
    return { intervals: [], intervalsWithheld: `There are no intervals, because ${reason}.` };
  }
  const metrics = METRICS.filter(({ isResampled }) => isResampled);
  const tooSlow = { withheld: "so large a matrix is slow to resample" } as BootstrapInterval;
  const resampled =
    matrix.labels.length > MOST_CLASSES || matrix.tally.cells.rows.length > MOST_CELLS
      ? metrics.map(() => tooSlow)
      : bootstrapEach(matrix, metrics.map(({ of }) => of!), { resamples: resamplesFor(matrix) });
  const all = [
    ...metrics.map(({ id }, i) => ({ metric: id, ...resampled[i] })),
    ...intervalsOfAreas(samples, known),
  ];
  const nameOf = (id: string): string => METRICS.find((one) => one.id === id)!.name;
  const sentences = Array.from(
    Map.groupBy(all.filter(({ withheld }) => withheld), ({ withheld }) => withheld),
    ([reason, some]) =>
      `There is no interval for ${some.map(({ metric }) => nameOf(metric)).join(", ")}: ${reason}.`,
  );
  const intervals = all.filter(({ withheld }) => !withheld);
  return { intervals, ...sentences.length > 0 && { intervalsWithheld: sentences.join(" ") } };
}

/** Each group's figures, worked out only as it is read, and the gaps if a class is positive. */
function evaluateGroups(
  groups: NonNullable<EvaluationInput["groups"]>,
  positive: Label | undefined,
  measure: (samples: Samples) => Figures,
): Partial<Whole> {
  const rates = positive === undefined ? undefined : byGroupOfMatrices(groups, positive);
  const ratesByName = new Map(
    rates?.groups.map(({ count: _, counts, intervals, ...rest }) => [
      rest.group,
      { ...rest, rateCounts: counts, ...intervals && { rateIntervals: intervals } },
    ]),
  );
  function* each(): Generator<GroupEvaluation> {
    for (const samples of groups) {
      const { group, matrix } = samples;
      yield {
        group,
        formatVersion: 1,
        labels: matrix.labels,
        // A thousand classes take megabytes as a grid, and few formats write it.
        get counts(): Evaluation["counts"] {
          return toGrid(matrix.tally);
        },
        ...measure(samples),
        ...ratesByName.get(group),
      };
    }
  }
  return { groups: { [Symbol.iterator]: each }, gaps: rates?.gaps, ratios: rates?.ratios };
}

/** The figures of samples that have several labels at once. */
function evaluateTags(input: TagsToEvaluate): TagEvaluation {
  const { tags, columns = {}, mistakes } = input, { labels, total, classes } = tags;
  const isWeighted = "weight" in columns || !Number.isInteger(total);
  return {
    formatVersion: 1,
    multilabel: true,
    labels,
    total,
    basis: isWeighted ? "weights" : "samples",
    accuracy: accuracy(tags),
    ...certaintyOf((tags as TagCounts).exactMatches(), !isWeighted),
    hammingLoss: sumOf(classes, ({ fp, fn }) => fp + fn) / total / labels.length,
    ...ratesOf(classes),
    samples: eachRate(({ of }) => of(tags, { average: "samples", zeroDivision: 0 })),
    ...mistakes && { mistakes },
    ...originOf(input),
  };
}
