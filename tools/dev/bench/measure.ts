// Runs a contestant, each time in a process of its own, and finds the Python that holds the peers.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { runLogged } from "../../jupyter/host.ts";
import { outputOf, ROOT, runProgram, ToolError, typedPath } from "../../project.ts";
import { BENCH_HOME, type Input, writeArrays } from "./inputs.ts";

/** Finds the answer in what a command prints. */
export type Read = (output: string) => number[];

/** How one contestant is run. */
export interface Runs {
  isPython?: boolean;
  /** A command and its flags, which is timed from outside. Or a task, which times itself. */
  words: string;
  /** Only of a command. */
  read?: Read;
  processes: number;
}

export interface Measured {
  /** The time of the fastest run, which is the one least disturbed by other programs. */
  milliseconds: number;
  /** The most memory that the process held, runtime and inputs included. NaN if unknown. */
  peakMegabytes: number;
  answer: number[];
}

const [TASKS, PEERS] = ["tasks.ts", "peers.py"].map((file) => join(import.meta.dirname!, file));
const DENO_RUN = ["deno", "run", "-A", `--preload=${import.meta.resolve("./print_peak.ts")}`];

export async function measure(runs: Runs, files: Input[] = [], python = ""): Promise<Measured> {
  const { isPython, words, read, processes } = runs;
  if (!read) writeArrays();
  const args = words.split(" ").toSpliced(1, 0, ...files.map((file) => file()));
  // Our command is timed as users start it, through `deno task`. That cannot preload, so an untimed
  // run of the same command gives the memory.
  const ours = read ? ["deno", "task", "--quiet"] : [...DENO_RUN, TASKS];
  const probes = read && !isPython ? [await run([...DENO_RUN, "lib/cli/main.ts", ...args])] : [];
  const program = isPython ? [python, PEERS] : ours;
  const samples: Measured[] = [];
  while (samples.length < processes) samples.push(await run([...program, ...args]));
  const peaks = (probes.length > 0 ? probes : samples).map((one) => one.peakMegabytes);
  return {
    milliseconds: Math.min(...samples.map((one) => one.milliseconds)),
    peakMegabytes: Math.max(...peaks),
    answer: samples[0].answer,
  };

  async function run(argv: string[]): Promise<Measured> {
    const start = performance.now();
    const { success, stdout, stderr } = await runProgram(argv, { cwd: ROOT });
    const milliseconds = performance.now() - start;
    if (!success) throw new ToolError(`${argv.join(" ")} failed:\n${stderr}`);
    const peakMegabytes = Number(stderr.match(/^peak KiB: (\d+)/m)?.[1]) * 1024 / 1e6;
    return { peakMegabytes, ...read ? { milliseconds, answer: read(stdout) } : JSON.parse(stdout) };
  }
}

const PACKAGES = ["pytorch=*=cpu*", "torchmetrics", "scikit-learn", "pandas"];
const ADVICE = "Name a Python that has torch, torchmetrics, scikit-learn and pandas with " +
  "--python PATH, or leave those peers out with --no-python.";

/** The Python that the user named, or else our own, with the peers' versions in words. */
export async function findPython(named?: string): Promise<{ path: string; versions: string }> {
  const name = named ?? await installPython();
  const path = basename(name) === name ? name : typedPath(name);
  const versions = await outputOf([path, PEERS, "versions"]).catch(({ message }) => {
    throw new ToolError(`${path} cannot run the peers: ${message.split("\n").at(-1)}\n${ADVICE}`);
  });
  return { path, versions: versions.trim() };
}

async function installPython(): Promise<string> {
  const prefix = join(BENCH_HOME, "python");
  // An install that was stopped half way has a Python, but not this file.
  const finished = join(prefix, "finished");
  if (!existsSync(finished)) {
    console.error(`Installing the peers from conda-forge into ${prefix}. This is done once.`);
    const create = ["micromamba", "create", "-y", "-p", prefix];
    const argv = [...create, "--override-channels", "-c", "conda-forge", ...PACKAGES];
    if (!await runLogged({ argv }, join(BENCH_HOME, "install.log"), console.error)) {
      throw new ToolError(`micromamba is missing, or could not install the peers.\n${ADVICE}`);
    }
    await Deno.writeTextFile(finished, "");
  }
  return join(prefix, Deno.build.os === "windows" ? "python.exe" : "bin/python");
}
