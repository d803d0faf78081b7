// Times one task in this process: deno run -A tasks.ts NAME CALLS. peers.py is its twin.
import * as lab from "../../../lib/mod.ts";
import { readArray } from "./inputs.ts";

/** The names of classes 0 to 9, in sorted order. peers.py has the same. */
const NAMES = "ant bee cat deer eel fox goat horse ibis jay".split(" ");

/** Loads its inputs, and returns the work to time. That gives the answer to compare. */
type Task = () => Work | Promise<Work>;
type Work = () => number[] | Promise<number[]>;

/** The figures of a report that scikit-learn's has too, in the order of peers.py. */
export function reportFigures({ accuracy, classes, macro, weighted }: lab.Report): number[] {
  return [accuracy, ...[...classes, macro, weighted].flatMap((r) => [r.precision, r.recall, r.f1])];
}

function labels(count?: number): { actual: Int32Array; predicted: Int32Array } {
  return {
    actual: new Int32Array(readArray("actual.i32"), 0, count),
    predicted: new Int32Array(readArray("predicted.i32"), 0, count),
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

const readScores = (): Float32Array => new Float32Array(readArray("scores.f32"));

function scored(): { actual: Int32Array; scores: Float32Array; positive: number } {
  const actual = new Int32Array(readArray("targets.i32"));
  return { actual, scores: readScores(), positive: 1 };
}

async function training(ofPolitics: boolean): Promise<Work> {
  const { toPolitics } = await import("../../../lib/cli/demo/people.ts");
  const { loadPeople } = await import("../../../lib/data/mod.ts");
  const { train } = await import("../../../lib/network/mod.ts");
  const people = await loadPeople(new URL("../../../data/people_train.txt", import.meta.url));
  const data = ofPolitics ? toPolitics(people) : people;
  const options = ofPolitics ? { seed: 1, classCount: 3, epochs: 1000 } : { seed: 1 };
  return async () => (await train(data, options)).losses;
}

function task<Input>(load: () => Input, work: (input: Input) => number[]): Task {
  return () => work.bind(null, load());
}

const macroF1 = (cm: lab.ConfusionMatrix): number => lab.f1(cm, { average: "macro" });

const TASKS: Record<string, Task> = {
  train: () => training(false),
  softmax: () => training(true),
  matrix: task(labels, (input) => lab.confusionMatrix(input).counts.flat()),
  bareLoop: task(labels, ({ actual, predicted }) => [...countPairs(actual, predicted)]),
  report: task(labels, (input) => reportFigures(lab.report(lab.confusionMatrix(input)))),
  strings: task(strings, (input) => lab.confusionMatrix(input).counts.flat()),
  async mlConfusionMatrix() {
    const { ConfusionMatrix } = await import("ml-confusion-matrix");
    const { actual, predicted } = strings();
    return () => {
      const cm = ConfusionMatrix.fromLabels(actual, predicted);
      return NAMES.flatMap((row) => NAMES.map((column) => cm.getCount(row, column)));
    };
  },
  auc: task(scored, (input) => [lab.rocAuc(input)]),
  sort: task(readScores, (scores) => [scores.toSorted()[0]]),
  calibration: task(scored, (input) => {
    const { bins, brierScore, logLoss } = lab.calibration(input);
    return [...bins.flatMap((bin) => [bin.observed, bin.meanScore]), brierScore, logLoss];
  }),
  bootstrap: task(() => labels(10_000), (input) => {
    const found = lab.bootstrap(lab.confusionMatrix(input), macroF1, { resamples: 2000, seed: 1 });
    return [found.estimate, found.low, found.high];
  }),
};

if (import.meta.main) {
  const work = await TASKS[Deno.args[0]]();
  let answer: number[] = [], milliseconds = Infinity;
  for (let call = 0; call < Number(Deno.args[1]); call++) {
    const start = performance.now();
    answer = await work();
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  console.log(JSON.stringify({ milliseconds, answer }));
}
