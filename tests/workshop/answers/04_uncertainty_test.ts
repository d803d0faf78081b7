import { compare } from "@confusion/lab";
import { lesson } from "../../../lib/workshop/lessons/04_uncertainty.ts";
import { each, sum, testAnswers } from "./_answers.ts";

const sizes = (labels: string[]) =>
  each([...new Set(labels)], (label) => sum(each(labels, (l) => l === label)));
const right = (truths: number[], answers: number[]) =>
  sum(each(truths, (t, i) => t === answers[i]));

testAnswers(lesson.exercises, {
  "baseline": {
    right: [
      (labels) => Math.max(...sizes(labels)) / labels.length,
      (labels) => sizes(labels.sort()).sort((a, b) => b - a)[0] / labels.length,
      (labels) => {
        const counts: Record<string, number> = {};
        for (const label of labels) counts[label] = (counts[label] ?? 0) + 1 / labels.length;
        return Math.max(...Object.values(counts));
      },
    ],
    known: [
      ["equally often", (labels) => 1 / sizes(labels).length],
      ["size of the largest", (labels) => Math.max(...sizes(labels))],
      ["first label", (labels) => sum(each(labels, (l) => l === labels[0])) / labels.length],
      ["prevalence", (labels) => sum(each(sizes(labels), (n) => n * n)) / labels.length ** 2],
      ["rarest", (labels) => Math.min(...sizes(labels)) / labels.length],
      ["gets wrong", (labels) => (labels.length - Math.max(...sizes(labels))) / labels.length],
    ],
    other: [
      (labels) => Math.max(sizes(labels)[0], labels.length - sizes(labels)[0]) / labels.length,
      (labels) => Math.max(...sizes(labels)) / sizes(labels).length,
      (labels) => sizes(labels).at(-1)! / labels.length,
      (labels) => labels[0],
    ],
  },
  "test set size": {
    right: [640, 600, 650, 700],
    known: [
      ["only halves", 160],
      ["twice the samples", 80],
      ["eight times", 320],
      ["right factor", 16],
      ["Fewer", 10],
    ],
    other: [4, 40, 400, 1600, 2560, 64000],
  },
  "only B": {
    right: [
      (y, a, b) => sum(each(y, (t, i) => b[i] === t && a[i] !== t)),
      (y, a, b) => y.filter((t: number, i: number) => a[i] !== b[i] && b[i] === t).length,
      (actual, a, b) => compare({ actual, a, b }).onlyB,
    ],
    known: [
      ["only A is right", (y, a, b) => sum(each(y, (t, i) => a[i] === t && b[i] !== t))],
      ["all that B gets right", (y, _, b) => right(y, b)],
      ["difference of the two totals", (y, a, b) => right(y, b) - right(y, a)],
      ["disagree", (y, a, b) => y.length - right(a, b)],
      ["all that A gets wrong", (y, a) => y.length - right(y, a)],
      ["both get right", (y, a, b) => sum(each(y, (t, i) => a[i] === t && b[i] === t))],
      [
        "just one model",
        (y, a, b) => sum(each(y, (t, i) => a[i] !== b[i] && [a[i], b[i]].includes(t))),
      ],
      ["share", (y, a, b) => sum(each(y, (t, i) => b[i] === t && a[i] !== t)) / y.length],
    ],
    other: [
      (y, a, b) => sum(each(y, (_, i) => b[i] === 1 && a[i] === 0)),
      (y, a, b) => sum(each(y, (t, i) => b[i] === t || a[i] !== t)),
      (y, a, b) => sum(each(y, (t, i) => i > 0 && b[i] === t && a[i] !== t)),
      (y, a, b) => sum(each(y, (t, i) => a[i] !== b[i] && a[i] !== t)),
    ],
  },
});
