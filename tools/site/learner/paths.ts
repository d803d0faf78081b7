// A cell names a file from the notebooks' folder. The storage names it from the project's.

/** A path from the notebooks' folder, as a path from the project's: "../data/a" is "data/a". */
export function fullPath(path: string): string {
  const parts = ["notebooks"];
  for (const part of path.split(/[\\/]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The other way. */
export function pathInLesson(full: string): string {
  return `../${full}`.replace(/^\.\.\/notebooks\//, "");
}

export function isScript(path: string): boolean {
  return /\.m?[jt]s$/.test(path);
}
