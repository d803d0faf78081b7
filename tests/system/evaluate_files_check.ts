// Files that could give a wrong figure, taken through "Evaluate your file" by its buttons.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { ROOT } from "../../tools/project.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import { builtSite } from "./_built_site.ts";
import { download, press, SETTLED, unfold } from "./_evaluate.ts";

/** A button of a refusal, by its name; or a control of the form, with what to set it to. */
type Step = string | [control: string, value: string | true];

const predicted = (column: string): Step => ["Predicted classes", column];
const score = (column: string): Step => ["Score for one class", column];
const TAGS = "Read each cell as several tags",
  GATE: Step = ["The new model must not be worse", true];
const OLD_AND_NEW: Step[] = [predicted("old"), ["Second model", "new"]];
const ABSTAIN = "Count answers that are not classes as abstentions";

/** The files, what the user does, and then figures of the JSON, or words of the last refusal. */
const CASES: [string, Step[], Record<string, unknown> | string][] = [
  ["totals_table.xlsx", [], { total: 40, "macro.f1": 0.8749 }],
  ["totals_row.csv", ["Skip rows of totals"], { total: 30 }],
  ["orange.tab", [["True classes", "state"], predicted("Tree")], { total: 12, "macro.f1": 0.7778 }],
  ["untagged_rows.csv", [TAGS], { total: 8, accuracy: 0.625 }],
  ["hash_rows.csv", ["Read such lines as data"], { total: 4 }],
  ["region_na.csv", ["Leave out the 1 row with a missing value", ["Groups", "region"]], {
    "pooled.total": 6,
  }],
  ["blank_group.csv", [["Groups", "group"]], { "pooled.total": 40 }],
  ["weka_unknown.csv", [predicted("predicted"), "Leave those out"], { accuracy: 1 }],
  ["question_mark.csv", ["Leave those out"], { accuracy: 1 }],
  ["ignore_100.csv", ["Leave those out"], { accuracy: 1 }],
  ["none_tag.csv", [TAGS, "Read it so"], { "macro.f1": 0.7222 }],
  ["grouped_size.csv", ["Count each row as often as it says"], { accuracy: 0.95 }],
  ["gold_label.csv", [], "could hold the actual classes"],
  ["header_word.csv", [], { accuracy: 0.75 }],
  ["near_misses.csv", [predicted("answer"), "Read them as the class"], { accuracy: 0.875 }],
  ["one_item_lists.jsonl", [predicted("filtered_resps")], { accuracy: 0.75 }],
  ["stray_answer.csv", [ABSTAIN, "List the mistakes"], {
    "classes.length": 2,
    "mistakes.0.predicted": "(no answer)",
  }],
  ["group_case.csv", [["Groups", "sex"], "Ignore letter case"], { "groups.length": 2 }],
  ["leading_zeros.csv", [], "differ from a class only in how they are written"],
  ["space_tags.csv", [["Each cell is a list of tags", true], "Split it"], { accuracy: 0.6667 }],
  ["confidence_as_score.csv", [score("prediction_score"), "Read them as that"], { rocAuc: 0.9152 }],
  [
    "measurement.csv",
    [["True classes", "ill"], score("haemoglobin"), "Count low scores as positive", [
      "Threshold",
      "11",
    ]],
    { rocAuc: 0.9286, threshold: 11, lowerIsPositive: true },
  ],
  ["uncomputed_formula.xlsx", [], "has a formula whose result is not in the file"],
  ["long_decimals.parquet", [], { accuracy: 0 }],
  ["windows_1251.csv", ['Read it as "кот"'], { "labels.0": "кот" }],
  [
    "solution.csv submission.csv",
    ["solution.csv has the true classes", "Join the files by an id"],
    { accuracy: 0.7333 },
  ],
  ["batch.jsonl", [predicted("response.body.choices"), "response.body.choices.0.message.content"], {
    accuracy: 0.6,
  }],
  ["json_in_cell.csv", [predicted("reply.label")], { accuracy: 0.75 }],
  ["struct.parquet", [predicted("out"), "out.predicted"], { accuracy: 0.75 }],
  ["run.arff", [], { total: 14, accuracy: 0.7857 }],
  ["matrix.xlsx", [], { total: 150, accuracy: 0.8467 }],
  ["no_id_old.csv no_id_new.csv", [], { a: 0.65, b: 0.825, pValue: 0.0923 }],
  ["no_id_old.csv no_id_new.csv", [["Mistakes to list", "5"]], { "changed.length": 5 }],
  ["two_scores.csv", [score("old"), ["Second model", "new"], ["Compare by", "ROC AUC"]], {
    a: 0.7231,
    b: 0.9114,
    threshold: 0.5,
  }],
  ["recall_halved.csv", [...OLD_AND_NEW, "Count each row as often as it says", GATE], {
    "notWorse.met": false,
    "notWorse.fellMost.label": 1,
  }],
  [
    "recall_halved.csv",
    [...OLD_AND_NEW, ["Counts", "count"], ["Groups", "actual"]],
    { "groups.1.a": 77 / 92, "groups.1.b": 39 / 92 },
  ],
  ["blank_new_model.csv", [...OLD_AND_NEW, GATE, ["Leave out rows with a missing value", true]], {
    "notWorse.met": false,
  }],
  [
    "one_group_rate.csv",
    [["Groups", "clinic"], ["Figures to require", "gaps.truePositiveRate<=0.05"]],
    { "requirements.0.met": false },
  ],
  [
    "precision_gate.csv",
    [...OLD_AND_NEW, ["Counts", "count"], ["Compare by", "classes.1.precision"], GATE],
    { "notWorse.met": true },
  ],
  ["rare_scores.csv", [score("score"), ["Prevalence", "0.01"]], {
    "diagnostics.atPrevalence.npv": 0.99, // it never answers 1
  }],
  ["repeated_ids.csv", [], { clusterCount: 20, "columns.cluster": "id" }],
  ["repeated_ids.csv", [["Rows that belong together", "none"]], { clusterCount: undefined }],
];

