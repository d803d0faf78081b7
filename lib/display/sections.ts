// What each kind of result says, and in which order. Text, Markdown, HTML and `show` all draw this.
import type { Comparison } from "../metrics/12_comparing.ts";
import type { ComparisonReport } from "../report/compare.ts";
import { isComparison, type Result, type Whole } from "../report/evaluate.ts";
import type { Evaluation, TagEvaluation } from "../report/evaluation.ts";
import { isEvaluation, sizeOf } from "../report/wording.ts";
import { type Blocks, only, row, section } from "./blocks.ts";
import { choice, diagnosticTable, working } from "./sections/diagnostics.ts";
import {
  abstention,
  baselineTable,
  classes,
  metricTable,
  overall,
  tagOverall,
} from "./sections/figures.ts";
import { groups } from "./sections/groups.ts";
import { changedRows, confusedPairs, matrix, mistakes } from "./sections/mistakes.ts";
import { byGroup, decision, ratesByClass, standings } from "./sections/models.ts";
import {
  comparisonMethods,
  methods,
  notes,
  requirements,
  source,
  tagMethods,
} from "./sections/notes.ts";
import { coverageBlocks, curves, reliability } from "./sections/scores.ts";
import { namesOf, twoModels } from "./sections/two_models.ts";
import { tagVerdict, verdict } from "./sections/verdict.ts";

/**
 * What there is to say about a result, fresh or read back from JSON. With more groups than
 * `mostInFull`, each gets only its row of the table.
 */
export function sectionsOf(result: Result, mostInFull: number = 30): Blocks[] {
  if ("multilabel" in result) return ofTags(result);
  if (isComparison(result)) return ofModels(result);
  if (isEvaluation(result) || result.groups) return ofOneModel(result, mostInFull);
  // `report(cm)` is shown beside its matrix, so it gets only its tables and notes.
  const tables = row(metricTable(result), baselineTable(result), confusedPairs(result));
  return [classes(result), tables, notes(result)];
}

function opening(result: Result, summary: Blocks): Blocks {
  return [source(result), summary, notes(result), section("Requirements", requirements(result))];
}

function ofOneModel(report: Whole, mostInFull: number): Blocks[] {
  const inFull = (one: Evaluation): Blocks => [notes(one), matrix(one), overall(one), classes(one)];
  const { coverageCurve: curve } = report;
  return [
    opening(report, verdict(report)),
    section("Choice of threshold", choice(report)),
    section("Confusion matrix", matrix(report)),
    section("Diagnostic table", diagnosticTable(report)),
    section("Overall figures", overall(report)),
    section("Abstentions", abstention(report)),
    section("Each class", classes(report)),
    groups(report, inFull, mostInFull),
    section("Curves", curves(report)),
    section("Calibration", reliability(report)),
    section("Accuracy against coverage", curve && coverageBlocks(curve, sizeOf(report))),
    section("Mistakes", mistakes(report)),
    only(["page"], section("How the figures are calculated", working(report))),
    section("Methods", methods(report)),
  ];
}

function ofTags(report: TagEvaluation): Blocks[] {
  return [
    opening(report, tagVerdict(report)),
    section("Overall figures", tagOverall(report)),
    section("Each class", classes(report)),
    section("Mistakes", mistakes(report)),
    section("Methods", tagMethods(report)),
  ];
}

function ofModels(result: ComparisonReport): Blocks[] {
  const two = result as ComparisonReport & Comparison;
  // What the library's `compare` gives has no source, and what 0.1.0 stored has no `models`.
  if (!result.notes) return [twoModels(two)];
  const tests = "onlyA" in result
    ? section(`Is ${namesOf(two)[1]} really better?`, twoModels(two))
    : section("The models", standings(result));
  if (!result.models) return [opening(result, false), tests];
  return [
    opening(result, decision(result)),
    tests,
    section("Each class", ratesByClass(result)),
    section("Each group", byGroup(result)),
    section("The rows that changed", changedRows(result)),
    section("Methods", comparisonMethods(result)),
  ];
}
