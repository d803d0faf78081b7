// The one list of sections, which text, Markdown, HTML and `show` all draw.
import type { Comparison } from "../metrics/12_comparing.ts";
import { type Block, row, type Section } from "./blocks.ts";
import type { ComparisonReport } from "./compare.ts";
import { type Evaluation, isComparison, type Result, type Whole } from "./evaluate.ts";
import { abstention } from "./sections/abstention.ts";
import { coverage, reliability } from "./sections/calibration.ts";
import { choice } from "./sections/choice.ts";
import { classes } from "./sections/classes.ts";
import { comparison } from "./sections/comparison.ts";
import { curves } from "./sections/curves.ts";
import { diagnosticTable } from "./sections/diagnostics.ts";
import { type Gates, requirements } from "./sections/gates.ts";
import { groups } from "./sections/groups.ts";
import { confusedPairs, matrix, mistakes, working } from "./sections/matrix.ts";
import { byGroup, changedRows, decision, ratesByClass, standings } from "./sections/models.ts";
import { comparisonMethods, methods, tagMethods } from "./sections/methods.ts";
import { notes, source, verdict } from "./sections/opening.ts";
import { baselineTable, metricTable, overall } from "./sections/overall.ts";
import { tagOverall, tagVerdict } from "./sections/tags.ts";

/** How much a medium has room for. */
export interface Room {
  /** With more groups than this, each gets only its row of the table. */
  mostInFull?: number;
  /** Whether the figures are worked out step by step. */
  hasWorking?: boolean;
}

/** In order. One with nothing to say about a report gives no blocks, and is left out. */
const SECTIONS: readonly ((report: Whole & Gates, room: Room) => Section)[] = [
  source,
  verdict,
  notes,
  requirements,
  choice,
  matrix,
  diagnosticTable,
  overall,
  abstention,
  classes,
  (report, { mostInFull = 30 }) => groups(report, inFull, mostInFull),
  curves,
  reliability,
  coverage,
  mistakes,
  (report, { hasWorking }) => hasWorking ? working(report) : { blocks: [] },
  methods,
];

/** Those of samples that have several tags. */
const OF_TAGS = [
  source,
  tagVerdict,
  notes,
  requirements,
  tagOverall,
  classes,
  mistakes,
  tagMethods,
];

/** What there is to say about a result, fresh or read back from JSON. */
export function sectionsOf(result: Result, room: Room = {}): Section[] {
  if ("multilabel" in result) return OF_TAGS.map((part) => part(result));
  if (isComparison(result)) {
    const ofTwo = "onlyA" in result ? [comparison(result as ComparisonReport & Comparison)] : [];
    // What the library's `compare` gives has no source, and what 0.1.0 stored has no `models`.
    if (!result.notes) return [{ blocks: ofTwo[0].blocks }];
    const of = (...parts: ((result: ComparisonReport & Gates) => Section)[]): Section[] =>
      parts.map((part) => part(result));
    if (!result.models) return [...of(source, notes, requirements), ...ofTwo];
    return [
      ...of(source, decision, notes, requirements, standings),
      ...ofTwo,
      ...of(ratesByClass, byGroup, changedRows, comparisonMethods),
    ];
  }
  if (!("dropped" in result || "group" in result || result.groups)) {
    return [{ blocks: brief(result) }];
  }
  return SECTIONS.map((part) => part(result, room));
}

/** What each group has too. */
function inFull(group: Evaluation): Block[] {
  return [notes, matrix, overall, classes].flatMap((part) => part(group).blocks);
}

/** `report(cm)` is shown beside its matrix, so it gets only its tables and notes. */
function brief(report: Evaluation): Block[] {
  const tables = row(metricTable(report), baselineTable(report), confusedPairs(report));
  return [...classes(report).blocks, tables, ...notes(report).blocks];
}
