// What the calibration explorer shows. The same code draws the still picture and the live one.
import type { Draw } from "../../display/drawing.ts";
import { ACROSS, BLUE, type Html, markup, ROW, RULE, SMALL } from "../../display/html.ts";
import { rocAuc } from "../../metrics/06_curves.ts";
import { calibration, type CalibrationBin } from "../../metrics/09_calibration.ts";
import type { Label } from "../../metrics/label.ts";
import { fixed, labelText } from "../../text/format.ts";
import { NARROW_CELL, NARROW_TABLE, squareChart } from "./parts.ts";

/** The samples, as they travel into the page. */
export interface CalibrationInput {
  /** The true class of each sample. */
  actual: Label[];
  /** The score of each sample, from 0 to 1. */
  scores: number[];
  /** The class that the scores are for. */
  positive: Label;
}

/** Boldness pushes a score away from one half, and lean towards 1. Neither changes the order. */
function distort(score: number, boldness: number, lean: number): number {
  const odds = (score / (1 - score)) ** boldness * Math.exp(lean);
  return 1 / (1 + 1 / odds);
}

/** The diagram and the figures of the scores, once they are distorted. */
export function calibrationPanel(
  input: CalibrationInput,
  [boldness, lean]: number[],
  draw: Draw,
): { body: Html; text: string } {
  const distorted = { ...input, scores: input.scores.map((one) => distort(one, boldness, lean)) };
  const { bins, ece, brierScore, logLoss } = calibration(distorted);
  const figures = Object.entries({
    "ROC AUC": rocAuc(distorted),
    "ECE": ece,
    "Brier score": brierScore,
    "log loss": logLoss,
  }).map(([name, value]) => [name, fixed(value)]);
  const cell = `${NARROW_CELL};border-bottom:${RULE}`;
  const rows = figures.map(([name, value]) =>
    markup`<tr style="${ROW}"><th scope="row" style="${cell};text-align:left;font-weight:normal">${name}</th><td
    style="${cell};text-align:right"><b data-value="${name}">${value}</b></td></tr>`
  );
  return {
    body: markup`<div style="${ACROSS};gap:8px 20px;margin:8px 0">${
      diagram(bins, `share ${labelText(input.positive)}`, draw)
    }<div style="flex:0 1 220px"><table style="${NARROW_TABLE}"><tbody>${rows}</tbody></table><div
      style="${SMALL};margin-top:6px">For ROC AUC, higher is better. For the others, lower is better. A larger
      dot has more samples. Calibrated scores are close to the dashed line.</div></div></div>`,
    text: `Boldness ${fixed(boldness, 2)}, lean ${fixed(lean, 2)}.\n` +
      `${figures.map((figure) => figure.join(" ")).join(", ")}.`,
  };
}

function diagram(bins: CalibrationBin[], happened: string, draw: Draw): Html {
  const curve = bins.map(({ meanScore, observed }) => [meanScore, observed]);
  const total = bins.reduce((sum, { count }) => sum + count, 0);
  const said = bins.map((bin) => `${fixed(bin.observed, 2)} at ${fixed(bin.meanScore, 2)}`);
  return squareChart(draw, {
    alt: `Reliability diagram. The ${happened} is ${said.join(", ")}.`,
    side: 216,
    axes: ["mean score", happened],
    curve,
    guide: [[0, 0], [1, 1]],
    dots: curve.map((at, i) => ({
      at,
      radius: 2 + 12 * Math.sqrt(bins[i].count / total),
      fill: BLUE,
    })),
  });
}
