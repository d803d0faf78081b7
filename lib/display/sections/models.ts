// Two or more models for people: the decision first, so that it reads well as a comment on a pull
// request, and then the pairs, the classes and the groups.
import type { ComparisonReport, ModelPair, Standings } from "../../report/compare.ts";
import { recallThatFellMost } from "../../report/not_worse.ts";
import { decimals, figure, fine, listed, namedRange, pText, range } from "../../report/wording.ts";
import { amount, counted, fixed, labelText } from "../../text/format.ts";
import { aside, type Blocks, chart, fold, only, paragraph, points, row } from "../blocks.ts";
import { cell, type Cells, measured, table, words } from "../cells.ts";
import { intervalChart } from "../charts.ts";
import { aboutRows } from "./notes.ts";

/** Which model scores highest, and whether that is beyond chance. */
export function decision(result: ComparisonReport): Blocks {
  const { models, metricName, total, groups = [] } = result;
  // In a stored report, NaN has become null.
  const ranked = models.filter(({ value }) => Number.isFinite(value));
  const [winner] = ranked.sort((a, b) => b.value - a.value), best = winner?.name;
  const top = ranked.filter(({ value }) => value === winner.value).map(({ name }) => name);
  const pairsOfBest = ({ pairs }: Standings): ModelPair[] =>
    pairs.filter(({ a, b }) => a === best || b === best);
  const { beaten, close, untested } = Object.groupBy(pairsOfBest(result), (pair) => {
    if (pair.difference.withheld || pair.undefined) return "untested";
    return pair.better ? "beaten" : "close";
  });
  const rivals = (some: ModelPair[]): string => listed(some.map(({ a, b }) => a === best ? b : a));
  // A gain on all rows can hide a loss in one class, or in one group.
  const newer = models.length === 2 ? models[1] : winner;
  const fell = newer && recallThatFellMost(models[0], newer);
  const losses = groups.flatMap((one) =>
    pairsOfBest(one).filter(({ better }) => better && better !== best).map(({ better }) =>
      `In the group ${labelText(one.group)}, ${better} is better than ${best} beyond chance.`
    )
  );
  return points(
    "lead",
    models.length === 2 && changeOfTwo(result),
    !winner && `The ${metricName} of every model is undefined.`,
    winner && models.length > 2 &&
      `Of the ${models.length} models, ${listed(top)} ${top.length > 1 ? "have" : "has"} the ` +
        `highest ${metricName}, ${figure(winner.value, total)}.`,
    beaten && `${best} is better than ${rivals(beaten)} beyond chance.`,
    close && `These samples cannot tell ${best} from ${rivals(close)}: the difference may be due ` +
        "to chance.",
    untested && `${best} cannot be tested against ${rivals(untested)}.`,
    fell && `With ${newer.name}, recall falls most for the class ${labelText(fell.label)}, from ` +
        `${figure(fell.a, fell.support)} to ${figure(fell.b, fell.support)} ` +
        `(${counted(fell.support, "sample")}).`,
    losses.slice(0, 3),
    losses.length > 3 && "The table of groups has more such cases.",
  );
}

function changeOfTwo({ models: [a, b], pairs: [pair], metricName, total }: Standings): string {
  const { difference } = pair, write = (change: number): string => signed(change, total);
  const change = pair.undefined || !Number.isFinite(difference.estimate)
    ? ""
    : `, a change of ${write(difference.estimate)} (${namedRange(difference, write)})`;
  return `From ${a.name} to ${b.name}, ${metricName} goes from ${figure(a.value, total)} to ` +
    `${figure(b.value, total)}${change}.`;
}

/** Three or more models with their intervals, and the test of each pair. */
export function standings(result: ComparisonReport): Blocks {
  const { models, pairs, total: size } = result, title = result.metricName!;
  const values = models.map(({ name, value, interval }) => [
    words("model", labelText(name)),
    measured(title, { value, size, interval }),
  ]);
  const drawn = models.map(({ name, value, interval }) => ({ ...interval, name, estimate: value }));
  const ends = drawn.flatMap((one) => [one.low!, one.high!, one.estimate]).filter(Number.isFinite);
  const domain = [Math.min(...ends), Math.max(...ends)];
  const reasons = [...drawn, ...pairs.map(({ difference }) => difference)]
    .map(({ withheld }) => withheld && `An interval is withheld: ${withheld}.`);
  const tests = pairs.map((pair) => [namesOf(pair), testCells(pair, size)]);
  return [
    row(
      table(values),
      domain[0] < domain[1] && chart(() => intervalChart(title, drawn, domain, decimals(size))),
    ),
    table(tests, { title: "Each pair, on the same samples" }),
    aside(aboutTests(pairs), aboutRows(result), [...new Set(reasons)]),
  ];
}

function namesOf({ a, b }: ModelPair): Cells {
  return [words("from", labelText(a)), words("to", labelText(b))];
}

