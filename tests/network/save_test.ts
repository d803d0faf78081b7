import { assert, assertEquals, assertRejects } from "@std/assert";
import { fileURLToPath } from "node:url";
import { setFileStore } from "../../lib/host/files.ts";
import { TorchRandom } from "../../lib/mod.ts";
import { buildNetwork, loadModel, predict, saveModel, tf } from "../../lib/network/mod.ts";
import torch from "../fixtures/network/torch_training.json" with { type: "json" };
import { hasPermissions } from "../support/environment.ts";
import { assertClose, assertNoLeak, testInFolder, testPeople, weightsOf } from "./support.ts";

const list = (folder: string) => Array.from(Deno.readDirSync(folder), (f) => f.name).sort();

// Never save this fixture again: it stands for the models that users already have.
Deno.test("a model saved by version 0.1 still loads", { ignore: !hasPermissions }, async () => {
  const folder = fileURLToPath(new URL("../fixtures/network/model_0.1", import.meta.url));
  const model = await loadModel(folder);
  assertClose(predict(model, testPeople.features), torch.runs[0].testScores);
});

testInFolder(
  "a model comes back as it was saved, and nothing leaks",
  (folder) =>
    assertNoLeak(async () => {
      const model = buildNetwork({ hidden: [3], seed: 4 });
      await saveModel(model, `${folder}/a/b`);
      for (const path of [`${folder}/a/b`, `${folder}/a/b/model.json`]) {
        const loaded = await loadModel(path);
        assertEquals(predict(loaded, testPeople.features), predict(model, testPeople.features));
        loaded.dispose();
      }
      model.dispose();
    }),
);

testInFolder("TensorFlow.js's own loader reads a saved model", async (folder) => {
  const model = buildNetwork();
  await saveModel(model, folder);
  const files = (url: string) => Deno.readFile(url.replace("http://model", folder));
  const fetchFunc = async (url: unknown) => new Response(await files(String(url)));
  const loaded = await tf.loadLayersModel(tf.io.http("http://model/model.json", { fetchFunc }));
  assertEquals(weightsOf(loaded), weightsOf(model));
});

testInFolder("TensorFlow.js's own save loads with its optimizer's state too", async (folder) => {
  const model = buildNetwork();
  model.compile({ optimizer: "adam", loss: "binaryCrossentropy" });
  await model.trainOnBatch(tf.ones([2, 8]), tf.ones([2, 1]));
  const handler = tf.io.withSaveHandler(({ weightData, weightSpecs, ...rest }) => {
    const weightsManifest = [{ paths: ["weights.bin"], weights: weightSpecs }];
    Deno.writeTextFileSync(`${folder}/model.json`, JSON.stringify({ ...rest, weightsManifest }));
    Deno.writeFileSync(
      `${folder}/weights.bin`,
      new Uint8Array(tf.io.CompositeArrayBuffer.join(weightData)),
    );
    assertEquals(weightSpecs!.some(({ group }) => group === "optimizer"), true);
    return Promise.resolve({} as tf.io.SaveResult);
  });
  await model.save(handler, { includeOptimizer: true });
  await assertNoLeak(async () => {
    const loaded = await loadModel(folder);
    assertEquals(weightsOf(loaded), weightsOf(model));
    loaded.dispose();
  });
});

testInFolder("a second save replaces the first, and touches no other file", async (folder) => {
  await Deno.writeTextFile(`${folder}/notes.txt`, "mine");
  const second = buildNetwork({ seed: 2 });
  for (const model of [buildNetwork(), second, second]) await saveModel(model, folder);
  assertEquals(weightsOf(await loadModel(folder)), weightsOf(second));
  assertEquals(list(folder).map((name) => name.split(/[.-]/)[0]), ["model", "notes", "weights"]);
});

