// Everything that the room answers. No route reads the disk.
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import { HTTPException } from "hono/http-exception";
import { GREETING, PROGRESS_PATH } from "../../lib/workshop/room/progress.ts";
import type { CatalogueLesson } from "../course/catalogue.ts";
import { BOARD_PATH, type Links } from "./addresses.ts";
import { boardPage, POLICY } from "./board/page.ts";
import { csvOf } from "./csv.ts";
import type { ServedFile } from "./files.ts";
import { isKey } from "./key.ts";
import { readMessage, tasksOf } from "./message.ts";
import type { ResultsFile } from "./results_file.ts";
import { Roster, type Summary } from "./roster.ts";

export const MOST_BYTES = 64 * 1024;

/** Messages a second. A whole classroom may come from one address. */
export const RATES = { learner: 20, address: 1000 };

export type App = Hono<{ Bindings: { address: string } }>;

/** What the board draws. */
export interface BoardData extends Summary {
  lessons: string[];
}

interface Room {
  /** By path. */
  files: Map<string, ServedFile>;
  catalogue: CatalogueLesson[];
  key: string;
  links: Links;
  results: Pick<ResultsFile, "learners" | "save">;
  now?: () => number;
}

export function roomApp({ files, catalogue, key, links, results, now = Date.now }: Room): App {
  const tasks = tasksOf(catalogue);
  const lessons = catalogue.map(({ title }) => title);
  const roster = new Roster(tasks, results);
  const boardData = (): BoardData => ({ ...roster.summary(now()), lessons });
  const board = boardPage(links);
  const [addressMay, learnerMay] = [RATES.address, RATES.learner].map((most) => rate(most, now));
  const app: App = new Hono();

  app.use(async (c, next) => {
    c.header("X-Content-Type-Options", "nosniff");
    c.header("Referrer-Policy", "no-referrer");
    c.header("Cache-Control", "no-store");
    await next();
  });
  // A tablet that sleeps in the middle of a message is nothing to print.
  app.onError((error, c) =>
    error instanceof HTTPException ? error.getResponse() : c.text("That cannot be read.", 400)
  );

  app.get(PROGRESS_PATH, (c) => c.text(GREETING));
  app.post(
    PROGRESS_PATH,
    async (c, next) => {
      if (!addressMay(c.env.address)) return c.text("Too many messages.", 429);
      // Another site's page cannot send this type without asking first, and we never say yes.
      const isJson = /^application\/json\b/.test(c.req.header("Content-Type") ?? "");
      return isJson ? await next() : c.text("A message is application/json.", 415);
    },
    bodyLimit({ maxSize: MOST_BYTES }),
    async (c) => {
      const message = readMessage(await c.req.json(), tasks);
      if (!message) return c.text("That is not a learner's progress.", 400);
      if (!learnerMay(message.learner)) return c.text("Too many messages.", 429);
      const hasSeat = await roster.hear(message, now());
      return hasSeat ? c.body(null, 204) : c.text("The room is full.", 503);
    },
  );

  app.get(BOARD_PATH, (c) => c.html(board, 200, { "Content-Security-Policy": POLICY }));
  app.use("/room/results/*", async (c, next) => {
    const given = c.req.header("Authorization")?.replace(/^Bearer /, "");
    return isKey(given, key) ? await next() : c.text("This needs the instructor's key.", 403);
  });
  app.get("/room/results/json", (c) => c.json(boardData()));
  app.get("/room/results/csv", (c) => {
    return c.body(csvOf(boardData()), 200, { "Content-Type": "text/csv; charset=utf-8" });
  });
  app.post("/room/results/new-class", (c) => roster.startNewClass().then(() => c.body(null, 204)));

  app.get("/:name{.*}", etag(), (c) => {
    const file = files.get(c.req.param("name") || "index.html");
    if (!file) return c.text("There is no such page in this room.", 404);
    const wantsGzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/.test(
      c.req.header("Accept-Encoding") ?? "",
    );
    return c.body(wantsGzip ? file.gzipped : file.plain, 200, {
      "Content-Type": file.type,
      ...wantsGzip && { "Content-Encoding": "gzip" },
      // Kept, but asked after each time, since a restart may bring another course.
      "Cache-Control": "no-cache",
      "ETag": file.etag,
      "Vary": "Accept-Encoding",
    });
  });
  return app;
}

/** Whether a sender is still within `most` in this second. It remembers only that second. */
function rate(most: number, now: () => number): (sender: string) => boolean {
  const counts = new Map<string, number>();
  let second = 0;
  return (sender) => {
    const present = Math.floor(now() / 1000);
    if (present !== second) counts.clear();
    second = present;
    const count = (counts.get(sender) ?? 0) + 1;
    counts.set(sender, count);
    return count <= most;
  };
}
