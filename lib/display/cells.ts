// The tables of a report. Each cell carries the heading of its column, so a column is one line.
import type { Reading } from "../report/metrics.ts";
import { figure, rangeAt } from "../report/wording.ts";
import { alignColumns, displayWidth, printable } from "../text/format.ts";
import { type Blocks, boxed, inMarkdown, present, type Some } from "./blocks.ts";
import { blue, CELL, grey, markup, ROW, RULE, SMALL, TABLE } from "./html.ts";
import { MadeView, titled } from "./view.ts";

interface Cell {
  heading: string;
  /** A column in which no cell has a text is left out. */
  text: string | false | undefined;
  isWords?: boolean;
}

/** Some cells of a row, or all. Every row of a table has the same headings. */
export type Cells = Some<Cell>;

/** A cell that holds a number, and so ends at the right. */
export function cell(heading: string, text: Cell["text"]): Cells {
  return { heading, text };
}

/** A cell that starts at the left. */
export function words(heading: string, text: Cell["text"]): Cells {
  return { heading, text, isWords: true };
}

/** A figure, and beside it any interval. */
export function measured(heading: string, { value, size, interval, isUndefined }: Reading): Cells {
  const ends = interval && (isUndefined ? "" : rangeAt(interval, size));
  return [cell(heading, figure(value, size, isUndefined)), cell("95% interval", ends)];
}

/** Ready text as cells. The first line has the headings, and the first columns have words. */
export function cellsOf([headings, ...lines]: string[][], wordColumns: number = 1): Cells[] {
  return lines.map((line) =>
    headings.map((heading, i) => ({ heading, text: line[i], isWords: i < wordColumns }))
  );
}

interface Extras {
  title?: string;
  footer?: string;
  /** What a link within a page calls the table. */
  id?: string;
  /** Rows under a rule, which sum up the others. */
  summary?: Cells[];
  /** The heading of a column of shares, which are also drawn as bars. */
  bars?: string;
}

/** A table as a block. Without rows, it is left out. */
export function table(rows: Cells[], extras: Extras = {}): Blocks {
  const { title, footer, id, summary = [] } = extras;
  const [above, below] = [title && `${inMarkdown(title)}:`, footer && inMarkdown(footer)];
  return rows.length > 0 && {
    ...boxed("table", () => tableView(rows, extras), id && markup` id="${id}"`),
    markdown: () => present<string>([above, markdownTable([...rows, ...summary]), below]),
  };
}

/** A table of ready text, its headings first. */
export function textTable(lines: string[][], footer?: string): Blocks {
  return table(cellsOf(lines), { footer });
}

/** The texts of the columns that are in use, their headings first, and which start at the left. */
function laidOut(given: Cells[]): { lines: string[][]; isLeft: (column: number) => boolean } {
  const rows = given.filter(Boolean).map(present<Cell>), [first = []] = rows;
  const used = [...first.keys()].filter((i) =>
    rows.some((row) => typeof row[i]?.text === "string")
  );
  const texts = rows.map((row) => used.map((i) => row[i]?.text || ""));
  const isLeft = (column: number): boolean => Boolean(first[used[column]].isWords);
  return { lines: [used.map((i) => first[i].heading), ...texts], isLeft };
}

/** A table for a terminal or a notebook. */
export function tableView(
  rows: Cells[],
  { title, footer, summary = [], bars }: Extras = {},
): MadeView {
  const { lines, isLeft } = laidOut([...rows, ...summary]), [headings, ...texts] = lines;
  const styles = headings.map((_, i) => `${CELL};text-align:${isLeft(i) ? "left" : "right"}`);
  const head = headings.map((heading, i) =>
    markup`<th scope="col" style="${styles[i]};border-bottom:${RULE}">${heading}</th>`
  );
  const barred = headings.findLastIndex((heading) => heading === bars);
  const body = texts.map((row, place) => {
    const rule = place === rows.length && `;border-top:${RULE}`;
    const cells = row.map((text, i) =>
      markup`<td style="${styles[i]}${rule}${i === barred && bar(text)}">${text}</td>`
    );
    return markup`<tr style="${ROW}">${cells}</tr>`;
  });
  const text = alignColumns(lines.map((row) => row.map(printable)), isLeft).split("\n");
  if (summary.length > 0) text.splice(rows.length + 1, 0, "");
  if (footer) text.push(printable(footer));
  const html = markup`<table style="${TABLE}"><thead style="border:none"><tr
    style="${ROW}">${head}</tr></thead><tbody>${body}</tbody></table>`;
  const below = footer && markup`<div style="${SMALL};margin-top:4px">${footer}</div>`;
  return titled(title, new MadeView(text.join("\n"), markup`${html}${below}`));
}

function bar(share: string): string {
  const end = `${Math.round(Number(share) * 100) || 0}%`;
  return `;background:linear-gradient(90deg,${blue(0.7)} ${end},${grey(0.2)} ${end}) ` +
    "no-repeat right 10px bottom 2px/44px 3px";
}

/** Padded, so that it reads well unrendered too. */
function markdownTable(rows: Cells[]): string {
  const { lines, isLeft } = laidOut(rows), cells = lines.map((row) => row.map(inMarkdown));
  const widths = cells[0].map((_, i) => Math.max(3, ...cells.map((row) => displayWidth(row[i]))));
  const rule = widths.map((width, i) => "-".repeat(width - 1) + (isLeft(i) ? "-" : ":"));
  const pad = (cell: string, i: number): string => {
    const room = " ".repeat(widths[i] - displayWidth(cell));
    return isLeft(i) ? cell + room : room + cell;
  };
  return cells.toSpliced(1, 0, rule).map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}
