// Two or more models for people: the decision first, so that it reads well as a comment on a pull
// request, and then the pairs, the classes, the groups and the rows that changed.
import { PRECISION, RECALL } from "../../metrics/02_rates.ts";
import type { Label } from "../../metrics/label.ts";
import { amount, counted, fixed, labelText, printable, shortened } from "../../text/format.ts";
import {
  type Block,
  chart,
  fold,
  paragraph,
  row,
  type Section,
  section,
  table,
} from "../blocks.ts";
import type { ComparisonReport, ModelFigures, ModelPair, Standings } from "../compare.ts";
import { decimals, figure, fine, listed, namedRange, pText, range, rangeAt } from "../wording.ts";
import { recallThatFellMost } from "./not_worse.ts";
import { aboutRows } from "./opening.ts";

/** A longer table shows this many of its rows, and a page folds the whole table under it. */
const MOST_ROWS = 30, ROWS_SHOWN = 15;

/** Which model scores highest, and whether that is beyond chance. */
export function decision(
  { models, pairs, metricName, total, groups = [] }: ComparisonReport,
): Section {
  const valueOf = ({ value }: ModelFigures): string => figure(value, false, total);
  // In a stored report, NaN has become null.
  const ranked = models.filter(({ value }) => Number.isFinite(value)).sort((a, b) =>
    b.value - a.value
  );
  const best = ranked[0]?.name, lines: string[] = [];
  if (models.length === 2) {
    const [a, b] = models, [{ difference, undefined: gaps }] = pairs;
    const change = gaps || !Number.isFinite(difference.estimate)
      ? ""
      : `, a change of ${signed(difference.estimate, total)} (${
        namedRange(difference, (end) => signed(end, total))
      })`;
    lines.push(
      `From ${a.name} to ${b.name}, ${metricName} goes from ${valueOf(a)} to ${
        valueOf(b)
      }${change}.`,
    );
  } else if (best !== undefined) {
    const top = ranked.filter(({ value }) => value === ranked[0].value).map(({ name }) => name);
    lines.push(
      `Of the ${models.length} models, ${listed(top)} ${
        top.length > 1 ? "have" : "has"
      } the highest ${metricName}, ${valueOf(ranked[0])}.`,
    );
  }
  const { beaten, close, untested } = Object.groupBy(
    pairs.filter(({ a, b }) => a === best || b === best),
    (pair) =>
      pair.difference.withheld || pair.undefined ? "untested" : pair.better ? "beaten" : "close",
  );
  const rivals = (some: ModelPair[]): string => listed(some.map(({ a, b }) => a === best ? b : a));
  if (best === undefined) lines.push(`The ${metricName} of every model is undefined.`);
  if (beaten) lines.push(`${best} is better than ${rivals(beaten)} beyond chance.`);
  if (close) {
    lines.push(
      `These samples cannot tell ${best} from ${
        rivals(close)
      }: the difference may be due to chance.`,
    );
  }
  if (untested) lines.push(`${best} cannot be tested against ${rivals(untested)}.`);
  // A gain on all rows can hide a loss in one class, or in one group.
  const newer = models.length === 2 ? models[1] : ranked[0];
  const fell = newer && recallThatFellMost(models[0], newer);
  if (fell) {
    const [from, to] = [fell.a, fell.b].map((recall) => figure(recall, false, fell.support));
    lines.push(
      `With ${newer.name}, recall falls most for the class ${
        labelText(fell.label)
      }, from ${from} to ${to} (${counted(fell.support, "sample")}).`,
    );
  }
  const losses = groups.flatMap(({ group, pairs }) =>
    pairs.filter(({ a, b, better }) => better && better !== best && (a === best || b === best))
      .map(({ better }) =>
        `In the group ${labelText(group)}, ${better} is better than ${best} beyond chance.`
      )
  );
  if (losses.length > 3) losses.splice(3, Infinity, "The table of groups has more such cases.");
  return section(undefined, paragraph([...lines, ...losses].map(printable).join("\n"), "lead"));
}

