// Expected values are scikit-learn's, from tools/dev/make_recipe_fixtures.py.
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { compare, ConfusionMatrix, evaluate, type Evaluation } from "@confusion/lab";
import { type PredictionOptions, readPredictions } from "@confusion/lab/data";
import { render } from "@confusion/lab/display";
import { documentOf, type Format } from "../../lib/display/document.ts";
import { type Judging, opened, type Result, resultOf } from "../../lib/report/evaluate.ts";
import { FigureError, testRequirements } from "../../lib/report/gates.ts";
import expected from "../fixtures/recipes/expected.json" with { type: "json" };
import grades from "../fixtures/recipes/grades.csv" with { type: "text" };
import loans from "../fixtures/recipes/loans.csv" with { type: "text" };
import guessed from "../fixtures/recipes/loans_guessed.csv" with { type: "text" };
import newer from "../fixtures/recipes/new.csv" with { type: "text" };
import older from "../fixtures/recipes/old.csv" with { type: "text" };
import tags from "../fixtures/recipes/tags.csv" with { type: "text" };

const MESSY = { letterCase: "merge", alias: { refund: "billing" }, abstainUnknown: true } as const;

/** Without resampled intervals, which take most of the time and are tested elsewhere. */
async function judged(texts: string | string[], options: PredictionOptions, judging?: Judging) {
  const [first, second] = [texts].flat().map((text) => new Blob([text]));
  const read = await readPredictions(second ? [first, second] : first, options);
  return resultOf(read, { resample: false, ...judging });
}

const written = async (result: Result, format: Format) =>
  [...await documentOf(result, format, "x")].join("");
const stored = async (result: Result) => JSON.parse(await written(result, "json"));

function assertHas(actual: unknown, part: unknown, path = "") {
  if (typeof part === "number") return assertAlmostEquals(actual as number, part, 1e-12, path);
  for (const [key, one] of Object.entries(part as object)) {
    assertHas((actual as Record<string, unknown>)[key], one, `${path}.${key}`);
  }
}

Deno.test("an abstention is a miss, nobody's false positive, and no class", async () => {
  const json = await stored(await judged(older, { ...MESSY, confidence: "confidence" }));
  assertHas(json, expected.old);
  assertEquals(json.classes.map(({ label }: { label: string }) => label), [
    "account",
    "billing",
    "bug",
  ]);
  const { commonest, count } = json.abstention;
  assertEquals(
    commonest.reduce((sum: number, one: { count: number }) => sum + one.count, 0),
    count,
  );
});

Deno.test("classes that are numbers stay numbers beside abstentions", async () => {
  const text = "obs,pred,g\n1,1,a\n1,?,a\n0,1,b\n0,0,b\n0,?,c\n";
  const json = await stored(await judged(text, { abstain: ["?"], by: "g" }));
  assertEquals(json.pooled.labels, [0, 1, "(no answer)"]);
  assertHas(json.pooled, { accuracy: 2 / 5, macro: { precision: (1 + 1 / 2) / 2 } });
  assertHas(json.groups, [{ truePositiveRate: 1 / 2 }, { falsePositiveRate: 1 / 2 }]);
  assertEquals(json.groups.map((one: typeof json) => one.abstention.coverage), [0.5, 1, 0]);
  assertStringIncludes((await render(json)).text, "(no answer)");
  const silent = await stored(await judged("obs,pred\n1,?\n0,?\n", { abstain: ["?"] }));
  assertStringIncludes((await render(silent)).text, "never gives an answer");
});

Deno.test('"(no answer)" is an ordinary class unless abstentions are asked for', async () => {
  const text = "obs,pred,new\nx,x,x\nN,N,x\nN,x,N\nx,x,N\n".replaceAll("N", "(no answer)");
  const compared = await stored(await judged(text, { against: "new" }, { metric: "macro.f1" }));
  assertHas(compared, { a: (4 / 5 + 2 / 3) / 2, b: 1 / 2 });
  const markdown = await written(await judged(text, { predicted: "new" }), "markdown");
  assertMatch(markdown, /^\| \W*no answer\W* \| +1 \| +1 \|$/m);

  const pairs = { actual: ["a", "a", "b"], a: ["a", "?", "b"], b: ["a", "a", "b"] };
  assertAlmostEquals(compare(pairs).macroF1.a, (0 + 2 / 3 + 1) / 3);
  assertAlmostEquals(compare({ ...pairs, abstention: "?" }).macroF1.a, (2 / 3 + 1) / 2);
  assertThrows(() => compare({ ...pairs, abstention: "b" }), RangeError, "an actual class");
});

