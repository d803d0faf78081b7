// The site of our lessons, built once for all checks. CI builds it, and names it in SITE_DIR.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findNotebooks, readNotebook } from "../../tools/notebooks/notebook.ts";
import { ROOT } from "../../tools/project.ts";
import { contentOf } from "../../tools/site/build_site.ts";
import { scratchFolder, succeed } from "./_processes.ts";

let built: Promise<string> | undefined;

/** Its folder and its address on disk. Read it, and change nothing in it. */
export async function builtSite() {
  const folder = Deno.env.get("SITE_DIR") ?? await (built ??= build());
  return { folder, home: `${pathToFileURL(folder)}/` };
}

/** Writes a site of other lessons into `out`, with the scripts of the shared one. */
export async function buildSiteQuickly(paths: string[], out: string) {
  const filter = (path: string) => !path.endsWith(".html");
  cpSync((await builtSite()).folder, out, { recursive: true, filter });
  const lessons = paths.map(async (path) => ({
    path,
    notebook: await readNotebook(path),
    files: new Map(),
  }));
  for (const [name, text] of contentOf(await Promise.all(lessons))) {
    Deno.writeTextFileSync(join(out, name), text);
  }
}

async function build() {
  const scratch = scratchFolder();
  addEventListener("unload", scratch[Symbol.dispose]);
  await succeed(["deno", "task", "handout", ...findNotebooks(), "--out", scratch.path], {
    cwd: ROOT,
  });
  return scratch.path;
}
