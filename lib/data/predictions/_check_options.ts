import { checkKinds, type OptionKinds } from "../../metrics/mod.ts";
import { MAX_MISTAKES } from "../limits.ts";
import { READ_OPTIONS } from "../_options.ts";
import { counted } from "../wording.ts";
import { OptionError, type Remedy } from "../findings.ts";
import type { PredictionOptions } from "./types.ts";

type Name = keyof PredictionOptions;

/** Why some options do not go with any of certain others. The first is the one to leave out. */
const CLASHES: [reason: string, Name[], Name[]][] = [
  ["there can be one score, or one for each class, but not both.", ["score"], ["scores"]],
  ["scores already say how sure the model is.", ["confidence"], ["score", "scores"]],
  ["a threshold cuts scores into classes, and the model's own are given.", ["threshold"], [
    "predicted",
  ]],
  ["a comparison needs independent samples, so it takes counts but no weights.", ["weight"], [
    "against",
    "id",
  ]],
  [
    "two files are compared by their predicted classes or one score, row by row.",
    ["scores", "confidence", "count", "by", "mistakes", "show", "multilabel"],
    ["id"],
  ],
  [
    "lists of tags are judged as they stand, all rows together.",
    [
      "score",
      "scores",
      "confidence",
      "positive",
      "against",
      "by",
      "abstain",
      "abstainUnknown",
      "ordered",
    ],
    ["multilabel"],
  ],
];

/** Every option, and what it must be. */
export const PREDICTION_OPTIONS: OptionKinds = {
  actual: "a string",
  predicted: "a string",
  against: "a string",
  score: "a string",
  scores: "an array of strings",
  confidence: "a string",
  id: "a string",
  threshold: "a number",
  positive: "a string, a number or a boolean",
  labels: "an array of labels",
  ordered: "true or false",
  multilabel: "true or false",
  weight: "a string",
  count: "a string",
  by: "a string or an array of strings",
  letterCase: '"merge" or "keep"',
  alias: "an object of strings",
  abstain: "an array of strings",
  abstainUnknown: "true or false",
  mistakes: "a number",
  show: "an array of strings",
  dropMissing: "true or false",
  ...READ_OPTIONS,
};

/** Refuses options that are wrong whatever the source holds. */
export function checkPredictionOptions(options: PredictionOptions, isPair: boolean): void {
  checkKinds("readPredictions", options, PREDICTION_OPTIONS);
  const has = (name: Name): boolean => options[name] !== undefined && options[name] !== false;
  function refuse(reason: string, remedy: Remedy): never {
    throw new OptionError("readPredictions", { code: "bad-options", reason, remedies: [remedy] });
  }
  if (has("score") && options.score === options.confidence) {
    const remedy = { purpose: "read it as the confidence", option: "score", omit: true };
    refuse("one column cannot be both the score and the confidence.", remedy);
  }
  for (const [reason, some, others] of CLASHES) {
    const option = some.find(has);
    if (option && others.some(has)) refuse(reason, { purpose: "go on", option, omit: true });
  }
  const { scores, mistakes = 1 } = options;
  if (has("threshold") && !has("score")) {
    refuse("a threshold needs one column of scores to cut.", {
      purpose: "name it",
      option: "score",
    });
  }
  if (isPair && has("score") && has("predicted")) {
    const reason = "two files are compared by their predicted classes or by a score, not both.";
    refuse(reason, { purpose: "compare the scores", option: "predicted", omit: true });
  }
  if (scores && scores.length < 2) {
    const remedy = { purpose: "use a single column", option: "score" };
    refuse("the list of scores needs a column for each class.", remedy);
  }
  if (has("abstain") || has("abstainUnknown")) {
    const remedy = { purpose: "name the column of answers", option: "predicted" };
    if ((scores || has("score")) && !has("predicted")) refuse("scores never abstain.", remedy);
  }
  if (!Number.isInteger(mistakes) || mistakes < 1 || mistakes > MAX_MISTAKES) {
    const reason = `from 1 to ${counted(MAX_MISTAKES, "mistake")} can be listed.`;
    refuse(reason, { purpose: "list some", option: "mistakes", values: [20] });
  }
  if (isPair !== has("id")) {
    const remedy = { purpose: isPair ? "name its column" : "read one file", option: "id" };
    refuse("two files, and only two, are joined by an id.", { ...remedy, omit: !isPair });
  }
}
