// What a report opens with: its source, its verdict and its notes.
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { amount, counted, describe, labelText, printable } from "../../text/format.ts";
import { paragraph, type Section, section } from "../blocks.ts";
import type { Cut, Evaluation, EvaluationInput } from "../evaluate.ts";
import type { Note } from "../report.ts";
import { percent, percents } from "../wording.ts";

/** What the reader has to say. Its notes have further fields, which are not to be stored. */
export function aboutSource(
  { notes = [], columns, dropped = 0 }: Pick<EvaluationInput, "notes" | "columns" | "dropped">,
): { notes: Note[]; columns?: object; dropped: number } {
  return {
    notes: notes.map(({ code, message }) => ({ code, message })),
    ...columns && { columns },
    dropped,
  };
}

const MOST_COLUMNS_NAMED = 6;

type Source = Pick<Evaluation, "total" | "columns" | "dropped" | "basis"> & Cut;

/** What was read, in a line. */
export function source(
  { total, basis = "samples", columns = {}, dropped, threshold, lowerIsPositive }: Partial<Source>,
): Section {
  const used = Object.entries(columns).filter(([, given]) => given !== undefined);
  const roles = used.map(([role, given]) => {
    const names = [given].flat().map(labelText);
    return names.length > MOST_COLUMNS_NAMED
      ? `${printable(role)}: ${names.length} columns, ${names[0]} to ${names.at(-1)}`
      : `${printable(role)}: ${names.join(", ")}`;
  });
  const facts = [
    basis === "weights" ? `total weight ${amount(total!)}` : counted(total!, basis.slice(0, -1)),
    ...dropped ? [`${amount(dropped)} dropped`] : [],
    ...roles,
    ...threshold === undefined
      ? []
      : [`threshold: ${Number.isFinite(threshold) ? threshold : "flag nobody"}`],
    ...lowerIsPositive ? ["low scores are positive"] : [],
  ];
  return section(undefined, paragraph(facts.join("; "), "aside"));
}

/** What every interval and test of a result takes its rows for. */
export function aboutRows(
  { clusterCount, columns }: Pick<Evaluation, "clusterCount" | "columns">,
): string {
  if (clusterCount === undefined) return "This assumes that the rows are independent.";
  const { cluster } = (columns ?? {}) as { cluster?: string };
  const which = cluster === undefined ? "of one cluster" : `with the same ${describe(cluster)}`;
  return `This allows for rows ${which} being alike (${counted(clusterCount, "cluster")}).`;
}

/** What matters most: how good against the baseline, how sure, and the worst confusion. */
export function verdict(report: Evaluation): Section {
  const sentences = [howGood(report), howSure(report), ...howOften(report), worstConfusion(report)];
  return section(undefined, paragraph(sentences.join("\n"), "lead"));
}

/** What to know before trusting the figures. */
export function notes(report: Pick<Evaluation, "notes">): Section {
  // The line on the source names the columns.
  const lines = report.notes.filter(({ code }) => code !== "columns")
    .map(({ message }) => `Note: ${printable(message)}`);
  return section(undefined, lines.length > 0 && paragraph(lines.join("\n"), "caution"));
}

/** Whether the accuracy is above the baseline's (1), below it (-1), or the same but for rounding. */
function lead({ accuracy, baselines }: Evaluation): number {
  const gap = accuracy - baselines.majority.accuracy;
  return Math.abs(gap) <= 1e-12 ? 0 : Math.sign(gap);
}

function howGood(report: Evaluation): string {
  const { accuracy, total, basis, classes, baselines: { majority } } = report;
  const all = basis === "weights" ? "the total weight" : counted(total, basis.slice(0, -1));
  const right = `The model is right on ${percent(accuracy, majority.accuracy)} of ${all}`;
  const label = describe(majority.label);
  if (classes.filter(({ support }) => support > 0).length === 1) {
    return `${right}, but only the class ${label} occurs, so this cannot show that it tells ` +
      "classes apart.";
  }
  const relation = ["worse than", "no better than", "better than"][lead(report) + 1];
  return `${right}, which is ${relation} the ${percent(majority.accuracy, accuracy)} of always ` +
    `answering ${label}.`;
}

function howSure(report: Evaluation): string {
  const { accuracyInterval: interval, baselines: { majority }, basis } = report;
  if (!interval) {
    const cells = basis === "weights" ? "weighted rows" : basis;
    return `How sure that is cannot be said, because ${cells} are not independent samples.`;
  }
  if (interval.withheld) return `How sure that is cannot be said: ${interval.withheld}.`;
  const { low, high } = interval;
  const doubt = lead(report) !== 0 && low <= majority.accuracy && majority.accuracy <= high &&
    majority.accuracy < 1;
  return `On samples like these, its true accuracy is likely between ` +
    `${percents(interval).join(" and ")} (a 95% interval)` +
    `${doubt ? ", so the gap to that baseline may be chance" : ""}. ${aboutRows(report)}`;
}

function howOften({ abstention }: Evaluation): string[] {
  if (!abstention?.count) return [];
  const { coverage, answered } = abstention;
  if (!answered) return ["It never gives an answer."];
  const right = percent(answered.accuracy);
  return [`It gives an answer for ${percent(coverage)}, and of its answers ${right} are right.`];
}

function worstConfusion({ mostConfused: [worst, next], classes, basis }: Evaluation): string {
  if (!worst) return `It makes no mistake here${basis === "weights" ? " that has a weight" : ""}.`;
  const { actual, predicted, count } = worst;
  const { support } = classes.find(({ label }) => label === actual)!;
  const superlative = basis === "weights" ? "heaviest" : "commonest";
  const which = !next
    ? "Its only kind of mistake"
    : next.count === count
    ? `One of its ${superlative} mistakes`
    : `Its ${superlative} mistake`;
  const share = basis === "weights"
    ? `${percent(count / support)} of that class's weight`
    : `${amount(count)} of the ${counted(support, basis.slice(0, -1))}`;
  const what = predicted === NO_ANSWER_LABEL && !classes.some(({ label }) => label === predicted)
    ? `give no answer for ${describe(actual)}`
    : `take ${describe(actual)} for ${describe(predicted)}`;
  return `${which} is to ${what} (${share}).`;
}
