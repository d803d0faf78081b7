// Folds and groups, each judged as if it were a file of its own. Every sample is in one.
import { twinsAmong } from "../../dataset/lookalikes.ts";
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { compareLabels, type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { MAX_GROUPS } from "../limits.ts";
import { missingTest } from "../reader/cells.ts";
import { note } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import { looksOf, mergeOrKeep } from "./answers.ts";
import { integerOf } from "./classes.ts";
import { crossed, type Job, namesOf } from "./columns.ts";
import { type Coded, idText, NO_ANSWER, type Rows, tooManyGroups } from "./rows.ts";
import { countsTest } from "./samples.ts";
import { Tally } from "./tally.ts";
import type { Predictions } from "./types.ts";

/** The group of the rows that have none. A written mark keeps its name: NA may be North America. */
const NO_GROUP = "(missing)";

/** The rows of each group that counts for something, in order of the groups' names. */
export function splitByGroup(job: Job, rows: Rows): [Label, Int32Array][] {
  const { grid, roles } = job, members: number[][] = [];
  const parts = roles.by.map((column) => namesIn(job, rows.labels.get(column)!));
  new Tally().number(parts.map(({ codes }) => codes))
    .forEach((number, row) => (members[number] ??= []).push(row));
  const names = members.map(([row]) => crossed(parts.map(({ codes, texts }) => texts[codes[row]])));
  // Groups such as "007" are codes, and keep their zeros.
  const areIntegers = names.every((name) => integerOf(name) !== undefined && !/^0\d/.test(name));
  const byName = Map.groupBy(members, (_, i) => areIntegers ? integerOf(names[i])! : names[i]);
  if (byName.size > MAX_GROUPS) throw tooManyGroups(grid, `column ${quote(namesOf(job).by)}`);
  const naturally = new Intl.Collator("en", { numeric: true }).compare; // Fold2 before Fold10
  const groups = [...byName.keys()]
    .sort((a, b) => areIntegers ? compareLabels(a, b) : naturally(`${a}`, `${b}`))
    .map((name): [Label, Int32Array] => [name, Int32Array.from(byName.get(name)!.flat())]);

  const counts = countsTest(job, rows), empty = groups.filter(([, own]) => !own.some(counts));
  if (empty.length > 0) {
    const reason = `left out ${quoteSome(empty.map(([group]) => group))}, where every row has a ` +
      "weight or count of 0.";
    note(grid, { code: "empty-groups", reason });
  }
  if (names.some((name) => name.includes(NO_GROUP))) {
    const reason = `the rows that have no group form a group of their own, ${quote(NO_GROUP)}.`;
    note(grid, { code: "missing-group", reason });
  }
  return groups.filter((one) => !empty.includes(one));
}

/** A column's texts as names of groups. Two spellings of one would show a gap that is not there. */
function namesIn({ options, objections }: Job, { codes, texts }: Coded): Coded {
  const isMissing = missingTest(options, true);
  const plain = texts.map((text) =>
    text === NO_ANSWER ? NO_ANSWER_LABEL : isMissing(text) ? NO_GROUP : idText(text)
  );
  const kinds = [["letterCase", undefined, "letter case"], [
    "nearMisses",
    looksOf,
    "spacing or punctuation",
  ]] as const;
  const names = kinds.reduce((names, [option, fold, what]) => {
    const twins = options[option] === "keep" ? [] : twinsAmong(new Set(names), fold);
    if (twins.length > 0 && !options[option]) {
      const reason = `the groups ${quoteSome(twins[0])} differ only by ${what}.`;
      objections.add({ code: "look-alike-groups", reason, remedies: mergeOrKeep(option) });
    }
    const firstOf = new Map(twins.flatMap((some) => some.map((name) => [name, some[0]])));
    return names.map((name) => firstOf.get(name) ?? name);
  }, plain);
  return { codes, texts: names };
}

/** Notes what makes groups hard to compare. */
export function noteGroups({ grid }: Job, { groups, matrix, positive, models }: Predictions): void {
  const classesIn = ({ labels, ignore }: ConfusionMatrix): Label[] =>
    labels.filter((one) => one !== ignore);
  const classes = classesIn(matrix);
  const partial = groups!.filter((one) => classesIn(one.matrix).length < classes.length);
  if (partial.length > 0) {
    note(grid, {
      code: "groups-lack-classes",
      reason: `not every class occurs in ${quoteSome(partial.map(({ group }) => group))}, so ` +
        "the averages there cover fewer classes.",
      remedies: [{ purpose: "average over all", option: "labels" }],
    });
  }
  if (models) return;
  if (positive !== undefined || classes.length !== 2 || typeof classes[0] !== "string") return;
  note(grid, {
    code: "groups-need-positive",
    reason: "groups of equal accuracy can still differ in their false positives and negatives.",
    remedies: [{ purpose: "see those rates and their gaps", option: "positive", values: classes }],
  });
}
