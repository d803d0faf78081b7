// The demo of micro, macro and weighted averages, each by hand and by the library.
import { type ConfusionMatrix, confusionMatrix, type Outcomes } from "../../metrics/01_matrix.ts";
import { outcomes, outcomesBySample, REPORTED_RATES } from "../../metrics/02_rates.ts";
import { oneHot } from "../../metrics/07_thresholds.ts";
import { sumOf } from "../../metrics/sum.ts";
import { TorchRandom } from "../../random/torch_random.ts";
import { AVERAGES } from "../../report/metrics.ts";
import { type Report, report } from "../../report/report.ts";
import { fixed } from "../../text/format.ts";
import { printStep, printTitle, table } from "./print.ts";

const CLASS_WEIGHTS = [1, 10, 3, 1];
const LABELS = [0, 1, 2, 3];
const SAMPLE_COUNT = 100;
const OUTCOMES = ["tp", "fp", "tn", "fn"] as const;

/** Draws a four-class problem, and works out its micro, macro and weighted averages. */
export function multiclassDemo(seed: number = 7): void {
  const random = new TorchRandom(seed);
  const predicted = random.multinomial(CLASS_WEIGHTS, SAMPLE_COUNT, { replacement: true });
  const actual = random.multinomial(CLASS_WEIGHTS, SAMPLE_COUNT, { replacement: true });
  const cm = confusionMatrix({ actual, predicted, labels: LABELS });

  printTitle(
    "Micro, macro and weighted averages",
    `After the post "Multiclass Classification Metrics", on torchmetrics.`,
    "",
    "A puzzle: to agree with scikit-learn, torchmetrics needed micro for accuracy but macro for F1.",
  );
  printSamples(actual, predicted, seed);
  printMicro(actual, predicted, cm);
  printByClass(cm);
  printAllAverages(actual, report(cm));
  printStep(
    "9. Two classes, and images",
    "A binary problem is the two-class case of all this. Image segmentation adds one choice:",
    "pool all the pixels, or score each image and average (once mdmc_average in torchmetrics).",
  );
}

function printSamples(actual: number[], predicted: number[], seed: number): void {
  const shares = CLASS_WEIGHTS.map((weight) => fixed(weight / sumOf(CLASS_WEIGHTS, Number)));
  const inRows = (labels: number[]): string =>
    [0, 25, 50, 75].map((start) => labels.slice(start, start + 25).join(" ")).join("\n");
  printStep(
    `1. Draw ${SAMPLE_COUNT} predictions, then ${SAMPLE_COUNT} targets, with seed ${seed}`,
    table(["class", ...LABELS], ["weight", ...CLASS_WEIGHTS], ["probability", ...shares]),
    `\npredictions\n${inRows(predicted)}\n\ntargets\n${inRows(actual)}`,
  );

  const encoded = (label: number): string =>
    `${label} = ${oneHot([label], LABELS.length)[0].join(" ")}`;
  const rows = predicted.slice(0, 10).map((label, i) => [i, encoded(label), encoded(actual[i])]);
  printStep(
    "2. One-hot encode both: the first 10 rows",
    table(["sample", "prediction", "target"], ...rows),
  );
}

