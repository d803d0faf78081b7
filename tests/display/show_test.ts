import { ConfusionMatrix } from "@confusion/lab";
import * as display from "@confusion/lab/display";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { shownInNotebook } from "../support/shown.ts";

const { progress, show } = display;

Deno.test("the display entry exports only what is promised", () => {
  assertEquals(Object.keys(display), [
    "curvePlot",
    "formatReport",
    "lossCurve",
    "matrixView",
    "progress",
    "render",
    "saveSvg",
    "show",
    "table",
  ]);
});

Deno.test("two tables from one call both show, in order, each with a plain-text form", async () => {
  const cm = ConfusionMatrix.fromCounts([[1, 2], [3, 4]]);
  const shown = await shownInNotebook(() => show(cm, Promise.resolve([{ a: 1 }])));
  assertEquals(shown.map(({ text }) => text), [String(cm), "a\n1"]);
  assert(shown.every(({ html }) => html.includes("<table")));
});

Deno.test("outside a notebook, show prints the text forms", async () => {
  const { log } = console;
  const printed: unknown[] = [];
  console.log = (_, text) => printed.push(text);
  try {
    await show("100%s", 2 / 3, [0.5, 2]);
  } finally {
    console.log = log;
  }
  assertEquals(printed, ["100%s\n\n0.6667\n\n0.5000 2"]);
});

Deno.test("a progress bar is made once, updated in place, and ends on the last epoch", async () => {
  const shown = await shownInNotebook(async () => {
    const onEpoch = progress();
    for (let epoch = 0; epoch < 50; epoch++) {
      await onEpoch({ epoch, epochs: 50, loss: 1 / (epoch + 1) });
    }
  });
  assertEquals(shown.map(({ update }) => update), shown.map((_, i) => i > 0));
  assertEquals(new Set(shown.map(({ display_id }) => display_id)).size, 1);
  assertStringIncludes(shown.at(-1)!.text, "#] epoch 50 of 50, loss 0.0200");
});
