import { refuses, varying } from "./refusals.ts";
import { type Loose, untyped as lab } from "./support.ts";

const SCORES = { actual: [0, 1], scores: [0.2, 0.7], positive: 1 };
const ROWS = { actual: [0, 1, 2], scores: [[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0, 0, 1]] };

const CURVES = ["rocCurve", "precisionRecallCurve", "thresholdSweep", "rocAuc", "averagePrecision"];
for (const name of [...CURVES, "logLoss", "brierScore", "binaryMetricsFromScores"]) {
  const call = varying(name, SCORES);
  refuses(name, [
    [call({ scores: [0.2, NaN] }), "scores[1] is NaN", "finite number"],
    [call({ scores: Float32Array.of(NaN, 1) }), "scores[0] is NaN"],
    [call({ scores: [0.2, null] }), "scores[1] is null"],
    [call({ scores: ["0.2", "0.7"] }), 'scores[0] is "0.2"', ".map(Number)"],
    [call({ scores: [0.2] }), "scores has length 1"],
    [call({ scores: [[0.2], [0.7]] }), "column"],
    [call({ positive: undefined }), "positive: 1"],
    [call({ positive: 2 }), "class 2", "classes are 0, 1"],
    [call({ actual: [0.2, 0.7] }), "actual[0] is 0.2"],
    [call({ weights: [-1, 1] }), "weights[0] is -1"],
    [call({ weights: [0, 0] }), "every weight is 0"],
    [call({ treshold: 0.5 }), 'no option "treshold"'],
    [() => lab[name](SCORES, { weights: [1, 2] }), "Move { weights }"],
    ...(!CURVES.includes(name) ? [] : [
      [call({ actual: [1, 1] }), "every sample belongs to class 1", "only one class"],
      [call({ actual: [0, 0] }), "no sample belongs to class 1", "Give samples"],
      [call({ weights: [1, 0] }), "no sample belongs to class 1"],
      [call({ scores: [0, Infinity] }), "scores[1] is Infinity"],
    ] as Loose),
  ]);
}
const area = varying("rocAuc", { ...ROWS, average: "macro" });
refuses("rocAuc", [
  [area({ average: undefined }), '"macro" or "weighted"'],
  [area({ actual: [0, 1, 1] }), "no sample belongs to class 2", '"weighted"'],
  [area({ actual: [0, 1, 3] }), "actual[2] is 3"],
  [area({ actual: ["a", "b", "c"] }), "labels: [first, second"],
  [area({ labels: [0, 1] }), "3 columns but 2 labels"],
  [area({ scores: [[1, 0, 0], [0, 1], [0, 0, 1]] }), "scores[1] has 2 scores"],
  [area({ scores: [[1, 0, 0], [0, 1, -Infinity], [0, 0, 1]] }), "scores[1][2] is -Infinity"],
  [area({ scores: [[0.1], [0.5], [0.9]], positive: 1 }), "row[0]"],
]);
refuses("logLoss", [
  [varying("logLoss", SCORES)({ scores: [-1.2, 3] }), "scores[0] is -1.2", "logits"],
  [() => lab.logLoss({ actual: [0], scores: [[0.3, 0.3]] }), "adds up to 0.6", "softmax"],
]);
refuses("binaryMetricsFromScores", [
  [varying("binaryMetricsFromScores", SCORES)({ threshold: NaN }), "threshold is NaN"],
  [
    varying("binaryMetricsFromScores", SCORES)({ actual: [0, 1, 2], scores: [0, 1, 0] }),
    "needs two classes",
    "argmax(rows)",
  ],
]);
refuses("topKAccuracy", [
  [varying("topKAccuracy", ROWS)({}), "k is undefined", "k: 5"],
  [varying("topKAccuracy", ROWS)({ k: 0 }), "k is 0"],
]);
const best = varying("bestThreshold", SCORES);
refuses("bestThreshold", [
  [best({}), "metric: f1", "costs: { fp: 1, fn: 5 }"],
  [best({ metric: "f1" }), "metric: f1"],
  [best({ metric: lab.f1, costs: { fp: 1, fn: 1 } }), "either"],
  [best({ metric: lab.fBeta }), "beta: 2"],
  [best({ metric: () => "high" }), "must return a number"],
  [best({ metric: () => NaN }), "NaN at every threshold"],
  [best({ costs: { fp: 1 } }), "costs.fn is undefined"],
  [best({ costs: { fp: 1, fn: 1, tp: -1 } }), 'no option "tp"'],
]);
refuses("classify", [
  [() => lab.classify([0.2], 0.7), "{ threshold"],
  [() => lab.classify([0.2], { threshold: "0.7" }), "must be a number"],
  [() => lab.classify([0.2], { positive: "yes" }), "Name both"],
  [() => lab.classify(ROWS.scores), "argmax(rows)"],
]);
refuses("argmax", [
  [() => lab.argmax([0.2, 0.7]), "rows[0] must be a row", "classify(scores)"],
  [() => lab.argmax([[0.2, NaN]]), "rows[0][1] is NaN"],
]);
refuses("oneHot", [
  [() => lab.oneHot([0]), "oneHot(indices, 4)"],
  [() => lab.oneHot([0, 3], 3), "indices[1] is 3", "0 to 2"],
]);
