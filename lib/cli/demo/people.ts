// The two demos that train a network on the People data: one for two classes, and one for three.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodePeople, encodePerson, loadPeople } from "../../data/people.ts";
import type { Dataset } from "../../dataset/training_set.ts";
import { type ConfusionMatrix, confusionMatrix } from "../../metrics/01_matrix.ts";
import { outcomes } from "../../metrics/02_rates.ts";
import { accuracy, type BinaryMetrics, binaryMetrics } from "../../metrics/04_agreement.ts";
import { argmax, classify } from "../../metrics/07_thresholds.ts";
import type { tf } from "../../network/_tensorflow.ts";
import { buildNetwork } from "../../network/build_network.ts";
import { loadModel } from "../../network/load_model.ts";
import { predict, predictProbabilities } from "../../network/predict.ts";
import { saveModel } from "../../network/save_model.ts";
import { train } from "../../network/train.ts";
import { AVERAGES } from "../../report/metrics.ts";
import { report, type ReportRates } from "../../report/report.ts";
import { amount, fixed, printable } from "../../text/format.ts";
import { print, printStep, printTitle, table } from "./print.ts";

const SEXES = ["male", "female"];
const POLITICS = ["conservative", "moderate", "liberal"];
const MADE_UP =
  "Both our People rows and the blog's are made up, and say nothing about real people.";

/** Other People files than ours, and another seed than 1. */
export interface PeopleOptions {
  train?: string;
  test?: string;
  seed?: number;
}

/** Step 1: the training set and the test set. */
async function loadBoth(title: string, target: string, options: PeopleOptions): Promise<Dataset[]> {
  // Ours are found from this file, as the command runs anywhere.
  const ours = (name: string): URL => new URL(`../../../data/${name}`, import.meta.url);
  const training = await loadPeople(options.train ?? ours("people_train.txt"));
  const test = await loadPeople(options.test ?? ours("people_test.txt"));
  const origin = (path?: string): string => printable(path ?? "our own invented rows");
  const firstRows = decodePeople({ ...training, features: training.features.slice(0, 3) });
  printTitle(title, "After James McCaffrey's blog.");
  printStep(
    `1. The data, and seed ${options.seed ?? 1}`,
    `training: ${training.targets.length} people from ${origin(options.train)}`,
    `test: ${test.targets.length} people from ${origin(options.test)}`,
    `The target is ${target}. The training set begins:`,
    "",
    table(Object.keys(firstRows[0]), ...firstRows.map(Object.values)),
  );
  return [training, test];
}

/** Steps 2 and 3: the network, and its loss at five of the epochs. */
async function fit(
  model: tf.LayersModel,
  training: Dataset,
  { layers, loss, epochs, seed }: { layers: string; loss: string; epochs: number; seed: number },
): Promise<void> {
  const weights = `${model.countParams()} parameters: Xavier-uniform weights, and biases of zero.`;
  printStep(`2. ${layers}`, weights);
  printStep(`3. Training: ${loss}, SGD at rate 0.01, batches of 10, ${amount(epochs)} epochs`);
  function onEpoch({ epoch, loss }: { epoch: number; loss: number }): void {
    if (epoch % (epochs / 5) !== 0) return;
    print(`epoch = ${String(epoch).padStart(4)}   loss = ${fixed(loss).padStart(8)}`);
  }
  await train(training, { model, seed, epochs, onEpoch });
}

/** Trains the People network, and scores it from its outputs and from its confusion matrix. */
export async function binaryDemo(options: PeopleOptions): Promise<void> {
  const sets = await loadBoth("Binary confusion matrix", "sex: 0 male, 1 female", options);
  const { seed = 1 } = options, model = buildNetwork({ seed });
  const layers = "An 8-(10-10)-1 network: tanh, tanh, sigmoid";
  await fit(model, sets[0], { layers, loss: "cross-entropy", epochs: 500, seed });

  const [learned, cm] = sets.map(({ features, targets: actual }) =>
    confusionMatrix({ actual, predicted: classify(predict(model, features)), labels: [0, 1] })
  );
  printStep("4. Counts straight from the scores: 0.5 or more is class 1");
  print(...countsOf("training set", learned), "", ...countsOf("test set", cm));
  printStep("5. The test set's confusion matrix", String(cm));

  const [[tn, fp], [fn, tp]] = cm.counts, { precision, recall } = metricsOf(cm, 1);
  const [pre, rec] = [fixed(precision), fixed(recall)];
  printStep(
    "6. The same four metrics from the matrix alone",
    `accuracy  = (tp + tn) / all = ${tp + tn} / ${cm.total}`,
    `precision = tp / (tp + fp)  = ${tp} / ${tp + fp}`,
    `recall    = tp / (tp + fn)  = ${tp} / ${tp + fn}`,
    `F1, their harmonic mean     = 2 x ${pre} x ${rec} / (${pre} + ${rec})`,
    "",
    metricsLine(cm),
  );

  const row = encodePerson({ age: 30, state: "Oklahoma", income: 40_000, politics: "moderate" });
  const scores = predict(await savedAndLoaded(model), [row]);
  printStep(
    "7. Save the model, load it again, and predict for one person",
    "The model went to a temporary folder as model.json and its weights, and came back.",
    `30, Oklahoma, $40,000, moderate is encoded as ${row.join(" ")}`,
    `score = ${fixed(scores[0])}, so ${SEXES[Number(classify(scores)[0])]}`,
  );

  const choices = [1, 0].map((positive) => {
    const { accuracy, precision, recall, f1 } = metricsOf(cm, positive);
    const figures = [accuracy, precision, recall, f1, report(cm).mcc];
    return [`${positive} ${SEXES[positive]}`, ...figures.map((value) => fixed(value))];
  });
  printStep(
    "8. Which class is positive is a choice",
    table(["positive", "accuracy", "precision", "recall", "F1", "MCC"], ...choices),
    "",
    hasEmptyLine(cm) &&
      "A row or column of the matrix is empty, so MCC and some rates are 0/0, shown as 0.",
    "Precision and recall follow that choice, and so does F1. Accuracy and MCC do not.",
    "One seed is one draw: another --seed can move the accuracy by ten points, and flip that person.",
    MADE_UP,
  );
}

