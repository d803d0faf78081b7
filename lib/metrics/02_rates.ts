// Chapter 2. A rate divides one sum of the four outcomes by another. Each is defined here once, and
// its function, its averages, its explanation, its interval and its place in a report all follow.
// To add one, write its definition and its function, list it in RATES, and export it in lib/mod.ts.
import { type ClassOutcomes, countLabels, type LabelPairs, type Outcomes } from "./01_matrix.ts";
import { computeRate, type Counts, type RateOptions, sumOutcomes } from "./03_averages.ts";
import { checkNamed, checkRule, door, objectDoor } from "./checks/door.ts";
import { BETA } from "./checks/rules.ts";
import { allClasses, selectedClasses } from "./checks/selection.ts";
import type { Label } from "./label.ts";

/** A rate. Both of its parts are sums of outcomes, each of which may have a factor. */
export interface Fraction {
  numerator: (outcomes: Outcomes) => number;
  denominator: (outcomes: Outcomes) => number;
}

/** A single sample with each outcome. A sum's value for it says how often the sum counts it. */
export const ONE: Record<keyof Outcomes, Outcomes> = {
  tp: { tp: 1, fp: 0, tn: 0, fn: 0 },
  fp: { tp: 0, fp: 1, tn: 0, fn: 0 },
  tn: { tp: 0, fp: 0, tn: 1, fn: 0 },
  fn: { tp: 0, fp: 0, tn: 0, fn: 1 },
};

/** A rate that has a function of its own. */
export interface Definition<Id extends string = string> extends Fraction {
  /** The name of that function. */
  id: Id;
  of: (counts: Counts, options: RateOptions) => number;
  /** Its name in a sentence. */
  name: string;
  question: string;
  /** Why the denominator can be 0. */
  undefinedWhen: string;
}

export const PRECISION: Definition<"precision"> = {
  id: "precision",
  of: precision,
  name: "precision",
  question: "Of the samples predicted as the class, how many really belong to it?",
  numerator: ({ tp }) => tp,
  denominator: ({ tp, fp }) => tp + fp,
  undefinedWhen: "it is never predicted",
};

export const RECALL: Definition<"recall"> = {
  id: "recall",
  of: recall,
  name: "recall",
  question: "Of the samples that really belong to the class, how many were found?",
  numerator: ({ tp }) => tp,
  denominator: ({ tp, fn }) => tp + fn,
  undefinedWhen: "no sample is of that class",
};

export const SPECIFICITY: Definition<"specificity"> = {
  id: "specificity",
  of: specificity,
  name: "specificity",
  question: "Of the samples that do not belong to the class, how many were not predicted as it?",
  numerator: ({ tn }) => tn,
  denominator: ({ tn, fp }) => tn + fp,
  undefinedWhen: "every sample is of that class",
};

export const NEGATIVE_PREDICTIVE_VALUE: Definition<"negativePredictiveValue"> = {
  id: "negativePredictiveValue",
  of: negativePredictiveValue,
  name: "negative predictive value",
  question: "Of the samples not predicted as the class, how many really do not belong to it?",
  numerator: ({ tn }) => tn,
  denominator: ({ tn, fn }) => tn + fn,
  undefinedWhen: "it is always predicted",
};

export const F1: Definition<"f1"> = {
  id: "f1",
  of: f1,
  name: "F1",
  question: "How good are precision and recall together? F1 is their harmonic mean.",
  numerator: ({ tp }) => 2 * tp,
  denominator: ({ tp, fp, fn }) => 2 * tp + fp + fn,
  undefinedWhen: "it neither occurs nor is predicted",
};

/** F1, but with recall counting `beta` times as much as precision. */
export function defineFBeta(beta: number): Definition<"fBeta"> {
  return {
    id: "fBeta",
    of: (counts, options) => fBeta(counts, { ...options, beta }),
    name: `F${beta}`,
    question: `How good are precision and recall, if recall matters ${beta} times as much?`,
    numerator: ({ tp }) => (1 + beta ** 2) * tp,
    denominator: ({ tp, fp, fn }) => (1 + beta ** 2) * tp + fp + beta ** 2 * fn,
    undefinedWhen: beta === 0 ? PRECISION.undefinedWhen : F1.undefinedWhen,
  };
}

export const JACCARD: Definition<"jaccard"> = {
  id: "jaccard",
  of: jaccard,
  name: "Jaccard",
  question: "Of the samples that belong to the class or are predicted as it, how many are correct?",
  numerator: ({ tp }) => tp,
  denominator: ({ tp, fp, fn }) => tp + fp + fn,
  undefinedWhen: "it neither occurs nor is predicted",
};

/** How many of the positives are missed. */
export const FALSE_NEGATIVE_RATE: Fraction = {
  numerator: ({ fn }) => fn,
  denominator: ({ tp, fn }) => tp + fn,
};

/** How many of the negatives are wrongly flagged. This and the next two are for comparing groups. */
export const FALSE_POSITIVE_RATE: Fraction = {
  numerator: ({ fp }) => fp,
  denominator: ({ fp, tn }) => fp + tn,
};

/** How many of all samples are predicted positive. */
export const SELECTION_RATE: Fraction = {
  numerator: ({ tp, fp }) => tp + fp,
  denominator: ({ tp, fp, tn, fn }) => tp + fp + tn + fn,
};

/** How many of all samples really are positive. */
export const BASE_RATE: Fraction = {
  numerator: ({ tp, fn }) => tp + fn,
  denominator: ({ tp, fp, tn, fn }) => tp + fp + tn + fn,
};

/** The rates that `explain`, `wilsonInterval` and `bestThreshold` know by their function. */
export const RATES: readonly Definition[] = [
  PRECISION,
  RECALL,
  SPECIFICITY,
  NEGATIVE_PREDICTIVE_VALUE,
  F1,
  JACCARD,
];

