// deno task room: serves the site to a classroom, with a board of how it is doing. See docs/room.md.
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { catalogueOf } from "./course/catalogue.ts";
import { COURSE_OPTIONS, COURSE_USAGE, courseOf, describeCourse } from "./course/course.ts";
import { ROOT, runCommand, ToolError } from "./project.ts";
import { announcement, linksTo } from "./room/addresses.ts";
import { roomApp } from "./room/app.ts";
import { roomFiles } from "./room/files.ts";
import { keptKey } from "./room/key.ts";
import { listen } from "./room/listen.ts";
import { siteOf } from "./site/build_site.ts";

const DEFAULT_PORT = "8400";

const USAGE = `Serves the lessons to a room, and shows you on a board who is stuck on what.

  deno task room                  on this computer only, to try it
  deno task room --host 0.0.0.0   open to the local network
  deno task room --port 8401      on another port than ${DEFAULT_PORT}

${COURSE_USAGE}`;

const FLAGS = {
  ...COURSE_OPTIONS,
  host: { type: "string", default: "127.0.0.1" },
  port: { type: "string", default: DEFAULT_PORT },
} as const;

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65_535) {
    throw new ToolError(`--port needs a number up to 65535, such as ${DEFAULT_PORT}.`, 2);
  }
  if (values.host.trim() === "") throw new ToolError("--host needs an address.", 2);

  // Before the build, so that a port in use is refused at once.
  const { server, open } = listen(values.host, Number(values.port));
  const key = keptKey(join(ROOT, ".room", "key"));
  const course = await courseOf(positionals, values);
  const catalogue = catalogueOf(course);
  const files = await roomFiles(await siteOf(course.lessons), catalogue);
  const links = linksTo(server.addr, networkInterfaces);
  open(roomApp({ files, catalogue, key, links }));
  console.log(`${describeCourse(course)}\n\n${announcement(links, key)}`);
  await server.finished;
});
