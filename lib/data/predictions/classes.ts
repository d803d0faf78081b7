// Turns the texts of the label columns into labels of one type.
import { compareLabels, type Label, MAX_CLASSES } from "../../metrics/label.ts";
import { note, refusal, remedy } from "../findings.ts";
import { parseBoolean } from "../reader/cells.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Job } from "./columns.ts";
import { doubtLabels } from "./doubts.ts";
import { type Census, textsIn } from "./labels.ts";
import { tooManyClasses } from "./rows.ts";
import { integerOf } from "./spelling.ts";

/** The classes of a file. */
export interface Classes {
  /** As declared; otherwise those that occur, sorted. */
  labels: Label[];
  /** The label that a text stands for, whether or not it occurs. */
  labelOf(text: string): Label;
}

/** Decides the classes of these columns, the truth first, and objects to all that is in doubt. */
export function classesOf(job: Job, columns: Census[]): Classes {
  const { grid, declared } = job;
  const texts = textsIn(columns);
  const labelOf = converter(job, declared ?? texts);
  const labels = declared?.map(labelOf) ?? [...new Set(texts.map(labelOf))].sort(compareLabels);
  if (labels.length > MAX_CLASSES) {
    throw tooManyClasses(grid, columns.reduce((a, b) => b.seen.size > a.seen.size ? b : a).column);
  }
  if (new Set(labels).size < labels.length || declared?.includes("") || labels.length === 0) {
    const reason = `the classes are listed as ${quoteSome(declared!) || '""'}.`;
    throw refusal(grid, "bad-labels", reason, remedy("name each class once", "labels"));
  }
  noteRespellings(job, texts, labelOf);
  doubtLabels({ ...job, labels, labelOf, columns, texts });
  return { labels, labelOf };
}

function converter({ grid, options }: Job, texts: string[]): Classes["labelOf"] {
  const { labels: isDeclared, letterCase, nearMisses } = options;
  const integer = (text: string): number | undefined => integerOf(text, grid.decimalComma);
  const bit = (text: string): number => integer(text) ?? Number(parseBoolean(text));
  const isBit = (text: string): boolean => bit(text) === 0 || bit(text) === 1;
  if (texts.every((text) => parseBoolean(text) !== undefined)) {
    return (text) => isBit(text) ? bit(text) === 1 : text;
  }
  const areIntegers = texts.every((text) => integer(text) !== undefined);
  // Declaring both "007" and "7" says that they are codes, and not one number.
  const isKept = isDeclared || (nearMisses === "keep" && texts.some((text) => /^0\d/.test(text)));
  const keepsTwins = isKept && areIntegers && new Set(texts.map(integer)).size < texts.length;
  // `score > 0.5` gives booleans, to go with a truth of 0 and 1.
  if (texts.every(isBit) && !keepsTwins) return (text) => isNaN(bit(text)) ? text : bit(text);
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

function noteRespellings({ grid }: Job, texts: string[], labelOf: Classes["labelOf"]): void {
  // A lone "1.0" or "TRUE" is only how some program writes 1 or true.
  const changed = [...Map.groupBy(texts, labelOf)].filter(([label, [first, ...others]]) =>
    others.length > 0 || first.toLowerCase().replace(/\.0$/, "") !== `${label}`.toLowerCase()
  );
  if (changed.length === 0) return;
  const examples = changed.slice(0, 3).map(([label, spellings]) =>
    `${quoteSome(spellings, 3)} as ${typeof label === "string" ? quote(label) : label}`
  );
  const more = changed.length > 3 ? ", and so on" : "";
  note(grid, "respelt-labels", `read ${examples.join("; ")}${more}.`);
}
