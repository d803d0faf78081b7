// Times one task in this process: deno run -A tasks.ts NAME CALLS. peers.py is its twin.
import * as lab from "../../../lib/mod.ts";
import { reportFigures } from "./file_rows.ts";
import { NAMES, readInput } from "./inputs.ts";

/** Loads its inputs, and returns the work to time. That gives the answer to compare. */
type Task = () => Work | Promise<Work>;
type Work = () => number[] | Promise<number[]>;

function labels(count?: number): { actual: Int32Array; predicted: Int32Array } {
  return {
    actual: new Int32Array(readInput("actual.i32"), 0, count),
    predicted: new Int32Array(readInput("predicted.i32"), 0, count),
  };
}

function strings(): { actual: string[]; predicted: string[] } {
  const [actual, predicted] = Object.values(labels(1e6))
    .map((codes) => Array.from(codes, (code) => NAMES[code]));
  return { actual, predicted };
}

function countPairs(actual: Int32Array, predicted: Int32Array): Int32Array {
  const counts = new Int32Array(100);
  for (let i = 0; i < actual.length; i++) counts[actual[i] * 10 + predicted[i]]++;
  return counts;
}

const TASKS: Record<string, Task> = {
  async train() {
    const { loadPeople } = await import("../../../lib/data/mod.ts");
    const { train } = await import("../../../lib/network/mod.ts");
    const people = await loadPeople(new URL("../../../data/people_train.txt", import.meta.url));
    return async () => (await train(people, { seed: 1 })).losses;
  },
  async softmax() {
    const { toPolitics } = await import("../../../lib/cli/demo/people.ts");
    const { loadPeople } = await import("../../../lib/data/mod.ts");
    const { train } = await import("../../../lib/network/mod.ts");
    const people = await loadPeople(new URL("../../../data/people_train.txt", import.meta.url));
    const data = toPolitics(people);
    return async () => (await train(data, { seed: 1, classCount: 3, epochs: 1000 })).losses;
  },
  matrix() {
    const input = labels();
    return () => lab.confusionMatrix(input).counts.flat();
  },
  bareLoop() {
    const { actual, predicted } = labels();
    return () => [...countPairs(actual, predicted)];
  },
  report() {
    const input = labels();
    return () => reportFigures(lab.report(lab.confusionMatrix(input)));
  },
  strings() {
    const input = strings();
    return () => lab.confusionMatrix(input).counts.flat();
  },
  async mlConfusionMatrix() {
    const { ConfusionMatrix } = await import("ml-confusion-matrix");
    const { actual, predicted } = strings();
    return () => {
      const cm = ConfusionMatrix.fromLabels(actual, predicted);
      return NAMES.flatMap((row) => NAMES.map((column) => cm.getCount(row, column)));
    };
  },
  auc() {
    const actual = new Int32Array(readInput("targets.i32"));
    const scores = new Float32Array(readInput("scores.f32"));
    return () => [lab.rocAuc({ actual, scores, positive: 1 })];
  },
  calibration() {
    const actual = new Int32Array(readInput("targets.i32"));
    const scores = new Float32Array(readInput("scores.f32"));
    return () => {
      const { bins, brierScore, logLoss } = lab.calibration({ actual, scores, positive: 1 });
      return [...bins.flatMap((bin) => [bin.observed, bin.meanScore]), brierScore, logLoss];
    };
  },
  sort() {
    const scores = new Float32Array(readInput("scores.f32"));
    return () => [scores.toSorted()[0]];
  },
  bootstrap() {
    const input = labels(10_000);
    const macroF1 = (cm: lab.ConfusionMatrix): number => lab.f1(cm, { average: "macro" });
    return () => {
      const cm = lab.confusionMatrix(input);
      const { estimate, low, high } = lab.bootstrap(cm, macroF1, { resamples: 2000, seed: 1 });
      return [estimate, low, high];
    };
  },
};

const work = await TASKS[Deno.args[0]]();
let answer: number[] = [], milliseconds = Infinity;
for (let call = 0; call < Number(Deno.args[1]); call++) {
  const start = performance.now();
  answer = await work();
  milliseconds = Math.min(milliseconds, performance.now() - start);
}
console.log(JSON.stringify({ milliseconds, answer }));
