import { assertEquals, assertStringIncludes } from "@std/assert";
import { accuracy, rocAuc } from "@confusion/lab";
import { readPredictions, readTable, type Source } from "@confusion/lab/data";
import * as fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { assertMatrix, assertRefused, fixture, noteOf, read, test } from "./support.ts";

// The table of tools/dev/make_data_fixtures.py.
const COLUMNS: Record<string, (string | number)[]> = {
  y_true: ["cat", "cat", "cat", "dog", "dog", "dog", "dog"],
  y_pred: ["cat", "dog", "dog", "cat", "dog", "dog", "dog"],
  score: [0.1, 0.7, 0.8, 0.3, 0.7, 0.9, 0.95],
  fold: [1, 2, 1, 2, 1, 2, 1],
};
const NAMES = Object.keys(COLUMNS);
const ROWS = COLUMNS.fold.map((_, i) => NAMES.map((name) => COLUMNS[name][i]));
const RECORDS = ROWS.map((row) => Object.fromEntries(NAMES.map((name, i) => [name, row[i]])));
const LINES = RECORDS.map((record) => JSON.stringify(record)).join("\n");

async function assertPets(open: () => Source | Promise<Source>) {
  assertMatrix(await readPredictions(await open()), ["cat", "dog"], [[1, 2], [1, 3]]);
  // A float32 0.7 is a little less than 0.7, yet must meet that threshold.
  const options = { score: "score", positive: "dog", threshold: 0.7, by: "fold" };
  const scored = await readPredictions(await open(), options);
  assertMatrix(scored, ["cat", "dog"], [[1, 2], [1, 3]]);
  assertEquals(scored.groups!.map(({ group, matrix }) => [group, matrix.total]), [[1, 4], [2, 3]]);
}

for (const name of ["pandas.csv.gz", "pandas.parquet", "pandas.xlsx", "by_hand.xlsx"]) {
  test(`${name} is read from its path, a Blob and a stream`, async () => {
    await assertPets(() => fixture(name));
    await assertPets(async () => new Blob([await Deno.readFile(fixture(name))]));
    await assertPets(async () => (await Deno.open(fixture(name))).readable);
  });
}

for (const name of ["pandas.csv.gz", "pandas.parquet", "pandas.xlsx"]) {
  test(`${name} gives a table without its index, and is refused when cut short`, async () => {
    const table = await readTable(fixture(name));
    assertEquals(table.records, RECORDS);
    assertStringIncludes(noteOf(table, "index-column"), "row numbers");
    const bytes = await Deno.readFile(fixture(name));
    await assertRefused(read(bytes.subarray(0, bytes.length - 30)), "The input: ", "again");
  });
}

const JSON_FORMS = {
  "records": JSON.stringify(RECORDS, null, 2),
  "pandas' default": JSON.stringify(
    Object.fromEntries(NAMES.map((name) => [name, { ...COLUMNS[name] }])),
  ),
  "pandas' index": JSON.stringify({ ...RECORDS }),
  "pandas' split": JSON.stringify({ columns: NAMES, index: [...ROWS.keys()], data: ROWS }),
  "pandas' table": JSON.stringify({ schema: { fields: [{ name: "y_true" }] }, data: RECORDS }),
  "lists": JSON.stringify({ model: "v2", ...COLUMNS }),
  "rows under a header": JSON.stringify([NAMES, ...ROWS]),
  "records in a wrapper": JSON.stringify({ model: "v2", results: RECORDS }),
  "lists in a wrapper": JSON.stringify({ run: { results: COLUMNS, losses: [{ epoch: 1 }, 2] } }),
  "records beside other tables": JSON.stringify({ epochs: [{ loss: 1 }], results: RECORDS }),
  "pandas' split in a wrapper": JSON.stringify({ test: { columns: NAMES, data: ROWS } }),
  "lines": LINES,
  "lines from Windows": `\ufeff${LINES.replaceAll("\n", "\r\n\r\n")}`,
  "lines in a code fence": `\`\`\`json\n${LINES}\n\`\`\`\n`,
};

for (const [form, text] of Object.entries(JSON_FORMS)) {
  Deno.test(`JSON as ${form}`, () => assertPets(() => new Blob([text]).stream()));
}