function printMicro(actual: number[], predicted: number[], cm: ConfusionMatrix): void {
  const bySample = outcomesBySample({ actual, predicted, labels: LABELS });
  const rows = [0, 1, 2].map((i) => [i, predicted[i], actual[i], ...fourOf(bySample[i])]);
  printStep(
    "3. Count per sample, across the classes: the first 3 samples",
    table(["sample", "prediction", "target", ...OUTCOMES], ...rows),
    "",
    "A right sample gives 1, 0, 3, 0. A wrong one gives 0, 1, 2, 1: it is two mistakes.",
  );

  const [tp, fp, tn, fn] = OUTCOMES.map((name) => sumOf(bySample, (one) => one[name]));
  const line = (counts: Outcomes): string => OUTCOMES.map((o) => `${o} = ${counts[o]}`).join(" ");
  printStep(
    "4. Sum over the samples: the micro count",
    `by hand:    ${line({ tp, fp, tn, fn })}`,
    `by library: ${line(outcomes(cm, { average: "micro" }))}`,
    "",
    table(
      ["", "predicted yes", "predicted no"],
      ["actual yes", `tp ${tp}`, `fn ${fn}`],
      ["actual no", `fp ${fp}`, `tn ${tn}`],
    ),
    "",
    `The binary demo puts "no" first, which gives [[tn, fp], [fn, tp]]. Always read the axes.`,
  );

  const { accuracy, micro: { precision, recall, f1, jaccard } } = report(cm);
  printStep(
    "5. Micro averages are the accuracy",
    `by hand:    tp / (tp + fn) = ${tp} / ${tp + fn} = ${fixed(tp / (tp + fn))}`,
    `by library: accuracy = ${fixed(accuracy)}`,
    `As fp = fn: micro precision = ${fixed(precision)} recall = ${fixed(recall)} F1 = ${fixed(f1)}`,
    `Not the accuracy: (tp + tn) / all on this table, ${fixed((tp + tn) / (tp + fp + tn + fn))}, ` +
      `and micro Jaccard, ${fixed(jaccard)}.`,
  );
}

function fourOf(counts: Outcomes): number[] {
  return OUTCOMES.map((name) => counts[name]);
}

function printByClass(cm: ConfusionMatrix): void {
  const { classes, total } = cm, result = report(cm);
  const rows = classes.map((one) => [one.label, ...fourOf(one), one.support]);
  printStep(
    "6. Count per class, across the samples",
    table(["class", ...OUTCOMES, "support"], ...rows),
  );

  const precision = ({ tp, fp }: Outcomes): number => tp / (tp + fp) || 0;
  const macro = sumOf(classes, precision) / classes.length;
  const weighted = sumOf(classes, (one) => one.support * precision(one)) / total;
  const terms = classes.map(({ tp, fp }) => `${tp}/${tp + fp}`);
  const weightedTerms = classes.map(({ support }, i) => `${support} x ${terms[i]}`);
  printStep(
    "7. Macro precision takes the mean; weighted precision weighs by support",
    `macro by hand:       (${terms.join(" + ")}) / ${terms.length} = ${fixed(macro)}`,
    `macro by library:    ${fixed(result.macro.precision)}`,
    `weighted by hand:    (${weightedTerms.join(" + ")}) / ${total} = ${fixed(weighted)}`,
    `weighted by library: ${fixed(result.weighted.precision)}`,
    classes.some(({ tp, fp, support }) => tp + fp === 0 || support === 0) &&
      "A class that is never predicted, or never occurs, makes a rate 0/0. That counts as 0.",
  );
}

function printAllAverages(actual: number[], result: Report): void {
  const rates = REPORTED_RATES.map((
    { id, name },
  ) => [name, ...AVERAGES.map((average) => fixed(result[average][id]))]);
  const commonest = result.baselines.majority.label;
  const lazy = confusionMatrix({ actual, predicted: actual.map(() => commonest), labels: LABELS });
  const figures = ({ accuracy, weighted, macro, mcc, classes }: Report): (string | number)[] => [
    ...[accuracy, weighted.f1, macro.f1, mcc].map((value) => fixed(value)),
    classes.filter(({ recall }) => recall === 0).length,
  ];
  printStep(
    "8. The same for the other metrics",
    table(["", ...AVERAGES], ...rates),
    "",
    `That solves the puzzle. Macro "accuracy" in torchmetrics is the macro recall, ` +
      `${fixed(result.macro.recall)};`,
    `the accuracy, ${fixed(result.accuracy)}, is the micro average.`,
    "",
    "The post advises micro accuracy for balanced data, and weighted F1 for imbalanced data.",
    "But these predictions were drawn without a look at the targets. Compare a constant answer:",
    "",
    table(
      ["", "accuracy", "weighted F1", "macro F1", "MCC", "classes never found"],
      ["our draws", ...figures(result)],
      [`always ${commonest}`, ...figures(report(lazy))],
    ),
    "",
    "Use micro when every sample matters equally, and macro when every class does.",
    "Weighted follows the large classes, so it can hide a small one that is never found.",
  );
}
