// Folds and groups, each judged as if it were a file of its own. Every sample is in one.
import { twinsAmong } from "../../dataset/lookalikes.ts";
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { compareLabels, type Label, NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { note, remedy } from "../findings.ts";
import { MAX_GROUPS } from "../limits.ts";
import { missingTest } from "../reader/cells.ts";
import { quote, quoteSome } from "../wording.ts";
import { crossed, type Job, namesOf } from "./columns.ts";
import { type Coded, NO_ANSWER } from "./labels.ts";
import { counts, labelsIn, type Rows, tooManyGroups } from "./rows.ts";
import { idText, integerOf, looksOf, mergeOrKeep } from "./spelling.ts";
import { Tally } from "./tally.ts";
import type { Predictions } from "./types.ts";

/** The group of the rows that have none. A written mark keeps its name: NA may be North America. */
const NO_GROUP = "(missing)";

/** The ways in which groups may look alike, each with the option that settles it. */
const LIKENESSES = [
  { option: "letterCase", what: "letter case", fold: undefined },
  { option: "nearMisses", what: "spacing or punctuation", fold: looksOf },
] as const;

/** The rows of each group that counts for something, in order of the groups' names. */
export function splitByGroup(job: Job, rows: Rows): { group: Label; own: Int32Array }[] {
  const { grid, roles } = job;
  const parts = roles.by.map((column) => asGroups(job, labelsIn(rows, column)!));
  const members: number[][] = [];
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
    .map((group) => ({ group, own: Int32Array.from(byName.get(group)!.flat()) }));

  const empty = groups.filter(({ own }) => !own.some((row) => counts(rows, row)));
  if (empty.length > 0) {
    const some = quoteSome(empty.map(({ group }) => group));
    note(grid, "empty-groups", `left out ${some}, where every row has a weight or count of 0.`);
  }
  if (names.some((name) => name.includes(NO_GROUP))) {
    const reason = `the rows that have no group form a group of their own, ${quote(NO_GROUP)}.`;
    note(grid, "missing-group", reason);
  }
  return groups.filter((one) => !empty.includes(one));
}

/** A column's texts as names of groups. Two spellings of one would show a gap that is not there. */
function asGroups({ grid, options, objections }: Job, column: Coded): Coded {
  const isMissing = missingTest(options, true);
  let texts = column.texts.map((text) => {
    if (text === NO_ANSWER) return NO_ANSWER_LABEL;
    return isMissing(text) ? NO_GROUP : idText(text);
  });
  for (const { option, what, fold } of LIKENESSES) {
    const twins = options[option] === "keep" ? [] : twinsAmong(new Set(texts), fold);
    if (twins.length > 0 && !options[option]) {
      const reason = `the groups ${quoteSome(twins[0])} differ only by ${what}.`;
      objections.add(grid, "look-alike-groups", reason, ...mergeOrKeep(option));
    }
    const firstOf = new Map(twins.flatMap((some) => some.map((name) => [name, some[0]])));
    texts = texts.map((name) => firstOf.get(name) ?? name);
  }
  return { ...column, texts };
}

/** Notes what makes groups hard to compare. */
export function noteGroups({ groups, matrix, positive, models, notes }: Predictions): void {
  const classesIn = ({ labels, ignore }: ConfusionMatrix): Label[] =>
    labels.filter((one) => one !== ignore);
  const classes = classesIn(matrix);
  const partial = groups!.filter((one) => classesIn(one.matrix).length < classes.length);
  if (partial.length > 0) {
    const reason = `not every class occurs in ${quoteSome(partial.map(({ group }) => group))}, ` +
      "so the averages there cover fewer classes.";
    note({ notes }, "groups-lack-classes", reason, remedy("average over all", "labels"));
  }
  if (!models && positive === undefined && classes.length === 2 && typeof classes[0] === "string") {
    const reason =
      "groups of equal accuracy can still differ in their false positives and negatives.";
    const withRates = remedy("see those rates and their gaps", "positive", ...classes);
    note({ notes }, "groups-need-positive", reason, withRates);
  }
}