/** The name of a rate that a report has. */
export type ReportedRate = "precision" | "recall" | "f1" | "jaccard";

/** The rates that a report gives for each class and each average. */
export const REPORTED_RATES: readonly Definition<ReportedRate>[] = [PRECISION, RECALL, F1, JACCARD];

/** The definition behind a rate's function, or undefined for any other value. */
export function definitionOf(metric: unknown): Definition | undefined {
  return RATES.find(({ of }) => of === metric);
}

/**
 * tp / (tp + fp), from 0 to 1: how often a prediction of the class is right. Undefined if the
 * class is never predicted.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, precision } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(precision(cm, { positive: 1 }), 13 / 18);
 * ```
 */
export function precision(counts: Counts, options: RateOptions): number {
  return computeRate(PRECISION, counts, options);
}

/**
 * tp / (tp + fn), from 0 to 1: how much of the class is found. Also called sensitivity. Undefined
 * if no sample belongs to the class.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, recall } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(recall(cm, { positive: 1 }), 13 / 14);
 * ```
 */
export function recall(counts: Counts, options: RateOptions): number {
  return computeRate(RECALL, counts, options);
}

/**
 * tn / (tn + fp), from 0 to 1: how many negatives are predicted as negative. Undefined if every
 * sample belongs to the class.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, specificity } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(specificity(cm, { positive: 1 }), 21 / 26);
 * ```
 */
export function specificity(counts: Counts, options: RateOptions): number {
  return computeRate(SPECIFICITY, counts, options);
}

/**
 * tn / (tn + fn), from 0 to 1: how often a negative prediction is right. Undefined if the class is
 * always predicted.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, negativePredictiveValue } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(negativePredictiveValue(cm, { positive: 1 }), 21 / 22);
 * ```
 */
export function negativePredictiveValue(counts: Counts, options: RateOptions): number {
  return computeRate(NEGATIVE_PREDICTIVE_VALUE, counts, options);
}

/**
 * 2 tp / (2 tp + fp + fn), from 0 to 1: the harmonic mean of precision and recall. For masks it
 * is called Dice. Undefined if the class neither occurs nor is predicted.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, f1 } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(f1(cm, { positive: 1 }), 26 / 32);
 * ```
 */
export function f1(counts: Counts, options: RateOptions): number {
  return computeRate(F1, counts, options);
}

/**
 * (1 + β²) tp / ((1 + β²) tp + fp + β² fn), from 0 to 1: F1 with recall counting β times as much as
 * precision. Undefined if the class neither occurs nor is predicted.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, fBeta } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(fBeta(cm, { positive: 1, beta: 2 }), 65 / 74);
 * ```
 */
export function fBeta(counts: Counts, options: RateOptions & { beta: number }): number {
  door("fBeta", () => checkRule(BETA, options?.beta));
  return computeRate(defineFBeta(options.beta), counts, options, ["beta"]);
}

/**
 * tp / (tp + fp + fn), from 0 to 1: intersection over union (IoU). Undefined if the class neither
 * occurs nor is predicted.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, jaccard } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(jaccard(cm, { positive: 1 }), 13 / 19);
 * ```
 */
export function jaccard(counts: Counts, options: RateOptions): number {
  return computeRate(JACCARD, counts, options);
}

/**
 * The true and false positives and negatives of one class, or summed over the classes.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, outcomes } from "@confusion/lab";
 *
 * const cm = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);
 * assertEquals(outcomes(cm, { positive: 1 }), { tp: 13, fp: 5, tn: 21, fn: 1 });
 * assertEquals(outcomes(cm, { average: "micro" }), { tp: 34, fp: 6, tn: 34, fn: 6 });
 * ```
 */
export function outcomes(
  counts: Counts,
  options: { positive: Label } | { average: "micro"; over?: ArrayLike<Label> },
): Outcomes {
  return door("outcomes", () => {
    checkNamed(options ?? {}, ["positive", "average", "over"]);
    return sumOutcomes(selectedClasses(counts, options ?? {}, ["micro"]));
  });
}

/**
 * The outcomes of each class against the rest, counted across the samples.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ConfusionMatrix, outcomesByClass } from "@confusion/lab";
 *
 * const [first] = outcomesByClass(ConfusionMatrix.fromCounts([[21, 5], [1, 13]]));
 * assertEquals(first, { label: 0, tp: 21, fp: 1, tn: 13, fn: 5, support: 26 });
 * ```
 */
export function outcomesByClass(counts: Counts): ClassOutcomes[] {
  return door("outcomesByClass", () => allClasses(counts).map((one) => ({ ...one })));
}

/**
 * The outcomes of each sample, counted across the classes. A wrong answer is two mistakes: a false
 * positive for the class it names and a false negative for the class it misses.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { outcomesBySample } from "@confusion/lab";
 *
 * assertEquals(outcomesBySample({ actual: [1, 2], predicted: [1, 1], labels: [0, 1, 2, 3] }), [
 *   { tp: 1, fp: 0, tn: 3, fn: 0 },
 *   { tp: 0, fp: 1, tn: 2, fn: 1 },
 * ]);
 * ```
 */
export function outcomesBySample(input: LabelPairs): Outcomes[] {
  return objectDoor("outcomesBySample", arguments, () => {
    checkNamed(input, ["actual", "predicted", "labels"]);
    const classCount = countLabels(input).labels.length;
    return Array.from(input.actual, (label, i) => {
      const wrong = String(label) === String(input.predicted[i]) ? 0 : 1;
      return { tp: 1 - wrong, fp: wrong, tn: classCount - 1 - wrong, fn: wrong };
    });
  });
}
