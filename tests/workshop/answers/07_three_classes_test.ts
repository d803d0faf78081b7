// deno-lint-ignore-file no-explicit-any

import { lesson } from "../../../lib/workshop/lessons/07_three_classes.ts";
import { testAnswers } from "./_answers.ts";

function search(counts: number[][], isTaken: (i: number, j: number) => boolean) {
  let most = -1, found: number[] = [];
  for (let i = 0; i < counts.length; i++) {
    for (let j = 0; j < counts.length; j++) {
      if (isTaken(i, j) && counts[i][j] > most) [most, found] = [counts[i][j], [i, j]];
    }
  }
  return found;
}

const byLoss = (losses: number[]) => [...losses.keys()].sort((a, b) => losses[a] - losses[b]);

testAnswers(lesson.exercises, {
  "true negatives of a class": {
    right: [20, 40 - 13 - 6 - 1],
    known: [["right predictions", 17], ["who is not moderate", 26], ["not predicted to be", 21], [
      "the true positives. The",
      13,
    ], ["everyone except", 27]],
    other: [0, 6, 30, 40, 0.5],
  },
  "worst cell": {
    right: [
      (counts) => search(counts, (i, j) => i !== j),
      (counts) => {
        counts.forEach((row: number[], i: number) => row[i] = 0);
        const at = counts.flat().indexOf(Math.max(...counts.flat()));
        return [Math.floor(at / counts.length), at % counts.length];
      },
      (counts) =>
        counts.flatMap((row: number[], i: number) => row.map((n, j) => [i === j ? 0 : n, i, j]))
          .sort((a: any, b: any) => b[0] - a[0])[0].slice(1),
    ],
    known: [
      ["Skip the diagonal", (counts) => search(counts, () => true)],
      ["wrong order", (counts) => search(counts, (i, j) => i !== j).toReversed()],
      ["only above", (counts) => search(counts, (i, j) => j > i)],
      ["only below", (counts) => search(counts, (i, j) => j < i)],
    ],
    other: [
      () => [0, 1],
      (counts) => search(counts, (i, j) => i !== j && i < 3 && j < 3),
      (counts) => search(counts, (i, j) => i === j),
    ],
  },
  "when to stop": {
    right: [
      (_, v) => v.indexOf(Math.min(...v)),
      (_, v) => byLoss(v)[0],
      (_, v) => v.reduce((best: number, loss: number, i: number) => loss < v[best] ? i : best, 0),
    ],
    known: [
      ["training loss is lowest", (t) => byLoss(t)[0]],
      ["training loss is lowest", (t) => t.length - 1],
      ["lowest loss itself", (_, v) => v[byLoss(v)[0]]],
      ["first rise", (_, v) => {
        let i = 0;
        while (v[i + 1] < v[i]) i++;
        return i;
      }],
      ["too late", (_, v) => byLoss(v)[0] + 1],
      ["is highest", (_, v) => byLoss(v).at(-1)],
    ],
    other: [() => 2, (t, v) => byLoss(v.map((loss: number, i: number) => loss - t[i]))[0]],
  },
});
