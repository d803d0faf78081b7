// The user's machine as the launcher sees it. Tests put other systems in its place.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { cannotWrite, LAB_HOME, outputOf } from "../project.ts";

/** A program, its arguments and what it needs in its environment. */
export interface Invocation {
  argv: string[];
  env?: Record<string, string>;
}

export type Host = typeof thisHost;

const MINUTE_MS = 60_000;

export const thisHost = {
  os: Deno.build.os,
  /** Where our own JupyterLab goes. */
  home: LAB_HOME,
  env: (name: string): string | undefined => Deno.env.get(name),
  /** What a program prints, or undefined if it is absent, fails or hangs. */
  ask: ({ argv, env }: Invocation): Promise<string | undefined> =>
    outputOf(argv, { env, signal: AbortSignal.timeout(MINUTE_MS) })
      .then((text) => text.trim(), () => undefined),
  run: (installer: Invocation): Promise<boolean> =>
    runLogged(installer, join(LAB_HOME, "install.log"), console.error),
  remove: (folder: string): Promise<void> => rm(folder, { recursive: true, force: true }),
  // stdout is kept for the one line of `--check`.
  say: (message: string): void => console.error(message),
};

/**
 * Runs an installer with all that it prints added to `log`, and says whether it succeeded. The
 * user sees a line a minute, and the end of the log if it fails.
 */
export async function runLogged(
  { argv, env }: Invocation,
  log: string,
  say: (message: string) => void,
): Promise<boolean> {
  const file = openLog(log);
  writeSync(file, `\n$ ${argv.join(" ")}\n`);
  const start = fstatSync(file).size;
  let minutes = 0;
  const timer = setInterval(() => say(`  still working, ${++minutes} min`), MINUTE_MS);
  const child = spawn(argv[0], argv.slice(1), {
    env: { ...Deno.env.toObject(), ...env },
    stdio: ["ignore", file, file],
  });
  await once(child, "close").catch((error) => writeSync(file, `${error.message}\n`));
  clearInterval(timer);
  closeSync(file);
  if (child.exitCode === 0) return true;

  const end = lastLines(readFileSync(log).subarray(start).toString());
  say([...end.map((line) => `  | ${line}`), `The whole log is in ${log}`].join("\n"));
  return false;
}

function openLog(log: string): number {
  try {
    mkdirSync(dirname(log), { recursive: true });
    return openSync(log, "a");
  } catch (error) {
    throw cannotWrite(dirname(log), error as Error);
  }
}

/** As much of a failed program's log as the user is shown. */
export function lastLines(log: string): string[] {
  return stripVTControlCharacters(log).split(/[\r\n]+/).filter((line) => line.trim()).slice(-15);
}
