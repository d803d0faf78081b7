// Turns the texts of the label columns into labels of one type.
import { compareLabels, type Label, MAX_CLASSES } from "../../metrics/mod.ts";
import { quote, quoteSome } from "../wording.ts";
import { mayGroupThousands, parseBoolean, parseNumber, tidy } from "../reader/cells.ts";
import { asMissing, type Grid, note, type Objections, refusal } from "../reader/grid.ts";
import {
  AS_CLASSES,
  checkClasses,
  refuseNonLabels,
  Spellings,
  type Spelt,
} from "./_label_checks.ts";
import { tooManyValues } from "./_samples.ts";
import type { PredictionOptions } from "./types.ts";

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

/** Decides the classes. The first of the columns is the truth. */
export function decideClasses(
  grid: Grid,
  columns: Spelt[],
  { labels: given, letterCase, multilabel }: PredictionOptions,
  objections: Objections,
): Classes {
  const declared = given?.map((label) => tidy(String(label)));
  const spellings = new Spellings(grid, columns, objections), { texts } = spellings;
  if (!declared) refuseNonLabels(spellings, multilabel);
  const found = declared ? undefined : spellings;
  const labelOf = converter(declared ?? texts, grid, found, letterCase === "keep");
  const labels = declared?.map(labelOf) ?? [...new Set(texts.map(labelOf))].sort(compareLabels);
  const known = new Set(labels);
  if (labels.length > MAX_CLASSES) {
    const largest = columns.reduce((a, b) => b.places.size > a.places.size ? b : a);
    throw tooManyValues(grid, largest.column, false);
  }
  if (known.size < labels.length || declared?.includes("") || labels.length === 0) {
    throw refusal(grid, {
      code: "bad-labels",
      reason: `the classes are listed as ${quoteSome(declared!) || '""'}.`,
      remedies: [{ purpose: "name each class once", option: "labels" }],
    });
  }
  const [stranger, ...others] = texts.filter((text) => !known.has(labelOf(text)));
  if (stranger !== undefined) {
    const more = others.length > 0 ? ` Nor is ${quoteSome(others)}.` : "";
    objections.add({
      code: "undeclared-label",
      ...spellings.about(
        stranger,
        `which is not among the listed classes (${quoteSome(labels)}).${more}`,
      ),
      remedies: [
        { purpose: "add a class", option: "labels" },
        { purpose: "read a label as another", option: "alias" },
        ...spellings.ifAnswer(stranger),
      ],
    });
  }
  if (!declared) checkClasses(spellings, labels, labelOf, letterCase === "keep");
  noteRespellings(grid, texts, labelOf);
  return { labels, labelOf };
}

/** `found` is absent if the texts are the declared classes. */
function converter(
  texts: string[],
  grid: Grid,
  found: Spellings | undefined,
  keepsCase: boolean,
): Classes["labelOf"] {
  const integer = (text: string): number | undefined => integerOf(text, grid.decimalComma);
  const bit = (text: string): number => integer(text) ?? Number(parseBoolean(text));
  if (texts.every((text) => parseBoolean(text) !== undefined)) {
    return (text) => bit(text) === 0 || bit(text) === 1 ? bit(text) === 1 : text;
  }
  // `score > 0.5` gives booleans, to go with a truth of 0 and 1.
  const areBits = texts.every((text) => bit(text) === 0 || bit(text) === 1);
  // Declaring both "007" and "7" says that they are codes, and not one number.
  const keepsTwins = !found && texts.every((text) => integer(text) !== undefined) &&
    new Set(texts.map(integer)).size < texts.length;
  if (areBits && !keepsTwins) return (text) => Number.isNaN(bit(text)) ? text : bit(text);
  const words = texts.filter((text) => integer(text) === undefined);
  if (words.length === 0 && !keepsTwins) return (text) => integer(text) ?? text;

  const areMarks = words.every((word) => /^([-–—?.*…]+|[+-]?inf(inity)?)$/i.test(word));
  if (found && areMarks && words.length < texts.length) {
    found.objections.add({
      code: "mark-among-numbers",
      ...found.about(words[0], "among labels that are numbers."),
      remedies: [asMissing(words[0]), ...found.ifAnswer(words[0]), AS_CLASSES],
    });
  } else if (found && words.length <= 2 && texts.length - words.length >= 2) {
    note(grid, {
      code: "labels-as-text",
      ...found.about(words[0], "so it is a class and all labels are text."),
      remedies: [asMissing(words[0])],
    });
  }
  const known = new Set(texts);
  const byFold = Map.groupBy(texts, (text) => text.toLowerCase());
  return (text) => {
    const plain = /^-?\d+[.,]0$/.test(text) ? text.slice(0, -2) : text;
    if (known.has(plain) && (found || !known.has(text))) return plain;
    // Declaring "cat" alone says that "Cat" is the same class.
    const twins = byFold.get(text.toLowerCase());
    return twins?.length === 1 && !keepsCase ? twins[0] : text;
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
