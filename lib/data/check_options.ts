// Refuses options that are wrong whatever the source holds: a notebook's cells are not type-checked.
import { checkOptions } from "../metrics/checks/door.ts";
import { counted, describe } from "../text/format.ts";
import { omitting, OptionError, type Remedy, remedy } from "./findings.ts";
import { MAX_MISTAKES, MAX_MODELS } from "./limits.ts";
import { forReader, type Option, OPTIONS, type PredictionOptions } from "./options.ts";

type Name = keyof PredictionOptions;
type Test = (value: unknown) => boolean;
type Requirement = [words: string, test: Test];

const isText: Test = (value) => typeof value === "string";
const isLabel: Test = (value) => ["string", "number", "boolean"].includes(typeof value);
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isPairs: Test = (value) =>
  isObject(value) && !(Symbol.iterator in value) && Object.values(value).every(isText);
const listOf = (test: Test): Test => (value) => Array.isArray(value) && value.every(test);

/** What each kind of option must be. */
const KINDS: Record<Option["kind"], Requirement> = {
  column: ["a string", isText],
  columns: ["an array of strings", listOf(isText)],
  class: ["a string, a number or a boolean", isLabel],
  classes: ["an array of labels", listOf(isLabel)],
  choice: ["a string", isText],
  list: ["an array of strings", listOf(isText)],
  pairs: ["an object of strings", isPairs],
  text: ["a string", isText],
  number: ["a number", Number.isFinite],
  numbers: ["an array of numbers", listOf(Number.isFinite)],
  count: ["a number", Number.isFinite],
  tick: ["true or false", (value) => typeof value === "boolean"],
  file: ["a path, a Blob, a stream or a DataFrame", (value) => isText(value) || isObject(value)],
};

function requirementOf(name: string): Requirement {
  if (name === "onProgress") return ["a function", (value) => typeof value === "function"];
  const { kind, choices, isRepeated } = OPTIONS[name];
  const [words, test] = KINDS[kind];
  if (isRepeated) return [`a string or ${words}`, (value) => test([value].flat())];
  const values: unknown[] = Object.keys(choices ?? {});
  const isOffered: Test = (value) => values.includes(value);
  if (kind === "choice") return [values.map(describe).join(" or "), isOffered];
  if (kind !== "list" || !choices) return [words, test];
  return [`a list of ${values.map(describe).join(", ")}`, listOf(isOffered)];
}

/** Refuses unknown options and ones of the wrong type. */
export function checkReadOptions(
  caller: string,
  options: object,
  names: string[] = Object.keys(OPTIONS).filter((name) => OPTIONS[name].stage === "reading"),
): void {
  checkOptions(caller, options, [...names, "onProgress"]);
  for (const [name, value] of Object.entries(options)) {
    const [words, test] = requirementOf(name);
    if (value === undefined || test(value)) continue;
    throw new TypeError(`${caller}: \`${name}\` must be ${words}, but is ${describe(value)}.`);
  }
}

/** The error for options that do not go together. */
export function badOptions(reason: string, ...remedies: Remedy[]): OptionError {
  return new OptionError("readPredictions", { code: "bad-options", reason, remedies });
}

/** Also refuses options that clash with each other, or with this number of files. */
export function checkPredictionOptions(options: PredictionOptions, files: number): void {
  checkReadOptions("readPredictions", options, Object.keys(forReader(OPTIONS)));
  if (files > MAX_MODELS) {
    const advice = `Leave out some of the ${files} files.`;
    throw badOptions(`up to ${MAX_MODELS} models can be compared. ${advice}`);
  }
  for (const [reason, settlement] of Object.entries(clashes(options, files > 1))) {
    if (settlement) throw badOptions(reason, settlement);
  }
}

