import { refuses, varying } from "./refusals.ts";
import { BLOG as cm, type Loose, untyped as lab } from "./support.ts";

const IDS = Array.from({ length: 4097 }, (_, i) => i);
const PAIRS = { actual: [0, 1], predicted: [1, 1] };
const weighted = lab.confusionMatrix({ ...PAIRS, weights: [1, 2] });
const pixels = lab.segmentation({ actual: [[0, 1]], predicted: [[0, 1]], positive: 1 }).matrix;

const count = varying("confusionMatrix", PAIRS);
refuses("confusionMatrix", [
  [() => lab.confusionMatrix([0], [0]), "named arguments", "{ actual, predicted }"],
  [() => lab.confusionMatrix(PAIRS, { labels: [1, 0] }), "Move { labels } into the first"],
  [count({ lables: [0, 1] }), 'no option "lables"', "labels"],
  [count({ predicted: undefined }), "predicted must be an array"],
  [count({ predicted: "11" }), "predicted must be an array"],
  [count({ predicted: Promise.resolve([1, 1]) }), "is an await missing?"],
  [count({ predicted: [1] }), "actual has length 2 but predicted has length 1", "same samples"],
  [count({ actual: [], predicted: [] }), "nothing to count", "at least one"],
  [count({ actual: [0, NaN] }), "actual[1] is NaN", "missing"],
  [count({ actual: [0, undefined] }), "actual[1] is undefined", "missing"],
  [count({ actual: [0, {}] }), "actual[1] is an object", "a string, an integer or a boolean"],
  [count({ actual: [0, 2 ** 53] }), "actual[1] is 9007199254740992", ".map(String)"],
  [count({ actual: [0, true] }), "actual[1] is the boolean true", "type number"],
  [count({ labels: [1, 2] }), "actual[0] is 0", "declared labels 1, 2", "Add it"],
  [count({ labels: [0, 1, 0] }), "0 twice"],
  [count({ labels: [] }), "labels is empty"],
  [count({ labels: IDS }), "4,096"],
  [count({ actual: IDS, predicted: IDS }), "more than 4,096", "IDs or scores"],
  [count({ ignore: "0" }), 'ignore is the string "0"', "type number"],
  [count({ actual: [0, 0], ignore: 0 }), "nothing to count", "Check ignore"],
  [count({ weights: [1, -1] }), "weights[1] is -1", "0 or more"],
  [count({ weights: [1, "2"] }), 'weights[1] is "2"'],
  [count({ weights: [1, Infinity] }), "weights[1] is Infinity"],
  [count({ weights: [1] }), "weights has length 1"],
  [count({ weights: [0, 0] }), "every weight is 0"],
  [count({ weights: [1e308, 1e308] }), "too large", "Divide"],
  [count({ frequencies: [1, 0.5] }), "frequencies[1] is 0.5", "use weights"],
  [count({ frequencies: [0, 0] }), "every frequency is 0"],
]);

const fromCounts = (...given: Loose[]) => () => lab.ConfusionMatrix.fromCounts(...given);
refuses("ConfusionMatrix.fromCounts", [
  [fromCounts([21, 5, 1, 13]), "counts[0] must be an array"],
  [fromCounts([[1, 2], [3]]), "counts[1] has length 1", "square"],
  [fromCounts([[1, -2], [3, 4]]), "counts[0][1] is -2"],
  [fromCounts([[0]]), "nothing to count"],
  [fromCounts([[1]], { labels: ["a", "b"] }), "1 columns but 2 labels"],
  [fromCounts([[1]], ["a"]), "{ labels }"],
  [fromCounts(IDS), "4,096"],
]);
refuses("Make a matrix", [[() => new lab.ConfusionMatrix([[1]]), "fromCounts"]]);
refuses("add", [
  [() => cm.add([[1]] as Loose), "needs a confusion matrix"],
  [() => cm.add(count({ ignore: 0 })()), "ignores nothing and the other 0", "same ignore"],
  [() => cm.add(fromCounts([[1]], { labels: ["a"] })()), "string", "number"],
  [() => cm.add(count({ actual: IDS.slice(2), predicted: IDS.slice(2) })()), "4,096"],
]);

