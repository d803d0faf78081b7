import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { accuracy, compare, rocAuc } from "@confusion/lab";
import { type Predictions, readPredictions } from "@confusion/lab/data";
import { preview } from "../../lib/data/predictions/preview.ts";
import { holdPredictions } from "../../lib/data/predictions/read_predictions.ts";
import { assertMatrix, assertRefused, file, noteOf, read } from "./support.ts";

/** A file from its lines, which spaces separate here. */
const csv = (lines: string) => `${lines.replaceAll(" ", "\n")}\n`;

Deno.test("the usual names are found, and the choice is said", async () => {
  for (const actual of ["actual", "Truth", "y_true", "obs", "TARGET", "label", "True Label"]) {
    for (const predicted of ["predicted", "pred", "Y_Pred", "prediction", ".pred_class"]) {
      const result = await read(`id,${predicted},${actual}\n7,0,1\n8,1,1\n`);
      assertMatrix(result, [0, 1], [[0, 0], [1, 1]]);
      assertEquals(result.columns, { actual, predicted });
      assertStringIncludes(noteOf(result, "columns"), `"${actual}"`);
    }
  }
});

Deno.test("an unclear or unknown column is refused with the option that settles it", async () => {
  const two = csv("label,target,pred 1,0,1 0,0,0");
  await assertRefused(read(two), '`actual: "label"` or `actual: "target"`');
  assertMatrix(await read(two, { actual: "Target" }), [0, 1], [[1, 1], [0, 0]]);
  await assertRefused(read(two, { actual: "truth" }), 'no column "truth"', '"label", "target"');
  await assertRefused(read(two, { actual: "pred", predicted: "pred" }), "given twice", "`actual`");
  await assertRefused(read(csv("obs,pred,pred 1,1,0")), '`predicted: "2"` or `predicted: "3"`');
  await assertRefused(read(csv("obs,p 1,0.3")), "`predicted`", "`score`");
});

Deno.test("misspelt, mistyped and clashing options are refused", async () => {
  await assertRefused(read("", { dropmissing: true } as never), 'no option "dropmissing"');
  await assertRefused(read("", { labels: "a,b" } as never), "`labels` must be an array");
  await assertRefused(read("", { score: "a", scores: ["b", "c"] }), "not both");
  await assertRefused(read("", { threshold: 0.3 }), "needs one column of scores");
});

Deno.test("one class in several spellings is one class", async () => {
  const numbers = await read(csv("obs,pred 1,1.0 2,1e1 10,10.000000 2,2.0"));
  assertMatrix(numbers, [1, 2, 10], [[1, 0, 0], [0, 1, 1], [0, 0, 1]]);
  assertStringIncludes(noteOf(numbers, "respelt-labels"), '"1", "1.0" as 1');
  assertMatrix(await read(csv("obs,pred TRUE,True FALSE,true")), [false, true], [[0, 1], [0, 1]]);
  assertMatrix(await read(csv("obs,pred 1,True 0,True 0,False")), [0, 1], [[1, 1], [0, 1]]);
  assertMatrix(await read(csv("obs;pred 1;1,0 0;0,0")), [0, 1], [[1, 0], [0, 1]]);
  assertMatrix(await read(csv("obs,pred 1,1.0 x,x")), ["1", "x"], [[1, 0], [0, 1]]);
});

Deno.test("labels that differ only by case are refused until `labels` settles it", async () => {
  const text = csv("obs,pred cat,Cat dog,dog");
  await assertRefused(read(text), "line 2", "letter case", "`letterCase: ");
  assertMatrix(await read(text, { labels: ["dog", "cat"] }), ["dog", "cat"], [[1, 0], [0, 1]]);
  assertEquals(accuracy((await read(text, { labels: ["cat", "Cat", "dog"] })).matrix), 0.5);
});

