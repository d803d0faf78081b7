// Chapter 13. For whom does the model fail? A question about groups is an ordinary rate, asked of
// each group on its own.
import {
  type Amounts,
  type ConfusionMatrix,
  type LabelPairs,
  matrixOfNumbers,
} from "./01_matrix.ts";
import {
  BASE_RATE,
  FALSE_POSITIVE_RATE,
  type Fraction,
  PRECISION,
  RECALL,
  SELECTION_RATE,
} from "./02_rates.ts";
import { countRate, type Interval, wilsonOf } from "./11_intervals.ts";
import { AMOUNTS, checkAmounts } from "./checks/amounts.ts";
import { checkNamed, checkSameLength, objectDoor } from "./checks/door.ts";
import { indexOfLabel, LabelIndex, toPositive } from "./checks/labels.ts";
import { type CountedShare, numberClusters } from "./clusters.ts";
import { compareLabels, type Label } from "./label.ts";

/** The four rates that groups are compared by. One that is 0/0 is NaN. */
export interface GroupRates<T = number> {
  /** (tp + fp) / all: how many of the group are predicted positive. */
  selectionRate: T;
  /** tp / (tp + fn): how many of its positives are found. This is recall. */
  truePositiveRate: T;
  /** fp / (fp + tn): how many of its negatives are wrongly flagged. */
  falsePositiveRate: T;
  /** tp / (tp + fp): how many of those flagged really are positive. */
  precision: T;
}

const GROUP_RATES: GroupRates<Fraction> = {
  selectionRate: SELECTION_RATE,
  truePositiveRate: RECALL,
  falsePositiveRate: FALSE_POSITIVE_RATE,
  precision: PRECISION,
};

/** With fewer samples than this, a group is marked as small. */
export const SMALL_GROUP = 30;

/** One group, seen from the positive class. */
export interface RatesOfGroup extends GroupRates {
  /** Its name. */
  group: Label;
  /** How many samples it has, or their weight. */
  count: number;
  /** Whether it has fewer than 30 samples. With weights that is not known, and this is false. */
  isSmall: boolean;
  /** (tp + fn) / all: how many of the group really are positive. */
  baseRate: number;
  /** What each rate is a share of: its denominator. */
  counts: GroupRates;
  /** Wilson's interval of each rate; of a 0/0 it is all of 0 to 1. Absent with weights. */
  intervals?: GroupRates<Interval>;
}

/** The same rates for each group, and how far apart they lie. */
export interface ByGroup {
  /** The class that the rates are about. */
  positive: Label;
  /** Sorted as labels are. */
  groups: RatesOfGroup[];
  /**
   * Each rate's largest value minus its smallest. Small groups count, and a 0/0 does not.
   * It is NaN unless two groups have the rate.
   * `equalizedOdds` is the larger of the gaps in the true and the false positive rate.
   */
  gaps: GroupRates & { equalizedOdds: number };
  /** Likewise, the smallest over the largest: NaN if all are 0. `equalizedOdds` is the smaller. */
  ratios: GroupRates & { equalizedOdds: number };
}

/** Predictions, and the group that each sample belongs to. */
export interface ByGroupInput extends LabelPairs, Amounts {
  /** The group of each sample. To cross two columns, join their values into one name. */
  groups: ArrayLike<Label>;
  /** The class that the rates are about. All others count as negative. */
  positive: Label;
}

/**
 * For whom does the model fail? The selection rate, the true and false positive rates and the
 * precision of each group, with their intervals, and the gaps and ratios between the groups. Which
 * matters depends on what a mistake does to people, and no figure makes a model fair.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { byGroup } from "@confusion/lab";
 *
 * const { gaps } = byGroup({
 *   actual: [0, 0, 1, 0, 0, 1],
 *   predicted: [0, 1, 1, 0, 0, 1],
 *   groups: ["north", "north", "north", "south", "south", "south"],
 *   positive: 1,
 * });
 * assertEquals([gaps.truePositiveRate, gaps.falsePositiveRate], [0, 0.5]);
 * ```
 */
