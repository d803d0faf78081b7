// The two demos that train a network on the People data: one for two classes, and one for three.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodePeople, encodePerson, loadPeople } from "../../data/people.ts";
import type { Dataset } from "../../dataset/training_set.ts";
import { type ConfusionMatrix, confusionMatrix } from "../../metrics/01_matrix.ts";
import { f1, outcomes, outcomesByClass, precision, recall } from "../../metrics/02_rates.ts";
import type { Selection } from "../../metrics/03_averages.ts";
import { accuracy, type BinaryMetrics, binaryMetrics, mcc } from "../../metrics/04_agreement.ts";
import { argmax, binaryMetricsFromScores, classify } from "../../metrics/07_thresholds.ts";
import { fixed, printable } from "../../text/format.ts";
import type { tf } from "../../network/_tensorflow.ts";
import { buildNetwork } from "../../network/build_network.ts";
import type { EpochReport } from "../../network/epoch_report.ts";
import { loadModel } from "../../network/load_model.ts";
import { predict, predictProbabilities } from "../../network/predict.ts";
import { saveModel } from "../../network/save_model.ts";
import { train } from "../../network/train.ts";
import { print, printStep, printTitle, table } from "./print.ts";

const SEXES = ["male", "female"];
const POLITICS = ["conservative", "moderate", "liberal"];

/** Other People files than ours, and another seed than 1. */
export interface PeopleOptions {
  train?: string;
  test?: string;
  seed?: number;
}

/** The training set and the test set. Ours are found from this file, as the command runs anywhere. */
async function loadBoth(options: PeopleOptions): Promise<Dataset[]> {
  const ours = (name: string): URL => new URL(`../../../data/${name}`, import.meta.url);
  return [
    await loadPeople(options.train ?? ours("people_train.txt")),
    await loadPeople(options.test ?? ours("people_test.txt")),
  ];
}

function printData(
  [training, test]: Dataset[],
  options: PeopleOptions,
  target: string,
): void {
  const origin = (path?: string): string => printable(path ?? "our own invented rows");
  const firstRows = decodePeople({ ...training, features: training.features.slice(0, 3) });
  print(
    `training: ${training.targets.length} people from ${origin(options.train)}`,
    `test: ${test.targets.length} people from ${origin(options.test)}`,
    `The target is ${target}. The training set begins:`,
    "",
    table([Object.keys(firstRows[0]), ...firstRows.map(Object.values)]),
  );
}

function printLossEvery(epochs: number): (report: EpochReport) => void {
  return ({ epoch, loss }) => {
    if (epoch % epochs !== 0) return;
    print(`epoch = ${String(epoch).padStart(4)}   loss = ${fixed(loss).padStart(8)}`);
  };
}

/** Trains the People network, and scores it from its outputs and from its confusion matrix. */
export async function binaryDemo(options: PeopleOptions): Promise<void> {
  const { seed = 1 } = options;
  const [training, test] = await loadBoth(options);

  printTitle("Binary confusion matrix", "After James McCaffrey's blog.");
  printStep(1, `The data, and seed ${seed}`);
  printData([training, test], options, "sex: 0 male, 1 female");

  const model = buildNetwork({ seed });
  try {
    printStep(2, "An 8-(10-10)-1 network: tanh, tanh, sigmoid");
    print(`${model.countParams()} parameters: Xavier-uniform weights, and biases of zero.`);

    printStep(3, "Training: cross-entropy, SGD at rate 0.01, batches of 10, 500 epochs");
    await train(training, { model, seed, onEpoch: printLossEvery(100) });

    printStep(4, "Counts straight from the scores: 0.5 or more is class 1");
    printScores("training set", model, training);
    print("");
    const cm = printScores("test set", model, test);

    printStep(5, "The test set's confusion matrix");
    print(String(cm));

    printStep(6, "The same four metrics from the matrix alone");
    printWorking(cm);

    printStep(7, "Save the model, load it again, and predict for one person");
    await printPrediction(model);

    printStep(8, "Which class is positive is a choice");
    printBothChoices(cm);
  } finally {
    model.dispose();
  }
}

