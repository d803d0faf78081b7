// Chapter 5. A metric's working, with the user's own counts in it. The formulas are read off the
// definitions of chapter 2, and the values come from chapter 3.
import { describe, fixed, formatAmount, labelText } from "../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../text/grid.ts";
import {
  type ClassOutcomes,
  type ConfusionMatrix,
  outcomeOfCell,
  type Outcomes,
} from "./01_matrix.ts";
import {
  defineFBeta,
  type Definition,
  definitionOf,
  fBeta,
  type Fraction,
  ONE,
  RATES,
  RECALL,
} from "./02_rates.ts";
import {
  type Average,
  averaged,
  type Counts,
  divide,
  type Rate,
  type RateOptions,
  sumOutcomes,
  termsOf,
  whyUndefined,
} from "./03_averages.ts";
import { accuracy, balancedAccuracy, countCorrect } from "./04_agreement.ts";
import { isMultilabel } from "./14_multilabel.ts";
import { door } from "./checks/door.ts";
import { BETA } from "./checks/rules.ts";
import { averagedClasses, readRate } from "./checks/selection.ts";
import type { Label } from "./label.ts";
import { withText } from "./printing.ts";
import { sumOf } from "./sum.ts";

/** One class's (or one sample's) part in an average. */
export interface ExplainedTerm {
  /** The class, or the sample's position. */
  label: Label;
  /** The formula with the counts put in. */
  working: string;
  /** The fraction's value, or what its 0/0 counts as. */
  value: number;
  /** Its share of the vote. The shares add up to 1. */
  weight: number;
  /** Whether the fraction is 0/0. */
  isUndefined: boolean;
}

/** Where a cell enters a fraction. A cell of the numerator is in the denominator too. */
export type CellRole = "numerator" | "denominator" | "unused";

/** A matrix with the role of each cell in one fraction. */
export interface MarkedMatrix {
  /** Which fraction. */
  title: string;
  /** The counts. */
  matrix: ConfusionMatrix;
  /** `roles[actual][predicted]`. */
  roles: CellRole[][];
}

/** A metric, worked out. `String()` gives it as text, and `show()` as HTML. */
export interface Explanation {
  /** The metric's name, with its class or average. */
  title: string;
  /** What the metric asks, in words. */
  question: string;
  /** The formula in symbols. */
  formula: string;
  /** Whether the terms are classes or samples. */
  termKind: "class" | "sample";
  /** The parts of an average. Empty for a single fraction. */
  terms: ExplainedTerm[];
  /** The lines of the calculation. The last ends in the value. */
  steps: string[];
  /** What was undefined, and what became of it. */
  notes: string[];
  /** The cells behind the fractions. Empty for multilabel counts and beyond 30 classes. */
  marked: MarkedMatrix[];
  /** What the metric's own function returns. */
  value: number;
}

/** Up to this many classes, an average shows one marked matrix and one product for each. */
const FEW_CLASSES = 6;

const HOW_AVERAGED: Record<Average, string> = {
  micro: "Micro adds up the counts of the classes first, and divides once.",
  macro: "Macro divides for each class, and gives each class the same weight.",
  weighted: "Weighted divides for each class, and weights each class by its support.",
  samples: "The samples average divides for each sample, across its labels, and takes the mean.",
};

/**
 * Shows the working of a rate, of accuracy or of balanced accuracy, with your own counts in it.
 * The arguments after the first are those of the metric itself.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, explain, precision } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * const { steps } = explain(precision, cm, { positive: 1 });
 * assertEquals(steps.at(-1), "precision = 13 / (13 + 5) = 13 / 18 = 0.7222");
 * ```
 */
