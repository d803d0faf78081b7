// Folds and groups side by side, and the gaps between their rates.
import {
  type ByGroup,
  byGroupOfMatrices,
  type GroupRates,
  type RatesOfGroup,
  SMALL_GROUP,
} from "../../metrics/13_groups.ts";
import { toGrid } from "../../metrics/fast/cells.ts";
import type { Label } from "../../metrics/label.ts";
import { amount, describe, formatAmount, labelText } from "../../text/format.ts";
import {
  type Block,
  chart,
  fold,
  type IntervalRow,
  paragraph,
  present,
  row,
  type Section,
  section,
  type Table,
  table,
} from "../blocks.ts";
import type { Evaluation, EvaluationInput, Samples, Whole } from "../evaluate.ts";
import { shownMetrics, sizeBehind, undefinedIn, valueOf } from "../metrics.ts";
import type { Figures } from "../report.ts";
import { figure, percent, rangeAt, sizeOf, type Sizer } from "../wording.ts";

/** What {@linkcode evaluate} gives for an input with groups. */
export interface GroupedEvaluation {
  /** The version of this layout. */
  formatVersion: 1;
  /** Each group on its own. */
  groups: (
    & { group: Label }
    & Evaluation
    & Partial<Omit<RatesOfGroup, "count" | "counts" | "intervals">>
    & { rateCounts?: GroupRates; rateIntervals?: RatesOfGroup["intervals"] }
  )[];
  /** With a positive class: how far each of its rates differs between the groups. */
  gaps?: ByGroup["gaps"];
  /** Likewise: the smallest of each rate over the largest. */
  ratios?: ByGroup["ratios"];
  /** All of them together. */
  pooled: Evaluation;
}

export type GroupEvaluation = GroupedEvaluation["groups"][number];

/** Each group's figures, worked out only as it is read, and the gaps if a class is positive. */
export function evaluateGroups(
  groups: NonNullable<EvaluationInput["groups"]>,
  positive: Label | undefined,
  measure: (samples: Samples) => Figures,
): Pick<Whole, "groups" | "gaps" | "ratios"> {
  const rates = positive === undefined ? undefined : byGroupOfMatrices(groups, positive);
  const ratesOf = new Map(
    rates?.groups.map(({ count: _, counts, intervals, ...rest }) => [
      rest.group,
      { ...rest, rateCounts: counts, ...intervals && { rateIntervals: intervals } },
    ]),
  );
  function* each(): Generator<GroupEvaluation> {
    for (const samples of groups) {
      const { group, matrix } = samples;
      yield {
        group,
        formatVersion: 1,
        labels: matrix.labels,
        // A thousand classes take megabytes as a grid, and few formats write it.
        get counts(): Evaluation["counts"] {
          return toGrid(matrix.tally);
        },
        ...measure(samples),
        ...ratesOf.get(group),
      };
    }
  }
  return { groups: { [Symbol.iterator]: each }, gaps: rates?.gaps, ratios: rates?.ratios };
}

const COMPARED = ["accuracy", "macro.f1", "mcc", "rocAuc"];
const MOST_AT_A_GLANCE = 30;
const LOWEST_SHOWN = 10;

