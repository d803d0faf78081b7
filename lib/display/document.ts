// A whole report as a file, in each format.
import { NO_ANSWER_LABEL } from "../metrics/label.ts";
import type { Block, Section } from "../report/blocks.ts";
import type { ComparisonReport } from "../report/compare.ts";
import { type Evaluation, isComparison, opened, type Result } from "../report/evaluate.ts";
import type { GroupedEvaluation } from "../report/sections/groups.ts";
import type { TagEvaluation } from "../report/sections/tags.ts";
import { csvOf, figuresCsvOf, jsonOf } from "../report/json_and_csv.ts";
import { sectionsOf } from "../report/sections.ts";
import { describe, displayWidth, formatAmount, labelText, printable } from "../text/format.ts";
import { sectionsView } from "./blocks.ts";
import { describePlot } from "./curves.ts";
import { axisNames } from "./matrix.ts";
import { pageOf } from "./page.ts";

/** A form in which a report is written. */
export type Format = "text" | "json" | "markdown" | "csv" | "figures" | "html";

const FORMATS: Format[] = ["text", "json", "markdown", "csv", "figures", "html"];

/**
 * Writes the result of `evaluate` or `compareModels` as the command's `--format` does: as Markdown, as an HTML page
 * that needs no other file, or in another format. `name` says in the title what was judged.
 *
 * @example
 * ```ts
 * import { assertStringIncludes } from "@std/assert";
 * import { confusionMatrix, evaluate } from "@confusion/lab";
 * import { formatReport } from "@confusion/lab/display";
 *
 * const matrix = confusionMatrix({ actual: [1, 1, 0, 0], predicted: [1, 0, 0, 0] });
 * assertStringIncludes(await formatReport(evaluate({ matrix }), "markdown", "v2"), "# Report on v2");
 * ```
 */
export async function formatReport(
  result: Evaluation | GroupedEvaluation | TagEvaluation | ComparisonReport,
  format: Format,
  name = "the predictions",
): Promise<string> {
  if (!FORMATS.includes(format)) {
    throw new RangeError(
      `formatReport: the format must be one of ${FORMATS.join(", ")}, but is ${describe(format)}.`,
    );
  }
  const whole = opened(Object(result));
  if (!("notes" in whole)) {
    throw new TypeError("formatReport: needs the result of evaluate(...), and then a format.");
  }
  return [...await documentOf(whole, format, name)].join("");
}

/**
 * A whole report or comparison as a file's text, in pieces that are made as they are read. `name`
 * is what was judged, for the title. This needs nothing of Deno, and so runs in a browser too.
 */
export async function documentOf(
  result: Result,
  format: Format,
  name: string,
): Promise<Iterable<string>> {
  const title = `${isComparison(result) ? "Comparison" : "Report"} on ${printable(name)}`;
  switch (format) {
    case "json":
      return jsonOf(result);
    case "csv":
      return csvOf(result);
    case "figures":
      return figuresCsvOf(result);
    case "text":
      return [(await sectionsView(sectionsOf(result), "text")).text, "\n"];
    case "markdown":
      return [markdownOf(title, sectionsOf(result)), "\n"];
    case "html":
      return [await pageOf(title, sectionsOf(result, { hasWorking: true })), "\n"];
  }
}

/** Sections as GitHub-flavoured Markdown. */
function markdownOf(title: string, sections: Section[]): string {
  const parts = sections.flatMap(({ title, blocks }) => {
    const drawn = blocks.flatMap(draw);
    return drawn.length > 0 && title !== undefined ? [`## ${escape(title)}`, ...drawn] : drawn;
  });
  return [`# ${escape(title)}`, ...parts].join("\n\n");
}

function draw(block: Block): string[] {
  switch (block.kind) {
    case "paragraph": {
      const lines = block.text.split("\n").map(escape);
      const isSetOff = block.tone === "inform" || block.tone === "caution";
      return isSetOff ? [lines.map((line) => `> ${line}`).join("\n>\n")] : lines;
    }
    case "table": {
      const { title, rows, words, footer } = block;
      return [
        ...title ? [`${escape(title)}:`] : [],
        table(rows, words),
        ...footer ? [escape(footer)] : [],
      ];
    }
    case "matrix": {
      const { counts, labels, positive } = block, { rows, columns } = axisNames(labels);
      const cells = counts.map((row, i) => [rows[i], ...row.map(formatAmount)])
        .filter((_, i) => labels[i] !== NO_ANSWER_LABEL || counts[i].some(Boolean));
      return [
        table([["actual ↓ predicted →", ...columns], ...cells]),
        ...positive === undefined ? [] : [escape(`The positive class is ${labelText(positive)}.`)],
      ];
    }
    case "plot":
      return [escape(describePlot(block))];
    case "chart":
      return [];
    case "working":
      return [String(block.explanation).replace(/^/gm, "    ")];
    case "row":
      return block.blocks.flatMap(draw);
    case "fold":
      if (block.only?.includes("markdown") === false) return [];
      return [`### ${escape(block.title)}`, ...block.blocks.flatMap(draw)];
  }
}

/** Padded, so that it reads well unrendered too. */
function table(rows: string[][], words: number[] = [0]): string {
  const cells = rows.map((row) => row.map(escape));
  const widths = cells[0].map((_, i) => Math.max(3, ...cells.map((row) => displayWidth(row[i]))));
  const rule = widths.map((width, i) => "-".repeat(width - 1) + (words.includes(i) ? "-" : ":"));
  const pad = (cell: string, i: number): string => {
    const room = " ".repeat(widths[i] - displayWidth(cell));
    return words.includes(i) ? cell + room : room + cell;
  };
  return [cells[0], rule, ...cells.slice(1)].map((row) => `| ${row.map(pad).join(" | ")} |`)
    .join("\n");
}

/** Text that stays text: no emphasis, link, address, emoji, formula, HTML or end of a cell. */
function escape(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]|~$#@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\S)|(?<=www)\./gi, "\\$&")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
