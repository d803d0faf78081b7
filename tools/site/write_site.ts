// Puts a site into a folder, which may hold an earlier site and other people's files.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onInterrupt } from "../../lib/host/disk.ts";
import { ToolError } from "../project.ts";
import { escapeHtml, SIGNATURE, signed } from "./shell.ts";

/** The text of each file, by its name. */
export type Site = Map<string, string>;

/** How the name of a hidden folder begins, in which a build waits until it is whole. */
const DRAFT = ".unfinished-handout-";

/**
 * Replaces the files of an earlier build and no others, and removes its pages that are left out.
 * The earlier site is touched only when all of the new one is on the disk.
 */
export async function writeSite(site: Site, out: string): Promise<void> {
  const draft = join(out, DRAFT + crypto.randomUUID());
  const discard = (path = draft): void => rmSync(path, { recursive: true, force: true });
  const stopWatching = onInterrupt(discard);
  try {
    await Deno.mkdir(out, { recursive: true });
    const before = readdirSync(out);
    const foreign = [...site.keys()].find((name) => isForeign(join(out, name)));
    if (foreign) throw new Error(`it has a file ${foreign} that is not a handout's`);
    // Builds that were killed have left these.
    for (const name of before) if (name.startsWith(DRAFT)) discard(join(out, name));

    await Deno.mkdir(draft);
    for (const [name, text] of site) await Deno.writeTextFile(join(draft, name), text);
    // From here on nothing waits or needs room, so neither Ctrl-C nor a full disk can come between.
    const leftOut = before.filter((name) => !site.has(name) && isOurPage(out, name));
    for (const name of leftOut) Deno.removeSync(join(out, name));
    for (const name of site.keys()) Deno.renameSync(join(draft, name), join(out, name));
  } catch (error) {
    const [cause] = (error as Error).message.split(" (os error");
    const advice = "Fix that, or give --out another folder.";
    throw new ToolError(`Cannot write to ${out}: ${cause}. ${advice}`);
  } finally {
    if (existsSync(draft)) discard();
    stopWatching();
  }
}

function isSigned(text: string): boolean {
  return text.startsWith(signed("").trim()) || text.includes(`content="${SIGNATURE}"`);
}

/** An empty file is nobody's work. A copy that broke off leaves such files. */
function isForeign(path: string): boolean {
  const text = existsSync(path) ? Deno.readTextFileSync(path) : "";
  return text !== "" && !isSigned(text);
}

/** A lesson or a linked file. Left behind, it could show solutions. A renamed copy is the user's. */
function isOurPage(out: string, name: string): boolean {
  if (!name.endsWith(".html") || !Deno.statSync(join(out, name)).isFile) return false;
  const text = Deno.readTextFileSync(join(out, name));
  const lesson = `data-lesson="${escapeHtml(name.replace(/\.html$/, ""))}"`;
  return isSigned(text) && (/\.(md|ts)\.html$/.test(name) || text.includes(lesson));
}