Deno.test("a fault in JSON is refused with its place", async () => {
  await assertRefused(read(`${LINES}\n{"y_true": "cat",\n`), "line 8", "not valid JSON");
  await assertRefused(read(`${LINES}\n{"y_true": "cat"}\n`), "line 8", '"y_pred" has no value');
  await assertRefused(read('[{"obs": 1, "pred": 1}, {"obs": NaN, "pred": 1}]'), "record 2");
  for (const text of ['// run 2\n[{"obs": 1, "pred": 1}]', '[{"obs": 1, "pred": 1},]']) {
    await assertRefused(read(text), "not valid JSON");
  }
  await assertRefused(read('{"obs": [1, 0], "pred": [1]}'), '"obs" has 2 values');
  await assertRefused(read('[{"obs": [0, 1], "pred": [0, 1]}]'), "lists");
});

Deno.test('in JSON the text "NA" is a class, and a long integer keeps its digits', async () => {
  assertMatrix(await read('[{"obs": "NA", "pred": "NA"}]'), ["NA"], [[1]]);
  const [a, b] = ["9007199254740992", "9007199254740993"];
  const text = `{"obs": [${a}, ${b}], "pred": [${a}, ${a}]}`;
  assertMatrix(await read(text), [a, b], [[1, 0], [1, 0]]);
});

test("a DataFrame works directly, whatever its types and names", async () => {
  const { default: pl } = await import("nodejs-polars");
  await assertPets(() => pl.DataFrame(COLUMNS));
  const summed = pl.DataFrame({ k: ["a", "Subtotal", "b"], obs: [1, 1, 0], pred: [1, 1, 1] });
  await assertRefused(readPredictions(summed), "row 2", "totals");
  assertMatrix(await readPredictions(summed, { skip: ["totals"] }), [0, 1], [[0, 1], [0, 1]]);
  const typed = pl.DataFrame({ "^a$": pl.Series([1n, 0n, 1n]), "*": [1.0, 0.0, NaN] });
  const options = { actual: "^a$", predicted: "*" };
  await assertRefused(readPredictions(typed, options), "The DataFrame, row 3");
  assertMatrix(await readPredictions(typed, { ...options, dropMissing: true }), [0, 1], [
    [1, 0],
    [0, 1],
  ]);
  await assertRefused(readPredictions(pl.DataFrame({ obs: [[1, 0], [0]], pred: [1, 0] })), "lists");
});

test("a DataFrame's long integers keep their digits, and its decimals are numbers", async () => {
  const { default: pl } = await import("nodejs-polars");
  const ids = ["9007199254740992", "9007199254740993"];
  const { records } = await readTable(pl.DataFrame([
    pl.Series("id", ids).cast(pl.Int64),
    pl.Series("price", ["1.50", "2.25"]).cast(pl.Decimal(5, 2)),
  ]));
  assertEquals(records, [{ id: ids[0], price: 1.5 }, { id: ids[1], price: 2.25 }]);
});

test("the sheet is found by its columns, or asked for", async () => {
  const book = fixture("by_hand.xlsx");
  assertStringIncludes(noteOf(await readPredictions(book), "sheet"), '"Results"');
  await assertRefused(readTable(book), '"Results", "Costs"', '`sheet: "Costs"`');
  assertEquals((await readTable(book, { sheet: "costs" })).records[1], { item: "tea", cost: 3 });
  const results = await readTable(book, { sheet: "Results" });
  assertEquals(results.columns, ["Actual", "Predicted", "Score", "Fold"]);
  await assertRefused(readTable(book, { sheet: "Sums" }), 'no sheet "Sums"', '"About"');
  await assertRefused(read("obs,pred\n1,1\n", { sheet: "Sums" }), "not a workbook");
});

test("a sheet that would fill the memory is refused before it is unpacked", async () => {
  const parts = unzipSync(await Deno.readFile(fixture("pandas.xlsx")));
  const sheet = "xl/worksheets/sheet1.xml";
  const zip = zipSync({ ...parts, [sheet]: new Uint8Array(2 ** 20) }, { level: 0 });
  const entry = new TextDecoder("latin1").decode(zip).lastIndexOf(sheet) - 46;
  const view = new DataView(zip.buffer);
  view.setUint16(entry + 10, 8, true); // now it claims to be deflated,
  view.setUint32(entry + 24, 2 ** 29, true); // from this size
  await assertRefused(read(zip), "too large a workbook", "256 MiB");
});

test("a value in a sheet's furthest cell is refused", () =>
  assertRefused(readPredictions(fixture("stray_cell.xlsx")), "too large a workbook"));

