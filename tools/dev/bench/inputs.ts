// Seeded inputs, written once to files that ours and the peers both read.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { TorchRandom } from "../../../lib/mod.ts";
import { ROOT } from "../../project.ts";

/** All that the benchmark writes. Git ignores it, and deleting it loses nothing. */
export const BENCH_HOME: string = join(ROOT, ".bench");

/** The names of classes 0 to 9, in sorted order. peers.py has the same. */
export const NAMES = "ant bee cat deer eel fox goat horse ibis jay".split(" ");

export function readInput(name: string): ArrayBuffer {
  return Deno.readFileSync(join(BENCH_HOME, name)).buffer;
}

async function writeOnce(path: string, chunks: () => Iterable<Uint8Array>): Promise<void> {
  if (existsSync(path)) return;
  await Deno.mkdir(BENCH_HOME, { recursive: true });
  const draft = `${path}.${Deno.pid}`;
  await Deno.writeFile(draft, ReadableStream.from(chunks()));
  await Deno.rename(draft, path);
}

function writeArray(name: string, make: () => Int32Array | Float32Array): Promise<void> {
  return writeOnce(join(BENCH_HOME, name), () => [new Uint8Array(make().buffer)]);
}

/** Seven predictions in ten copy the truth, and the rest guess. */
function predictionFor(label: number, classes: number, random: TorchRandom): number {
  return random.nextFloat64() < 0.7 ? label : random.nextUint32() % classes;
}

/** 10M labels of ten classes, and their predictions. */
export async function writeLabels(): Promise<void> {
  const random = new TorchRandom(1), guesses = new TorchRandom(2);
  await writeArray("actual.i32", () => new Int32Array(1e7).map(() => random.nextUint32() % 10));
  await writeArray(
    "predicted.i32",
    () => new Int32Array(readInput("actual.i32")).map((label) => predictionFor(label, 10, guesses)),
  );
}

/** 1M targets, three in ten of them positive, and scores that overlap. */
export async function writeScores(): Promise<void> {
  const random = new TorchRandom(3), noise = new TorchRandom(4);
  await writeArray(
    "targets.i32",
    () => new Int32Array(1e6).map(() => +(random.nextFloat64() < 0.3)),
  );
  await writeArray("scores.f32", () =>
    Float32Array.from(
      new Int32Array(readInput("targets.i32")),
      (target) => 0.25 * target + 0.75 * noise.nextFloat64(),
    ));
}

/** A CSV file among the inputs. */
export interface CsvInput {
  path: string;
  write(): Promise<void>;
}

/** `line` is given the row's number, and two seeded generators. */
function csvInput(
  name: string,
  header: string[],
  rows: number,
  line: (row: number, random: TorchRandom, guesses: TorchRandom) => string,
): CsvInput {
  const path = join(BENCH_HOME, name);
  function* chunks(): Iterable<Uint8Array> {
    const random = new TorchRandom(1), guesses = new TorchRandom(2);
    let text = `${header}\n`;
    for (let row = 0; row < rows; row++) {
      text += `${line(row, random, guesses)}\n`;
      if (text.length < 1e6 && row < rows - 1) continue;
      yield new TextEncoder().encode(text);
      text = "";
    }
  }
  return { path, write: () => writeOnce(path, chunks) };
}

const PAIR = ["actual", "predicted"];

/** Two integers, made as those of `writeLabels` are. */
function pair(classes: number, random: TorchRandom, guesses: TorchRandom): string {
  const label = random.nextUint32() % classes;
  return `${label},${predictionFor(label, classes, guesses)}`;
}

/** Labels and their predictions. With ten classes a row is 4 bytes. */
export function labelsCsv(millions: number, classes: number): CsvInput {
  const name = `labels-${millions}m-${classes}.csv`;
  return csvInput(name, PAIR, millions * 1e6, (_, ...draws) => pair(classes, ...draws));
}

/** 20 MB: 1,000 rows of 10,000 digits, of which the last two are the label and its prediction. */
export const WIDE_CSV: CsvInput = csvInput(
  "wide.csv",
  [...Array.from({ length: 9998 }, (_, i) => `x${i}`), ...PAIR],
  1000,
  (_, random, guesses) =>
    `${Array.from({ length: 9998 }, () => random.nextUint32() % 10)},${pair(10, random, guesses)}`,
);

/** 1M rows of 1,000 classes, dealt in turn to 1,000 groups. */
export const GROUPS_CSV: CsvInput = csvInput(
  "groups.csv",
  [...PAIR, "group"],
  1e6,
  (row, ...draws) => `${pair(1000, ...draws)},${row % 1000}`,
);

/** 5M targets and scores, made as those of `writeScores` are. Nearly all the scores differ. */
export const SCORES_CSV: CsvInput = csvInput(
  "scores.csv",
  ["actual", "score"],
  5e6,
  (_, random, noise) => {
    const target = +(random.nextFloat64() < 0.3);
    return `${target},${(0.25 * target + 0.75 * noise.nextFloat64()).toFixed(8)}`;
  },
);

/** 1M rows of so many different tags out of 100, in any order. The model keeps seven in ten. */
export function tagsCsv(count: number): CsvInput {
  function filled(tags: Set<number>, random: TorchRandom): number[] {
    while (tags.size < count) tags.add(random.nextUint32() % 100);
    return [...tags];
  }
  return csvInput(`tags-${count}.csv`, PAIR, 1e6, (_, random, guesses) => {
    const actual = filled(new Set(), random);
    const predicted = filled(new Set(actual.filter(() => guesses.nextFloat64() < 0.7)), guesses);
    return [actual, predicted].map((tags) => tags.map((tag) => `tag${tag}`).join("|")).join();
  });
}

/** Two models' answers for the same 1M ids. Each file takes its own step through the ids. */
export const JOINED_CSVS: CsvInput[] = [611_953, 382_021].map((step, model) =>
  csvInput(`model-${model}.csv`, ["id", ...PAIR], 1e6, (row, _, guesses) => {
    const id = row * step % 1e6, label = id % 10;
    return `case-${id},${label},${predictionFor(label, 10, guesses)}`;
  })
);

/** 10M rows, each with an id of its own, which must not be kept. */
export const IDS_CSV: CsvInput = csvInput(
  "ids.csv",
  ["id", ...PAIR],
  1e7,
  (row, ...draws) => `${row},${pair(10, ...draws)}`,
);

/** Two models' classes and scores for the same ids, joined as above. Nearly all the scores differ. */
export function scoredCsvs(rows: number): CsvInput[] {
  return [611_953, 382_021].map((step, model) =>
    csvInput(`scored-${rows}-${model}.csv`, ["id", ...PAIR, "score"], rows, (row, _, noise) => {
      const id = row * step % rows, target = +(id % 10 < 3);
      const score = (0.25 + model / 1000) * target + 0.74 * noise.nextFloat64();
      return `case-${id},${target},${+(score >= 0.5)},${score.toFixed(8)}`;
    })
  );
}

/** Two models' answers for 100,000 rows of 1,000 classes. */
export const RIVALS_CSV: CsvInput = csvInput(
  "rivals.csv",
  [...PAIR, "new"],
  1e5,
  (_, random, guesses) => {
    const both = pair(1000, random, guesses);
    return `${both},${predictionFor(parseInt(both), 1000, guesses)}`;
  },
);
