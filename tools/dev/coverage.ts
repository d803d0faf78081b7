// How often the bootstrap's 95% interval of macro F1 holds the truth: the table in docs/metrics.md.
//
//   deno run tools/dev/coverage.ts
import { bootstrap, ConfusionMatrix, f1, TorchRandom } from "../../lib/mod.ts";

/** A model and its data, from which any number of test sets can be drawn. */
export interface World {
  classes: number;
  /** The mean number of samples in a class. */
  each: number;
  /** The i-th class has a share in proportion to 1 / i ** skew. */
  skew: number;
  accuracy: number;
  /** Whether wrong answers go mostly to the common classes, or to all alike. */
  favoursCommon: boolean;
}

const macroF1 = (cm: ConfusionMatrix): number => f1(cm, { average: "macro" });

/** The chance of each cell. */
function chancesOf({ classes, skew, accuracy, favoursCommon }: World): number[][] {
  const shares = Array.from({ length: classes }, (_, i) => (i + 1) ** -skew);
  const pulls = shares.map((share) => favoursCommon ? share : 1);
  const allPulls = pulls.reduce((sum, pull) => sum + pull);
  return shares.map((share, row) =>
    pulls.map((pull, column) =>
      share * (row === column ? accuracy : (1 - accuracy) * pull / (allPulls - pulls[row]))
    )
  );
}

/** Of `sets` test sets, how many intervals held the truth, and how many were withheld. */
export function simulate(world: World, sets: number): { held: number; withheld: number } {
  const { classes, each } = world, chances = chancesOf(world), random = new TorchRandom(1);
  const truth = macroF1(ConfusionMatrix.fromCounts(chances)), size = classes * each;
  const cells = random.multinomial(chances.flat(), sets * size, { replacement: true });
  const result = { held: 0, withheld: 0 };
  for (let seed = 0; seed < sets; seed++) {
    const counts = chances.map((row) => row.map(() => 0));
    for (const cell of cells.slice(seed * size, (seed + 1) * size)) {
      counts[Math.floor(cell / classes)][cell % classes]++;
    }
    const cm = ConfusionMatrix.fromCounts(counts);
    const { low, high, withheld } = bootstrap(cm, macroF1, { seed, resamples: 200 });
    if (withheld) result.withheld++;
    else if (low <= truth && truth <= high) result.held++;
  }
  return result;
}

if (import.meta.main) {
  const sizes = [[4, 10], [50, 3], [200, 5], [4, 25], [10, 10], [30, 10], [200, 10]];
  for (const [classes, each] of sizes) {
    const sets = classes > 30 ? 100 : 200;
    const columns = [0, 1, 1.5].map((skew) => {
      const results = [0.3, 0.6, 0.8, 0.95, 0.99].flatMap((accuracy, i) =>
        // Big worlds are slow, so they take the two kinds of mistake in turn.
        (skew === 0 ? [false] : classes > 30 ? [i % 2 === 0] : [false, true])
          .map((favoursCommon) => simulate({ classes, each, skew, accuracy, favoursCommon }, sets))
      );
      const notWrong = results.map(({ held, withheld }) => (held + withheld) / sets);
      const mean = (shares: number[]): number => shares.reduce((a, b) => a + b) / shares.length;
      const withheld = mean(results.map(({ withheld }) => withheld / sets));
      const percent = (share: number): string => `${Math.round(100 * share)}%`;
      return `${percent(mean(notWrong))} (${percent(Math.min(...notWrong))})` +
        (withheld > 0 ? `, ${percent(withheld)} withheld` : "");
    });
    console.log(`| ${classes} of ${each} | ${columns.join(" | ")} |`);
  }
}
