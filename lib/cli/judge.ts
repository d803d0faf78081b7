// From files to a result: the steps that the command and "Evaluate your file" share. This file needs
// nothing of Deno, so it runs in a browser too.
import {
  type Finding,
  InputError,
  omitting,
  OptionError,
  type Remedy,
  remedy,
} from "../data/findings.ts";
import { forReader, type JudgingOptions, type Options, type ReadOptions } from "../data/options.ts";
import type { Predictions, TagPredictions } from "../data/predictions/types.ts";
import type { Source } from "../data/types.ts";
import { holdPredictions } from "../data/predictions/read_predictions.ts";
import { PREVALENCE } from "../metrics/checks/rules.ts";
import { distinct } from "../report/compare.ts";
import { impliedPositive, type Result, resultOf } from "../report/evaluate.ts";
import { listed } from "../report/wording.ts";
import { counted } from "../text/format.ts";

/** How a host differs. */
export interface Host extends Pick<ReadOptions, "onProgress"> {
  /** What to call each file. */
  names: string[];
  /** A note in the host's own terms, which are flags or controls. */
  inWords(finding: Finding): string;
  /** Whether intervals are worth their time. */
  resample?: boolean;
}

/** A result, and what it was made from. */
export interface Judgement {
  result: Result;
  read: Predictions | TagPredictions;
  /** What was judged, for the title. */
  subject: string;
}

/** Reads one file, or several to compare. What it gives judges them for any late options, at once. */
export async function judge(
  files: Source[],
  options: Options,
  { names: given, inWords, onProgress, resample }: Host,
): Promise<(late?: Options) => Judgement> {
  const at = await holdPredictions(files, { ...forReader(options), onProgress });
  const names = given.length > 1 ? given : undefined;
  const known = new Map();
  return ({ threshold, thresholds, metric, require, failIfWorse, prevalence } = options) => {
    const read = at(thresholds ?? threshold);
    checkJudging(read, { metric, require, failIfWorse });
    if (prevalence !== undefined) checkPrevalence(read, prevalence);
    const notes = read.notes.map((one) => ({ code: one.code, message: inWords(one) }));
    const asked = { metric, require, failIfWorse, names, resample, known };
    const result = resultOf({ ...read, notes, prevalence }, asked);
    return { result, read, subject: listed(distinct(given)) };
  };
}

function refuse(reason: string, ...remedies: Remedy[]): never {
  throw new OptionError("judge", { code: "bad-options", reason, remedies });
}

/** Refuses a prevalence that is no share, or is of no class. */
function checkPrevalence(read: Judgement["read"], prevalence: number): void {
  if (!PREVALENCE.test(prevalence)) {
    const meant = prevalence >= 1 && prevalence < 100 ? [Number(`${prevalence}e-2`)] : [];
    const reason = `the prevalence is ${prevalence}, but must ${PREVALENCE.must}`;
    refuse(reason, remedy("give a share", "prevalence", ...meant));
  }
  if ("tags" in read || read.pairs) {
    const reason = "a prevalence is for one model that gives one class to each sample.";
    refuse(reason, omitting("continue", "prevalence"));
  }
  if ((read.positive ?? impliedPositive(read.matrix)) === undefined) {
    const classes = read.matrix.labels.filter((label) => label !== read.matrix.ignore);
    const reason = "a prevalence is the share of the positive class, which is not known.";
    refuse(reason, remedy("name it", "positive", ...classes));
  }
}

/** Refuses what would be ignored, and a gate that a model could pass by keeping silent. */
function checkJudging(read: Judgement["read"], asked: JudgingOptions): void {
  const unused = (["metric", "failIfWorse"] as const).find((option) => asked[option]);
  if (unused && !("pairs" in read && read.pairs)) {
    const reason = "there is no second model to compare with.";
    refuse(reason, remedy("compare two models", "against"), omitting("judge one", unused));
  }
  if (!read.droppedAnswers || !(asked.failIfWorse || asked.require?.length)) return;
  const reason = `a model has no answer in ${counted(read.droppedAnswers, "row")}. A gate cannot ` +
    "leave those out, or a model could pass by answering only the easy rows. Fill them in.";
  const areClasses = !("tags" in read) && read.columns.predicted !== undefined;
  const remedies = areClasses ? [remedy("count them as misses", "abstainUnknown", true)] : [];
  throw new InputError({ code: "gate-on-dropped-answers", reason, remedies });
}
