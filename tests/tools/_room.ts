import type { CatalogueLesson } from "../../tools/course/catalogue.ts";
import { type BoardData, roomApp } from "../../tools/room/app.ts";
import { servedFile } from "../../tools/room/files.ts";
import type { ResultsFile } from "../../tools/room/results_file.ts";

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

const NOWHERE: Pick<ResultsFile, "learners" | "save"> = { learners: {}, save: async () => {} };

/** A room that listens nowhere, with a clock that stands until it is moved. */
export function testRoom(catalogue = CATALOGUE, file = NOWHERE) {
  const clock = { now: 0 };
  const app = roomApp({
    files: new Map(["index.html", "a b.js"].map((name) => [name, servedFile(name, `in ${name}`)])),
    catalogue,
    key: KEY,
    results: file,
    links: { learners: ["http://room.test/"], board: "http://room.test/room/board" },
    now: () => clock.now,
  });
  const get = async (path: string, headers = {}) => await app.request(path, { headers });
  const results = (format: string) =>
    get(`/room/results/${format}`, { authorization: `Bearer ${KEY}` });
  const post = async (body: BodyInit, address = "one", type = "application/json") => {
    const request = { method: "POST", body, headers: { "content-type": type } };
    return (await app.request("/room/progress", request, { address })).status;
  };
  return {
    app,
    clock,
    get,
    post,
    results,
    board: async (): Promise<BoardData> => await (await results("json")).json(),
    send: (learner: number, exercises = {}, quizzes = {}, address?: string) =>
      post(JSON.stringify({ learner: idOf(learner), exercises, quizzes }), address),
  };
}