function metricsOf(cm: ConfusionMatrix, positive: number): BinaryMetrics {
  return binaryMetrics(cm, { positive, zeroDivision: 0 });
}

function metricsLine(cm: ConfusionMatrix): string {
  const { accuracy, precision, recall, f1 } = metricsOf(cm, 1);
  return `acc = ${fixed(accuracy)} pre = ${fixed(precision)} rec = ${fixed(recall)} f1 = ${
    fixed(f1)
  }`;
}

function countsOf(name: string, cm: ConfusionMatrix): (string | false)[] {
  const { tp, fp, tn, fn } = outcomes(cm, { positive: 1 });
  return [
    `${name}: tp = ${tp} fp = ${fp} tn = ${tn} fn = ${fn}`,
    metricsLine(cm),
    tp + fp === 0 && "No one is called class 1, so precision is 0/0. It is shown as 0.",
    tp + fn === 0 && "No one is really class 1, so recall is 0/0. It is shown as 0.",
  ];
}

function hasEmptyLine({ classes }: ConfusionMatrix): boolean {
  return classes.some(({ tp, fp, fn }) => tp + fp === 0 || tp + fn === 0);
}

/** Through a temporary folder, so that the demo leaves nothing behind and can overwrite nothing. */
async function savedAndLoaded(model: tf.LayersModel): Promise<tf.LayersModel> {
  const folder = await mkdtemp(join(tmpdir(), "confusion-demo-"));
  try {
    await saveModel(model, folder);
    return await loadModel(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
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
  const target = "politics: 0 conservative, 1 moderate, 2 liberal";
  const sets = (await loadBoth("Three classes", target, options)).map(toPolitics);
  const { seed = 1 } = options, model = buildNetwork({ featureCount: 6, classCount: 3, seed });
  const layers = "A 6-(10-10)-3 network: tanh, tanh, softmax";
  await fit(model, sets[0], { layers, loss: "negative log-likelihood", epochs: 1000, seed });

  const [learned, cm] = sets.map(({ features, targets: actual }) => {
    const predicted = argmax(predictProbabilities(model, features));
    return confusionMatrix({ actual, predicted, labels: [0, 1, 2] });
  });
  printStep(
    "4. Accuracy: the class with the largest probability is the answer",
    `training set: accuracy = ${fixed(accuracy(learned))}`,
    `test set: accuracy = ${fixed(accuracy(cm))}`,
  );

  const result = report(cm), { label, accuracy: baseline } = result.baselines.majority;
  printStep(
    "5. The test set's confusion matrix",
    String(cm),
    "",
    `Always answering ${POLITICS[Number(label)]} would score ${fixed(baseline)}.`,
    result.accuracy <= baseline &&
      "The network does no better. For rows that say more about politics, add\n" +
        "--train data/voters_train.txt --test data/voters_test.txt",
  );

  const rates = ({ precision, recall, f1 }: ReportRates): string[] =>
    [precision, recall, f1].map((value) => fixed(value));
  const rows = cm.classes.map((
    { tp, fp, fn },
    i,
  ) => [`${i} ${POLITICS[i]}`, tp, fp, fn, ...rates(result.classes[i])]);
  const averages = AVERAGES.map((average) => [average, "", "", "", ...rates(result[average])]);
  printStep(
    "6. Each class against the rest, and the averages",
    table(["class", "tp", "fp", "fn", "precision", "recall", "F1"], ...rows, ...averages),
    hasEmptyLine(cm) &&
      "A row or column of the matrix is empty, so some rates are 0/0, shown as 0.",
  );

  const row = [-1, 0.3, 0, 0, 1, 0.5], probabilities = predictProbabilities(model, [row]);
  printStep(
    "7. Predict for one person",
    `A man of 30 from Oklahoma with $50,000 is encoded as ${row.join(" ")}`,
    `probabilities = ${probabilities[0].map((one) => fixed(one)).join(" ")}, ` +
      `so ${argmax(probabilities, { labels: POLITICS })[0]}`,
    MADE_UP,
  );
}
