import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { multiclassDemo } from "../../lib/cli/demo/multiclass.ts";
import { binaryDemo, type PeopleOptions, politicsDemo } from "../../lib/cli/demo/people.ts";
import torch from "../fixtures/network/torch_training.json" with { type: "json" };
import softmax from "../fixtures/network/torch_softmax.json" with { type: "json" };
import { testPeople } from "../network/support.ts";
import { hasPermissions, referenceDir } from "../support/environment.ts";

const MAIN = fileURLToPath(new URL("../../lib/cli/main.ts", import.meta.url));

const DEMOS = {
  binary: binaryDemo,
  politics: politicsDemo,
  multiclass: ({ seed }: PeopleOptions) => Promise.resolve(multiclassDemo(seed)),
};

async function outputOf({ which, ...options }: PeopleOptions & { which: keyof typeof DEMOS }) {
  const { log, warn } = console;
  let output = "";
  console.log = console.warn = (text) => output += `${text}\n`;
  await DEMOS[which](options).finally(() => Object.assign(console, { log, warn }));
  return output;
}

/** Each expected piece is there, in order, whatever the spacing. */
function assertShows(output: string, pieces: string[]) {
  let rest = output.replace(/\s+/g, " ");
  for (const piece of pieces) {
    assertStringIncludes(rest, piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

// This passes with no permission at all, which polars would need.
Deno.test("the multiclass demo shows the post's figures", async () => {
  assertShows(await outputOf({ which: "multiclass" }), [
    "0.0667 0.6667 0.2000 0.0667",
    "predictions 1 1 2 1 2 2 1 1 2 2",
    "0 1 = 0 1 0 0 2 = 0 0 1 0",
    "0 1 2 0 1 2 1 1 1 1 1 0 3 0",
    "hand: tp = 40 fp = 60 tn = 240 fn = 60 by library: tp = 40 fp = 60 tn = 240 fn = 60",
    "tp 40 fn 60 actual no fp 60 tn 240",
    "40 / 100 = 0.4000 by library: accuracy = 0.4000",
    "0.7000",
    "0 0 8 86 6 6 1 34 24 11 31 65 2 6 20 58 16 22 3 0 8 85 7 7",
    "= 0.2042 macro by library: 0.2042",
    "= 0.4318 weighted by library: 0.4318",
    "recall 0.4000 0.1990 0.4000 F1 0.4000 0.2007 0.4143 Jaccard 0.2500 0.1312 0.2797",
    "0.4000 0.4143 0.2007 -0.0809 2 always 1 0.6500 0.5121 0.1970",
    "mdmc_average",
  ]);
});

Deno.test("the binary demo gives PyTorch's figures for a seed", {
  ignore: !hasPermissions,
}, async () => {
  for (const { options: { seed }, losses, testScores, person } of torch.runs.slice(0, 2)) {
    const count = (actual: number, called: boolean) =>
      testScores.filter((s, i) => testPeople.targets[i] === actual && s >= 0.5 === called).length;
    assertShows(await outputOf({ which: "binary", seed }), [
      ...[0, 100, 200, 300, 400].map((i) => `epoch = ${i} loss = ${losses[i].toFixed(4)}`),
      `actual 0: ${count(0, false)} ${count(0, true)} actual 1: ${count(1, false)} ${
        count(1, true)
      }`,
      `score = ${person.toFixed(4)}`,
    ]);
  }
});

Deno.test("the binary demo prints the blog's lines from the blog's files", {
  ignore: !referenceDir,
}, async () => {
  const [train, test] = ["train", "test"].map((set) => `${referenceDir}/people/people_${set}.txt`);
  const output = await outputOf({ which: "binary", train, test });
  for (
    const lines of [
      "epoch =    0   loss =  14.0666\nepoch =  100   loss =  13.2986\n" +
      "epoch =  200   loss =  12.3895\nepoch =  300   loss =  10.4304\n" +
      "epoch =  400   loss =   8.1987",
      "acc = 0.8250 pre = 0.9383 rec = 0.7170 f1 = 0.8128",
      "actual     0: 21  5\nactual     1:  1 13\n------------\npredicted      0  1",
      "acc = 0.8500 pre = 0.7222 rec = 0.9286 f1 = 0.8125",
      "score = 0.3193, so male",
    ]
  ) assertStringIncludes(output, `\n${lines}\n`);
  assertShows(output, ["1 female 0.8500 0.7222 0.9286 0.8125", "0 male 0.8500", "0.8750"]);
});

Deno.test(
  "the politics demo gives PyTorch's figures for a seed",
  { ignore: !hasPermissions },
  async () => {
    for (
      const { options: { seed }, losses, testProbabilities, person } of softmax.runs.slice(0, 2)
    ) {
      const counts = [0, 1, 2].map(() => [0, 0, 0]);
      testProbabilities.forEach((row, i) => {
        counts[testPeople.features[i].slice(5).indexOf(1)][row.indexOf(Math.max(...row))]++;
      });
      assertShows(await outputOf({ which: "politics", seed }), [
        ...[0, 200, 400, 600, 800].map((i) => `epoch = ${i} loss = ${losses[i].toFixed(4)}`),
        ...counts.map((row, i) => `actual ${i}: ${row.join(" ")}`),
        person.map((one) => one.toFixed(4)).join(" "),
      ]);
    }
  },
);

Deno.test("the politics demo prints the blog's lines from the blog's files", {
  ignore: !referenceDir,
}, async () => {
  const [train, test] = ["train", "test"].map((set) => `${referenceDir}/people/people_${set}.txt`);
  const output = await outputOf({ which: "politics", train, test });
  assertShows(output, [
    "23.1379",
    "19.1540",
    "16.1640",
    "12.8285",
    "11.5388",
    "0.8150",
    "0.7500",
    "0.6905 0.3049 0.0047, so conservative",
  ]);
  assertStringIncludes(
    output,
    "\nactual     0:  6  4  1\nactual     1:  1 13  0\nactual     2:  2  2 11\n" +
      "------------\npredicted      0  1  2\n",
  );
});

Deno.test("with one class only, the binary demo keeps its 2x2 matrix and says what is 0/0", {
  ignore: !hasPermissions,
}, async () => {
  const file = await Deno.makeTempFile();
  await Deno.writeTextFile(file, "0,0.3,1,0,0,0.4,0,1,0\n".repeat(3));
  const output = await outputOf({ which: "binary", train: file, test: file })
    .finally(() => Deno.remove(file));
  assertShows(output, ["precision is 0/0", "recall is 0/0", "actual 0: 3 0 actual 1: 0 0"]);
  assert(!output.includes("NaN"));
});

Deno.test("both demos run from any folder, and leave no file behind", {
  ignore: !hasPermissions,
}, async () => {
  const folder = await Deno.makeTempDir();
  const { code, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", MAIN, "demo"],
    cwd: folder,
    env: { TMPDIR: folder, TMP: folder, TEMP: folder },
  }).output();
  const left = [...Deno.readDirSync(folder)];
  await Deno.remove(folder, { recursive: true });
  assertEquals([code, left], [0, []]);
  assertShows(new TextDecoder().decode(stdout), ["epoch = 400", "macro by library"]);
});
