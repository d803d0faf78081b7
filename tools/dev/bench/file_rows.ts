// The rows that run `report` on a file, as a whole process.
import type { Report } from "../../../lib/mod.ts";
import {
  type CsvInput,
  GROUPS_CSV,
  IDS_CSV,
  JOINED_CSVS,
  labelsCsv,
  RIVALS_CSV,
  scoredCsvs,
  SCORES_CSV,
  tagsCsv,
  WIDE_CSV,
} from "./inputs.ts";
import type { Peer, Row, Runs } from "./types.ts";

type Read = (output: string) => number[];

/** Half of the last digit that text and HTML show, and a little for rounding. */
const AS_PRINTED = 5.1e-5;

/** The figures of a report that scikit-learn's has too, in the order of peers.py. */
export function reportFigures({ accuracy, classes, macro, weighted }: Report): number[] {
  return [accuracy, ...[...classes, macro, weighted].flatMap((r) => [r.precision, r.recall, r.f1])];
}

function readReport(json: string): number[] {
  return reportFigures(JSON.parse(json));
}

function readScoredReport(json: string): number[] {
  const report = JSON.parse(json);
  return [report.rocAuc, report.averagePrecision, ...reportFigures(report)];
}

function readTagReport(json: string): number[] {
  const report = JSON.parse(json);
  return [...reportFigures(report), report.samples.f1];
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

function ours({ path }: CsvInput, flags: string, read: Read, processes = 5): Runs {
  return { language: "deno", command: ["report", path, ...flags.split(" ")], read, processes };
}

function pandas(command: string, inputs: CsvInput | CsvInput[], read: Read = JSON.parse): Peer {
  const paths = [inputs].flat().map(({ path }) => path);
  const runs: Runs = { language: "python", command: [command, ...paths], read, processes: 2 };
  return { name: "pandas + scikit-learn", runs };
}

function csvRow(millions: number, classes: number, target?: number, megabytes?: number): Row {
  const input = labelsCsv(millions, classes);
  return {
    name: `csv-${millions}m${classes === 10 ? "" : `-${classes}`}`,
    work: `\`report\` on a CSV of ${millions}M rows, ${classes} classes, whole process`,
    prepare: input.write,
    ours: ours(input, "--format json", readReport),
    peers: [{ ...pandas("report", input), target }],
    megabytes,
    within: 1e-12,
  };
}

function tagsRow(count: number, megabytes: number, target?: number): Row {
  const input = tagsCsv(count);
  return {
    name: `tags-${count}`,
    work: `\`report --multilabel\` on 1M rows of ${count} tags out of 100`,
    prepare: input.write,
    ours: ours(input, "--multilabel --format json", readTagReport, 3),
    peers: [{ ...pandas("tags", input), target }],
    megabytes,
    within: 1e-10,
  };
}

function comparing(inputs: CsvInput[], flags: string, read: Read): Runs {
  const command = [
    "compare",
    ...inputs.map(({ path }) => path),
    ...flags.split(" "),
    "--format=json",
  ];
  return { language: "deno", command, read, processes: 3 };
}

function areasRow(name: string, rows: number): Row {
  const inputs = scoredCsvs(rows);
  return {
    name: `compare-auc-${name}`,
    work: `\`compare --metric rocAuc\` on two shuffled files of ${rows.toLocaleString("en")} rows`,
    prepare: () => inputs[0].write().then(inputs[1].write),
    ours: comparing(inputs, "--id=id --score=score --metric=rocAuc", firstTwo(readComparison)),
    peers: [pandas("areas", inputs), {
      name: "ours joining the files, by accuracy",
      runs: comparing(inputs, "--id=id", readComparison),
      target: 0.5,
      answerless: true,
    }],
    within: 1e-10,
  };
}

/** As many bytes as the wide file, in two columns. */
const TALL_CSV = labelsCsv(5, 10);

/** "About the same time" is at most a third longer. */
const ABOUT_THE_SAME = 0.75;

const firstTwo = (read: Read): Read => (output) => read(output).slice(0, 2);

export const FILE_ROWS: Row[] = [
  csvRow(1, 10),
  csvRow(10, 10, 12, 200),
  csvRow(10, 1000, 6, 300),
  {
    name: "csv-ids",
    work: "`report` on a CSV of 10M rows with unique ids, 10 classes",
    prepare: IDS_CSV.write,
    ours: ours(IDS_CSV, "--format json", readReport, 3),
    peers: [pandas("report", IDS_CSV)],
    megabytes: 200,
    within: 1e-12,
  },
  {
    name: "csv-wide",
    work: "`report` on a CSV of 10,000 columns by 1,000 rows (20 MB)",
    prepare: () => WIDE_CSV.write().then(TALL_CSV.write),
    ours: ours(WIDE_CSV, "--format json", readReport),
    peers: [pandas("report", WIDE_CSV), {
      name: "ours on 20 MB in two columns",
      runs: ours(TALL_CSV, "--format json", readReport),
      target: ABOUT_THE_SAME,
      answerless: true,
    }],
    megabytes: 400,
    within: 1e-12,
  },
  {
    name: "groups",
    work: "`report --by` as text: 1M rows, 1,000 groups, 1,000 classes",
    prepare: GROUPS_CSV.write,
    ours: ours(GROUPS_CSV, "--by group", readGroups, 2),
    peers: [pandas("groups", GROUPS_CSV)],
    megabytes: 1000,
    within: 10 * AS_PRINTED, // a group of 1,000 rows has three decimals
  },
  {
    name: "score-json",
    work: "`report --score` on 5M rows, as JSON",
    prepare: SCORES_CSV.write,
    ours: ours(SCORES_CSV, "--score score --format json", readScoredReport, 3),
    peers: [{ ...pandas("score", SCORES_CSV), target: 4 }],
    within: 1e-10, // each area is a sum of millions of terms
  },
  {
    name: "score-html",
    work: "`report --score` on 5M rows, as HTML",
    prepare: SCORES_CSV.write,
    ours: ours(SCORES_CSV, "--score score --format html", readAreasOnPage, 3),
    peers: [pandas("score", SCORES_CSV, firstTwo(JSON.parse)), {
      name: "ours as JSON",
      runs: ours(SCORES_CSV, "--score score --format json", firstTwo(readScoredReport), 3),
      target: ABOUT_THE_SAME,
    }],
    within: AS_PRINTED,
  },
  tagsRow(3, 650, 3),
  tagsRow(12, 3000),
  {
    name: "join",
    work: "`compare --id` on two shuffled files of 1M rows",
    prepare: () => JOINED_CSVS[0].write().then(JOINED_CSVS[1].write),
    ours: comparing(JOINED_CSVS, "--id=id", readComparison),
    peers: [{ ...pandas("join", JOINED_CSVS), target: 2.5 }],
    within: 1e-9,
  },
  areasRow("100k", 1e5),
  areasRow("5m", 5e6),
  {
    name: "compare-macro-f1",
    work: "`compare --metric macro.f1` on 100,000 rows of 1,000 classes",
    prepare: RIVALS_CSV.write,
    ours: comparing([RIVALS_CSV], "--against=new --metric=macro.f1", firstTwo(readComparison)),
    peers: [pandas("resampled_f1", RIVALS_CSV)],
    within: 1e-12,
  },
];
