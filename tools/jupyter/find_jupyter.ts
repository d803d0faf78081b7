// Finds a JupyterLab on this machine, or installs one.
import { posix, win32 } from "node:path";
import { ToolError } from "../project.ts";
import type { Host, Invocation } from "./host.ts";

/** A JupyterLab that answered, and how to start it. */
export interface Jupyter extends Invocation {
  version: string;
  origin: "the project's" | "your own";
}

const OLDEST_MAJOR_VERSION = 4;
/** JupyterLab needs Python 3.10. macOS comes with 3.9. */
const OLDEST_PYTHON_MINOR = 10;

/** The ways to call Python. On Windows `python3` is often a link to the app store. */
function pythons(host: Host): string[][] {
  return host.os === "windows" ? [["py", "-3"], ["python"]] : [["python3"], ["python"]];
}

/** The Python of an environment that we make, and its folder. */
type OwnPython = Invocation & { folder: string };

/**
 * JupyterLab is started through this Python, because the `#!` line of the `jupyter` script breaks
 * when the path has a space or the project has moved.
 */
function ownPython(host: Host, kind: "conda" | "venv"): OwnPython {
  const isWindows = host.os === "windows";
  const { join, delimiter } = isWindows ? win32 : posix;
  const folder = join(host.home, kind);
  // What activating would put on PATH. Conda's Python on Windows finds its DLLs there.
  const windowsBins = kind === "conda" ? [".", "Library/bin", "Scripts"] : ["Scripts"];
  const bins = (isWindows ? windowsBins : ["bin"]).map((bin) => join(folder, bin));
  const PATH = [...bins, host.env("PATH") ?? ""].join(delimiter);
  // The user's Python packages must not shadow this environment's.
  const env = { PATH, PYTHONNOUSERSITE: "1", PYTHONPATH: "" };
  return { folder, argv: [join(bins[0], isWindows ? "python.exe" : "python")], env };
}

const labOf = ({ argv, env }: Invocation): Invocation => (
  { argv: [...argv, "-m", "jupyterlab"], env }
);

/** The first JupyterLab that runs: one that we installed earlier, or else the user's. */
export async function findJupyter(host: Host): Promise<Jupyter | undefined> {
  const ours = [ownPython(host, "conda"), ownPython(host, "venv")].map(labOf);
  const usual = [
    { argv: ["jupyter", "lab"] },
    { argv: ["jupyter-lab"] }, // pipx and uv install no `jupyter`
    ...pythons(host).map((argv) => labOf({ argv })), // scripts not on PATH
  ];
  let found: Jupyter | undefined;
  for (const lab of [...ours, ...usual]) found ??= await probe(host, lab);
  return found;
}

/** Only our own environments come with variables. */
async function probe(host: Host, { argv, env }: Invocation): Promise<Jupyter | undefined> {
  const answer = await host.ask({ argv: [...argv, "--version"], env });
  const version = answer?.match(/^\d+\.\d+\S*/m)?.[0];
  if (version === undefined) return undefined;
  const origin = env ? "the project's" : "your own";
  if (parseInt(version) >= OLDEST_MAJOR_VERSION) return { argv, env, version, origin };
  const command = argv.join(" ");
  host.say(`\`${command}\` is JupyterLab ${version}; the lessons need ${OLDEST_MAJOR_VERSION}.`);
}

/** One way to get JupyterLab. */
interface Route {
  name: string;
  /** It is there if it answers `--version`. */
  installer: string[];
  steps: Invocation[];
  python: OwnPython;
}

function routes(host: Host): Route[] {
  const [conda, venv] = [ownPython(host, "conda"), ownPython(host, "venv")];
  function byConda(program: string): Route {
    const name = win32.basename(program).match(/(micro)?mamba/)?.[0] ?? "conda";
    const argv = [program, "create", "--yes", "--prefix", conda.folder, "--override-channels"];
    // Or it would compile every Python file, of which most never run.
    if (name === "micromamba") argv.push("--no-pyc");
    const steps = [{ argv: [...argv, "--channel", "conda-forge", "jupyterlab=4"] }];
    return { name, installer: [program], steps, python: conda };
  }
  function byPip(installer: string[]): Route {
    const pip = { argv: [...venv.argv, "-m", "pip", "install", "jupyterlab==4.*"], env: venv.env };
    const steps = [{ argv: [...installer, "-m", "venv", venv.folder] }, pip];
    return { name: `${installer[0]} (venv and pip)`, installer, steps, python: venv };
  }
  // In many shells these three are functions, and only a variable leads to the program.
  const managers = ["micromamba", "mamba", host.env("MAMBA_EXE"), host.env("CONDA_EXE"), "conda"];
  return [...managers.flatMap((one) => one ? byConda(one) : []), ...pythons(host).map(byPip)];
}

/** Installs JupyterLab by the first route that works. */
export async function installJupyter(host: Host): Promise<Jupyter> {
  const failed: string[] = [];
  let tooOld = "";
  for (const { name, installer, steps, python } of routes(host)) {
    if (failed.includes(name)) continue;
    const version = await host.ask({ argv: [...installer, "--version"] });
    if (version === undefined) continue;
    if (name.startsWith("py") && isTooOld(version)) {
      const command = installer.join(" ");
      tooOld ||= ` \`${command}\` is ${version || "Python 2"}, and JupyterLab needs 3.10 or newer.`;
      continue;
    }

    const { folder } = python;
    host.say(`Installing JupyterLab into ${folder} with ${name}. This takes a few minutes, once.`);
    await host.remove(folder); // what an interrupted install left
    let succeeded = true;
    for (const step of steps) succeeded &&= await host.run(step);
    const jupyter = succeeded && await probe(host, labOf(python));
    if (jupyter) return jupyter;

    host.say(`Installing with ${name} failed.`);
    failed.push(name);
    await host.remove(folder);
  }
  const norInstaller = tooOld ? "" : ", nor micromamba, mamba, conda or Python to install it with";
  const cause = failed.length === 0
    ? `JupyterLab 4 was not found${norInstaller}.`
    : `JupyterLab could not be installed with ${failed.join(" or ")}.\n` +
      "The messages above say why. Check the network first.";
  throw new ToolError(`${cause}${tooOld}\n${advice(host)}`);
}

function isTooOld(version: string): boolean {
  // Python 2 prints its version to stderr, so its answer is empty.
  return version === "" || Number(version.match(/^Python 3\.(\d+)/)?.[1]) < OLDEST_PYTHON_MINOR;
}

const PYTHON_ADVICE: Partial<Record<Host["os"], string>> = {
  windows: "winget install Python.Python.3.13",
  darwin: "brew install python",
  linux: "sudo apt install python3 python3-venv   (Debian and Ubuntu)",
};

function advice({ os }: Host): string {
  const prompt =
    "\n                         then use Miniforge Prompt, in the Start menu, as the terminal";
  return `Install one of these, open a new terminal, and run the same command again:
  Python 3.10 or newer   ${PYTHON_ADVICE[os] ?? ""}
                         or from https://www.python.org/downloads/
  Miniforge              https://conda-forge.org/download/${os === "windows" ? prompt : ""}
To run the lessons in a browser, without Jupyter: deno task handout`;
}
