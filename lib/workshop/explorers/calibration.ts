import { ACROSS, BLUE, type Html, markup, RULE, SMALL } from "../../display/html.ts";
import { rocAuc } from "../../metrics/06_curves.ts";
import { calibration, type CalibrationBin } from "../../metrics/09_calibration.ts";
import { fixed, labelText } from "../../text/format.ts";
import { type Explorer, narrowTable, squareChart, td, th } from "./parts.ts";
import type { ThresholdInput } from "./threshold.ts";

/** The same samples as the threshold explorer takes. */
export type CalibrationInput = ThresholdInput;

/** Boldness pushes a score away from one half, and lean towards 1. Neither changes the order. */
function distort(score: number, boldness: number, lean: number): number {
  const odds = (score / (1 - score)) ** boldness * Math.exp(lean);
  return 1 / (1 + 1 / odds);
}

/** The reliability diagram and the figures of the scores, once they are distorted. */
export const CALIBRATION: Explorer<CalibrationInput> = {
  name: "calibration",
  sliders: () => [
    { name: "Boldness", min: 0.1, max: 4, step: 0.1, value: 1 },
    { name: "Lean", min: -3, max: 3, step: 0.1, value: 0 },
  ],
  panel(input, [boldness, lean]) {
    const distorted = { ...input, scores: input.scores.map((one) => distort(one, boldness, lean)) };
    const { bins, ece, brierScore, logLoss } = calibration(distorted);
    const figures = Object.entries({
      "ROC AUC": fixed(rocAuc(distorted)),
      "ECE": fixed(ece),
      "Brier score": fixed(brierScore),
      "log loss": fixed(logLoss),
    });
    const rows = figures.map(([name, value]) => [
      th("row", name, `font-size:14px;border-bottom:${RULE}`),
      td(markup`<b data-value="${name}">${value}</b>`, `text-align:right;border-bottom:${RULE}`),
    ]);
    return {
      body: markup`<div style="${ACROSS};gap:8px 20px;margin:8px 0">${diagram(bins, input)}<div
        style="flex:0 1 220px">${
        narrowTable(...rows)
      }<div style="${SMALL};margin-top:6px">For ROC AUC,
        higher is better. For the others, lower is better. A larger dot has more samples. Calibrated
        scores are close to the dashed line.</div></div></div>`,
      text: `Boldness ${fixed(boldness, 2)}, lean ${fixed(lean, 2)}.\n` +
        `${figures.map((figure) => figure.join(" ")).join(", ")}.`,
    };
  },
};

function diagram(bins: CalibrationBin[], { positive, scores }: CalibrationInput): Html {
  const happened = `share ${labelText(positive)}`;
  const curve = bins.map(({ meanScore, observed }) => [meanScore, observed]);
  const said = curve.map(([score, share]) => `${fixed(share, 2)} at ${fixed(score, 2)}`);
  const radii = bins.map(({ count }) => 2 + 12 * Math.sqrt(count / scores.length));
  return squareChart({
    alt: `Reliability diagram. The ${happened} is ${said.join(", ")}.`,
    side: 216,
    axes: ["mean score", happened],
    curve,
    guide: [[0, 0], [1, 1]],
    dots: curve.map((at, i) => ({ at, radius: radii[i], fill: BLUE })),
  });
}
