/// <reference lib="dom" />
// The board's script. It asks a few times a second: then a lost room shows at once, and a restarted
// one needs no reconnecting.
import { byId, download, element } from "../../site/learner/dom.ts";
import type { BoardData } from "../app.ts";
import { csvOf } from "../csv.ts";
import { drawHeader, drawResults, fit } from "./draw.ts";

const [PAUSE, PATIENCE] = [250, 3000];
const KEY_NAME = "confusion-lab/room/key";
const WRONG_KEY = "This board needs its key. Open the whole link that deno task room printed " +
  "after “Instructor:”.";
const NEW_CLASS = "Delete this class's results, and start a new class? To keep them, cancel and " +
  "press “Download CSV” first.";

let key = "";
let data: BoardData | undefined;
let lastHeard: Date | undefined;
/** The instructor's choices. Without them, the board follows the room. */
const chosen: { lesson?: number; invitation?: boolean } = {};

/** Moves the key out of the address bar, where a projector would show it, into this tab's storage. */
function takeKey(): void {
  key = location.hash.slice(1) || key;
  history.replaceState(null, "", location.pathname);
  try {
    key ||= sessionStorage.getItem(KEY_NAME) ?? "";
    sessionStorage.setItem(KEY_NAME, key);
  } catch { /* Then a reload needs the link again. */ }
}

function ask(path: "json" | "new-class", method = "GET"): Promise<Response> {
  const headers = { Authorization: `Bearer ${key}` };
  return fetch(`results/${path}`, { method, headers, signal: AbortSignal.timeout(PATIENCE) });
}

function setTrouble(text: string): void {
  const trouble = byId("trouble");
  if (trouble.textContent === text) return;
  Object.assign(trouble, { textContent: text, hidden: text === "" });
  byId<HTMLButtonElement>("new-class").disabled = text !== "";
  fit();
}

async function refresh(): Promise<void> {
  try {
    const response = await ask("json");
    if (response.status === 403) return setTrouble(WRONG_KEY);
    const fresh: BoardData = await response.json();
    lastHeard = new Date();
    setTrouble(
      fresh.unsaved ? `Download the CSV, as the results cannot be stored: ${fresh.unsaved}` : "",
    );
    if (JSON.stringify(fresh) === JSON.stringify(data)) return;
    const isNewCourse = `${fresh.lessons}` !== `${data?.lessons}`;
    data = fresh;
    if (isNewCourse) listLessons(fresh);
    draw();
  } catch {
    const since = lastHeard ? ` These figures are from ${lastHeard.toLocaleTimeString()}.` : "";
    setTrouble(
      `The board has lost its connection to the room, and keeps trying.${since} Learners keep their work.`,
    );
  } finally {
    setTimeout(refresh, PAUSE);
  }
}

function listLessons({ lessons, rows }: BoardData): void {
  chosen.lesson = undefined;
  const button = (label: string, title: string, lesson?: number): HTMLElement => {
    const onclick = (): void => choose({ lesson, invitation: false });
    return element("button", { title, value: String(lesson), onclick }, label);
  };
  byId("lessons").replaceChildren(
    button("Follow the room", "Show the lesson that most learners last answered in"),
    ...[...new Set(rows.map(({ lesson }) => lesson))].map((lesson) => {
      const title = lessons[lesson];
      return button(title.match(/^\d+(?= · )/)?.[0] ?? title, title, lesson);
    }),
  );
}

function choose(choice: typeof chosen): void {
  Object.assign(chosen, choice);
  draw();
}

function draw(): void {
  if (!data) return;
  // The link stays up while people arrive, until the first of them answers.
  const isInviting = chosen.invitation ?? data.rows.every(({ passed, tried }) => !passed && !tried);
  const lesson = chosen.lesson ?? data.current;
  byId("board").hidden = false;
  byId("invitation").hidden = !isInviting;
  byId("results").hidden = isInviting;
  byId("invite").ariaPressed = String(isInviting);
  for (const button of byId("lessons").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === String(chosen.lesson));
  }
  drawHeader(isInviting ? "Join the room" : data.lessons[lesson], data);
  drawResults(data, lesson);
  fit();
}

byId("invite").onclick = () => choose({ invitation: Boolean(byId("invitation").hidden) });
// From the figures on the board, so that it also works while the room is stopped.
byId("download").onclick = () =>
  download("room.csv", new Blob([csvOf(data!)], { type: "text/csv" }));
byId("new-class").onclick = async () => {
  if (!confirm(NEW_CLASS)) return;
  await ask("new-class", "POST");
  choose({ lesson: undefined, invitation: undefined });
};
addEventListener("resize", fit);
addEventListener("hashchange", takeKey);
takeKey();
refresh();
