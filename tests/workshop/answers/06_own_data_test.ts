// deno-lint-ignore-file no-explicit-any

import { lesson } from "../../../lib/workshop/lessons/06_own_data.ts";
import { each, mean, sum, testAnswers } from "./_answers.ts";

const [min, max] = [(t: number[]) => Math.min(...t), (t: number[]) => Math.max(...t)];
const scaled = (v: number, t: number[]) => (v - min(t)) / (max(t) - min(t));
const isRight = (row: any) => row.actual === row.predicted;
const size = (rows: any[], species: string) => sum(each(rows, (r) => r.species === species));
const rightIn = (rows: any[], species: string) =>
  sum(each(rows, (r) => r.species === species && isRight(r)));

testAnswers(lesson.exercises, {
  "scale": {
    right: [
      scaled,
      (v, t) => (min(t) - v) / (min(t) - max(t)),
      (v, t) => {
        t.sort((a: number, b: number) => a - b);
        return 1 - (t.at(-1) - v) / (t.at(-1) - t[0]);
      },
    ],
    known: [
      ["kept within 0 to 1", (v, t) => Math.min(1, Math.max(0, scaled(v, t)))],
      ["kept within 0 to 1", (v, t) => t.push(v) && scaled(v, t)],
      ["only divided by the largest", (v, t) => v / max(t)],
      ["Divide by the range", (v, t) => (v - min(t)) / max(t)],
      ["numerator and the denominator", (v, t) => v - min(t) / max(t) - min(t)],
      ["without a subtraction", (v, t) => v / (max(t) - min(t))],
      ["reverse direction", (v, t) => (max(t) - v) / (max(t) - min(t))],
      ["missing in the denominator", (v, t) => (v - min(t)) / max(t) - min(t)],
    ],
    other: [
      (v, t) => Math.abs(scaled(v, t)),
      (v, t) => (v - mean(t)) / (max(t) - min(t)),
      // Without a comparison, sort() orders numbers as text.
      (v, t) => (v - t.sort()[0]) / (t.at(-1) - t[0]),
    ],
  },
  "accuracy of a group": {
    right: [
      (rows, species) => rightIn(rows, species) / size(rows, species),
      (rows, species) => mean(each(rows.filter((r: any) => r.species === species), isRight)),
      (rows, species) =>
        1 - mean(each(Map.groupBy(rows, (r: any) => r.species).get(species)!, (r) => !isRight(r))),
    ],
    known: [
      ["over all rows", (rows) => mean(each(rows, isRight))],
      ["size of the group", (rows, species) => rightIn(rows, species) / rows.length],
      ["number of right answers", rightIn],
      ["share of all rows", (rows, species) => size(rows, species) / rows.length],
      ["that is wrong", (rows, species) => 1 - rightIn(rows, species) / size(rows, species)],
      ["every species", (rows, species) => sum(each(rows, isRight)) / size(rows, species)],
    ],
    other: [
      (rows) => rightIn(rows, "Adelie") / size(rows, "Adelie"),
      (rows, species) => rightIn(rows, species) / sum(each(rows, isRight)),
      (rows, species) => mean(each(rows.filter((r: any) => r.species !== species), isRight)),
    ],
  },
  "read the axes": {
    right: [30 / 50, 0.6, 1 - 20 / 50],
    known: [["That is precision", 0.75], ["That is accuracy", 0.85], ["the other class", 0.93], [
      "missed",
      0.4,
    ]],
    other: [30, 60, 30 / 200, 140 / 160, 0.604],
  },
});
