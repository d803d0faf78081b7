// Seeded inputs, written once to files that ours and the peers both read.
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TorchRandom } from "../../../lib/mod.ts";
import { ROOT } from "../../project.ts";

/** All that the benchmark writes. Git ignores it, and deleting it loses nothing. */
export const BENCH_HOME: string = join(ROOT, ".bench");

/** Writes a file unless it is there, and gives its path. */
export type Input = () => string;

function input(name: string, write: (path: string) => void): Input {
  return () => {
    const path = join(BENCH_HOME, name);
    if (existsSync(path)) return path;
    Deno.mkdirSync(BENCH_HOME, { recursive: true });
    const draft = `${path}.${Deno.pid}`;
    write(draft);
    Deno.renameSync(draft, path);
    return path;
  };
}

export function readArray(name: string): ArrayBuffer {
  return Deno.readFileSync(join(BENCH_HOME, name)).buffer;
}

/** Seven predictions in ten copy the truth, and the rest guess. */
function predictionFor(label: number, classes: number, random: TorchRandom): number {
  return random.nextFloat64() < 0.7 ? label : random.nextUint32() % classes;
}

/** Three targets in ten are positive, and their scores overlap with the others'. */
const drawTarget = (random: TorchRandom): number => +(random.nextFloat64() < 0.3);
const scoreFor = (target: number, noise: TorchRandom): number =>
  0.25 * target + 0.75 * noise.nextFloat64();

/** What the tasks read: 10M labels of ten classes with predictions, and 1M targets with scores. */
export function writeArrays(): void {
  const write = (name: string, make: () => Int32Array | Float32Array): string =>
    input(name, (path) => writeFileSync(path, make()))();
  const read = (name: string): Int32Array => new Int32Array(readArray(name));
  const [labels, guesses, targets, noise] = [1, 2, 3, 4].map((seed) => new TorchRandom(seed));
  write("actual.i32", () => new Int32Array(1e7).map(() => labels.nextUint32() % 10));
  write("predicted.i32", () => read("actual.i32").map((one) => predictionFor(one, 10, guesses)));
  write("targets.i32", () => new Int32Array(1e6).map(() => drawTarget(targets)));
  write("scores.f32", () => Float32Array.from(read("targets.i32"), (one) => scoreFor(one, noise)));
}

/** Gives a row's cells, from its number and two seeded generators. */
type Cells = (row: number, random: TorchRandom, guesses: TorchRandom) => (string | number)[];

function csv(name: string, header: string, rows: number, cellsOf: Cells): Input {
  return input(`${name}.csv`, (path) => {
    const random = new TorchRandom(1), guesses = new TorchRandom(2);
    writeFileSync(path, `${header}\n`);
    for (let start = 0; start < rows; start += 1000) {
      const lines = Array.from({ length: 1000 }, (_, i) => cellsOf(start + i, random, guesses));
      appendFileSync(path, `${lines.join("\n")}\n`);
    }
  });
}

const PAIR = "actual,predicted";

function pair(classes: number, random: TorchRandom, guesses: TorchRandom): number[] {
  const label = random.nextUint32() % classes;
  return [label, predictionFor(label, classes, guesses)];
}

/** Labels and their predictions. With ten classes a row is 4 bytes. */
export function labelsCsv(millions: number, classes: number): Input {
  const name = `labels-${millions}m-${classes}`;
  return csv(name, PAIR, millions * 1e6, (_, ...draws) => pair(classes, ...draws));
}

const FILLERS = Array.from({ length: 9998 }, (_, i) => `x${i}`);

/** 20 MB: 1,000 rows of 10,000 digits, of which the last two are the label and its prediction. */
export const WIDE_CSV: Input = csv("wide", `${FILLERS},${PAIR}`, 1000, (_, random, guesses) => {
  return [...FILLERS.map(() => random.nextUint32() % 10), ...pair(10, random, guesses)];
});

/** 1M rows of 1,000 classes, dealt in turn to 1,000 groups. */
export const GROUPS_CSV: Input = csv("groups", `${PAIR},group`, 1e6, (row, ...draws) => {
  return [...pair(1000, ...draws), row % 1000];
});

/** 10M rows, each with an id of its own, which must not be kept. */
export const IDS_CSV: Input = csv("ids", `id,${PAIR}`, 1e7, (row, ...draws) => {
  return [row, ...pair(10, ...draws)];
});

/** 5M targets and scores. Nearly all the scores differ. */
export const SCORES_CSV: Input = csv("scores", "actual,score", 5e6, (_, random, noise) => {
  const target = drawTarget(random);
  return [target, scoreFor(target, noise).toFixed(8)];
});

/** Two models' answers for 100,000 rows of 1,000 classes. */
export const RIVALS_CSV: Input = csv("rivals", `${PAIR},new`, 1e5, (_, random, guesses) => {
  const [label, old] = pair(1000, random, guesses);
  return [label, old, predictionFor(label, 1000, guesses)];
});

/** 1M rows of so many different tags out of 100, in any order. The model keeps seven in ten. */
export function tagsCsv(count: number): Input {
  function filled(tags: Set<string>, random: TorchRandom): string[] {
    while (tags.size < count) tags.add(`tag${random.nextUint32() % 100}`);
    return [...tags];
  }
  return csv(`tags-${count}`, PAIR, 1e6, (_, random, guesses) => {
    const actual = filled(new Set(), random);
    const predicted = filled(new Set(actual.filter(() => guesses.nextFloat64() < 0.7)), guesses);
    return [actual.join("|"), predicted.join("|")];
  });
}

/** Two models' files have the same ids, and each takes its own step through them. */
const STEPS = [611_953, 382_021];

/** Two models' answers for the same 1M ids. */
export const JOINED_CSVS: Input[] = STEPS.map((step, model) =>
  csv(`model-${model}`, `id,${PAIR}`, 1e6, (row, _, guesses) => {
    const id = row * step % 1e6, label = id % 10;
    return [`case-${id}`, label, predictionFor(label, 10, guesses)];
  })
);

/** Two models' classes and scores for the same ids. Nearly all the scores differ. */
export function scoredCsvs(rows: number): Input[] {
  return STEPS.map((step, model) =>
    csv(`scored-${rows}-${model}`, `id,${PAIR},score`, rows, (row, _, noise) => {
      const id = row * step % rows, target = +(id % 10 < 3);
      const score = (0.25 + model / 1000) * target + 0.74 * noise.nextFloat64();
      return [`case-${id}`, target, +(score >= 0.5), score.toFixed(8)];
    })
  );
}
