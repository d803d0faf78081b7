// The averages explorer, whose controls are a matrix to type in, a list of rates and a slider.
import {
  ACROSS,
  blue,
  type Content,
  grey,
  type Html,
  markup,
  orange,
  RULE,
  SMALL,
} from "../../display/html.ts";
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { F1, outcomesByClass, REPORTED_RATES } from "../../metrics/02_rates.ts";
import { classShares } from "../../metrics/05_explanations.ts";
import { alignColumns, fixed, labelText } from "../../text/format.ts";
import { HEADING, narrowMatrix, narrowTable, td, th } from "./parts.ts";

/** The matrix to start from, as it travels into the page. */
export interface AveragesInput {
  /** Rows actual, columns predicted. The slider multiplies the first row. */
  counts: number[][];
  /** The classes. */
  labels: string[];
}

/** The report's rates by name, with F1 first. */
export const RATES = new Map([F1, ...REPORTED_RATES].map(({ name, of }) => [name, of]));

const AVERAGES = ["micro", "macro", "weighted"] as const;

/**
 * The three averages stand first, so that they stay in sight of the controls. The matrix has `cell`
 * in each place: a count, or a field to change it in.
 */
export function layout(
  labels: string[],
  cell: (row: number, column: number) => Content,
  { averages, classes }: { averages?: Html; classes?: Html } = {},
): Html {
  const matrix = narrowMatrix(labels, (i, j) => [cell(i, j), blue(i === j ? 0.25 : 0)]);
  const column = "flex:1 1 254px;min-width:0;max-width:420px";
  return markup`<div data-role="averages" aria-live="polite"
    style="max-width:420px;min-height:56px;margin:0 0 8px">${averages}</div><div
    style="${ACROSS};gap:12px 28px"><div style="${column}">${matrix}</div><div
    data-role="classes" style="${column}">${classes}</div></div>`;
}

/** The three averages, and each class's rate with its share of each average. */
export function averagesPanel(
  cm: ConfusionMatrix,
  name: string,
): { averages: Html; classes: Html; text: string } {
  const rate = RATES.get(name)!;
  const rates = cm.labels.map((positive) => rate(cm, { positive, zeroDivision: NaN }));
  const shares = AVERAGES.map((average) => classShares(rate, cm, average));
  const values = AVERAGES.map((average) => rate(cm, { average, zeroDivision: 0 }));
  const rows = outcomesByClass(cm).map(({ label, support }, i) => [
    labelText(label),
    String(support),
    Number.isNaN(rates[i]) ? "0/0, counts as 0" : fixed(rates[i]),
    ...shares.map((column) => `${fixed(100 * column[i], 0)}%`),
  ]);

  const cell = "font-size:13px;text-align:left", top = `border-bottom:${RULE};overflow-wrap:normal`;
  const table = narrowTable(
    ["class, support", name, ...AVERAGES]
      .map((text) => th("col", text, text === "weighted" ? `${top};width:22%` : top)),
    ...rows.map(([label, support, value, ...percents], i) => [
      th("row", markup`${label}<div style="${SMALL}">${support}</div>`),
      td([value, bar(rates[i] || 0, blue)], cell),
      percents.map((percent, j) => td([percent, bar(shares[j][i], orange)], cell)),
    ]),
  );
  const tiles = AVERAGES.map((average, i) =>
    markup`<div style="flex:1 1 0"><div style="${SMALL}">${average} ${name}</div><b
      data-value="${average}" style="font-size:20px">${fixed(values[i])}</b>${
      bar(values[i], blue)
    }</div>`
  );
  return {
    averages: markup`<div style="display:flex;align-items:flex-end;gap:16px">${tiles}</div>`,
    classes: markup`<div style="${HEADING}"><b>Each class, and its weight in each
      average</b></div>${table}`,
    text: alignColumns([
      ["class", "support", name, ...AVERAGES],
      ...rows,
      ["average", "", "", ...values.map((value) => fixed(value))],
    ]),
  };
}

function bar(share: number, colour: typeof blue): Html {
  return markup`<div style="height:6px;background:${grey(0.2)}"><div
    style="width:${Math.round(100 * share)}%;height:6px;background:${colour(0.8)}"></div></div>`;
}
