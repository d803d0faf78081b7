// The ways in which two texts may mean the same label, or no label.
import { type Remedy, remedy } from "../findings.ts";
import type { PredictionOptions } from "../options.ts";
import {
  isNumber,
  mayGroupThousands,
  missingTest,
  parseBoolean,
  parseNumber,
  tidy,
} from "../reader/cells.ts";
import { cellText, type Grid } from "../reader/grid.ts";

/** What the options say that a text means. */
export interface Spelling {
  /** The classes that `labels` lists, as text. */
  declared?: string[];
  /** The labels that any option says are classes. */
  named: string[];
  /** A class that the user has named is no gap. */
  isGap(text: string): boolean;
  /** Until the user says how letter case counts, "Cat" is in doubt, and not an unknown answer. */
  keyOf(text: string): string;
  /** What a label and the name of its alias have in common. */
  aliasKey(text: string): string;
  /** What `alias` makes of a label. */
  aliased(text: string): string;
}

export function spellingOf(grid: Grid, options: PredictionOptions): Spelling {
  const { labels, notMissing = [], positive = "", missing, letterCase, alias = {} } = options;
  const named = [...notMissing, ...labels ?? [], positive].map(String);
  const aliasKey = (text: string): string => loosely(tidy(text), letterCase !== "merge");
  const targets = new Map(Object.entries(alias).map(([from, to]) => [aliasKey(from), tidy(to)]));
  return {
    declared: labels?.map((label) => tidy(String(label))),
    named,
    isGap: missingTest({ missing, notMissing: named }, grid.typed),
    keyOf: (text) => loosely(text, letterCase === "keep"),
    aliasKey,
    aliased: (text) => targets.get(aliasKey(text)) ?? text,
  };
}

/** What two spellings of one class may have in common: "1", "1.0" and "TRUE"; "Cat" and "cat". */
export function loosely(text: string, keepsCase = false): string {
  const value = Number(parseBoolean(text) ?? parseNumber(text));
  if (!Number.isNaN(value)) return String(value);
  return keepsCase ? text : text.toLowerCase();
}

/** Full-width letters, invisible characters, spacing and a last full stop are easy to overlook. */
export function looksOf(text: string): string {
  return isNumber(text) ? text : text.normalize("NFKC").replace(/[\s\p{Cf}]|\.$/gu, "");
}

/** A chat model puts its answer in quotes, brackets or bold, or ends it with a full stop. */
export function undecorated(text: string, keepsCase = false): string {
  const decoration = /\p{Cf}|^[\s"'`*_“‘(]+|[\s"'`*_”’).!,:;。]+$/gu;
  const core = text.slice(0, 500).normalize("NFKC").replace(decoration, "");
  return loosely(core, keepsCase).replace(/[\s_]/g, "");
}

const LIST_OF_ONE =
  /^(?:\[|\((?=.*,\)$))\s*(?:"([^"\\]*)"|'([^'\\]*)'|(-?\d+|true|false))\s*(?:\]|,\))$/i;

/** Evaluation tools write one answer as a list of one: ["B"] is B. */
export function onlyItem(text: string): string {
  return LIST_OF_ONE.exec(text)?.slice(1).join("").trim() ?? text;
}

/** The integer that a text spells, as "1", "1.0" and "1e0" all do. */
export function integerOf(text: string, decimalComma = false): number | undefined {
  const isUnclear = !decimalComma && text.includes(",") && mayGroupThousands(text);
  const value = isUnclear || text.endsWith("%") ? NaN : parseNumber(text);
  return Number.isSafeInteger(value) ? value + 0 : undefined;
}

/** A cell as an id or a group. A column with a gap turns to floats, and its 7 to 7.0. */
export function idText(cell: unknown): string {
  return tidy(cellText(cell)).replace(/^(-?\d+)\.0$/, "$1");
}

/** The two answers to whether some spellings mean the same. */
export function mergeOrKeep(option: "letterCase" | "nearMisses"): Remedy[] {
  return [remedy("make them one", option, "merge"), remedy("keep them apart", option, "keep")];
}

/** The remedy for marks that may mean "unknown". */
export function leavingOut(marks: string[]): Remedy {
  return { ...remedy("leave those out", "missing", marks), also: { dropMissing: true } };
}

/** The remedy for answers that are no class. */
export const AS_ABSTENTIONS = remedy(
  "count answers that are not classes as abstentions",
  "abstainUnknown",
  true,
);
