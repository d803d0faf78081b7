// A saved model is a folder with model.json and the weights file that it names. That name holds a
// checksum of the weights. So a new save never writes over the weights that the old model.json
// needs, and a load can tell whether a single bit has changed.
import { type Encoder, featureNamesOf, isEncoder } from "../dataset/encoder.ts";
import { BadType } from "../metrics/checks/door.ts";
import { describe } from "../text/format.ts";
import type { tf } from "./_tensorflow.ts";
import { shapeOf } from "./checks.ts";

export const MODEL_FILE = "model.json";

/** The path of a file in a folder. Windows takes a forward slash too. */
export function pathIn(folder: string, name: string): string {
  return /(?:^|[\\/])$/.test(folder) ? folder + name : `${folder}/${name}`;
}

export async function weightsFileName(bytes: Uint8Array): Promise<string> {
  return `weights-${await checksum(bytes)}.bin`;
}

export async function checksum(...parts: Uint8Array[]): Promise<string> {
  // A page served over plain http has no crypto.subtle.
  const { sha256 } = await import("@noble/hashes/sha2.js");
  const digest = parts.reduce((hash, part) => hash.update(part), sha256.create()).digest();
  return Array.from(digest.subarray(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function hasChecksum(fileName: string): boolean {
  return /^weights-[0-9a-f]{16}\.bin$/.test(fileName);
}

export function checkFolder(folder: unknown): void {
  if (typeof folder === "string" && folder !== "") return;
  throw new BadType(
    `the folder must be a path, such as "models/people", but is ${describe(folder)}.`,
  );
}

// Format 2 of a saved model. Format 1 is TensorFlow.js's own, and format 2 adds the encoder to the
// place that it keeps for such things. So the encoder and the weights are replaced in one step.

export const FORMAT_VERSION = 2;

/** What we keep in `userDefinedMetadata`, beside anything of the user's. */
export interface Metadata {
  confusionLab?: { version: number; encoder: Encoder };
}

/** The encoder of the rows that a model was last trained on, if `trainingSet` made them. */
export const trainedWith: WeakMap<tf.LayersModel, Encoder | undefined> = new WeakMap();

export function storedIn(model: tf.LayersModel): Metadata["confusionLab"] {
  return (model.getUserDefinedMetadata() as Metadata | undefined)?.confusionLab;
}

/** Why an encoder cannot belong to this model, if it cannot. */
export function misfit(model: tf.LayersModel, encoder: unknown): string | undefined {
  if (!isEncoder(encoder)) return "the encoder is not what trainingSet gives as split.encoder";
  const { featureCount, classCount } = shapeOf(model);
  const width = featureNamesOf(encoder).length, classes = encoder.labels.length;
  if (width === featureCount && classes === classCount) return undefined;
  return `the encoder has ${width} features and ${classes} classes, but the model has ` +
    `${featureCount} and ${classCount}`;
}
