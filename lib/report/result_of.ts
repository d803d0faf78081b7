// What the command and the page share: from what was read to what is written.
import type { KnownAreas } from "./_scores.ts";
import { aboutSource, evaluate, evaluateInTurn } from "./evaluate.ts";
import { evaluatePairs, type Rivals } from "./evaluate_pairs.ts";
import type { EvaluationInput, Result, TagsToEvaluate } from "./evaluation.ts";
import { withRequirements } from "./requirements.ts";

/** What may be asked beside the reading. */
export interface Judging {
  /** The figure by which two models are compared. */
  metric?: string;
  /** What those models are called. */
  names?: { a: string; b: string };
  /** Gates such as "macro.f1>=0.8". */
  require?: readonly string[];
  failIfWorse?: boolean;
  /** Whether the bootstrap's intervals are worth their time. */
  resample?: boolean;
  known?: KnownAreas;
}

/** A report, a report on tags or a comparison, as the input calls for. */
export function resultOf(
  input: (EvaluationInput & Partial<Rivals>) | TagsToEvaluate,
  judging: Judging = {},
): Result {
  const result = "tags" in input
    ? evaluate(input)
    : input.pairs
    ? { ...evaluatePairs(input as Rivals, judging), ...aboutSource(input) }
    : evaluateInTurn(input, judging);
  const gated: Result = withRequirements(result, judging.require ?? []);
  if (!judging.failIfWorse || !("onlyA" in gated)) return gated;
  const { a = gated.columns?.predicted, b = gated.columns?.against } = judging.names ?? {};
  const met = gated.better !== "a";
  const message = `${met ? "Not worse" : "Worse"}: by ${gated.metricName}, ${b} ${
    met ? "does not fall" : "falls"
  } below ${a} beyond chance.`;
  return { ...gated, notWorse: { met, message } };
}
