// The gate that fails if a later model is worse than the first, beyond chance.
import { balancedAccuracy } from "../metrics/04_agreement.ts";
import { betterModel, compare, holm, type MovedClass } from "../metrics/12_comparing.ts";
import { describe, fixed, labelText } from "../text/format.ts";
import type { ComparisonReport, ModelFigures, ModelPair, Samples } from "./compare.ts";
import { figure, fine, listed, namedRange, pText } from "./wording.ts";

/** The gate's outcome. */
export interface NotWorse {
  met: boolean;
  message: string;
  /** Each later model against the first, by each metric. */
  tests: (Test & { met: boolean })[];
  /** The class whose recall falls most from the old model to the new, if any falls. */
  fellMost?: MovedClass;
}

type Test =
  & { model: string; metric: string; a: number; b: number }
  & Pick<ModelPair, "difference" | "pValue" | "adjustedPValue">;

/** Tests by the comparison's metric, and if `samples` are given also by their balanced accuracy. */
export function notWorse(result: ComparisonReport, samples?: Samples): NotWorse {
  const { metricName, models: [first, ...later], pairs, groups } = result;
  const balanced = samples && testsOfBalance(samples, later.map(({ name }) => name));
  const verdicts = later.map((model, i): NotWorse => {
    const { difference, pValue, adjustedPValue } = pairs[i];
    const values = { model: model.name, metric: metricName!, a: first.value, b: model.value };
    const all = [
      { ...values, difference, pValue, adjustedPValue },
      ...balanced ? [balanced[i]] : [],
    ];
    const tests = all.map((test) => ({ ...test, met: isMet(test) }));

    const [old, newer] = [first.name, model.name].map(labelText);
    const untested = tests.find(({ difference }) => difference.withheld);
    const gap = Number.isNaN(model.value) && pairs[i].undefined?.[0];
    const obstacle = gap
      ? `the ${metricName} of ${newer} is undefined (0/0): ${gap.reason}`
      : untested &&
        `the change in ${untested.metric} cannot be tested: ${untested.difference.withheld}`;
    if (obstacle) return { met: false, message: `Not met: ${obstacle}.`, tests };

    const met = tests.every(({ met }) => met), told = tests.filter((test) => test.met === met);
    const [verdict, falls] = met ? ["Not worse", "does not fall"] : ["Worse", "falls"];
    const fellMost = recallThatFellMost(first, model);
    const metrics = listed(told.map(({ metric }) => metric));
    const sentences = [
      `${verdict}: by ${metrics}, ${newer} ${falls} below ${old} ` +
      `beyond chance${groups ? ", on all rows together" : ""}.`,
      ...told.map(({ metric, a, b, difference, adjustedPValue }) =>
        `Its ${metric} goes from ${figure(a)} to ${figure(b)} ` +
        `(${namedRange(difference, fine).replace("interval", "interval of the change:")}` +
        `${later.length > 1 ? `; corrected ${pText(adjustedPValue)}` : ""}).`
      ),
      fellMost && `The class whose recall falls most is ${describe(fellMost.label)}, from ` +
        `${fixed(fellMost.a)} to ${fixed(fellMost.b)}.`,
    ];
    return { met, message: sentences.filter(Boolean).join(" "), tests, fellMost };
  });
  const met = verdicts.every(({ met }) => met), told = verdicts.filter((one) => one.met === met);
  const message = told.map(({ message }) => message).join("\n");
  return {
    met,
    message,
    tests: verdicts.flatMap(({ tests }) => tests),
    fellMost: told[0].fellMost,
  };
}

function isMet({ adjustedPValue, difference }: Test): boolean {
  return betterModel(adjustedPValue, difference) !== "a" && !difference.withheld;
}

/**
 * Accuracy hides the loss of a rare class. By chance a 95% interval lies below 0 in 2.5% of cases,
 * and a 97.5% interval in 1.25%, so the two tests together stay well under 5% of false alarms.
 */
function testsOfBalance({ models: [first, ...later], ...rows }: Samples, names: string[]): Test[] {
  const found = later.map(({ predicted: b }) =>
    compare({ ...rows, a: first.predicted, b, metric: balancedAccuracy, level: 0.975 })
  );
  const adjusted = holm(found.map(({ metricPValue }) => metricPValue));
  return found.map(({ metricName: metric, a, b, difference, metricPValue: pValue }, i) => (
    { model: names[i], metric, a, b, difference, pValue, adjustedPValue: adjusted[i] }
  ));
}

/** The class whose recall falls most from one model to another, if any falls. */
export function recallThatFellMost(old: ModelFigures, newer: ModelFigures): MovedClass | undefined {
  return old.classes!
    .map(({ label, support, recall: a }, i) => ({ label, support, a, b: newer.classes![i].recall }))
    .filter(({ a, b }) => Number.isFinite(a) && b < a)
    .sort((x, y) => (x.b - x.a) - (y.b - y.a) || y.support - x.support)[0];
}