/** Three or more models with their intervals, and the test of each pair. */
export function standings(result: ComparisonReport): Section {
  const { models, pairs, metricName, total } = result;
  if (models.length === 2) return section();
  const rows = models.map(({ name, value, interval }) => ({
    ...interval,
    name,
    estimate: value ?? NaN,
  }));
  const ends = rows.flatMap(({ low, high, estimate }) => [low!, high!, estimate]).filter(
    Number.isFinite,
  );
  const domain = [Math.min(...ends), Math.max(...ends)];
  const reasons = new Set(
    [...models.map(({ interval }) => interval), ...pairs.map(({ difference }) => difference)]
      .flatMap((interval) =>
        interval?.withheld ? `An interval is withheld: ${interval.withheld}.` : []
      ),
  );
  return section(
    "The models",
    row(
      table([
        ["model", metricName!, "95% interval"],
        ...models.map((
          { name, value, interval },
        ) => [labelText(name), figure(value, false, total), rangeAt(interval, total)]),
      ]),
      domain[0] < domain[1] &&
        chart("intervals", { title: metricName!, rows, domain, digits: decimals(total) }),
    ),
    table([
      ["from", "to", ...TEST_HEADINGS],
      ...pairs.map((pair) => [...namesOf(pair), ...testCells(pair, total)]),
    ], {
      title: "Each pair, on the same samples",
      words: [0, 1, 5],
    }),
    paragraph([aboutTests(pairs), aboutRows(result), ...reasons].join(" "), "aside"),
  );
}

const TEST_HEADINGS = ["change", "95% interval", "corrected p", "better"];

function namesOf({ a, b }: ModelPair): string[] {
  return [labelText(a), labelText(b)];
}

function testCells(pair: ModelPair, size: number): string[] {
  const { difference, adjustedPValue, better } = pair;
  if (pair.undefined) return ["undefined", "", "", ""];
  const cells = [signed(difference.estimate, size), range(difference, (end) => signed(end, size))];
  if (difference.withheld) return [...cells, "", ""];
  return [
    ...cells,
    pText(adjustedPValue).replace(/p (= )?/, ""),
    better === null ? "cannot tell" : labelText(better),
  ];
}

function aboutTests(pairs: ModelPair[]): string {
  const tested = pairs.filter(({ difference }) => !difference.withheld);
  if (tested.length === 0) return "No test is possible.";
  return `The p-values (${[...new Set(tested.map(({ test }) => test))].join("; ")}) have Holm's ` +
    `correction for ${
      counted(tested.length, "test")
    }, and a model is called better if p is below ` +
    "0.05. The intervals are not corrected, so one may exclude 0 although p is above that.";
}

/** A change, with its sign. */
function signed(change: number | null, size: number): string {
  const text = change === null ? "" : fixed(change, decimals(size));
  return (change! > 1e-15 ? "+" : "") + (Number(text) ? text : change === 0 ? text : fine(change));
}

/** Each model's precision and recall for each class, or among many for those that moved most. */
export function ratesByClass({ models, threshold }: ComparisonReport): Section {
  const classes = models[0].classes!, rates = [PRECISION, RECALL], isPair = models.length === 2;
  const valuesOf = (id: "precision" | "recall", i: number): number[] =>
    models.map(({ classes }) => classes![i][id] ?? NaN);
  const tables = (some: number[]): Block =>
    row(...rates.map(({ id }) =>
      table([
        [
          "class",
          "support",
          ...models.map(({ name }) => labelText(name)),
          ...isPair ? ["change"] : [],
        ],
        ...some.map((i) => {
          const { label, support } = classes[i],
            values = valuesOf(id, i),
            change = values[1] - values[0];
          return [
            labelText(label),
            amount(support),
            ...values.map((value) => figure(value, false, support)),
            ...isPair ? [Number.isNaN(change) ? "" : signed(change, support)] : [],
          ];
        }),
      ], { title: id[0].toUpperCase() + id.slice(1) })
    ));
  const moveOf = (i: number): number =>
    Math.max(
      ...rates.map(({ id }) => valuesOf(id, i).map((value) => value || 0))
        .map((values) => Math.max(...values) - Math.min(...values)),
    );
  const thresholds = models.map(({ name, threshold }) => `${threshold} for ${labelText(name)}`);
  return section(
    "Each class",
    threshold === undefined && models[0].threshold !== undefined &&
      paragraph(`The thresholds are ${listed(thresholds)}.`),
    ...shortlist([...classes.keys()], moveOf, tables, "classes", "whose rates moved most"),
  );
}

