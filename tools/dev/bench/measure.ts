import { join } from "node:path";
import { ROOT, runProgram, ToolError } from "../../project.ts";
import type { Runs } from "./types.ts";

export interface Measured {
  /** The time of the fastest run, which is the one least disturbed by other programs. */
  milliseconds: number;
  /** The most memory that the process held, runtime and inputs included. NaN if unknown. */
  peakMegabytes: number;
  answer: number[];
}

const here = (file: string): string => join(import.meta.dirname!, file);
const DENO_RUN = ["deno", "run", "-A", `--preload=${import.meta.resolve("./print_peak.ts")}`];

export async function measure(runs: Runs, python?: string): Promise<Measured> {
  const isOurs = runs.language === "deno";
  const samples: Measured[] = [];
  if ("task" in runs) {
    const program = isOurs ? [...DENO_RUN, here("tasks.ts")] : [python!, here("peers.py"), "time"];
    for (let i = 0; i < runs.processes; i++) {
      const { output, peakMegabytes } = await run([...program, runs.task, String(runs.calls)]);
      samples.push({ ...JSON.parse(output), peakMegabytes });
    }
  } else {
    // Ours is timed as users start it, through `deno task`. That cannot preload, so an untimed
    // run of the same command gives the memory.
    const probe = isOurs ? await run([...DENO_RUN, "lib/cli/main.ts", ...runs.command]) : undefined;
    const program = isOurs ? ["deno", "task", "--quiet"] : [python!, here("peers.py")];
    for (let i = 0; i < runs.processes; i++) {
      const { output, milliseconds, peakMegabytes } = await run([...program, ...runs.command]);
      const peak = probe?.peakMegabytes ?? peakMegabytes;
      samples.push({ milliseconds, peakMegabytes: peak, answer: runs.read(output) });
    }
  }
  return {
    milliseconds: Math.min(...samples.map((sample) => sample.milliseconds)),
    peakMegabytes: Math.max(...samples.map((sample) => sample.peakMegabytes)),
    answer: samples[0].answer,
  };
}

async function run(argv: string[]): Promise<Omit<Measured, "answer"> & { output: string }> {
  const start = performance.now();
  const { success, stdout, stderr } = await runProgram(argv, { cwd: ROOT });
  const milliseconds = performance.now() - start;
  if (!success) throw new ToolError(`${argv.join(" ")} failed:\n${stderr}`);
  const peakMegabytes = Number(stderr.match(/^peak KiB: (\d+)/m)?.[1]) * 1024 / 1e6;
  return { output: stdout, milliseconds, peakMegabytes };
}
