import { readTable, trainingSet } from "@confusion/lab/data";
import {
  loadClassifier,
  loadModel,
  predictProbabilities,
  saveModel,
  tf,
  train,
} from "@confusion/lab/network";
import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { fileURLToPath } from "node:url";
import { hasPermissions } from "../support/environment.ts";
import { assertClose, assertNoLeak, testInFolder, weightsOf } from "./support.ts";
import torch from "../fixtures/network/torch_softmax.json" with { type: "json" };

const fixture = (name: string) =>
  fileURLToPath(new URL(`../fixtures/network/${name}`, import.meta.url));
const csv = (text: string) => readTable(new File([text], "new.csv"));

const PLANS = ["1", "2.0", "TRUE", "basic", "plus", "pro", "__proto__"];
const ROWS = Array.from(
  { length: 63 },
  (_, i) =>
    Object.fromEntries([["age", 20 + i], ["__proto__", PLANS[i % 7]], ["constructor", i % 2], [
      "band",
      ["young", "middle", "old"][Math.floor(i / 21)],
    ]]),
);
const OPTIONS = {
  target: "band",
  features: ["age", "__proto__", "constructor"],
  categorical: ["constructor"],
};

async function saved(folder: string, rows = ROWS, more = {}) {
  const split = trainingSet(rows, { ...OPTIONS, ...more });
  const { model } = await train(split.train, {
    classCount: split.labels.length,
    epochs: 100,
    learningRate: 0.1,
  });
  await saveModel(model, folder, { encoder: JSON.parse(JSON.stringify(split.encoder)) });
  return { split, model, classifier: await loadClassifier(folder) };
}

// Never save this fixture again: it stands for the models that users already have. It is the third
// demo's network, with an encoder that gives that demo's rows.
Deno.test("a model in format 2 still loads", { ignore: !hasPermissions }, async () => {
  const classifier = await loadClassifier(fixture("model_format_2"));
  const { predicted, probabilities } = classifier.predict([{
    sex: -1,
    age: 30,
    state: "Oklahoma",
    income: 50_000,
  }]);
  const { person } = torch.runs[0];
  assertClose(probabilities[0], person, 1e-5);
  assertEquals(predicted, [
    ["conservative", "moderate", "liberal"][person.indexOf(Math.max(...person))],
  ]);
});

testInFolder(
  "a fresh process gives part of a table the answers that it had in training",
  async (folder) => {
    const { split, model } = await saved(folder);
    const program = `import { loadClassifier } from "@confusion/lab/network";
    console.log(JSON.stringify((await loadClassifier(Deno.args[0])).predict(JSON.parse(Deno.args[1]))));`;
    const args = ["eval", program, folder, JSON.stringify(split.test.records.slice(-3))];
    const { stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: import.meta.dirname })
      .output();
    assertEquals(JSON.parse(new TextDecoder().decode(stdout)), {
      predicted: ["old", "old", "old"],
      probabilities: predictProbabilities(model, split.test.features.slice(-3)),
    });
  },
);

testInFolder("two classes keep their names, whichever is positive", async (folder) => {
  for (const positive of ["young", "old", undefined]) {
    const { classifier } = await saved(folder, ROWS.filter(({ band }) => band !== "middle"), {
      positive,
    });
    assertEquals(classifier.predict([ROWS[0], ROWS[62]]).predicted, ["young", "old"]);
    assertEquals(classifier.labels[1], positive ?? "young");
  }
});

testInFolder("a new file may type its columns otherwise", async (folder) => {
  const { classifier } = await saved(folder);
  const expected = (...rows: number[]) => classifier.predict(rows.map((i) => ROWS[i]));
  const header = "constructor,extra,__proto__,age\n";
  assertEquals(classifier.predict(await csv(`${header}0,,1,20\n1,x,2.0,21\n`)), expected(0, 1));
  assertEquals(classifier.predict(await csv(`${header}0,x,TRUE,22\n`)), expected(2));
  assertEquals(classifier.predict([{ ...ROWS[3], age: " 23 ", constructor: "1" }]), expected(3));
  assertEquals(classifier.predict([{ ...ROWS[3], age: 23n }]), expected(3));
  assertEquals(classifier.predict([]), { predicted: [], probabilities: [] });

  const versions = ROWS.map((row, i) => ({ ...row, age: ["1.1", "1.10"][i % 2] }));
  const other = (await saved(folder, versions, { categorical: ["age"] })).classifier;
  assertThrows(() => other.predict([{ ...ROWS[0], age: 1.1 }]), RangeError, 'any of "1.1", "1.10"');
});

