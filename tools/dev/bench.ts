// deno task bench: our speed beside the peers', on the same inputs. See docs/performance.md.
import { measure } from "./bench/measure.ts";
import { findPython } from "./bench/python.ts";
import {
  agrees,
  describeMachine,
  markdownTable,
  type Result,
  resultsTable,
} from "./bench/results.ts";
import { measureRoom, ROOM_ROW } from "./bench/room_rows.ts";
import { ROWS } from "./bench/rows.ts";
import { measureSite, SITE_ROW } from "./bench/site_rows.ts";
import { runCommand, ToolError } from "../project.ts";

const ALL = [...ROWS, SITE_ROW, ROOM_ROW];

const HELP = `Usage: deno task bench [ROW...] [--python PATH] [--no-python]

  --python PATH  a Python with torch, torchmetrics, scikit-learn and pandas; without it they
                 are installed into .bench/ with micromamba
  --no-python    leave out the Python peers, for a quick look while tuning

Rows (all by default; "train", "csv" and "score" each select several):
${ALL.map(({ name, work }) => `  ${name.padEnd(15)}${work}`).join("\n")}`;

const FLAGS = {
  python: { type: "string" },
  "no-python": { type: "boolean" },
} as const;

await runCommand(HELP, FLAGS, async (values, positionals) => {
  const selects = (word: string, name: string): boolean => `${name}-`.startsWith(`${word}-`);
  const unknown = positionals.find((word) => !ALL.some(({ name }) => selects(word, name)));
  if (unknown !== undefined) throw new ToolError(`there is no row "${unknown}". See --help.`, 2);
  const isChosen = ({ name }: { name: string }): boolean =>
    positionals.length === 0 || positionals.some((word) => selects(word, name));
  const rows = ROWS.filter(isChosen);

  const python = values["no-python"] || rows.length === 0
    ? undefined
    : await findPython(values.python);
  const results: Result[] = [];
  for (const row of rows) {
    console.error(`${row.name}: ours`);
    await row.prepare?.();
    const ours = await measure(row.ours);
    const peers: Result["peers"] = [];
    for (const peer of row.peers) {
      if (peer.runs.language === "python" && !python) continue;
      console.error(`${row.name}: ${peer.name}`);
      const measured = await measure(peer.runs, python?.path);
      const agreed = peer.answerless ? undefined : agrees(ours.answer, measured.answer, row.within);
      if (agreed === false) console.error(`ours: ${ours.answer}\n${peer.name}: ${measured.answer}`);
      peers.push({ ...peer, measured, agreed });
    }
    results.push({ row, ours, peers });
  }
  if (rows.length > 0) console.log(`${resultsTable(results)}\n`);
  if (isChosen(SITE_ROW)) console.log(`${markdownTable(await measureSite())}\n`);
  if (isChosen(ROOM_ROW)) console.log(`${markdownTable(await measureRoom())}\n`);
  console.log(describeMachine(python?.versions));
  // A missed target is a finding. Only a wrong answer is a failure.
  return results.some(({ peers }) => peers.some(({ agreed }) => agreed === false)) ? 1 : 0;
});
