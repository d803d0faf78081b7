// What must not become a class unless the user lists it: scores, lists, marks and near twins.
import { twinsAmong, unknownMarks } from "../../dataset/lookalikes.ts";
import { compareLabels, type Label } from "../../metrics/label.ts";
import { counted } from "../../text/format.ts";
import { asMissing, asNote, type Finding, finding, type Remedies, remedy } from "../findings.ts";
import { isNumber, parseNumber } from "../reader/cells.ts";
import { columnName, nameOrNumber } from "../reader/grid.ts";
import { pathsIn } from "../reader/paths.ts";
import { quote, quoteSome } from "../wording.ts";
import { withCounts } from "./answers.ts";
import type { Classes } from "./classes.ts";
import { type Job, present } from "./columns.ts";
import { cellWith, type Census, commonestFirst } from "./labels.ts";
import {
  AS_ABSTENTIONS,
  integerOf,
  leavingOut,
  loosely,
  mergeOrKeep,
  undecorated,
} from "./spelling.ts";

/** What a doubt is about: the columns of classes, the truth first, and their different texts. */
interface Labels extends Job, Classes {
  columns: Census[];
  texts: string[];
}

/** Objects to all that is in doubt about some labels. */
export function doubtLabels(found: Labels): void {
  const { grid, options, objections } = found;
  if (options.labels) return objections.include(undeclared(found));
  objections.include(lists(found), ...fractions(found), marks(found), letterCase(found));
  if (!objections.exist) objections.include(nothingInCommon(found));
  objections.include(unordered(found));
  const strangers = unknownAnswers(found);
  // A plain class that is only predicted is no reason to refuse, but is best settled with the rest.
  if (objections.exist || strangers?.code === "stray-answers") return objections.include(strangers);
  grid.notes.push(...present(strangers, wordsAmongNumbers(found)).map(asNote));
}

/** The remedy for whatever really is a class. */
const AS_CLASSES = remedy("list them as classes anyway", "labels");
const AS_ANOTHER = remedy("read a label as another", "alias");

/** A finding about the first cell that has a text, in a sentence that goes on with `rest`. */
function about(
  found: Labels,
  text: string,
  code: string,
  rest: string,
  ...remedies: Remedies
): Finding {
  const cell = { ...found.grid, ...cellWith(found.columns, text) };
  const reason = `${columnName(found.grid, cell.column)} is ${quote(text)}, ${rest}`;
  return finding(cell, code, reason, ...remedies);
}

function undeclared(found: Labels): Finding | undefined {
  const { texts, labels, labelOf, columns: [truth] } = found;
  const known = new Set(labels);
  const [stranger, ...others] = texts.filter((text) => !known.has(labelOf(text)));
  if (stranger === undefined) return;
  const more = others.length > 0 ? ` Nor is ${quoteSome(others)}.` : "";
  const rest = `which is not among the listed classes (${quoteSome(labels)}).${more}`;
  const asNone = !truth.seen.has(stranger) && AS_ABSTENTIONS;
  const asClass = remedy("add a class", "labels");
  return about(found, stranger, "undeclared-label", rest, asClass, AS_ANOTHER, asNone);
}

