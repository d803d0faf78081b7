import { roomApp } from "../../tools/room/app.ts";
import { Roster, type Summary } from "../../tools/room/roster.ts";
import type { ResultsFile } from "../../tools/room/storage.ts";
import type { Task } from "../../tools/room/tasks.ts";

export const KEY = "0123456789abcdef0123456789abcdef";

export const exerciseTask = (lesson: number, key: string, ...mistakes: string[]): Task => (
  { lesson, kind: "exercise", key, title: key, mistakes }
);

const choices = ["“No”", "“Yes”", "“Maybe”"];

export const TASKS: Task[] = [
  exerciseTask(0, "precision", "That is recall.", "That is accuracy."),
  { lesson: 0, kind: "question", key: "binary/0", title: "Is it?", mistakes: choices, right: 1 },
  exerciseTask(1, "constructor", '=1+1\n<b>, or "so"'),
];

export const idOf = (learner: number) => learner.toString(16).padStart(32, "0");

export const wrong = (mistake?: number) => ({ verdict: "wrong", mistake, passed: false });
export const RIGHT = { verdict: "correct", passed: true } as const;

const nowhere = (): ResultsFile => ({ learners: new Map(), save: async () => {} });

/** A room that listens nowhere, with a clock that stands until it is moved. */
export function testRoom(tasks = TASKS, file = nowhere()) {
  const clock = { now: 0 };
  const site = new Map(["index.html", "a b.js"].map((name) => [name, `in ${name}`]));
  const links = { learners: ["http://room.test/"], board: "http://room.test/room/board" };
  const app = roomApp(
    site,
    new Roster(["First", "Second"], tasks, file, () => clock.now),
    KEY,
    links,
  );
  const get = async (path: string, headers = {}) => await app.request(path, { headers });
  const post = async (body: BodyInit, address = "one", type = "application/json") => {
    const request = { method: "POST", body, headers: { "content-type": type } };
    return (await app.request("/room/progress", request, { address })).status;
  };
  return {
    app,
    clock,
    get,
    post,
    board: async (): Promise<Summary> =>
      await (await get("/room/results", { authorization: `Bearer ${KEY}` })).json(),
    send: (learner: number, exercises = {}, quizzes = {}, address?: string) =>
      post(JSON.stringify({ learner: idOf(learner), exercises, quizzes }), address),
  };
}
