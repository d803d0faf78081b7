// A whole report as a file, in each format.
import type { ComparisonReport } from "../report/compare.ts";
import { isComparison, opened, type Result } from "../report/evaluate.ts";
import type { Evaluation, GroupedEvaluation, TagEvaluation } from "../report/evaluation.ts";
import { csvOf, figuresCsvOf, jsonOf } from "../report/json_and_csv.ts";
import { describe, printable } from "../text/format.ts";
import { inMarkdown, together, viewOf } from "./blocks.ts";
import { pageOf } from "./page.ts";
import { sectionsOf } from "./sections.ts";

/** A form in which a report is written. */
export type Format = "text" | "json" | "markdown" | "csv" | "figures" | "html";

type Pieces = Iterable<string>;

const WRITERS: Record<Format, (result: Result, title: string) => Pieces | Promise<Pieces>> = {
  text: async (result) => [(await viewOf(sectionsOf(result), "text")).text, "\n"],
  json: jsonOf,
  markdown: (result, title) => {
    const paragraphs = [`# ${inMarkdown(title)}`, ...together(sectionsOf(result)).markdown()];
    return [paragraphs.join("\n\n"), "\n"];
  },
  csv: csvOf,
  html: (result, title) => pageOf(title, sectionsOf(result)),
  figures: figuresCsvOf,
};

export const FORMATS = Object.keys(WRITERS);

/**
 * Writes the result of `evaluate` or `compareModels` as the command's `--format` does: as Markdown,
 * as an HTML page that needs no other file, or in another format. `name` says in the title what was
 * judged.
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
export async function documentOf(result: Result, format: Format, name: string): Promise<Pieces> {
  const title = `${isComparison(result) ? "Comparison" : "Report"} on ${printable(name)}`;
  return await WRITERS[format](result, title);
}
