import { type ConfusionMatrix, confusionMatrix, type Outcomes } from "../../metrics/01_matrix.ts";
import {
  f1,
  jaccard,
  outcomes,
  outcomesByClass,
  outcomesBySample,
  precision,
  recall,
} from "../../metrics/02_rates.ts";
import { measure } from "../../metrics/03_averages.ts";
import { accuracy, mcc } from "../../metrics/04_agreement.ts";
import { oneHot } from "../../metrics/07_thresholds.ts";
import { fixed } from "../../text/format.ts";
import { TorchRandom } from "../../random/torch_random.ts";
import { print, printStep, printTitle, table } from "./print.ts";

const CLASS_WEIGHTS = [1, 10, 3, 1];
const LABELS = [0, 1, 2, 3];
const SAMPLE_COUNT = 100;
const OUTCOMES = ["tp", "fp", "tn", "fn"] as const;
const AVERAGES = ["micro", "macro", "weighted"] as const;

/** Draws a four-class problem, and works out its micro, macro and weighted averages. */
export function multiclassDemo(seed: number = 7): void {
  const random = new TorchRandom(seed);
  const predicted = random.multinomial(CLASS_WEIGHTS, SAMPLE_COUNT, { replacement: true });
  const actual = random.multinomial(CLASS_WEIGHTS, SAMPLE_COUNT, { replacement: true });
  const cm = confusionMatrix({ actual, predicted, labels: LABELS });

  printTitle(
    "Micro, macro and weighted averages",
    `After the post "Multiclass Classification Metrics", on torchmetrics.`,
  );
  print(
    "",
    "A puzzle: to agree with scikit-learn, torchmetrics needed micro for accuracy but macro for F1.",
  );
  // A class that is never drawn makes a 0/0. Step 7 says so, in place of a warning for each rate.
  measure((cm) => {
    printSamples(actual, predicted, seed);
    printMicro(actual, predicted, cm);
    printByClass(cm);
    printAllAverages(actual, cm);
  }, cm);

  printStep(9, "Two classes, and images");
  print(
    "A binary problem is the two-class case of all this. Image segmentation adds one choice:",
    "pool all the pixels, or score each image and average (once mdmc_average in torchmetrics).",
  );
}

function printSamples(actual: number[], predicted: number[], seed: number): void {
  printStep(1, `Draw ${SAMPLE_COUNT} predictions, then ${SAMPLE_COUNT} targets, with seed ${seed}`);
  const total = CLASS_WEIGHTS.reduce((sum, weight) => sum + weight);
  const inRows = (labels: number[]): string[] =>
    [0, 25, 50, 75].map((start) => labels.slice(start, start + 25).join(" "));
  print(table([
    ["class", ...LABELS],
    ["weight", ...CLASS_WEIGHTS],
    ["probability", ...CLASS_WEIGHTS.map((weight) => fixed(weight / total))],
  ]));
  print("", "predictions", ...inRows(predicted), "", "targets", ...inRows(actual));

  printStep(2, "One-hot encode both: the first 10 rows");
  const [guesses, truths] = [predicted, actual].map((labels) =>
    oneHot(labels.slice(0, 10), LABELS.length).map((row, i) => `${labels[i]} = ${row.join(" ")}`)
  );
  print(table([["sample", "prediction", "target"], ...guesses.map((g, i) => [i, g, truths[i]])]));
}

