// The lessons' drawings that are no plots.
import { caption, drawingView, px } from "../display/drawing.ts";
import { BLUE, type Html, markup, ORANGE } from "../display/html.ts";
import { sideBySide, stack, type View } from "../display/view.ts";
import { type ConfusionMatrix, outcomeOfCell, type Outcomes } from "../metrics/01_matrix.ts";
import { outcomes } from "../metrics/02_rates.ts";
import type { Label } from "../metrics/label.ts";
import { displayWidth, formatAmount, labelText, printable } from "../text/format.ts";

const HEIGHT_OF_ALL = 170, GAP = 32, TOP = 48, BAR = 10, LEFT = 8;
/** The width of a digit in a wide font, such as Verdana or DejaVu Sans. */
const DIGIT = 8.3;

/** How samples split by their true class, and again by the model's answer, into the four cells. */
export function flowDiagram(
  cm: ConfusionMatrix,
  { positive, cellNames }: { positive: Label; cellNames: Record<keyof Outcomes, string> },
): View {
  const counts = outcomes(cm, { positive });
  const height = (count: number): number => count / cm.total * HEIGHT_OF_ALL;
  const others = cm.labels.filter((label) => label !== positive);
  const branches = ([["tp", "fn"], ["fp", "tn"]] as const).map((kinds, i) => {
    const support = counts[kinds[0]] + counts[kinds[1]];
    return { kinds, support, name: `${formatAmount(support)} ${nameOf(i ? others : [positive])}` };
  });
  const all = `${formatAmount(cm.total)} samples`;
  // As narrow as its words allow, since a phone shrinks the words with the drawing.
  const widestName = Math.max(...branches.map(({ name }) => widthOf(name)));
  const truthX = Math.max(widthOf(all) + 72, widestName + LEFT + BAR + 16);
  const cellX = truthX + 90, wordsX = cellX + BAR + 8;
  const shapes: Html[] = [], texts: Html[] = [], sentences: string[] = [];
  let fromY = TOP + 1.5 * GAP, truthY = TOP + GAP / 2, cellY = TOP;
  shapes.push(bar(LEFT, fromY, HEIGHT_OF_ALL, "#555"));

  for (const { kinds, support, name } of branches) {
    shapes.push(band([LEFT, fromY], [truthX, truthY], height(support), "#999", "#555"));
    texts.push(caption(truthX - 8, truthY + height(support) / 2 + 4, name, "end"));
    fromY += height(support);
    for (const kind of kinds) {
      const size = height(counts[kind]), colour = kind.startsWith("t") ? BLUE : ORANGE;
      const count = `${kind.toUpperCase()} = ${formatAmount(counts[kind])}`;
      const meaning = printable(cellNames[kind]);
      shapes.push(band([truthX, truthY], [cellX, cellY], size, colour));
      texts.push(
        caption(wordsX, cellY + size / 2 - 3, count, "start"),
        caption(wordsX, cellY + size / 2 + 12, meaning, "start"),
      );
      sentences.push(`${count}: ${meaning}`);
      truthY += size;
      cellY += size + GAP;
    }
    truthY += 2 * GAP;
  }
  const headings = markup`<g font-weight="bold">${[
    caption(LEFT, 22, all, "start"),
    caption(truthX + BAR / 2, 22, "What is true?"),
    caption(cellX, 22, "What did the model say?", "start"),
  ]}</g>`;
  const meanings = Object.values(cellNames).map((name) => widthOf(printable(name)));
  return drawingView(
    Math.max(cellX + 192, wordsX + Math.max(...meanings) + 8),
    TOP + HEIGHT_OF_ALL + 4 * GAP,
    `Flow of ${all} into the four cells. ${sentences.join("; ")}.`,
    markup`<g font-size="13">${[shapes, texts, headings]}</g>`,
  );
}

/** What follows a count: "14 female", but "14 of class 1", since "14 1" reads as one number. */
function nameOf(labels: readonly Label[]): string {
  const names = labels.map(labelText).join(", ");
  return /^-?\d/.test(names) ? `of class ${names}` : names;
}

function widthOf(text: string): number {
  return Math.ceil(DIGIT * displayWidth(text));
}

