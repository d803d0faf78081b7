// The summary that a report opens with.
import { whyNoIntervals } from "../../metrics/11_intervals.ts";
import { NO_ANSWER_LABEL } from "../../metrics/label.ts";
import { sumOf } from "../../metrics/sum.ts";
import type { Evaluation, TagEvaluation } from "../../report/evaluation.ts";
import { chanceOf, hasTwoClasses, readingOf, undefinedIn } from "../../report/metrics.ts";
import type { ClassReport } from "../../report/report.ts";
import {
  figure,
  percent,
  percents,
  rangeAt,
  samplesText,
  sizeOf,
  sizeOfInterval,
  within,
} from "../../report/wording.ts";
import { amount, counted, describe } from "../../text/format.ts";
import { type Blocks, points } from "../blocks.ts";
import { aboutRows } from "./notes.ts";

/** What matters most: how much of each class is found, whether that is skill, and how sure it is. */
export function verdict(report: Evaluation): Blocks {
  const occurring = report.classes.filter(({ support }) => support > 0);
  const isPair = hasTwoClasses(report);
  return points(
    "lead",
    occurring.length === 1
      ? `The model finds ${found(report, occurring[0])}. Only that class occurs, so this cannot ` +
        "show that it tells classes apart."
      : [isPair ? eachOfTwo(report) : weakest(report, occurring), skill(report)],
    atAnyThreshold(report),
    howRight(report),
    howOften(report),
    !isPair && worstConfusion(report),
  );
}

/** "45 of the 50 samples of class 1 (90%)". */
function found(
  report: Evaluation,
  one: ClassReport,
  name = `class ${describe(one.label)}`,
): string {
  const { recall, support } = one, share = percent(recall, sizeOf(report, support));
  if (report.basis === "weights") return `${share} of the weight of ${name}`;
  const all = samplesText(support, report.basis);
  return `${amount(Math.round(recall * support))} of the ${all} of ${name} (${share})`;
}

/** How many of each class are found, and what a positive answer is worth; or else each answer. */
function eachOfTwo(report: Evaluation): string[] {
  const { classes, labels, counts, positive, basis } = report;
  const [first, second] = classes[1].label === positive ? classes.toReversed() : classes;
  const worth = ({ label, precision }: ClassReport): string => {
    const column = labels.indexOf(label), answers = sumOf(counts, (row) => row[column]);
    if (answers === 0) return `It never answers ${describe(label)}.`;
    const share = percent(precision, sizeOf(report, answers));
    const often = basis === "weights"
      ? `for ${share} of the weight`
      : `in ${amount(counts[column][column])} of ${counted(answers, "case")} (${share})`;
    return `When it answers ${describe(label)}, it is right ${often}.`;
  };
  const answers = (first.label === positive ? [first] : [first, second]).map(worth);
  const there = report.diagnostics?.atPrevalence;
  if (there && Number.isFinite(there.ppv)) {
    const share = percent(there.ppv, sizeOfInterval(there.ppvInterval));
    answers.push(`At a prevalence of ${percent(there.prevalence)}, that would be ${share}.`);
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
  const { value, size, interval } = readingOf(report, "balancedAccuracy");
  const chance = chanceOf(report), lead = (value - chance) / (1 - chance);
  const so = report.threshold === undefined ? "So" : "So at this threshold";
  function conclusion(): string {
    if (Math.abs(lead) < 1e-12) return `${so} the model shows no skill.`;
    if (!interval) {
      const side = lead < 0 ? "below" : "above";
      return `The model is ${side} that, but there is no interval to show how sure that is.`;
    }
    if (interval.low <= chance && chance <= interval.high) {
      return "The difference may be chance, so these samples do not show skill.";
    }
    if (lead < 0) return `${so} the model does worse than guessing.`;
    return `${so} the model has ${lead < LITTLE_SKILL ? "only a little" : "real"} skill.`;
  }
  const [own, guessed] = percents(value, chance, size);
  return `Balanced accuracy, the mean share of each class that is found, is ${own}` +
    `${within(interval, size)}. Guessing, or any constant answer, gets ${guessed}. ${conclusion()}`;
}

/** Good scores can give poor answers at the wrong threshold. */
function atAnyThreshold(report: Evaluation): string | false {
  const { value, size, interval } = readingOf(report, "rocAuc");
  const sure = interval ? ` (95% interval ${rangeAt(interval, size)})` : "";
  return report.threshold !== undefined && Number.isFinite(value) &&
    `Over all thresholds, the ROC AUC is ${figure(value, size)}${sure}. Guessing gets 0.5.`;
}

function howRight(report: Evaluation): string {
  const { value, size, interval } = readingOf(report, "accuracy"), { majority } = report.baselines;
  const [own, constant] = percents(value, majority.accuracy, size), reason = whyNoIntervals(report);
  const baseline = chanceOf(report) === 1
    ? ""
    : ` Always answering ${describe(majority.label)} gets ${constant}, and finds no other class.`;
  return `Accuracy is ${own}${within(interval, size)}.${baseline} ` +
    (reason ? `There is no confidence interval for that, because ${reason}.` : aboutRows(report));
}

function howOften(report: Evaluation): string | false {
  if (!report.abstention?.count) return false;
  const { coverage, answered } = report.abstention;
  if (!answered) return "It never gives an answer.";
  const [often, right] = [coverage, answered.accuracy].map((one) => percent(one, sizeOf(report)));
  return `It gives an answer for ${often}, and of its answers ${right} are right.`;
}

function worstConfusion({ mostConfused: [worst, next], classes, basis }: Evaluation): string {
  if (!worst) return `It makes no mistake here${basis === "weights" ? " that has a weight" : ""}.`;
  const { actual, predicted, count } = worst;
  const { support } = classes.find(({ label }) => label === actual)!;
  const [most, share] = basis === "weights"
    ? ["heaviest", `${percent(count / support)} of that class's weight`]
    : ["commonest", `${amount(count)} of the ${samplesText(support, basis)}`];
  const rank = next?.count === count ? `One of its ${most} mistakes` : `Its ${most} mistake`;
  const what = predicted === NO_ANSWER_LABEL && !classes.some(({ label }) => label === predicted)
    ? `give no answer for ${describe(actual)}`
    : `take ${describe(actual)} for ${describe(predicted)}`;
  return `${next ? rank : "Its only kind of mistake"} is to ${what} (${share}).`;
}

/** What matters most about samples that have several tags. */
export function tagVerdict(report: TagEvaluation): Blocks {
  const { accuracy, accuracyInterval: interval, total, basis, micro, classes } = report;
  const all = basis === "weights" ? "the total weight" : counted(total, "sample");
  const sure = interval ? `${within(interval)}. ${aboutRows(report)}` : ".";
  const [worst] = classes.filter(({ support }) => support > 0).toSorted((a, b) => a.f1 - b.f1);
  const givesNone = undefinedIn(report)("precision", null);
  return points(
    "lead",
    `Every tag is right on ${percent(accuracy)} of ${all}${sure}`,
    worst && `The model finds ${percent(micro.recall)} of the true tags` +
        (givesNone ? "." : `, and ${percent(micro.precision)} of those that it gives are right.`),
    worst?.f1 < 1 && `No tag does worse than ${describe(worst.label)}, with an F1 of ` +
        `${figure(worst.f1, sizeOf(report, worst.support))}.`,
  );
}