testInFolder("records, a table and a DataFrame give the same", async (folder) => {
  const table = await readTable(
    new Blob([
      "x,k,y\n" + ROWS.map(({ age, band }) => `${age},${age % 2 ? "a" : "b"},${band}\n`).join(""),
    ]),
  );
  const { classifier } = await saved(folder, table.records, {
    target: "y",
    features: ["x", "k"],
    categorical: [],
  });
  for (const rows of [table, table.frame]) {
    assertEquals(classifier.predict(rows), classifier.predict(table.records));
  }
});

testInFolder(
  "a missing column, a gap or an unseen category is refused with its row",
  async (folder) => {
    const { classifier } = await saved(folder);
    const start = "age,__proto__,constructor\n20,pro,1\n";
    const cases: [unknown, string, string][] = [
      [
        await csv("age,__proto__\n20,pro\n"),
        'new.csv, line 2: the column "constructor" is missing',
        "Add it",
      ],
      [await csv(`${start},pro,1\n`), 'line 3: the column "age" has no value', "Fill it in"],
      [await csv(`${start}?,pro,1\n`), 'line 3: the column "age" holds "?"', "Correct it"],
      [
        await csv(`${start}20,gold,1\n`),
        'line 3: the column "__proto__" holds "gold"',
        "train again",
      ],
      [[ROWS[0], { ...ROWS[0], age: 1e300 }], "index 1", "Correct it"],
      [[ROWS[0], null], "index 1 is null", "must be a record"],
      [ROWS[0], "got an object", "[record]"],
    ];
    for (const [rows, place, remedy] of cases) {
      assertStringIncludes(
        assertThrows(() => classifier.predict(rows as never), Error, place).message,
        remedy,
      );
    }
  },
);

testInFolder(
  "TensorFlow.js and loadModel open it, and a second save keeps the encoder",
  async (folder) => {
    const { model, split } = await saved(folder);
    const fetchFunc = async (url: unknown) =>
      new Response(await Deno.readFile(String(url).replace("http://model", folder)));
    const plain = await tf.loadLayersModel(tf.io.http("http://model/model.json", { fetchFunc }));
    assertEquals(weightsOf(plain), weightsOf(model));
    await saveModel(await loadModel(folder), `${folder}/copy`);
    assertEquals((await loadClassifier(`${folder}/copy`)).encoder, split.encoder);
  },
);

testInFolder("a model is not saved with no encoder or the wrong one in silence", async (folder) => {
  const { model, split } = await saved(folder);
  const cases: [unknown, string][] = [
    [trainingSet(ROWS, { ...OPTIONS, seed: 2 }).encoder, "trained on another split"],
    [trainingSet(ROWS, { ...OPTIONS, features: ["age"] }).encoder, "the encoder has 1 features"],
    [split, "not what trainingSet gives"],
  ];
  for (const [encoder, part] of cases) {
    await assertRejects(() => saveModel(model, folder, { encoder } as never), RangeError, part);
  }
  assertEquals((await loadClassifier(folder)).encoder, split.encoder);
  await saveModel(model, `${folder}/by default`);
  assertEquals((await loadClassifier(`${folder}/by default`)).encoder, split.encoder);
  await assertNoLeak(() =>
    assertRejects(() => loadClassifier(fixture("model_0.1")), Error, "without an encoder")
  );
});

testInFolder("a damaged encoder and a later format are refused", async (folder) => {
  await saved(folder);
  const whole = await Deno.readTextFile(`${folder}/model.json`);
  const cases = [['"version":2', '"version":3', "later version"], [
    '"deviation"',
    '"sd"',
    "damaged",
  ], ['"plus",', "", "damaged"]];
  for (const [from, to, part] of cases) {
    await Deno.writeTextFile(`${folder}/model.json`, whole.replace(from, to));
    await assertNoLeak(() => assertRejects(() => loadClassifier(folder), Error, part));
  }
});

testInFolder("a mark for no value in a new row is refused", async (folder) => {
  await saved(folder);
  const classifier = await loadClassifier(folder);
  const aged = (age: number) => classifier.predict([{ ...ROWS[0], age }]);
  for (const age of [-999, 999]) assertThrows(() => aged(age), RangeError, "looks like a mark");
  assertEquals(aged(99).predicted.length, 1);
});
