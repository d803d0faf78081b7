import { lesson } from "../../../lib/workshop/lessons/08_calibration.ts";
import { each, mean, sum, testAnswers } from "./_answers.ts";

const over = (f: (gap: number) => number) => (scores: number[], outcomes: number[]) =>
  mean(each(scores, (score, i) => f(score - outcomes[i])));
const count = (items: unknown[], test: (i: number) => boolean) =>
  sum(each(items, (_, i) => test(i)));

testAnswers(lesson.exercises, {
  "ECE": {
    right: [0.18, 0.8 * (0.9 - 0.7) + 0.2 * (0.4 - 0.3)],
    known: [
      ["same weight", (0.2 + 0.1) / 2],
      ["cancels", 0.8 * (0.9 - 0.7) + 0.2 * (0.3 - 0.4)],
      ["plain sum", 0.2 + 0.1],
      ["hundred times", 80 * 0.2 + 20 * 0.1],
      ["larger bin alone", 0.9 - 0.7],
      ["swapped", 0.2 * 0.2 + 0.8 * 0.1],
    ],
    other: [0.64, 0.05, 0],
  },
  "Brier score": {
    right: [
      over((gap) => gap ** 2),
      over((gap) => Math.pow(Math.abs(gap), 2)),
      (scores, outcomes) => mean(each(scores, (s, i) => outcomes[i] ? (1 - s) ** 2 : s * s)),
    ],
    known: [
      ["sum of the squares", (s, o) => over((gap) => gap * gap)(s, o) * s.length],
      ["not squared", over(Math.abs)],
      ["cancel each other", (s, o) => mean(s) - mean(o)],
      ["mean is squared", (s, o) => (mean(o) - mean(s)) ** 2],
      ["square root", (s, o) => over((gap) => gap * gap)(s, o) ** 0.5],
      ["does not mean a power", over((gap) => gap ^ 2)],
    ],
    other: [
      over((gap) => gap * 2),
      (s, o) => (s[0] - o[0]) ** 2,
      (s, o) => mean(each(s, (score, i) => score - o[i] ** 2 + 1)),
    ],
  },
  "accuracy when sure": {
    right: [
      (c, right, bar) => count(c, (i) => c[i] >= bar && right[i]) / count(c, (i) => c[i] >= bar),
      (c, right, bar) => mean(right.filter((_: boolean, i: number) => !(c[i] < bar))),
      (c, right, bar) =>
        1 - count(c, (i) => c[i] >= bar && !right[i]) / count(c, (i) => c[i] >= bar),
    ],
    known: [
      [
        "abstention as wrong",
        (c, right, bar) => count(c, (i) => c[i] >= bar && right[i]) / c.length,
      ],
      ["the coverage", (c, _, bar) => count(c, (i) => c[i] >= bar) / c.length],
      [
        "use >=",
        (c, right, bar) => count(c, (i) => c[i] > bar && right[i]) / count(c, (i) => c[i] > bar),
      ],
      ["all the answers", (_, right) => mean(right)],
      ["not a share", (c, right, bar) => count(c, (i) => c[i] >= bar && right[i])],
      ["counted too", (c, right, bar) => sum(right) / count(c, (i) => c[i] >= bar)],
    ],
    other: [
      (c, right, bar) => count(c, (i) => c[i] >= bar && right[i]) / sum(right),
      (c, _, bar) => mean(c.filter((one: number) => one >= bar)),
    ],
  },
});
