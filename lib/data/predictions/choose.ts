// Lets a rule choose the threshold, on the rows that are judged or on those of another file.
import { type BinaryScores, rankAny, type Ranking } from "../../metrics/06_curves.ts";
import { BadValue } from "../../metrics/checks/door.ts";
import { readBinary } from "../../metrics/checks/scores.ts";
import { aimOf, bestCutoff, type Cutoff, eachCutoff } from "../../metrics/threshold_rules.ts";
import { InputError, inWords, OptionError, type Remedy } from "../findings.ts";
import type { Source } from "../types.ts";
import type { PredictionOptions } from "../options.ts";
import type { Predictions } from "./types.ts";

/** The other cut-offs that a report lists are those that these rules would choose. */
const OTHER_RULES = [
  "specificity>=0.99",
  "specificity>=0.9",
  "recall>=0.5",
  "youden",
  "recall>=0.9",
  "recall>=0.99",
];

const ANOTHER_RULE: Remedy[] = [{ purpose: "try another rule", option: "choose" }];

/** Options that are about the judged file alone. The other file has its own true classes. */
const NOT_FOR_THE_OTHER = [
  "truth",
  "id",
  "secondId",
  "byRow",
  "sharedRows",
  "by",
  "mistakes",
  "show",
];

/** Reads a file of scores, and gives its predictions at any threshold. */
export type Read = (
  source: Source,
  options: PredictionOptions,
) => Promise<(at: number) => Predictions>;

/** The predictions at the threshold that the rule `choose` picks. */
export async function atChosenThreshold(
  source: Source,
  { choose, chooseOn, ...options }: PredictionOptions,
  read: Read,
): Promise<Predictions> {
  const aim = refusing(() => aimOf(choose!), (reason) => {
    return new OptionError("readPredictions", { code: "bad-options", reason });
  });
  // The scores are the same at any threshold.
  const at = await read(source, options), { score, positive } = at(0);
  const shared = Object.entries(options).filter(([name]) => !NOT_FOR_THE_OTHER.includes(name));
  const other = chooseOn === undefined
    ? undefined
    : (await read(chooseOn, { ...Object.fromEntries(shared), positive, cluster: "none" }))(0);
  const judged = rankingOf(score!), tuning = other ? rankingOf(other.score!) : judged;

  const { threshold: best } = refusing(() => {
    if (tuning.positives > 0 && tuning.negatives > 0) return bestCutoff(tuning, aim);
    throw new BadValue("a threshold can be chosen only on rows that have both classes.");
  }, (reason) => {
    const remedies = aim.floor && tuning.positives && tuning.negatives ? ANOTHER_RULE : [];
    return new InputError({ code: "no-threshold", reason, remedies });
  });
  const others = OTHER_RULES.map((rule) => bestCutoff(tuning, aimOf(rule)).threshold);
  const asWritten = (held: number): number => options.lowerIsPositive ? 0 - held : held;
  const cutoffs = cutoffsAt([best, ...others.filter(Number.isFinite)], judged)
    .map((one) => ({ ...one, threshold: asWritten(one.threshold) }));

  const result = at(asWritten(best)), flagsNobody = best === Infinity;
  const isOptimistic = !other || areSameRows(judged, tuning);
  const chosen = flagsNobody
    ? "it is best to flag nobody. That was chosen"
    : `the threshold ${result.threshold} was chosen`;
  const notes = [
    isOptimistic
      ? {
        code: "optimistic-threshold",
        reason: `${chosen} on the same rows that are evaluated, so the figures are optimistic.`,
        remedies: [{ purpose: "choose on other rows", option: "chooseOn" }],
      }
      : { code: "chosen-threshold", reason: `${chosen} on the rows of another file.` },
    ...(other?.notes ?? []).filter(({ code }) => code !== "columns")
      .map((one) => ({ ...one, reason: `in the file to choose on, ${one.reason}` })),
  ].map((one) => ({ ...one, message: inWords(one) }));
  const choice = { rule: choose!, isOptimistic, flagsNobody, cutoffs };
  return { ...result, choice, notes: [...result.notes, ...notes] };
}

/** Turns what the metrics refuse into one of the reader's refusals. */
function refusing<T>(work: () => T, errorOf: (reason: string) => Error): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BadValue ? errorOf(error.message) : error;
  }
}

function rankingOf(score: BinaryScores): Ranking {
  return rankAny(readBinary(score));
}

/** What some thresholds give, the strictest first. They need not be among the ranking's scores. */
function cutoffsAt(thresholds: number[], ranking: Ranking): Cutoff[] {
  const cutoffs = [...new Set(thresholds)].sort((a, b) => b - a)
    .map((threshold) => ({ threshold, tp: 0, fp: 0, tn: 0, fn: 0 }));
  eachCutoff(ranking, (at) => {
    for (const one of cutoffs) {
      if (at.threshold < one.threshold) continue;
      one.tp = at.tp, one.fp = at.fp, one.tn = at.tn, one.fn = at.fn;
    }
  });
  return cutoffs;
}

/** A copy of a file has the same scores for the same classes, in whatever order or format. */
function areSameRows(a: Ranking, b: Ranking): boolean {
  const isNear = (x: number, y: number): boolean => x === y || Math.abs(x - y) < 1e-6 * Math.abs(x);
  if (!isNear(a.positives, b.positives) || !isNear(a.negatives, b.negatives)) return false;
  const [ofA, ofB] = [a, b].map(({ thresholds, tp, fp }) => [thresholds, tp, fp]);
  return ofA.every((list, k) => list.every((value, i) => isNear(value, ofB[k][i])));
}
