import { ConfusionMatrix, confusionMatrix, evaluate, rocCurve } from "@confusion/lab";
import { curvePlot, render } from "@confusion/lab/display";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { marked } from "marked";
import { documentOf, type Format } from "../../lib/display/document.ts";
import { type Result, resultOf } from "../../lib/report/evaluate.ts";
import grouped from "../fixtures/cli/grouped_report_v1.json" with { type: "json" };
import stored from "../fixtures/cli/report_v1.json" with { type: "json" };
import comparison from "../fixtures/cli/comparison_v1.json" with { type: "json" };
import { elementsOf } from "../support/elements.ts";

const READABLE = ["text", "markdown", "html"] as const;

async function write(result: Result, format: Format, name = "file.csv") {
  return [...await documentOf(result, format, name)].join("");
}

/** Each class is right twice, and class i is once taken for the next. */
function ring(labels: string[]) {
  const next = [...labels.slice(1), labels[0]];
  const actual = [...labels, ...labels, ...labels];
  return confusionMatrix({ actual, predicted: [...labels, ...labels, ...next], labels });
}

const NO_BOOTSTRAP = { resample: false };
const named = (count: number, stem: string) => Array.from({ length: count }, (_, i) => stem + i);

Deno.test("text, Markdown, HTML and show all have the same parts", async () => {
  const result = evaluate({
    matrix: Array(4).fill(ring(["a", "b", "c"])).reduce((a, b) => a.add(b)),
  });
  const { low, high } = result.intervals!.find(({ metric }) => metric === "mcc")!;
  const parts = [
    "Accuracy is 67%",
    "guess by prevalence",
    "Most confused",
    "0.50 to 0.80", // Wilson's, for 24 of 36
    `${low.toFixed(2)} to ${high.toFixed(2)}`,
  ];
  const forms = await Promise.all(READABLE.map((format) => write(result, format)));
  for (const form of [...forms, (await render(result)).html]) {
    for (const part of parts) assertStringIncludes(form, part);
  }
});

Deno.test("what the first release stored shows whole", async () => {
  const report = (await render(stored)).text;
  for (const part of ["0.25 to 0.84", "actual   cat:   1   2", "0.71", "Dropped 1 row"]) {
    assertStringIncludes(report, part);
  }
  assertMatch((await render(grouped)).text, /fold = 1[^]*0\.30 to 0\.95[^]*fold = 2/);
  assertMatch((await render(comparison)).text, /Dropped 1 row[^]*Is new really better/);
});

Deno.test("long names stand by the rows, and numbers head the columns", async () => {
  const result = resultOf(
    { matrix: ring(named(20, "a rather long name for class ")) },
    NO_BOOTSTRAP,
  );
  assertMatch(await write(result, "text"), /predicted +#1 +#2 [^]*class 0 #1 +2 +1 +0 /);
  const headings = elementsOf(await write(result, "html"), ".matrix th[scope=col]");
  assertEquals(headings.map((cell) => cell.textContent), named(21, "#").slice(1));
});

Deno.test("of 200 classes, the worst say what they are taken for, and no list of columns is long", async () => {
  const labels = named(200, "c");
  const matrix = ring(labels).add(confusionMatrix({ actual: ["c7"], predicted: ["c8"], labels }));
  const result = resultOf({ matrix, columns: { scores: labels } }, NO_BOOTSTRAP);
  const text = await write(result, "text");
  assertStringIncludes(text, "scores: 200 columns, c0 to c199\n");
  assertMatch(text, /mistaken for\nc7 .* c8 \(2\)\n/);
  assert(text.split("\n").length < 80);
  assertStringIncludes(await write(result, "markdown"), "| c150 ");
});

Deno.test("of many groups, the weakest come first, and each has one row", async () => {
  const groups = named(40, "g").map((group, i) => (
    { group, matrix: ConfusionMatrix.fromCounts([[40 - i, i], [0, 40]]) }
  ));
  const matrix = groups.map((one) => one.matrix).reduce((a, b) => a.add(b));
  const text = await write(resultOf({ matrix, groups }, NO_BOOTSTRAP), "text");
  assertMatch(text, /lowest accuracy\n.*\ng39 +80 +0\.51 /);
  assertEquals(text.match(/^g\d+ /gm)!.length, 10 + 40 + 40); // the last are its rates
  assertEquals(text.match(/Baselines/g)!.length, 1);
});

const HOSTILE =
  "<script>x</script>\"'><img src=x>[a](http://a.b) **b** | `c` \n# h\x1b\uffff\ud800";

/** A result with every kind of block, and `text` wherever a user's text can stand. */
function everyBlock(text: string): Result[] {
  const labels = named(3, text), [positive] = labels;
  const about = {
    columns: { actual: text, by: text, predicted: text, against: text, scores: named(9, text) },
    notes: [{ code: "made-up", message: text }],
  };
  const score = { actual: labels.slice(0, 2), scores: [0.9, 0.1], positive };
  const groups = (count: number) => named(count, text).map((group) => ({ group, matrix, score }));
  const matrix = ring(labels), pairs = { actual: labels, a: labels, b: labels.toReversed() };
  const models = [pairs.a, pairs.b].map((predicted) => ({ predicted }));
  const changed = [{
    line: 2,
    actual: positive,
    a: positive,
    b: labels[2],
    model: 1,
    shown: { [text]: text },
  }];
  const compared = { matrix, pairs, models, changed, ...about };
  return [
    resultOf({ matrix, score, groups: groups(2), ...about }),
    resultOf({ matrix: ring(named(31, text)), groups: groups(31), ...about }, NO_BOOTSTRAP),
    resultOf(compared, { names: named(2, text) }),
  ];
}

Deno.test("a user's text stays text in every block of every format", async () => {
  const skeleton = (html: string) =>
    elementsOf(html, ":not(wbr, .long)").map((node) =>
      `${node.tagName} ${node.getAttributeNames()}`
    );
  const plain = everyBlock("x".repeat(HOSTILE.length));
  for (const [i, result] of everyBlock(HOSTILE).entries()) {
    for (const format of [...READABLE, "json", "csv"] as const) {
      const written = await write(result, format, HOSTILE), tame = await write(plain[i], format);
      assertEquals(written.match(/[^\P{Cc}\n]|[\p{Cs}\uffff]/u), null, format);
      assertEquals(written.split("\n").length, tame.split("\n").length, format);
      if (format === "html") assertEquals(skeleton(written), skeleton(tame));
      if (format !== "markdown") continue;
      assertEquals(skeleton(await marked(written)), skeleton(await marked(tame)));
    }
  }
});

Deno.test("a long name in a legend is cut short, and its figure stands on a row of its own", async () => {
  const curve = rocCurve({ actual: [1, 0, 1, 0], scores: [0.9, 0.6, 0.4, 0.1], positive: 1 });
  const { svg } = await curvePlot({ ["W".repeat(60)]: curve, "\uffff\ufffe\0\ud800": curve });
  assertMatch(svg!, />W+…W*:</);
  assertStringIncludes(svg!, ">ROC AUC 0.7500<");
  assertEquals(svg!.match(/[^\P{Cc}\n]|[\p{Cs}\ufffe\uffff]/u), null);
});
