/// <reference lib="dom" />
// The room as the command starts it, with three learners and the board in one Chromium.
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { code, markdown, writeNotebook } from "../tools/_cells.ts";
import { idOf } from "../tools/_room.ts";
import { launchBrowser, seriousFindings } from "./_browser.ts";
import { scratchFolder, succeed } from "./_processes.ts";
import { startRoom } from "./_room.ts";

const DIAGNOSIS = "That is <img src=x> the false positives.";

const answering = (answer: string) =>
  `await check({ name: "misses", solution: 3, mistakes: [
  { answer: 5, diagnosis: "${DIAGNOSIS} Count again." }] }, ${answer}); // my secret`;

const CELLS = [
  markdown("# A quick lesson"),
  code('import { check, exercise, quiz, TODO } from "@confusion/lab/workshop";'),
  code(answering("TODO")),
  code('await quiz("binary");'),
  markdown("Some text.\n\n".repeat(40)),
];

async function answer(page: Page, value: string, verdict: string) {
  const cell = page.locator("[data-exercise]");
  await cell.getByRole("textbox").fill(answering(value));
  await cell.getByRole("button", { name: /^Run/ }).click();
  await cell.locator("[data-output]").getByText(verdict).waitFor();
}

Deno.test("the room", async (test) => {
  using scratch = scratchFolder();
  const notebook = writeNotebook(join(scratch.path, "quick.ipynb"), ...CELLS);
  const results = join(scratch.path, "results.json");
  await using rooms = new AsyncDisposableStack();
  const room = rooms.use(await startRoom(results, notebook, "--port", "0"));
  await using browser = await launchBrowser("--host-resolver-rules=MAP room.test 127.0.0.1");
  const [sent, errors]: string[][] = [[], []];

  async function visit(url: string) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(60_000);
    context.on("request", (it) => sent.push(`${it.method()} ${it.url()} ${it.postData() ?? ""}`));
    context.on("weberror", (error) => errors.push(String(error.error())));
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  const board = await visit(room.instructor);
  const shows = (row: number, name: string) =>
    board.locator("#rows tr").nth(row).getByRole("img", { name, exact: true }).waitFor();
  async function downloaded() {
    const download = board.waitForEvent("download");
    await board.getByRole("button", { name: "Download CSV" }).click();
    return Deno.readTextFileSync(await (await download).path());
  }
  const lesson = `${room.learners}quick.html`;
  const learners: Page[] = [];

  await test.step("the board invites, and hides its key", async () => {
    await board.getByAltText("QR code").waitFor();
    assertEquals(board.url(), `${room.learners}room/board`);
    await board.reload();
    await board.getByText("0 learners").waitFor();
  });

  await test.step("learners are told what is sent, and the board shows it as text", async () => {
    for (const url of [lesson, lesson, lesson.replace("127.0.0.1", "room.test")]) {
      learners.push(await visit(url));
    }
    const [first, second, tablet] = learners;
    assertEquals(await tablet.evaluate("isSecureContext"), false);
    assertMatch(
      await tablet.locator("#room").innerText(),
      /in a room.*never gets .* your code.*starts a new class/,
    );
    await answer(first, "3", "Correct");
    await answer(second, "5", "Not yet");
    await answer(tablet, "5", "Not yet");
    await tablet.getByText("It misses many ill people.").last().click();
    await shows(0, "1 passed, 2 tried, 0 not begun");
    await shows(1, "0 passed, 1 tried, 2 not begun");
    const text = await board.locator("#rows").innerText();
    assertStringIncludes(text, `2 of 3: ${DIAGNOSIS}\n`);
    assertStringIncludes(text, "1 of 3: “It misses many ill people.”");
    assertEquals(await seriousFindings(board), []);
  });

  await test.step("the board counts a learner who hides the code", async () => {
    const showCode = learners[0].getByRole("checkbox", { name: "Show code" });
    await showCode.uncheck();
    await board.getByText("3 learners, 1 without code").waitFor();
    await showCode.check();
    await board.getByText("3 learners", { exact: true }).waitFor();
  });

  await test.step("over plain http, a download says how to keep it", async () => {
    const notices = [];
    for (const page of [learners[0], learners[2]]) {
      await page.click("#menu summary");
      await page.click("#download");
      notices.push(await page.locator("#notices").innerText());
    }
    assertEquals(notices[0], "");
    assertMatch(notices[1], /block the download.*choose Keep/);
    await learners[2].click("#notices button");
  });

  await test.step("on the site, joinRoom is not needed", async () => {
    const joining = `await (await import("@confusion/lab/workshop")).joinRoom("${room.learners}")`;
    await answer(learners[1], joining, "Nothing to do here");
  });

  await test.step("a reload and a second tab are the same learner", async () => {
    const tab = await learners[0].context().newPage();
    const taken = tab.waitForResponse((response) => response.status() === 204);
    await Promise.all([tab.goto(room.learners), learners[0].reload(), taken]);
    await tab.close();
    assertStringIncludes(await downloaded(), `lesson,exercise,misses,3,1,2,0,2,${DIAGNOSIS},2\r\n`);
  });

  await test.step("a wrong key shows nothing", async () => {
    const page = await visit(room.instructor.replace(/#.*/, `#${idOf(1)}`));
    await page.getByText("This board needs its key").waitFor();
    assert(!(await page.content()).includes("misses"));
    await page.context().close();
  });

  await test.step("oversized and malformed messages are refused", async () => {
    const large = JSON.stringify({ learner: idOf(1), exercises: {}, quizzes: {} }).padEnd(70_000);
    const statuses = [];
    for (const body of [large, new Blob([large]).stream(), "{", '{"learner":"<b>"}']) {
      const request = { method: "POST", headers: { "content-type": "application/json" }, body };
      const response = await fetch(`${room.learners}room/progress`, request);
      await response.body?.cancel();
      statuses.push(response.status);
    }
    assertEquals(statuses, [413, 413, 400, 400]);
  });

  await test.step("a crash loses no result, and everyone sees that the room is down", async () => {
    await learners[1].context().close();
    await room.crash();
    await board.getByText("The board has lost its connection to the room").waitFor();
    assertStringIncludes(await downloaded(), `misses,3,1,2,0,2,${DIAGNOSIS},2\r\n`);
    await answer(learners[0], "5", "Not yet");
    await answer(learners[0], "3", "Correct");
    await answer(learners[2], "3", "Correct");
    const alarm = learners[2].getByText("The room is not answering");
    await learners[2].evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
    const { y } = (await alarm.boundingBox())!;
    assert(y > 0 && y < 200, `the notice is at ${y}`);

    const again = rooms.use(await startRoom(results, notebook, "--port", room.port));
    assertEquals(again.instructor, room.instructor);
    await shows(0, "2 passed, 1 tried, 0 not begun");
    await shows(1, "0 passed, 1 tried, 2 not begun");
    await board.getByText("3 learners, 1 away").waitFor();
    assertStringIncludes(await downloaded(), `misses,3,2,1,0,3,${DIAGNOSIS},1\r\n`);
    assert(await board.locator("#trouble").isHidden());
    await alarm.waitFor({ state: "detached" });
  });

  await test.step("a new class starts empty, and an answer that stops counts as tried", async () => {
    for (const page of learners) await page.context().close();
    board.once("dialog", (dialog) => dialog.accept());
    await board.getByRole("button", { name: "New class" }).click();
    await board.getByText("0 learners").waitFor();
    const cell = (await visit(lesson)).locator("[data-exercise]");
    await cell.getByRole("textbox").fill('await exercise(() => check("misses", nope));');
    await cell.getByRole("button", { name: /^Run/ }).click();
    await shows(0, "0 passed, 1 tried, 0 not begun");
  });

  await test.step("no code, no key and no other host was in any request", () => {
    assert(sent.some((request) => request.includes('"misses":{"verdict":"wrong","mistake":0')));
    const key = new URL(room.instructor).hash.slice(1);
    assertEquals(sent.filter((request) => request.includes("secret") || request.includes(key)), []);
    assertEquals(sent.filter((it) => !/^\w+ (blob:)?http:..(127.0.0.1|room.test):/.test(it)), []);
    assertEquals(errors, []);
  });

  await test.step("the key is out of Git, and the Evaluate page has no sender", async () => {
    await succeed(["git", "check-ignore", ".room/key"]);
    const page = await (await fetch(`${room.learners}evaluate.html`)).text();
    assert(page.includes("default-src 'none'") && !page.includes("learner.js"));
  });
});
