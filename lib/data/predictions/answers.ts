// Messy answers: aliases, letter case, abstentions and free text. Nothing is merged without a note.
import { NO_ANSWER_LABEL } from "../../metrics/mod.ts";
import type { Remedy } from "../findings.ts";
import { tidy } from "../reader/cells.ts";
import { note } from "../reader/grid.ts";
import { counted, listSome, quote } from "../wording.ts";
import { classColumns, type Job } from "./columns.ts";
import { type Census, censusOf, commonestFirst, loosely, NO_ANSWER, type Rows } from "./rows.ts";
import { gapTest } from "./samples.ts";
import type { PredictionOptions, Predictions } from "./types.ts";

const MOST_LISTED = 10;

export const AS_ALIAS: Remedy = { purpose: "read one as a class", option: "alias" };

const aliasKey = (text: string, { letterCase }: PredictionOptions): string =>
  loosely(tidy(text), letterCase !== "merge");

/** What `alias` makes of a label. */
export function aliaser(options: PredictionOptions): (text: string) => string {
  const aliases = Object.entries(options.alias ?? {});
  const targets = new Map(aliases.map(([from, to]) => [aliasKey(from, options), tidy(to)]));
  return (text) => targets.get(aliasKey(text, options)) ?? text;
}

/** The classes that `labels` lists, as text. */
export function declaredIn({ labels }: PredictionOptions): string[] | undefined {
  return labels?.map((label) => tidy(String(label)));
}

/** How to spell each label of these columns, the truth first, by `alias` and `letterCase`. */
export function respeller({ grid, options }: Job, columns: Census[]): (text: string) => string {
  const merges = options.letterCase === "merge", aliased = aliaser(options);
  // Of a class's spellings, a declared one is taken, or else the truth's commonest.
  const texts = [commonestFirst(columns[0]), ...columns.map(({ seen }) => [...seen])].flat()
    .map(([text]) => text);
  const spellings = Map.groupBy(
    [...declaredIn(options) ?? [], ...texts.map(aliased)],
    (text) => text.toLowerCase(),
  );
  const respell = (text: string): string =>
    (merges ? spellings.get(aliased(text).toLowerCase())?.[0] : undefined) ?? aliased(text);

  const listed = listSome(
    commonestFirst(...columns).filter(([text]) => respell(text) !== text),
    MOST_LISTED,
    ([text, count]) => `${quote(text)} as ${quote(respell(text))} (${counted(count, "time")})`,
  );
  if (listed) note(grid, { code: "merged-labels", reason: `read ${listed}.` });
  const met = new Set(texts.map((text) => aliasKey(text, options)));
  const unused = Object.keys(options.alias ?? {}).find((one) => !met.has(aliasKey(one, options)));
  if (unused) note(grid, { code: "unused-alias", reason: `no label is ${quote(unused)}.` });
  return respell;
}

/** The same rows, with their labels spelt as the options say and their abstentions marked. */
export function withAnswersRead(job: Job, rows: Rows): Rows {
  const { grid, roles, options, objections } = job, columns = classColumns(roles);
  const respell = options.alias || options.letterCase === "merge"
    ? respeller(job, columns.map((column) => censusOf(job, rows, column)))
    : (text: string) => text;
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
  const abstains = (text: string): boolean =>
    marked.has(key(text)) || (options.abstainUnknown === true && !known.has(key(text)));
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
export function abstentionsIn(job: Job, rows: Rows, classes: string[]): Predictions["abstentions"] {
  const { grid, roles, options } = job;
  if (!mayAbstain(options)) return undefined;
  const models = classColumns(roles).slice(1).map((column) => {
    const { texts, said } = rows.labels.get(column)!;
    const unanswered = texts.map((text, code) => text === NO_ANSWER ? said![code] : NO_ANSWER);
    const census = censusOf(job, rows, column, unanswered);
    census.seen.delete(NO_ANSWER);
    return census;
  });
  const all = commonestFirst(...models).filter(([, count]) => count > 0);
  const key = answerKey(options), marked = new Set(options.abstain?.map((one) => key(tidy(one))));
  noteNearMisses(job, all.filter(([text]) => !marked.has(key(text))), classes);
  if (models.length > 1 && all.length > 0) {
    // A comparison has no section on abstentions.
    const [a, b] = models.map(({ seen }) => seen.values().reduce((sum, one) => sum + one.count, 0));
    const reason = `the first model gives no answer for ${counted(a, "sample")} and the second ` +
      `for ${b}, which count as misses: ${withCounts(all)}.`;
    note(grid, { code: "abstentions", reason });
  }
  return all.slice(0, MOST_LISTED)
    .map(([text, count]) => ({ answer: text.slice(0, 200).toWellFormed(), count }));
}

/** A chat model puts its answer in quotes or in bold, or ends it with a full stop. */
function noteNearMisses({ grid }: Job, answers: [string, number][], classes: string[]): void {
  const bare = (text: string): string => text.replace(/["'`*\s]|[.!]$/g, "").toLowerCase();
  const meant = new Map(classes.map((text) => [bare(text), text]));
  const near = answers.filter(([text]) => bare(text) !== "" && meant.has(bare(text)));
  if (near.length === 0) return;
  const [[first]] = near;
  note(grid, {
    code: "nearly-a-class",
    reason: `some abstentions are a class but for how they are written: ${withCounts(near)}.`,
    remedies: [{ ...AS_ALIAS, values: [{ [first]: meant.get(bare(first)) }] }],
  });
}

/** Some answers, each with its count. */
export function withCounts(answers: [string, number][]): string {
  return listSome(answers, MOST_LISTED, ([text, count]) => `${quote(text)} (${count})`);
}
