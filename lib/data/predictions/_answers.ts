// Messy answers: aliases, letter case, abstentions and free text. Nothing is merged without a note.
import { NO_ANSWER_LABEL } from "../../metrics/mod.ts";
import type { Remedy } from "../findings.ts";
import { counted, listSome, quote } from "../wording.ts";
import { isNumber, tidy } from "../reader/cells.ts";
import { type Grid, note, type Objections, type Remark } from "../reader/grid.ts";
import { AS_ABSTENTIONS, loosely, NO_ANSWER } from "./_coder.ts";
import { present, type Roles } from "./_columns.ts";
import { NESTED } from "./_label_checks.ts";
import { gapTest } from "./_rows.ts";
import type { Coded, Samples } from "./_samples.ts";
import type { PredictionOptions, Predictions } from "./types.ts";

/** Each text with the number of its rows. */
export type Counted = Map<string, number>;

const MOST_LISTED = 10;

const aliasKey = (text: string, { letterCase }: PredictionOptions): string =>
  loosely(tidy(text), letterCase !== "merge");

/** What `alias` makes of a label. */
export function aliaser(options: PredictionOptions): (text: string) => string {
  const aliases = Object.entries(options.alias ?? {});
  const targets = new Map(aliases.map(([from, to]) => [aliasKey(from, options), tidy(to)]));
  return (text) => targets.get(aliasKey(text, options)) ?? text;
}

/** How to spell each label, by `alias` and `letterCase`. The earlier of `texts` win a tie. */
export function respeller(
  grid: Grid,
  texts: Counted,
  options: PredictionOptions,
): (text: string) => string {
  const merges = options.letterCase === "merge", aliased = aliaser(options);
  // Of a class's spellings, a declared one is taken, or else the first.
  const declared = options.labels?.map((label) => tidy(String(label))) ?? [];
  const spellings = Map.groupBy(
    [...declared, ...texts.keys().map(aliased)],
    (text) => text.toLowerCase(),
  );
  const respell = (text: string): string =>
    (merges ? spellings.get(aliased(text).toLowerCase())?.[0] : undefined) ?? aliased(text);

  const changed = commonestFirst(texts).filter(([text]) => respell(text) !== text);
  if (changed.length > 0) {
    const listed = listSome(
      changed,
      MOST_LISTED,
      ([text, count]) => `${quote(text)} as ${quote(respell(text))} (${counted(count, "time")})`,
    );
    note(grid, { code: "merged-labels", reason: `read ${listed}.` });
  }
  const met = new Set(texts.keys().map((text) => aliasKey(text, options)));
  const unused = Object.keys(options.alias ?? {}).find((one) => !met.has(aliasKey(one, options)));
  if (unused) note(grid, { code: "unused-alias", reason: `no label is ${quote(unused)}.` });
  return respell;
}

/**
 * Rewrites the texts of the label columns. Call what it gives once the rows are settled: that tells
 * of the answers that are no class, and gives the commonest abstentions, if any were asked for.
 */
export function settleAnswers(
  grid: Grid,
  samples: Samples,
  roles: Roles,
  options: PredictionOptions,
  objections: Objections,
): () => Predictions["abstentions"] {
  const { abstain = [], abstainUnknown, alias, letterCase, labels } = options;
  const truth = samples.labels.get(roles.actual)!;
  const models = present(roles.predicted, roles.against).map((one) => samples.labels.get(one)!);
  const count = (columns: Coded[], all?: Counted): Counted =>
    countTexts(columns, samples.numbers.get(roles.count!) ?? samples.repeats, all);
  if (alias || letterCase === "merge") {
    const respell = respeller(
      grid,
      count(models, new Map(commonestFirst(count([truth])))),
      options,
    );
    for (const column of [truth, ...models]) column.texts = column.texts.map(respell);
  }

  // Until the user says how letter case counts, "Cat" is in doubt, and not an unknown answer.
  const key = (text: string): string => loosely(text, letterCase === "keep");
  const isGap = gapTest(grid, options);
  const classes = labels?.map((label) => tidy(String(label))) ??
    truth.texts.filter((text) => !isGap(text));
  const known = new Set(classes.map(key)), mayAbstain = abstain.length > 0 || abstainUnknown;
  const marks = mayAbstain ? [...abstain.map(tidy), NO_ANSWER_LABEL] : [];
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
  const isUnknown = (text: string): boolean => !known.has(key(text));
  const abstains = (text: string): boolean =>
    marked.has(key(text)) || (abstainUnknown === true && isUnknown(text));
  const said = models.map(({ texts }) => texts);
  for (const one of models) one.texts = one.texts.map((text) => abstains(text) ? NO_ANSWER : text);

  return () => {
    const all = said.flat().some(isUnknown)
      ? count(models.map(({ codes }, i) => ({ codes, texts: said[i] })))
      : new Map();
    const unknown = commonestFirst(all).filter(([text, count]) => count > 0 && isUnknown(text));
    const abstentions = unknown.filter(([text]) => abstains(text));
    noteNearMisses(grid, abstentions.filter(([text]) => !marked.has(key(text))), classes);
    // A number that is only predicted is an ordinary class, which a small test set may lack.
    const words = unknown.filter(([text]) => !abstains(text) && !isNumber(loosely(text)));
    // Lists are refused as such, and no alias would help.
    const areLists = objections.exist && classes.some((one) => NESTED.test(one));
    if (words.length > 0 && !labels && !areLists) {
      const strangers = unknownAnswers(words, [AS_ABSTENTIONS]);
      // They are no reason to refuse a file, but are best settled along with the rest.
      if (objections.exist) objections.add(strangers);
      else note(grid, strangers);
    }
    if (!mayAbstain) return undefined;
    if (models.length > 1 && abstentions.length > 0) {
      // A comparison has no section on abstentions.
      const [a, b] = models.map((one) => count([one]).get(NO_ANSWER) ?? 0);
      const reason = `the first model gives no answer for ${counted(a, "sample")} and the second ` +
        `for ${b}, which count as misses: ${withCounts(abstentions)}.`;
      note(grid, { code: "abstentions", reason });
    }
    return abstentions.slice(0, MOST_LISTED)
      .map(([text, count]) => ({ answer: text.slice(0, 200).toWellFormed(), count }));
  };
}

const AS_ALIAS: Remedy = { purpose: "read one as a class", option: "alias" };

/** What to say of answers that the truth never has, given with their counts. */
export function unknownAnswers(answers: [string, number][], further: Remedy[] = []): Remark {
  return {
    code: "unknown-answers",
    reason: `some answers are no actual class: ${withCounts(answers)}. As it is, each is a ` +
      "class of its own, and lowers the macro averages.",
    remedies: [AS_ALIAS, ...further],
  };
}

/** A chat model puts its answer in quotes or in bold, or ends it with a full stop. */
function noteNearMisses(grid: Grid, answers: [string, number][], classes: string[]): void {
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

function withCounts(answers: [string, number][]): string {
  return listSome(answers, MOST_LISTED, ([text, count]) => `${quote(text)} (${count})`);
}

function countTexts(columns: Coded[], repeats?: Float64Array, all: Counted = new Map()): Counted {
  for (const { codes, texts } of columns) {
    const counts = new Float64Array(texts.length);
    codes.forEach((code, row) => counts[code] += repeats ? repeats[row] || 0 : 1);
    texts.forEach((text, code) => all.set(text, (all.get(text) ?? 0) + counts[code]));
  }
  return all;
}

/** The texts with their counts. */
export function commonestFirst(texts: Counted): [string, number][] {
  return [...texts].sort(([, a], [, b]) => b - a);
}
