// Bundled by browser_check.ts, and run in a page and in a Worker.
import * as lab from "@confusion/lab";
import * as data from "@confusion/lab/data";
import * as display from "@confusion/lab/display";
import * as network from "@confusion/lab/network";
import * as workshop from "@confusion/lab/workshop";
import { FileError } from "../../lib/host/file_store.ts";
import { setFileStore, writeFile } from "../../lib/host/files.ts";
import { setSink } from "../../lib/host/output.ts";

const stored = new Map<string, Blob>();
setFileStore({
  async read(path) {
    const file = stored.get(String(path));
    if (!file) throw new FileError(path, "there is no such file", { isMissing: true });
    return new Uint8Array(await file.arrayBuffer());
  },
  async write(path, pieces) {
    stored.set(String(path), new Blob(await Array.fromAsync(pieces) as BlobPart[]));
  },
  makeFolder: () => Promise.resolve(),
  list: (folder) =>
    Promise.resolve(
      [...stored.keys()].filter((path) => path.startsWith(`${folder}/`))
        .map((path) => path.slice(`${folder}/`.length)),
    ),
  remove: (path) => Promise.resolve(void stored.delete(String(path))),
});

Reflect.set(globalThis, "read", async (bytes: number[]) => {
  const { matrix } = await data.readPredictions(new Blob([new Uint8Array(bytes)]));
  return { labels: matrix.labels, counts: matrix.counts };
});

Reflect.set(globalThis, "run", async (people: string, rows: number[][]) => {
  const shown: unknown[] = [];
  setSink((bundle, place) => void shown.push({ ...bundle, ...place }));

  await writeFile("people.txt", people);
  const onEpoch = display.progress();
  const { model, engine } = await network.train(await data.loadPeople("people.txt"), { onEpoch });
  const bars = shown.splice(0);

  await network.saveModel(network.buildNetwork(), "model");
  await network.saveModel(model, "model");
  const scores = network.predict(await network.loadModel("model"), rows);
  const missing = await network.loadModel("other").catch((error) => error.message);

  const curve = lab.rocCurve({ actual: [1, 0, 1, 0], scores: [4, 3, 2, 1], positive: 1 });
  await display.show(lab.ConfusionMatrix.fromCounts([[21, 5], [1, 13]]), curve, new Set([1]));
  await workshop.check("precision", () => [{ a: "b" }]);
  await display.saveSvg(curve, "roc.svg");
  const svg = await stored.get("roc.svg")!.text();
  const files = [...stored.keys()];

  const pets = [3, 4, 20, 25, 400, 500].map((kg, i) => ({
    kg,
    pet: ["cat", "dog", "horse"][i >> 1],
  }));
  const split = data.trainingSet(pets, { target: "pet", features: ["kg"], testFraction: 0 });
  const trained = await network.train(split.train, {
    classCount: 3,
    learningRate: 0.5,
    epochs: 2000,
  });
  await network.saveModel(trained.model, "pets", { encoder: split.encoder });
  const classifier = await network.loadClassifier("pets");
  const { predicted } = classifier.predict(
    await data.readTable(new Blob(["name,kg\na,450\nb,3\nc,25\n"])),
  );
  return { engine, predicted, bars, scores: [...scores], missing, shown, svg, files };
});
