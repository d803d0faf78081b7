// Lines that a reader could lose in silence, and values that it could mistake for classes.
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { readPredictions, readTable } from "@confusion/lab/data";
import { InputError, inWords } from "../../lib/data/findings.ts";
import { assertMatrix, assertRefused, file, noteOf, read } from "./support.ts";

Deno.test("stray quotes among tabs are text, and swallow no rows", async () => {
  const header = "id\ttext\tlabel\tprediction\n";
  for (const last of ['the end"', "the end", '"Bye']) {
    const result = await read(`${header}1\t"Good start\t1\t0\n2\tfine\t1\t1\n3\t${last}\t0\t0\n`);
    assertMatrix(result, [0, 1], [[1, 0], [1, 1]]);
  }
  const quoted = await read(`${header}1\t"two\nlines"\t1\t0\n2\tfine\t0\t0\n`);
  assertMatrix(quoted, [0, 1], [[1, 0], [1, 0]]);
});

Deno.test("a quote that runs over rows of the file's classes is refused", async () => {
  const before = 'text,obs,pred\nhi,1,0\n"Good,1,0\nfine,1,1\nend",0,0\n';
  await assertRefused(read(before), "line 3", "line 4", "stray double quotes");
  await assertRefused(read('obs,pred,text\n1,0,"Good\n1,1,fine\n0,0,end"\n'), "line 2", "quoted");
  await assertRefused(readTable(file(before)), "line 3", "line 4");
  const prose = await read('obs,pred,text\n1,0,"Dear Ada,\nwell, yes, no\nbye"\n0,0,ok\n');
  assertMatrix(prose, [0, 1], [[1, 0], [1, 0]]);
});

Deno.test("a backslash may escape a quote, as Spark writes it", async () => {
  const text = 'label,prediction,text\n1,0,"size 5\\""\n1,1,ok\n0,1,"5\\", wide"\n' +
    '0,0,"a \\"b\\"\nc"\n0,0,"C:\\"\n';
  assertMatrix(await read(text), [0, 1], [[2, 1], [1, 1]]);
  assertEquals(
    (await readTable(file(text))).records.map(({ text }) => text),
    ['size 5"', "ok", '5", wide', 'a "b"\nc', "C:\\"],
  );
});

Deno.test("a backslash before a doubled quote is text, also where a piece of the file ends", async () => {
  const { records } = await readTable(file(`n,text\r${'1,x\r"a\\""\rb",y\r'.repeat(20)}`));
  assertEquals([records.length, records.at(-1)!.n], [40, 'a\\"\nb']);
});

Deno.test("a line that starts with # is data if its labels are the file's classes", async () => {
  const text =
    "text,obs,s\n# Heading,1,0.9\nhello,1,0.2\n# run, 2, done\n## Two,0,0.4\nbye,0,0.1\n";
  const result = await read(text, { score: "s" });
  assertEquals(Array.from(result.score!.scores), [0.9, 0.2, 0.4, 0.1]);
  assertStringIncludes(noteOf(result, "hash-rows"), "2 lines");
  assertStringIncludes(noteOf(result, "comment-rows"), "Line 4");
  assertMatrix(await read("text,obs,pred\n# A,1,0\n# B,0,0\n"), [0, 1], [[1, 0], [1, 0]]);
  const bare = await read("# A,1,0\nb,1,1\nb,0,0\n", { actual: "2", predicted: "3" });
  assertMatrix(bare, [0, 1], [[1, 0], [1, 1]]);
  const struck = await read("obs,pred\n# a,a\na,b\n# b,b\nb,b\n");
  assertEquals(struck.matrix.total, 2);
  assertStringIncludes(noteOf(struck, "comment-rows"), "2 lines");
});

Deno.test("a printed table that is cut short is refused", async () => {
  for (
    const text of [
      "   y_true y_pred\n0  cat cat\n1  dog dog\n..  ... ...\n99  dog cat\n",
      "obs,pred\ncat,cat\n...,...\ndog,dog\n",
      "| obs | pred |\n| cat | cat |\n| … | … |\n| dog | dog |\n",
      "+---+----+\n|obs|pred|\n+---+----+\n|cat| cat|\n+---+----+\nonly showing top 1 row\n",
      "  obs pred\n1 cat cat\n2 dog dog\n# ℹ 90 more rows\n",
      '  obs pred\n1 cat cat\n2 dog dog\n [ reached getOption("max.print") -- omitted 9 rows ]\n',
    ]
  ) {
    await assertRefused(read(text), "is incomplete");
    await assertRefused(readTable(file(text)), "is incomplete");
  }
  const marks = await read("obs,pred\n!,!\n...,...\n", { labels: ["!", "..."] });
  assertMatrix(marks, ["!", "..."], [[1, 0], [0, 1]]);
});

