// Every lesson on the site gives what it has stored.
import { assert, assertEquals } from "@std/assert";
import { basename } from "node:path";
import type { Page } from "puppeteer-core";
import { exerciseOf, findNotebooks, joined, readNotebook } from "../../tools/notebooks/notebook.ts";
import { readCells, settle } from "./_site.ts";

export const LESSONS = await Promise.all(
  findNotebooks().map(async (path) => ({
    name: basename(path, ".ipynb"),
    cells: (await readNotebook(path)).cells,
  })),
);

export async function assertRunsAsStored(page: Page, { cells }: typeof LESSONS[number]) {
  const stored = await readCells(page);
  assertEquals(
    stored.map(({ index, state }) => [index, state]),
    cells.flatMap((cell, index) => cell.cell_type === "code" ? [[index, "stored"]] : []),
  );
  await page.click("#run-all");
  await settle(page);
  const ran = await readCells(page);
  const faults = ran.flatMap(({ index, state, text }, i) => {
    const tags = cells[index].metadata?.tags as string[] ?? [];
    const expected = stored[i].text;
    // The readiness cell is stored with no output, so that its verdict is always a fresh one.
    const isSame = tags.includes("readiness") ? text.includes("✓ Ready") : text === expected;
    if (isSame && state === (tags.includes("needs-deno") ? "stored" : "done")) return [];
    const from = Math.max(0, text.split("").findIndex((unit, at) => unit !== expected[at]) - 30);
    const [gave, has] = [text, expected].map((whole) => whole.slice(from, from + 150));
    return [`code cell ${i + 1} is ${state}, with "${gave}" for "${has}"`];
  });
  assertEquals(faults, []);
  assert(ran.filter(({ state }) => state === "stored").length <= 1, "at most one cell needs Deno");
}

/** The first exercise whose answer is a number, with the solution that its lesson prints. */
export function numberExercise() {
  for (const { name: lesson, cells } of LESSONS) {
    for (const [index, cell] of cells.entries()) {
      const [name, blank] = [exerciseOf(cell), joined(cell.source)];
      if (!name || !blank.includes(": number = TODO;")) continue;
      const solution = joined(cells[index + 1].source).match(/Solution.*: number = (.*?);/s)?.[1];
      const answer = (value: string) => blank.replace("= TODO;", `= ${value};`);
      const line = blank.split("\n").findIndex((text) => text.includes("= TODO;")) + 1;
      if (solution) return { lesson, name, blank, line, answer, right: answer(solution), cells };
    }
  }
  throw new Error("No lesson has an exercise whose answer is a number.");
}
