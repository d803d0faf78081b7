import Papa from "papaparse";
import type { Summary } from "../roster.ts";

const FIELDS = [
  ...["lesson", "kind", "task", "learners", "passed", "tried", "not_begun"],
  ...["mistake_count", "mistake", "still_count"],
];

/** A line for each mistake that was made, corrected or not, and one for a task with none. */
export function csvOf({ rows, lessons }: Summary): string {
  const data = rows.flatMap(({ lesson, kind, title, learners, passed, tried, notBegun, made }) => {
    const counts = [lessons[lesson], kind, title, learners, passed, tried, notBegun];
    if (made.length === 0) return [[...counts, "", "", ""]];
    return made.map(({ count, text, still }) => [...counts, count, text, still]);
  });
  const escapeFormulae = /^([\t\r]|\s*[=+\-@])/;
  // Excel takes a file for UTF-8 only if it begins with this mark.
  return `\ufeff${Papa.unparse({ fields: FIELDS, data }, { escapeFormulae })}\r\n`;
}
