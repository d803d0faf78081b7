import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { multilabel } from "@confusion/lab";
import { readPredictions } from "@confusion/lab/data";
import { InputError } from "../../lib/data/findings.ts";
import { assertMatrix, assertRefused, file, noteOf, type Options, read } from "./support.ts";

const codesOf = async (reading: Promise<unknown>) =>
  (await assertRejects(() => reading, InputError)).findings.map(({ code }) => code);

Deno.test("letter case is merged or kept only when asked, and a merge is said", async () => {
  const text = "obs,pred\na,a\nA,a\nb,B\nB,B\nB,c\n";
  assertEquals((await read(text, { letterCase: "keep" })).matrix.labels, ["A", "B", "a", "b", "c"]);
  const merged = await read(text, { letterCase: "merge" });
  assertMatrix(merged, ["B", "a", "c"], [[2, 0, 1], [0, 2, 0], [0, 0, 0]]);
  assertStringIncludes(noteOf(merged, "merged-labels"), '"A" as "a" (1 time)');
  assertEquals(await codesOf(read(text, { abstainUnknown: true })), ["letter-case"]);
  const kept = await read("obs,pred\na,A\na,a\n", { letterCase: "keep", abstainUnknown: true });
  assertEquals(kept.abstentions, [{ answer: "A", count: 1 }]);
});

Deno.test("an alias renames labels of either column, once", async () => {
  const alias = { yes: "1", no: "0", None: "0", perhaps: "1" };
  const result = await read("obs,pred\n1,yes\nno,None\n0,yes\n", { alias });
  assertMatrix(result, [0, 1], [[1, 1], [0, 1]]);
  assertStringIncludes(noteOf(result, "unused-alias"), '"perhaps"');
  assertMatrix(await read("obs,pred\na,b\na,a\n", { alias: { a: "b", b: "a" } }), ["a", "b"], [[
    0,
    0,
  ], [1, 1]]);
});

Deno.test("one refusal has all that must be settled", async () => {
  const text = 'obs,pred,c\ncat,Cat,1\ndog,,1\ndog,"[""a"",""b""]",high\ndog,puppy,1\n';
  assertEquals(await codesOf(read(text, { confidence: "c" })), [
    "not-a-number",
    "missing-value",
    "list-as-label",
    "letter-case",
    "unknown-answers",
  ]);
  assertEquals(await codesOf(read("p,q\n1,a\n", { by: "g" })), [
    "no-such-column",
    "unclear-column",
    "unclear-column",
  ]);
  await assertRefused(read("obs,pred\na,x\na,y\n", { labels: ["a"] }), '"x"', '"y"');
  await assertRefused(read("obs,pred\na,b\nb,a\n", { abstain: ["b"] }), '"b" is a class');
  await assertRefused(read("obs,pred\na,b\nb,a\n", { ordered: true }), "no order", "`labels`");
});

Deno.test("any amount of free text can be abstentions", async () => {
  const rows = Array.from(
    { length: 24_000 },
    (_, i) => `${"ab"[i % 2]},${i % 4 ? `well ${i}` : "a"}\n`,
  );
  const text = `obs,pred\n${rows.join("")}b,b\n`;
  const result = await read(text, { abstainUnknown: true });
  assertMatrix(result, ["a", "b", "(no answer)"], [[6000, 0, 6000], [0, 1, 12_000], [0, 0, 0]]);
  await assertRefused(read(text), "`abstainUnknown: true`");
});

