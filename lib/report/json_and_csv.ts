// A result as data for programs.
import { REPORTED_RATES } from "../metrics/02_rates.ts";
import type { Interval } from "../metrics/11_intervals.ts";
import type { Label } from "../metrics/label.ts";
import { sumOf } from "../metrics/sum.ts";
import { printable } from "../text/format.ts";
import type { ComparisonReport, Standings } from "./compare.ts";
import { isComparison, type Result, stored, type Whole } from "./evaluate.ts";
import type { Evaluation, TagEvaluation } from "./evaluation.ts";
import { figuresIn } from "./gates.ts";
import { AVERAGES, OVERALL, undefinedIn, valueOf } from "./metrics.ts";

/**
 * Indented JSON, in pieces, in which a row of counts or one class's figures takes a single line.
 * Anything that can be iterated is a list, and is read only as it is written.
 */
export function* jsonOf(result: Result): Generator<string> {
  yield* piecesOf(stored(result), "");
  yield "\n";
}

function* piecesOf(value: unknown, indent: string): Generator<string> {
  if (isFlat(value)) {
    // JSON.stringify leaves some control codes as they are; printable writes those as JSON escapes.
    return yield printable(JSON.stringify(value));
  }
  const isList = Symbol.iterator in (value as object), inner = `${indent}  `;
  let before = "\n";
  yield isList ? "[" : "{";
  for (const item of isList ? value as Iterable<unknown> : Object.entries(value as object)) {
    const [key, one] = isList ? [undefined, item] : item as [string, unknown];
    if (one === undefined) continue;
    yield `${before}${inner}${key === undefined ? "" : `${printable(JSON.stringify(key))}: `}`;
    yield* piecesOf(one, inner);
    before = ",\n";
  }
  yield `\n${indent}${isList ? "]" : "}"}`;
}

function isFlat(value: unknown): boolean {
  const isNested = (one: unknown): one is object => typeof one === "object" && one !== null;
  if (!isNested(value)) return true;
  // A report's lists hold one kind of thing, and a row of counts is too long to look through.
  if (Array.isArray(value)) return !isNested(value[0]);
  return !(Symbol.iterator in value) && !Object.values(value).some(isNested);
}

type Cell = Label | null | undefined;

const RATE_IDS = /* @__PURE__ */ REPORTED_RATES.map(({ id }) => id);

/**
 * One table, in pieces: a row for each class, each average and each overall figure. Scripts rely on
 * just those, so it grows only where an option asks for more.
 */
export function* csvOf(result: Result): Generator<string> {
  if (isComparison(result)) return yield comparisonCsv(result);
  const { groups, gaps, abstention, calibration } = result as Whole;
  const { hammingLoss, samples } = result as TagEvaluation;
  const { mistakes, requirements = [] } = result;
  const header = [
    ...groups ? ["group"] : [],
    ...["kind", "name", ...RATE_IDS, "support", "value", "undefined"],
    ...mistakes ? ["line", "actual", "predicted", ...Object.keys(shownIn(mistakes[0]))] : [],
  ];
  yield csvLines([header]);
  for (const one of groups ?? []) yield csvRecords(header, recordsOf(one), { group: one.group });
  const asked = ["abstention", "coverageCurve", "multilabel", "mistakes", "linearKappa"];
  const figures = asked.some((part) => part in result) || requirements.length > 0
    ? [...figuresIn({ abstention, calibration, gaps, hammingLoss, samples })]
    : [];
  yield csvRecords(header, [
    ...recordsOf(result),
    ...figures.map(({ path, value }) => record("figure", path, { value })),
    ...requirements.map((one) => record(one.met ? "met" : "unmet", one.requirement, one)),
    ...mistakes?.map((one) => record("mistake", null, one, shownIn(one), { value: one.score })) ??
      [],
  ]);
}

function record(kind: string, name: Cell, ...fields: object[]): object {
  return Object.assign({ kind, name }, ...fields);
}

