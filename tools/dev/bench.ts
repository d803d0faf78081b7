// deno task bench: our speed beside the peers', on the same inputs. See docs/performance.md.
import { availableParallelism, cpus } from "node:os";
import { runCommand, ToolError } from "../project.ts";
import { BUDGETS } from "./bench/budgets.ts";
import { findPython } from "./bench/measure.ts";
import { markdownTable, type Result, resultOf, resultsTable } from "./bench/results.ts";
import { ROWS } from "./bench/rows.ts";

const ALL = Object.entries({ ...ROWS, ...BUDGETS });

const USAGE = `Usage: deno task bench [ROW...] [--python PATH] [--no-python]

  --python PATH  a Python with torch, torchmetrics, scikit-learn and pandas; without it they
                 are installed into .bench/ with micromamba
  --no-python    leave out the Python peers, for a quick look while tuning

Rows (all by default; "train", "csv" and "score" each select several):
${ALL.map(([name, { work }]) => `  ${name.padEnd(18)}${work}`).join("\n")}`;

const FLAGS = { python: { type: "string" }, "no-python": { type: "boolean" } } as const;

await runCommand(USAGE, FLAGS, async (values, words) => {
  const selects = (word: string, name: string): boolean => `${name}-`.startsWith(`${word}-`);
  const unknown = words.find((word) => !ALL.some(([name]) => selects(word, name)));
  if (unknown !== undefined) throw new ToolError(`there is no row "${unknown}". See --help.`, 2);
  const isChosen = ([name]: [string, unknown]): boolean =>
    words.length === 0 || words.some((word) => selects(word, name));

  const rows = Object.entries(ROWS).filter(isChosen);
  const needsPython = rows.length > 0 && !values["no-python"];
  const python = needsPython ? await findPython(values.python) : undefined;
  const results: Result[] = [];
  for (const [name, row] of rows) results.push(await resultOf(name, row, python?.path));
  if (rows.length > 0) console.log(`${resultsTable(results)}\n`);
  for (const [, { measure }] of Object.entries(BUDGETS).filter(isChosen)) {
    console.log(`${markdownTable(await measure())}\n`);
  }
  const processor = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores`;
  console.log(`${processor}, ${Deno.build.os} ${Deno.build.arch}, Deno ${Deno.version.deno}.`);
  if (python) console.log(`${python.versions}.`);
  // A missed target is a finding. Only a wrong answer is a failure.
  return results.every(({ peers }) => peers.every(({ agreed }) => agreed)) ? 0 : 1;
});