/** The comparison in each group. */
export function byGroup({ groups, models, metricName }: ComparisonReport): Section {
  if (!groups) return section();
  const isPair = models.length === 2, names = models.map(({ name }) => labelText(name));
  const tables = (some: NonNullable<typeof groups>): Block => {
    const values = some.map(({ group, total, models }) => [
      labelText(group),
      amount(total),
      ...models.map(({ value }) => figure(value, false, total)),
    ]);
    const tests = some.flatMap(({ group, total, pairs }, i) =>
      pairs.map((
        pair,
      ) => [
        ...isPair ? values[i] : [labelText(group), ...namesOf(pair)],
        ...testCells(pair, total),
      ])
    );
    const headings = ["group", "samples", ...names], title = `Each group's ${metricName}`;
    return isPair
      ? table([[...headings, ...TEST_HEADINGS], ...tests], { title, words: [0, 7] })
      : row(
        table([headings, ...values], { title }),
        table([["group", "from", "to", ...TEST_HEADINGS], ...tests], {
          title: "Each pair in each group",
          words: [0, 1, 2, 6],
        }),
      );
  };
  const evidence = ({ pairs }: Standings): number =>
    -Math.min(...pairs.map(({ pValue }) => Number.isFinite(pValue) ? pValue : 2));
  return section(
    "Each group",
    ...shortlist(groups, evidence, tables, "groups", "with the smallest p-values"),
    paragraph(aboutTests(groups.flatMap(({ pairs }) => pairs)), "aside"),
  );
}

/** All the items, or if they are many those that matter most. */
function shortlist<T>(
  items: T[],
  weight: (item: T) => number,
  draw: (some: T[]) => Block,
  noun: string,
  which: string,
): Block[] {
  if (items.length <= MOST_ROWS) return [draw(items)];
  const first = items.toSorted((a, b) => weight(b) - weight(a)).slice(0, ROWS_SHOWN);
  const all = `${amount(items.length)} ${noun}`;
  return [
    paragraph(
      `Of the ${all}, these are the ${ROWS_SHOWN} ${which}. The JSON and HTML reports have all.`,
    ),
    draw(first),
    fold(`All ${all}`, [draw(items)], ["html"]),
  ];
}

/** For each later model, the rows in which it answers otherwise than the first. */
export function changedRows({ changed, models, pairs }: ComparisonReport): Section {
  if (!changed) return section();
  const text = (cell: Label): string => printable(shortened(String(cell), 100));
  const blocks = pairs.slice(0, models.length - 1).flatMap((pair, i) => {
    const rows = changed.filter(({ model }) => model === i + 1), [old, newer] = namesOf(pair);
    if (rows.length === 0) return [paragraph(`${newer} gives the same answers as ${old}.`)];
    const shown = Object.keys(rows[0].shown);
    const headings = ["line", "change", "actual", old, newer, ...shown.map(text)];
    return [
      paragraph(
        `Against ${old}, ${newer} is newly wrong on ${
          counted(pair.onlyA, "sample")
        } and newly right ` +
          `on ${amount(pair.onlyB)}. This list has ${
            counted(rows.length, "row")
          }, the newly wrong first.`,
      ),
      table([
        headings,
        ...rows.map(({ line, actual, a, b, shown: cells }) => {
          const change = a === actual
            ? "newly wrong"
            : b === actual
            ? "newly right"
            : "still wrong";
          return [line, change, actual, a, b, ...shown.map((name) => cells[name])].map(text);
        }),
      ], { words: [...headings.keys()].slice(1) }),
    ];
  });
  return section("The rows that changed", ...blocks);
}
