import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { formatReport, render } from "@confusion/lab/display";
import { test } from "../data/support.ts";
import { confusion, FIXTURES } from "./run.ts";

const HOSTILE = [
  "<img src=x onerror=alert(1)>",
  "=1+1",
  "@SUM(A1)",
  "[link](https://example.com)",
  "**bold** | `code` _it_ ~~no~~",
  "www.example.com",
  "\x1b[31mred\x9b\u202e",
];
const field = (label: string) => `"${label}"`;
const hostile = `actual,predicted,"<b>fold</b>"\n${
  HOSTILE.map((label) => `${field(label)},${field(label)},${field(label)}\n`).join("")
}`;
const reportOnHostile = async (format: string) =>
  (await confusion(`report - --by 3 --format ${format}`, { input: hostile })).out;

interface Node {
  textContent: string;
  getAttribute(name: string): string | null;
}

async function documentOf(html: string) {
  const { DOMParser } = await import("linkedom");
  return new DOMParser().parseFromString(html, "text/html");
}

test("no label is run or rendered, in any format", async () => {
  const all = await Promise.all(["text", "json", "markdown", "csv", "html"].map(reportOnHostile));
  for (const output of all) {
    assertStringIncludes(output, "red");
    assertEquals(output.replaceAll("\n", "").match(/[\p{Cc}\u202e]/u), null);
  }
  const [, json, markdown, csv, html] = all;
  assertEquals(JSON.parse(json).pooled.labels, HOSTILE.toSorted());
  assertEquals(csv.match(/(^|,)"?[=@+]/m), null);
  assertStringIncludes(csv, ",'=1+1,");

  const { marked } = await import("marked");
  for (const source of [html, `<html><body>${marked.parse(markdown)}</body></html>`]) {
    const page = await documentOf(source);
    assertEquals(
      page.querySelectorAll('img:not([src^="data:image/svg"]), a, strong, em, del, code, script')
        .length,
      0,
    );
    assert(!source.includes("<b>fold"));
    const cells = Array.from(page.querySelectorAll("td"), (cell) => (cell as Node).textContent);
    for (const label of HOSTILE.slice(0, -1)) assert(cells.includes(label), label);
  }
});

test("columns line up in any script", async () => {
  const input = "actual,predicted\n猫猫,猫猫\nabcd,abcd\n";
  const lines = (await confusion("report -", { input })).out.split("\n");
  const rest = (label: string) => lines.find((line) => line.startsWith(label))!.slice(label.length);
  assertEquals(rest("猫猫"), rest("abcd")); // each of the two takes four columns
});

test("a 0/0 is marked in every format", async () => {
  const input = "actual,predicted\n1,0\n0,0\n0,0\n1,0\n";
  const run = async (format: string) =>
    (await confusion(`report - --format ${format}`, { input })).out;
  assertMatch(await run("markdown"), /^\| 1 +\| undefined \(0\) \| +\| +0\.00 \|/m);
  assertMatch(await run("csv"), /^class,1,0,0,0,0,2,,precision$/m);
  assertEquals(JSON.parse(await run("json")).undefined[0].metric, "precision");
});

test("the page holds everything, and needs nothing else", async () => {
  const { out } = await confusion(
    "report pets.csv --score p_dog --drop-missing --by fold --format html",
  );
  const page = await documentOf(out);
  const all = (selector: string) => Array.from(page.querySelectorAll(selector)) as Node[];
  assertEquals(all("h2").map((heading) => heading.textContent), [
    "Confusion matrix",
    "Diagnostic table",
    "Overall figures",
    "Each class",
    "By fold",
    "Curves",
    "Calibration",
    "How the figures are calculated",
    "Methods",
  ]);
  const sources = all("[src], [href]").map((element) => element.getAttribute("src")?.slice(0, 10));
  assertEquals(new Set(sources), new Set(["data:image"]));
  assertStringIncludes(all("img").map((plot) => plot.getAttribute("alt")).join(), "ROC AUC 0.71"); // 8.5 of 12 pairs
  assertStringIncludes(out, "Dropped 1 row");
});

test("a group of one class has no area, and says so", async () => {
  const input = "actual,s,fold\n1,0.9,a\n0,0.2,a\n1,0.8,b\n";
  const { out } = await confusion("report - --score s --by fold --format json", { input });
  const { groups: [first, second], pooled } = JSON.parse(out);
  assertEquals([first.rocAuc, second.rocAuc, pooled.rocAuc], [1, null, 1]);
  assertEquals(second.undefined.at(-1).reason, "every sample is of one class");
});

/** Later releases may add fields and reword messages, but must keep all else. */
function assertKeeps(now: unknown, stored: unknown, path = "") {
  if (typeof stored === "number") return assert(Math.abs(now as number - stored) < 1e-9, path);
  if (typeof stored !== "object" || stored === null) return assertEquals(now, stored, path);
  for (const [key, value] of Object.entries(stored)) {
    if (key === "message" || key === "reason") continue;
    assertKeeps((now as Record<string, unknown>)?.[key], value, `${path}.${key}`);
  }
}

const STORED = {
  "report_v1.json": ["report pets.csv --score p_dog", "0.57"], // 4 of 7
  "grouped_report_v1.json": ["report pets.csv --score p_dog --by fold", "0.75"], // 3 of 4
  "comparison_v1.json": ["compare pets.csv --predicted old --against new", "0.8571"], // 6 of 7
};

for (const [name, [line, figure]] of Object.entries(STORED)) {
  test(`${name} still opens, and its fields are still written`, async () => {
    const stored = JSON.parse(await Deno.readTextFile(`${FIXTURES}/${name}`));
    assertStringIncludes((await render(stored)).text, figure);
    // The interval of a difference has since been corrected, as CHANGELOG.md says.
    for (const end of ["low", "high"]) delete stored.difference?.[end];
    assertKeeps(JSON.parse((await confusion(`${line} --drop-missing --format json`)).out), stored);
  });
}

test("a matrix too large for a grid has its most confused pairs shown once", async () => {
  const rows = Array.from({ length: 31 }, (_, i) => `${i},${(i + 1) % 31}\n`);
  const json = await confusion("report - --format json", { input: `obs,pred\n${rows.join("")}` });
  for (const format of ["text", "markdown", "html"] as const) {
    const out = await formatReport(JSON.parse(json.out), format);
    assertEquals(out.match(/most confused(?! pairs)/gi)?.length, 1, format);
  }
});
