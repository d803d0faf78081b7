// What intervals and tests can be asked about.
import { describe } from "../../text/format.ts";
import { checkMatrix, ConfusionMatrix } from "../01_matrix.ts";
import { type Definition, ONE, RATES } from "../02_rates.ts";
import type { Proportion } from "../11_intervals.ts";
import type { CompareInput } from "../12_comparing.ts";
import { numberClusters } from "../clusters.ts";
import type { Answers } from "../fast/studies.ts";
import type { Label } from "../label.ts";
import { checkAmounts } from "./amounts.ts";
import { BadType, BadValue, CALLED, checkNamed, checkNoSecond, checkSameLength } from "./door.ts";
import { indexOfLabel, LabelIndex } from "./labels.ts";
import { isWhole, LEVEL, RESAMPLES, SEED } from "./rules.ts";

/** Refuses a matrix whose cells are not counts of independent samples. */
export function checkIndependent(cm: unknown): asserts cm is ConfusionMatrix {
  checkMatrix(cm);
  if (cm.basis === "weights") {
    throw new BadValue(
      `this matrix is weighted, so its cells are not counts of independent samples. ` +
        "If each row represents several samples, pass frequencies instead of weights.",
    );
  }
  if (cm.basis === "pixels") {
    throw new BadValue(
      `this matrix counts pixels, and the pixels of an image are not independent ` +
        "samples. Look at how the scores vary from image to image instead.",
    );
  }
}

/** The user's function, made to refuse anything but a number as its result. */
export function checkMetric(
  metric: (cm: ConfusionMatrix) => number,
): (cm: ConfusionMatrix) => number {
  return (cm) => {
    const value = typeof metric === "function" ? metric(cm) : metric;
    if (typeof metric === "function" && typeof value === "number") return value;
    throw new BadType(
      `needs a function from a matrix to a number, such as accuracy or ` +
        `(m) => f1(m, { average: "macro" }), but got ${describe(value)}.`,
    );
  };
}

/** Refuses counts that are no share, and a matrix in their place. */
export function checkProportion(proportion: Proportion, second: unknown): Proportion {
  if (proportion instanceof ConfusionMatrix || second instanceof ConfusionMatrix) {
    throw new BadType(
      `pass the metric's function first and then the matrix, as in ${CALLED}(accuracy, cm).`,
    );
  }
  checkNoSecond(second);
  checkNamed(proportion, ["successes", "trials", LEVEL]);
  const { successes, trials } = proportion;
  if (isWhole(trials, 1) && isWhole(successes, 0, trials)) return proportion;
  throw new BadValue(
    `got ${describe(successes)} successes in ${describe(trials)} trials. Both must be whole ` +
      "numbers, with at least one trial and from 0 to that many successes.",
  );
}

/** The definition of a rate that is a share of samples, which is one that counts none twice. */
export function toShare(
  metric: unknown,
  cm: ConfusionMatrix,
  options: { positive?: Label },
): Definition {
  const shares = RATES.filter(({ denominator }) =>
    Object.values(ONE).every((one) => denominator(one) <= 1)
  );
  const rate = shares.find(({ of }) => of === metric), positive = options?.positive;
  if (rate === undefined || positive === undefined) {
    const names = shares.map(({ id }) => id), last = names.pop();
    throw new BadType(
      `is for shares of samples: accuracy, or with { positive } one class's ${names.join(", ")} ` +
        `or ${last}. For F1, averages and anything else, use bootstrap(cm, metric).`,
    );
  }
  checkNamed(options, ["positive", LEVEL]);
  indexOfLabel("positive", positive, cm.labels);
  return rate;
}

/** Checks the three lists, and numbers their labels. */
export function readPairs(input: CompareInput): Answers {
  if ((input as { weights?: unknown })?.weights !== undefined) {
    throw new BadType(
      "a test needs independent samples, so it takes no weights. " +
        "If each row represents several samples, pass frequencies.",
    );
  }
  const rows = ["actual", "a", "b", "labels", "abstention", "frequencies", "clusters"];
  checkNamed(input, [...rows, "metric", "metricName", "names", SEED, RESAMPLES, LEVEL]);
  const { abstention, clusters } = input, lists = { actual: input.actual, a: input.a, b: input.b };
  checkSameLength(lists);
  const amounts = checkAmounts(input, input.actual);
  const { actual, a, b, labels, declared } = new LabelIndex(input.labels).read(lists);
  if (actual.includes(labels.indexOf(abstention!))) {
    throw new BadValue(
      `${describe(abstention)} is an actual class, so it cannot also be the abstention. ` +
        "Give the models' abstentions a label of their own.",
    );
  }
  const ignore = labels.find((label) => label === abstention);
  const tally = { labels, declared, ignore, basis: "samples" } as const;
  return { tally, lists: [actual, a, b], amounts, clusters: clusters && numberClusters(clusters) };
}
