// The rules by which a threshold is chosen: how each is written, and the walk that applies it.
import { describe, fixed } from "../text/format.ts";
import type { Outcomes } from "./01_matrix.ts";
import { type Definition, F1, fBeta, PRECISION, RECALL, SPECIFICITY } from "./02_rates.ts";
import { divide } from "./03_averages.ts";
import type { Ranking } from "./06_curves.ts";
import type { ThresholdGoal } from "./07_thresholds.ts";
import { BadType, BadValue, checkOptions, checkRule } from "./checks/door.ts";
import { COST } from "./checks/rules.ts";

/** What each false positive and each false negative costs. */
type Costs = Pick<Outcomes, "fp" | "fn">;

/** A rule, ready to be applied. */
export interface Aim {
  /** What it seeks, in words. */
  words: string;
  /** The figure to make as high as possible, or with `costs` as low. */
  value(outcomes: Outcomes): number;
  costs?: Costs;
  /** Only thresholds at which this rate is high enough take part. */
  floor?: { rate: Definition; least: number };
}

/** A threshold and what it gives. */
export interface Cutoff extends Outcomes {
  /** An observed score, or an infinity at which nothing is positive. */
  threshold: number;
}

/** The aim of the lowest total cost. */
function cheapest(costs: Costs): Aim {
  return {
    words: `the lowest total cost, with ${costs.fp} for a false positive and ${costs.fn} for a ` +
      "false negative",
    value: ({ fp, fn }) => fp * costs.fp + fn * costs.fn,
    costs,
  };
}

/** Reads a rule: "youden", "f1", costs as "fp=5,fn=100", or a floor as "recall>=0.95". */
export function aimOf(rule: string): Aim {
  const text = String(rule).toLowerCase().replace(/\s/g, "").replace("≥", ">=");
  if (text === "f1") return { words: "the highest F1", value: (at) => divide(F1, at) };
  if (text === "youden") {
    return {
      words: "the highest Youden's index (sensitivity + specificity − 1)",
      value: (at) => divide(RECALL, at) + divide(SPECIFICITY, at) - 1,
    };
  }
  const [, first, one, second, other] = /^(f[pn])=([^,]+),(?!\1)(f[pn])=(.+)$/.exec(text) ?? [];
  if (first) {
    const costs = { [first]: Number(one), [second]: Number(other) } as Costs;
    const { fp, fn } = costs;
    if (fp >= 0 && fn >= 0 && fp + fn > 0 && fp + fn < Infinity) return cheapest(costs);
    throw new BadValue(
      `the costs in ${describe(rule)} must be numbers, 0 or more, and not both 0.`,
    );
  }
  const [, name, number, percent] = /^(\w+)>=(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const id = name === "sensitivity" ? "recall" : name === "ppv" ? "precision" : name;
  const rate = [RECALL, PRECISION, SPECIFICITY].find((rate) => rate.id === id);
  if (!rate) {
    throw new BadValue(
      `${describe(rule)} is not a rule. Write youden, f1, costs such as "fp=5,fn=100", or a ` +
        'minimum for recall, precision or specificity, such as "recall>=0.95".',
    );
  }
  const least = Number(percent ? `${number}e-2` : number);
  if (least > 1) {
    throw new BadValue(`${rate.name} cannot be ${least}, as it is at most 1. For 95%, write 0.95.`);
  }
  const sought = rate === RECALL ? SPECIFICITY : RECALL;
  return {
    words: `the highest ${sought.name} with a ${rate.name} of at least ${least}`,
    value: (at) => divide(sought, at),
    floor: { rate, least },
  };
}

/** Checks the goal. A metric has no aim, since it needs a whole matrix at each threshold. */
export function aimFor(goal: ThresholdGoal): Aim | undefined {
  const { metric, costs, rule } = goal ?? {};
  if (metric === fBeta as unknown) {
    throw new BadType(
      "fBeta needs its beta. Pass metric: (cm, { positive }) => fBeta(cm, { positive, beta: 2 }).",
    );
  }
  const given = [metric, costs, rule].filter((one) => one !== undefined);
  if (given.length !== 1 || (metric !== undefined && typeof metric !== "function")) {
    throw new BadType(
      "give either a function, as in metric: f1, or costs: { fp: 1, fn: 5 }, or a rule, as in " +
        'rule: "recall>=0.95".',
    );
  }
  if (costs === undefined) return rule === undefined ? undefined : aimOf(rule);
  checkOptions("bestThreshold's costs", costs, ["fp", "fn"]);
  checkRule({ ...COST, name: "costs.fp" }, costs.fp);
  checkRule({ ...COST, name: "costs.fn" }, costs.fn);
  return cheapest(costs);
}

/** Figures that differ by less than this share are equal but for rounding. */
const DUST = 1e-13;

/** Whether a threshold reaches a floor. A 0/0 reaches none. */
export function meets({ rate, least }: NonNullable<Aim["floor"]>, at: Outcomes): boolean {
  return divide(rate, at) >= least * (1 - DUST);
}

/** Visits every threshold, the strictest first. All visits share one object, for speed. */
export function eachCutoff(ranking: Ranking, visit: (at: Cutoff) => void): void {
  const { thresholds, tp, fp, positives, negatives } = ranking;
  const at = { threshold: Infinity, tp: 0, fp: 0, tn: 0, fn: 0 };
  for (let i = 0; i < thresholds.length; i++) {
    at.threshold = thresholds[i];
    at.tp = tp[i];
    at.fp = fp[i];
    at.tn = negatives - fp[i];
    at.fn = positives - tp[i];
    visit(at);
  }
}

/** Of equally good thresholds, a floor takes the best on its own rate. Then the strictest wins. */
export function bestCutoff(ranking: Ranking, { value, costs, floor }: Aim): Cutoff {
  let best: Cutoff | undefined, record = 0, highest = 0;
  eachCutoff(ranking, (at) => {
    const own = floor ? divide(floor.rate, at) : 0;
    if (own > highest) highest = own;
    if (floor && !meets(floor, at)) return;
    const figure = value(at), gain = costs ? record - figure : figure - record;
    const dust = costs ? DUST * record : DUST;
    const winsTie = best && floor && gain >= -dust && own > divide(floor.rate, best) + DUST;
    if (best && gain <= dust && !winsTie) return;
    best = Object.assign(best ?? {}, at);
    record = figure;
  });
  if (best) return best;
  // Rounded down, so that it can be typed as the new floor.
  const reached = fixed(Math.floor(highest * 1e4) / 1e4);
  throw new BadValue(
    `no threshold has a ${floor!.rate.name} of ${floor!.least} or more. The highest is ${reached}.`,
  );
}
