// What the room keeps on the disk.
import { join } from "node:path";
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { ToolError } from "../../tools/project.ts";
import { csvOf } from "../../tools/room/board/csv.ts";
import { openResults } from "../../tools/room/storage.ts";
import version1 from "../fixtures/room/results_v1.json" with { type: "text" };
import { hasPermissions } from "../support/environment.ts";
import { scratchFolder } from "../system/_processes.ts";
import { idOf, KEY, RIGHT, TASKS, testRoom, wrong } from "./_room.ts";

const test = (name: string, fn: (path: string) => unknown) =>
  Deno.test(`room: ${name}`, { ignore: !hasPermissions }, async () => {
    using scratch = scratchFolder();
    await fn(join(scratch.path, "results.json"));
  });

/** One run of the room. Nothing is written as it ends, so a crash is the same. */
async function during<T>(
  path: string,
  action: (room: ReturnType<typeof testRoom>) => T | Promise<T>,
  tasks = TASKS,
) {
  using file = openResults(path);
  return await action(testRoom(tasks, file));
}

test("results of version 1 open whole", async (path) => {
  Deno.writeTextFileSync(path, version1);
  const csv = csvOf(await during(path, (room) => room.board()));
  assertEquals(csv.split("\r\n").slice(1, 4), [
    "First,exercise,precision,2,1,1,0,2,That is accuracy.,1",
    "First,exercise,precision,2,1,1,0,1,That is recall.,0",
    "First,question,Is it?,2,1,1,0,1,“Maybe”,1",
  ]);
  assertStringIncludes(csv, "Second,exercise,constructor,2,0,1,1,1,");
});

test("a restart keeps every result, and the lesson that the class is in", async (path) => {
  const last = { constructor: RIGHT, precision: RIGHT };
  const before = await during(path, async (room) => {
    for (const exercises of [{ constructor: RIGHT }, { precision: wrong(1) }, last]) {
      await Promise.all(Array.from({ length: 25 }, (_, i) => room.send(i, exercises)));
    }
    return await room.board();
  });
  assertEquals([before.current, before.rows[0].made[0].count], [0, 25]);
  await during(path, async (room) => {
    assertEquals(await room.board(), { ...before, away: 25 });
    for (let i = 0; i < 25; i++) await room.send(i, last);
    assertEquals(await room.board(), before);
  });
});

test("who hides the code is not asked for a function, also after a restart", async (path) => {
  const course = [{ ...TASKS[0], needsCode: true }, TASKS[1]];
  const counts = (send: (room: ReturnType<typeof testRoom>) => unknown) =>
    during(path, async (room) => {
      await send(room);
      const { withoutCode, rows } = await room.board();
      return [withoutCode, ...rows.map(({ passed, notBegun }) => [passed, notBegun])];
    }, course);
  const from = (learner: number, hidesCode: boolean, exercises = {}, quizzes = {}) =>
    JSON.stringify({ learner: idOf(learner), exercises, quizzes, hidesCode });

  const atFirst = await counts(async (room) => {
    await room.post(from(0, true, { precision: RIGHT }));
    for (const learner of [1, 2]) {
      await room.post(from(learner, learner === 1, {}, { "binary/0": 1 }));
    }
  });
  assertEquals(atFirst, [2, [1, 1], [2, 1]]);
  assertEquals(await counts(() => {}), atFirst);
  await counts((room) => room.post(from(1, false)));
  assertEquals(await counts(() => {}), [1, [1, 2], [2, 1]]);
});

test("a course of other lessons, in between, loses nothing", async (path) => {
  await during(path, (room) => room.send(0, { precision: wrong(0) }));
  await during(path, (room) => room.send(0, { constructor: RIGHT }), TASKS.slice(2));
  const { rows } = await during(path, (room) => room.board());
  assertEquals([rows[0].tried, rows[2].passed], [1, 1]);
});

test("only the instructor starts a new class, which empties the file", async (path) => {
  Deno.writeTextFileSync(path, version1);
  for (const [key, status, learners] of [["", 403, 2], [KEY, 204, 0]]) {
    const request = { method: "DELETE", headers: { authorization: `Bearer ${key}` } };
    const answer = await during(path, ({ app }) => app.request("/room/results", request));
    assertEquals(answer.status, status);
    assertEquals((await during(path, (room) => room.board())).learners, learners);
  }
});

test("the board says when the results cannot be stored, until they can", async (path) => {
  await during(path, async (room) => {
    Deno.mkdirSync(path);
    assertEquals(await room.send(0, { precision: RIGHT }), 204);
    assertStringIncludes((await room.board()).unsaved!, "it is a folder");
    Deno.removeSync(path);
    await room.send(0, { precision: RIGHT });
    assertEquals((await room.board()).unsaved, undefined);
  });
  assertEquals((await during(path, (room) => room.board())).rows[0].passed, 1);
});

test("a file that is damaged, newer, foreign or in use is refused and left alone", (path) => {
  const refusals = [
    [version1.slice(0, 99), "To start a new class"],
    [version1.replace("[0,1]", "1"), "damaged"],
    [version1.replace('"version":1', '"version":2'), "newer version"],
    ["{}", "another kind of file"],
  ];
  for (const [text, words] of refusals) {
    Deno.writeTextFileSync(path, text);
    assertThrows(() => openResults(path), ToolError, words);
    assertEquals(Deno.readTextFileSync(path), text);
  }
  Deno.removeSync(path);
  using _first = openResults(path);
  assertThrows(() => openResults(path), ToolError, "Another room is using");
  using second = openResults(path, `${path}2`);
  assertEquals(second.path, `${path}2`);
});
