// `report`: all that a matrix alone can tell. The result is a stored format: add fields, never change one.
import {
  type Basis,
  checkMatrix,
  type ClassOutcomes,
  type Confusion,
  type ConfusionMatrix,
  mostConfused,
  type Outcomes,
} from "../metrics/01_matrix.ts";
import { F1, type ReportedRate } from "../metrics/02_rates.ts";
import {
  divide,
  macroAverage,
  measure,
  sumOutcomes,
  weightedAverage,
  type ZeroDivision,
} from "../metrics/03_averages.ts";
import { checkNamed, door } from "../metrics/checks/door.ts";
import { ZERO_DIVISION } from "../metrics/checks/rules.ts";
import { averagedClasses } from "../metrics/checks/selection.ts";
import { type Label, NO_ANSWER_LABEL } from "../metrics/label.ts";
import { sumOf } from "../metrics/sum.ts";
import { describe, describeAll, fixed } from "../text/format.ts";
import { eachRate, OVERALL } from "./metrics.ts";

/** The rates of a report, for one class or as one kind of average. */
export type ReportRates = Record<ReportedRate, number>;

/** One row of the per-class table. */
export interface ClassReport extends ReportRates {
  /** The class. */
  label: Label;
  /** How many samples really are of the class. */
  support: number;
}

/** What a model that never looks at the samples would score. */
export interface Baseline {
  /** Its accuracy. */
  accuracy: number;
  /** Its macro F1. */
  macroF1: number;
  /** Its weighted F1. */
  weightedF1: number;
}

/** A value that is 0/0, and so is no real score. */
export interface UndefinedValue {
  /** The field's name, such as "precision" or "mcc". */
  metric: string;
  /** The class, or null for a figure about all classes. */
  label: Label | null;
  /** The cause, in words. */
  reason: string;
}

/** Something that a reader of the numbers should know. */
export interface Note {
  /** A name for programs, which stays the same when the message is reworded. */
  code: string;
  /** A sentence or two for people. */
  message: string;
}

/** Everything about a matrix, as plain data that can be stored as JSON. */
export interface Report {
  /** The version of this layout. */
  formatVersion: 1;
  /** The classes, in the order of the rows and columns. */
  labels: readonly Label[];
  /** `counts[actual][predicted]`. */
  counts: readonly (readonly number[])[];
  /** The sum of all cells. */
  total: number;
  /** Whether the cells hold samples, sums of weights, or pixels. */
  basis: Basis;
  /** The share of correct answers. */
  accuracy: number;
  /** The mean recall of the classes that have samples. */
  balancedAccuracy: number;
  /** The Matthews correlation coefficient. */
  mcc: number;
  /** Cohen's kappa. */
  kappa: number;
  /** The classes that enter the averages. */
  classes: ClassReport[];
  /** The rates of the pooled counts. */
  micro: ReportRates;
  /** The mean over the classes. */
  macro: ReportRates;
  /** The mean over the classes, weighted by support. */
  weighted: ReportRates;
  /** Always answering the largest class; and guessing each class as often as it occurs. */
  baselines: { majority: Baseline & { label: Label }; prevalence: Baseline };
  /** The five most frequent mistakes. */
  mostConfused: Confusion[];
  /** The values above that are 0/0. */
  undefined: UndefinedValue[];
  /** What to know before trusting the numbers. */
  notes: Note[];
}

/**
 * The per-class table, all averages, two baselines, the most confused pairs, and notes on what
 * might mislead. It never warns: each 0/0 is listed under `undefined`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { confusionMatrix, report } from "@confusion/lab";
 *
 * const result = report(confusionMatrix({ actual: [1, 0, 0, 1], predicted: [0, 0, 0, 0] }));
 * assertEquals(result.macro.recall, 0.5);
 * assertEquals(result.undefined[0], { metric: "precision", label: 1, reason: "it is never predicted" });
 * ```
 */
export function report(
  cm: ConfusionMatrix,
  options: { over?: ArrayLike<Label>; zeroDivision?: ZeroDivision } = {},
): Report {
  return door("report", () => {
    checkMatrix(cm);
    checkNamed(options, ["over", ZERO_DIVISION]);
    return { formatVersion: 1, labels: cm.labels, counts: cm.counts, ...figuresOf(cm, options) };
  });
}

/** A report without its grid, which for many classes is by far its largest part. */
export type Figures = Omit<Report, "formatVersion" | "labels" | "counts">;

export function figuresOf(
  cm: ConfusionMatrix,
  { over, zeroDivision }: { over?: ArrayLike<Label>; zeroDivision?: ZeroDivision } = {},
): Figures {
  const classes = averagedClasses(cm, over);
  const { undefined: undefinedValues, ...rates } = ratesOf(classes, zeroDivision);
  const overall = OVERALL.filter(({ of }) => of).map(({ id: metric, of, undefinedWhen }) => {
    const { value, metUndefined } = measure(of!, cm);
    if (metUndefined && undefinedWhen) {
      undefinedValues.push({ metric, label: null, reason: undefinedWhen });
    }
    return [metric, value];
  });
  const figures: Omit<Figures, "notes"> = {
    total: cm.total,
    basis: cm.basis,
    ...Object.fromEntries(overall),
    ...rates,
    baselines: baselines(cm.classes, classes, zeroDivision),
    mostConfused: mostConfused(cm.tally, 5),
    undefined: undefinedValues,
  };
  return { ...figures, notes: notesFor(figures, cm, classes, zeroDivision) };
}