Deno.test("labels that cannot be right are refused", async () => {
  await assertRefused(read(csv("obs,pred cat,0 dog,1")), "no label in common", "`labels`");
  await assertRefused(read(csv("obs,pred 1,1 0,0.4")), "line 3", "fraction", '`score: "pred"`');
  await assertRefused(read(csv("obs,pred 1,1 ?,0 0,0")), "line 3", '`missing: ["?"]`');
  await assertRefused(read(csv("obs,pred a,a b,c"), { labels: ["a", "b"] }), "line 3", '"c"');
  await assertRefused(read(csv("obs,pred a,a"), { labels: ["a", "a"] }), "each class once");
  await assertRefused(read(csv("obs,pred a,a"), { positive: "b" }), 'positive class is "b"');
  await assertRefused(read(csv("obs,pred 1,1 0,0 0,unsure")), "line 4", "`abstainUnknown: true`");
  const stray = await read(csv("obs,pred 1,1 0,0 2+,0"));
  assertStringIncludes(noteOf(stray, "labels-as-text"), "Line 4");
});

Deno.test("declared labels keep their order and type, and may be absent or fractions", async () => {
  assertMatrix(await read(csv("obs,pred 0,0"), { labels: ["1", "0"] }), [1, 0], [[0, 0], [0, 1]]);
  const stars = await read(csv("obs,pred 0.5,1.5"), { labels: ["0.5", "1.5"] });
  assertMatrix(stars, ["0.5", "1.5"], [[0, 1], [0, 0]]);
});

Deno.test("a missing value is refused with its line, or dropped and counted", async () => {
  for (const gap of ["", "NA", "NaN", "null", "#N/A", "None", '""']) {
    const text = csv(`obs,pred 1,1 ${gap},0 0,0 1,0`);
    await assertRefused(read(text), "line 3", '"obs"', "`dropMissing: true`");
    const result = await read(text, { dropMissing: true });
    assertMatrix(result, [0, 1], [[1, 0], [1, 1]]);
    assertEquals(result.dropped, 1);
    assertStringIncludes(noteOf(result, "dropped-missing"), "1 row");
  }
  const options = { missing: ["-999"], dropMissing: true, score: "s" };
  assertEquals((await read(csv("obs,s,x 1,.9, -999,.2,1 0,-999.0,1 0,.1,"), options)).dropped, 2);
  const onlyInDropped = await read(csv("obs,pred a,a b,NA b,NA"), { dropMissing: true });
  assertEquals([onlyInDropped.matrix.labels, onlyInDropped.dropped], [["a"], 2]);
});

Deno.test("a class may be named None or NA", async () => {
  const pain = await read(csv("obs,pred None,None Mild,None"));
  assertMatrix(pain, ["Mild", "None"], [[0, 1], [0, 1]]);
  assertStringIncludes(noteOf(pain, "none-is-a-class"), "`missing");
  await assertRefused(read(csv("obs,pred cat,None dog,dog")), '`notMissing: ["None"]`');
  const regions = csv("obs,pred NA,NA EU,NA");
  await assertRefused(read(regions), '`notMissing: ["NA"]`');
  for (const options of [{ notMissing: ["NA"] }, { labels: ["EU", "NA"] }, { positive: "NA" }]) {
    assertMatrix(await read(regions, options), ["EU", "NA"], [[0, 1], [0, 1]]);
  }
});

Deno.test("a score decides the matrix, at or above the threshold", async () => {
  const text = csv("obs,pred,s 1,0,0.9 1,0,0.5 0,0,0.5 0,0,0.1");
  const result = await read(text, { score: "s" });
  assertMatrix(result, [0, 1], [[1, 1], [0, 2]]);
  assertEquals([result.positive, result.threshold, rocAuc(result.score!)], [1, 0.5, 3.5 / 4]);
  assertMatrix(await read(text, { score: "s", threshold: 0.6 }), [0, 1], [[2, 0], [1, 1]]);
  assertMatrix(await read(text, { score: "s", predicted: "pred" }), [0, 1], [[2, 0], [2, 0]]);
  assertMatrix(await read(csv("obs,s 0,0.1"), { score: "s" }), [0, 1], [[1, 0], [0, 0]]);
});