function metricsLine({ accuracy, precision, recall, f1 }: BinaryMetrics): string {
  return `acc = ${fixed(accuracy)} pre = ${fixed(precision)} rec = ${fixed(recall)} ` +
    `f1 = ${fixed(f1)}`;
}

function printScores(name: string, model: tf.LayersModel, people: Dataset): ConfusionMatrix {
  const actual = people.targets, scores = predict(model, people.features);
  const cm = confusionMatrix({ actual, predicted: classify(scores), labels: [0, 1] });
  const { tp, fp, tn, fn } = outcomes(cm, { positive: 1 });
  print(
    `${name}: tp = ${tp} fp = ${fp} tn = ${tn} fn = ${fn}`,
    metricsLine(binaryMetricsFromScores({ actual, scores, positive: 1, zeroDivision: 0 })),
  );
  if (tp + fp === 0) print("No one is called class 1, so precision is 0/0. It is shown as 0.");
  if (tp + fn === 0) print("No one is really class 1, so recall is 0/0. It is shown as 0.");
  return cm;
}

function printWorking(cm: ConfusionMatrix): void {
  const [[tn, fp], [fn, tp]] = cm.counts;
  const metrics = binaryMetrics(cm, { positive: 1, zeroDivision: 0 });
  const [pre, rec] = [fixed(metrics.precision), fixed(metrics.recall)];
  print(
    `accuracy  = (tp + tn) / all = ${tp + tn} / ${cm.total}`,
    `precision = tp / (tp + fp)  = ${tp} / ${tp + fp}`,
    `recall    = tp / (tp + fn)  = ${tp} / ${tp + fn}`,
    `F1, their harmonic mean     = 2 x ${pre} x ${rec} / (${pre} + ${rec})`,
    "",
    metricsLine(metrics),
  );
}

