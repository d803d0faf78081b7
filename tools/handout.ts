// deno task handout: the lessons as a static site, in which they run. See docs/site.md.
import { join } from "node:path";
import { COURSE_OPTIONS, COURSE_USAGE, courseOf, describeCourse } from "./course/course.ts";
import { ROOT, runCommand, ToolError, typedPath } from "./project.ts";
import { siteOf } from "./site/build_site.ts";
import { writeSite } from "./site/write_site.ts";

const USAGE = `Builds a site in which the lessons run in a browser, with no network and no Jupyter.

  deno task handout [LESSONS]             into handout/ in the project
  deno task handout [LESSONS] --out DIR   into another folder, such as a USB stick

${COURSE_USAGE}`;

const FLAGS = { ...COURSE_OPTIONS, out: { type: "string" } } as const;

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  if (values.out === "") throw new ToolError("--out needs the name of a folder.", 2);

  const out = typedPath(values.out ?? join(ROOT, "handout"));
  const course = await courseOf(positionals, values);
  await writeSite(await siteOf(course.lessons), out);
  console.log(describeCourse(course));
  console.log(`Open ${join(out, "index.html")} in a browser. To share it, copy the whole folder.`);
});
