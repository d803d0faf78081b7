// Homework as files: a question bank for Moodle, or worksheets and their answer key.
import { type Content, Html, markup } from "../../lib/display/html.ts";
import { rounded, storyView, TOLERANCE, type Variant } from "../../lib/workshop/practice.ts";
import { exerciseEntry } from "./catalogue.ts";
import type { Order } from "./questions.ts";

export interface Homework extends Order {
  /** Each has at most `count` variants, which all differ. */
  questions: { lesson: string; variants: Variant[] }[];
}

export type Kind = keyof typeof FILES;

/** What writes each kind of file. */
export const FILES = {
  "question bank": moodleXml,
  "worksheets": worksheets,
  "answer key": answerKey,
};

/** Says what a file is. Students do not get the seed, as the answers follow from it. */
export function signature(kind: Kind, seed: number): string {
  return `<!-- Confusion Lab ${kind}${kind === "worksheets" ? "" : `, seed ${seed}`} -->`;
}

const lines = (items: Content[]): Content[] => items.map((item) => [item, "\n"]);

/** In the form that Moodle's question/format/xml/format.php reads. */
function moodleXml({ questions, seed }: Homework): string {
  // HTML is escaped a second time, as it stands inside XML.
  const text = (tag: string, html: Html): Html =>
    markup`<${tag} format="html"><text>${html.markup}</text></${tag}>`;
  // Moodle takes the first answer that is within its tolerance, which is absolute.
  const answer = (value: number, percent: number, feedback: string): Html =>
    markup`<answer fraction="${percent}"><text>${Number(value.toFixed(6))}</text>${
      text("feedback", markup`<p>${feedback}</p>`)
    }<tolerance>${TOLERANCE}</tolerance></answer>`;
  // One slash ends a category's name, two stand for a slash, and anything like a tag is removed.
  const named = (name: string): string => name.replaceAll("/", " // ").replaceAll("<", "‹");

  const entries = questions.flatMap(({ lesson, variants }) => [
    markup`<question type="category"><category><text>Confusion Lab/${named(lesson)}/${
      named(variants[0].name)
    }</text></category></question>`,
    ...variants.map((variant, i) =>
      markup`<question type="numerical">${
        lines([
          markup`<name><text>${variant.name} ${i + 1}</text></name>`,
          text("questiontext", storyView(variant).body),
          text("generalfeedback", markup`<p>${variant.working}</p>`),
          answer(variant.solution, 100, "Correct."),
          ...variant.mistakes.map((mistake) => answer(mistake.answer, 0, mistake.diagnosis)),
        ])
      }<defaultgrade>1</defaultgrade></question>`
    ),
  ]);
  const head = `<?xml version="1.0" encoding="UTF-8"?>\n${signature("question bank", seed)}`;
  return `${head}\n<quiz>\n${markup`${lines(entries)}`}</quiz>\n`;
}

/** Each sheet starts a page. Its number is on every question, as pages get separated. */
function worksheets(homework: Homework): string {
  const sheets = sheetsOf(homework).map((variants, sheet) =>
    markup`<section class="sheet"><h1>Worksheet ${sheet + 1}</h1>
      <p class="line">Name:</p>${
      variants.map((variant, i) =>
        markup`<article><h2>Question ${i + 1} <small>Worksheet ${sheet + 1}</small></h2>
          ${storyView(variant).body}<p class="line answer">Answer:</p></article>`
      )
    }</section>`
  );
  return page("worksheets", homework.seed, sheets);
}

function answerKey(homework: Homework): string {
  const row = (variant: Variant, i: number): Html => {
    const { name, form, solution, mistakes, working } = variant;
    const words = exerciseEntry(variant).mistakes;
    const short = (value: number): string => rounded(value, "number").replace(/\.00$/, "");
    const passing = [-TOLERANCE, TOLERANCE].map((step) => rounded(solution + step / 2, form));
    const other = passing.find((one) => one !== rounded(solution, form));
    return markup`<tr><th scope="row">${i + 1}. ${name}</th>
      <td><b>${rounded(solution, form)}</b>${other && markup`<br>(or&nbsp;${other})`}</td>
      <td>${working}</td>
      <td>${
      mistakes.map(({ answer }, m) => markup`<div><b>${short(answer)}:</b> ${words[m]}</div>`)
    }</td></tr>`;
  };
  const sheets = sheetsOf(homework).map((variants, sheet) =>
    markup`<section class="key"><h2>Worksheet ${sheet + 1}</h2><table><thead><tr><th>Question</th>
      <th>Answer</th><th>Worked solution</th><th>Known mistakes</th></tr></thead>${
      variants.map(row)
    }</table></section>`
  );
  const title = markup`<h1>Answer key</h1><p>Drawn with --seed ${homework.seed}.</p>`;
  return page("answer key", homework.seed, [title, ...sheets]);
}

function sheetsOf({ questions, count }: Homework): Variant[][] {
  return Array.from(
    { length: count },
    (_, sheet) => questions.map(({ variants }) => variants[sheet % variants.length]),
  );
}

const STYLE = `@page { margin: 18mm }
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 175mm; margin: auto }
h1 { font-size: 16pt } h2 { font-size: 12pt; margin-bottom: 0; break-after: avoid }
small { float: right; font-weight: normal }
article, tr { break-inside: avoid }
.sheet + .sheet { break-before: page }
.line { border-bottom: 1px solid; width: 100mm; margin: 6mm 0 } .answer { margin-top: 14mm; width: 60mm }
.key table { border-collapse: collapse; font-size: 9pt; width: 100% }
.key td:last-child { width: 42% }
.key td, .key th { border: 1px solid #999; padding: 3px 6px; text-align: left; vertical-align: top }`;

function page(kind: Kind, seed: number, parts: Html[]): string {
  return `<!DOCTYPE html>\n${signature(kind, seed)}\n${markup`<html lang="en"><head>
    <meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Confusion Lab ${kind}</title><style>${new Html(STYLE)}</style></head>
    <body>${lines(parts)}</body></html>`}\n`;
}
