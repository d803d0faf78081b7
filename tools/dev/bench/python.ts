// Finds or installs the Python that holds the peers.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { runProgram, ToolError, typedPath } from "../../project.ts";
import { BENCH_HOME } from "./inputs.ts";

const PACKAGES = ["pytorch=*=cpu*", "torchmetrics", "scikit-learn", "pandas"];
const ADVICE = "Name a Python that has torch, torchmetrics, scikit-learn and pandas with " +
  "--python PATH, or leave those peers out with --no-python.";

export interface Python {
  path: string;
  /** The peers' versions, in words. */
  versions: string;
}

export async function findPython(named?: string): Promise<Python> {
  const path = named === undefined
    ? await install()
    : basename(named) === named
    ? named
    : typedPath(named);
  const argv = [path, join(import.meta.dirname!, "peers.py"), "versions"];
  const { success, stdout, stderr } = await runProgram(argv)
    .catch((error) => ({ success: false, stdout: "", stderr: error.message }));
  if (success) return { path, versions: stdout.trim() };
  const reason = stderr.trim().split("\n").at(-1);
  throw new ToolError(`${path} cannot run the peers: ${reason}\n${ADVICE}`);
}

async function install(): Promise<string> {
  const prefix = join(BENCH_HOME, "python");
  const path = join(prefix, Deno.build.os === "windows" ? "python.exe" : "bin/python");
  // An install that was stopped half way has a Python, but not this file.
  const finished = join(prefix, "finished");
  if (existsSync(finished)) return path;

  console.error(`Installing the peers from conda-forge into ${prefix}. This is done once.`);
  const args = ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge"];
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command("micromamba", { args: [...args, ...PACKAGES], stdout: "piped" })
      .spawn();
  } catch {
    throw new ToolError(`micromamba is not on the PATH. Install it, or do without:\n${ADVICE}`);
  }
  await child.stdout.pipeTo(Deno.stderr.writable, { preventClose: true });
  if (!(await child.status).success) {
    throw new ToolError(`micromamba could not install the peers.\n${ADVICE}`);
  }
  await Deno.writeTextFile(finished, "");
  return path;
}
