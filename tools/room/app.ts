// Everything that the room answers. No route reads the disk.
import { gzipSync } from "node:zlib";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import { HTTPException } from "hono/http-exception";
import { timingSafeEqual } from "hono/utils/buffer";
import { getMimeType } from "hono/utils/mime";
import { GREETING, isId, PROGRESS_PATH, randomId } from "../../lib/workshop/room/progress.ts";
import type { Site } from "../site/write_site.ts";
import { BOARD_PATH, type Links } from "./addresses.ts";
import { boardPage, POLICY } from "./board/page.ts";
import type { Roster } from "./roster.ts";
import { isResults } from "./tasks.ts";

export const MOST_BYTES = 64 * 1024;

/** Messages a second. A whole classroom may come from one address. */
export const RATES = { learner: 20, address: 1000 };

const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/;

export type App = Hono<{ Bindings: { address: string } }>;

export function roomApp(site: Site, roster: Roster, key: string, links: Links): App {
  const [addressMay, learnerMay] = [
    rate(RATES.address, roster.now),
    rate(RATES.learner, roster.now),
  ];
  const board = boardPage(links), gzipped = new Map<string, Uint8Array<ArrayBuffer>>();
  // A browser keeps a file, but asks after it each time, since a restart may bring another course.
  const caching = {
    "Cache-Control": "no-cache",
    ETag: `W/"${randomId()}"`,
    Vary: "Accept-Encoding",
  };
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
  app.post(PROGRESS_PATH, async (c, next) => {
    if (!addressMay(c.env.address)) return c.text("Too many messages.", 429);
    // Another site's page cannot send this type without asking first, and we never say yes.
    const isJson = /^application\/json\b/.test(c.req.header("Content-Type") ?? "");
    return isJson ? await next() : c.text("A message is application/json.", 415);
  });
  app.post(PROGRESS_PATH, bodyLimit({ maxSize: MOST_BYTES }), async (c) => {
    const message = await c.req.json<{ learner?: unknown } | null>(), learner = message?.learner;
    if (!isId(learner) || !isResults(message)) {
      return c.text("That is not a learner's progress.", 400);
    }
    if (!learnerMay(learner)) return c.text("Too many messages.", 429);
    return await roster.hear(learner, message)
      ? c.body(null, 204)
      : c.text("The room is full.", 503);
  });

  app.get(BOARD_PATH, (c) => c.html(board, 200, { "Content-Security-Policy": POLICY }));
  app.use("/room/results", async (c, next) => {
    // In constant time, so that the time of a refusal says nothing of the key.
    const hasKey = await timingSafeEqual(c.req.header("Authorization") ?? "", `Bearer ${key}`);
    return hasKey ? await next() : c.text("This needs the instructor's key.", 403);
  });
  app.get("/room/results", (c) => c.json(roster.summary()));
  app.delete("/room/results", (c) => roster.startNewClass().then(() => c.body(null, 204)));

  app.get("/:name{.*}", etag(), (c) => {
    const name = c.req.param("name") || "index.html", text = site.get(name);
    if (text === undefined) return c.text("There is no such page in this room.", 404);
    const headers = { ...caching, "Content-Type": getMimeType(name)! };
    if (!TAKES_GZIP.test(c.req.header("Accept-Encoding") ?? "")) return c.body(text, 200, headers);
    const bytes = gzipped.getOrInsertComputed(name, () => new Uint8Array(gzipSync(text)));
    return c.body(bytes, 200, { ...headers, "Content-Encoding": "gzip" });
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
    counts.set(sender, (counts.get(sender) ?? 0) + 1);
    return counts.get(sender)! <= most;
  };
}
