// A cell names a file from the notebooks' folder. The storage names it from the project's.

/** What `name` stands for in the file `importer`. Both paths start at the notebooks' folder. */
export function beside(importer: string, name: string): string {
  const parts = stepsOf(importer.replace(/[^/]*$/, "") + name);
  return (parts[0] === ".." ? "" : "./") + parts.join("/");
}

/** A path from the notebooks' folder, as a path from the project's: "../data/a" is "data/a". */
export function fullPath(path: string): string {
  return stepsOf(`notebooks/${path}`).filter((step) => step !== "..").join("/");
}

/** The other way. */
export function pathInLesson(full: string): string {
  return `../${full}`.replace(/^\.\.\/notebooks\//, "");
}

export function isScript(path: string): boolean {
  return /\.m?[jt]s$/.test(path);
}

/** The shortest way to the same place. Only its first steps can be "..". */
function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.split(/[\\/]/)) {
    if (step === ".." && (steps.at(-1) ?? "..") !== "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps;
}