export function byGroup(input: ByGroupInput): ByGroup {
  return objectDoor("byGroup", arguments, () => {
    checkNamed(input, ["actual", "predicted", "groups", "positive", "labels", ...AMOUNTS]);
    const { actual, predicted, groups, clusters } = input;
    checkSameLength({ actual, predicted, groups });
    const samples = new LabelIndex(input.labels).read({ actual, predicted });
    const { labels: names, groups: members } = new LabelIndex().read({ groups });
    const positive = toPositive(input.positive, samples.labels, "the rates are about");
    indexOfLabel("positive", positive, samples.labels);
    const amounts = checkAmounts(input, actual);
    if (clusters) numberClusters(clusters); // so that a bad one is refused with its own position
    const rowsOf = names.map((): number[] => []);
    members.forEach((group, row) => rowsOf[group].push(row));
    const matrices = rowsOf.map((rows, i) => {
      const pick = <T>(list: ArrayLike<T>): T[] => rows.map((row) => list[row]);
      const matrix = matrixOfNumbers({
        ...samples,
        basis: input.weights ? "weights" : "samples",
        actual: pick(samples.actual),
        predicted: pick(samples.predicted),
        amounts: amounts && pick(amounts),
        clusters: clusters && pick(clusters),
      });
      return { group: names[i], matrix };
    });
    return byGroupOfMatrices(matrices.filter(({ matrix }) => matrix.total > 0), positive);
  });
}

/** {@linkcode byGroup} of groups that are already counted. A matrix may lack the positive class. */
export function byGroupOfMatrices(
  counted: Iterable<{ group: Label; matrix: ConfusionMatrix }>,
  positive: Label,
): ByGroup {
  const groups = Array.from(counted, ({ group, matrix }) => ratesOfGroup(group, matrix, positive))
    .sort((a, b) => compareLabels(a.group, b.group));
  return { positive, groups, ...gapsBetween(groups) };
}

/** The rates of one group. Only counts of samples, not weights, can have intervals. */
function ratesOfGroup(group: Label, cm: ConfusionMatrix, positive: Label): RatesOfGroup {
  const shares = eachRate((name) => countRate(GROUP_RATES[name], cm, positive));
  const valueOf = ({ successes, trials }: CountedShare): number => successes / trials;
  const areSamples = cm.basis === "samples";
  return {
    group,
    count: cm.total,
    isSmall: areSamples && cm.total < SMALL_GROUP,
    baseRate: valueOf(countRate(BASE_RATE, cm, positive)),
    ...eachRate((name) => valueOf(shares[name])),
    counts: eachRate((name) => shares[name].trials),
    ...areSamples && { intervals: eachRate((name) => wilsonOf(shares[name])) },
  };
}

/** How far apart the groups lie in each rate. One group alone has nothing to be compared with. */
function gapsBetween(groups: readonly GroupRates[]): Pick<ByGroup, "gaps" | "ratios"> {
  const between = (distance: (smallest: number, largest: number) => number): GroupRates =>
    eachRate((name) => {
      const values = groups.map((group) => group[name]).filter((value) => !Number.isNaN(value));
      return values.length < 2 ? NaN : distance(Math.min(...values), Math.max(...values));
    });
  const gaps = between((smallest, largest) => largest - smallest);
  const ratios = between((smallest, largest) => smallest / largest);
  return {
    gaps: { ...gaps, equalizedOdds: Math.max(gaps.truePositiveRate, gaps.falsePositiveRate) },
    ratios: {
      ...ratios,
      equalizedOdds: Math.min(ratios.truePositiveRate, ratios.falsePositiveRate),
    },
  };
}

function eachRate<T>(valueOf: (name: keyof GroupRates) => T): GroupRates<T> {
  const names = Object.keys(GROUP_RATES) as (keyof GroupRates)[];
  const entries = names.map((name) => [name, valueOf(name)]);
  return Object.fromEntries(entries);
}