/** The groups side by side, then each in full. Of many, the weakest come first. */
export function groups(
  pooled: Whole,
  inFull: (group: Evaluation) => Block[],
  mostInFull: number,
): Section {
  const { groups = [], gaps, ratios } = pooled;
  const by = labelText((pooled.columns as { by?: string } | undefined)?.by ?? "group");
  const metrics = shownMetrics(pooled).filter(({ id }) => COMPARED.includes(id));
  const cellsOf = (name: string, report: Evaluation): string[] => {
    const { total, accuracyInterval } = report, isUndefined = undefinedIn(report);
    return [
      name,
      formatAmount(total),
      ...metrics.flatMap(({ id }) => [
        figure(valueOf(report, id) ?? NaN, isUndefined(id, null), sizeBehind(report, id)),
        ...id === "accuracy" && accuracyInterval ? [rangeAt(accuracyInterval, sizeOf(report))] : [],
      ]),
    ];
  };
  const headings = metrics.flatMap(({ id, name }) =>
    id === "accuracy" && pooled.accuracyInterval ? [name, "95% interval"] : [name]
  );
  const tableOf = (shown: typeof lines, title?: string): Table => {
    const rows = [[by, "total", ...headings], ...shown.map(({ cells }) => cells)];
    const footer = hasSmall ? `* Fewer than ${SMALL_GROUP} samples.` : undefined;
    rows.push(cellsOf("(pooled)", pooled));
    return table(rows, { title, ruleAbove: shown.length, footer, bars: 2 });
  };

  // One pass, which keeps little of each group: there may be a thousand, each of them large.
  const lines: (IntervalRow & { group: Label; cells: string[] })[] = [];
  const folds: Block[] = [], rates: RatesOfGroup[] = [];
  let hasSmall = false;
  for (const one of groups) {
    const { group, accuracy: estimate, accuracyInterval } = one;
    const isSmall = one.basis === "samples" && one.total < SMALL_GROUP;
    const name = nameOf({ group, isSmall });
    hasSmall ||= isSmall;
    lines.push({ ...accuracyInterval, group, name, estimate, cells: cellsOf(name, one) });
    if (gaps) rates.push(ratesIn(one));
    if (lines.length > mostInFull) folds.length = 0;
    else folds.push(fold(`${by} = ${labelText(group)}`, inFull(one)));
  }
  if (lines.length === 0) return section();

  const ranked = lines.toSorted((a, b) => a.estimate - b.estimate);
  const low = ranked[0], high = ranked.at(-1)!, count = amount(lines.length);
  const end = (one: typeof low, other: typeof low): string =>
    `${percent(one.estimate, other.estimate)} in group ${describe(one.group)}`;
  const spread = low.estimate < high.estimate - 1e-12 && paragraph(
    `Over the ${count} groups, accuracy runs from ${end(low, high)} to ${end(high, low)}. ` +
      "Chance alone makes small groups differ.",
  );
  const sideBySide: Block[] = lines.length <= MOST_AT_A_GLANCE ? [tableOf(lines)] : [
    tableOf(ranked.slice(0, LOWEST_SHOWN), `The ${LOWEST_SHOWN} groups with the lowest accuracy`),
    fold(`All ${count} groups`, [tableOf(lines)]),
  ];
  const rest = folds.length === 0 &&
    paragraph("The JSON and CSV reports have every figure of every group.", "aside");
  const ofPositive = gaps
    ? groupRateBlocks(
      { positive: pooled.positive!, groups: rates, gaps, ratios: ratios! },
      by,
      (count) => sizeOf(pooled, count),
    )
    : [intervalChart("accuracy", lines)];
  return section(`By ${by}`, spread, ...sideBySide, ...ofPositive, rest, ...folds);
}

/** A group's rates under the names that `byGroup` gives them. */
function ratesIn(one: GroupEvaluation): RatesOfGroup {
  const { total: count, rateCounts: counts, rateIntervals: intervals } = one;
  const same = ["group", "isSmall", "baseRate", ...GROUP_RATES] as const;
  return {
    ...Object.fromEntries(same.map((name) => [name, one[name]])),
    count,
    counts,
    intervals,
  } as RatesOfGroup;
}

type Rate = keyof GroupRates;

const NAMES: GroupRates<string> = {
  selectionRate: "selection rate",
  truePositiveRate: "true positive rate",
  falsePositiveRate: "false positive rate",
  precision: "precision",
};
const GROUP_RATES = /* @__PURE__ */ Object.keys(NAMES) as Rate[];

