import { setTimeout as delay } from "node:timers/promises";
import type { Page } from "playwright-core";
import { prepareJupyter } from "../../tools/jupyter/prepare.ts";
import { freePort } from "../../tools/jupyter/server.ts";
import { findProgram } from "./_processes.ts";

/** Variables under which a copy of the project finds a JupyterLab as "the user's own". */
export async function withJupyterOnPath() {
  const own = findProgram("jupyter-lab") ? undefined : (await prepareJupyter()).env?.PATH;
  return { PATH: own ?? Deno.env.get("PATH")! };
}

/** Starts `deno task lab` in `project`, and reads the address that it prints for the user. */
export async function startLab(
  project: string,
  env: Record<string, string> = {},
  ...flags: string[]
) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["task", "lab", "--no-browser", "--port", String(freePort()), ...flags],
    cwd: project,
    env: { ...await withJupyterOnPath(), ...env },
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const address = Promise.withResolvers<URL>();
  const reading = (async () => {
    let log = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      log += text;
      const match = log.match(/(http:\/\/127\.0\.0\.1:\d+\/\S*token=\w+)\s/);
      if (match) address.resolve(new URL(match[1]));
    }
    address.reject(new Error(`deno task lab printed no address:\n${log}`));
  })();
  const url = await address.promise;
  // Jupyter prints its address a moment before it listens.
  const isUp = () => fetch(`${url.origin}/api`).then((answer) => answer.text(), () => "");
  for (let tries = 0; tries < 300 && !await isUp(); tries++) await delay(100);
  return {
    url,
    async [Symbol.asyncDispose]() {
      child.kill("SIGTERM");
      await Promise.all([child.status, reading]);
    },
  };
}

/** Opens a notebook of notebooks/ in a workspace of its own, and waits for its kernel. */
export async function openNotebook(page: Page, lab: URL, file: string) {
  const workspace = crypto.randomUUID();
  await page.goto(`${lab.origin}/lab/workspaces/${workspace}/tree/notebooks/${file}${lab.search}`);
  await kernelIsIdle(page);
}

/**
 * Drops the open notebook and its kernel, and opens another, which is quicker than loading
 * JupyterLab again. It needs --expose-app-in-browser.
 */
export async function switchNotebook(page: Page, file: string) {
  await page.evaluate(`(async () => {
    const earlier = jupyterapp.shell.currentWidget;
    await earlier.sessionContext.shutdown();
    earlier.dispose();
    const { context, sessionContext, revealed } =
      await jupyterapp.commands.execute("docmanager:open", { path: "notebooks/${file}" });
    await Promise.all([context.ready, sessionContext.ready, revealed]);
  })()`);
  await kernelIsIdle(page);
}

export function kernelIsIdle(page: Page) {
  return page.getByText("Deno | Idle").waitFor();
}

export async function chooseFromMenu(page: Page, menu: string, ...items: string[]) {
  await page.locator(".lm-MenuBar-itemLabel").getByText(menu, { exact: true }).click();
  for (const item of items) {
    await page.locator(".lm-Menu-itemLabel").getByText(item, { exact: true }).click();
  }
}

/** Clears the stored outputs, chooses Run All, and waits until no cell is running. */
export async function runAll(page: Page) {
  await chooseFromMenu(page, "Edit", "Clear Outputs of All Cells");
  await chooseFromMenu(page, "Run", "Run All Cells");
  const prompts = page.locator(".jp-CodeCell .jp-InputPrompt");
  await prompts.filter({ hasText: /\d/ }).first().waitFor({ state: "attached" });
  await prompts.filter({ hasText: "*" }).first().waitFor({ state: "detached", timeout: 300_000 });
  await kernelIsIdle(page);
}
