// Which classes a metric is about.
import { describe, describeAll } from "../../text/format.ts";
import { checkMatrix, type ClassOutcomes, type ConfusionMatrix } from "../01_matrix.ts";
import type { Average, Counts, RateOptions, Selection } from "../03_averages.ts";
import { isMultilabel } from "../14_multilabel.ts";
import type { Label } from "../label.ts";
import { BadType, BadValue, CALLED, checkNamed, type Known } from "./door.ts";
import { checkLabels, indexOfLabel } from "./labels.ts";
import { ZERO_DIVISION } from "./rules.ts";

/** The outcomes of every class. */
export function allClasses(counts: Counts): readonly ClassOutcomes[] {
  if (!isMultilabel(counts)) checkMatrix(counts);
  return counts.classes;
}

/** The classes that enter an average: those in `over`, or else all but an ignored one. */
export function averagedClasses(counts: Counts, over?: ArrayLike<Label>): readonly ClassOutcomes[] {
  const classes = allClasses(counts), { labels, ignore } = counts as ConfusionMatrix;
  if (over === undefined) {
    return ignore === undefined ? classes : classes.filter(({ label }) => label !== ignore);
  }
  const byLabel = new Map(classes.map((one) => [one.label, one]));
  return checkLabels(over, "over")
    .map((label) => byLabel.get(label) ?? classes[indexOfLabel("over", label, labels)]);
}

/** The classes that a selection is about, after checking that it makes sense. */
export function selectedClasses(
  counts: Counts,
  { positive, average, over }: Selection,
  averages: readonly Average[] = ["micro", "macro", "weighted", "samples"],
  firstArguments = "cm, {",
): readonly ClassOutcomes[] {
  const classes = allClasses(counts);
  if ((positive === undefined) === (average === undefined)) {
    const call = `${CALLED}(${firstArguments}`;
    throw new BadType(
      "give exactly one of positive and average. For one class: " +
        `${call} positive: ${describe(counts.labels.at(-1))} }). For all classes: ` +
        `${call} average: "${averages.includes("macro") ? "macro" : "micro"}" }).`,
    );
  }
  if (positive !== undefined) {
    if (over === undefined) return [classes[indexOfLabel("positive", positive, counts.labels)]];
    throw new BadType("over goes with average, not with positive. Leave one out.");
  }
  const allowed = averages.filter((name) => name !== "samples" || isMultilabel(counts));
  if (allowed.includes(average!)) return averagedClasses(counts, over);
  throw new BadValue(
    `average is ${describe(average)}, but here it can be ${describeAll(allowed)}.` +
      (average === "samples" ? ' "samples" is for counts from multilabel().' : ""),
  );
}

/** The classes that a rate is about, after checking all its options. */
export function readRate(
  counts: Counts,
  options: RateOptions,
  extra: Known = [],
): readonly ClassOutcomes[] {
  checkNamed(options ?? {}, ["positive", "average", "over", ZERO_DIVISION, ...extra]);
  return selectedClasses(counts, options ?? {});
}

/** Refuses any option. Cells are not type-checked, and torchmetrics' accuracy does take one. */
export function checkNoOptions(options: unknown): void {
  if (typeof options !== "object" || options === null || Object.keys(options).length === 0) return;
  throw new BadType(
    "takes no options, as it is about all classes at once. " +
      'For what torchmetrics calls macro accuracy, use recall(cm, { average: "macro" }).',
  );
}

/** Refuses a matrix that is not 2×2, and options that name no positive class. */
export function checkBinary(cm: ConfusionMatrix, options: { positive: Label }): void {
  checkMatrix(cm);
  checkNamed(options ?? {}, ["positive", ZERO_DIVISION]);
  const size = cm.labels.length;
  if (size !== 2) {
    throw new BadValue(
      `needs a 2x2 matrix, but this one is ${size}x${size}. ` +
        (size < 2 ? "Declare both classes, as in labels: [0, 1]." : "Use report(cm) instead."),
    );
  }
  if (options?.positive === undefined) {
    throw new BadType(
      `say which of ${describeAll(cm.labels)} is positive, as in ` +
        `${CALLED}(cm, { positive: ${describe(cm.labels[1])} }).`,
    );
  }
}
