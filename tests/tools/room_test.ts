import { gunzipSync } from "node:zlib";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { MOST_BYTES, RATES } from "../../tools/room/app.ts";
import { csvOf } from "../../tools/room/board/csv.ts";
import { MOST_LEARNERS } from "../../tools/room/roster.ts";
import { hasPermissions } from "../support/environment.ts";
import { idOf, KEY, RIGHT, TASKS, testRoom, wrong } from "./_room.ts";

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test(`room: ${name}`, { ignore: !hasPermissions }, fn);

test("the board counts each learner once, and names the commonest mistake first", async () => {
  const room = testRoom();
  const answers = [RIGHT, wrong(0), wrong(1), wrong(1), wrong(), { ...wrong(0), passed: true }];
  for (let time = 0; time < 2; time++) {
    for (const [i, precision] of answers.entries()) {
      assertEquals(await room.send(i, { precision }, { "binary/0": i % 2 }), 204);
    }
    await room.send(6);
  }
  const { learners, rows } = await room.board();
  assertEquals(learners, 7);
  assertEquals(rows.map((row) => [row.passed, row.tried, row.notBegun]), [
    [2, 4, 1],
    [3, 3, 1],
    [0, 0, 7],
  ]);
  assertEquals(rows.map(({ mistakes }) => mistakes.map(({ still, text }) => [still, text])), [
    [[2, "That is accuracy."], [1, "That is recall."]],
    [[3, "“No”"]],
    [],
  ]);
});

test("the board follows the lesson in which most have last answered", async () => {
  const room = testRoom();
  const current = async () => (await room.board()).current;
  for (const i of [0, 1, 2]) await room.send(i, { precision: wrong() });
  await room.send(0, { precision: wrong(), constructor: RIGHT });
  assertEquals(await current(), 0);
  await room.send(1, { precision: wrong(), constructor: RIGHT });
  assertEquals(await current(), 1);
  await room.send(1, { precision: RIGHT, constructor: RIGHT });
  assertEquals(await current(), 0);
});

test("a silent learner keeps their results, unless they have none", async () => {
  const room = testRoom();
  await room.send(0, { precision: RIGHT });
  await room.send(1);
  room.clock.now += 121_000;
  await room.send(2);
  const { learners, away, rows } = await room.board();
  assertEquals([learners, away, rows[0].passed], [2, 1, 1]);
});

test("results need the key, and nothing else holds it", async () => {
  const room = testRoom();
  for (const path of ["/room/results", `/room/results?${KEY}`]) {
    assertEquals((await room.get(path)).status, 403);
    for (const key of ["", idOf(0), KEY.slice(1), `${KEY}0`, "é".repeat(32)]) {
      assertEquals((await room.get(path, { authorization: `Bearer ${key}` })).status, 403);
    }
  }
  const board = await room.get("/room/board");
  assertEquals([board.status, board.headers.get("referrer-policy")], [200, "no-referrer"]);
  assert(!(await board.text()).includes(KEY));
});

test("it serves the site's files, gzipped and cacheable, and no others", async () => {
  const room = testRoom();
  assertEquals(await (await room.get("/")).text(), "in index.html");
  const script = await room.get("/a%20b.js", { "accept-encoding": "gzip, deflate" });
  assertStringIncludes(script.headers.get("content-type")!, "javascript");
  assertEquals(gunzipSync(await script.bytes()).toString(), "in a b.js");
  const again = await room.get("/a%20b.js", { "if-none-match": script.headers.get("etag")! });
  assertEquals(again.status, 304);
  for (const path of ["/deno.json", "/.room/key", "/..%2fdeno.json", "/%", "/constructor"]) {
    assertEquals((await room.get(path)).status, 404, path);
  }
});

test("a malformed message is refused, and changes nothing", async () => {
  const room = testRoom();
  await room.send(0, { precision: RIGHT });
  const before = await room.board();
  for (const body of ["", "{", "null", "[]", "[".repeat(50_000), `{"learner":"${idOf(0)}"}`]) {
    assertEquals(await room.post(body), 400);
  }
  assertEquals(await room.post('{"learner":"Ann","exercises":{},"quizzes":{}}'), 400);
  const attempts = [null, "correct", { ...RIGHT, verdict: "<b>" }, wrong(-1), wrong(0.5), {
    ...RIGHT,
    made: ["0"],
  }];
  for (const precision of attempts) assertEquals(await room.send(0, { precision }), 400);
  assertEquals(await room.send(0, {}, { "binary/0": "1" }), 400);
  const whole = JSON.stringify({ learner: idOf(0), exercises: {}, quizzes: {} });
  assertEquals(await room.post(whole, "one", "text/plain"), 415);
  assertEquals(await room.board(), before);
});

