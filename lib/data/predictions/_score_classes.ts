// Decides which class each column of scores is for.
import { compareLabels, type Label } from "../../metrics/mod.ts";
import { quote, quoteSome } from "../wording.ts";
import { tidy } from "../reader/cells.ts";
import { columnName, type Grid, note, refusal } from "../reader/grid.ts";
import type { Classes } from "./_labels.ts";
import type { PredictionOptions } from "./types.ts";

const CHANCE = "(?:probabilit(?:y|ies)|probas?|probs?|logits?|softmax)";
const WORD = `(?:${CHANCE}|preds?|predict(?:ed|ions?)?|scores?|conf(?:idence)?|class|label|pr?)`;
const AFFIXES = [
  new RegExp(`^\\.?(?:y_)?${WORD}(?:[ _.]?${WORD})?(?:[ _.:-]+|(?=\\d))(.+)$`, "i"),
  new RegExp(`^${WORD} ?[([](?:\\w+ ?= ?)?(.+)[)\\]]$`, "i"),
  new RegExp(`^(.+?)[ _.-]${WORD}$`, "i"),
  new RegExp(`^(?:class|label)[ _.-]?(.+?)[ _.-]${WORD}$`, "i"),
  new RegExp(`^.+[ _.-]${CHANCE}[ _.:-]+(.+)$`, "i"),
];

/** What a column's name may call its class: all of "prob_cat", or only "cat". */
function readings(name: string): string[] {
  return [name, ...AFFIXES.flatMap((pattern) => pattern.exec(name)?.slice(1) ?? [])];
}

/** A search for the class that a text names, in any letter case if that leaves no doubt. */
function finder({ labels, labelOf }: Classes): (...texts: string[]) => Label | undefined {
  const known = new Set(labels);
  const byFold = Map.groupBy(labels, (label) => String(label).toLowerCase());
  return (...texts) =>
    texts.map((text) => {
      const alike = byFold.get(text.toLowerCase());
      return known.has(labelOf(text)) ? labelOf(text) : alike?.length === 1 ? alike[0] : undefined;
    }).find((label) => label !== undefined);
}

/** The class that `positive` names. */
export function positiveClass(grid: Grid, positive: Label, classes: Classes): Label {
  const found = finder(classes)(tidy(String(positive)));
  if (found !== undefined) return found;
  throw refusal(grid, {
    code: "unknown-positive",
    reason: `the positive class is ${quote(positive)}, but the classes are ` +
      `${quoteSome(classes.labels)}.`,
    remedies: [
      { purpose: "choose one of them", option: "positive", values: classes.labels },
      { purpose: "add a class that no row has", option: "labels" },
    ],
  });
}

/** For `score`: the classes, and which of them is positive. */
export function binaryClasses(
  grid: Grid,
  column: number,
  classes: Classes,
  options: PredictionOptions,
): { labels: Label[]; positive: Label } {
  let { labels } = classes;
  const pair = [[0, 1], [false, true], [-1, 1]]
    .find((both: Label[]) => labels.every((label) => both.includes(label)));
  if (pair && !options.labels) labels = pair;
  const named = finder({ ...classes, labels })(...readings(grid.columns[column]));
  const positive = options.positive === undefined
    ? named ?? pair?.[1]
    : positiveClass(grid, options.positive, { ...classes, labels });
  if (options.predicted === undefined && labels.length !== 2) {
    throw refusal(grid, {
      code: "not-two-classes",
      reason: `one score chooses between two classes, but the classes are ${quoteSome(labels)}.`,
      remedies: labels.length < 2 ? [{ purpose: "name both", option: "labels" }] : [
        { purpose: "name a column for each", option: "scores" },
        { purpose: "name the model's classes", option: "predicted" },
      ],
    });
  }
  if (positive === undefined) {
    throw refusal(grid, {
      code: "unclear-positive",
      reason: `cannot tell which class ${columnName(grid, column)} is the score for.`,
      remedies: [{ purpose: "say which", option: "positive", values: labels }],
    });
  }
  if (named !== undefined && named !== positive) {
    note(grid, {
      code: "score-for-another-class",
      reason: `by its name, ${columnName(grid, column)} is the score for ${quote(named)}, but it ` +
        `was used for ${quote(positive)}.`,
      remedies: [{ purpose: "follow the name", option: "positive", values: [named] }],
    });
  }
  return { labels, positive };
}

/** For `scores`: the classes, and the class of each column. */
export function columnClasses(
  grid: Grid,
  columns: number[],
  classes: Classes,
  isDeclared: boolean,
): { labels: Label[]; ofColumns: Label[] } {
  const { labels } = classes, find = finder(classes);
  const names = columns.map((column) => grid.columns[column]);
  const cores = withoutCommonWords(names);
  const named = names.map((name, i) => find(...readings(name), cores[i]));
  const matched = new Set(named);
  if (labels.every((label) => matched.has(label))) {
    // A model may score a class that no row has. Such a column is named as the others are.
    const isBare = find(names[named.findIndex((label) => label !== undefined)]) !== undefined;
    const ofColumns = named.map((label, i) =>
      label ?? classes.labelOf(isBare ? names[i] : readings(names[i])[1] ?? cores[i])
    );
    const fits = new Set(ofColumns).size === columns.length &&
      ofColumns.every((label) => typeof label === typeof labels[0]);
    if (fits && columns.length === labels.length) return { labels, ofColumns };
    if (fits && !isDeclared) return { labels: ofColumns.toSorted(compareLabels), ofColumns };
  }
  const listed = quoteSome(names.map((name, i) => name || columns[i] + 1));
  // "p1,p2,p3" for the classes 0, 1, 2 only counts the columns; "dog,cat,x" means what it says.
  const clashes = named.some((label, i) => typeof label === "string" && label !== labels[i]);
  if (isDeclared && columns.length === labels.length && !clashes) {
    const reason = `the columns ${listed} were taken, in this order, for the classes ` +
      `${quoteSome(labels)}, as their names do not tell.`;
    note(grid, { code: "scores-by-position", reason });
    return { labels, ofColumns: labels };
  }
  throw refusal(grid, {
    code: "unmatched-scores",
    reason: `cannot match the columns ${listed} to the classes ${quoteSome(labels)}.`,
    remedies: [
      { purpose: "name one column for each class", option: "scores" },
      { purpose: "list the classes in the same order", option: "labels" },
    ],
  });
}

/** What tells names apart: "cat" and "dog" of "out.cat (%)" and "out.dog (%)". */
function withoutCommonWords(names: string[]): string[] {
  const words = names.map((name) => name.split(/([^\p{L}\p{N}]+)/u));
  for (const [end, drop] of [[0, "shift"], [-1, "pop"]] as const) {
    while (words.every((own) => own.length > 1 && own.at(end) === words[0].at(end))) {
      for (const own of words) own[drop]();
    }
  }
  return words.map((own) => own.join(""));
}
