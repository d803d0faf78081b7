// A learner's first run: a machine with micromamba alone, and then a room with no network.
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { findNotebooks } from "../../tools/notebooks/notebook.ts";
import {
  copyProject,
  findProgram,
  only,
  run,
  scratchFolder,
  succeed,
  writeFile,
} from "./_processes.ts";

const CHECK = ["deno", "task", "lab", "--check"];
const micromamba = findProgram("micromamba");

/** A proxy that lets nothing through, and lists who asked. */
function deadNetwork() {
  const requests: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    requests.push(request.url);
    return new Response(null, { status: 502 });
  });
  const proxy = `http://127.0.0.1:${server.addr.port}`;
  const env = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: "", no_proxy: "" };
  return { env, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("from nothing but micromamba", { ignore: !micromamba }, async (test) => {
  using scratch = scratchFolder();
  // CI names a folder that outlives this check, so that the others can use its JupyterLab.
  const cwd = await copyProject(Deno.env.get("FIRST_RUN_DIR") ?? join(scratch.path, "project"));
  writeFile(join(scratch.path, "bin/micromamba"), `#!/bin/sh\nexec "${micromamba}" "$@"`);
  const env = { ...only(join(scratch.path, "bin")), DENO_DIR: join(scratch.path, "empty cache") };
  await using network = deadNetwork();
  const offline = { cwd, env: { ...env, ...network.env } };

  await test.step("--check fails if the network is already gone", async () => {
    assertEquals((await run(CHECK, offline)).code, 1);
    // `deno task` stops at its own download, so only the launcher by itself gets to say why.
    const direct = ["deno", "run", "-A", "--no-config", "tools/lab.ts", "--check"];
    const { code, stdout } = await run(direct, offline);
    assertEquals(code, 1);
    assertMatch(stdout, /^Confusion Lab is NOT ready .*could not be fetched from npm\.\n$/);
    assert(network.requests.length > 0, "the proxy must see downloads");
  });

  await test.step("--check installs JupyterLab and the packages", async () => {
    const { code, stdout, stderr } = await run(CHECK, { cwd, env });
    assertEquals(code, 0, stderr);
    // In a terminal, `deno task` draws one progress bar in place of its "Download" lines.
    assert(stderr.replace(/^Download .*\n/gm, "").split("\n").length < 20, stderr);
    assertMatch(stdout, /^Confusion Lab is ready: JupyterLab 4\S+ \(the project's\), Deno .*\n$/);
  });

  await test.step("every lesson then gives its stored outputs, and asks for no download", async () => {
    network.requests.length = 0;
    const printed = await succeed(["deno", "task", "notebooks", "--check"], offline);
    assertStringIncludes(printed, `notebooks: ${findNotebooks().length} passed, 0 failed`);
    assertEquals(network.requests, []);
  });

  await test.step("--check and the handout work offline too", async () => {
    await succeed(CHECK, offline);
    await succeed(["deno", "task", "handout", "00"], offline);
  });
});
