// deno-lint-ignore-file no-explicit-any

import { lesson } from "../../../lib/workshop/lessons/02_averages.ts";
import { each, mean, sum, testAnswers } from "./_answers.ts";

const P = (c: any) => c.tp / (c.tp + c.fp);
const R = (c: any) => c.tp / (c.tp + c.fn);
const F = (c: any) => 2 * P(c) * R(c) / (P(c) + R(c));
const total = (classes: any[], name: string) => sum(each(classes, (c) => c[name]));

testAnswers(lesson.exercises, {
  "micro precision": {
    right: [45 / 60, 0.75, 45 / (45 + 15)],
    known: [["Jaccard", 0.6], ["wrong answers", 0.25], ["true negatives", 0.83]],
    other: [45, 75, 0.7, 0.752, 1 / 3, 60 / 45],
  },
  "weighted precision": {
    right: [
      (cs) => sum(each(cs, (c) => P(c) * c.support)) / total(cs, "support"),
      (cs) => sum(each(cs, (c) => P(c) * (c.tp + c.fn) / (c.tp + c.fp + c.tn + c.fn))),
      (cs) => mean(cs.reverse().flatMap((c: any) => Array(c.support).fill(P(c)))),
    ],
    known: [
      [
        "as the accuracy",
        (cs) => sum(each(cs, (c) => P(c) * (c.tp + c.fp))) / total(cs, "support"),
      ],
      ["as the accuracy", (cs) => sum(each(cs, (c) => R(c) * c.support)) / total(cs, "support")],
      ["macro precision", (cs) => mean(each(cs, P))],
      ["Divide by the total support", (cs) => sum(each(cs, (c) => P(c) * c.support))],
      ["number of classes", (cs) => mean(each(cs, (c) => P(c) * c.support))],
      ["without their weights", (cs) => sum(each(cs, P)) / total(cs, "support")],
      ["last class alone", (cs) => P(cs.at(-1)) * cs.at(-1).support / cs.at(-1).support],
      ["first class alone", (cs) => P(cs[0])],
    ],
    other: [
      (cs) => sum(each(cs, (c) => F(c) * c.support)) / total(cs, "support"),
      (cs) => sum(each(cs, (c) => c.support * c.tp / c.tp + c.fp)) / total(cs, "support"),
      (cs) => sum(each(cs, (c) => P(c) * c.tp)) / total(cs, "tp"),
      (cs) => sum(each(cs.slice(0, 4), (c) => P(c) * c.support)) / total(cs, "support"),
    ],
  },
  "macro F1": {
    right: [
      (cs) => mean(each(cs, F)),
      (cs) => sum(each(cs, (c) => c.tp / (c.tp + (c.fp + c.fn) / 2) / cs.length)),
      (cs) => mean(each(cs.splice(0), (c) => 2 * c.tp / (c.support + c.tp + c.fp))),
    ],
    known: [
      [
        "F1 of macro precision and macro recall",
        (cs) => 2 / (1 / mean(each(cs, P)) + 1 / mean(each(cs, R))),
      ],
      ["micro F1", (cs) => F({ tp: total(cs, "tp"), fp: total(cs, "fp"), fn: total(cs, "fn") })],
      ["weighted F1", (cs) => sum(each(cs, (c) => F(c) * c.support)) / total(cs, "support")],
      ["That is macro recall", (cs) => mean(each(cs, R))],
      ["That is the sum", (cs) => sum(each(cs, F))],
      ["divided by 4", (cs) => sum(each(cs, F)) / 4],
      ["That is macro precision", (cs) => mean(each(cs, P))],
      ["Jaccard", (cs) => mean(each(cs, (c) => F(c) / (2 - F(c))))],
      ["last class", (cs) => F(cs.at(-1)) / cs.length],
    ],
    other: [
      (cs) => sum(each(cs, F)) / 3,
      (cs) => mean(each(cs, (c) => (P(c) + R(c)) / 2)),
      (cs) => mean(each(cs, (c) => 2 * c.tp / (c.tp + c.fp + c.fn))),
      (cs) => mean(each(cs.slice(1), F)),
    ],
  },
});
