// A saved model is a folder with model.json and the weights file that it names. That name holds a
// checksum of the weights. So a new save never writes over the weights that the old model.json
// needs, and a load can tell whether a single bit has changed.
import { describe } from "../metrics/mod.ts";

export const MODEL_FILE = "model.json";

/** The path of a file in a folder. Windows takes a forward slash too. */
export function pathIn(folder: string, name: string): string {
  return /(?:^|[\\/])$/.test(folder) ? folder + name : `${folder}/${name}`;
}

export async function weightsFileName(bytes: Uint8Array): Promise<string> {
  return `weights-${await checksum(bytes)}.bin`;
}

export async function checksum(bytes: Uint8Array): Promise<string> {
  // A page served over plain http has no crypto.subtle.
  const { sha256 } = await import("@noble/hashes/sha2.js");
  const digest = sha256(bytes).subarray(0, 8);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function hasChecksum(fileName: string): boolean {
  return /^weights-[0-9a-f]{16}\.bin$/.test(fileName);
}

export function checkFolder(fn: string, folder: unknown): void {
  if (typeof folder !== "string" || folder === "") {
    throw new TypeError(
      `${fn}: the folder must be a path, such as "models/people", but is ${describe(folder)}.`,
    );
  }
}
