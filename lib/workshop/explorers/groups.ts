import { caption, drawing, polyline, px } from "../../display/drawing.ts";
import {
  ACROSS,
  BLUE,
  blue,
  type Html,
  markup,
  ORANGE,
  orange,
  RULE,
  SMALL,
} from "../../display/html.ts";
import { type ByGroup, byGroup } from "../../metrics/13_groups.ts";
import { fixed, printable } from "../../text/format.ts";
import { type Explorer, narrowTable, td, th } from "./parts.ts";

/** Two made-up groups, and a model that scores the members of both in the very same way. */
export interface GroupsInput {
  /** For each group by name, the share of it that is positive. */
  baseRates: Record<string, number>;
  /** From 0, where scores say nothing, to 1, where they say much. The model is never perfect. */
  skill: number;
}

/** A gap below this counts as equal. */
const EQUAL = 0.02;

const RATES = [
  ["precision", "precision"],
  ["recall", "truePositiveRate"],
  ["false positive rate", "falsePositiveRate"],
] as const;

/** How common a score is, from 0 to 1: a line that rises for positives and falls for negatives. */
function density(score: number, tilt: number): number {
  return 1 + tilt * (2 * score - 1);
}

/** The area under that line from the threshold up. */
function shareAbove(threshold: number, tilt: number): number {
  return (1 - threshold) * (1 + tilt * threshold);
}

/** The rates of endlessly large groups, so that luck plays no part. */
export function ratesAt({ baseRates, skill }: GroupsInput, thresholds: number[]): ByGroup {
  const weights = Object.values(baseRates).flatMap((baseRate, i) => {
    const found = shareAbove(thresholds[i], skill), accused = shareAbove(thresholds[i], -skill);
    const [tp, fp] = [baseRate * found, (1 - baseRate) * accused];
    return [tp, baseRate * (1 - found), fp, (1 - baseRate) * (1 - accused)];
  });
  return byGroup({
    actual: [1, 1, 0, 0, 1, 1, 0, 0],
    predicted: [1, 0, 1, 0, 1, 0, 1, 0],
    groups: [0, 0, 0, 0, 1, 1, 1, 1],
    positive: 1,
    weights,
  });
}

/** Both groups cut at their thresholds, and the three gaps. */
export const GROUPS: Explorer<GroupsInput> = {
  name: "groups",
  // Short of 1, where nobody is flagged and precision is 0/0.
  sliders: ({ baseRates }) =>
    Object.keys(baseRates)
      .map((group) => ({ name: `${group} threshold`, min: 0, max: 0.95, step: 0.01, value: 0.5 })),
  panel(input, thresholds) {
    const { groups, gaps } = ratesAt(input, thresholds);
    const names = Object.keys(input.baseRates).map(printable);
    const equal = RATES.filter(([, rate]) => gaps[rate] < EQUAL).map(([name]) => name);
    const verdict = `Equal: ${equal.length} of 3${equal.length ? ` (${equal.join(", ")})` : ""}.`;
    const cell = `border-top:${RULE};text-align:right`;
    const table = narrowTable(
      [td(""), [...names, "gap"].map((name) => th("col", name, "text-align:right"))],
      ...RATES.map(([name, rate]) => [
        th("row", name, `border-top:${RULE}`),
        groups.map((group, i) =>
          td(markup`<span data-value="${names[i]} ${name}">${fixed(group[rate])}</span>`, cell)
        ),
        td(
          markup`<b data-value="${name} gap">${fixed(gaps[rate])}</b>`,
          `${cell};background:${(equal.includes(name) ? blue : orange)(0.3)}`,
        ),
      ]),
    );
    const pictures = groups.map(({ baseRate }, i) =>
      markup`<div style="min-width:0">${
        picture(names[i], baseRate, input.skill, thresholds[i])
      }</div>`
    );
    const lines = RATES.map(([name, rate]) =>
      `${name}: ${groups.map((one) => fixed(one[rate])).join(" and ")}, gap ${fixed(gaps[rate])}.`
    );
    const cuts = names.map((name, i) => `${name} ${fixed(thresholds[i], 2)}`);
    return {
      body: markup`<div style="max-width:420px;margin:8px 0">${table}</div><div
        style="margin:6px 0"><b>${verdict}</b> A gap under ${EQUAL} counts as equal.</div><div
        style="${ACROSS};gap:8px">${pictures}</div><div style="${SMALL}">Positives are above the line,
        and negatives are below it. The dark parts are the flagged people.</div>`,
      text: [`Thresholds: ${cuts.join(", ")}.`, ...lines, verdict].join("\n"),
    };
  },
};

/** A group's positives above an axis of scores, and its negatives below. Area stands for people. */
function picture(name: string, baseRate: number, skill: number, threshold: number): Html {
  const [left, width, top, unit] = [12, 230, 26, 56];
  const axis = top + 14 + unit * baseRate * 2, bottom = top + 28 + 2 * unit;
  const x = (score: number): number => px(left + score * width);
  const area = (from: number, to: number, side: number, opacity: number): Html => {
    const share = side === 1 ? baseRate : 1 - baseRate;
    const y = (score: number): number =>
      px(axis - side * unit * share * density(score, side * skill));
    const corners = [[x(from), px(axis)], [x(from), y(from)], [x(to), y(to)], [x(to), px(axis)]];
    return markup`<polygon points="${corners.join(" ")}" fill="${side === 1 ? BLUE : ORANGE}"
      opacity="${opacity}"/>`;
  };
  const title = `${name}: ${Number(fixed(100 * baseRate, 1))}% positive`;
  return drawing(254, bottom + 20, `${title}, flagged from a score of ${fixed(threshold, 2)}.`, [
    markup`<g font-weight="bold">${caption(left, 18, title, "start")}</g>`,
    [1, -1].map((side) => [area(0, threshold, side, 0.25), area(threshold, 1, side, 0.9)]),
    polyline([[x(0), axis], [x(1), axis]], "#222", "1,0"),
    polyline([[x(threshold), top], [x(threshold), bottom]], "#222"),
    caption(x(0), top + 10, "positives", "start"),
    caption(x(1), bottom - 4, "negatives", "end"),
    caption(x(0), bottom + 14, "0"),
    caption(x(0.5), bottom + 14, "score"),
    caption(x(1), bottom + 14, "1"),
  ]);
}
