// Folds and groups side by side, and the gaps between their rates.
import {
  type ByGroup,
  type GroupRates,
  type RatesOfGroup,
  SMALL_GROUP,
} from "../../metrics/13_groups.ts";
import type { Label } from "../../metrics/label.ts";
import type { Whole } from "../../report/evaluate.ts";
import type { Evaluation, GroupEvaluation } from "../../report/evaluation.ts";
import { readingOf, shownMetrics } from "../../report/metrics.ts";
import { figure, percent, percents, rangeAt, sizeOf } from "../../report/wording.ts";
import { amount, describe, formatAmount, labelText } from "../../text/format.ts";
import {
  aside,
  type Blocks,
  chart,
  fold,
  only,
  paragraph,
  points,
  row,
  section,
} from "../blocks.ts";
import { cell, type Cells, measured, table, words } from "../cells.ts";
import { intervalChart, type IntervalRow } from "../charts.ts";

const COMPARED = ["accuracy", "macro.f1", "mcc", "rocAuc"];
const MOST_AT_A_GLANCE = 30;
const LOWEST_SHOWN = 10;

/** The groups side by side, then each in full. Of many, the weakest come first. */
export function groups(
  pooled: Whole,
  inFull: (one: Evaluation) => Blocks,
  mostInFull: number,
): Blocks {
  const { groups = [], positive, gaps, ratios } = pooled;
  const by = labelText((pooled.columns as { by?: string } | undefined)?.by ?? "group");
  const metrics = shownMetrics(pooled).filter(({ id }) => COMPARED.includes(id));
  const cellsOf = (name: string, report: Evaluation): Cells => [
    words(by, name),
    cell("total", formatAmount(report.total)),
    // Of its figures, a group has an interval only for accuracy.
    metrics.map(({ id, name }) =>
      measured(name, { ...readingOf(report, id), ...id !== "accuracy" && { interval: undefined } })
    ),
  ];

  // One pass, which keeps little of each group: there may be a thousand, each of them large.
  const lines: (IntervalRow & { group: Label; isSmall: boolean; cells: Cells })[] = [];
  const folds: Blocks[] = [], rates: RatesOfGroup[] = [];
  for (const one of groups) {
    const { group, accuracy: estimate, accuracyInterval } = one;
    const isSmall = one.basis === "samples" && one.total < SMALL_GROUP;
    const name = nameOf({ group, isSmall });
    lines.push({ ...accuracyInterval, group, isSmall, name, estimate, cells: cellsOf(name, one) });
    if (gaps) rates.push(ratesIn(one));
    if (lines.length > mostInFull) folds.length = 0;
    else folds.push(fold(`${by} = ${labelText(group)}`, inFull(one)));
  }
  if (lines.length === 0) return false;

  const summary = [cellsOf("(pooled)", pooled)];
  const footer = lines.some(({ isSmall }) => isSmall) ? `* Fewer than ${SMALL_GROUP} samples.` : "";
  const tableOf = (shown: typeof lines, title?: string): Blocks =>
    table(shown.map(({ cells }) => cells), { title, summary, footer, bars: "accuracy" });
  const ranked = lines.toSorted((a, b) => a.estimate - b.estimate), count = amount(lines.length);
  const low = ranked[0], high = ranked.at(-1)!, [from, to] = percents(low.estimate, high.estimate);
  return section(
    `By ${by}`,
    low.estimate < high.estimate - 1e-12 && paragraph(
      `Over the ${count} groups, accuracy runs from ${from} in group ${describe(low.group)} to`,
      `${to} in group ${describe(high.group)}. Chance alone makes small groups differ.`,
    ),
    lines.length <= MOST_AT_A_GLANCE ? tableOf(lines) : [
      tableOf(ranked.slice(0, LOWEST_SHOWN), `The ${LOWEST_SHOWN} groups with the lowest accuracy`),
      fold(`All ${count} groups`, tableOf(lines)),
    ],
    gaps
      ? groupRates({ positive: positive!, groups: rates, gaps, ratios: ratios! }, by, pooled)
      : chartOfShares("accuracy", lines),
    folds.length > 0 ? folds : aside("The JSON and CSV reports have every figure of every group."),
  );
}

/** A group's rates under the names that `byGroup` gives them. */
function ratesIn(one: GroupEvaluation): RatesOfGroup {
  const { group, isSmall, baseRate, total: count, rateCounts: counts, rateIntervals: intervals } =
    one;
  const rates = Object.fromEntries(RATES.map((rate) => [rate, one[rate]]));
  return { group, isSmall, baseRate, count, counts, intervals, ...rates } as RatesOfGroup;
}

