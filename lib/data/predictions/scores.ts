// Decides which class each column of scores is for, and checks that they are what they seem.
import { compareLabels, type Label } from "../../metrics/mod.ts";
import type { Remedy } from "../findings.ts";
import { tidy } from "../reader/cells.ts";
import { columnName, type Grid, nameOrNumber, note, refusal } from "../reader/grid.ts";
import { counted, quote, quoteSome } from "../wording.ts";
import type { Classes } from "./classes.ts";
import type { Job } from "./columns.ts";
import { choices, type Plan } from "./results.ts";
import { NO_ANSWER, type Rows } from "./rows.ts";
import { where } from "./tally.ts";

/** The classes once the scores have had their say. */
export interface Scoring {
  labels: Label[];
  positive?: Label;
  /** The class of each column of `scores`. For `score`, those below and from the threshold. */
  scored?: Label[];
}

/** Matches the scores, and `positive`, to the classes. */
export function scoringOf(job: Job, classes: Classes): Scoring {
  const { grid, roles: { scores }, options: { positive } } = job;
  if (scores.length === 1) return binaryClasses(job, classes);
  const found = scores.length > 1 ? columnClasses(job, classes) : { labels: classes.labels };
  if (positive === undefined) return found;
  return { ...found, positive: positiveClass(grid, positive, { ...classes, ...found }) };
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
  return { labels, positive, scored: [labels.find((label) => label !== positive)!, positive] };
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
    const reason = `the columns ${listed} were taken, in this order, for the classes ` +
      `${quoteSome(labels)}, as their names do not tell.`;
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

/** Rounding and half-precision leave a probability a little outside 0 to 1. */
const SLACK = 0.01;

/** Scores for the wrong class, or on another scale, give figures that look plausible. */
export function checkScores(job: Job, rows: Rows, plan: Plan, isCutAtHalf: boolean): void {
  const { grid, roles } = job, { labels, positive, scored } = plan;
  if (roles.confidence !== undefined) checkConfidence(job, rows);
  if (!scored) return;
  const leadOf = (column: number, label: Label): number =>
    lead(rows.numbers.get(column)!, plan.positions.get(roles.actual)!, labels.indexOf(label));
  if (roles.rival !== undefined && leadOf(roles.rival, positive!) < -0.5) {
    const reason =
      `the second file's scores look reversed: they are lower for ${quote(positive)} ` +
      "than for the rest. Both columns must be the score for the same class.";
    note(grid, { code: "second-scores-reversed", reason });
  }
  const values = rows.numbers.get(roles.scores[0])!, isSingle = roles.scores.length === 1;
  if (
    isCutAtHalf && where(values.length, (i) => Math.abs(values[i] - 0.5) > 0.5 + SLACK).length > 0
  ) {
    note(grid, {
      code: "scores-not-probabilities",
      reason: "some scores lie outside 0 to 1, yet they were cut at 0.5.",
      remedies: [
        { purpose: "cut logits", option: "threshold", values: [0] },
        { purpose: "cut percentages without a % sign", option: "threshold", values: [50] },
      ],
    });
  }

  // Scores that fit the file's predictions neither way round are no score for either class.
  if (noteContradiction(job, rows, plan, isCutAtHalf) === "either way") return;
  const leads = roles.scores.map((column, i) => leadOf(column, isSingle ? positive! : scored[i]));
  if (leads.filter((one) => one < -0.5).length <= leads.length / 2) return;
  const others = labels.filter((label) => label !== positive);
  note(grid, {
    code: "scores-reversed",
    reason: isSingle
      ? `the scores look reversed: they are lower for ${quote(positive)} than for the rest.`
      : "the scores look reversed: most are lower for their own class than for the rest. They " +
        "may be distances or losses, or be matched to the wrong classes.",
    remedies: isSingle && others.length === 1
      ? [{ purpose: "use them for the other class", option: "positive", values: others }]
      : [],
  });
}

function checkConfidence({ grid, roles }: Job, { labels, numbers, places }: Rows): void {
  const values = numbers.get(roles.confidence!)!, name = columnName(grid, roles.confidence!);
  const { codes, texts } = labels.get(roles.predicted!)!;
  const answersWith = (test: (value: number) => boolean): Int32Array =>
    where(values.length, (row) => test(values[row]) && texts[codes[row]] !== NO_ANSWER);
  const gaps = answersWith(Number.isNaN), large = answersWith((value) => value > 1 + SLACK);
  if (gaps.length > 0) {
    note(grid, {
      code: "missing-confidence",
      at: places[gaps[0]],
      reason: `${name} has no value (${counted(gaps.length, "row")} in all). Such answers count ` +
        "in every figure but calibration and accuracy against coverage.",
    });
  }
  if (large.length > 0) {
    const value = values[large[0]];
    note(grid, {
      code: "confidence-above-one",
      at: places[large[0]],
      reason: `${name} is ${value}, which counts as surer than 1 ` +
        `(${counted(large.length, "such row")} in all). If it is a percentage, write ${value}%.`,
    });
  }
}

/** By how many standard deviations a class's scores exceed those of the other samples. */
function lead(scores: Float64Array, actual: Int32Array, label: number): number {
  const origin = scores.find(Number.isFinite)!;
  let all = 0, own = 0, ownSum = 0, sum = 0, squares = 0;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row] - origin;
    if (Number.isNaN(score)) continue;
    all++;
    sum += score;
    squares += score ** 2;
    if (actual[row] !== label) continue;
    own++;
    ownSum += score;
  }
  const deviation = Math.sqrt(squares / all - (sum / all) ** 2);
  return (ownSum / own - (sum - ownSum) / (all - own)) / deviation;
}

/** Holds the scores against the classes that the file itself says were predicted. */
function noteContradiction(
  job: Job,
  rows: Rows,
  plan: Plan,
  isCutAtHalf: boolean,
): "either way" | undefined {
  const { grid, roles } = job, { labels, positive } = plan, isSingle = roles.scores.length === 1;
  const column = roles.predicted ?? roles.witness, said = plan.positions.get(column!);
  if (!said || (isSingle && labels.length !== 2)) return;
  const scores = rows.numbers.get(roles.scores[0])!, implied = choices(rows, roles.scores, plan);
  const [yes, no] = [0, 1].map(() => ({ low: Infinity, high: -Infinity }));
  let differing = 0;
  said.forEach((position, row) => {
    if (position === labels.length) return;
    if (position !== implied[row]) differing++;
    const range = labels[position] === positive ? yes : no;
    range.low = Math.min(range.low, scores[row]);
    range.high = Math.max(range.high, scores[row]);
  });
  const fitsNoThreshold = isSingle && no.high > yes.low;
  if (!fitsNoThreshold && (differing === 0 || (isSingle && !isCutAtHalf))) return;
  const remedies: Remedy[] = [];
  if (fitsNoThreshold) {
    const values = [nameOrNumber(grid, roles.scores[0])];
    remedies.push({ purpose: "read them as that and not as scores", option: "confidence", values });
  }
  if (roles.predicted === undefined) {
    const values = [nameOrNumber(grid, column!)];
    remedies.push({ purpose: "judge the file's own predictions", option: "predicted", values });
  }
  note(grid, {
    code: "scores-contradict-predictions",
    reason: `the scores contradict the predictions in ${columnName(grid, column!)}` +
      (fitsNoThreshold
        ? `, at any threshold. They may be the confidence in the predicted class, and not the ` +
          `score for ${quote(positive)}.`
        : ` in ${counted(differing, "row")}.`),
    remedies,
  });
  if (fitsNoThreshold && yes.high > no.low) return "either way";
}
