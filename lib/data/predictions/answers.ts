// Messy answers: aliases, letter case, abstentions and free text. Nothing is merged without a note.
import { twinsAmong } from "../../dataset/lookalikes.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { listed } from "../../report/wording.ts";
import { counted } from "../../text/format.ts";
import { note, remedy } from "../findings.ts";
import { tidy } from "../reader/cells.ts";
import { listSome, ordinal, quote } from "../wording.ts";
import type { Job } from "./columns.ts";
import { cellWith, type Census, censusOf, commonestFirst, NO_ANSWER, renamed } from "./labels.ts";
import type { Rows } from "./rows.ts";
import { looksOf, mergeOrKeep, onlyItem, undecorated } from "./spelling.ts";
import type { Predictions } from "./types.ts";

const MOST_LISTED = 10;

/** The same rows, with their labels spelt as the options say and their abstentions marked. */
export function withAnswersRead(job: Job, rows: Rows): Rows {
  const { grid, roles, options, objections, declared, isGap, keyOf } = job;
  const respell = respeller(job, rows.classes.map((one) => censusOf(one, rows)));
  const [truth, ...models] = rows.classes.map((one) => ({ ...one, texts: one.texts.map(respell) }));

  const known = new Set((declared ?? truth.texts.filter((one) => !isGap(one))).map(keyOf));
  const marks = mayAbstain(job) ? [...options.abstain?.map(tidy) ?? [], NO_ANSWER_LABEL] : [];
  const both = marks.find((text) => known.has(keyOf(text)));
  if (both !== undefined) {
    const reason = `${quote(both)} is a class, so it cannot also mean "no answer".`;
    const apart = both === NO_ANSWER_LABEL
      ? remedy("rename the class", "alias")
      : remedy("name other answers", "abstain");
    objections.add(grid, "abstention-is-a-class", reason, apart);
  }
  const marked = new Set(marks.map(keyOf));
  // To leave out the rows on which a model gave no answer would favour it over the other.
  const keepsGaps = roles.isComparison && options.dropMissing;
  function asAnswer(text: string): string {
    const mayBeNone = options.abstainUnknown || (keepsGaps && (isGap(text) || text === "None"));
    return marked.has(keyOf(text)) || (mayBeNone && !known.has(keyOf(text))) ? NO_ANSWER : text;
  }
  const answers = models.map((one) => ({
    ...one,
    texts: one.texts.map(asAnswer),
    said: one.texts,
  }));
  return { ...rows, classes: [truth, ...answers] };
}

function mayAbstain({ options: { abstain = [], abstainUnknown } }: Job): boolean {
  return abstain.length > 0 || abstainUnknown === true;
}

/** How to spell each label of these columns, the truth first, as the options say. */
export function respeller(job: Job, columns: Census[]): (text: string) => string {
  const { grid, options, aliasKey } = job;
  const declared = new Set(job.declared);
  const aliased = (text: string): string =>
    job.aliased(options.multilabel || declared.has(text) ? text : onlyItem(text));
  // Of a class's spellings, a declared one is taken, or else the truth's commonest.
  const texts = [commonestFirst([columns[0]]), ...columns.map(({ seen }) => [...seen])].flat()
    .map(([text]) => text);
  const merging = options.letterCase === "merge" ? [...declared, ...texts.map(aliased)] : [];
  const spellings = Map.groupBy(merging, (text) => text.toLowerCase());
  const cased = (text: string): string =>
    spellings.get(aliased(text).toLowerCase())?.[0] ?? aliased(text);
  const meant = nearMisses(job, columns.map((one) => renamed(one, cased)));
  const respell = (text: string): string => meant.get(cased(text)) ?? cased(text);

  const read = listSome(
    commonestFirst(columns).filter(([text]) => respell(text) !== text),
    MOST_LISTED,
    ([text, count]) => `${quote(text)} as ${quote(respell(text))} (${counted(count, "time")})`,
  );
  if (read) note(grid, "merged-labels", `read ${read}.`);
  const met = new Set(texts.map((text) => aliasKey(onlyItem(text))));
  const unused = Object.keys(options.alias ?? {}).find((one) => !met.has(aliasKey(one)));
  if (unused) note(grid, "unused-alias", `no label is ${quote(unused)}.`);
  return respell;
}