Deno.test("the mistakes are those that sorting every row would give", async () => {
  const row = fc.tuple(fc.nat(49), fc.nat(52), fc.nat(20), fc.boolean());
  const drawn = await fc.sample(row, { seed: 1, numRuns: 3000 });
  for (const kind of ["none", "confidence", "score", "scores"] as const) {
    for (const n of [0, 23]) {
      const isScored = kind.startsWith("score");
      const rows = drawn.map(([a, p, s, isUpper], i) => {
        const predicted = isScored ? `k${+(kind === "score" ? s >= 10 : s > 10)}` : `k${p}`;
        const sureness =
          { none: 0, confidence: s, score: Math.abs(s - 10), scores: Math.max(s, 20 - s) }[kind];
        const actual = `k${isScored ? a % 2 : a}`,
          said = isUpper ? predicted.toUpperCase() : predicted;
        return {
          line: i + 2,
          actual,
          predicted,
          sureness,
          text: `${actual},${said},${s / 20},${(20 - s) / 20},r${i}`,
        };
      });
      const options: Options = isScored
        ? kind === "score" ? { score: "k1" } : { scores: ["k0", "k1"] }
        : {
          letterCase: "merge",
          abstainUnknown: true,
          confidence: kind === "none" ? undefined : "k1",
        };
      const text = `obs,pred,k1,k0,id\n${rows.map((one) => one.text).join("\n")}`;
      const { mistakes } = await read(text, { ...options, mistakes: n + 1, show: ["id"] });
      const classes = new Set(rows.map(({ actual }) => actual));
      const sorted = rows.filter((one) =>
        one.actual !== one.predicted && classes.has(one.predicted)
      )
        .sort((a, b) => b.sureness - a.sureness).slice(0, n + 1);
      const answered = mistakes!.filter(({ predicted }) => predicted !== "(no answer)");
      const unanswered = rows.filter(({ predicted }) => !classes.has(predicted)).length;
      const share = unanswered / rows.filter((one) => one.actual !== one.predicted).length;
      assertEquals(mistakes!.length, n + 1);
      assert(n + 1 - answered.length <= Math.round(share * (n + 1)));
      assertEquals(
        answered.map(({ line, actual, predicted, shown }) => [line, actual, predicted, shown.id]),
        sorted.slice(0, answered.length).map((
          { line, actual, predicted },
        ) => [line, actual, predicted, `r${line - 2}`]),
      );
    }
  }
});

Deno.test("rows with no answer have their share of the listed mistakes", async () => {
  const text = `obs,pred,c\nb,b,1\n${"a,b,0.9\n".repeat(3)}${"a,,\n".repeat(9)}`;
  const { mistakes } = await read(text, { confidence: "c", abstainUnknown: true, mistakes: 4 });
  assertEquals(mistakes!.map(({ predicted }) => predicted), ["b", ...Array(3).fill("(no answer)")]);
});

Deno.test("a row that is dropped is no mistake", async () => {
  const text = "obs,pred,g,c\n,b,x,0.9\na,NA,x,0.9\na,b,x,\nb,a,x,0.5\na,a,x,1\n";
  const result = await read(text, { by: "g", confidence: "c", dropMissing: true, mistakes: 9 });
  assertEquals(result.mistakes, [{ line: 5, actual: "b", predicted: "a", score: 0.5, shown: {} }]);
});

Deno.test("crossed groups keep their parts apart, and a gap in one drops no row", async () => {
  const text = 'obs,pred,p,q\n1,1,"a, b",c\n1,0,a,"b, c"\n0,0,a,2.0\n0,0,a,2\n0,0,NA,2\n';
  const { groups, dropped } = await read(text, { by: ["p", "q"], dropMissing: true });
  assertEquals(groups!.map(({ matrix }) => matrix.total).sort(), [1, 1, 1, 2]);
  assertEquals(dropped, 0);
});

