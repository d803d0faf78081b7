// The explorers as outputs: each checks its input and draws its still picture.
import { type Draw, drawingView } from "../../display/drawing.ts";
import { type Content, Html, markup, SMALL, svgImage } from "../../display/html.ts";
import { MadeView, type View } from "../../display/view.ts";
import { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { calibration } from "../../metrics/09_calibration.ts";
import { formatAmount } from "../../text/format.ts";
import { SCRIPT } from "./_bundle.ts";
import { type AveragesInput, averagesPanel, layout, matrixTable } from "./averages.ts";
import { type CalibrationInput, calibrationPanel } from "./calibration.ts";
import { type GroupsInput, groupsPanel } from "./groups.ts";
import { type ScreeningInput, screeningPanel } from "./screening.ts";
import { STRIP, type ThresholdInput, thresholdPanel } from "./threshold.ts";

const MOST_DOTS = 2000, MOST_SAMPLES = 5000;

/** What an explorer's output is made of. */
interface ExplorerParts {
  /** The name that page.ts gives to `mountEach`. */
  name: string;
  /** Travels into the page as JSON. */
  input: object;
  /** For a terminal. */
  text: string;
  /** For wherever scripts may not run. */
  still: Content;
}

const asImage: Draw = (...parts) => drawingView(...parts).body;

/** The still picture, and a script that replaces it wherever scripts may run. */
function explorer({ name, input, text, still }: ExplorerParts): View {
  return new MadeView(
    text,
    markup`<div data-explorer="${name}" data-input="${JSON.stringify(input)}">${still}<div
      style="${SMALL};margin-top:6px">This is only a picture. Run the cell to make it
      interactive.</div></div><script>${new Html(SCRIPT)}</script>`,
  );
}

/** Edit a matrix, or grow its first class: micro, macro and weighted move apart. */
// deno-lint-ignore require-await
export async function averagesExplorer({ counts, labels }: AveragesInput): Promise<View> {
  const cm = ConfusionMatrix.fromCounts(counts, { labels });
  const { averages, classes, text } = averagesPanel(cm, "F1");
  const matrix = matrixTable(labels, (i, j) => markup`${formatAmount(counts[i][j])}`);
  return explorer({
    name: "averages",
    input: { counts, labels },
    text: `${cm}\n\n${text}`,
    still: layout(averages, matrix, classes),
  });
}

/** Drag the threshold across the samples: the matrix, the formulas and both curves follow. */
// deno-lint-ignore require-await
export async function thresholdExplorer(
  { actual, scores, positive }: ThresholdInput,
): Promise<View> {
  const drawAt = thresholdPanel(
    { actual, scores, positive },
    asImage,
  );
  if (scores.length > MOST_DOTS || scores.some((score) => score < 0 || score > 1)) {
    throw new RangeError(
      `thresholdExplorer: draws up to ${MOST_DOTS} samples, with scores from 0 to 1. ` +
        "For others, show rocCurve(input) or thresholdSweep(input).",
    );
  }
  const { samples, results, text } = drawAt(0.5);
  const input = { actual: Array.from(actual), scores: Array.from(scores), positive };
  const size = `width:${STRIP.widest}px;height:${STRIP.height}px`;
  const picture = svgImage(
    samples.markup,
    `${scores.length} samples by score. Threshold 0.50.`,
    size,
  );
  return explorer({
    name: "threshold",
    input,
    text,
    still: [markup`<div>${picture}</div>`, results],
  });
}

/** Make scores bolder, or lean them to one side: the diagram follows, and ROC AUC does not. */
export function calibrationExplorer({ actual, scores, positive }: CalibrationInput): View {
  calibration({ actual, scores, positive }); // refuses what are no probabilities
  if (scores.length > MOST_SAMPLES) {
    throw new RangeError(
      `calibrationExplorer: draws up to ${MOST_SAMPLES} samples. For more, show calibration(input).`,
    );
  }
  // Kept off 0 and 1, where the boldest scores would become equal and so lose their order.
  const inside = (score: number): number => Math.min(0.999, Math.max(0.001, score));
  const input = { actual: Array.from(actual), scores: Array.from(scores, inside), positive };
  const { body, text } = calibrationPanel(input, [1, 0], asImage);
  return explorer({ name: "calibration", input, text, still: body });
}

/** Give each of two groups its own threshold, and try to level three rates at once. */
export function groupsExplorer({ baseRates, skill }: GroupsInput): View {
  const shares = Object.values(baseRates ?? {});
  const isShare = (value: unknown): boolean =>
    typeof value === "number" && value >= 0 && value <= 1;
  if (
    shares.length !== 2 || ![...shares, skill].every(isShare) || shares.some((s) => s % 1 === 0)
  ) {
    throw new RangeError(
      "groupsExplorer: needs two base rates between 0 and 1, and a skill from 0 to 1, as in " +
        "{ baseRates: { north: 0.5, south: 0.25 }, skill: 0.8 }.",
    );
  }
  const input = { baseRates, skill };
  const { body, text } = groupsPanel(input, [0.5, 0.5], asImage);
  return explorer({ name: "groups", input, text, still: body });
}

/** Sort 1,000 people into the four cells, by an illness's prevalence and a test's two rates. */
export function screeningExplorer(
  { prevalencePercent, sensitivityPercent, specificityPercent }: ScreeningInput,
): View {
  const input = { prevalencePercent, sensitivityPercent, specificityPercent };
  for (const [name, value] of Object.entries(input)) {
    if (typeof value === "number" && value >= 0 && value <= 100) continue;
    throw new RangeError(`screeningExplorer: ${name} must be a number from 0 to 100.`);
  }
  const { body, text } = screeningPanel(Object.values(input), asImage);
  return explorer({ name: "screening", input, text, still: body });
}
