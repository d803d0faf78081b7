// A result as data for programs.
import { REPORTED_RATES } from "../metrics/02_rates.ts";
import type { Label } from "../metrics/label.ts";
import { printable } from "../text/format.ts";
import type { ComparisonReport, Standings } from "./compare.ts";
import { type Evaluation, isComparison, type Result, stored, type Whole } from "./evaluate.ts";
import { AVERAGES, OVERALL, undefinedIn, valueOf } from "./metrics.ts";
import type { ReportRates } from "./report.ts";
import { figuresIn } from "./sections/gates.ts";
import type { TagEvaluation } from "./sections/tags.ts";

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
const HEADER = /* @__PURE__ */ ["kind", "name"].concat(RATE_IDS, "support", "value", "undefined");

/**
 * One table, in pieces: a row for each class, each average and each overall figure. Scripts rely on
 * just those, so it grows only where an option asks for more.
 */
export function* csvOf(result: Result): Generator<string> {
  if (isComparison(result)) return yield csvLines(comparisonRows(result));
  const { groups, gaps } = result as Whole;
  const [first] = result.mistakes ?? [], shown = Object.keys(first?.shown ?? {});
  const more = result.mistakes
    ? ["line", "actual", "predicted", ...shown.map((name) => `shown.${name}`)]
    : [];
  const header = [...HEADER, ...more];
  const table = (rows: Cell[][], ...before: Cell[]): string =>
    csvLines(rows.map((row) => [...before, ...header.map((_, i) => row[i])]));
  const pooled = groups ? [null] : [];

  yield table([header], ...pooled.map(() => "group"));
  for (const one of groups ?? []) yield table(rowsOf(one), one.group);
  const valued = (
    kind: string,
    name: Cell,
    value: Cell,
  ): Cell[] => [kind, name, ...Array(RATE_IDS.length + 1), value];
  const asked = ["abstention", "coverageCurve", "multilabel", "mistakes", "linearKappa"];
  const { abstention, calibration, hammingLoss, samples } = result as Partial<
    Evaluation & TagEvaluation
  >;
  const { requirements = [] } = result;
  const figures = asked.some((part) => part in result) || requirements.length > 0
    ? [...figuresIn({ abstention, calibration, gaps, hammingLoss, samples })]
    : [];
  yield table([
    ...rowsOf(result),
    ...figures.map(({ path, value }) => valued("figure", path, value)),
    ...requirements.map((one) => valued(one.met ? "met" : "unmet", one.requirement, one.value)),
    ...(result.mistakes ?? []).map((one) => [
      ...valued("mistake", null, one.score),
      ...[null, one.line, one.actual, one.predicted],
      ...shown.map((name) => one.shown[name]),
    ]),
  ], ...pooled);
}

/** Every figure with its path, which is also how a requirement names it. */
export function* figuresCsvOf(result: Result): Generator<string> {
  yield "figure,value\n";
  for (const { path, value } of figuresIn(stored(result))) yield csvLines([[path, value]]);
}

/** A row for each pair of models, in each group and then on all rows; then any rows that changed. */
function comparisonRows(result: ComparisonReport): Cell[][] {
  const { groups, changed = [], models, columns } = result;
  const rowsOf = (one: Standings, group?: Label): Record<string, Cell>[] =>
    one.pairs.map((pair) => {
      const { estimate: difference, low, high, level } = pair.difference;
      const { total, bothRight, bothWrong, metric, metricName, metricPValue } = one;
      const { a: modelA, b: modelB, onlyA, onlyB, adjustedPValue } = pair;
      const [a, b] = [modelA, modelB].map((name) =>
        one.models.find((model) => model.name === name)!.value
      );
      const row = { ...groups && { group }, modelA, modelB, total };
      const change = { difference, low, high, level };
      if (models.length > 2 || groups) {
        const { pValue, better } = pair;
        return {
          ...row,
          onlyA,
          onlyB,
          metricName,
          a,
          b,
          ...change,
          pValue,
          adjustedPValue,
          better,
        };
      }
      // Scripts rely on these columns, and on models that are not joined by id going by their columns.
      return {
        ...row,
        ...columns?.id === undefined && { modelA: columns?.predicted, modelB: columns?.against },
        ...{ bothRight, onlyA, onlyB, bothWrong, pValue: one.pValue, metric, a: one.a, b: one.b },
        ...{ ...change, better: one.better },
        ...metric === "custom" && { metricName, metricPValue },
      };
    });
  const rows = [
    ...(groups ?? []).flatMap((one) => rowsOf(one, one.group)),
    ...rowsOf(result),
    ...changed.map(({ line, actual, a, b, model, shown }): Record<string, Cell> => ({
      ...{
        modelA: models[0].name,
        modelB: models[model].name,
        line,
        actual,
        answerA: a,
        answerB: b,
      },
      ...Object.fromEntries(Object.entries(shown).map(([name, cell]) => [`shown.${name}`, cell])),
    })),
  ];
  const header = Object.keys({ ...rows[0], ...rows.at(-1) });
  return [header, ...rows.map((row) => header.map((name) => row[name]))];
}

function rowsOf(report: Evaluation | TagEvaluation): Cell[][] {
  const { total } = report, isUndefined = undefinedIn(report);
  const marks = (label: Label | null, among: string[]): string =>
    among.filter((id) => isUndefined(id, label)).join(" ");
  const rates = (of?: ReportRates): Cell[] => RATE_IDS.map((id) => of?.[id]);
  const overall = OVERALL.map(({ id }) => id).filter((id) => valueOf(report, id) !== undefined);
  // A sample with several tags supports each of them.
  const support = "multilabel" in report
    ? report.classes.reduce((sum, one) => sum + one.support, 0)
    : total;
  return [
    ...report.classes.map((
      one,
    ) => ["class", one.label, ...rates(one), one.support, null, marks(one.label, RATE_IDS)]),
    ...AVERAGES.map((name) => ["average", name, ...rates(report[name]), support, null, null]),
    ...overall.map((
      id,
    ) => ["overall", id, ...rates(), total, valueOf(report, id), marks(null, [id])]),
  ];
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