/** The class that each near miss stands for. Unless `nearMisses` says what to do, it asks. */
function nearMisses(job: Job, columns: Census[]): Map<string, string> {
  const { grid, options, objections, declared, isGap, keyOf } = job;
  const meant = new Map<string, string>();
  if (options.nearMisses === "keep") return meant;
  // The truth is trusted more: only what is easy to overlook is in doubt there, and 01 beside 1.
  const truths = options.labels ? [] : [...columns[0].seen.keys()].filter((text) => !isGap(text));
  for (const twins of twinsAmong(truths, (text) => looksOf(text).replace(/^0+(?=\d+$)/, ""))) {
    const [plainest, ...others] = twins.sort((a, b) => a.length - b.length);
    for (const twin of others) meant.set(twin, plainest);
  }
  const classes = declared ?? truths.filter((text) => !meant.has(text));
  const known = new Set([...classes, ...options.abstain ?? []].map(keyOf));
  const bare = (text: string): string => undecorated(text, options.letterCase === "keep");
  const byBare = Map.groupBy(classes, bare);
  const all = commonestFirst(columns);
  for (const [text] of all) {
    if (meant.has(text) || known.has(keyOf(text)) || isGap(text) || bare(text) === "") continue;
    const [one, ...others] = byBare.get(bare(text)) ?? [];
    if (one !== undefined && others.every((twin) => keyOf(twin) === keyOf(one))) {
      meant.set(text, one);
    }
  }
  const near = all.filter(([text]) => meant.has(text));
  if (near.length > 0 && !options.nearMisses) {
    const some = withCounts(near, (text) => ` beside ${quote(meant.get(text))}`);
    const reason = `some labels differ from a class only in how they are written: ${some}.`;
    const cell = { ...grid, ...cellWith(columns, near[0][0]) };
    objections.add(cell, "near-misses", reason, ...mergeOrKeep("nearMisses"));
  }
  return meant;
}

/** The commonest answers that were taken for none, if the options allow any. */
export function abstentionsIn(job: Job, rows: Rows): Predictions["abstentions"] {
  if (!mayAbstain(job) && !job.roles.isComparison) return undefined;
  const models = rows.classes.slice(1).map((one) => {
    const texts = one.said!.map((said, code) => one.texts[code] === NO_ANSWER ? said : NO_ANSWER);
    const unanswered = censusOf({ ...one, texts }, rows);
    unanswered.seen.delete(NO_ANSWER);
    return unanswered;
  });
  const all = commonestFirst(models).filter(([, count]) => count > 0);
  if (models.length > 1 && all.length > 0) {
    // A comparison has no section on abstentions.
    const each = models.map(({ seen }, i) => {
      const total = seen.values().reduce((sum, { count }) => sum + count, 0);
      return i === 0 ? counted(total, "sample") : `the ${ordinal(i)} for ${total}`;
    });
    const reason = `the first model gives no answer for ${listed(each)}, which count as misses: ` +
      `${withCounts(all)}.`;
    note(job.grid, "abstentions", reason);
  }
  if (!mayAbstain(job)) return undefined;
  return all.slice(0, MOST_LISTED)
    .map(([text, count]) => ({ answer: text.slice(0, 200).toWellFormed(), count }));
}

/** Some answers, each with its count and anything `more`. */
export function withCounts(answers: [string, number][], more = (_text: string) => ""): string {
  return listSome(
    answers,
    MOST_LISTED,
    ([text, count]) => `${quote(text)} (${count})${more(text)}`,
  );
}
