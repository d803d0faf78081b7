import { readdirSync } from "node:fs";
import { join } from "node:path";
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { ROOT, ToolError } from "../../tools/project.ts";
import { page } from "../../tools/site/shell.ts";
import { writeSite } from "../../tools/site/write_site.ts";
import { hasPermissions } from "../support/environment.ts";
import { run, scratchFolder } from "../system/_processes.ts";

const ignore = !hasPermissions;
const siteOf = (words: string, ...names: string[]) =>
  new Map(names.map((name) => [
    `${name}.html`,
    page({ title: words, body: `<main data-lesson="${name}"></main>` }),
  ]));
const onDisk = (out: string) =>
  new Map(
    readdirSync(out).filter((name) => name.endsWith(".html"))
      .map((name) => [name, Deno.readTextFileSync(join(out, name))]),
  );
const [OLD, NEW] = [siteOf("old", "index", "a", "b"), siteOf("new", "index", "a", "c")];

/** What happens when the second file has been opened, and is still empty. */
const ACCIDENTS = {
  "is killed": 'Deno.kill(Deno.pid, "SIGKILL")',
  "gets Ctrl-C": 'Deno.kill(Deno.pid, "SIGINT"), await new Promise((r) => setTimeout(r, 9000))',
  "meets a full disk": 'throw new Error("No space left on device (os error 28)")',
};

for (const [name, accident] of Object.entries(ACCIDENTS)) {
  Deno.test(`a build that ${name} leaves the earlier site, and the next one works`, {
    ignore: ignore || Deno.build.os === "windows",
  }, async () => {
    using out = scratchFolder();
    await writeSite(OLD, out.path);
    const program = `import { writeSite } from "./tools/site/write_site.ts";
      let count = 0;
      Deno.writeTextFile = async (path, text) => {
        Deno.writeTextFileSync(path, ++count === 2 ? "" : text);
        if (count === 2) ${accident};
      };
      await writeSite(new Map(${JSON.stringify([...NEW])}), ${JSON.stringify(out.path)});`;
    const { stderr } = await run(["deno", "eval", program], { cwd: ROOT });
    if (name.includes("disk")) assertStringIncludes(stderr, "No space left on device. Fix that");
    assertEquals(onDisk(out.path), OLD);
    assertEquals(readdirSync(out.path).length, name === "is killed" ? 4 : 3);

    await writeSite(NEW, out.path);
    assertEquals([onDisk(out.path), readdirSync(out.path).length], [NEW, 3]);
  });
}

Deno.test(
  "a rebuild removes every page of ours that it lacks, and no other",
  { ignore },
  async () => {
    using out = scratchFolder();
    await writeSite(new Map([...OLD, ...siteOf("linked", "ward.ts", "docs-a.md")]), out.path);
    const mine = new Map([["b, my copy.html", OLD.get("b.html")!], ["mine.md.html", "mine"]]);
    for (const [name, text] of mine) Deno.writeTextFileSync(join(out.path, name), text);
    Deno.writeTextFileSync(join(out.path, "index.html"), ""); // as 0.1.0 left it when it was killed
    await writeSite(NEW, out.path);
    assertEquals(onDisk(out.path), new Map([...NEW, ...mine]));

    Deno.writeTextFileSync(join(out.path, "index.html"), "See my Confusion Lab handout.");
    await assertRejects(() => writeSite(OLD, out.path), ToolError, "index.html");
  },
);
