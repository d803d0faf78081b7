import { lesson } from "../../../lib/workshop/lessons/05_shapes.ts";
import { each, mean, sum, testAnswers } from "./_answers.ts";

const overlap = (a: number[], b: number[]) => sum(each(a, (on, i) => on && b[i]));
const right = (truths: number[], answers: number[]) =>
  sum(each(truths, (t, i) => t === answers[i]));
const rows =
  (isRight: (truth: number[], answer: number[]) => boolean | number) =>
  (a: number[][], p: number[][]) => mean(each(a, (row, i) => isRight(row, p[i])));

testAnswers(lesson.exercises, {
  "IoU": {
    right: [
      (a, p) => overlap(a, p) / sum(each(a, (on, i) => on || p[i])),
      (a, p) => overlap(a, p) / (sum(a) + sum(p) - overlap(a, p)),
      (a, p) => overlap(a, p) / (overlap(a, p) + a.length - right(a, p)) || 0,
    ],
    known: [
      ["pixel accuracy", (a, p) => right(a, p) / a.length],
      ["Dice", (a, p) => 2 * overlap(a, p) / (sum(a) + sum(p))],
      ["overlap twice. The union", (a, p) => overlap(a, p) / sum([...a, ...p])],
      ["recall", (a, p) => overlap(a, p) / sum(a)],
      ["all the pixels", (a, p) => overlap(a, p) / p.length],
      ["precision", (a, p) => overlap(a, p) / sum(p)],
      ["union lacks", (a, p) => overlap(a, p) / (a.length - right(a, p))],
      ["intersection alone", overlap],
    ],
    other: [
      (a, p) => overlap(a, p) / Math.max(sum(a), sum(p)),
      (a, p) => (sum(a) + sum(p) - overlap(a, p)) / overlap(a, p),
      (a, p) => overlap(a, p) / sum(a) + sum(p) - overlap(a, p),
    ],
  },
  "pooled IoU": {
    right: [90 / 110, 0.82, 0.818],
    known: [["mean of the two", 0.45], ["first image alone", 0.9], ["100 / 110", 100 / 110]],
    other: [0.8, 0.81, 0.815, 82, 90 / 120],
  },
  "exact match": {
    right: [
      rows((t, p) => t.every((on, j) => on === p[j])),
      rows((t, p) => `${t}` === `${p}`),
      (a, p) => 1 - rows((t, p) => right(t, p) < t.length)(a, p),
    ],
    known: [
      ["single labels", (a, p) => right(a.flat(), p.flat()) / a.flat().length],
      ["two different arrays", rows((t, p) => t === p)],
      ["some label", rows((t, p) => right(t, p) > 0)],
      ["recall averaged", rows((t, p) => overlap(t, p) / sum(t))],
      ["number of right samples", (a, p) => sum(each(a, (row, i) => `${row}` === `${p[i]}`))],
      ["Only the last label", rows((t, p) => t.at(-1) === p.at(-1))],
      ["first label of each row is skipped", rows((t, p) => `${t.slice(1)}` === `${p.slice(1)}`)],
      ["Only the first label", rows((t, p) => t[0] === p[0])],
      [
        "last label of each row is skipped",
        rows((t, p) => `${t.slice(0, -1)}` === `${p.slice(0, -1)}`),
      ],
      ["how many labels", rows((t, p) => `${t.sort()}` === `${p.sort()}`)],
    ],
    other: [
      rows((t, p) => overlap(t, p) === sum(t)),
      rows((t, p) => overlap(t, p) === sum(p)),
      rows((t, p) => `${t.slice(0, 3)}` === `${p.slice(0, 3)}`),
      (a, p) => +(`${a}` === `${p}`),
      (a, p) => sum(each(a, (row, i) => `${row}` === `${p[i]}`)) / a[0].length,
    ],
  },
});
