import type { CatalogueLesson } from "../../tools/course/catalogue.ts";
import { roomApp } from "../../tools/room/app.ts";
import { Roster, type Summary } from "../../tools/room/roster.ts";
import type { ResultsFile } from "../../tools/room/storage.ts";

export const KEY = "0123456789abcdef0123456789abcdef";

const options = ["No", "Yes", "Maybe"].map((text) => ({ text, right: text === "Yes" }));

export const CATALOGUE: CatalogueLesson[] = [{
  name: "first",
  title: "First",
  exercises: [{ name: "precision", mistakes: ["That is recall.", "That is accuracy."] }],
  quizzes: [{ name: "binary", questions: [{ question: "Is it?", options }] }],
}, {
  name: "second",
  title: "Second",
  exercises: [{ name: "constructor", mistakes: ['=1+1\n<b>, or "so"'] }],
  quizzes: [],
}];

export const idOf = (learner: number) => learner.toString(16).padStart(32, "0");

export const wrong = (mistake?: number) => ({ verdict: "wrong", mistake, passed: false });
export const RIGHT = { verdict: "correct", passed: true };

const nowhere = (): ResultsFile => ({ learners: new Map(), save: async () => {} });

/** A room that listens nowhere, with a clock that stands until it is moved. */
export function testRoom(catalogue = CATALOGUE, file = nowhere()) {
  const clock = { now: 0 };
  const site = new Map(["index.html", "a b.js"].map((name) => [name, `in ${name}`]));
  const links = { learners: ["http://room.test/"], board: "http://room.test/room/board" };
  const app = roomApp(site, new Roster(catalogue, file, () => clock.now), KEY, links);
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