/** Lists and objects as JSON, Python, R, Spark and PostgreSQL print them, but not "[CLS]". */
const NESTED =
  /^(?:[[{]\s*(?:["'[{\]}]|[-+.\d]|true\b|false\b|null\b|[^,\]}]*,).*|\(\s*["'].*|c\(.*)(?<=[\]})])$/is;
/** A list that is cut short, or has other text round it. */
export const BROKEN_LIST = /[[{] ?["']/;
/** The classes that pandas' and R's `cut` make look like lists of two. */
const INTERVAL = /^(\([^,]*,[^,]*\]|\[[^,]*,[^,]*\))$/;
const NUMBERS = /^\[[-+\d.e,\s]*\.[-+\d.e,\s]*\]$/;

function lists(found: Labels): Finding | undefined {
  const { grid, columns, texts, options: { multilabel } } = found;
  const known = new Set(texts);
  function isTags(text: string): boolean {
    const parts = text.split(/\s*[|;,]\s*/);
    return new Set(parts).size > 1 && !isNumber(text) && parts.every((part) => known.has(part));
  }
  const hasIntervals = texts.some((text) => INTERVAL.test(text));
  const list = texts.find((text) =>
    (!hasIntervals && NESTED.test(text)) || isTags(text) || (multilabel && BROKEN_LIST.test(text))
  );
  if (list === undefined) return;
  const rest = multilabel
    ? "which is not a single tag. Write whole, flat lists of tags, and all of them in one way."
    : "and lists are not labels. Write one row and one class for each sample.";
  const i = columns.findIndex(({ seen }) => seen.has(list));
  const option = ["actual", "predicted"][i] ?? "against";
  const paths = /\{.*:/s.test(list) ? pathsIn(list, grid.columns[columns[i].column]) : [];
  const asPart = paths.length > 0 && remedy("use one part of it", option, ...paths);
  let asSeveral = remedy("read each cell as several tags", "multilabel", true);
  if (multilabel && isTags(list)) {
    asSeveral = remedy("split tags at all of these", "tagSeparator", "|;,");
  } else if (NUMBERS.test(list.slice(0, 200).replace(/\]?$/, "]"))) {
    asSeveral = remedy("name a column for each class's score", "scores");
  }
  const asNone = i > 0 && AS_ABSTENTIONS;
  return about(found, list, "list-as-label", rest, asPart, asSeveral, asNone, AS_CLASSES);
}

function fractions(found: Labels): Finding[] {
  const { grid, columns } = found;
  const hasRivals = columns.length > 2;
  return columns.flatMap(({ column, seen }, i) => {
    const own = [...seen.keys()];
    const fraction = own.every(isNumber) ? own.find((text) => parseNumber(text) % 1) : undefined;
    if (fraction === undefined) return [];
    // Percentages such as "10%" and "50%" may name classes, if the truth has them too.
    if (fraction.endsWith("%") && own.every((text) => columns[0].seen.has(text))) return [];
    const advice = i > 0 && hasRivals ? " Turn scores into classes first." : "";
    const rest = `and a fraction is not a label.${advice}`;
    const asScores = i > 0 && !hasRivals &&
      remedy("read the column as scores", "score", nameOrNumber(grid, column));
    return about(found, fraction, "fraction-as-label", rest, asScores, AS_CLASSES);
  });
}

const NO_CLASS =
  /^(none|unknown|unk|unsure|unlabell?ed|missing|tbd|skipped|error|timeout|refused)$/i;

/** The texts that look like a way to say "unknown", unless the user has called them classes. */
function marksAmong({ texts, columns, options: { notMissing = [], positive } }: Labels): string[] {
  // With scores, nothing shows whether the model knows such a class.
  const hasAnswers = columns.length > 1;
  const words = texts.filter((text) => hasAnswers && texts.length > 2 && NO_CLASS.test(text));
  const numbers = texts.map(parseNumber);
  const startAtZero = !numbers.some((one) => one < -1) &&
    (hasAnswers ? [0, 1] : [0, 1, 2]).every((one) => numbers.includes(one));
  const minusOne = texts.filter((_, i) => startAtZero && numbers[i] === -1);
  return [...unknownMarks(texts), ...words, ...minusOne]
    .filter((text) => !notMissing.includes(text) && text !== `${positive}`);
}

/** A truth that says "unknown" would be a class that is always missed. */
function marks(found: Labels): Finding | undefined {
  const { texts, options, columns: [truth, ...models] } = found;
  const all = marksAmong(found);
  const areNumbers = texts.some(isNumber) &&
    texts.every((text) => all.includes(text) || isNumber(text));
  const isPredicted = (text: string): boolean =>
    models.some(({ seen }) => seen.keys().some((one) => loosely(one) === loosely(text)));
  // What the model answers too is a class, unless it is a "?" or a sign among numbers.
  const marks = all.filter((text) =>
    truth.seen.has(text) &&
    (!isPredicted(text) || text === "?" || (areNumbers && !/^-?\d|^[a-z]{4}/i.test(text)))
  );
  if (marks.length === 0 || options.multilabel) return;
  const rows = counted(marks.reduce((sum, text) => sum + truth.seen.get(text)!.count, 0), "sample");
  const code = areNumbers ? "mark-among-numbers" : "mark-for-unknown";
  const rest = `which looks like a mark for "unknown" and not a class (${rows}).`;
  const asClass = remedy("keep it as a class", "notMissing", marks);
  return about(found, marks[0], code, rest, leavingOut(marks), asClass);
}

function wordsAmongNumbers(found: Labels): Finding | undefined {
  const { grid, texts, labels } = found;
  const words = texts.filter((text) => integerOf(text, grid.decimalComma) === undefined);
  if (typeof labels[0] !== "string" || words.length === 0) return;
  if (words.length > 2 || texts.length - words.length < 2) return;
  const rest = "so it is a class and all labels are text.";
  return about(found, words[0], "labels-as-text", rest, asMissing(words[0]));
}

function letterCase(found: Labels): Finding | undefined {
  const [twins, ...others] = twinsAmong(found.labels.map(String));
  if (!twins || found.options.letterCase === "keep") return;
  const more = others.length > 0
    ? ` So do spellings of ${quoteSome(others.map(([one]) => one))}.`
    : "";
  const rest = `which differs from ${quote(twins[1])} only by letter case.${more}`;
  return about(found, twins[0], "letter-case", rest, ...mergeOrKeep("letterCase"));
}

function unordered({ grid, options, labels }: Labels): Finding | undefined {
  if (!options.ordered || typeof labels[0] !== "string") return;
  const reason = `the classes ${quoteSome(labels)} have no order of their own.`;
  const inOrder = remedy("list them from the lowest to the highest", "labels");
  return finding(grid, "unclear-order", reason, inOrder);
}

function nothingInCommon({ grid, columns, labels, labelOf }: Labels): Finding | undefined {
  const [truth, ...models] = columns;
  const labelsIn = ({ seen }: Census): Set<Label> => new Set(seen.keys().map(labelOf));
  const areBits = labels.every((label) => typeof label !== "string" && [0, 1].includes(+label));
  const stranger = models.find((one) =>
    one.seen.size > 0 && labelsIn(one).isDisjointFrom(labelsIn(truth))
  );
  if (!stranger || truth.seen.size === 0 || areBits) return;
  const [first, second] = [truth, stranger].map((one) =>
    `${columnName(grid, one.column)} (${quoteSome([...labelsIn(one)].sort(compareLabels), 4)})`
  );
  const reason = `${first} and ${second} have no label in common. Check that these are the right ` +
    "columns, and that both use the same class names.";
  const asWrong = remedy("list the classes, if every prediction is wrong", "labels");
  return finding(grid, "no-common-label", reason, AS_ANOTHER, asWrong);
}

const wordsIn = (text: string): number => text.split(/\s+/).length;
const isNumeric = (text: string): boolean => isNumber(loosely(text));
const SENTENCE = /[:!?\n<[{]|\.( |$)/;

/** The answers that the truth never has. They are stray if one is unlike any class. */
function unknownAnswers(found: Labels): Finding | undefined {
  const { grid, options, objections, keyOf, columns: [truth, ...models] } = found;
  const truths = [...truth.seen.keys()];
  // Lists are refused as such, and no alias would help.
  if (objections.exist && truths.some((one) => NESTED.test(one))) return;
  const known = new Set(truths.map(keyOf));
  const marks = marksAmong(found);
  // A number that is only predicted is an ordinary class, which a small test set may lack.
  const unknown = commonestFirst(models).filter(([text, count]) =>
    count > 0 && !known.has(keyOf(text)) && (!isNumeric(text) || marks.includes(text))
  );
  if (unknown.length === 0) return;

  const kept = new Set(truths.map((text) => undecorated(text))); // by `nearMisses`
  const areNumbers = truths.every(isNumeric);
  const haveSentences = truths.some((one) => SENTENCE.test(one));
  const mostWords = Math.max(...truths.map(wordsIn));
  const stray = unknown.map(([text]) => text).filter((text) =>
    !options.notMissing?.includes(text) && !kept.has(undecorated(text)) && !NESTED.test(text) &&
    (marks.includes(text) || areNumbers || wordsIn(text) > mostWords + 1 ||
      (SENTENCE.test(text) && !haveSentences))
  );
  const reason = `some answers are not actual classes: ${withCounts(unknown)}. As it is, each is ` +
    "a class of its own, and lowers the macro averages.";
  const asAlias = remedy("read one as a class", "alias");
  if (stray.length === 0 || objections.exist) {
    return finding(grid, "unknown-answers", reason, asAlias, !options.multilabel && AS_ABSTENTIONS);
  }
  const values = stray.join().length <= 200 ? [stray] : []; // or the message is too long
  const asNone = options.multilabel
    ? remedy("read them as no tags", "untagged", ...values)
    : AS_ABSTENTIONS;
  const asClasses = remedy("keep them as classes", "notMissing", ...values);
  const rest = `which does not look like a class. In all, ${reason}`;
  return about(found, stray[0], "stray-answers", rest, asNone, asAlias, asClasses);
}
