// deno task notebooks: runs the lessons on the real kernel, and stores or checks their outputs.
import { basename } from "node:path";
import { prepareJupyter } from "./jupyter/prepare.ts";
import { startServer } from "./jupyter/server.ts";
import { findNotebooks } from "./notebooks/notebook.ts";
import { runNotebook } from "./notebooks/run_notebook.ts";
import { runCommand } from "./project.ts";
import { isLesson, originalPath } from "./reset/originals.ts";

const USAGE = `Runs the notebooks on the Deno kernel.

  deno task notebooks           format each notebook and store its outputs, unless a cell fails
  deno task notebooks --check   change nothing; fail on an error or an output that differs
  deno task notebooks 01 03     only those whose names start so, which may be your own

With --new-lesson, the named notebooks join the workshop: the tests run them, and reset restores them.`;

const FLAGS = {
  check: { type: "boolean" },
  "new-lesson": { type: "boolean" },
} as const;

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  const paths = findNotebooks(positionals);
  await using server = await startServer(await prepareJupyter());
  let failed = 0;
  for (const path of paths) {
    const { faults, slowest } = await runNotebook(server, path, values.check ? "check" : "store");
    const verdict = faults.length > 0 ? "FAILED" : values.check ? "ok" : "stored";
    const timing = `slowest cell [${slowest.cell}] ${slowest.seconds.toFixed(1)} s`;
    console.log(`${verdict.padEnd(6)} ${basename(path)} (${timing})`);
    for (const fault of faults) console.log(`  ${fault}`);
    if (faults.length > 0) failed++;
    else if (values["new-lesson"] && !values.check) await Deno.copyFile(path, originalPath(path));
    else if (!isLesson(path)) {
      console.log("  It is your own. --new-lesson adds it to the workshop.");
    }
  }
  if (failed > 0) {
    console.log(
      values.check
        ? "If a change is meant, store it with: deno task notebooks"
        : "Notebooks that failed were left as they were.",
    );
  }
  console.log(`notebooks: ${paths.length - failed} passed, ${failed} failed`);
  return failed > 0 ? 1 : 0;
});
