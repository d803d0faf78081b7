import { fileURLToPath } from "node:url";
import { ROOT, runProgram, ToolError } from "../project.ts";
import { SIGNATURE } from "./shell.ts";

/** Processes that start together race to install the bundler, so the first runs alone. */
let first: Promise<string> | undefined;

/**
 * An entry and all that it imports, as one classic script: a page on disk can load no module. With
 * `as`, the script only puts its source in that global, since such a page can start a Worker from
 * a Blob but not from a file.
 */
export async function bundle(entry: URL, options: { as?: string } = {}): Promise<string> {
  await fetchBundler();
  const script = await runBundler(entry);
  const code = options.as ? `globalThis.${options.as} = ${JSON.stringify(script)};\n` : script;
  return `/* ${SIGNATURE} */\n${code}`;
}

async function runBundler(entry: URL): Promise<string> {
  const flags = ["--quiet", "--platform=browser", "--format=iife", "--minify", "--keep-names"];
  const argv = ["deno", "bundle", ...flags, fileURLToPath(entry)];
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
