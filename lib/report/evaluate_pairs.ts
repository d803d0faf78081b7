import {
  averagePrecision,
  type BinaryScores,
  compare,
  type CompareInput,
  compareScores,
  type ConfusionMatrix,
  describe,
  describeAll,
  f1,
  jaccard,
  type Label,
  precision,
  recall,
  rocAuc,
} from "../metrics/mod.ts";
import { weightedKappa } from "./_abstention.ts";
import { amount } from "./_wording.ts";
import type { ComparisonReport } from "./evaluation.ts";
import { FigureError } from "./figures.ts";
import { AVERAGES, METRICS, RATES } from "./metrics.ts";

/** Two models' answers for the same samples, and their scores if there are any. */
export interface Rivals {
  pairs: CompareInput;
  score?: BinaryScores;
  rivalScores?: ArrayLike<number>;
  ordered?: boolean;
}

/** The scores are sorted two thousand times, which for this many takes some ten seconds. */
const MOST_SCORES = 100_000;

/** Two models compared by one figure of the report, such as "macro.f1". */
export function evaluatePairs(
  { pairs, score, rivalScores, ordered }: Rivals,
  { metric: id = "accuracy", names }: { metric?: string; names?: { a: string; b: string } },
): Omit<ComparisonReport, "notes" | "dropped"> {
  const named = METRICS.find((one) => one.id === id);
  const area = new Map([["rocAuc", rocAuc], ["averagePrecision", averagePrecision]]).get(id);
  if (!area) {
    if (id.endsWith("Kappa") && !ordered) {
      throw new FigureError(`${id} needs classes that are said to be ordered.`, "metric");
    }
    const metric = named?.of ?? metricAt(id, pairs);
    return {
      formatVersion: 1,
      ...compare({ ...pairs, names, metric, metricName: named?.name ?? id }),
    };
  }
  if (!score || !rivalScores) {
    throw new FigureError(`${id} needs two files with a column of scores.`, "metric");
  }
  if (rivalScores.length > MOST_SCORES) {
    throw new RangeError(
      `Areas are compared on ${amount(MOST_SCORES)} rows at most. Take a sample.`,
    );
  }
  return {
    formatVersion: 1,
    ...compare({ ...pairs, names, metricName: named!.name }),
    ...compareScores(score, rivalScores, area),
    metric: "custom",
  };
}

function metricAt(id: string, { actual, labels }: CompareInput): (cm: ConfusionMatrix) => number {
  const weighting = (["linear", "quadratic"] as const).find((one) => id === `${one}Kappa`);
  if (weighting) return (cm) => weightedKappa(cm, weighting);
  const [, owner = "", last] = /^(.*)\.(\w+)$/s.exec(id) ?? [];
  const rate = new Map(Object.entries({ precision, recall, f1, jaccard })).get(last);
  const average = AVERAGES.find((one) => one === owner);
  const classes = [...new Set<Label>(Array.from(labels ?? actual))];
  const positive = classes.find((label) => owner === `classes.${label}`);
  if (rate && average) return (cm) => rate(cm, { average });
  if (rate && positive !== undefined) return (cm) => rate(cm, { positive });
  const whole = METRICS.map((one) => one.id).filter((one) => !one.includes("."));
  throw new FigureError(
    `There is no metric ${describe(id)} to compare by. Name one of ${
      whole.join(", ")
    }; or a rate ` +
      `(${RATES.map((one) => one.id).join(", ")}) of an average or of a class, as in macro.f1 or ` +
      `classes.NAME.recall. The classes are ${describeAll(classes)}.`,
    "metric",
  );
}