Deno.test("scores may be percentages; logits need a threshold; text is refused", async () => {
  const { score } = await read("obs;s\n1;0.7%\n0;12,5 %\n1;1e-3\n0;０.５\n", { score: "s" });
  assertEquals(Array.from(score!.scores), [0.007, 0.125, 0.001, 0.5]);
  await assertRefused(read(csv("obs,s 1,2.5 0,-1"), { score: "s" }), "`threshold: 0`");
  for (const bad of ["high", "inf", "0x10", "1e999", "1.2.3"]) {
    await assertRefused(read(csv(`obs,s 1,0.5 0,${bad}`), { score: "s" }), "line 3", bad);
  }
});

Deno.test("the positive class is the one given, or named by the column, or else asked for", async () => {
  const text = csv("obs,s,prob_ham spam,0.9,0.1 ham,0.2,0.8");
  await assertRefused(read(text, { score: "s" }), '`positive: "ham"` or `positive: "spam"`');
  assertEquals((await read(text, { score: "prob_ham" })).positive, "ham");
  const options = { score: "prob_ham", positive: "spam" };
  await assertRefused(read(text, options), '`positive: "ham"`');
  const crossed = await read(text, { ...options, lowerIsPositive: true });
  assertEquals(accuracy(crossed.matrix), 1);
  assertStringIncludes(noteOf(crossed, "score-for-another-class"), '"ham"');
  assertEquals((await read(csv("obs,p0 1,0.1 0,0.8"), { score: "p0" })).positive, 0);
  await assertRefused(read(csv("obs,s a,1 b,1 c,1"), { score: "s", positive: "a" }), "`scores`");
  await assertRefused(read(csv("obs,s a,1"), { score: "s", positive: "a" }), "name both");
});

Deno.test("columns of scores meet their classes by name, else by `labels`, else not", async () => {
  const rows = "a,0.2,0.8 b,0.7,0.3 b,0.4,0.6";
  const counts = [[1, 0], [1, 1]];
  for (const names of ["b,a", "prob_b,prob_a", ".pred_B,.pred_A"]) {
    const result = await read(csv(`obs,${names} ${rows}`), { scores: names.split(",") });
    assertMatrix(result, ["a", "b"], counts);
    assertEquals(rocAuc({ ...result.scores!, average: "macro" }), 1);
  }
  const unnamed = csv(`obs,x,z ${rows}`), scores = ["x", "z"];
  await assertRefused(read(unnamed, { scores }), "cannot match", "`labels`");
  assertMatrix(await read(unnamed, { scores, labels: ["b", "a"] }), ["b", "a"], [[1, 1], [0, 1]]);
  const absent = await read(csv("obs,p_a,p_c a,0.1,0.9"), { scores: ["p_a", "p_c"] });
  assertMatrix(absent, ["a", "c"], [[0, 1], [0, 0]]);
});

Deno.test("counts stand for rows, and weights for importance", async () => {
  const text = csv('obs,pred,n,w 0,0,"1,200",0.5 0,1,"3,000",2 1,1,7,1');
  assertMatrix(await read(text, { count: "n" }), [0, 1], [[1200, 3000], [0, 7]]);
  const both = await read(text, { count: "n", weight: "w" });
  assertMatrix(both, [0, 1], [[600, 6000], [0, 7]]);
  assertEquals(both.matrix.basis, "weights");
  await assertRefused(read(text), '`count: "n"`');
  await assertRefused(read(text, { count: "w" }), "line 2", "whole number");
  await assertRefused(read(csv("obs,pred,w 0,0,1 0,0,-1"), { weight: "w" }), "line 3", "0 or more");
  await assertRefused(read(csv("obs,pred,w 0,0,0"), { weight: "w" }), "nothing can be counted");
});

