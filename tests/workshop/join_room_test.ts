import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { ROOT } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { scratchFolder } from "../system/_processes.ts";
import { exerciseTask, idOf, testRoom } from "../tools/_room.ts";

/** Runs each line of its input as a cell. */
const KERNEL = `const { check, exercise, joinRoom, TODO } = await import("@confusion/lab/workshop");
const { createInterface } = await import("node:readline");
const mistakes = [{ answer: 2, diagnosis: "That is 2." }];
const answer = (name, value) => check({ name, solution: 1, mistakes }, value);
for await (const cell of createInterface({ input: process.stdin })) {
  await eval("(async () => {" + cell + "})()");
  console.log("<idle>");
}`;

/** A kernel starts empty, and must end by itself when its input does. */
function startKernel(cwd: string) {
  const args = ["eval", "--config", join(ROOT, "deno.json"), KERNEL];
  const env = { ...process.env, NO_PROXY: "127.0.0.1", NO_COLOR: "1" };
  const child = spawn(Deno.execPath(), args, { cwd, env });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  return {
    async run(cell: string) {
      child.stdin.write(`${cell.replaceAll("\n", " ")}\n`);
      let said = "";
      for (let line; ![undefined, "<idle>"].includes(line = (await lines.next()).value);) {
        said += `${line}\n`;
      }
      return said;
    },
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      assertEquals(await ended, [[0, null], ""]);
    },
  };
}

/** Well before the sender would repeat itself for the second time. */
async function soon(isTrue: () => unknown) {
  for (const start = Date.now(); !await isTrue(); await new Promise((go) => setTimeout(go, 20))) {
    assert(Date.now() - start < 9000, String(isTrue));
  }
}

Deno.test("joinRoom", { ignore: !hasPermissions }, async (test) => {
  using folder = scratchFolder();
  const room = testRoom(["one", "two"].map((name) => exerciseTask(0, name, "That is 2.")));
  const requests: string[] = [];
  let answer = (request: Request) => room.app.fetch(request, { address: "loopback" });
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (it) => {
    const { method, url, headers } = it;
    const body = await it.text();
    requests.push(`${method} ${url} ${body}`);
    return await answer(new Request(url, { method, headers, body: body || undefined }));
  });
  const address = `127.0.0.1:${server.addr.port}`;
  const asRoom = answer;

  const sent = () => JSON.parse(requests.at(-1)!.split(" ")[2] || "{}").exercises ?? {};

  await test.step("a wrong address is told so, and sent nothing, and the right one is joined", async () => {
    await using first = startKernel(folder.path);
    answer = () => new Response("A printer");
    const said = await first.run(`await joinRoom(); await joinRoom("my room");
      await joinRoom("${address}"); await answer("one", 1);`);
    assertEquals(said.match(/That is not an address/g)?.length, 2);
    assertStringIncludes(said, `Something answers at http://${address}, but it is not a room.`);
    assertEquals(requests, [`GET http://${address}/room/progress `]);

    answer = asRoom;
    const welcome = await first.run(`await joinRoom(" ${address}/a.html#b ");`);
    assertStringIncludes(welcome, "✓ You are in the room");
    assertStringIncludes(welcome, "never gets your name, your code or your files");
    assertStringIncludes(welcome, "until the instructor starts a new class");
    assertStringIncludes(welcome, "Quiz answers cannot be seen from Jupyter");
  });

  await using kernel = startKernel(folder.path);

  await test.step("two kernels are one learner, who sends only verdicts", async () => {
    await kernel.run(`await joinRoom("http://${address}/");
      await answer("one", 12345); await answer("two", 2);`);
    await soon(async () => (await room.board()).rows[1].tried);
    assertEquals(sent(), {
      one: { verdict: "wrong", passed: true },
      two: { verdict: "wrong", mistake: 0, passed: false, made: [0] },
    });
    const { learners, rows } = await room.board();
    assertEquals([learners, rows[0].passed], [1, 1]);
    assertEquals(rows[1].mistakes, [{ count: 1, text: "That is 2.", still: 1 }]);
  });

  await test.step("an answer that stops is an attempt, and an untouched one is not", async () => {
    await kernel.run(`const own = { name: "own", solution: [1, 2], mistakes: [] };
      await check({ ...own, name: "pair" }, [TODO, TODO]);
      await exercise(() => check("cost", nope + TODO));
      await exercise(() => check("f1", nope));
      await exercise(() => check(own, TODO));
      await exercise(() => check(own, nope));`);
    await soon(() => sent().own);
    assertEquals(Object.keys(sent()), ["one", "two", "f1", "own"]);
  });

  await test.step("a verdict says that the room is down, and its mistake is sent later", async () => {
    answer = () => new Response(null, { status: 502 });
    const isDown = /That is 2\.\s+The room is not answering/;
    await soon(async () => isDown.test(await kernel.run('await answer("one", 2);')));
    assertMatch(await kernel.run('await answer("one", 1);'), /Correct[^]*not answering/);
    answer = asRoom;
    await soon(async () =>
      !(await kernel.run('await answer("one", 1);')).includes("not answering")
    );
    assertEquals(sent().one, { verdict: "correct", passed: true, made: [0] });
  });

  await test.step("a seat of version 1 opens, and no check waits for a silent room", async () => {
    const held = Promise.withResolvers<Response>();
    answer = (request) => request.method === "GET" ? asRoom(request) : held.promise;
    // Once its message is held, the earlier sender can write no seat.
    requests.length = 0;
    await kernel.run('await answer("one", 1);');
    await soon(() => requests.length);
    const exercises = { old: { verdict: "correct", passed: true } };
    const seat = { version: 1, room: `http://${address}`, learner: idOf(7), exercises };
    Deno.writeTextFileSync(join(folder.path, ".room_seat.json"), JSON.stringify(seat));
    await kernel.run(`await joinRoom("${address}");`);
    await soon(() => requests.at(-1)!.includes(idOf(7)));
    assertEquals(sent().old, exercises.old);
    const said = await kernel.run('await answer("one", 1);');
    assertMatch(said, /✓ Correct(?![^]*not answering)/);
    // The message was still unanswered when the verdict came.
    assertEquals(requests.length, 3);
    held.resolve(new Response());
  });
});
