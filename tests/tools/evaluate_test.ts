// "Evaluate your file" without a browser. tests/system/evaluate_check.ts goes through the page.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Finding } from "../../lib/data/findings.ts";
import { columnChoices, tellingColumns } from "../../tools/site/evaluate/preview.ts";
import {
  CONTROLS,
  type Options,
  withControls,
  withOption,
  withRemedy,
} from "../../tools/site/evaluate/options.ts";
import { STEPS, stopsFor } from "../../tools/site/evaluate/worker.ts";
import { Queue } from "../../tools/site/evaluate/queue.ts";
import { hasPermissions } from "../support/environment.ts";
import { readLib } from "../support/imports.ts";

const read = (text: string, options: Options) =>
  STEPS.read({ first: new File([text], "a.csv"), ...options });

async function jsonOf(text: string, options: Options) {
  await read(text, options);
  return JSON.parse(await (await STEPS.json(options)).text());
}

const refusalOf = (text: string, options: Options = {}) =>
  jsonOf(text, options).then(() => undefined, ([first]: Finding[]) => first);

Deno.test("every remedy in the library names a control", { ignore: !hasPermissions }, () => {
  const option = /\b(?:option:|(?:remedy|omitting)\(\s*(?:"[^"]*"|`[^`]*`|\w+),)\s*"(\w+)"/g;
  const named = Object.values(readLib())
    .flatMap((source) => Array.from(source.matchAll(option), ([, name]) => name));
  assert(named.length > 20);
  assertEquals(named.filter((name) => !(name in CONTROLS)), []);
});

Deno.test("a column plays one part, and options that clash give way", () => {
  assertEquals(withOption({ predicted: "p", by: "p" }, "score", "p"), { by: "p", score: "p" });
  assertEquals(withOption({ actual: "y" }, "by", "y").actual, "y");
  assertEquals(withOption({ score: "p", threshold: 0.2 }, "scores", ["p", "q"]), {
    scores: ["p", "q"],
  });
  assertEquals(withOption({ score: "p", threshold: 0 }, "weight", undefined).threshold, 0);
  const remedy = { purpose: "", option: "missing" };
  assertEquals(withRemedy({ missing: ["?"] }, remedy, ["-"]), { missing: ["?", "-"] });
  assertEquals(withRemedy({ missing: ["?"] }, { ...remedy, omit: true }), {});
});

Deno.test("a remedy adds to the earlier answers, and is put in words", () => {
  const remedy = {
    purpose: "merge",
    option: "alias",
    values: [{ c: "d" }],
    also: { abstain: ["x"] },
  };
  assertEquals(withRemedy({ alias: { a: "b" }, abstain: ["y"] }, remedy, { c: "d" }), {
    alias: { a: "b", c: "d" },
    abstain: ["y", "x"],
  });
  assertEquals(
    withControls({ code: "any", reason: "so.", remedies: [remedy] }),
    "So. To merge, add “c” means “d” to “Other names for a class” and add “x” to “Abstentions”.",
  );
});

Deno.test("the slider can tell the scores apart, wherever they crowd", () => {
  const spread = Array.from({ length: 1000 }, (_, i) => i / 1000);
  assertEquals(stopsFor(spread), Array.from({ length: 101 }, (_, i) => i / 100));
  for (
    const squeeze of [
      (x: number) => x / 200,
      (x: number) => 1 - x / 1e5,
      (x: number) => x ** 20 * 1e4,
    ]
  ) {
    const scores = spread.map(squeeze);
    const flagged = stopsFor(scores).map((stop) => scores.filter((score) => score >= stop).length);
    const steps = [1000, ...flagged].map((count, i) => count - (flagged[i] ?? 0));
    assert(Math.max(...steps) <= 200, String(squeeze));
  }
});

Deno.test("a mistake is listed with its words before its id and its time", () => {
  const columns = ["id", "time", "y", "prompt"];
  const rows = [["9f1c2e7a-04bd-4c1e", "2025-01-02T10:00:00Z", "billing", "Why pay twice?"]];
  assertEquals(tellingColumns({ columns, rows, guessed: {} }, ["y"]), ["prompt", "id", "time"]);
});

Deno.test("a column without a name of its own goes by its number", () => {
  const choices = columnChoices({ columns: ["", "a", "b", "b"], rows: [], guessed: {} });
  assertEquals(choices.map(([value]) => value), ["1", "a", "3", "4"]);
});

Deno.test("the first remedy of each refusal leads to a report", async () => {
  const text = "actual,predicted\nno,0.2\nyes,0.9\n,0.3\nyes,?\nyes,0.4\n";
  const taken: string[] = [];
  let options: Options = {}, refusal;
  while ((refusal = await refusalOf(text, options))) {
    const remedy = refusal.remedies![0];
    options = withRemedy(options, remedy, remedy.values?.at(-1));
    assert(taken.push(remedy.option) < 9, taken.join());
    if (taken.length === 1) options = withOption(options, "missing", ["?"]);
  }
  assertEquals(options, { dropMissing: true, missing: ["?"], score: "predicted", positive: "yes" });
  assertEquals((await jsonOf(text, options)).counts, [[1, 0], [1, 1]]);
});

Deno.test("lists of tags are offered their control, and then judged", async () => {
  const tags = "y,pred\na|b,a\na,a\nb,b\nb,b\n", refusal = await refusalOf(tags);
  const remedy = refusal!.remedies!.find(({ option }) => option === "multilabel")!;
  const json = await jsonOf(tags, withRemedy({}, remedy, true));
  assertEquals([json.accuracy, json.micro.recall], [3 / 4, 4 / 5]);
});

Deno.test("a figure that does not exist leads to the control that names it", async () => {
  const cases: [Options, string][] = [
    [{ require: ["f2>1"] }, "require"],
    [{ require: ["high"] }, "require"],
    [{ against: "b", metric: "f2", require: ["pValue<1"] }, "metric"],
  ];
  for (const [options, option] of cases) {
    const { remedies, reason } = (await refusalOf("y,pred,b\n1,1,0\n0,1,0\n", options))!;
    assertEquals(remedies!.map(({ option }) => option), [option]);
    assertEquals(reason.match(/shell|--/), null);
  }
});

Deno.test("notes name controls, in the page and in the JSON", async () => {
  const options = { score: "s", dropMissing: true };
  const { notes } = await jsonOf("actual,pred,s\n1,0,.7\n0,0,.2\nNA,1,1\n", options);
  const { html } = await STEPS.report(options);
  for (const text of [html.split("</style>")[1], JSON.stringify(notes)]) {
    assertStringIncludes(text, "own predictions, set “Predicted classes” to");
    assertStringIncludes(text, "to “Texts that are classes”.");
    assertEquals(text.match(/ --[a-z]+|`|notMissing/), null);
  }
});

Deno.test("a new threshold reads nothing, and gives what a new reading gives", async () => {
  const text = "y,s,g\n1,0.9,a\n0,0.6,a\n1,0.4,a\n1,0.2,b\n0,0.1,b\n0,0.4,b\n";
  await read(text, { score: "s", by: "g" });
  const moved = { score: "s", by: "g", threshold: 0.4 };
  const json = JSON.parse(await (await STEPS.json(moved)).text());
  assertEquals(json.pooled.counts, [[1, 2], [1, 2]]);
  assertEquals(json, await jsonOf(text, moved));
});

Deno.test("of the tasks that wait only the newest runs, and an interrupted one is not heard", async () => {
  const log: unknown[] = [], tasks: PromiseWithResolvers<void>[] = [];
  const worker = Object.assign(new EventTarget(), { terminate: () => log.push("ended") });
  const start = () => Promise.resolve(worker as unknown as Worker);
  const queue = new Queue(([{ code }]) => log.push(code), start);
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const add = (number: number) => {
    queue.add(() => (log.push(number), tasks[number] = Promise.withResolvers()).promise);
    return pause();
  };
  const refuse = (number: number) => {
    tasks[number].reject([{ code: `refused ${number}` }]);
    return pause();
  };
  for (const number of [1, 2, 3]) await add(number);
  await refuse(1);
  queue.interrupt();
  await add(4);
  await refuse(3);
  await refuse(4);
  queue.interrupt();
  assertEquals(log, [1, 3, "ended", 4, "refused 4"]);
});