for (const name of ["precision", "recall", "f1", "jaccard", "specificity"]) {
  const rate = (options?: Loose) => () => lab[name](cm, options);
  refuses(name, [
    [rate(), `${name}(cm, { positive: 1 })`, `${name}(cm, { average: "macro" })`],
    [rate({ positive: 1, average: "macro" }), "exactly one"],
    [rate("macro"), "named arguments"],
    [rate({ positive: 2 }), "class 2", "classes are 0, 1", "declared in labels"],
    [rate({ positive: "1" }), 'class "1"', "as a number"],
    [rate({ average: "marco" }), '"marco"', '"micro", "macro", "weighted"'],
    [rate({ average: "samples" }), "multilabel()"],
    [rate({ avg: "macro" }), 'no option "avg"'],
    [rate({ average: "macro", over: [5] }), "over names the class 5"],
    [rate({ average: "macro", over: [] }), "over is empty"],
    [rate({ positive: 1, over: [1] }), "over goes with average"],
    [rate({ positive: 1, zeroDivision: "warn" }), "0, 1 or NaN"],
    [() => lab[name](cm.counts, { positive: 1 }), "needs a confusion matrix", "fromCounts"],
  ]);
}
refuses("fBeta", [
  [() => lab.fBeta(cm, { positive: 1 }), "beta is undefined", "beta: 2"],
  [() => lab.fBeta(cm, { positive: 1, beta: -1 }), "beta is -1"],
]);
refuses("accuracy", [
  [() => lab.accuracy(cm, { average: "macro" }), "takes no options", "recall"],
  [() => lab.accuracy(PAIRS), "needs a confusion matrix"],
]);
refuses("balancedAccuracy", [[() => lab.balancedAccuracy(), "needs a confusion matrix"]]);
refuses("mcc", [[() => lab.mcc(cm, { positive: 1 }), 'no option "positive"']]);
refuses("kappa", [[() => lab.kappa(cm, { zeroDivision: 2 }), "0, 1 or NaN"]]);
refuses("f1OfMacroAverages", [[() => lab.f1OfMacroAverages(cm, { over: [7] }), "class 7"]]);
refuses("outcomes", [[() => lab.outcomes(cm, { average: "macro" }), 'it can be "micro"']]);
refuses("outcomesBySample", [
  [() => lab.outcomesBySample({ actual: [0], predicted: [0.5] }), "predicted[0] is 0.5"],
]);
refuses("report", [[() => lab.report(cm, { zero_division: 0 }), "zeroDivision"]]);
refuses("explain", [
  [() => lab.explain(lab.mcc, cm), "cannot explain mcc", "explain(recall, cm"],
  [() => lab.explain(0.85, cm), "cannot explain 0.85"],
]);
refuses("binaryMetrics", [
  [() => lab.binaryMetrics(cm), "{ positive: 1 }"],
  [() => lab.binaryMetrics(cm, { positive: 2 }), "class 2"],
  [() => lab.binaryMetrics(fromCounts([[3]])(), { positive: 0 }), "1x1", "labels: [0, 1]"],
  [() => lab.binaryMetrics(count({ actual: [0, 2] })(), { positive: 0 }), "3x3", "report(cm)"],
]);

refuses("wilsonInterval", [
  [() => lab.wilsonInterval(34, 40), "{ successes, trials }"],
  [() => lab.wilsonInterval({ successes: 41, trials: 40 }), "41 successes in 40 trials"],
  [() => lab.wilsonInterval({ successes: 1, trials: 2, level: 95 }), "level: 0.95"],
  [() => lab.wilsonInterval({ successes: 1, trials: 2 }, { level: 0.9 }), "Move { level }"],
  [() => lab.wilsonInterval(cm), "wilsonInterval(accuracy, cm)"],
  [() => lab.wilsonInterval(lab.accuracy(cm), cm), "wilsonInterval(accuracy, cm)"],
  [() => lab.wilsonInterval(lab.f1, cm, { positive: 1 }), "use bootstrap"],
  [() => lab.wilsonInterval(lab.recall, cm, { positive: 2 }), "class 2"],
  [() => lab.wilsonInterval(lab.accuracy, weighted), "weighted", "frequencies"],
  [() => lab.wilsonInterval(lab.accuracy, pixels), "pixels"],
]);
refuses("bootstrap", [
  [() => lab.bootstrap(cm, lab.accuracy(cm)), "needs a function", "but got 0.85"],
  [() => lab.bootstrap(cm, lab.report), "but got an object"],
  [() => lab.bootstrap(cm, lab.mcc, { resamples: 1e9 }), "resamples is 1000000000"],
  [() => lab.bootstrap(cm, lab.mcc, { seed: 0.5 }), "seed is 0.5"],
  [() => lab.bootstrap(cm.add(weighted), lab.mcc), "weighted"],
  [() => lab.bootstrap(fromCounts([[0.5]])(), lab.mcc), "weighted"],
  [() => lab.bootstrap(cm.add(pixels), lab.mcc), "pixels"],
]);
const compare = varying("compare", { actual: [0, 1], a: [0, 1], b: [1, 1] });
refuses("compare", [
  [compare({ b: [1] }), "b has length 1"],
  [compare({ b: [1, 0.7] }), "b[1] is 0.7", "classify"],
  [compare({ weights: [1, 2] }), "no weights", "frequencies"],
  [compare({ frequencies: [0, 0] }), "nothing to count"],
  [compare({ metric: "f1" }), "needs a function"],
  [compare({ resamples: "many" }), 'resamples is "many"'],
]);

const tags = varying("multilabel", { actual: [[0, 1], [1, 1]], predicted: [[0, 1], [1, 0]] });
refuses("multilabel", [
  [tags({ actual: [0, 1] }), "actual[0] is 0", "use confusionMatrix"],
  [tags({ predicted: [[0, 1], [1]] }), "predicted[1] has length 1"],
  [tags({ predicted: [[0, 1], [0.9, 0]] }), "predicted[1][0] is 0.9", "classify"],
  [tags({ actual: [[], []] }), "rows are empty"],
]);
const IMAGE = [[0, 1, 1], [0, 0, 1]];
const masks = varying("segmentation", { actual: [IMAGE], predicted: [IMAGE], positive: 1 });
refuses("segmentation", [
  [masks({ positive: undefined }), "segmentation({ actual, predicted, positive: 1 })"],
  [masks({ positive: 2 }), "class 2"],
  [masks({ predicted: [[[0, 1], [1, 0], [0, 1]]] }), "predicted[0] has length 3", "same shape"],
  [masks({ predicted: [[[0, 1], [1, 0]]] }), "predicted[0][0] has length 2"],
  [masks({ predicted: [[[0, 1, 1], [0]]] }), "predicted[0][1] is not a row of 3"],
  [masks({ predicted: [[[0, 1, 1], [0, 0, 0.9]]] }), "predicted[0][1][2] is 0.9", "classify"],
  [masks({ actual: [[[9, 9, 9], [9, 9, 9]]], ignore: 9 }), "every pixel is ignored"],
]);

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
