import { lesson } from "../../../lib/workshop/lessons/03_thresholds.ts";
import { each, mean, sum, testAnswers } from "./_answers.ts";

const duels = (a: number[], b: number[], tie = 0.5, loss = 0) =>
  a.flatMap((x) => each(b, (y) => x === y ? tie : x > y ? 1 : loss));

testAnswers(lesson.exercises, {
  "apply a threshold": {
    right: [
      (scores, t) => each(scores, (s) => s >= t),
      (scores, t) => Uint8Array.from(scores, (s: number) => s < t ? 0 : 1),
      (scores, t) => each(scores, (s) => s < t ? -0 : 1),
      (scores, t) => {
        for (const i in scores) scores[i] = +(scores[i] >= t);
        return scores;
      },
    ],
    known: [
      ["use >=", (scores, t) => each(scores, (s) => s > t)],
      ["always at 0.5", (scores) => scores.map(Math.round)],
      ["are swapped", (scores, t) => each(scores, (s) => s >= t ? 0 : 1)],
      ["are swapped", (scores, t) => each(scores, (s) => s > t ? 0 : 1)],
      ["true and false", (scores, t) => scores.map((s: number) => s >= t)],
      ["high scores themselves", (scores, t) => scores.filter((s: number) => s >= t)],
    ],
    other: [
      (scores, t) => each(scores.sort(), (s) => s >= t),
      (scores, t) => scores.map((s: number) => s >= t ? "1" : "0"),
      (scores, t) => each(scores, (s) => s === t),
      (scores, t) => each(scores.slice(0, 3), (s) => s >= t),
      (scores, t) => each(scores, (s) => s > t - 0.05),
      (scores, t) => sum(each(scores, (s) => s >= t)),
    ],
  },
  "ROC AUC": {
    right: [
      (a, b) => mean(duels(a, b)),
      (a, b) => 1 - mean(duels(b, a)),
      (a, b) => mean(each(a, (x) => mean(each(b, (y) => (Math.sign(x - y) + 1) / 2)))),
    ],
    known: [
      ["tie is counted as a loss", (a, b) => mean(duels(a, b, 0))],
      ["tie is counted as a whole win", (a, b) => mean(duels(a, b, 1))],
      ["number of wins", (a, b) => sum(duels(a, b))],
      ["number of samples", (a, b) => sum(duels(a, b)) / (a.length + b.length)],
      ["are swapped", (a, b) => 1 - mean(duels(a, b))],
      ["threshold of 0.5", (a, b) => mean(duels(a.map(Math.round), b.map(Math.round)))],
      ["Brackets", (a, b) => sum(duels(a, b)) / a.length * b.length],
      ["number of positives", (a, b) => sum(duels(a, b)) / a.length],
      ["loss is counted as half", (a, b) => mean(duels(a, b, 0.5, 0.5))],
    ],
    other: [
      (a, b) => mean(duels(a, b, 1.5)),
      (a, b) => sum(duels(a, b)) / (a.length * 2),
      (a, b) => sum(duels(a, b)) / a.length ** 2,
      (a, b) => mean(each(a, (x, i) => x > b[i])),
    ],
  },
  "cost": {
    right: [
      ({ fp, fn }) => 50 * fp + 2 * fn,
      (c) => 2 * (c.fn + 25 * c.fp),
      (c) => sum([c.tp * 0, c.fn * 2, c.fp * 50]),
    ],
    known: [
      ["swapped", (c) => 50 * c.fn + 2 * c.fp],
      ["equally bad", (c) => c.fn + c.fp],
      ["Only mistakes have a cost", (c) => 50 * c.tp + 50 * c.fp + 2 * c.fn],
      ["lost mail alone", (c) => c.fp * 50],
      ["good mail in the inbox", (c) => c.fp * 50 + c.tn * 2],
    ],
    other: [
      (c) => 5 * c.fp + 100 * c.fn,
      (c) => 52 * (c.fp + c.fn),
      (c) => 50 * c.fp - 2 * c.fn,
      () => 52,
    ],
  },
});
