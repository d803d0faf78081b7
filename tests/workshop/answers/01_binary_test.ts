import { ConfusionMatrix, precision } from "@confusion/lab";
import { lesson } from "../../../lib/workshop/lessons/01_binary.ts";
import { mean, testAnswers } from "./_answers.ts";

testAnswers(lesson.exercises, {
  "false negatives": {
    right: [4, 31 - 27],
    known: [
      ["the false positives", 9],
      ["true negatives", 80],
      ["true positives", 27],
      ["both kinds", 13],
      ["all the predicted negatives", 84],
      ["all the spam", 31],
    ],
    other: [4 / 31, 120, 400, 3.99, true],
  },
  "precision": {
    right: [
      ({ tp, fp }) => tp / (tp + fp),
      (c) => 1 - c.fp / (c.fp + c.tp),
      (c) => Promise.resolve(c.tp + c.fp === 0 ? NaN : c.tp / (c.tp + c.fp)),
      ({ tp, fp, tn, fn }) =>
        tp + fp === 0
          ? NaN
          : precision(ConfusionMatrix.fromCounts([[tn, fp], [fn, tp]]), { positive: 1 }),
    ],
    known: [
      ["That is recall", (c) => c.tp / (c.tp + c.fn)],
      ["That is accuracy", (c) => (c.tp + c.tn) / (c.tp + c.tn + c.fp + c.fn)],
      ["Brackets", (c) => c.tp / c.tp + c.fp],
      ["0/0 comes out as 0", (c) => c.tp + c.fp === 0 ? 0 : c.tp / (c.tp + c.fp)],
      ["0/0 comes out as 0", (c) => c.tp / Math.max(1, c.tp + c.fp)],
      ["fp alone", (c) => c.tp / c.fp],
      ["that are wrong", (c) => 1 - c.tp / (c.tp + c.fp)],
      ["specificity", (c) => c.tn / (c.fp + c.tn)],
    ],
    other: [
      (c) => c.tp === 0 ? NaN : c.tp / (c.tp + c.fp),
      (c) => c.tp / (c.tp + c.tn),
      (c) => c.tp / (c.tp + c.fp + c.fn),
      (c) => (c.tp + c.fp) / c.tp,
      (c) => c.tp + c.fp === 0 ? 1 : c.tp / (c.tp + c.fp),
      (tp, fp) => tp / (tp + fp),
    ],
  },
  "f1": {
    right: [
      (p, r) => 2 * p * r / (p + r),
      (p, r) => 1 / mean([1 / p, 1 / r]),
      (p, r) => p + r === 0 ? 0 : p * r / mean([p, r]),
      (p, r) => Math.fround(2 * p * r / (p + r)),
    ],
    known: [
      ["ordinary mean", (p, r) => mean([p, r])],
      ["factor 2", (p, r) => 1 / (1 / p + 1 / r)],
      ["geometric", (p, r) => (p * r) ** 0.5],
      ["Brackets", (p, r) => 2 * (p * r) / p + r],
      ["changed places", (p, r) => 2 / p + 2 / r],
      ["smaller of the two", (p, r) => p < r ? p : r],
    ],
    other: [
      (p, r) => p * r,
      (p, r) => 2 * p * r,
      (p, r) => p + r / 2,
      (p, r) => Math.round(200 * p * r / (p + r)) / 100,
      (p, r) => p === r ? p : p === 1 ? 2 / 11 : 0.72,
    ],
  },
  "other positive": {
    right: [80 / 89, 1 - 9 / 89, 0.9, 0.899, 0.898, 0.8989],
    known: [
      ["recall of spam", 0.87],
      ["precision of good", 0.95],
      ["precision of spam", 0.75],
      ["the accuracy", 107 / 120],
      ["the accuracy", 0.892],
      ["was called spam", 0.1],
      ["share of all", 0.67],
    ],
    other: [0.89, 0.895, 0.903, 80, 89.9, 80 / 9],
  },
});
