import { cpSync, existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { assertEquals } from "@std/assert";
import { ROOT, runProgram } from "../../tools/project.ts";
import { isLesson } from "../../tools/reset/originals.ts";

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]) {
  const bins = Deno.env.get("PATH")!.split(delimiter);
  return names.flatMap((name) => bins.map((bin) => join(bin, name))).find(existsSync);
}

/** The browser that CHROMIUM names, or one on PATH. The headless shell draws no window, so it is quickest. */
export function findChromium() {
  const path = Deno.env.get("CHROMIUM") ??
    findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
  if (!path) throw new Error("Install Chromium, or set CHROMIUM to a browser's path.");
  return path;
}

/** Runs a program to its end. `deno` means the Deno that runs the tests. */
export async function run(argv: string[], options: Deno.CommandOptions = {}) {
  const env = { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...options.env };
  const { code, stdout, stderr } = await runProgram(argv, { ...options, env });
  return { code, stdout, stderr };
}

/** What a program prints. It must succeed. */
export async function succeed(argv: string[], options: Deno.CommandOptions = {}) {
  const { code, stdout, stderr } = await run(argv, options);
  assertEquals(code, 0, `${argv.join(" ")} failed:\n${stdout}\n${stderr}`);
  return stdout;
}

/** An empty folder outside the checkout. Its name has a space, as learners' folders do. */
export function scratchFolder() {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "confusion lab " }));
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Copies the working tree without what git ignores, so that tests cannot save over a lesson. */
export async function copyProject(destination: string) {
  const listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of (await succeed(listing, { cwd: ROOT })).split("\0")) {
    // An instructor's own notebook may be unfinished, and is not ours to test.
    if (/^notebooks\/.*\.ipynb$/.test(file) && !isLesson(file)) continue;
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(destination, file));
  }
  return destination;
}

/** Writes a file that may be run, and the folders above it. */
export function writeFile(path: string, text: string) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text, { mode: 0o755 });
}

/** Variables under which the only programs are those in `bin`. */
export function only(bin: string) {
  return { PATH: bin, MAMBA_EXE: "", CONDA_EXE: "" };
}
