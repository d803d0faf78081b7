/// <reference lib="dom" />
// How far the board is behind a large room. All of it runs on the loopback address.
import { type Attempt, type Progress, randomId } from "../../../lib/workshop/room/progress.ts";
import { Sender } from "../../../lib/workshop/room/sender.ts";

const LEARNERS = 200;
const MOST_SECONDS = 1;

export const ROOM_ROW = { name: "room", work: `the board, with ${LEARNERS} simulated learners` };

/** The lines of the table, under its header. */
export async function measureRoom(): Promise<string[][]> {
  const delays = (await boardDelays()).sort((a, b) => a - b);
  const [median, longest] = [delays[delays.length >> 1], delays.at(-1)!];
  const target = `${MOST_SECONDS} s${longest < MOST_SECONDS ? "" : ", missed"}`;
  return [
    [`the room: ${LEARNERS} learners answer at once`, "ours", "at most"],
    [`until the board shows them all, median of ${delays.length}`, `${median.toFixed(2)} s`, ""],
    ["the longest", `${longest.toFixed(2)} s`, target],
  ];
}

/** With the real command, sender and board. Everyone fails each exercise, and then passes it. */
async function boardDelays(): Promise<number[]> {
  const { launchBrowser } = await import("../../../tests/system/_browser.ts");
  const { startRoom } = await import("../../../tests/system/_room.ts");
  const { catalogueOf } = await import("../../course/catalogue.ts");
  const { courseOf } = await import("../../course/course.ts");
  const names = catalogueOf(await courseOf([], {}))
    .flatMap(({ exercises }) => exercises.map(({ name }) => name));
  const { scratchFolder } = await import("../../../tests/system/_processes.ts");
  using scratch = scratchFolder();
  await using room = await startRoom(`${scratch.path}/results.json`, "--port", "0");
  await using browser = await launchBrowser();
  const board = await browser.newPage();
  await board.goto(room.instructor);

  const exercises: Progress["exercises"] = {};
  using stack = new DisposableStack();
  const senders = Array.from({ length: LEARNERS }, () => {
    const progress = { learner: randomId(), exercises, quizzes: {} };
    const sender = new Sender(new URL(room.learners).origin, () => progress);
    return stack.adopt(sender, () => sender.stop());
  });
  await board.getByText(`${LEARNERS} learners`).waitFor();

  const steps: [Attempt, string][] = [
    [{ verdict: "wrong", mistake: 0, passed: false }, `0 passed, ${LEARNERS} tried`],
    [{ verdict: "correct", passed: true }, `${LEARNERS} passed`],
  ];
  const delays: number[] = [];
  for (const name of names) {
    for (const [attempt, label] of steps) {
      const start = performance.now();
      exercises[name] = attempt;
      for (const sender of senders) sender.send();
      await board.waitForFunction(isOnBoard, [name, label]);
      delays.push((performance.now() - start) / 1000);
    }
  }
  return delays;
}

/** Runs in the board's page, before each frame. */
function isOnBoard([name, label]: string[]): boolean {
  return [...document.querySelectorAll("tr")].some(({ cells }) =>
    cells[0].textContent === name && cells[1].firstElementChild!.ariaLabel!.startsWith(label)
  );
}
