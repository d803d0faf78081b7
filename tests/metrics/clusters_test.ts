import { assert, assertEquals, assertThrows } from "@std/assert";
import * as lab from "@confusion/lab";
import { isFarFromCalibrated } from "../../lib/metrics/09_calibration.ts";
import { compareScores } from "../../lib/metrics/12_comparing.ts";
import { TagCounts } from "../../lib/metrics/14_multilabel.ts";
import { assertClose, draw, type Loose, untyped, upTo } from "./support.ts";

const ends = ({ low, high }: lab.Interval) => [low, high];
const macroF1 = (cm: lab.ConfusionMatrix) => lab.f1(cm, { average: "macro" });

const actual = draw([0, 1], 120, 1), noise = new lab.TorchRandom(2).rand(360);
const [scores, others] = [0.3, 0.6].map((skill, model) =>
  actual.map((truth, i) => (noise[i + 120 * model] + skill * truth) / 1.6)
);
const [predicted, b] = [scores, others].map((some) => lab.classify(some, { threshold: 0.4 }));
const ONCE = {
  actual,
  predicted,
  b,
  scores,
  others,
  groups: draw(["x", "y"], 120, 3),
  clusters: upTo(120),
};

/** Every interval of the library, and the tests' p-values. */
function everything({ actual, predicted, b, scores, others, groups, ...amounts }: Loose): number[] {
  const cm = lab.confusionMatrix({ actual, predicted, ...amounts });
  const binary = { actual, scores, positive: 1, ...amounts };
  const tests = [
    lab.compare({ actual, a: predicted, b, metric: macroF1, ...amounts }),
    compareScores(binary, others, lab.rocAuc),
    compareScores(binary, others, lab.averagePrecision),
  ];
  const byGroup = lab.byGroup({ actual, predicted, groups, positive: 1, ...amounts });
  return [
    lab.wilsonInterval(lab.accuracy, cm),
    lab.wilsonInterval(lab.precision, cm, { positive: 1 }),
    lab.bootstrap(cm, macroF1),
    ...tests.map(({ difference }) => difference),
    ...byGroup.groups.flatMap(({ intervals }) => Object.values(intervals!)),
    ...lab.calibration(binary).bins.map(({ interval }) => interval!),
  ].flatMap(ends).concat(tests.map(({ metricPValue }) => metricPValue));
}

Deno.test("copies of a row in one cluster say no more than the row, as rows or as frequencies", () => {
  const copied = Object.fromEntries(
    Object.entries(ONCE).map(([name, list]) => [name, upTo(10).flatMap((): unknown[] => list)]),
  );
  const once = everything(ONCE);
  assertClose(everything(copied), once, 1e-9);
  assertClose(everything({ ...ONCE, frequencies: actual.map(() => 10) }), once, 1e-9);
  const [low, high] = everything({ ...copied, clusters: undefined });
  assert(high - low < 0.4 * (once[1] - once[0]));
});

Deno.test("clusters of one row give Wilson's own interval", () => {
  const [plain, clustered] = [undefined, ONCE.clusters]
    .map((clusters) =>
      lab.wilsonInterval(lab.accuracy, lab.confusionMatrix({ actual, predicted, clusters }))
    );
  assertClose([...ends(clustered), clustered.effectiveSize], [...ends(plain), 120]);
});

Deno.test("with many clusters, the interval is that of the mean of their shares", () => {
  // More clusters than the jackknife leaves out one by one. Each has 0, 3 or 4 of its 4 rows right.
  const rights = draw([0, 3, 4], 5000, 1), mean = rights.reduce((a, b) => a + b) / 4 / 5000;
  const reach = 1.96 *
    Math.sqrt(rights.reduce((sum, one) => sum + (one / 4 - mean) ** 2, 0) / 4999 / 5000);
  const cm = lab.confusionMatrix({
    actual: rights.flatMap(() => [1, 1]),
    predicted: rights.flatMap(() => [1, 0]),
    frequencies: rights.flatMap((right) => [right, 4 - right]),
    clusters: rights.flatMap((_, i) => [`p${i}`, `p${i}`]),
  });
  assertClose(
    ends(lab.wilsonInterval(lab.accuracy, cm)),
    [mean - reach, mean + reach],
    0.02 * reach,
  );
  assertClose(ends(lab.bootstrap(cm, lab.accuracy)), [mean - reach, mean + reach], 0.1 * reach);
});

