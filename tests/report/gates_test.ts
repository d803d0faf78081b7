// A gate must fail what is worse or undefined, and seldom what is neither.
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { TorchRandom } from "@confusion/lab";
import { withFlags } from "../../lib/cli/flags.ts";
import { judge } from "../../lib/cli/judge.ts";
import type { Options } from "../../lib/data/options.ts";
import { documentOf } from "../../lib/display/document.ts";
import { resultOf } from "../../lib/report/evaluate.ts";
import { failuresOf } from "../../lib/report/gates.ts";
import type { ComparisonReport } from "../../lib/report/compare.ts";

const PAIR = { predicted: "old", against: "new", count: "count", failIfWorse: true };

// No gate here is on a resampled interval.
const HOST = { names: ["a.csv"], inWords: withFlags, resample: false };

async function judged(lines: string, options: Options) {
  const file = new Blob([lines.replaceAll(" ", "\n")]);
  return (await judge([file], options, HOST))().result;
}

async function outcomes(lines: string, options: Options, ...require: string[]) {
  const { requirements } = await judged(lines, { ...options, require });
  return requirements!.map(({ met }) => met);
}

Deno.test("the default gate sees a rare class that is lost, and names it", async () => {
  // Accuracy stays at 0.952, while the recall of 1 falls from 42 to 21 of 50.
  const counts = "actual,old,new,count 1,1,1,21 1,1,0,21 1,0,0,8 0,0,0,910 0,1,0,21 0,1,1,19";
  const result = await judged(counts, PAIR), { met, tests, fellMost } = result.notWorse!;
  assertEquals([met, tests.map(({ met }) => met)], [false, [true, false]]);
  assertEquals(fellMost, { label: 1, support: 50, a: 0.84, b: 0.42 });
  assertStringIncludes(failuresOf(result)[0], "by balanced accuracy, new falls below old");
  assertStringIncludes(failuresOf(result)[0], "falls most is 1, from 0.8400 to 0.4200");
  assertEquals(failuresOf(await judged(counts, { ...PAIR, metric: "Accuracy" })), []);
  assertEquals(failuresOf(await judged(counts, { ...PAIR, predicted: "new", against: "old" })), []);
});

Deno.test("a figure that is itself 0/0 meets no requirement, and an average counts it as 0", async () => {
  const silent = "actual,predicted 1,0 0,0 0,0 1,0";
  const gates = ["classes.1.precision<=0.5", "classes[1].precision>=0", "mcc>=0", "mcc=0"];
  assertEquals(await outcomes(silent, {}, ...gates), [false, false, false, false]);
  assertEquals(await outcomes(silent, {}, "classes.*.precision>=0"), [true, false]);
  assertEquals(await outcomes(silent, {}, "macro.precision=0.25", "classes.1.recall=0"), [
    true,
    true,
  ]);
});

Deno.test("so it is in a group, also if the group lacks the class", async () => {
  const rows = "actual,predicted,g 1,1,a 0,0,a 0,0,b 0,0,b", by = { by: "g" };
  for (const path of ["classes.1.recall", "mcc", "rateIntervals.truePositiveRate.high"]) {
    assertEquals(await outcomes(rows, by, `groups.*.${path}>=0`), [true, false], path);
  }
});

Deno.test("a new model whose metric is 0/0 passes no gate on it", async () => {
  const counts = "actual,old,new,count 1,1,0,1 1,0,0,2 0,1,0,1 0,0,0,40";
  for (const metric of ["classes.1.precision", "mcc"]) {
    const result = await judged(counts, {
      ...PAIR,
      metric,
      require: ["a>=0", "b>=0", "difference.high>=-1"],
    });
    assertEquals(result.requirements!.map(({ met }) => met), [true, false, false]);
    assertStringIncludes(failuresOf(result).at(-1)!, "of new is undefined (0/0)");
    assertStringIncludes([...await documentOf(result, "text", "")].join(""), "undefined (0)");
  }
});

Deno.test("a metric goes by its path or by its name, in any letter case", async () => {
  const counts = "actual,old,new,count 1,1,0,3 1,0,0,2 0,1,0,1 0,0,0,40";
  const names = {
    "macro F1": "macro F1",
    "Balanced-Accuracy": "balanced accuracy",
    "Weighted recall": "weighted.recall",
  };
  for (const [metric, name] of Object.entries(names)) {
    assertEquals((await judged(counts, { ...PAIR, metric }) as ComparisonReport).metricName, name);
  }
});