export function explain<C extends Counts>(
  metric: (counts: C, options: never) => number,
  counts: C,
  options?: RateOptions & { beta?: number },
): Explanation {
  if (metric === accuracy || metric === balancedAccuracy as unknown) {
    metric(counts, options as never); // refuses what the metric itself would refuse
    return withText(metric === accuracy ? explainAccuracy(counts) : explainBalanced(counts));
  }
  const isFBeta = metric === fBeta;
  const definition = isFBeta ? defineFBeta(options?.beta ?? NaN) : definitionOf(metric);
  if (definition === undefined) {
    const what = typeof metric === "function" && metric.name || describe(metric);
    const rates = RATES.map(({ id }) => id).join(", ");
    throw new TypeError(
      `explain: cannot explain ${what}. Pass one of the functions accuracy, balancedAccuracy, ` +
        `${rates} or fBeta, as in explain(recall, cm, { positive: 1 }).`,
    );
  }
  const classes = door(definition.id, () => readRate(counts, options!, isFBeta ? [BETA] : []));
  return withText(explainRate(definition, counts, classes, options!));
}

function explainAccuracy(counts: Counts): Explanation {
  const value = accuracy(counts);
  const [correct, all] = [countCorrect(counts), counts.total].map(formatAmount);
  return {
    title: "Accuracy",
    question: isMultilabel(counts)
      ? "Of all samples, how many have every label right?"
      : "Of all samples, how many were classified correctly?",
    formula: "accuracy = correct / all",
    termKind: "class",
    terms: [],
    steps: [`accuracy = ${correct} / ${all} = ${fixed(value)}`],
    notes: [],
    marked: mark(
      "all classes",
      counts,
      (actual, predicted) => actual === predicted ? "numerator" : "denominator",
    ),
    value,
  };
}

function explainBalanced(counts: Counts): Explanation {
  const classes = counts.classes.filter(({ support }) => support > 0);
  return {
    ...explainRate(RECALL, counts, classes, { average: "macro" }),
    title: "Balanced accuracy: the macro recall of the classes that have samples",
  };
}

function explainRate(
  definition: Definition,
  counts: Counts,
  classes: readonly ClassOutcomes[],
  { average, zeroDivision = 0 }: RateOptions,
): Explanation {
  const rate: Rate = (outcomes) => divide(definition, outcomes, () => zeroDivision);
  const value = averaged(rate, counts, classes, average), result = fixed(value);
  const name = average ? `${average} ${definition.name}` : definition.name;
  const labels = classes.map(({ label }) => label);
  const isOneFraction = average === undefined || average === "micro";

  const parts = termsOf(counts, classes, average);
  const shares = sharesOf(
    parts.map(({ outcomes, weight }) => Number.isNaN(rate(outcomes)) ? NaN : weight),
  );
  const terms = parts.map(({ label, outcomes }, i): ExplainedTerm => ({
    label: label!,
    working: formula(definition, outcomes),
    value: rate(outcomes),
    weight: shares[i],
    isUndefined: definition.denominator(outcomes) === 0,
  }));
  const ofNaN = isOneFraction ? "It is NaN." : "It is left out of the average.";
  const fate = Number.isNaN(zeroDivision) ? ofNaN : `It counts as ${zeroDivision}.`;
  const note = (): string => `${whyUndefined(definition, counts, classes, average)} ${fate}`;
  const title = average ? name : `${name} of class ${labelText(labels[0])}`;
  // Nearly every cell is a true negative of some class, so one grid for all would say nothing.
  const isPooled = average === "micro" && !definition.numerator(ONE.tn);

  return {
    title: title[0].toUpperCase() + title.slice(1),
    question: average
      ? `${definition.question} ${HOW_AVERAGED[average]}`
      : definition.question.replace("the class", () => `class ${labelText(labels[0])}`),
    formula: `${definition.name} = ${formula(definition)}`,
    termKind: average === "samples" ? "sample" : "class",
    terms: isOneFraction ? [] : terms,
    steps: isOneFraction
      ? oneFractionSteps(name, definition, classes, result)
      : [`${name} = ${weightedSum(terms)} = ${result}`],
    notes: terms.some((term) => term.isUndefined) ? [(isOneFraction ? "" : "* ") + note()] : [],
    marked: isPooled || labels.length > FEW_CLASSES
      ? markRate("all classes together", counts, definition, labels)
      : labels.flatMap((one) => markRate(`class ${labelText(one)}`, counts, definition, [one])),
    value,
  };
}

