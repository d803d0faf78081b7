// `deno task lab` as a user runs it, each time in a fresh copy of the project.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { prepareJupyter } from "../../tools/jupyter/prepare.ts";
import { startLab, withJupyterOnPath } from "./_jupyterlab.ts";
import { copyProject, only, run, scratchFolder, succeed, writeFile } from "./_processes.ts";

const CHECK = ["deno", "task", "lab", "--check"];

Deno.test("a failing micromamba gives way to venv and pip (stand-ins for all three)", async () => {
  using scratch = scratchFolder();
  const cwd = await copyProject(join(scratch.path, "project"));
  const bin = join(scratch.path, "bin");
  const bare = await run(CHECK, { cwd, env: only(bin) });
  assertEquals(bare.code, 1);
  assertMatch(bare.stdout, /^Confusion Lab is NOT ready .*JupyterLab 4 was not found.*\n$/);
  assertStringIncludes(bare.stderr, "Install one of these");

  const { PATH } = await withJupyterOnPath();
  const realLab = (await prepareJupyter()).argv.map((word) => `"${word}"`).join(" ");
  writeFile(join(bin, "micromamba"), '#!/bin/sh\n[ "$1" = --version ]');
  writeFile(
    join(bin, "python3"),
    `#!/bin/sh
    PATH="${PATH}"
    case "$1 $2" in
      "--version ") echo Python 3 ;;
      "-m venv") mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
      "-m pip") touch "$0.installed" ;;
      "-m jupyterlab") [ -f "$0.installed" ] && shift 2 && exec ${realLab} "$@" ;;
    esac`,
  );
  const { code, stderr } = await run(CHECK, { cwd, env: only(bin) });
  assertEquals(code, 0, stderr);
  assertStringIncludes(stderr, "Installing with micromamba failed");
  assert(existsSync(join(cwd, ".lab/venv/bin/python.installed")));
});

Deno.test("--check in one project, twice", async (test) => {
  using scratch = scratchFolder();
  const cwd = await copyProject(join(scratch.path, "project"));
  const env = await withJupyterOnPath();
  const [before, after] = ["old place", "new place"].map((name) => join(scratch.path, name));
  Deno.mkdirSync(before);
  Deno.copyFileSync(Deno.execPath(), join(before, "deno"));
  const checkFrom = (place: string) => run([join(place, "deno"), ...CHECK.slice(1)], { cwd, env });

  await test.step("it does not say ready when polars fails", async () => {
    const loader = join(cwd, "lib/host/polars.ts"), source = Deno.readTextFileSync(loader);
    writeFile(loader, source.replace('url)("nodejs-polars")', 'url)("./gone")'));
    const { code, stdout } = await checkFrom(before);
    writeFile(loader, source);
    assertEquals(code, 1);
    assertMatch(stdout, /^Confusion Lab lacks polars, so one cell each in lessons 01 and 06/);
    assert(!stdout.includes("ready"));
  });

  await test.step("the kernel still starts after Deno has moved", async () => {
    Deno.renameSync(before, after);
    const { code, stdout, stderr } = await checkFrom(after);
    assertEquals(code, 0, stderr);
    assertStringIncludes(stdout, "(your own)");
  });
});

Deno.test("the user's Jupyter set-up is neither obeyed nor touched", async () => {
  using scratch = scratchFolder();
  const project = await copyProject(join(scratch.path, "project"));
  const HOME = join(scratch.path, "home");
  const careless = { IdentityProvider: { token: "" }, ServerApp: { ip: "127.0.0.2" } };
  writeFile(join(HOME, ".jupyter/jupyter_server_config.json"), JSON.stringify(careless));
  const stale = { argv: ["/gone/deno"], display_name: "Deno", language: "typescript" };
  writeFile(join(HOME, ".local/share/jupyter/kernels/deno/kernel.json"), JSON.stringify(stale));
  const files = () => readdirSync(HOME, { recursive: true }).sort();
  const before = files();

  const DENO_DIR = JSON.parse(await succeed(["deno", "info", "--json"])).denoDir;
  const npm_config_cache = join(scratch.path, "npm"); // JupyterLab may call npm, which logs
  {
    await using lab = await startLab(project, { HOME, DENO_DIR, npm_config_cache });
    assertEquals(lab.url.pathname, "/lab/tree/notebooks/00_start_here.ipynb");
    const withoutToken = await fetch(`${lab.url.origin}/api/kernelspecs`);
    await withoutToken.body?.cancel();
    assertEquals(withoutToken.status, 403);
    const answer = await fetch(`${lab.url.origin}/api/kernelspecs${lab.url.search}`);
    assertEquals((await answer.json()).kernelspecs.deno.spec.argv[0], Deno.execPath());
  }
  assertEquals(files(), before);
});
