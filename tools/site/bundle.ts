// The site's scripts. A page on disk can load no module, so each is one classic script.
import { fileURLToPath } from "node:url";
import { ROOT, runProgram, ToolError } from "../project.ts";
import { signed } from "./shell.ts";
import { SHARED_SCRIPTS, WORKER_SCRIPT } from "./start_worker.ts";

/** Packages that support/parsers.ts brings, and parts of others that the site never runs. */
const LEFT_OUT = [
  "acorn",
  "eslint-scope",
  "sucrase",
  "@tensorflow/tfjs-backend-webgl",
  "cssomnom/parse",
];
const REQUIRE = "const require = (name) => self.confusionPackages?.[name] ?? {};";

/** Where a script can run, and the statement that runs it there, given the source of a function. */
const PLACES = {
  page: (run: string) => `(${run})();`,
  // A page on disk starts its Workers from a Blob of this text.
  worker: (run: string) => `globalThis.${WORKER_SCRIPT.as} = ${JSON.stringify(`(${run})();`)};`,
  both: (run: string) =>
    `{ const run = ${run};\nrun(); (self.${SHARED_SCRIPTS} ??= []).push(run); }`,
};

/** An entry, by its path from this folder, and where it runs if not in the page alone. */
export type Script = [entry: string, place?: keyof typeof PLACES];

/** An entry and all that it imports. Call `fetchBundler` first, or several would race to fetch it. */
export async function bundle([entry, place = "page"]: Script): Promise<string> {
  const [leftOut, require] = place === "both" ? [[], ""] : [LEFT_OUT, REQUIRE];
  const flags = ["--quiet", "--platform=browser", "--format=iife", "--minify", "--keep-names"];
  const external = leftOut.map((name) => `--external=${name}`);
  const path = fileURLToPath(new URL(entry, import.meta.url));
  const made = await runProgram(["deno", "bundle", ...external, ...flags, path], { cwd: ROOT });
  if (!made.success) {
    throw new ToolError(
      `Cannot bundle the site's scripts. The first build needs the network, to fetch Deno's ` +
        `bundler and the packages.\n${made.stderr.trim()}`,
    );
  }
  const code = PLACES[place](`function () { ${require}\n${made.stdout}}`);
  return signed(`if (self.confusionMayRun) ${code}\n`); // see support/gate.js
}

/** Makes Deno fetch its bundler, so that the site can be built offline. No lesson needs it. */
export async function fetchBundler(): Promise<void> {
  await bundle(["shell.ts"]).catch(() => {});
}
