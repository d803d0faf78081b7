// The explorers as outputs: each checks its input and draws its still picture.
import { Html, markup, SMALL, svgImage } from "../../display/html.ts";
import { MadeView, type View } from "../../display/view.ts";
import { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { rocCurve } from "../../metrics/06_curves.ts";
import { calibration } from "../../metrics/09_calibration.ts";
import { formatAmount } from "../../text/format.ts";
import { SCRIPT } from "./_bundle.ts";
import { type AveragesInput, averagesPanel, layout } from "./averages.ts";
import { CALIBRATION, type CalibrationInput } from "./calibration.ts";
import { GROUPS, type GroupsInput } from "./groups.ts";
import type { Explorer, Panel } from "./parts.ts";
import { SCREENING, type ScreeningInput } from "./screening.ts";
import { THRESHOLD, type ThresholdInput } from "./threshold.ts";

const MOST_DOTS = 2000, MOST_SAMPLES = 5000;

/** The still picture, and a script that replaces it wherever scripts may run. `input` goes as JSON. */
function viewOf(name: string, input: unknown, { strip, body, text }: Panel): View {
  const still = withImages(markup`${strip && markup`<div>${strip}</div>`}${body}`);
  return new MadeView(
    text,
    markup`<div data-explorer="${name}" data-input="${JSON.stringify(input)}">${still}<div
      style="${SMALL};margin-top:6px">This is only a picture. Run the cell to make it
      interactive.</div></div><script>${new Html(SCRIPT)}</script>`,
  );
}

/** A stored notebook drops inline SVG, so each picture becomes an image of the same size. */
function withImages({ markup }: Html): Html {
  const picture = /<svg [^>]*aria-label="(.*?)"[^>]*style="(.*?)".*?<\/svg>(?=<\/div>)/gs;
  return new Html(
    markup.replace(picture, (svg, alt, size) => `${svgImage(svg, new Html(alt), size)}`),
  );
}

function atStart<Input>({ name, sliders, panel }: Explorer<Input>, input: Input): View {
  return viewOf(name, input, panel(input, sliders(input).map(({ value }) => value)));
}

/** An explorer counts each sample once, so with weights or counts its figures would be wrong. */
function unweighted<Input extends object>(explorer: string, input: Input, instead: string): Input {
  const given = ["weights", "frequencies"].find((name) => Reflect.get(input, name) !== undefined);
  if (given === undefined) return input;
  throw new RangeError(
    `${explorer}: counts each sample once, so it takes no ${given}. Show ${instead}(input) instead.`,
  );
}

/** Edit a matrix, or grow its first class: micro, macro and weighted move apart. */
// deno-lint-ignore require-await
export async function averagesExplorer({ counts, labels }: AveragesInput): Promise<View> {
  const cm = ConfusionMatrix.fromCounts(counts, { labels });
  const panel = averagesPanel(cm, "F1");
  const body = layout(labels, (i, j) => formatAmount(counts[i][j]), panel);
  return viewOf("averages", { counts, labels }, { body, text: `${cm}\n\n${panel.text}` });
}

/** Drag the threshold across the samples: the matrix, the formulas and both curves follow. */
// deno-lint-ignore require-await
export async function thresholdExplorer(input: ThresholdInput): Promise<View> {
  const { actual, scores, positive } = unweighted("thresholdExplorer", input, "rocCurve");
  rocCurve({ actual, scores, positive }); // refuses what has no curve
  if (scores.length > MOST_DOTS || scores.some((score) => score < 0 || score > 1)) {
    throw new RangeError(
      `thresholdExplorer: draws up to ${MOST_DOTS} samples, with scores from 0 to 1. ` +
        "For others, show rocCurve(input) or thresholdSweep(input).",
    );
  }
  return atStart(THRESHOLD, { actual: Array.from(actual), scores: Array.from(scores), positive });
}

/** Make scores bolder, or lean them to one side: the diagram follows, and ROC AUC does not. */
export function calibrationExplorer(input: CalibrationInput): View {
  const { actual, scores, positive } = unweighted("calibrationExplorer", input, "calibration");
  calibration({ actual, scores, positive }); // refuses what are no probabilities
  if (scores.length > MOST_SAMPLES) {
    throw new RangeError(
      `calibrationExplorer: draws up to ${MOST_SAMPLES} samples. For more, show calibration(input).`,
    );
  }
  // Kept off 0 and 1, where the boldest scores would become equal and so lose their order.
  const inside = (score: number): number => Math.min(0.999, Math.max(0.001, score));
  const samples = { actual: Array.from(actual), scores: Array.from(scores, inside), positive };
  return atStart(CALIBRATION, samples);
}

/** Give each of two groups its own threshold, and try to level three rates at once. */
export function groupsExplorer({ baseRates, skill }: GroupsInput): View {
  const shares = Object.values(baseRates ?? {});
  const isShare = (value: unknown): boolean =>
    typeof value === "number" && value >= 0 && value <= 1;
  const areTwo = shares.length === 2 && shares.every((share) => isShare(share) && share % 1 > 0);
  if (!areTwo || !isShare(skill)) {
    throw new RangeError(
      "groupsExplorer: needs two base rates between 0 and 1, and a skill from 0 to 1, as in " +
        "{ baseRates: { north: 0.5, south: 0.25 }, skill: 0.8 }.",
    );
  }
  return atStart(GROUPS, { baseRates, skill });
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
  return atStart(SCREENING, input);
}
