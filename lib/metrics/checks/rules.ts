// The arguments that hold one plain value, and what each must be.
import { MAX_CLASSES } from "../label.ts";
import { BadType, type Rule } from "./door.ts";

export const ZERO_DIVISION: Rule = {
  name: "zeroDivision",
  test: (value) => [0, 1, NaN].includes(value),
  must: "be 0, 1 or NaN.",
};

export const BETA: Rule = {
  name: "beta",
  isRequired: true,
  test: (beta) => typeof beta === "number" && Number.isFinite(beta ** 2) && beta >= 0,
  must:
    "be a finite number, 0 or more. Pass beta: 2 to favour recall, or beta: 0.5 to favour precision.",
};

export const WEIGHTING: Rule = {
  name: "weighting",
  test: (value: unknown) => value === "linear" || value === "quadratic",
  must: 'be "linear" or "quadratic". Leave it out for classes that have no order.',
};

/** Infinity is allowed: then nothing is positive. */
export const THRESHOLD: Rule = {
  name: "threshold",
  test: (value) => typeof value === "number" && !Number.isNaN(value),
  must: "be a number, such as 0.5.",
  error: BadType,
};

export const LOWER_IS_POSITIVE: Rule = {
  name: "lowerIsPositive",
  test: (value) => typeof value === "boolean",
  must: "be true or false.",
  error: BadType,
};

export const COST: Rule = {
  name: "costs",
  isRequired: true,
  test: (cost) => Number.isFinite(cost) && cost >= 0,
  must: "be a number, 0 or more.",
};

export const TOP_K: Rule = {
  name: "k",
  isRequired: true,
  test: (k) => isWhole(k, 1),
  must: "be a whole number, 1 or more, as in k: 5.",
};

export const CLASS_COUNT: Rule = {
  name: "the class count",
  isRequired: true,
  test: (count) => isWhole(count, 1, MAX_CLASSES),
  must: "be a whole number from 1 to 4096, as in oneHot(indices, 4).",
};

export const BINS: Rule = {
  name: "bins",
  test: (bins) => isWhole(bins, 1, 1000),
  must: "be a whole number from 1 to 1000.",
};

export const STRATEGY: Rule = {
  name: "strategy",
  test: (value: unknown) => value === "uniform" || value === "quantile",
  must: 'be "uniform" for bins of equal width, or "quantile" for bins of equal count.',
};

export const METHOD: Rule = {
  name: "method",
  isRequired: true,
  test: (value: unknown) => value === "sigmoid" || value === "isotonic",
  must:
    'be "sigmoid" or "isotonic". Isotonic can follow any shape, but needs about a thousand samples.',
};

export const LEVEL: Rule = {
  name: "level",
  test: (level) => typeof level === "number" && level > 0 && level < 1,
  must: "be between 0 and 1, as in level: 0.95.",
};

export const PREVALENCE: Rule = {
  name: "prevalence",
  test: (share) => typeof share === "number" && share > 0 && share < 1,
  must: "be between 0 and 1. For 1%, write 0.01.",
};

export const SEED: Rule = {
  name: "seed",
  test: (seed) => Number.isSafeInteger(seed),
  must: "be a whole number.",
  error: BadType,
};

export const RESAMPLES: Rule = {
  name: "resamples",
  test: (resamples) => isWhole(resamples, 2, 1e7),
  must: "be a whole number from 2 to 10,000,000. The default is 2,000.",
};

/** Whether a value is a whole number in a range. */
export function isWhole(value: number, least: number, most: number = Infinity): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}
