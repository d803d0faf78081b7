// What must not become a class unless the user lists it: scores, lists, marks and near twins.
import { twinsAmong } from "../../dataset/lookalikes.ts";
import { compareLabels, type Label } from "../../metrics/mod.ts";
import type { Remedy } from "../findings.ts";
import { isNumber, parseNumber } from "../reader/cells.ts";
import { asMissing, columnName, nameOrNumber, note, type Remark } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import { answerKey, AS_ALIAS, withCounts } from "./answers.ts";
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
  const doubts = job.options.labels
    ? [undeclared(labels)]
    : [lists(labels), ...fractions(labels), marks(labels), letterCase(labels), unordered(labels)];
  for (const doubt of doubts) if (doubt) objections.add(doubt);
  if (job.options.labels) return;
  const apart = !objections.exist && nothingInCommon(labels), strangers = unknownAnswers(labels);
  if (apart) objections.add(apart);
  const alike = lookalikes(labels);
  if (alike) note(grid, alike);
  // They are no reason to refuse a file, but are best settled along with the rest.
  if (strangers) objections.exist ? objections.add(strangers) : note(grid, strangers);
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
    ? "which is no single tag. Write whole, flat lists of tags, and all of them in one way."
    : "and lists are not labels. Write one row and one class for each sample.";
  const remedies = [remedy, ...ifAnswer(found, list), AS_CLASSES];
  return { code: "list-as-label", ...about(found, list, rest), remedies };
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

function marks(found: Labels): Remark | undefined {
  const { grid, texts, labels } = found;
  const words = texts.filter((text) => integerOf(text, grid.decimalComma) === undefined);
  if (typeof labels[0] !== "string" || words.length === texts.length) return;
  if (words.every((word) => /^([-–—?.*…]+|[+-]?inf(inity)?)$/i.test(word))) {
    return {
      code: "mark-among-numbers",
      ...about(found, words[0], "among labels that are numbers."),
      remedies: [asMissing(words[0]), ...ifAnswer(found, words[0]), AS_CLASSES],
    };
  }
  if (words.length > 2 || texts.length - words.length < 2) return;
  note(grid, {
    code: "labels-as-text",
    ...about(found, words[0], "so it is a class and all labels are text."),
    remedies: [asMissing(words[0])],
  });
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
    remedies: [
      { purpose: "make them one class", option: "letterCase", values: ["merge"] },
      { purpose: "keep them apart", option: "letterCase", values: ["keep"] },
    ],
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
      "columns, and that both name the classes alike.",
    remedies: [
      { purpose: "read a label as another", option: "alias" },
      { purpose: "list the classes, if every prediction is wrong", option: "labels" },
    ],
  };
}

/** Full-width letters, invisible characters, spacing and a last full stop are easy to overlook. */
function lookalikes(found: Labels): Remark | undefined {
  const look = (text: string): string => text.normalize("NFKC").replace(/[\s\p{Cf}]|\.$/gu, "");
  const [label, twin] = twinsAmong(found.labels, look)[0] as string[] ?? [];
  if (twin === undefined) return;
  return {
    code: "similar-labels",
    ...about(found, twin, `which looks like ${quote(label)} but is a class of its own.`),
    remedies: [{ purpose: "make them one", option: "alias", values: [{ [twin]: label }] }],
  };
}

function unknownAnswers({ options, objections, columns }: Labels): Remark | undefined {
  const [truth, ...models] = columns, key = answerKey(options), truths = [...truth.seen.keys()];
  const known = new Set(truths.map(key));
  // A number that is only predicted is an ordinary class, which a small test set may lack.
  const words = commonestFirst(...models)
    .filter(([text, count]) => count > 0 && !known.has(key(text)) && !isNumber(loosely(text)));
  // Lists are refused as such, and no alias would help.
  if (words.length === 0 || (objections.exist && truths.some((one) => NESTED.test(one)))) return;
  return {
    code: "unknown-answers",
    reason: `some answers are no actual class: ${withCounts(words)}. As it is, each is a ` +
      "class of its own, and lowers the macro averages.",
    remedies: [AS_ALIAS, ...options.multilabel ? [] : [AS_ABSTENTIONS]],
  };
}
