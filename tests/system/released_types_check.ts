// The programs of the released user docs still type-check. tests/released/ runs them.
import { ROOT } from "../../tools/project.ts";
import { writePrograms } from "../released/_examples.ts";
import { scratchFolder, succeed } from "./_processes.ts";

Deno.test("the released programs type-check", async () => {
  using scratch = scratchFolder();
  const check = ["deno", "check", "--config", "deno.json", ...writePrograms(scratch.path)];
  await succeed(check, { cwd: ROOT });
});