function bar(x: number, y: number, height: number, colour: string): Html {
  return markup`<rect x="${x}" y="${px(y)}" width="${BAR}" height="${px(height)}"
    fill="${colour}"/>`;
}

/** A curved band from one bar, and the bar in which it ends. */
function band(from: number[], to: number[], height: number, colour: string, end = colour): Html {
  const [left, right] = [from[0] + BAR, to[0]], middle = (left + right) / 2;
  const [a, b, c, d] = [from[1], to[1], to[1] + height, from[1] + height].map(px);
  return markup`<path d="M${left},${a} C${middle},${a} ${middle},${b} ${right},${b} V${c}
    C${middle},${c} ${middle},${d} ${left},${d} Z" fill="${colour}"
    fill-opacity="0.3"/>${bar(right, to[1], height, end)}`;
}

/** Images, each as rows of 0s and 1s. */
export type Masks = readonly (readonly (readonly number[])[])[];

const SIDE = 96, STEP = 104;
const EMPTY = "#eeeeee";
/** Far apart in lightness too, so that they differ in print and for the colour-blind. */
const COLOURS: Record<string, string> = { tp: BLUE, fp: "#f0b000", fn: "#111111", tn: EMPTY };
const MEANINGS = { tp: "TP: found", fp: "FP: added", fn: "FN: missed", tn: "TN: background" };

/** Masks of 0s and 1s: the truth, the prediction, and each pixel's outcome. */
export function maskPictures({ actual, predicted }: { actual: Masks; predicted: Masks }): View {
  const pictures = actual.map((truth, image) => {
    const answer = predicted[image];
    const kinds = truth.map((row, i) => row.map((on, j) => outcomeOfCell(on, answer[i][j], 1)));
    const { tp = [], fp = [], fn = [] } = Object.groupBy(kinds.flat(), (kind) => kind);
    const plain = (mask: Masks[0]): string[][] =>
      mask.map((row) => row.map((on) => on ? "#666666" : EMPTY));
    const layers = Object.entries({
      actual: plain(truth),
      predicted: plain(answer),
      outcome: kinds.map((row) => row.map((kind) => COLOURS[kind])),
    });
    const alt =
      `Masks of image ${image}: ${tp.length} pixels found, ${fp.length} added, ${fn.length} missed.`;
    return drawingView(LEFT + 3 * STEP, SIDE + 46, alt, [
      markup`<g font-weight="bold">${caption(LEFT, 17, `image ${image}`, "start")}</g>`,
      layers.map(([name, layer], i) => [
        pixels(LEFT + i * STEP, 24, layer),
        caption(LEFT + i * STEP + SIDE / 2, SIDE + 39, name),
      ]),
    ]);
  });
  const key = Object.entries(MEANINGS).map(([kind, meaning], i) => {
    const [x, y] = [LEFT + i % 2 * 1.5 * STEP, i < 2 ? 8 : 28];
    return markup`<rect x="${x}" y="${y}" width="12" height="12" stroke="#999"
      fill="${COLOURS[kind]}"/>${caption(x + 18, y + 10, meaning, "start")}`;
  });
  const alt = "In the outcomes, found pixels are blue, added ones yellow, and missed ones black.";
  return stack(sideBySide(...pictures), drawingView(LEFT + 3 * STEP, 48, alt, key));
}

/** One path for each colour keeps the picture small. */
function pixels(x: number, y: number, colours: string[][]): Html {
  const paths = [...new Set(colours.flat())].filter((colour) => colour !== EMPTY).map((colour) => {
    const squares = colours.flatMap((row, i) =>
      row.map((one, j) => one === colour ? `M${j} ${i}h1v1h-1z` : "")
    );
    return markup`<path fill="${colour}" d="${squares.join("")}"/>`;
  });
  const scale = +(SIDE / Math.max(colours.length, colours[0].length)).toFixed(4);
  return markup`<g transform="translate(${x} ${y}) scale(${scale})" shape-rendering="crispEdges"><rect
    width="${colours[0].length}" height="${colours.length}" fill="${EMPTY}"/>${paths}</g>`;
}
