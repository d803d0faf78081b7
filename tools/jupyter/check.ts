import { stripVTControlCharacters } from "node:util";
import { errorIn } from "../notebooks/notebook.ts";
import { ROOT, runProgram, ToolError } from "../project.ts";
import { startKernel } from "./kernel.ts";
import { fetchPackages, prepareJupyter } from "./prepare.ts";
import { startServer } from "./server.ts";

const RETRY = "Run `deno clean`, then this check again, on a network that reaches npm.";

/** What to do when polars' native code does not load on this system. */
export function polarsAdvice({ os, arch }: { os: string; arch: string }): string {
  if (os !== "windows") {
    return `polars may have no build for this system, or its download was interrupted. ${RETRY}`;
  }
  return arch === "aarch64"
    ? "polars has no build for Windows on Arm. To have it, use the x64 build of Deno, or WSL."
    : "polars needs the Visual C++ runtime: https://aka.ms/vs/17/release/vc_redist.x64.exe\n" +
      `If you have that, its download may have been interrupted. ${RETRY}`;
}

/** Cells that put each part of the stack to work, and throw if it does not. */
const TRIALS = [
  {
    part: "The library",
    advice: "Restore the project's files, or clone it again.",
    code: `const lab = await import("@confusion/lab");
      const cm = lab.confusionMatrix({ actual: [0, 0, 1, 1], predicted: [0, 1, 1, 1] });
      if (lab.accuracy(cm) !== 0.75) throw new Error("3 of 4 is not 0.75");`,
  },
  {
    part: "TensorFlow.js",
    advice: RETRY,
    code: `const network = await import("@confusion/lab/network");
      await network.train({ features: [[0], [1]], targets: [0, 1] }, { epochs: 1 });`,
  },
  {
    part: "Observable Plot",
    advice: RETRY,
    code: `const display = await import("@confusion/lab/display");
      await display.render(lab.rocCurve({ actual: [0, 1], scores: [0.2, 0.8], positive: 1 }));`,
  },
  {
    part: "Reading a data file",
    advice: `Restore the project's data folder. If it is whole: ${RETRY}`,
    code: `const data = await import("@confusion/lab/data");
      const people = await data.loadPeople("../data/people_test.txt");`,
  },
];

/** Rehearses a lesson, and prints one line for the instructor. Details go to stderr. */
export async function check(): Promise<boolean> {
  const system = `Deno ${Deno.version.deno}, ${Deno.build.os} ${Deno.build.arch}`;
  try {
    const { jupyter, polarsFault } = await rehearse();
    const lacks = "lacks polars, so one cell each in lessons 01 and 06 will fail. The rest works";
    const isReady = polarsFault === undefined;
    if (!isReady) console.error(`\n${polarsFault}\n${polarsAdvice(Deno.build)}\n`);
    console.log(`Confusion Lab ${isReady ? "is ready" : lacks}: ${jupyter}, ${system}.`);
    return isReady;
  } catch (error) {
    const { message } = error as Error;
    console.error(`\n${message}\n`);
    console.log(`Confusion Lab is NOT ready (${system}): ${message.split("\n")[0]}`);
    return false;
  }
}

async function rehearse(): Promise<{ jupyter: string; polarsFault?: string }> {
  if (!await fetchPackages()) {
    throw new ToolError("The packages could not be fetched from npm.\nCheck the network or proxy.");
  }
  // Deno fetches its bundler at the first use, and the site must be built offline too.
  await runProgram(["deno", "bundle", "--quiet", "lib/text/format.ts"], { cwd: ROOT });
  const jupyter = await prepareJupyter();
  console.error("Running cells on the Deno kernel...");
  await using server = await startServer(jupyter);
  await server.request("GET", "/lab"); // fails if JupyterLab came without its page
  await using kernel = await startKernel(server, "notebooks");

  async function faultOf(code: string): Promise<string | undefined> {
    const error = errorIn(await kernel.run(code));
    return error && stripVTControlCharacters(error.evalue ?? "").split("\n")[0];
  }

  for (const { part, advice, code } of TRIALS) {
    const fault = await faultOf(code);
    if (fault === undefined) continue;
    throw new ToolError(`${part} failed in the kernel: ${fault}\n${advice}`);
  }
  const polarsFault = await faultOf("people.frame.height;");
  return { jupyter: `JupyterLab ${jupyter.version} (${jupyter.origin})`, polarsFault };
}
