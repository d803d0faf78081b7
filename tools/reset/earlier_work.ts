// Where a learner's lessons are after an update: in the old folder, or in Git's stash.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT, ToolError, typedPath } from "../project.ts";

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
export async function inStash(): Promise<EarlierWork> {
  const work = { place: "Git's stash", notebooks: new Map<string, string>() };
  if (await git("stash", "list", "-1") === "") return work;
  // `refs/stash` is the newest entry, and its first parent is the commit that it was made on.
  const changed = ["diff", "--name-only", "-z", "--relative=notebooks", "--diff-filter=d"];
  const files = (await git(...changed, "refs/stash^", "refs/stash")).split("\0");
  for (const file of files.filter((name) => name.endsWith(".ipynb"))) {
    work.notebooks.set(file, await git("show", `refs/stash:notebooks/${file}`));
  }
  return work;
}

function git(...args: string[]): Promise<string> {
  return outputOf(["git", ...args], { cwd: ROOT }).catch(({ message }) => {
    const remedy = "If you downloaded a ZIP, use --from with the project's old folder.";
    throw new ToolError(`Cannot read Git's stash: ${message}\n${remedy}`);
  });
}