const NAMES: GroupRates<string> = {
  selectionRate: "selection rate",
  truePositiveRate: "true positive rate",
  falsePositiveRate: "false positive rate",
  precision: "precision",
};
const RATES = Object.keys(NAMES) as (keyof GroupRates)[];

/** The gaps in words, the rates as a table and as charts, and their intervals. */
export function groupRates(result: ByGroup, by: string = "group", report?: Evaluation): Blocks {
  const { groups, gaps, ratios } = result, positive = labelText(result.positive);
  const isMany = groups.length > MOST_AT_A_GLANCE;
  const rows = groups.map((one) => [
    words(by, nameOf(one)),
    cell("count", formatAmount(one.count)),
    cell("base rate", figure(one.baseRate, sizeOf(report, one.count))),
    RATES.map((rate) => cell(NAMES[rate], figure(one[rate], sizeOf(report, one.counts[rate])))),
  ]);
  // An older stored report has no ratios.
  const summary = Object.entries({ "(gap)": gaps, "(ratio)": ratios }).map(([name, values]) =>
    values && [
      [words(by, name), cell("count", ""), cell("base rate", "")],
      RATES.map((rate) => {
        const fewest = Math.min(...groups.map(({ counts }) => counts[rate] || Infinity));
        return cell(NAMES[rate], figure(values[rate], sizeOf(report, fewest)));
      }),
    ]
  );
  const rates = table(rows, { summary });
  const charts = RATES.map((rate) =>
    chartOfShares(
      NAMES[rate],
      groups.map((one) => ({ ...one.intervals?.[rate], name: nameOf(one), estimate: one[rate] })),
    )
  );
  const intervals = groups[0].intervals &&
    fold("Each rate's count and interval", intervalTable(groups, by, report));
  return [
    groups.length > 1 && points("plain", RATES.map((rate) => gapInWords(groups, rate, report))),
    isMany ? fold(`The rates of all ${amount(groups.length)} groups`, rates) : rates,
    aside(
      `The selection rate is the share of a group predicted as ${positive}. The true positive rate`,
      `is that share among those whose actual class is ${positive}, and the false positive rate`,
      "among the others. A gap is the largest rate minus the smallest, and a ratio is the smallest",
      "over the largest.",
      groups.some(({ isSmall }) => isSmall) &&
        `* Fewer than ${SMALL_GROUP} samples: chance alone can make a large gap.`,
    ),
    row(charts),
    isMany ? only(["notebook", "page"], intervals) : intervals,
  ];
}

function nameOf({ group, isSmall }: Pick<RatesOfGroup, "group" | "isSmall">): string {
  return labelText(group) + (isSmall ? " *" : "");
}

function gapInWords(groups: RatesOfGroup[], rate: keyof GroupRates, report?: Evaluation): string {
  // In a stored report, a 0/0 has become null.
  const ranked = groups.filter((one) => Number.isFinite(one[rate])).sort((a, b) =>
    a[rate] - b[rate]
  );
  const low = ranked[0], high = ranked.at(-1)!, subject = `The ${NAMES[rate]}`;
  if (ranked.length < 2) return `${subject} is 0/0 in too many groups to compare them.`;
  if (high[rate] - low[rate] < 1e-12) {
    return `${subject} is ${percent(low[rate])} in every group that has one.`;
  }
  function end(one: RatesOfGroup, other: RatesOfGroup): string {
    const count = one.counts[rate], share = percent(one[rate], sizeOf(report, count), other[rate]);
    const few = one.intervals && count < SMALL_GROUP ? ` (of only ${count})` : "";
    return `${share} for ${describe(one.group)}${few}`;
  }
  return `${subject} runs from ${end(low, high)} to ${end(high, low)}.`;
}

function intervalTable(groups: RatesOfGroup[], by: string, report?: Evaluation): Blocks {
  return table(RATES.flatMap((rate) =>
    groups.map((one) => {
      const count = one.counts[rate];
      return [
        words("rate", NAMES[rate]),
        words(by, nameOf(one)),
        cell("count", `${Math.round(one[rate] * count) || 0} of ${count}`),
        cell(
          "95% interval",
          count === 0 ? "" : rangeAt(one.intervals![rate], sizeOf(report, count)),
        ),
      ];
    })
  ));
}

/** A share for each of some names. Of more than 30, the lowest and the highest are drawn. */
function chartOfShares(title: string, rows: IntervalRow[]): Blocks {
  if (rows.length <= MOST_AT_A_GLANCE) return chart(() => intervalChart(title, rows));
  const sorted = rows.filter(({ estimate }) => Number.isFinite(estimate))
    .sort((a, b) => a.estimate - b.estimate);
  const ends = sorted.filter((_, i) => i < 10 || i >= sorted.length - 10);
  return chart(() => intervalChart(`${title}: the 10 lowest and highest`, ends));
}
