// Chapter 3. From a rate's formula to one number: divide, decide what 0/0 counts as, and average
// over the classes.
import { describeAll } from "../text/format.ts";
import { type ClassOutcomes, ConfusionMatrix, type Outcomes, type Tally } from "./01_matrix.ts";
import type { Definition, Fraction } from "./02_rates.ts";
import type { MultilabelCounts, TagCounts } from "./14_multilabel.ts";
import { door, type Known } from "./checks/door.ts";
import { readRate } from "./checks/selection.ts";
import type { Label } from "./label.ts";

/** The value of a rate. A 0/0 has none, so it is NaN unless `ifUndefined` supplies one. */
export function divide(rate: Fraction, outcomes: Outcomes, ifUndefined?: () => number): number {
  const above = rate.numerator(outcomes), below = rate.denominator(outcomes);
  return below === 0 && ifUndefined ? ifUndefined() : above / below;
}

/** Any rate, such as precision: a number from the four outcomes. */
export type Rate = (outcomes: Outcomes) => number;

/** Micro adds up the outcomes of all classes, and divides once. Large classes count for more. */
function microAverage(rate: Rate, classes: readonly Outcomes[]): number {
  return rate(sumOutcomes(classes));
}

/** Macro divides for each class, and gives each class one vote, however small it is. */
export function macroAverage(rate: Rate, classes: readonly Outcomes[]): number {
  return mean(classes.length, (i) => rate(classes[i]));
}

/** Weighted divides for each class, and gives each class a vote for every sample that it has. */
export function weightedAverage(rate: Rate, classes: readonly ClassOutcomes[]): number {
  return mean(classes.length, (i) => rate(classes[i]), classes.map(({ support }) => support));
}

/** A weighted mean that leaves out NaN. If nothing has any weight, all count alike. */
export function mean(
  count: number,
  valueAt: (index: number) => number,
  weights?: ArrayLike<number>,
): number {
  let sum = 0, votes = 0;
  for (let i = 0; i < count; i++) {
    const value = valueAt(i), weight = weights === undefined ? 1 : weights[i];
    if (Number.isNaN(value)) continue;
    sum += value * weight;
    votes += weight;
  }
  return votes === 0 && weights ? mean(count, valueAt) : sum / votes;
}

/** Adds up outcomes, kind by kind. */
export function sumOutcomes(list: readonly Outcomes[]): Outcomes {
  const sum = { tp: 0, fp: 0, tn: 0, fn: 0 };
  for (const { tp, fp, tn, fn } of list) {
    sum.tp += tp;
    sum.fp += fp;
    sum.tn += tn;
    sum.fn += fn;
  }
  return sum;
}

/** What a rate can be computed from. */
export type Counts = ConfusionMatrix | MultilabelCounts;

/**
 * How to make one number of many classes. `micro` pools their counts, `macro` gives each class
 * one vote, `weighted` gives each a vote by its support, and `samples` (multilabel only) gives
 * each sample one.
 */
export type Average = "micro" | "macro" | "weighted" | "samples";

/** Which classes a rate is about: one against the rest, or an average. There is no default. */
export type Selection =
  | { positive: Label; average?: undefined; over?: undefined }
  | { average: Average; over?: ArrayLike<Label>; positive?: undefined };

/** What a 0/0 counts as: 0, 1, or NaN, which leaves the class out of an average. */
export type ZeroDivision = number;

/** Which classes a rate is about, and what a 0/0 counts as (unset: 0, with a warning). */
export type RateOptions = Selection & { zeroDivision?: ZeroDivision };

/** A rate of the given classes. One positive class is the macro average of that class alone. */
export function averaged(
  rate: Rate,
  counts: Counts,
  classes: readonly ClassOutcomes[],
  average: Average = "macro",
): number {
  if (average === "micro") return microAverage(rate, classes);
  if (average === "macro") return macroAverage(rate, classes);
  if (average === "weighted") return weightedAverage(rate, classes);
  const { count, outcomesAt, weights } = (counts as TagCounts).samples(classes);
  return mean(count, (sample) => rate(outcomesAt(sample)), weights);
}

