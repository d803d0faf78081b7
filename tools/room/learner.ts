/// <reference lib="dom" />
// The script that a room adds to the site's pages. It says what it sends, and sends it.
import {
  type Attempt,
  HOW_IT_IS_KEPT,
  isId,
  merged,
  type Progress,
  randomId,
} from "../../lib/workshop/room/progress.ts";
import { Sender } from "../../lib/workshop/room/sender.ts";
import { Answers } from "../site/learner/answers.ts";
import { byId, element } from "../site/learner/dom.ts";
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

/** Read each time, so that two tabs that were opened together settle on one. */
function learnerId(): string {
  try {
    const id = localStorage.getItem(ID_KEY);
    if (isId(id)) return id;
    localStorage.setItem(ID_KEY, spareId);
  } catch { /* Without storage, each page is a learner of its own. */ }
  return spareId;
}

function storedAnswers(): Answers[] {
  try {
    return Answers.lessons(localStorage).map((lesson) => new Answers(lesson, () => localStorage));
  } catch {
    return [];
  }
}

/** The known mistakes made at each exercise. The site itself stores only the latest. */
let made = new Map<string, number[] | undefined>();

/** So that a mistake counts even if it is corrected while the room is down. */
function addMistakes(exercises: Map<string, Attempt>): void {
  try {
    made = new Map([...made, ...JSON.parse(localStorage.getItem(MISTAKES_KEY) ?? "[]")]);
  } catch { /* Then this page alone remembers them. */ }
  for (const [name, attempt] of exercises) {
    exercises.set(name, merged(undefined, { ...attempt, made: made.get(name) ?? [] }));
  }
  made = new Map([...exercises].map(([name, attempt]) => [name, attempt.made]));
  try {
    localStorage.setItem(MISTAKES_KEY, JSON.stringify([...made]));
  } catch { /* As above. */ }
}

function progress(): Progress {
  const [exercises, quizzes] = [new Map<string, Attempt>(), new Map<string, number>()];
  for (const answers of storedAnswers().concat(ofThisPage ?? [])) {
    for (const [name, { verdict, mistake, passed }] of answers.all("exercise")) {
      if (!exercises.get(name)?.passed) exercises.set(name, { verdict, mistake, passed });
    }
    for (const [name, { choice }] of answers.all("quiz")) quizzes.set(name, choice);
  }
  addMistakes(exercises);
  return {
    learner: learnerId(),
    exercises: Object.fromEntries(exercises),
    quizzes: Object.fromEntries(quizzes),
    hidesCode: !showsCode(),
  };
}

const notice = element("p", { id: "room", className: "notice" });
notice.append(element("b", {}, "You are in a room."), ` ${WHAT_IS_SENT} ${HOW_IT_IS_KEPT}`);
notice.style.cssText = "border-color: var(--accent); background: var(--shade)";
// It stays in view under the bar at the top, wherever in the lesson the learner is.
const alarm = element("div", { role: "status" });
alarm.style.cssText = "position: sticky; top: 3.2rem; z-index: 4";
byId("main").prepend(alarm, notice);

const sender = new Sender(location.origin, {
  progress,
  later: (action, milliseconds) => setTimeout(action, milliseconds),
  onAnswer(wasTaken): void {
    if (wasTaken) alarm.replaceChildren();
    else if (!alarm.firstChild) alarm.append(element("p", { className: "notice" }, OUT_OF_TOUCH));
  },
});
sender.send();
addEventListener("answers", (event) => {
  ofThisPage = (event as CustomEvent<Answers>).detail;
  progress(); // notes the mistake now, as the sender may be waiting for the room
  sender.send();
});
// A tablet that wakes.
document.addEventListener("visibilitychange", () => sender.send());
