/// <reference lib="dom" />
// Works the explorers as a learner would, and holds their figures to arithmetic done here.
import type { Locator, Page } from "playwright-core";
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

async function assertFigures(root: Locator, expected: Record<string, number>) {
  for (const [name, value] of Object.entries(expected)) {
    const text = await root.locator(`[data-value="${name}"]`).textContent();
    if (Number.isNaN(value)) assertEquals(text, "undefined");
    else assertAlmostEquals(Number(text), value, 0.0000501, name); // shown with four decimals
  }
}

async function press(page: Page, key: string, times = 1) {
  for (let i = 0; i < times; i++) await page.keyboard.press(key);
}

async function middleOf(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

async function workThreshold(page: Page) {
  const root = page.locator('[data-explorer="threshold"]').first();
  const input: { actual: unknown[]; scores: number[]; positive: unknown } = JSON.parse(
    (await root.getAttribute("data-input"))!,
  );
  async function assertAt(threshold: number) {
    const count = (isPositive: boolean, isCalled: boolean) =>
      input.actual.filter((label, i) =>
        (label === input.positive) === isPositive && (input.scores[i] >= threshold) === isCalled
      ).length;
    const [tp, fn] = [count(true, true), count(true, false)];
    const [fp, tn] = [count(false, true), count(false, false)];
    await assertFigures(root, {
      threshold,
      precision: tp / (tp + fp),
      recall: tp / (tp + fn),
      specificity: tn / (tn + fp),
      f1: 2 * tp / (2 * tp + fp + fn),
    });
  }

  await assertAt(0.5);
  await root.locator("input[type=range]").focus();
  await press(page, "ArrowRight", 7);
  await assertAt(0.57);
  await press(page, "End");
  await assertAt(1);
  await press(page, "Home");
  await assertAt(0);

  const samples = root.locator('[data-role="samples"]');
  await samples.scrollIntoViewIfNeeded();
  const tick = (score: string) => middleOf(samples.getByText(score, { exact: true }));
  const [[from], [to], [, y]] = [await tick("0.25"), await tick("0.75"), await middleOf(samples)];
  await page.mouse.move(from, y);
  await page.mouse.down();
  await assertAt(0.25);
  await page.mouse.move(to, y, { steps: 5 });
  await page.mouse.up();
  await page.mouse.move(from, y); // no longer dragging
  await assertAt(0.75);
  await press(page, "ArrowLeft");
  await assertAt(0.74);
}

async function workAverages(page: Page) {
  const root = page.locator('[data-explorer="averages"]').first();
  const counts: number[][] = JSON.parse((await root.getAttribute("data-input"))!).counts;
  async function assertWithFirstRowTimes(factor: number) {
    const rows = counts.with(0, counts[0].map((count) => count * factor));
    const support = rows.map(sum);
    const f1 = rows.map((row, i) => 2 * row[i] / (support[i] + sum(rows.map((r) => r[i]))) || 0);
    await assertFigures(root, {
      micro: sum(rows.map((row, i) => row[i])) / sum(support),
      macro: sum(f1) / rows.length,
      weighted: sum(f1.map((value, i) => value * support[i])) / sum(support),
    });
  }

  await assertWithFirstRowTimes(1);
  const fields = root.locator("input[type=number]");
  assertEquals(await fields.count(), 16);
  await fields.nth(6).click({ clickCount: 3, position: { x: 8, y: 8 } });
  await press(page, "Backspace");
  assertStringIncludes((await root.textContent())!, "needs a whole number");
  await page.keyboard.type("123"); // in JupyterLab, digits are also shortcuts that rewrite the cell
  counts[1][2] = 123;
  await press(page, "Tab");
  await press(page, "ArrowUp");
  counts[1][3]++;
  await assertWithFirstRowTimes(1);

  const slider = root.locator("input[type=range]");
  await slider.focus();
  await press(page, "ArrowRight", 4);
  await assertWithFirstRowTimes(5);
  await slider.click();
  const factor = Number(await slider.inputValue());
  assert(factor > 5, "a click in the middle moves the slider");
  await assertWithFirstRowTimes(factor);
}

async function workCalibration(page: Page) {
  const root = page.locator('[data-explorer="calibration"]').first();
  const { actual, scores, positive }: { actual: unknown[]; scores: number[]; positive: unknown } =
    JSON.parse((await root.getAttribute("data-input"))!);
  const area = Number(await root.locator('[data-value="ROC AUC"]').textContent());
  function assertAt(boldness: number, lean: number) {
    const squares = scores.map((score, i) => {
      const logit = boldness * Math.log(score / (1 - score)) + lean;
      return (1 / (1 + Math.exp(-logit)) - Number(actual[i] === positive)) ** 2;
    });
    return assertFigures(root, { "ROC AUC": area, "Brier score": sum(squares) / scores.length });
  }

  await assertAt(1, 0);
  await root.locator("input").first().press("End");
  await assertAt(4, 0);
  await root.locator("input").last().press("End");
  await press(page, "ArrowLeft", 2);
  await assertAt(4, 2.8);
}

async function workGroups(page: Page) {
  const root = page.locator('[data-explorer="groups"]').first();
  // With a skill of 0.8, 70% of the positives and 30% of the negatives score over one half.
  await assertFigures(root, {
    "north precision": 0.7,
    "south precision": 175 / 400,
    "recall gap": 0,
  });
  await root.locator("input").first().press("Home");
  await assertFigures(root, { "north precision": 0.5, "false positive rate gap": 0.7 });
  await root.locator("input").last().focus();
  await press(page, "ArrowRight", 6);
  assertStringIncludes((await root.textContent())!, "Equal: 0 of 3.");
  await press(page, "ArrowRight", 6);
  assertStringIncludes((await root.textContent())!, "Equal: 1 of 3 (precision).");
}

async function workScreening(page: Page) {
  const root = page.locator('[data-explorer="screening"]').first();
  const figures = () => root.locator("[data-value]").allTextContents();
  const percents = (...shares: number[]) => shares.map((share) => `${(100 * share).toFixed(1)}%`);
  const assertFollows = async () => {
    const [ill, found, cleared] = await root.locator("input")
      .evaluateAll((all) => all.map((one) => (one as HTMLInputElement).valueAsNumber / 100));
    const [tp, fn] = [ill * found, ill * (1 - found)];
    const [tn, fp] = [(1 - ill) * cleared, (1 - ill) * (1 - cleared)];
    assertEquals(await figures(), percents(tp / (tp + fp), tn / (tn + fn), tp + tn));
  };
  await root.locator("input").first().waitFor();
  await assertFollows();
  await root.locator("input").first().press("End");
  await assertFollows();
  await root.locator("input").nth(1).press("Home");
  await root.locator("input").nth(2).press("End");
  assertEquals(await figures(), ["there are none", "50.0%", "50.0%"]);
  await root.locator("input").nth(2).press("ArrowLeft");
  await assertFollows();
}

/** In JupyterLab: saving and running must work while a control of an explorer has the focus. */
export async function assertShortcutsWork(page: Page) {
  const cell = page.locator(".jp-CodeCell", { has: page.locator("[data-explorer]") }).first();
  for (const selector of ["input[type=range]", "input[type=number]", "select"]) {
    const control = cell.locator("[data-explorer]").locator(selector).first();
    if (await control.count() === 0) continue;
    await (selector === "select" ? control.focus() : control.click());
    await press(page, "ArrowUp");
    const saved = page.waitForResponse((response) =>
      response.request().method() === "PUT" && response.url().includes("/api/contents/")
    );
    await press(page, "Control+s");
    await saved;

    const prompt = cell.locator(".jp-InputPrompt");
    const before = (await prompt.textContent())!;
    await press(page, "Shift+Enter");
    await prompt.filter({ hasText: /\d/, hasNotText: before }).waitFor();
    await control.waitFor();
  }
}

/** What to do with the explorer of a lesson, by the lesson's number. */
export const EXPLORERS: Record<string, (page: Page) => Promise<void>> = {
  "02": workAverages,
  "03": workThreshold,
  "08": workCalibration,
  "09": workGroups,
  "10": workScreening,
};