testInFolder("a save that fails at either file leaves the previous model whole", async (folder) => {
  const previous = buildNetwork();
  await saveModel(previous, folder);
  const files = list(folder);
  const { rename } = Deno;
  for (const ending of [".bin", ".json"]) {
    for (const model of [buildNetwork({ seed: 2 }), previous]) {
      Deno.rename = (from, to) =>
        String(to).endsWith(ending) ? Promise.reject(new Error("disk full")) : rename(from, to);
      await assertRejects(() => saveModel(model, folder), Error, "disk full")
        .finally(() => Deno.rename = rename);
      assertEquals(list(folder), files);
      assertEquals(weightsOf(await loadModel(folder)), weightsOf(previous));
    }
  }
  const broken = buildNetwork();
  broken.weights[1].write(tf.fill([10], NaN));
  await assertRejects(() => saveModel(broken, folder), RangeError, "nothing was saved");
  await assertRejects(() => saveModel(previous, `${folder}/model.json`), Error, "cannot save in");
  assertEquals(list(folder), files);
});

testInFolder("a damaged or missing file is refused by name", async (folder) => {
  const model = buildNetwork();
  await saveModel(model, folder);
  const [json, bin] = list(folder);
  const edit = (from: string, to: string) => (bytes: Uint8Array) =>
    new TextEncoder().encode(new TextDecoder().decode(bytes).replace(from, to));
  const damages: [string, (bytes: Uint8Array) => Uint8Array][] = [
    [json, (bytes) => bytes.slice(0, 200)],
    [json, () => new TextEncoder().encode("null")],
    [json, edit("weightsManifest", "other")],
    [json, edit(`"Dense"`, `"Dunce"`)],
    [json, edit(`"units":1,`, `"units":2,`)],
    [json, edit(`"tanh"`, `"tahn"`)],
    [json, edit(`"tanh"`, "null")],
    [json, edit(`"activation"`, `"activaton"`)],
    [json, edit("[8,10]", "[8,11]")],
    [json, edit("hidden1/bias", "hidden9/bias")],
    [json, edit(`"weights-`, `"../weights-`)],
    [bin, (bytes) => bytes.slice(0, -4)],
    [bin, () => new Uint8Array(0)],
    [bin, (bytes) => bytes.with(100, bytes[100] ^ 1)],
  ];
  for (const [name, damage] of damages) {
    const whole = await Deno.readFile(`${folder}/${name}`);
    await Deno.writeFile(`${folder}/${name}`, damage(whole));
    await assertNoLeak(() => assertRejects(() => loadModel(folder), Error, `${name} is damaged`));
    await Deno.writeFile(`${folder}/${name}`, whole);
  }
  for (const name of [bin, json]) {
    await Deno.remove(`${folder}/${name}`);
    await assertRejects(() => loadModel(folder), Error, `${name}: there is no such file`);
  }
});

testInFolder("a read-only model is not replaced", async (folder) => {
  await saveModel(buildNetwork(), folder);
  await Deno.chmod(`${folder}/model.json`, 0o444);
  const files = list(folder);
  await assertRejects(() => saveModel(buildNetwork({ seed: 2 }), folder), Error, "read-only");
  assertEquals(list(folder), files);
});

testInFolder("weights files without a checksum load, and are checked too", async (folder) => {
  const model = buildNetwork();
  await saveModel(model, folder);
  const [json, bin] = list(folder).map((name) => `${folder}/${name}`);
  const [bytes, description] = [Deno.readFileSync(bin), JSON.parse(Deno.readTextFileSync(json))];
  description.weightsManifest[0].paths = ["./a.bin", "b.bin"];
  Deno.writeTextFileSync(json, JSON.stringify(description));
  Deno.writeFileSync(`${folder}/a.bin`, bytes.slice(0, 400));
  Deno.writeFileSync(`${folder}/b.bin`, bytes.slice(400));
  assertEquals(weightsOf(await loadModel(folder)), weightsOf(model));
  for (const damaged of [bytes.slice(404), bytes.slice(400).fill(255)]) {
    Deno.writeFileSync(`${folder}/b.bin`, damaged);
    await assertRejects(() => loadModel(folder), Error, "b.bin is damaged");
  }
});

