import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const FIRST_LESSON = "notebooks/00_start_here.ipynb";
const SERVER_SCRIPT = "jupyter_server_config.py";

/**
 * Writes the Deno kernel and Jupyter's settings under `home`, and returns the variables that
 * lead Jupyter there. The user's own settings, which may switch the token off, are neither read
 * nor changed; `deno jupyter --install` would write to their home folder.
 */
export async function configure(root: string, home: string): Promise<Record<string, string>> {
  const data = join(home, "data");
  const config = join(home, "config");

  // Written at every launch, since Deno may have moved or been upgraded since the last.
  await writeJson(join(data, "kernels", "deno", "kernel.json"), {
    argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  });

  // Settings go in files, as Jupyter refuses a flag that is given both by us and by the user.
  await writeJson(join(config, "jupyter_server_config.json"), {
    ServerApp: { ip: "127.0.0.1", root_dir: root, answer_yes: true, log_level: "WARN" },
    MappingKernelManager: { default_kernel_name: "deno" },
  });
  await writeText(
    join(config, SERVER_SCRIPT),
    await Deno.readTextFile(new URL(SERVER_SCRIPT, import.meta.url)),
  );
  await writeJson(join(config, "jupyter_lab_config.json"), {
    LabApp: { default_url: `/lab/tree/${FIRST_LESSON}`, extension_manager: "readonly" },
  });
  // Spares the learner a pop-up about Jupyter's news.
  const settings = join(config, "lab", "user-settings", "@jupyterlab");
  await writeJson(join(settings, "apputils-extension", "notification.jupyterlab-settings"), {
    fetchNews: "false",
    checkForUpdates: false,
  });
  // Or a link to the docs would open their source.
  await writeJson(join(settings, "docmanager-extension", "plugin.jupyterlab-settings"), {
    defaultViewers: { markdown: "Markdown Preview" },
  });

  return {
    CONFUSION_LAB_ADVISE: new URL("advise.ts", import.meta.url).href,
    CONFUSION_LAB_DENO: Deno.execPath(),
    IPYTHONDIR: join(home, "ipython"),
    JUPYTER_CONFIG_DIR: config,
    JUPYTER_CONFIG_PATH: config,
    JUPYTER_DATA_DIR: data,
    JUPYTER_RUNTIME_DIR: await runtimeFolder(home),
    // First, so that it wins over any stale kernel that is also named "deno".
    JUPYTER_PATH: [data, Deno.env.get("JUPYTER_PATH")].filter(Boolean).join(delimiter),
  };
}

/** Jupyter starts no kernel unless it can keep its keys private, which a USB stick cannot. */
async function runtimeFolder(home: string): Promise<string> {
  const folder = join(home, "runtime");
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  const isPrivate = Deno.build.os === "windows" || ((await Deno.stat(folder)).mode! & 0o077) === 0;
  return isPrivate ? folder : await Deno.makeTempDir({ prefix: "confusion-lab-" });
}

function writeJson(path: string, value: unknown): Promise<void> {
  return writeText(path, JSON.stringify(value, null, 2) + "\n");
}

async function writeText(path: string, text: string): Promise<void> {
  // Another launch may be reading it.
  if (existsSync(path) && await Deno.readTextFile(path) === text) return;
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, text);
}
