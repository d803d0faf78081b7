// Each program below is a kernel: it starts empty, and must end by itself.
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { ROOT } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { run, scratchFolder } from "../system/_processes.ts";
import { idOf, testRoom } from "../tools/_room.ts";

const CATALOGUE = [{
  name: "first",
  title: "First",
  exercises: ["one", "two"].map((name) => ({ name, mistakes: ["That is 2."] })),
  quizzes: [],
}];

const START = `import { check, exercise, joinRoom, TODO } from "@confusion/lab/workshop";
const mistakes = [{ answer: 2, diagnosis: "That is 2." }];
const answer = (name, value) => check({ name, solution: 1, mistakes }, value);
const linger = () => new Promise((resolve) => setTimeout(resolve, 700));`;

Deno.test("joinRoom", { ignore: !hasPermissions }, async (test) => {
  using folder = scratchFolder();
  const room = testRoom(CATALOGUE);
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

  async function kernel(code: string) {
    requests.length = 0;
    const argv = ["deno", "eval", "--config", join(ROOT, "deno.json"), `${START}\n${code}`];
    const result = await run(argv, { cwd: folder.path, env: { NO_PROXY: "127.0.0.1" } });
    assertEquals([result.code, result.stderr], [0, ""]);
    return result.stdout;
  }

  await test.step("a wrong address is told so, and sent nothing", async () => {
    answer = () => new Response("A printer");
    const said = await kernel(`await joinRoom(); await joinRoom("my room");
      await joinRoom("${address}"); await answer("one", 1);`);
    assertEquals(said.match(/That is not an address/g)?.length, 2);
    assertStringIncludes(said, `Something answers at http://${address}, but it is not a room.`);
    assertEquals(requests, [`GET http://${address}/room/progress `]);
    answer = asRoom;
  });

  await test.step("two kernels are one learner, who sends only verdicts", async () => {
    const said = await kernel(`await answer("one", 1); await joinRoom(" ${address}/a.html#b ");`);
    assertStringIncludes(said, "✓ You are in the room");
    assertStringIncludes(said, "never gets your name, your code or your files");
    assertStringIncludes(said, "until the instructor starts a new class");
    assertStringIncludes(said, "Quiz answers cannot be seen from Jupyter");
    await kernel(`await joinRoom("http://${address}/");
      await answer("one", 12345); await answer("two", 2); await linger();`);
    assertEquals(JSON.parse(requests.at(-1)!.split(" ")[2]).exercises, {
      one: { verdict: "wrong", passed: true },
      two: { verdict: "wrong", mistake: 0, passed: false, made: [0] },
    });
    const { learners, rows } = await room.board();
    assertEquals([learners, rows[0].passed], [1, 1]);
    assertEquals(rows[1].mistakes, [{ count: 1, text: "That is 2.", still: 1 }]);
  });

  await test.step("an answer that stops is an attempt, and an untouched one is not", async () => {
    await kernel(`await joinRoom("${address}");
      const own = { name: "own", solution: [1, 2], mistakes: [] };
      await check({ ...own, name: "pair" }, [TODO, TODO]);
      await exercise(() => check("cost", nope + TODO));
      await exercise(() => check("f1", nope));
      await exercise(() => check(own, TODO));
      await exercise(() => check(own, nope));
      await linger();`);
    const { exercises } = JSON.parse(requests.at(-1)!.split(" ")[2]);
    assertEquals(Object.keys(exercises), ["one", "two", "f1", "own"]);
  });

  await test.step("a verdict says that the room is down, and its mistake is sent later", async () => {
    answer = (request) =>
      request.method === "GET" || requests.length > 2
        ? asRoom(request)
        : new Response(null, { status: 502 });
    const said = await kernel(`await joinRoom("${address}"); await linger();
      await answer("one", 2); await answer("one", 1); await linger(); await answer("one", 1);`);
    assertMatch(said, /That is 2\.\s+The room is not answering/);
    assert(!said.split("Correct").at(-1)!.includes("not answering"));
    assertEquals(JSON.parse(requests.at(-1)!.split(" ")[2]).exercises.one.made, [0]);
  });

  await test.step("a seat of version 1 opens, and no check waits for a silent room", async () => {
    const exercises = { two: { verdict: "correct", passed: true } };
    const seat = { version: 1, room: `http://${address}`, learner: idOf(7), exercises };
    Deno.writeTextFileSync(join(folder.path, ".room_seat.json"), JSON.stringify(seat));
    const held = Promise.withResolvers<Response>();
    answer = (request) => request.method === "GET" ? asRoom(request) : held.promise;
    const said = await kernel(`await joinRoom("${address}"); await linger();
      await answer("one", 1); await linger(); Deno.exit();`);
    held.resolve(new Response());
    assertStringIncludes(said, "✓ Correct");
    // The first message was still unanswered when the program ended.
    assertEquals(requests.length, 2);
    assert(requests[1].includes(idOf(7)) && requests[1].includes(JSON.stringify(exercises)));
  });
});
