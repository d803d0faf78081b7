import { px, visiblePoints } from "../../display/drawing.ts";
import {
  ACROSS,
  BLUE,
  blue,
  CODE,
  FONT,
  type Html,
  markup,
  ORANGE,
  orange,
  SMALL,
} from "../../display/html.ts";
import { ConfusionMatrix, outcomeOfCell, type Outcomes } from "../../metrics/01_matrix.ts";
import { F1, PRECISION, RECALL, SPECIFICITY } from "../../metrics/02_rates.ts";
import { divide } from "../../metrics/03_averages.ts";
import { formula } from "../../metrics/05_explanations.ts";
import { type BinaryScores, precisionRecallCurve, rocCurve } from "../../metrics/06_curves.ts";
import type { Label } from "../../metrics/label.ts";
import { fixed, labelText } from "../../text/format.ts";
import { type Explorer, narrowMatrix, squareChart } from "./parts.ts";

/** The samples, as they travel into the page. Scores run from 0 to 1. */
export interface ThresholdInput extends Pick<BinaryScores, "positive"> {
  /** The true class of each sample. */
  actual: Label[];
  /** The score of each sample. */
  scores: number[];
}

const LANE = 70, TOP = 30, BOTTOM = TOP + 2 * LANE;

/** In pixels, but for the margin on each side, which is in percent. */
export const STRIP = { widest: 700, height: 210, margin: 7 } as const;

/** Negatives first, so that the four cells lie as the strip's four corners do. */
const CORNERS = [["tn", "fp"], ["fn", "tp"]] as const;

const RATES = [PRECISION, RECALL, SPECIFICITY, F1];

/** The samples, the matrix, both curves and the rates, at one threshold. */
export const THRESHOLD: Explorer<ThresholdInput> = {
  name: "threshold",
  sliders: () => [{ name: "Threshold", min: 0, max: 1, step: 0.01, value: 0.5 }],
  panel(input, [threshold]) {
    const { actual, scores, positive } = input;
    const others = [...new Set(actual)].filter((label) => label !== positive);
    const yes = labelText(positive);
    const names = [others.length === 1 ? labelText(others[0]) : `not ${yes}`, yes];
    const counts: Outcomes = { tp: 0, fp: 0, tn: 0, fn: 0 };
    for (const [i, score] of scores.entries()) {
      counts[outcomeOfCell(actual[i] === positive, score >= threshold, true)]++;
    }
    const rows = CORNERS.map((row) => row.map((kind) => counts[kind]));
    const table = narrowMatrix(names, (i, j) => [
      markup`${rows[i][j]}<div style="${SMALL}">${CORNERS[i][j].toUpperCase()}</div>`,
      (i === j ? blue : orange)(0.6 * Math.sqrt(rows[i][j] / scores.length)),
    ]);
    const rates = RATES.map((rate) => {
      const share = divide(rate, counts, () => NaN);
      const value = Number.isNaN(share) ? "undefined" : fixed(share);
      const working = [`${rate.name} = ${formula(rate)}`, `= ${formula(rate, counts)} =`];
      const parts = working.map((part) =>
        markup`<span style="display:inline-block">${part}</span> `
      );
      const line = markup`<div style="${CODE};margin:3px 0;font-size:13px">${parts}<b
        data-value="${rate.id}">${value}</b></div>`;
      return { line, text: [...working, value].join(" ") };
    });
    const title = `Threshold ${fixed(threshold, 2)}`, texts = rates.map(({ text }) => text);
    const matrix = ConfusionMatrix.fromCounts(rows, { labels: names });
    return {
      strip: strip(input, names, threshold),
      body: markup`<div style="${SMALL}">The shaded part is predicted ${yes}. A dot is a right
        prediction, and a cross is a wrong one.</div><div style="${ACROSS};gap:8px 16px;margin:8px 0"><div
        style="flex:0 1 190px">${table}</div><div style="display:flex;gap:4px;flex:0 1 304px;
        min-width:0">${curves(input, threshold)}</div></div>${rates.map(({ line }) => line)}`,
      text: [title, matrix, `The positive class is ${yes}.`, ...texts].join("\n"),
      spoken: [title, ...texts.slice(0, 2)].join(". "),
    };
  },
};