Deno.test("a blank cell among aligned columns is refused with the way out", async () => {
  const weka = "inst# actual predicted error prediction\n1 1:yes 1:yes 0.9\n" +
    "2 2:no 1:yes + 0.6\n3 2:no 2:no 0.8\n";
  await assertRefused(read(weka, { predicted: "predicted" }), "line 2", "export the table as CSV");
});

Deno.test("no list or object becomes a class unless it is declared", async () => {
  for (
    const list of [
      "['a', 'b']",
      '["a","a"]',
      "[]",
      "[a, b]",
      "{a,b}",
      "('a', 'b')",
      'c("a")',
      "a|b",
    ]
  ) {
    const text = `obs\tpred\na\ta\nb\t${list}\n`;
    await assertRefused(read(text), "line 3", "multilabel");
    assertEquals((await read(text, { labels: ["a", "b", list] })).matrix.total, 2);
  }
  await assertRefused(read('obs,pred\n1,"[0.1, 0.9]"\n'), "`scores`");
  for (const classes of [["[CLS]", "[SEP]"], ["(10,20]", "[0,10]"], ["Smith, J", "x|y"]]) {
    const text = `obs\tpred\n${classes.map((one) => `${one}\t${one}\n`).join("")}`;
    assertMatrix(await read(text), classes, [[1, 0], [0, 1]]);
  }
});

Deno.test("a gap's mark is known as a float too, and so is each spreadsheet error", async () => {
  for (const gap of ["-999.0", "-999.00", "-9.99e2", "#SPILL!", "#CALC!", "#WERT!", "Err:502"]) {
    const text = `label,prediction\n1.0,1\n0.0,0\n${gap},1\n`;
    const result = await read(text, { missing: ["-999"], dropMissing: true });
    assertMatrix(result, [0, 1], [[1, 0], [0, 1]]);
    assertEquals(result.dropped, 1);
  }
  assertMatrix(await read("obs,pred\n#WIN!,#WIN!\n"), ["#WIN!"], [[1]]);
});

Deno.test("a longer name may tell a column's role", async () => {
  for (
    const [actual, predicted] of [
      ["Actual Churn", "Predicted Churn"],
      ["species_true", "species_pred"],
      ["trueTopic", "predictedTopic"],
      ["Churn", "Churn (predicted)"],
    ]
  ) {
    const result = await read(`Id,${predicted},${actual},pred_score\n1,0,0,.1\n2,0,1,.2\n`);
    assertEquals(result.columns, { actual, predicted });
    assertMatrix(result, [0, 1], [[1, 0], [1, 0]]);
  }
});

Deno.test("every member of a gzip file is read, and damage is refused", async () => {
  const pack = (text: string) =>
    new Response(file(text).stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  const [first, second] = await Promise.all(["obs,pred\n1,1\n", "0,1\n"].map(pack));
  assertMatrix(await readPredictions(new Blob([first, second])), [0, 1], [[0, 1], [0, 1]]);
  await assertRefused(read(first.slice(0, -4)), "damaged");
  await assertRefused(read(first.with(-6, first.at(-6)! ^ 1)), "damaged");
});

Deno.test("a refusal is data, and a note does not give away its source", async () => {
  const named = (text: string) => readPredictions(new File([text], "private.csv"));
  const { finding } = await assertRejects(() => named("obs,pred\n1,1\n,0\n"), InputError);
  assertEquals(finding.code, "missing-value");
  assertEquals(finding.place, { source: "private.csv", unit: "line", number: 3 });
  assertEquals(finding.remedies!.map(({ option, values }) => [option, values]), [
    ["dropMissing", [true]],
  ]);
  assertStringIncludes(inWords(finding, (option) => `<${option}>`), "give <dropMissing>.");
  const { notes } = await named("obs,pred\ntea,tea\ntea,milk\n");
  assertStringIncludes(noteOf({ notes }, "unknown-answers"), "milk");
  assert(!JSON.stringify(notes).includes("private"));
});

Deno.test("the types that R prints under the header are no sample", async () => {
  await assertRefused(read("actual predicted\n<fctr> <fctr>\na a\nb a\n"), "line 2", "units");
});