/** Every reason to refuse options, with its remedy if it applies. */
function clashes(options: PredictionOptions, hasFiles: boolean): Record<string, Remedy | false> {
  const isGiven = (name: Name): boolean => options[name] !== undefined && options[name] !== false;
  const has = (...names: Name[]): boolean => names.some(isGiven);
  /** The remedy to leave out the first of these that is given, if any is. */
  const unfit = (...names: Name[]): Remedy | false =>
    has(...names) && omitting("continue", names.find(isGiven)!);
  const isComparison = hasFiles || has("against");
  const scoring: Name[] = ["score", "scores", "confidence"];
  const ofRows: Name[] = ["weight", "count", "by", "mistakes", "show", "multilabel", "truth"];
  const { scores, mistakes = 1 } = options;
  const isListable = Number.isInteger(mistakes) && mistakes >= 1 && mistakes <= MAX_MISTAKES;
  return {
    "there can be one score, or one for each class, but not both.": has("scores") && unfit("score"),
    "scores already say how sure the model is.": has("score", "scores") && unfit("confidence"),
    "a threshold cuts scores into classes, and the model's own are given.": has("predicted") &&
      unfit("threshold", "choose"),
    "a threshold is either given or chosen by a rule.": has("choose") && unfit("threshold"),
    "give one threshold or one for each model, but not both.": has("thresholds") &&
      unfit("threshold"),
    "scores can run in only one direction.": has("lowerIsPositive") && unfit("higherIsPositive"),
    "a table of counts has no columns to choose, and no single samples.": has("matrix") &&
      unfit("actual", "predicted", "against", ...scoring, ...ofRows),
    "lists of tags are evaluated as they are written, all rows together.": has("multilabel") &&
      unfit(...scoring, "positive", "against", "by", "abstain", "abstainUnknown", "ordered"),
    "a comparison needs independent samples, so it takes counts but no weights.": isComparison &&
      unfit("weight"),
    "models are compared by their predicted classes or one score, row by row.":
      (isComparison && unfit("scores", "confidence", "choose")) ||
      (hasFiles && unfit("count", "multilabel", "matrix")),
    "there is only one file, so nothing is joined.": !hasFiles && !has("truth") &&
      unfit("id", "byRow"),
    "no id column joins the files.": !has("id") && unfit("secondId", "sharedRows"),
    "there are no scores.": !has("score", "scores") && unfit("lowerIsPositive", "higherIsPositive"),
    "there is no column of confidences.": !has("confidence") && unfit("confidenceAboveOne"),
    "the cells are not read as lists of tags.": !has("multilabel") &&
      unfit("tagSeparator", "untagged"),
    "there is a file to choose the threshold on, but no rule to choose it by.": has("chooseOn") &&
      !has("choose") && remedy("name one", "choose", "youden", "f1"),
    "a threshold needs one column of scores to cut.": has("threshold", "choose") && !has("score") &&
      remedy("name it", "score"),
    "files are compared by their predicted classes or by a score, not both.": hasFiles &&
      has("score") && has("predicted") && omitting("compare the scores", "predicted"),
    "the list of scores needs a column for each class.": has("scores") && scores!.length < 2 &&
      remedy("use a single column", "score"),
    "scores never abstain.": has("abstain", "abstainUnknown") && has("score", "scores") &&
      !has("predicted") && remedy("name the column of answers", "predicted"),
    [`from 1 to ${counted(MAX_MISTAKES, "mistake")} can be listed.`]: !isListable &&
      remedy("list some", "mistakes", 20),
  };
}

/** Refuses thresholds that are not one for each of the models that have a score. */
export function checkThresholds(thresholds: readonly number[], models: number): void {
  if (models > 1 && thresholds.length === models && thresholds.every(Number.isFinite)) return;
  const reason = models > 1
    ? `each of the ${models} models needs one number as its threshold, such as 0.3.`
    : "a threshold for each model needs the scores of several models.";
  const option = "thresholds";
  throw badOptions(reason, remedy("correct them", option), omitting("continue", option));
}