function pathOf(name: string) {
  return ["data", "questions", "gates"].map((folder) => join(ROOT, "tests/fixtures", folder, name))
    .find(existsSync)!;
}

async function take(page: Page, step: Step) {
  if (typeof step === "string") {
    await page.getByRole("button", { name: step }).last().click();
    return void await page.waitForSelector(SETTLED);
  }
  const [label, value] = step,
    control = page.getByLabel(label, { exact: true }).filter({ visible: true }).first();
  if (label === "Groups") {
    await page.getByRole("group", { name: label, exact: true }).getByLabel(String(value)).check();
  } else if (value === true) await control.check();
  else if (await control.evaluate(({ tagName }) => tagName) !== "SELECT") {
    await control.fill(value);
    await control.press(label === "Figures to require" ? "Tab" : "Enter");
  } else if (await control.locator(`[value="${value}"]`).count()) await control.selectOption(value);
  else {
    page.once("dialog", (dialog) => dialog.accept(value));
    await control.selectOption({ label: "A path into a list or JSON…" });
  }
  await page.waitForSelector(SETTLED);
}

Deno.test("each file gives its right figure on the page, or a question", async (t) => {
  await using browser = await launchBrowser();
  const { page } = await openPage(browser, "file:");
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.setDefaultTimeout(20_000);
  await page.goto(`${(await builtSite()).home}evaluate.html`);
  await unfold(page);

  async function open(files: string, steps: Step[]) {
    await page.setInputFiles("#file", files.split(" ").map(pathOf));
    await page.waitForSelector(SETTLED);
    if (await page.locator("#forget").isVisible()) await press(page, "Forget them");
    for (const step of steps) await take(page, step);
  }

  for (const [files, steps, expected] of CASES) {
    await t.step(files, async () => {
      await open(files, steps);
      const refusal = await page.locator("#refusals").textContent();
      if (typeof expected === "string") return assertStringIncludes(refusal!, expected);
      assertEquals(refusal, "");
      const json = JSON.parse(await download(page, "JSON"));
      for (const [path, value] of Object.entries(expected)) {
        const found = path.split(".").reduce((part, key) => part[key], json);
        if (typeof value === "number") assertAlmostEquals(found, value, 5e-5, `${path}: ${found}`);
        else assertEquals(found, value, path);
      }
    });
  }

  await t.step("the slider moves among scores that are nearly all below 0.01", async () => {
    await open("rare_scores.csv", [score("score")]);
    await page.getByRole("slider").press("Home");
    for (let i = 0; i < 30; i++) await page.getByRole("slider").press("ArrowRight");
    const { threshold, counts } = JSON.parse(await download(page, "JSON"));
    assert(
      threshold > 0 && threshold < 0.01 && counts[0][0] > 300 && counts[0][1] > 300,
      threshold,
    );
  });
  assertEquals(errors, []);
});
