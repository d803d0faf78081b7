// Where a learner's lessons are after an update: in the old folder, or in Git's stash.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, ToolError, typedPath } from "../project.ts";

export interface EarlierWork {
  place: string;
  /** The text of each notebook, by its file name. */
  notebooks: Map<string, string>;
}

/** The notebooks of another copy of the project, or of any folder. */
export function inFolder(typed: string): EarlierWork {
  const place = typedPath(typed);
  if (!existsSync(place) || !statSync(place).isDirectory()) {
    throw new ToolError(`There is no folder ${place}. Give --from the project's old folder.`, 2);
  }
  for (const folder of [join(place, "notebooks"), place].filter((path) => existsSync(path))) {
    const files = readdirSync(folder).filter((name) => name.endsWith(".ipynb"));
    if (files.length === 0) continue;
    const read = (file: string) => Deno.readTextFileSync(join(folder, file));
    return { place: folder, notebooks: new Map(files.map((file) => [file, read(file)])) };
  }
  throw new ToolError(`${place} has no notebooks. Give --from the folder that has deno.json.`, 2);
}

/** The notebooks that the last `git stash` put away. The stash itself is left as it is. */
export function inStash(): EarlierWork {
  const place = "Git's stash";
  if (git("stash", "list", "-1") === "") return { place, notebooks: new Map() };
  // `refs/stash` is the newest entry, and its first parent is the commit that it was made on.
  const changed = ["diff", "--name-only", "-z", "--relative=notebooks", "--diff-filter=d"];
  const files = git(...changed, "refs/stash^", "refs/stash").split("\0")
    .filter((name) => name.endsWith(".ipynb"));
  const read = (file: string) => git("show", `refs/stash:notebooks/${file}`);
  return { place, notebooks: new Map(files.map((file) => [file, read(file)])) };
}

function git(...args: string[]): string {
  const decoder = new TextDecoder();
  try {
    const { success, stdout, stderr } = new Deno.Command("git", { args, cwd: ROOT }).outputSync();
    if (success) return decoder.decode(stdout);
    throw new Error(decoder.decode(stderr).trim());
  } catch (error) {
    throw new ToolError(
      `Cannot read Git's stash: ${(error as Error).message}\n` +
        "If you downloaded a ZIP, use --from with the project's old folder.",
    );
  }
}
