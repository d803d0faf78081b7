import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { fixed } from "../../lib/text/format.ts";
import { assertClose, type Loose, untyped, warningsOf } from "./support.ts";

const AVERAGES = ["micro", "macro", "weighted"] as const;
const RATES = ["precision", "recall", "f1", "jaccard", "specificity", "negativePredictiveValue"];

interface Sample {
  actual: number;
  predicted: number;
  weight: number;
}
const label = fc.integer({ min: -1, max: 3 });
const samples = fc.array(
  fc.record({ actual: label, predicted: label, weight: fc.integer({ min: 1, max: 4 }) }),
  { minLength: 2, maxLength: 40 },
);
const scored = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: -5, max: 5 })), { maxLength: 30 })
  .map((rows) => ({
    actual: [true, false, ...rows.map(([truth]) => truth)],
    scores: [0, 1, ...rows.map(([, score]) => score)],
    positive: true,
  }));

function holds<T extends unknown[]>(
  name: string,
  inputs: { [K in keyof T]: fc.Arbitrary<T[K]> },
  check: (...values: T) => void,
): void {
  Deno.test(name, async () => {
    const quietly = (values: Loose) => void warningsOf(() => check(...values));
    await fc.assert(fc.property(fc.tuple(...inputs), quietly), { seed: 1, numRuns: 80 });
  });
}

function count(rows: Sample[], options = {}, rename = (value: number): lab.Label => value) {
  return lab.confusionMatrix({
    actual: rows.map(({ actual }) => rename(actual)),
    predicted: rows.map(({ predicted }) => rename(predicted)),
    weights: rows.map(({ weight }) => weight / 10),
    ...options,
  });
}

function allFigures(cm: lab.ConfusionMatrix): number[] {
  return [
    ...RATES.flatMap((name) => AVERAGES.map((average) => untyped[name](cm, { average }))),
    ...[lab.accuracy, lab.balancedAccuracy, lab.mcc, lab.kappa].map((metric) => metric(cm)),
  ];
}

holds("micro precision = recall = F1 = weighted recall = accuracy", [samples], (rows) => {
  const cm = count(rows);
  for (const rate of [lab.precision, lab.recall, lab.f1]) {
    assertClose(rate(cm, { average: "micro" }), lab.accuracy(cm));
  }
  assertClose(lab.recall(cm, { average: "weighted" }), lab.accuracy(cm));
});

holds("renaming classes, or reordering them or the samples, changes nothing", [samples], (rows) => {
  const cm = count(rows), figures = allFigures(cm);
  assertClose(allFigures(count(rows, {}, (value) => "dbeac"[value + 1])), figures);
  assertClose(allFigures(count(rows, { labels: cm.labels.toReversed() })), figures);
  assertClose(allFigures(count(rows.toReversed())), figures);
});

holds("transposing swaps precision and recall, and keeps F1, MCC and kappa", [samples], (rows) => {
  const cm = count(rows);
  const flipped = count(
    rows.map((row) => ({ ...row, actual: row.predicted, predicted: row.actual })),
  );
  for (const options of [{ average: "macro" }, { positive: rows[0].actual }] as const) {
    assertClose(lab.precision(flipped, options), lab.recall(cm, options));
    assertClose(lab.f1(flipped, options), lab.f1(cm, options));
  }
  assertClose([lab.mcc(flipped), lab.kappa(flipped)], [lab.mcc(cm), lab.kappa(cm)]);
});

holds("split and add equals one pass", [samples, fc.nat(), fc.boolean()], (rows, at, ignoring) => {
  const cut = 1 + at % (rows.length - 1), parts = [rows.slice(0, cut), rows.slice(cut)];
  fc.pre(!ignoring || parts.every((part) => part.some(({ actual }) => actual !== 0)));
  const options = { weights: undefined, ignore: ignoring ? 0 : undefined };
  const whole = count(rows, options), sum = count(parts[0], options).add(count(parts[1], options));
  assertEquals(lab.report(sum), lab.report(whole));
  const interval = (cm: lab.ConfusionMatrix) => lab.bootstrap(cm, lab.mcc, { resamples: 5 });
  assertEquals(interval(sum), interval(whole));
});

holds("frequencies equal repeated rows, and scaling weights changes nothing", [samples], (rows) => {
  const repeated = count(rows.flatMap((row) => Array(row.weight).fill(row)), {
    weights: undefined,
  });
  const frequencies = rows.map(({ weight }) => weight);
  assertEquals(lab.report(count(rows, { weights: undefined, frequencies })), lab.report(repeated));
  for (const scale of [1e-200, 0.1, 1e200]) {
    const weights = frequencies.map((frequency) => frequency * scale);
    assertClose(allFigures(count(rows, { weights })), allFigures(repeated));
  }
});