Deno.test("what is asked of a comparison is not ignored where there is none", async () => {
  for (const options of [{ metric: "mcc" }, { failIfWorse: true }]) {
    const at = await judge([new Blob(["actual,predicted\n1,1\n0,1\n"])], options, {
      names: [""],
      inWords: withFlags,
    });
    assertThrows(() => at(), TypeError, "no second model");
  }
});

Deno.test("the default gate seldom fails a model that is as good as the old one", () => {
  const random = new TorchRandom(19), runs = 150;
  for (const [positives, negatives] of [[6, 100], [40, 60]]) {
    const actual = Array.from({ length: positives + negatives }, (_, i) => Number(i < positives));
    const answers = () => actual.map((one) => random.nextFloat64() < 0.8 ? one : 1 - one);
    let alarms = 0;
    for (let run = 0; run < runs; run++) {
      const models = [{ predicted: answers() }, { predicted: answers() }];
      if (!resultOf({ actual, models } as never, { failIfWorse: true }).notWorse!.met) alarms++;
    }
    assert(alarms <= 0.05 * runs, `${alarms} of ${runs}`);
  }
});

Deno.test("no gate is met by leaving out the rows that a model did not answer", async () => {
  const rows = "actual,old,new a,a,a b,b,b a,a, b,b, a,a, b,b, a,a, b,b, a,a,";
  const one = { predicted: "new", dropMissing: true };
  await assertRejects(() => outcomes(rows, one, "accuracy>0.9"), Error, "no answer in 7 rows");
  assertEquals(await outcomes(rows, { ...one, abstainUnknown: true }, "accuracy>0.9"), [false]);
  assertEquals(await outcomes("actual,new a,a b,b ,a", one, "accuracy>0.9"), [true]);

  const both = await judged(rows, { ...PAIR, count: undefined, dropMissing: true });
  assertEquals([(both as ComparisonReport).b, both.notWorse!.met], [2 / 9, false]);
  const scores = { score: "old", against: "new", dropMissing: true, failIfWorse: true };
  await assertRejects(
    () => judged("actual,old,new 1,.9,.9 0,.1,.1 1,.8, 0,.2,", scores),
    Error,
    "no answer in 2 rows",
  );
});

Deno.test("a gap needs two groups that have the rate", async () => {
  const rows = "actual,predicted,g 1,1,a 1,0,a 0,0,a 0,0,b 0,0,b";
  const gates = ["truePositiveRate", "equalizedOdds", "falsePositiveRate"].map((gap) =>
    `gaps.${gap}<=0.05`
  );
  assertEquals(await outcomes(rows, { by: "g" }, ...gates), [false, false, true]);
});

Deno.test("a gate agrees with its interval, also for one metric at two thresholds", async () => {
  // Precision is 8 of 12, then 90 of 180: the models are unlike, but 12 answers show no fall.
  const counts = "actual,old,new,count 1,1,1,8 1,0,1,82 1,0,0,10 0,1,1,4 0,0,1,86 0,0,0,810";
  const { met, tests: [{ difference, pValue }] } =
    (await judged(counts, { ...PAIR, metric: "classes.1.precision" })).notWorse!;
  assert(met && pValue > 0.05 && difference.low < 0 && difference.high > 0);
});

Deno.test("clusters reach the gate, and the report says what it took its rows for", async () => {
  // Each of 12 patients has 20 alike rows. Only the old model is right on 3 patients.
  const rows = Array.from(
    { length: 12 },
    (_, id) => `${id},${id % 2},${id % 2},${(id + Number(id < 3)) % 2},20`,
  );
  const text = `patient,actual,old,new,count ${rows.join(" ")}`;
  const words = async (options: Options) =>
    [...await documentOf(await judged(text, options), "text", "")].join("");
  assertMatch(
    await words({ ...PAIR, cluster: "none" }),
    /Worse:[^]*assumes that the rows are independent/,
  );
  assertMatch(
    await words({ ...PAIR, cluster: "patient" }),
    /Not worse:[^]*same "patient" being similar \(12 clusters\)/,
  );
  assertMatch(
    await words({ predicted: "new", count: "count", cluster: "patient" }),
    /Accuracy is .* This allows for rows with the same "patient"/,
  );
  const single = await judged("site,actual,old,new,count x,1,1,0,50 x,0,0,0,50", {
    ...PAIR,
    cluster: "site",
  });
  assertStringIncludes(failuresOf(single)[0], "cannot be tested");
});