/** The rates of each class, their three averages, and those of them that are 0/0. */
export function ratesOf(
  classes: readonly ClassOutcomes[],
  zeroDivision: ZeroDivision = 0,
): Pick<Report, "classes" | "micro" | "macro" | "weighted" | "undefined"> {
  const undefinedValues: UndefinedValue[] = [];
  /** The rates of one class, or with null those of all pooled. */
  const rates = (outcomes: Outcomes, label: Label | null): ReportRates =>
    eachRate((definition) =>
      divide(definition, outcomes, () => {
        const { id: metric, undefinedWhen: why } = definition;
        const reason = label === null ? `for each class in the micro average, ${why}` : why;
        undefinedValues.push({ metric, label, reason });
        return zeroDivision;
      })
    );
  const averaged = (average: typeof weightedAverage): ReportRates =>
    eachRate((definition) =>
      average((one) => divide(definition, one, () => zeroDivision), classes)
    );
  return {
    classes: classes.map((one) =>
      Object.assign({ label: one.label }, rates(one, one.label), { support: one.support })
    ),
    micro: rates(sumOutcomes(classes), null),
    macro: averaged(macroAverage),
    weighted: averaged(weightedAverage),
    undefined: undefinedValues,
  };
}

/** The scores of two models that know how common each class is, and nothing else. */
function baselines(
  all: readonly ClassOutcomes[],
  averaged: readonly ClassOutcomes[],
  zeroDivision?: ZeroDivision,
): Report["baselines"] {
  const total = sumOf(all, ({ support }) => support);
  const largest = all.reduce((best, one) => one.support > best.support ? one : best);
  const f1 = (one: Outcomes): number => divide(F1, one, () => zeroDivision ?? 0);

  /** The expected counts of answering each class with some chance, whatever the sample. */
  const guessing = (chanceOf: (one: ClassOutcomes) => number): Baseline => {
    const expected = averaged.map((one) => {
      const yes = chanceOf(one), no = 1 - yes, { support } = one, others = total - support;
      return { ...one, tp: support * yes, fn: support * no, fp: others * yes, tn: others * no };
    });
    return {
      accuracy: sumOf(all, (one) => one.support * chanceOf(one)) / total,
      macroF1: macroAverage(f1, expected),
      weightedF1: weightedAverage(f1, expected),
    };
  };
  return {
    majority: { label: largest.label, ...guessing((one) => one === largest ? 1 : 0) },
    prevalence: guessing((one) => one.support / total),
  };
}

/** The notes that a report warrants. */
function notesFor(
  report: Pick<Report, "accuracy" | "baselines" | "undefined">,
  cm: ConfusionMatrix,
  classes: readonly ClassOutcomes[],
  zeroDivision: ZeroDivision = 0,
): Note[] {
  const notes: Note[] = [];
  const treated = Number.isNaN(zeroDivision)
    ? "is left out of the averages"
    : `counts as ${zeroDivision} in the averages`;
  const noValue = `is undefined (0/0) and ${treated}.`;
  const aboutClasses = {
    "absent-class": `neither occurs nor is predicted, so each of its rates ${noValue}`,
    "never-predicted": `is never predicted, so its precision ${noValue}`,
    "no-support": `is predicted but never occurs, so its recall ${noValue}`,
    "never-found": "is never found: every prediction of it is wrong.",
  };
  const failing = Map.groupBy(classes.filter(({ tp }) => tp === 0), ({ support, fp }): string => {
    if (support === 0) return fp === 0 ? "absent-class" : "no-support";
    return fp === 0 ? "never-predicted" : "never-found";
  });
  for (const [code, text] of Object.entries(aboutClasses)) {
    const labels = failing.get(code)?.map(({ label }) => label);
    const subject = labels?.length === 1 ? "Class" : "Each of the classes";
    if (labels) notes.push({ code, message: `${subject} ${describeAll(labels)} ${text}` });
  }
  for (const { metric, reason } of report.undefined) {
    const known = OVERALL.find(({ id }) => id === metric);
    if (!known) continue;
    const name = known.name[0].toUpperCase() + known.name.slice(1);
    notes.push({ code: `undefined-${metric}`, message: `${name} is undefined (0/0): ${reason}.` });
  }

  const { majority } = report.baselines;
  // The margin absorbs rounding in sums of weights.
  if (report.accuracy <= majority.accuracy + 1e-12) {
    notes.push({
      code: "no-better-than-baseline",
      message: `Accuracy (${fixed(report.accuracy)}) is no better than the baseline of always ` +
        `answering ${describe(majority.label)} (${fixed(majority.accuracy)}).`,
    });
  }
  if (cm.ignore === NO_ANSWER_LABEL) return notes;
  if (cm.ignore !== undefined) {
    notes.push({
      code: "ignored-label",
      message: `Samples whose actual label is ${describe(cm.ignore)} are left out.`,
    });
  }
  if (classes.length < cm.labels.length) {
    notes.push({
      code: "partial-average",
      message: `The averages cover ${classes.length} of the ${cm.labels.length} classes, so the ` +
        "micro averages need not equal the accuracy.",
    });
  }
  return notes;
}
