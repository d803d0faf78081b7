/// <reference lib="dom" />
// What the page makes of the top of a file: its columns' names and parts, and a table of it.
import type { Preview } from "../../../lib/data/predictions/preview.ts";
import { element } from "../learner/dom.ts";
import type { Choice } from "./fields.ts";
import { CONTROLS, fileOf, isColumn, type Options } from "./options.ts";

const MOST_SHOWN = 40;

/** Each column by its name, or by its number where the name would not tell which it is. */
export function columnChoices({ columns }: Preview): Choice[] {
  const copies = Map.groupBy(columns, (name) => name);
  return columns.map((name, i) =>
    name !== "" && copies.get(name)!.length === 1
      ? [name, name]
      : [String(i + 1), `${name} (column ${i + 1})`.trim()]
  );
}

/** The columns that the reader will take, unless the user has given them a part. */
export function guessedColumns(preview: Preview, options: Options): Options {
  const { actual, predicted, score, scores } = options, columns = columnChoices(preview);
  const guesses = Object.entries(preview.guessed)
    .map(([role, column]) => [role, columns[column!]?.[0]])
    .filter(([role]) => role === "actual" || !(score ?? scores))
    .filter(([, name]) => ![actual, predicted, score].includes(name));
  return Object.fromEntries(guesses);
}

/** Up to four columns that say most about a mistake: words, such as a prompt, before ids and times. */
export function tellingColumns(preview: Preview, used: unknown[]): string[] {
  const word = /(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/gu;
  const wordiness = (column: number): number =>
    preview.rows.flatMap((row) => row[column]?.match(word) ?? []).join("").length;
  return columnChoices(preview).map(([name], column) => ({ name, words: wordiness(column) }))
    .filter(({ name }) => !used.includes(name))
    .sort((a, b) => b.words - a.words).slice(0, 4).map(({ name }) => name);
}

/** The first rows of each file, with the part that each column plays in `options`. */
export function previewTables(previews: Record<string, Preview>, options: Options): HTMLElement[] {
  return Object.entries(previews).map(([file, preview], _, all) => {
    const { rows, columns } = preview;
    const shown = columnChoices(preview).slice(0, rows[0]?.length ?? MOST_SHOWN);
    const roles = Object.keys(options)
      .filter((name) => name !== "show" && isColumn(name) && fileOf(name, options) === file);
    const parts = shown.map(([column]) =>
      roles.filter((name) => [options[name]].flat().includes(column))
        .map((name) => CONTROLS[name].label).join(", ")
    );
    const marked = (i: number): { className: string } => ({ className: parts[i] && "used" });
    const headings = shown.map(([, text], i) =>
      element("th", { scope: "col", ...marked(i) }, element("small", {}, parts[i]), text)
    );
    const lines = rows.map((row) =>
      element("tr", {}, ...row.map((cell, i) => element("td", marked(i), cell)))
    );
    const caption = element(
      "caption",
      { className: "muted" },
      rows.length > 0 ? "The first rows" : "The header",
      all.length > 1 && ` of ${(options[file] as File).name}`,
      shown.length < columns.length && `, in ${shown.length} of the ${columns.length} columns`,
    );
    const head = element("thead", {}, element("tr", {}, ...headings));
    return element("table", {}, caption, head, element("tbody", {}, ...lines));
  });
}
