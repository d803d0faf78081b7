// Values inside cells, values that a format stores in its own way, and formats with typed headers.
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { accuracy } from "@confusion/lab";
import { InputError, readPredictions, readTable } from "@confusion/lab/data";
import { zipSync } from "fflate";
import {
  assertMatrix,
  assertRefused,
  file,
  fixture,
  noteOf,
  read,
  test,
  windows1252,
} from "./support.ts";

async function judged(name: string, options = {}) {
  const { matrix } = await readPredictions(fixture(name), options);
  return [matrix.total, accuracy(matrix)];
}

test("a path leads through lists, structs and JSON in a cell", async () => {
  for (const choice of ["choices.0", "choices[0]", "choices.-1"]) {
    const predicted = `response.body.${choice}.message.content`;
    assertEquals((await judged("batch.jsonl", { predicted }))[1], 0.6);
  }
  assertEquals(await judged("json_in_cell.csv", { predicted: "reply.label" }), [4, 0.75]);
  assertEquals(await judged("struct.parquet", { predicted: "out.predicted" }), [4, 0.75]);
  // A float32 0.7 meets that threshold inside a list too.
  assertEquals(await judged("nested.parquet", { score: "out.p.1", threshold: 0.7 }), [2, 1]);
});

Deno.test("a cell's JSON may be fenced, or printed by Python; a broken one is no answer", async () => {
  const replies = [
    '```json\n{"Label": "a"}\n```',
    `{'label': "it's", 'ok': True, 'q': 'a "b"'}`,
    '{"lab',
  ];
  const lines = replies.map((one, i) =>
    `${i === 1 ? "it's" : "a"},"${one.replaceAll('"', '""')}"\n`
  );
  const text = `gold,reply\n${lines.join("")}`, predicted = "reply.label";
  await assertRefused(read(text, { predicted }), "line 6", "has no value");
  assertMatrix(await read(text, { predicted, dropMissing: true }), ["a", "it's"], [[1, 0], [0, 1]]);
  const { finding } = await assertRejects(
    () => read(text, { predicted: "reply.class" }),
    InputError,
  );
  assertEquals(finding.remedies!.map(({ option, values }) => [option, values]), [["predicted", [
    "reply.Label",
  ]]]);
  await assertRefused(read(windows1252(`gold,reply\na,{'label': 'é'}\n`), { predicted }), "1252");
});

test("a formula without a result is refused, but only in a column that is used", async () => {
  await assertRefused(judged("uncomputed_formula.xlsx"), "row 2", '"predicted" has a formula');
  assertEquals(await judged("uncomputed_formula.xlsx", { score: "2" }), [4, 1]);
  const options = { skip: ["totals" as const], keep: ["hidden-rows" as const], dropMissing: true };
  await assertRefused(judged("formulas.xlsx", { ...options, predicted: "twice" }), "formula");
  const result = await readPredictions(fixture("formulas.xlsx"), options);
  assertStringIncludes(noteOf(result, "hidden-rows"), "hidden");
});

test("a sheet's times and durations are no dates", async () => {
  const [{ d, t, dur }] = (await readTable(fixture("times.xlsx"))).records;
  assertEquals([d, t, dur], ["2024-03-01T09:00:00.000Z", "09:30:00", "30:00:00"]);
});

test("Parquet's long decimals keep their digits, and twin columns their own values", async () => {
  assertEquals(await judged("long_decimals.parquet"), [4, 0]);
  assertEquals(await judged("twin_columns.parquet", { predicted: "2" }), [4, 0.75]);
  assertEquals(await judged("twin_columns.parquet", { predicted: "3" }), [4, 0]);
  assertEquals<unknown>(
    (await readTable(fixture("nested.parquet"))).records.map(({ out }) => out),
    [
      { p: [0.3, 0.7], code: "9007199254740993" },
      { p: [0.9, 0.1], code: -1.25 },
    ],
  );
});

test("Orange's rows of types and roles are no samples", async () => {
  assertEquals(await judged("orange.tab", { actual: "state", predicted: "Tree" }), [12, 10 / 12]);
  assertEquals((await readTable(fixture("orange.tab"))).records[0], {
    size: 3,
    state: "ripe",
    Tree: "green",
  });
  await assertRefused(judged("orange.tab"), 'The columns are "size", "state", "Tree"');
  for (const types of ["continuous,a b\n,class", "c,d\n,", "continuous,discrete\nmeta,class x=1"]) {
    const { records } = await readTable(file(`x,y\n${types}\n1,a\n?,b\n`));
    assertEquals(records, [{ x: 1, y: "a" }, { x: null, y: "b" }]);
  }
  const added = await read("obs,pred,note\nd,d,x\nclass,meta,y\na,a,z\nb,a,z\n");
  assertMatrix(added, ["a", "b"], [[1, 0], [1, 0]]);
  assertEquals((await read("obs,pred\nc,d\nc,c\nd,d\n")).matrix.total, 3);
});

test("ARFF is read, with its quotes, gaps and sparse rows", async () => {
  assertEquals(await judged("run.arff"), [14, 11 / 14]);
  const head =
    "@relation r\n@attribute 'the size' real\n@attribute kind {'a, b',NA} % two\n@data\n";
  const { records } = await readTable(
    file(`${head}1.5, 'a, b'\n% no\n?\tNA\n{0 2}\n{1 'it\\'s'}\n`),
  );
  assertEquals(records.map(Object.values), [[1.5, "a, b"], [null, "NA"], [2, "a, b"], [0, "it's"]]);
  assertEquals(Object.keys(records[0]), ["the size", "kind"]);
  for (const row of ["1", "1,big cat", "{7 1}", "1,NA,{2}"]) {
    await assertRefused(readTable(file(`${head}1,NA\n${row}\n`)), "line 6");
  }
  await assertRefused(readTable(file("@relation r\n")), "@data");
});

test("other kinds of file are refused by what they are", async () => {
  const zip = (name: string) => zipSync({ [name]: new Uint8Array(1) });
  await assertRefused(read(zip("content.xml")), ".ods", "xlsx or CSV");
  await assertRefused(read(zip("word/document.xml")), "Word");
  await assertRefused(read(zip("train.csv")), 'zip archive of "train.csv"');
  await assertRefused(read(windows1252("\x89PNG\r\n\x1a\n")), "picture");
  await assertRefused(read("SQLite format 3\0"), "SQLite");
  const folder = await Deno.makeTempDir();
  try {
    await Deno.copyFile(fixture("pandas.parquet"), `${folder}/part-0.parquet`);
    await assertRefused(readPredictions(folder), "folder of Parquet parts");
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});
