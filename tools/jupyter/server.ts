import { setTimeout as delay } from "node:timers/promises";
import { ROOT, ToolError } from "../project.ts";
import { type Invocation, lastLines } from "./host.ts";

const START_TIMEOUT_MS = 120_000;

/** A running JupyterLab with no browser. */
export interface Server extends AsyncDisposable {
  origin: string;
  token: string;
  /** Calls Jupyter's REST API, and returns the text of its answer. */
  request(method: string, path: string, body?: unknown): Promise<string>;
}

/** Starts JupyterLab on a free port of loopback, and waits until it answers. */
export async function startServer(jupyter: Invocation, cwd: string = ROOT): Promise<Server> {
  // A company's proxy cannot reach this machine's loopback.
  const unproxied = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy");
  Deno.env.set("NO_PROXY", [unproxied, "127.0.0.1"].filter(Boolean).join(","));

  const port = freePort();
  const origin = `http://127.0.0.1:${port}`;
  const token = crypto.randomUUID();
  const [program, ...args] = jupyter.argv;
  const child = new Deno.Command(program, {
    args: [...args, "--no-browser", `--port=${port}`, "--port-retries=0", ...rootFlags()],
    env: { ...jupyter.env, JUPYTER_TOKEN: token },
    cwd,
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const log = new Response(child.stderr).text();
  let running = true;
  const exited = child.status.then(() => running = false);

  async function request(method: string, path: string, body?: unknown): Promise<string> {
    const headers = { authorization: `token ${token}` };
    const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (response.ok) return text;
    throw new ToolError(`Jupyter answered ${method} ${path} with ${response.status}: ${text}`);
  }

  async function stop(): Promise<void> {
    // Asking comes first, as a signal on Windows would leave the kernels running.
    await request("POST", "/api/shutdown").catch(() => running && child.kill());
    await exited;
    await log;
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (await request("GET", "/api/status").then(() => false, () => true)) {
    if (!running || Date.now() > deadline) {
      await stop();
      throw new ToolError(["JupyterLab did not start.", ...lastLines(await log)].join("\n"));
    }
    await delay(100);
  }
  return { origin, token, request, [Symbol.asyncDispose]: stop };
}

/** Jupyter refuses to run as root, which is who one is in most containers. */
export function rootFlags(): string[] {
  return Deno.uid() === 0 ? ["--allow-root"] : [];
}

export function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}
