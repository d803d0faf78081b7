import { lesson } from "../../../lib/workshop/lessons/09_groups.ts";
import { mean, testAnswers } from "./_answers.ts";

const withShares =
  (f: (tp: number, fp: number) => number) => (base: number, recall: number, rate: number) =>
    f(recall * base, rate - rate * base);

testAnswers(lesson.exercises, {
  "false positive rate": {
    right: [
      ({ fp, tn }) => fp / (tn + fp),
      (c) => 1 - c.tn / (c.tn + c.fp),
      (c) => 1 / (1 + c.tn / c.fp),
    ],
    known: [
      ["1 − precision", (c) => 1 - c.tp / (c.tp + c.fp)],
      ["share of everyone", (c) => c.fp / (c.fn + c.fp + c.tn + c.tp)],
      ["specificity", (c) => c.tn / (c.tn + c.fp)],
      ["false negative rate", (c) => c.fn / (c.fn + c.tp)],
      ["only the true negatives", (c) => c.fp / c.tn],
      ["share of the mistakes", (c) => c.fp / (c.fn + c.fp)],
      ["Brackets", (c) => c.fp / c.fp + c.tn],
    ],
    other: [(c) => c.fp, (c) => c.fp / (c.tn + c.fn)],
  },
  "precision from rates": {
    right: [
      withShares((tp, fp) => tp / (tp + fp)),
      withShares((tp, fp) => 1 - fp / (tp + fp)),
      (base, recall, rate) => 1 / (1 + rate / recall * (1 / base - 1)),
    ],
    known: [
      ["does not use the base rate", (_, recall, rate) => recall / (rate + recall)],
      [
        "does not use the base rate",
        (base, recall, rate) => base * recall / (base * recall + base * rate),
      ],
      ["applied to everyone", (base, recall, rate) => recall * base / (recall * base + rate)],
      ["selection rate", withShares((tp, fp) => tp + fp)],
      ["flags that are wrong", withShares((tp, fp) => fp / (tp + fp))],
      ["tp divided by fp", withShares((tp, fp) => tp / fp)],
      ["Brackets", withShares((tp, fp) => tp / tp + fp)],
    ],
    other: [withShares((tp) => tp), (_, __, rate) => 1 - rate],
  },
  "gap": {
    right: [
      (rates) => Math.max(...rates) - Math.min(...rates),
      (rates) => rates.sort((a: number, b: number) => a - b).at(-1) - rates[0],
      (rates) => Math.max(...rates.flatMap((a: number) => rates.map((b: number) => a - b))),
    ],
    known: [
      ["first two groups", ([a, b]) => Math.abs(b - a)],
      ["last rate minus the first", (rates) => rates[rates.length - 1] - rates[0]],
      ["wrong order", (rates) => Math.min(...rates) - Math.max(...rates)],
      ["ratio", (rates) => Math.max(...rates) / Math.min(...rates)],
      ["start from 0", (rates) => Math.max(0, ...rates) - Math.min(0, ...rates)],
    ],
    other: [(rates) => Math.max(...rates) - mean(rates), (rates) => Math.min(...rates)],
  },
});
