import { type Encoder, encodeRecord, refuseMarks } from "../dataset/encoder.ts";
import { placeIn, recordsIn, type Rows } from "../dataset/records.ts";
import { FileError } from "../host/file_store.ts";
import { files } from "../host/files.ts";
import { door } from "../metrics/checks/door.ts";
import type { Label } from "../metrics/label.ts";
import { sumOf } from "../metrics/sum.ts";
import { describeAll, printable } from "../text/format.ts";
import { tf } from "./_tensorflow.ts";
import { hasFiniteWeights } from "./checks.ts";
import {
  checkFolder,
  FORMAT_VERSION,
  hasChecksum,
  misfit,
  MODEL_FILE,
  pathIn,
  storedIn,
  weightsFileName,
} from "./model_files.ts";
import { likeliest, predictProbabilities } from "./predict.ts";

type WeightGroup = tf.io.WeightsManifestConfig[number];

const CONVERT = "convert it with tensorflowjs_converter --input_format=keras";
const KERAS_3 = "a Keras 3 model, whose layers TensorFlow.js cannot read. Build it with Keras 2 " +
  `(the package tf_keras), save it as .h5, and ${CONVERT}`;

/** What people have saved elsewhere, by the name of a file. */
const OTHER_FORMATS: [RegExp, string][] = [
  [/\.keras$/i, KERAS_3],
  [/\.(h5|hdf5)$/i, `a Keras model in HDF5. If Keras 2 saved it, ${CONVERT}`],
  [/\.(pb|tflite)$/i, "a TensorFlow graph"],
  [/\.(pth?|ckpt|safetensors|onnx|pkl|joblib)$/i, "a model of PyTorch, ONNX or scikit-learn"],
];

/**
 * Loads a layers model that {@linkcode saveModel} or TensorFlow.js saved. A missing or damaged file
 * is refused by name.
 *
 * @example
 * ```ts
 * import { buildNetwork, loadModel, predict, saveModel } from "@confusion/lab/network";
 * import { assertEquals } from "@std/assert";
 *
 * const folder = await Deno.makeTempDir();
 * const model = buildNetwork({ featureCount: 2 });
 * await saveModel(model, folder);
 * assertEquals(predict(await loadModel(folder), [[1, 2]]), predict(model, [[1, 2]]));
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @param folder The folder that holds the model's JSON file, or the path of that file.
 * @returns The model. `model.dispose()` frees its weights.
 */
export function loadModel(folder: string): Promise<tf.LayersModel> {
  return load("loadModel", folder);
}

/** Does the work of `loadModel`, with errors in the name of the function `caller`. */
async function load(caller: string, folder: string): Promise<tf.LayersModel> {
  door(caller, () => checkFolder(folder));
  try {
    return await modelAt(await descriptionIn(folder));
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(printable(`${caller}: ${message}`), cause ? { cause } : {});
  }
}

/** The model's JSON file: the one named, or else model.json, or else the folder's only one. */
async function descriptionIn(path: string): Promise<string> {
  const listed = await files().list(path).catch((): string[] => []);
  const names = listed.length > 0 ? listed : [path];
  const jsons = names.filter((name) => /\.json$/i.test(name));
  if (listed.includes(MODEL_FILE)) return pathIn(path, MODEL_FILE);
  if (jsons.length === 1) return listed.length > 0 ? pathIn(path, jsons[0]) : path;
  for (const [pattern, kind] of OTHER_FORMATS) {
    if (names.some((name) => pattern.test(name))) throw foreign(path, kind);
  }
  if (jsons.length === 0) return pathIn(path, MODEL_FILE);
  const found = describeAll(jsons.sort());
  throw new Error(
    `${path} has no ${MODEL_FILE}, but ${found}. Give the path of the model's own file.`,
  );
}