test("what the course lacks never reaches the board", async () => {
  const room = testRoom();
  assertEquals(await room.send(0, { precision: wrong(2), "<stray>": RIGHT }, { "x/0": 1 }), 204);
  const board = await room.board();
  assertEquals(board.rows.map(({ tried, mistakes }) => [tried, mistakes.length]), [
    [1, 0],
    [0, 0],
    [0, 0],
  ]);
  assert(!JSON.stringify(board).includes("stray"));
});

test("whatever is sent, each row adds up to the learners", async () => {
  const attempt = fc.oneof(fc.jsonValue(), fc.nat(3).map(wrong), fc.constant(RIGHT));
  const room = testRoom();
  await fc.assert(
    fc.asyncProperty(fc.nat(5), attempt, fc.oneof(fc.nat(4), fc.jsonValue()), async (i, a, b) => {
      room.clock.now += 1000;
      assert([204, 400].includes(await room.send(i, { precision: a }, { "binary/0": b })));
      const { learners, rows } = await room.board();
      for (const { passed, tried, notBegun, mistakes } of rows) {
        assertEquals(passed + tried + notBegun, learners);
        assert(mistakes.reduce((sum, { still }) => sum + still, 0) <= tried);
        assert(mistakes.every(({ text }) => typeof text === "string"));
      }
    }),
    { seed: 1 },
  );
});

test("size is limited, also where no length is given", async () => {
  const room = testRoom();
  const message = JSON.stringify({ learner: idOf(0), exercises: {}, quizzes: {} });
  assertEquals(await room.post(message.padEnd(MOST_BYTES)), 204);
  assertEquals(await room.post(message.padEnd(MOST_BYTES + 1)), 413);
  let pieces = 0;
  const long = new ReadableStream({
    pull: (stream) => ++pieces > 1000 ? stream.close() : stream.enqueue(new Uint8Array(1024)),
  });
  assertEquals(await room.post(long), 413);
  assert(pieces < 70);
});

test("rate is limited for each learner, and more widely for each address", async () => {
  const room = testRoom();
  for (let i = 0; i < RATES.learner; i++) assertEquals(await room.send(0), 204);
  assertEquals([await room.send(0), await room.send(1)], [429, 204]);
  for (let i = 0; i < RATES.address; i++) await room.post("", "one", "text/plain");
  assertEquals([await room.send(1), await room.send(1, {}, {}, "another")], [429, 204]);
  room.clock.now += 1000;
  assertEquals(await room.send(0), 204);
});

test("a full room keeps its learners, and gives away only a seat with no results", async () => {
  const results = { exercises: { precision: RIGHT }, quizzes: {}, latest: "precision" };
  const seated = Array.from(
    { length: MOST_LEARNERS - 1 },
    (_, i) => [idOf(i + 1), results] as const,
  );
  const room = testRoom(TASKS, { learners: new Map(seated), save: async () => {} });
  await room.send(0);
  assertEquals([await room.send(MOST_LEARNERS), await room.send(0)], [503, 204]);
  assert((await room.board()).isFull);
  room.clock.now += 121_000;
  assertEquals(await room.send(MOST_LEARNERS, { precision: wrong() }), 204);
  assertEquals(await room.send(MOST_LEARNERS + 1), 503);
  const { learners, away, rows } = await room.board();
  assertEquals([learners, away, rows[0].passed], [MOST_LEARNERS, MOST_LEARNERS - 1, away]);
});

test("the CSV has every mistake, corrected or not, and no formula", async () => {
  const room = testRoom();
  await room.send(0, { precision: wrong(0), constructor: wrong(0) });
  await room.send(1, { precision: wrong(1) }, { "binary/0": 1 });
  await room.send(1, { precision: { ...RIGHT, made: [0, 7] } }, { "binary/0": 2 });
  assertEquals(csvOf(await room.board()).split("\r\n"), [
    "\ufefflesson,kind,task,learners,passed,tried,not_begun,mistake_count,mistake,still_count",
    "First,exercise,precision,2,1,1,0,2,That is recall.,1",
    "First,exercise,precision,2,1,1,0,1,That is accuracy.,0",
    "First,question,Is it?,2,1,0,1,,,",
    `Second,exercise,constructor,2,0,1,1,1,"'=1+1\n<b>, or ""so""",1`,
    "",
  ]);
});
