// The routes to JupyterLab on machines that we describe. tests/system/ takes the real ones.
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { polarsAdvice } from "../../tools/jupyter/check.ts";
import { findJupyter, installJupyter } from "../../tools/jupyter/find_jupyter.ts";
import { type Host, runLogged } from "../../tools/jupyter/host.ts";
import { ROOT, ToolError } from "../../tools/project.ts";
import { hasPermissions } from "../support/environment.ts";
import { scratchFolder, succeed } from "../system/_processes.ts";

const HOME = "/Users/a learner/lab/.lab";
const WINDOWS_HOME = "C:\\Users\\a learner\\lab\\.lab";

interface Machine {
  os?: Host["os"];
  /** What each command answers to --version. */
  programs?: Record<string, string>;
  variables?: Record<string, string>;
  /** Installers that fail, and installers that succeed but leave no JupyterLab. */
  failing?: string[];
  hollow?: string[];
}

function machine({ os = "darwin", programs, variables, failing = [], hollow = [] }: Machine) {
  const ran: string[][] = [];
  const removed: string[] = [];
  const said: string[] = [];
  let installed = false;
  const host: Host = {
    os,
    home: os === "windows" ? WINDOWS_HOME : HOME,
    env: (name) => ({ PATH: "PATH", ...variables })[name],
    ask: ({ argv }) =>
      Promise.resolve(
        installed && argv[0].includes(".lab") ? "4.6.4" : programs?.[argv.slice(0, -1).join(" ")],
      ),
    run({ argv }) {
      ran.push(argv);
      const succeeded = !failing.includes(argv[0]);
      installed = succeeded && !hollow.includes(argv[0]) && argv.at(-1)!.startsWith("jupyterlab");
      return Promise.resolve(succeeded);
    },
    remove: (folder) => Promise.resolve(void removed.push(folder)),
    say: (message) => said.push(message),
  };
  return { host, ran, removed, said };
}

Deno.test("the user's JupyterLab is found however it was installed", async () => {
  for (const command of ["jupyter lab", "jupyter-lab", "python3 -m jupyterlab"]) {
    const found = await findJupyter(machine({ programs: { [command]: "4.2.1" } }).host);
    assertEquals([found?.argv.join(" "), found?.version], [command, "4.2.1"]);
  }
});

Deno.test("an old JupyterLab is passed over, and the user is told", async () => {
  const { host, said } = machine({ programs: { "jupyter lab": "3.6.3" } });
  assertEquals(await findJupyter(host), undefined);
  assertStringIncludes(said[0], "3.6.3");
});

Deno.test("conda-forge is the only channel, and a path with a space stays one argument", async () => {
  const { host, ran } = machine({ programs: { micromamba: "2", conda: "25", python3: "3" } });
  const jupyter = await installJupyter(host);
  assertEquals(ran.map((argv) => argv.join("|")), [
    `micromamba|create|--yes|--prefix|${HOME}/conda|--override-channels|--no-pyc|--channel|conda-forge|jupyterlab=4`,
  ]);
  assertEquals(jupyter.argv, [`${HOME}/conda/bin/python`, "-m", "jupyterlab"]);
});

Deno.test("each failed route is cleared away, and the next is tried", async () => {
  const { host, ran, removed } = machine({
    programs: { micromamba: "2", mamba: "2", conda: "25", python3: "3" },
    failing: ["micromamba", "conda"],
    hollow: ["mamba"],
  });
  const jupyter = await installJupyter(host);
  assertEquals(ran.slice(0, 3).map(([program]) => program), ["micromamba", "mamba", "conda"]);
  assertEquals(ran.slice(0, 3).map((argv) => argv.includes("--no-pyc")), [true, false, false]);
  assertEquals(ran.slice(3), [
    ["python3", "-m", "venv", `${HOME}/venv`],
    [`${HOME}/venv/bin/python`, "-m", "pip", "install", "jupyterlab==4.*"],
  ]);
  assertEquals(removed.filter((folder) => folder === `${HOME}/conda`).length, 6);
  assertEquals(jupyter.argv[0], `${HOME}/venv/bin/python`);
});