Deno.test("crossed groups have their rates and gaps", async () => {
  const json = await stored(await judged(loans, { score: "risk", by: ["region", "year"] }));
  assertHas(json, expected.loans);
  assertEquals([json.groups[1].group, json.pooled.columns.by], ["north, 2025", "region, year"]);
});

Deno.test("tags and grades", async () => {
  assertHas(await stored(await judged(tags, { multilabel: true })), expected.tags);
  const labels = ["poor", "fair", "good", "great"];
  assertHas(await judged(grades, { ordered: true, labels }), expected.grades);
});

Deno.test("two files are compared by any metric, whatever the order of their rows", async () => {
  const options = { ...MESSY, id: "id" };
  const byF1 = await stored(await judged([older, newer], options, { metric: "macro.f1" }));
  assertHas(byF1, { a: expected.old.macro.f1, b: expected.new.macro.f1 });
  assertEquals(byF1.better, "a");
  const byRecall = await judged([older, newer], options, { metric: "weighted.recall" });
  assertHas(byRecall, { a: expected.old.weighted.recall });
  const scored = { id: "id", score: "risk" };
  const byArea = await stored(await judged([loans, guessed], scored, { metric: "rocAuc" }));
  assertHas(byArea, expected.areas);
  assert(byArea.better === "a" && byArea.difference.high < 0);
  const same = await stored(await judged([loans, loans], scored, { metric: "rocAuc" }));
  assertEquals([same.better, same.metricPValue], [null, 1]);
});

Deno.test("every format has the new parts, also after a trip through JSON", async () => {
  const options = { ...MESSY, confidence: "confidence", mistakes: 3, show: ["ticket"] };
  const result = await judged(older, options, { require: ["accuracy>0.5"] });
  const json = await stored(result), [{ shown, actual, predicted }] = json.mistakes;
  const texts = await Promise.all(
    (["text", "markdown", "html", "csv"] as const).map((one) => written(result, one)),
  );
  for (const text of [...texts, (await render(json)).text]) {
    for (const part of [shown.ticket, "coverage", "rier", "accuracy "]) {
      assertStringIncludes(text, part);
    }
    assertEquals(new Set(text.match(/Ticket \d+/g)).size, 3);
  }
  const id = `mistakes-${json.labels.indexOf(actual)}-${json.labels.indexOf(predicted)}`;
  for (const link of [`href="#${id}"`, `id="${id}"`]) assertStringIncludes(texts[2], link);
  const plain = await written(await judged(older, MESSY), "html");
  assert(!plain.includes("Ticket"));
});

Deno.test("a listed row stays text", async () => {
  const text = 'obs,pred,note\na,b,"=1+1 <img src=x> [x](y) \x1b[2J"\nb,b,\n';
  const result = await judged(text, { show: ["note"] });
  for (const format of ["text", "markdown", "html", "csv", "json"] as const) {
    assert(!(await written(result, format)).includes("\x1b"), format);
  }
  assertStringIncludes(await written(result, "html"), "&lt;img src=x");
  assertStringIncludes(await written(result, "markdown"), "&lt;img src=x&gt; \\[x\\]");
  assertStringIncludes(await written(result, "csv"), ",'=1+1");
});

