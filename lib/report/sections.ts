// The one list of sections, which text, Markdown, HTML and `show` all draw.
import type { Comparison } from "../metrics/mod.ts";
import { type Block, row, type Section } from "./blocks.ts";
import type { Evaluation, GroupsInTurn, Result } from "./evaluation.ts";
import { abstention } from "./sections/abstention.ts";
import { calibration, coverage } from "./sections/calibration.ts";
import { classes } from "./sections/classes.ts";
import { comparison } from "./sections/comparison.ts";
import { curves } from "./sections/curves.ts";
import { type Groups, groups } from "./sections/groups.ts";
import { confusedPairs, matrix } from "./sections/matrix.ts";
import { mistakes } from "./sections/mistakes.ts";
import { notes, source, verdict } from "./sections/opening.ts";
import { overall, overallTables } from "./sections/overall.ts";
import { requirements } from "./sections/requirements.ts";
import { tagOverall, tagVerdict } from "./sections/tags.ts";
import { working } from "./sections/working.ts";

/** In order. One with nothing to say about a report gives no blocks, and is left out. */
const SECTIONS: readonly ((report: Evaluation, groups: Groups) => Section)[] = [
  source,
  verdict,
  notes,
  matrix,
  overall,
  abstention,
  classes,
  groups,
  curves,
  calibration,
  coverage,
  mistakes,
  working,
];

/** Those that each group has too. */
const OF_A_GROUP = [notes, matrix, overall, classes];

/** Those of samples that have several tags. */
const OF_TAGS = [source, tagVerdict, notes, tagOverall, classes, mistakes];

/** What there is to say about a result, fresh or read back from JSON. */
export function sectionsOf(result: Result | Comparison, mostInFull: number = 30): Section[] {
  if ("formatVersion" in result && result.formatVersion !== 1) {
    throw new RangeError(
      `This report has format version ${Number(result.formatVersion)}, which is newer than this ` +
        "Confusion Lab. Update the library to open it.",
    );
  }
  const sections = sectionsOfKind(result, mostInFull);
  // After the opening and its notes.
  return sections.toSpliced(3, 0, requirements(result as Result));
}

function sectionsOfKind(result: Result | Comparison, mostInFull: number): Section[] {
  if ("multilabel" in result) return OF_TAGS.map((section) => section(result));
  if ("onlyA" in result) {
    if (!("notes" in result)) return [{ blocks: comparison(result).blocks }];
    return [source(result), notes(result), comparison(result)];
  }
  const { pooled, groups, gaps }: Partial<GroupsInTurn> & { pooled: Evaluation } =
    "pooled" in result ? result : { pooled: result };
  if (!groups && !("dropped" in pooled || "group" in pooled)) return [{ blocks: brief(pooled) }];
  const inFull = (group: Evaluation): Block[] => OF_A_GROUP.flatMap((part) => part(group).blocks);
  return SECTIONS.map((section) => section(pooled, { groups, gaps, inFull, mostInFull }));
}

/** `report(cm)` is shown beside its matrix, so it gets only its tables and notes. */
function brief(report: Evaluation): Block[] {
  const tables = row(...overallTables(report), confusedPairs(report));
  return [...classes(report).blocks, tables, ...notes(report).blocks];
}
