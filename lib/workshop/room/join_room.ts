import { show } from "../../display/show.ts";
import { callout, paragraph, stack, titled } from "../../display/view.ts";
import { files, writeFile } from "../../host/files.ts";
import { isBrowser } from "../../host/runtime.ts";
import { printable } from "../../text/format.ts";
import { GREETING, HOW_IT_IS_KEPT, isId, merged, PROGRESS_PATH, randomId } from "./progress.ts";
import { type Attempt, type Progress, SEAT_FILE } from "./progress.ts";
import { Sender } from "./sender.ts";

const WHAT_IS_SENT = "Under a random id, the room is told which exercises you checked, each " +
  "verdict, and which known mistake it was. It never gets your name, your code or your files. " +
  "Quiz answers cannot be seen from Jupyter.";
const HOW_LONG = "Run this cell in each notebook, and again after a restart of the kernel: you " +
  "stay one learner. To leave, delete the cell and restart the kernel.";
const NOT_STORED = `${SEAT_FILE} cannot be written in this folder, so each notebook and each ` +
  "restart will count as another learner.";
const NO_ADDRESS = "That is not an address. Put the one from the board in quotes, as in " +
  'joinRoom("http://192.168.1.20:8400").';
const WHAT_TO_CHECK = "Compare the address with the board's, the number after the colon too, and " +
  "check that you are on the instructor's network. The lesson works without a room.";
const OUT_OF_TOUCH = "\nThe room is not answering. Keep working: it will get your results when " +
  "it is back.";

/** A learner's place in one room, as it is stored. No other room can link it to them. */
interface Seat extends Omit<Progress, "quizzes"> {
  version: 1;
  room: string;
}

/** Those of this kernel, also from before it joined. */
const attempts = new Map<string, Attempt>();
let joined: { seat: Seat; sender: Sender } | undefined;
let isAnswered = true;

/**
 * Notes a verdict, and passes it on if a room has been joined. It never waits. Gives a line to add
 * to the verdict while the room is down, and else "".
 */
export function tellRoom(name: string, verdict: Attempt["verdict"], mistake?: number): string {
  attempts.set(name, merged(attempts.get(name), { verdict, mistake, passed: false }));
  joined?.sender.send();
  return isAnswered ? "" : OUT_OF_TOUCH;
}

/**
 * Lets the instructor's board count this notebook's verdicts, and shows what is sent. `address` is
 * the learners' link of `deno task room`. A failure is shown and not thrown, so Run All goes on.
 */
export async function joinRoom(address: string): Promise<void> {
  if (isBrowser()) {
    return await tell("Nothing to do here", "In a browser, you join a room by opening its link.");
  }
  const room = originOf(address);
  if (!room) return await tell("✗ Not joined", NO_ADDRESS);
  const known = await readSeat(room) ?? (joined?.seat.room === room ? joined.seat : undefined);
  const absence = await whyNoRoom(room);
  if (absence && !known) return await tell("✗ Not joined", `${absence} ${WHAT_TO_CHECK}`);
  const seat = known ?? { version: 1, room, learner: randomId(), exercises: {} };
  const isStored = await writeSeat(seat);
  joined?.sender.stop();
  isAnswered = !absence;
  const sender = new Sender(room, () => progressAt(seat), (wasTaken) => isAnswered = wasTaken);
  joined = { seat, sender };
  await tell(
    absence ? "Waiting for the room" : `✓ You are in the room at ${room}`,
    absence && `${absence} You were in it before, so it will get your results when it is back.`,
    `${WHAT_IS_SENT} ${HOW_IT_IS_KEPT}`,
    isStored ? HOW_LONG : NOT_STORED,
  );
}

/** This kernel's attempts together with those that others have stored. */
async function progressAt(seat: Seat): Promise<Progress> {
  const stored = await readSeat(seat.room), known = stored ?? seat;
  const all = new Map(Object.entries(known.exercises));
  for (const [name, attempt] of attempts) all.set(name, merged(all.get(name), attempt));
  const latest = { ...known, exercises: Object.fromEntries(all) };
  if (stored && JSON.stringify(latest) !== JSON.stringify(stored)) await writeSeat(latest);
  return { learner: latest.learner, exercises: latest.exercises, quizzes: {} };
}

/** The stored seat, if it is whole and in this room. */
async function readSeat(room: string): Promise<Seat | undefined> {
  try {
    const seat: Seat = JSON.parse(new TextDecoder().decode(await files().read(SEAT_FILE)));
    const isWhole = isId(seat.learner) && Object.values(seat.exercises).every((one) => one.verdict);
    if (isWhole && seat.room === room) return seat;
  } catch { /* There is none, or it is damaged. */ }
}

/** Whether it could be stored. */
function writeSeat(seat: Seat): Promise<boolean> {
  return writeFile(SEAT_FILE, JSON.stringify(seat)).then(() => true, () => false);
}

/** Any link into the room will do, with or without its http://. */
function originOf(address: unknown): string | undefined {
  if (typeof address !== "string") return undefined;
  const url = URL.parse(address.includes("://") ? address.trim() : `http://${address.trim()}`);
  return url && /^https?:$/.test(url.protocol) ? url.origin : undefined;
}

/** Asks before anything is sent, so that a mistyped address learns nothing. */
async function whyNoRoom(room: string): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(3000);
    const response = await fetch(room + PROGRESS_PATH, { redirect: "manual", signal });
    if (await response.text() === GREETING) return undefined;
    return `Something answers at ${room}, but it is not a room.`;
  } catch (error) {
    if ((error as Error).name === "NotCapable") return "Deno needs --allow-net to reach a room.";
    return `Nothing answers at ${room}.`;
  }
}

async function tell(heading: string, ...texts: (string | undefined)[]): Promise<void> {
  const body = stack(...texts.flatMap((text) => text ? [paragraph(printable(text))] : []));
  await show(callout(heading.startsWith("✓") ? "inform" : "caution", titled(heading, body)));
}