async function printPrediction(model: tf.LayersModel): Promise<void> {
  // A temporary folder, so that the demo leaves nothing behind and can overwrite nothing.
  const folder = await mkdtemp(join(tmpdir(), "confusion-demo-"));
  let loaded: tf.LayersModel;
  try {
    await saveModel(model, folder);
    loaded = await loadModel(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
  const row = encodePerson({ age: 30, state: "Oklahoma", income: 40_000, politics: "moderate" });
  const scores = predict(loaded, [row]);
  loaded.dispose();
  print(
    "The model went to a temporary folder as model.json and its weights, and came back.",
    `30, Oklahoma, $40,000, moderate is encoded as ${row.join(" ")}`,
    `score = ${fixed(scores[0])}, so ${SEXES[Number(classify(scores)[0])]}`,
  );
}

function printBothChoices(cm: ConfusionMatrix): void {
  const rows = [1, 0].map((positive) => {
    const { accuracy, precision, recall, f1 } = binaryMetrics(cm, { positive, zeroDivision: 0 });
    const figures = [accuracy, precision, recall, f1, mcc(cm, { zeroDivision: 0 })].map((value) =>
      fixed(value)
    );
    return [`${positive} ${SEXES[positive]}`, ...figures];
  });
  print(table([["positive", "accuracy", "precision", "recall", "F1", "MCC"], ...rows]), "");
  const [[tn, fp], [fn, tp]] = cm.counts;
  if ([tp + fp, tp + fn, tn + fp, tn + fn].includes(0)) {
    print("A row or column of the matrix is empty, so MCC and some rates are 0/0, shown as 0.");
  }
  print(
    "Precision and recall follow that choice, and so does F1. Accuracy and MCC do not.",
    "One seed is one draw: another --seed can move the accuracy by ten points, and flip that person.",
    "Both our People rows and the blog's are made up, and say nothing about real people.",
  );
}

/** The same people with politics as the target, and sex, as -1 or 1, as the first feature. */
export function toPolitics({ features, targets }: Dataset): Dataset {
  return {
    features: features.map((row, i) => [2 * targets[i] - 1, ...row.slice(0, 5)]),
    targets: features.map((row) => row.slice(5).indexOf(1)),
  };
}

/** Trains a softmax network on three classes, and scores it from its confusion matrix. */
export async function politicsDemo(options: PeopleOptions): Promise<void> {
  const { seed = 1 } = options;
  const people = await loadBoth(options);
  const [training, test] = people.map(toPolitics);

  printTitle("Three classes", "After James McCaffrey's blog.");
  printStep(1, `The data, and seed ${seed}`);
  printData(people, options, "politics: 0 conservative, 1 moderate, 2 liberal");

  const model = buildNetwork({ featureCount: 6, classCount: 3, seed });
  try {
    printStep(2, "A 6-(10-10)-3 network: tanh, tanh, softmax");
    print(`${model.countParams()} parameters: Xavier-uniform weights, and biases of zero.`);

    printStep(
      3,
      "Training: negative log-likelihood, SGD at rate 0.01, batches of 10, 1,000 epochs",
    );
    await train(training, { model, seed, epochs: 1000, onEpoch: printLossEvery(200) });

    printStep(4, "Accuracy: the class with the largest probability is the answer");
    const [learned, cm] = [training, test].map(({ features, targets }) => {
      const predicted = argmax(predictProbabilities(model, features));
      return confusionMatrix({ actual: targets, predicted, labels: [0, 1, 2] });
    });
    print(
      `training set: accuracy = ${fixed(accuracy(learned))}`,
      `test set: accuracy = ${fixed(accuracy(cm))}`,
    );

    printStep(5, "The test set's confusion matrix");
    print(String(cm), "");
    printBaseline(cm);

    printStep(6, "Each class against the rest, and the averages");
    printRates(cm);

    printStep(7, "Predict for one person");
    const row = [-1, 0.3, 0, 0, 1, 0.5], probabilities = predictProbabilities(model, [row]);
    print(
      `A man of 30 from Oklahoma with $50,000 is encoded as ${row.join(" ")}`,
      `probabilities = ${probabilities[0].map((one) => fixed(one)).join(" ")}, ` +
        `so ${argmax(probabilities, { labels: POLITICS })[0]}`,
      "Both our People rows and the blog's are made up, and say nothing about real people.",
    );
  } finally {
    model.dispose();
  }
}

function printBaseline(cm: ConfusionMatrix): void {
  const sizes = outcomesByClass(cm).map(({ tp, fn }) => tp + fn), largest = Math.max(...sizes);
  const baseline = largest / cm.total;
  print(`Always answering ${POLITICS[sizes.indexOf(largest)]} would score ${fixed(baseline)}.`);
  if (accuracy(cm) > baseline) return;
  print(
    "The network does no better. For rows that say more about politics, add",
    "--train data/voters_train.txt --test data/voters_test.txt",
  );
}

function printRates(cm: ConfusionMatrix): void {
  const rates = (selection: Selection): string[] =>
    [precision, recall, f1].map((rate) => fixed(rate(cm, { ...selection, zeroDivision: 0 })));
  const classes = outcomesByClass(cm);
  print(table([
    ["class", "tp", "fp", "fn", "precision", "recall", "F1"],
    ...classes.map((
      { tp, fp, fn },
      i,
    ) => [`${i} ${POLITICS[i]}`, tp, fp, fn, ...rates({ positive: i })]),
    ...(["micro", "macro", "weighted"] as const).map((
      average,
    ) => [average, "", "", "", ...rates({ average })]),
  ]));
  if (classes.some(({ tp, fp, fn }) => tp + fp === 0 || tp + fn === 0)) {
    print("A row or column of the matrix is empty, so some rates are 0/0, shown as 0.");
  }
}
