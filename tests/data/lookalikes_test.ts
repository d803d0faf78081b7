// Data that looks like something else: a comment, a rule, a header, a gap or another label.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { readPredictions, readTable } from "@confusion/lab/data";
import { assertMatrix, assertRefused, noteOf, read, test } from "./support.ts";

const codesOf = ({ notes }: { notes: { code: string }[] }) => notes.map(({ code }) => code);
const BY_NUMBER = { actual: "1", predicted: "2" };

Deno.test("a quoted grade is data, and a sure comment or rule gets no note", async () => {
  assertEquals((await read('obs pred\n+++ +++\n"---" +++\n')).matrix.total, 2);
  assertEquals(codesOf(await read("obs pred\n--- ---\n1 1\n# a longer comment\n")), ["columns"]);
});

Deno.test("a label that is also a usual column name does not make its row the header", async () => {
  for (const [no, yes] of [["false", "true"], ["n", "y"], ["clutter", "target"]]) {
    const text = `real,model\n${no},${no}\n${no},${yes}\n${yes},${yes}\n`;
    await assertRefused(read(text), 'The columns are "real", "model"');
  }
});

Deno.test("a header is told from data by the kind of values under it", async () => {
  const numbered = await read("0,1\ncat,dog\ndog,dog\n", { actual: "0", predicted: "1" });
  assertMatrix(numbered, ["cat", "dog"], [[0, 1], [0, 1]]);
  assertEquals((await read("0,1\n1,1\n0,0\n", BY_NUMBER)).matrix.total, 3);
  const { records } = await readTable(new Blob(["a,size\na,1\nb,2\n"]).stream());
  assertEquals(records, [{ a: "a", size: 1 }, { a: "b", size: 2 }]);
  const rows = await read('[["fox","fox"],["cat","cat"]]', BY_NUMBER);
  assertMatrix(rows, ["cat", "fox"], [[1, 0], [0, 1]]);
});

Deno.test("the names that are looked for find the table in JSON", async () => {
  for (
    const text of [
      '{"y_true":[1,0],"y_pred":[1,1],"history":[{"loss":1}],"classes":["a","b","c"]}',
      '{"x":{"obs":1,"pred":1},"y":{"obs":0,"pred":1}}',
      '{"target":"churn","prediction":"v2","rows":[{"obs":1,"pred":1},{"obs":0,"pred":1}]}',
    ]
  ) assertMatrix(await read(text), [0, 1], [[0, 1], [0, 1]]);
  assertMatrix(await read('{"obs":1,"pred":1,"top":[1,2],"p":[0.9,0.1]}\n'), [1], [[1]]);
  await assertRefused(read("[]"), "is empty");
});

Deno.test("codes that are equal as numbers can be kept apart", async () => {
  const text = "obs,pred,site\n007,7,01\n7,7,1\n";
  await assertRefused(read(text), '"007" (1) beside "7"');
  assertMatrix(await read(text, { nearMisses: "merge" }), [7], [[2]]);
  assertStringIncludes(
    noteOf(await read("obs,pred\n007,7\n"), "respelt-labels"),
    '"007", "7" as 7',
  );
  assertMatrix(await read(text, { labels: ["007", "7"] }), ["007", "7"], [[0, 1], [0, 1]]);
  assertEquals(
    (await read(text, { by: "site", nearMisses: "keep" })).groups?.map(({ group }) => group),
    ["01", "1"],
  );
});

Deno.test("labels that look alike are merged or kept apart only when asked", async () => {
  for (const twin of ["tea.", "ｔｅａ", "tea\u200b"]) {
    const text = `obs,pred\ntea,tea\ntea,${twin}\n`;
    await assertRefused(read(text), "line 3", "nearMisses");
    assertMatrix(await read(text, { nearMisses: "keep" }), ["tea", twin], [[1, 1], [0, 0]]);
    assertMatrix(await read(text, { nearMisses: "merge" }), ["tea"], [[2]]);
  }
  assertEquals(codesOf(await read("obs,pred\nA,A\nA+,A-\nA-,A+\n")), ["columns"]);
});

test("the cells that pandas merges for a MultiIndex are no gaps", async () => {
  const file = new URL("../fixtures/data/multi_index.xlsx", import.meta.url);
  const result = await readPredictions(file, { by: "fold" });
  assertMatrix(result, ["a", "b"], [[2, 1], [0, 2]]);
  assertEquals(result.groups?.map(({ group, matrix }) => [group, matrix.total]), [[1, 3], [2, 2]]);
  assertStringIncludes(noteOf(result, "merged-cells"), "merged");
});
