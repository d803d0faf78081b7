// "Evaluate your file" without a browser. tests/system/evaluate_check.ts goes through the page.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { columnChoices, tellingColumns } from "../../tools/site/evaluate/form.ts";
import {
  CONTROLS,
  type Options,
  withControls,
  withOption,
  withRemedy,
} from "../../tools/site/evaluate/options.ts";
import {
  type Answer,
  Answerer,
  type News,
  type Request,
  stopsFor,
} from "../../tools/site/evaluate/worker.ts";
import { Queue } from "../../tools/site/evaluate/queue.ts";
import { hasPermissions } from "../support/environment.ts";
import { readLib } from "../support/imports.ts";

const request = (text: string, options: Options = {}, reading = 1): Request => (
  { file: new File([text], "a.csv"), options, reading, needsPreview: true }
);
const ask = (one: Request) => new Answerer(() => {}).answer(one);

async function jsonOf(answer: Answer) {
  assert("json" in answer, JSON.stringify(answer));
  return JSON.parse(await answer.json.text());
}

Deno.test("every remedy in the library names a control", { ignore: !hasPermissions }, () => {
  const named = Object.values(readLib())
    .flatMap((source) => Array.from(source.matchAll(/\boption: "(\w+)"/g), ([, name]) => name));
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
  let options: Options = {}, answer: Answer;
  while ("refused" in (answer = await ask({ ...request(text, options), asJson: true }))) {
    const remedy = answer.refused[0].remedies![0];
    options = withRemedy(options, remedy, remedy.values?.at(-1));
    assert(taken.push(remedy.option) < 9, taken.join());
    if (taken.length === 1) options = withOption(options, "missing", ["?"]);
  }
  assertEquals(options, { dropMissing: true, missing: ["?"], score: "predicted", positive: "yes" });
  assertEquals((await jsonOf(answer)).counts, [[1, 0], [1, 1]]);
});

Deno.test("lists of tags are offered their control, and then judged", async () => {
  const tags = "y,pred\na|b,a\na,a\nb,b\nb,b\n", answer = await ask(request(tags));
  assert("refused" in answer);
  const remedy = answer.refused[0].remedies!.find(({ option }) => option === "multilabel")!;
  const json = await jsonOf(
    await ask({ ...request(tags, withRemedy({}, remedy, true)), asJson: true }),
  );
  assertEquals([json.accuracy, json.micro.recall], [3 / 4, 4 / 5]);
});

Deno.test("a figure that does not exist leads to the control that names it", async () => {
  const cases: [Options, string][] = [
    [{ require: ["f2>1"] }, "require"],
    [{ require: ["high"] }, "require"],
    [{ against: "b", metric: "f2", require: ["pValue<1"] }, "metric"],
  ];
  for (const [options, option] of cases) {
    const answer = await ask(request("y,pred,b\n1,1,0\n0,1,0\n", options));
    assert("refused" in answer);
    assertEquals(answer.refused[0].remedies!.map(({ option }) => option), [option]);
    assertEquals(answer.refused[0].reason.match(/shell|--/), null);
  }
});

Deno.test("notes name controls, in the page and in the JSON", async () => {
  const noted = request("actual,pred,s\n1,0,.7\n0,0,.2\nNA,1,1\n", {
    score: "s",
    dropMissing: true,
  });
  const answer = await ask(noted);
  assert("judged" in answer);
  const json = JSON.stringify((await jsonOf(await ask({ ...noted, asJson: true }))).notes);
  for (const text of [answer.judged.html.split("</style>")[1], json]) {
    assertStringIncludes(text, "own predictions, set “Predicted classes” to");
    assertStringIncludes(text, "to “Texts that are classes”.");
    assertEquals(text.match(/ --[a-z]+|`|notMissing/), null);
  }
});

Deno.test("a new threshold reads nothing, and gives what a new reading gives", async () => {
  const text = "y,s,g\n1,0.9,a\n0,0.6,a\n1,0.4,a\n1,0.2,b\n0,0.1,b\n0,0.4,b\n";
  const news: News[] = [], judge = new Answerer((one) => news.push(one));
  await judge.answer(request(text, { score: "s", by: "g" }));
  assert(news.splice(0).length > 0);
  const moved = { ...request("", { score: "s", by: "g", threshold: 0.4 }), asJson: true };
  const json = await jsonOf(await judge.answer(moved));
  assertEquals([json.pooled.counts, news], [[[1, 2], [1, 2]], []]);
  assertEquals(json, await jsonOf(await ask({ ...moved, file: request(text).file })));
});

Deno.test("of the requests that wait only the newest runs, and a new reading ends the old", async () => {
  const log: unknown[] = [], workers: Worker[] = [];
  const queue = new Queue(() => {
    const worker = {
      postMessage: ({ options }: Request) => log.push(options.threshold),
      terminate: () => log.push("ended"),
    } as unknown as Worker;
    workers.push(worker);
    return Promise.resolve(worker);
  });
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const send = (threshold: number, reading: number) => {
    queue.ask(request("", { threshold }, reading), () => log.push(`heard ${threshold}`));
    return pause();
  };
  const answer = (worker: number) => {
    workers[worker].onmessage!(new MessageEvent("message", { data: { refused: [] } }));
    return pause();
  };
  for (const threshold of [1, 2, 3]) await send(threshold, 1);
  await answer(0);
  await send(4, 2);
  await answer(0);
  await answer(1);
  assertEquals([log, queue.isIdle], [[1, "heard 1", 3, "ended", 4, "heard 4"], true]);
});