/** Weights as shares of the vote, as `mean` gives them: NaN has none, and all 0 means all alike. */
function sharesOf(weights: number[]): number[] {
  const areAllZero = !weights.some((weight) => weight > 0);
  const votes = weights.map((weight) => areAllZero && weight === 0 ? 1 : weight);
  const total = sumOf(votes, (vote) => vote || 0);
  return votes.map((vote) => vote / total || 0);
}

/**
 * How much weight each class has in an average. Micro is a weighted mean of the classes' rates too:
 * pooling the counts gives each class a weight in proportion to its denominator.
 */
export function classShares(
  rate: Definition["of"],
  cm: ConfusionMatrix,
  average: "micro" | "macro" | "weighted",
): number[] {
  const classes = averagedClasses(cm);
  return sharesOf(
    average === "micro"
      ? classes.map(definitionOf(rate)!.denominator)
      : termsOf(cm, classes, average).map(({ weight }) => weight),
  );
}

function oneFractionSteps(
  name: string,
  rate: Fraction,
  classes: readonly Outcomes[],
  result: string,
): string[] {
  const sums = sumOutcomes(classes), above = rate.numerator(sums), below = rate.denominator(sums);
  const counts = kindsIn(rate, rate.denominator).map((kind) => {
    const parts = classes.map((one) => formatAmount(one[kind]));
    const isShown = parts.length > 1 && parts.length <= FEW_CLASSES;
    return `${kind} = ${isShown ? `${parts.join(" + ")} = ` : ""}${formatAmount(sums[kind])}`;
  });
  const reduced = `${formatAmount(above)} / ${formatAmount(below)}`;
  return [
    ...(classes.length > 1 ? counts : [counts.join(", ")]),
    `${name} = ${formula(rate, sums)} = ${reduced}${below === 0 ? ", taken as" : " ="} ${result}`,
  ];
}

function weightedSum(terms: readonly ExplainedTerm[]): string {
  const counted = terms.filter(({ value }) => !Number.isNaN(value));
  if (counted.length === 0) return "the mean of no terms";
  if (counted.length > FEW_CLASSES) return `the sum of weight × value over ${counted.length} terms`;
  return counted.map(({ weight, value }) => `${fixed(weight)} × ${fixed(value)}`).join(" + ");
}

/** The kinds of outcome that a sum counts, beginning with those of the rate's numerator. */
function kindsIn({ numerator }: Fraction, sum: Fraction["numerator"]): (keyof Outcomes)[] {
  return (["tp", "fp", "tn", "fn"] as const).filter((kind) => sum(ONE[kind]) > 0)
    .sort((a, b) => numerator(ONE[b]) - numerator(ONE[a]));
}

/** A rate in symbols, as "tp / (tp + fp)", or with counts in their place. */
export function formula(rate: Fraction, counts?: Outcomes): string {
  return [rate.numerator, rate.denominator].map((sum) => {
    const parts = kindsIn(rate, sum).map((kind) => {
      const factor = sum(ONE[kind]), count = counts ? formatAmount(counts[kind]) : kind;
      return factor === 1 ? count : `${formatAmount(factor)} × ${count}`;
    });
    return parts.length > 1 ? `(${parts.join(" + ")})` : parts[0];
  }).join(" / ");
}

/** The matrix with a role for each cell; nothing if there is no grid to show. */
function mark(
  title: string,
  matrix: Counts,
  roleOf: (actual: Label, predicted: Label) => CellRole,
): MarkedMatrix[] {
  const { labels } = matrix;
  if (isMultilabel(matrix) || labels.length > MOST_CLASSES_IN_A_GRID) return [];
  const roles = labels.map((actual) => labels.map((predicted) => roleOf(actual, predicted)));
  return [{ title, matrix, roles }];
}

/** Marks the cells that a rate uses for any of the given classes. */
function markRate(
  title: string,
  matrix: Counts,
  { numerator, denominator }: Fraction,
  positives: readonly Label[],
): MarkedMatrix[] {
  return mark(title, matrix, (actual, predicted) => {
    const kinds = positives.map((positive) => outcomeOfCell(actual, predicted, positive));
    if (kinds.some((kind) => numerator(ONE[kind]))) return "numerator";
    return kinds.some((kind) => denominator(ONE[kind])) ? "denominator" : "unused";
  });
}
