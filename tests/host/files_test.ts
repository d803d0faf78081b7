import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { pathToFileURL } from "node:url";
import { FileError } from "../../lib/host/file_store.ts";
import { bytesOf, type Contents, files, writeFile } from "../../lib/host/files.ts";
import { hasPermissions } from "../support/environment.ts";

const HOST = import.meta.resolve("../../lib/host/files.ts");
const isWindows = Deno.build.os === "windows";

/** A test in a folder that holds one file, with the text "old". */
function test(name: string, fn: (path: string, folder: string) => Promise<void>, ignore = false) {
  Deno.test(name, { ignore: ignore || !hasPermissions }, async () => {
    const folder = await Deno.makeTempDir({ prefix: "my files " });
    await Deno.writeTextFile(`${folder}/out`, "old");
    await fn(`${folder}/out`, folder).finally(() => Deno.remove(folder, { recursive: true }));
  });
}

async function assertOnly(folder: string, text: string) {
  assertEquals(await files().list(folder), ["out"]);
  assertEquals(await Deno.readTextFile(`${folder}/out`), text);
}

Deno.test("text gives the same bytes wherever it is cut", async () => {
  const text = "a猫😀".repeat(20_000);
  const property = fc.asyncProperty(fc.integer({ min: 65_530, max: 65_545 }), async (at) => {
    const runs = await Array.fromAsync(bytesOf([text.slice(0, at), text.slice(at)]));
    assert(await new Blob(runs as BlobPart[]).text() === text);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("text, bytes and pieces each replace the file", async (path, folder) => {
  const later = async function* () {
    yield* ["d", "é"];
  };
  const cases: [Contents, string][] = [["é", "é"], [Uint8Array.of(98), "b"], [["c", "c"], "cc"], [
    later(),
    "dé",
  ], [
    "",
    "",
  ]];
  for (const [contents, text] of cases) {
    await writeFile(path, contents);
    await assertOnly(folder, text);
  }
});

test("folders are made and listed, and files read and removed", async (_, folder) => {
  await files().makeFolder(`${folder}/a/b`);
  const url = pathToFileURL(`${folder}/a/b/c d`);
  await writeFile(url, "A");
  assertEquals(await files().list(`${folder}/a/b`), ["c d"]);
  assertEquals(await files().read(url), Uint8Array.of(65));
  await files().remove(url);
  assert((await assertRejects(() => files().read(url), FileError)).isMissing);
  assert((await assertRejects(() => writeFile(`${folder}/no/file`, ""), FileError)).isMissing);
  await assertRejects(() => writeFile(`${folder}/a`, ""), FileError, "it is a folder");
});

test("a read-only file is refused", async (path, folder) => {
  await Deno.chmod(path, 0o444);
  await assertRejects(() => writeFile(path, "new"), FileError, "read-only");
  await assertOnly(folder, "old");
});

test("a link stays a link, and a private file private", async (path, folder) => {
  await Deno.chmod(path, 0o600);
  await Deno.symlink(path, `${folder}/link`);
  await writeFile(`${folder}/link`, "new");
  await Deno.remove(`${folder}/link`);
  await assertOnly(folder, "new");
  assertEquals((await Deno.stat(path)).mode! & 0o777, 0o600);
}, isWindows);

test("an error among the pieces comes through, and nothing is changed", async (path, folder) => {
  function* pieces() {
    yield "x".repeat(100_000);
    throw new RangeError("no more");
  }
  await assertRejects(() => writeFile(path, pieces()), RangeError, "no more");
  await assertOnly(folder, "old");
});

test("leave to write one file is enough to write it", async (path, folder) => {
  const program = await Deno.makeTempFile({ suffix: ".ts" });
  await Deno.writeTextFile(
    program,
    `import { writeFile } from "${HOST}"; await writeFile(...Deno.args);`,
  );
  const grants = [["-W"], [`-W=${path}`, `-R=${path}`], [`-W=${folder}`, `-R=${folder}`]];
  for (const [i, flags] of grants.entries()) {
    const args = ["run", "--no-config", "--no-prompt", ...flags, program, path, String(i)];
    await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
    await assertOnly(folder, String(i));
  }
  await Deno.remove(program);
});

/** Starts a program, and waits until it first prints. */
async function start(program: string) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", "--no-config", `import { writeFile } from "${HOST}"; ${program}`],
    stdout: "piped",
  }).spawn();
  for await (const _ of child.stdout) break;
  return child;
}

const WAIT = `console.log("ready"); await new Promise((done) => setTimeout(done, 20_000));`;

test("an interrupted save leaves the old file and no draft", async (path, folder) => {
  const saving = (then: string) =>
    start(`await writeFile(${JSON.stringify(path)}, (async function* () {
      yield "x".repeat(100_000); ${then} })());`);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    const child = await saving(WAIT);
    assertEquals((await files().list(folder)).length, 2);
    child.kill(signal);
    assertEquals((await child.status).signal, signal);
    await assertOnly(folder, "old");
  }
  assertEquals((await (await saving("Deno.exit(7);")).status).code, 7);
  await assertOnly(folder, "old");
}, isWindows);

test("after a save, Ctrl-C ends the program as before", async (path, folder) => {
  const child = await start(`await writeFile(${JSON.stringify(path)}, "new"); ${WAIT}`);
  child.kill("SIGINT");
  assertEquals((await child.status).signal, "SIGINT");
  await assertOnly(folder, "new");
}, isWindows);
