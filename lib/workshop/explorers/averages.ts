// What the averages explorer shows. The same code draws the still picture and the live one.
import {
  ACROSS,
  blue,
  type Content,
  grey,
  type Html,
  markup,
  orange,
  ROW,
  RULE,
  SMALL,
} from "../../display/html.ts";
import type { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { F1, outcomesByClass, REPORTED_RATES } from "../../metrics/02_rates.ts";
import { classShares } from "../../metrics/05_explanations.ts";
import { alignColumns, fixed, labelText } from "../../text/format.ts";
import { NARROW_CELL, NARROW_HEADING, NARROW_TABLE, narrowMatrix } from "./parts.ts";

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

/** The three averages stand first, so that they stay in sight of the controls. */
export function layout(averages: Content, matrix: Html, classes: Content): Html {
  const column = "flex:1 1 254px;min-width:0;max-width:420px";
  return markup`<div data-role="averages" aria-live="polite"
    style="max-width:420px;min-height:56px;margin:0 0 8px">${averages}</div><div
    style="${ACROSS};gap:12px 28px"><div style="${column}">${matrix}</div><div
    data-role="classes" style="${column}">${classes}</div></div>`;
}

/** The matrix, with `cell` in each place: a count, or a field to change it in. */
export function matrixTable(labels: string[], cell: (row: number, column: number) => Html): Html {
  return narrowMatrix(
    labels,
    (i, j) => ({ content: cell(i, j), background: blue(i === j ? 0.25 : 0) }),
  );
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

  const heading = `${NARROW_HEADING};text-align:left`,
    cell = `${NARROW_CELL};font-size:13px;text-align:left`;
  const body = rows.map(([label, support, value, ...percents], i) =>
    markup`<tr style="${ROW}"><th scope="row" style="${heading}">${label}<div
      style="${SMALL}">${support}</div></th><td style="${cell}">${
      bar(rates[i] || 0, blue(0.8), value)
    }</td>${
      percents.map((percent, j) =>
        markup`<td style="${cell}">${bar(shares[j][i], orange(0.8), percent)}</td>`
      )
    }</tr>`
  );
  const tiles = AVERAGES.map((average, i) =>
    markup`<div style="flex:1 1 0"><div style="${SMALL}">${average} ${name}</div>${
      bar(
        values[i],
        blue(0.8),
        markup`<b data-value="${average}" style="font-size:20px">${fixed(values[i])}</b>`,
      )
    }</div>`
  );
  return {
    averages: markup`<div style="display:flex;align-items:flex-end;gap:16px">${tiles}</div>`,
    classes:
      markup`<div style="${heading}"><b>Each class, and its weight in each average</b></div><table style="${NARROW_TABLE}"><tbody><tr style="${ROW}">${
        ["class, support", name, ...AVERAGES].map((text) =>
          markup`<th scope="col" style="${heading};${
            text === "weighted" && "width:22%;"
          }border-bottom:${RULE};overflow-wrap:normal">${text}</th>`
        )
      }</tr>${body}</tbody></table>`,
    text: alignColumns([
      ["class", "support", name, ...AVERAGES],
      ...rows,
      ["average", "", "", ...values.map((value) => fixed(value))],
    ]),
  };
}

function bar(share: number, colour: string, text: string | Html): Html {
  return markup`${text}<div style="height:6px;background:${grey(0.2)}"><div
    style="width:${Math.round(100 * share)}%;height:6px;background:${colour}"></div></div>`;
}
