// deno task room: serves the site to a classroom, with a board of how it is doing. See docs/room.md.
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { COURSE_OPTIONS, COURSE_USAGE, courseOf, describeCourse } from "./course/course.ts";
import { ROOT, runCommand, ToolError, typedPath } from "./project.ts";
import { announcement, linksTo, listen } from "./room/addresses.ts";
import { type App, roomApp } from "./room/app.ts";
import { Roster } from "./room/roster.ts";
import { keptKey, openResults } from "./room/storage.ts";
import { tasksOf } from "./room/tasks.ts";
import { siteOf, type Source } from "./site/build_site.ts";
import { pageName } from "./site/links.ts";
import { DATA_SCRIPT } from "./site/start_worker.ts";
import type { Site } from "./site/write_site.ts";

const DEFAULT_PORT = "8400";

const USAGE = `Serves the lessons to a room, and shows you on a board who is stuck on what.

  deno task room                  on this computer only, to try it
  deno task room --host 0.0.0.0   open to the local network
  deno task room --port 8401      on another port than ${DEFAULT_PORT}
  deno task room --results FILE   with a class's results in this file, not in .room/results.json

The results are kept, also after a stop, until you press "New class" on the board.

${COURSE_USAGE}`;

const FLAGS = {
  ...COURSE_OPTIONS,
  host: { type: "string", default: "127.0.0.1" },
  port: { type: "string", default: DEFAULT_PORT },
  results: { type: "string" },
} as const;

/** Only here do the index and the lessons get the script that sends, so a handout has none. */
async function roomSite(lessons: Source[]): Promise<Site> {
  const site = await siteOf(lessons, {
    "room/learner.js": ["../room/learner.ts"],
    "room/board.js": ["../room/board/main.ts"],
  });
  // The data come early, so that an open lesson needs nothing more from a room that stops.
  const scripts = `<script defer src="room/learner.js"></script>
<script async src="${DATA_SCRIPT.file}"></script>`;
  for (const name of ["index.html", ...lessons.map(({ path }) => pageName(path))]) {
    site.set(name, site.get(name)!.replace("</head>", `${scripts}\n</head>`));
  }
  return site;
}

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65_535) {
    throw new ToolError(`--port needs a number up to 65535, such as ${DEFAULT_PORT}.`, 2);
  }
  if (values.host.trim() === "") throw new ToolError("--host needs an address.", 2);

  // Before the build, so that a port in use is refused at once.
  const app = Promise.withResolvers<App>();
  const server = listen(values.host, Number(values.port), app.promise);
  const { hostname, port } = server.addr;
  const key = keptKey(join(ROOT, ".room", "key"));
  // A second room at the same time has a file of its own, which it finds again by its port.
  const [usual, spare] = ["", `_${port}`].map((end) => join(ROOT, ".room", `results${end}.json`));
  using results = values.results
    ? openResults(typedPath(values.results))
    : openResults(existsSync(spare) ? spare : usual, spare);
  const course = await courseOf(positionals, values), { lessons } = course;
  const links = linksTo(hostname, port, networkInterfaces);
  const roster = new Roster(lessons.map(({ title }) => title), tasksOf(lessons), results);
  app.resolve(roomApp(await roomSite(lessons), roster, key, links));
  const earlier = results.learners.size > 0
    ? '\nIt holds results from earlier. For other learners, press "New class" on the board.'
    : "";
  console.log(`${describeCourse(course)}\nResults are kept in ${results.path}.${earlier}\n`);
  console.log(announcement(links, key));
  await server.finished;
});