Deno.test("a number that may be a thousand times larger is refused", async () => {
  await assertRefused(read(csv("obs,pred,n 0,0,2.000"), { count: "n" }), "could be 2 or 2000");
  await assertRefused(read(csv('obs,pred,w 0,0,"1,250"'), { weight: "w" }), "1.25 or 1250");
  await assertRefused(read(csv("obs;pred;w 0;0;1.250 0;0;0,5"), { weight: "w" }), "1.25 or 1250");
  assertMatrix(await read(csv("obs;pred;w 0;0;1,250"), { weight: "w" }), [0], [[1.25]]);
  assertMatrix(await read("obs;pred;n\n0;0;1 250\n", { count: "n" }), [0], [[1250]]);
});

Deno.test("each group is read as if it were a file of its own", async () => {
  const result = await read(csv("obs,pred,fold a,a,F10 b,a,F2 a,a,F2 b,b,F2"), { by: "fold" });
  assertEquals(result.groups!.map(({ group }) => group), ["F2", "F10"]);
  assertMatrix(result.groups![0], ["a", "b"], [[1, 0], [1, 1]]);
  assertMatrix(result.groups![1], ["a"], [[1]]);
  assertMatrix(result, ["a", "b"], [[2, 0], [1, 1]]);
  assertStringIncludes(noteOf(result, "groups-lack-classes"), '"F10"');
});

Deno.test("`against` gives the pairs that `compare` takes", async () => {
  const text = `obs,old,new\n${"1,1,0\n".repeat(3)}${"1,0,1\n".repeat(12)}0,0,0\n`;
  const result = compare((await read(text, { predicted: "old", against: "new" })).pairs!);
  assertEquals([result.onlyA, result.onlyB, result.total], [3, 12, 16]);
  assertAlmostEquals(result.pValue, 0.03515625);
});

Deno.test("a preview has the header, the first rows and the reader's guesses", async () => {
  assertEquals(await preview(file("Results\n\nid,Predicted Churn,Churn\n1,yes,no\n2,no,no\n")), {
    columns: ["id", "Predicted Churn", "Churn"],
    guessed: { actual: 2, predicted: 1 },
    rows: [["1", "yes", "no"], ["2", "no", "no"]],
  });
});

Deno.test("a file that would be refused still has a preview", async () => {
  const unclear = await preview(file(`{"truth":"a","answer":["${"b".repeat(99)}"]}\n`.repeat(9)));
  assertEquals(unclear.guessed, { actual: 0, predicted: undefined });
  assertEquals(unclear.rows, Array(5).fill(["a", `["${"b".repeat(78)}…`]));
  const ragged = await preview(file("actual,predicted\na,a\na,b,c\nb,b\n"));
  assertEquals(ragged.columns, ["actual", "predicted"]);
  await assertRejects(() => preview(file("%PDF-1.7")), Error, "PDF");
});

Deno.test("a preview stops reading long before the end", async () => {
  let pieces = 0;
  const endless = new ReadableStream({
    pull: (stream) =>
      stream.enqueue(new TextEncoder().encode(pieces++ ? "a,b\n".repeat(2 ** 16) : "y,pred\n")),
  });
  assertEquals((await preview(endless)).rows, Array(5).fill(["a", "b"]));
  assert(pieces < 20);
});

Deno.test("predictions that are held give, at any threshold, what a new reading gives", async () => {
  const logits = file("y,pred,s,g\n1,1,2.5,a\n0,1,0.3,a\n1,1,0.1,b\n0,0,-3,b\n");
  const options = { score: "s", by: "g" };
  const at = await holdPredictions(logits, options) as (threshold?: number) => Predictions;
  for (const threshold of [0.5, 0, 0.3, 0.5]) {
    const [held, fresh] = [at(threshold), await readPredictions(logits, { ...options, threshold })]
      .map((one) => [one.notes, one.matrix.counts, one.groups!.map(({ matrix }) => matrix.counts)]);
    assertEquals(held, fresh);
  }
  assertThrows(() => at(), Error, "does not hold probabilities");
  assertEquals(at(0.3).matrix.counts, [[1, 1], [1, 1]]);
});