function recordsOf(report: Evaluation | TagEvaluation): object[] {
  const { total, classes } = report, isUndefined = undefinedIn(report);
  const marks = (label: Label | null, among: string[]): object => (
    { undefined: among.filter((id) => isUndefined(id, label)).join(" ") }
  );
  // A sample with several tags supports each of them.
  const support = "multilabel" in report ? sumOf(classes, (one) => one.support) : total;
  return [
    ...classes.map((one) => record("class", one.label, one, marks(one.label, RATE_IDS))),
    ...AVERAGES.map((name) => record("average", name, report[name], { support })),
    ...OVERALL.filter(({ id }) => valueOf(report, id) !== undefined).map(({ id }) =>
      record("overall", id, { support: total, value: valueOf(report, id) }, marks(null, [id]))
    ),
  ];
}

/** The columns that were asked for beside a listed row, under names that no other column has. */
function shownIn(listed?: { shown: Record<string, string> }): object {
  const cells = Object.entries(listed?.shown ?? {});
  return Object.fromEntries(cells.map(([name, cell]) => [`shown.${name}`, cell]));
}

const CHANGE = ["a", "b", "difference", "low", "high", "level"];
const OF_PAIRS = ["onlyA", "onlyB", "metricName", ...CHANGE, "pValue", "adjustedPValue", "better"];
const OF_TWO = [
  "bothRight",
  "onlyA",
  "onlyB",
  "bothWrong",
  "pValue",
  "metric",
  ...CHANGE,
  "better",
];

/** A row for each pair of models, in each group and then on all rows; then any rows that changed. */
function comparisonCsv(result: ComparisonReport): string {
  const { groups, changed = [], models = [], columns = {} } = result;
  const isOfTwo = models.length <= 2 && !groups, names = models.map(({ name }) => name);
  const change = (of: Interval): object => ({ ...of, difference: of.estimate });
  const pairsOf = (one: Standings): object[] =>
    one.pairs.map(({ a: modelA, b: modelB, ...test }) => {
      const [a, b] = [modelA, modelB].map((name) => one.models[names.indexOf(name)].value);
      return { ...one, ...test, modelA, modelB, a, b, ...change(test.difference) };
    });
  // Scripts rely on the columns of two models, and on those that are not joined by id going by
  // their columns.
  const [modelA, modelB] = columns.id === undefined ? [columns.predicted, columns.against] : names;
  const tests = isOfTwo
    ? [{ ...result, modelA, modelB, ...change(result.difference!) }]
    : [...groups ?? [], result].flatMap(pairsOf);
  const rows = changed.map(({ a: answerA, b: answerB, ...row }) => (
    { modelA: names[0], modelB: names[row.model], ...row, answerA, answerB, ...shownIn(row) }
  ));
  const header = [
    ...groups ? ["group"] : [],
    ...["modelA", "modelB", "total", ...isOfTwo ? OF_TWO : OF_PAIRS],
    ...isOfTwo && result.metric === "custom" ? ["metricName", "metricPValue"] : [],
    ...rows[0] ? ["line", "actual", "answerA", "answerB", ...Object.keys(shownIn(rows[0]))] : [],
  ];
  return csvLines([header]) + csvRecords(header, [...tests, ...rows]);
}

/** Every figure with its path, which is also how a requirement names it. */
export function* figuresCsvOf(result: Result): Generator<string> {
  yield "figure,value\n";
  for (const { path, value } of figuresIn(stored(result))) yield csvLines([[path, value]]);
}

/** The fields that the header names: of each record, or else of what they all share. */
function csvRecords(header: string[], records: object[], shared: object = {}): string {
  const fieldsOf = (one: object): Cell[] => header.map((name) => Reflect.get(one, name));
  return csvLines(records.map((one) => fieldsOf({ ...shared, ...one })));
}

/** Rows of cells as the text of a CSV file. */
export function csvLines(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

function field(cell: Cell): string {
  if (typeof cell !== "string") return Number.isNaN(cell) ? "" : String(cell ?? "");
  // A spreadsheet would run text that starts like a formula, and one set to split at semicolons
  // also what follows a semicolon. An apostrophe makes it text.
  const text = printable(cell).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