/** The gaps in words, the rates as a table and as charts, and their intervals. */
export function groupRateBlocks(
  result: ByGroup,
  by: string = "group",
  size: Sizer = () => undefined,
): Block[] {
  const { groups, positive } = result, isMany = groups.length > MOST_AT_A_GLANCE;
  const rates = rateTable(result, by, size),
    title = `The rates of all ${amount(groups.length)} groups`;
  const name = labelText(positive);
  const meaning = `The selection rate is the share of a group predicted as ${name}. The true ` +
    `positive rate is that share among those whose actual class is ${name}, and the false ` +
    "positive rate among the others. A gap is the largest rate minus the smallest, and a " +
    "ratio is the smallest over the largest.";
  const small = ` * Fewer than ${SMALL_GROUP} samples: chance alone can make a large gap.`;
  const rowsOf = (rate: Rate): IntervalRow[] =>
    groups.map((one) => ({ ...one.intervals?.[rate], name: nameOf(one), estimate: one[rate] }));
  const only = isMany ? ["html" as const] : undefined;
  return present(
    groups.length > 1 &&
      paragraph(GROUP_RATES.map((rate) => gapInWords(groups, rate, size)).join("\n")),
    isMany ? fold(title, [rates]) : rates,
    paragraph(meaning + (groups.some(({ isSmall }) => isSmall) ? small : ""), "aside"),
    row(...GROUP_RATES.map((rate) => intervalChart(NAMES[rate], rowsOf(rate)))),
    groups[0].intervals &&
      fold("Each rate's count and interval", [intervalTable(groups, by, size)], only),
  );
}

function nameOf({ group, isSmall }: Pick<RatesOfGroup, "group" | "isSmall">): string {
  return labelText(group) + (isSmall ? " *" : "");
}

/** Those that have the rate, lowest first. In a stored report, a 0/0 has become null. */
function ranked(groups: RatesOfGroup[], rate: Rate): RatesOfGroup[] {
  return groups.filter((one) => Number.isFinite(one[rate])).sort((a, b) => a[rate] - b[rate]);
}

function gapInWords(groups: RatesOfGroup[], rate: Rate, size: Sizer): string {
  const defined = ranked(groups, rate), low = defined[0], high = defined.at(-1)!;
  const subject = `The ${NAMES[rate]}`;
  if (defined.length < 2) return `${subject} is 0/0 in too many groups to compare them.`;
  if (high[rate] - low[rate] < 1e-12) {
    return `${subject} is ${percent(low[rate])} in every group that has one.`;
  }
  const end = (one: RatesOfGroup, other: RatesOfGroup): string =>
    `${percent(one[rate], other[rate], size(one.counts[rate]))} for ${describe(one.group)}` +
    (one.intervals && one.counts[rate] < SMALL_GROUP ? ` (of only ${one.counts[rate]})` : "");
  return `${subject} runs from ${end(low, high)} to ${end(high, low)}.`;
}

function rateTable({ groups, gaps, ratios }: ByGroup, by: string, size: Sizer): Table {
  const summary = (name: string, values: GroupRates): string[] => [
    ...[name, "", ""],
    ...GROUP_RATES.map((rate) => {
      const fewest = Math.min(...groups.map(({ counts }) => counts[rate] || Infinity));
      return figure(values[rate], false, size(fewest));
    }),
  ];
  return table([
    [by, "count", "base rate", ...Object.values(NAMES)],
    ...groups.map((one) => [
      nameOf(one),
      formatAmount(one.count),
      figure(one.baseRate, false, size(one.count)),
      ...GROUP_RATES.map((rate) => figure(one[rate], false, size(one.counts[rate]))),
    ]),
    summary("(gap)", gaps),
    // An older stored report has none.
    ...ratios ? [summary("(ratio)", ratios)] : [],
  ], { ruleAbove: groups.length });
}

function intervalTable(groups: RatesOfGroup[], by: string, size: Sizer): Table {
  const lines = GROUP_RATES.flatMap((rate) =>
    groups.map((one) => {
      const count = one.counts[rate], share = `${Math.round(one[rate] * count)} of ${count}`;
      const cells = count === 0
        ? ["0 of 0", ""]
        : [share, rangeAt(one.intervals![rate], size(count))];
      return [NAMES[rate], nameOf(one), ...cells];
    })
  );
  return table([["rate", by, "count", "95% interval"], ...lines], { words: [0, 1] });
}

/** A share for each of some names. Of more than 30, the lowest and the highest are drawn. */
function intervalChart(title: string, rows: IntervalRow[]): Block {
  if (rows.length <= MOST_AT_A_GLANCE) return chart("intervals", { title, rows });
  const sorted = rows.filter(({ estimate }) => Number.isFinite(estimate))
    .sort((a, b) => a.estimate - b.estimate);
  const ends = sorted.filter((_, i) => i < 10 || i >= sorted.length - 10);
  return chart("intervals", { title: `${title}: the 10 lowest and highest`, rows: ends });
}