async function modelAt(path: string): Promise<tf.LayersModel> {
  const json = parseDescription(path, await read(path));
  const specs = json.weightsManifest.flatMap((group) => group.weights);
  const { bytes, paths } = await readWeights(path, json.weightsManifest);
  let model: tf.LayersModel | undefined;
  try {
    // Unlike tf.loadLayersModel, two steps leave a model to dispose of if the weights do not fit.
    model = await tf.models.modelFromJSON(json.modelTopology as tf.serialization.ConfigDict);
    tf.tidy(() => {
      const weights = tf.io.decodeWeights(bytes, specs);
      // `includeOptimizer` adds the optimizer's state, which is no part of the model.
      for (const { name, group } of specs) if (group === "optimizer") delete weights[name];
      model!.loadWeights(weights);
    });
  } catch (error) {
    model?.dispose();
    if (isKeras3(json.modelTopology)) throw foreign(path, KERAS_3);
    throw damaged(path, `TensorFlow.js says "${(error as Error).message.split("\n")[0]}"`);
  }
  if (json.userDefinedMetadata) model.setUserDefinedMetadata(json.userDefinedMetadata);
  if (hasFiniteWeights(model)) return model;
  model.dispose();
  throw damaged(paths, "some of its weights are not finite");
}

function isKeras3(description: unknown): boolean {
  const { keras_version: version, module } = Object(description);
  return /^3\./.test(version) || /^keras/.test(module);
}

function parseDescription(path: string, bytes: Uint8Array): tf.io.ModelJSON {
  let json: tf.io.ModelJSON;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged(path, "it is not complete JSON");
  }
  const isGroup = (group: WeightGroup): boolean =>
    Array.isArray(group?.paths) && group.paths.every((file) => typeof file === "string") &&
    Array.isArray(group.weights) && group.weights.every((spec) => Array.isArray(spec?.shape));
  if (json?.format === "graph-model" || Object(json?.modelTopology).node) {
    throw foreign(path, "a graph model, which tf.loadGraphModel reads");
  }
  if (isKeras3(json)) throw foreign(path, KERAS_3);
  if (!json?.modelTopology) throw damaged(path, "it describes no layers");
  if (!Array.isArray(json.weightsManifest) || !json.weightsManifest.every(isGroup)) {
    throw damaged(path, "it has no proper list of weights");
  }
  if (lacksActivation(json.modelTopology)) {
    throw damaged(path, 'a layer has no "activation"; it may be misspelt');
  }
  return json;
}

/** TensorFlow.js always writes a dense layer's activation, yet reads a missing one as linear. */
function lacksActivation(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return false;
  const { class_name: kind, config } = Object(part);
  if (kind === "Dense" || kind === "Activation") return !config?.activation;
  return Object.values(part).some(lacksActivation);
}

/** The contents of all the weights files, and their paths for a message. */
async function readWeights(
  modelPath: string,
  groups: WeightGroup[],
): Promise<{ bytes: ArrayBuffer; paths: string }> {
  const folder = modelPath.replace(/[^\\/]*$/, "");
  // TensorFlow.js names a downloaded model's weights "./model.weights.bin".
  const names = groups.flatMap(({ paths }) => paths).map((name) => name.replace(/^(?:\.?\/)+/, ""));
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (const name of names) {
    const path = folder + name;
    if (/[\\/]|^\.*$/.test(name)) {
      throw damaged(modelPath, `it names ${path}, which is outside its folder`);
    }
    const part = await read(path);
    if (hasChecksum(name) && await weightsFileName(part) !== name) {
      throw damaged(path, "its contents have changed since it was saved");
    }
    parts.push(part);
  }

  const paths = names.map((name) => folder + name).join(" + ");
  // Given the parts, decodeWeights reads zeros if the last is longer than the others.
  const bytes = await new Blob(parts).arrayBuffer(), found = bytes.byteLength;
  const needed = sumOf(groups.flatMap(({ weights }) => weights), byteLength);
  if (found === needed) return { bytes, paths };
  const reason = `${modelPath} lists ${needed} bytes of weights, but ${paths} holds ${found}`;
  throw damaged(names.every(hasChecksum) ? modelPath : paths, reason);
}

function byteLength({ shape, dtype, quantization }: tf.io.WeightsManifestEntry): number {
  const sizes: Record<string, number> = { bool: 1, uint8: 1, uint16: 2, float16: 2 };
  return shape.reduce((bytes, length) => bytes * length, sizes[quantization?.dtype ?? dtype] ?? 4);
}

