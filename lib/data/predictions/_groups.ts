// Folds and groups, each judged as if it were a file of its own.
import { compareLabels, type Label, NO_ANSWER_LABEL } from "../../metrics/mod.ts";
import { MAX_GROUPS } from "../limits.ts";
import { quoteSome } from "../wording.ts";
import { type Grid, note } from "../reader/grid.ts";
import { hasAmount } from "./_amounts.ts";
import { assemble, type Plan } from "./_assemble.ts";
import { NO_ANSWER } from "./_coder.ts";
import { integerOf } from "./_labels.ts";
import { type Samples, tooManyValues } from "./_samples.ts";
import type { Predictions } from "./types.ts";

/** Each group's predictions. Whatever makes them hard to compare gets a note. */
export function groupsOf(
  grid: Grid,
  samples: Samples,
  plan: Plan,
  pooled: Pick<Predictions, "matrix">,
): Predictions["groups"] {
  const { filled = [], empty } = Object.groupBy(
    splitByGroup(grid, samples, plan.roles.by!),
    ([, rows]) => hasAmount(samples, plan.roles, rows) ? "filled" : "empty",
  );
  if (empty) {
    const reason = `left out ${quoteSome(empty.map(([group]) => group))}, where every row has a ` +
      "weight or count of 0.";
    note(grid, { code: "empty-groups", reason });
  }
  const groups = filled.map(([group, rows]) => ({ group, ...assemble(samples, plan, rows) }));
  const twins = Map.groupBy(filled.map(([group]) => group), (group) => `${group}`.toLowerCase())
    .values().find(({ length }) => length > 1);
  if (twins) {
    const reason = `the groups ${quoteSome(twins)} differ only by letter case, and were kept ` +
      "apart. If they are one, spell them alike.";
    note(grid, { code: "look-alike-groups", reason });
  }
  const classCount = ({ matrix }: typeof pooled): number =>
    matrix.labels.length - Number(matrix.ignore !== undefined);
  const partial = groups.filter((one) => classCount(one) < classCount(pooled));
  if (partial.length > 0) {
    note(grid, {
      code: "groups-lack-classes",
      reason: `not every class occurs in ${quoteSome(partial.map(({ group }) => group))}, so ` +
        "the averages there cover fewer classes.",
      remedies: [{ purpose: "average over all", option: "labels" }],
    });
  }
  const classes = pooled.matrix.labels.slice(0, classCount(pooled));
  if (plan.positive === undefined && classes.length === 2 && typeof classes[0] === "string") {
    note(grid, {
      code: "groups-need-positive",
      reason: "groups of equal accuracy can still differ in their false positives and negatives.",
      remedies: [{
        purpose: "see those rates and their gaps",
        option: "positive",
        values: classes,
      }],
    });
  }
  return groups;
}

/** The rows of each group, in order of the groups' names. */
function splitByGroup(grid: Grid, samples: Samples, column: number): [Label, Uint32Array][] {
  const { codes, texts: said } = samples.labels.get(column)!;
  const texts = said.map((text) => text === NO_ANSWER ? NO_ANSWER_LABEL : text);
  const members = texts.map((): number[] => []);
  codes.forEach((code, row) => members[code].push(row));
  const used = [...texts.keys()].filter((code) => members[code].length > 0);
  // Groups such as "007" are codes, and keep their zeros.
  const areIntegers = used.map((code) => texts[code])
    .every((text) => integerOf(text) !== undefined && !/^0\d/.test(text));
  const groups = Map.groupBy(used, (code) => areIntegers ? integerOf(texts[code])! : texts[code]);
  if (groups.size > MAX_GROUPS) throw tooManyValues(grid, column, true);
  const naturally = new Intl.Collator("en", { numeric: true }).compare; // Fold2 before Fold10
  return [...groups]
    .map(([group, own]): [Label, Uint32Array] => [
      group,
      Uint32Array.from(own.flatMap((code) => members[code])),
    ])
    .sort(([a], [b]) => areIntegers ? compareLabels(a, b) : naturally(`${a}`, `${b}`));
}
