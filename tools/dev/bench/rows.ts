// What is measured, against whom, and the ratio that we aim for.
import { FILE_ROWS } from "./file_rows.ts";
import { writeLabels, writeScores } from "./inputs.ts";
import type { Row, Runs } from "./types.ts";

const deno = (task: string, calls: number, processes = 1): Runs => (
  { language: "deno", task, calls, processes }
);
const python = (task: string, calls: number, processes = 1): Runs => (
  { language: "python", task, calls, processes }
);

/** The numbers in the lines that both demos print: losses, metrics, matrix and the one score. */
function readDemo(output: string): number[] {
  const lines = output.match(/^(epoch|acc|actual|score) .*/gm) ?? [];
  return lines.flatMap((line) => line.match(/\b\d[\d.]*/g)!.map(Number));
}

export const ROWS: Row[] = [
  {
    name: "train-fresh",
    work: "the demo's training, first in its process",
    ours: deno("train", 1, 5),
    peers: [{ name: "PyTorch", runs: python("train", 1, 2), target: 12 }],
    within: 2e-5,
  },
  {
    name: "train-warm",
    work: "the demo's training, warm",
    ours: deno("train", 10),
    peers: [{ name: "PyTorch", runs: python("train", 3), target: 25 }],
    within: 2e-5,
  },
  {
    name: "train-softmax",
    work: "the three-class demo's training, warm",
    ours: deno("softmax", 10),
    peers: [{ name: "PyTorch", runs: python("softmax", 2), target: 30 }],
    within: 2e-5,
  },
  {
    name: "demo",
    work: "`deno task demo binary`, whole process",
    ours: { language: "deno", command: ["demo", "binary"], read: readDemo, processes: 5 },
    peers: [{
      name: "PyTorch",
      runs: { language: "python", command: ["demo"], read: readDemo, processes: 3 },
      target: 10,
    }],
    within: 1.5e-4, // one in the last printed digit
  },
  {
    name: "matrix",
    work: "matrix of 10M Int32 labels, 10 undeclared classes",
    prepare: writeLabels,
    ours: deno("matrix", 10),
    peers: [
      { name: "torchmetrics, checks off", runs: python("matrix", 10), target: 3 },
      { name: "a bare counting loop", runs: deno("bareLoop", 10), target: 0.5 },
    ],
    within: 0,
  },
  {
    name: "report",
    work: "full report on those labels",
    prepare: writeLabels,
    ours: deno("report", 10),
    peers: [{ name: "scikit-learn", runs: python("report", 3), target: 50 }],
    within: 1e-12,
  },
  {
    name: "strings",
    work: "matrix of 1M string labels",
    prepare: writeLabels,
    ours: deno("strings", 10),
    peers: [
      { name: "ml-confusion-matrix", runs: deno("mlConfusionMatrix", 10), target: 3 },
      { name: "scikit-learn", runs: python("strings", 3), target: 3 },
    ],
    within: 0,
  },
  {
    name: "auc",
    work: "ROC AUC of 1M float32 scores",
    prepare: writeScores,
    ours: deno("auc", 10),
    peers: [
      { name: "torchmetrics", runs: python("auc", 10), target: 2.5 },
      { name: "the built-in sort alone", runs: deno("sort", 10), target: 2, answerless: true },
    ],
    within: 1e-6, // torchmetrics sums in float32
  },
  {
    name: "calibration",
    work: "calibration of those scores, with both losses",
    prepare: writeScores,
    ours: deno("calibration", 10),
    peers: [
      { name: "our ROC AUC", runs: deno("auc", 10), target: 1, answerless: true },
      { name: "scikit-learn", runs: python("calibration", 3) },
    ],
    within: 1e-6, // scikit-learn's losses of float32 scores are float32
  },
  {
    name: "bootstrap",
    work: "2,000 bootstrap samples of macro F1, n = 10,000",
    prepare: writeLabels,
    ours: deno("bootstrap", 10),
    peers: [{ name: "a scikit-learn loop", runs: python("bootstrap", 2), target: 50 }],
    within: 1.5e-3, // the two draw different samples: four standard errors of their difference
  },
  ...FILE_ROWS,
];
