/// <reference lib="dom" />
// Safari's engine, as WebKitGTK's MiniBrowser. Neither Puppeteer nor Playwright drives that, so this
// speaks WebDriver, under the names of Puppeteer's that the other helpers use.
import { globSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, scratchFolder } from "./_processes.ts";

// deno-lint-ignore no-explicit-any
type Any = any;
type Script = (...values: Any[]) => Any;

export type WebKit = Awaited<ReturnType<typeof launchWebKit>>;

/** What `look` gives as soon as that is something. */
export async function until<T>(what: string, look: () => T | Promise<T>, timeout = 120_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export async function launchWebKit() {
  const [binary] = globSync("/usr/lib/*/webkit2gtk-*/MiniBrowser");
  if (!binary || !findProgram("WebKitWebDriver") || !findProgram("xvfb-run")) {
    throw new Error("Install Debian's webkit2gtk-driver, xvfb and xauth.");
  }
  const [port, home] = [freePort(), scratchFolder()];
  // A group of processes that ends when its input does, so also when this process is killed.
  const command = `xvfb-run -a -s "-screen 0 1400x1100x24" WebKitWebDriver --port=${port} &
    read -r; kill 0`;
  const driver = new Deno.Command("bash", {
    args: ["-c", command],
    env: { WEBKIT_DISABLE_COMPOSITING_MODE: "1", HOME: home.path },
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();

  let address = `http://127.0.0.1:${port}`;
  async function ask(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Any> {
    const signal = AbortSignal.timeout(180_000);
    const response = await fetch(address + path, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  await until("WebKitWebDriver", () => ask("/status").catch(() => {}));
  const alwaysMatch = {
    "webkitgtk:browserOptions": { binary, args: ["--automation"] },
    unhandledPromptBehavior: "accept",
  };
  address += `/session/${(await ask("/session", { capabilities: { alwaysMatch } })).sessionId}`;

  const evaluate = (code: string | Script, ...args: unknown[]): Promise<Any> =>
    ask("/execute/sync", {
      script: typeof code === "string" ? code : `return (${code})(...arguments)`,
      args,
    });
  const find = async (selector: string) => {
    const found = await ask("/element", { using: "css selector", value: selector });
    return `/element/${Object.values(found)[0]}`;
  };
  const $eval = (selector: string, code: Script, ...args: unknown[]) =>
    evaluate(
      `return (${code})(document.querySelector(${JSON.stringify(selector)}), ...arguments)`,
      ...args,
    );
  const $$eval = (selector: string, code: Script) =>
    evaluate(`return (${code})([...document.querySelectorAll(arguments[0])])`, selector);
  return {
    evaluate,
    $eval,
    $$eval,
    goto: (url: string) => ask("/url", { url }),
    async click(selector: string) {
      await $eval(selector, (found) => found.scrollIntoView({ block: "center" }));
      await ask(`${await find(selector)}/click`, {});
    },
    /** For a file input, `text` is the paths, one on each line. */
    type: async (selector: string, text: string) => ask(`${await find(selector)}/value`, { text }),
    waitForSelector: (selector: string, { hidden = false, timeout = 120_000 } = {}) =>
      until(selector, async () => await $eval(selector, (found) => !found) === hidden, timeout),
    async [Symbol.asyncDispose]() {
      await ask("", undefined, "DELETE").catch(() => {});
      await driver.stdin.close();
      await driver.status;
      home[Symbol.dispose]();
    },
  };
}
