import {
  compare,
  ConfusionMatrix,
  confusionMatrix,
  explain,
  recall,
  report,
  segmentation,
  thresholdSweep,
} from "@confusion/lab";
import { matrixView, render, table } from "@confusion/lab/display";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { elementsOf } from "../support/elements.ts";
import { hasPermissions } from "../support/environment.ts";

const BLOG = ConfusionMatrix.fromCounts([[21, 5], [1, 13]]);

function rowsOf({ html }: { html: string }) {
  return elementsOf(html, "tr").map((row) =>
    [...row.children].map((cell) => cell.textContent).filter(Boolean).join("|")
  );
}

Deno.test("a binary matrix names its axes, its four cells and its totals", () => {
  assertEquals(rowsOf(matrixView(BLOG)), [
    "predicted",
    "0|1|total",
    "actual|0|21TN|5FP|26",
    "1|1FN|13TP|14",
    "total|22|18|40",
  ]);
  assertEquals(
    rowsOf(matrixView(BLOG, { positive: 0, cellNames: { fn: "missed" } }))[2],
    "actual|0|21TP|5FN: missed|26",
  );
  assertEquals(matrixView(BLOG).text, String(BLOG));
});

Deno.test("a matrix is normalised by row, column or total, and an empty row is marked", () => {
  const cm = ConfusionMatrix.fromCounts([[3, 1, 0], [1, 3, 2], [0, 0, 0]]);
  assertEquals(rowsOf(matrixView(cm, { normalize: "row" })).slice(3, 5), [
    "1|0.1667|0.5000|0.3333|6",
    "2|0/0|0/0|0/0|0",
  ]);
  assertEquals(rowsOf(matrixView(cm, { normalize: "column" }))[3], "1|0.2500|0.7500|1.0000|6");
  assertEquals(rowsOf(matrixView(cm, { normalize: "total" }))[3], "1|0.1000|0.3000|0.2000|6");
});

Deno.test("misspelt options are refused", () => {
  assertThrows(
    () => matrixView(BLOG, { normalize: "rows" as "row" }),
    RangeError,
    '"row", "column" or "total"',
  );
  assertThrows(() => matrixView(BLOG, { normalise: "row" } as object), TypeError, "normalise");
  assertThrows(() => matrixView(BLOG, { positive: "1" }), RangeError, "as a number");
  assertThrows(() => table([1, 2] as never), TypeError, "list of records");
});

Deno.test("1,000 classes display as a summary that names the worst mistake", async () => {
  const labels = Array.from({ length: 1000 }, (_, i) => i);
  const cm = confusionMatrix({ actual: [...labels, 7, 7], predicted: [...labels, 900, 900] });
  for (const thing of [cm, report(cm), explain(recall, cm, { average: "macro" })]) {
    assert((await render(thing)).html.length < 40_000);
  }
  const rows = rowsOf(await render(cm));
  assert(rows.includes("7|900|2") && rows.includes("7|0.3333|3"));
});

Deno.test("a report marks what is undefined, and reads the same after a trip through JSON", async () => {
  const result = report(confusionMatrix({ actual: [1, 0, 0, 1], predicted: [0, 0, 0, 0] }));
  assert(rowsOf(await render(result)).includes("1|undefined (0)|0.0000|0.0000|0.0000|2"));
  const oneClass = report(confusionMatrix({ actual: [1, 1], predicted: [1, 1] }));
  const view = await render(oneClass);
  assertMatch(view.text, /kappa +undefined/);
  assertEquals((await render(JSON.parse(JSON.stringify(oneClass)))).html, view.html);
  await assertRejects(
    () => render({ ...result, formatVersion: 2 }),
    RangeError,
    "Update the library",
  );
});

Deno.test("an explanation marks the cells of the numerator and the denominator", async () => {
  const view = await render(explain(recall, BLOG, { positive: 1 }));
  assertEquals(rowsOf(view).slice(2), ["actual|0|21|5", "1|(1)|[13]"]);
  assertStringIncludes(view.html, "13 / 14 = 0.9286");
});

Deno.test("a comparison says which model is better, or that it cannot tell", async () => {
  const verdict = async (frequencies: number[]) =>
    (await render(compare({ actual: [1, 1], a: [1, 0], b: [0, 1], frequencies }))).text;
  assertMatch(await verdict([3, 12]), /p = 0\.0352[^]*B is more accurate than A/);
  assertStringIncludes(await verdict([12, 3]), "A is more accurate than B");
  assertStringIncludes(await verdict([3, 5]), "do not show");
});

Deno.test("sweeps and masks show their counts and scores", async () => {
  const sweep = await render(
    thresholdSweep({ actual: [1, 1, 0, 0], scores: [0.9, 0.5, 0.5, 0.1], positive: 1 }),
  );
  assertEquals(rowsOf(sweep).slice(1, 4), [
    "Infinity|0|0|2|2|undefined|0.0000",
    "0.9000|1|0|2|1|1.0000|0.5000",
    "0.5000|2|1|1|0|0.6667|1.0000",
  ]);
  const masks = await render(
    segmentation({
      actual: [[1, 1, 1], [1, 0, 0]],
      predicted: [[1, 1, 1], [0, 0, 0]],
      positive: 1,
    }),
  );
  assertEquals(rowsOf(masks).slice(-2), [
    "mean of 2 images|0.8333|0.5000|0.5000",
    "all pooled|0.8333|0.7500|0.8571",
  ]);
});

Deno.test("a table aligns wide scripts, rounds half to even, and says what it leaves out", () => {
  const records = [{ name: "猫", share: 13 / 32 }, { name: "bird", share: null }, { name: "x" }];
  assertEquals(
    table(records, { limit: 2 }).text,
    "name   share\n猫    0.4062\nbird       –\nThe first 2 of 3 rows.",
  );
});

Deno.test("a small number in a table does not pass for 0", () => {
  assertEquals(table([{ p: 0.00002 }, { p: 0 }]).text, "       p\n2.000e-5\n  0.0000");
});

Deno.test("a record with bounds but no level is not called a 95% interval", async () => {
  assertEquals(rowsOf(await render({ estimate: 2, low: 1, high: 3 })), [
    "estimate|low|high",
    "2|1|3",
  ]);
});

const stream = (text: string) => new Blob([text]).stream();

Deno.test("what the readers give can be shown as it is", { ignore: !hasPermissions }, async () => {
  const { readPredictions, readTable } = await import("@confusion/lab/data");
  // These names are also the fields of an interval.
  const table = await readTable(stream("estimate,low,high\n" + "2,1,3\n".repeat(12)));
  for (const thing of [table, table.frame]) {
    assertMatch(
      (await render(thing)).text,
      /^estimate +low +high\n( +2 +1 +3\n){10}The first 10 of 12 rows/,
    );
  }
  const { text } = await render(await readPredictions(stream("obs,pred\n1,1\n0,1\n")));
  assertMatch(text, /column "obs"[^]*actual {5}0: 0 1\n/);
});

Deno.test("a dataset shows its rows, and an unknown object its contents", async () => {
  const dataset = await render({ features: [[1, 0], [0, 1]], targets: [1, 0] });
  assertEquals(dataset.text, "target  features\n     1  1 0\n     0  0 1");
  assertStringIncludes((await render(new Map([["cat", 2]]))).text, '"cat" => 2');
  assertEquals((await render({})).text, "{}");
});
