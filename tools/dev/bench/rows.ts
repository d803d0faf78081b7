// What is measured, against whom, and the ratio that we aim for.
import * as inputs from "./inputs.ts";
import type { Read, Runs } from "./measure.ts";
import { reportFigures } from "./tasks.ts";

export interface Peer {
  name: string;
  runs: Runs;
  /** The peer's time divided by ours should be at least this. */
  target?: number;
  /** A yardstick that computes something else. */
  answerless?: true;
  /** In place of the row's. */
  files?: inputs.Input[];
}

export interface Row {
  work: string;
  /** What each command is given. */
  files?: inputs.Input[];
  ours: Runs;
  peers: Peer[];
  /** Our peak memory should be under this. */
  megabytes?: number;
  /** How far two answers may differ, if by more than 1e-12. */
  within?: number;
}

/** A function of tasks.ts, called so many times in each process. */
function deno(task: string, calls: number, processes = 1): Runs {
  return { words: `${task} ${calls}`, processes };
}

/** The same of peers.py. */
function python(task: string, calls: number, processes = 1): Runs {
  return { isPython: true, words: `time ${task} ${calls}`, processes };
}

function command(words: string, read: Read, processes = 3): Runs {
  return { words, read, processes };
}

/** A command of peers.py. */
function pandas(words: string, target?: number, read: Read = JSON.parse): Peer {
  const runs = { isPython: true, words, read, processes: 2 };
  return { name: "pandas + scikit-learn", runs, target };
}

/** The numbers in the lines that both demos print: losses, metrics, matrix and the one score. */
function readDemo(output: string): number[] {
  const lines = output.match(/^(epoch|acc|actual|score) .*/gm) ?? [];
  return lines.flatMap((line) => line.match(/\b\d[\d.]*/g)!.map(Number));
}

function readReport(json: string): number[] {
  const report = JSON.parse(json);
  const areas = "rocAuc" in report ? [report.rocAuc, report.averagePrecision] : [];
  const ofTags = "samples" in report ? [report.samples.f1] : [];
  return [...areas, ...reportFigures(report), ...ofTags];
}

function readComparison(json: string): number[] {
  const { a, b, onlyA, onlyB, pValue, macroF1 } = JSON.parse(json);
  return [a, b, onlyA, onlyB, pValue, macroF1.a, macroF1.b];
}

function readAreasOnPage(html: string): number[] {
  const text = html.replace(/<[^>]*>/g, " ");
  return ["ROC AUC", "average precision"]
    .map((name) => Number(text.match(RegExp(`${name}\\s+(\\d\\.\\d{4})`))?.[1]));
}

/** Each group's accuracy and macro F1, then the pooled ones, from the table of all groups. */
function readGroups(text: string): number[] {
  const lines = text.matchAll(/^ *(\d+|\(pooled\)) +[\d,]+ +(\d\.\d+.*)/gm);
  const byGroup = Object.fromEntries([...lines].map(([, group, cells]) => {
    const figures = cells.match(/\d\.\d+/g)!.map(Number); // MCC is the last
    return [group, [figures[0], figures.at(-2)!]];
  }));
  return Object.values(byGroup).flat(); // keys that are integers come first, in order
}

const firstTwo = (read: Read): Read => (output) => read(output).slice(0, 2);
const readModels = firstTwo(readComparison);

/** Half of the last digit that text and HTML show, and a little for rounding. */
const AS_PRINTED = 5.1e-5;
/** "About the same time" is at most a third longer. */
const ABOUT_THE_SAME = 0.75;

const TORCH_DEMO = { ...command("demo", readDemo), isPython: true };
const REPORT = command("report --format json", readReport, 5);
const JOIN = command("compare --id=id --format=json", readComparison);

function csvRow(millions: number, classes: number, target?: number, megabytes?: number): Row {
  const work = `\`report\` on a CSV of ${millions}M rows, ${classes} classes, whole process`;
  const files = [inputs.labelsCsv(millions, classes)];
  return { work, files, ours: REPORT, peers: [pandas("report", target)], megabytes };
}

function tagsRow(count: number, megabytes: number, target?: number): Row {
  return {
    work: `\`report --multilabel\` on 1M rows of ${count} tags out of 100`,
    files: [inputs.tagsCsv(count)],
    ours: command("report --multilabel --format json", readReport),
    peers: [pandas("tags", target)],
    megabytes,
    within: 1e-10,
  };
}

function areasRow(rows: number): Row {
  const name = "ours joining the files, by accuracy";
  return {
    work: `\`compare --metric rocAuc\` on two shuffled files of ${rows.toLocaleString("en")} rows`,
    files: inputs.scoredCsvs(rows),
    ours: command("compare --id=id --score=score --metric=rocAuc --format=json", readModels),
    peers: [pandas("areas"), { name, runs: JOIN, target: 0.5, answerless: true }],
    within: 1e-10,
  };
}