/** The body of every rate's function. */
export function computeRate(
  definition: Definition,
  counts: Counts,
  options: RateOptions,
  extra?: Known,
): number {
  return door(definition.id, () => computeRates([definition], counts, options, extra)[0]);
}

/** Rates as their options ask for them, with one warning if any 0/0 had to be counted as 0. */
export function computeRates(
  definitions: readonly Definition[],
  counts: Counts,
  options: RateOptions,
  extra?: Known,
): number[] {
  const classes = readRate(counts, options, extra), { average, zeroDivision } = options;
  const undefinedRates = new Set<Definition>();
  const values = definitions.map((definition) => {
    const ifUndefined = (): number => {
      undefinedRates.add(definition);
      return zeroDivision ?? 0;
    };
    return averaged((one) => divide(definition, one, ifUndefined), counts, classes, average);
  });
  const warning = (definition: Definition): string =>
    `${whyUndefined(definition, counts, classes, average)} It counts as 0` +
    `${termsOf(counts, classes, average).length > 1 ? " in the average" : ""}. Set zeroDivision ` +
    "to 0, 1 or NaN (which leaves it out of averages) to choose, and to silence this warning.";
  if (undefinedRates.size > 0) {
    noteUndefined(counts, zeroDivision, () => [...undefinedRates].map(warning).join("\n"));
  }
  return values;
}

/** Warns of a 0/0, unless the user has said what it counts as, or `measure` is counting them. */
export function noteUndefined(
  counts: Counts,
  zeroDivision: ZeroDivision | undefined,
  message: () => string,
): void {
  const onUndefined = counts instanceof ConfusionMatrix && counts.tally.onUndefined;
  if (onUndefined) onUndefined();
  else if (zeroDivision === undefined) console.warn(message());
}

/** A figure, and whether it met a 0/0. */
export interface Measured<T = number> {
  value: T;
  metUndefined?: boolean;
}

/** Any metric of a matrix, or of the cells for one, without warnings. */
export function measure<T>(
  metric: (cm: ConfusionMatrix) => T,
  counted: ConfusionMatrix | Tally,
): Measured<T> {
  // A matrix has its classes' outcomes already, which saves counting them again.
  const [tally, summary] = "tally" in counted ? [counted.tally, counted] : [counted];
  let metUndefined = false;
  const onUndefined = (): void => void (metUndefined = true);
  const value = metric(ConfusionMatrix.fromTally({ ...tally, onUndefined }, summary));
  return { value, metUndefined };
}

/** The fractions in an average, by name: a class, a sample's position, or none if pooled. */
export function termsOf(
  counts: Counts,
  classes: readonly ClassOutcomes[],
  average?: Average,
): { label?: Label; outcomes: Outcomes; weight: number }[] {
  if (average === "micro") return [{ outcomes: sumOutcomes(classes), weight: 1 }];
  if (average !== "samples") {
    const weightOf = ({ support }: ClassOutcomes): number => average === "weighted" ? support : 1;
    return classes.map((one) => ({ label: one.label, outcomes: one, weight: weightOf(one) }));
  }
  const { count, outcomesAt, weights } = (counts as TagCounts).samples(classes);
  return Array.from(
    { length: count },
    (_, label) => ({ label, outcomes: outcomesAt(label), weight: weights?.[label] ?? 1 }),
  );
}

/** A sentence that names the undefined terms and the cause. */
export function whyUndefined(
  { name, denominator, undefinedWhen }: Definition,
  counts: Counts,
  classes: readonly ClassOutcomes[],
  average?: Average,
): string {
  const terms = termsOf(counts, classes, average === "micro" ? "macro" : average);
  const labels = terms.filter(({ outcomes }) => denominator(outcomes) === 0)
    .map(({ label }) => label);
  const many = labels.length > 1;
  if (average === "samples") {
    return `The ${name} of sample${many ? "s" : ""} ${describeAll(labels)} is undefined (0/0): ` +
      "the denominator counts none of the labels.";
  }
  return `The ${name} of class${many ? "es" : ""} ${describeAll(labels)} is undefined (0/0): ` +
    `${many ? "for each, " : ""}${undefinedWhen}.`;
}
