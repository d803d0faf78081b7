// The gate that fails if a later model is worse than the first, beyond chance.
import { balancedAccuracy } from "../../metrics/04_agreement.ts";
import {
  betterModel,
  compare,
  type CompareInput,
  holm,
  type MovedClass,
} from "../../metrics/12_comparing.ts";
import { describe, fixed, labelText } from "../../text/format.ts";
import type { ComparisonReport, ModelFigures } from "../compare.ts";
import { figure, fine, listed, namedRange, pText } from "../wording.ts";
import type { Gates } from "./gates.ts";

/** Tests by the comparison's metric, and by the balanced accuracy of any `samples` of each pair. */
export function notWorse(result: ComparisonReport, samples: CompareInput[]): Gates["notWorse"] {
  const { metricName, models: [first, ...later], pairs, groups } = result,
    old = labelText(first.name);
  // Accuracy hides the loss of a rare class. By chance a 95% interval lies below 0 in 2.5% of cases,
  // and a 97.5% interval in 1.25%, so the two tests together stay well under 5% of false alarms.
  const balanced = samples.map((one) =>
    compare({ ...one, metric: balancedAccuracy, level: 0.975 })
  );
  const adjusted = holm(balanced.map(({ metricPValue }) => metricPValue));

  const verdicts = later.map((model, i) => {
    const byMetric = { ...pairs[i], metricName, a: first.value, b: model.value };
    const all = balanced[i]
      ? [byMetric, {
        ...balanced[i],
        pValue: balanced[i].metricPValue,
        adjustedPValue: adjusted[i],
      }]
      : [byMetric];
    const tests = all.map(({ metricName, a, b, difference, pValue, adjustedPValue }) => {
      const met = betterModel(adjustedPValue, difference) !== "a" && !difference.withheld;
      return {
        model: model.name,
        metric: metricName!,
        a,
        b,
        difference,
        pValue,
        adjustedPValue,
        met,
      };
    });
    const newer = labelText(model.name),
      untested = tests.find(({ difference }) => difference.withheld);
    const gap = Number.isNaN(model.value) && pairs[i].undefined?.[0];
    const obstacle = gap
      ? `the ${metricName} of ${newer} is undefined (0/0): ${gap.reason}`
      : untested &&
        `the change in ${untested.metric} cannot be tested: ${untested.difference.withheld}`;
    if (obstacle) return { met: false, message: `Not met: ${obstacle}.`, tests };

    const failed = tests.filter(({ met }) => !met), met = failed.length === 0;
    const about = met ? tests : failed, fellMost = recallThatFellMost(first, model);
    const sentences = [
      `${met ? "Not worse" : "Worse"}: by ${listed(about.map(({ metric }) => metric))}, ${newer} ` +
      `${met ? "does not fall" : "falls"} below ${old} beyond chance${
        groups ? ", on all rows together" : ""
      }.`,
      ...about.map(({ metric, a, b, difference, adjustedPValue }) =>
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
  return {
    met,
    message: told.map(({ message }) => message).join("\n"),
    tests: verdicts.flatMap(({ tests }) => tests),
    fellMost: told[0].fellMost,
  };
}

/** The class whose recall falls most from one model to another, if any falls. */
export function recallThatFellMost(old: ModelFigures, newer: ModelFigures): MovedClass | undefined {
  return old.classes!
    .map(({ label, support, recall }, i) => ({
      label,
      support,
      a: recall,
      b: newer.classes![i].recall,
    }))
    .filter(({ a, b }) => Number.isFinite(a) && b < a)
    .sort((x, y) => (x.b - x.a) - (y.b - y.a) || y.support - x.support)[0];
}
