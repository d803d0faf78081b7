import { assert, assertEquals, assertThrows } from "@std/assert";
import { confusionMatrix, f1OfMacroAverages, outcomesByClass, report } from "@confusion/lab";
import * as lab from "@confusion/lab";
import text from "../fixtures/metrics/labels.jsonl" with { type: "text" };
import kappaText from "../fixtures/metrics/weighted_kappa.jsonl" with { type: "text" };
import {
  assertClose,
  assertRates,
  BLOG,
  eachCase,
  type Loose,
  parseCases,
  untyped,
} from "./support.ts";

const CASES = parseCases(text);
const AVERAGES = ["micro", "macro", "weighted"] as const;

Deno.test("the matrix and each class's outcomes equal scikit-learn's", () => {
  eachCase(CASES, 300, ({ input, labels, counts, over, outcomes }) => {
    const cm = confusionMatrix(input);
    assertEquals(cm.labels, labels);
    assertEquals(cm.counts, counts);
    const classes = over.map((label: Loose) => outcomesByClass(cm)[labels.indexOf(label)]);
    assertEquals(classes.map(({ tn, fp, fn, tp }: Loose) => [tn, fp, fn, tp]), outcomes);
  });
});

Deno.test("every rate equals scikit-learn's, by class and in every average", () => {
  eachCase(CASES, 300, (one) => assertRates(confusionMatrix(one.input), one, [...AVERAGES]));
});

Deno.test("accuracy, balanced accuracy, MCC and kappa equal scikit-learn's", () => {
  eachCase(CASES, 300, ({ input, whole }) => {
    for (const name in whole) {
      assertClose(untyped[name](confusionMatrix(input)), whole[name], 1e-12, name);
    }
  });
});

Deno.test("f1OfMacroAverages is the harmonic mean of scikit-learn's two averages", () => {
  eachCase(CASES, 300, ({ input, options, rates }) => {
    const [precision, recall] = [rates.precision[1], rates.recall[1]];
    const expected = 2 / (1 / precision + 1 / recall);
    assertClose(f1OfMacroAverages(confusionMatrix(input), options), expected);
  });
});

Deno.test("a report holds scikit-learn's values", () => {
  eachCase(CASES, 300, ({ input, options, rates, whole, outcomes }) => {
    const result = report(confusionMatrix(input), options);
    const rows = [...AVERAGES.map((average) => result[average]), ...result.classes];
    for (const name of ["precision", "recall", "f1", "jaccard"] as const) {
      assertClose(rows.map((row) => row[name]), rates[name], 1e-12, name);
    }
    for (const name in whole) assertClose((result as Loose)[name], whole[name], 1e-12, name);
    const supports = outcomes.map(([, , fn, tp]: number[]) => fn + tp);
    assertEquals(result.classes.map(({ support }) => support), supports);
  });
});

Deno.test("over the classes that occur, the averages equal torchmetrics'", () => {
  eachCase(CASES.filter((one) => one.torchmetrics), 80, ({ input, beta, torchmetrics }) => {
    const cm = confusionMatrix({ ...input, labels: undefined });
    for (const name in torchmetrics) {
      const options = { over: cm.labels, ...(name === "fBeta" ? { beta } : {}) };
      const values = AVERAGES.map((average) => untyped[name](cm, { ...options, average }));
      assertClose(values, torchmetrics[name], 1e-6, name);
    }
  });
});

Deno.test("weighted kappa equals scikit-learn's, in the order of the labels", () => {
  eachCase(parseCases(kappaText), 50, (one) => {
    for (const weighting of ["linear", "quadratic"] as const) {
      assertClose(lab.kappa(lab.confusionMatrix(one.input), { weighting }), one[weighting]);
    }
  });
});

Deno.test("an unknown weighting is refused, and so is explaining kappa", () => {
  assertThrows(() => untyped.kappa(BLOG, { weighting: "squared" }), Error, '"linear" or');
  assertThrows(() => untyped.mcc(BLOG, { weighting: "linear" }), Error, 'no option "weighting"');
  const explained = () => untyped.explain(lab.kappa, BLOG, { weighting: "linear" });
  assertThrows(explained, TypeError, "cannot explain kappa");
});

Deno.test("the bootstrap keeps the order of the classes", () => {
  const grades = lab.ConfusionMatrix.fromCounts([[40, 20, 0], [20, 40, 20], [0, 20, 40]], {
    labels: ["low", "fair", "high"],
  });
  const { low, estimate, high } = lab.bootstrap(
    grades,
    (cm) => lab.kappa(cm, { weighting: "quadratic" }),
  );
  assertClose(estimate, 1 - 0.4 / 1.2);
  assert(0.55 < low && low < estimate && estimate < high && high < 0.78);
});