Deno.test("lists of tags are read however they are written", async () => {
  const clean = multilabel({ actual: [["a", "b c"], [], ["a"]], predicted: [["a"], ["a"], ["a"]] });
  const forms = [
    ['["a","b c"]', "[]"],
    ["['b c', 'a']", "[]"],
    ["['a' 'b c']", "[]"],
    ["[np.str_('a'), np.str_('b c')]", "[]"],
    ["{'a', 'b c'}", "set()"],
    ["('a', 'b c')", "()"],
    ["[a, b c]", "[]"],
    ["frozenset({'a', 'b c'})", "frozenset()"],
    ["array(['a', 'b c'], dtype=object)", "array([], dtype=object)"],
    ['c("a", "b c")', "character(0)"],
    ["WrappedArray(a, b c)", "WrappedArray()"],
    ['["a", null, "b c\\n"]', "[null]"],
    ["a|b c", ""],
    ["a; b c; a", ""],
    ["a, b c", ""],
  ];
  const options = { multilabel: true } as const;
  for (const [two, none] of forms) {
    const { tags } = await readPredictions(
      file(`obs\tpred\n${two}\ta\n${none}\ta\na\ta\n`),
      options,
    );
    assertEquals(tags, clean, two);
  }
  const json = '{"obs":[3,7],"pred":[7,3]}\n{"obs":[],"pred":[3]}\n{"obs":null,"pred":[]}\n';
  await assertRefused(readPredictions(file(json), options), "line 3", "`dropMissing: true`");
  const numbers = await readPredictions(file(json), { ...options, dropMissing: true, mistakes: 5 });
  assertEquals(numbers.tags.labels, [3, 7]);
  assertEquals(numbers.mistakes, [{ line: 2, actual: "", predicted: "3", shown: {} }]);
  const marks = await readPredictions(file('[{"obs":[1,0,1],"pred":[0,0,1]}]'), options);
  assertEquals(marks.tags, multilabel({ actual: [[1, 0, 1]], predicted: [[0, 0, 1]] }));
  await assertRefused(readPredictions(file("obs,pred\na|b,A\n"), options), "letter case");
});

Deno.test("ids that are missing or repeated are refused with their count", async () => {
  const join = (second: string) =>
    readPredictions([file("id,obs,pred\n1,a,a\n2,b,a\n3,b,b\n"), file(second)], { id: "id" });
  const { pairs } = await join("id;pred\n3.0;a\n1;a\n2;b\n");
  assertEquals([pairs!.a, pairs!.b], [["a", "a", "b"], ["a", "b", "a"]]);
  await assertRefused(
    join("id,obs,pred\n1,b,a\n1,b,a\n7,a,a\n,a,a\n"),
    'repeats 1 id ("1")',
    "no value in 1 row",
    'second file: 2 ids ("2", "3")',
    'first file: 1 id ("7")',
    "true classes differ: 1 id",
  );
});

Deno.test("of several files, each is said to lack the ids that any other has", async () => {
  const files = ["1,a,a\n2,b,a\n3,b,b", "1,a,a\n2,b,b", "2,b,b\n1,a,b\n3,b,a\n4,a,a"]
    .map((rows) => file(`id,obs,pred\n${rows}\n`));
  const lacks = ['second file: 2 ids ("3", "4")', 'first file: 1 id ("4")'];
  await assertRefused(readPredictions(files, { id: "id" }), ...lacks);
  const shared = await readPredictions(files, { id: "id", sharedRows: true });
  assertEquals(shared.models!.map(({ predicted }) => predicted), [["a", "a"], ["a", "b"], [
    "b",
    "b",
  ]]);
  for (const one of lacks) assertStringIncludes(noteOf(shared, "shared-rows"), one);
});

Deno.test("a fault in one of two joined files is placed in that file", async () => {
  const join = (old: string, now: string, options: Options = {}) =>
    readPredictions([
      new File([`id,obs,pred\n1,1,1\n2,0,0\n3,1,${old}\n`], "old.csv"),
      new File([`{"id":3,"pred":"${now}"}\n{"id":2,"pred":0}\n{"id":1,"pred":1}\n`], "new.jsonl"),
    ], { id: "id", ...options });
  for (const [bad, options] of [["", {}], ["7", { labels: [0, 1] }], ["x", { score: "pred" }]]) {
    await assertRefused(join("1", `${bad}`, options as Options), "new.jsonl, line 1:");
    await assertRefused(join(`${bad}`, "1", options as Options), "old.csv, line 4:");
  }
  const dropped = await join("1", "", { score: "pred", dropMissing: true });
  assertStringIncludes(noteOf(dropped, "dropped-missing"), "The first is line 1,");
});

Deno.test("lists of labels get one refusal, and no advice to alias them", async () => {
  const folds = '[{"obs":["a","b"],"pred":["a","a"]},{"obs":["b"],"pred":["b"]}]';
  assertEquals(await codesOf(readPredictions(file(folds))), ["list-as-label"]);
});

