// Turns the texts of the label columns into labels of one type.
import { compareLabels, type Label, MAX_CLASSES } from "../../metrics/label.ts";
import { mayGroupThousands, parseBoolean, parseNumber } from "../reader/cells.ts";
import { type Grid, note, refusal } from "../reader/grid.ts";
import { quote, quoteSome } from "../wording.ts";
import { declaredIn } from "./answers.ts";
import type { Job } from "./columns.ts";
import { type Census, tooManyClasses } from "./rows.ts";

/** The classes of a file. */
export interface Classes {
  /** As declared; otherwise those that occur, sorted. */
  labels: Label[];
  /** The label that a text stands for, whether or not it occurs. */
  labelOf(text: string): Label;
}

/** The integer that a text spells, as "1", "1.0" and "1e0" all do. */
export function integerOf(text: string, decimalComma = false): number | undefined {
  if (text.endsWith("%") || (!decimalComma && text.includes(",") && mayGroupThousands(text))) {
    return;
  }
  const value = parseNumber(text);
  return Number.isSafeInteger(value) ? value + 0 : undefined;
}

/** The different texts of some columns. */
export function textsIn(columns: Census[]): string[] {
  return [...new Set(columns.flatMap(({ seen }) => [...seen.keys()]))];
}

/** Decides the classes of these columns. */
export function classesOf(job: Job, columns: Census[]): Classes {
  const { grid } = job, declared = declaredIn(job.options), texts = textsIn(columns);
  const labelOf = converter(job, declared ?? texts);
  const labels = declared?.map(labelOf) ?? [...new Set(texts.map(labelOf))].sort(compareLabels);
  if (labels.length > MAX_CLASSES) {
    throw tooManyClasses(grid, columns.reduce((a, b) => b.seen.size > a.seen.size ? b : a).column);
  }
  if (new Set(labels).size < labels.length || declared?.includes("") || labels.length === 0) {
    throw refusal(grid, {
      code: "bad-labels",
      reason: `the classes are listed as ${quoteSome(declared!) || '""'}.`,
      remedies: [{ purpose: "name each class once", option: "labels" }],
    });
  }
  noteRespellings(grid, texts, labelOf);
  return { labels, labelOf };
}

function converter(job: Job, texts: string[]): Classes["labelOf"] {
  const { grid, options: { labels: isDeclared, letterCase, nearMisses } } = job;
  const integer = (text: string): number | undefined => integerOf(text, grid.decimalComma);
  const bit = (text: string): number => integer(text) ?? Number(parseBoolean(text));
  if (texts.every((text) => parseBoolean(text) !== undefined)) {
    return (text) => bit(text) === 0 || bit(text) === 1 ? bit(text) === 1 : text;
  }
  // `score > 0.5` gives booleans, to go with a truth of 0 and 1.
  const areBits = texts.every((text) => bit(text) === 0 || bit(text) === 1);
  const areIntegers = texts.every((text) => integer(text) !== undefined);
  // Declaring both "007" and "7" says that they are codes, and not one number.
  const isKept = isDeclared || (nearMisses === "keep" && texts.some((text) => /^0\d/.test(text)));
  const keepsTwins = isKept && areIntegers && new Set(texts.map(integer)).size < texts.length;
  if (areBits && !keepsTwins) return (text) => Number.isNaN(bit(text)) ? text : bit(text);
  if (areIntegers && !keepsTwins) return (text) => integer(text) ?? text;

  const known = new Set(texts);
  const byFold = Map.groupBy(texts, (text) => text.toLowerCase());
  return (text) => {
    const plain = /^-?\d+[.,]0$/.test(text) ? text.slice(0, -2) : text;
    if (known.has(plain) && (!isDeclared || !known.has(text))) return plain;
    // Declaring "cat" alone says that "Cat" is the same class.
    const twins = byFold.get(text.toLowerCase());
    return twins?.length === 1 && letterCase !== "keep" ? twins[0] : text;
  };
}

function noteRespellings(grid: Grid, texts: string[], labelOf: Classes["labelOf"]): void {
  // A lone "1.0" or "TRUE" is only how some program writes 1 or true.
  const changed = [...Map.groupBy(texts, labelOf)].filter(([label, spellings]) =>
    spellings.length > 1 ||
    spellings[0].toLowerCase().replace(/\.0$/, "") !== `${label}`.toLowerCase()
  );
  if (changed.length === 0) return;
  const examples = changed.slice(0, 3).map(([label, spellings]) =>
    `${quoteSome(spellings, 3)} as ${typeof label === "string" ? quote(label) : label}`
  );
  const more = changed.length > 3 ? ", and so on" : "";
  note(grid, { code: "respelt-labels", reason: `read ${examples.join("; ")}${more}.` });
}
