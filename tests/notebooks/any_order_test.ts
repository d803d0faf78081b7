import { assert, assertEquals } from "@std/assert";
import { LESSONS } from "../../lib/workshop/lessons.ts";
import { twoDigits } from "../support/lessons.ts";
import { cannotRun, cellsOf, figures, run, runEach } from "./_sitting.ts";

/** Few epochs and networks, since the order is what is tested. */
const LIGHT = { epochs: 30, networks: 3 };

/** A cell of the learner's own, with the names that come first to mind. */
const SCRATCH = "const tp = 80, fp = 9, tn = 27, fn = 4, P = 1, R = 1, score = 2, counts = [];";

// The first lesson only tries the computer out.
for (const [lesson, declared] of [...LESSONS.entries()].slice(1)) {
  const settings = Object.fromEntries(
    Object.entries(LIGHT).filter(([name]) => declared.settings?.[name]),
  );
  Deno.test(
    `lesson ${twoDigits(lesson)} shows the same in any order`,
    cannotRun(lesson),
    async () => {
      const cells = cellsOf(lesson, settings);
      const forwards = [...cells.keys()];
      const evenThenOdd = forwards.toSorted((a, b) => a % 2 - b % 2);
      const again = [...forwards.toReversed(), ...evenThenOdd];
      const printed = await run(lesson, [...cells, SCRATCH, ...again.map((i) => cells[i])]);
      again.forEach((i, step) =>
        assertEquals(printed[cells.length + 1 + step], printed[i], cells[i])
      );
    },
  );
}

const pick = (cells: string[], ...words: string[]) =>
  words.map((word) => cells.find((code) => code.includes(word))!);

Deno.test("lesson 01 follows a new threshold in a cell run alone", cannotRun(1), async () => {
  const changed = cellsOf(1, { epochs: 30, threshold: 0 });
  const { after } = await runEach(1, {
    before: cellsOf(1, { epochs: 30 }),
    after: pick(changed, "lessonSettings", "const F1", "function byHand"),
  });
  // Everyone is now called female, and 24 of the 40 are.
  for (const row of ["\nhand", "\nlibrary", "test hand", "test library"]) {
    assertEquals(figures(after, `${row} # # # #`), [0.6, 0.6, 1, 0.75]);
  }
});

Deno.test("lesson 02 follows new tickets when cells are skipped", cannotRun(2), async () => {
  const changed = cellsOf(2, { weights: [5, 1, 1, 1] });
  const { before, after } = await runEach(2, {
    before: cellsOf(2),
    after: pick(changed, "lessonSettings", "multinomial", "averagesByHand"),
  });
  const [byHand, byLibrary] = after.match(/metric micro macro weighted(\n.*){3}/g)!;
  assertEquals(byHand, byLibrary);
  assert(!before.includes(byHand));
});