Deno.test("a second file may lack a truth, and its scores are checked too", async () => {
  const files = [
    file("id,obs,s\n1,0,.1\n2,1,.8\n3,1,.7\n4,0,0\n"),
    file("id,obs,s\n1,,.9\n2,1,.2\n3,1,.1\n4,0,1\n"),
  ] as const;
  assertEquals(await codesOf(readPredictions(files, { id: "id", score: "s" })), [
    "second-scores-reversed",
  ]);
  const { pairs } = await readPredictions(files, { id: "id", score: "s", higherIsPositive: true });
  assertEquals([pairs!.a, pairs!.b], [[0, 1, 1, 0], [1, 0, 0, 1]]);
  await assertRefused(readPredictions(files, { id: "id", score: "s", predicted: "s" }), "not both");
});

Deno.test("an answer without a confidence still counts", async () => {
  const text = "obs,pred,c\na,b,\na,a,90%\nb,a,0.6\nb,b,85\n";
  const result = await read(text, { confidence: "c", confidenceAboveOne: "keep", mistakes: 5 });
  assertMatrix(result, ["a", "b"], [[1, 1], [1, 1]]);
  assertEquals(Array.from(result.confidence!.confidence), [0.9, 0.6, 85]);
  assertEquals(result.mistakes!.map(({ line, score }) => [line, score]), [[4, 0.6], [
    2,
    undefined,
  ]]);
  assertStringIncludes(noteOf(result, "missing-confidence"), "Line 2");
  assertStringIncludes(noteOf(result, "confidence-above-one"), "write 85%");
});

Deno.test("confidences on two scales are asked about, and those on one are not", async () => {
  const withConfidences = (values: number[], options?: Options) =>
    read(`obs,pred,c\n${values.map((one) => `a,b,${one}\n`).join("")}b,b,1\n`, {
      confidence: "c",
      ...options,
    });
  await assertRefused(withConfidences([0.6, 90]), "line 3", '`confidenceAboveOne: "percent"`');
  const mended = await withConfidences([0.6, 57, 0.9], {
    confidenceAboveOne: "percent",
    mistakes: 3,
  });
  assertEquals(Array.from(mended.confidence!.confidence), [0.6, 0.57, 0.9, 1]);
  assertEquals(mended.mistakes!.map(({ line }) => line), [4, 2, 3]);
  for (const oneScale of [[60, 90], [2, 3, 5], [0.4, 1.3, 2.2, 5.1]]) {
    assertStringIncludes(noteOf(await withConfidences(oneScale), "confidence-above-one"), "higher");
  }
});

Deno.test("abstentions are counted as the matrix counts them, and near misses are asked about", async () => {
  const text = "obs,pred,n\na,**A**,5\n,hmm,1\nb,hmm,2\nb,b,1\n";
  const options = { abstainUnknown: true, dropMissing: true, count: "n", by: "pred" };
  await assertRefused(read(text, options), '"**A**" (5) beside "a"');
  const result = await read(text, { ...options, nearMisses: "keep" });
  assertEquals(result.abstentions, [{ answer: "**A**", count: 5 }, { answer: "hmm", count: 2 }]);
  assertEquals(result.groups!.map(({ group }) => group), ["(no answer)", "b"]);
  await assertRefused(read("obs,pred\nb,x\n(no answer),b\n", { abstain: ["x"] }), "rename");
});

Deno.test("a gap that is spelt like a class is no mistake", async () => {
  const result = await read("obs,pred\nna,na\nb,NA\nb,b\n", { dropMissing: true, mistakes: 3 });
  assertEquals(result.mistakes, []);
});

Deno.test("marks, numbers and commas in lists of tags are not misread", async () => {
  const tagsOf = (rows: string) =>
    readPredictions(file(`obs\tpred\n${rows}`), { multilabel: true });
  const marks = multilabel({ actual: [[1, 0, 1]], predicted: [[1, 1, 0]] });
  for (
    const form of ["[ True False  True]", "tensor([1., 0., 1.])", "[np.int64(1), 0, np.True_]"]
  ) {
    assertEquals((await tagsOf(`${form}\t[1 1 0]\n`)).tags, marks, form);
  }
  assertEquals((await tagsOf("a|b, c\tb, c\nb, c\ta\n")).tags.labels, ["a", "b, c"]);
  await assertRefused(tagsOf("[1,0,0]\t[1,1,0]\n[0,1,0]\t[0,1]\n"), "line 3", "same length");
  await assertRefused(tagsOf("['a']\t{'a': 0.9}\n"), 'column "pred"', "not a single tag");
  await assertRefused(tagsOf("['a']\t['a', 'b\n"), "line 2", "not a single tag");
  await assertRefused(tagsOf("a|b\ta\nTotal\t\n"), "line 3", "totals");
  await assertRefused(tagsOf("a|b\t1|2\n"), "no label in common");
  await assertRefused(tagsOf("a b\ta b\n"), "one tag or several");
  assertStringIncludes(noteOf(await tagsOf("a\ta\n"), "single-tags"), "more than one tag");
});

