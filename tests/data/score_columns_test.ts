// Scores that meet the wrong class give figures that look plausible.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { rocAuc } from "@confusion/lab";
import { assertMatrix, assertRefused, noteOf, read } from "./support.ts";

const codesOf = ({ notes }: { notes: { code: string }[] }) =>
  notes.map(({ code }) => code).filter((code) => code !== "columns");

Deno.test("a score's name tells its class in many spellings", async () => {
  for (const name of ["probs_0", "probs.0", "proba[0]", "P(y=0)", "xgb_prob_0", "class_0_score"]) {
    const result = await read(`actual,${name}\n0,0.9\n0,0.7\n1,0.2\n1,0.4\n`, { score: name });
    assertEquals([name, result.positive, rocAuc(result.score!), codesOf(result)], [name, 0, 1, []]);
  }
});

Deno.test("scores that look reversed are asked about, and weak ones are not", async () => {
  await assertRefused(
    read("actual,s\n0,0.9\n0,0.7\n1,0.2\n1,0.4\n", { score: "s" }),
    "`positive: 0`",
  );
  const distances = `obs,a,b\n${"a,0.1,0.9\nb,0.8,0.2\n".repeat(2)}`, scores = ["a", "b"];
  await assertRefused(read(distances, { scores }), "distances");
  assertMatrix(await read(distances, { scores, lowerIsPositive: true }), scores, [[2, 0], [0, 2]]);
  assertEquals(codesOf(await read("obs,s\n0,0.9\n0,0.2\n1,0.8\n1,0.2\n", { score: "s" })), []);
});

Deno.test("columns of scores are matched by what tells their names apart", async () => {
  const rows = "cat,0.2,0.7,0.1\ndog,0.6,0.1,0.3\nfox,0.1,0.5,0.4\n";
  for (const style of ["probs.*", "out.* (%)", "model-b/*"]) {
    const scores = ["dog", "cat", "fox"].map((label) => style.replace("*", label));
    for (const labels of [undefined, ["cat", "dog", "fox"]]) {
      const result = await read(`actual,${scores}\n${rows}`, { scores, labels });
      assertMatrix(result, ["cat", "dog", "fox"], [[1, 0, 0], [0, 1, 0], [1, 0, 0]]);
      assertEquals(result.scores!.scores[0], [0.2, 0.7, 0.1]);
      assertEquals(codesOf(result), []);
    }
  }
  const options = { scores: ["x", "w", "z"], labels: ["dog", "cat", "fox"] };
  assertEquals(codesOf(await read(`actual,x,w,z\n${rows}`, options)), ["scores-by-position"]);
});

Deno.test("scores that contradict the file's own predictions are noted, or asked about if they are confidences", async () => {
  const CODE = "scores-contradict-predictions";
  const sure = "actual,predicted,prob\n0,0,0.9\n0,0,0.8\n1,1,0.7\n1,1,0.95\n1,0,0.6\n";
  for (const predicted of [undefined, "predicted"]) {
    await assertRefused(read(sure, { score: "prob", predicted }), '`confidence: "prob"`');
  }
  assertMatrix(await read(sure, { score: "prob", confidence: "prob" }), [0, 1], [[2, 0], [1, 2]]);
  assertMatrix(await read(sure, { confidence: "prob" }), [0, 1], [[2, 0], [1, 2]]);
  const cut = "obs,pred,s\n0,0,0.1\n1,1,0.4\n1,1,0.9\n";
  assertStringIncludes(noteOf(await read(cut, { score: "s" }), CODE), "1 row");
  assertEquals(codesOf(await read(cut, { score: "s", threshold: 0.6 })), []);
  const swapped = await read("obs,pred,a,b\na,b,0.9,0.1\nb,b,0.2,0.8\n", { scores: ["a", "b"] });
  assertStringIncludes(noteOf(swapped, CODE), "1 row");
});

Deno.test("a column of predictions that is not used blocks nothing", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i % 2},${i % 7 ? i : ""},${i % 2}\n`);
  const result = await read(`obs,pred,s\n${rows.join("")}`, { score: "s" });
  assertMatrix(result, [0, 1], [[10_000, 0], [0, 10_000]]);
});

Deno.test("a probability that rounding took past 1 is no logit", async () => {
  assertEquals(codesOf(await read("obs,p1\n0,-1e-7\n1,1.00001\n", { score: "p1" })), []);
});

Deno.test("the true classes beside scores and confidences are a plain array", async () => {
  const text = "actual,predicted,p0,p1,fold\n0,0,0.8,0.2,a\n1,1,0.3,0.7,a\n";
  const one = await read(text, { score: "p1", by: "fold" });
  const each = await read(text, { scores: ["p0", "p1"] });
  const sure = await read(text, { confidence: "p1" });
  for (const input of [one.score, one.groups![0].score, each.scores, sure.confidence]) {
    assertEquals(JSON.stringify(input!.actual), "[0,1]");
  }
});
