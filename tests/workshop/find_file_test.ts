import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { kindly } from "@confusion/lab/workshop";
import { ROOT } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { scratchFolder, succeed, writeFile } from "../system/_processes.ts";

Deno.test("a file is found by its name or by a copied path, or the error says where it looked", {
  ignore: !hasPermissions,
}, async () => {
  using root = scratchFolder();
  writeFile(`${root.path}/notebooks/mine.csv`, "");
  // In a process of its own, since tests that run side by side share a working folder.
  const program = `import { findFile } from "@confusion/lab/workshop";
    const found = [await findFile("mine.csv"), await findFile("notebooks/mine.csv")];
    const { message, stack } = await findFile("main.csv").catch((error) => error);
    console.log(JSON.stringify({ found, message, stack }));`;
  const argv = ["deno", "eval", "--config", `${ROOT}/deno.json`, program];
  const { found, message, stack } = JSON.parse(
    await succeed(argv, { cwd: `${root.path}/notebooks` }),
  );
  assertEquals(found, ["mine.csv", "../notebooks/mine.csv"]);
  const top = root.path.replaceAll("\\", "/");
  for (const part of [`${top}/notebooks/main.csv\n`, `${top}/main.csv\n`, 'has "mine.csv"']) {
    assertStringIncludes(message, part);
  }
  assertEquals(stack, message);
});

Deno.test("kindly passes on a result, or an error without its stack", async () => {
  assertEquals(await kindly(() => 3), 3);
  const { stack } = await assertRejects(
    () => kindly(() => Promise.reject(new Error("mend it"))),
    Error,
  );
  assertEquals(stack, "mend it");
});