Deno.test("a comparison says how often each model abstains", async () => {
  const options = { predicted: "p", against: "q", abstainUnknown: true };
  const result = await read("obs,p,q\na,hmm,a\nb,b,\nb,b,hmm\n", options);
  assertStringIncludes(noteOf(result, "abstentions"), "1 sample and the second for 2");
});

const readTags = (rows: string, options?: Options) =>
  readPredictions(file(`actual,predicted\n${rows}\n`), { ...options, multilabel: true });

Deno.test("Python's None is no tag, unless it is named as one", async () => {
  const rows = "a|b,None\na,a\nb,b";
  await assertRefused(readTags(rows), "line 2", "[]", '`notMissing: ["None"]`');
  assertEquals((await readTags(rows, { notMissing: ["None"] })).tags.labels, ["None", "a", "b"]);
  const inLists = await readTags(`"['a', None]","['b', nan]"\n['b'],[None]`);
  assertEquals(inLists.tags.labels, ["a", "b"]);
  const bySpark = await readTags('"[Mild, None]",[Mild]');
  assertEquals(bySpark.tags.labels, ["Mild", "None"]);
});

Deno.test("a tag may stand in brackets, and one that the truth lacks gets a note", async () => {
  assertEquals((await readTags("(other)|a,(other)\na,a")).tags.labels, ["(other)", "a"]);
  const issues = await readTags("[bug]|[ui],[bug]|[ui]\n[bug],[bug]|[ui]");
  assertEquals([issues.tags.labels, noteOf(issues, "unknown-answers")], [["[bug]", "[ui]"], ""]);
  assertStringIncludes(noteOf(await readTags("a|b,c\na,a"), "unknown-answers"), '"c" (1)');
  const chatty = "a|b,I cannot tell\na,a";
  await assertRefused(readTags(chatty), '`untagged: ["I cannot tell"]`');
  assertEquals((await readTags(chatty, { untagged: ["I cannot tell"] })).tags.labels, ["a", "b"]);
});

Deno.test("two files' truths are compared as the classes that they stand for", async () => {
  const join = (a: string, b: string, options?: Options) => {
    const [old, fresh] = [a, b].map((truth) => file(`id,obs,pred\n1,${truth},x\n2,x,x\n`));
    return readPredictions([old, fresh], { id: "id", ...options });
  };
  assertMatrix(await join("u", "v", { alias: { u: "v" } }), ["v", "x"], [[0, 1], [0, 1]]);
  assertEquals((await join("", "NA", { dropMissing: true })).dropped, 1);
  assertEquals(await codesOf(join("A", "a", { letterCase: "keep" })), ["truths-differ"]);
});

Deno.test("a comparison is not advised to take options that it refuses", async () => {
  const text = "obs,pred,new\na|b,a,a\nb,b,b\na,a|b,a\n";
  const { findings } = await assertRejects(() => read(text, { against: "new" }), InputError);
  assertEquals(findings.flatMap(({ remedies }) => remedies!.map((one) => one.option)), ["labels"]);
});

Deno.test("a group that counts for nothing gets a note, and twins a question", async () => {
  const text = "obs,pred,g,n\n1,1,North,3\n0,1,north,2\n1,1,west,0\n";
  await assertRefused(read(text, { by: "g", count: "n" }), '"North", "north"');
  const result = await read(text, { by: "g", count: "n", letterCase: "keep" });
  assertEquals(result.groups!.map(({ matrix }) => matrix.total).sort(), [2, 3]);
  assertStringIncludes(noteOf(result, "empty-groups"), '"west"');
});
