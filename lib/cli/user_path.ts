import { readlinkSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

/** A path as the user meant it. `deno task` runs in the project's folder, not in the user's. */
export function userPath(path: string): string {
  const folder = userFolder();
  return folder === undefined || folder === process.cwd() || /^\w{2,}:\/\//.test(path)
    ? path
    : resolve(folder, path);
}

function userFolder(): string | undefined {
  // Only our tasks set this. Anywhere else INIT_CWD is left over from npm or another parent.
  if (process.env.CONFUSION_TASK === undefined) return undefined;
  try {
    // `deno task` keeps an INIT_CWD that it inherits, however stale. Linux can say where it runs.
    return readlinkSync(`/proc/${process.ppid}/cwd`);
  } catch {
    return process.env.INIT_CWD;
  }
}
