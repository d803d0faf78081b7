// Builds each explorer's browser script from lib/, so that its numbers come from lib/metrics/.
// They are committed because the notebook kernel cannot bundle. With --check, only compares.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../project.ts";

const WORKSHOP = join(ROOT, "lib", "workshop");

async function build(entry: string): Promise<string> {
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--platform=browser", "--format=iife", "--minify", entry],
    stderr: "inherit",
  }).output();
  const script = new TextDecoder().decode(stdout).trim();
  if (!success) throw new Error("deno bundle failed; see its message above.");
  if (/<\/script|<!--/i.test(script)) throw new Error("The bundle would end its own <script> tag.");
  return "// deno-fmt-ignore-file\n// Generated from mount.ts by `deno task bundle`. Do not edit.\n" +
    `export const SCRIPT: string = ${JSON.stringify(script)};\n`;
}

const folders = [...Deno.readDirSync(WORKSHOP)].map(({ name }) => join(WORKSHOP, name))
  .filter((folder) => existsSync(join(folder, "mount.ts"))).sort();
for (const folder of folders) {
  const source = await build(join(folder, "mount.ts"));
  const target = join(folder, "_bundle.ts"), lesson = basename(folder).slice(0, 2);
  if (existsSync(target) && source === await Deno.readTextFile(target)) continue;
  if (Deno.args.includes("--check")) {
    console.error(
      `Lesson ${lesson}'s explorer is stale. Run \`deno task bundle\`, then \`deno task notebooks ${lesson}\`.`,
    );
    Deno.exitCode = 1;
  } else {
    await Deno.writeTextFile(target, source);
    console.log(`Lesson ${lesson}'s explorer changed. Run \`deno task notebooks ${lesson}\` too.`);
  }
}