Deno.test("batches, and ignored rows, keep their clusters", () => {
  const clusters = actual.map((_, i) => `p${i % 17}`), truths = actual.with(3, 9).with(70, 9);
  const matrixOf = (from: number, to: number) =>
    lab.confusionMatrix({
      actual: truths.slice(from, to),
      predicted: predicted.slice(from, to),
      clusters: clusters.slice(from, to),
      ignore: 9,
    });
  const kept = (list: Loose[]) => list.filter((_, i) => truths[i] !== 9);
  const whole = lab.confusionMatrix({
    actual: kept(truths),
    predicted: kept(predicted),
    clusters: kept(clusters),
  });
  const added = matrixOf(0, 50).add(matrixOf(50, 120));
  assertEquals(added.clusterCount, 17);
  assertClose(ends(lab.bootstrap(added, macroF1)), ends(lab.bootstrap(whole, macroF1)));
  assertThrows(() => whole.add(lab.confusionMatrix({ actual, predicted })), RangeError, "has none");
});

Deno.test("one cluster is worth one sample, and proves no difference", () => {
  const clusters = actual.map(() => "same"),
    cm = lab.confusionMatrix({ actual, predicted, clusters });
  assertClose(lab.wilsonInterval(lab.accuracy, cm).effectiveSize, 1);
  const { better, difference } = lab.compare({ actual, a: predicted, b: actual, clusters });
  assertEquals([better, difference.withheld], [null, "there are too few clusters"]);
});

Deno.test("a model that is a little better in every cluster is shown to be better", () => {
  const rows = upTo(200), ones = rows.map(() => 1), clusters = rows.map((i) => Math.floor(i / 10));
  const [a, b] = [6, 8].map((right) => rows.map((i) => +(i % 10 < right)));
  assertEquals(lab.compare({ actual: ones, a, b, clusters }).better, "b");
});

Deno.test("a few clusters do not prove that scores are far from calibrated", () => {
  const input = {
    actual: [1, 0, 1],
    scores: [0.9, 0.9, 0.9],
    positive: 1,
    frequencies: [99, 99, 99],
  };
  assert(isFarFromCalibrated(lab.calibration(input)));
  assert(!isFarFromCalibrated(lab.calibration({ ...input, clusters: [1, 2, 3] })));
});

Deno.test("a report respects clusters, also on the answered rows and with tags", () => {
  const ofThree = ends(lab.wilsonInterval({ successes: 2, trials: 3 }));
  const matrix = lab.confusionMatrix({
    actual: ["a", "b", "b", "a"],
    predicted: ["a", "b", "a", "(no answer)"],
    frequencies: [20, 20, 20, 20],
    clusters: [1, 2, 3, 4],
    ignore: "(no answer)",
  });
  const result = lab.evaluate({ matrix, abstentions: [] });
  assertEquals(result.clusterCount, 4);
  assertClose(ends(result.abstention!.answered!.accuracyInterval!), ofThree);

  const starts = [0, 1, 2, 3],
    lists = { actual: { starts, tags: [0, 1, 1] }, predicted: { starts, tags: [0, 1, 0] } };
  const tags = new TagCounts({
    labels: ["a", "b"],
    ...lists,
    weights: [9, 9, 9],
    clusters: [1, 2, 3],
  });
  assertClose(ends(lab.evaluate({ tags }).accuracyInterval!), ofThree);
});

Deno.test("bad clusters are refused with their position", () => {
  const inputs = {
    confusionMatrix: { actual, predicted },
    compare: { actual, a: predicted, b },
    byGroup: { actual, predicted, groups: ONCE.groups, positive: 1 },
    calibration: { actual, scores, positive: 1 },
  };
  for (const [name, input] of Object.entries(inputs)) {
    const clusters = ONCE.clusters.with(77, NaN);
    assertThrows(
      () => untyped[name]({ ...input, clusters }),
      TypeError,
      `${name}: clusters[77] is NaN`,
    );
    assertThrows(
      () => untyped[name]({ ...input, clusters: [1] }),
      RangeError,
      "clusters has length 1",
    );
  }
});