Deno.test("a requirement names any figure by its path", async () => {
  const matrix = ConfusionMatrix.fromCounts([[8, 2], [3, 7]], { labels: ["a.b", "c"] });
  const report = evaluate({ matrix }),
    grouped = evaluate({ matrix, groups: [{ group: "g", matrix }] });
  const outcomes = (text: string, result: object = report) =>
    testRequirements(result, [text]).map(({ value, met }) => [value, met]);
  assertEquals(outcomes("accuracy >= 75%"), [[0.75, true]]);
  assertEquals(outcomes("accuracy>0.75"), [[0.75, false]]);
  assertEquals(outcomes("classes.a.b.recall=0.8"), [[0.8, true]]);
  assertEquals(outcomes("classes.*.recall>=0.8"), [[0.8, true], [0.7, false]]);
  for (const path of ["classes[1].recall", "classes.1.recall"]) {
    assertEquals(outcomes(`${path}<1`), [[0.7, true]]);
  }
  assertEquals(outcomes("counts[1][0]<=2"), [[3, false]]);
  for (const path of ["accuracy", "pooled.accuracy", "groups.g.accuracy"]) {
    assertEquals(outcomes(`${path}<0.8`, grouped), [[0.75, true]]);
  }
  assertEquals(outcomes("rocAuc<=1", { rocAuc: NaN }), [[NaN, false]]);
  for (
    const text of [
      "macro>0",
      "rocAuc>0",
      "accuracy",
      "accuracy=>1",
      "labels.length>0",
      "toString>0",
    ]
  ) {
    assertThrows(() => outcomes(text), FigureError);
  }
  const listed = (await written(opened(grouped), "figures")).trim().split("\n").slice(1);
  assert(listed.length > 50);
  for (const line of listed) {
    assertEquals(outcomes(line.replace(",", "="), grouped)[0][1], true, line);
  }
});

Deno.test("a gate on a class that is a number never falls on another class", async () => {
  const result = evaluate(await readPredictions(new Blob(["obs,pred\n2,2\n3,2\n"])));
  assertThrows(() => testRequirements(result, ["classes.1.recall>0"]), Error, "classes.2.recall");
  assertEquals(testRequirements(result, ["classes[1].recall>0"])[0].value, 0);
});

Deno.test("a report survives a positive class that is absent, and weightless abstentions", async () => {
  const file = new Blob(["obs,pred,s,w\n1,1,.1,1\n2,1,.2,1\n2,?,.3,0\n"]);
  const options = { predicted: "pred", score: "s", weight: "w", abstain: ["?"] };
  const result = evaluate(
    await readPredictions(file, { ...options, labels: [1, 2, 3], positive: 3 }),
  ) as Evaluation;
  assertEquals([result.accuracy, result.rocAuc], [0.5, NaN]);
  assertStringIncludes(await written(result, "text"), "answered every sample");
});

Deno.test("a gate on every group's area fails for a group that never answers", async () => {
  const text = "actual,predicted,p,g\n1,1,0.9,a\n0,0,0.1,a\n1,?,,b\n0,?,,b\n";
  const options = { score: "p", predicted: "predicted", abstain: ["?"], by: "g" };
  const { requirements } = await judged(text, options, { require: ["groups.*.rocAuc>=0.9"] });
  assertEquals(requirements!.map(({ value, met }) => [value, met]), [[1, true], [NaN, false]]);
});

Deno.test("a grade that is never answered keeps its place on the scale", async () => {
  const rows = ["1,1", "1,2", "2,2", "2,1", "3,skip", "4,4", "4,2", "1,4"];
  const text = `id,actual,predicted\n${rows.map((row, i) => `${i},${row}`).join("\n")}`;
  const options = { ordered: true, abstain: ["skip"] };
  // The answers are 7 grades off in all, and by chance would be 9.
  assertAlmostEquals((await stored(await judged(text, options))).linearKappa, 1 - 7 / 9);
  const both = await judged([text, text], { ...options, id: "id" }, { metric: "linearKappa" });
  assertAlmostEquals((await stored(both)).b, 1 - 7 / 9);
});

Deno.test("in CSV, an average over tags is supported by the tags and not by the rows", async () => {
  const result = await judged("actual,predicted\na|b,a|b\na,a|c\nb|c,b\n", { multilabel: true });
  const rows = (await written(result, "csv")).split("\n").map((line) => line.split(","));
  const support = (name: string) =>
    rows.find((row) => row[1] === name)![rows[0].indexOf("support")];
  assertEquals(["macro", "accuracy"].map(support), ["5", "3"]);
});
