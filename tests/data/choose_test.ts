import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { evaluate } from "@confusion/lab";
import { InputError, OptionError, readPredictions } from "@confusion/lab/data";
import { formatReport } from "@confusion/lab/display";

/** Rows are written as "1:12.5", the class and the level of a marker that is low in the ill. */
const file = (rows: string) =>
  new Blob([`actual,level\n${rows.replaceAll(":", ",").replaceAll(" ", "\n")}\n`]);
const ROWS = "1:11 1:12.5 0:14 1:17 0:21 0:25 0:30 1:33 0:38 0:40";
const LOW = { score: "level", lowerIsPositive: true };

Deno.test("a chosen threshold is an observed score, and gives the same matrix when typed", async () => {
  const read = await readPredictions(file(ROWS), { ...LOW, choose: "youden" });
  assertEquals([read.threshold, read.matrix.counts], [17, [[5, 1], [1, 3]]]);
  const typed = await readPredictions(file(ROWS), { ...LOW, threshold: 17 });
  assertEquals(typed.matrix.counts, read.matrix.counts);
  assertEquals(read.choice!.cutoffs, [
    { threshold: 12.5, tp: 2, fp: 0, tn: 6, fn: 2 },
    { threshold: 17, tp: 3, fp: 1, tn: 5, fn: 1 },
    { threshold: 33, tp: 4, fp: 4, tn: 2, fn: 0 },
  ]);
  const text = await formatReport(evaluate(read), "text");
  for (const part of ["at or below 17", "17 (chosen)", "optimistic"]) {
    assertStringIncludes(text, part);
  }
  assertStringIncludes(await formatReport(evaluate(read), "html"), "A dot marks threshold 17.");
});

Deno.test("it is chosen on another file, unless that has the same rows", async () => {
  const on = (rows: string) =>
    readPredictions(file(ROWS), { ...LOW, choose: "recall>=1", chooseOn: file(rows) });
  const read = await on("1:10 1:22 0:23 0:50");
  assertEquals([read.threshold, read.matrix.counts], [22, [[4, 2], [1, 3]]]);
  const text = await formatReport(evaluate(read), "text");
  assertStringIncludes(text, "the recall is 75%, which is below the minimum");
  assertEquals(text.includes("optimistic"), false);
  assertEquals((await on(ROWS.split(" ").reverse().join(" "))).choice!.isOptimistic, true);
  await assertRejects(() => on("1:10 1:22"), InputError, "both classes");
});

Deno.test("a report says when it is best to flag nobody, also after a trip through JSON", async () => {
  const read = await readPredictions(file(`0:9 ${ROWS}`), { ...LOW, choose: "fp=100,fn=1" });
  const stored = JSON.parse(JSON.stringify(evaluate(read)));
  assertEquals([stored.threshold, stored.counts], [null, [[7, 0], [4, 0]]]);
  const text = await formatReport(stored, "text");
  assertStringIncludes(text, "best to flag nobody");
  assertStringIncludes(text, "flag nobody (chosen)");
});

Deno.test("a floor that cannot be met, and options that do not fit, are refused", async () => {
  const read = (options: object) => () => readPredictions(file(`0:9 ${ROWS}`), options);
  await assertRejects(read({ ...LOW, choose: "precision>=0.9" }), InputError, "highest is 0.6666");
  await assertRejects(read({ ...LOW, choose: "best" }), OptionError, "is not a rule");
  await assertRejects(read({ ...LOW, choose: "f1", threshold: 3 }), OptionError, "either given");
  await assertRejects(read({ ...LOW, chooseOn: file(ROWS) }), OptionError, "no rule");
  await assertRejects(read({ choose: "f1" }), OptionError, "one column of scores");
});