function printMicro(actual: number[], predicted: number[], cm: ConfusionMatrix): void {
  printStep(3, "Count per sample, across the classes: the first 3 samples");
  const bySample = outcomesBySample({ actual, predicted, labels: LABELS });
  print(table([
    ["sample", "prediction", "target", ...OUTCOMES],
    ...[0, 1, 2].map((i) => [i, predicted[i], actual[i], ...OUTCOMES.map((o) => bySample[i][o])]),
  ]));
  print("", "A right sample gives 1, 0, 3, 0. A wrong one gives 0, 1, 2, 1: it is two mistakes.");

  printStep(4, "Sum over the samples: the micro count");
  const [tp, fp, tn, fn] = OUTCOMES.map((o) => bySample.reduce((sum, one) => sum + one[o], 0));
  const line = (counts: Outcomes): string => OUTCOMES.map((o) => `${o} = ${counts[o]}`).join(" ");
  print(
    `by hand:    ${line({ tp, fp, tn, fn })}`,
    `by library: ${line(outcomes(cm, { average: "micro" }))}`,
    "",
    table([
      ["", "predicted yes", "predicted no"],
      ["actual yes", `tp ${tp}`, `fn ${fn}`],
      ["actual no", `fp ${fp}`, `tn ${tn}`],
    ]),
    "",
    `The binary demo puts "no" first, which gives [[tn, fp], [fn, tp]]. Always read the axes.`,
  );

  printStep(5, "Micro averages are the accuracy");
  const micro = (rate: typeof precision): string => fixed(rate(cm, { average: "micro" }));
  print(
    `by hand:    tp / (tp + fn) = ${tp} / ${tp + fn} = ${fixed(tp / (tp + fn))}`,
    `by library: accuracy = ${fixed(accuracy(cm))}`,
    `As fp = fn: micro precision = ${micro(precision)} recall = ${micro(recall)} F1 = ${micro(f1)}`,
    `Not the accuracy: (tp + tn) / all on this table, ${fixed((tp + tn) / (tp + fp + tn + fn))}, ` +
      `and micro Jaccard, ${micro(jaccard)}.`,
  );
}

function printByClass(cm: ConfusionMatrix): void {
  printStep(6, "Count per class, across the samples");
  const classes = outcomesByClass(cm);
  print(table([
    ["class", ...OUTCOMES, "support"],
    ...classes.map((one) => [one.label, ...OUTCOMES.map((o) => one[o]), one.support]),
  ]));

  printStep(7, "Macro precision takes the mean; weighted precision weighs by support");
  const terms = classes.map(({ tp, fp, support }) => ({
    text: `${tp}/${tp + fp}`,
    value: tp + fp === 0 ? 0 : tp / (tp + fp),
    support,
  }));
  const macro = terms.reduce((sum, { value }) => sum + value, 0) / terms.length;
  const weighted = terms.reduce((sum, { value, support }) => sum + support * value, 0) / cm.total;
  const weightedTerms = terms.map(({ support, text }) => `${support} x ${text}`);
  print(
    `macro by hand:       (${terms.map(({ text }) => text).join(" + ")}) / ${terms.length} = ` +
      fixed(macro),
    `macro by library:    ${fixed(precision(cm, { average: "macro" }))}`,
    `weighted by hand:    (${weightedTerms.join(" + ")}) / ${cm.total} = ${fixed(weighted)}`,
    `weighted by library: ${fixed(precision(cm, { average: "weighted" }))}`,
  );
  if (classes.some(({ tp, fp, support }) => tp + fp === 0 || support === 0)) {
    print("A class that is never predicted, or never occurs, makes a rate 0/0. That counts as 0.");
  }
}

function printAllAverages(actual: number[], cm: ConfusionMatrix): void {
  printStep(8, "The same for the other metrics");
  const rates = { precision, recall, F1: f1, Jaccard: jaccard };
  print(
    table([
      ["", ...AVERAGES],
      ...Object.entries(rates).map(([name, rate]) => [
        name,
        ...AVERAGES.map((average) => fixed(rate(cm, { average }))),
      ]),
    ]),
    "",
    `That solves the puzzle. Macro "accuracy" in torchmetrics is the macro recall, ` +
      `${fixed(recall(cm, { average: "macro" }))};`,
    `the accuracy, ${fixed(accuracy(cm))}, is the micro average.`,
  );

  const [{ label: commonest }] = outcomesByClass(cm).sort((a, b) => b.support - a.support);
  const lazy = confusionMatrix({ actual, predicted: actual.map(() => commonest), labels: LABELS });
  const figures = (m: ConfusionMatrix): (string | number)[] => [
    ...[accuracy(m), f1(m, { average: "weighted" }), f1(m, { average: "macro" }), mcc(m)]
      .map((value) => fixed(value)),
    outcomesByClass(m).filter(({ tp }) => tp === 0).length,
  ];
  print(
    "",
    "The post advises micro accuracy for balanced data, and weighted F1 for imbalanced data.",
    "But these predictions were drawn without a look at the targets. Compare a constant answer:",
    "",
    table([
      ["", "accuracy", "weighted F1", "macro F1", "MCC", "classes never found"],
      ["our draws", ...figures(cm)],
      [`always ${commonest}`, ...figures(lazy)],
    ]),
    "",
    "Use micro when every sample matters equally, and macro when every class does.",
    "Weighted follows the large classes, so it can hide a small one that is never found.",
  );
}