holds("every figure stays in its range, even with lopsided weights", [samples], (rows) => {
  const weights = rows.map(({ weight }) => 0.1 * 1e5 ** weight);
  const figures = allFigures(count(rows, { weights })), agreement = figures.splice(-2);
  assert(figures.every((value) => value >= 0 && value <= 1), `${figures}`);
  assert(agreement.every((value) => !(Math.abs(value) > 1)), `${agreement}`);
});

holds("a class that is in every sample has no true negatives, not even dust", [samples], (rows) => {
  const cm = count(rows.map((row, i) => ({ ...row, [i % 2 ? "actual" : "predicted"]: 0 })));
  assertEquals(lab.outcomes(cm, { positive: 0 }).tn, 0);
});

holds("outcomes by sample and by class add up to the same", [samples], (rows) => {
  const input = {
    actual: rows.map((row) => row.actual),
    predicted: rows.map((row) => row.predicted),
  };
  const sum = { tp: 0, fp: 0, tn: 0, fn: 0 };
  for (const one of lab.outcomesBySample(input)) {
    for (const kind of ["tp", "fp", "tn", "fn"] as const) sum[kind] += one[kind];
  }
  assertEquals(sum, lab.outcomes(lab.confusionMatrix(input), { average: "micro" }));
});

holds(
  "explain ends in the function's own value",
  [samples, fc.constantFrom(0, 1, NaN)],
  (rows, zero) => {
    const cm = count(rows);
    const selections = [
      { positive: rows[0].predicted },
      ...AVERAGES.map((average) => ({ average })),
    ];
    const calls: [string, Loose?][] = [["accuracy"], ["balancedAccuracy"]];
    for (const selection of selections) {
      const options = { ...selection, zeroDivision: zero };
      calls.push(
        ["fBeta", { ...options, beta: 0.5 }],
        ...RATES.map((name): Loose => [name, options]),
      );
    }
    for (const [name, options] of calls) {
      const value = untyped[name](cm, options),
        explanation = lab.explain(untyped[name], cm, options);
      assertEquals(explanation.value, value);
      assert(explanation.steps.at(-1)!.endsWith(` ${fixed(value)}`));
      const counted = explanation.terms.filter(({ weight }) => weight > 0);
      if (counted.length === 0) continue;
      assertClose(counted.reduce((sum, term) => sum + term.weight * term.value, 0), value);
    }
  },
);

holds("the cells that explain marks make up the fraction", [samples], (rows) => {
  const cm = count(rows), options = { positive: rows[0].actual, zeroDivision: NaN };
  for (const name of RATES.filter((name) => name !== "f1")) {
    const { marked: [{ roles }], value } = lab.explain(untyped[name], cm, options);
    const [above, below] = ["numerator", "denominator"].map((role) =>
      cm.counts.flat().reduce((sum, cell, i) => roles.flat()[i] === role ? sum + cell : sum, 0)
    );
    assertClose(value, above / (above + below));
  }
});

holds("the ROC AUC is the share of pairs in the right order", [scored], (input) => {
  const [yes, no] = [true, false].map((is) =>
    input.scores.filter((_, i) => input.actual[i] === is)
  );
  const wins = yes.flatMap((a) => no.map((b) => (Math.sign(a - b) + 1) / 2));
  assertClose(lab.rocAuc(input), wins.reduce((sum, win) => sum + win) / wins.length);
  assertClose(lab.rocAuc({ ...input, positive: false }), 1 - lab.rocAuc(input));
  assertEquals(lab.rocAuc({ ...input, scores: input.scores.map(Math.exp) }), lab.rocAuc(input));
});

holds("each step of a sweep is what classify gives there, in float32 too", [scored], (input) => {
  const scores = Float32Array.from(input.scores, (score) => score / 10);
  for (const { threshold, matrix } of lab.thresholdSweep({ ...input, scores })) {
    const predicted = lab.classify(scores, { threshold, positive: true, negative: false });
    assertEquals(matrix.counts, lab.confusionMatrix({ actual: input.actual, predicted }).counts);
    const typed = Math.round(10 * threshold) / 10; // 0.7, where the score is a little less
    assertEquals(lab.classify(scores, { threshold: typed }), predicted.map(Number));
  }
});
