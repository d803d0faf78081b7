import { caption, drawing, px } from "../../display/drawing.ts";
import { BLUE, type Html, markup, ORANGE, SMALL } from "../../display/html.ts";
import { fixed } from "../../text/format.ts";
import type { Explorer } from "./parts.ts";

/** An illness and a test for it. Each figure is a percentage, from 0 to 100. */
export interface ScreeningInput {
  /** How many of all people are ill. */
  prevalencePercent: number;
  /** How many of the ill people get a positive result. */
  sensitivityPercent: number;
  /** How many of the healthy people get a negative result. */
  specificityPercent: number;
}

const PEOPLE = 1000, DOTS_IN_ROW = 20, DOT = 7, COLUMN = 150, HEADING = 40;
const CELLS = ["true positive", "false negative", "false positive", "true negative"];

/** 1,000 people in the four cells, and what a result means for them. */
export const SCREENING: Explorer<ScreeningInput> = {
  name: "screening",
  sliders: (input) =>
    Object.values(input).map((value, i) => ({
      name: ["Prevalence", "Sensitivity", "Specificity"][i],
      min: 0,
      // Most happens where the illness is rare, so its slider has finer steps.
      max: i === 0 && value <= 50 ? 50 : 100,
      step: i === 0 || value % 1 !== 0 ? 0.1 : 1,
      value,
    })),
  written: (percent) => `${percent}%`,
  panel(_, percents) {
    const [prevalence, sensitivity, specificity] = percents.map((percent) => percent / 100);
    const inCells = (ill: number, whole = (count: number): number => count): number[] => {
      const tp = whole(ill * sensitivity), tn = whole((PEOPLE - ill) * specificity);
      return [tp, ill - tp, PEOPLE - ill - tn, tn];
    };
    // The figures come from exact counts, since one dot more or less changes much for a rare illness.
    const [tp, fn, fp, tn] = inCells(PEOPLE * prevalence);
    const figures = [
      ["Positive results that are right", percentage(tp / (tp + fp))],
      ["Negative results that are right", percentage(tn / (tn + fn))],
      ["All results that are right", percentage((tp + tn) / PEOPLE)],
    ];
    const lines = figures.map(([name, value]) =>
      markup`<div>${name}: <b data-value="${name}">${value}</b></div>`
    );
    const { picture, alt } = dotsOf(inCells(Math.round(PEOPLE * prevalence), Math.round));
    return {
      body: markup`<div style="margin:8px 0;line-height:1.5">${lines}</div><div>${picture}</div><div
        style="${SMALL}">One dot is one person. The dots are rounded to whole people, and the
        percentages use the exact counts.</div>`,
      text: [alt, ...figures.map((figure) => `${figure.join(": ")}.`)].join("\n"),
    };
  },
};

function percentage(share: number): string {
  return Number.isNaN(share) ? "there are none" : `${fixed(100 * share, 1)}%`;
}

function dotsOf(counts: number[]): { picture: Html; alt: string } {
  const named = counts.map((count, i) => `${count} ${CELLS[i]}${count === 1 ? "" : "s"}`);
  const alt = `1,000 people as dots: ${named.join(", ")}.`;
  const heightOf = (count: number): number => Math.ceil(count / DOTS_IN_ROW) * DOT;
  const cells = counts.map((count, i) => {
    const left = 5 + i % 2 * COLUMN;
    const top = 26 + (i < 2 ? 0 : HEADING + 8 + heightOf(Math.max(counts[0], counts[1])));
    const dots = Array.from({ length: count }, (_, n) => {
      const [x, y] = [n % DOTS_IN_ROW, Math.floor(n / DOTS_IN_ROW)].map((at) => (at + 0.5) * DOT);
      return `M${px(left + x)} ${px(top + HEADING + y)}h0`;
    });
    return markup`<path d="M${left} ${top}h${DOTS_IN_ROW * DOT}" stroke="#bbb"/>${[
      caption(left, top + 17, i < 2 ? "Ill:" : "Healthy:", "start"),
      caption(left, top + 33, named[i], "start"),
    ]}<path d="${dots.join("")}" stroke="${i < 2 ? ORANGE : BLUE}" stroke-width="${DOT - 1.5}"
      stroke-linecap="round"/>`;
  });
  const picture = drawing(2 * COLUMN, 2 * HEADING + heightOf(PEOPLE) + 46, alt, [
    markup`<rect width="${COLUMN}" height="100%" rx="6" fill="#fdf3d8"/><g font-weight="bold">${
      ["Positive", "Negative"].map((name, i) => caption((i + 0.5) * COLUMN, 18, `${name} result`))
    }</g>`,
    cells,
  ]);
  return { picture, alt };
}
