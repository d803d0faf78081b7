/// <reference lib="dom" />
// The board's script. It asks a few times a second: then a lost room shows at once, and a restarted
// one needs no reconnecting.
import { counted } from "../../../lib/text/format.ts";
import { button, byId, download, element } from "../../site/learner/dom.ts";
import type { Row, Summary } from "../roster.ts";
import { csvOf } from "./csv.ts";

const [PAUSE, PATIENCE] = [250, 3000];
/** More would not be read from the back of a room. The CSV has them all. */
const MOST_MISTAKES = 2;
const KEY_NAME = "confusion-lab/room/key";
const WRONG_KEY = "This board needs its key. Open the whole link that deno task room printed " +
  "after “Instructor:”.";
const LOST = "The board has lost its connection to the room, and keeps trying.";
const NEW_CLASS = "Delete this class's results, and start a new class? To keep them, cancel and " +
  "press “Download CSV” first.";

let key = "", since = "";
let data: Summary | undefined;
/** The instructor's choices. Without them, the board follows the room. */
let chosen: { lesson?: number; invitation?: boolean } = {};

byId("invite").onclick = () => draw({ ...chosen, invitation: !!byId("invitation").hidden });
// From the figures on the board, so that it also works while the room is stopped.
byId("download").onclick = () => download("room.csv", csvOf(data!));
byId("new-class").onclick = () => {
  if (confirm(NEW_CLASS)) ask("DELETE").then(() => draw({}));
};
addEventListener("resize", fit);
addEventListener("hashchange", takeKey);
takeKey();
refresh();

/** Moves the key out of the address bar, where a projector would show it, into this tab's storage. */
function takeKey(): void {
  key = location.hash.slice(1) || key;
  history.replaceState(null, "", location.pathname);
  try {
    key ||= sessionStorage.getItem(KEY_NAME) ?? "";
    sessionStorage.setItem(KEY_NAME, key);
  } catch { /* Then a reload needs the link again. */ }
}

function ask(method: "GET" | "DELETE"): Promise<Response> {
  const headers = { Authorization: `Bearer ${key}` };
  return fetch("results", { method, headers, signal: AbortSignal.timeout(PATIENCE) });
}

async function refresh(): Promise<void> {
  const text = await takeResults().catch(() => `${LOST}${since} Learners keep their work.`);
  setTimeout(refresh, PAUSE);
  if (byId("trouble").textContent === text) return;
  Object.assign(byId("trouble"), { textContent: text, hidden: text === "" });
  byId<HTMLButtonElement>("new-class").disabled = text !== "";
  fit();
}

/** Draws what is new. Gives the trouble that the instructor must know of, or "". */
async function takeResults(): Promise<string> {
  const response = await ask("GET"), old = data;
  if (response.status === 403) return WRONG_KEY;
  const fresh: Summary = data = await response.json();
  since = ` These figures are from ${new Date().toLocaleTimeString()}.`;
  if (`${fresh.lessons}` !== `${old?.lessons}`) listLessons(fresh);
  if (JSON.stringify(fresh) !== JSON.stringify(old)) draw(chosen);
  return fresh.unsaved ? `Download the CSV, as the results cannot be stored: ${fresh.unsaved}` : "";
}

function listLessons({ lessons, rows }: Summary): void {
  chosen.lesson = undefined;
  const choice = (label: string, title: string, lesson?: number): HTMLElement =>
    button(label, () => draw({ lesson, invitation: false }), { title, value: String(lesson) });
  const withTasks = [...new Set(rows.map(({ lesson }) => lesson))];
  byId("lessons").replaceChildren(
    choice("Follow the room", "Show the lesson that most learners last answered in"),
    ...withTasks.map((i) => choice(lessons[i].replace(/^(\d+) · .*/, "$1"), lessons[i], i)),
  );
}

function draw(choices: typeof chosen): void {
  const { lessons, current, rows, learners, withoutCode, away, isFull } = data!;
  // The link stays up while people arrive, until the first of them answers.
  const { lesson = current, invitation = rows.every((row) => !row.passed && !row.tried) } = choices;
  chosen = choices;
  byId("board").hidden = false;
  byId("invitation").hidden = !invitation;
  byId("results").hidden = invitation;
  byId("invite").ariaPressed = String(invitation);
  for (const one of byId("lessons").querySelectorAll("button")) {
    one.ariaPressed = String(one.value === String(chosen.lesson));
  }
  byId("title").textContent = invitation ? "Join the room" : lessons[lesson];
  byId("learners").textContent = [
    counted(learners, "learner"),
    withoutCode > 0 && `${withoutCode} without code`,
    away > 0 && `${away} away`,
    isFull && "the room is full",
  ].filter(Boolean).join(", ");
  // In a class without code, nobody is asked for a function.
  const asked = rows.filter((row) => row.lesson === lesson && (row.learners > 0 || !learners));
  byId("rows").replaceChildren(...asked.map(rowOf));
  fit();
}

/** The largest type at which the whole lesson is in view, down to what can still be read. */
function fit(): void {
  for (let percent = 120; percent >= 70; percent -= 5) {
    byId("results").style.fontSize = `${percent}%`;
    if (byId("main").scrollHeight <= byId("main").clientHeight) return;
  }
}

function rowOf({ kind, title, learners, passed, tried, notBegun, mistakes }: Row): Node {
  const counts = Object.entries({ passed, tried, "not begun": notBegun });
  const ariaLabel = counts.map(([words, count]) => `${count} ${words}`).join(", ");
  const bar = element("div", { className: "shares", role: "img", ariaLabel });
  for (const [words, count] of counts.filter(([, count]) => count > 0)) {
    const share = element("span", { className: words.replace(" ", "-") }, String(count));
    bar.appendChild(share).style.flexGrow = String(count);
  }
  const lines = mistakes.slice(0, MOST_MISTAKES).map(({ still, text }) => {
    const className = still >= Math.max(2, learners / 4) ? "common" : "";
    return element("p", { className }, element("b", {}, `${still} of ${learners}:`), ` ${text}`);
  });
  if (lines.length === 0 && tried > 0) {
    lines.push(element("p", { className: "muted" }, "None that the check knows."));
  }
  const cells = [element("td", {}, bar), element("td", {}, ...lines)];
  return element("tr", { className: kind }, element("th", { scope: "row" }, title), ...cells);
}
