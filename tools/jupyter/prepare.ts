// What has to be there before JupyterLab starts: the packages, the kernel and the settings.
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cannotWrite, LAB_HOME, ROOT } from "../project.ts";
import { findJupyter, installJupyter, type Jupyter } from "./find_jupyter.ts";
import { thisHost } from "./host.ts";

const FIRST_LESSON = "notebooks/00_start_here.ipynb";
const SERVER_SCRIPT = "jupyter_server_config.py";
const USER_SETTINGS = "config/lab/user-settings/@jupyterlab";

/**
 * Written under `LAB_HOME` at every launch, since Deno may have moved or been upgraded since the
 * last. Settings go in files, as Jupyter refuses a flag that is given both by us and by the user.
 */
const SETTINGS = {
  "data/kernels/deno/kernel.json": {
    argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  },
  "config/jupyter_server_config.json": {
    ServerApp: { ip: "127.0.0.1", root_dir: ROOT, answer_yes: true, log_level: "WARN" },
    MappingKernelManager: { default_kernel_name: "deno" },
  },
  "config/jupyter_lab_config.json": {
    LabApp: { default_url: `/lab/tree/${FIRST_LESSON}`, extension_manager: "readonly" },
  },
  // Spares the learner a pop-up about Jupyter's news.
  [`${USER_SETTINGS}/apputils-extension/notification.jupyterlab-settings`]: {
    fetchNews: "false",
    checkForUpdates: false,
  },
  // Or a link to the docs would open their source.
  [`${USER_SETTINGS}/docmanager-extension/plugin.jupyterlab-settings`]: {
    defaultViewers: { markdown: "Markdown Preview" },
  },
};

/** Finds or installs JupyterLab, and sets it up to use this Deno as its kernel. */
export async function prepareJupyter(): Promise<Jupyter> {
  const variables = await configure().catch((error) => {
    throw cannotWrite(LAB_HOME, error);
  });
  const jupyter = await findJupyter(thisHost) ?? await installJupyter(thisHost);
  return { ...jupyter, env: { ...jupyter.env, ...variables } };
}

/**
 * Writes the Deno kernel and Jupyter's settings, and returns the variables that lead Jupyter
 * there. The user's own settings, which may switch the token off, are neither read nor changed;
 * `deno jupyter --install` would write to their home folder.
 */
async function configure(): Promise<Record<string, string>> {
  for (const [file, value] of Object.entries(SETTINGS)) {
    await write(file, `${JSON.stringify(value, null, 2)}\n`);
  }
  const script = await Deno.readTextFile(new URL(SERVER_SCRIPT, import.meta.url));
  await write(`config/${SERVER_SCRIPT}`, script);

  const [data, config] = [join(LAB_HOME, "data"), join(LAB_HOME, "config")];
  return {
    CONFUSION_LAB_ADVISE: new URL("advise.ts", import.meta.url).href,
    CONFUSION_LAB_DENO: Deno.execPath(),
    IPYTHONDIR: join(LAB_HOME, "ipython"),
    JUPYTER_CONFIG_DIR: config,
    JUPYTER_CONFIG_PATH: config,
    JUPYTER_DATA_DIR: data,
    JUPYTER_RUNTIME_DIR: await runtimeFolder(),
    // First, so that it wins over any stale kernel that is also named "deno".
    JUPYTER_PATH: [data, Deno.env.get("JUPYTER_PATH")].filter(Boolean).join(delimiter),
  };
}

/** Jupyter starts no kernel unless it can keep its keys private, which a USB stick cannot. */
async function runtimeFolder(): Promise<string> {
  const folder = join(LAB_HOME, "runtime");
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  const isPrivate = Deno.build.os === "windows" || ((await Deno.stat(folder)).mode! & 0o077) === 0;
  return isPrivate ? folder : await Deno.makeTempDir({ prefix: "confusion-lab-" });
}

async function write(file: string, text: string): Promise<void> {
  const path = join(LAB_HOME, file);
  // Another launch may be reading it.
  if (existsSync(path) && await Deno.readTextFile(path) === text) return;
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, text);
}

/**
 * Fetches every package of deno.json, lazily loaded ones too, so that no cell waits for a
 * download. Needs no network once they are there.
 */
export async function fetchPackages(): Promise<boolean> {
  const argv = [Deno.execPath(), "install", "--config", `${ROOT}/deno.json`];
  if (await thisHost.ask({ argv: [...argv, "--cached-only"] }) !== undefined) return true;
  thisHost.say("Fetching the lessons' packages...");
  return await thisHost.run({ argv });
}
