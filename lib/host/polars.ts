// polars is native code, which needs permissions and has no build for some systems. So nothing
// waits for it: it is loaded when a `.frame` is first touched.
import type * as polars from "nodejs-polars";
import { isBrowser } from "./runtime.ts";

/** The polars module. */
export type Polars = typeof polars.pl;

// Never run. It makes Deno install and pack polars, while a bundler drops it as dead code.
// deno-lint-ignore no-constant-condition
if (false) import("nodejs-polars");

/** Whether a value is a polars DataFrame. */
export function isDataFrame(value: unknown): value is polars.DataFrame {
  return typeof (value as polars.DataFrame | undefined)?.getColumns === "function";
}

/** Loads polars. Unlike `import`, `require` can do so inside a getter. */
export function loadPolars(): Polars {
  try {
    const { createRequire } = globalThis.process.getBuiltinModule("node:module");
    return createRequire(import.meta.url)("nodejs-polars");
  } catch (cause) {
    throw new Error(
      `Cannot load nodejs-polars, which \`.frame\` needs. ${remedyFor(cause as Error)} The same ` +
        "rows are there without it, in `records` of a table and in `features` of the People data.",
      { cause },
    );
  }
}

function remedyFor({ name, message }: Error): string {
  const { platform, arch } = globalThis.process ?? {};
  if (isBrowser()) return "It does not run in a browser.";
  if (/^Cannot find module 'nodejs-polars'/.test(message)) return "It comes with @confusion/lab.";
  if (name === "NotCapable") return "Run Deno with --allow-ffi --allow-read --allow-sys, or -A.";
  if (platform === "win32" && arch === "arm64") {
    return "It has no build for Windows on Arm: install the x64 Deno, or use WSL.";
  }
  const first = platform === "win32"
    ? "On Windows it needs Microsoft's Visual C++ runtime (vc_redist.x64.exe). If you have that, go"
    : "Go";
  const install = globalThis.Deno ? "deno install" : "npm install";
  return `The cause: ${message.split("\n")[0]}. ${first} online and run "${install}" in the ` +
    "project's folder.";
}
