import { fileURLToPath } from "node:url";
import { ROOT, runProgram, ToolError } from "../project.ts";
import { SIGNATURE } from "./shell.ts";
import { SHARED_SCRIPTS } from "./start_worker.ts";

/** Processes that start together race to install the bundler, so the first runs alone. */
let first: Promise<string> | undefined;

/** Packages that support/parsers.ts brings, and parts of others that the site never runs. */
const LEFT_OUT = ["acorn", "sucrase", "@tensorflow/tfjs-backend-webgl", "cssomnom/parse"];
const REQUIRE = "const require = (name) => self.confusionPackages?.[name] ?? {};";

/** Where a script runs, if not in the page alone. */
export interface Use {
  /** In Workers, whose source it puts in this global: a page on disk starts them from a Blob. */
  as?: string;
  /** In the page and in its Workers. */
  isShared?: boolean;
}

/** An entry and all that it imports, as one classic script: a page on disk can load no module. */
export async function bundle(entry: URL, { as, isShared }: Use = {}): Promise<string> {
  await fetchBundler();
  const script = await runBundler(entry, isShared ? [] : LEFT_OUT);
  const whole = `function () { ${isShared ? "" : REQUIRE}\n${script}}`;
  const code = as
    ? `globalThis.${as} = ${JSON.stringify(`(${whole})();`)};`
    : isShared
    ? `{ const run = ${whole};\nrun(); (self.${SHARED_SCRIPTS} ??= []).push(run); }`
    : `(${whole})();`;
  return `/* ${SIGNATURE} */\nif (self.confusionMayRun) ${code}\n`; // see support/gate.js
}

async function runBundler(entry: URL, leftOut: string[] = []): Promise<string> {
  const flags = ["--quiet", "--platform=browser", "--format=iife", "--minify", "--keep-names"];
  const external = leftOut.map((name) => `--external=${name}`);
  const argv = ["deno", "bundle", ...external, ...flags, fileURLToPath(entry)];
  const { success, stdout: script, stderr: complaint } = await runProgram(argv, { cwd: ROOT });
  if (!success) {
    throw new ToolError(
      `Cannot bundle the site's scripts. The first build needs the network, to fetch Deno's ` +
        `bundler and the packages.\n${complaint.trim()}`,
    );
  }
  return script;
}

/** Makes Deno fetch its bundler, so that the site can be built offline. No lesson needs it. */
export async function fetchBundler(): Promise<void> {
  await (first ??= runBundler(new URL("shell.ts", import.meta.url))).catch(() => {});
}
