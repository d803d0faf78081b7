// What a report opens with: its source, its verdict and its notes.
import { type Interval, whyNoIntervals } from "../../metrics/11_intervals.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { sumOf } from "../../metrics/sum.ts";
import { amount, counted, describe, labelText, printable } from "../../text/format.ts";
import { paragraph, type Section, section } from "../blocks.ts";
import type { Cut, Evaluation, EvaluationInput } from "../evaluate.ts";
import { chanceOf, hasTwoClasses, sizeBehind } from "../metrics.ts";
import type { ClassReport, Note } from "../report.ts";
import { figure, percent, percents, rangeAt, sizeOf, sizeOfInterval } from "../wording.ts";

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
  return `This allows for rows ${which} being similar (${counted(clusterCount, "cluster")}).`;
}

/** What matters most: how much of each class is found, whether that is skill, and how sure it is. */
export function verdict(report: Evaluation): Section {
  const occurring = report.classes.filter(({ support }) => support > 0);
  const sentences = occurring.length === 1
    ? [
      `The model finds ${found(report, occurring[0])}. Only that class occurs, so this cannot ` +
      "show that it tells classes apart.",
    ]
    : hasTwoClasses(report)
    ? [...eachOfTwo(report), skill(report)]
    : [weakest(report, occurring), skill(report)];
  sentences.push(...atAnyThreshold(report), howRight(report), ...howOften(report));
  if (!hasTwoClasses(report)) sentences.push(worstConfusion(report));
  return section(undefined, paragraph(sentences.join("\n"), "lead"));
}

/** What to know before trusting the figures. */
export function notes(report: Pick<Evaluation, "notes">): Section {
  // The line on the source names the columns. A whole report does not judge by accuracy alone.
  const isWhole = "dropped" in report || "group" in report;
  const lines = report.notes
    .filter(({ code }) => code !== "columns" && !(isWhole && code === "no-better-than-baseline"))
    .map(({ message }) => `Note: ${printable(message)}`);
  return section(undefined, lines.length > 0 && paragraph(lines.join("\n"), "caution"));
}

/** "45 of the 50 samples of class 1 (90%)". */
function found(
  report: Evaluation,
  { label, recall, support }: ClassReport,
  name = `class ${describe(label)}`,
): string {
  const share = percent(recall, recall, sizeOf(report, support));
  if (report.basis === "weights") return `${share} of the weight of ${name}`;
  const all = counted(support, report.basis.slice(0, -1));
  return `${amount(Math.round(recall * support))} of the ${all} of ${name} (${share})`;
}

/** How many of each class are found, and what a positive answer is worth; or else each answer. */
function eachOfTwo(report: Evaluation): string[] {
  const { classes, labels, counts, positive, basis } = report;
  const [first, second] = classes[1].label === positive ? classes.toReversed() : classes;
  const worth = ({ label, precision }: ClassReport): string => {
    const column = labels.indexOf(label), answers = sumOf(counts, (row) => row[column]);
    if (answers === 0) return `It never answers ${describe(label)}.`;
    const share = percent(precision, precision, sizeOf(report, answers));
    const often = basis === "weights"
      ? `for ${share} of the weight`
      : `in ${amount(counts[column][column])} of ${counted(answers, "case")} (${share})`;
    return `When it answers ${describe(label)}, it is right ${often}.`;
  };
  const answers = (first.label === positive ? [first] : [first, second]).map(worth);
  const { prevalence, ppvInterval: ppv } = report.diagnostics?.atPrevalence ?? {};
  if (Number.isFinite(ppv?.estimate)) {
    const share = percent(ppv!.estimate, ppv!.estimate, sizeOfInterval(ppv!));
    answers.push(`At a prevalence of ${percent(prevalence!)}, that would be ${share}.`);
  }
  const finds = `The model finds ${found(report, first)}, and ${found(report, second)}.`;
  return [finds, answers.join(" ")];
}

function weakest(report: Evaluation, occurring: ClassReport[]): string {
  const [worst, next] = occurring.toSorted((a, b) => a.recall - b.recall || b.support - a.support);
  if (worst.recall === 1) return "The model finds all of every class.";
  const which = next.recall === worst.recall
    ? "One of the model's weakest classes"
    : "The model's weakest class";
  return `${which} is ${describe(worst.label)}: it finds ${found(report, worst, "that class")}.`;
}

/** Less than this part of the way from chance to perfect is only a little skill. */
const LITTLE_SKILL = 0.25;

/** By balanced accuracy, in which a constant answer gains nothing from a large class. */
function skill(report: Evaluation): string {
  const { balancedAccuracy: value, intervals } = report, chance = chanceOf(report);
  const interval = intervals?.find(({ metric }) => metric === "balancedAccuracy");
  const size = sizeBehind(report, "balancedAccuracy"), lead = (value - chance) / (1 - chance);
  const so = report.threshold === undefined ? "So" : "So at this threshold";
  const side = lead < 0 ? "below" : "above";
  const verdict = Math.abs(lead) < 1e-12
    ? `${so} the model shows no skill.`
    : !interval
    ? `The model is ${side} that, but there is no interval to show how sure that is.`
    : interval.low <= chance && chance <= interval.high
    ? "The difference may be chance, so these samples do not show skill."
    : lead < 0
    ? `${so} the model does worse than guessing.`
    : `${so} the model has ${lead < LITTLE_SKILL ? "only a little" : "real"} skill.`;
  return `Balanced accuracy, the mean share of each class that is found, is ` +
    `${percent(value, chance, size)}${within(interval, size)}. Guessing, or any constant answer, ` +
    `gets ${percent(chance, value, size)}. ${verdict}`;
}

/** Good scores can give poor answers at the wrong threshold. */
function atAnyThreshold(report: Evaluation): string[] {
  const { rocAuc, threshold, intervals } = report, size = sizeBehind(report, "rocAuc");
  if (threshold === undefined || !Number.isFinite(rocAuc)) return [];
  const interval = intervals?.find(({ metric }) => metric === "rocAuc");
  const sure = interval ? ` (95% interval ${rangeAt(interval, size)})` : "";
  const area = figure(rocAuc!, false, size);
  return [`Over all thresholds, the ROC AUC is ${area}${sure}. Guessing gets 0.5.`];
}

function within(interval: Interval | undefined, size?: number): string {
  if (!interval || interval.withheld) return "";
  return ` (95% interval ${percents(interval, size).join(" to ")})`;
}

function howRight(report: Evaluation): string {
  const { accuracy, accuracyInterval, baselines: { majority } } = report, size = sizeOf(report);
  const baseline = chanceOf(report) === 1 ? "" : ` Always answering ${describe(majority.label)} ` +
    `gets ${percent(majority.accuracy, accuracy, size)}, and finds no other class.`;
  const reason = whyNoIntervals(report);
  return `Accuracy is ${percent(accuracy, majority.accuracy, size)}` +
    `${within(accuracyInterval, size)}.${baseline} ` +
    (reason ? `There is no confidence interval for that, because ${reason}.` : aboutRows(report));
}

function howOften(report: Evaluation): string[] {
  const { abstention } = report, size = sizeOf(report);
  if (!abstention?.count) return [];
  const { coverage, answered } = abstention;
  if (!answered) return ["It never gives an answer."];
  const right = percent(answered.accuracy, undefined, size);
  return [
    `It gives an answer for ${
      percent(coverage, undefined, size)
    }, and of its answers ${right} are right.`,
  ];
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
