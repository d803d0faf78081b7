// deno task lab: opens the lessons in JupyterLab, setting up what is missing.
// It imports no package, so that `deno run --no-config` can start it with an empty cache.
import { check } from "./jupyter/check.ts";
import { fetchPackages, prepareJupyter } from "./jupyter/prepare.ts";
import { rootFlags } from "./jupyter/server.ts";
import { ROOT, runCommand, ToolError } from "./project.ts";

const USAGE = `Opens the lessons in JupyterLab with the Deno kernel, setting up what is missing.

  deno task lab                            open the first lesson
  deno task lab --check                    fetch everything, run real cells, print one line
  deno task lab --port 9000 --no-browser   other flags go to JupyterLab (see --help-all)`;

async function launch(flags: string[]): Promise<number> {
  if (!await fetchPackages()) {
    console.error("warning: Some packages could not be fetched. Cells that need them will fail.");
  }
  const { argv: [program, ...args], env, version, origin } = await prepareJupyter();
  console.error(
    `Starting JupyterLab ${version} (${origin}). Keep this window open; Ctrl+C stops it.`,
  );
  // `deno task` keeps an inherited one, so JupyterLab's terminals would misread relative paths.
  Deno.env.delete("INIT_CWD");
  const child = new Deno.Command(program, {
    args: [...args, ...flags, ...flags.includes("--allow-root") ? [] : rootFlags()],
    env,
    cwd: ROOT,
  }).spawn();

  // Outlive Jupyter, so that it can stop its kernels. A terminal sends it Ctrl+C by itself.
  const stop = () => child.kill("SIGTERM");
  const hearsCtrlC = Deno.build.os === "windows" || Deno.stdin.isTerminal();
  Deno.addSignalListener("SIGINT", hearsCtrlC ? () => {} : stop);
  if (Deno.build.os !== "windows") {
    Deno.addSignalListener("SIGTERM", stop);
    Deno.addSignalListener("SIGHUP", stop);
  }
  return (await child.status).code;
}

await runCommand(USAGE, undefined, async (_, args) => {
  if (!args.includes("--check")) return await launch(args);
  if (args.length > 1) throw new ToolError("--check takes no other flags.", 2);
  return await check() ? 0 : 1;
});
