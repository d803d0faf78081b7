// Decides which class each column of scores is for.
import { compareLabels, type Label } from "../../metrics/label.ts";

import { tidy } from "../reader/cells.ts";
import { columnName, type Grid, note, refusal } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Classes } from "./classes.ts";
import type { Job } from "./columns.ts";

import type { Rows } from "./rows.ts";

/** The classes once the scores have had their say. */
export interface Scoring {
  labels: Label[];
  positive?: Label;
  /** The class of each column of `scores`. For `score`, those below and from the threshold. */
  scored?: Label[];
  /** The class that the name of `score` says it is for. */
  named?: Label;
  /** Between two classes, the probability of the answer also gives that of the positive class. */
  isConfidenceAScore?: boolean;
}

/** Matches the scores, and `positive`, to the classes. */
export function scoringOf(job: Job, rows: Rows, classes: Classes): Scoring {
  const { grid, roles, options } = job, { scores } = roles;
  if (scores.length === 1) return binaryClasses(job, classes);
  const found = scores.length > 1 ? columnClasses(job, classes) : { labels: classes.labels };
  const positive = options.positive === undefined
    ? undefined
    : positiveClass(grid, options.positive, { ...classes, ...found });
  const sure = found.labels.length === 2 && rows.numbers.get(roles.confidence!);
  const known = positive ?? usualPair(found.labels)?.[1];
  const isScore = sure && known !== undefined && !sure.some((one) => one < 0.5 || one > 1);
  return isScore ? { ...found, positive: known, isConfidenceAScore: true } : { ...found, positive };
}

/** The classes whose positive one goes without saying, if these are among them. */
function usualPair(labels: Label[]): Label[] | undefined {
  return [[0, 1], [false, true], [-1, 1]].find((both: Label[]) =>
    labels.every((one) => both.includes(one))
  );
}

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
function positiveClass(grid: Grid, positive: Label, classes: Classes): Label {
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
function binaryClasses({ grid, roles, options }: Job, classes: Classes): Scoring {
  const [column] = roles.scores;
  let { labels } = classes;
  const pair = usualPair(labels);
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
  const scored = [labels.find((label) => label !== positive)!, positive];
  return { labels, positive, scored, named };
}

/** For `scores`: the classes, and the class of each column. */
function columnClasses({ grid, roles, options }: Job, classes: Classes): Scoring {
  const columns = roles.scores, isDeclared = options.labels !== undefined;
  const { labels } = classes, find = finder(classes);
  const names = columns.map((column) => grid.columns[column]);
  const cores = withoutCommonWords(names);
  const named = names.map((name, i) => find(...readings(name), cores[i]));
  const matched = new Set(named);
  if (labels.every((label) => matched.has(label))) {
    // A model may score a class that no row has. Such a column is named as the others are.
    const isBare = find(names[named.findIndex((label) => label !== undefined)]) !== undefined;
    const scored = named.map((label, i) =>
      label ?? classes.labelOf(isBare ? names[i] : readings(names[i])[1] ?? cores[i])
    );
    const fits = new Set(scored).size === columns.length &&
      scored.every((label) => typeof label === typeof labels[0]);
    if (fits && columns.length === labels.length) return { labels, scored };
    if (fits && !isDeclared) return { labels: scored.toSorted(compareLabels), scored };
  }
  const listed = quoteSome(names.map((name, i) => name || columns[i] + 1));
  // "p1,p2,p3" for the classes 0, 1, 2 only counts the columns; "dog,cat,x" means what it says.
  const clashes = named.some((label, i) => typeof label === "string" && label !== labels[i]);
  if (isDeclared && columns.length === labels.length && !clashes) {
    const reason = `the columns ${listed} were matched, in this order, to the classes ` +
      `${quoteSome(labels)}, because their names do not show the class.`;
    note(grid, { code: "scores-by-position", reason });
    return { labels, scored: labels };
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
