// Lets a rule choose the threshold, on the rows that are judged or on those of another file.
import { rankAny, type Ranking } from "../../metrics/06_curves.ts";
import { BadValue } from "../../metrics/checks/door.ts";
import { readBinary } from "../../metrics/checks/scores.ts";
import { aimOf, bestCutoff, type Cutoff } from "../../metrics/threshold_rules.ts";
import { badOptions } from "../check_options.ts";
import { asNote, InputError, note, remedy } from "../findings.ts";
import type { PredictionOptions } from "../options.ts";
import type { Source } from "../types.ts";
import { directed } from "./rows.ts";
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

const JOINING = ["truth", "id", "secondId", "byRow", "sharedRows"];
/** Options that are about the judged file alone. The other file has its own true classes. */
const NOT_FOR_THE_OTHER = [...JOINING, "by", "mistakes", "show"];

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
  const aim = refusing(() => aimOf(choose!), badOptions);
  const at = await read(source, options);
  const { score, positive } = at(0); // the scores are the same at any threshold
  const shared = Object.entries(options).filter(([name]) => !NOT_FOR_THE_OTHER.includes(name));
  const other = chooseOn === undefined
    ? undefined
    : (await read(chooseOn, { ...Object.fromEntries(shared), positive, cluster: "none" }))(0);
  const judged = rankAny(readBinary(score!));
  const tuning = other ? rankAny(readBinary(other.score!)) : judged;

  const code = "no-threshold";
  if (!(tuning.positives > 0 && tuning.negatives > 0)) {
    const reason = "a threshold can be chosen only on rows that have both classes.";
    throw new InputError({ code, reason });
  }
  const { threshold: best } = refusing(
    () => bestCutoff(tuning, aim),
    (reason) => new InputError({ code, reason, remedies: [remedy("try another rule", "choose")] }),
  );
  const others = OTHER_RULES.map((rule) => bestCutoff(tuning, aimOf(rule)).threshold);
  const cutoffs = [...new Set([best, ...others.filter(Number.isFinite)])].sort((a, b) => b - a)
    .map((one) => ({ ...cutoffAt(one, judged), threshold: directed({ options }, one) }));

  const result = at(directed({ options }, best));
  const flagsNobody = best === Infinity;
  const isOptimistic = !other || areSameRows(judged, tuning);
  const chosen = flagsNobody
    ? "it is best to flag nobody. That was chosen"
    : `the threshold ${result.threshold} was chosen`;
  if (isOptimistic) {
    const reason = `${chosen} on the same rows that are evaluated, so the figures are optimistic.`;
    note(result, "optimistic-threshold", reason, remedy("choose on other rows", "chooseOn"));
  } else note(result, "chosen-threshold", `${chosen} on the rows of another file.`);
  for (const one of other?.notes.filter(({ code }) => code !== "columns") ?? []) {
    result.notes.push(asNote({ ...one, reason: `in the file to choose on, ${one.reason}` }));
  }
  return { ...result, choice: { rule: choose!, isOptimistic, flagsNobody, cutoffs } };
}

/** Turns what the metrics refuse into one of the reader's refusals. */
function refusing<T>(work: () => T, errorOf: (reason: string) => Error): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BadValue ? errorOf(error.message) : error;
  }
}

/** What a threshold gives. It need not be among the ranking's scores. */
function cutoffAt(threshold: number, ranking: Ranking): Cutoff {
  const step = ranking.thresholds.findLastIndex((one) => one >= threshold);
  const [tp, fp] = [ranking.tp[step], ranking.fp[step]];
  return { threshold, tp, fp, tn: ranking.negatives - fp, fn: ranking.positives - tp };
}

/** A copy of a file has the same scores for the same classes, in whatever order or format. */
function areSameRows(a: Ranking, b: Ranking): boolean {
  const isNear = (x: number, y: number): boolean => x === y || Math.abs(x - y) < 1e-6 * Math.abs(x);
  if (!isNear(a.positives, b.positives) || !isNear(a.negatives, b.negatives)) return false;
  const [ofA, ofB] = [a, b].map(({ thresholds, tp, fp }) => [thresholds, tp, fp]);
  return ofA.every((list, k) => list.every((value, i) => isNear(value, ofB[k][i])));
}
