import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { readTable } from "@confusion/lab/data";
import { hasPermissions } from "../support/environment.ts";
import { assertRefused, file, FORMS, noteOf, test } from "./support.ts";

test("columns get the type that fits all their values, and gaps are null", async () => {
  const text = "n,x,ok,zip,note,n\n1,0.5,TRUE,01234,None,7\nNA,50%,false,99999,,8\n";
  const table = await readTable(file(text));
  assertEquals(table.records, [
    { n: 1, x: 0.5, ok: true, zip: "01234", note: "None", "n 6": 7 },
    { n: null, x: 0.5, ok: false, zip: "99999", note: null, "n 6": 8 },
  ]);
  assertEquals(table.frame.shape, { height: 2, width: 6 });
  const types = table.frame.dtypes.map(({ variant }) => variant);
  assertEquals(types, ["Int32", "Float64", "Bool", "String", "String", "Int32"]);
  assertStringIncludes(noteOf(table, "renamed-columns"), '"n 6"');
});

Deno.test("a table is the same however it was saved", async () => {
  const rows = ["name,mass,wings", "bébé,3.5,2", "b,4,2", "c,5.25,0"].map((row) => row.split(","));
  const expected = [["bébé", 3.5, 2], ["b", 4, 2], ["c", 5.25, 0]]
    .map(([name, mass, wings]) => ({ name, mass, wings }));
  for (const [form, save] of Object.entries(FORMS)) {
    if (form.includes("capitals")) continue;
    const { records } = await readTable(file(save(rows)));
    assertEquals<unknown>({ form, records }, { form, records: expected });
  }
});

Deno.test("a single column is not split at its spaces or decimal commas", async () => {
  const columns = [
    ["name", "Ada Lovelace\nAlan Turing", ["Ada Lovelace", "Alan Turing"]],
    ["kind", "not spam\nspam\nnot spam", ["not spam", "spam", "not spam"]],
    ["size", "10 cm\n12 cm", ["10 cm", "12 cm"]],
    ["score", "0,5\n1\n0,25", [0.5, 1, 0.25]],
  ] as const;
  for (const [name, lines, values] of columns) {
    const table = await readTable(file(`${name}\n${lines}\n`));
    assertEquals(table.records, values.map((value) => ({ [name]: value })));
    assertStringIncludes(noteOf(table, "one-column"), '"sep=');
  }
});

Deno.test("a title of one word does not make a table one column", async () => {
  const tables = [
    ["Results\na b\n1 2\n", { a: 1, b: 2 }],
    ["Results\n\na b\nx y\n", { a: "x", b: "y" }],
    ["Results\na  b\nx  y\n", { a: "x", b: "y" }],
    ["Results\na,b\nx,y\n", { a: "x", b: "y" }],
    ["sep= \nResults\na b\nx y\n", { a: "x", b: "y" }],
  ] as const;
  for (const [text, record] of tables) {
    assertEquals<unknown>((await readTable(file(text))).records, [record]);
  }
});

Deno.test("a stray word among numbers, and a row of totals, are pointed out", async () => {
  const table = await readTable(file("k,x\na,1\nb,2\nc,3\nd,?\ne,5\nTotal,11\n"), {
    skip: ["totals"],
  });
  assertStringIncludes(noteOf(table, "column-as-text"), 'line 5 has "?"');
  assertStringIncludes(noteOf(table, "totals-row"), "Line 7");
});

Deno.test({
  name: "without permissions only the frame is out of reach",
  permissions: "none",
  ignore: hasPermissions, // another test may have loaded polars already
  async fn() {
    const table = await readTable(file("a,b\n1,x\n2,y\n"));
    assertEquals(table.records[1], { a: 2, b: "y" });
    assertThrows(() => table.frame, Error, "--allow-ffi");
  },
});

Deno.test("one column may have a title, or a space in its name", async () => {
  const tables = [
    ["My title\n\nage\n1\n2\n", [{ age: 1 }, { age: 2 }]],
    ["Results\n\nage\n1\n2\n", [{ age: 1 }, { age: 2 }]],
    ["Results, spring\n\nname\nx\ny\n", [{ name: "x" }, { name: "y" }]],
    ["Body mass\n1\n2\n", [{ "Body mass": 1 }, { "Body mass": 2 }]],
    ["Best pet\ncat\ndog\ncat\n", ["cat", "dog", "cat"].map((pet) => ({ "Best pet": pet }))],
  ] as const;
  for (const [text, records] of tables) {
    assertEquals<unknown>((await readTable(file(text))).records, records);
  }
});

Deno.test("a line that may be a title or a column's name is refused with both remedies", async () => {
  for (const top of ["My survey results", "Results, spring"]) {
    const read = (first: string) => readTable(file(`${first}\npet\ncat\ndog\n`));
    await assertRefused(read(top), "line 2", "blank line", "double quotes");
    assertEquals((await read(`${top}\n`)).records, [{ pet: "cat" }, { pet: "dog" }]);
    assertEquals((await read(`"${top}"`)).records.map((row) => row[top]), ["pet", "cat", "dog"]);
  }
  const pets = (name: string) => readTable(file(`${name}\nguinea pig\ndog\n`));
  await assertRefused(pets("Best pet"), "line 3", "its name in double quotes");
  for (const top of ['"Best pet"', 'My survey\n\n"Best pet"']) {
    assertEquals((await pets(top)).records, [{ "Best pet": "guinea pig" }, { "Best pet": "dog" }]);
  }
});

Deno.test("row names are told from a stray comma in every row", async () => {
  const records = async (text: string) => (await readTable(file(text))).records;
  assertEquals(await records('"a" "b"\n"1" 3 4\n'), [{ a: 3, b: 4 }]);
  assertEquals(await records("id,b\n1,7,4\n2,8,4\n"), [{ id: 7, b: 4 }, { id: 8, b: 4 }]);
  assertEquals(await records("paid,b\n1,0,4\n2,0,4\n"), Array(2).fill({ paid: 0, b: 4 }));
  await assertRefused(records("id,label,score\n1,0,0,3\n2,0,0,4\n"), "line 2", "decimal comma");
  await assertRefused(records("k,label,text\n1,a,hi, you\n2,b,oh, my\n"), "line 2", "quotes");
});
