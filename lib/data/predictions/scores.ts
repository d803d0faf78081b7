// Decides which class each column of scores is for.
import { compareLabels, type Label } from "../../metrics/label.ts";
import { note, refusal, remedy } from "../findings.ts";
import { tidy } from "../reader/cells.ts";
import { columnName } from "../reader/grid.ts";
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
  byName?: Label;
  /** Between two classes, the probability of the answer also gives that of the positive class. */
  isConfidenceAScore?: boolean;
}

/** Matches the scores, and `positive`, to the classes. */
export function scoringOf(job: Job, { confidence }: Rows, classes: Classes): Scoring {
  if (job.options.score !== undefined) return binaryClasses(job, classes);
  const { labels, scored }: Scoring = job.options.scores ? columnClasses(job, classes) : classes;
  const positive = givenPositive(job, { ...classes, labels });
  const known = positive ?? usualPair(labels)?.[1];
  const isConfidenceAScore = labels.length === 2 && known !== undefined &&
    confidence?.some((one) => one < 0.5 || one > 1) === false;
  return { labels, scored, positive: isConfidenceAScore ? known : positive, isConfidenceAScore };
}

/** The classes whose positive one goes without saying, if these are among them. */
function usualPair(labels: Label[]): Label[] | undefined {
  const pairs: Label[][] = [[0, 1], [false, true], [-1, 1]];
  return pairs.find((both) => labels.every((one) => both.includes(one)));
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
  function named(text: string): Label | undefined {
    if (known.has(labelOf(text))) return labelOf(text);
    const alike = byFold.get(text.toLowerCase());
    return alike?.length === 1 ? alike[0] : undefined;
  }
  return (...texts) => texts.map(named).find((label) => label !== undefined);
}

/** The class that `positive` names, if it is given. */
function givenPositive({ grid, options: { positive } }: Job, classes: Classes): Label | undefined {
  if (positive === undefined) return;
  const found = finder(classes)(tidy(String(positive)));
  if (found !== undefined) return found;
  const { labels } = classes;
  const reason = `the positive class is ${quote(positive)}, ` +
    `but the classes are ${quoteSome(labels)}.`;
  const choose = remedy("choose one of them", "positive", ...labels);
  const add = remedy("add a class that no row has", "labels");
  throw refusal(grid, "unknown-positive", reason, choose, add);
}

/** For `score`: the classes, and which of them is positive. */
function binaryClasses(job: Job, { labels: found, labelOf }: Classes): Scoring {
  const { grid, roles: { scores: [column] }, options } = job;
  const pair = usualPair(found);
  const labels = pair && !options.labels ? pair : found;
  const byName = finder({ labels, labelOf })(...readings(grid.columns[column]));
  const positive = givenPositive(job, { labels, labelOf }) ?? byName ?? pair?.[1];
  if (options.predicted === undefined && labels.length !== 2) {
    const reason = "one score chooses between two classes, " +
      `but the classes are ${quoteSome(labels)}.`;
    const remedies = labels.length < 2 ? [remedy("name both", "labels")] : [
      remedy("name a column for each", "scores"),
      remedy("name the model's classes", "predicted"),
    ];
    throw refusal(grid, "not-two-classes", reason, ...remedies);
  }
  if (positive === undefined) {
    const reason = `cannot tell which class ${columnName(grid, column)} is the score for.`;
    throw refusal(grid, "unclear-positive", reason, remedy("say which", "positive", ...labels));
  }
  const scored = [labels.find((label) => label !== positive)!, positive];
  return { labels, positive, scored, byName };
}

/** For `scores`: the classes, and the class of each column. */
function columnClasses({ grid, roles, options }: Job, classes: Classes): Scoring {
  const { labels, labelOf } = classes;
  const columns = roles.scores;
  const find = finder(classes);
  const names = columns.map((column) => grid.columns[column]);
  const cores = withoutCommonWords(names);
  const named = names.map((name, i) => find(...readings(name), cores[i]));
  const matched = new Set(named);
  if (labels.every((label) => matched.has(label))) {
    // A model may score a class that no row has. Such a column is named as the others are.
    const isBare = find(names[named.findIndex((label) => label !== undefined)]) !== undefined;
    const scored = named.map((label, i) =>
      label ?? labelOf(isBare ? names[i] : readings(names[i])[1] ?? cores[i])
    );
    const fits = new Set(scored).size === columns.length &&
      scored.every((label) => typeof label === typeof labels[0]);
    if (fits && columns.length === labels.length) return { labels, scored };
    if (fits && !options.labels) return { labels: scored.toSorted(compareLabels), scored };
  }
  const listed = quoteSome(names.map((name, i) => name || columns[i] + 1));
  // "p1,p2,p3" for the classes 0, 1, 2 only counts the columns; "dog,cat,x" means what it says.
  const clashes = named.some((label, i) => typeof label === "string" && label !== labels[i]);
  if (options.labels && columns.length === labels.length && !clashes) {
    const reason = `the columns ${listed} were matched, in this order, to the classes ` +
      `${quoteSome(labels)}, because their names do not show the class.`;
    note(grid, "scores-by-position", reason);
    return { labels, scored: labels };
  }
  const reason = `cannot match the columns ${listed} to the classes ${quoteSome(labels)}.`;
  const withNames = remedy("name one column for each class", "scores");
  const inOrder = remedy("list the classes in the same order", "labels");
  throw refusal(grid, "unmatched-scores", reason, withNames, inOrder);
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
