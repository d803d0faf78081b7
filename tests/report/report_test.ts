import { assertEquals, assertStringIncludes } from "@std/assert";
import * as lab from "@confusion/lab";
import { classShares } from "../../lib/metrics/05_explanations.ts";
import { assertClose, BLOG, matrixOf } from "../metrics/support.ts";

const { fromCounts } = lab.ConfusionMatrix;
const codes = (cm: lab.ConfusionMatrix, options = {}) =>
  lab.report(cm, options).notes.map(({ code }) => code);

Deno.test("the baselines are the scores of the matrices that they stand for", () => {
  const { majority, prevalence } = lab.report(BLOG).baselines;
  const scores = (cm: lab.ConfusionMatrix) => [
    lab.accuracy(cm),
    lab.f1(cm, { average: "macro" }),
    lab.f1(cm, { average: "weighted" }),
  ];
  assertClose(Object.values(majority), [0, ...scores(fromCounts([[26, 0], [14, 0]]))]);
  const guessed = fromCounts([[26 * 26, 26 * 14], [14 * 26, 14 * 14]]);
  assertClose(Object.values(prevalence), scores(guessed));
});

Deno.test("the most confused pairs come largest first, five at most", () => {
  const cm = fromCounts([[9, 1, 6], [2, 9, 5], [3, 4, 9]], { labels: ["a", "b", "c"] });
  const pairs = lab.report(cm).mostConfused.map((pair) => Object.values(pair).join(" "));
  assertEquals(pairs, ["a c 6", "b c 5", "c b 4", "c a 3", "b a 2"]);
});

Deno.test("notes appear only where they are warranted", () => {
  assertEquals(codes(BLOG), []);
  assertEquals(codes(BLOG, { over: [1] }), ["partial-average"]);
  assertEquals(codes(fromCounts([[8, 1], [1, 1]])), ["no-better-than-baseline"]);
  assertEquals(codes(fromCounts([[5, 0, 0], [0, 5, 0], [1, 0, 0]])), ["never-predicted"]);
  assertEquals(codes(fromCounts([[5, 0, 1], [0, 5, 0], [0, 0, 0]])), ["no-support"]);
  assertEquals(codes(fromCounts([[5, 0, 1], [0, 5, 0], [1, 0, 0]])), ["never-found"]);
  assertEquals(codes(matrixOf([0, 1, 2], [0, 1, 1], { ignore: 2 })), ["ignored-label"]);
  assertEquals(codes(fromCounts([[3]])), [
    "undefined-mcc",
    "undefined-kappa",
    "no-better-than-baseline",
  ]);
});

Deno.test("a report is plain data, with every key that stored reports rely on", () => {
  const result = lab.report(BLOG);
  assertEquals(JSON.parse(JSON.stringify(result)), result);
  assertEquals(
    Object.keys(result).join(" "),
    "formatVersion labels counts total basis accuracy balancedAccuracy mcc kappa classes micro " +
      "macro weighted baselines mostConfused undefined notes",
  );
  assertEquals(
    Object.keys(result.classes[0]).join(" "),
    "label precision recall f1 jaccard support",
  );
});

Deno.test("an explanation reads from the question to the result", () => {
  assertEquals(String(lab.explain(lab.f1, BLOG, { positive: 1 })).split("\n"), [
    "F1 of class 1",
    "How good are precision and recall together? F1 is their harmonic mean.",
    "F1 = 2 × tp / (2 × tp + fp + fn)",
    "",
    "class 1",
    "actual     0:  21   (5)",
    "actual     1:  (1) [13]",
    "------------",
    "predicted        0    1",
    "",
    "[n] is in the numerator and the denominator, (n) in the denominator only.",
    "",
    "tp = 13, fp = 5, fn = 1",
    "F1 = 2 × 13 / (2 × 13 + 5 + 1) = 26 / 32 = 0.8125",
  ]);
});

Deno.test("an explained average gives each class's term and weight", () => {
  const { terms, steps } = lab.explain(lab.precision, BLOG, { average: "weighted" });
  assertEquals(terms, [
    { label: 0, working: "21 / (21 + 1)", value: 21 / 22, weight: 26 / 40, isUndefined: false },
    { label: 1, working: "13 / (13 + 5)", value: 13 / 18, weight: 14 / 40, isUndefined: false },
  ]);
  assertEquals(steps, ["weighted precision = 0.6500 × 0.9545 + 0.3500 × 0.7222 = 0.8732"]);
  assertEquals(lab.explain(lab.recall, BLOG, { average: "micro" }).steps, [
    "tp = 21 + 13 = 34",
    "fn = 5 + 1 = 6",
    "micro recall = 34 / (34 + 6) = 34 / 40 = 0.8500",
  ]);
});

Deno.test("the terms print as a table, cut short for many classes and for samples alike", () => {
  assertStringIncludes(
    String(lab.explain(lab.recall, BLOG, { average: "macro" })),
    "class  counts          value  weight\n0      21 / (21 + 5)  0.8077  0.5000\n",
  );
  const ids = Array.from({ length: 1000 }, (_, i) => i), rows = ids.map(() => [1, 0]);
  for (
    const [counts, average] of [
      [matrixOf(ids, ids), "macro"],
      [lab.multilabel({ actual: rows, predicted: rows }), "samples"],
    ] as const
  ) {
    const text = String(lab.explain(lab.recall, counts, { average }));
    assertStringIncludes(text, "970 more");
    assertEquals(text.split("\n").length < 40, true);
  }
});

Deno.test("a micro average of true negatives marks the matrix class by class", () => {
  const titles = (rate: typeof lab.recall) =>
    lab.explain(rate, BLOG, { average: "micro" }).marked.map(({ title }) => title);
  assertEquals(titles(lab.recall), ["all classes together"]);
  assertEquals(titles(lab.specificity), ["class 0", "class 1"]);
});

Deno.test("each class's share of a micro average follows its denominator", () => {
  assertEquals(classShares(lab.precision, BLOG, "micro"), [22 / 40, 18 / 40]);
  assertEquals(classShares(lab.precision, BLOG, "weighted"), [26 / 40, 14 / 40]);
  assertEquals(classShares(lab.precision, BLOG, "macro"), [0.5, 0.5]);
});

Deno.test("an explanation says what became of a 0/0", () => {
  const cm = matrixOf([1, 0, 0, 1], [0, 0, 0, 0]);
  const left = lab.explain(lab.precision, cm, { average: "macro", zeroDivision: NaN });
  assertEquals(left.terms.map(({ weight }) => weight), [1, 0]);
  assertStringIncludes(left.notes[0], "never predicted. It is left out of the average.");
  const { steps } = lab.explain(lab.precision, cm, { positive: 1 });
  assertEquals(steps.at(-1), "precision = 0 / (0 + 0) = 0 / 0, taken as 0.0000");
});
