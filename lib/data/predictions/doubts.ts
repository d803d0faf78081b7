// What must not become a class unless the user lists it: scores, lists, marks and near twins.
import { twinsAmong, unknownMarks } from "../../dataset/lookalikes.ts";
import { compareLabels, type Label } from "../../metrics/label.ts";
import type { Remedy } from "../findings.ts";
import { isNumber, parseNumber } from "../reader/cells.ts";
import { asMissing, columnName, nameOrNumber, note, type Remark } from "../reader/grid.ts";
import { pathsIn } from "../reader/paths.ts";
import { quote, quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { answerKey, mergeOrKeep, undecorated, withCounts } from "./answers.ts";
import { type Classes, integerOf, textsIn } from "./classes.ts";
import type { Job } from "./columns.ts";
import { AS_ABSTENTIONS, type Census, commonestFirst, loosely } from "./rows.ts";

/** What a doubt is about: the columns of classes, the truth first, and their different texts. */
interface Labels extends Job, Classes {
  columns: Census[];
  texts: string[];
}

/** Objects to all that is in doubt about the labels of these columns. */
export function doubtLabels(job: Job, columns: Census[], classes: Classes): void {
  const labels = { ...job, ...classes, columns, texts: textsIn(columns) },
    { grid, objections } = job;
  if (job.options.labels) return object(undeclared(labels));
  object(lists(labels), ...fractions(labels), marks(labels), letterCase(labels));
  if (!objections.exist) object(nothingInCommon(labels));
  object(unordered(labels));
  const strangers = unknownAnswers(labels);
  // A plain class that is only predicted is no reason to refuse, but is best settled with the rest.
  if (objections.exist || strangers?.code === "stray-answers") return object(strangers);
  for (const remark of [strangers, wordsAmongNumbers(labels)]) if (remark) note(grid, remark);

  function object(...doubts: (Remark | undefined)[]): void {
    for (const doubt of doubts) if (doubt) objections.add(doubt);
  }
}

/** The remedy for whatever really is a class. */
const AS_CLASSES: Remedy = { purpose: "list them as classes anyway", option: "labels" };

/** The remedy for a text that only a model gave. */
function ifAnswer({ columns }: Labels, text: string): Remedy[] {
  return columns[0].seen.has(text) ? [] : [AS_ABSTENTIONS];
}

/** The place of a text, and a sentence about it that goes on with `rest`. */
function about({ grid, columns }: Labels, text: string, rest: string): Omit<Remark, "code"> {
  const { column, seen } = columns.find(({ seen }) => seen.has(text))!;
  const reason = `${columnName(grid, column)} is ${quote(text)}, ${rest}`;
  return { at: seen.get(text)!.at, column, reason };
}

function undeclared(found: Labels): Remark | undefined {
  const { texts, labels, labelOf } = found, known = new Set(labels);
  const [stranger, ...others] = texts.filter((text) => !known.has(labelOf(text)));
  if (stranger === undefined) return;
  const more = others.length > 0 ? ` Nor is ${quoteSome(others)}.` : "";
  return {
    code: "undeclared-label",
    ...about(
      found,
      stranger,
      `which is not among the listed classes (${quoteSome(labels)}).${more}`,
    ),
    remedies: [
      { purpose: "add a class", option: "labels" },
      { purpose: "read a label as another", option: "alias" },
      ...ifAnswer(found, stranger),
    ],
  };
}

/** Lists and objects as JSON, Python, R, Spark and PostgreSQL print them, but not "[CLS]". */
const NESTED =
  /^(?:[[{]\s*(?:["'[{\]}]|[-+.\d]|true\b|false\b|null\b|[^,\]}]*,).*|\(\s*["'].*|c\(.*)(?<=[\]})])$/is;
/** A list that is cut short, or has other text round it. */
export const BROKEN_LIST = /[[{] ?["']/;
/** The classes that pandas' and R's `cut` make look like lists of two. */
const INTERVAL = /^(\([^,]*,[^,]*\]|\[[^,]*,[^,]*\))$/;
const NUMBERS = /^\[[-+\d.e,\s]*\.[-+\d.e,\s]*\]$/;

function lists(found: Labels): Remark | undefined {
  const { texts, options: { multilabel } } = found, known = new Set(texts);
  const isTags = (text: string): boolean => {
    const parts = text.split(/\s*[|;,]\s*/);
    return new Set(parts).size > 1 && !isNumber(text) && parts.every((part) => known.has(part));
  };
  const hasIntervals = texts.some((text) => INTERVAL.test(text));
  const list = texts.find((text) =>
    (!hasIntervals && NESTED.test(text)) || isTags(text) || (multilabel && BROKEN_LIST.test(text))
  );
  if (list === undefined) return;
  const remedy = NUMBERS.test(list.slice(0, 200).replace(/\]?$/, "]"))
    ? { purpose: "name a column for each class's score", option: "scores" }
    : { purpose: "read each cell as several tags", option: "multilabel", values: [true] };
  const rest = multilabel
    ? "which is not a single tag. Write whole, flat lists of tags, and all of them in one way."
    : "and lists are not labels. Write one row and one class for each sample.";
  const between = {
    purpose: "split tags at all of these",
    option: "tagSeparator",
    values: ["|;,"],
  };
  const { column, ...place } = about(found, list, rest), { roles } = found;
  const values = pathsIn(list, found.grid.columns[column!]);
  const option = column === roles.actual
    ? "actual"
    : roles.against.includes(column!)
    ? "against"
    : "predicted";
  const remedies = [
    ...values.length > 0 && /\{.*:/s.test(list)
      ? [{ purpose: "use one part of it", option, values }]
      : [],
    multilabel && isTags(list) ? between : remedy,
    ...ifAnswer(found, list),
    AS_CLASSES,
  ];
  return { code: "list-as-label", ...place, column, remedies };
}

function fractions(found: Labels): Remark[] {
  const { grid, columns } = found, isComparison = columns.length > 2;
  return columns.flatMap(({ column, seen }, i) => {
    const own = [...seen.keys()];
    const fraction = own.every(isNumber) ? own.find((text) => parseNumber(text) % 1) : undefined;
    if (fraction === undefined) return [];
    // Percentages such as "10%" and "50%" may name classes, if the truth has them too.
    if (fraction.endsWith("%") && own.every((text) => columns[0].seen.has(text))) return [];
    const advice = i > 0 && isComparison ? " Turn scores into classes first." : "";
    const values = [nameOrNumber(grid, column)];
    const asScores = { purpose: "read the column as scores", option: "score", values };
    return {
      code: "fraction-as-label",
      ...about(found, fraction, `and a fraction is not a label.${advice}`),
      remedies: [...i > 0 && !isComparison ? [asScores] : [], AS_CLASSES],
    };
  });
}

const NO_CLASS =
  /^(none|unknown|unk|unsure|unlabell?ed|missing|tbd|skipped|error|timeout|refused)$/i;

/** The texts that look like a way to say "unknown", unless the user has called them classes. */
function marksAmong({ texts, columns, options: { notMissing = [], positive } }: Labels): string[] {
  // With scores, nothing shows whether the model knows such a class.
  const words = columns.length > 1 && texts.length > 2
    ? texts.filter((one) => NO_CLASS.test(one))
    : [];
  const numbers = texts.map(parseNumber), minusOne = texts.filter((_, i) => numbers[i] === -1);
  const standsBelow = !numbers.some((one) => one < -1) &&
    (columns.length > 1 ? [0, 1] : [0, 1, 2]).every((one) => numbers.includes(one));
  return [...unknownMarks(texts), ...words, ...standsBelow ? minusOne : []]
    .filter((text) => !notMissing.includes(text) && text !== `${positive}`);
}

/** A truth that says "unknown" would be a class that is always missed. */
function marks(found: Labels): Remark | undefined {
  const { texts, options, columns: [truth, ...models] } = found, all = marksAmong(found);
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
  return {
    code: areNumbers ? "mark-among-numbers" : "mark-for-unknown",
    ...about(found, marks[0], `which looks like a mark for "unknown" and not a class (${rows}).`),
    remedies: [
      {
        purpose: "leave those out",
        option: "missing",
        values: [marks],
        also: { dropMissing: true },
      },
      { purpose: "keep it as a class", option: "notMissing", values: [marks] },
    ],
  };
}

function wordsAmongNumbers(found: Labels): Remark | undefined {
  const { grid, texts, labels } = found;
  const words = texts.filter((text) => integerOf(text, grid.decimalComma) === undefined);
  if (typeof labels[0] !== "string" || words.length === 0) return;
  if (words.length > 2 || texts.length - words.length < 2) return;
  const remark = about(found, words[0], "so it is a class and all labels are text.");
  return { code: "labels-as-text", ...remark, remedies: [asMissing(words[0])] };
}

function letterCase(found: Labels): Remark | undefined {
  const [twins, ...others] = twinsAmong(found.labels) as string[][];
  if (!twins || found.options.letterCase === "keep") return;
  const more = others.length > 0
    ? ` So do spellings of ${quoteSome(others.map(([one]) => one))}.`
    : "";
  return {
    code: "letter-case",
    ...about(found, twins[0], `which differs from ${quote(twins[1])} only by letter case.${more}`),
    remedies: mergeOrKeep("letterCase"),
  };
}

function unordered({ options, labels }: Labels): Remark | undefined {
  if (!options.ordered || typeof labels[0] !== "string") return;
  return {
    code: "unclear-order",
    reason: `the classes ${quoteSome(labels)} have no order of their own.`,
    remedies: [{ purpose: "list them from the lowest to the highest", option: "labels" }],
  };
}

function nothingInCommon({ grid, columns, labels, labelOf }: Labels): Remark | undefined {
  const [truth, ...models] = columns,
    labelsIn = ({ seen }: Census): Set<Label> => new Set(seen.keys().map(labelOf));
  const areBits = labels.every((label) => typeof label !== "string" && [0, 1].includes(+label));
  const stranger = models.find((one) =>
    one.seen.size > 0 && labelsIn(one).isDisjointFrom(labelsIn(truth))
  );
  if (!stranger || truth.seen.size === 0 || areBits) return;
  const [first, second] = [truth, stranger].map((one) =>
    `${columnName(grid, one.column)} (${quoteSome([...labelsIn(one)].sort(compareLabels), 4)})`
  );
  return {
    code: "no-common-label",
    reason: `${first} and ${second} have no label in common. Check that these are the right ` +
      "columns, and that both use the same class names.",
    remedies: [
      { purpose: "read a label as another", option: "alias" },
      { purpose: "list the classes, if every prediction is wrong", option: "labels" },
    ],
  };
}

const wordsIn = (text: string): number => text.split(/\s+/).length;
const SENTENCE = /[:!?\n<[{]|\.( |$)/;

/** The answers that the truth never has. They are stray if one is unlike any class. */
function unknownAnswers(found: Labels): Remark | undefined {
  const { options, objections, columns: [truth, ...models] } = found;
  const key = answerKey(options), truths = [...truth.seen.keys()], marks = marksAmong(found);
  // Lists are refused as such, and no alias would help.
  if (objections.exist && truths.some((one) => NESTED.test(one))) return;
  const known = new Set(truths.map(key)),
    isNumeric = (text: string): boolean => isNumber(loosely(text));
  // A number that is only predicted is an ordinary class, which a small test set may lack.
  const unknown = commonestFirst(...models).filter(([text, count]) =>
    count > 0 && !known.has(key(text)) && (!isNumeric(text) || marks.includes(text))
  );
  const kept = new Set(truths.map((text) => undecorated(text))); // by `nearMisses`
  const [areNumbers, haveSentences] = [
    truths.every(isNumeric),
    truths.some((one) => SENTENCE.test(one)),
  ];
  const mostWords = Math.max(...truths.map(wordsIn));
  const isStray = (text: string): boolean =>
    !options.notMissing?.includes(text) && !kept.has(undecorated(text)) && !NESTED.test(text) &&
    (marks.includes(text) || areNumbers || wordsIn(text) > mostWords + 1 ||
      (SENTENCE.test(text) && !haveSentences));
  if (unknown.length === 0) return;
  const stray = unknown.map(([text]) => text).filter(isStray);
  const reason =
    `some answers are not actual classes: ${withCounts(unknown)}. As it is, each is a ` +
    "class of its own, and lowers the macro averages.";
  const remedies: Remedy[] = [{ purpose: "read one as a class", option: "alias" }];
  if (!options.multilabel) remedies.push(AS_ABSTENTIONS);
  if (stray.length === 0 || objections.exist) return { code: "unknown-answers", reason, remedies };
  const listed = stray.join().length <= 200 && { values: [stray] }; // or the message is too long
  if (options.multilabel) {
    remedies.push({ purpose: "read them as no tags", option: "untagged", ...listed });
  }
  return {
    code: "stray-answers",
    ...about(found, stray[0], `which does not look like a class. In all, ${reason}`),
    remedies: [...remedies.reverse(), {
      purpose: "keep them as classes",
      option: "notMissing",
      ...listed,
    }],
  };
}
