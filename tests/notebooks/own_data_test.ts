// Runs lesson 06's own cells on other tables, and its last cell alone in a fresh process.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));
const cells = LESSONS[6].filter(({ isCode }) => isCode);

async function run(folder: string, sources: string[]) {
  await Deno.writeTextFile(`${folder}/cells.ts`, sources.join("\n"));
  const args = ["run", "-A", "--config", CONFIG, "cells.ts"];
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder })
    .output();
  assertEquals(code, 0, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const TABLES = {
  "four classes as numbers": (i: number) => `${i},${"ab"[i % 2]},${10 * Math.floor(i / 30)}`,
  "two classes as text": (i: number) =>
    `${i},${"ab"[i % 2]},"${i < 60 ? "stays, for now" : "leaves"}"`,
};

for (const [name, row] of Object.entries(TABLES)) {
  Deno.test(`lesson 06 follows its settings through a restart: ${name}`, {
    ignore: !hasPermissions || IS_EDITED[6],
  }, async () => {
    const folder = await Deno.makeTempDir();
    try {
      await Deno.writeTextFile(
        `${folder}/mine.csv`,
        ["x,kind,y", ...Array.from({ length: 120 }, (_, i) => row(i))].join("\n"),
      );
      const before = await run(
        folder,
        cells.slice(0, -1).map(({ source, tags }) =>
          tags.includes("settings")
            ? source.replace(/file: ".*"/, 'file: "mine.csv"').replace('"Sex"', '"y"').replace(
              /features: \[[^]*?\]/,
              'features: ["x", "kind"]',
            )
            : source
        ),
      );
      assertStringIncludes(before, "The network is clearly better");
      const answers = (await run(folder, [cells.at(-1)!.source])).split("model's predictions\n")[1];
      assertMatch(answers, /^row +predicted +probability\n( +\d .+ [01]\.\d{4}\n){5}$/);
      assertStringIncludes(
        before.replace(/^ +/gm, ""),
        `before the restart\n${answers.replace(/^ *(row|\d) +/gm, "")}`,
      );
    } finally {
      await Deno.remove(folder, { recursive: true });
    }
  });
}

Deno.test(
  "lesson 06 keeps a patient's visits together, in its split and its intervals",
  cannotRun(6),
  async () => {
    const file = fileURLToPath(new URL("../fixtures/network/visits.csv", import.meta.url));
    const visits = (more: object) =>
      cellsOf(6, { file, target: "ill", ...more })
        .map((code) => code.replace(/features: \[[^]*?\]/, 'features: ["a", "b", "c", "d", "e"]'));
    const shown = await runEach(6, { usual: visits({}), apart: visits({ group: false }) });
    const result = "The accuracy is #, with a 95% confidence interval from # to #.";
    const [accuracy, low, high] = figures(shown.usual, result);
    assert(accuracy < 0.7 && low < 0.5 && high > 0.5 && high - low > 0.3, shown.usual);
    assertStringIncludes(shown.usual, "is not clearly better");
    assertEquals(figures(shown.usual, "The accuracy:\n\n# (95% interval # to #"), [
      accuracy,
      low,
      high,
    ]);
    assert(figures(shown.apart, result)[0] > 0.8);
  },
);

Deno.test(
  "lesson 06 compares by any column, and predicts the rows that have no target",
  cannotRun(6),
  async () => {
    const file = await Deno.makeTempFile({ suffix: ".csv" });
    try {
      const rows = Array.from({ length: 120 }, (_, i) => `${i},${"ns"[i % 2]},${"ab"[+(i > 59)]}`);
      await Deno.writeTextFile(file, `x,site,y\n${rows.join("\n")}\n2,n,\n,n,\n-999,s,\n117,s,\n`);
      const cells = cellsOf(6, { file, target: "y", compareBy: "site" })
        .map((code) => code.replace(/features: \[[^]*?\]/, 'features: ["x"]'));
      const { shown } = await runEach(6, { shown: cells });
      assertMatch(shown, /By site\ngroup rows accuracy\n[ns] .*\n[ns] /);
      assertMatch(shown, /no value for y: 4\.[^]*\n121 a 0\.9\d+\n124 b 0\.9\d+\n/);
      assertMatch(shown, /\n122 the column "x" has no value.*\n123 the column "x" holds -999/);
    } finally {
      await Deno.remove(file);
    }
  },
);