function curves(input: ThresholdInput, threshold: number): Html[] {
  const { thresholds, falsePositiveRate, truePositiveRate } = rocCurve(input);
  const { recall, precision, prevalence } = precisionRecallCurve(input);
  const step = thresholds.findLastIndex((one) => one >= threshold);
  const stairs = visiblePoints(recall, precision)
    .flatMap(([x, y], i, all) => [[all[i - 1]?.[0] ?? x, y], [x, y]]);
  return [
    chart("ROC", ["false positive rate", "recall"], {
      curve: visiblePoints(falsePositiveRate, truePositiveRate),
      guide: [[0, 0], [1, 1]],
      at: [falsePositiveRate[step], truePositiveRate[step]],
    }),
    chart("Precision-recall", ["recall", "precision"], {
      curve: stairs,
      guide: [[0, prevalence], [1, prevalence]],
      at: step > 0 ? [recall[step], precision[step]] : undefined,
    }),
  ];
}

function chart(
  title: string,
  axes: [string, string],
  { curve, guide, at }: { curve: number[][]; guide: number[][]; at?: number[] },
): Html {
  const where = at ? `at ${axes[0]} ${fixed(at[0])}, ${axes[1]} ${fixed(at[1])}` : "undefined";
  const alt = `${title} curve; the threshold's point is ${where}.`;
  const dots = at ? [{ at, radius: 5.5, fill: "#222" }] : [];
  return squareChart({ title, alt, side: 120, axes, curve, guide, dots });
}

/**
 * The samples by score, in a lane for each class. Places across are percentages, so that the
 * picture takes any width while its text and dots keep their size.
 */
function strip(input: ThresholdInput, names: string[], threshold: number): Html {
  const { actual, scores, positive } = input;
  const span = (scores: number): number => +(scores * (100 - 2 * STRIP.margin)).toFixed(2);
  const x = (score: number): string => `${+(STRIP.margin + span(score)).toFixed(2)}%`;
  const centred = (score: number, y: number, text: string): Html =>
    markup`<text x="${x(score)}" y="${y}" text-anchor="middle">${text}</text>`;

  const marks = scores.map((score, i) => {
    const isPositive = actual[i] === positive;
    // Steps of the golden ratio spread the samples evenly over the lane, under its name.
    const y = px(TOP + (isPositive ? LANE : 0) + 24 + (i * 0.618 % 1) * (LANE - 32));
    return isPositive === score >= threshold
      ? markup`<circle cx="${x(score)}" cy="${y}" r="4.5" fill="${BLUE}"/>`
      : markup`<svg x="${x(score)}" y="${y}" overflow="visible"><path d="M-4-4l8 8m0-8l-8 8"
        stroke="${ORANGE}" stroke-width="2.5"/></svg>`;
  });
  const cut = x(threshold), cutText = fixed(threshold, 2);
  const alt =
    `${scores.length} samples by score. Threshold ${cutText}. Dots are right predictions, and crosses are wrong ones.`;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${alt}" width="100%"
    height="${STRIP.height}" style="width:${STRIP.widest}px;max-width:100%;height:${STRIP.height}px"
    font-family="${FONT}" font-size="12" fill="#222">${[
    markup`<rect width="100%" height="100%" rx="6" fill="#fff"/>`,
    markup`<rect x="${cut}" y="${TOP}" width="${span(1 - threshold)}%" height="${2 * LANE}"
      fill="#e9eef3"/>`,
    [TOP, TOP + LANE, BOTTOM].map((y) =>
      markup`<line x1="${x(0)}" x2="${x(1)}" y1="${y}" y2="${y}" stroke="#bbb"/>`
    ),
    markup`<line x1="${cut}" x2="${cut}" y1="${TOP - 6}" y2="${BOTTOM}" stroke="#222"
      stroke-width="2"/>`,
    names.map((name, i) =>
      markup`<text x="${x(0)}" dx="4" y="${TOP + i * LANE + 14}" font-weight="bold" stroke="#fff"
        stroke-width="3" paint-order="stroke">actual ${name}</text>`
    ),
    [0, 0.25, 0.5, 0.75, 1].map((score) => centred(score, BOTTOM + 16, String(score))),
    centred(0.5, BOTTOM + 32, "score"),
    marks,
    markup`<rect x="${cut}" y="6" width="38" height="19" rx="5" transform="translate(-19)"/>`,
    markup`<g fill="#fff" data-value="threshold">${centred(threshold, 20, cutText)}</g>`,
  ]}</svg>`;
}
