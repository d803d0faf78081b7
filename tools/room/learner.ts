/// <reference lib="dom" />
// The script that a room adds to the site's pages. It says what it sends, and sends it.
import { HOW_IT_IS_KEPT, isId, merged, randomId } from "../../lib/workshop/room/progress.ts";
import type { Attempt, Progress } from "../../lib/workshop/room/progress.ts";
import { Sender } from "../../lib/workshop/room/sender.ts";
import { Answers } from "../site/learner/answers.ts";
import { byId, element, withStorage } from "../site/learner/dom.ts";
import { showsCode } from "../site/learner/show_code.ts";

const ID_KEY = "confusion-lab/room/learner";
const MISTAKES_KEY = "confusion-lab/room/mistakes";

const WHAT_IS_SENT = "Under a random id, your instructor's board is told which exercises you " +
  "checked, each verdict and which known mistake it was, your first choice in each quiz " +
  "question, and whether you show the code. It never gets your name, your code or your files.";
const OUT_OF_TOUCH = "The room is not answering. Keep working on this page: the room " +
  "will get your results when it is back.";

const spareId = randomId();

/** This page's own answers, which include any that the storage has refused. */
let ofThisPage: Answers | undefined;

/** The known mistakes made at each exercise. The site itself stores only the latest. */
let made = new Map<string, number[] | undefined>();

/** Read each time, so that two tabs settle on one. Without storage, each page is a learner. */
function learnerId(): string {
  const id = withStorage((storage) => storage.getItem(ID_KEY));
  if (isId(id)) return id;
  withStorage((storage) => storage.setItem(ID_KEY, spareId));
  return spareId;
}

/** It also stores each mistake, so that one counts even if it is corrected while the room is down. */
function progress(): Progress {
  const exercises = new Map<string, Attempt>(), quizzes: Progress["quizzes"] = {};
  const stored = withStorage(Answers.lessons)?.map((name) => new Answers(name, () => localStorage));
  withStorage((storage) => made = new Map([...made, ...JSON.parse(storage[MISTAKES_KEY] ?? "[]")]));
  for (const answers of [stored ?? [], ofThisPage ?? []].flat()) {
    for (const [name, attempt] of answers.all("exercise")) {
      if (exercises.get(name)?.passed) continue;
      exercises.set(name, merged(undefined, { ...attempt, made: made.get(name) ?? [] }));
    }
    for (const [name, { choice }] of answers.all("quiz")) quizzes[name] = choice;
  }
  made = new Map([...exercises].map(([name, attempt]) => [name, attempt.made]));
  withStorage((storage) => storage.setItem(MISTAKES_KEY, JSON.stringify([...made])));
  const hidesCode = !showsCode();
  return { learner: learnerId(), exercises: Object.fromEntries(exercises), quizzes, hidesCode };
}

const notice = element("p", { id: "room", className: "notice" });
notice.append(element("b", {}, "You are in a room."), ` ${WHAT_IS_SENT} ${HOW_IT_IS_KEPT}`);
notice.style.cssText = "border-color: var(--accent); background: var(--shade)";
// It stays in view under the bar at the top, wherever in the lesson the learner is.
const alarm = element("div", { role: "status" });
alarm.style.cssText = "position: sticky; top: 3.2rem; z-index: 4";
byId("main").prepend(alarm, notice);

const sender = new Sender(location.origin, progress, (wasTaken) => {
  if (wasTaken) alarm.replaceChildren();
  else if (!alarm.firstChild) alarm.append(element("p", { className: "notice" }, OUT_OF_TOUCH));
});
addEventListener("answers", (event) => {
  ofThisPage = (event as CustomEvent<Answers>).detail;
  progress(); // notes the mistake now, as the sender may be waiting for the room
  sender.send();
});
// A tablet that wakes.
document.addEventListener("visibilitychange", () => sender.send());