function testCells(pair: ModelPair, size: number): Cells {
  const { difference, adjustedPValue } = pair, isTested = !pair.undefined && !difference.withheld;
  const write = (change: number): string => signed(change, size);
  const better = pair.better === null ? "cannot tell" : labelText(pair.better);
  return [
    cell("change", pair.undefined ? "undefined" : write(difference.estimate)),
    cell("95% interval", pair.undefined ? "" : range(difference, write)),
    cell("corrected p", isTested ? pText(adjustedPValue).replace(/p (= )?/, "") : ""),
    words("better", isTested ? better : ""),
  ];
}

function aboutTests(pairs: ModelPair[]): string {
  const tests = pairs.filter(({ difference }) => !difference.withheld).map(({ test }) => test);
  if (tests.length === 0) return "No test is possible.";
  return `The p-values (${[...new Set(tests)].join("; ")}) have Holm's correction for ` +
    `${counted(tests.length, "test")}, and a model is called better if p is below 0.05. The ` +
    "intervals are not corrected, so one may exclude 0 although p is above that.";
}

/** A change, with its sign. */
function signed(change: number | null, size: number): string {
  if (change === null) return fine(change);
  const text = fixed(change, decimals(size));
  return (change > 1e-15 ? "+" : "") + (Number(text) || change === 0 ? text : fine(change));
}

/** Each model's precision and recall for each class, or among many for those that moved most. */
export function ratesByClass({ models, threshold }: ComparisonReport): Blocks {
  const classes = models[0].classes!.map(({ label, support }, i) => ({
    label,
    support,
    Precision: models.map(({ classes }) => classes![i].precision ?? NaN),
    Recall: models.map(({ classes }) => classes![i].recall ?? NaN),
  }));
  const tableOf = (some: typeof classes, title: "Precision" | "Recall"): Blocks => {
    const rows = some.map(({ label, support, [title]: values }) => {
      const change = values[1] - values[0];
      return [
        words("class", labelText(label)),
        cell("support", amount(support)),
        models.map(({ name }, i) => cell(labelText(name), figure(values[i], support))),
        models.length === 2 && cell("change", Number.isNaN(change) ? "" : signed(change, support)),
      ];
    });
    return table(rows, { title });
  };
  const spread = (rates: number[]): number => {
    const values = rates.map((rate) => rate || 0);
    return Math.max(...values) - Math.min(...values);
  };
  const thresholds = models.map(({ name, threshold }) => `${threshold} for ${labelText(name)}`);
  return [
    threshold === undefined && models[0].threshold !== undefined &&
    paragraph(`The thresholds are ${listed(thresholds)}.`),
    shortlist(classes, {
      noun: "classes",
      which: "whose rates moved most",
      weight: (one) => Math.max(spread(one.Precision), spread(one.Recall)),
      draw: (some) => row(tableOf(some, "Precision"), tableOf(some, "Recall")),
    }),
  ];
}

/** The comparison in each group. */
export function byGroup({ groups, models, metricName }: ComparisonReport): Blocks {
  if (!groups) return false;
  const draw = (some: typeof groups): Blocks => {
    const title = `Each group's ${metricName}`, isPair = models.length === 2;
    const values = some.map(({ group, total, models, pairs }) => [
      words("group", labelText(group)),
      cell("samples", amount(total)),
      models.map(({ name, value }) => cell(labelText(name), figure(value, total))),
      isPair && testCells(pairs[0], total),
    ]);
    if (isPair) return table(values, { title });
    const tests = some.flatMap(({ group, total, pairs }) =>
      pairs.map((pair) => [words("group", labelText(group)), namesOf(pair), testCells(pair, total)])
    );
    return row(table(values, { title }), table(tests, { title: "Each pair in each group" }));
  };
  const weight = ({ pairs }: Standings): number =>
    -Math.min(...pairs.map(({ pValue }) => Number.isFinite(pValue) ? pValue : 2));
  return [
    shortlist(groups, { noun: "groups", which: "with the smallest p-values", weight, draw }),
    aside(aboutTests(groups.flatMap(({ pairs }) => pairs))),
  ];
}

/** A longer table shows this many of its rows, and a page folds the whole table under it. */
const MOST_ROWS = 30, ROWS_SHOWN = 15;

/** All the items, or if they are many those that matter most. */
function shortlist<T>(
  items: T[],
  how: { noun: string; which: string; weight(item: T): number; draw(some: T[]): Blocks },
): Blocks {
  const { noun, which, weight, draw } = how, all = `${amount(items.length)} ${noun}`;
  return items.length <= MOST_ROWS ? draw(items) : [
    paragraph(
      `Of the ${all}, these are the ${ROWS_SHOWN} ${which}. The JSON and HTML reports have all.`,
    ),
    draw(items.toSorted((a, b) => weight(b) - weight(a)).slice(0, ROWS_SHOWN)),
    only(["page"], fold(`All ${all}`, draw(items))),
  ];
}
