// The jackknife's intervals of ROC AUC and average precision. Leaving out each of millions of rows
// would be slow, but the rows between two points of a thinned curve all move an area about equally.
import {
  type AreasAndCurves,
  areasAndCurves,
  areaUnderPrecisionRecall,
  areaUnderRoc,
  type BinaryScores,
  type ClassScores,
  type Ranking,
} from "./06_curves.ts";
import { type BootstrapInterval, noInterval, withDefaults } from "./11_intervals.ts";
import { numberClusters } from "./clusters.ts";
import { scoreColumn } from "./fast/columns.ts";
import { firstWhere } from "./fast/sort.ts";
import { rankerOf } from "./fast/studies.ts";
import { jackknife, type Parts } from "./jackknife.ts";
import { sumOf } from "./sum.ts";

/** A mean over classes needs the place of each sample on each curve, and all curves for each part. */
const MOST_SCORES = 1_000_000, MOST_CLASSES = 30;

/** The intervals of the areas that were `found` for some scores, which must have no weights. */
export function areaIntervals(
  input: BinaryScores | ClassScores,
  found: AreasAndCurves,
): Record<"rocAuc" | "averagePrecision", BootstrapInterval> {
  const isBinary = "positive" in input;
  const classes = isBinary ? 1 : (input.labels ?? input.scores[0]).length;
  const { tp, fp } = found.curves[0].steps, samples = tp.at(-1)! + fp.at(-1)!;
  if (!isBinary && (classes > MOST_CLASSES || classes * samples > MOST_SCORES)) {
    const none = (area: number): BootstrapInterval => ({
      ...noInterval(area, 0.95, "so many scores are slow to resample"),
      resamples: 0,
      undefinedCount: 0,
    });
    return { rocAuc: none(found.rocAuc), averagePrecision: none(found.averagePrecision) };
  }
  const { curves } = found.curves.length < classes ? areasAndCurves(input, classes) : found;

  // Each step of each curve has two kinds of sample: its negatives, and then its positives.
  // An empty step above them all, and one below, make room for surprises.
  const counts: number[] = [], truths: number[] = [], surprises: number[][] = [[], [], [], []];
  const starts = curves.map(({ steps: { tp, fp } }, curve) => {
    const start = counts.length;
    for (let i = 0; i <= tp.length; i++) {
      counts.push(fp[i] - fp[i - 1] || 0, tp[i] - tp[i - 1] || 0);
      truths.push(2 * curve, 2 * curve + 1);
    }
    const amid = (all: typeof tp): number => start + 2 * all.findIndex((n) => 2 * n >= all.at(-1)!);
    // A surprise is a sample that is placed perfectly, or amid the wrong class.
    const bestPositive = start + 1, bestNegative = counts.length - 2;
    [bestPositive, bestNegative, amid(fp) + 1, amid(tp)]
      .forEach((kind, i) => surprises[i].push(kind));
    return start;
  });
  const clusters = input.clusters || !isBinary ? partsOf(input, curves, starts) : undefined;
  const resampling = withDefaults(isBinary ? {} : { resamples: 400 });
  // The kinds of each curve are in order already, and the two of a step are tied.
  const kinds = Int32Array.from(counts.keys());
  const scores = Float64Array.from(kinds, (kind) => -(kind >> 1));
  const isPositive = Uint8Array.from(kinds, (kind) => kind % 2);
  const rankers = starts
    .map((start, i) => rankerOf(scores, isPositive, kinds.subarray(start, starts[i + 1])));

  const intervalOf = (area: (ranking: Ranking) => number, exact: number): BootstrapInterval => {
    const meanOf = (counts: number[]): number =>
      sumOf(rankers, (ranker) => area(ranker(counts))) / classes;
    // The thinned curves have slightly other areas, so every value is moved by that gap.
    const thinning = exact - meanOf(counts);
    const valueOf = (counts: number[]): { value: number } => ({ value: meanOf(counts) + thinning });
    const { interval } = jackknife({ counts, valueOf, truths, surprises, clusters }, resampling);
    const { low, high } = interval;
    return { ...interval, estimate: exact, low: Math.max(0, low), high: Math.min(1, high) };
  };
  return {
    rocAuc: intervalOf(areaUnderRoc, found.rocAuc),
    averagePrecision: intervalOf(areaUnderPrecisionRecall, found.averagePrecision),
  };
}

/** What leaves every curve together: a cluster, or else one sample with its score for each class. */
function partsOf(
  input: BinaryScores | ClassScores,
  curves: AreasAndCurves["curves"],
  starts: number[],
): Parts {
  const { actual, frequencies, clusters } = input, rows: number[] = [];
  for (let row = 0; row < actual.length; row++) {
    const times = frequencies?.[row] ?? 1;
    for (let left = clusters ? Math.min(1, times) : times; left > 0; left--) rows.push(row);
  }
  const numbered = clusters && numberClusters(clusters, new Int32Array(rows));
  const [parts, kinds] = [0, 1].map(() => new Int32Array(rows.length * curves.length));
  const amounts = new Float64Array(parts.length).fill(1);
  curves.forEach(({ roc: { positive }, steps: { thresholds } }, curve) => {
    const scores = "positive" in input
      ? input.scores
      : scoreColumn(input, input.labels ? Array.from(input.labels).indexOf(positive) : +positive);
    rows.forEach((row, i) => {
      const entry = curve * rows.length + i;
      const step = firstWhere(thresholds.length, (step) => thresholds[step] <= scores[row]);
      parts[entry] = numbered?.numbers[i] ?? i;
      kinds[entry] = starts[curve] + 2 * step + Number(actual[row] === positive);
      if (clusters && frequencies) amounts[entry] = frequencies[row];
    });
  });
  return { count: numbered?.names.length ?? rows.length, parts, kinds, amounts };
}
