// Messy answers: aliases, letter case, abstentions and free text. Nothing is merged without a note.
import { twinsAmong } from "../../dataset/lookalikes.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { listed } from "../../report/wording.ts";
import type { Remedy } from "../findings.ts";
import { isNumber, tidy } from "../reader/cells.ts";
import { note } from "../reader/grid.ts";
import { listSome, ordinal, quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { classColumns, isComparison, type Job } from "./columns.ts";
import {
  type Census,
  censusOf,
  commonestFirst,
  loosely,
  NO_ANSWER,
  renamed,
  type Rows,
} from "./rows.ts";
import { gapTest } from "./samples.ts";
import type { PredictionOptions } from "../options.ts";
import type { Predictions } from "./types.ts";

const MOST_LISTED = 10;

/** The two answers to whether some spellings mean the same. */
export function mergeOrKeep(option: "letterCase" | "nearMisses"): Remedy[] {
  return [
    { purpose: "make them one", option, values: ["merge"] },
    { purpose: "keep them apart", option, values: ["keep"] },
  ];
}

const aliasKey = (text: string, { letterCase }: PredictionOptions): string =>
  loosely(tidy(text), letterCase !== "merge");

/** What `alias` makes of a label. */
export function aliaser(options: PredictionOptions): (text: string) => string {
  const aliases = Object.entries(options.alias ?? {});
  const targets = new Map(aliases.map(([from, to]) => [aliasKey(from, options), tidy(to)]));
  return (text) => targets.get(aliasKey(text, options)) ?? text;
}

/** Evaluation tools write one answer as a list of one: ["B"] is B. */
export function onlyItem(text: string): string {
  return /^(?:\[|\((?=.*,\)$))\s*(?:"([^"\\]*)"|'([^'\\]*)'|(-?\d+|true|false))\s*(?:\]|,\))$/i
    .exec(text)?.slice(1).join("")
    .trim() ?? text;
}

/** The classes that `labels` lists, as text. */
export function declaredIn({ labels }: PredictionOptions): string[] | undefined {
  return labels?.map((label) => tidy(String(label)));
}

/** How to spell each label of these columns, the truth first, as the options say. */
export function respeller(job: Job, columns: Census[]): (text: string) => string {
  const { grid, options } = job,
    declared = declaredIn(options) ?? [],
    listedAsIs = new Set(declared);
  const toAlias = aliaser(options);
  const aliased = (text: string): string =>
    toAlias(options.multilabel || listedAsIs.has(text) ? text : onlyItem(text));
  // Of a class's spellings, a declared one is taken, or else the truth's commonest.
  const texts = [commonestFirst(columns[0]), ...columns.map(({ seen }) => [...seen])].flat()
    .map(([text]) => text);
  const spellings = Map.groupBy([...declared, ...texts.map(aliased)], (text) => text.toLowerCase());
  const cased = (text: string): string =>
    (options.letterCase === "merge" && spellings.get(aliased(text).toLowerCase())?.[0]) ||
    aliased(text);
  const meant = nearMisses(job, columns.map((one) => renamed(one, cased)));
  const respell = (text: string): string => meant.get(cased(text)) ?? cased(text);

  const read = listSome(
    commonestFirst(...columns).filter(([text]) => respell(text) !== text),
    MOST_LISTED,
    ([text, count]) => `${quote(text)} as ${quote(respell(text))} (${counted(count, "time")})`,
  );
  if (read) note(grid, { code: "merged-labels", reason: `read ${read}.` });
  const met = new Set(texts.map((text) => aliasKey(onlyItem(text), options)));
  const unused = Object.keys(options.alias ?? {}).find((one) => !met.has(aliasKey(one, options)));
  if (unused) note(grid, { code: "unused-alias", reason: `no label is ${quote(unused)}.` });
  return respell;
}

/** Full-width letters, invisible characters, spacing and a last full stop are easy to overlook. */
export function looksOf(text: string): string {
  return isNumber(text) ? text : text.normalize("NFKC").replace(/[\s\p{Cf}]|\.$/gu, "");
}

/** A chat model puts its answer in quotes, brackets or bold, or ends it with a full stop. */
export function undecorated(text: string, keepsCase = false): string {
  const core = text.slice(0, 500).normalize("NFKC").replace(
    /\p{Cf}|^[\s"'`*_“‘(]+|[\s"'`*_”’).!,:;。]+$/gu,
    "",
  );
  return loosely(core, keepsCase).replace(/[\s_]/g, "");
}

/** The class that each near miss stands for. Unless `nearMisses` says what to do, it asks. */
function nearMisses(
  { grid, options, objections }: Job,
  [truth, ...models]: Census[],
): Map<string, string> {
  const meant = new Map<string, string>(), key = answerKey(options), isGap = gapTest(grid, options);
  if (options.nearMisses === "keep") return meant;
  // The truth is trusted more: only what is easy to overlook is in doubt there, and 01 beside 1.
  const truths = options.labels ? [] : [...truth.seen.keys()].filter((text) => !isGap(text));
  for (const twins of twinsAmong(truths, (text) => looksOf(text).replace(/^0+(?=\d+$)/, ""))) {
    const [plainest, ...others] = twins.sort((a, b) => a.length - b.length);
    for (const twin of others) meant.set(twin, plainest);
  }
  const classes = declaredIn(options) ?? truths.filter((text) => !meant.has(text));
  const known = new Set([...classes, ...options.abstain ?? []].map(key));
  const bare = (text: string): string => undecorated(text, options.letterCase === "keep");
  const byBare = Map.groupBy(classes, bare), all = commonestFirst(truth, ...models);
  for (const [text] of all) {
    if (meant.has(text) || known.has(key(text)) || isGap(text) || bare(text) === "") continue;
    const [one, ...others] = byBare.get(bare(text)) ?? [];
    if (one !== undefined && others.every((other) => key(other) === key(one))) meant.set(text, one);
  }
  const near = all.filter(([text]) => meant.has(text));
  if (near.length > 0 && !options.nearMisses) {
    const { column, seen } = [truth, ...models].find(({ seen }) => seen.has(near[0][0]))!;
    const listed = listSome(
      near,
      MOST_LISTED,
      ([text, count]) => `${quote(text)} (${count}) beside ${quote(meant.get(text))}`,
    );
    const reason = `some labels differ from a class only in how they are written: ${listed}.`;
    objections.add({
      code: "near-misses",
      at: seen.get(near[0][0])!.at,
      column,
      reason,
      remedies: mergeOrKeep("nearMisses"),
    });
  }
  return meant;
}

/** The same rows, with their labels spelt as the options say and their abstentions marked. */
export function withAnswersRead(job: Job, rows: Rows): Rows {
  const { grid, roles, options, objections } = job, columns = classColumns(roles);
  const respell = respeller(job, columns.map((column) => censusOf(job, rows, column)));
  const spelt = (column: number): string[] => rows.labels.get(column)!.texts.map(respell);

  const key = answerKey(options), isGap = gapTest(grid, options);
  const classes = declaredIn(options) ?? spelt(roles.actual).filter((text) => !isGap(text));
  const known = new Set(classes.map(key));
  const marks = mayAbstain(options) ? [...options.abstain?.map(tidy) ?? [], NO_ANSWER_LABEL] : [];
  const both = marks.find((text) => known.has(key(text))), marked = new Set(marks.map(key));
  if (both !== undefined) {
    objections.add({
      code: "abstention-is-a-class",
      reason: `${quote(both)} is a class, so it cannot also mean "no answer".`,
      remedies: both === NO_ANSWER_LABEL
        ? [{ purpose: "rename the class", option: "alias" }]
        : [{ purpose: "name other answers", option: "abstain" }],
    });
  }
  // To leave out the rows on which a model gave no answer would favour it over the other.
  const keepsGaps = isComparison(roles) && options.dropMissing;
  const abstains = (text: string): boolean =>
    marked.has(key(text)) ||
    (!known.has(key(text)) &&
      !!(options.abstainUnknown || (keepsGaps && (isGap(text) || text === "None"))));
  const labels = new Map(rows.labels);
  for (const column of columns) {
    const said = spelt(column), { codes } = rows.labels.get(column)!;
    const texts = said.map((text) => column !== roles.actual && abstains(text) ? NO_ANSWER : text);
    labels.set(column, { codes, texts, said });
  }
  return { ...rows, labels };
}

/** Until the user says how letter case counts, "Cat" is in doubt, and not an unknown answer. */
export function answerKey({ letterCase }: PredictionOptions): (text: string) => string {
  return (text) => loosely(text, letterCase === "keep");
}

function mayAbstain({ abstain = [], abstainUnknown }: PredictionOptions): boolean {
  return abstain.length > 0 || abstainUnknown === true;
}

/** The commonest answers that were taken for none, if the options allow any. */
export function abstentionsIn(job: Job, rows: Rows): Predictions["abstentions"] {
  const { grid, roles, options } = job;
  if (!mayAbstain(options) && !isComparison(roles)) return undefined;
  const models = classColumns(roles).slice(1).map((column) => {
    const { texts, said } = rows.labels.get(column)!;
    const unanswered = texts.map((text, code) => text === NO_ANSWER ? said![code] : NO_ANSWER);
    const census = censusOf(job, rows, column, unanswered);
    census.seen.delete(NO_ANSWER);
    return census;
  });
  const all = commonestFirst(...models).filter(([, count]) => count > 0);
  if (models.length > 1 && all.length > 0) {
    // A comparison has no section on abstentions.
    const [first, ...others] = models
      .map(({ seen }) => seen.values().reduce((sum, one) => sum + one.count, 0));
    const rest = others.map((count, i) => `the ${ordinal(i + 1)} for ${count}`);
    const reason = `the first model gives no answer for ${
      listed([counted(first, "sample"), ...rest])
    }, which count as misses: ${withCounts(all)}.`;
    note(grid, { code: "abstentions", reason });
  }
  if (!mayAbstain(options)) return undefined;
  return all.slice(0, MOST_LISTED)
    .map(([text, count]) => ({ answer: text.slice(0, 200).toWellFormed(), count }));
}

/** Some answers, each with its count. */
export function withCounts(answers: [string, number][]): string {
  return listSome(answers, MOST_LISTED, ([text, count]) => `${quote(text)} (${count})`);
}