testInFolder("keepEarlier keeps each different model once, and no equal one", async (folder) => {
  const save = (seed: number) =>
    saveModel(buildNetwork({ seed }), `${folder}/mine`, { keepEarlier: true });
  assertEquals([(await save(1)).earlier, (await save(1)).earlier], [undefined, undefined]);
  for (const [seed, before] of [[2, 1], [1, 2], [2, 1]]) {
    const kept = await loadModel((await save(seed)).earlier!);
    assertEquals(weightsOf(kept), weightsOf(buildNetwork({ seed: before })));
    assertEquals(weightsOf(await loadModel(`${folder}/mine`)), weightsOf(buildNetwork({ seed })));
  }
  assertEquals(list(`${folder}/mine_earlier`).length, 2);
});

// The saves share nothing but the folder, so these orders are also those of separate processes.
Deno.test("saves at once leave a folder that loads, in any order of their steps", async () => {
  const models = [1, 2, 3].map((seed) => buildNetwork({ hidden: [], seed }));
  const random = new TorchRandom(1);
  const disk = new Map<string, Uint8Array<ArrayBuffer>>();
  async function later<Result>(step: () => Result) {
    for (let turns = 400 * random.nextFloat64() ** 4; turns > 0; turns--) await Promise.resolve();
    return step();
  }
  setFileStore({
    read: async (path) =>
      await later(() => disk.get(`${path}`)) ?? Promise.reject(new Error("none")),
    async write(path, pieces) {
      const [bytes] = await Array.fromAsync(pieces);
      await later(() => disk.set(`${path}`, bytes.slice()));
    },
    remove: (path) => later(() => void disk.delete(`${path}`)),
    makeFolder: () => later(() => {}),
    list: () => Promise.resolve([]),
  });
  try {
    for (let trial = 0; trial < 150; trial++) {
      await saveModel(models[0], "shared");
      await Promise.all(models.slice(0, 2 + trial % 2).map((model) => saveModel(model, "shared")));
      const loaded = String(weightsOf(await loadModel("shared")));
      assert(models.some((model) => String(weightsOf(model)) === loaded));
    }
  } finally {
    setFileStore(undefined);
  }
});

testInFolder("a model's file may have any name", async (folder) => {
  const model = buildNetwork();
  await saveModel(model, folder);
  Deno.renameSync(`${folder}/model.json`, `${folder}/my-model.json`);
  for (const path of [folder, `${folder}/my-model.json`]) {
    assertEquals(weightsOf(await loadModel(path)), weightsOf(model));
  }
  Deno.writeTextFileSync(`${folder}/words.json`, "{}");
  await assertRejects(() => loadModel(folder), Error, '"my-model.json", "words.json"');
});

testInFolder("a model of another kind is refused by what it is", async (folder) => {
  const input = { class_name: "InputLayer", config: { batch_shape: [null, 2], name: "in" } };
  const config = { module: "keras", class_name: "Sequential", config: { layers: [input] } };
  const converted = { keras_version: "3.8.0", model_config: config };
  const kinds: [string, unknown, string][] = [
    ["model.json", { format: "graph-model", modelTopology: { node: [] } }, "a graph model"],
    ["model.json", { modelTopology: converted, weightsManifest: [] }, "a Keras 3 model"],
    ["config.json", config, "a Keras 3 model"],
    ["mine.keras", "", "a Keras 3 model"],
    ["mine.h5", "", "a Keras model in HDF5"],
    ["saved_model.pb", "", "a TensorFlow graph"],
    ["mine.pt", "", "a model of PyTorch"],
  ];
  for (const [name, contents, kind] of kinds) {
    Deno.writeTextFileSync(`${folder}/${name}`, JSON.stringify(contents));
    for (const path of [folder, `${folder}/${name}`]) {
      await assertRejects(() => loadModel(path), Error, `is ${kind}`);
    }
    Deno.removeSync(`${folder}/${name}`);
  }
});

testInFolder("saves at once on the disk all succeed, and the folder loads", async (folder) => {
  const models = [1, 2].map((seed) => buildNetwork({ hidden: [], seed }));
  for (let trial = 0; trial < 20; trial++) {
    await saveModel(models[0], folder);
    await Promise.all(models.map((model) => saveModel(model, folder)));
    const loaded = String(weightsOf(await loadModel(folder)));
    assert(models.some((model) => String(weightsOf(model)) === loaded));
  }
});