/** By the name that chooses each. */
export const ROWS: Record<string, Row> = {
  "train-fresh": {
    work: "the demo's training, first in its process",
    ours: deno("train", 1, 5),
    peers: [{ name: "PyTorch", runs: python("train", 1, 2), target: 12 }],
    within: 2e-5,
  },
  "train-warm": {
    work: "the demo's training, warm",
    ours: deno("train", 10),
    peers: [{ name: "PyTorch", runs: python("train", 3), target: 25 }],
    within: 2e-5,
  },
  "train-softmax": {
    work: "the three-class demo's training, warm",
    ours: deno("softmax", 10),
    peers: [{ name: "PyTorch", runs: python("softmax", 2), target: 30 }],
    within: 2e-5,
  },
  "demo": {
    work: "`deno task demo binary`, whole process",
    ours: command("demo binary", readDemo, 5),
    peers: [{ name: "PyTorch", runs: TORCH_DEMO, target: 10 }],
    within: 1.5e-4, // one in the last printed digit
  },
  "matrix": {
    work: "matrix of 10M Int32 labels, 10 undeclared classes",
    ours: deno("matrix", 10),
    peers: [
      { name: "torchmetrics, checks off", runs: python("matrix", 10), target: 3 },
      { name: "a bare counting loop", runs: deno("bareLoop", 10), target: 0.5 },
    ],
  },
  "report": {
    work: "full report on those labels",
    ours: deno("report", 10),
    peers: [{ name: "scikit-learn", runs: python("report", 3), target: 50 }],
  },
  "strings": {
    work: "matrix of 1M string labels",
    ours: deno("strings", 10),
    peers: [
      { name: "ml-confusion-matrix", runs: deno("mlConfusionMatrix", 10), target: 3 },
      { name: "scikit-learn", runs: python("strings", 3), target: 3 },
    ],
  },
  "auc": {
    work: "ROC AUC of 1M float32 scores",
    ours: deno("auc", 10),
    peers: [
      { name: "torchmetrics", runs: python("auc", 10), target: 2.5 },
      { name: "the built-in sort alone", runs: deno("sort", 10), target: 2, answerless: true },
    ],
    within: 1e-6, // torchmetrics sums in float32
  },
  "calibration": {
    work: "calibration of those scores, with both losses",
    ours: deno("calibration", 10),
    peers: [
      { name: "our ROC AUC", runs: deno("auc", 10), target: 1, answerless: true },
      { name: "scikit-learn", runs: python("calibration", 3) },
    ],
    within: 1e-6, // scikit-learn's losses of float32 scores are float32
  },
  "bootstrap": {
    work: "2,000 bootstrap samples of macro F1, n = 10,000",
    ours: deno("bootstrap", 10),
    peers: [{ name: "a scikit-learn loop", runs: python("bootstrap", 2), target: 50 }],
    within: 1.5e-3, // the two draw different samples: four standard errors of their difference
  },
  "csv-1m": csvRow(1, 10),
  "csv-10m": csvRow(10, 10, 12, 200),
  "csv-10m-1000": csvRow(10, 1000, 6, 300),
  "csv-ids": {
    work: "`report` on a CSV of 10M rows with unique ids, 10 classes",
    files: [inputs.IDS_CSV],
    ours: { ...REPORT, processes: 3 },
    peers: [pandas("report")],
    megabytes: 200,
  },
  "csv-wide": {
    work: "`report` on a CSV of 10,000 columns by 1,000 rows (20 MB)",
    files: [inputs.WIDE_CSV],
    ours: REPORT,
    peers: [pandas("report"), {
      name: "ours on 20 MB in two columns",
      runs: REPORT,
      files: [inputs.labelsCsv(5, 10)],
      target: ABOUT_THE_SAME,
      answerless: true,
    }],
    megabytes: 400,
  },
  "groups": {
    work: "`report --by` as text: 1M rows, 1,000 groups, 1,000 classes",
    files: [inputs.GROUPS_CSV],
    ours: command("report --by group", readGroups, 2),
    peers: [pandas("groups")],
    megabytes: 1000,
    within: 10 * AS_PRINTED, // a group of 1,000 rows has three decimals
  },
  "score-json": {
    work: "`report --score` on 5M rows, as JSON",
    files: [inputs.SCORES_CSV],
    ours: command("report --score score --format json", readReport),
    peers: [pandas("score", 4)],
    within: 1e-10, // each area is a sum of millions of terms
  },
  "score-html": {
    work: "`report --score` on 5M rows, as HTML",
    files: [inputs.SCORES_CSV],
    ours: command("report --score score --format html", readAreasOnPage),
    peers: [pandas("score", undefined, firstTwo(JSON.parse)), {
      name: "ours as JSON",
      runs: command("report --score score --format json", firstTwo(readReport)),
      target: ABOUT_THE_SAME,
    }],
    within: AS_PRINTED,
  },
  "tags-3": tagsRow(3, 650, 3),
  "tags-12": tagsRow(12, 3000),
  "join": {
    work: "`compare --id` on two shuffled files of 1M rows",
    files: inputs.JOINED_CSVS,
    ours: JOIN,
    peers: [pandas("join", 2.5)],
    within: 1e-9,
  },
  "compare-auc-100k": areasRow(1e5),
  "compare-auc-5m": areasRow(5e6),
  "compare-macro-f1": {
    work: "`compare --metric macro.f1` on 100,000 rows of 1,000 classes",
    files: [inputs.RIVALS_CSV],
    ours: command("compare --against=new --metric=macro.f1 --format=json", readModels),
    peers: [pandas("resampled_f1")],
  },
};
