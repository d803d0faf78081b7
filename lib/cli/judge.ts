import { basename, dirname, join, resolve } from "node:path";
import { type PredictionOptions, readPredictions, type Source } from "../data/mod.ts";
import { documentOf, type Format } from "../display/mod.ts";
import { printable } from "../metrics/mod.ts";
import { outcomeOf, resultOf } from "../report/mod.ts";
import { withFlags } from "./_flag_names.ts";
import { checkOutput, formatOf, writeOutput } from "./_output.ts";
import { readingProgress } from "./_progress.ts";
import { userPath } from "./_user_path.ts";

/** The flags of `report` and `compare`. */
export interface Flags extends PredictionOptions {
  format?: Format;
  output?: string;
  metric?: string;
  require?: string[];
  failIfWorse?: boolean;
}

/**
 * `confusion report` and `confusion compare`: reads the file or files, evaluates them and writes the
 * result. Says whether that passes the gates that the flags set.
 */
export async function judge(files: string[], flags: Flags): Promise<boolean> {
  const { format: chosen, output: outputFlag, metric, require, failIfWorse, ...options } = flags;
  const output = outputFlag === undefined || outputFlag === "-" ? undefined : userPath(outputFlag);
  const format = chosen ?? formatOf(output);
  for (const file of output === undefined ? [] : files) {
    checkOutput(output!, file === "-" ? "/dev/stdin" : userPath(file));
  }

  const { onProgress, clear } = readingProgress();
  const [first, second] = files.map((file): Source =>
    file === "-" ? Deno.stdin.readable : userPath(file)
  );
  const read = await readPredictions(second ? [first, second] : first, { ...options, onProgress })
    .finally(clear);
  const notes = read.notes.map((note) => ({ code: note.code, message: withFlags(note) }));

  // The notes go to standard error, so a terminal would show them twice.
  const isOnTerminal = format === "text" && output === undefined;
  const [a, b] = namesOf(files);
  const result = resultOf({ ...read, notes: isOnTerminal ? [] : notes }, {
    metric,
    require,
    names: second ? { a, b } : undefined,
    resample: format !== "csv" || require !== undefined,
  });
  await writeOutput(await documentOf(result, format, second ? `${a} and ${b}` : a), output);

  for (const { code, message } of notes) {
    // Every other format names the columns itself.
    if (code !== "columns" || format === "csv") console.error("%s", `note: ${printable(message)}`);
  }
  const failures = (result.requirements ?? []).filter(({ met }) => !met).map(outcomeOf);
  if (failIfWorse && "onlyA" in result && result.better === "a") {
    const [was, is] = second ? [a, b] : [read.columns.predicted, read.columns.against];
    failures.push(
      printable(`Worse: by ${result.metricName}, ${is} falls below ${was} beyond chance.`),
    );
  }
  for (const failure of failures) console.error("%s", failure);
  return failures.length === 0;
}

/** Without their folders, which a report that is passed on should not give away, if they differ so. */
function namesOf(files: string[]): string[] {
  const names = files.map((file) => file === "-" ? "standard input" : basename(file));
  if (names[0] !== names[1]) return names;
  const longer = files.map((file, i) => join(basename(dirname(resolve(userPath(file)))), names[i]));
  return longer[0] === longer[1] ? [`old ${names[0]}`, `new ${names[1]}`] : longer;
}