for (
  const name of [
    "image_column.parquet",
    "period_column.parquet",
    "chart_sheet.xlsx",
    "styled_far_cell.xlsx",
  ]
) {
  test(`what is not used does not block ${name}`, async () => {
    const { matrix } = await readPredictions(fixture(name));
    assertEquals([matrix.total, accuracy(matrix)], [4, 0.75]);
    assertEquals((await readTable(fixture(name))).frame.height, 4);
  });
}

test("rows that are wholly merged count, and a spreadsheet error is a gap", async () => {
  const merged = await readPredictions(fixture("merged_rows.xlsx"));
  assertMatrix(merged, ["a", "b"], [[3, 0], [1, 0]]);
  const options = { sheet: "Merged", dropMissing: true };
  assertEquals((await readPredictions(fixture("hidden_rows.xlsx"), options)).dropped, 2);
  assertStringIncludes(noteOf(merged, "merged-cells"), "merged");
  await assertRefused(readPredictions(fixture("spill_error.xlsx")), "row 3", "has no value");
});

test("half floats are scores", async () => {
  const { score } = await readPredictions(fixture("half_floats.parquet"), { score: "s" });
  assertEquals(rocAuc(score!), 1);
});

test("Parquet's types reach the records and the frame", async () => {
  const { records, frame } = await readTable(fixture("types.parquet"));
  const first = {
    day: new Date("2020-01-02"),
    moment: new Date("2020-01-02T03:04Z"),
    time: "01:02:00",
    list: [1, 2],
    struct: { a: 1 },
    flag: true,
    decimal: 1.5,
    id: "1152921504606846976",
    code: "1",
    half: 0.7,
    single: 0.7,
  };
  assertEquals<unknown>(records[0], first);
  assertEquals(Object.values(records[1]), Object.keys(first).map(() => null));
  const types = "Date Datetime Time List Struct Bool Float64 String String Float64 Float64";
  assertEquals(frame.dtypes.map(({ variant }) => variant), types.split(" "));
  const again = await readTable(frame);
  assertEquals<unknown>(again.records[0], first);
  assertEquals(again.frame.dtypes.map(String), frame.dtypes.map(String));
});

test("a float32 is read as the shortest number that gives it", async () => {
  const { default: pl } = await import("nodejs-polars");
  // Any decimal of six digits survives a float32.
  const decimal = fc.tuple(
    fc.integer({ min: -999_999, max: 999_999 }),
    fc.integer({ min: -30, max: 20 }),
  );
  const numbers = (await fc.sample(decimal, { seed: 1, numRuns: 2000 })).map(([a, b]) =>
    +`${a}e${b}`
  );
  const { records } = await readTable(pl.DataFrame([pl.Series("x", numbers, pl.Float32)]));
  assertEquals(records.map(({ x }) => x), numbers);
});

test("a table is found inside a wrapper or a log", async () => {
  const wrapped = fixture("wrapped_columns.json");
  assertMatrix(await readPredictions(wrapped), ["cat", "dog"], [[1, 1], [0, 1]]);
  assertEquals((await readTable(wrapped)).records[2], { y_true: "cat", y_pred: "dog" });
  const names = { actual: "vars.want", predicted: "response.output" };
  const log = await readPredictions(fixture("nested_log.json"), names);
  assertMatrix(log, ["no", "yes"], [[1, 1], [0, 1]]);
  assertStringIncludes(noteOf(log, "json-table"), '"results.results"');
  const line = '{"vars": {"want": "a"}, "response": {"output": "a"}}\n';
  assertMatrix(await read(line, names), ["a"], [[1]]);
});

test("several tables, or a list for each fold, are never taken for samples", async () => {
  await assertRefused(readPredictions(fixture("lists_by_fold.json")), "lists");
  await assertRefused(read(JSON.stringify({ train: COLUMNS, test: COLUMNS })), '"train", "test"');
});

Deno.test("JSON Lines may start with a long log, or a long line", async () => {
  const log = `{"epoch": 1, "remark": "${"x".repeat(1000)}"}\n`.repeat(2500);
  const late = await read(log + LINES, { dropMissing: true });
  assertMatrix(late, ["cat", "dog"], [[1, 2], [1, 3]]);
  assertEquals((await readTable(new Blob([log, LINES]))).records.at(-1)!.score, 0.95);
  const long = LINES.replace("{", `{"remark": "${"x".repeat(2 ** 21)}",`);
  assertMatrix(await read(long), ["cat", "dog"], [[1, 2], [1, 3]]);
});