Deno.test("on Windows, conda is found by its variable and its DLL folders go on PATH", async () => {
  const conda = "C:\\Program Files\\Miniforge\\Scripts\\conda.exe";
  const { host, ran } = machine({
    os: "windows",
    programs: { [conda]: "conda 25" },
    variables: { CONDA_EXE: conda },
  });
  const { argv, env } = await installJupyter(host);
  const prefix = `${WINDOWS_HOME}\\conda`;
  assertEquals(ran[0][0], conda);
  assertEquals(argv[0], `${prefix}\\python.exe`);
  assertEquals(env?.PATH, `${prefix};${prefix}\\Library\\bin;${prefix}\\Scripts;PATH`);
});

Deno.test("on Windows, a venv is made with py and run from Scripts", async () => {
  const { host, ran } = machine({ os: "windows", programs: { "py -3": "Python 3.13" } });
  const { argv } = await installJupyter(host);
  assertEquals(ran[0], ["py", "-3", "-m", "venv", `${WINDOWS_HOME}\\venv`]);
  assertEquals(argv[0], `${WINDOWS_HOME}\\venv\\Scripts\\python.exe`);
});

Deno.test("when no route works, the error says what to install on this system", async () => {
  const bare = machine({ os: "windows" });
  await assertRejects(() => installJupyter(bare.host), ToolError, "winget install");
  await assertRejects(() => installJupyter(bare.host), ToolError, "Miniforge Prompt");

  const { host, ran } = machine({ os: "linux", programs: { python3: "3" }, failing: ["python3"] });
  const error = await assertRejects(() => installJupyter(host), ToolError, "python3-venv");
  assertStringIncludes(error.message, "could not be installed with python3");
  assertEquals(ran.length, 1, "pip must not run without its venv");
});

Deno.test("where polars has no build, the advice says so", () => {
  assertStringIncludes(polarsAdvice({ os: "windows", arch: "aarch64" }), "x64 build of Deno");
  assertStringIncludes(polarsAdvice({ os: "windows", arch: "x86_64" }), "Visual C++ runtime");
  assert(!polarsAdvice({ os: "darwin", arch: "aarch64" }).includes("Windows"));
});

Deno.test("a Python older than 3.10 is refused with the cause, and a newer one is used", async () => {
  const old = machine({ programs: { python3: "Python 3.9.6", python: "" } });
  const error = await assertRejects(() => installJupyter(old.host), ToolError);
  assertStringIncludes(error.message.split("\n")[0], "is Python 3.9.6, and JupyterLab needs 3.10");
  assertEquals(old.ran, []);

  const both = machine({ programs: { python3: "Python 3.9.6", python: "Python 3.10.0" } });
  await installJupyter(both.host);
  assertEquals(both.ran[0][0], "python");
});

Deno.test("an installer's log goes to a file, and only a failure shows its end", {
  ignore: !hasPermissions,
}, async () => {
  using scratch = scratchFolder();
  const log = `${scratch.path}/.lab/install.log`;
  const said: string[] = [];
  const install = (argv: string[]) => runLogged({ argv }, log, (message) => said.push(message));
  const noisy = (name: string, code: number) =>
    install([
      Deno.execPath(),
      "eval",
      "--no-config",
      `for (let i = 1; i <= 500; i++) (i % 2 ? console.log : console.error)("${name} " + i);
      Deno.exit(${code});`,
    ]);

  assertEquals([await noisy("good", 0), said.length], [true, 0]);
  assertEquals(await noisy("bad", 1), false);
  const lines = said[0].split("\n");
  assertEquals([lines.length, lines[14]], [16, "  | bad 500"]);
  assertStringIncludes(lines[15], log);
  assertEquals(Deno.readTextFileSync(log).match(/^(good|bad) \d+$/gm)!.length, 1000);
  assertEquals(await install([`${scratch.path}/absent`]), false);
  assertStringIncludes(said[1], "ENOENT");
});

Deno.test("the launcher and its advice start without any package", {
  ignore: !hasPermissions,
}, async () => {
  const offline = ["deno", "run", "-A", "--no-config", "--no-npm", "--no-remote"];
  const usage = await succeed([...offline, "tools/lab.ts", "--port", "1", "-h"], { cwd: ROOT });
  assertStringIncludes(usage, "deno task lab --check");
  await succeed([...offline, "tools/jupyter/advise.ts"], { cwd: ROOT });
});
