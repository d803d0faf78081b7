import type { Encoder } from "../dataset/encoder.ts";
import { files, writeFile } from "../host/files.ts";
import { BadValue, checkNamed, door } from "../metrics/checks/door.ts";
import { printable } from "../text/format.ts";
import { tf } from "./_tensorflow.ts";
import { checkModel, hasFiniteWeights } from "./checks.ts";
import {
  checkFolder,
  checksum,
  FORMAT_VERSION,
  hasChecksum,
  misfit,
  MODEL_FILE,
  pathIn,
  storedIn,
  trainedWith,
  weightsFileName,
} from "./model_files.ts";

/** Options of {@linkcode saveModel}. */
export interface SaveOptions {
  /** What `loadClassifier` needs. By default, that of the split that the model was trained on. */
  encoder?: Encoder;
  /** Copies a different model that is in the folder into `<folder>_earlier` before replacing it. */
  keepEarlier?: boolean;
}

/**
 * Saves a model in TensorFlow.js's own format: `model.json` and a file of weights. It replaces a
 * model saved in that folder before; if the save fails, that model stays whole.
 *
 * @example
 * ```ts
 * import { buildNetwork, saveModel } from "@confusion/lab/network";
 * import { assert } from "@std/assert";
 *
 * const folder = await Deno.makeTempDir();
 * await saveModel(buildNetwork(), folder);
 * assert((await Deno.stat(`${folder}/model.json`)).isFile);
 * await Deno.remove(folder, { recursive: true });
 * ```
 *
 * @param model The model to save.
 * @param folder Where to put the two files. It is made if it does not exist.
 * @param options The encoder to keep with it, and whether to keep the model that it replaces.
 * @returns As `earlier`, the folder to which `keepEarlier` copied a model, if it did.
 */
export async function saveModel(
  model: tf.LayersModel,
  folder: string,
  options: SaveOptions = {},
): Promise<{ earlier?: string }> {
  const encoder = door("saveModel", () => {
    checkModel(model);
    checkFolder(folder);
    checkNamed(options, ["encoder", "keepEarlier"]);
    const { encoder = trainedWith.get(model) ?? storedIn(model)?.encoder } = options;
    if (encoder !== undefined) checkEncoder(model, encoder);
    if (hasFiniteWeights(model)) return encoder;
    throw new BadValue(
      "some of the model's weights are not finite, so nothing was saved. " +
        "Train a new model with a lower learningRate.",
    );
  });
  const { weightData, weightSpecs, ...description } = await artifactsOf(model);
  const weights = new Uint8Array(tf.io.CompositeArrayBuffer.join(weightData));
  const weightsFile = await weightsFileName(weights);
  if (encoder) {
    const confusionLab = { version: FORMAT_VERSION, encoder };
    description.userDefinedMetadata = { ...description.userDefinedMetadata, confusionLab };
  }
  const weightsManifest = [{ paths: [weightsFile], weights: weightSpecs }];
  const text = JSON.stringify({ ...description, weightsManifest });

  const old = await savedIn(folder);
  try {
    const isOther = old && withoutSerial(old.text) !== withoutSerial(text);
    const earlier = options.keepEarlier && isOther ? await keep(folder, old) : undefined;
    await write(folder, { text, weights: new Map([[weightsFile, weights]]) });
    for (const [name, bytes] of old?.weights ?? []) await tidy(folder, name, bytes);
    return { earlier };
  } catch (cause) {
    await tidy(folder, weightsFile, weights);
    throw new Error(
      printable(`saveModel: cannot save in ${folder}: ${(cause as Error).message}. `) +
        "Any model saved there before is unchanged. Choose a folder that you can write to.",
      { cause },
    );
  }
}

/** With another split's encoder, a model would answer new rows wrongly, and look sure. */
function checkEncoder(model: tf.LayersModel, encoder: Encoder): void {
  const learned = trainedWith.get(model);
  // The names of the columns may change, and the order of keys.
  const essence = ({ labels, features }: Encoder): string =>
    JSON.stringify([labels, features], ["categories", "mean", "deviation"]);
  const fault = misfit(model, encoder) ??
    (learned && essence(learned) !== essence(encoder) && "the model was trained on another split");
  if (!fault) return;
  throw new BadValue(
    `${fault}, so nothing was saved. Give { encoder: split.encoder } of the split that ` +
      "it was trained on, or train it again.",
  );
}

async function artifactsOf(model: tf.LayersModel): Promise<tf.io.ModelArtifacts> {
  let captured!: tf.io.ModelArtifacts;
  await model.save(tf.io.withSaveHandler((artifacts) => {
    captured = artifacts;
    return Promise.resolve({ modelArtifactsInfo: tf.io.getModelArtifactsInfoForJSON(artifacts) });
  }));
  return captured;
}

/** A saved model: the text of model.json, and the weights files by name. */
interface Saved {
  text: string;
  weights: Map<string, Uint8Array>;
}

/** The model now in the folder, as far as it can be read. */
async function savedIn(folder: string): Promise<Saved | undefined> {
  const json = await contentsOf(folder, MODEL_FILE);
  if (!json) return undefined;
  const saved: Saved = { text: new TextDecoder().decode(json), weights: new Map() };
  for (const [, name] of saved.text.matchAll(/"(?:\.\/)?([^"\\/]+(?:\.bin|shard\d+of\d+))"/g)) {
    const bytes = await contentsOf(folder, name);
    if (bytes) saved.weights.set(name, bytes);
  }
  return saved;
}

/** The old model is whole until model.json is renamed into place, and the new one from then on. */
async function write(folder: string, { text, weights }: Saved): Promise<void> {
  await files().makeFolder(folder);
  for (const [name, bytes] of weights) await writeFile(pathIn(folder, name), bytes);
  await writeFile(pathIn(folder, MODEL_FILE), text);
  // Another save may have tidied them away in between.
  for (const [name, bytes] of weights) {
    if (!await contentsOf(folder, name)) await writeFile(pathIn(folder, name), bytes);
  }
}

/** Copies a model to a folder beside its own. The name follows its contents, so none is kept twice. */
async function keep(folder: string, saved: Saved): Promise<string> {
  const description = new TextEncoder().encode(withoutSerial(saved.text));
  const sum = await checksum(description, ...saved.weights.values());
  const copy = `${folder.replace(/[\\/]+$/, "")}_earlier/${sum.slice(0, 8)}`;
  await write(copy, saved);
  return copy;
}

/**
 * Removes a weights file of ours that model.json does not name. There is no lock, as a crash would
 * leave it behind: if another save names the file meanwhile, either that save or this puts it back.
 */
async function tidy(folder: string, name: string, bytes: Uint8Array): Promise<void> {
  const isNamed = async (): Promise<boolean> =>
    new TextDecoder().decode(await contentsOf(folder, MODEL_FILE)).includes(name);
  if (!hasChecksum(name) || await isNamed()) return;
  // A file left behind harms nothing, so a failure here is not worth an error.
  await files().remove(pathIn(folder, name)).catch(() => {});
  if (await isNamed()) await writeFile(pathIn(folder, name), bytes);
}

/** TensorFlow.js numbers the models of a process, which does not make two of them different. */
function withoutSerial(text: string): string {
  return text.replace(/"sequential_\d+"/g, "");
}

function contentsOf(folder: string, name: string): Promise<Uint8Array | undefined> {
  return files().read(pathIn(folder, name)).catch(() => undefined);
}
