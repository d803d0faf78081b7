// Two models' answers, counted once so that each resample costs only as much as there are groups.
import { describe } from "../../text/format.ts";
import { ConfusionMatrix } from "../01_matrix.ts";
import type { CompareInput } from "../12_comparing.ts";
import { checkAmounts } from "../checks/amounts.ts";
import { BadValue, checkSameLength } from "../checks/door.ts";
import { LabelIndex } from "../checks/labels.ts";
import type { Label } from "../label.ts";
import { summarize } from "./cells.ts";
import { numberLabels } from "./count.ts";

/** Samples that share their truth and both answers, each given as a position among the labels. */
export interface Group {
  actual: number;
  a: number;
  b: number;
  count: number;
}

/** The groups in a fixed order, so that a seed gives the same interval however the rows are sorted. */
export function groupSamples(input: CompareInput): { groups: Group[]; labels: Label[] } {
  checkSameLength({ actual: input.actual, a: input.a, b: input.b });
  const frequencies = checkAmounts(input, input.actual);
  const index = new LabelIndex(input.labels);
  const [actual, a, b] = (["actual", "a", "b"] as const)
    .map((name) => numberLabels(input[name], name, index));
  const { labels, ranks } = index.inOrder();
  if (input.abstention !== undefined && actual.some((i) => labels[ranks[i]] === input.abstention)) {
    throw new BadValue(
      `${describe(input.abstention)} is an actual class, so it cannot also be the ` +
        "abstention. Give the models' abstentions a label of their own.",
    );
  }
  const groups = new Map<number, Group>();
  for (let i = 0; i < actual.length; i++) {
    const truth = ranks[actual[i]], first = ranks[a[i]], second = ranks[b[i]];
    const key = (truth * labels.length + first) * labels.length + second;
    let group = groups.get(key);
    if (!group) groups.set(key, group = { actual: truth, a: first, b: second, count: 0 });
    group.count += frequencies === undefined ? 1 : frequencies[i];
  }
  return { groups: [...groups].sort(([x], [y]) => x - y).map(([, group]) => group), labels };
}

/** A function from the sizes of the groups to one model's matrix. */
export function matrixMaker(
  groups: readonly Group[],
  model: "a" | "b",
  labels: Label[],
  input: CompareInput,
): (sizes: readonly number[]) => ConfusionMatrix {
  const placeOf = (group: Group): number => group.actual * labels.length + group[model];
  const places = [...new Set(groups.map(placeOf))].sort((x, y) => x - y);
  const cellAt = new Map(places.map((place, cell) => [place, cell]));
  const cellOfGroup = groups.map((group) => cellAt.get(placeOf(group))!);
  const rows = Uint16Array.from(places, (place) => Math.floor(place / labels.length));
  const columns = Uint16Array.from(places, (place) => place % labels.length);
  const zeros = places.map(() => 0);
  const declared = input.labels !== undefined;
  const ignore = labels.find((label) => label === input.abstention);
  return (sizes) => {
    const amounts = zeros.slice();
    for (let i = 0; i < sizes.length; i++) amounts[cellOfGroup[i]] += sizes[i];
    const cells = { rows, columns, amounts };
    const tally = { labels, declared, ignore, basis: "samples", cells } as const;
    return ConfusionMatrix.fromTally(tally, summarize(tally));
  };
}