async function read(path: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await files().read(path);
  } catch (cause) {
    const reason = cause instanceof FileError ? cause.reason : (cause as Error).message;
    const remedy = "Name the folder that was given to saveModel, and keep its files together.";
    throw new Error(`cannot read ${path}: ${reason}. ${remedy}`, { cause });
  }
}

function damaged(path: string, reason: string): Error {
  const remedy = "Restore it from a copy, or train and save the model again.";
  return new Error(`${path} is damaged: ${reason}. ${remedy}`);
}

function foreign(path: string, kind: string): Error {
  return new Error(
    `${path} is ${kind}. Only a TensorFlow.js layers model can be loaded. ` +
      "To evaluate any other model, save its predictions in a file, and use readPredictions.",
  );
}

/** A classifier's answers, in the order of the records. */
export interface Classified {
  /** The likeliest class of each record, by name. */
  predicted: Label[];
  /** A row for each record, and a column for each of the classifier's `labels`. */
  probabilities: number[][];
}

/** A model with its encoder. */
export interface Classifier {
  /** The classes, in the order of the columns of `probabilities`. */
  labels: Label[];
  /** The columns that it needs, and how they are scaled. */
  encoder: Encoder;
  /** The network. `model.dispose()` frees its weights. */
  model: tf.LayersModel;
  /** Answers raw records. Columns that it does not need are passed over. */
  predict(rows: Rows): Classified;
}

/**
 * Loads a model that was saved with its encoder, to answer raw records with class names. A missing
 * column, a gap or an unseen category is refused with its row.
 *
 * @example
 * ```ts
 * import { trainingSet } from "@confusion/lab/data";
 * import { loadClassifier, saveModel, train } from "@confusion/lab/network";
 * import { assertEquals } from "@std/assert";
 *
 * const pets = [3, 4, 5, 20, 25, 30].map((kg) => ({ kg, pet: kg < 10 ? "cat" : "dog" }));
 * const split = trainingSet(pets, { target: "pet", features: ["kg"] });
 * const { model } = await train(split.train);
 * const folder = await Deno.makeTempDir();
 * await saveModel(model, folder, { encoder: split.encoder });
 *
 * const classifier = await loadClassifier(folder);
 * assertEquals(classifier.predict([{ kg: 28 }, { kg: 2 }]).predicted, ["dog", "cat"]);
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @param folder The folder that was given to `saveModel`, or the path of its `model.json`.
 * @returns The classifier.
 */
export async function loadClassifier(folder: string): Promise<Classifier> {
  const model = await load("loadClassifier", folder);
  try {
    const encoder = encoderIn(model, printable(folder)), labels = [...encoder.labels];
    return { labels, encoder, model, predict: (rows) => classified(model, encoder, rows) };
  } catch (error) {
    model.dispose();
    throw error;
  }
}

function encoderIn(model: tf.LayersModel, folder: string): Encoder {
  const stored = storedIn(model), start = `loadClassifier: the model in ${folder}`;
  if (!stored) {
    throw new Error(
      `${start} was saved without an encoder, so it does not know its columns, scaling or class ` +
        "names. Make the split that it was trained on again, and save it with " +
        "saveModel(await loadModel(folder), folder, { encoder: split.encoder }). For rows that " +
        "are encoded already, use loadModel.",
    );
  }
  if (stored.version > FORMAT_VERSION) {
    throw new Error(`${start} was saved by a later version of Confusion Lab. Update this one.`);
  }
  const fault = door("loadClassifier", () => misfit(model, stored.encoder));
  if (!fault) return stored.encoder;
  throw new Error(`${start} is damaged: ${fault}. Restore it from a copy, or save it again.`);
}

function classified(model: tf.LayersModel, encoder: Encoder, rows: Rows): Classified {
  const features = recordsIn("predict", rows).map((record, row) => {
    const place = (): string => `predict: ${placeIn(rows, row)}`;
    refuseMarks(encoder, record, place);
    return encodeRecord(encoder, record, place);
  });
  const probabilities = predictProbabilities(model, features);
  return { predicted: likeliest(probabilities, encoder.labels), probabilities };
}
